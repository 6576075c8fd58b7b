//! What `surefoot check` proves and reports when there is no route, or several maps.

use serde_json::Value;

use crate::command::Folder;
use crate::course::{TILE, generated};
use crate::route::{BUDGET, check, codes, start, verdict};

#[test]
fn only_a_wall_with_no_way_over_seals_the_exit_off() {
    let walled = |roof| {
        let mut course = start();
        course.put("solid", [0.0, -9.0 * TILE, 32.0, 9.0 * TILE], "");
        course.put(roof, [32.0, -4.0 * TILE, 2.0 * TILE, 8.0], "");
        verdict(&mut course, &["--physics", "stepper"])
    };
    assert_eq!(walled("solid"), "sealed_off");
    // The top of a map is open.
    assert_eq!(walled("one_way"), "not_found");
}

#[test]
fn blocks_that_touch_at_their_corners_seal() {
    let mut course = start();
    for step in 0..4 {
        let step = f64::from(step) * TILE;
        course.put("solid", [step, -TILE - step, TILE, TILE], "");
    }
    assert_eq!(verdict(course.ground(2.0 * TILE), &[]), "sealed_off");
}

#[test]
fn a_checkpoint_that_reaches_through_the_wall_spoils_the_proof() {
    let mut course = start();
    course.put("solid", [0.0, -2.0 * TILE, 32.0, 2.0 * TILE], "");
    course.put("solid", [0.0, -3.0 * TILE, 3.0 * TILE, TILE], "");
    course.put("checkpoint", [-32.0, -TILE, 2.5 * TILE, TILE], "");
    assert_eq!(verdict(&mut course, &["--physics", "stepper"]), "not_found");
}

#[test]
fn a_miss_says_how_near_it_came_and_where() {
    let map = check(
        &start().rise(4.0 * TILE).finish(),
        &["--physics", "stepper"],
    );
    let nearest = &map["route"]["nearest"];
    assert!(
        (nearest["position"][0].as_f64().unwrap() - 240.0).abs() < 16.0,
        "{nearest}"
    );
    assert!(
        (100.0..160.0).contains(&nearest["distance"].as_f64().unwrap()),
        "{nearest}"
    );
}

#[test]
fn coins_and_checkpoints_out_of_reach_are_named_and_fail_only_a_strict_check() {
    let mut course = start();
    course.put("coin", [-3.9 * TILE, -3.0 * TILE, 32.0, 32.0], "");
    course.put("coin", [0.0, -6.0 * TILE, 32.0, 32.0], "");
    course.put("checkpoint", [-TILE, -7.0 * TILE, 32.0, 32.0], "");
    let folder = Folder::new();
    folder.write("map.tmx", course.finish());
    let args = [
        "check",
        "map.tmx",
        "--physics",
        "stepper",
        "--budget",
        BUDGET,
    ];
    let lenient = folder.run(&args);
    assert_eq!(lenient.code, Some(0));
    assert_eq!(
        lenient.stderr.matches("never reached").count(),
        2,
        "{}",
        lenient.stderr
    );
    assert!(
        lenient
            .stderr
            .contains("object 4: on stepper, the search never reached the coin at (272, 208)")
    );
    assert_eq!(
        folder.run(&[&args[..], &["--strict"]].concat()).code,
        Some(1)
    );
}

#[test]
fn a_tuning_change_that_breaks_one_level_is_caught_on_its_line() {
    let folder = Folder::new();
    folder.write("flat.tmx", start().finish());
    folder.write("wall.tmx", start().rise(2.0 * TILE).finish());
    folder.write("bare.tmx", start().tmx());
    let args = [
        "check",
        "flat.tmx",
        "wall.tmx",
        "bare.tmx",
        "--physics",
        "stepper",
        "--budget",
        BUDGET,
    ];
    folder.run(&args).ok();
    let weak = folder.run(&[&args[..], &["--set", "jump_speed=600"]].concat());
    assert_eq!(weak.code, Some(1));
    let starts = [
        "flat.tmx: finishable",
        "wall.tmx: not_found",
        "bare.tmx: no_exit",
    ];
    assert_eq!(weak.stdout.lines().count(), starts.len());
    assert!(
        weak.stdout
            .lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start)),
        "{}",
        weak.stdout
    );
}

#[test]
fn a_broken_map_does_not_hide_the_others() {
    let folder = Folder::new();
    folder.write("flat.tmx", start().finish());
    let outcome = folder.run(&[
        "check",
        "missing.tmx",
        "flat.tmx",
        "--budget",
        "0",
        "--json",
    ]);
    let json: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(codes(&json["maps"][0]), ["unreadable"]);
    assert_eq!(json["maps"][1]["route"]["verdict"], "skipped");
    outcome.refused(&["missing.tmx"]);
    folder
        .run(&["check", "flat.tmx", "flat.tmx", "--svg", "a.svg"])
        .refused(&["one map"]);
}

#[test]
fn the_answer_is_the_same_on_any_number_of_cores() {
    let folder = Folder::new();
    folder.write("a <map>.tmx", generated(7, 3, true));
    let [one, five] = ["1", "5"].map(|threads| {
        let args = [
            "check",
            "a <map>.tmx",
            "--json",
            "--witness",
            "w",
            "--svg",
            "s",
            "--budget",
            BUDGET,
        ];
        let output = folder
            .command(&args)
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        (output.stdout, folder.read("w"), folder.read("s"))
    });
    assert!(one == five);
    for part in [
        r#"class="standing""#,
        r#"class="route""#,
        "a &lt;map&gt;.tmx",
    ] {
        assert!(one.2.contains(part), "no {part}");
    }
}
