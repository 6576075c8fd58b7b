//! What the loader keeps for drawing: order, opacity, blend modes, text, pictures and edges.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::geometry::{Point, Rect, Vector};
use crate::map::Blend;

fn group(name: &str, inside: &str) -> String {
    format!(r#"<group name="{name}">{inside}</group>"#)
}

#[test]
fn front_is_a_whole_word_of_a_layer_or_its_group() {
    let first = |layers: String| {
        load(&(tileset("") + &layer("Sky", "1") + &layers))
            .art
            .first_in_front
    };
    for name in [
        "front",
        "In Front",
        "FrontTrees",
        "front_2",
        "ForeGround1",
        "FOREGROUNDS",
    ] {
        assert_eq!(first(layer(name, "1") + &layer("Coins", "1")), 1, "{name}");
        assert_eq!(
            first(group(name, &group("a", &layer("b", "1")))),
            1,
            "{name}"
        );
    }
    for name in ["Storefront", "Frontier", "WATERFRONT"] {
        assert_eq!(first(layer(name, "1")), usize::MAX, "{name}");
    }
    // One that shows nothing does not put the layers above it over the player.
    let hidden = with(&layer("Front", "1"), "layer", r#"visible="0""#);
    let near = with(&layer("Grass", "1"), "layer", r#"parallaxx="1.2""#);
    assert_eq!(first(layer("Front", "0") + &hidden + &near), 3);
}

#[test]
fn things_keep_their_place_among_the_other_objects_and_their_opacity() {
    let inside = r#"<object gid="1" y="30"/><object gid="1" type="coin" y="20" opacity="0.25"/>
        <object y="10"><text>Hi</text></object><object type="exit" y="25" visible="0"/>"#;
    for (order, ranks) in [("index", [0, 1, 2, 3]), ("topdown", [3, 1, 0, 2])] {
        let order = format!(r#"draworder="{order}""#);
        let level = load(&(tileset("") + &with(&objects("a", inside), "objectgroup", &order)));
        let ([coin, exit], layer) = (level.things(), &level.layers[0]) else {
            panic!("there are two things")
        };
        let crate::map::LayerContent::Objects(placed) = &layer.content else {
            panic!("it is an object layer")
        };
        assert_eq!(
            [placed[0].rank, coin.rank, layer.texts[0].rank, exit.rank],
            ranks
        );
        assert_eq!([coin.opacity, exit.opacity], [0.25, 0.0]);
    }
}

#[test]
fn a_blend_mode_is_a_layers_own() {
    let mode = |xml: String, tag, mode| with(&xml, tag, &format!(r#"mode="{mode}""#));
    let layers = mode(layer("a", "1"), "layer", "color-burn")
        + &mode(layer("b", "1"), "layer", "dissolve")
        + &mode(group("c", &layer("d", "1")), "group", "add");
    let level = load(&(tileset("") + &layers));
    let modes: Vec<_> = level.layers.iter().map(|it| it.blend).collect();
    assert_eq!(modes, [Blend::ColorBurn, Blend::Normal, Blend::Normal]);
}

#[test]
fn a_text_reads_alike_from_xml_and_json() {
    let xml = map(
        r##"<objectgroup offsetx="3"><object x="5" y="6" width="70" height="20" rotation="90">
        <text pixelsize="9" wrap="1" bold="1" color="#33ff0000" halign="right" valign="center">Go!</text></object>
        <object visible="0"><text>Hidden</text></object><object type="sign"><text>A sign</text></object>
        <object><text pixelsize="0" halign="odd">Of no size</text></object></objectgroup>"##,
    );
    let json = r##"{"orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "objectgroup", "offsetx": 3, "objects": [{"x": 5, "y": 6, "width": 70, "height": 20,
        "rotation": 90, "text": {"text": "Go!", "pixelsize": 9, "wrap": true, "bold": true,
        "color": "#33ff0000", "halign": "right", "valign": "center"}}]}]}"##;
    for file in [&*xml, json] {
        let level = Scratch::new().load(file).unwrap();
        let [text] = &level.layers[0].texts[..] else {
            panic!("{:?}", level.layers[0].texts)
        };
        assert_eq!(
            (&*text.words, text.height, text.angle.to_degrees()),
            ("Go!", 9.0, 90.0)
        );
        assert_eq!(
            (text.corner, text.size),
            (Point::new(8.0, 6.0), Vector::new(70.0, 20.0))
        );
        assert_eq!(
            (text.colour, text.align),
            ([1.0, 0.0, 0.0, 0.2], Vector::new(1.0, 0.5))
        );
        assert!(text.wrap && text.bold && !text.italic);
    }
}

#[test]
fn an_embedded_picture_is_cut_by_its_real_size_and_is_no_file() {
    let pictures = [png_header(32, 32), png_header(7, 7)];
    let [sheet, other] = pictures.each_ref().map(|bytes| {
        let data = BASE64_STANDARD.encode(bytes);
        format!("<image format=\"png\"><data encoding=\"base64\">\n {data}\n</data></image>")
    });
    let tiles = tileset("").replace(r#"<image source="t.png"/>"#, &sheet);
    let level = load(&format!(
        "{tiles}{}<imagelayer>{other}</imagelayer>",
        layer("a", "4")
    ));
    let tile = level.layers[0].tiles_in(level.bounds()).next().unwrap();
    assert_eq!(
        tile.sprite.unwrap().frame(0).source,
        Rect::new(16.0, 16.0, 16.0, 16.0)
    );
    let read = level
        .pictures()
        .iter()
        .map(|it| level.read_picture(it).unwrap());
    assert_eq!(read.collect::<Vec<_>>(), pictures);
    assert!(level.warnings().is_empty() && level.source.picture_files.is_empty());
}

#[test]
fn a_collision_layer_is_a_mask_only_where_other_layers_show_its_ground() {
    let (ground, sky) = ("0,0/1,1", "2,2/2,2");
    let is_mask = |art: String, name: &str, attributes: &str| {
        let attributes = format!(r#"class="solid" {attributes}"#);
        let solid = with(&layer(name, ground), "layer", &attributes);
        let level = load(&(tileset("") + &art + &solid));
        assert_eq!(level.shapes().count(), 2);
        level.layers.last().unwrap().is_mask
    };
    assert!(is_mask(layer("Art", ground), "Collisions", ""));
    assert!(is_mask(
        layer("Air", sky) + &layer("Art", ground),
        "MetaLayer",
        ""
    ));
    assert!(is_mask(layer("Art", sky), "collision", r#"opacity="0.5""#));
    assert!(!is_mask(layer("Art", ground), "Metal", ""));
    assert!(!is_mask(String::new(), "Collision", r#"opacity="0.5""#));
    assert!(!is_mask(layer("Air", sky), "Collision", ""));
    assert!(!is_mask(layer("Background", ground), "Collision", ""));
    assert!(is_mask(layer("BG", "0,0/2,2"), "collidable", ""));
    assert!(is_mask(layer("Art", "0,0/2,2"), "Solid", ""));
    assert!(!is_mask(layer("Art", "0,0/2,0"), "Solid", ""));
    assert!(!is_mask(layer("Art", sky), "Solid", ""));
}

#[test]
fn the_edges_take_in_what_an_offset_has_dragged_out_and_nothing_else() {
    let bounds = |inside: String| load(&(tileset("") + &inside)).bounds();
    let dragged = |xml: String, tag| with(&xml, tag, r#"offsetx="-20" offsety="-100""#);
    let (own, grown) = (
        Rect::new(0.0, 0.0, 512.0, 512.0),
        Rect::new(-20.0, -100.0, 532.0, 612.0),
    );
    let block = r#"<object width="16" height="16"/>"#;
    assert_eq!(bounds(dragged(layer("Solid", "1"), "layer")), grown);
    assert_eq!(
        bounds(dragged(group("a", &objects("Solid", block)), "group")),
        grown
    );
    assert_eq!(
        bounds(dragged(objects("Coins", block), "objectgroup")),
        grown
    );
    assert_eq!(bounds(dragged(layer("Clouds", "1"), "layer")), own);
    assert_eq!(
        bounds(with(&layer("Solid", "1"), "layer", r#"offsetx="99""#)),
        own
    );
    assert_eq!(
        bounds(objects("Solid", &with(block, "object", r#"x="-16""#))),
        own
    );
}

#[test]
fn the_edges_take_in_ground_that_is_drawn_outside_if_the_level_starts_or_ends_on_it() {
    let floor = r#"<object type="solid" y="600" width="900" height="16"/>"#;
    let bounds = |role: &str, x: u32| {
        let end = format!(r#"<object type="{role}" x="{x}" y="500"><point/></object>"#);
        load(&objects("Things", &format!("{floor}{end}"))).bounds()
    };
    let own = Rect::new(0.0, 0.0, 512.0, 512.0);
    for role in ["spawn", "exit"] {
        assert_eq!(bounds(role, 800), Rect::new(0.0, 0.0, 900.0, 616.0));
        assert_eq!(bounds(role, 100), own);
        assert_eq!(bounds(role, 1000), own);
    }
    assert_eq!(bounds("coin", 800), own);
}
