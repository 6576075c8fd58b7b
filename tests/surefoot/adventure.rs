//! `check` and `compare` on levels with gains, health, shots, makers and talk.

use serde_json::Value;

use crate::command::Folder;
use crate::course::TILE;
use crate::quest::{KINDS, NEEDING_MEANS, Quest, TUNING, generated};
use crate::route::{check, check_in, codes, start};

fn searched(map: &str, budget: &str, physics: &str) -> Value {
    let flags = [&TUNING[..], &["--physics", physics]].concat();
    check_in(&Folder::new(), map, budget, &flags)
}

fn is_solved(map: &str, budget: &str, physics: &str) -> bool {
    searched(map, budget, physics)["route"]["verdict"] == "finishable"
}

/// The seeds of those that are not solved. One in four is on the engine, which costs more.
fn unsolved(count: u64, budget: &str) -> Vec<u64> {
    let physics = |seed| if seed % 4 == 0 { "engine" } else { "stepper" };
    Vec::from_iter((0..count).filter(|&seed| !is_solved(&generated(seed), budget, physics(seed))))
}

#[test]
fn each_challenge_is_met_with_its_means_and_not_without() {
    let is_passed = |kind: u32, has_means, budget| {
        let map = Quest::new(kind.into(), has_means).challenge(kind).finish(0);
        is_solved(&map, budget, "stepper")
    };
    let wrong = (0..KINDS).filter(|&kind| {
        !is_passed(kind, true, "100000")
            || (kind < NEEDING_MEANS && is_passed(kind, false, "15000"))
    });
    assert_eq!(Vec::from_iter(wrong), [0; 0]);
}

#[test]
fn a_sample_of_the_generated_adventures_is_solved() {
    assert_eq!(unsolved(crate::sampling::sample(8), "600000"), [0; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn nearly_all_of_a_hundred_generated_adventures_are_solved() {
    let unsolved = unsolved(100, "600000");
    println!("unsolved: {unsolved:?}");
    assert!(unsolved.len() <= 5);
}

#[test]
fn a_move_is_fetched_from_behind_the_start() {
    let mut course = start();
    course.x = 0.0;
    course.put(
        "pickup",
        [0.0, -2.5 * TILE, 32.0, 32.0],
        "gives=air_jumps=1",
    );
    let map = course.ground(30.0 * TILE).rise(3.5 * TILE).finish();
    assert!(is_solved(&map, "100000", "engine"));
}

#[test]
fn an_original_is_not_blamed_for_where_it_lies_and_its_copy_can_be_the_only_exit() {
    let mut course = start();
    for (x, class) in [(0.0, "coin"), (TILE, "checkpoint"), (2.0 * TILE, "exit")] {
        let makes = course.original(class, 32.0, "");
        course.put("breakable", [x, -2.5 * TILE, TILE, TILE], &makes);
    }
    let map = check(&course.ground(4.0 * TILE).tmx(), &[]);
    assert_eq!(map["route"]["verdict"], "finishable");
    assert_eq!(codes(&map), [""; 0]);
}

#[test]
fn only_a_pickup_that_is_out_of_reach_is_reported() {
    for (height, expected) in [(TILE, &[][..]), (6.0 * TILE, &["unreached_pickup"])] {
        let mut course = start();
        course.put(
            "pickup",
            [-TILE, -height, 32.0, 32.0],
            "gives=run_speed=400",
        );
        assert_eq!(
            codes(&check(&course.finish(), &["--physics", "stepper"])),
            expected
        );
    }
}

#[test]
fn a_comparison_shows_a_boss_and_its_bullets() {
    let mut quest = Quest::new(1, true);
    quest.challenge(7).challenge(9).challenge(17).challenge(18);
    let folder = Folder::new();
    folder.write("map.tmx", quest.finish(2));
    folder.write("moves.txt", "60 right attack\n200");
    let compare = [
        "compare",
        "map.tmx",
        "--inputs",
        "moves.txt",
        "--html",
        "page.html",
    ];
    let flags = [&TUNING[..], &["--set", "shot_speed=300"]].concat();
    folder.run(&[&compare[..], &flags].concat()).ok();
    let page = folder.read("page.html");
    assert!(page.contains("class=\"enemy ") && page.contains("class=\"hazard "));
}
