//! Measures loading, merging, playing and checking against the rivals, and prints Markdown tables.
//!
//! `cargo bench -- WORD...` prints only the tables that the words name.

mod awkward;
mod cave;
#[allow(dead_code)]
#[path = "../../tests/surefoot/course.rs"]
mod course;
mod crowds;
mod edits;
mod enemies;
mod far;
mod job;
#[cfg_attr(not(feature = "rivals"), path = "outside/absent.rs")]
mod outside;
mod rivals;
mod search;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use awkward::{Awkward, Kind};
use cave::{Cave, Style};
use job::{Figures, Job};

const SMALL: [usize; 2] = [100, 100];
const WIDE: [usize; 2] = [1000, 250];
const LARGE: [usize; 2] = [1000, 1000];
const HUGE: [usize; 2] = [2000, 2000];

/// A tenth of the cells of [`LARGE`].
const TENTH: [usize; 2] = [316, 316];

/// A job is run up to this many times, for as long as that has taken under three seconds. The best figures count.
const RUNS: usize = 7;

/// Runs jobs, and remembers their figures.
struct Bench {
    folder: tempfile::TempDir,
    known: BTreeMap<(Job, PathBuf), Figures>,
}

impl Bench {
    fn measure(&mut self, job: Job, cave: Cave) -> Figures {
        self.measure_file(job, cave.write(self.folder.path()))
    }

    /// The seconds that the fastest of the plain unions takes.
    fn plain_union(&mut self, cave: Cave) -> f64 {
        let times = (0..rivals::unions().len()).map(|i| self.measure(Job::Union(i), cave).seconds);
        times.fold(f64::INFINITY, f64::min)
    }

    fn measure_file(&mut self, job: Job, map: PathBuf) -> Figures {
        *self.known.entry((job, map)).or_insert_with_key(|(_, map)| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["--job", &serde_json::to_string(&job).unwrap()]);
            command.arg(map);
            let began = Instant::now();
            let runs = (0..RUNS)
                .take_while(|_| began.elapsed() < Duration::from_secs(3))
                .map(|_| {
                    let output = command.output().unwrap();
                    assert!(
                        output.status.success(),
                        "{job:?}: {}",
                        String::from_utf8_lossy(&output.stderr)
                    );
                    serde_json::from_slice::<Figures>(&output.stdout).unwrap()
                });
            let best = runs.reduce(|a, b| Figures {
                seconds: a.seconds.min(b.seconds),
                tick: a.tick.min(b.tick),
                ..a
            });
            best.unwrap()
        })
    }
}

/// Two figures at least.
fn number(value: f64) -> String {
    format!(
        "{value:.*}",
        usize::from(value < 20.0) + usize::from(value < 1.0)
    )
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{} µs", number(seconds * 1e6)),
        ..1.0 => format!("{} ms", number(seconds * 1e3)),
        _ => format!("{} s", number(seconds)),
    }
}

fn memory(megabytes: f64) -> String {
    format!("{} MB", number(megabytes))
}

/// How many times the second figure the first is, and both.
fn times([a, b]: [f64; 2], unit: fn(f64) -> String) -> String {
    format!("{}× ({} / {})", number(a / b), unit(a), unit(b))
}

fn row<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) {
    let cells: Vec<_> = cells
        .into_iter()
        .map(|cell| cell.as_ref().to_owned())
        .collect();
    println!("| {} |", cells.join(" | "));
}

fn heading<S: AsRef<str>>(cells: &[S]) {
    println!();
    row(cells);
    row(vec!["---"; cells.len()]);
}

fn targets(bench: &mut Bench) {
    heading(&["Measure", "Target", "Full tiles", "Freehand"]);
    type Pair<'a> = &'a dyn Fn(&mut Bench, Style) -> [f64; 2];
    let mut ratio = |measure: &str, target: &str, unit: fn(f64) -> String, pair: Pair| {
        let cells = Style::TILED.map(|style| times(pair(bench, style), unit));
        row([measure, target, &cells[0], &cells[1]]);
    };
    let of = |figure: fn(Figures) -> f64, sides: [(Job, [usize; 2]); 2]| {
        move |bench: &mut Bench, style: Style| {
            sides.map(|(job, size)| figure(bench.measure(job, style.cave(size))))
        }
    };
    let (seconds, tick) = (
        |figures: Figures| figures.seconds,
        |figures: Figures| figures.tick,
    );
    let megabytes = |figures: Figures| figures.megabytes.unwrap_or(f64::NAN);

    let sides = [(Job::Tutorial, LARGE), (Job::Engine, LARGE)];
    ratio(
        "File to first tick, 1000×1000: tutorial / engine",
        "5× or more",
        time,
        &of(seconds, sides),
    );
    ratio(
        "Its peak memory",
        "8× or more",
        memory,
        &of(megabytes, sides),
    );
    ratio(
        "The merge, 1000×1000: the faster plain union / ours",
        "5× or more",
        time,
        &|bench, style| {
            let cave = style.cave(LARGE);
            [
                bench.plain_union(cave),
                bench.measure(Job::Merge, cave).seconds,
            ]
        },
    );
    let sides = [(Job::Engine, LARGE), (Job::Engine, TENTH)];
    ratio(
        "Load time: 1000×1000 / 316×316",
        "13× at most",
        time,
        &of(seconds, sides),
    );
    ratio(
        "Its peak memory",
        "13× at most",
        memory,
        &of(megabytes, sides),
    );
    ratio(
        "A tick: 1000×1000 / 316×316",
        "1.5× at most",
        time,
        &of(tick, sides),
    );
    let sides = [(Job::Engine, LARGE), (Job::RapierMerged, LARGE)];
    ratio(
        "A tick, player alone: ours / a bare rapier step",
        "2× at most",
        time,
        &of(tick, sides),
    );
    ratio(
        "A tick, 200 moving crates, 1000×250: ours / rapier by tile",
        "1× at most",
        time,
        &|bench, style| {
            let cave = Cave {
                crates: 200,
                ..style.cave(WIDE)
            };
            [Job::Engine, Job::RapierTiles].map(|job| bench.measure(job, cave).tick)
        },
    );
    for (measure, target, job) in [
        (
            "Cloning the game: 2000×2000 / 100×100",
            "no growth",
            Job::Clone,
        ),
        (
            "Preparing a frame: 2000×2000 / 100×100",
            "1.2× at most",
            Job::Frame,
        ),
    ] {
        ratio(
            measure,
            target,
            time,
            &of(seconds, [(job, HUGE), (job, SMALL)]),
        );
    }
    ratio(
        "Reloading 1000×250: ours / a quarter second",
        "1× at most",
        time,
        &|bench, style| [bench.measure(Job::Reload, style.cave(WIDE)).seconds, 0.25],
    );
}

/// Every size in each tiled style, as the columns of a table for each style.
fn tiled_caves() -> Vec<Vec<Cave>> {
    let sizes = |style: Style| {
        [SMALL, WIDE, LARGE, HUGE]
            .map(|size| style.cave(size))
            .to_vec()
    };
    Style::TILED.map(sizes).to_vec()
}

/// Tables with a row for each job and a column for each cave.
fn tables(
    bench: &mut Bench,
    tables: &[Vec<Cave>],
    jobs: &[(&str, Job)],
    cell: fn(Figures) -> String,
) {
    for caves in tables {
        let names = caves.iter().map(|cave| cave.name());
        heading(
            &[caves[0].style.name().to_owned()]
                .into_iter()
                .chain(names)
                .collect::<Vec<_>>(),
        );
        for &(name, job) in jobs {
            let cells = caves.iter().map(|&cave| cell(bench.measure(job, cave)));
            row([name.to_owned()].into_iter().chain(cells));
        }
    }
}

fn worlds(bench: &mut Bench) {
    let mut jobs = vec![
        ("Surefoot, `engine`", Job::Engine),
        ("Surefoot, `stepper`", Job::Stepper),
        ("Surefoot, `tutorial`", Job::Tutorial),
        ("rapier, a body for each tile", Job::RapierTiles),
        ("rapier, one polyline", Job::RapierMerged),
    ];
    jobs.extend(
        (0..)
            .zip(outside::WORLDS)
            .map(|(i, world)| (world.0, Job::Outside(i))),
    );
    tables(bench, &tiled_caves(), &jobs, |figures| {
        let peak = figures.megabytes.map_or("?".to_owned(), memory);
        format!(
            "{} / {peak} / {}",
            time(figures.seconds),
            time(figures.tick)
        )
    });
}

fn steppers(bench: &mut Bench) {
    let rivals = (0..).zip(outside::STEPPERS);
    let mut jobs = vec![("Surefoot, `stepper`", Job::Stepper)];
    jobs.extend(rivals.map(|(i, world)| (world.0, Job::OutsideStepper(i))));
    let caves = [SMALL, LARGE].map(|size| Style::Tiles.cave(size)).to_vec();
    tables(bench, &[caves], &jobs, |figures| time(figures.tick));
}

fn merge(bench: &mut Bench) {
    let mut jobs = vec![("Surefoot", Job::Merge)];
    jobs.extend(
        (0..)
            .zip(rivals::unions())
            .map(|(i, union)| (union.0, Job::Union(i))),
    );
    tables(bench, &tiled_caves(), &jobs, |figures| {
        time(figures.seconds)
    });
}

fn objects(bench: &mut Bench) {
    heading(&["Ours / the faster plain union", "100×100", "1000×250"]);
    for style in Style::OBJECTS {
        let [small, wide] = [SMALL, WIDE].map(|size| {
            let cave = style.cave(size);
            times(
                [
                    bench.measure(Job::Merge, cave).seconds,
                    bench.plain_union(cave),
                ],
                time,
            )
        });
        row([style.name(), &small, &wide]);
    }
}

fn growth(bench: &mut Bench) {
    heading(&[
        "Map",
        "Sizes",
        "`engine`: time",
        "Memory",
        "`stepper`: time",
        "Memory",
    ]);
    for (name, kind, count) in [
        ("A tall jagged polygon", Kind::TallPolygon, 1000),
        ("A tall jagged polygon", Kind::TallPolygon, 10_000),
        ("A wide jagged polygon", Kind::WidePolygon, 1000),
        ("A wide jagged polygon", Kind::WidePolygon, 10_000),
        ("Piled shapes", Kind::Pile, 300),
        ("Piled shapes", Kind::Pile, 3000),
        ("Piled one-way platforms", Kind::OneWayPile, 300),
        ("Offset layers, 40% full", Kind::Layers(40), 20),
        ("Offset layers, 5% full", Kind::Layers(5), 20),
    ] {
        let maps =
            [10 * count, count].map(|count| Awkward { kind, count }.write(bench.folder.path()));
        let mut cells = vec![name.to_owned(), format!("{} / {count}", 10 * count)];
        for job in [Job::Engine, Job::Stepper] {
            let both = maps.clone().map(|map| bench.measure_file(job, map));
            cells.push(times(both.map(|figures| figures.seconds), time));
            cells.push(times(
                both.map(|it| it.megabytes.unwrap_or(f64::NAN)),
                memory,
            ));
        }
        row(cells);
    }
}

/// Measures and prints some tables.
type Section = fn(&mut Bench);

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, job, map] = &args[..]
        && flag == "--job"
    {
        let job: Job = serde_json::from_str(job).unwrap();
        return println!(
            "{}",
            serde_json::to_string(&job.run(Path::new(map))).unwrap()
        );
    }
    // `cargo test --benches` runs this without the flag, unoptimised.
    if !args.iter().any(|arg| arg == "--bench") {
        return;
    }
    let words: Vec<_> = args.iter().filter(|arg| !arg.starts_with('-')).collect();
    let mut bench = Bench {
        folder: tempfile::tempdir().unwrap(),
        known: BTreeMap::new(),
    };
    let sections: [(_, Section); 12] = [
        ("targets", targets),
        ("worlds", worlds),
        ("steppers", steppers),
        ("characters", |_| crowds::table()),
        ("enemies", |_| enemies::table()),
        ("far", far::table),
        ("outsiders", |_| println!("\n{}", outside::scenes())),
        ("merge", merge),
        ("edits", |bench| edits::table(bench.folder.path())),
        ("objects", objects),
        ("growth", growth),
        ("search", |bench| search::table(bench.folder.path())),
    ];
    for (name, section) in sections {
        if words.is_empty() || words.iter().any(|word| name.contains(word.as_str())) {
            println!("\n## {name}");
            section(&mut bench);
        }
    }
}
