//! Rough ground, and bodies that get in the player's way.

use super::*;
use crate::geometry::Rect;
use crate::map::Role;

#[test]
fn a_run_over_rough_freehand_ground_never_leaves_it() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut corners = vec![(1500.0, 640.0), (0.0, 640.0), (0.0, 400.0), (100.0, 400.0)];
    while let Some(&(x, y)) = corners.last().filter(|corner| corner.0 < 1480.0) {
        let run = 2.0 + 10.0 * random.f64();
        corners.push((x + run, y + run * (2.0 * random.f64() - 1.0)));
    }
    let sketch = Sketch::new(&"........................\n".repeat(10))
        .rock(&corners)
        .spawn(50.0, 400.0);
    for backend in BOTH {
        let run = play(&mut start(&sketch, backend, &[]), "240 right");
        assert!(run.iter().all(|player| player.on_ground), "{backend}");
        assert_near(run[239].position.x, 1330.0, 20.0);
    }
}

#[test]
fn a_respawn_is_never_inside_a_mover() {
    let sketch = Sketch::new("........\n........\n..P.....\n########");
    let sketch = sketch.mover(Rect::new(300.0, 128.0, 128.0, 64.0), (-200.0, 0.0), 300.0);
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        assert_near(end(&mut game, "5; #@ retry; 31").position.y, 128.0, 0.1);
        play(&mut game, "10");
        assert_eq!(game.deaths(), 1);
    }
}

#[test]
fn a_crate_that_falls_on_the_head_does_not_kill() {
    for height in (0..40).map(|i| f64::from(i) * -13.0) {
        let sketch =
            Sketch::new(".\n.\n.P.\n###").thing(Role::Crate, Rect::new(64.0, height, 64.0, 64.0));
        let mut game = start(&sketch, Backend::Engine, &[]);
        play(&mut game, "70");
        assert_eq!(game.deaths(), 0, "from {height}");
    }
}

#[test]
fn a_crate_that_a_mover_drives_into_the_player_crushes() {
    let sketch = Sketch::new(".....#\n..C.P#\n######");
    let sketch = sketch.mover(Rect::new(0.0, 64.0, 64.0, 64.0), (200.0, 0.0), 200.0);
    let mut game = start(&sketch, Backend::Engine, &[]);
    play(&mut game, "60");
    assert_eq!(game.deaths(), 1);
}

#[test]
fn a_crate_and_its_rider_stay_on_a_mover_through_reversals() {
    let room = Sketch::new(&"............\n".repeat(6)).spawn(160.0, 192.0);
    let room = room.thing(Role::Crate, Rect::new(128.0, 192.0, 64.0, 64.0));
    let sketch = room.mover(Rect::new(64.0, 256.0, 192.0, 16.0), (300.0, -100.0), 200.0);
    let mut game = start(&sketch, Backend::Engine, &[]);
    let player = end(&mut game, "400");
    assert_near(player.position.x - game.poses()[1].shift.x, 160.0, 1.0);
}

#[test]
fn an_off_centre_climb_fits_through_the_ladders_hole() {
    let sketch = Sketch::new("...\n#H#\n.H.\n.H.\n###").spawn(70.0, 256.0);
    for backend in BOTH {
        assert_near(
            end(&mut start(&sketch, backend, &[]), "80 up").position.y,
            64.0,
            0.1,
        );
    }
}

#[test]
fn a_mover_pushes_the_player_over_any_lip_that_a_run_steps_over() {
    for (backend, speed) in BOTH
        .into_iter()
        .flat_map(|it| [20.0, 128.0, 700.0].map(|speed| (it, speed)))
    {
        for (height, deaths) in [(1.5, 0), (4.0, 0), (8.0, 0), (12.0, 1)] {
            let sketch = (Sketch::new(".\n.\n##########").spawn(220.0, 128.0))
                .block(Role::Solid, Rect::new(240.0, 128.0 - height, 400.0, height))
                .mover(Rect::new(136.0, 0.0, 64.0, 112.0), (200.0, 0.0), speed);
            let mut game = start(&sketch, backend, &[]);
            play(&mut game, &format!("{}", (3000.0 / speed) as u32));
            assert_eq!(
                game.deaths(),
                deaths,
                "{backend} at {speed}, over {height} px"
            );
        }
    }
}

#[test]
fn of_a_ledge_and_a_mover_the_one_under_the_bodys_middle_carries_it() {
    let ledge = Sketch::new(".\n.\n.\n.\n####........");
    let sketch = ledge.mover(Rect::new(256.0, 256.0, 128.0, 32.0), (256.0, 0.0), 60.0);
    for backend in BOTH {
        for (x, y, carried) in [
            (252.0, 256.0, 0.0),
            (250.0, 250.0, 0.0),
            (266.0, 256.0, 30.0),
        ] {
            let player = end(&mut start(&sketch.clone().spawn(x, y), backend, &[]), "30");
            assert_near(player.position.x - x, carried, 0.5);
        }
    }
}

#[test]
fn the_end_of_a_line_stops_a_run_at_any_height_above_a_step() {
    for (backend, height) in BOTH
        .into_iter()
        .flat_map(|it| (9..56).map(move |height| (it, height)))
    {
        let y = f64::from(128 - height);
        let sketch = Sketch::new(".\n.\n########").line(&[(200.0, y), (300.0, y)]);
        for (x, inputs, stop) in [(100.0, "40 right", 184.0), (400.0, "40 left", 316.0)] {
            let player = end(
                &mut start(&sketch.clone().spawn(x, 128.0), backend, &[]),
                inputs,
            );
            assert!(
                (player.position.x - stop).abs() < 0.1,
                "{backend}, {height} px up: {player:?}"
            );
        }
    }
}

#[test]
fn a_running_jump_onto_a_slope_going_downhill_lands_once() {
    let hill = Sketch::new(&format!("{}\n", ".".repeat(24)).repeat(12)).spawn(64.0, 96.0);
    let hill = hill.rock(&[(0.0, 64.0), (1400.0, 764.0), (0.0, 764.0)]);
    for backend in BOTH {
        let run = play(
            &mut start(&hill, backend, &[]),
            "10; 10 right; 3 right jump; 100 right",
        );
        assert!(run[70..].iter().all(|player| player.on_ground), "{backend}");
    }
}
