//! Each lint finds its fault, says where, and leaves the sound look-alike in peace.

use super::*;
use crate::check::problem::LISTED;
use crate::map::tests::{Scratch, layer, map, object, objects, tileset};

const ENDS: &str =
    r#"<object id="90" name="spawn" x="8" y="0"/><object id="91" type="exit" x="40" y="0"/>"#;

/// Tile 1 is a full block, 2 has no shapes, 3 is a pixel low, 4 is a pixel narrow and 5 is a bow tie.
const TILES: &str = r#"
    <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
    <tile id="2"><objectgroup><object y="1" width="16" height="15"/></objectgroup></tile>
    <tile id="3"><objectgroup><object width="15" height="16"/></objectgroup></tile>
    <tile id="4"><objectgroup><object><polygon points="0,0 16,16 16,0 0,16"/></object></objectgroup></tile>
    <tile id="5"><objectgroup><object><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
    <tile id="6"><objectgroup><object width="16" height="16"><ellipse/></object></objectgroup></tile>
    <tile id="7" type="one_wya"/>"#;

fn problems(layers: &str) -> Vec<Problem> {
    let scratch = Scratch::new();
    let level = scratch.load(&map(&(tileset(TILES) + layers))).unwrap();
    findings(&level, &Terrain::merge(&level), &Tuning::default())
}

fn with_ends(cells: &str, more: &str) -> Vec<Problem> {
    problems(&(layer("Ground", cells) + &objects("Things", &format!("{ENDS}{more}"))))
}

#[track_caller]
fn assert_only(problems: &[Problem], code: &str, words: &[&str]) {
    let codes: Vec<_> = problems.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, [code], "{problems:#?}");
    for word in words.iter().chain(&["map.tmx"]) {
        assert!(
            problems[0].message.contains(word),
            "no {word:?} in {}",
            problems[0]
        );
    }
}

#[test]
fn slopes_boulders_and_flowers_raise_nothing() {
    let found = with_ends("0,6,0,7,0,2,0,6 / 1,1,1,1,1,1,1,0", "");
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_missing_spawn_or_exit_is_named() {
    let ground = layer("Ground", "1,1");
    assert_only(
        &problems(&(ground.clone() + &objects("Exit", "<object/>"))),
        "no_spawn",
        &[],
    );
    assert_only(
        &problems(&(ground + &objects("Spawn", "<object/>"))),
        "no_exit",
        &[],
    );
}

#[test]
fn a_buried_spawn_is_an_error_but_sunken_soles_are_not() {
    let spawn_at = |x, y| {
        let ends = format!(r#"<object id="3" name="spawn" x="{x}" y="{y}"/><object name="exit"/>"#);
        problems(&(layer("Ground", "1,1") + &objects("Things", &ends)))
    };
    assert!(spawn_at(8, 1).is_empty());
    assert_only(&spawn_at(8, 16), "spawn_in_rock", &["\"Things\", object 3"]);
    assert_eq!(
        spawn_at(8, 16)[0].severity,
        crate::check::problem::Severity::Error
    );
    assert_only(&spawn_at(-40, 0), "spawn_outside", &["object 3"]);
}

#[test]
fn a_second_spawn_and_an_idle_mover_are_named() {
    assert_only(
        &with_ends("1", r#"<object id="4" name="start"/>"#),
        "extra_spawn",
        &["object 4", "object 90"],
    );
    assert_only(
        &with_ends("1", r#"<object id="4" type="mover"/>"#),
        "mover_without_path",
        &["object 4"],
    );
}

#[test]
fn a_slip_in_a_role_gets_the_word_that_was_meant() {
    assert_only(
        &with_ends("1,8", ""),
        "near_miss",
        &["cell (1, 0)", "tile 7", "did you mean \"one_way\""],
    );
    for (slip, meant) in [
        ("Colision", "collision"),
        ("chekpont", "checkpoint"),
        ("ladr_", ""),
        ("coni", "coin"),
        ("hazzard", "hazard"),
    ] {
        let found = with_ends("1", &format!(r#"<object id="4" type="{slip}"/>"#));
        match meant {
            "" => assert!(found.is_empty()),
            _ => assert_only(&found, "near_miss", &["object 4", meant]),
        }
    }
}

#[test]
fn ordinary_names_are_not_taken_for_slips() {
    for name in [
        "Stars",
        "Layer",
        "Cover",
        "Background 2",
        "Foreground",
        "Wings",
        "Spring",
        "Gold",
    ] {
        let found = with_ends("1", &format!(r#"<object name="{name}"/>"#));
        assert!(found.is_empty(), "{found:#?}");
    }
    let coins = objects("Coins", r#"<object name="coin1"/>"#);
    assert!(problems(&(layer("Ground", "1") + &objects("Things", ENDS) + &coins)).is_empty());
}

#[test]
fn a_shapeless_tile_in_the_floor_is_named_once() {
    assert_only(
        &with_ends("1,2,1,2,2,1", ""),
        "tile_without_shapes",
        &["\"Ground\", cell (1, 0)", "tile 1"],
    );
    let patched = layer("Ground", "1,2,1") + &layer("Patch", "0,1,0") + &objects("Things", ENDS);
    assert!(problems(&patched).is_empty());
}

#[test]
fn flaws_that_escape_the_weld_are_measured() {
    assert_only(&with_ends("1,1,3", ""), "lip", &["cell (2, 0)", "1.0 px"]);
    assert_only(&with_ends("1,4,1", ""), "gap", &["cell (1, 0)", "1.0 px"]);
    let thin =
        r#"<object id="4" type="solid" x="60" y="20" width="30" height="0.5" rotation="30"/>"#;
    assert_only(&with_ends("1", thin), "sliver", &["object 4", "0.5 px"]);
}

#[test]
fn crossed_polygons_are_found_in_tiles_and_objects() {
    assert_only(
        &with_ends("1,0,5,0,5", ""),
        "crossed_polygon",
        &["cell (2, 0)", "tile 4"],
    );
    let tie =
        r#"<object id="4" type="hazard" x="50"><polygon points="0,0 20,20 20,0 0,20"/></object>"#;
    let found = with_ends("1", tie);
    assert_only(&found, "crossed_polygon", &["object 4"]);
    assert_eq!(found[0].position, Some([60.0, 10.0].into()));
}

#[test]
fn a_map_with_no_collision_lists_its_layers_and_suggests_one() {
    let found = problems(
        &(layer("Far ground", "2") + &layer("My Platforms", "2") + &objects("Things", ENDS)),
    );
    assert_only(
        &found,
        "no_collision",
        &[
            "\"Far ground\"",
            "\"Things\"",
            "--role \"My Platforms=solid\"",
        ],
    );
}

#[test]
fn a_missing_picture_is_a_finding() {
    let sky = r#"<imagelayer name="Sky"><image source="sky.png"/></imagelayer>"#;
    let found = problems(&(layer("Ground", "1") + &objects("Things", ENDS) + sky));
    assert_only(&found, "missing_file", &["sky.png", "Sky"]);
}

#[test]
fn a_ground_layer_that_is_mostly_shapeless_gets_a_role_suggested() {
    assert_only(
        &with_ends("2,2,2,1", ""),
        "little_collision",
        &["--role Ground=solid"],
    );
}

#[test]
fn one_badly_drawn_tile_is_one_finding_however_often_it_is_used() {
    assert_only(&with_ends(&["4"; 26].join(","), ""), "gap", &["tile 3"]);
}

#[test]
fn a_fault_that_repeats_is_listed_ten_times_and_counted() {
    let found = with_ends("1", &r#"<object type="mover"/>"#.repeat(25));
    assert_eq!(found.len(), LISTED);
    assert!(
        found[LISTED - 1]
            .message
            .ends_with("(and 15 more of this kind)")
    );
}

/// A sound level with these objects besides.
fn with_objects(more: &[String]) -> Level {
    let things = objects("Things", &format!("{ENDS}{}", more.concat()));
    let map = map(&(tileset(TILES) + &layer("Ground", "1") + &things));
    Scratch::new().load(&map).unwrap()
}

fn findings_of(more: &[String]) -> Vec<Problem> {
    let level = with_objects(more);
    findings(&level, &Terrain::merge(&level), &Tuning::default())
}

#[test]
fn a_link_that_leads_nowhere_is_named_with_the_reason() {
    for (class, words, code, reason) in [
        ("lever", "", "missing_target", "no target"),
        (
            "key",
            "target:string=dor",
            "bad_target",
            "\"dor\", which names nothing",
        ),
        (
            "plate",
            "target:object=4",
            "bad_target",
            "4, which cannot be turned on",
        ),
        (
            "key",
            "target:string=spawn",
            "bad_target",
            "cannot be turned on",
        ),
        ("gate", "", "gate_without_switch", "nothing opens"),
        ("wind", "push_x:int=0", "wind_without_push", "no push"),
        ("hazard", "path:object=91", "bad_path", "names no polyline"),
        (
            "hazard",
            "path:object=91 spin:int=9",
            "bad_path",
            "names no polyline",
        ),
        ("coin", "path:string=rail", "bad_path", "\"rail\""),
    ] {
        let attributes = format!(r#"id="4" type="{class}" x="99" width="16" height="16""#);
        assert_only(
            &findings_of(&[object(&attributes, words)]),
            code,
            &["object 4", reason],
        );
    }
}

#[test]
fn a_target_that_is_in_the_map_is_never_called_missing() {
    let inert = [
        r#"<object id="5" x="70" width="9" height="9"/>"#,
        r#"<object id="6" x="70"><polyline points="0,0 9,0"/></object>"#,
        r#"<object id="7" x="70"><point/></object>"#,
        r#"<object id="8" x="70" width="9" height="9"><text>Hi</text></object>"#,
    ];
    // 90 is the spawn.
    for id in [5, 6, 7, 8, 90] {
        let lever = object(r#"id="4" type="lever""#, &format!("target:object={id}"));
        let found = findings_of(&[lever, inert.concat()]);
        assert_only(&found, "bad_target", &["which cannot be turned on"]);
    }
}

#[test]
fn a_wired_gate_a_wheel_and_ordinary_words_raise_nothing() {
    let mut all = vec![
        object(r#"id="4" type="gate""#, ""),
        object(r#"type="lever""#, "target:object=4"),
        object(r#"type="mover""#, "spin:int=30"),
        object(r#"type="sound" width="9" height="9""#, "path:string=a.ogg"),
    ];
    for name in [
        "Level", "Levels", "Game", "Wings", "Plane", "Places", "Grate", "Wine", "Keg",
    ] {
        all.push(object(&format!(r#"name="{name}""#), ""));
    }
    let found = findings_of(&all);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_slip_in_an_enemys_class_is_a_near_miss() {
    let slip = object(r#"type="enemey""#, "");
    assert_only(&findings_of(&[slip]), "near_miss", &["\"enemy\""]);
}

#[test]
fn classes_and_properties_that_do_nothing_are_noted() {
    let all = [
        object(r#"id="4" type="enemy""#, "spiky:bool=true hp:int=3"),
        object(r#"id="5" type="Boss""#, ""),
        object(r#"type="mover""#, "friction:float=0.1 path:object=0"),
    ];
    let notes = notes(&with_objects(&all));
    assert!(notes.iter().all(|note| note.severity == Severity::Note));
    let told: String = notes.iter().map(Problem::to_string).collect();
    for word in ["\"Boss\" (layer \"Things\", object 5)", "\"hp\""] {
        assert!(told.contains(word), "{word}");
    }
    for word in ["\"enemy\"", "\"spiky\"", "friction", "\"path\""] {
        assert!(!told.contains(word), "{word}");
    }
}

#[test]
fn no_documented_property_is_a_near_miss() {
    let page = include_str!("../../../docs/maps.md");
    let table = page.split("\n## ").find(|it| it.starts_with("Properties"));
    let rows = table.unwrap().lines().filter(|it| it.starts_with("| `"));
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    let names: Vec<_> = cells
        .flat_map(|it| it.split('`').skip(1).step_by(2))
        .collect();
    assert!(names.contains(&"spiky"));
    for name in names {
        // The object has no class of its own, as one that takes its tile's or its layer's.
        let enemy = object(r#"x="99""#, &format!("{name}:bool=true"));
        let found = problems(&(layer("Ground", "1") + &objects("Enemies", &enemy)));
        assert!(found.iter().all(|it| it.code != "near_miss"), "{found:#?}");
    }
}

/// The codes for objects that are each a class, a name and properties. `gives` has a `/` for `=`.
fn codes_of(things: &[&str]) -> Vec<&'static str> {
    let placed = things.iter().map(|thing| {
        let mut words = thing.splitn(3, ' ');
        let [class, name, rest] = [(); 3].map(|()| words.next().unwrap_or(""));
        object(
            &format!(r#"type="{class}" name="{name}""#),
            &rest.replace('/', "&#61;"),
        )
    });
    let found = findings_of(&Vec::from_iter(placed));
    found.iter().map(|it| it.code).collect()
}

#[test]
fn a_rope_that_is_wider_than_it_is_long_is_named() {
    for (size, expected) in [([200, 8], &["rope_on_its_side"][..]), ([8, 200], &[])] {
        let [width, height] = size;
        let rope =
            format!(r#"<object type="swinging_rope" x="64" width="{width}" height="{height}"/>"#);
        let found = findings_of(&[rope]);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.code)), expected);
    }
}

#[test]
fn a_pickup_or_a_friend_that_does_nothing_is_named() {
    let (none, heart) = ("pickup a gives:string=air_jumps/0", "pickup b heals:int=1");
    assert_eq!(codes_of(&[none, heart]), ["gives_nothing", "heals_nothing"]);
    let others = [
        "pickup c gives:string=air_jumps/1",
        "pickup d gives:string=health/2",
    ];
    assert_eq!(codes_of(&[none, heart, others[0], others[1]]), [""; 0]);
    assert_eq!(
        codes_of(&["npc a", "npc b text:string=Hi"]),
        ["npc_without_text"]
    );
}

#[test]
fn a_maker_that_cannot_work_is_named() {
    for (maker, expected) in [
        ("breakable a makes:string=b", &[][..]),
        (
            "sign a makes:string=b every:int=1 aimed:bool=true launch_x:int=9",
            &[],
        ),
        (
            "sign a makes:string=b every:int=1 aimed:bool=true",
            &["aimed_without_launch"],
        ),
        ("sign a makes:string=b", &["maker_without_every"]),
        ("enemy a makes:string=a", &["never_made"]),
        ("enemy a makes:string=z", &["bad_makes"]),
    ] {
        assert_eq!(codes_of(&[maker, "coin b"]), expected, "{maker}");
    }
    let made_friend = ["enemy a makes:string=b", "npc b"];
    assert_eq!(codes_of(&made_friend), ["npc_without_text"]);
}

#[test]
fn a_target_that_can_never_be_on_is_named() {
    let (gate, key) = ("gate door needs:int=2", "key gold target:string=door");
    for (more, expected) in [
        (&[][..], &["too_few_switches"][..]),
        (&[key], &[]),
        (&["enemy a makes:string=gold"], &["too_few_switches"]),
        (&["sign a makes:string=gold every:int=1"], &[]),
        (&[key, "lever a target:string=gold"], &[]),
        (
            &[
                key,
                "lever a target:string=gold",
                "key gold target:string=a",
            ],
            &["switch_never_there"; 5],
        ),
    ] {
        assert_eq!(
            codes_of(&[&[gate, key], more].concat()),
            expected,
            "{more:?}"
        );
    }
}
