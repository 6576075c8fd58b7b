//! `surefoot run`: its inputs, its tuning, its trace and its recordings.

use crate::command::{Folder, project_file};

/// A floor at y = 256 with a spawn and an exit, and a wall that needs `--role Earth=solid`.
const MAP: &str = r#"<map orientation="orthogonal" width="12" height="5" tilewidth="64" tileheight="64">
 <objectgroup name="Solid"><object id="1" x="0" y="256" width="768" height="64"/></objectgroup>
 <objectgroup name="Earth"><object id="2" x="300" y="128" width="64" height="128"/></objectgroup>
 <objectgroup name="Things">
  <object id="3" type="spawn" x="96" y="256"><point/></object>
  <object id="4" type="exit" x="700" y="192" width="64" height="64"/>
 </objectgroup>
</map>"#;

pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("map.tmx", MAP);
    folder.write("moves.txt", "2  # stand\n45 right\n20 right jump\n");
    folder
}

fn trace(folder: &Folder, inputs: &str, more: &[&str]) -> String {
    folder
        .run(&[&["run", "map.tmx", "--inputs", inputs], more].concat())
        .ok()
}

fn last_row(trace: &str) -> Vec<&str> {
    trace.lines().last().unwrap().split(',').collect()
}

#[test]
fn the_trace_has_a_row_for_the_start_and_one_for_each_tick() {
    let trace = trace(&folder(), "moves.txt", &["--physics", "stepper"]);
    let rows: Vec<&str> = trace.lines().collect();
    assert_eq!(rows.len(), 69);
    assert_eq!(
        rows[0],
        "tick,x,y,vx,vy,on_ground,state,coins,deaths,health,map"
    );
    assert_eq!(
        rows[1],
        "0,96.0000,256.0000,0.0000,0.0000,1,stand,0,0,1,map.tmx"
    );
    assert_eq!(
        rows[4],
        "3,101.3333,256.0000,320.0000,0.0000,1,walk,0,0,1,map.tmx"
    );
    assert_eq!(
        rows[49],
        "48,341.3333,243.2778,320.0000,-763.3333,0,air,0,0,1,map.tmx"
    );
}

#[test]
fn a_maps_name_stays_one_field_whatever_it_holds() {
    let folder = folder();
    let names = [
        ("a,b.tmx", r#""a,b.tmx""#),
        ("=1.tmx", "'=1.tmx"),
        (r#"a"b.tmx"#, r#""a""b.tmx""#),
    ];
    // Windows allows no quote in a file's name.
    for (name, field) in &names[..if cfg!(windows) { 2 } else { 3 }] {
        folder.write(name, MAP);
        let run = ["run", name, "--inputs", "moves.txt", "--set", "health=3"];
        let trace = folder.run(&run).ok();
        assert!(trace.ends_with(&format!(",0,0,3,{field}\n")), "{trace}");
    }
}

#[test]
fn the_trace_ends_at_the_exit() {
    let folder = folder();
    folder.write("long.txt", "600 right");
    let trace = trace(&folder, "long.txt", &[]);
    assert_eq!((last_row(&trace)[0], last_row(&trace)[6]), ("111", "won"));
}

#[test]
fn inputs_as_people_type_and_save_them_give_the_same_trace() {
    let folder = folder();
    let clean = trace(&folder, "moves.txt", &[]);
    let typed = "\u{feff}# moves\r\n\r\n  2\r\n45\tRIGHT  \r\n0 left\r\n20 Jump, right# go";
    folder.write("télé.txt", typed);
    folder.write(
        "wide.txt",
        typed
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    assert_eq!(trace(&folder, "télé.txt", &[]), clean);
    assert_eq!(trace(&folder, "wide.txt", &[]), clean);

    let mut piped = folder.command(&["run", "map.tmx", "--inputs", "-"]);
    piped.stdin(std::fs::File::open(folder.path().join("moves.txt")).unwrap());
    assert_eq!(
        String::from_utf8(piped.output().unwrap().stdout).unwrap(),
        clean
    );
}

#[test]
fn a_bad_input_line_is_named_with_its_remedy() {
    let folder = folder();
    for (text, words) in [
        ("5\n10 rihgt", ["line 2", "did you mean \"right\""]),
        ("10 right dash", ["line 1", "did you mean \"action\""]),
        ("10 wait", ["line 1", "help: the choices are left"]),
        ("#@ set title=1", ["line 1", "lists every key"]),
        ("right 10", ["line 1", "whole number"]),
        ("\n\n-4 left", ["line 3", "whole number"]),
        ("99999999999999999999999", ["line 1", "limit"]),
        ("#@ format 2", ["line 1", "newer Surefoot"]),
        ("1\n#@ hash 60 zz", ["line 2", "damaged"]),
    ] {
        folder.write("bad.txt", text);
        let outcome = folder.run(&["run", "map.tmx", "--inputs", "bad.txt"]);
        assert_eq!(outcome.stdout, "");
        outcome.refused(&["bad.txt", words[0], words[1]]);
    }
    folder
        .run(&["run", "map.tmx", "--inputs", "gone.txt"])
        .refused(&["gone.txt"]);
}

#[test]
fn a_tuning_file_changes_only_its_keys_and_set_overrides_it() {
    let folder = folder();
    folder.write(
        "slow.toml",
        "\u{feff}Run-Speed=60 # slow\r\n\r\n  jump_speed = 0.0\r\n",
    );
    let flags = ["--physics", "stepper", "--tuning", "slow.toml"];
    assert_eq!(
        last_row(&trace(&folder, "moves.txt", &flags))[1..3],
        ["161.0000", "256.0000"]
    );
    let flags = [&flags[..], &["--set", "run_speed = 120"]].concat();
    assert_eq!(
        last_row(&trace(&folder, "moves.txt", &flags))[1],
        "226.0000"
    );
}

#[test]
fn a_bad_tuning_or_flag_is_named_with_its_remedy() {
    let folder = folder();
    let run =
        |more: &[&str]| folder.run(&[&["run", "map.tmx", "--inputs", "moves.txt"], more].concat());
    for (text, words) in [
        ("\ngravty = 1", ["line 2", "did you mean \"gravity\""]),
        ("gravity = nan", ["line 1", "a number from 0"]),
        ("gravity = 2,5", ["line 1", "key = value"]),
        ("merge = 7", ["line 1", "true or false"]),
        ("gravity = 1\nGravity = 2", ["also set", "keep one"]),
    ] {
        folder.write("bad.toml", text);
        run(&["--tuning", "bad.toml"]).refused(&["bad.toml", words[0], words[1]]);
    }
    run(&["--set", "gravity"]).refused(&["gravity=1800"]);
    run(&["--set", "body_width=-1"]).refused(&["body_width"]);
    run(&["--set", "body_height=20"]).refused(&["body_height", "body_width"]);
    run(&["--physics", "steper"]).refused(&["did you mean \"stepper\""]);
    run(&["--spawn", "12"]).refused(&["comma"]);
    run(&["--spawn", "1e30,0"]).refused(&["too far"]);
}

#[test]
fn a_recording_brings_its_physics_tuning_spawn_and_roles() {
    let folder = folder();
    let flags = [
        "--physics",
        "tutorial",
        "--set",
        "gravity=1500",
        "--spawn",
        "200,-20",
        "--role",
        "Earth=solid",
    ];
    let recorded = trace(
        &folder,
        "moves.txt",
        &[&flags[..], &["--record", "run.txt"]].concat(),
    );
    let outcome = folder.run(&["run", "map.tmx", "--inputs", "run.txt"]);
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.ok(), recorded);
    assert_ne!(trace(&folder, "moves.txt", &[]), recorded);
}

#[test]
fn on_an_edited_map_a_recording_plays_and_says_where_it_differs() {
    let folder = folder();
    trace(&folder, "moves.txt", &["--record", "run.txt"]);
    folder.write("map.tmx", MAP.replace("Earth", "Collision"));
    let outcome = folder.run(&["run", "map.tmx", "--inputs", "run.txt"]);
    assert!(outcome.stderr.contains("at tick 38"), "{}", outcome.stderr);
    assert_eq!(outcome.ok().lines().count(), 69);
}

#[test]
fn a_recording_in_format_1_plays_whole() {
    let folder = folder();
    let outcome = folder.run(&[
        "run",
        "map.tmx",
        "--inputs",
        &project_file("tests/replays/format-1.txt"),
    ]);
    // That is its first tick on the engine, whose bits are not those that it was recorded with.
    let said = &outcome.stderr;
    assert!(said.contains("from its recording at tick 61:"), "{said}");
    let trace = outcome.ok();
    assert_eq!(
        [
            last_row(&trace)[0],
            last_row(&trace)[1],
            last_row(&trace)[8]
        ],
        ["130", "284.0000", "1"]
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    use std::process::Stdio;
    let folder = folder();
    folder.write("long.txt", "50000000");
    let mut command = folder.command(&["run", "map.tmx", "--inputs", "long.txt"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
fn the_command_has_a_version_examples_and_completions() {
    let folder = Folder::new();
    assert!(
        folder
            .run(&["--version"])
            .ok()
            .contains(env!("CARGO_PKG_VERSION"))
    );
    assert!(folder.run(&["--help"]).ok().contains("Examples:"));
    assert!(
        folder
            .run(&["completions", "bash"])
            .ok()
            .contains("--witness")
    );
}
