//! Games as their authors write them, well and badly.

use super::*;

const MAP: &str =
    r#"<map orientation="orthogonal" width="9" height="5" tilewidth="16" tileheight="16"/>"#;

/// A game in memory, in which each of the other files is an empty map.
fn game(manifest: &str, others: &[&str]) -> Result<Project> {
    let others = others.iter().map(|name| (format!("jam/{name}"), MAP));
    let files = others.chain([(format!("jam/{MANIFEST}"), manifest)]);
    let storage = Storage::from_files(files.map(|(path, text)| (path, text.as_bytes().to_vec())));
    Project::in_storage(storage, Path::new("jam"))
}

fn ids(project: &Project) -> Vec<&str> {
    project.levels().iter().map(|it| it.id.as_str()).collect()
}

#[test]
fn the_sample_of_format_1_opens_whole() {
    let project = Project::open("tests/projects/format-1").unwrap();
    assert_eq!(project.title(), "Robot Garden");
    assert_eq!(ids(&project), ["garden", "cellar"]);
    for (level, gravity) in project.levels().iter().zip([2000.0, 1500.0]) {
        let game = project.start(level).unwrap();
        assert_eq!(game.tuning().gravity, gravity);
        assert_eq!(game.tuning().run_speed, 200.0);
        assert_eq!(game.level().scale(), 0.5);
        assert_eq!(game.level().shapes().count(), 1);
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_demo_keeps_its_saves_where_release_1_did() {
    let demo = crate::bundle::demo();
    assert_eq!(demo.save_folder(), "surefoot");
    let of_release_1 = [
        "meadow", "treetops", "caves", "frost", "keep", "gorge", "summit",
    ];
    let mut kept = ids(&demo);
    kept.retain(|id| of_release_1.contains(id));
    assert_eq!(kept, of_release_1);
    demo.start(demo.lab().unwrap()).unwrap();
}

#[test]
fn with_only_a_format_the_folder_names_the_game_and_its_maps_are_the_levels() {
    let files = [
        "level10.tmx",
        "Level2.tmj",
        "level.tmx",
        ".old.tmx",
        "rules/a.tmx",
    ];
    let project = game("format = 1", &files).unwrap();
    assert_eq!(project.title(), "jam");
    assert_eq!(ids(&project), ["level", "level2", "level10"]);
    assert_eq!(
        ids(&game("format = 1", &["maps/a.tmx"]).unwrap()),
        ["maps-a"]
    );
}

#[test]
fn no_two_games_or_levels_share_saves() {
    let folder = |keys: &str| {
        let project = game(&format!("format = 1\n{keys}"), &["a.tmx"]);
        project.unwrap().save_folder()
    };
    assert_eq!(
        folder("title = 'Robot Garden'"),
        "surefoot/games/robot-garden_e8fad5ac"
    );
    assert_eq!(folder("title = 'New'\nid = 'Old'"), folder("title = 'Old'"));
    assert_ne!(folder("title = 'Go!'"), folder("title = 'Go?'"));
    assert_ne!(folder("title = 'Surefoot'"), "surefoot");
    assert_eq!(folder("title = '../../x'").matches(['/', '.']).count(), 2);

    let twice = game(
        "format = 1\nlevels = ['a.tmx', 'a.tmx', 'a-2.tmx']",
        &["a.tmx", "a-2.tmx"],
    );
    assert_eq!(ids(&twice.unwrap()), ["a", "a-2", "a-2-2"]);
}

#[test]
fn a_file_typed_on_windows_reads_the_same() {
    let text = "\u{feff}format = 1\r\nlevels = ['MAPS\\One.TMX']\r\n";
    let project = game(text, &["maps/one.tmx"]).unwrap();
    assert_eq!(project.levels()[0].map.path, Path::new("jam/maps/one.tmx"));
    assert_eq!(ids(&project), ["maps-one"]);
}

#[test]
fn a_fault_is_named_with_its_line_and_its_remedy() {
    for (text, expected) in [
        ("title = 'x'", ["line 1: format is missing", "format = 1"]),
        (
            "format = 1\npreset = 'precise'",
            ["line 2: preset is a tuning key", "tuning.toml"],
        ),
        (
            "format = 1\nlevels = [{ map = 'a.tmx', gravity = 9 }]",
            ["line 2: gravity is a tuning key", "tuning.toml"],
        ),
        (
            "format = 1\n[roles]\npreset = 'precise'",
            ["line 3: preset is a tuning key", "tuning.toml"],
        ),
        (
            "format = 1\n[tuning]\ngravity = 9",
            ["line 2: tuning names a file", "tuning.toml"],
        ),
        (
            "format = 1\ntuning = 'precise'",
            ["line 2: tuning names a file", "preset = "],
        ),
        (
            "format = 1\nauthor = 'Zoe'",
            ["line 2: unknown key", "the keys are"],
        ),
        (
            "format = 1\n[roles]\nTile Layer 1 = 'solid'",
            ["line 3", "write it as \"Tile Layer 1\" = 'solid'"],
        ),
        (
            "format = 1\n[roles]\nrock#17 = 'solid'",
            ["line 3", "write it as \"rock#17\" = 'solid'"],
        ),
        (
            "format = 1\n[roles]\nDécor = 'decor'",
            ["line 3", "write it as \"Décor\" = 'decor'"],
        ),
        (
            "format = 1\n[roles]\nFloor.2 = 'solid'",
            ["line 3", "write it as \"Floor.2\" = 'solid'"],
        ),
        (
            "new = 1\nformat = 2",
            ["line 2: format 2 is newer", "update"],
        ),
        (
            "format = '1'",
            ["line 1: format cannot be '1'", "format = 1"],
        ),
        (
            "format = 1\ntitel = 'x'",
            ["line 2: unknown key \"titel\"", "mean \"title\""],
        ),
        (
            "format = 1\nlevels = [{ map = 'a.tmx', tunning = 'x' }]",
            ["line 2", "mean \"tuning\""],
        ),
        (
            "format = 1\nlevels = [{ file = 'a.tmx' }]",
            ["line 2: unknown key \"file\"", "mean \"map\""],
        ),
        ("format = 1\nName = 'x'", ["line 2", "mean \"title\""]),
        (
            "format = 1\ntitle = \"My \"Big\" Game\"",
            ["line 2", "between single quotes"],
        ),
        ("format = 1\ntitle = 'Zoe's'", ["line 2", "an apostrophe"]),
        (
            "format = 1\nlevels = [\n\n'aa.tmx']",
            ["line 4: level \"aa.tmx\" is not", "mean \"a.tmx\""],
        ),
        (
            "format = 1\nlevels = []",
            ["line 2: levels is empty", "one.tmx"],
        ),
        (
            "format = 1\nlevels = 'a.tmx'",
            ["line 2: levels cannot be", "[\"one.tmx\""],
        ),
        (
            "format = 1\n[sounds]\njump = 'x.wav'",
            ["line 3: sound \"x.wav\" is not", "put the file"],
        ),
        (
            "format = 1\n[sounds]\nhero = 'a.tmx'",
            ["line 3: hero is a key", "above"],
        ),
        (
            "format = 1\n[roles]\nmusic = 'a.ogg'",
            ["line 3: music is a key", "above"],
        ),
        (
            "format = 1\n[roles]\nRock = 'soild'",
            ["line 3: \"soild\"", "mean \"solid\""],
        ),
        (
            "format = 1\nplayer_scale = nan",
            ["line 2: player_scale cannot", "to 64"],
        ),
        (
            "format = 1\nhero = \"art\\robot.tsx\"",
            ["line 2", "forward slashes"],
        ),
        (
            "format = 1\nhero = \"art\\hero.tsx\"",
            ["line 2", "forward slashes"],
        ),
        ("format = 1\ntitle = “Hi”", ["line 2", "straight quotes"]),
    ] {
        let error = game(text, &["a.tmx"]).unwrap_err().to_string();
        let (cause, help) = error.split_once("\n  help: ").unwrap();
        assert!(
            cause.contains(MANIFEST) && cause.contains(expected[0]),
            "{error}"
        );
        assert!(help.contains(expected[1]), "{error}");
    }
}

#[cfg(feature = "window")]
#[test]
fn par_times_are_read_and_go_into_an_export() {
    let text =
        "format = 1\nlevels = [{ map = 'a.tmx', par = 45 }, 'a.tmx', { map = 'a.tmx', par = 7.5 }]";
    let project = game(text, &["a.tmx"]).unwrap();
    let exported = Project::from_zip(&project.pack(&[]).unwrap()).unwrap();
    for project in [project, exported] {
        let pars: Vec<_> = project.levels().iter().map(|level| level.par).collect();
        assert_eq!(pars, [Some(45.0), None, Some(7.5)]);
    }
}

#[test]
fn a_bad_par_time_is_named_with_its_line_and_its_remedy() {
    let in_a_level = |keys: &str| format!("levels = [\n{{ map = 'a.tmx', {keys} }}]");
    let bad = [
        "0", "-5", "nan", "inf", "1e9", "'45'", "'1:30'", "1:30", "true",
    ];
    let bad = bad.map(|value| (in_a_level(&format!("par = {value}")), "par = 90"));
    let misplaced = [
        (in_a_level("time = 45"), "mean \"par\""),
        (in_a_level("par_time = 45"), "mean \"par\""),
        ("\npar = 45".to_owned(), "put it in `levels`"),
    ];
    for (text, remedy) in bad.into_iter().chain(misplaced) {
        let error = game(&format!("format = 1\n{text}"), &["a.tmx"]).unwrap_err();
        let error = error.to_string();
        let (cause, help) = error.split_once("\n  help: ").unwrap();
        assert!(cause.contains("surefoot.toml: line 3"), "{error}");
        assert!(help.contains(remedy), "{error}");
    }
}

#[test]
fn a_map_that_is_listed_is_not_suggested_for_a_missing_one() {
    let error = game(
        "format = 1\nlevels = ['level.tmx', 'level3.tmx']",
        &["level.tmx"],
    );
    let error = error.unwrap_err().to_string();
    assert!(
        error.contains("level3.tmx") && !error.contains("mean"),
        "{error}"
    );
}

#[test]
fn a_map_that_is_left_out_or_repeated_gets_a_note() {
    let files = [
        "a.tmx",
        "b.tmx",
        "more/c.tmx",
        "more/d.tmx",
        "rules/e.tmx",
        "t.toml",
    ];
    let notes = |keys: &str| {
        game(&format!("format = 1\n{keys}"), &files)
            .unwrap()
            .notes()
    };
    assert_eq!(notes(""), [""; 0]);
    assert_eq!(
        notes("lab = 'b.tmx'\nlevels = ['A.tmx', { map = 'a.tmx', tuning = 't.toml' }]"),
        [""; 0]
    );
    let [b, d, again] = &notes("levels = ['a.tmx', 'more/c.tmx',\n'./a.tmx']")[..] else {
        panic!()
    };
    assert!(b.contains("add \"b.tmx\" to `levels`"), "{b}");
    assert!(d.contains("add \"more/d.tmx\" to `levels`"), "{d}");
    assert!(
        again.contains("line 3: \"./a.tmx\" is in `levels` already"),
        "{again}"
    );
}

#[test]
fn credits_are_known_by_their_names() {
    let texts = ["COPYING", "Credits.md", "LICENSE-font.txt", "licences.txt"];
    let others = ["credits.tmx", "credits.png", "noticeboard.txt", "notes.txt"];
    let project = game("format = 1", &[texts, others].concat()).unwrap();
    let mut found = project.credits();
    found.sort();
    assert_eq!(found, texts.map(|name| Path::new("jam").join(name)));
}

#[test]
fn a_slip_in_look_show_or_words_names_its_line_and_the_remedy() {
    for (lines, words) in [
        (
            "[look]\ntext = #f4e9d0",
            "put a colour between double quotes",
        ),
        ("[look]\ntext = 'cream'", "write a solid colour in hex"),
        ("[look]\nview = '320x180'", "as in view = [320, 180]"),
        ("[look]\nview = [320, 0]", "each from 64 to 4096"),
        ("[look]\nacent = '#fff'", "did you mean \"accent\"?"),
        ("[look]\nclock = false", "put it under a line [show]"),
        ("[look]\nfont = 'a.ttf'", "above the first [heading]"),
        ("[show]\nclock = 'false'", "without quotes"),
        ("\nplay = 'Jouer'", "put it under a line [words]"),
        (
            "[words]\n'Carry on' = 'Reprendre'",
            "did you mean \"carry_on\"?",
        ),
        ("[words]\nbest = 'Record {temps}'", "as in \"Best {time}\""),
    ] {
        let error = game(&format!("format = 1\n{lines}"), &["a.tmx"])
            .unwrap_err()
            .to_string();
        assert!(error.contains("line 3") && error.contains(words), "{error}");
    }
}

#[test]
fn the_table_of_words_reads_back_and_a_translation_may_reorder_what_it_fills_in() {
    let table = words::Words::table("").replace("{what} cannot be saved: {why}", "{why}/{what}");
    let project = game(&format!("format = 1\n{table}"), &["a.tmx"]).unwrap();
    assert_eq!(project.words().own().count(), words::Word::all().count());
    let filled = project
        .words()
        .with(words::Word::CannotSave, &[&"{why}", &"B"]);
    assert!(filled.starts_with("Your B/{why}."), "{filled}");
}

#[test]
fn an_export_has_no_lab_unless_its_game_names_one() {
    let has_lab = |lines| {
        game(&format!("format = 1\n{lines}"), &["a.tmx", "b.tmx"])
            .unwrap()
            .show()
            .lab
    };
    let manifests = [
        "",
        "lab = 'b.tmx'",
        "show.lab = true",
        "lab = 'b.tmx'\nshow.lab = false",
    ];
    assert_eq!(manifests.map(has_lab), [false, true, true, false]);
    assert!(Project::open("tests/projects/format-1").unwrap().show().lab);
}
