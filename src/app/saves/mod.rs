//! Loads and saves settings, progress and tunings. It never writes over a file that it cannot read, and
//! what cannot be saved now is tried again.

mod formats;
mod key;
mod problem;
#[cfg_attr(not(target_arch = "wasm32"), path = "folder.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod shelf;
#[cfg(test)]
mod tests;
mod tuning;

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::game::{LevelProgress, State};
use crate::geometry::Point;
use crate::project::words::{Word, Words};
use formats::{Path, SavedGhost, SavedLevel, Version};
pub(crate) use formats::{Progress, Score, Settings};
use key::level_id;
pub(crate) use key::record_key;
pub(crate) use problem::News;
use problem::SaveProblem;
use shelf::Shelf;
pub(crate) use tuning::{KeptTunings, Retuning, TuningChanges};

/// How often to try again what could not be saved, in seconds.
const RETRY_EVERY: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum SaveFile {
    Settings,
    Progress,
    /// Of the level with this [`record_key`].
    SavedGhost(String),
    /// Of the level with this id, or else of the game's lab.
    Tuning(Option<String>),
    /// The last checkpoint of the level with this id.
    Level(String),
}

impl SaveFile {
    fn name(&self) -> String {
        match self {
            Self::Settings => "settings.json".to_owned(),
            Self::Progress => "progress.json".to_owned(),
            Self::SavedGhost(level) => format!("ghost-{level}.json"),
            Self::Tuning(Some(level)) => format!("tuning-{level}.json"),
            Self::Level(level) => format!("continue-{level}.json"),
            Self::Tuning(None) => "lab-tuning.json".to_owned(),
        }
    }

    /// The record key in the name of a ghost's file.
    fn ghost_key(name: &str) -> Option<&str> {
        name.strip_prefix("ghost-")?.strip_suffix(".json")
    }

    /// What a player calls it.
    fn subject(&self) -> Word {
        match self {
            Self::Settings => Word::YourSettings,
            Self::Progress | Self::Level(_) => Word::YourProgress,
            Self::SavedGhost(_) => Word::YourBestRun,
            Self::Tuning(_) => Word::YourTuning,
        }
    }
}

pub(crate) struct Saves {
    shelf: Shelf,
    /// What the news is told in.
    pub words: Words,
    /// This window's settings, and what they were when it last loaded or saved them.
    settings: Settings,
    synced: Settings,
    progress: Progress,
    /// The best runs since the game started.
    ghosts: BTreeMap<String, Path>,
    /// The levels in progress that are not yet in their files.
    levels: BTreeMap<SaveFile, SavedLevel>,
    /// The panel's edits that are not yet in their files.
    retunings: BTreeMap<SaveFile, Vec<Retuning>>,
    /// The files that lack something known here, and the seconds since they were last tried.
    unsaved: BTreeSet<SaveFile>,
    since_retry: f32,
    /// Those of them that the player has been told about.
    reported: BTreeSet<SaveFile>,
    news: Vec<News>,
    /// What has been written to stderr, where each is said once.
    warned: BTreeSet<String>,
}

impl Saves {
    /// Reads nothing yet. `folder` is the game's own, with `/` between its parts.
    pub fn new(folder: &str) -> Self {
        Self::on(Shelf::new(folder))
    }

    fn on(shelf: Shelf) -> Self {
        Self {
            shelf,
            words: Words::default(),
            settings: Settings::default(),
            synced: Settings::default(),
            progress: Progress::default(),
            ghosts: BTreeMap::new(),
            levels: BTreeMap::new(),
            retunings: BTreeMap::new(),
            unsaved: BTreeSet::new(),
            since_retry: 0.0,
            reported: BTreeSet::new(),
            news: Vec::new(),
            warned: BTreeSet::new(),
        }
    }

    pub fn load_settings(&mut self) -> Settings {
        self.settings = self.load(&SaveFile::Settings);
        self.synced = self.settings.clone();
        self.settings.clone()
    }

    /// Saves the settings that this window has changed, and keeps those that another has.
    pub fn save_settings(&mut self, settings: &Settings) {
        self.settings = settings.clone();
        self.save(vec![SaveFile::Settings]);
    }

    /// Adds the saved progress to what is known: a second window may have made some.
    pub fn load_progress(&mut self) {
        let saved = self.load(&SaveFile::Progress);
        self.progress.add(saved);
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Saves a finished run under the level's [`record_key`], with its path if it is the fastest.
    /// Returns the best before it.
    pub fn record(&mut self, level: &str, score: Score, path: &[(Point, State)]) -> Option<Score> {
        self.load_progress();
        let before = self.progress.best(level);
        self.progress.note(level, score, false);
        let mut files = vec![SaveFile::Progress];
        // The ghost's own length decides, so that it outlives a lost file of progress.
        if is_faster(path, &self.ghost(level)) {
            self.ghosts.insert(level.to_owned(), path.to_vec());
            files.push(SaveFile::SavedGhost(level.to_owned()));
        }
        self.drop_other_ghosts(level);
        self.save(files);
        before
    }

    /// The same for an assisted run, which is kept apart and leaves no ghost.
    pub fn record_assisted(&mut self, level: &str, score: Score) {
        self.progress.note(level, score, true);
        self.save(vec![SaveFile::Progress]);
    }

    /// Notes the level to go on with, by its id.
    pub fn keep_playing(&mut self, level: &str) {
        self.progress.playing = Some(level.to_owned());
        self.save(vec![SaveFile::Progress]);
    }

    /// Deletes the ghosts of a level's other versions, which would otherwise pile up as the
    /// level is edited. Their times stay in the progress.
    fn drop_other_ghosts(&mut self, level: &str) {
        for name in self.shelf.names() {
            let is_other = |key: &&str| *key != level && level_id(key) == level_id(level);
            if let Some(key) = SaveFile::ghost_key(&name).filter(is_other) {
                let file = SaveFile::SavedGhost(key.to_owned());
                if let Ok(Some(_)) = self.read::<SavedGhost>(&file) {
                    self.shelf.remove(&name);
                }
            }
        }
    }

    /// The fastest run of a level. Empty if there is none.
    pub fn ghost(&mut self, level: &str) -> Path {
        let saved = self
            .load::<SavedGhost>(&SaveFile::SavedGhost(level.to_owned()))
            .path();
        let own = self.ghosts.get(level).filter(|own| is_faster(own, &saved));
        own.cloned().unwrap_or(saved)
    }

    /// Where to go on from in a level, by its id, and whether that run is assisted.
    pub fn level_progress(&mut self, level: &str) -> Option<(LevelProgress, bool)> {
        let file = SaveFile::Level(level.to_owned());
        let unsaved = self.levels.get(&file).cloned();
        let saved = unsaved.unwrap_or_else(|| self.load(&file));
        Some((saved.level?, saved.assisted))
    }

    /// With `None` the level starts from its beginning next time.
    pub fn keep_level_progress(&mut self, level: &str, progress: Option<(LevelProgress, bool)>) {
        if progress.is_some() || self.level_progress(level).is_some() {
            let file = SaveFile::Level(level.to_owned());
            self.levels.insert(file.clone(), SavedLevel::new(progress));
            self.save(vec![file]);
        }
    }

    /// The tunings that the panel has made in a level, by its id, or else in the game's lab.
    pub fn tunings(&mut self, level: Option<&str>) -> KeptTunings {
        let file = SaveFile::Tuning(level.map(str::to_owned));
        let saved = self.load(&file);
        self.retuned(&file, saved)
    }

    pub fn keep_retunings(&mut self, level: Option<&str>, edits: Vec<Retuning>) {
        let file = SaveFile::Tuning(level.map(str::to_owned));
        self.retunings
            .entry(file.clone())
            .or_default()
            .extend(edits);
        self.save(vec![file]);
    }

    /// A file's tunings, with the edits that it still lacks.
    fn retuned(&self, file: &SaveFile, mut saved: KeptTunings) -> KeptTunings {
        (self.retunings.get(file).into_iter().flatten()).for_each(|edit| saved.take_in(edit));
        saved
    }

    /// Lets time pass, and now and then tries again what could not be saved.
    pub fn age(&mut self, seconds: f32) {
        self.since_retry += seconds;
        if self.since_retry >= RETRY_EVERY {
            self.retry();
        }
    }

    /// Tries again what could not be saved. A failure that has been reported is silent.
    pub fn retry(&mut self) {
        self.since_retry = 0.0;
        for file in self.reported.clone() {
            let _ = self.write(&file);
        }
        self.save(self.unsaved.difference(&self.reported).cloned().collect());
    }

    /// What has come up since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Writes the files that one act of the player's has changed. If any fails, that is one notice.
    fn save(&mut self, files: Vec<SaveFile>) {
        let mut news = None;
        for file in files {
            let Err(problem) = self.write(&file) else {
                continue;
            };
            self.unsaved.insert(file.clone());
            if !problem.is_under_way() {
                self.warn(&file, &problem);
                news.get_or_insert(problem.news(file.subject(), &self.shelf, &self.words));
                self.reported.insert(file);
            }
        }
        self.news.extend(news);
    }

    /// Merges what is known here into the file, which may have changed since it was loaded.
    fn write(&mut self, file: &SaveFile) -> Result<(), SaveProblem> {
        let text = match file {
            SaveFile::Settings => {
                let merged = self
                    .read(file)?
                    .map(|saved| self.settings.over(&saved, &self.synced));
                serde_json::to_string_pretty(merged.as_ref().unwrap_or(&self.settings))
            }
            SaveFile::Progress => {
                let saved = self.read(file)?;
                self.progress.add(saved.unwrap_or_default());
                serde_json::to_string_pretty(&self.progress)
            }
            SaveFile::SavedGhost(level) => {
                let saved = self.read::<SavedGhost>(file)?.unwrap_or_default();
                let own = self
                    .ghosts
                    .get(level)
                    .filter(|own| is_faster(own, &saved.path()));
                serde_json::to_string(&own.map_or(saved, |own| SavedGhost::new(own)))
            }
            SaveFile::Level(_) => {
                let saved = self.read::<SavedLevel>(file)?.unwrap_or_default();
                serde_json::to_string(self.levels.get(file).unwrap_or(&saved))
            }
            SaveFile::Tuning(_) => {
                let saved = self.read(file)?.unwrap_or_default();
                serde_json::to_string_pretty(&self.retuned(file, saved))
            }
        };
        let text = text.map_err(|error| SaveProblem::Unwritable(error.into()))? + "\n";
        (self.shelf.write(&file.name(), &text)).map_err(SaveProblem::Unwritable)?;
        if *file == SaveFile::Settings {
            self.synced = self.settings.clone();
        }
        self.retunings.remove(file);
        self.levels.remove(file);
        self.unsaved.remove(file);
        if self.reported.remove(file) && self.reported.is_empty() {
            self.news.push(News::CaughtUp);
        }
        Ok(())
    }

    /// The file's contents, or else the defaults.
    fn load<T: DeserializeOwned + Default>(&mut self, file: &SaveFile) -> T {
        let read = self
            .read(file)
            .map_err(|problem| self.report_once(file, &problem));
        read.ok().flatten().unwrap_or_default()
    }

    /// The file's contents, or `None` if it is now free to be written. After an error it must be
    /// left alone.
    fn read<T: DeserializeOwned>(&mut self, file: &SaveFile) -> Result<Option<T>, SaveProblem> {
        #[derive(Deserialize)]
        struct Header {
            version: Version,
        }
        let name = file.name();
        let bytes = match self.shelf.read(&name) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(SaveProblem::Unreadable(error)),
        };
        let text = crate::decode::text(&bytes);
        let json = text.as_ref().map_or(&bytes[..], |text| text.as_bytes());
        let damage = match serde_json::from_slice::<Header>(json) {
            Ok(Header { version }) if version > Version::default() => {
                return Err(SaveProblem::Newer(version.0));
            }
            header => match header.and_then(|_| serde_json::from_slice(json)) {
                Ok(value) => return Ok(Some(value)),
                Err(damage) => damage,
            },
        };
        let aside = |count: u32| format!("{name}.damaged-{count}");
        let taken = (1..).take_while(|count| self.shelf.read(&aside(*count)).is_ok());
        let aside = aside(taken.last().unwrap_or(0) + 1);
        if let Err(error) = self.shelf.rename(&name, &aside) {
            return Err(SaveProblem::Stuck { damage, error });
        }
        self.report_once(file, &SaveProblem::SetAside { damage, aside });
        Ok(None)
    }

    fn report_once(&mut self, file: &SaveFile, problem: &SaveProblem) {
        if self.warn(file, problem) {
            self.news
                .push(problem.news(file.subject(), &self.shelf, &self.words));
        }
    }

    /// Writes the details to stderr. Returns whether they are new.
    fn warn(&mut self, file: &SaveFile, problem: &SaveProblem) -> bool {
        let place = self.shelf.place(&file.name());
        // Do not tell errors apart by their text, which may name a temporary file that differs each
        // time.
        let is_new = self
            .warned
            .insert(problem.notice(&place, &self.shelf, &Words::default()));
        if is_new {
            super::warning::warn(&format!("{place}: {problem}"));
        }
        is_new
    }
}

fn is_faster(run: &[(Point, State)], best: &[(Point, State)]) -> bool {
    !run.is_empty() && (best.is_empty() || run.len() < best.len())
}
