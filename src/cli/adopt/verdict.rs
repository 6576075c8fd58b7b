//! Asks `check` how each map plays with a guess.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::lint::lint;
use crate::check::problem::Severity;
use crate::check::{Search, Verdict};
use crate::game::{Backend, Game};
use crate::guess::{Guess, StartOutcome};
use crate::map::{Level, LoadOptions};
use crate::project::MANIFEST;
use crate::tuning::Tuning;

/// The ticks that each search may play. It is less than `check` takes, since a folder may hold many maps.
pub(super) const BUDGET: u64 = 300_000;

/// A map of the folder, and how it plays.
pub(super) struct Tried {
    /// Its file's name.
    pub name: String,
    /// The verdict and the faults, or why it is no level.
    pub outcome: Result<Vec<String>, String>,
    is_finishable: bool,
}

/// Tries each map. Drops the guessed higher jump if the default jump finishes some level and the
/// higher one finishes no extra level.
pub(super) fn of_maps(maps: &[PathBuf], guess: &mut Guess) -> Vec<Tried> {
    let with = |tuning| Vec::from_iter(maps.iter().map(|map| of_map(map, guess, tuning)));
    let usual = with(Tuning::default());
    if guess.jump.is_some() && !usual.iter().all(|it| it.is_finishable) {
        let higher = with(guess.tuning());
        let helps = (usual.iter().zip(&higher)).any(|(a, b)| b.is_finishable && !a.is_finishable);
        if helps || !usual.iter().any(|it| it.is_finishable) {
            return higher;
        }
    }
    guess.jump = None;
    usual
}

fn of_map(map: &Path, guess: &Guess, tuning: Tuning) -> Tried {
    let name = map.file_name().unwrap_or_default();
    let is_listable =
        (name.to_str()).is_some_and(|it| !it.contains(|c: char| c == '\\' || c.is_control()));
    let judged = match Level::load_with(map, &guess.added_to(LoadOptions::default())) {
        _ if !is_listable => Err(format!("{MANIFEST} cannot spell its name")),
        Ok(level) if level.has_footing() => Ok(judge(level.into(), tuning)),
        Ok(_) => Err("nothing in it is solid".to_owned()),
        Err(_) => Err("it cannot be loaded; `surefoot check` on it says why".to_owned()),
    };
    Tried {
        name: name.to_string_lossy().into_owned(),
        is_finishable: judged.as_ref().is_ok_and(|it| it.0 == Verdict::Finishable),
        outcome: judged.map(|it| it.1),
    }
}

/// The verdict, and lines that describe it, each error, and any fault with the start.
fn judge(level: Arc<Level>, tuning: Tuning) -> (Verdict, Vec<String>) {
    let start = StartOutcome::of(&level, tuning);
    let game = &Game::new(level, tuning, Backend::Engine);
    let search = Search {
        budget: Some(BUDGET),
        ..Search::quick()
    };
    let playtest = search.run(game);
    let mut lines = vec![playtest.to_string()];
    let faults = lint(game).into_iter();
    let faults = faults.filter(|it| it.severity == Severity::Error || it.code.contains("spawn"));
    lines.extend(faults.flat_map(|it| it.to_string().lines().next().map(str::to_owned)));
    lines.extend((start != StartOutcome::Moves).then(|| start.to_string()));
    (playtest.verdict(), lines)
}
