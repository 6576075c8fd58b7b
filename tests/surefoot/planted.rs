//! Generated levels that each have one planted fault, and their harmless twins.

use fastrand::Rng;
use serde_json::Value;
use surefoot::game::{Backend, Game, State};
use surefoot::map::Level;

use crate::command::Folder;
use crate::course::{Course, TILE};
use crate::route::codes;

/// The finding that each kind of fault should get.
pub const KINDS: [&str; 9] = [
    "dead_end",
    "dead_end",
    "dead_end",
    "dead_end",
    "skippable",
    "skippable",
    "locked_out",
    "tight_stretch",
    "tight_stretch",
];

fn small(x: f64, y: f64) -> [f64; 4] {
    [x, y - 48.0, 48.0, 48.0]
}

/// A lever and its door in a tunnel of this length.
fn timed_door(course: &mut Course, long: f64, ticks: u32) -> &mut Course {
    let target = course.roof(long, TILE).ground(long).gate();
    course.put(
        "lever",
        small(TILE - long, 0.0),
        &format!("{target} time={}", f64::from(ticks) / 60.0),
    )
}

/// The least time with which holding right gets through that door.
fn least_time(long: f64, backend: Backend) -> u32 {
    let folder = Folder::new();
    let is_too_short = |&ticks: &u32| {
        let map = timed_door(&mut Course::new(12, 9), long, ticks)
            .ground(TILE)
            .finish();
        let level = Level::load(folder.write("map.tmx", map)).unwrap();
        let mut game = Game::new(level.into(), Default::default(), backend);
        (0..400).for_each(|_| game.step("right".parse().unwrap()));
        game.player().state != State::Won
    };
    Vec::from_iter(1..256).partition_point(is_too_short) as u32 + 1
}

/// A folder with `map.tmx`: an obstacle, then the fault of this seed's kind or its twin, then another.
pub fn planted(seed: u64, is_faulty: bool, backend: Backend) -> Folder {
    let (mut random, mut course, folder) =
        (Rng::with_seed(seed), Course::new(48, 28), Folder::new());
    course.obstacle(&mut random, false);
    let either = random.bool();
    let mut tiles =
        |least: f64, most: f64| ((least + random.f64() * (most - least)) * TILE).round();
    let (deep, long, wide) = (tiles(3.0, 6.0), tiles(8.0, 13.0), tiles(2.0, 3.0));
    match seed as usize % KINDS.len() {
        // A checkpoint in a pit. The twin has a ladder, or leaves the way out to a retry.
        0 => {
            course.rise(-deep);
            if is_faulty || either {
                course.put("checkpoint", small(TILE, 0.0), "");
            }
            if !is_faulty && either {
                course.put("ladder", [0.0, -deep, TILE, deep], "");
            }
            course.ground(wide).rise(deep)
        }
        // A drop that can be taken without the key, to a checkpoint.
        1 => {
            let key = small(-long, -2.0 * TILE);
            (course
                .ground(long)
                .put("one_way", [-long, -2.0 * TILE, TILE, 16.0], ""))
            .put("key", key, "target=door")
            .rise(-deep);
            if is_faulty || either {
                course.put("checkpoint", small(wide, 0.0), "");
            }
            if !is_faulty && either {
                course.put("ladder", [0.0, -deep, TILE, deep], "");
            }
            (course.ground(long).roof(32.0, 2.0 * TILE)).put(
                "gate",
                [0.0, -2.0 * TILE, 32.0, 2.0 * TILE],
                "name=door",
            )
        }
        // A wall that rises behind the player for good, with the checkpoint on its wrong side.
        2 => {
            let checkpoint = if is_faulty { -2.0 * TILE } else { 2.0 * TILE };
            (course.roof(long, 2.0 * TILE).put(
                "solid",
                [0.0, -2.0 * TILE, 32.0, 2.0 * TILE],
                "name=wall",
            ))
            .put(
                "checkpoint",
                [checkpoint, -2.0 * TILE, 32.0, 2.0 * TILE],
                "",
            )
            .put(
                "trigger",
                [long / 2.0, -2.0 * TILE, 16.0, 2.0 * TILE],
                "target=wall",
            )
            .ground(long)
        }
        // A door to a room that has a checkpoint and no way back.
        3 => {
            let mut side = Course::new(12, 9);
            side.put("checkpoint", small(TILE, 0.0), "").ground(long);
            if !is_faulty {
                side.put("door", small(-TILE, 0.0), "to=map.tmx#side");
            }
            folder.write("side.tmx", side.tmx());
            course
                .put("door", small(TILE, 0.0), "name=side to=side.tmx")
                .ground(wide)
        }
        // A gate that can be jumped over, from the ground or from a shelf further back.
        kind @ (4 | 5) => {
            let height = if kind == 4 { 1.5 * TILE } else { 4.0 * TILE };
            course
                .put("key", small(TILE, 0.0), "target=door required=true")
                .ground(long + 3.0 * TILE);
            if kind == 5 {
                (course.put("ladder", [-long, -height, TILE, height], "")).put(
                    "one_way",
                    [TILE - long, -height, long - 3.0 * TILE, 16.0],
                    "",
                );
            }
            if !is_faulty {
                course.roof(32.0, height);
            }
            course.put("gate", [0.0, -height, 32.0, height], "name=door")
        }
        // A key or a lever behind its own gate.
        6 => {
            let target = course.ground(long).gate();
            let x = if is_faulty { wide } else { -wide };
            course
                .put(if either { "key" } else { "lever" }, small(x, 0.0), &target)
                .ground(long)
        }
        // A door that one idle tick shuts.
        7 => timed_door(
            &mut course,
            long,
            least_time(long, backend) + if is_faulty { 0 } else { 40 },
        ),
        // A fall through three slots in spikes.
        _ => {
            let slot = if is_faulty { 42.0 } else { 150.0 };
            for (floor, middle) in [(1.0, 130.0), (2.0, 200.0), (3.0, 130.0)] {
                let (y, right) = (floor * 5.0 * TILE - 2.0 * TILE, middle + slot / 2.0);
                (course.put("hazard", [0.0, y, middle - slot / 2.0, 32.0], "")).put(
                    "hazard",
                    [right, y, 6.0 * TILE - right, 32.0],
                    "",
                );
            }
            course
                .rise(-16.0 * TILE)
                .ground(6.0 * TILE)
                .roof(TILE, 2.0 * TILE)
        }
    }
    .ground(3.0 * TILE)
    .obstacle(&mut Rng::with_seed(!seed), false);
    folder.write("map.tmx", course.finish());
    folder
}

/// The codes of the errors and warnings. One seed in four is on the engine, which costs more.
fn findings(seed: u64, is_faulty: bool) -> Vec<String> {
    let backend = if seed.is_multiple_of(4) {
        Backend::Engine
    } else {
        Backend::Stepper
    };
    let folder = planted(seed, is_faulty, backend);
    // There is no route past a key that is locked out, so a whole budget would be spent in vain.
    let budget = if KINDS[seed as usize % KINDS.len()] == "locked_out" {
        "100000"
    } else {
        "600000"
    };
    let output = folder.run(&[
        "check",
        "map.tmx",
        "--json",
        "--physics",
        backend.name(),
        "--budget",
        budget,
    ]);
    let json: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    codes(&json["maps"][0])
        .into_iter()
        .map(str::to_owned)
        .collect()
}

/// The seeds whose fault is missed, and those whose twin is accused of anything.
fn mistakes(seeds: std::ops::Range<u64>) -> [Vec<(u64, Vec<String>)>; 2] {
    [true, false].map(|is_faulty| {
        let is_wrong = |(seed, found): &(u64, Vec<String>)| match is_faulty {
            true => !found
                .iter()
                .any(|it| it == KINDS[*seed as usize % KINDS.len()]),
            false => !found.is_empty(),
        };
        (seeds.clone())
            .map(|seed| (seed, findings(seed, is_faulty)))
            .filter(is_wrong)
            .collect()
    })
}

#[test]
fn each_kind_of_planted_fault_is_found_and_its_twin_is_not_accused() {
    assert_eq!(mistakes(0..KINDS.len() as u64), [[], []]);
}

#[test]
#[ignore = "takes minutes"]
fn nearly_all_of_a_hundred_planted_faults_are_found_and_hardly_a_twin_is_accused() {
    let [missed, accused] = mistakes(100..200);
    println!("missed: {missed:?}\naccused: {accused:?}");
    assert!(missed.len() <= 5 && accused.len() <= 2);
}
