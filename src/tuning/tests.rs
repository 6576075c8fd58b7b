//! Presets, and the tuning as text.

use super::{Preset, Tuning};

#[test]
fn a_files_other_keys_go_over_its_preset_wherever_they_stand() {
    let tuning = Tuning::from_toml("dash_speed = 7\nPreset = ' Precise'\nair_jumps = 2.0").unwrap();
    let due = Tuning {
        dash_speed: 7.0,
        air_jumps: 2,
        ..Preset::Precise.tuning()
    };
    assert_eq!(tuning, due);
}

#[test]
fn a_number_may_be_written_in_any_of_tomls_ways() {
    for written in ["1_000", "+1000", "0x3e8", "1e3", "1_000.0", "'1000'"] {
        let tuning = Tuning::from_toml(&format!("gravity = {written} # px/s²")).unwrap();
        assert_eq!(tuning.gravity, 1000.0, "{written}");
    }
}

#[test]
fn a_preset_from_outside_takes_the_place_of_the_files_own() {
    let mut tuning = Tuning::default();
    let text = "preset = 'precise'\ngravity = 9";
    tuning.read_toml_over(text, Some(Preset::Weighty)).unwrap();
    let due = Tuning {
        gravity: 9.0,
        ..Preset::Weighty.tuning()
    };
    assert_eq!(tuning, due);
}

#[test]
fn every_preset_reads_back_from_its_own_text() {
    assert_eq!(Preset::Default.tuning(), Tuning::default());
    for preset in Preset::ALL {
        let tuning = preset.tuning();
        assert_eq!(Tuning::from_toml(&tuning.to_toml()).unwrap(), tuning);
        assert_eq!(preset.to_string().parse::<Preset>().unwrap(), preset);
    }
}

#[test]
fn a_wrong_preset_or_count_names_its_line_and_the_remedy() {
    for (text, words) in [
        (
            "\npreset = 'precice'",
            "line 2: unknown preset \"precice\"\n  help: did you mean \"precise\"",
        ),
        ("presets = 'classic'", "did you mean \"preset\""),
        ("air_jumps = 1.5", "give a whole number from 0 to 1000"),
        ("air_jumps = -1", "give a whole number"),
        ("gravity = [1, 2]", "gravity cannot be \"[1, 2]\""),
        ("gravity.up = 1", "line 1: gravity cannot be"),
        ("[[gravity]]\nup = 1", "line 1: gravity cannot be"),
        ("[jump]\ngravity = 1", "unknown tuning key \"jump\""),
    ] {
        let error = Tuning::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_new_projects_file_sets_nothing_and_says_what_lengths_come_to() {
    let text = Tuning::default().to_toml_for(0.25);
    assert!(
        text.contains("# run_speed = 320.0  # 80 px/s on this grid\n"),
        "{text}"
    );
    let chosen = text.replace("# preset = \"default\"", "preset = \"weighty\"");
    assert_eq!(
        Tuning::from_toml(&chosen).unwrap(),
        Preset::Weighty.tuning()
    );
    let changed = text.replace("# run_speed = 320.0", "run_speed = 100");
    assert_eq!(Tuning::from_toml(&changed).unwrap().run_speed, 100.0);
}
