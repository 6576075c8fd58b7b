//! What is far from the player costs nothing, and is right when they come.

use super::*;
use crate::geometry::{Rect, Vector};
use crate::map::Role;

/// Far enough along a [`strip`] to be out of sight of its start, in px.
const FAR: f64 = 3200.0;

/// A floor of 70 tiles whose top is at y = 320, with the player at its left end.
fn strip() -> Sketch {
    Sketch::new(&format!(".\n.\n.\n.\nP\n{}", "#".repeat(70)))
}

fn enemy(sketch: Sketch, x: f64) -> Sketch {
    sketch.thing(Role::Enemy, Rect::new(x, 280.0, 40.0, 40.0))
}

fn awake(game: &Game) -> usize {
    game.awake_pieces().len()
}

#[test]
fn a_far_enemy_waits_on_any_ground_and_walks_while_the_player_is_near() {
    let hill = [(FAR - 400.0, 320.0), (FAR, 200.0), (FAR + 400.0, 320.0)];
    let sketch = strip()
        .rock(&hill)
        .thing(Role::Enemy, Rect::new(FAR + 100.0, 170.0, 40.0, 40.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "60");
        assert_eq!((awake(&game), middle(&game, 0).x), (0, FAR + 120.0));
        play(
            &mut game,
            "#@ teleport 4000,320; 60; #@ teleport 32,320; 32",
        );
        let waiting = middle(&game, 0);
        assert!(
            awake(&game) == 0 && waiting.x < FAR + 40.0,
            "{backend}: {waiting}"
        );
        play(&mut game, "60; #@ physics tutorial; #@ physics engine; 60");
        assert_eq!(middle(&game, 0), waiting);
        play(&mut game, "#@ teleport 4000,320; 10");
        assert_near(middle(&game, 0).x, waiting.x - 16.0, 3.0);
    }
}

#[test]
fn a_far_enemy_that_can_come_to_a_plate_walks_on_and_one_behind_a_wall_does_not() {
    let sketch = enemy(enemy(strip(), FAR + 400.0), FAR + 1000.0)
        .block(Role::Solid, Rect::new(FAR + 640.0, 192.0, 64.0, 128.0))
        .thing(Role::Gate, Rect::new(200.0, 192.0, 32.0, 128.0))
        .thing(Role::Plate, Rect::new(FAR - 400.0, 312.0, 64.0, 8.0))
        .target(&[2]);
    for backend in BOTH {
        let mut far = start(&sketch, backend, &[]);
        let mut near = start(&sketch.clone().spawn(FAR + 672.0, 192.0), backend, &[]);
        let opened = [&mut far, &mut near].map(|it| when(it, "600", Event::Opened { thing: 2 }));
        assert!(
            opened[0].len() == 1 && opened[0] == opened[1],
            "{backend}: {opened:?}"
        );
        assert_eq!(awake(&far), 1);
    }
}

#[test]
fn far_riders_of_a_mover_and_of_a_belt_are_where_near_ones_would_be() {
    let sketch = (strip().mover(Rect::new(FAR, 100.0, 200.0, 16.0), (600.0, 60.0), 70.0))
        .thing(Role::Crate, Rect::new(FAR + 10.0, 60.0, 40.0, 40.0))
        .thing(Role::Enemy, Rect::new(FAR + 120.0, 60.0, 40.0, 40.0))
        .speed(0.0)
        .conveyor(Rect::new(FAR - 500.0, 200.0, 300.0, 16.0), 50.0)
        .thing(Role::Crate, Rect::new(FAR - 400.0, 160.0, 40.0, 40.0));
    for backend in BOTH {
        let [far, near] = [sketch.clone(), sketch.clone().spawn(FAR + 200.0, 320.0)].map(|it| {
            let mut game = start(&it, backend, &[]);
            play(&mut game, "420");
            [0, 1, 2, 3].map(|thing| middle(&game, thing))
        });
        assert!(
            far[1].x > FAR + 400.0 && far[3].x > FAR - 250.0,
            "{backend}: {far:?}"
        );
        far.iter()
            .zip(near)
            .for_each(|(far, near)| assert_near((far - near).norm(), 0.0, 1.0));
    }
}

#[test]
fn a_far_stack_settles_and_waits_and_still_stands_when_the_player_comes() {
    let sketch = (0..3).fold(strip(), |sketch, it| {
        sketch.thing(
            Role::Crate,
            Rect::new(FAR, 250.0 - 62.0 * f64::from(it), 60.0, 60.0),
        )
    });
    let sketch = sketch.thing(Role::Bridge, Rect::new(FAR + 300.0, 200.0, 192.0, 8.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "900");
        assert_eq!(awake(&game), 0, "{backend}");
        let before = game.poses();
        play(&mut game, "#@ teleport 3000,320; 120");
        assert_eq!(awake(&game), before.len());
        assert_near(middle(&game, 2).y, 170.0, 0.5);
        (before.iter().zip(game.poses()))
            .for_each(|(a, b)| assert_near((a.shift - b.shift).norm(), 0.0, 0.5));
    }
}

#[test]
fn what_waits_far_away_falls_when_its_ground_goes_and_is_moved_by_what_hits_it() {
    let sketch = Sketch::new(&format!(
        "P{0}C . . C\n#{0}# . . #\n.\n{1}",
        ".".repeat(50),
        "#".repeat(70)
    ));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "400");
        assert_eq!(awake(&game), 0);
        play(&mut game, "#@ cell 0 51,1 empty; 60");
        assert_near(middle(&game, 0).y, 162.0, 0.5);
        let falling = game
            .make(0, Point::new(54.5 * 64.0, -300.0), Vector::zeros())
            .unwrap();
        play(&mut game, "90");
        let top = game
            .pieces()
            .into_iter()
            .find(|it| it.entity == falling)
            .unwrap();
        assert_near((top.motion * top.rest.centre()).y, -26.0, 1.0);
    }
}

#[test]
fn a_far_crate_keeps_its_plate_down() {
    let sketch = (strip().thing(Role::Gate, Rect::new(200.0, 192.0, 32.0, 128.0)))
        .thing(Role::Plate, Rect::new(FAR, 312.0, 64.0, 8.0))
        .target(&[0])
        .thing(Role::Crate, Rect::new(FAR, 100.0, 60.0, 60.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "600");
        assert!(!game.is_present(0), "{backend}");
    }
}

#[test]
fn a_cast_and_the_fastest_push_meet_what_has_no_body_yet() {
    let sketch = (strip().thing(Role::Gate, Rect::new(FAR, 0.0, 8.0, 320.0)))
        .thing(Role::Crate, Rect::new(FAR + 500.0, 260.0, 60.0, 60.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "400");
        let met = |x: f64| {
            game.cast(Point::new(x, 310.0), Vector::x() * 4000.0)
                .and_then(|it| it.thing)
        };
        assert_eq!(
            [met(100.0), met(FAR + 100.0)],
            [Some(0), Some(1)],
            "{backend}"
        );
        let flight = play(&mut game, "#@ teleport 32,40; #@ push 19000,0; 60");
        let furthest = flight.iter().map(|it| it.position.x).fold(0.0, f64::max);
        assert_near(furthest, FAR - game.player().size.x / 2.0, 1.0);
    }
}

#[test]
fn a_far_enemy_drops_when_its_ground_goes_even_if_it_has_yet_to_land() {
    let ledge = Rect::new(FAR - 64.0, 128.0, 192.0, 32.0);
    let sketch = strip()
        .thing(Role::Breakable, ledge)
        .thing(Role::Enemy, Rect::new(FAR, 70.0, 40.0, 40.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "10; #@ hurt 0; 60");
        assert_near(middle(&game, 1).y, 300.0, 1.0);
    }
}

#[test]
fn a_far_enemy_walks_on_to_ground_that_will_drop_it_on_a_plate() {
    let sketch = strip()
        .thing(Role::Gate, Rect::new(128.0, 256.0, 32.0, 64.0))
        .thing(Role::Plate, Rect::new(FAR - 640.0, 304.0, 640.0, 16.0))
        .target(&[0])
        .thing(Role::Crumbling, Rect::new(FAR - 256.0, 64.0, 256.0, 32.0))
        .rock(&[
            (FAR, 64.0),
            (FAR + 256.0, 64.0),
            (FAR + 256.0, 96.0),
            (FAR, 96.0),
        ])
        .thing(Role::Enemy, Rect::new(FAR + 100.0, 24.0, 40.0, 40.0));
    for backend in BOTH {
        let opened = when(
            &mut start(&sketch, backend, &[]),
            "240",
            Event::Opened { thing: 0 },
        );
        assert_eq!(opened.len(), 1, "{backend}");
    }
}

#[test]
fn a_far_bridge_a_rope_and_a_floating_crate_come_to_wait() {
    let sketch = strip()
        .thing(Role::Bridge, Rect::new(FAR - 800.0, 64.0, 384.0, 16.0))
        .thing(Role::Rope, Rect::new(FAR - 200.0, 0.0, 16.0, 256.0))
        .thing(Role::Water, Rect::new(FAR, 128.0, 640.0, 192.0))
        .thing(Role::Crate, Rect::new(FAR + 300.0, 64.0, 64.0, 64.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "600");
        assert_eq!(awake(&game), 0, "{backend}");
        assert_near(middle(&game, 3).y, 128.0, 3.0);
    }
}
