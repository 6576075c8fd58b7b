//! Hazards, checkpoints, coins, exits and the map's edges.

use super::*;
use crate::game::{Event, State};
use crate::geometry::{Point, Rect};
use crate::map::Role;

#[test]
fn a_hazard_kills_and_half_a_second_later_the_player_is_at_the_checkpoint() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new("P.oF.^..\n########"), backend, &[]);
        let run = play(&mut game, "60 right; 60");
        assert_eq!(
            run.iter()
                .filter(|player| player.state == State::Dead)
                .count(),
            30
        );
        assert!((game.player().position - Point::new(224.0, 64.0)).norm() < 0.1);
        assert_eq!((game.coins(), game.deaths()), (1, 1));
    }
}

#[test]
fn each_event_happens_once() {
    let mut game = start(
        &Sketch::new("........\n........\nP.oF...E\n########"),
        Backend::Engine,
        &[],
    );
    let mut events = Vec::new();
    for tick in 0..120 {
        game.step(
            if tick == 45 { "right jump" } else { "right" }
                .parse()
                .unwrap(),
        );
        events.extend_from_slice(game.events());
    }
    let expected = matches!(
        events[..],
        [Event::Coin { thing: 0 }, Event::Checkpoint { thing: 1 }, Event::Jumped, Event::Landed { speed }, Event::Won]
            if speed > 300.0
    );
    assert!(expected, "{events:?}");
    assert_eq!(game.player().state, State::Won);
}

#[test]
fn lava_level_with_the_floor_is_safe_to_stand_beside() {
    let sketch = Sketch::new("....\n##..").spawn(140.0, 64.0);
    let sketch = sketch.block(Role::Hazard, Rect::new(128.0, 64.0, 128.0, 64.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        assert_eq!(end(&mut game, "30").state, State::Stand);
        assert_eq!(end(&mut game, "10 right").state, State::Dead);
    }
}

#[test]
fn the_sides_are_walls_the_top_is_open_and_the_bottom_kills() {
    for backend in BOTH {
        let mut game = start(&Sketch::new("P...\n##.."), backend, &[]);
        let player = end(&mut game, "20 left jump");
        assert_near(player.position.x, 16.0, 0.1);
        assert!(player.position.y < -50.0);
        play(&mut game, "40; 70 right");
        assert_eq!(game.deaths(), 1);
    }
}

#[test]
fn without_a_spawn_the_player_starts_on_the_leftmost_open_ground() {
    let game = start(
        &Sketch::new("#####\n#...#\n#^..#\n#####"),
        Backend::Engine,
        &[],
    );
    assert_eq!(game.player().position, Point::new(160.0, 192.0));
    assert!(game.notices()[0].contains("no spawn"));
}

#[test]
fn a_spawn_in_rock_moves_to_the_nearest_free_spot() {
    for backend in BOTH {
        let game = start(
            &Sketch::new("...\n...\n###\n###").spawn(96.0, 150.0),
            backend,
            &[],
        );
        assert!((game.player().position - Point::new(96.0, 128.0)).norm() < 0.01);
    }
}

#[test]
fn dying_puts_the_crates_back() {
    let mut game = start(&Sketch::new("PC......\n########"), Backend::Engine, &[]);
    play(&mut game, "60 right");
    assert!(game.poses()[0].shift.x > 100.0);
    play(&mut game, "#@ retry; 40");
    assert!(game.poses()[0].shift.norm() < 0.1);
    assert_near(game.player().position.x, 32.0, 0.01);
}

#[test]
fn a_hazard_just_under_a_slopes_face_does_not_kill() {
    let hill = Sketch::new("......\n...../\n..../#\nP../##\n######");
    let sketch = hill.block(Role::Hazard, Rect::new(272.0, 178.0, 64.0, 64.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        assert!(end(&mut game, "60 right").position.x > 340.0);
        assert_eq!(game.deaths(), 0, "{backend}");
    }
}

#[test]
fn a_button_held_through_a_respawn_is_no_press() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new(".\n.\nP\n#"), backend, &[]);
        let run = play(&mut game, "#@ retry; 5; 55 jump; 1; 5 jump");
        assert!(run[30..61].iter().all(|player| player.position.y > 191.5));
        assert!(run[65].position.y < 150.0);
    }
}
