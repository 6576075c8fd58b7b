//! What breaks a breakable, and what a thing's end turns on.

use super::*;
use crate::geometry::Rect;
use crate::map::{Role, Shape};

const DASH: &[&str] = &["dash_speed=900"];

const CEILING: &str = "
    . . .
    X X X
    . . .
    . P .
    # # #
";

const WALL: &str = "
    # # # # # # # # # #
    P . . X X . . . . .
    # # # # # # # # # #
";

fn broken(game: &Game) -> Vec<usize> {
    let things = 0..game.level().things().len();
    things.filter(|&it| !game.is_present(it)).collect()
}

#[test]
fn a_rising_head_breaks_the_cell_over_it_and_is_stopped() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new(CEILING), backend, &[]);
        let heights = watch(&mut game, "5; 40 jump", |it| it.player().position.y);
        assert_eq!(broken(&game), [1], "{backend}");
        let highest = heights.into_iter().fold(f64::INFINITY, f64::min);
        assert!(
            highest - game.player().size.y > 120.0,
            "{backend}: {highest}"
        );
        let through = watch(&mut game, "20; 40 jump", |it| it.player().position.y);
        assert!(through.iter().any(|y| *y < 130.0), "{backend}");
    }
}

#[test]
fn it_is_merged_with_the_ground_and_leaves_a_hole_in_that() {
    let mut game = start(&Sketch::new("P . .\n# X #"), Backend::Engine, &[]);
    let corners =
        |game: &Game| Vec::from_iter(game.terrain().outlines().iter().map(|it| it.points.len()));
    assert_eq!(corners(&game), [4]);
    game.hurt(0);
    assert_eq!(corners(&game), [4, 4]);
}

#[test]
fn walking_into_it_and_landing_on_it_break_nothing() {
    let field = Sketch::new("P . . .\n.\n.\n.\n. . . X\nX X X X");
    for backend in BOTH {
        let mut game = start(&field, backend, &[]);
        play(&mut game, "60; 90 right");
        assert_eq!(broken(&game), [0; 0], "{backend}");
    }
}

#[test]
fn a_dash_goes_through_a_wall_and_spares_the_floor() {
    let sketch =
        Sketch::new(&WALL.replace("# # # # # # # # # #\n    P", "X X X X X X X X X X\n    P"));
    let ends = BOTH.map(|backend| {
        let mut game = start(&sketch, backend, DASH);
        let x = end(
            &mut game,
            "40 right; 20 right action; 20 right; 20 right action",
        )
        .position
        .x;
        assert_eq!(broken(&game), [10, 11], "{backend}");
        x
    });
    assert!(ends[0] > 320.0, "{ends:?}");
    assert_near(ends[0], ends[1], 2.0);
}

#[test]
fn a_crate_breaks_it_only_if_it_is_fast_and_heavy() {
    for (backend, (drop, density, breaks)) in BOTH.into_iter().flat_map(|it| {
        [(200.0, 1.0, true), (40.0, 4.0, false), (200.0, 0.2, false)].map(|case| (it, case))
    }) {
        let sketch = Sketch::new("P\n.\n.\n.\n.\n# # X #\n# # # #")
            .thing(Role::Crate, Rect::new(132.0, 264.0 - drop, 56.0, 56.0))
            .density(density);
        let mut game = start(&sketch, backend, &[]);
        play(&mut game, "120");
        assert_eq!(
            !game.is_present(0),
            breaks,
            "{backend}: {drop} px at {density}"
        );
        assert_near(middle(&game, 1).y, if breaks { 356.0 } else { 292.0 }, 1.0);
    }
}

#[test]
fn an_object_breaks_as_a_cell_does_and_stays_broken_through_a_death() {
    let sketch =
        Sketch::new("P\n#\n#\n# # # #").thing(Role::Breakable, Rect::new(64.0, 64.0, 128.0, 32.0));
    for backend in Backend::ALL {
        let mut game = start(&sketch, backend, &[]);
        assert_near(end(&mut game, "20 right; 30").position.y, 64.0, 0.5);
        assert_eq!(
            when(&mut game, "#@ hurt 0; 60", Event::Broken { thing: 0 }),
            [51]
        );
        assert_near(game.player().position.y, 192.0, 0.5);
        let after = end(&mut game, "#@ retry; 60; 20 right; 60");
        assert_near(after.position.y, 192.0, 0.5);
    }
}

#[test]
fn each_hit_takes_one_health_and_the_last_opens_the_target() {
    let sketch = Sketch::new(".\n.\n.\nP\n# # #")
        .thing(Role::Gate, Rect::new(128.0, 192.0, 32.0, 64.0))
        .thing(Role::Breakable, Rect::new(0.0, 64.0, 64.0, 64.0))
        .with(|it| it.parts.health = 3)
        .target(&[0]);
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        for left in [2, 1, 0] {
            assert!(game.is_present(0));
            play(&mut game, "5; 30 jump; 20");
            assert_eq!(game.health_of(1), left, "{backend}");
        }
        play(&mut game, "#@ retry; 60");
        assert_eq!(broken(&game), [0, 1]);
    }
}

#[test]
fn an_enemy_takes_a_hit_for_each_stomp_and_comes_back_unless_it_has_a_target() {
    let arena = Sketch::new("P\n.\n.\n.\n# # #")
        .thing(Role::Gate, Rect::new(128.0, 192.0, 32.0, 64.0))
        .thing(Role::Enemy, Rect::new(12.0, 216.0, 40.0, 40.0))
        .speed(0.0)
        .with(|it| it.parts.health = 2);
    for (backend, has_target) in BOTH.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let sketch = if has_target {
            arena.clone().target(&[0])
        } else {
            arena.clone()
        };
        let mut game = start(&sketch, backend, &[]);
        let mut events = watch(&mut game, "120", |it| it.events().to_vec()).concat();
        events.retain(|it| {
            matches!(
                it,
                Event::Damaged { .. } | Event::Stomped { .. } | Event::Died
            )
        });
        assert_eq!(
            events,
            [Event::Damaged { thing: 1 }, Event::Stomped { thing: 1 }]
        );
        play(&mut game, "#@ retry; 32");
        assert_eq!([0, 1].map(|it| game.is_present(it)), [!has_target; 2]);
        assert_eq!(game.health_of(1), if has_target { 0 } else { 2 });
    }
}

#[test]
fn a_trigger_and_a_coin_turn_their_targets_on_for_good() {
    for (backend, role) in BOTH
        .into_iter()
        .flat_map(|it| [(it, Role::Trigger), (it, Role::Coin)])
    {
        let sketch = Sketch::new("P . . . . .\n# # # # # #")
            .thing(Role::Gate, Rect::new(256.0, 0.0, 32.0, 64.0))
            .thing(role, Rect::new(128.0, 0.0, 32.0, 64.0))
            .target(&[0]);
        let mut game = start(&sketch, backend, &[]);
        assert!(
            end(&mut game, "90 right").position.x > 300.0,
            "{backend}, {role}"
        );
        play(&mut game, "#@ retry; 60");
        assert!(!game.is_present(0) && game.is_on(0));
    }
}

fn wedge(sketch: Sketch, corners: [[f64; 2]; 3]) -> Sketch {
    let shape = Shape::polygon(Role::Breakable, corners);
    (sketch.thing(Role::Breakable, shape.bounds())).with(|it| it.shapes = vec![shape.clone()])
}

#[test]
fn a_corner_breaks_a_slope() {
    let room = Sketch::new(".\n.\n.\n. P\n# # # # # #");
    for (backend, rise) in BOTH.into_iter().flat_map(|it| [(it, 40.0), (it, 128.0)]) {
        let roof = [[32.0, 150.0 - rise], [160.0, 150.0 - rise], [160.0, 150.0]];
        let mut game = start(&wedge(room.clone(), roof), backend, &[]);
        play(&mut game, "10; 30 jump");
        assert_eq!(broken(&game), [0], "{backend}: a head, at {rise}");

        let ramp = [[192.0, 256.0], [320.0, 256.0], [320.0, 256.0 - rise]];
        let under =
            wedge(room.clone(), ramp).thing(Role::Crate, Rect::new(224.0, -200.0, 64.0, 64.0));
        let mut game = start(&under, backend, &[]);
        play(&mut game, "60");
        assert_eq!(broken(&game), [0], "{backend}: a crate, at {rise}");
    }
}

#[test]
fn a_dash_spares_the_ramp_that_it_runs_up_and_what_is_behind_a_wall() {
    let floor = Sketch::new(".\n.\nP\n# # # # # # # # # #");
    let ramp = wedge(
        floor.clone(),
        [[96.0, 192.0], [160.0, 192.0], [160.0, 128.0]],
    );
    let ramp = wedge(ramp, [[160.0, 128.0], [224.0, 128.0], [224.0, 64.0]]);
    let ramp = ramp.thing(Role::Breakable, Rect::new(160.0, 128.0, 64.0, 64.0));
    let walled = |role| {
        (floor
            .clone()
            .thing(Role::Breakable, Rect::new(128.0, 64.0, 64.0, 128.0)))
        .thing(role, Rect::new(122.0, 64.0, 6.0, 128.0))
    };
    for backend in BOTH {
        let mut game = start(&ramp, backend, DASH);
        let highest = watch(&mut game, "5; 14 right action", |it| it.player().position.y);
        assert!(highest.iter().any(|y| *y < 120.0), "{backend}: {highest:?}");
        assert_eq!(broken(&game), [0; 0], "{backend}");
        for (role, lost) in [(Role::Gate, 0), (Role::Breakable, 2)] {
            let mut game = start(&walled(role), backend, DASH);
            let x = end(&mut game, "5; 14 right action").position.x;
            assert_eq!(
                (broken(&game).len(), x > 128.0),
                (lost, lost > 0),
                "{backend}: {role}"
            );
        }
    }
}

#[test]
fn a_respawn_is_beside_the_hole_where_its_ground_was() {
    for backend in BOTH {
        let mut game = start(&Sketch::new(". . P . .\n# # X ^ #"), backend, &[]);
        play(&mut game, "#@ hurt 0; 300");
        let player = game.player();
        assert!(
            game.deaths() == 1 && player.position.x < 128.0,
            "{backend}: {player:?}"
        );
    }
}

#[test]
fn a_solid_that_is_made_on_the_player_moves_them_out() {
    let sketch =
        Sketch::new(".\n. P . .\n# # # #").thing(Role::Gate, Rect::new(192.0, 0.0, 64.0, 64.0));
    let ends = BOTH.map(|backend| {
        end(
            &mut start(&sketch, backend, &[]),
            "1; #@ make 0 130,100; 30 right",
        )
        .position
    });
    assert!(
        ends[0].x < 98.0 && (ends[0] - ends[1]).norm() < 2.0,
        "{ends:?}"
    );
}
