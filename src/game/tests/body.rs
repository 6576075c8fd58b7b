//! The engine's sensor and two frictions do real work, and so does each assist.

use super::*;
use crate::game::State;
use crate::geometry::Rect;
use crate::map::Role;

fn yard() -> Sketch {
    Sketch::new(".\n.\n.\nP\n####################")
}

#[test]
fn with_little_stand_friction_the_player_slides_down_a_slope() {
    let slope = Sketch::new("....\n.../\n../#\n./##\n####").spawn(192.0, 121.4);
    let drift = |friction| {
        let run = play(&mut start(&slope, Backend::Engine, &[friction]), "60");
        (run[59].position - run[5].position).norm()
    };
    assert!(drift("stand_friction=100") < 0.1);
    assert!(drift("stand_friction=0.05") > 100.0);
}

#[test]
fn walk_friction_slows_a_run() {
    let run = |friction| {
        end(
            &mut start(&yard(), Backend::Engine, &[friction]),
            "120 right",
        )
        .position
        .x - 32.0
    };
    assert_near(run("walk_friction=0"), 640.0, 0.05);
    assert!(run("walk_friction=10") < 0.95 * 640.0);
}

#[test]
fn each_contact_has_its_own_friction() {
    let mut game = start(
        &Sketch::new("P#\n~#"),
        Backend::Engine,
        &["walk_friction=0.4"],
    );
    let mut frictions = |inputs| {
        play(&mut game, inputs);
        let mut contacts = game.inspect().contacts;
        contacts.sort_by(|a, b| a.normal.y.total_cmp(&b.normal.y));
        (contacts[0].friction, contacts[contacts.len() - 1].friction)
    };
    let (floor, wall) = frictions("60 right");
    assert_near(floor, 0.2, 1e-6);
    assert_eq!(wall, 0.0);
    assert_near(frictions("30").0, 10.0_f64.sqrt(), 1e-6);
}

#[test]
fn a_deeper_sensor_finds_the_ground_sooner() {
    let height_when_found = |depth| {
        let fall = play(
            &mut start(&yard().spawn(96.0, 100.0), Backend::Engine, &[depth]),
            "40",
        );
        256.0
            - fall
                .iter()
                .find(|player| player.on_ground)
                .unwrap()
                .position
                .y
    };
    assert!(height_when_found("sensor_depth=3") <= 3.0);
    assert!((25.0..=40.0).contains(&height_when_found("sensor_depth=40")));
}

#[test]
fn the_player_steers_in_the_air_except_in_the_tutorial() {
    for (backend, moved) in Backend::ALL.into_iter().zip([106.67, 106.67, 0.0]) {
        let player = end(
            &mut start(&yard(), backend, &[]),
            "5; 5 jump; 20 right jump",
        );
        assert_near(player.position.x - 32.0, moved, 0.1);
    }
}

#[test]
fn there_is_no_double_jump_and_holding_jump_does_not_repeat_it() {
    for backend in BOTH {
        let mut game = start(&yard(), backend, &[]);
        let run = play(&mut game, "20 jump; 1; 100 jump");
        assert!(run.iter().all(|player| player.position.y > 256.0 - 140.0));
        assert!(run[50..].iter().all(|player| player.on_ground));
    }
}

#[test]
fn a_step_higher_than_a_lip_stops_a_run() {
    let sketch = yard().block(Role::Solid, Rect::new(128.0, 246.0, 64.0, 10.0));
    for backend in BOTH {
        assert_near(
            end(&mut start(&sketch, backend, &[]), "60 right")
                .position
                .x,
            112.0,
            0.1,
        );
    }
}

#[test]
fn a_lip_on_a_slope_is_stepped_over() {
    let first = [(64.0, 256.0), (128.0, 192.0), (128.0, 256.0)];
    let second = [
        (128.0, 188.0),
        (192.0, 124.0),
        (900.0, 124.0),
        (900.0, 256.0),
        (128.0, 256.0),
    ];
    for backend in BOTH {
        let player = end(
            &mut start(&yard().rock(&first).rock(&second), backend, &[]),
            "60 right",
        );
        assert_near(player.position.y, 124.0, 0.1);
    }
}

#[test]
fn on_ice_a_run_builds_up_gradually() {
    for backend in BOTH {
        let run = play(
            &mut start(&Sketch::new("P\n~~~~~~~~~~"), backend, &[]),
            "40 right",
        );
        assert_near(run[9].velocity.x, 105.0, 0.1);
        assert_near(run[39].velocity.x, 320.0, 0.1);
    }
}

#[test]
fn a_jump_on_a_mover_comes_down_where_it_began() {
    let room = Sketch::new(&"....................\n".repeat(6)).spawn(160.0, 256.0);
    let sketch = room.mover(Rect::new(96.0, 256.0, 128.0, 16.0), (900.0, 0.0), 200.0);
    for backend in BOTH {
        let player = end(&mut start(&sketch, backend, &[]), "10; 50 jump");
        assert!(player.on_ground);
        assert_near(player.position.x, 360.0, 0.5);
    }
}

#[test]
fn down_and_jump_on_solid_ground_is_a_jump() {
    for backend in Backend::ALL {
        assert!(
            end(&mut start(&yard(), backend, &[]), "5; 10 down jump")
                .position
                .y
                < 200.0
        );
    }
}

#[test]
fn a_ladder_can_be_caught_hung_on_and_jumped_from() {
    let sketch = Sketch::new("..H..\n..H..\n..H..\nP.H..\n#####");
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        let caught = end(&mut game, "5 right; 18 right up jump");
        let hanging = end(&mut game, "30");
        assert_eq!(hanging.state, State::Climb);
        assert_near(hanging.position.y, caught.position.y, 0.01);
        let jumped = end(&mut game, "10 up jump");
        assert_eq!(jumped.state, State::Air);
        assert!(jumped.position.y < hanging.position.y - 90.0);
    }
}

#[test]
fn a_ladder_passes_through_one_way_platforms_both_ways() {
    let sketch = Sketch::new("...\n.H.\n.H.\n.H.\n###").spawn(96.0, 256.0);
    let sketch = sketch.block(Role::OneWay, Rect::new(0.0, 160.0, 192.0, 8.0));
    for backend in BOTH {
        let mut game = start(&sketch, backend, &[]);
        assert_near(end(&mut game, "80 up").position.y, 64.0, 0.1);
        assert_near(end(&mut game, "80 down").position.y, 256.0, 0.1);
    }
}

#[test]
fn a_crate_rests_on_a_one_way_and_returns_if_it_falls_off_the_map() {
    let mut game = start(&Sketch::new("PC...\n==..."), Backend::Engine, &[]);
    let shift = |game: &Game| game.poses()[0].shift;
    play(&mut game, "60");
    assert!(shift(&game).norm() < 0.5);
    play(&mut game, "28 right; 10 left; 25");
    assert!(shift(&game).y > 64.0);
    play(&mut game, "120");
    assert!(
        shift(&game).y > 64.0,
        "it waits while the player is in its place"
    );
    play(&mut game, "20 left");
    assert!(shift(&game).norm() < 0.5);
}

#[test]
fn pushing_a_crate_onto_a_bridge_flings_neither() {
    let banks = Sketch::new(".\nPC\n###.......###\n###.......###");
    let sketch = banks.thing(Role::Bridge, Rect::new(192.0, 128.0, 448.0, 12.0));
    let mut game = start(&sketch, Backend::Engine, &[]);
    let run = play(&mut game, "150 right");
    assert!(run.iter().all(|player| player.velocity.norm() < 500.0));
    let pushed = game.poses()[0].shift;
    assert!(pushed.x > 200.0 && pushed.y < 100.0, "{pushed}");
}

#[test]
fn a_bounce_gives_back_its_share_of_the_landing_speed() {
    for backend in BOTH {
        let run = play(
            &mut start(&Sketch::new(".\n*").spawn(32.0, -400.0), backend, &[]),
            "60",
        );
        let fastest_rise = run
            .iter()
            .map(|player| -player.velocity.y)
            .fold(0.0, f64::max);
        assert_near(fastest_rise, 1.3 * 900.0, 0.1);
    }
}

#[test]
fn a_seesaw_of_any_length_throws_the_player_as_high_as_their_top_speed_is_worth() {
    for (length, density) in [256.0, 320.0, 384.0, 448.0]
        .into_iter()
        .flat_map(|it| [(it, 2.0), (it, 4.0)])
    {
        let top = 1472.0 - length / 4.0;
        let sketch = Sketch::new(&format!("{}{}", ".\n".repeat(23), "#".repeat(20)))
            .spawn(480.0, top)
            .thing(Role::Seesaw, Rect::new(448.0, top, length, 16.0))
            .thing(Role::Crate, Rect::new(336.0 + length, 700.0, 96.0, 96.0))
            .density(density);
        let flight = play(&mut start(&sketch, Backend::Engine, &[]), "130");
        let fastest = (flight.iter())
            .min_by(|a, b| a.velocity.y.total_cmp(&b.velocity.y))
            .unwrap();
        let highest = flight
            .iter()
            .map(|it| it.position.y)
            .fold(f64::MAX, f64::min);
        let share = (fastest.position.y - highest) / (fastest.velocity.y.powi(2) / 4400.0);
        assert!(
            fastest.velocity.y < -800.0 && share > 0.95,
            "{length}, {density}: {share}"
        );
    }
}

#[test]
fn a_jump_just_after_a_landing_on_a_crate_is_an_ordinary_jump() {
    for (density, stack, wait) in [0.1, 1.0, 8.0]
        .into_iter()
        .flat_map(|it| [(it, 1, 0), (it, 1, 2), (it, 3, 1)])
    {
        let top = 1024.0 - 64.0 * f64::from(stack);
        let floor = Sketch::new(&format!("{}####", ".\n".repeat(16))).spawn(128.0, top - 400.0);
        let sketch = (0..stack).fold(floor, |sketch, storey| {
            let place = Rect::new(96.0, top + 64.0 * f64::from(storey), 64.0, 64.0);
            sketch.thing(Role::Crate, place).density(density)
        });
        let mut game = start(&sketch, Backend::Engine, &[]);
        while !end(&mut game, "1").on_ground {}
        (0..wait).for_each(|_| _ = end(&mut game, "1"));
        let from = game.player().position.y;
        let highest = play(&mut game, "40 jump")
            .iter()
            .map(|it| it.position.y)
            .fold(f64::MAX, f64::min);
        assert_near(from - highest, 139.03, 2.0);
    }
}

#[test]
fn a_player_whom_a_belt_presses_between_a_crate_and_a_wall_jumps_as_ever() {
    let sketch = Sketch::new(".....#\n.....#\n.....#\n.....#\n......").spawn(290.0, 256.0);
    let sketch = sketch.conveyor(Rect::new(0.0, 256.0, 320.0, 64.0), 100.0);
    let sketch = sketch.thing(Role::Crate, Rect::new(100.0, 192.0, 64.0, 64.0));
    let mut game = start(&sketch, Backend::Engine, &[]);
    assert_near(end(&mut game, "150").position.x, 304.0, 0.1);
    let highest = play(&mut game, "30 jump")
        .iter()
        .map(|it| it.position.y)
        .fold(f64::MAX, f64::min);
    // The crate slides under the round feet as they rise, and adds a little.
    assert_near(256.0 - highest, 139.03, 3.0);
}

#[test]
fn legs_that_gain_speed_slowly_walk_off_a_belt_that_presses_them_on_a_body() {
    let sketch = Sketch::new(".......#\n.......#\n.......#\n........").spawn(300.0, 192.0);
    let sketch = sketch.conveyor(Rect::new(0.0, 192.0, 448.0, 64.0), 200.0);
    let sketch = sketch.thing(Role::Crate, Rect::new(384.0, 128.0, 64.0, 64.0));
    let mut game = start(&sketch, Backend::Engine, &["preset=weighty"]);
    assert_near(end(&mut game, "60").position.x, 368.0, 1.0);
    assert!(end(&mut game, "60 left").position.x < 300.0);
}
