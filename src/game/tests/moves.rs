//! The moves that a tuning turns on, alone and among slopes, ice, ladders, movers and momentum.

use super::*;
use crate::game::{Event, Maneuver, State, TICK};
use crate::geometry::Rect;
use crate::map::Role;
use crate::tuning::{JumpShape, Preset};

const FLOOR: f64 = 640.0;

/// Ten empty rows over a row of ground.
fn field(ground: &str) -> Sketch {
    Sketch::new(&format!("{}{ground}", ".\n".repeat(10))).spawn(160.0, FLOOR)
}

fn yard() -> Sketch {
    field(&"#".repeat(30))
}

/// A yard with a wall whose face is at x = 320 and whose top is at y = 128.
fn walled() -> Sketch {
    yard().block(Role::Solid, Rect::new(320.0, 128.0, 128.0, 512.0))
}

/// Calls `test` with a new game on the engine, and with one on the stepper.
fn on_both(sketch: &Sketch, settings: &str, test: impl Fn(&mut Game)) {
    for backend in BOTH {
        println!("on the {backend}");
        test(&mut start(
            sketch,
            backend,
            &settings.split(' ').collect::<Vec<_>>(),
        ));
    }
}

/// How often the event happens.
fn count(event: Event, game: &Game, inputs: &str) -> usize {
    let (mut game, replay) = (game.clone(), inputs.replace(';', "\n").parse::<Replay>());
    let mut playback = replay.unwrap().playback();
    let ticks = std::iter::from_fn(|| {
        playback
            .step(&mut game)
            .map(|_| game.events().contains(&event))
    });
    ticks.filter(|it| *it).count()
}

#[test]
fn speed_is_gained_and_lost_at_the_rate_for_the_ground_or_the_air() {
    let rates = "run_acceleration=600 run_braking=1200 air_acceleration=300 air_braking=60";
    on_both(&yard(), rates, |game| {
        let run = play(
            game,
            "20 right; 5; 1 right jump; 10 right jump; 10 jump; 4 left jump",
        );
        let speeds = [19, 24, 35, 45, 49].map(|tick| run[tick].velocity.x.round());
        assert_eq!(speeds, [200.0, 100.0, 160.0, 150.0, 130.0]);
    });
}

#[test]
fn a_push_is_kept_in_the_air_whatever_the_braking_and_worn_down_by_steering_against_it() {
    on_both(&yard(), "air_acceleration=600 air_braking=9000", |game| {
        let run = play(game, "#@ push 500,-1200; 10; 10 right; 10 left; 10");
        let speeds = [9, 19, 29, 39].map(|tick| run[tick].velocity.x.round());
        assert_eq!(speeds, [500.0, 500.0, 400.0, 400.0]);
    });
}

#[test]
fn steering_against_a_movers_speed_wears_it_down_gradually() {
    let ferry = yard().mover(Rect::new(96.0, 400.0, 128.0, 16.0), (900.0, 0.0), 200.0);
    on_both(&ferry.spawn(160.0, 400.0), "air_acceleration=600", |game| {
        let run = play(game, "10; 5 jump; 10 left jump");
        let speeds = [14, 15, 24].map(|tick| run[tick].velocity.x.round());
        assert_eq!(speeds, [200.0, 190.0, 100.0]);
    });
}

#[test]
fn ice_never_gives_more_grip_than_the_run_has() {
    on_both(&field("~~~~~~~~"), "run_acceleration=120", |game| {
        assert_near(end(game, "30 right").velocity.x, 60.0, 0.1);
    });
}

#[test]
fn a_slow_starter_pushes_a_crate_from_rest_and_walks_away_from_it_at_once() {
    let sketch = yard().thing(Role::Crate, Rect::new(176.0, 576.0, 64.0, 64.0));
    let mut game = start(&sketch, Backend::Engine, &["preset=weighty"]);
    assert!(end(&mut game, "120 right").position.x > 300.0);

    let mut game = start(&sketch.density(500.0), Backend::Engine, &["preset=weighty"]);
    let stuck = end(&mut game, "60 right").position.x;
    assert!(end(&mut game, "10 left").position.x < stuck - 9.0);
}

#[test]
fn turning_round_is_a_skid_and_holding_action_is_a_sprint() {
    on_both(&yard(), "preset=weighty", |game| {
        let run = play(game, "40 right; 40 right action; 10 left; 80 left");
        let seen = [39, 79, 89, 169].map(|tick| run[tick].maneuver);
        assert_eq!(
            seen,
            [None, Some(Maneuver::Sprint), Some(Maneuver::Skid), None]
        );
        assert_near(run[79].velocity.x, 540.0, 0.1);
    });
}

#[test]
fn a_running_jump_is_higher_but_running_at_a_wall_is_no_run_up() {
    on_both(&walled().spawn(20.0, FLOOR), "run_jump=0.5", |game| {
        let rise = |inputs| -end(&mut game.clone(), inputs).velocity.y + 2200.0 * TICK;
        assert_near(rise("5 right; 1 right jump"), 960.0, 0.1);
        assert_near(rise("90 right; 1 right jump"), 800.0, 0.1);
    });
}

#[test]
fn a_quick_fall_does_not_make_a_bounce_higher() {
    let sketch = field("##*##").spawn(160.0, FLOOR - 60.0);
    let bounce = |settings| top(&play(&mut start(&sketch, Backend::Engine, settings), "50")[16..]);
    assert_near(bounce(&["fall_gravity=3"]), bounce(&[]), 8.0);
}

#[test]
fn air_jumps_are_counted_between_landings_and_a_late_ledge_jump_is_not_one() {
    on_both(&yard(), "air_jumps=2", |game| {
        let mashing = "5 jump; 1; ".repeat(5);
        assert_eq!(count(Event::AirJumped, game, &mashing), 2);
        assert_eq!(
            count(Event::AirJumped, game, &format!("{mashing} 90; {mashing}")),
            4
        );
    });
    on_both(&field("###....."), "air_jumps=1", |game| {
        let late = "12 right; 5 right jump";
        assert_eq!(end(&mut game.clone(), "12 right").state, State::Air);
        assert_eq!(
            [Event::Jumped, Event::AirJumped].map(|it| count(it, game, late)),
            [1, 0]
        );
    });
}

#[test]
fn a_press_waits_for_safe_ground_and_not_for_spikes() {
    let high = || yard().spawn(160.0, FLOOR - 300.0);
    on_both(&high(), "air_jumps=1", |game| {
        let seen = [Event::Jumped, Event::AirJumped].map(|it| count(it, game, "28; 10 jump"));
        assert_eq!(seen, [1, 0]);
    });
    let spiked = high().block(Role::Hazard, Rect::new(128.0, FLOOR - 16.0, 64.0, 16.0));
    on_both(&spiked, "air_jumps=1", |game| {
        let seen = [Event::AirJumped, Event::Died].map(|it| count(it, game, "28; 10 jump"));
        assert_eq!(seen, [1, 0]);
    });
}

#[test]
fn an_air_jump_is_not_spent_on_slowing_a_launch() {
    on_both(&yard(), "air_jumps=1", |game| {
        assert_eq!(
            count(Event::AirJumped, game, "#@ push 0,-2000; 10; 5 jump"),
            0
        );
    });
}

#[test]
fn a_wall_beats_an_air_jump_and_an_early_press_waits_for_the_wall() {
    on_both(
        &walled().spawn(303.0, 300.0),
        "air_jumps=1 wall_jump_speed=300",
        |game| {
            let kinds = [Event::WallJumped, Event::AirJumped];
            assert_eq!(kinds.map(|it| count(it, game, "2; 1 jump")), [1, 0]);
            assert_eq!(
                kinds.map(|it| count(it, game, "2; 1 jump; 1; 1 jump")),
                [1, 1]
            );
        },
    );
    on_both(
        &walled().spawn(275.0, 300.0),
        "wall_jump_speed=300",
        |game| {
            assert_eq!(count(Event::WallJumped, game, "10 right jump"), 1);
        },
    );
}

#[test]
fn a_press_just_past_a_walls_top_does_not_throw_the_player_back() {
    on_both(
        &walled().spawn(304.0, 160.0),
        "wall_jump_speed=300",
        |game| {
            let inputs = "#@ push 0,-800; 6 right; 3 right jump";
            assert_eq!(count(Event::WallJumped, game, inputs), 0);
        },
    );
}

#[test]
fn the_maps_sides_and_perfect_ice_give_no_hold() {
    let corners = [(320.0, 0.0), (400.0, 0.0), (400.0, FLOOR), (320.0, FLOOR)];
    let sketch = yard().ice(&corners, 0.0);
    for (x, way) in [(16.0, "left"), (304.0, "right")] {
        on_both(&sketch.clone().spawn(x, 100.0), "preset=precise", |game| {
            assert_eq!(
                count(Event::Jumped, game, &format!("5 {way}; 5 {way} jump")),
                0
            );
            assert!(end(game, &format!("15 {way}")).velocity.y > 800.0);
        });
    }
}

#[test]
fn a_wall_slide_is_a_soft_landing_and_ends_when_the_push_does() {
    on_both(
        &walled().spawn(304.0, 200.0),
        "wall_slide_speed=100",
        |game| {
            let run = play(game, "20; 10 right; 5");
            assert_near(run[20].velocity.y, 100.0, 0.1);
            assert_eq!(
                (run[29].maneuver, run[34].maneuver),
                (Some(Maneuver::WallSlide), None)
            );
            while !game
                .events()
                .iter()
                .any(|it| matches!(it, Event::Landed { .. }))
            {
                game.step("right".parse().unwrap());
            }
            assert!(matches!(game.events(), [Event::Landed { speed }] if *speed < 101.0));
        },
    );
}

#[test]
fn a_dash_goes_the_way_faced_once_between_landings() {
    on_both(&yard().spawn(900.0, FLOOR), "dash_speed=800", |game| {
        let run = play(
            &mut game.clone(),
            "1 left; 10 jump; 4 action; 5 right action; 5",
        );
        assert_near(run[19].position.x - run[10].position.x, -120.0, 0.1);
        assert_near(run[19].position.y, run[10].position.y, 0.1);
        assert_eq!(run[24].velocity.x.round(), 0.0);
        let twice = "#@ push 0,-1500; 20; 1 action; 20; 1 action; 5";
        assert_eq!(count(Event::Dashed, game, twice), 1);
        assert_eq!(
            count(Event::Dashed, game, &format!("{twice}; 90; 1 action")),
            2
        );
    });
}

#[test]
fn jump_and_dash_pressed_together_give_both_and_a_jump_ends_a_dash() {
    on_both(&yard(), "dash_speed=800 buffer_jumps=false", |game| {
        let both = [Event::Jumped, Event::Dashed].map(|it| count(it, game, "5 jump action"));
        assert_eq!(both, [1, 1]);
        let player = end(game, "3 right action; 3 right jump");
        assert_eq!((player.velocity.x.round(), player.maneuver), (320.0, None));
    });
}

#[test]
fn a_dash_follows_the_ground_over_a_hill_and_crosses_a_gap_level() {
    let hill = Sketch::new(".\n.P/\\....\n########");
    on_both(&hill, "dash_speed=1200", |game| {
        let run = play(game, "9 action");
        assert!(run.iter().all(|player| player.on_ground));
        assert_near(run[8].position.x, 96.0 + 180.0, 2.0);
    });
    on_both(
        &field("###..###").spawn(180.0, FLOOR),
        "dash_speed=1200",
        |game| {
            let run = play(game, "9 action; 20");
            assert!(
                run.iter()
                    .all(|player| (player.position.y - FLOOR).abs() < 0.1)
            );
            assert_near(run[28].position.x, 360.0, 0.1);
        },
    );
}

#[test]
fn a_dash_leaves_a_ladder_and_a_ladder_gives_it_back() {
    let ladders = Sketch::new(&format!("{}########", ".H.H....\n".repeat(8))).spawn(96.0, 512.0);
    on_both(&ladders, "dash_speed=850", |game| {
        let inputs = "60 up; 9 up action; 20 up; 1 up action";
        assert_eq!(count(Event::Dashed, game, inputs), 2);
        let run = play(game, inputs);
        assert_eq!(
            [64, 75].map(|tick| run[tick].state),
            [State::Air, State::Climb]
        );
    });
}

#[test]
fn a_dash_keeps_a_launch_that_goes_its_way_and_adds_a_movers_speed() {
    on_both(&yard(), "dash_speed=800", |game| {
        let run = play(game, "#@ push 500,-1200; 20; 9 action; 5");
        assert_eq!(
            [24, 33].map(|tick| run[tick].velocity.x.round()),
            [800.0, 500.0]
        );
    });
    let ferry = yard().mover(Rect::new(96.0, 400.0, 320.0, 16.0), (900.0, 0.0), 200.0);
    on_both(&ferry.spawn(160.0, 400.0), "dash_speed=800", |game| {
        assert_near(end(game, "5; 5 action").velocity.x, 1000.0, 0.5);
    });
}

#[test]
fn action_held_through_a_respawn_is_no_dash() {
    on_both(&yard(), "dash_speed=800", |game| {
        assert_eq!(count(Event::Dashed, game, "1; #@ retry; 2; 90 action"), 0);
    });
}

#[test]
fn a_fall_enters_an_opening_from_any_height_under_every_preset_that_has_the_assist() {
    let wall = Sketch::new(&format!("{}...\n.##\n.##\n###", ".##\n".repeat(6)));
    for preset in [Preset::Default, Preset::Precise, Preset::Weighty] {
        // The second body fits with nothing to spare.
        for height in [56, 64] {
            let settings = format!("preset={preset} wall_slide_speed=0 body_height={height}");
            for y in (0..24).map(|i| 70.0 + 12.3 * f64::from(i)) {
                on_both(&wall.clone().spawn(48.0, y), &settings, |game| {
                    assert!(
                        end(game, "90 right").position.x > 100.0,
                        "{settings}, from {y}"
                    );
                });
            }
        }
    }
}

#[test]
fn a_jump_given_as_a_height_and_a_time_has_them() {
    for (height, time) in [(64.0, 0.2), (200.0, 0.45), (500.0, 1.2)] {
        for base in [Preset::Default, Preset::Classic].map(Preset::tuning) {
            let tuning = base.with_jump_shape(JumpShape { height, time }, TICK);
            assert_near(tuning.jump_shape(TICK).unwrap().height, height, 1e-6);
            let run = play(
                &mut Game::new(yard().level(), tuning, Backend::Engine),
                "100 jump",
            );
            let rising = run.iter().take_while(|it| it.velocity.y < 0.0).count();
            assert_near(FLOOR - top(&run), height, 1.5);
            assert_near(rising as f64 * TICK, time, 1.5 * TICK);
        }
    }
}

#[test]
fn a_wall_that_moves_away_is_followed_on_foot_and_slid_down() {
    let sketch = yard().mover(Rect::new(320.0, 0.0, 64.0, FLOOR), (800.0, 0.0), 100.0);
    on_both(
        &sketch.clone().spawn(304.0, 100.0),
        "preset=precise",
        |game| {
            for player in &play(game, "90 right")[20..] {
                assert_near(player.velocity.y, 170.0, 0.1);
            }
        },
    );
    on_both(&sketch.spawn(304.0, FLOOR), "preset=weighty", |game| {
        let gaps = watch(game, "120 right", |it| {
            middle(it, 0).x - it.player().position.x
        });
        gaps[40..]
            .iter()
            .for_each(|gap| assert_near(*gap, 48.0, 0.5));
    });
}

#[test]
fn a_lone_wall_gives_one_jumps_height_and_two_walls_are_climbed() {
    let climb = |game: &mut Game, ways: [&str; 2]| {
        let jumps = ways.map(|way| format!("1 {way}; 24 {way} jump; ")).concat();
        FLOOR - top(&play(game, &jumps.repeat(4)))
    };
    let lone = walled().spawn(304.0, FLOOR);
    on_both(&lone, "preset=precise", |game| {
        let rise = FLOOR - top(&play(&mut game.clone(), "40 jump"));
        assert_near(climb(game, ["right"; 2]), 2.0 * rise, 8.0);
    });
    let shaft = lone.block(Role::Solid, Rect::new(128.0, 0.0, 64.0, FLOOR));
    on_both(&shaft, "preset=precise", |game| {
        assert!(climb(game, ["right", "left"]) > 500.0);
    });
}

#[test]
fn the_wall_last_jumped_off_gives_another_jump_from_lower_down() {
    on_both(&walled().spawn(304.0, 350.0), "preset=precise", |game| {
        let again = |wait| format!("2 right; 20 right jump; {wait} right; 1 right jump");
        let jumps = [10, 70].map(|wait| count(Event::WallJumped, game, &again(wait)));
        assert_eq!(jumps, [1, 2]);
    });
}
