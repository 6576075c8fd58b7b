//! Conveyors, water and wind act on the player, crates and enemies alike.

use super::*;
use crate::geometry::Rect;
use crate::map::Role;

/// Its floor is at y = 640.
fn field() -> Sketch {
    Sketch::new(&format!("{}.P\n{}", ".\n".repeat(9), "#".repeat(30)))
}

/// The water's surface is at y = 128, level with the banks, and its bed at 448.
fn pool() -> Sketch {
    let rows = "# . . . . . . . . # #\n".repeat(5);
    Sketch::new(&format!(".\nP\n{rows}###########"))
        .thing(Role::Water, Rect::new(64.0, 128.0, 512.0, 320.0))
}

fn speed(game: &mut Game, inputs: &str, of: impl Fn(&Game) -> f64) -> f64 {
    let seen = watch(game, inputs, of);
    (seen[seen.len() - 1] - seen[seen.len() - 11]) * 6.0
}

#[test]
fn a_conveyor_carries_the_player_a_crate_and_an_enemy() {
    for belt in [120.0, -50.0] {
        let sketch = field()
            .conveyor(Rect::new(0.0, 600.0, 1900.0, 40.0), belt)
            .spawn(600.0, 600.0);
        let sketch = sketch.thing(Role::Enemy, Rect::new(300.0, 560.0, 40.0, 40.0));
        let sketch = sketch.thing(Role::Crate, Rect::new(1200.0, 552.0, 48.0, 48.0));
        for backend in BOTH {
            let mut game = start(&sketch, backend, &[]);
            let x = |game: &Game| game.player().position.x;
            assert_near(speed(&mut game, "30", x), belt, 0.5);
            assert_near(speed(&mut game, "20 right", x), belt + 320.0, 0.5);
            assert_near(
                speed(&mut game, "20", |it| middle(it, 0).x),
                belt - 96.0,
                0.5,
            );
            assert_near(speed(&mut game, "20", |it| middle(it, 1).x), belt, 1.0);
        }
    }
}

#[test]
fn the_player_sinks_slowly_swims_up_and_jumps_out() {
    for backend in BOTH {
        let mut game = start(&pool(), backend, &[]);
        assert_eq!(
            when(&mut game, "40 right", Event::Splashed { thing: 0 }).len(),
            1
        );
        let y = |game: &Game| game.player().position.y;
        assert_near(speed(&mut game, "70", y), 90.0, 2.0);
        assert_near(end(&mut game, "200").position.y, 448.0, 0.1);
        assert_near(speed(&mut game, "50 jump", y), -230.0, 10.0);
        let out = end(&mut game, "200 right jump; 60");
        assert!(out.position.x > 600.0 && out.on_ground, "{out:?}");
    }
}

#[test]
fn taps_of_jump_swim_up_too() {
    for backend in BOTH {
        let mut game = start(&pool().spawn(300.0, 400.0), backend, &[]);
        assert!(end(&mut game, &"2 jump; 13; ".repeat(6)).position.y < 250.0);
    }
}

#[test]
fn bodies_float_by_their_density() {
    for (density, depth) in [
        (0.02, 0.01),
        (0.5, 0.25),
        (1.0, 0.5),
        (1.6, 0.8),
        (3.0, 10.0),
    ] {
        let sketch = pool()
            .thing(Role::Crate, Rect::new(250.0, 40.0, 128.0, 32.0))
            .density(density);
        let mut game = start(&sketch, Backend::Engine, &[]);
        play(&mut game, "600");
        assert_near(middle(&game, 1).y + 16.0, 128.0 + 32.0 * depth, 0.6);
        assert!(game.pose(0).velocity.norm() < 1.0, "{density}");
    }
    let mut game = start(
        &pool().ball(Rect::new(250.0, 300.0, 64.0, 64.0)),
        Backend::Engine,
        &[],
    );
    play(&mut game, "600");
    assert_near(middle(&game, 1).y, 128.0, 0.6);
}

#[test]
fn a_plank_that_starts_upright_ends_up_floating_flat() {
    let sketch =
        pool().shaped_crate(&[(300.0, 50.0), (316.0, 50.0), (320.0, 200.0), (304.0, 200.0)]);
    let mut game = start(&sketch, Backend::Engine, &[]);
    play(&mut game, "600");
    assert_near(
        game.pieces()[0].motion.rotation.angle().abs().to_degrees(),
        90.0,
        3.0,
    );
}

#[test]
fn a_raft_sinks_under_the_player_and_tips_their_way() {
    let raft = pool()
        .thing(Role::Crate, Rect::new(192.0, 116.0, 256.0, 32.0))
        .density(0.5);
    let mut game = start(&raft.clone().spawn(320.0, 116.0), Backend::Engine, &[]);
    play(&mut game, "400");
    // The raft weighs as much as the player, so it lies twice as deep.
    assert_near(middle(&game, 1).y + 16.0, 128.0 + 16.0, 0.6);
    let mut game = start(&raft.spawn(380.0, 116.0), Backend::Engine, &[]);
    assert!(end(&mut game, "400").on_ground);
    let tilt = game.pieces()[0].motion.rotation.angle().to_degrees();
    assert!((1.0..15.0).contains(&tilt), "{tilt}");
}

#[test]
fn wind_accelerates_what_is_in_the_air_and_pushes_what_stands() {
    let sketch = field()
        .wind(Rect::new(0.0, -900.0, 1900.0, 1540.0), (600.0, 0.0))
        .spawn(96.0, -100.0);
    let sketch = sketch.thing(Role::Crate, Rect::new(900.0, -150.0, 48.0, 48.0));
    let sketch = sketch.thing(Role::Enemy, Rect::new(400.0, -150.0, 40.0, 40.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        assert_near(end(&mut game, "30").position.x, 96.0 + 75.0, 3.0);
        assert_near(middle(&game, 2).x, 420.0 + 75.0, 3.0);
        assert_near(middle(&game, 1).x, 924.0 + 75.0, 3.0);
        assert_near(
            speed(&mut game, "100", |it| it.player().position.x),
            100.0,
            2.0,
        );
    }
}

#[test]
fn a_fan_lifts_the_player_while_its_plate_is_pressed() {
    let fan = field().wind(Rect::new(0.0, 200.0, 256.0, 440.0), (0.0, -2600.0));
    let off = fan
        .thing(Role::Plate, Rect::new(600.0, 632.0, 64.0, 8.0))
        .target(&[0]);
    let on = off
        .clone()
        .thing(Role::Crate, Rect::new(600.0, 592.0, 48.0, 48.0));
    for backend in BOTH {
        assert_near(
            end(&mut start(&off, backend, &[]), "80").position.y,
            640.0,
            0.1,
        );
        assert!(end(&mut start(&on, backend, &[]), "80").position.y < 300.0);
    }
}

#[test]
fn the_player_and_a_crate_come_to_rest_where_two_belts_meet() {
    for (backend, back) in BOTH.into_iter().flat_map(|it| [(it, -200.0), (it, -70.0)]) {
        let belts = (field().conveyor(Rect::new(0.0, 600.0, 640.0, 40.0), 200.0))
            .conveyor(Rect::new(640.0, 600.0, 640.0, 40.0), back);
        let mut game = start(&belts.clone().spawn(500.0, 600.0), backend, &[]);
        let run = play(&mut game, "120; 20 jump");
        assert_near(run[90].position.x, 640.0, 3.5);
        for player in &run[90..] {
            assert_near(player.position.x, run[90].position.x, 0.05);
        }
        assert!(end(&mut game, "40; 30 right").position.x > 690.0);

        let sketch = belts.thing(Role::Crate, Rect::new(400.0, 536.0, 64.0, 64.0));
        let mut game = start(&sketch.spawn(1500.0, 640.0), backend, &[]);
        let xs = watch(&mut game, "300", |game| middle(game, 0).x);
        assert_near(xs[299], 640.0, 32.0);
        (xs[240..].iter()).for_each(|x| assert_near(*x, xs[299], 0.5));
    }
}

#[test]
fn water_that_overlaps_other_water_lifts_a_crate_once() {
    let sketch = (pool().thing(Role::Water, Rect::new(200.0, 128.0, 300.0, 200.0)))
        .thing(Role::Water, Rect::new(330.0, 140.0, 100.0, 100.0))
        .thing(Role::Crate, Rect::new(300.0, 90.0, 128.0, 32.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "400");
        assert_near(middle(&game, 3).y, 128.0, 0.5);
    }
}

#[test]
fn water_slows_a_dash_as_much_as_it_slows_a_run() {
    for backend in BOTH {
        let settings = ["dash_speed=800", "swim_speed=160"];
        let mut game = start(&pool().spawn(100.0, 300.0), backend, &settings);
        let run = play(&mut game, "12 right action");
        assert_eq!([4, 11].map(|it| run[it].velocity.x.round()), [400.0, 160.0]);
    }
}
