//! One measurement of one map. Each runs in a process of its own, so that its peak memory is its own.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use surefoot::game::{Backend, Game, Input};
use surefoot::geometry::Rect;
use surefoot::map::Level;
use surefoot::terrain::Terrain;
use surefoot::tuning::Tuning;

use crate::outside;
use crate::rivals::{self, Ticker};

/// How long something quick is repeated for. The fastest time counts.
const REPEATING: Duration = Duration::from_millis(150);

/// The ticks after which the input repeats: a run each way across the room, with a jump in each.
const LAP: u32 = 160;

/// The ticks for which the crates are all still falling or tumbling.
const TUMBLE: u32 = 45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Job {
    Engine,
    Stepper,
    Tutorial,
    RapierTiles,
    RapierMerged,
    /// One of [`outside::WORLDS`].
    Outside(usize),
    /// One of [`outside::STEPPERS`].
    OutsideStepper(usize),
    Merge,
    /// One of [`rivals::unions`].
    Union(usize),
    Clone,
    Frame,
    Reload,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Figures {
    /// For a world, from the file to the end of the first tick.
    pub seconds: f64,
    /// The process's peak resident memory, where the system tells it.
    pub megabytes: Option<f64>,
    /// A world's mean tick, in seconds.
    pub tick: f64,
}

pub fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut best) = (Instant::now(), f64::INFINITY);
    while start.elapsed() < REPEATING {
        let lap = Instant::now();
        let result = black_box(work());
        best = best.min(lap.elapsed().as_secs_f64());
        drop(result);
    }
    best
}

/// Of the process with this id.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

fn input(tick: u32) -> Input {
    let mut input = Input::default();
    input.right = (tick + LAP / 4) % LAP < LAP / 2;
    input.left = !input.right;
    input.jump = (10..40).contains(&(tick % (LAP / 2)));
    input
}

impl Job {
    pub fn run(self, map: &Path) -> Figures {
        let load = || Level::load(map).unwrap();
        let start = |backend| Game::new(load().into(), Tuning::default(), backend);
        let view = |level: &Level| {
            let spawn = level.spawn().unwrap();
            Rect::new(spawn.x - 640.0, spawn.y - 360.0, 1280.0, 720.0)
        };
        let seconds = match self {
            Self::Merge => {
                let level = load();
                fastest(|| Terrain::merge(&level))
            }
            Self::Union(index) => fastest(rivals::unions()[index].1(&load())),
            Self::Clone => {
                let mut game = start(Backend::Engine);
                (0..LAP).for_each(|tick| game.step(input(tick)));
                fastest(|| game.clone())
            }
            Self::Frame => {
                // The views range over a patch that fits inside the smallest cave.
                let level = load();
                let (mut prepare, Rect { min, max }) =
                    (surefoot::frame_preparer(&level), view(&level));
                let views = (0..400).map(|i| {
                    let by = surefoot::geometry::Vector::new(
                        f64::from(i % 20 - 10),
                        f64::from(i / 20 - 10),
                    ) * 250.0;
                    Rect {
                        min: min + by,
                        max: max + by,
                    }
                });
                fastest(|| assert!(views.clone().map(&mut prepare).sum::<usize>() > 0))
                    / views.len() as f64
            }
            Self::Reload => fastest(|| {
                let mut game = start(Backend::Engine);
                game.step(Input::default());
                surefoot::frame_preparer(game.level())(view(game.level()))
            }),
            _ => return self.play(map),
        };
        Figures {
            seconds,
            ..Figures::default()
        }
    }

    fn play(self, map: &Path) -> Figures {
        let began = Instant::now();
        let level = std::sync::Arc::new(Level::load(map).unwrap());
        let ours = |backend| -> Ticker {
            let mut game = Game::new(level.clone(), Tuning::default(), backend);
            Box::new(move |input| game.step(input))
        };
        let mut step = match self {
            Self::Engine => ours(Backend::Engine),
            Self::Stepper => ours(Backend::Stepper),
            Self::Tutorial => ours(Backend::Tutorial),
            Self::RapierTiles | Self::RapierMerged => {
                rivals::rapier(&level, self == Self::RapierMerged)
            }
            Self::Outside(index) => outside::WORLDS[index].1(&level),
            Self::OutsideStepper(index) => outside::STEPPERS[index].1(&level),
            _ => unreachable!("{self:?} is not a world"),
        };
        step(Input::default());
        let (seconds, megabytes) = (
            began.elapsed().as_secs_f64(),
            peak_megabytes(std::process::id()),
        );
        let mut ticks = |count| (0..count).for_each(|tick| step(input(tick)));
        let crates = level
            .properties()
            .get("crates")
            .and_then(|it| it.as_number());
        let tick = if crates.is_none_or(|count| count == 0.0) {
            (0..4).for_each(|_| ticks(LAP));
            fastest(|| ticks(LAP)) / f64::from(LAP)
        } else {
            let began = Instant::now();
            ticks(TUMBLE);
            began.elapsed().as_secs_f64() / f64::from(TUMBLE)
        };
        // Freeing a million bodies is slow, and the process is about to end.
        std::mem::forget(step);
        Figures {
            seconds,
            megabytes,
            tick,
        }
    }
}
