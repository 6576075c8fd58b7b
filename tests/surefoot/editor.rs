//! What `surefoot check` gives an editor: lints at once, places to go to, and an overlay to draw.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::command::Folder;

/// A floor, a slip in a class, and a coin out of reach.
const MAP: &str = r#"<map width="6" height="9" tilewidth="64" tileheight="64"><objectgroup name="Things">
    <object id="1" type="solid" y="512" width="384" height="64"/>
    <object id="2" type="spawn" x="32" y="512"><point/></object>
    <object id="3" type="exit" x="350" y="512"><point/></object>
    <object id="4" type="checkpiont" x="100" y="512"><point/></object>
    <object id="5" type="coin" x="100" y="20"><point/></object></objectgroup></map>"#;

fn checked(map: &str, flags: &[&str]) -> Value {
    let folder = Folder::new();
    folder.write("map.tmx", map);
    let arguments = [&["check", "map.tmx", "--json", "--budget", "5000"], flags].concat();
    let output = folder.command(&arguments).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["maps"][0].take()
}

#[test]
fn a_lint_is_printed_while_the_search_is_still_running() {
    let folder = Folder::new();
    folder.write("map.tmx", MAP);
    let mut check = folder.command(&["check", "map.tmx", "--budget", "2000000"]);
    let mut check = (check.stdout(Stdio::piped()).stderr(Stdio::piped()))
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(check.stderr.take().unwrap()).lines();
    let first = lines.next().unwrap().unwrap();
    check.kill().unwrap();
    assert!(first.contains("near_miss"), "{first}");
    assert!(lines.all(|line| !line.unwrap().contains("unreached_coin")));
    assert_eq!(check.wait_with_output().unwrap().stdout, b"");
}

#[test]
fn a_finding_of_a_lint_the_search_or_the_loader_gives_its_place() {
    let places = |map: &str| {
        let problems = checked(map, &[])["problems"].take();
        let place = |it: &Value| json!([it["code"], it["layer"], it["cell"], it["object"]]);
        Value::from_iter(problems.as_array().unwrap().iter().map(place))
    };
    assert_eq!(
        places(MAP),
        json!([
            ["near_miss", "Things", null, 4],
            ["unreached_coin", "Things", null, 5]
        ])
    );
    let stray =
        r#"<layer name="A" width="2" height="1"><data encoding="csv">0,7</data></layer></map>"#;
    assert_eq!(
        places(&MAP.replace("</map>", stray)),
        json!([["unreadable", "A", [1, 0], null]])
    );
}

#[test]
fn the_overlay_holds_the_outlines_the_route_and_the_ground_within_reach() {
    let overlay = checked(MAP, &["--overlay"])["overlay"].take();
    assert_eq!(overlay["outlines"][0]["role"], "solid");
    assert_eq!(
        overlay["outlines"][0]["points"].as_array().unwrap().len(),
        4
    );
    assert_eq!(overlay["route"][0][0], 32.0);
    let reach: Vec<Vec<[f64; 2]>> = serde_json::from_value(overlay["reach"].clone()).unwrap();
    let [floor] = &reach[..] else {
        panic!("{reach:?}")
    };
    assert!(floor.iter().all(|point| point[1] == 512.0));
    assert!(floor[0][0] < 32.0 && floor[floor.len() - 1][0] > 280.0);
}

#[test]
fn the_player_walks_onto_ground_that_was_dragged_out_of_the_map() {
    let folder = Folder::new();
    let dragged = MAP.replace(r#"name="Things""#, r#"offsetx="200""#);
    folder.write("map.tmx", dragged.replace(r#"type="exit""#, ""));
    let last_x = |header: &str| {
        folder.write("inputs.txt", format!("{header}90 right\n"));
        let mut run = folder.command(&["run", "map.tmx", "--inputs", "inputs.txt"]);
        let trace = String::from_utf8(run.output().unwrap().stdout).unwrap();
        let x = trace.lines().last().unwrap().split(',').nth(1).unwrap();
        x.parse::<f64>().unwrap().round()
    };
    assert_eq!(last_x(""), 584.0 - 16.0);
    assert_eq!(last_x("#@ format 1\n#@ set edge_growth=0\n"), 584.0 - 16.0);
}

#[test]
#[cfg(feature = "window")]
fn a_picture_that_starts_well_and_is_cut_short_gets_one_warning() {
    let png = std::fs::read(crate::command::project_file("assets/things/crate.png")).unwrap();
    let folder = Folder::new();
    let picture = r#"<imagelayer><image source="a.png"/></imagelayer></map>"#;
    folder.write("map.tmx", MAP.replace("</map>", picture));
    for (length, warnings) in [(png.len(), 0), (png.len() / 2, 1), (3, 1)] {
        folder.write("a.png", &png[..length]);
        let said = folder.run(&["check", "map.tmx", "--budget", "0"]);
        assert_eq!(said.stderr.matches("bad_picture").count(), warnings);
        said.ok();
    }
}
