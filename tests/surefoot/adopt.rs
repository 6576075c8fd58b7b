//! `surefoot adopt`, and where the player starts on maps that were made for other engines.

use crate::command::Folder;

const ROOM: [&str; 5] = ["........", "........", "........", "........", "########"];

/// A map of 16 px tiles with one tile layer, drawn with `#`, and then these elements.
fn map(layer: &str, rows: &[&str], more: &str) -> String {
    let (width, height) = (rows[0].len(), rows.len());
    let cells: Vec<_> = (rows.concat().chars())
        .map(|it| if it == '#' { "1" } else { "0" })
        .collect();
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="t.png" width="16" height="16"/></tileset>
        <layer name="{layer}" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>{more}</map>"#,
        cells.join(",")
    )
}

fn folder_with(map: &str) -> Folder {
    let folder = Folder::new();
    folder.write("t.png", include_bytes!("../robot/tiles.png"));
    folder.write("map.tmx", map);
    folder
}

/// Where the soles are after these inputs, to the nearest pixel.
fn soles(folder: &Folder, inputs: &str) -> [f64; 2] {
    folder.write("inputs.txt", inputs);
    let trace = folder
        .run(&["run", "map.tmx", "--inputs", "inputs.txt"])
        .ok();
    let row: Vec<_> = trace.lines().last().unwrap().split(',').collect();
    [1, 2].map(|column| row[column].parse::<f64>().unwrap().round())
}

#[test]
fn an_adopted_map_plays_and_the_maps_beside_it_are_levels() {
    let first = map(
        "Terrain",
        &ROOM,
        r#"<objectgroup name="Stuff"><object name="Bob" x="90" y="64"/></objectgroup>"#,
    );
    let folder = folder_with(&first);
    folder.write("map10.tmx", map("Floor", &ROOM, ""));
    folder.write("map2.tmx", "<map");
    folder.write("package.json", "{}");
    folder.write("inputs.txt", "1");
    let before = folder.run(&["run", "map.tmx", "--inputs", "inputs.txt"]);
    assert!(
        before.stderr.contains("nothing is solid")
            && before.stderr.contains("surefoot adopt map.tmx")
    );

    let report = folder.run(&["adopt", "map.tmx"]).ok();
    for words in [
        r#""Terrain" = "solid""#,
        r#""Floor" = "solid""#,
        r#"in layer "Stuff": "Bob""#,
        "map2.tmx: left out",
    ] {
        assert!(report.contains(words), "no {words} in: {report}");
    }
    let manifest: toml::Table = folder.read("surefoot.toml").parse().unwrap();
    assert_eq!(manifest["levels"], vec!["map.tmx", "map10.tmx"].into());
    assert_eq!(soles(&folder, "30")[1], 64.0);
    assert_eq!(folder.read("map.tmx"), first);
    assert!(
        folder
            .path()
            .join("extensions/surefoot/surefoot.mjs")
            .is_file()
    );
}

#[test]
fn a_guess_is_kept_from_doing_harm_in_the_other_levels() {
    let with = |objects: &str| {
        let spawn = r#"<object name="spawn" x="8" y="64"/>"#;
        map(
            "Terrain",
            &ROOM,
            &format!("<objectgroup>{spawn}{objects}</objectgroup>"),
        )
    };
    let saw = |x| format!(r#"<object name="saw" x="{x}" y="48" width="16" height="16"/>"#);
    let mob = |name| format!(r#"<object type="Mob" name="{name}" x="120" y="64"/>"#);
    let folder = folder_with(&with(&(saw(96) + &mob("guard"))));
    folder.write("map2.tmx", with(&(saw(0) + &mob("villager"))));
    let report = folder.run(&["adopt", "map.tmx"]).ok();
    assert!(report.contains(r#""name:villager" = "npc""#), "{report}");
    let manifest = folder.read("surefoot.toml");
    assert!(manifest.contains(r#"# "saw" = "hazard"  # taken back, since in "map2.tmx""#));
}

#[test]
fn a_spawn_deep_in_rock_is_dropped_and_one_just_inside_it_is_reported() {
    let adopted = |x, y| {
        let (rock, cave) = (ROOM[4], "#####...");
        let spawn =
            format!(r#"<objectgroup name="Player"><object x="{x}" y="{y}"/></objectgroup>"#);
        let folder = folder_with(&map(
            "Solid",
            &[rock, rock, rock, rock, cave, cave, rock],
            &spawn,
        ));
        (folder.run(&["adopt", "map.tmx"]).ok(), soles(&folder, "30"))
    };
    assert_eq!(adopted(8, 64).1[1], 96.0);
    assert!(adopted(76, 96).0.contains("error[spawn_in_rock]"));
}

#[test]
fn the_jump_is_raised_only_where_the_default_does_not_finish_the_level() {
    let is_raised = |lift: i32| {
        let rows = [vec![ROOM[0]; 5], vec!["....####"; 4], vec![ROOM[4]]].concat();
        let objects = format!(
            r#"<objectgroup><object name="player" y="128" width="16" height="16"/><object type="exit" x="112" y="64" width="16" height="16"/>
            <object type="wind" x="32" y="80" width="32" height="64"><properties><property name="push_y" type="float" value="{lift}"/></properties></object></objectgroup>"#
        );
        let folder = folder_with(&map("Solid", &rows, &objects));
        let report = folder.run(&["adopt", "map.tmx"]).ok();
        assert!(report.contains("map.tmx: finishable"), "{report}");
        folder.path().join("adopted-tuning.toml").exists()
    };
    assert_eq!([-900, 0].map(is_raised), [false, true]);
}

#[test]
fn any_name_of_a_layer_gives_a_project_that_opens() {
    for name in [
        "",
        "s",
        "levels",
        "a.b = [c] # d",
        "&quot;'\\",
        "two&#10;lines&#127;",
        "地形 🙂",
    ] {
        let idle = format!(
            r#"<objectgroup name="{name} 2"><object name="{name}?" x="9" y="9"/></objectgroup>"#
        );
        let folder = folder_with(&map(name, &ROOM, &idle));
        folder.run(&["adopt", "map.tmx"]).ok();
        assert_eq!(soles(&folder, "30")[1], 64.0, "{name}");
    }
}

#[test]
fn no_file_is_replaced() {
    let mut cliff = ["....####"; 8];
    (cliff[0], cliff[1], cliff[2], cliff[7]) = (ROOM[0], ROOM[0], ROOM[0], ROOM[4]);
    let player =
        r#"<objectgroup><object name="player" y="96" width="16" height="16"/></objectgroup>"#;
    let folder = folder_with(&map("Terrain", &cliff, player));
    folder.write("Surefoot.toml", "format = 1");
    folder
        .run(&["adopt", "map.tmx"])
        .refused(&["urefoot.toml already exists", "help:"]);
    assert_eq!(folder.read("Surefoot.toml"), "format = 1");

    std::fs::remove_file(folder.path().join("Surefoot.toml")).unwrap();
    folder.write("adopted-tuning.toml", "run_speed = 100");
    let report = folder.run(&["adopt", "map.tmx"]).ok();
    assert!(
        report.contains("Kept as they were:\n  adopted-tuning.toml"),
        "{report}"
    );
    assert_eq!(folder.read("adopted-tuning.toml"), "run_speed = 100");
}

#[test]
fn a_map_with_nothing_like_ground_is_refused() {
    let folder = folder_with(&map("Terrain", &ROOM[..4], ""));
    folder.run(&["adopt", "map.tmx"]).refused(&[
        "map.tmx",
        "nothing in it looks like ground",
        "help:",
    ]);
    folder.run(&["adopt", "."]).refused(&["one map", "help:"]);
    assert!(!folder.path().join("surefoot.toml").exists());
}

#[test]
fn with_no_spawn_the_player_starts_inside_and_an_old_recording_where_it_did() {
    let (sky, walls, slab) = (ROOM[0], "#......#", ROOM[4]);
    let closed = folder_with(&map("Solid", &[sky, slab, walls, walls, walls, slab], ""));
    assert_eq!(soles(&closed, "30"), [24.0, 80.0]);

    let open = folder_with(&map("Solid", &[sky, walls, walls, walls, walls, slab], ""));
    assert_eq!(soles(&open, "30"), [24.0, 80.0]);

    let field_over_a_cave = [sky, sky, sky, sky, sky, slab, walls, walls, slab];
    let field = folder_with(&map("Solid", &field_over_a_cave, ""));
    assert_eq!(soles(&field, "30"), [8.0, 80.0]);
}

#[test]
fn a_class_beats_a_layer_of_spawns() {
    let with = |classes: [&str; 2]| {
        let [a, b] = classes;
        let objects = format!(
            r#"<objectgroup name="Spawnpoints"><object id="1" type="{a}" x="100" y="64"/><object id="2" type="{b}" x="40" y="64"/></objectgroup>"#
        );
        folder_with(&map("Solid", &ROOM, &objects))
    };
    for other in ["Player", ""] {
        let folder = with(["Fruit", other]);
        assert_eq!(soles(&folder, "30")[0], 40.0);
        assert!(
            !folder
                .run(&["check", "map.tmx"])
                .stdout
                .contains("extra_spawn")
        );
    }
    assert_eq!(soles(&with(["Fruit", "Saw"]), "30")[0], 8.0);
    assert_eq!(soles(&with(["Arrival", "Arrival"]), "30")[0], 100.0);
}

#[test]
fn a_spawn_over_nothing_is_reported_by_its_place_if_it_has_no_id() {
    let spawn = r#"<objectgroup name="a"><object name="spawn" x="100" y="20"/></objectgroup>"#;
    let findings = |floor| {
        let outcome = folder_with(&map("Solid", &[ROOM[0], ROOM[0], floor], spawn))
            .run(&["check", "map.tmx"]);
        outcome.stdout + &outcome.stderr
    };
    let over_a_pit = findings("####....");
    assert!(
        over_a_pit.contains("spawn_over_nothing") && over_a_pit.contains("object at (100, 20)"),
        "{over_a_pit}"
    );
    assert!(!findings("....####").contains("spawn_over_nothing"));
}
