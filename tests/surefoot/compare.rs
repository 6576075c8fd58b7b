//! `surefoot compare`: the scorecard, and a user's own run.

use serde_json::Value;

use crate::command::Folder;

fn json(folder: &Folder, args: &[&str]) -> Value {
    serde_json::from_str(&folder.run(&[&["compare", "--json"], args].concat()).ok()).unwrap()
}

fn row<'a>(scorecard: &'a Value, measure: &str) -> &'a Value {
    let mut rows = scorecard["rows"].as_array().unwrap().iter();
    rows.find(|row| row["measure"] == measure).unwrap()
}

#[test]
fn the_scorecard_follows_the_tuning_and_has_null_where_a_backend_cannot_play() {
    let scorecard = json(
        &Folder::new(),
        &["--set", "jump_speed=600", "--set", "flat_sole=false"],
    );
    let height = row(&scorecard, "jump height")["stepper"].as_f64().unwrap();
    assert!((76.0..79.0).contains(&height), "{height}");
    assert!(row(&scorecard, "slide or dip")["engine"].as_f64().unwrap() > 5.0);
    assert_eq!(row(&scorecard, "sag")["stepper"], Value::Null);
}

#[test]
fn a_users_run_names_the_tick_and_place_where_the_backends_part() {
    let report = json(&crate::run::folder(), &["map.tmx", "--inputs", "moves.txt"]);
    let [with_stepper, with_tutorial] = [0, 1].map(|i| &report["partings"][i]);
    assert_eq!(with_stepper["tick"], Value::Null);
    assert_eq!(with_tutorial["backends"][1], "tutorial");
    assert!((49..=67).contains(&with_tutorial["tick"].as_u64().unwrap()));
    assert!(with_tutorial["positions"][0][1].as_f64().unwrap() < 256.0);
}

#[test]
fn the_page_has_inline_pictures_and_escapes_names() {
    let folder = crate::run::folder();
    folder.write("rock&roll's.tmx", folder.read("map.tmx"));
    folder
        .run(&[
            "compare",
            "rock&roll's.tmx",
            "--inputs",
            "moves.txt",
            "--html",
            "page.html",
        ])
        .ok();
    let page = folder.read("page.html");
    assert!(page.contains("rock&amp;roll&apos;s.tmx") && !page.contains("rock&roll"));
    assert!(page.contains("<svg") && page.contains("Box2D"));
    assert!(!page.contains("src=") && !page.contains("<link"));
}

#[test]
fn a_run_that_is_retuned_is_not_said_to_have_the_default_tuning() {
    let folder = crate::run::folder();
    folder.write("tuned.txt", "10 right\n#@ set gravity=1500\n30 jump\n");
    let text = folder
        .run(&[
            "compare",
            "map.tmx",
            "--inputs",
            "tuned.txt",
            "--html",
            "page.html",
        ])
        .ok();
    for report in [text, folder.read("page.html")] {
        assert!(report.contains("gravity=1500.0 after tick 10"));
        assert!(!report.contains("Played with the default tuning"));
    }
}

#[test]
fn a_game_is_answered_for_with_its_own_tuning_levels_and_costs() {
    let folder = crate::run::folder();
    let seesaw =
        r#"<object id="9" type="seesaw" x="400" y="200" width="192" height="16"/><object id="4""#;
    folder.write(
        "game/yard.tmx",
        folder.read("map.tmx").replace(r#"<object id="4""#, seesaw),
    );
    folder.write("game/surefoot.toml", "format = 1\ntuning = 'feel.toml'");
    folder.write("game/feel.toml", "jump_speed = 600");
    let report = json(&folder, &["game", "--costs"]);
    let height = row(&report, "jump height")["engine"].as_f64().unwrap();
    assert!((76.0..79.0).contains(&height), "{height}");
    assert_eq!(report["answer"]["choice"], "engine");
    assert_eq!(
        report["answer"]["game"][0]["figures"][0],
        "yard.tmx: 1 seesaw"
    );
    let [engine, stepper] = ["engine", "stepper"].map(|it| &report["costs"][it]);
    assert!(engine["tick_seconds"].is_f64() && stepper["load_seconds"].is_f64());
    assert!(report["answer"]["levels"][0]["stepper"].is_u64());
}

#[test]
fn a_map_is_answered_for_by_the_search_and_compared_on_the_route_that_it_finds() {
    let report = json(&crate::run::folder(), &["map.tmx"]);
    let (answer, level) = (&report["answer"], &report["answer"]["levels"][0]);
    assert_eq!(answer["choice"], "stepper");
    assert!(level["engine"].is_u64() && level["stepper"].is_u64());
    assert!(answer["likeness"].is_array());
    assert_eq!(report["made_on"][0], "engine");
    assert_eq!(report["partings"][0]["tick"], Value::Null);
}

#[test]
fn a_run_through_a_door_is_drawn_in_each_room_and_the_other_rooms_bodies_count() {
    let (folder, exit) = (crate::run::folder(), r#"<object id="4" type="exit""#);
    let map = folder.read("map.tmx");
    let door = r#"<object id="4" type="door" x="200" y="192" width="32" height="64"><properties>
        <property name="to" value="far.tmx"/><property name="on_touch" type="bool" value="true"/>
        </properties></object>
        <object id="5" type="coin" x="9" y="9"/><object id="6" type="coin" x="40" y="9"/>
        <object id="7" type="coin" x="150" y="220"/><object id="8" type="coin""#;
    folder.write("near.tmx", map.replace(exit, door));
    let seesaw = r#"<object id="9" type="seesaw" x="400" y="0" width="192" height="16"/>"#;
    folder.write("far.tmx", map.replace(exit, &format!("{seesaw}{exit}")));
    folder.write("walk.txt", "200 right");
    let report = json(
        &folder,
        &["near.tmx", "--inputs", "walk.txt", "--html", "page.html"],
    );
    assert_eq!(
        report["answer"]["game"][0]["figures"][0],
        "near.tmx: 1 seesaw"
    );
    let page = folder.read("page.html");
    let whole = page.split("The whole run").nth(1).unwrap();
    let rooms = whole
        .split("<h2>")
        .next()
        .unwrap()
        .split("class=\"picture\"")
        .skip(1);
    let things =
        rooms.map(|it| ["door", "exit"].map(|role| it.contains(&format!("<path class=\"{role} "))));
    assert_eq!(Vec::from_iter(things), [[true, false], [false, true]]);
}
