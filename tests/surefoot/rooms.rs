//! `check`, `run` and `export` on levels of several rooms.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::command::Folder;
use crate::route::codes;

const TILE: i32 = 64;
const HEIGHT: i32 = 9;
/// The row of the floor.
const FLOOR: i32 = 8;

/// A closed hall, in which lengths are tiles.
struct Room {
    width: i32,
    objects: Vec<String>,
}

impl Room {
    fn new(width: i32) -> Self {
        let mut room = Self {
            width,
            objects: Vec::new(),
        };
        room.put("solid", "", [0, 0, width, 1], "");
        room.put("solid", "", [0, FLOOR, width, 1], "");
        room
    }

    fn put(&mut self, class: &str, name: &str, place: [i32; 4], properties: &str) {
        let ([x, y, width, height], id) = (place.map(|it| it * TILE), self.objects.len() + 1);
        let pairs = properties
            .split_whitespace()
            .map(|it| it.split_once('=').unwrap());
        let pairs =
            pairs.map(|(key, value)| format!(r#"<property name="{key}" value="{value}"/>"#));
        self.objects.push(format!(
            r#"<object id="{id}" type="{class}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{}</properties></object>"#,
            String::from_iter(pairs)
        ));
    }

    fn stand(&mut self, class: &str, name: &str, x: i32, properties: &str) {
        self.put(class, name, [x, FLOOR - 1, 1, 1], properties);
    }

    fn hurdle(&mut self, x: i32, random: &mut Rng) {
        match random.u32(..4) {
            0 => self.stand("hazard", "", x, ""),
            1 => self.put("solid", "", [x, FLOOR - 2, 1, 2], ""),
            2 => self.stand("enemy", "", x, "speed=0"),
            _ => self.stand("coin", "", x, ""),
        }
    }

    fn tmx(&self) -> String {
        format!(
            r#"<map orientation="orthogonal" width="{}" height="{HEIGHT}" tilewidth="{TILE}" tileheight="{TILE}"><objectgroup>{}</objectgroup></map>"#,
            self.width,
            self.objects.concat()
        )
    }
}

/// Three or four halls in a row, joined by doors or edges. Each is barred, and what passes the bar
/// is a boss, or is in a side room. Without `has_means` the last bar has nothing to pass it.
fn generated(seed: u64, has_means: bool) -> Folder {
    let (mut random, folder) = (Rng::with_seed(seed), Folder::new());
    let (count, mut maps, mut x, mut has_jump) = (random.i32(3..=4), Vec::new(), 0, false);
    let mut place = |name: String, room: &Room, x: i32, y: i32| {
        folder.write(&name, room.tmx());
        maps.push(json!({"fileName": name, "x": x * TILE, "y": y * TILE, "width": room.width * TILE, "height": HEIGHT * TILE}));
    };
    let mut way_in = None;
    for number in 0..count {
        let (mut room, is_last) = (Room::new(random.i32(20..26)), number + 1 == count);
        match way_in.take() {
            Some(flag) => room.stand(
                "door",
                "in",
                0,
                &format!("to=r{}.tmx#on {flag}", number - 1),
            ),
            None if number == 0 => room.stand("spawn", "", 1, ""),
            None => {}
        }
        room.hurdle(4, &mut random);
        let (bar, mut side) = (format!("bar{number}"), Room::new(random.i32(10..16)));
        let kind = random.u32(u32::from(has_jump || is_last)..4);
        let target = if has_means || !is_last {
            format!("target={bar}")
        } else {
            String::new()
        };
        match kind {
            0 => room.put("solid", "", [15, FLOOR - 4, 1, 4], ""),
            _ => room.put("gate", &bar, [15, 1, 1, FLOOR - 1], ""),
        }
        has_jump |= kind == 0;
        let means = match kind {
            0 => ("pickup", "gives=air_jumps=1".to_owned()),
            1 => ("lever", target),
            2 => ("key", target),
            _ => ("enemy", format!("health=3 speed=0 {target}")),
        };
        side.stand(means.0, "", side.width - 3, &means.1);
        side.hurdle(4, &mut random);
        side.stand("door", "back", 1, &format!("to=r{number}.tmx#side"));
        room.stand(
            "door",
            "side",
            random.i32(8..12),
            &format!("to=s{number}.tmx#back"),
        );
        place(format!("s{number}.tmx"), &side, 100 * number, 50);
        let way_on = random.u32(..3);
        if is_last {
            room.stand("exit", "", room.width - 2, "");
        } else if way_on > 0 {
            let flag = if way_on == 1 { "on_touch=true" } else { "" };
            room.stand(
                "door",
                "on",
                room.width - 1,
                &format!("to=r{}.tmx#in {flag}", number + 1),
            );
            way_in = Some(flag);
        }
        place(format!("r{number}.tmx"), &room, x, 0);
        x += room.width + 10 * i32::from(way_in.is_some());
    }
    folder.write("game.world", json!({ "maps": maps }).to_string());
    folder
}

fn checked(folder: &Folder, map: &str, flags: &[&str]) -> Value {
    let output = folder.run(&[&["check", map, "--json"], flags].concat());
    serde_json::from_str::<Value>(&output.stdout).unwrap()["maps"][0].take()
}

/// Whether a route is found, which must then win when it is played again.
fn is_solved(folder: &Folder, physics: &str, budget: &str) -> bool {
    let flags = [
        "--physics",
        physics,
        "--budget",
        budget,
        "--witness",
        "win.txt",
    ];
    let is_solved = checked(folder, "game.world", &flags)["route"]["verdict"] == "finishable";
    if is_solved {
        let trace = folder
            .run(&["run", "game.world", "--inputs", "win.txt"])
            .stdout;
        let last = trace.lines().last().unwrap();
        assert!(
            last.contains(",won,") && !last.ends_with("r0.tmx"),
            "{last}"
        );
    }
    is_solved
}

/// One in four is on the engine, which costs more.
fn unsolved(count: u64) -> Vec<u64> {
    let physics = |seed| if seed % 4 == 0 { "engine" } else { "stepper" };
    Vec::from_iter(
        (0..count).filter(|&it| !is_solved(&generated(it, true), physics(it), "1000000")),
    )
}

#[test]
fn a_sample_of_the_generated_games_is_solved_and_none_that_lacks_its_last_means() {
    assert_eq!(unsolved(4), [0; 0]);
    assert!(!is_solved(&generated(1, false), "stepper", "300000"));
}

#[test]
#[ignore = "takes minutes"]
fn nearly_all_of_a_hundred_generated_games_of_several_rooms_are_solved() {
    let unsolved = unsolved(100);
    println!("unsolved: {unsolved:?}");
    assert!(unsolved.len() <= 5);
}

/// How many ticks the search plays to find its way from the first of these rooms to the exit.
fn effort(rooms: &[(&Room, [i32; 2])]) -> u64 {
    let (folder, mut maps) = (Folder::new(), Vec::new());
    for (number, (room, [x, y])) in rooms.iter().enumerate() {
        let name = format!("r{number}.tmx");
        folder.write(&name, room.tmx());
        maps.push(json!({"fileName": name, "x": x * TILE, "y": y * TILE}));
    }
    folder.write("game.world", json!({ "maps": maps }).to_string());
    let route = &checked(&folder, "game.world", &["--quick", "--physics", "stepper"])["route"];
    assert_eq!(route["verdict"], "finishable");
    route["searched"].as_u64().unwrap()
}

#[test]
fn a_gain_that_wears_off_does_not_keep_the_search_from_the_next_room() {
    let [mut first, mut last] = [30, 9].map(Room::new);
    first.stand("spawn", "", 1, "");
    first.put(
        "pickup",
        "",
        [3, 1, 1, FLOOR - 1],
        "gives=air_jumps=1 time=1",
    );
    last.stand("exit", "", 7, "");
    let ticks = effort(&[(&first, [0, 0]), (&last, [30, 0])]);
    assert!(ticks < 10_000, "{ticks}");
}

#[test]
fn rooms_that_touch_behind_rock_cost_the_search_nothing() {
    let [mut first, mut last, cellar] = [40, 9, 9].map(Room::new);
    first.stand("spawn", "", 37, "");
    last.stand("exit", "", 7, "");
    let rooms = [
        (&first, [0, 0]),
        (&last, [40, 0]),
        (&cellar, [0, HEIGHT]),
        (&cellar, [10, HEIGHT]),
    ];
    assert_eq!(effort(&rooms), effort(&rooms[..2]));
}

#[test]
fn a_door_to_nowhere_is_an_error_in_any_room_and_a_name_in_another_room_is_none() {
    for (to, expected) in [
        ("a.tmx#way", &[][..]),
        ("a.tmx#gone", &["bad_door"]),
        ("c.tmx", &["bad_door"]),
    ] {
        let (folder, mut a, mut b) = (Folder::new(), Room::new(9), Room::new(9));
        a.stand("spawn", "", 1, "");
        a.stand("door", "way", 2, "to=b.tmx#way");
        a.stand("lever", "", 4, "target=bar");
        b.stand("door", "way", 2, &format!("to={to}"));
        b.put("gate", "bar", [5, 1, 1, FLOOR - 1], "");
        b.stand("exit", "", 7, "");
        folder.write("a.tmx", a.tmx());
        folder.write("b.tmx", b.tmx());
        let map = checked(&folder, "a.tmx", &["--physics", "stepper"]);
        assert_eq!(
            (codes(&map), &map["route"]["verdict"]),
            (expected.to_vec(), &json!("finishable"))
        );
    }
}

#[cfg(feature = "window")]
#[test]
fn an_export_holds_every_room() {
    let folder = generated(2, true);
    folder.write("surefoot.toml", "format = 1\nlevels = [\"game.world\"]\n");
    let elsewhere = Folder::new();
    let to = elsewhere.path().join("out");
    let output = folder.run(&["export", ".", "--to", to.to_str().unwrap()]);
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    assert!(
        !output.stderr.contains("not part of the game"),
        "{}",
        output.stderr
    );
    let map = checked(&elsewhere, "out/game.zip", &["--physics", "stepper"]);
    assert_eq!(map["route"]["verdict"], "finishable");
}

#[test]
fn adopt_makes_one_level_of_maps_that_portals_or_a_world_join() {
    let folder = Folder::new();
    let [mut town, mut cave, mut west, mut east] = [(); 4].map(|()| Room::new(12));
    town.stand("spawn", "", 1, "");
    town.stand("Portal", "hole", 8, "to=cave.tmx#rope");
    cave.stand("Portal", "rope", 1, "to=town.tmx#hole");
    cave.stand("exit", "", 8, "");
    west.stand("spawn", "", 1, "");
    east.stand("exit", "", 8, "");
    for (name, room) in [
        ("town", town),
        ("cave", cave),
        ("west", west),
        ("east", east),
    ] {
        folder.write(&format!("{name}.tmx"), room.tmx());
    }
    let maps = json!([{"fileName": "west.tmx"}, {"fileName": "east.tmx", "x": 12 * TILE}]);
    folder.write("land.world", json!({ "maps": maps }).to_string());
    let report = folder.run(&["adopt", "town.tmx"]).ok();
    let manifest = folder.read("surefoot.toml");
    assert!(
        manifest.contains("[\n    \"land.world\",\n    \"town.tmx\",\n]"),
        "{manifest}"
    );
    assert!(manifest.contains("\"Portal\" = \"door\""), "{manifest}");
    assert_eq!(report.matches("finishable").count(), 2, "{report}");
}
