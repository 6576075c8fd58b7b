//! The route search in a world that reacts: it finds the way where there is one, and only there.

use crate::command::Folder;
use crate::course::{Course, TILE, reacting};
use crate::route::{BUDGET, check_in, start};

#[track_caller]
fn verdict_of(map: &str, budget: &str, physics: &str) -> String {
    let folder = Folder::new();
    let map = check_in(&folder, map, budget, &["--physics", physics]);
    map["route"]["verdict"].as_str().unwrap().to_owned()
}

/// Asserts that a level can be finished with `with`, and is given up on with `without`.
#[track_caller]
fn needs<T>(physics: &[&str], [with, without]: [T; 2], level: impl Fn(&mut Course, &T)) {
    for (choice, expected) in [(with, "finishable"), (without, "not_found")] {
        let mut course = start();
        level(&mut course, &choice);
        let map = course.ground(2.0 * TILE).finish();
        for physics in physics {
            assert_eq!(verdict_of(&map, BUDGET, physics), expected, "{physics}");
        }
    }
}

const BOTH: &[&str] = &["engine", "stepper"];

fn small(x: f64, y: f64) -> [f64; 4] {
    [x, y - 48.0, 48.0, 48.0]
}

#[test]
fn a_key_is_gone_back_for_unless_it_is_behind_its_own_gate() {
    needs(
        BOTH,
        [small(-9.0 * TILE, -4.0 * TILE), small(TILE, 0.0)],
        |course, key| {
            let target = course.ground(8.0 * TILE).gate();
            course
                .put("ladder", [-2.0 * TILE, -4.0 * TILE, TILE, 4.0 * TILE], "")
                .put("solid", [-10.0 * TILE, -4.0 * TILE, 8.0 * TILE, 32.0], "")
                .put("key", *key, &target);
        },
    );
}

#[test]
fn a_timed_gate_is_run_for_only_if_there_is_time() {
    needs(BOTH, [2.5, 1.5], |course, time| {
        let target = course.ground(11.0 * TILE).gate();
        let lever = small(-11.0 * TILE, -2.0 * TILE);
        course.put("lever", lever, &format!("{target} time={time}"));
    });
}

#[test]
fn a_plate_needs_a_crate_pushed_onto_it() {
    needs(&["engine"], ["crate", "decor"], |course, class| {
        let target = course.ground(10.0 * TILE).gate();
        course.put(class, [-9.0 * TILE, -TILE, TILE, TILE], "").put(
            "plate",
            [-5.0 * TILE, -8.0, TILE, 8.0],
            &target,
        );
    });
}

#[test]
fn a_wide_pit_is_swum_across() {
    needs(BOTH, ["water", "decor"], |course, class| {
        course
            .put(class, [0.0, 16.0, 10.0 * TILE, 2.5 * TILE], "")
            .gap(10.0 * TILE);
    });
}

#[test]
fn a_pit_is_crossed_by_a_stomp_unless_the_enemy_is_spiky() {
    needs(BOTH, [false, true], |course, spiky| {
        let path = course.path([0.0, TILE]);
        course
            .put(
                "enemy",
                [3.0 * TILE, 0.0, TILE, 48.0],
                &format!("{path} spiky={spiky}"),
            )
            .gap(6.5 * TILE);
    });
}

#[test]
fn a_spiky_enemy_is_jumped_over_if_the_roof_leaves_room() {
    needs(BOTH, [3.0, 1.2], |course, clearance| {
        course
            .rise(-TILE / 2.0)
            .ground(TILE)
            .roof(8.0 * TILE, clearance * TILE)
            .put("solid", [0.0, -12.0, 8.0, 12.0], "")
            .put("solid", [7.5 * TILE, -12.0, 8.0, 12.0], "")
            .put("enemy", small(4.0 * TILE, 0.0), "spiky=true")
            .ground(8.0 * TILE);
    });
}

#[test]
fn a_gate_in_a_closed_room_seals_nothing_off_but_rock_does() {
    for (class, expected) in [("gate", "finishable"), ("solid", "sealed_off")] {
        let mut course = start();
        course.put("solid", [-4.0 * TILE, -3.0 * TILE, 9.0 * TILE, TILE], "");
        let target = course
            .put(class, [0.0, -2.0 * TILE, TILE, 2.0 * TILE], "")
            .target();
        if class == "gate" {
            course.put("lever", small(-TILE, 0.0), &target);
        }
        let map = course.ground(3.0 * TILE).finish();
        assert_eq!(verdict_of(&map, BUDGET, "engine"), expected);
    }
}

#[test]
fn nearly_every_generated_level_that_reacts_is_solved() {
    let count = crate::sampling::sample(60);
    let unsolved = (0..count).filter(|&seed| {
        let on_engine = seed % 4 == 0;
        let physics = if on_engine { "engine" } else { "stepper" };
        verdict_of(&reacting(seed, 3, on_engine), "150000", physics) != "finishable"
    });
    let unsolved: Vec<u64> = unsolved.collect();
    assert!(unsolved.len() as u64 <= count / 20, "seeds {unsolved:?}");
}
