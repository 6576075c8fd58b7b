//! Which defaults the classes of a Tiled project give, and what beats them.

use serde_json::{Value, json};

use super::*;

const BOX: &str = r#"width="9" height="9""#;

fn class(name: &str, use_as: &str, members: Value) -> Value {
    let member = |(name, value): (&String, &Value)| {
        let kind = match value {
            Value::Bool(_) => "bool",
            _ if name == "path" => "object",
            _ => "float",
        };
        json!({"name": name, "type": kind, "value": value})
    };
    let members: Vec<_> = members.as_object().unwrap().iter().map(member).collect();
    let use_as: Vec<_> = use_as.split(' ').collect();
    json!({"name": name, "type": "class", "useAs": use_as, "members": members})
}

fn load_among(classes: &[Value], inside: &str) -> Level {
    let scratch = Scratch::new();
    let project = json!({"propertyTypes": classes});
    scratch.write("game.tiled-project", project.to_string());
    scratch.load(&map(inside)).unwrap()
}

fn frictions(classes: &[Value], inside: &str) -> Vec<f64> {
    let level = load_among(classes, inside);
    level.shapes().map(|it| it.material.friction).collect()
}

fn ice(use_as: &str) -> Value {
    class("Ice", use_as, json!({"friction": 0.1, "solid": true}))
}

fn of_class(class: &str, words: &str) -> String {
    object(&format!(r#"type="{class}" {BOX}"#), words)
}

#[test]
fn a_value_set_on_a_layer_beats_a_default_and_one_set_on_the_object_beats_both() {
    let inside = [
        properties("friction:float=0.5"),
        of_class("Ice", ""),
        of_class("Ice", "friction:float=0.1"),
        of_class("Ice", "Friction:float=0.2"),
    ];
    let inside = objects("Things", &inside.concat());
    assert_eq!(frictions(&[ice("object")], &inside), [0.5, 0.1, 0.2]);
}

#[test]
fn a_bool_set_on_a_layer_beats_a_default_that_would_give_a_role() {
    let classes = [class("Grass", "object", json!({"solid": false}))];
    let roles_under = |words| {
        let inside = properties(words) + &of_class("Grass", "");
        roles(&load_among(&classes, &objects("Solid", &inside)))
    };
    assert_eq!(roles_under(""), []);
    assert_eq!(roles_under("solid:bool=true"), [Role::Solid]);
}

#[test]
fn the_nearest_default_wins_unless_it_only_offers_the_property() {
    let offer = |name| class(name, "object", json!({"friction": 1}));
    let inside = objects("Things", &(of_class("solid", "") + &of_class("Rock", "")));
    let inside = with(&inside, "objectgroup", r#"class="Ice""#);
    let classes = [ice("layer"), offer("solid"), offer("Rock")];
    assert_eq!(frictions(&classes, &inside), [0.1, 1.0]);
}

#[test]
fn a_mover_goes_two_tiles_a_second_unless_its_class_was_given_a_speed() {
    let line = r#"<object id="3"><polyline points="0,0 500,0"/></object>"#;
    let inside = objects("Things", &(of_class("mover", "path:object=3") + line));
    for (default, speed) in [(0, 32.0), (50, 50.0), (128, 128.0)] {
        let members = json!({"path": 0, "speed": default, "bounce": 0, "friction": 1});
        let level = load_among(&[class("mover", "object", members)], &inside);
        assert_eq!(level.things()[0].track.as_ref().unwrap().speed, speed);
    }
}

#[test]
fn a_class_gives_defaults_only_to_the_kinds_that_it_is_for() {
    let tiles = tileset(r#"<tile id="0" type="Ice"/>"#);
    let shape = objects("Solid", &of_class("Ice", ""));
    let tile_object = objects("Solid", &object(&format!(r#"gid="1" y="9" {BOX}"#), ""));
    let of_layer = with(&layer("Solid", "2"), "layer", r#"class="Ice""#);
    for (inside, kind) in [
        (layer("Solid", "1"), "tile"),
        (shape, "object"),
        (tile_object, "object"),
        (of_layer, "layer"),
    ] {
        for use_as in ["tile", "object", "layer", "property wangset"] {
            let found = frictions(&[ice(use_as)], &(tiles.clone() + &inside));
            let friction = if use_as == kind { 0.1 } else { 1.0 };
            assert_eq!(found, [friction], "{use_as}: {inside}");
        }
    }
}

#[test]
fn a_tile_object_with_a_class_of_its_own_takes_no_defaults_from_its_tiles() {
    let placed = object(&format!(r#"gid="1" type="solid" y="9" {BOX}"#), "");
    let inside = tileset(r#"<tile id="0" type="Ice"/>"#) + &objects("Things", &placed);
    assert_eq!(frictions(&[ice("tile object")], &inside), [1.0]);
}
