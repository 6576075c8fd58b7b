//! `surefoot bake` summarises, lists and draws the merged outlines.

use serde_json::{Value, json};

use crate::command::Folder;
use crate::course::Course;

/// Rock, then ice, with a one-way platform above.
fn folder() -> Folder {
    let (folder, mut course) = (Folder::new(), Course::new(4, 3));
    course.put("one_way", [0.0, -128.0, 64.0, 16.0], "");
    folder.write("map.tmx", course.surface(64.0, "friction=0.25").tmx());
    folder
}

#[test]
fn the_summary_counts_shapes_in_and_outlines_and_edges_out() {
    let summary = folder().run(&["bake", "map.tmx"]).ok();
    let lines = [
        "map.tmx: 3 shapes in, 2 outlines and 10 edges out",
        "  solid    2 shapes in, 1 outline and 6 edges out",
        "  one_way  1 shape in, 1 outline and 4 edges out",
    ];
    assert_eq!(summary.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn the_json_has_each_outline_with_the_edges_that_are_not_rock() {
    let baked = folder().run(&["bake", "map.tmx", "--json"]).ok();
    let baked: Value = serde_json::from_str(&baked).unwrap();
    let points = [[256.0, 64.0], [320.0, 64.0], [320.0, 80.0], [256.0, 80.0]];
    assert_eq!(
        baked["outlines"][1],
        json!({"role": "one_way", "closed": true, "points": points})
    );
    let icy = baked["outlines"][0]["materials"].as_array().unwrap();
    assert_eq!(
        icy.iter().map(|edge| &edge["friction"]).collect::<Vec<_>>(),
        [0.25; 3]
    );
}

#[test]
fn the_svg_draws_each_role_and_a_bad_place_for_it_is_named() {
    let folder = folder();
    folder.run(&["bake", "map.tmx", "--svg", "map.svg"]).ok();
    let svg = folder.read("map.svg");
    assert!(svg.contains(r#"class="solid area""#) && svg.contains("M256 64 320 64 320 80 256 80Z"));
    folder
        .run(&["bake", "map.tmx", "--svg", "nowhere/map.svg"])
        .refused(&["nowhere/map.svg"]);
}

#[test]
fn a_cell_with_flips_and_no_tile_is_empty() {
    let layer = r#"<layer id="2" name="Ground" width="4" height="1"><data encoding="csv">0,2147483648,0,0</data></layer>"#;
    let map = Course::new(1, 0)
        .tmx()
        .replace("</map>", &format!("{layer}</map>"));
    let folder = Folder::new();
    folder.write("map.tmx", map);
    assert!(folder.run(&["bake", "map.tmx"]).ok().contains("1 shape in"));
}
