//! Saved files as players leave them: old, damaged, newer, or shared by two windows.

use std::fs;

use macroquad::input::KeyCode;
use tempfile::TempDir;

use super::*;
use crate::app::controls::Control;
use crate::project::{LevelEntry, Project};
use crate::tuning::Tuning;

const SETTINGS: &str = "settings.json";
const PROGRESS: &str = "progress.json";
const VERSION_1: [(&str, &str); 3] = [
    (
        SETTINGS,
        include_str!("../../../tests/saves/version-1/settings.json"),
    ),
    (
        PROGRESS,
        include_str!("../../../tests/saves/version-1/progress.json"),
    ),
    (
        "ghost-meadow.json",
        include_str!("../../../tests/saves/version-1/ghost-meadow.json"),
    ),
];

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn open(folder: &TempDir) -> Saves {
    let mut saves = Saves::on(Shelf(Some(folder.path().into())));
    saves.load_progress();
    saves
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn score(ticks: u32, coins: u32, deaths: u32) -> Score {
    Score {
        ticks,
        coins,
        deaths,
    }
}

fn finish(saves: &mut Saves, level: &str, score: Score) {
    let path = vec![(Point::new(1.5, 2.0), State::Walk); score.ticks as usize + 1];
    saves.record(level, score, &path);
}

#[test]
fn version_1_still_opens_even_after_an_editor_has_saved_it() {
    for (mark, newline) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let files =
            VERSION_1.map(|(name, text)| (name, mark.to_owned() + &text.replace('\n', newline)));
        let folder = folder_with(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
        let mut saves = open(&folder);
        let settings = saves.load_settings();
        assert_eq!((settings.effects_volume, settings.music_volume), (60, 30));
        assert!(settings.fullscreen && settings.is_calm(false) && !settings.ghost);
        assert_eq!(
            settings.keys.control_of(KeyCode::LeftShift),
            Some(Control::Jump)
        );
        assert_eq!(saves.progress().best("meadow"), Some(score(3125, 17, 2)));
        assert_eq!(
            saves.ghost("meadow")[2],
            (Point::new(170.625, 691.25), State::Air)
        );
        assert_eq!(saves.take_news(), []);
    }
}

#[test]
fn the_demo_still_finds_the_saves_of_version_1() {
    let demo = crate::bundle::demo();
    let folder = Shelf::new(&demo.save_folder()).0;
    assert_eq!(folder, dirs::data_dir().map(|data| data.join("surefoot")));
    assert_eq!(demo.levels()[0].id, "meadow");
}

#[test]
fn a_level_finished_in_version_1_stays_finished_and_its_time_is_kept_but_not_raced() {
    let demo = crate::bundle::demo();
    let meadow = demo.start(&demo.levels()[0]).unwrap();
    let key = record_key("meadow", meadow.level(), &[], *meadow.tuning());
    let folder = folder_with(&VERSION_1);
    let mut saves = open(&folder);
    assert!(saves.progress().is_finished(&key));
    assert!(!saves.progress().is_finished("meadow-2@00000000"));
    assert_eq!(
        (saves.progress().best(&key), saves.ghost(&key)),
        (None, vec![])
    );

    // A slower run sets the new record, and a faster one leaves the old record alone too.
    for ticks in [4000, 1] {
        finish(&mut saves, &key, score(ticks, 1, 3));
        let mut saves = open(&folder);
        assert_eq!(saves.progress().best(&key), Some(score(ticks, 1, 3)));
        assert_eq!(saves.ghost(&key).len(), ticks as usize + 1);
        assert_eq!(
            saves.progress().earlier_best(&key),
            Some(score(3125, 17, 2))
        );
        assert_eq!(saves.take_news(), []);
    }
}

#[test]
fn a_level_that_is_changed_and_changed_back_has_its_records_again() {
    let folder = folder_with(&[]);
    finish(&mut open(&folder), "cave@00000001", score(50, 1, 3));
    let mut saves = open(&folder);
    assert_eq!(saves.ghost("cave@00000002"), []);
    assert_eq!(
        saves.progress().best("cave@00000001"),
        Some(score(50, 1, 3))
    );
    assert_eq!(saves.ghost("cave@00000001").len(), 51);
}

#[test]
fn a_level_keeps_the_time_of_every_version_and_only_the_ghost_of_the_last_that_was_finished() {
    let newer = ("ghost-cave@ffffffff.json", r#"{"version": 2}"#);
    let folder = folder_with(&[newer]);
    finish(&mut open(&folder), "cave-2@00000001", score(70, 0, 0));
    for version in 1..=9 {
        let key = format!("cave@0000000{version}");
        finish(&mut open(&folder), &key, score(50 + version, 1, 3));
    }
    let mut saves = open(&folder);
    let mut names = saves.shelf.names();
    names.sort();
    let ghosts = ["ghost-cave-2@00000001.json", "ghost-cave@00000009.json"];
    assert_eq!(names, [ghosts[0], ghosts[1], newer.0, PROGRESS]);
    assert_eq!(saves.ghost("cave@00000009").len(), 60);
    assert_eq!(saves.progress().levels.len(), 10);
}

#[test]
fn the_record_keys_of_the_sample_game_never_change() {
    let project = Project::open("tests/projects/format-1").unwrap();
    let key = |entry: &LevelEntry| {
        let game = project.start(entry).unwrap();
        record_key(&entry.id, game.level(), &[], *game.tuning())
    };
    let keys: Vec<_> = project.levels().iter().map(key).collect();
    assert_eq!(keys, ["garden@fb2fc39e", "cellar@26f40931"]);
}

/// The keys here are those that release 2 gave.
#[test]
fn a_record_key_outlives_the_tuning_keys_that_it_was_made_with() {
    const MAP: &str = r#"<map orientation="orthogonal" width="9" height="5" tilewidth="64"
      tileheight="64"><objectgroup><object type="solid" y="256" width="576" height="64"/>
      <object type="spawn" x="64" y="256"/><object type="exit" x="100" y="256"/></objectgroup></map>"#;
    let folder = folder_with(&[("a.tmx", MAP)]);
    let level = crate::map::Level::load(folder.path().join("a.tmx")).unwrap();
    let key = |text| record_key("a", &level, &[], Tuning::from_toml(text).unwrap());
    assert_eq!(key("momentum = true\nstart_search = 2048"), key(""));
    assert_eq!(key("preset = 'classic'"), "a@38460969");
    assert_eq!(key("momentum = false\nedge_growth = 0"), "a@d96c5147");
}

#[test]
fn only_a_change_to_how_a_level_plays_changes_its_record_key() {
    const MAP: &str = r##"<map version="1.8" orientation="orthogonal" width="9" height="9"
      tilewidth="64" tileheight="64" backgroundcolor="#102030"><objectgroup name="Things">
      <object id="1" type="solid" x="0" y="512" width="576" height="64"/>
      <object id="2" type="spawn" x="40" y="512"><point/></object>
      <object id="3" type="coin" x="100" y="400" width="32" height="32"/>
      <object id="4" type="sign" x="150" y="448" width="64" height="64"/>
      <object id="5" type="crate" x="220" y="448" width="64" height="64">
        <properties><property name="density" type="float" value="1.5"/></properties></object>
      <object id="6" type="lever" x="300" y="448" width="64" height="64">
        <properties><property name="target" type="object" value="7"/></properties></object>
      <object id="7" type="gate" x="400" y="448" width="16" height="64"/>
      <object id="8" type="gate" x="450" y="448" width="16" height="64"/>
      </objectgroup></map>"##;
    let key = |map: &str, tuning: Tuning| {
        let folder = folder_with(&[("surefoot.toml", "format = 1"), ("a.tmx", map)]);
        let project = Project::open(folder.path()).unwrap();
        record_key(
            "a",
            &project.load(&project.levels()[0]).unwrap(),
            &[],
            tuning,
        )
    };
    let first = key(MAP, Tuning::default());
    for (from, to, plays_the_same) in [
        ("#102030", "#ffffff", true),
        ("\n", "\r\n", true),
        ("Things", "Stuff", true),
        (r#"id="3""#, r#"id="30" name="prize""#, true),
        (r#"x="150""#, r#"x="160""#, true),
        (r#""sign" x="150""#, r#""camera_bounds" x="900""#, true),
        (r#"width="576""#, r#"width="575""#, false),
        (r#"x="40""#, r#"x="41""#, false),
        (r#"x="100""#, r#"x="101""#, false),
        (r#""coin""#, r#""hazard""#, false),
        (r#"value="1.5""#, r#"value="2""#, false),
        (r#"value="7""#, r#"value="8""#, false),
    ] {
        let changed = key(&MAP.replace(from, to), Tuning::default());
        assert_eq!(changed == first, plays_the_same, "{from} to {to}");
    }
    assert_ne!(key(MAP, Tuning::default().plain()), first);
}

#[test]
fn each_part_of_fights_gains_and_makers_changes_the_record_key() {
    // Each object is its class, its x and its properties.
    let key = |objects: &str| {
        let object = |(text, id): (&str, u32)| {
            let words: Vec<_> = text.split_whitespace().collect();
            let property = |(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#);
            let properties = String::from_iter(
                words
                    .iter()
                    .filter_map(|it| it.split_once('='))
                    .map(property),
            );
            let (class, x) = (words[0], words[1]);
            format!(
                r#"<object id="{id}" type="{class}" x="{x}" width="32" height="32"><properties>{properties}</properties></object>"#
            )
        };
        let objects = String::from_iter(objects.split(',').chain(["spawn 0"]).zip(1..).map(object));
        let map = format!(
            r#"<map orientation="orthogonal" width="9" height="5" tilewidth="64" tileheight="64"><objectgroup>{objects}</objectgroup></map>"#
        );
        let folder = folder_with(&[("a.tmx", &map)]);
        let level = crate::map::Level::load(folder.path().join("a.tmx")).unwrap();
        record_key("a", &level, &[], Tuning::default())
    };
    let unlike = "enemy 99; enemy 99 damage=2; enemy 99 needs=2; enemy 99 flies=true; enemy 99 chases=2;
        enemy 99 hops=2; hazard 99; hazard 99 damage=1; pickup 99 heals=1; pickup 99 heals=2;
        pickup 99 gives=air_jumps=1; pickup 99 gives=air_jumps=2; pickup 99 gives=air_jumps=2 time=3;
        gate 200, npc 99; gate 200, npc 99 target=1; coin 200, decor 99 makes=1; enemy 200, decor 99 makes=1;
        coin 200, decor 99 makes=1 every=1; coin 200, decor 99 makes=1 launch_x=9;
        coin 200, decor 99 makes=1 launch_x=9 aimed=true; enemy 200 makes=1, decor 99 makes=1";
    let mut seen = std::collections::BTreeSet::new();
    for objects in unlike.split(';') {
        assert!(seen.insert(key(objects)), "{objects}");
    }
    assert_eq!(key("gate 200, npc 99 text=Hello"), key("gate 200"));
    assert_eq!(
        key("coin 200, decor 99 makes=1"),
        key("coin 300, decor 99 makes=1")
    );
}

#[test]
fn settings_and_the_best_of_each_figure_are_there_next_time() {
    let folder = folder_with(&[]);
    let mut saves = open(&folder);
    let mut settings = Settings::default();
    settings.keys.bind(Control::Jump, 0, KeyCode::K);
    saves.save_settings(&settings);
    finish(&mut saves, "meadow", score(50, 1, 3));
    finish(&mut saves, "meadow", score(90, 9, 0));

    let mut saves = open(&folder);
    assert_eq!(saves.load_settings(), settings);
    assert_eq!(saves.progress().best("meadow"), Some(score(50, 9, 0)));
    assert_eq!(saves.ghost("meadow").len(), 51);
}

#[test]
fn reduced_motion_follows_the_system_until_the_player_chooses_otherwise() {
    let folder = folder_with(&[(SETTINGS, r#"{"version": 1, "reduced_motion": false}"#)]);
    let calm_next_time = || [false, true].map(|it| open(&folder).load_settings().is_calm(it));
    assert_eq!(calm_next_time(), [false, true]);
    for (choice, system, calm) in [
        (false, true, [false, false]),
        (true, false, [true, true]),
        (false, false, [false, true]),
    ] {
        let mut saves = open(&folder);
        let mut settings = saves.load_settings();
        settings.choose_calm(choice, system);
        saves.save_settings(&settings);
        assert_eq!(calm_next_time(), calm);
    }
}

#[test]
fn each_damaged_file_is_kept_aside_and_reported() {
    let folder = folder_with(&[]);
    let damaged = [
        &VERSION_1[1].1[..40],
        "",
        "{}",
        r#"{"version": 1, "levels": 3}"#,
    ];
    for (count, damaged) in (1..).zip(damaged) {
        fs::write(folder.path().join(PROGRESS), damaged).unwrap();
        let mut saves = open(&folder);
        finish(&mut saves, "meadow", score(50, 1, 3));
        let aside = format!("progress.json.damaged-{count}");
        assert_eq!(text(&folder, &aside), damaged);
        assert!(matches!(&saves.take_news()[..], [News::Trouble(it)] if it.contains(&aside)));
        assert!(open(&folder).progress().best("meadow").is_some());
    }
}

#[test]
fn a_damaged_file_that_is_found_while_catching_up_is_still_reported() {
    let folder = folder_with(&[]);
    let progress = folder.path().join(PROGRESS);
    fs::create_dir(&progress).unwrap();
    let mut saves = open(&folder);
    assert!(matches!(&saves.take_news()[..], [News::Waiting(it)] if it.contains("loaded")));
    finish(&mut saves, "meadow", score(50, 1, 3));
    saves.take_news();
    fs::remove_dir(&progress).unwrap();
    fs::write(&progress, "{torn").unwrap();
    saves.retry();
    let news = saves.take_news();
    assert!(matches!(&news[..], [News::Trouble(it), News::CaughtUp] if it.contains("damaged-1")));
}

#[test]
fn a_newer_games_files_are_left_alone_and_play_goes_on() {
    let newer = r#"{"version": 2, "worlds": []}"#;
    let folder = folder_with(&VERSION_1.map(|(name, _)| (name, newer)));
    let mut saves = open(&folder);
    saves.save_settings(&Settings::default());
    finish(&mut saves, "meadow", score(50, 1, 3));
    assert_eq!(saves.progress().best("meadow"), Some(score(50, 1, 3)));
    assert_eq!(saves.ghost("meadow").len(), 51);
    let news = format!("{:?}", saves.take_news());
    for subject in ["settings", "progress", "best run"] {
        assert!(
            news.contains(&format!("newer version saved your {subject}")),
            "{news}"
        );
    }
    saves.retry();
    for (name, _) in VERSION_1 {
        assert_eq!(text(&folder, name), newer);
    }
}

#[test]
fn two_windows_keep_each_others_progress() {
    let folder = folder_with(&[]);
    let (mut first, mut second) = (open(&folder), open(&folder));
    finish(&mut first, "meadow", score(50, 1, 3));
    finish(&mut second, "cave", score(70, 2, 0));
    assert_eq!(open(&folder).progress().levels.len(), 2);
}

#[test]
fn two_windows_keep_each_others_settings() {
    let folder = folder_with(&[]);
    let (mut first, mut second) = (open(&folder), open(&folder));
    let (mut one, mut other) = (first.load_settings(), second.load_settings());
    one.music_volume = 10;
    one.keys.bind(Control::Jump, 0, KeyCode::K);
    first.save_settings(&one);
    other.keys.bind(Control::Left, 0, KeyCode::Q);
    for volume in [80, 70] {
        other.effects_volume = volume;
        second.save_settings(&other);
    }
    let both = open(&folder).load_settings();
    assert_eq!((both.music_volume, both.effects_volume), (10, 70));
    let controls = [KeyCode::K, KeyCode::Q].map(|key| both.keys.control_of(key));
    assert_eq!(controls, [Some(Control::Jump), Some(Control::Left)]);

    // Both want K, so the later keys stand.
    other.keys.bind(Control::Retry, 0, KeyCode::K);
    second.save_settings(&other);
    let last = open(&folder).load_settings();
    assert_eq!((last.music_volume, last.keys), (10, other.keys));
}

#[test]
fn each_failed_save_is_reported_and_all_is_written_once_it_can_be() {
    // A file in the folder's place blocks every write, even for an administrator.
    let folder = folder_with(&[("saves", "")]);
    let open = || Saves::on(Shelf(Some(folder.path().join("saves"))));
    let mut saves = open();
    let mut settings = saves.load_settings();
    for ticks in [90, 50] {
        saves.take_news();
        finish(&mut saves, "meadow", score(ticks, 1, 3));
        settings.music_volume = ticks as u8;
        saves.save_settings(&settings);
        let news = format!("{:?}", saves.take_news());
        for subject in ["progress", "settings"] {
            assert!(
                news.contains(&format!("Your {subject} cannot be loaded or saved")),
                "{news}"
            );
        }
    }
    saves.age(RETRY_EVERY);
    assert_eq!(saves.take_news(), []);

    fs::remove_file(folder.path().join("saves")).unwrap();
    saves.age(RETRY_EVERY);
    assert_eq!(saves.take_news(), [News::CaughtUp]);
    let mut next_time = open();
    next_time.load_progress();
    assert_eq!(next_time.progress().best("meadow"), Some(score(50, 1, 3)));
    assert_eq!(next_time.ghost("meadow").len(), 51);
    assert_eq!(next_time.load_settings(), settings);
}

/// An edit by hand that begins a new tuning.
fn edit_to(tuned: Tuning) -> Retuning {
    Retuning {
        to: TuningChanges::between(Tuning::default(), tuned),
        is_by_hand: true,
        replaces: None,
    }
}

fn with_gravity(gravity: f64) -> Tuning {
    Tuning {
        gravity,
        ..Tuning::default()
    }
}

fn gravities(kept: &KeptTunings) -> Vec<f64> {
    let gravity = |it: &TuningChanges| it.over(Tuning::default()).unwrap().gravity;
    kept.by_hand().iter().map(gravity).collect()
}

#[test]
fn two_windows_keep_each_others_tunings_and_a_save_that_is_repeated_adds_none() {
    let folder = folder_with(&[]);
    let (mut first, mut second) = (open(&folder), open(&folder));
    let (begun, other) = (edit_to(with_gravity(1.0)), edit_to(with_gravity(2.0)));
    let finished = Retuning {
        replaces: Some(begun.to.clone()),
        ..edit_to(with_gravity(3.0))
    };
    first.keep_retunings(None, vec![begun.clone()]);
    second.keep_retunings(None, vec![other]);
    for edits in [vec![finished.clone()], vec![begun, finished]] {
        first.keep_retunings(None, edits);
        assert_eq!(gravities(&open(&folder).tunings(None)), [2.0, 3.0]);
    }
}

#[test]
fn a_kept_tuning_comes_back_exactly_for_its_own_map_and_follows_the_games_other_values() {
    let folder = folder_with(&VERSION_1);
    let tuned = Tuning {
        gravity: 1_234.567_890_123_456_7,
        coyote: false,
        ..Tuning::default()
    };
    open(&folder).keep_retunings(None, vec![edit_to(tuned)]);
    for (name, before) in VERSION_1 {
        assert_eq!(text(&folder, name), before);
    }

    let mut saves = open(&folder);
    assert_eq!(
        saves.tunings(None).set.over(Tuning::default()).unwrap(),
        tuned
    );
    assert_eq!(saves.tunings(Some("meadow")), KeptTunings::default());
    let faster = |tuning| Tuning {
        run_speed: 500.0,
        ..tuning
    };
    let over_an_update = saves.tunings(None).set.over(faster(Tuning::default()));
    assert_eq!(over_an_update.unwrap(), faster(tuned));
}

#[test]
fn a_kept_tuning_of_version_1_opens() {
    let sample = include_str!("../../../tests/saves/version-1/lab-tuning.json");
    let of_level = include_str!("../../../tests/saves/version-1/tuning-meadow.json");
    let folder = folder_with(&[
        ("lab-tuning.json", sample),
        ("tuning-meadow.json", of_level),
    ]);
    let mut saves = open(&folder);
    let tuning = saves.tunings(None).set.over(Tuning::default()).unwrap();
    assert_eq!(
        (tuning.gravity, tuning.air_jumps, tuning.coyote),
        (1800.5, 1, false)
    );
    saves.keep_retunings(None, vec![edit_to(with_gravity(5.0))]);
    assert_eq!(gravities(&saves.tunings(None)), [1800.5, 5.0]);
    let usual = Tuning::default().gravity;
    assert_eq!(gravities(&saves.tunings(Some("meadow"))), [900.0, usual]);
}

#[test]
fn a_kept_tuning_that_cannot_be_used_is_reported_and_not_lost() {
    for (old, place) in [
        (
            r#"{"version": 1, "set": ["gravity=-5"]}"#,
            "lab-tuning.json.damaged-1",
        ),
        (
            r#"{"version": 1, "set": ["wings=2"]}"#,
            "lab-tuning.json.damaged-1",
        ),
        (r#"{"version": 2, "set": 7}"#, "lab-tuning.json"),
    ] {
        let folder = folder_with(&[("lab-tuning.json", old)]);
        let mut saves = open(&folder);
        assert_eq!(saves.tunings(None), KeptTunings::default());
        assert!(format!("{:?}", saves.take_news()).contains("your tuning"));
        let new = edit_to(Tuning::default().plain());
        saves.keep_retunings(None, vec![new.clone()]);
        assert_eq!(
            (text(&folder, place).as_str(), saves.tunings(None).set),
            (old, new.to)
        );
    }
}

#[test]
fn a_level_in_progress_is_kept_until_it_is_won_and_a_newer_file_is_left_alone() {
    let sample = include_str!("../../../tests/saves/version-1/continue-quest.json");
    let newer = r#"{"version": 2}"#;
    let folder = folder_with(&[
        ("continue-quest.json", sample),
        ("continue-new.json", newer),
    ]);
    let mut saves = open(&folder);
    let progress = saves.level_progress("quest");
    assert!(progress.is_some());
    for level in ["other", "new"] {
        saves.keep_level_progress(level, progress.clone());
        assert_eq!(saves.level_progress(level), progress);
    }
    assert_eq!(text(&folder, "continue-other.json"), sample);
    assert_eq!(text(&folder, "continue-new.json"), newer);
    saves.keep_level_progress("quest", None);
    assert_eq!(open(&folder).level_progress("quest"), None);
}

#[test]
fn an_assisted_run_finishes_a_level_and_sets_no_record() {
    let (folder, level) = (tempfile::tempdir().unwrap(), "caves@00000001");
    let [quick, slow] = [100, 900].map(|ticks| Score {
        ticks,
        ..Score::default()
    });
    let reopened = || {
        let mut saves = open(&folder);
        saves.load_progress();
        let it = saves.progress();
        (
            it.is_finished("caves"),
            it.best(level),
            it.only_assisted(level),
        )
    };
    open(&folder).record_assisted(level, quick);
    assert_eq!(reopened(), (true, None, Some(quick)));
    assert_eq!(open(&folder).record(level, slow, &[]), None);
    assert_eq!(reopened(), (true, Some(slow), None));
}

#[test]
fn a_run_that_was_assisted_before_its_checkpoint_still_is_when_it_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    for is_assisted in [true, false] {
        let progress = Some((LevelProgress::default(), is_assisted));
        open(&folder).keep_level_progress("caves", progress.clone());
        assert_eq!(open(&folder).level_progress("caves"), progress);
    }
}
