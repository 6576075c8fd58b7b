//! The route search and the lints among things that are broken, hit or taken.

use serde_json::Value;

use crate::command::Folder;
use crate::course::painted;
use crate::route::{check, codes};

const DASH: &[&str] = &["--set", "dash_speed=900"];

/// Checks a painted level on both backends.
#[track_caller]
fn expect(verdict: &str, rows: &str, flags: &[&str]) {
    for physics in ["engine", "stepper"] {
        let map = check(&painted(rows), &[flags, &["--physics", physics]].concat());
        assert_eq!(map["route"]["verdict"], verdict, "on {physics}: {map:#}");
        if verdict == "finishable" {
            assert_eq!(codes(&map), [""; 0], "on {physics}");
        }
    }
}

fn lints(map: &str) -> Value {
    let folder = Folder::new();
    folder.write("map.tmx", map);
    let outcome = folder.run(&["check", "map.tmx", "--json", "--budget", "0"]);
    serde_json::from_str::<Value>(&outcome.ok()).unwrap()["maps"][0].clone()
}

/// A level with a floor at y = 192, and these objects.
fn with_objects(objects: &str) -> String {
    let map = painted("########\n........\nP......E\n########");
    let layer = format!(r#"<objectgroup name="Things">{objects}</objectgroup></map>"#);
    map.replace("</map>", &layer)
}

#[test]
fn a_head_breaks_a_way_up_however_many_hits_it_takes() {
    let rows = "
        ##########
        ..........
        .........E
        ###X######
        P.........
        ##########";
    expect("finishable", rows, &[]);
    expect("finishable", &rows.replace('X', "5"), &[]);
    expect("sealed_off", &rows.replace('X', "#"), &[]);
}

#[test]
fn a_ladder_leads_up_through_a_thick_ceiling() {
    let rows = "
        #######
        ......E
        ###H###
        ###5###
        ###X###
        ###H###
        P..H...
        #######";
    let ladder = r#"<objectgroup><object type="ladder" x="192" y="192" width="64" height="128"/></objectgroup></map>"#;
    let map = check(&painted(rows).replace("</map>", ladder), &[]);
    assert_eq!(map["route"]["verdict"], "finishable");
}

#[test]
fn a_thick_wall_needs_a_dash() {
    let rows = "
        ########################
        ....XXXXXXXX55XXXXXX....
        ....XXXXXXXX55XXXXXX....
        ....XXXXXXXX55XXXXXX....
        P...XXXXXXXX55XXXXXX...E
        ########################";
    expect("finishable", rows, DASH);
    expect("not_found", rows, &[]);
}

#[test]
fn a_dash_in_the_air_breaks_a_high_window() {
    let rows = "
        #########
        ....#....
        ....5....
        ....5....
        ....#....
        P...#...E
        #########";
    expect("finishable", rows, DASH);
}

#[test]
fn a_wall_of_objects_is_dashed_through() {
    let block = |x| format!(r#"<object type="breakable" x="{x}" y="64" width="48" height="128"/>"#);
    let map = with_objects(&[192, 240, 288].map(block).concat());
    assert_eq!(check(&map, DASH)["route"]["verdict"], "finishable");
    assert_eq!(check(&map, &[])["route"]["verdict"], "not_found");
}

#[test]
fn a_gate_is_opened_by_whatever_has_it_as_its_target() {
    let rows = "
        ####################
        ................G...
        .?..............G...
        ................G...
        !.........P.....G..E
        ####################";
    let with = |high, low| rows.replace('?', high).replace('!', low);
    // A brick that takes three hits, a coin, a trigger, and an enemy that takes three.
    for (high, low) in [("b", "."), ("c", "."), ("t", "."), (".", "e")] {
        expect("finishable", &with(high, low), &[]);
    }
    expect("not_found", &with("X", "."), &[]);
}

#[test]
fn bricks_that_are_beside_the_point_do_not_hide_a_detour() {
    let rows = "
        ################################
        ............................G...
        ...XXXXXXXXXXXXXXXXXXXXXXXX.G...
        ...XXXXXXXXXXXXXXXXXXXXXXXX.G...
        t...........................G...
        ........................P...G..E
        ################################";
    expect("finishable", rows, &[]);
    expect("finishable", rows, DASH);
}

#[test]
fn a_trigger_whose_target_names_nothing_is_reported() {
    let trigger = |target| {
        with_objects(&format!(
            r#"<object type="trigger" x="128" y="64" width="64" height="128">
               <properties><property name="target" value="{target}"/></properties></object>"#
        ))
    };
    let map = lints(&trigger("door"));
    assert_eq!(codes(&map), ["bad_target"]);
    let message = map["problems"][0]["message"].as_str().unwrap();
    assert!(message.contains("the trigger's target"), "{message}");
    assert_eq!(codes(&lints(&trigger(""))), [""; 0]);
}

#[test]
fn ordinary_words_are_not_taken_for_slips() {
    let object = |class| format!(r#"<object type="{class}" x="128" y="64" width="9" height="9"/>"#);
    let words = ["unbreakable", "readable", "trigger2"];
    let map = lints(&with_objects(&words.map(object).concat()));
    assert_eq!(codes(&map), [""; 0]);
    let slip = lints(&with_objects(&object("brekable")));
    assert_eq!(codes(&slip), ["near_miss"]);
}

#[test]
fn a_fault_in_a_breakable_is_reported_once() {
    let bow = r#"<object type="breakable" x="128" y="80"><polygon points="0,0 64,64 64,0 0,64"/></object>"#;
    assert_eq!(codes(&lints(&with_objects(bow))), ["crossed_polygon"]);
}

#[test]
fn a_baked_breakable_is_one_with_the_ground() {
    let folder = Folder::new();
    let bake = |rows| {
        folder.write("map.tmx", painted(rows));
        folder.run(&["bake", "map.tmx", "--json"]).ok()
    };
    assert_eq!(bake("P.X.\n#XX#"), bake("P.#.\n####"));
}

/// The player jumps into the brick. Two copies of the crate, thing 2, are made, and the first is removed.
fn changing_run() -> Folder {
    let folder = Folder::new();
    let objects = r#"
        <object id="7" type="breakable" x="0" y="64" width="64" height="32"/>
        <object id="8" type="crate" x="192" y="144" width="48" height="48"/>"#;
    folder.write("map.tmx", with_objects(objects));
    let moves =
        "5\n#@ make 2 300,100 0,0\n#@ make 2 380,100 0,0\n20 jump\n#@ remove 1000000\n30 right";
    folder.write("moves.txt", moves);
    folder
}

#[test]
fn a_broken_thing_has_no_more_rows_and_a_made_one_has_its_own_id() {
    let folder = changing_run();
    let run = [
        "run",
        "map.tmx",
        "--inputs",
        "moves.txt",
        "--pieces",
        "p.csv",
    ];
    folder.run(&run).ok();
    let table = folder.read("p.csv");
    let ids = |tick: &str| -> Vec<&str> {
        let rows = table.lines().filter_map(|row| row.strip_prefix(tick));
        rows.map(|row| row.split(',').next().unwrap()).collect()
    };
    assert_eq!(ids("0,"), ["7", "8"]);
    assert_eq!(ids("6,"), ["7", "8", "1000000", "1000001"]);
    assert_eq!(ids("55,"), ["8", "1000001"]);
    assert!(table.contains("\n0,7,32.0000,80.0000,0.0000\n"));
    assert!(table.contains("\n6,1000001,380.0000,100."));
}

#[test]
fn a_comparison_shows_what_a_run_makes_and_breaks() {
    let folder = changing_run();
    let compare = [
        "compare",
        "map.tmx",
        "--inputs",
        "moves.txt",
        "--html",
        "p.html",
    ];
    folder.run(&compare).ok();
    let page = folder.read("p.html");
    let is_animated = |class: &str| {
        let mut paths = page.split("<path ").filter_map(|it| it.split('>').next());
        paths.any(|it| it.starts_with(&format!("class=\"{class} ")) && it.contains("data-track"))
    };
    assert!(is_animated("breakable") && is_animated("crate"));
}
