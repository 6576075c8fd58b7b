//! Swinging ropes.

use super::*;
use crate::game::{Input, State};

/// Its top is at (400, 200), and its end 80 px over the floor.
const ROPE: &str = "swinging_rope 392 200 16 360";
const TOP: Point = Point::new(400.0, 200.0);
const LEAP: &str = "38 right; 20 right jump";

fn reach(player: &Player) -> f64 {
    (player.position - crate::geometry::Vector::y() * 0.8 * player.size.y - TOP).norm()
}

fn on_the_rope() -> Game {
    let mut game = drawn(&[ROPE], Backend::Engine, &[]);
    assert_eq!(when(&mut game, LEAP, Event::Caught { thing: 0 }).len(), 1);
    game
}

#[test]
fn a_leap_catches_it_and_swings_on_at_one_length_and_the_rope_goes_along() {
    let mut game = on_the_rope();
    let seen = watch(&mut game, "240", |it| (it.player(), it.poses()));
    let length = reach(&seen[30].0);
    for (player, poses) in &seen[30..] {
        assert_eq!(player.state, State::Climb);
        assert_near(reach(player), length, 1.0);
        assert_near(
            poses[4].shift.x / 147.0,
            (player.position.x - TOP.x) / length,
            0.02,
        );
    }
    let xs = || seen.iter().map(|it| it.0.position.x);
    assert!(xs().any(|x| x > 480.0) && xs().any(|x| x < 330.0));
}

#[test]
fn steering_in_time_pumps_it_and_a_jump_off_keeps_the_speed() {
    let mut game = on_the_rope();
    let steer = |game: &Game| Input {
        right: game.player().velocity.x >= 0.0,
        left: game.player().velocity.x < 0.0,
        ..Input::default()
    };
    while game.tick() < 300 || game.player().position.x > 400.0 {
        game.step(steer(&game));
    }
    while game.player().position.x < 420.0 {
        game.step(steer(&game));
    }
    let speed = game.player().velocity.x;
    let flight = play(&mut game, "20 jump");
    assert!(
        speed > 600.0 && flight[0].velocity.y < -700.0,
        "{speed}, {:?}",
        flight[0]
    );
    assert!(
        flight
            .iter()
            .all(|it| it.state == State::Air && (it.velocity.x - speed).abs() < 20.0),
        "{flight:?}"
    );
}

#[test]
fn up_and_down_climb_it_between_its_ends_and_down_with_jump_drops() {
    let mut game = on_the_rope();
    let before = reach(&end(&mut game, "30"));
    assert_near(reach(&end(&mut game, "30 up; 5")), before - 100.0, 2.0);
    assert_near(reach(&end(&mut game, "150 down; 60")), 360.0, 2.0);
    let fall = events(&mut game, "1 down; 40 down jump", |it| *it == Event::Jumped);
    assert!(fall.is_empty() && game.player().on_ground);
}

#[test]
fn a_hold_outlasts_a_retuning_and_a_clone_but_not_a_teleport_or_a_death() {
    let game = on_the_rope();
    let after = |inputs: &str| end(&mut game.clone(), inputs).state;
    assert_eq!(after("10; #@ set run_speed=300; 90"), State::Climb);
    assert_eq!(after("10; #@ teleport 900,600; 90"), State::Stand);
    assert_eq!(after("10; #@ retry; 90"), State::Stand);
    assert_eq!(after("10; #@ physics stepper; 90"), State::Stand);
}

#[test]
fn to_the_stepper_it_is_a_ladder() {
    let mut game = drawn(&["swinging_rope 88 300 16 320"], Backend::Stepper, &[]);
    let player = end(&mut game, "60 up; 30");
    assert_eq!((player.state, player.position.x), (State::Climb, 96.0));
    assert_near(player.position.y, 440.0, 4.0);
}
