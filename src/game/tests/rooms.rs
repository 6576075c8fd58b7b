//! Doors, the edges of a world, what the rooms share, and going on from a saved checkpoint.

use std::sync::Arc;

use super::*;
use crate::game::LevelProgress;
use crate::geometry::Vector;
use crate::map::{Level, LoadOptions, Storage};

/// A map of 64 px tiles. Each object is `CLASS NAME COLUMN ROW KEY=VALUE...`, and fills that cell.
fn room(rows: &str, objects: &[&str]) -> String {
    let rows = Vec::from_iter(rows.split('/'));
    let cells = rows.concat().replace('#', "1,").replace('.', "0,");
    let object = |(text, id): (&&str, u32)| {
        let words = Vec::from_iter(text.split(' '));
        let [x, y] = [2, 3].map(|it| 64 * words[it].parse::<i32>().unwrap());
        let pairs = words[4..].iter().map(|it| it.split_once('=').unwrap());
        let pairs =
            pairs.map(|(key, value)| format!(r#"<property name="{key}" value="{value}"/>"#));
        format!(
            r#"<object id="{id}" type="{}" name="{}" x="{x}" y="{y}" width="64" height="64"><properties>{}</properties></object>"#,
            words[0],
            words[1].trim_matches('-'),
            String::from_iter(pairs)
        )
    };
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="64" tileheight="64">
        <tileset firstgid="1" name="t" tilewidth="64" tileheight="64" tilecount="1" columns="0"><tile id="0" type="solid"/></tileset>
        <layer name="Ground" {size}><data encoding="csv">{}</data></layer><objectgroup>{}</objectgroup></map>"#,
        cells.trim_end_matches(','),
        String::from_iter(objects.iter().zip(1..).map(object))
    )
}

const HALL: &str = "......../......../......../########";

fn hall(objects: &[&str]) -> String {
    room(HALL, objects)
}

/// The level that starts with the first of these files.
fn level(files: &[(&str, String)]) -> Arc<Level> {
    let storage = Storage::from_files(files.iter().map(|it| (it.0, it.1.clone().into_bytes())));
    Arc::new(Level::load_with(files[0].0, &LoadOptions::default().storage(storage)).unwrap())
}

fn begin(files: &[(&str, String)], backend: Backend) -> Game {
    Game::new(level(files), Tuning::default(), backend)
}

fn whereabouts(game: &Game) -> (String, [f64; 2]) {
    let name = game.level().source.path.file_name().unwrap();
    let at = game.player().position.map(f64::round);
    (name.to_string_lossy().into_owned(), at.into())
}

fn at(map: &str, x: f64, y: f64) -> (String, [f64; 2]) {
    (map.to_owned(), [x, y])
}

fn side_by_side() -> String {
    r#"{"patterns": [{"regexp": "r(\\d)-(\\d)\\.tmx", "multiplierX": 512, "multiplierY": 256}]}"#
        .to_owned()
}

#[test]
fn a_door_leads_to_a_name_an_id_a_map_or_a_name_in_a_map() {
    for (to, end) in [
        ("far", at("a.tmx", 416.0, 192.0)),
        ("3", at("a.tmx", 416.0, 192.0)),
        ("in/b.tmx", at("b.tmx", 96.0, 192.0)),
        ("in\\B.tmx#Far", at("b.tmx", 352.0, 192.0)),
        ("in/b.tmx#gone", at("a.tmx", 32.0, 192.0)),
        ("c.tmx", at("a.tmx", 32.0, 192.0)),
    ] {
        let a = hall(&[
            "spawn - 0 2",
            &format!("door - 0 2 to={to}"),
            "marker far 6 2",
        ]);
        let files = [
            ("a.tmx", a),
            (
                "in/b.tmx",
                hall(&["spawn - 1 2", "door far 5 2 to=../a.tmx"]),
            ),
        ];
        for backend in Backend::ALL {
            let mut game = begin(&files, backend);
            play(&mut game, "5; 20 up");
            assert_eq!(whereabouts(&game), end, "{to} on {backend}");
            assert_eq!(game.door_fault().is_some(), end.1[0] == 32.0, "{to}");
        }
    }
}

#[test]
fn a_door_that_a_touch_opens_does_not_send_the_player_straight_back() {
    let door = |to| format!("door d 3 2 on_touch=true to={to}.tmx#d");
    let files = [
        ("a.tmx", hall(&["spawn - 0 2", &door("b")])),
        ("b.tmx", hall(&[&door("a")])),
    ];
    for backend in BOTH {
        let mut game = begin(&files, backend);
        assert_eq!(when(&mut game, "60 right; 60", Event::WentThrough).len(), 1);
        assert_eq!(whereabouts(&game).0, "b.tmx");
        assert_eq!(when(&mut game, "60 left", Event::WentThrough).len(), 1);
    }
}

#[test]
fn a_run_and_a_jump_over_an_edge_are_those_of_one_long_map() {
    let long = room(
        "................/................/................/################",
        &["spawn - 0 2"],
    );
    let files = [
        ("w.world", side_by_side()),
        ("r0-0.tmx", hall(&["spawn - 0 2"])),
        ("r1-0.tmx", hall(&[])),
    ];
    for (backend, moves) in BOTH.into_iter().flat_map(|it| {
        [
            "120 right; 130 left",
            "70 right; 40 right jump; 20; 20 left; 60 left jump",
        ]
        .map(|moves| (it, moves))
    }) {
        let alone = play(&mut begin(&[("l.tmx", long.clone())], backend), moves);
        let crossings = std::cell::Cell::new(0);
        let joined = watch(&mut begin(&files, backend), moves, |game| {
            crossings.update(|it| it + usize::from(game.events().contains(&Event::Crossed)));
            game.player().position + Vector::x() * 512.0 * (crossings.get() % 2) as f64
        });
        assert_eq!(crossings.get(), 2, "{backend}: {moves}");
        for (tick, (alone, joined)) in alone.iter().zip(joined).enumerate() {
            assert!(
                (alone.position - joined).norm() < 0.5,
                "{backend}: {moves}: {tick}: {joined} {alone:?}"
            );
        }
    }
}

#[test]
fn a_fall_goes_on_in_the_room_below_and_a_side_with_no_room_is_a_wall() {
    let top = room("......../......../......../##..####", &["spawn - 0 2"]);
    let files = [
        ("w.world", side_by_side()),
        ("r0-0.tmx", top),
        ("r0-1.tmx", hall(&[])),
    ];
    for backend in BOTH {
        let mut game = begin(&files, backend);
        play(&mut game, "30 right; 60; 120 right");
        let edge = 512.0 - game.player().size.x / 2.0;
        assert_eq!(
            (whereabouts(&game), game.deaths()),
            (at("r0-1.tmx", edge.round(), 192.0), 0)
        );
    }
}

#[test]
fn a_gate_on_the_far_side_of_an_edge_keeps_the_player_out() {
    let files = [
        ("w.world", side_by_side()),
        ("r0-0.tmx", hall(&["spawn - 0 2"])),
        ("r1-0.tmx", hall(&["gate - 0 2"])),
    ];
    for backend in BOTH {
        let mut game = begin(&files, backend);
        assert_eq!(when(&mut game, "150 right", Event::Crossed), [0; 0]);
    }
}

/// The first room has a gate, a bridge that is yet to come, a checkpoint and a door. The second has
/// their lever, a gain, a coin, an enemy and a checkpoint.
fn quest(lever: &str, more: &[&str]) -> [(&'static str, String); 2] {
    let a = [
        "gate way 5 2",
        "solid way 6 0",
        "checkpoint - 1 2",
        "spawn - 0 2",
        "door d 1 2 to=b.tmx#d",
    ];
    let lever = format!("lever - 2 2 target=way{lever}");
    let b = [
        "enemy - 7 2 speed=0",
        "coin - 3 2",
        &lever,
        "pickup - 2 2 gives=air_jumps=1",
        "door d 0 2 to=a.tmx#d",
    ];
    [("a.tmx", hall(&a)), ("b.tmx", hall(&[&b, more].concat()))]
}

const FETCH: &str = "12 right; 10; 2 up; 45 right; 10";
const RETURN: &str = "60 left; 2 up; 2";

fn is_open(game: &Game) -> [bool; 2] {
    [!game.is_present(0), game.is_present(1)]
}

#[test]
fn a_name_reaches_every_room_and_what_was_done_lasts_through_a_death() {
    for backend in BOTH {
        let mut game = begin(&quest("", &[]), backend);
        assert_eq!(is_open(&game), [false; 2]);
        play(&mut game, &format!("{FETCH}; #@ hurt 0; 1"));
        assert!(game.coins() == 1 && !game.is_present(0));
        play(&mut game, "#@ retry; 90");
        assert_eq!(
            (whereabouts(&game), is_open(&game)),
            (at("a.tmx", 96.0, 192.0), [true; 2])
        );
        play(&mut game, "2 up; 2");
        assert_eq!(
            [0, 1].map(|it| game.is_present(it)),
            [true, false],
            "the enemy is back"
        );
        assert_eq!((game.gained_tuning().air_jumps, game.coins()), (1, 1));
    }
}

#[test]
fn a_lever_runs_out_while_the_player_is_in_another_room() {
    let mut game = begin(&quest(" time=2", &[]), Backend::Stepper);
    play(&mut game, &format!("{FETCH}; {RETURN}"));
    assert_eq!(is_open(&game), [true; 2]);
    play(&mut game, "100");
    assert_eq!(is_open(&game), [false; 2]);
}

#[test]
fn a_clone_a_swap_and_a_reload_follow_the_doors() {
    let mut game = begin(&quest("", &[]), Backend::Engine);
    let mut twin = game.clone();
    play(&mut game, FETCH);
    play(&mut twin, FETCH);
    assert_eq!(game.state_hash(), twin.state_hash());
    let before = whereabouts(&game);
    game.swap_backend(Backend::Stepper);
    game.reload(level(&quest("", &["coin - 6 0"])));
    assert_eq!(
        (whereabouts(&game), game.level().things().len()),
        (before, 6)
    );
    play(&mut game, RETURN);
    assert_eq!(
        (is_open(&game), game.coins(), game.gains().len()),
        ([true; 2], 1, 1)
    );
}

fn saved() -> LevelProgress {
    let mut game = begin(&quest("", &["checkpoint - 4 2"]), Backend::Engine);
    play(&mut game, FETCH);
    serde_json::from_str(&serde_json::to_string(&game.progress().unwrap()).unwrap()).unwrap()
}

#[test]
fn a_saved_level_goes_on_from_its_checkpoint_with_all_that_was_done() {
    let mut game = begin(&quest("", &["checkpoint - 4 2"]), Backend::Engine);
    game.resume(&saved());
    assert_eq!(game.progress(), Some(saved()));
    assert_eq!(
        (whereabouts(&game), game.gained_tuning().air_jumps),
        (at("b.tmx", 288.0, 192.0), 1)
    );
    play(&mut game, RETURN);
    assert_eq!((is_open(&game), game.coins()), ([true; 2], 1));
}

#[test]
fn a_saved_level_goes_on_as_nearly_as_it_can_after_edits() {
    let resumed = |files: &[(&str, String)]| {
        let mut game = begin(files, Backend::Engine);
        game.resume(&saved());
        play(&mut game, "10");
        assert_eq!(game.gained_tuning().air_jumps, 1);
        (whereabouts(&game), game.coins())
    };
    assert_eq!(
        resumed(&quest("", &["checkpoint - 5 2"])),
        (at("b.tmx", 352.0, 192.0), 1)
    );
    assert_eq!(
        resumed(&quest("", &["checkpoint - 4 3"])),
        (at("b.tmx", 288.0, 192.0), 1),
        "in rock"
    );
    assert_eq!(resumed(&quest("", &[])), (at("a.tmx", 32.0, 192.0), 1));
    assert_eq!(resumed(&quest("", &[])[..1]), (at("a.tmx", 32.0, 192.0), 0));
}

#[test]
fn a_world_that_cannot_be_used_says_why() {
    for (text, cause) in [
        ("{", "line 1"),
        ("{}", "no maps"),
        (r#"{"patterns": [{"regexp": "r(\\d)"}]}"#, "two groups"),
        (r#"{"maps": [{"fileName": "gone.tmx"}]}"#, "gone.tmx"),
    ] {
        let options =
            LoadOptions::default().storage(Storage::from_files([("w.world", text.as_bytes())]));
        let error = Level::load_with("w.world", &options)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause) && error.contains("help: "), "{error}");
    }
}

#[test]
fn a_breakable_that_is_a_target_is_no_wall_while_it_is_off() {
    let files = [(
        "a.tmx",
        hall(&[
            "lever - 0 0 target=wall",
            "breakable wall 3 2",
            "spawn - 0 2",
        ]),
    )];
    for (moves, is_past) in [("90 right", true), ("#@ switch 0 on; 90 right", false)] {
        let x = end(&mut begin(&files, Backend::Engine), moves).position.x;
        assert_eq!(x > 256.0, is_past, "{moves}");
    }
}

#[test]
fn a_saved_level_of_version_1_opens() {
    let sample = include_str!("../../../tests/saves/version-1/continue-quest.json");
    let mut file: serde_json::Value = serde_json::from_str(sample).unwrap();
    let mut game = begin(&quest("", &["checkpoint - 4 2"]), Backend::Engine);
    game.resume(&serde_json::from_value(file["level"].take()).unwrap());
    assert_eq!(
        (whereabouts(&game), game.tick()),
        (at("b.tmx", 288.0, 192.0), 79)
    );
    play(&mut game, RETURN);
    assert_eq!(
        (is_open(&game), game.coins(), game.gained_tuning().air_jumps),
        ([true; 2], 1, 1)
    );
}

#[test]
fn a_program_can_send_the_player_to_a_room_and_a_recording_follows() {
    let files = [
        ("a.tmx", hall(&["spawn - 0 2", "door - 7 2 to=b.tmx#far"])),
        ("b.tmx", hall(&["marker far 5 2"])),
    ];
    let mut game = begin(&files, Backend::Engine);
    let mut recording = Replay::of(&game);
    for (to, map) in [("b.tmx#gone", "a.tmx"), ("b.tmx#far", "b.tmx")] {
        game.enter(to);
        recording.step(&mut game, Default::default());
        assert_eq!(whereabouts(&game).0, map);
        assert_eq!(game.door_fault().is_some(), map == "a.tmx");
    }
    let mut again = begin(&files, Backend::Engine);
    let mut playback = recording.to_string().parse::<Replay>().unwrap().playback();
    while playback.step(&mut again).is_some() {}
    assert_eq!(whereabouts(&again), at("b.tmx", 352.0, 192.0));
}

#[test]
fn a_far_rooms_target_counts_from_the_start_wherever_it_is_written() {
    let json = |object: &str| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 8, "height": 4, "tilewidth": 64, "tileheight": 64,
            "tilesets": [], "layers": [{{"type": "objectgroup", "objects": [{{"id": 1, "x": 0, "y": 0, {object}}}]}}]}}"#
        )
    };
    let lever = |name| {
        format!(r#""type": "lever", "properties": [{{"name": "Target", "value": "{name}"}}]"#)
    };
    let template = r#"<template><object type="lever"><properties>
        <property name="target" value="R &amp; R"/></properties></object></template>"#;
    for (object, is_there) in [
        (lever(r"r\u0026r"), false),
        (r#""template": "lever.tx""#.to_owned(), false),
        (lever("other"), true),
    ] {
        let a = hall(&["spawn - 0 2", "coin r&amp;r 4 2", "door - 7 2 to=b.tmx#d"]);
        let files = [
            ("a.tmx", a),
            ("b.tmx", hall(&["door d 7 2 to=in/c.tmj"])),
            ("in/c.tmj", json(&object)),
            ("in/lever.tx", template.to_owned()),
        ];
        let game = begin(&files, Backend::Stepper);
        assert_eq!(game.is_present(0), is_there, "{object}");
    }
}
