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

#[test]
fn crates_stand_still_and_the_game_says_so() {
    let mut game = start(&Sketch::new("P.C...\n######"), Backend::Stepper, &[]);
    assert_near(end(&mut game, "60 right").position.x, 114.0, 1e-9);
    assert!(game.notices()[0].contains("stand still"));
}
