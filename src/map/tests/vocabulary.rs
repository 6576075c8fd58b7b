//! Roles, materials and things follow the vocabulary.

use super::*;
use crate::geometry::{Point, Rect};

const SQUARE: &str = r#"<object width="8" height="8"/>"#;

fn tile(attributes: &str, inside: &str) -> String {
    tileset(&format!(r#"<tile id="0" {attributes}>{inside}</tile>"#))
}

#[test]
fn every_spelling_names_its_role_in_any_style() {
    for (word, role) in Role::spellings() {
        assert_eq!(
            word.to_uppercase()
                .replace('_', " - ")
                .parse::<Role>()
                .unwrap(),
            role
        );
        assert_eq!(role.name().parse::<Role>().unwrap(), role);
    }
    assert_eq!("Ladders".parse::<Role>().unwrap(), Role::Ladder);
    assert!(
        "soild"
            .parse::<Role>()
            .unwrap_err()
            .to_string()
            .contains("did you mean \"solid\"")
    );
}

#[test]
fn a_class_beats_a_property_which_beats_a_name() {
    let role = |attributes: &str, switches: &str| {
        let object = format!(
            r#"<object name="ladder" width="8" height="8" {attributes}>{}</object>"#,
            properties(switches)
        );
        roles(&load(&objects("Things", &object)))
    };
    assert_eq!(role(r#"class="one-way""#, "lava:bool=true"), [Role::OneWay]);
    assert_eq!(
        role(r#"type="rock""#, "collides:bool=true spike:bool=true"),
        [Role::Hazard]
    );
    assert_eq!(role("", "collides:bool=false"), []);
    assert_eq!(role("", "spike:bool=false"), [Role::Ladder]);
}

#[test]
fn the_nearest_role_wins_but_a_solid_tile_yields_to_its_layer() {
    let on = |tiles: String, name| roles(&load(&(tiles + &layer(name, "1"))));
    let spiked = format!(
        r#"<objectgroup><object name="spikes" width="8" height="8"/>{SQUARE}</objectgroup>"#
    );
    assert_eq!(on(tile("", &spiked), "Ground"), [Role::Hazard, Role::Solid]);
    assert_eq!(
        on(tile(r#"type="ladder""#, &spiked), "One way"),
        [Role::Hazard, Role::Ladder]
    );
    assert_eq!(on(tile(r#"type="solid""#, ""), "Lava"), [Role::Hazard]);
    assert_eq!(
        on(
            tile(
                r#"type="decor""#,
                &format!("<objectgroup>{SQUARE}</objectgroup>")
            ),
            "Solid"
        ),
        []
    );
    assert_eq!(on(tile("", ""), "Ground"), []);
}

#[test]
fn nothing_collides_in_decor_or_parallax_but_hidden_layers_do() {
    let inside = |group: &str| {
        let things = objects("Things", r#"<object type="coin"/>"#);
        let level = load(&format!(
            "{}<group {group}>{}{things}</group>",
            tileset(""),
            layer("Solid", "1")
        ));
        level.shapes().count() + level.things().len()
    };
    assert_eq!(inside(r#"name="Backgrounds""#), 0);
    assert_eq!(inside(r#"parallaxy="0.9""#), 0);
    assert_eq!(inside(r#"visible="0""#), 2);
}

#[test]
fn an_extra_name_gives_a_role_and_an_unused_one_a_warning() {
    let scratch = Scratch::new();
    let path = scratch.write("map.tmx", map(&(tileset("") + &layer("Don't Touch", "1"))));
    let options = LoadOptions::default()
        .role("don't touch", Role::Hazard)
        .role("Walls", Role::Solid);
    let level = Level::load_with(path, &options).unwrap();
    assert_eq!(roles(&level), [Role::Hazard]);
    assert!(matches!(&level.warnings()[..], [warning] if warning.contains("\"Walls\"")));
}

#[test]
fn materials_come_from_the_nearest_that_sets_them_in_any_type() {
    let ground = layer("Solid", "1,2").replace(
        "<data",
        &(properties("Friction:string=0.1 bounce:int=2") + "<data"),
    );
    let level = load(&(tile("", &properties("friction:float=0.3")) + &ground));
    let materials: Vec<_> = level
        .shapes()
        .map(|shape| [shape.material.friction, shape.material.bounce])
        .collect();
    assert_eq!(materials, [[0.3, 2.0], [0.1, 2.0]]);
}

#[test]
fn a_friction_that_is_no_number_is_one_warning() {
    let level =
        load(&(tile("", &properties("friction:string=0,5")) + &layer("Solid", "1,1,2147483649")));
    assert!(matches!(&level.warnings()[..], [warning] if warning.contains("\"0,5\"")));
}

#[test]
fn a_spawn_may_be_a_point_a_shape_a_tile_or_a_tile_object() {
    let tiles = tile(r#"type="Player Start""#, "");
    let spawns = [
        objects(
            "Things",
            r#"<object name="spawn" x="24" y="32"><point/></object>"#,
        ),
        objects(
            "Spawn",
            r#"<object x="20" y="2" width="8" height="30"><ellipse/></object>"#,
        ),
        layer("Ground", "0,0 / 0,1"),
        objects("Things", r#"<object gid="1" x="16" y="32"/>"#),
        objects(
            "Player",
            r#"<object name="camera"/><object name="start" x="24" y="32"/>"#,
        ),
    ];
    for spawn in spawns {
        assert_eq!(
            load(&format!("{tiles}{spawn}")).spawn(),
            Some(Point::new(24.0, 32.0)),
            "{spawn}"
        );
    }
}

#[test]
fn coins_in_a_tile_layer_leave_the_grid_with_their_pictures() {
    let level = load(&(tileset("") + &layer("Coins", "1,0,1")));
    let [_, coin] = level.things() else { panic!() };
    assert_eq!(
        (coin.role, coin.bounds),
        (Role::Coin, Rect::new(32.0, 0.0, 16.0, 16.0))
    );
    assert_eq!(coin.sprite.as_ref().unwrap().quad, coin.bounds.corners());
    assert!(
        matches!(&level.layers[0].content, crate::map::LayerContent::Tiles(tiles) if tiles.grid.cells().count() == 0)
    );
}

#[test]
fn an_exit_placed_as_a_point_stands_on_it() {
    let level = load(&objects(
        "Things",
        r#"<object name="Goal" x="40" y="32"><point/></object>"#,
    ));
    assert_eq!(level.things()[0].bounds, Rect::new(32.0, 16.0, 16.0, 16.0));
}

#[test]
fn a_movers_path_is_found_by_reference_or_name_and_does_not_collide() {
    for (path, speed) in [
        ("path:object=2 speed:int=50", 50.0),
        ("path:string=Rail", 32.0),
    ] {
        let mover = format!(
            r#"<object id="1" type="mover" width="32" height="8">{}</object>"#,
            properties(path)
        );
        let rail =
            r#"<object id="2" name="rail" x="5" y="5"><polygon points="0,0 9,0 9,9"/></object>"#;
        for layer in ["Solid", "Movers"] {
            let level = load(&objects(layer, &format!("{mover}{rail}")));
            let [mover] = level.things() else { panic!() };
            let track = mover.track.as_ref().unwrap();
            assert_eq!(
                (track.points[2], track.closed, track.speed),
                (Point::new(14.0, 14.0), true, speed)
            );
            assert_eq!(level.shapes().count() + level.objects().len(), 0);
        }
    }
}

#[test]
fn signs_and_swings_read_their_properties() {
    let sign = "<object type=\"sign\"><properties><property name=\"text\">Hop\r\nup</property></properties></object>";
    let swing = format!(
        r#"<object type="Swinging Platform">{}</object>"#,
        properties("length:int=90 angle:float=-30")
    );
    let level = load(&objects(
        "Signs",
        &format!("{sign}{swing}<object width=\"9\" height=\"9\"><text>Hi</text></object>"),
    ));
    let [sign, swing, text] = level.things() else {
        panic!()
    };
    assert_eq!((&*sign.text, &*text.text), ("Hop\nup", "Hi"));
    let (length, angle, density) = (Some(90.0), -30.0, 1.0);
    let rig = crate::map::Rig::Swing { length, angle };
    assert_eq!(swing.parts.moves, crate::map::Moves::Free { rig, density });
}

#[test]
fn starting_from_an_object_puts_the_player_on_a_platform_but_inside_a_coin() {
    let both = r#"<object id="1" type="mover" width="8" height="8"/><object id="2" type="coin" width="8" height="8"/>"#;
    let level = load(&objects("Things", both));
    assert_eq!(
        [1, 2, 3].map(|id| level.foothold(id)),
        [Some(Point::new(4.0, 0.0)), Some(Point::new(4.0, 8.0)), None]
    );
}

#[test]
fn a_thing_has_its_id_and_its_properties_with_its_tiles() {
    let tile = format!(
        r#"<tile id="0" type="coin">{}</tile>"#,
        properties("worth:int=5 kind:string=gem")
    );
    let object = format!(
        r#"<object id="7" gid="1" x="0" y="64">{}</object>"#,
        properties("worth:int=9")
    );
    let level = load(
        &[
            tileset(&tile),
            layer("Cells", "1"),
            objects("Things", &object),
        ]
        .concat(),
    );
    let read = |thing: &crate::map::Thing| {
        let (worth, kind) = (&thing.properties["worth"], &thing.properties["kind"]);
        (thing.id, worth.as_number(), kind.as_str() == Some("gem"))
    };
    let things: Vec<_> = level.things().iter().map(read).collect();
    assert_eq!(things, [(0, Some(5.0), true), (7, Some(9.0), true)]);
}

#[test]
fn a_density_out_of_range_is_a_warning_and_one_left_at_0_is_the_default() {
    for (given, density, warns) in [
        ("2.5", 2.5, false),
        ("0", 1.0, false),
        ("7800", 100.0, true),
        ("-1", 0.01, true),
    ] {
        let own = properties(&format!("density:float={given}"));
        let level = load(&objects(
            "Crates",
            &format!(r#"<object id="1" width="9" height="9">{own}</object>"#),
        ));
        assert_eq!(level.things()[0].parts.density(), density);
        assert_eq!(
            level.warnings().iter().any(|it| it.contains("density")),
            warns
        );
    }
}
