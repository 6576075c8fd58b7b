//! The time that each backend takes to load a level and to play a tick, here and now.

use std::path::Path;
use std::time::{Duration, Instant};

use super::runner::random_inputs;
use crate::game::{Backend, Game, Input};
use crate::map::{Level, LoadOptions};
use crate::tuning::Tuning;

/// How many ticks of random input are timed.
const TICKS: usize = 600;

/// A backend is timed again and again for this long, and its fastest run counts.
const PATIENCE: Duration = Duration::from_millis(100);

/// On a map of more cells the tutorial is not run, since its body for each tile takes gigabytes.
const MOST_TUTORIAL_CELLS: f64 = 4e6;

/// Seconds, in the order of [`Backend::ALL`].
#[derive(Default)]
pub(crate) struct Costs {
    pub(super) tick: [Option<f64>; 3],
    pub(super) load: [Option<f64>; 3],
    /// How they were got, in words.
    pub(super) method: String,
}

impl Costs {
    /// On the map that has the most cells.
    pub fn measure(maps: &[&Path], options: &LoadOptions, tuning: Tuning) -> anyhow::Result<Self> {
        let (mut map, mut cells) = (Path::new(""), 0.0);
        for path in maps {
            let level = Level::load_with(path, options)?;
            let own = level.bounds().size().product() / level.tile_size().product();
            if own >= cells {
                (map, cells) = (path, own);
            }
        }
        let inputs: Vec<Input> = random_inputs(0).take(TICKS).collect();
        let keep_least =
            |least: &mut Option<f64>, new| *least = Some(least.unwrap_or(new).min(new));
        let mut costs = Self::default();
        for (i, backend) in Backend::ALL.into_iter().enumerate() {
            let is_played = backend != Backend::Tutorial || cells <= MOST_TUTORIAL_CELLS;
            let first = Instant::now();
            while is_played && (costs.tick[i].is_none() || first.elapsed() < PATIENCE) {
                let began = Instant::now();
                let mut game = Game::new(Level::load_with(map, options)?.into(), tuning, backend);
                game.step(Input::default());
                let loaded = Instant::now();
                inputs.iter().for_each(|input| game.step(*input));
                let tick = loaded.elapsed().as_secs_f64() / TICKS as f64;
                keep_least(&mut costs.tick[i], tick);
                keep_least(&mut costs.load[i], (loaded - began).as_secs_f64());
            }
        }
        costs.method = format!(
            "Timed on the computer that ran the command, on {} ({cells:.0} cells). \
             A tick is the mean of {TICKS} ticks of random input, and loading is from the file to the end of the first tick.",
            map.display()
        );
        if cfg!(debug_assertions) {
            costs.method += " This is a debug build: a release build is faster.";
        }
        Ok(costs)
    }
}
