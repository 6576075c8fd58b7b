//! Paths and spins on any role, enemies, and switches.

use super::*;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{LayerContent, Thing};

const RAIL: &str = r#"<object id="9" name="rail"><polyline points="0,0 40,0"/></object>"#;
const BOX: &str = r#"width="16" height="16""#;

/// The first tile, with a small collision shape of each of these classes. `-` is no class.
fn tile(class: &str, words: &str, shapes: &str) -> String {
    let shape = |class| format!(r#"<object type="{class}" width="8" height="4"/>"#);
    let shapes: String = shapes.split_whitespace().map(shape).collect();
    let own = properties(words);
    tileset(&format!(
        r#"<tile id="0" type="{class}">{own}<objectgroup>{shapes}</objectgroup></tile>"#
    ))
}

fn shape_roles(thing: &Thing) -> Vec<Role> {
    thing.shapes.iter().map(|shape| shape.role).collect()
}

#[track_caller]
fn only(level: &Level) -> &Thing {
    let [thing] = level.things() else {
        panic!("{:#?}", level.things())
    };
    thing
}

#[test]
fn an_enemy_takes_its_line_in_a_map_with_no_project() {
    let follows = "path:object=9 spin:int=90";
    for (layer, class) in [("Things", "enemy"), ("Enemies", "")] {
        let enemy = object(&format!(r#"id="1" type="{class}" gid="1""#), follows);
        let inside = tileset("") + &objects(layer, &(enemy + RAIL));
        let level = load(&inside);
        assert_eq!((only(&level).role, level.objects().len()), (Role::Enemy, 0));
        assert_eq!(only(&level).track.as_ref().unwrap().speed, 24.0);
    }
}

#[test]
fn every_word_of_the_vocabulary_counts_in_a_map_with_no_project() {
    for (word, role) in
        Role::spellings().filter(|it| it.1.is_thing() && it.1.kind().requires.is_empty())
    {
        let level = load(&objects(
            "Things",
            &object(&format!(r#"type="{word}" {BOX}"#), ""),
        ));
        assert_eq!(level.things()[0].role, role, "{word}");
    }
}

#[test]
fn terrain_with_a_path_is_a_thing_of_its_role_and_without_a_line_stays_terrain() {
    for role in [Role::Solid, Role::OneWay, Role::Ladder, Role::Hazard] {
        let with = |path| {
            let it = object(&format!(r#"id="1" type="{role}" {BOX}"#), path);
            load(&objects("Things", &(it + RAIL)))
        };
        let level = with("path:string=Rail speed:int=7");
        let thing = only(&level);
        assert_eq!((thing.role, shape_roles(thing)), (role, vec![role]));
        assert_eq!(thing.track.as_ref().unwrap().speed, 7.0);
        assert!(thing.sprite.is_none() && roles(&level).is_empty() && level.objects().is_empty());
        let level = with("path:string=res/wall.png spin:int=0");
        assert_eq!((level.things().len(), roles(&level)), (0, vec![role]));
    }
}

#[test]
fn a_spinning_cell_leaves_its_layer_with_all_its_shapes_and_turns_about_its_middle() {
    let level = load(&(tile("", "spin:int=-90", "hazard -") + &layer("Ground", "0,1")));
    let thing = only(&level);
    assert_eq!(
        (thing.role, shape_roles(thing)),
        (Role::Solid, vec![Role::Solid, Role::Hazard])
    );
    let spin = thing.spin.unwrap();
    assert_eq!((spin.about, spin.rate), (Point::new(24.0, 8.0), -90.0));
    assert!(thing.sprite.is_some());
    assert_eq!(level.layers[0].tiles().unwrap().grid.cells().count(), 0);
}

#[test]
fn a_tile_object_with_no_role_moves_as_decor_and_stays_an_object_with_its_line() {
    let bird = object(r#"id="1" type="bird" gid="1""#, "path:object=9");
    let level = load(&(tileset("") + &objects("Things", &(bird + RAIL))));
    assert_eq!((only(&level).role, level.objects().len()), (Role::Decor, 2));
    assert!(only(&level).sprite.is_some());
    assert!(matches!(&level.layers[0].content, LayerContent::Objects(drawn) if drawn.is_empty()));
}

#[test]
fn a_body_takes_its_tiles_shapes_along_in_their_own_roles() {
    use Role::*;
    for (class, words, of_tile, shapes, expected) in [
        (
            "mover",
            "",
            "",
            "hazard solid ladder",
            &[Mover, Hazard, Ladder][..],
        ),
        ("mover", "", "", "one_way", &[OneWay]),
        ("mover", "", "one_way", "", &[OneWay]),
        ("mover", "", "hazard", "-", &[Hazard]),
        ("mover", "", "coin", "", &[Coin]),
        (
            "mover",
            "one_way:bool=true",
            "",
            "solid hazard",
            &[OneWay, Hazard],
        ),
        ("gate", "one_way:bool=true", "", "", &[OneWay]),
        ("crumbling", "", "", "- hazard", &[Crumbling, Hazard]),
        ("crate", "", "", "hazard solid", &[Crate, Hazard]),
        ("crate", "", "", "one_way", &[Crate]),
        ("enemy", "", "", "solid one_way", &[Enemy, OneWay]),
        ("coin", "spin:int=5", "", "- solid", &[Coin, Solid]),
    ] {
        let it = object(&format!(r#"type="{class}" gid="1""#), words);
        let level = load(&(tile(of_tile, "", shapes) + &objects("Things", &it)));
        assert_eq!(
            shape_roles(only(&level)),
            expected,
            "{class} {of_tile} {shapes}"
        );
        assert!(only(&level).sprite.is_some() && roles(&level).is_empty());
    }
}

#[test]
fn a_one_way_among_crumbling_ground_crumbles() {
    for inside in [
        tile("one_way", "", "") + &layer("Crumbling", "1"),
        objects("Crumbling", &object(BOX, "one_way:bool=true")),
        objects(
            "Things",
            &object(BOX, "one_way:bool=true crumbling:bool=true"),
        ),
        objects(
            "Things",
            &object(r#"name="crumbling""#, "one_way:bool=true"),
        ),
    ] {
        let level = load(&inside);
        let thing = only(&level);
        assert_eq!(
            (thing.role, shape_roles(thing)),
            (Role::Crumbling, vec![Role::OneWay])
        );
    }
}

#[test]
fn the_new_roles_read_their_properties() {
    let all = [
        object(
            r#"type="enemy" x="40" y="32""#,
            "speed:int=30 spiky:bool=true",
        ),
        object(r#"type="lever""#, "time:float=2.5"),
        object(r#"type="crumbling""#, "time:float=0"),
        object(r#"type="wind""#, "push_y:int=-900"),
    ];
    let level = load(&objects("Things", &all.concat()));
    let [enemy, lever, crumbling, wind] = level.things() else {
        panic!()
    };
    assert_eq!(
        enemy.parts.moves,
        crate::map::Moves::Walks { speed: Some(30.0) }
    );
    assert!(enemy.parts.is_spiky());
    assert_eq!(enemy.bounds, Rect::new(34.0, 20.0, 12.0, 12.0));
    assert_eq!(
        (lever.parts.time(), crumbling.parts.time()),
        (Some(2.5), None)
    );
    assert_eq!(wind.parts.push(), Vector::new(0.0, -900.0));
}

#[test]
fn conveyors_are_in_tuned_pixels_and_the_merge_keeps_them_apart() {
    let belt = |x, speed| {
        let words = format!("conveyor:int={speed}");
        object(&format!(r#"x="{x}" {BOX}"#), &words)
    };
    let level = load(&objects(
        "Solid",
        &(belt(0, 30) + &belt(16, -30) + &belt(32, 0)),
    ));
    let terrain = crate::terrain::Terrain::merge(&level);
    let outline = &terrain.outlines()[0];
    let tops = outline
        .edges()
        .enumerate()
        .filter(|(_, [a, b])| a.y + b.y == 0.0);
    let mut tops: Vec<_> = tops
        .map(|(i, [a, b])| (a.x.min(b.x), outline.material(i).conveyor))
        .collect();
    tops.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(tops, [(0.0, 120.0), (16.0, -120.0), (32.0, 0.0)]);
}

#[test]
fn another_engines_odd_value_is_only_a_warning() {
    for words in [
        "spin:bool=true",
        "spin:int=99999",
        "conveyor:string=left",
        "conveyor:float=NaN",
        "path:object=9 speed:int=-4",
    ] {
        let level = load(&objects(
            "Solid",
            &(object(&format!(r#"id="1" {BOX}"#), words) + RAIL),
        ));
        assert_eq!(level.warnings().len(), 1, "{words}");
    }
}

#[test]
fn a_target_is_a_reference_an_id_or_a_shared_name_and_survives_the_removal_of_lines() {
    let all = [
        r#"<object id="9" type="coin"><polygon points="0,0 9,0 9,9"/></object>"#.to_owned(),
        object(r#"id="1" type="mover" name="Door""#, "path:object=9"),
        object(r#"id="2" type="gate" name="door""#, ""),
        object(r#"id="3" type="coin" name="door""#, ""),
        object(r#"id="4" type="lever""#, "target:object=2"),
        object(r#"id="5" type="key""#, "target:int=2"),
        object(r#"id="6" type="plate""#, "target:string=DOORS"),
    ];
    let level = load(&objects("Things", &all.concat()));
    let circuits: Vec<_> = level.things().iter().filter_map(|it| it.circuit).collect();
    assert_eq!(
        (circuits, level.circuits),
        (vec![0, 0, 1], vec![vec![1], vec![0, 1, 2]])
    );
}

#[test]
fn a_cell_answers_to_its_name_property_or_else_to_its_layer() {
    let tiles = tileset(&format!(
        r#"<tile id="1">{}</tile>"#,
        properties("name:string=red")
    ));
    let keys = ["target:string=gates", "target:string=red"].map(|it| object("", it));
    let level = load(&(tiles + &layer("Gates", "1,2,1") + &objects("Keys", &keys.concat())));
    assert_eq!(level.circuits, [vec![0, 2], vec![1]]);
}

#[test]
fn too_many_walking_enemies_are_refused() {
    let crowd = |count| Scratch::new().load(&map(&objects("Enemies", &"<object/>".repeat(count))));
    assert!(crowd(4096).is_ok());
    assert!(
        crowd(4097)
            .unwrap_err()
            .to_string()
            .contains("4096 walking enemies")
    );
}

#[test]
fn a_default_of_0_in_a_class_does_not_hide_the_layers_value() {
    let scratch = Scratch::new();
    let member = r#"{"name": "push_y", "type": "float", "value": 0}"#;
    let project = format!(r#"{{"propertyTypes": [{{"name": "wind", "members": [{member}]}}]}}"#);
    scratch.write("game.tiled-project", project);
    let winds = ["", "push_y:int=0"].map(|own| object(r#"type="wind""#, own));
    let layer = objects("Air", &(properties("push_y:int=-50") + &winds.concat()));
    let level = scratch.load(&map(&layer)).unwrap();
    let pushes: Vec<_> = level.things().iter().map(|it| it.parts.push().y).collect();
    assert_eq!(pushes, [-50.0, 0.0]);
}

#[test]
fn a_trigger_with_no_target_is_left_to_the_program_and_keeps_any_other_role() {
    let read = |attributes: &str, words: &str| {
        let level = load(&objects(
            "Things",
            &object(&format!("{attributes} {BOX}"), words),
        ));
        (
            level.things().first().map(|it| it.role),
            level.objects().len(),
        )
    };
    assert_eq!(
        read(r#"type="trigger""#, "target:string=door"),
        (Some(Role::Trigger), 0)
    );
    assert_eq!(read(r#"type="trigger""#, ""), (None, 1));
    assert_eq!(
        read(r#"type="trigger" name="exit""#, ""),
        (Some(Role::Exit), 0)
    );
    let both = object(BOX, "target:string=door") + &object(BOX, "");
    let level = load(&objects("Triggers", &both));
    assert_eq!((level.things().len(), level.objects().len()), (1, 1));
}

#[test]
fn painted_cells_share_an_original_and_are_each_a_thing_in_its_place() {
    let level = load(&(tileset("") + &layer("Breakable", "1,0,1/0,1,1")));
    assert_eq!(level.things.originals().len(), 1);
    let corners = level
        .things()
        .iter()
        .map(|it| (it.shapes[0].points[0], it.sprite().unwrap().quad[0]));
    let cells = [(0.0, 0.0), (32.0, 0.0), (16.0, 16.0), (32.0, 16.0)];
    assert!(corners.eq(cells.map(|(x, y)| ([x, y].into(), [x, y].into()))));
    assert_eq!(roles(&level), [Role::Solid; 4]);
}

#[test]
fn camera_bounds_are_nothing_but_rectangles_for_the_view() {
    let lever = object(&format!(r#"type="lever" {BOX}"#), "target:string=hall");
    let rooms = r#"<object name="hall" x="-500" y="8" width="900" height="90"/><object x="5"/>"#;
    let infinite = |layers: &str| with(&map(layers), "map", r#"infinite="1""#);
    let things = objects("Things", &lever);
    let [bare, level] = [things.clone(), things + &objects("Camera Bounds", rooms)]
        .map(|layers| Scratch::new().load(&infinite(&layers)).unwrap());
    let hall = crate::geometry::Rect::new(-500.0, 8.0, 900.0, 90.0);
    assert_eq!(level.camera_bounds(), [hall]);
    assert_eq!(level.bounds(), bare.bounds());
    assert_eq!((level.things().len(), level.objects().len()), (1, 0));
    assert!(level.warnings().concat().contains("no area"));
}
