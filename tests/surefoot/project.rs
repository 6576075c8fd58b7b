//! Every command plays a map as its project says, with the flags over that.

use serde_json::Value;

use crate::command::Folder;
use crate::games::with_sample;

fn trace(folder: &Folder, map: &str, flags: &str) -> String {
    let line = format!("run {map} --inputs moves.txt {flags}");
    let trace = folder.run(&Vec::from_iter(line.split_whitespace())).ok();
    trace.replace(map.rsplit('/').next().unwrap(), "MAP")
}

/// The trace of the sample's garden with no project above it.
fn by_flags(folder: &Folder, flags: &str) -> String {
    folder.write("alone.tmx", folder.read("game/garden.tmx"));
    trace(
        folder,
        "alone.tmx",
        &format!("--role Terrain=solid {flags}"),
    )
}

#[test]
fn a_map_plays_as_if_its_project_were_given_by_flags() {
    let folder = with_sample();
    folder.write("game/drafts/new.tmx", folder.read("game/garden.tmx"));
    let project = "--set run_speed=200 --set gravity=2000";
    for (map, flags, same) in [
        ("garden", "", "--player-scale 2"),
        ("drafts/new", "", "--player-scale 2"),
        ("cellar", "", "--player-scale 2 --set gravity=1500"),
        (
            "cellar",
            "--set gravity=900 --player-scale 3",
            "--player-scale 3 --set gravity=900",
        ),
        (
            "garden",
            "--tuning game/cellar.toml",
            "--player-scale 2 --set gravity=1500",
        ),
    ] {
        let expected = by_flags(&folder, &format!("{project} {same}"));
        assert_ne!(expected, by_flags(&folder, ""));
        assert_eq!(
            trace(&folder, &format!("game/{map}.tmx"), flags),
            expected,
            "{map} {flags}"
        );
    }
}

#[test]
fn a_preset_lies_under_the_projects_tuning_and_every_setting() {
    let folder = with_sample();
    let keys = "--player-scale 2 --set run_speed=200 --set gravity=2000 --set jump_speed=600";
    folder.write("own.toml", "preset = 'weighty'");
    let expected = by_flags(&folder, &format!("--tuning own.toml {keys}"));
    assert_ne!(expected, by_flags(&folder, keys));
    folder.write("other.toml", "preset = 'classic'\njump_speed = 600");
    for flags in [
        "--set jump_speed=600 --preset weighty",
        "--set jump_speed=600 --set preset=weighty",
        "--tuning other.toml --set gravity=2000 --set run_speed=200 --preset weighty",
    ] {
        assert_eq!(
            trace(&folder, "game/garden.tmx", flags),
            expected,
            "{flags}"
        );
    }
    let outcome = folder.run(&["check", "game", "--budget", "0", "--preset", "weighty"]);
    let note = "tuning.toml go over the preset weighty: run_speed, gravity\n";
    assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
    (folder.run(&["check", "game", "--preset", "heavy"])).refused(&["unknown preset", "weighty"]);
}

#[test]
fn a_maps_own_player_scale_goes_over_the_projects_and_under_the_flag() {
    let folder = with_sample();
    let of_3 = trace(&folder, "game/garden.tmx", "--player-scale 3");
    let of_2 = trace(&folder, "game/garden.tmx", "");
    let own = r#"<properties><property name="player_scale" value="3"/></properties><objectgroup"#;
    folder.write(
        "game/garden.tmx",
        folder
            .read("game/garden.tmx")
            .replacen("<objectgroup", own, 1),
    );
    assert_eq!(trace(&folder, "game/garden.tmx", ""), of_3);
    assert_eq!(trace(&folder, "game/garden.tmx", "--player-scale 2"), of_2);
}

#[test]
fn each_command_says_which_project_it_uses() {
    let folder = with_sample();
    for command in [
        "run --inputs moves.txt",
        "compare --inputs moves.txt",
        "bake",
        "check --budget 0",
    ] {
        let mut words: Vec<_> = command.split(' ').collect();
        words.push("game/garden.tmx");
        let outcome = folder.run(&words);
        assert_eq!(
            outcome.stderr.replace('\\', "/"),
            "note: using game/surefoot.toml\n"
        );
        outcome.ok();
    }
}

#[test]
fn typed_set_lines_change_one_value_of_the_projects_tuning() {
    let folder = with_sample();
    let expected = trace(&folder, "game/garden.tmx", "--set jump_speed=500");
    for moves in [
        "#@ set jump_speed=500\n20 right\n",
        "20 right\n#@ set jump_speed=500\n",
    ] {
        folder.write("moves.txt", format!("{moves}30 right jump"));
        assert_eq!(trace(&folder, "game/garden.tmx", ""), expected);
    }
}

#[test]
fn a_recording_plays_as_it_was_made_whatever_the_project_says_now() {
    let other = "format = 1\nplayer_scale = 4\ntuning = 'cellar.toml'\n[roles]\nThings = 'hazard'";
    for at_first in [
        None,
        Some("format = 1\n[roles]\nTerrain = 'solid'\nUnused = 'hazard'"),
    ] {
        let folder = with_sample();
        at_first.map(|text| folder.write("game/surefoot.toml", text));
        let made = trace(&folder, "game/garden.tmx", "--record run.txt");
        let replay = || folder.run(&["run", "game/garden.tmx", "--inputs", "run.txt"]);
        assert!(!replay().stderr.contains("warning"));
        folder.write("game/surefoot.toml", other);
        assert!(!replay().stderr.contains("differs"));
        assert_eq!(replay().ok().replace("garden.tmx", "MAP"), made);
    }
}

#[test]
fn a_retired_tuning_key_changes_nothing_and_is_pointed_out() {
    let folder = with_sample();
    let expected = by_flags(&folder, "");
    folder.write(
        "old.toml",
        "preset = 'classic'\npush_crates = false\nweigh_bodies = true",
    );
    assert_eq!(by_flags(&folder, "--set momentum=false"), expected);
    let said = folder.run(&[
        "run",
        "alone.tmx",
        "--inputs",
        "moves.txt",
        "--tuning",
        "old.toml",
    ]);
    assert!(
        said.stderr.contains("do nothing: push_crates=false\n"),
        "{}",
        said.stderr
    );
    said.ok();
}

#[test]
fn no_output_replaces_a_file_of_the_project_even_an_empty_one() {
    let folder = with_sample();
    folder.write("game/cellar.toml", "");
    for command in [
        "run --inputs moves.txt --record",
        "bake --svg",
        "check --witness",
    ] {
        let mut words: Vec<_> = command.split(' ').collect();
        words.extend(["game/cellar.toml", "game/garden.tmx"]);
        folder
            .run(&words)
            .refused(&["cellar.toml", "nothing was written"]);
    }
    assert_eq!(folder.read("game/cellar.toml"), "");
}

#[test]
fn checking_a_game_searches_each_level_with_its_own_tuning() {
    let folder = with_sample();
    folder.write("game/cellar.toml", "run_speed = 0");
    let outcome = folder.run(&["check", "game", "--json", "--budget", "5000"]);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(report["games"][0]["title"], "Robot Garden");
    assert_eq!(report["maps"][0]["route"]["verdict"], "finishable");
    assert_eq!(report["maps"][1]["route"]["verdict"], "not_found");
    assert_eq!(outcome.code, Some(1));
}

#[test]
fn a_missing_level_stops_the_game_but_not_work_on_another_map() {
    let folder = with_sample();
    std::fs::remove_file(folder.path().join("game/cellar.tmx")).unwrap();
    folder
        .run(&["check", "game"])
        .refused(&["surefoot.toml: line 3", "cellar.tmx", "help:"]);
    folder.run(&["bake", "game/garden.tmx"]).ok();
    folder.run(&["bake", "game"]).refused(&["takes one map"]);
}

#[test]
fn a_file_in_windows_1252_is_refused_with_its_name_and_line() {
    for (file, remark) in [
        ("game/surefoot.toml", &b"# Caf\xe9"[..]),
        ("game/tuning.toml", b"# Caf\xe9"),
        ("game/garden.tmx", b"<!-- Caf\xe9 -->"),
        ("game/a.tiled-project", b"{\"Caf\xe9\": 1}"),
        ("moves.txt", b"# Caf\xe9"),
        ("own.toml", b"# Caf\xe9"),
    ] {
        let folder = with_sample();
        folder.write("own.toml", "");
        let rest = std::fs::read(folder.path().join(file)).unwrap_or_default();
        folder.write(file, [b"\n", remark, b"\n", &rest].concat());
        let line = "run game/garden.tmx --inputs moves.txt --tuning own.toml";
        let outcome = folder.run(&line.split(' ').collect::<Vec<_>>());
        let name = file.trim_start_matches("game/");
        outcome.refused(&[&format!("{name}: line 2"), "save it as UTF-8"]);
    }
}
