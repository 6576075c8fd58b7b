//! Loads and saves settings and progress, and never writes over a file that it cannot read.

mod formats;
#[cfg_attr(not(target_arch = "wasm32"), path = "folder.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod shelf;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::ErrorKind;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::State;
use crate::geometry::Point;
use formats::{Ghost, Path, Version};
pub(crate) use formats::{Progress, Score, Settings};
use shelf::Shelf;

const SETTINGS: &str = "settings.json";
const PROGRESS: &str = "progress.json";

fn ghost_file(level: &str) -> String {
    format!("ghost-{level}.json")
}

pub(crate) struct Saves {
    shelf: Shelf,
    progress: Progress,
    /// The best runs since the game started, which may not have been written.
    ghosts: BTreeMap<String, Path>,
    /// Every problem so far, and how many have been handed over.
    problems: Vec<String>,
    reported: usize,
}

impl Saves {
    /// Reads nothing yet.
    pub fn new() -> Self {
        Self::on(Shelf::new())
    }

    fn on(shelf: Shelf) -> Self {
        Self {
            shelf,
            progress: Progress::default(),
            ghosts: BTreeMap::new(),
            problems: Vec::new(),
            reported: 0,
        }
    }

    pub fn load_settings(&mut self) -> Settings {
        self.load(SETTINGS).unwrap_or_default()
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.save(SETTINGS, settings, serde_json::to_string_pretty);
    }

    /// Adds the saved progress to what is known: a second window may have made some.
    pub fn load_progress(&mut self) {
        let saved: Progress = self.load(PROGRESS).unwrap_or_default();
        for (level, score) in saved.levels {
            self.progress.note(&level, score);
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Saves a finished run, with its path if it is the fastest. Returns the best before it.
    pub fn record(&mut self, level: &str, score: Score, path: &[(Point, State)]) -> Option<Score> {
        self.load_progress();
        let before = self.progress.best(level);
        self.progress.note(level, score);
        let progress = self.progress.clone();
        self.save(PROGRESS, &progress, serde_json::to_string_pretty);

        // The ghost's own length decides, so that it outlives a lost file of progress.
        let ghost = self.ghost(level);
        if ghost.is_empty() || path.len() < ghost.len() {
            self.save(&ghost_file(level), &Ghost::new(path), serde_json::to_string);
            self.ghosts.insert(level.to_owned(), path.to_vec());
        }
        before
    }

    /// The fastest run of a level. Empty if there is none.
    pub fn ghost(&mut self, level: &str) -> Path {
        let saved: Ghost = self.load(&ghost_file(level)).unwrap_or_default();
        let runs = [Some(saved.path()), self.ghosts.get(level).cloned()];
        let runs = runs.into_iter().flatten().filter(|run| !run.is_empty());
        runs.min_by_key(Vec::len).unwrap_or_default()
    }

    /// The problems that have come up since the last call. Each is given once.
    pub fn take_problems(&mut self) -> &[String] {
        &self.problems[std::mem::replace(&mut self.reported, self.problems.len())..]
    }

    fn report(&mut self, name: &str, problem: String) {
        let problem = format!("{}: {problem}", self.shelf.place(name));
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// The file's contents, or the defaults if it is now free to be written. `None` means that
    /// it must be left alone.
    fn load<T: DeserializeOwned + Default>(&mut self, name: &str) -> Option<T> {
        #[derive(Deserialize)]
        struct Header {
            version: Version,
        }
        let bytes = match self.shelf.read(name) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Some(T::default()),
            Err(error) => {
                let help = "make it readable; until then nothing is saved to it";
                self.report(name, format!("cannot be read: {error}\n  help: {help}"));
                return None;
            }
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let damage = match serde_json::from_slice::<Header>(json) {
            Ok(Header { version }) if version > Version::default() => {
                let problem = format!(
                    "has format version {}, from a newer Surefoot, and is left alone\n  \
                     help: update Surefoot; until then nothing is saved to this file",
                    version.0
                );
                self.report(name, problem);
                return None;
            }
            header => match header.and_then(|_| serde_json::from_slice(json)) {
                Ok(value) => return Some(value),
                Err(damage) => damage,
            },
        };
        let is_free = |aside: &String| self.shelf.read(aside).is_err();
        let mut names = (1..).map(|count| format!("{name}.damaged-{count}"));
        let aside = names.find(is_free)?;
        let moved = self.shelf.rename(name, &aside);
        let outcome = match &moved {
            Ok(()) => format!("it is kept as {aside}; mend it and rename it back, or carry on"),
            Err(error) => format!("it cannot be moved ({error}); nothing is saved to it"),
        };
        self.report(name, format!("is damaged: {damage}\n  help: {outcome}"));
        moved.ok().map(|()| T::default())
    }

    fn save<T: Serialize + DeserializeOwned + Default>(
        &mut self,
        name: &str,
        value: &T,
        to_text: fn(&T) -> serde_json::Result<String>,
    ) {
        // The file may have changed since it was loaded.
        if self.load::<T>(name).is_none() {
            return;
        }
        let text = to_text(value).map_err(std::io::Error::from);
        if let Err(error) = text.and_then(|text| self.shelf.write(name, &(text + "\n"))) {
            let help = "check that there is room for it, and permission to write it";
            self.report(name, format!("cannot be saved: {error}\n  help: {help}"));
        }
    }
}
