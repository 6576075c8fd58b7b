//! What `surefoot check` tells an author besides the verdict, and the files in which it does.

use serde_json::Value;
use surefoot::check::{Search, Verdict};
use surefoot::game::{Backend, Game, State};
use surefoot::map::Level;

use crate::command::Folder;
use crate::course::{Course, TILE, scroller};
use crate::planted::planted;
use crate::route::{check, check_in, codes, start};

const STEPPER: [&str; 2] = ["--physics", "stepper"];

fn small(x: f64, y: f64) -> [f64; 4] {
    [x, y - 48.0, 48.0, 48.0]
}

fn checked(folder: &Folder, flags: &[&str]) -> Value {
    let output = folder.run(&[&["check", "map.tmx", "--json"], &STEPPER[..], flags].concat());
    serde_json::from_str::<Value>(&output.stdout).expect(&output.stderr)["maps"][0].take()
}

fn message<'a>(map: &'a Value, code: &str) -> &'a str {
    let all = ["problems", "notes"]
        .into_iter()
        .flat_map(|it| map[it].as_array().unwrap());
    let found = all.into_iter().find(|it| it["code"] == code);
    found.unwrap_or_else(|| panic!("no {code} in {map:#}"))["message"]
        .as_str()
        .unwrap()
}

#[test]
fn a_quick_search_of_a_side_scroller_plays_few_ticks_for_each_of_its_route_and_that_wins() {
    let folder = Folder::new();
    let mut ratios = Vec::from_iter((0..9).map(|seed| {
        let level = Level::load(folder.write("map.tmx", scroller(seed))).unwrap();
        let mut game = Game::new(level.into(), Default::default(), Backend::Engine);
        let playtest = Search::quick().run(&game);
        assert_eq!(playtest.verdict(), Verdict::Finishable, "{playtest}");
        let mut playback = playtest.route().unwrap().playback();
        while playback.step(&mut game).is_some() {}
        assert_eq!(game.player().state, State::Won);
        playtest.searched() / game.tick()
    }));
    ratios.sort_unstable();
    assert!(ratios[4] < 5, "{ratios:?}");
}

#[test]
fn quick_asks_nothing_more_and_spawn_moves_the_start() {
    let folder = planted(0, true, Backend::Stepper);
    assert_eq!(codes(&checked(&folder, &["--quick"])), [""; 0]);
    let in_the_pit = checked(&folder, &[])["problems"][0]["position"].clone();
    let spawn = format!("{},{}", in_the_pit[0], in_the_pit[1]);
    let map = checked(
        &folder,
        &["--quick", "--spawn", &spawn, "--budget", "20000"],
    );
    assert_eq!(map["route"]["verdict"], "not_found");
}

#[test]
fn a_spawn_over_nothing_is_answered_at_once() {
    let map = check_in(
        &Folder::new(),
        &Course::new(12, 9).gap(90.0 * TILE).finish(),
        "600000",
        &["--spawn", "3000,100"],
    );
    assert!(map["route"]["searched"].as_u64() < Some(15_000), "{map:#}");
    assert!(message(&map, "not_found").contains("nothing to land on"));
}

#[test]
fn a_jump_that_is_too_far_or_too_high_is_measured() {
    let short = |map: String, way: &str| {
        let map = check(&map, &STEPPER);
        let words = message(&map, "not_found")
            .split_once("reach about ")
            .expect("a gap")
            .1;
        words
            .strip_suffix(way)
            .expect(words)
            .parse::<f64>()
            .unwrap()
    };
    let far = short(start().gap(8.0 * TILE).finish(), " px further");
    let high = short(start().ground(TILE).rise(4.0 * TILE).finish(), " px higher");
    // It is right if mending that much, and a little more, is what it takes.
    for (spare, expected) in [(8.0, "finishable"), (-12.0, "not_found")] {
        for map in [
            start().gap(8.0 * TILE - far - spare).finish(),
            start()
                .ground(TILE)
                .rise(4.0 * TILE - high - spare)
                .finish(),
        ] {
            assert_eq!(
                check(&map, &STEPPER)["route"]["verdict"],
                expected,
                "{far} {high}"
            );
        }
    }
}

#[test]
fn a_shut_gate_is_named_with_its_key_and_how_far_that_is_out_of_reach() {
    let mut course = start();
    let target = course.gate();
    course.put("key", small(-2.0 * TILE, -5.0 * TILE), &target);
    let map = check(&course.ground(TILE).finish(), &STEPPER);
    let words = message(&map, "not_found");
    for part in [
        "the gate at (272, 512) is shut",
        "the key at (152, 232)",
        "px higher",
    ] {
        assert!(words.contains(part), "{words}");
    }
    assert!(!codes(&map).contains(&"locked_out"));
}

#[test]
fn a_key_or_a_move_beyond_what_it_opens_is_locked_out_and_one_that_only_waits_for_it_is_not() {
    let mut keys = start();
    let (first, second) = (keys.gate(), keys.ground(4.0 * TILE).gate());
    keys.put("key", small(TILE, 0.0), &first)
        .put("key", small(-TILE, 0.0), &second);
    let mut cliff = start();
    cliff
        .rise(3.5 * TILE)
        .put("pickup", small(TILE, 0.0), "gives=air_jumps=1");
    for mut course in [keys, cliff] {
        let map = check(&course.ground(4.0 * TILE).finish(), &STEPPER);
        assert_eq!(
            codes(&map).iter().filter(|it| **it == "locked_out").count(),
            1,
            "{map:#}"
        );
    }
}

#[test]
fn what_is_needed_is_given_in_order_and_what_is_not_is_a_note() {
    let mut course = start();
    let first = course.ground(6.0 * TILE).gate();
    course.put("key", small(-5.0 * TILE, 0.0), &first);
    course.put(
        "pickup",
        small(-2.0 * TILE, 0.0),
        "gives=air_jumps=1 time=1",
    );
    let (second, third) = (
        course.ground(9.0 * TILE).gate(),
        course.ground(2.0 * TILE).gate(),
    );
    course.put("lever", small(-8.0 * TILE, 0.0), &second).put(
        "key",
        small(-5.0 * TILE, 0.0),
        &third,
    );
    let map = check(&course.ground(TILE).finish(), &STEPPER);
    let steps = map["route"]["order"].as_array().unwrap().iter();
    let roles = steps.map(|step| {
        Vec::from_iter(
            step.as_array()
                .unwrap()
                .iter()
                .map(|it| it["role"].as_str().unwrap()),
        )
    });
    assert_eq!(Vec::from_iter(roles), [&["key"][..], &["lever", "key"]]);
    assert!(message(&map, "skippable").contains("without the pickup"));
    assert_eq!(codes(&map), [""; 0]);
}

#[test]
fn each_recording_shows_its_finding_and_replaces_only_a_recording() {
    for (seed, name, state) in [(0, "dead_end", ",stand,"), (4, "skippable", ",won,")] {
        let (folder, file) = (
            planted(seed, true, Backend::Stepper),
            format!("out/map-{name}-1.replay"),
        );
        let map = checked(&folder, &["--replays", "out"]);
        let finding = &map["problems"][0];
        assert_eq!(
            std::path::Path::new(finding["replay"].as_str().unwrap()),
            std::path::Path::new(&file)
        );
        let trace = folder.run(&["run", "map.tmx", "--inputs", &file]).ok();
        assert!(trace.lines().last().unwrap().contains(state));
        assert_eq!(trace.contains(",dead,"), name == "dead_end");
        // With its key gone and its gate shut for good, the way round still wins.
        folder.write(
            "shut.tmx",
            folder
                .read("map.tmx")
                .replace("type=\"key\"", "type=\"coin\"")
                .replace("value=\"door\"", "value=\"\""),
        );
        assert_eq!(
            folder
                .run(&["run", "shut.tmx", "--inputs", &file])
                .ok()
                .lines()
                .last()
                .unwrap()
                .contains(",won,"),
            name == "skippable"
        );

        assert_eq!(checked(&folder, &["--replays", "out"]), map);
        folder.write(&file, "30 right");
        folder
            .run(&["check", "map.tmx", "--replays", "out"])
            .refused(&["is not a recording"]);
        assert_eq!(folder.read(&file), "30 right");
    }
}

#[test]
fn the_report_opens_with_what_to_mend_and_keeps_a_users_words_as_text() {
    let folder = planted(3, true, Backend::Stepper);
    folder.write(
        "surefoot.toml",
        "format = 1\ntitle = \"<b>Mine\"\nlevels = [\"map.tmx\"]\n",
    );
    folder.write(
        "side.tmx",
        folder.read("side.tmx").replace("Course", "&lt;img&gt;"),
    );
    let args = [&["check", ".", "--html", "report.html"], &STEPPER[..]].concat();
    folder.run(&args).ok();
    let page = folder.read("report.html");
    let parts = [
        "Playtest of &lt;b&gt;Mine",
        "Mend first",
        "dead_end",
        "calibrated on nobody",
        "data-track",
        "Rooms and locks",
        "<h3>map.tmx",
        "way easy",
        "<h3>side.tmx",
    ];
    parts
        .into_iter()
        .fold(0, |from, part| from + page[from..].find(part).expect(part));
    assert!(page.contains("&lt;img&gt;") && !page.contains("<img>"));

    folder.run(&args).ok();
    assert_eq!(folder.read("report.html"), page);
    let whole = folder.path().to_str().unwrap();
    folder.run(&["check", whole, "--html", "report.html"]).ok();
    assert!(!folder.read("report.html").contains(whole));
    folder
        .run(&["compare", "--html", "report.html"])
        .refused(&["is not a comparison page"]);
}

#[test]
fn two_crates_go_onto_two_plates_and_one_goes_up_on_a_lift_under_every_preset() {
    let mut plates = start();
    let (first, second) = (
        plates.ground(24.0 * TILE).gate(),
        plates.ground(3.0 * TILE).gate(),
    );
    for (x, target) in [(-25.0, first), (-16.0, second)] {
        plates.put("crate", [x * TILE, -TILE, TILE, TILE], "");
        plates.put("plate", [(x + 5.0) * TILE, -16.0, TILE, 16.0], &target);
    }
    let mut lift = start();
    lift.put("crate", [TILE, -TILE, TILE, TILE], "")
        .ground(5.0 * TILE);
    let path = lift.path([0.0, -4.0 * TILE]);
    lift.put(
        "mover",
        [0.0, 0.0, 4.0 * TILE, 16.0],
        &format!("{path} speed=64"),
    );
    let target = lift
        .rise(-16.0)
        .ground(4.0 * TILE)
        .rise(4.0 * TILE + 16.0)
        .ground(9.0 * TILE)
        .gate();
    lift.put("plate", [-6.0 * TILE, -8.0, TILE, 8.0], &target);
    for map in [plates.ground(TILE).finish(), lift.ground(TILE).finish()] {
        for preset in &["default", "precise", "weighty"][..crate::sampling::sample(3) as usize] {
            let folder = Folder::new();
            folder.write("map.tmx", &map);
            let line = folder
                .run(&["check", "map.tmx", "--quick", "--preset", preset])
                .stdout;
            assert!(line.contains("finishable"), "{preset}: {line}");
        }
    }
}

#[test]
fn a_door_with_no_time_to_spare_is_tight_wherever_the_run_at_it_starts() {
    for seed in [25, 34] {
        let map = checked(&planted(seed, true, Backend::Stepper), &[]);
        assert_eq!(codes(&map), ["tight_stretch"], "{seed}");
    }
}

#[test]
fn a_checkpoint_past_a_gate_is_back_on_the_route_without_the_key_to_it() {
    let searched = |class| {
        let mut course = start();
        course.put("key", small(-2.0 * TILE, 0.0), "target=door");
        course
            .ground(4.0 * TILE)
            .put("gate", [0.0, -TILE, 32.0, TILE], "name=door");
        course.ground(4.0 * TILE).put(class, small(0.0, 0.0), "");
        let map = check(&course.ground(200.0 * TILE).finish(), &STEPPER);
        assert_eq!(codes(&map), [""; 0]);
        [&map["route"]["searched"], &map["route"]["ticks"]].map(|it| it.as_u64().unwrap())
    };
    let ([with, route], [without, _]) = (searched("checkpoint"), searched("decor"));
    assert!(with < without + route / 2, "{with} {without} {route}");
}

#[test]
fn a_pit_is_crossed_on_a_rope() {
    let pit = |class| {
        start()
            .put(class, [4.0 * TILE, -6.0 * TILE, 16.0, 5.0 * TILE], "")
            .gap(10.0 * TILE)
            .finish()
    };
    for (class, expected) in [("swinging_rope", "finishable"), ("decor", "not_found")] {
        assert_eq!(check(&pit(class), &[])["route"]["verdict"], expected);
    }
}
