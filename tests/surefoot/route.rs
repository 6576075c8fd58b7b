//! The route search solves puzzles, and proves each with a replay that wins.

use serde_json::Value;

use crate::command::Folder;
use crate::course::{Course, TILE, generated};

/// Enough for every small puzzle here, and little enough that a search in vain is quick.
pub const BUDGET: &str = "40000";

pub fn start() -> Course {
    Course::new(12, 9)
}

/// One map's JSON. A `finishable` verdict must come with a witness that wins.
#[track_caller]
pub fn check(map: &str, flags: &[&str]) -> Value {
    check_in(&Folder::new(), map, BUDGET, flags)
}

#[track_caller]
pub fn check_in(folder: &Folder, map: &str, budget: &str, flags: &[&str]) -> Value {
    folder.write("map.tmx", map);
    let args = [
        "check",
        "map.tmx",
        "--json",
        "--witness",
        "route.txt",
        "--budget",
        budget,
    ];
    let outcome = folder.run(&[&args, flags].concat());
    let json: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let map = json["maps"][0].clone();
    let verdict = map["route"]["verdict"].as_str().unwrap();
    assert_eq!(
        outcome.code,
        Some(i32::from(matches!(verdict, "not_found" | "sealed_off"))),
        "{map:#}"
    );
    assert_eq!(
        folder.path().join("route.txt").exists(),
        verdict == "finishable"
    );
    if verdict == "finishable" {
        let trace = folder
            .run(&[&["run", "map.tmx", "--inputs", "route.txt"], flags].concat())
            .ok();
        assert!(trace.lines().last().unwrap().contains("won"));
    }
    map
}

#[track_caller]
pub fn verdict(course: &mut Course, flags: &[&str]) -> String {
    check(&course.finish(), flags)["route"]["verdict"]
        .as_str()
        .unwrap()
        .to_owned()
}

pub fn codes(map: &Value) -> Vec<&str> {
    let problems = map["problems"].as_array().unwrap();
    problems
        .iter()
        .map(|problem| problem["code"].as_str().unwrap())
        .collect()
}

/// The largest size up to `most` at which holding right wins, with a full jump at the best tick.
fn limit(physics: &str, most: u32, course: impl Fn(f64) -> String) -> f64 {
    use surefoot::game::{Game, Input, State};
    let folder = Folder::new();
    let wins = |size: &u32| {
        let level = surefoot::map::Level::load(folder.write("map.tmx", course(f64::from(*size))));
        let start = Game::new(
            level.unwrap().into(),
            Default::default(),
            physics.parse().unwrap(),
        );
        (30..42).any(|takeoff| {
            let (mut game, mut input) = (start.clone(), Input::default());
            input.right = true;
            for tick in 0..130 {
                input.jump = tick >= takeoff;
                game.step(input);
            }
            game.player().state == State::Won
        })
    };
    (1..=most).collect::<Vec<_>>().partition_point(wins) as f64
}

#[test]
fn the_widest_gap_is_crossed_with_a_warning_and_a_wider_one_is_not() {
    let gap = |width| start().gap(width).finish();
    for physics in ["engine", "stepper"] {
        let (widest, flags) = (limit(physics, 512, gap), ["--physics", physics]);
        assert!(
            codes(&check(&gap(widest), &flags)).contains(&"tight_jump"),
            "{physics} {widest}"
        );
        assert_eq!(
            codes(&check(&gap(widest - 32.0), &flags)),
            [""; 0],
            "{physics}"
        );
        assert_eq!(
            codes(&check(&gap(widest + 8.0), &flags)),
            ["not_found"],
            "{physics}"
        );
    }
}

#[test]
fn the_highest_wall_is_climbed_and_a_higher_one_is_not() {
    let wall = |height| start().ground(TILE).rise(height).finish();
    for physics in ["engine", "stepper"] {
        let (highest, flags) = (limit(physics, 256, wall), ["--physics", physics]);
        assert_eq!(
            check(&wall(highest), &flags)["route"]["verdict"],
            "finishable",
            "{physics}"
        );
        assert_eq!(
            codes(&check(&wall(highest + 4.0), &flags)),
            ["not_found"],
            "{physics}"
        );
    }
}

#[test]
fn a_tight_jump_with_an_easier_way_round_is_no_warning() {
    let widest = limit("stepper", 512, |width| start().gap(width).finish());
    let mut course = start();
    course.put("ladder", [-4.0 * TILE, -5.0 * TILE, TILE, 5.0 * TILE], "");
    course.put(
        "solid",
        [-3.0 * TILE, -5.0 * TILE, 3.0 * TILE + widest, 32.0],
        "",
    );
    assert_eq!(
        codes(&check(
            &course.gap(widest).finish(),
            &["--physics", "stepper"]
        )),
        [""; 0]
    );
}

#[test]
fn a_cliff_needs_the_crate_pushed_to_it() {
    let cliff = |class| {
        let mut course = start();
        course
            .put(class, [0.0, -TILE, TILE, TILE], "")
            .ground(7.0 * TILE)
            .rise(3.0 * TILE)
            .finish()
    };
    for physics in ["engine", "stepper"] {
        let map = check(&cliff("crate"), &["--physics", physics]);
        assert_eq!(map["route"]["verdict"], "finishable", "{physics}");
    }
    assert_eq!(check(&cliff("decor"), &[])["route"]["verdict"], "not_found");
}

#[test]
fn each_backend_that_is_named_gets_its_own_verdict() {
    // The tutorial's sensor takes a wall for ground, so it can jump up one that is too high.
    let folder = Folder::new();
    folder.write("map.tmx", start().ground(TILE).rise(2.5 * TILE).finish());
    let both = folder.run(&[
        "check",
        "map.tmx",
        "--physics",
        "stepper,tutorial",
        "--budget",
        BUDGET,
    ]);
    assert_eq!(both.code, Some(1));
    assert!(
        both.stdout.contains("finishable on tutorial")
            && both.stdout.contains("not_found on stepper")
    );
}

#[test]
fn a_crate_is_pushed_away_from_the_exit_to_reach_a_shelf() {
    let mut course = start();
    course.put("solid", [-4.0 * TILE, -3.0 * TILE, TILE, 3.0 * TILE], "");
    course.put("one_way", [-3.0 * TILE, -5.0 * TILE, 11.0 * TILE, 16.0], "");
    course
        .put("crate", [4.0 * TILE, -TILE, TILE, TILE], "")
        .ground(8.0 * TILE)
        .rise(5.0 * TILE);
    assert_eq!(verdict(&mut course, &[]), "finishable");
}

#[test]
fn a_crate_is_pushed_off_a_shelf_and_on_to_a_cliff_that_was_seen_before() {
    let mut course = start();
    course.put("ladder", [-4.0 * TILE, -4.0 * TILE, TILE, 4.0 * TILE], "");
    course.put("solid", [-3.0 * TILE, -4.0 * TILE, 7.0 * TILE, 32.0], "");
    course.put("crate", [0.0, -5.0 * TILE, TILE, TILE], "");
    assert_eq!(
        verdict(course.ground(14.0 * TILE).rise(3.0 * TILE), &[]),
        "finishable"
    );
}

#[test]
fn a_chasm_needs_the_mover_waited_for() {
    let ferry = |course: &mut Course| {
        course.mover([13.0 * TILE, 0.0], [-12.0 * TILE, 0.0], 60.0);
    };
    let mut course = start();
    ferry(&mut course);
    assert_eq!(verdict(course.gap(16.0 * TILE), &[]), "finishable");
    assert_eq!(verdict(start().gap(16.0 * TILE), &[]), "not_found");
}

#[test]
fn two_movers_that_meet_only_after_many_rounds_are_waited_for() {
    let mut course = start();
    course.mover([0.0, 0.0], [12.0 * TILE, 0.0], 256.0);
    course.mover([16.0 * TILE, 0.0], [12.0 * TILE, 0.0], 240.0);
    let map = check(&course.gap(30.0 * TILE).finish(), &["--physics", "stepper"]);
    assert!(map["route"]["ticks"].as_u64() > Some(1500), "{map}");
}

#[test]
fn bridges_swings_and_seesaws_are_crossed() {
    for (class, rect) in [
        ("rope_bridge", [0.0, 0.0, 8.0 * TILE, 12.0]),
        ("swinging_platform", [3.0 * TILE, 0.0, 2.0 * TILE, 16.0]),
        ("seesaw", [2.0 * TILE, 0.0, 4.0 * TILE, 16.0]),
    ] {
        let verdict = verdict(start().put(class, rect, "angle=30").gap(8.0 * TILE), &[]);
        assert_eq!(verdict, "finishable", "{class}");
    }
}

#[test]
fn a_ball_is_ridden_over_spikes() {
    let mut course = Course::new(14, 9);
    course
        .rise(-3.0 * TILE + 8.0)
        .put("hazard", [0.0, -16.0, 20.0 * TILE, 16.0], "");
    course.put("crate", [8.0, -3.0 * TILE, 3.0 * TILE, 3.0 * TILE], "");
    let map = course.ground(20.0 * TILE).rise(3.0 * TILE).finish();
    let at = map.find(r#"type="crate""#).unwrap();
    let ball = map[..at].to_owned() + &map[at..].replacen("</object>", "<ellipse/></object>", 1);
    let map = check(&ball, &[]);
    assert_eq!(map["route"]["verdict"], "finishable");
}

#[test]
fn a_one_way_floor_is_dropped_through() {
    let mut course = Course::new(12, 4);
    course
        .put("one_way", [0.0, 0.0, 3.0 * TILE, 16.0], "")
        .rise(-4.0 * TILE);
    assert_eq!(verdict(course.ground(TILE), &[]), "finishable");
}

#[test]
fn nearly_every_level_that_is_finishable_by_construction_is_solved() {
    let count = crate::sampling::sample(100);
    let unsolved = (0..count).filter(|&seed| {
        // The engine takes its share of the seeds: it has the crates, and costs more.
        let on_engine = seed % 4 == 0;
        let physics = if on_engine { "engine" } else { "stepper" };
        check(&generated(seed, 3, on_engine), &["--physics", physics])["route"]["verdict"]
            != "finishable"
    });
    let unsolved: Vec<u64> = unsolved.collect();
    assert!(unsolved.len() as u64 <= count / 100, "seeds {unsolved:?}");
}
