//! A program changes a level while it is played.

use std::sync::Arc;

use super::*;
use crate::game::Input;
use crate::geometry::{Rect, Vector};
use crate::map::tests::{Scratch, layer, map, object, objects, tileset};
use crate::map::{Fill, Level, Role, Shape};

const YARD: &str = "
    . . . . . . . . . .
    o C e . . . . . . .
    # # # # . . . . . #
    P . . . . . . . . #
    # # # # # # # # # #
";
const COIN: usize = 0;
const CRATE: usize = 1;
const ENEMY: usize = 2;

fn place_of(game: &Game, entity: crate::game::Entity) -> Point {
    let piece = game.pieces().into_iter().find(|it| it.entity == entity);
    piece.map(|it| it.motion * it.rest.centre()).unwrap()
}

fn block() -> Fill {
    Fill::Shapes(vec![Shape::rectangle(
        Role::Solid,
        Rect::new(0.0, 0.0, 64.0, 64.0),
    )])
}

/// Tile 0 is rock, 1 a slope, 2 a coin, 3 a breakable and 4 a key. The slope and the key are never painted.
fn tiled(floor: &str) -> Arc<Level> {
    let tiles = r#"<tile id="0" type="solid"/><tile id="2" type="coin"/><tile id="3" type="breakable"/><tile id="4" type="key"/>
        <tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>"#;
    let ground = layer(
        "Ground",
        &format!("3,4,0,0,0,0/0,0,0,0,0,0/0,0,0,0,0,0/{floor}/1,1,1,1,1,1"),
    );
    let spawn = objects("Things", &object(r#"type="spawn" x="8" y="48""#, ""));
    Arc::new(
        Scratch::new()
            .load(&map(&(tileset(tiles) + &ground + &spawn)))
            .unwrap(),
    )
}

#[test]
fn a_made_coin_is_taken_and_its_event_gives_the_original() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new(YARD), backend, &[]);
        let coin = game
            .make(COIN, Point::new(200.0, 224.0), Vector::zeros())
            .unwrap();
        assert_eq!(
            (coin.number(), place_of(&game, coin)),
            (1_000_000, Point::new(200.0, 224.0))
        );
        let all = watch(&mut game, "60 right", |it| it.happenings().to_vec()).concat();
        let taken = all
            .iter()
            .find(|it| it.event == Event::Coin { thing: COIN })
            .unwrap();
        assert_eq!((taken.entity, taken.place.centre().x), (Some(coin), 200.0));
        assert!(game.coins() == 1 && game.is_present(COIN) && !game.is_present(coin));
    }
}

#[test]
fn a_made_crate_is_thrown_and_a_made_enemy_walks_and_kills() {
    for backend in BOTH {
        let mut game = start(&Sketch::new(YARD), backend, &[]);
        let thrown = game
            .make(CRATE, Point::new(340.0, 100.0), Vector::new(300.0, 0.0))
            .unwrap();
        game.make(ENEMY, Point::new(200.0, 230.0), Vector::zeros())
            .unwrap();
        play(&mut game, "90");
        let at = place_of(&game, thrown);
        assert!(
            at.x > 420.0 && (at.y - 226.0).abs() < 1.0,
            "{backend}: {at}"
        );
        assert_eq!(game.deaths(), 1, "{backend}");
    }
}

#[test]
fn anything_else_flies_straight_and_vanishes_at_a_solid() {
    for backend in BOTH {
        let mut game = start(&Sketch::new(YARD), backend, &[]);
        let coin = game
            .make(COIN, Point::new(300.0, 200.0), Vector::new(120.0, 0.0))
            .unwrap();
        play(&mut game, "120");
        assert!((place_of(&game, coin) - Point::new(540.0, 200.0)).norm() < 1e-6);
        play(&mut game, "12");
        assert!(!game.is_present(coin) && game.coins() == 0);
    }
}

#[test]
fn a_made_platform_bears_the_player_until_it_is_removed() {
    let sketch =
        Sketch::new("P . .\n.\n.\n# # #").thing(Role::Mover, Rect::new(128.0, 0.0, 64.0, 16.0));
    for backend in Backend::ALL {
        let mut game = start(&sketch, backend, &[]);
        let platform = game
            .make(0, Point::new(32.0, 72.0), Vector::zeros())
            .unwrap();
        assert_near(end(&mut game, "30").position.y, 64.0, 0.5);
        assert_near(end(&mut game, "#@ retry; 60").position.y, 64.0, 0.5);
        game.remove(platform);
        assert_near(end(&mut game, "60").position.y, 192.0, 0.5);
    }
}

#[test]
fn only_so_many_made_things_are_there_at_once_and_no_id_comes_twice() {
    let mut game = start(&Sketch::new(YARD), Backend::Stepper, &[]);
    let make = |game: &mut Game| game.make(COIN, Point::new(400.0, 32.0), Vector::zeros());
    let all: Vec<_> = std::iter::from_fn(|| make(&mut game)).collect();
    assert_eq!(all.len(), Game::MOST_MADE);
    game.remove(all[5]);
    assert!(make(&mut game).is_some_and(|it| !all.contains(&it)));

    let mut game = Game::new(tiled("1,1,1,1,1,1"), Tuning::default(), Backend::Stepper);
    let refusal =
        (0..).find_map(|x| Some((x, game.set_cell(0, (x, -9), Fill::tile("t", 3)).err()?)));
    assert!(refusal.is_some_and(|it| it.0 == 1000 && it.1.to_string().contains("limit")));
}

#[test]
fn a_command_for_what_is_not_there_does_nothing() {
    for backend in BOTH {
        let mut game = start(&Sketch::new(YARD), backend, &[]);
        let mut plain = game.clone();
        assert_eq!(game.make(99, Point::origin(), Vector::zeros()), None);
        assert_eq!(
            game.make(COIN, Point::new(f64::NAN, 0.0), Vector::zeros()),
            None
        );
        assert_eq!(
            game.make(COIN, Point::origin(), Vector::repeat(f64::INFINITY)),
            None
        );
        let lines = "#@ remove 99; #@ hurt 1000007; #@ hurt 0; #@ switch 99 on; #@ switch 1 on";
        play(
            &mut game,
            &format!("{lines}; #@ cell 7 0,0 empty; #@ cell 0 2147483647,0 empty; 30"),
        );
        play(&mut plain, "30");
        assert_eq!(game.state_hash(), plain.state_hash());
    }
}

#[test]
fn a_removed_key_opens_nothing_and_a_switched_gate_stays_so_until_its_lever_is_pulled() {
    let sketch = Sketch::new("P . . . . .\n# # # # # #")
        .thing(Role::Gate, Rect::new(320.0, 0.0, 32.0, 64.0))
        .thing(Role::Key, Rect::new(100.0, 0.0, 32.0, 64.0))
        .target(&[0])
        .thing(Role::Lever, Rect::new(200.0, 0.0, 32.0, 64.0))
        .target(&[0]);
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "#@ remove 1; 20 right");
        assert!(game.is_present(0));
        assert_eq!(
            when(&mut game, "#@ switch 0 on; 2", Event::Opened { thing: 0 }),
            [21]
        );
        play(&mut game, "#@ retry; 60");
        assert!(!game.is_present(0) && !game.is_present(1));
        play(&mut game, "#@ switch 0 off; 2");
        assert!(game.is_present(0));
        assert!(end(&mut game, "100 right").position.x > 340.0);
    }
}

#[test]
fn a_mover_that_no_switch_names_can_be_stopped_and_set_off_again() {
    let sketch = Sketch::new("P . . . . .\n# # # # # #").mover(
        Rect::new(128.0, 0.0, 32.0, 16.0),
        (200.0, 0.0),
        60.0,
    );
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(
            &mut game,
            "30; #@ switch 0 off; 30; #@ retry; 60; #@ switch 0 on; 10",
        );
        assert_near(middle(&game, 0).x, 144.0 + 40.0, 1e-6);
    }
}

#[test]
fn whatever_stood_on_a_cleared_cell_falls_even_from_its_sleep() {
    for backend in Backend::ALL {
        let mut game = start(
            &Sketch::new("P . C . e\n# . # . #\n.\n# # # # #"),
            backend,
            &[],
        );
        play(
            &mut game,
            "300; #@ cell 0 0,1 empty; #@ cell 0 2,1 empty; #@ cell 0 4,1 empty; 30",
        );
        let feet = [
            game.player().position.y,
            middle(&game, 0).y + 30.0,
            middle(&game, 1).y + 20.0,
        ];
        feet.into_iter().for_each(|y| assert_near(y, 192.0, 4.0));
    }
}

#[test]
fn a_run_over_a_floor_and_a_crest_that_were_dug_and_filled_is_as_before() {
    let hill = Sketch::new(
        r"
        P . . . / # \ . . .
        # # # # # # # # # #
    ",
    );
    for backend in BOTH {
        let mut game = start(&hill, backend, &[]);
        let before = play(&mut game.clone(), "110 right");
        for cell in [(2, 1), (5, 0), (8, 1)] {
            game.set_cell(0, cell, Fill::Empty).unwrap();
            game.set_cell(0, cell, block()).unwrap();
        }
        for (before, after) in before.iter().zip(play(&mut game, "110 right")) {
            assert!(
                (before.position - after.position).norm() < 0.01 && after.on_ground,
                "{backend}"
            );
        }
    }
}

#[test]
fn a_cell_filled_over_the_player_puts_them_beside_it() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new(".\n.\n. P .\n# # #"), backend, &[]);
        game.set_cell(0, (1, 2), block()).unwrap();
        assert_near(end(&mut game, "10").position.y, 128.0, 0.5);
    }
}

#[test]
fn any_tile_can_be_set_in_any_flip_and_is_drawn() {
    let mut game = Game::new(tiled("1,1,1,1,1,1"), Tuning::default(), Backend::Engine);
    let (tileset, flips) = ("t".to_owned(), [true, false, false]);
    game.set_cell(
        0,
        (3, 2),
        Fill::Tile {
            tileset,
            id: 1,
            flips,
        },
    )
    .unwrap();
    let area = Rect::new(50.0, 34.0, 12.0, 12.0);
    let slope = [Point::new(48.0, 32.0), Point::new(64.0, 48.0)];
    assert!(
        game.terrain()
            .edges_in(area)
            .iter()
            .any(|it| it.ends == slope)
    );
    let tiles: Vec<_> = game.tiles_in(0, area).collect();
    assert_eq!(
        (
            tiles.len(),
            tiles[0].id,
            tiles[0].sprite.as_ref().unwrap().quad[0].x
        ),
        (1, 1, 64.0)
    );
}

#[test]
fn a_tile_that_is_a_thing_is_made_and_takes_the_place_of_the_one_there() {
    for backend in BOTH {
        let mut game = Game::new(tiled("1,1,1,1,1,1"), Tuning::default(), backend);
        game.set_cell(0, (0, 0), Fill::Empty).unwrap();
        game.set_cell(0, (2, 2), Fill::tile("t", 2)).unwrap();
        game.set_cell(0, (4, 2), Fill::tile("t", 3)).unwrap();
        assert!(!game.is_present(0));
        assert_near(
            end(&mut game, "90 right").position.x,
            64.0 - game.player().size.x / 2.0,
            0.1,
        );
        assert_eq!((game.coins(), game.terrain().outlines().len()), (1, 2));
        game.hurt(game.pieces().last().unwrap().entity);
        assert!(end(&mut game, "20 right").position.x > 70.0);
    }
}

#[test]
fn a_fill_that_cannot_be_had_is_refused_with_its_place_and_the_remedy() {
    let mut game = Game::new(tiled("1,1,1,1,1,1"), Tuning::default(), Backend::Engine);
    let bad = Shape::polygon(Role::Solid, [[0.0, 0.0], [f64::NAN, 1.0], [1.0, 1.0]]);
    for (layer, fill, cause) in [
        (1, Fill::Empty, "layer 1 is no tile layer"),
        (
            0,
            Fill::tile("rock", 0),
            r#"cell (2, 1): the map has no tileset called "rock""#,
        ),
        (0, Fill::tile("t", 16), r#""t" has no tile 16"#),
        (0, Fill::tile("t", u32::MAX), "has no tile"),
        (
            0,
            Fill::tile("t", 4),
            "that tile is a key, and the map has none to copy",
        ),
        (0, Fill::Shapes(vec![bad]), "shape 0 cannot fill a cell"),
    ] {
        let error = game.set_cell(layer, (2, 1), fill).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("help: "), "{error}");
    }
}

#[test]
fn changes_stay_out_of_an_earlier_clone_and_survive_a_swap_and_a_reload() {
    let mut game = Game::new(tiled("1,1,1,1,1,1"), Tuning::default(), Backend::Engine);
    let mut earlier = game.clone();
    game.set_cell(0, (0, 3), Fill::Empty).unwrap();
    game.hurt(1);
    let coin = game
        .make(0, Point::new(70.0, 8.0), Vector::zeros())
        .unwrap();
    assert_near(end(&mut earlier, "30").position.y, 48.0, 0.1);
    for change in [
        "#@ physics stepper",
        "#@ physics tutorial",
        "#@ physics engine",
        "reload",
    ] {
        match change {
            "reload" => game.reload(tiled("1,1,1,1,0,0")),
            _ => _ = play(&mut game, &format!("{change}; 1")),
        }
        assert_near(end(&mut game, "#@ retry; 90").position.y, 64.0, 0.2);
        assert!(!game.is_present(1) && game.is_present(coin), "{change}");
        assert_eq!(game.terrain().outlines().len(), 1, "{change}");
    }
    earlier.rejoin(&game);
    assert_near(end(&mut earlier, "#@ retry; 90").position.y, 64.0, 0.2);
}

#[test]
fn any_run_of_commands_is_recorded_and_plays_back_to_the_same_bits() {
    let sketch = Sketch::new(&YARD.replace("# # # # . .", "# X X # % w"))
        .mover(Rect::new(320.0, 60.0, 64.0, 16.0), (100.0, 0.0), 90.0)
        .thing(Role::Bridge, Rect::new(400.0, 100.0, 128.0, 8.0))
        .thing(Role::Seesaw, Rect::new(300.0, 220.0, 128.0, 8.0))
        .thing(Role::Gate, Rect::new(200.0, 192.0, 16.0, 64.0));
    for (seed, backend) in (0..12).zip(Backend::ALL.into_iter().cycle()) {
        let (mut random, mut game) = (fastrand::Rng::with_seed(seed), start(&sketch, backend, &[]));
        let (mut recording, mut input) = (Replay::of(&game), Input::default());
        for _ in 0..400 {
            let at = Point::new(random.f64() * 640.0, random.f64() * 250.0);
            let (thing, cell) = (random.usize(..11), (random.i32(0..10), random.i32(0..5)));
            let entity = [thing, 1_000_000 + random.usize(..12)][random.usize(..2)];
            let ramp = Shape::polygon(
                Role::OneWay,
                [[0.0, 64.0], [64.0, random.f64() * 60.0], [64.0, 64.0]],
            );
            match random.u32(..90) {
                0..3 => _ = game.make(thing, at, at.coords * f64::from(random.i32(-1..2))),
                3 => game.remove(entity),
                4 => game.hurt(entity),
                5 => game.switch(entity, random.bool()),
                6 => game.set_cell(0, cell, Fill::Empty).unwrap(),
                7 => game.set_cell(0, cell, block()).unwrap(),
                8 => game.set_cell(0, cell, Fill::Shapes(vec![ramp])).unwrap(),
                9 if random.bool() => game.swap_backend(Backend::ALL[random.usize(..3)]),
                10..20 => {
                    input = ["left", "right", "right jump", "jump"][random.usize(..4)]
                        .parse()
                        .unwrap()
                }
                _ => {}
            }
            recording.step(&mut game, input);
        }
        let read: Replay = recording.to_string().parse().unwrap();
        let (mut again, mut playback) = (read.start(sketch.level()), read.playback());
        while playback.step(&mut again).is_some() {}
        assert_eq!(
            (playback.first_difference(), again.state_hash()),
            (None, game.state_hash())
        );
    }
}

#[test]
fn a_hazard_that_was_set_in_a_cell_does_the_same_damage_in_the_recording() {
    let level = tiled("0,0,0,0,0,0");
    let tuning = Tuning {
        health: 3,
        ..Tuning::default()
    };
    let mut game = Game::new(level.clone(), tuning, Backend::Engine);
    let mut recording = Replay::of(&game);
    let mut spikes = Shape::rectangle(Role::Hazard, Rect::new(0.0, 0.0, 16.0, 16.0));
    spikes.material.damage = 1;
    let soles = game.player().position / 16.0;
    let cell = (soles.x as i32, (soles.y - 0.1) as i32);
    game.set_cell(0, cell, Fill::Shapes(vec![spikes])).unwrap();
    (0..5).for_each(|_| recording.step(&mut game, Input::default()));
    let read: Replay = recording.to_string().parse().unwrap();
    let (mut again, mut playback) = (read.start(level), read.playback());
    while playback.step(&mut again).is_some() {}
    assert_eq!([game.player().health, again.player().health], [2, 2]);
}

#[test]
fn a_tiles_line_keeps_any_name_and_a_line_that_cannot_be_read_shows_an_example() {
    let (tileset, flips) = ("a  \"b\" # c\n".to_owned(), [true, false, true]);
    let fill = Arc::new(Fill::Tile {
        tileset,
        id: 7,
        flips,
    });
    let command = crate::game::Command::SetCell {
        layer: 2,
        cell: (-3, 4),
        fill,
    };
    let (mut game, mut recording) = (
        start(&Sketch::new(YARD), Backend::Stepper, &[]),
        Replay::default(),
    );
    recording.apply(&mut game, command.clone());
    recording.step(&mut game, Input::default());
    let read: Replay = recording.to_string().parse().unwrap();
    assert_eq!(read.playback().next_tick().unwrap().0, [command]);
    for line in [
        "make 1",
        "remove x",
        "switch 1 maybe",
        "cell 0 1 empty",
        "cell 0 1,1 tile 3 x t",
    ] {
        let error = format!("1\n#@ {line}")
            .parse::<Replay>()
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("line 2: ") && error.contains("write it like"),
            "{error}"
        );
    }
}

#[test]
fn a_gate_that_a_made_key_has_opened_stays_open_through_a_reload() {
    let sketch = Sketch::new("P . . . . .\n# # # # # #")
        .thing(Role::Gate, Rect::new(320.0, 0.0, 32.0, 64.0))
        .thing(Role::Key, Rect::new(200.0, 0.0, 32.0, 64.0))
        .target(&[0]);
    let mut game = start(&sketch, Backend::Engine, &[]);
    play(&mut game, "#@ make 1 32,32; 1");
    game.reload(sketch.level());
    assert!(!game.is_present(0) && game.is_present(1));
}

#[test]
fn a_fast_fall_meets_only_the_terrain_that_is_there_now_whatever_the_engines_switches() {
    let shaft = Sketch::new(&format!("P\n{}#\n.\n.\n.\n#", ".\n".repeat(8)));
    for setting in [
        "merge=true",
        "merge=false",
        "predict_contacts=false",
        "stiff_contacts=false",
    ] {
        let mut game = start(&shaft, Backend::Engine, &[setting, "max_fall_speed=4000"]);
        game.set_cell(0, (0, 9), Fill::Empty).unwrap();
        game.set_cell(0, (0, 12), block()).unwrap();
        let fall = play(&mut game, "#@ push 0,2500; 40");
        let steps = fall.windows(2).filter(|it| it[1].position.y < 700.0);
        assert!(
            steps
                .clone()
                .all(|it| it[1].position.y - it[0].position.y > 40.0),
            "{setting}"
        );
        assert_near(fall[39].position.y, 768.0, 1.0);
    }
}

#[test]
fn a_gate_that_is_painted_again_still_answers_to_its_lever() {
    let gate = layer(
        "Door",
        "0,0,0,0,0,0/0,0,0,0,0,0/0,0,0,1,0,0/0,0,0,0,0,0/0,0,0,0,0,0",
    );
    let lever = object(r#"type="lever" x="88" y="16""#, "target:string=Door");
    let content = tileset(r#"<tile id="0" type="gate"/>"#) + &gate + &objects("Things", &lever);
    let level = Arc::new(Scratch::new().load(&map(&content)).unwrap());
    let mut game = Game::new(level, Tuning::default(), Backend::Stepper);
    let mut states = Vec::new();
    for is_on in [false, true, false] {
        game.switch(1, is_on);
        game.step(Input::default());
        states.extend(
            game.state()
                .all_made()
                .iter()
                .map(|it| game.is_present(it.entity)),
        );
        game.set_cell(0, (3, 2), Fill::tile("t", 0)).unwrap();
        states.extend(
            game.state()
                .all_made()
                .iter()
                .map(|it| game.is_present(it.entity)),
        );
    }
    assert_eq!(states, [true, false, false, true, true]);
}
