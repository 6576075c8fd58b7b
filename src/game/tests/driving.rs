//! What a program can do to a game, and ask of it.

use super::*;
use crate::game::{Event, Input, State};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Level, Role};

fn yard() -> Sketch {
    Sketch::new(".\n.\n.\nP.F...C.\n####################")
}

#[test]
fn a_push_adds_to_the_velocity_and_lasts_until_it_is_steered_against() {
    for backend in BOTH {
        let mut game = start(&yard().spawn(600.0, 256.0), backend, &[]);
        let run = play(
            &mut game,
            "5 right; #@ push 200,-900; 10 right; 10; 10 right; 1 left; 2",
        );
        let speeds = [5, 14, 24, 34, 35, 37].map(|tick| run[tick].velocity.x.round());
        assert_eq!(
            speeds,
            [520.0, 520.0, 200.0, 320.0, -320.0, 0.0],
            "{backend}"
        );
        assert_near(run[5].velocity.y, -900.0 + 2200.0 / 60.0, 0.1);
    }
}

#[test]
fn a_push_along_the_ground_skids_to_a_stop() {
    for backend in BOTH {
        let mut game = start(&yard().spawn(600.0, 256.0), backend, &[]);
        let player = end(&mut game, "5; #@ push 600,0; 60");
        assert_near(player.position.x - 600.0, 600.0 * 600.0 / 4400.0, 6.0);
        assert_eq!(player.state, State::Stand);
    }
}

#[test]
fn the_hardest_push_stays_out_of_rock() {
    let room = Sketch::new("######\n#....#\n#.P..#\n######");
    for backend in BOTH {
        for push in ["1e300,0", "-1e9,-1e9", "0,-20000", "7000,-300"] {
            for player in play(
                &mut start(&room, backend, &[]),
                &format!("#@ push {push}; 30"),
            ) {
                let inside = Rect::new(80.0, 120.0, 224.0, 72.0).grown(0.5);
                assert!(
                    inside.contains(player.position),
                    "{backend}, {push}: {player:?}"
                );
            }
        }
    }
}

#[test]
fn letting_go_of_jump_does_not_cut_a_launch() {
    for backend in BOTH {
        let run = play(
            &mut start(&yard(), backend, &[]),
            "1 jump; #@ push 0,-1500; 1 jump; 2",
        );
        assert!(
            run[3].velocity.y < -1380.0,
            "{backend}: {}",
            run[3].velocity
        );
    }
}

#[test]
fn a_teleport_keeps_the_checkpoint_the_crates_and_the_velocity() {
    for backend in Backend::ALL {
        let mut game = start(&yard(), backend, &[]);
        let before = end(&mut game, "100 right; 3 left; 5 left jump");
        let poses = game.poses();
        game.teleport(Point::new(900.0, 100.0));
        assert_eq!(game.player().position, Point::new(900.0, 100.0));
        assert_eq!(
            (game.player().velocity.y, game.poses()),
            (before.velocity.y, poses)
        );
        game.kill();
        assert_near(end(&mut game, "40").position.x, 160.0, 0.01);

        game.teleport(Point::new(900.0, 270.0));
        game.teleport(Point::new(f64::NAN, 0.0));
        assert!((game.player().position - Point::new(900.0, 256.0)).norm() < 0.01);
    }
}

#[test]
fn all_that_is_done_to_a_game_is_in_its_recording() {
    let mut game = start(&yard(), Backend::Engine, &[]);
    let mut replay = Replay::of(&game);
    let changes: [fn(&mut Game); 5] = [
        |game| game.push(Vector::new(0.1 + 0.2, -700.0)),
        |game| game.teleport(Point::new(700.5, 10.0 / 3.0)),
        |game| game.swap_backend(Backend::Stepper),
        |game| {
            game.retune(Tuning {
                run_speed: 90.0,
                ..*game.tuning()
            })
        },
        Game::kill,
    ];
    for change in changes {
        let mut unchanged = game.clone();
        change(&mut game);
        for _ in 0..20 {
            let input = "right".parse().unwrap();
            replay.step(&mut game, input);
            unchanged.step(input);
        }
        assert!(
            game.state_hash() != unchanged.state_hash() || game.backend() != unchanged.backend()
        );
    }
    let replay: Replay = replay.to_string().parse().unwrap();
    let (mut again, mut playback) = (replay.start(yard().level()), replay.playback());
    while playback.step(&mut again).is_some() {}
    assert_eq!(
        (again.state_hash(), playback.first_difference()),
        (game.state_hash(), None)
    );
}

#[test]
fn a_key_that_a_recording_or_a_typed_file_lacks_has_its_default() {
    let tuning = |text: &str| text.parse::<Replay>().unwrap().header.tuning;
    assert_eq!(tuning("#@ format 1\n5"), Tuning::default());
    assert_eq!(tuning("#@ push 1, -2  # a nudge\n5"), Tuning::default());
    let error = "5\n#@ teleport 12"
        .parse::<Replay>()
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("line 2") && error.contains("comma"),
        "{error}"
    );
}

#[test]
fn a_cast_finds_the_first_thing_in_the_bodys_way() {
    let sketch = yard().ball(Rect::new(800.0, 192.0, 64.0, 64.0));
    for backend in Backend::ALL {
        let game = Game::new(
            sketch.level_at(32.0, Vector::zeros()),
            Tuning::default(),
            backend,
        );
        let cast = |x: f64, y: f64, by: [f64; 2]| game.cast(Point::new(x, y), by.into());
        let floor = cast(16.0, 28.0, [0.0, 200.0]).unwrap();
        assert_eq!((floor.thing, floor.normal), (None, -Vector::y()));
        assert_near(floor.fraction, 0.5, 0.001);
        let wall = cast(16.0, 127.0, [1e12, 0.0]).unwrap();
        assert_eq!((wall.thing, wall.normal), (Some(1), -Vector::x()));
        assert_near(wall.point.x, 193.0, 0.01);
        let ball = cast(416.0, 0.0, [0.0, 200.0]).unwrap();
        assert_eq!(ball.thing, Some(2));
        assert_near(ball.fraction * 200.0, 96.0, 0.1);
        assert_eq!(
            (
                cast(16.0, 100.0, [50.0, -50.0]),
                cast(16.0, 100.0, [f64::NAN, 0.0])
            ),
            (None, None)
        );
    }
}

#[test]
fn an_object_is_left_once_for_each_time_that_it_is_entered() {
    let level = Level::load("examples/portals.tmx").unwrap();
    let portal = level
        .objects()
        .iter()
        .position(|it| it.class == "portal")
        .unwrap();
    let (inside, outside) = (
        level.objects()[portal].bounds.foot(),
        level.spawn().unwrap(),
    );
    let mut game = Game::new(level.into(), Tuning::default(), Backend::Engine);
    let mut seen = Vec::new();
    for (place, dies) in [
        (inside, false),
        (inside, false),
        (outside, false),
        (inside, false),
        (inside, true),
    ] {
        game.teleport(place);
        if dies {
            game.kill();
        }
        game.step(Input::default());
        seen.extend(game.events().iter().filter_map(|event| match event {
            Event::Entered { object } if *object == portal => Some((game.tick(), "in")),
            Event::Left { object } if *object == portal => Some((game.tick(), "out")),
            _ => None,
        }));
    }
    assert_eq!(seen, [(1, "in"), (3, "out"), (4, "in"), (5, "out")]);
}

#[test]
fn a_fast_body_does_not_skip_a_thin_hazard() {
    let sketch = yard()
        .spawn(600.0, 100.0)
        .block(Role::Hazard, Rect::new(800.0, 0.0, 2.0, 256.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "#@ push 9000,0; 3");
        assert_eq!(game.deaths(), 1, "{backend}");
    }
}

#[test]
fn among_walls_and_ledges_pushes_take_the_engine_where_they_take_the_stepper() {
    let room = Sketch::new(".\n.\n...###\n.\n.\n..........##\n..P.......##\n################");
    let agreeing = (0..100).filter(|seed| {
        let mut random = fastrand::Rng::with_seed(*seed);
        let lines = (0..6).map(|_| {
            let (x, y) = (random.i32(-900..900), random.i32(-1200..-200));
            let buttons = ["", "", "left", "right"][random.u32(..4) as usize];
            format!(
                "#@ push {x},{y}; {}; {} {buttons}",
                random.u32(1..30),
                random.u32(1..30)
            )
        });
        let inputs = lines.collect::<Vec<_>>().join(";");
        let [engine, stepper] = BOTH.map(|backend| play(&mut start(&room, backend, &[]), &inputs));
        engine
            .iter()
            .zip(stepper)
            .all(|(a, b)| (a.position - b.position).norm() <= 2.0)
    });
    let agreeing = agreeing.count();
    assert!(agreeing >= 95, "{agreeing}");
}

#[test]
fn a_set_line_may_have_spaces_round_its_equals_signs_and_a_comment() {
    let text = "#@ set gravity = 9 run_speed =8\tjump_speed= 7  # a = b\n5";
    let tuning = text.parse::<Replay>().unwrap().header.tuning;
    assert_eq!(
        [tuning.gravity, tuning.run_speed, tuning.jump_speed],
        [9.0, 8.0, 7.0]
    );
}
