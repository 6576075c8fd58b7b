//! The stepper's crates: boxes that are pushed, slide, stack, fall and float, and never turn.

use super::*;
use crate::geometry::{Rect, Vector};
use crate::map::Role;

/// A floor at y = 320, with the player at x = 32.
fn floor(ground: &str) -> Sketch {
    Sketch::new(&format!(".\n.\n.\n.\nP\n{ground}"))
}

fn level() -> Sketch {
    floor("####################")
}

/// With a crate of 64 px, so many storeys above the floor.
fn with_crate(sketch: Sketch, x: f64, storey: f64) -> Sketch {
    sketch.thing(Role::Crate, Rect::new(x, 256.0 - 64.0 * storey, 64.0, 64.0))
}

/// How far each piece has moved after these inputs.
fn shifts(sketch: &Sketch, backend: Backend, inputs: &str) -> Vec<Vector> {
    let mut game = start(sketch, backend, &[]);
    play(&mut game, inputs);
    assert_eq!(game.deaths(), 0);
    game.poses().iter().map(|pose| pose.shift).collect()
}

#[test]
fn a_crate_is_pushed_as_fast_as_on_the_engine_whatever_it_weighs() {
    for density in [0.2, 1.0, 3.0, 20.0] {
        let sketch = with_crate(level(), 64.0, 0.0).density(density);
        // The engine takes some ticks to get a crate going, which the stepper does at once.
        let gone = |it| shifts(&sketch, it, "140 right")[0] - shifts(&sketch, it, "20 right")[0];
        let [engine, stepper] = BOTH.map(gone);
        assert_near(stepper.x, engine.x, 2.0);
        assert_eq!(stepper.y, 0.0);
    }
}

#[test]
fn a_push_goes_at_a_steady_speed() {
    let mut game = start(&with_crate(level(), 64.0, 0.0), Backend::Stepper, &[]);
    for player in &play(&mut game, "60 right")[10..] {
        assert!(player.pushing && player.on_ground);
        assert_near(player.velocity.x, 150.2, 0.01);
    }
}

#[test]
fn a_row_and_a_stack_are_pushed_as_one_and_more_slowly() {
    let one = with_crate(level(), 64.0, 0.0);
    let alone = shifts(&one, Backend::Stepper, "90 right")[0].x;
    for (x, storey) in [(128.0, 0.0), (80.0, 1.0)] {
        let both = shifts(
            &with_crate(one.clone(), x, storey),
            Backend::Stepper,
            "90 right",
        );
        assert!(both[0].x > 120.0 && both[0].x < alone - 40.0, "{both:?}");
        assert_near((both[0] - both[1]).norm(), 0.0, 1e-6);
    }
}

#[test]
fn a_wall_stops_a_row_and_the_player_behind_it() {
    let wall = level().block(Role::Solid, Rect::new(256.0, 0.0, 64.0, 320.0));
    let mut game = start(
        &with_crate(with_crate(wall, 64.0, 0.0), 160.0, 0.0),
        Backend::Stepper,
        &[],
    );
    assert_near(end(&mut game, "200 right").position.x, 112.0, 1e-3);
    assert_near(middle(&game, 0).x, 160.0, 1e-6);
    assert_near(middle(&game, 1).x, 224.0, 1e-6);
}

#[test]
fn a_stack_falls_when_its_foot_is_pushed_from_under_it() {
    // The upper crate is held back by a beam.
    let beam = level().block(Role::Solid, Rect::new(128.0, 180.0, 16.0, 40.0));
    let moved = shifts(
        &with_crate(with_crate(beam, 64.0, 0.0), 64.0, 1.0),
        Backend::Stepper,
        "150 right",
    );
    assert!(moved[0].x > 200.0, "{moved:?}");
    assert_near((moved[1] - Vector::y() * 64.0).norm(), 0.0, 1e-6);
}

#[test]
fn a_crate_slides_on_over_ice_and_stops_on_rock() {
    let slide = |ground: &str| {
        let sketch = with_crate(floor(ground), 128.0, 0.0);
        let [pushed, later] = ["50 right", "50 right; 8 left; 90"]
            .map(|it| shifts(&sketch, Backend::Stepper, it)[0].x);
        later - pushed
    };
    let (rock, ice) = (slide("############"), slide("##~~~~~~~~~~"));
    assert!(rock < 6.0 && ice > 3.0 * rock, "{rock} {ice}");
}

#[test]
fn a_crate_falls_upright_and_comes_back_when_it_is_lost() {
    let mut game = start(
        &with_crate(floor("###...#"), 128.0, 0.0),
        Backend::Stepper,
        &[],
    );
    let poses = watch(&mut game, "48 right; 25 left; 95", |game| game.pose(0));
    assert!(poses.iter().all(|pose| pose.turn.im == 0.0));
    assert!(poses.iter().any(|pose| pose.shift.y > 512.0));
    assert_eq!(game.pose(0).shift, Vector::zeros());
}

#[test]
fn a_crate_rests_on_the_players_head_until_they_walk_away() {
    let sketch = with_crate(level().spawn(300.0, 320.0), 268.0, 3.0);
    assert_near(
        shifts(&sketch, Backend::Stepper, "60")[0].y,
        192.0 - 56.0,
        1e-6,
    );
    assert_near(
        shifts(&sketch, Backend::Stepper, "60; 30 right; 20")[0].y,
        192.0,
        1e-6,
    );
}

#[test]
fn a_stack_and_its_rider_go_with_a_mover() {
    for by in [(300.0, 0.0), (0.0, -150.0), (200.0, -100.0)] {
        let raft = level().mover(Rect::new(256.0, 256.0, 256.0, 16.0), by, 150.0);
        let stacked = [(300.0, 1.0), (364.0, 1.0), (310.0, 2.0)].into_iter();
        let sketch = stacked.fold(raft, |it, (x, storey)| with_crate(it, x, storey));
        let mut game = start(&sketch.spawn(340.0, 128.0), Backend::Stepper, &[]);
        for (poses, soles) in watch(&mut game, "400", |it| (it.poses(), it.player().position)) {
            let mover = poses[0].shift;
            assert!(
                poses.iter().all(|it| (it.shift - mover).norm() < 1e-6),
                "{by:?}: {poses:?}"
            );
            assert_near((soles - mover - Point::new(340.0, 128.0)).norm(), 0.0, 1e-6);
        }
    }
}

#[test]
fn a_mover_pushes_the_player_and_crates_along_in_any_order() {
    for (player, first) in [(300.0, 400.0), (500.0, 300.0)] {
        let ram = level().mover(Rect::new(200.0, 80.0, 64.0, 240.0), (500.0, 0.0), 200.0);
        let sketch = with_crate(with_crate(ram, first, 0.0), 560.0, 0.0).spawn(player, 320.0);
        let moved = shifts(&sketch, Backend::Stepper, "150");
        assert_near(560.0 + moved[2].x, 764.0 + 64.0 + 32.0, 1e-3);
    }
}

#[test]
fn a_crate_floats_by_its_density() {
    for (density, sunk) in [(0.5, 16.0), (1.0, 32.0), (3.0, 192.0)] {
        let pool = level().thing(Role::Water, Rect::new(256.0, 128.0, 512.0, 192.0));
        let mut game = start(
            &with_crate(pool, 400.0, 3.0).density(density),
            Backend::Stepper,
            &[],
        );
        play(&mut game, "600");
        assert_near(middle(&game, 1).y + 32.0, 128.0 + sunk, 0.5);
    }
}

#[test]
fn a_belt_and_a_gale_move_a_crate_and_a_breeze_does_not() {
    let belt = floor("#.........").conveyor(Rect::new(64.0, 320.0, 576.0, 64.0), 100.0);
    assert_near(
        shifts(&with_crate(belt, 128.0, 0.0), Backend::Stepper, "120")[0].x,
        200.0,
        6.0,
    );
    let blown = |push| {
        let sketch =
            with_crate(level(), 256.0, 0.0).wind(Rect::new(128.0, 0.0, 900.0, 320.0), (push, 0.0));
        shifts(&sketch, Backend::Stepper, "60")[0].x
    };
    assert_eq!(blown(1500.0), 0.0);
    assert_near(blown(3000.0), 400.0, 30.0);
}

#[test]
fn the_stepper_takes_over_the_engines_crates_wherever_they_lie() {
    for seed in 0..30 {
        let mut game = start(&Sketch::yard(seed), Backend::Engine, &[]);
        play(&mut game, "90; #@ physics stepper; 200");
        let poses = game.poses();
        play(&mut game, "10");
        for (before, after) in poses.iter().zip(game.poses()) {
            assert_eq!(
                (before.shift, before.turn),
                (after.shift, after.turn),
                "yard {seed}"
            );
        }
        assert_eq!(game.deaths(), 0, "yard {seed}");
    }
}
