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
