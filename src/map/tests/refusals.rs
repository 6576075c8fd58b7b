//! Broken and oversized maps are refused with the file, the place, the cause and a remedy.

use std::io::Write;

use base64::prelude::*;

use super::*;

#[track_caller]
fn assert_refused_in(scratch: &Scratch, map: &str, words: &[&str]) {
    let message = scratch.load(map).unwrap_err().to_string();
    for word in words.iter().chain(&["map.tmx", "\n  help: "]) {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

#[track_caller]
fn assert_refused(map: &str, words: &[&str]) {
    assert_refused_in(&Scratch::new(), map, words);
}

fn ground(cells: &str) -> String {
    map(&(tileset("") + &layer("Solid", cells)))
}

#[test]
fn a_file_that_is_no_whole_map_says_so() {
    assert_refused(" \n", &["empty"]);
    assert_refused(&ground("1")[..150], &["ends too early"]);
    assert_refused(r#"{"layers": [{"data": [1,"#, &["ends too early"]);
    assert_refused("<map>\n\n</layer>", &["line 3"]);
    assert_refused("{\n\"layers\" []}", &["line 2"]);
    assert_refused(&tileset(""), &["not a Tiled map"]);
    assert_refused("30 right", &["not a Tiled map"]);
    assert_refused(
        &ground("1").replace("orthogonal", "hexagonal"),
        &["hexagonal", "only orthogonal"],
    );
    assert_refused(
        &ground("1").replace("tilewidth=\"16\"", "tilewidth=\"0\""),
        &["tile size is zero"],
    );
}

#[test]
fn bad_cells_name_their_layer() {
    assert_refused(
        &ground("1,1,1").replace("1,1,1", "1,1"),
        &["\"Solid\"", "2 cells, not 3"],
    );
    assert_refused(&ground("1,1 / 1,é"), &["\"Solid\"", "cell (1, 1)", "\"é\""]);
    assert_refused(&ground("4294967297"), &["cell (0, 0)"]);
    assert_refused(
        &map(&layer("Solid", "0,5")),
        &["cell (1, 0)", "none of the map's tilesets"],
    );
}

#[test]
fn compressed_data_stops_at_the_layers_size() {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&vec![0; 1 << 20]).unwrap();
    let mut packed = zlib.finish().unwrap();
    // The damage at the end is never reached.
    packed.truncate(packed.len() - 8);
    let data = format!(
        "\"base64\" compression=\"zlib\">{}",
        BASE64_STANDARD.encode(packed)
    );
    assert_refused(
        &ground("7").replace("\"csv\">7", &data),
        &["more cells than its size"],
    );
}

#[test]
fn each_limit_is_named() {
    let wide = r#"<layer width="8000" height="4001"><data encoding="csv">0</data></layer>"#;
    assert_refused(&map(&wide.repeat(2)), &["64016000 cells", "64000000"]);
    assert_refused(
        &with(&ground("1"), "tileset", r#"tilecount="262145""#),
        &["262144"],
    );
    assert_refused(&"{".repeat(4_000_001), &["4000000 elements"]);
    let scratch = Scratch::new();
    scratch.write("t.png", png_header(16385, 16));
    assert_refused_in(&scratch, &ground("1"), &["t.png", "16384"]);
    let big = std::fs::File::create(scratch.write("big.tsx", "")).unwrap();
    big.set_len((256 << 20) + 1).unwrap();
    assert_refused_in(
        &scratch,
        &map(r#"<tileset source="big.tsx"/>"#),
        &["big.tsx", "256 MiB"],
    );
}

#[test]
fn terrain_is_refused_past_the_limit_of_edges_and_no_sooner() {
    let zigzag: Vec<_> = (0..8000)
        .map(|i| format!("8.{i:04},{}", 4 + i % 2))
        .collect();
    let zigzag = format!(
        r#"<object><polygon points="{}"/></object>"#,
        zigzag.join(" ")
    );
    let tiles = tileset(&format!(
        r#"<tile id="0"><objectgroup>{zigzag}</objectgroup></tile>"#
    ));
    let full = tiles + &layer("Rough", &["1"; 1000].join(","));
    assert_eq!(load(&full).placed_shapes().count(), 1000);
    let one_more = objects("Solid", r#"<object width="8" height="8"/>"#);
    assert_refused(
        &map(&(full + &one_more)),
        &["8000004 edges", "limit of 8000000", "\"Rough\""],
    );
}

#[test]
fn groups_nest_64_deep_in_both_formats_and_no_deeper() {
    let xml = |depth| {
        map(&format!(
            "{}{}{}",
            "<group>".repeat(depth),
            layer("Ground", "0"),
            "</group>".repeat(depth)
        ))
    };
    let json = |depth| {
        let (open, close) = (
            r#"{"type": "group", "layers": ["#.repeat(depth),
            "]}".repeat(depth),
        );
        format!(
            r#"{{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{open}{{"type": "objectgroup"}}{close}]}}"#
        )
    };
    for nested in [&xml as &dyn Fn(usize) -> String, &json] {
        assert_eq!(Scratch::new().load(&nested(64)).unwrap().layers.len(), 1);
        assert_refused(&nested(65), &["groups nest deeper", "64"]);
        assert_refused(&nested(5000), &["groups nest deeper"]);
    }
}

#[test]
fn content_may_lie_16384_tiles_out_and_no_farther() {
    let block = |x| {
        map(&objects(
            "Solid",
            &format!(r#"<object id="5" x="{x}" width="16" height="16"/>"#),
        ))
    };
    assert!(Scratch::new().load(&block(16383 * 16)).is_ok());
    assert_refused(&block(16383 * 16 + 1), &["object 5", "too far out"]);
    assert_refused(
        &with(&ground("1"), "layer", r#"offsety="-1e9""#),
        &["\"Solid\"", "too far out"],
    );
    assert_refused(
        &ground("1").replacen("\"32\"", "\"16385\"", 1),
        &["too far out"],
    );
}

#[test]
fn numbers_that_would_break_the_physics_are_refused() {
    assert_refused(
        &map(&objects("Solid", r#"<object id="5" x="NaN"/>"#)),
        &["\"Solid\"", "object 5", "finite"],
    );
    assert_refused(&map(&properties("player_scale:float=0")), &["player_scale"]);
    for bad in [
        "friction:float=-1",
        "bounce:float=inf",
        "friction:string=NaN",
    ] {
        assert_refused(
            &ground("1").replace("<data", &(properties(bad) + "<data")),
            &["cell (0, 0)", "out of range"],
        );
    }
}

#[test]
fn a_missing_or_looping_file_is_named() {
    let scratch = Scratch::new();
    assert_refused_in(
        &scratch,
        &map(r#"<tileset source="gone.tsx"/>"#),
        &["gone.tsx", "not there"],
    );
    scratch.write(
        "a.tx",
        r#"<template><tileset source="b.tsx"/><object/></template>"#,
    );
    scratch.write(
        "b.tsx",
        tileset(r#"<tile id="0"><objectgroup><object template="x/../a.tx"/></objectgroup></tile>"#),
    );
    assert_refused_in(
        &scratch,
        &map(&objects("Things", r#"<object template="a.tx"/>"#)),
        &["a.tx", "refers to itself"],
    );
}
