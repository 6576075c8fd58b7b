//! Enemies walk, turn, kill and are removed.

use super::*;
use crate::geometry::Rect;
use crate::map::Role;

fn xs(game: &mut Game, inputs: &str) -> Vec<f64> {
    watch(game, inputs, |game| middle(game, 0).x)
}

fn range(values: &[f64]) -> [f64; 2] {
    [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap())
}

const SHELF: &str = "
    P . . . . . . .
    # . # . . e . .
    # . # # # # # .";

#[test]
fn an_enemy_walks_left_first_and_turns_at_walls_and_ledges() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new(SHELF), backend, &[]);
        let xs = xs(&mut game, "900");
        assert_near(xs[59], 352.0 - 96.0, 2.0);
        assert_near(range(&xs)[0], 212.0, 0.5);
        assert_near(range(&xs)[1], 428.0, 2.0);
        assert!(game.is_present(0));
    }
}

#[test]
fn a_wide_enemy_turns_when_its_nose_meets_the_wall() {
    let sketch = Sketch::new(&SHELF.replace('e', "."))
        .thing(Role::Enemy, Rect::new(300.0, 108.0, 80.0, 20.0));
    for backend in BOTH {
        assert_near(
            range(&xs(&mut start(&sketch, backend, &[]), "400"))[0],
            232.0,
            2.0,
        );
    }
}

#[test]
fn an_enemy_walks_over_hills_and_does_not_step_down_a_tile() {
    let sketch = Sketch::new(
        r"
        P . . . . . . . . . .
        # . . / \ . a A \ e .
        # . # # # # # # # # .
        # # # # # # # # # # #",
    );
    for backend in BOTH {
        let [left, right] = range(&xs(&mut start(&sketch, backend, &[]), "700"));
        assert_near(left, 148.0, 2.0);
        assert_near(right, 620.0, 2.0);
    }
}

#[test]
fn an_enemy_falls_onto_a_mover_and_rides_it() {
    let sketch = Sketch::new("P . e . . . . . . .\n#\n#\n#").mover(
        Rect::new(64.0, 160.0, 192.0, 16.0),
        (320.0, 40.0),
        100.0,
    );
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        let off = watch(&mut game, "900", |game| middle(game, 0) - middle(game, 1));
        assert!(
            off[30..]
                .iter()
                .all(|it| it.x.abs() < 80.0 && (it.y + 28.0).abs() < 0.5),
            "{backend}"
        );
        assert!(game.is_present(0));
    }
}

#[test]
fn a_hazard_a_pit_or_a_falling_crate_removes_an_enemy() {
    let defeated = Event::Defeated { thing: 0 };
    for backend in BOTH {
        for scene in ["P . ^ . e\n#####", "P . e\n#\n#"] {
            let mut game = start(&Sketch::new(scene), backend, &[]);
            assert_eq!(when(&mut game, "200", defeated).len(), 1, "{backend}");
            assert!(!game.is_present(0));
        }
    }
    let yard = |top| {
        Sketch::new("P\n#\n# . . . . e\n######")
            .thing(Role::Crate, Rect::new(280.0, top, 48.0, 48.0))
    };
    assert_eq!(
        when(
            &mut start(&yard(-60.0), Backend::Engine, &[]),
            "60",
            defeated
        )
        .len(),
        1
    );
    let mut beside = start(&yard(144.0), Backend::Engine, &[]);
    assert_eq!(when(&mut beside, "300", defeated), [0; 0]);
    assert_near(middle(&beside, 1).x, 304.0, 1.0);
}

#[test]
fn its_touch_kills_but_not_in_the_second_after_a_respawn() {
    for backend in Backend::ALL {
        let mut game = start(&Sketch::new(". . P e\n####"), backend, &[]);
        let died = when(&mut game, "130", Event::Died);
        assert!(died[1] >= died[0] + 30 + 60, "{backend}: {died:?}");
        assert_near(died[0] as f64, 19.0, 1.5);
    }
}

#[test]
fn a_stomp_is_forgiving_and_a_held_jump_bounces_higher() {
    let post = |x| {
        Sketch::new(".\n.\n.\n. . e .\n####")
            .speed(0.0)
            .spawn(x, 100.0)
    };
    for backend in BOTH {
        let top = |x, inputs| {
            let mut game = start(&post(x), backend, &[]);
            let ys = watch(&mut game, inputs, |game| game.player().position.y);
            assert_eq!((game.deaths(), game.is_present(0)), (0, false));
            range(&ys[20..])[0]
        };
        let (plain, held) = (top(160.0, "70"), top(160.0, "70 jump"));
        assert!(plain < 185.0 && held < plain - 60.0, "{plain} {held}");
        assert_near(top(160.0 + 36.0 + 5.0, "70"), plain, 0.1);

        let mut game = start(&post(160.0).spiky(), backend, &[]);
        assert_eq!(when(&mut game, "30", Event::Died).len(), 1);
    }
}

#[test]
fn an_enemy_on_a_path_flies_can_be_stomped_and_is_back_after_a_respawn() {
    let sketch = Sketch::new(".\n.\ne . . .\n.\n####")
        .path((128.0, 0.0), 60.0)
        .spawn(50.0, 60.0);
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        assert_eq!(when(&mut game, "60", Event::Stomped { thing: 0 }).len(), 1);
        assert!(!game.is_present(0));
        play(&mut game, "#@ retry; 32");
        assert!(game.is_present(0));
        assert_near(middle(&game, 0).y, 172.0, 0.01);
    }
}

#[test]
fn enemies_may_be_removed_from_a_mover_and_outlive_a_swap_while_the_player_is_dead() {
    let sketch = Sketch::new("P . e . . . ^\n#\n#\n# # # # # e #\n#######")
        .mover(Rect::new(96.0, 64.0, 128.0, 16.0), (320.0, 0.0), 200.0)
        .thing(Role::Hazard, Rect::new(460.0, 0.0, 16.0, 64.0));
    let mut game = start(&sketch, Backend::Stepper, &["respawn_time=60"]);
    play(&mut game, "#@ retry; 5; #@ physics engine; 200");
    assert!(!game.is_present(0) && game.is_present(1));
}

#[test]
fn a_swap_keeps_an_enemys_place_and_heading() {
    let mut game = start(&Sketch::new(SHELF), Backend::Engine, &[]);
    let plain = xs(&mut game.clone(), "400");
    let swapped = xs(
        &mut game,
        "150; #@ physics stepper; 100; #@ physics engine; 150",
    );
    plain
        .iter()
        .zip(swapped)
        .for_each(|(plain, swapped)| assert_near(swapped, *plain, 0.1));
}

#[test]
fn an_enemy_with_no_room_to_pace_stands_still_and_one_with_room_paces() {
    for (backend, room) in BOTH
        .into_iter()
        .flat_map(|it| [0.0, 4.0, 8.0, 24.0].map(|room| (it, room)))
    {
        let field =
            Sketch::new("P\n.\n.\n########").thing(Role::Enemy, Rect::new(280.0, 88.0, 40.0, 40.0));
        let (left, width) = (280.0 - room / 2.0, 40.0 + room);
        let pillar = (field.clone()).block(Role::Solid, Rect::new(left, 128.0, width, 64.0));
        let pen = (field.block(Role::Solid, Rect::new(200.0, 128.0, 200.0, 64.0)))
            .block(Role::Solid, Rect::new(left - 16.0, 64.0, 16.0, 64.0))
            .block(Role::Solid, Rect::new(left + width, 64.0, 16.0, 64.0));
        for sketch in [pillar, pen] {
            let seen = watch(&mut start(&sketch, backend, &[]), "120", |it| it.pose(0));
            let [least, most] = range(&Vec::from_iter(seen[60..].iter().map(|it| it.shift.x)));
            let has_turned = seen[60..].iter().any(|it| it.mirrored != seen[60].mirrored);
            assert_eq!(has_turned, room > 12.0, "{backend}, {room} px");
            assert_near(
                most - least,
                f64::from(has_turned) * room,
                0.05 + f64::from(has_turned) * 3.2,
            );
        }
    }
}
