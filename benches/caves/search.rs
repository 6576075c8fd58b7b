//! Times `surefoot check`, as a command, on levels of several kinds.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::course::{self, Course, TILE};
use crate::job::peak_megabytes;
use crate::{heading, memory, row, time};

/// How many generated levels are checked, and how many obstacles each has: about four screens.
const GENERATED: [usize; 2] = [100, 8];

#[derive(Clone)]
struct Checked {
    verdict: String,
    ticks: u64,
    /// Of the route, if there is one.
    length: Option<u64>,
    seconds: f64,
    /// Where the system tells it.
    megabytes: Option<f64>,
}

fn check(folder: &Path, map: &str, preset: &str) -> Checked {
    check_with(folder, map, &["--preset", preset])
}

fn check_with(folder: &Path, map: &str, flags: &[&str]) -> Checked {
    let [path, report] = ["course.tmx", "report.json"].map(|name| folder.join(name));
    std::fs::write(&path, map).unwrap();
    let began = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_surefoot"))
        .args(["check", "--json"])
        .args(flags)
        .arg(path)
        .stdout(std::fs::File::create(&report).unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut megabytes = None;
    while child.try_wait().unwrap().is_none() {
        megabytes = peak_megabytes(child.id()).or(megabytes);
        std::thread::sleep(Duration::from_millis(1));
    }
    let seconds = began.elapsed().as_secs_f64();
    let json: serde_json::Value = serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    let route = &json["maps"][0]["route"];
    Checked {
        verdict: route["verdict"].as_str().unwrap().to_owned(),
        ticks: route["searched"].as_u64().unwrap(),
        length: route["ticks"].as_u64(),
        seconds,
        megabytes,
    }
}

pub fn table(folder: &Path) {
    heading(&[
        "Preset",
        "Level",
        "Target",
        "Verdict",
        "Ticks searched",
        "For each of the route's",
        "Time",
        "Peak memory",
    ]);
    let scrollers = (0..GENERATED[0] as u64).map(course::scroller);
    let mut quick = Vec::from_iter(scrollers.map(|it| check_with(folder, &it, &["--quick"])));
    quick.sort_by_key(|it| it.length.map_or(u64::MAX, |length| 100 * it.ticks / length));
    for (which, target, rank) in [
        ("median", "5 for each", quick.len() / 2),
        ("worst", "", quick.len() - 1),
    ] {
        let level = format!(
            "`--quick`, 200 tiles with enemies: the {which} of {}",
            quick.len()
        );
        line("default", &level, target, quick[rank].clone());
    }
    let mut coin = Course::new(12, 9);
    coin.put("coin", [0.0, -7.0 * TILE, 32.0, 32.0], "")
        .ground(16.0 * TILE);
    line(
        "default",
        "Small, with a coin out of reach",
        "1 s",
        check(folder, &coin.finish(), "default"),
    );
    for preset in ["default", "precise", "weighty"] {
        rows(folder, preset);
    }
    let project = folder.join("project");
    std::fs::create_dir_all(&project).unwrap();
    std::fs::write(project.join("surefoot.toml"), "format = 1").unwrap();
    generated(
        &project,
        "default",
        ["A world that reacts", ""],
        course::reacting,
    );
    for far in [0, 100] {
        let level = format!("Four obstacles, and {far} enemies and saws far beyond the exit");
        line(
            "default",
            &level,
            "",
            check(&project, &with_far_things(far), "default"),
        );
    }
    for (letter, kind, rows) in [
        ('#', "solid", 20),
        ('%', "crumbling", 20),
        ('#', "solid", 100),
        ('~', "water", 100),
        ('X', "breakable", 100),
    ] {
        let level = format!("Across {rows},000 {kind} cells");
        let target = if letter == '#' {
            ""
        } else {
            "2× the solid one's memory"
        };
        line(
            "default",
            &level,
            target,
            check(folder, &across(letter, rows), "default"),
        );
    }
}

/// A way of 1,000 tiles over so many rows of one tile of [`course::painted`], in a basin of rock.
fn across(letter: char, rows: usize) -> String {
    let [air, mass, bed] = ['.', letter, '#'].map(|it| it.to_string().repeat(1000));
    let (sky, mass) = (
        format!(".{air}.\n").repeat(4),
        format!("#{mass}#\n").repeat(rows),
    );
    course::painted(&format!("{sky}P{air}E\n{mass}#{bed}#"))
}

/// The same short way to an exit, in a map of one size, with so many things after it.
fn with_far_things(count: u32) -> String {
    let (mut course, mut random) = (Course::new(24, 20), fastrand::Rng::with_seed(1));
    for _ in 0..4 {
        course.obstacle(&mut random, false);
    }
    course
        .put("exit", [TILE, -TILE, TILE, TILE], "")
        .ground(30.0 * TILE);
    for pen in 0..50 {
        course.put("solid", [0.0, -TILE, TILE, TILE], "");
        if pen < count / 2 {
            let path = course.path([0.0, -2.0 * TILE]);
            course.put("enemy", [3.0 * TILE, -48.0, 48.0, 48.0], "");
            course.put("hazard", [3.0 * TILE, -9.0 * TILE, TILE, TILE], &path);
        }
        course.ground(6.0 * TILE);
    }
    course.tmx()
}

fn line(preset: &str, level: &str, target: &str, checked: Checked) {
    row([
        preset,
        level,
        target,
        &checked.verdict,
        &checked.ticks.to_string(),
        &checked.length.map_or(String::new(), |it| {
            format!("{:.1}", checked.ticks as f64 / it as f64)
        }),
        &time(checked.seconds),
        &checked.megabytes.map_or("?".to_owned(), memory),
    ]);
}

fn generated(
    folder: &Path,
    preset: &str,
    [kind, target]: [&str; 2],
    make: fn(u64, usize, bool) -> String,
) {
    let [count, obstacles] = GENERATED;
    let levels = (0..count as u64).map(|seed| make(seed, obstacles, true));
    let mut results: Vec<_> = levels.map(|map| check(folder, &map, preset)).collect();
    results.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let solved = results
        .iter()
        .filter(|result| result.verdict == "finishable")
        .count();
    for (which, rank) in [("median", count / 2), ("slowest", count - 1)] {
        let level =
            format!("{kind}: the {which} of {count} generated, of which {solved} were solved");
        line(preset, &level, target, results[rank].clone());
    }
}

fn rows(folder: &Path, preset: &str) {
    generated(folder, preset, ["A few screens", "2 s"], course::generated);
    line(
        preset,
        "Winding, 200×50 tiles",
        "10 s",
        check(folder, &course::winding(1), preset),
    );
    let chasm = Course::new(12, 9)
        .ground(16.0 * TILE)
        .gap(16.0 * TILE)
        .finish();
    line(
        preset,
        "Small, with no route",
        "10 s",
        check(folder, &chasm, preset),
    );
}
