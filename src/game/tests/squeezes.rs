//! Bodies that are landed on, pinned or struck stay where they belong, and hold nobody fast.

use super::*;
use crate::geometry::Rect;
use crate::map::Role;

/// A floor at y = 768.
fn hall() -> Sketch {
    Sketch::new(&format!("{}P\n{}", ".\n".repeat(11), "#".repeat(14)))
}

#[test]
fn a_plank_that_has_lain_still_bears_a_crate_from_any_height() {
    for height in (0..12).map(|step| 200.0 + 61.0 * f64::from(step)) {
        let sketch = hall()
            .thing(Role::Crate, Rect::new(320.0, 752.0, 128.0, 16.0))
            .thing(Role::Crate, Rect::new(320.0, 688.0 - height, 64.0, 64.0));
        for backend in BOTH {
            let depths = watch(&mut start(&sketch, backend, &[]), "90", |it| {
                middle(it, 0).y
            });
            assert_near(depths.into_iter().fold(0.0, f64::max), 760.0, 0.5);
        }
    }
}

#[test]
fn a_jump_just_after_landing_on_a_crate_is_as_high_as_any() {
    let sketch = hall().thing(Role::Crate, Rect::new(368.0, 704.0, 64.0, 64.0));
    for (backend, wait) in BOTH
        .into_iter()
        .flat_map(|it| (12..20).map(move |wait| (it, wait)))
    {
        let mut game = start(&sketch.clone().spawn(400.0, 704.0), backend, &[]);
        let run = play(&mut game, &format!("10; 32 jump; {wait}; 40 jump"));
        let heights = || run[42..].iter().map(|it| 704.0 - it.position.y);
        assert_near(heights().fold(0.0, f64::max), 139.0, 2.0);
        assert_near(heights().fold(0.0, f64::min), 0.0, 1.0);
    }
}

#[test]
fn a_player_whom_a_belt_pins_behind_a_crate_jumps_out() {
    for (backend, height) in BOTH
        .into_iter()
        .flat_map(|it| [26.0, 64.0, 100.0].map(|h| (it, h)))
    {
        let sketch = (hall().conveyor(Rect::new(0.0, 704.0, 640.0, 64.0), 100.0))
            .block(Role::Solid, Rect::new(640.0, 300.0, 64.0, 468.0))
            .thing(Role::Crate, Rect::new(400.0, 704.0 - height, 64.0, height));
        let mut game = start(&sketch.spawn(600.0, 704.0), backend, &[]);
        let run = play(&mut game, "200; 22 jump");
        assert_eq!(game.deaths(), 0, "{backend}, {height} px");
        let rise = run[199].position.y - run[221].position.y;
        assert!((rise - 139.0).abs() < 3.0, "{backend}, {height} px: {rise}");
    }
}

#[test]
fn an_oval_that_a_belt_drives_at_the_player_leaves_them_free_to_go() {
    let sketch = (hall().conveyor(Rect::new(0.0, 704.0, 896.0, 64.0), 200.0))
        .block(Role::Solid, Rect::new(500.0, 703.9, 396.0, 64.0))
        .ball(Rect::new(380.0, 678.0, 128.0, 25.6));
    for (x, wait) in
        (0..12).flat_map(|step| [0, 3, 6].map(|it| (490.0 + 6.0 * f64::from(step), it)))
    {
        let mut game = start(&sketch.clone().spawn(x, 660.0), Backend::Stepper, &[]);
        let landed = end(&mut game, &format!("{wait} left; 30; 1 jump; 60"));
        let gone = end(&mut game, "20 right").position.x - landed.position.x;
        assert!(gone > 100.0, "from {x} after {wait}: {gone}");
    }
}

#[test]
fn a_turning_block_pushes_the_player_off_its_face_and_never_through_itself() {
    for (backend, wait) in BOTH
        .into_iter()
        .flat_map(|it| (0..30).map(move |wait| (it, wait)))
    {
        let sketch = hall().thing(Role::Mover, Rect::new(400.0, 660.0, 128.0, 64.0));
        let mut game = start(&sketch.spin(-360.0).spawn(300.0, 768.0), backend, &[]);
        let run = play(&mut game, &format!("{}; 10 right; 20 right jump", wait + 1));
        for pair in run.windows(2) {
            // Its corners go 7.5 px in a tick, and a jump 14.
            let moved = (pair[1].position - pair[0].position).norm();
            assert!(moved < 26.0, "{backend} after {wait}: {moved}");
        }
    }
}

#[test]
fn a_crate_does_not_lift_a_pinned_enemy_into_the_roof() {
    let sketch = (hall().block(Role::Solid, Rect::new(384.0, 0.0, 512.0, 640.0)))
        .block(Role::Solid, Rect::new(640.0, 640.0, 256.0, 128.0))
        .thing(Role::Crate, Rect::new(96.0, 712.0, 56.0, 56.0))
        .thing(Role::Enemy, Rect::new(400.0, 656.0, 112.0, 112.0))
        .spiky()
        .speed(160.0);
    for backend in BOTH {
        for at in watch(&mut start(&sketch, backend, &[]), "600 right", |it| {
            middle(it, 1)
        }) {
            assert!(at.x < 328.0 || at.y > 695.5, "{backend}: {at}");
        }
    }
}

#[test]
fn a_mover_of_any_speed_takes_no_crate_into_a_wall_or_through_it() {
    for (backend, speed) in BOTH
        .into_iter()
        .flat_map(|it| [200.0, 2000.0, 15000.0].map(|speed| (it, speed)))
    {
        let sketch = (hall().block(Role::Solid, Rect::new(600.0, 0.0, 32.0, 768.0)))
            .thing(Role::Crate, Rect::new(500.0, 728.0, 40.0, 40.0))
            .mover(Rect::new(380.0, 660.0, 64.0, 108.0), (400.0, 0.0), speed);
        for at in watch(&mut start(&sketch, backend, &[]), "120", |it| middle(it, 0)) {
            assert!(at.x < 581.5 && at.y < 749.5, "{backend} at {speed}: {at}");
        }
    }
}
