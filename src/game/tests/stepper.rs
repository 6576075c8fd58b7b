//! The stepper's own rules.

use super::*;
use crate::geometry::Rect;
use crate::map::Role;

fn shaft() -> Sketch {
    Sketch::new(&format!("{}###", "...\n".repeat(14)))
}

#[test]
fn the_first_tick_of_a_fall_adds_gravity_before_moving() {
    let player = end(
        &mut start(&shaft().spawn(96.0, 100.0), Backend::Stepper, &[]),
        "1",
    );
    assert_near(player.velocity.y, 36.67, 0.005);
    assert_near(player.position.y, 100.61, 0.005);
}

#[test]
fn a_fall_ends_exactly_on_the_top_at_any_speed() {
    for cap in [
        "max_fall_speed=900",
        "max_fall_speed=77.7",
        "max_fall_speed=20000",
    ] {
        for height in [-9000.3, 0.0, 333.3, 894.7, 895.5] {
            let mut game = start(&shaft().spawn(96.0, height), Backend::Stepper, &[cap]);
            let landing = play(&mut game, "8000")
                .into_iter()
                .find(|player| player.on_ground)
                .unwrap();
            assert_eq!((landing.position.y, landing.velocity.y), (896.0, 0.0));
        }
    }
}

#[test]
fn a_wall_clips_the_box_to_its_edge_and_stops_it() {
    let player = end(
        &mut start(&Sketch::new("P..#\n####"), Backend::Stepper, &[]),
        "60 right",
    );
    assert_near(player.position.x, 176.0, 1e-9);
    assert_eq!(player.velocity.x, 0.0);
    assert!(player.pushing);
}

#[test]
fn shapes_that_follow_no_grid_are_met_where_they_are() {
    let sketch = Sketch::new("......\n......\n......").spawn(40.0, 0.0);
    let sketch = sketch.block(Role::Solid, Rect::new(3.5, 101.25, 300.0, 9.0));
    let sketch = sketch.rock(&[(200.3, 0.0), (260.0, 0.0), (260.0, 101.25), (200.3, 101.25)]);
    let player = end(&mut start(&sketch, Backend::Stepper, &[]), "30; 60 right");
    assert_near(player.position.x, 184.3, 1e-9);
    assert_eq!(player.position.y, 101.25);
}

/// How high the soles rest after a drop at each x, on the engine and on the stepper.
fn resting_heights(sketch: &Sketch, x: f64, settings: &[&str]) -> [f64; 2] {
    let sketch = sketch.clone().spawn(x, 0.0);
    BOTH.map(|it| end(&mut start(&sketch, it, settings), "50").position.y)
}

#[test]
fn round_feet_rest_where_the_engines_do_on_slopes_crests_and_ledges() {
    let hills = Sketch::new(
        r"
        . . . . . . . . . . . . . .
        . . / \ . . . . . . / . . .
        . / # # \ . a A B b . . \ .
        # # # # # # # # # # # # # #",
    );
    let hills = hills.line(&[(384.0, 100.0), (448.0, 70.0), (512.0, 70.0), (576.0, 110.0)]);
    for step in 0..200 {
        let x = 20.3 + 4.3 * f64::from(step);
        let [engine, stepper] = resting_heights(&hills, x, &[]);
        assert!((engine - stepper).abs() < 0.06, "{x}: {engine} {stepper}");
    }
}

#[test]
fn a_plain_box_stands_on_its_uphill_corner() {
    let slope = Sketch::new(
        "...
./#
###",
    );
    assert_near(
        resting_heights(&slope, 96.0, &["round_feet=false"])[1],
        80.0,
        1e-9,
    );
    assert_near(resting_heights(&slope, 96.0, &[])[1], 89.373, 0.001);
}

#[test]
fn a_drop_through_a_row_of_one_ways_catches_on_no_seam() {
    // At x = 128 there is a level seam, a crest, and a seam in a slope.
    for rows in [".\n====\n.", ".\n.<>.\n.", "..<.\n.<..\n."] {
        for (backend, x) in BOTH
            .into_iter()
            .flat_map(|it| (104..152).map(move |x| (it, x)))
        {
            let sketch = Sketch::new(&format!(".\n{rows}\n####")).spawn(x.into(), 60.0);
            let mut game = start(&sketch, backend, &[]);
            assert!(end(&mut game, "30").position.y < 200.0);
            let y = end(&mut game, "1 down jump; 40").position.y;
            assert!(
                (y - 256.0).abs() < 0.1,
                "{rows:?}, {backend}, from x = {x}: {y}"
            );
        }
    }
}

#[test]
fn a_jump_that_ends_just_short_of_a_row_of_one_ways_catches_on_no_seam() {
    for (backend, x) in BOTH
        .into_iter()
        .flat_map(|it| (104..152).map(move |x| (it, x)))
    {
        let sketch = Sketch::new(".\n====\n.\n####").spawn(x.into(), 192.0);
        let mut game = start(&sketch, backend, &["jump_speed=755", "apex_hang=false"]);
        let top = top(&play(&mut game, "5; 60 jump"));
        let y = game.player().position.y;
        assert!((65.0..70.0).contains(&top), "{top}");
        assert!((y - 192.0).abs() < 0.1, "{backend}, from x = {x}: {y}");
    }
}
