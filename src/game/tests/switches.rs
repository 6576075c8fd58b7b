//! Levers, plates and keys, what they turn on, and ground that crumbles.

use super::*;
use crate::geometry::Rect;
use crate::map::Role;

/// The floor is at y = 192. Thing 0 is a gate from x = 512 to 576.
fn hall() -> Sketch {
    Sketch::new(&format!(".\n.\n.P\n{}", "#".repeat(14)))
        .thing(Role::Gate, Rect::new(512.0, -200.0, 64.0, 392.0))
}

fn switch(role: Role) -> Sketch {
    hall()
        .thing(role, Rect::new(192.0, 184.0, 64.0, 8.0))
        .target(&[0])
}

#[test]
fn a_key_or_a_lever_opens_a_gate_for_good() {
    for backend in Backend::ALL {
        assert_near(
            end(&mut start(&hall(), backend, &[]), "130 right")
                .position
                .x,
            496.0,
            1.0,
        );
        for role in [Role::Key, Role::Lever] {
            let mut game = start(&switch(role), backend, &[]);
            assert!(end(&mut game, "130 right").position.x > 700.0);
            play(&mut game, "#@ retry; 600");
            assert!(game.is_on(0) && !game.is_present(0));
            assert_eq!(game.is_present(1), role == Role::Lever);
        }
    }
}

#[test]
fn a_timed_gate_closes_when_its_time_is_up_but_never_on_a_body() {
    let closed = Event::Closed { thing: 0 };
    for backend in BOTH {
        let sketch = switch(Role::Lever).time(2.0);
        let mut game = start(&sketch, backend, &[]);
        assert_near(
            when(&mut game, "40 right; 200", closed)[0] as f64,
            33.0 + 120.0,
            1.0,
        );
        assert_near(end(&mut game, "60 right").position.x, 496.0, 0.1);

        let mut game = start(&sketch, backend, &[]);
        assert_eq!(when(&mut game, "84 right; 300", closed), [0; 0]);
        assert_eq!(when(&mut game, "20 right", closed), [384 + 9]);
    }
}

#[test]
fn a_plate_is_on_under_the_player_a_crate_or_an_enemy() {
    for backend in BOTH {
        let on = |sketch: &Sketch, inputs| {
            watch(&mut start(sketch, backend, &[]), inputs, |it| {
                !it.is_present(0)
            })
        };
        let walked = on(&switch(Role::Plate), "60 right");
        assert_eq!([walked[5], walked[24], walked[59]], [false, true, false]);
        let weighed = switch(Role::Plate).thing(Role::Crate, Rect::new(200.0, 144.0, 48.0, 48.0));
        assert!(on(&weighed, "600").iter().all(|it| *it));
        let paced = switch(Role::Plate).thing(Role::Enemy, Rect::new(300.0, 160.0, 32.0, 32.0));
        let paced = on(&paced, "100");
        assert_eq!([paced[5], paced[60], paced[99]], [false, true, false]);
    }
}

#[test]
fn a_target_with_a_path_travels_only_while_it_is_on() {
    let sketch = Sketch::new(&format!(".\n.\n.P\n{}", "#".repeat(14)))
        .mover(Rect::new(0.0, 0.0, 64.0, 16.0), (800.0, 0.0), 120.0)
        .thing(Role::Plate, Rect::new(192.0, 184.0, 64.0, 8.0))
        .target(&[0]);
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        let ticks = watch(
            &mut game,
            "50; 24 right; 60; 30 right; 50; 25 left; 9",
            |it| (it.is_on(0), middle(it, 0).x),
        );
        for pair in ticks.windows(2) {
            assert_near(pair[1].1 - pair[0].1, 2.0 * f64::from(pair[0].0), 0.01);
        }
        assert!(ticks.last().unwrap().1 > 200.0);
    }
}

#[test]
fn a_sleeping_crate_falls_through_a_trapdoor() {
    let sketch = Sketch::new(".\n.P . . . . C\n######.#\n.\n########")
        .thing(Role::Gate, Rect::new(384.0, 128.0, 64.0, 16.0))
        .thing(Role::Lever, Rect::new(192.0, 64.0, 32.0, 64.0))
        .target(&[1]);
    let mut game = start(&sketch, Backend::Engine, &[]);
    play(&mut game, "400; 20 right; 60");
    assert_near(middle(&game, 0).y, 226.0, 1.0);
}

#[test]
fn a_respawn_keeps_the_crate_and_the_timer_that_held_a_gate_at_the_checkpoint() {
    let flag = Rect::new(330.0, 0.0, 32.0, 192.0);
    let plate = hall()
        .thing(Role::Plate, Rect::new(240.0, 184.0, 64.0, 8.0))
        .target(&[0]);
    let plate = plate.thing(Role::Crate, Rect::new(130.0, 144.0, 48.0, 48.0));
    let lever = switch(Role::Lever).time(2.0);
    for (sketch, inputs) in [
        (plate, "40 right; 10; 35 right jump; 200"),
        (lever, "50 right; 200"),
    ] {
        let mut game = start(&sketch.thing(Role::Checkpoint, flag), Backend::Engine, &[]);
        play(&mut game, inputs);
        assert!(
            end(&mut game, "#@ retry; 40; 80 right").position.x > 700.0,
            "{inputs}"
        );
    }
}

#[test]
fn a_crate_that_was_pushed_down_stays_down_until_a_reset_or_a_second_retry_in_a_row() {
    let sketch = Sketch::new("P C . . . . . .\n# # # . . . . .\n# # # . F . . .\n########")
        .thing(Role::Plate, Rect::new(448.0, 184.0, 64.0, 8.0));
    let mut game = start(&sketch, Backend::Engine, &[]);
    play(&mut game, "60 right; 30; 30 right jump; 30; 20 left; 30");
    let (left_at, home) = (middle(&game, 0), game.level().things()[0].bounds.centre());
    assert!(game.is_taken(1) && left_at.y > 150.0);
    for (inputs, y) in [("35", left_at.y), ("200", home.y), ("60", left_at.y)] {
        play(&mut game, &format!("#@ retry; {inputs}"));
        assert_near(middle(&game, 0).y, y, 30.0);
    }
    play(&mut game, "200; #@ reset; 35");
    assert_near(middle(&game, 0).y, home.y, 30.0);
}

#[test]
fn an_edit_of_the_level_keeps_what_is_switched() {
    let mut game = start(&switch(Role::Key), Backend::Engine, &[]);
    play(&mut game, "40 right");
    game.reload(
        switch(Role::Key)
            .thing(Role::Coin, Rect::new(0.0, 0.0, 9.0, 9.0))
            .level(),
    );
    assert!(!game.is_present(0) && !game.is_present(1));
    assert!(end(&mut game, "#@ physics stepper; 90 right").position.x > 700.0);
}

#[test]
fn crumbling_ground_gives_way_and_comes_back() {
    let sketch = Sketch::new(". P .\n. % .\n.\n.\n###");
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        let ticks = watch(&mut game, "300", |it| {
            (it.is_present(0), it.player().position.y)
        });
        let gone: Vec<_> = (0..300).filter(|tick| !ticks[*tick].0).collect();
        assert_eq!((gone[0], gone.len()), (30, 180));
        assert_near(ticks[30].1, 64.0, 0.1);
        assert_near(ticks[299].1, 256.0, 0.1);
    }
}

#[test]
fn a_run_over_crumbling_cells_is_level_and_crates_and_enemies_break_them_too() {
    for backend in BOTH {
        let mut game = start(
            &Sketch::new("P . . . . . . .\n# % % % % % % #"),
            backend,
            &[],
        );
        for (tick, player) in (1..).zip(play(&mut game, "80 right")) {
            assert_near(
                player.position.x,
                32.0 + f64::from(tick) * 320.0 / 60.0,
                0.1,
            );
            assert_near(player.position.y, 64.0, 0.1);
        }
        for scene in ["P . C\n# . %", "P . e\n# . %"] {
            let mut game = start(&Sketch::new(scene), backend, &[]);
            assert_eq!(when(&mut game, "60", Event::Crumbled { thing: 1 }).len(), 1);
        }
    }
}
