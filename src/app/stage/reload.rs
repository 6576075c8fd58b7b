//! Notices when a level's files are saved, and reads them again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Source;
use super::pictures::{Pictures, refuse_oversize};
use super::session::Session;
use crate::map::Level;
use crate::tuning::Tuning;

/// How long the files must be left alone before they are read: a save is several writes.
const SETTLE: Duration = Duration::from_millis(25);

/// Where a file is or would be, with links resolved as far as its folders exist.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let existing = |above: &Path| {
        let mut real = above.canonicalize().ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    };
    path.ancestors().find_map(existing).unwrap_or(path)
}

/// A save that was acted on, and what is wrong with the files now.
pub(super) struct Reloaded {
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

pub(super) struct Reloader {
    source: Source,
    watcher: RecommendedWatcher,
    events: Receiver<(Instant, Vec<PathBuf>)>,
    /// What has been touched and not yet read, and when the last of it was.
    touched: Vec<PathBuf>,
    touched_at: Instant,
    /// The level's files but its pictures, and those pictures.
    files: Vec<PathBuf>,
    pictures: Vec<PathBuf>,
    tuning_file: Option<PathBuf>,
    level_error: Option<String>,
    tuning_error: Option<String>,
}

impl Reloader {
    pub fn new(source: Source, level: &Level) -> anyhow::Result<Self> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            // Our own reading must not count.
            let written = EventKind::Access(AccessKind::Close(AccessMode::Write));
            if !event.kind.is_access() || event.kind == written {
                let _ = sender.send((Instant::now(), event.paths));
            }
        })?;
        let mut reloader = Self {
            source,
            watcher,
            events,
            touched: Vec::new(),
            touched_at: Instant::now(),
            files: Vec::new(),
            pictures: Vec::new(),
            tuning_file: None,
            level_error: None,
            tuning_error: None,
        };
        reloader.watch(level)?;
        Ok(reloader)
    }

    /// Watches the folders and not the files, since an editor may save by renaming a new file.
    fn watch(&mut self, level: &Level) -> notify::Result<()> {
        self.pictures = level.pictures.iter().map(|it| resolved(&it.path)).collect();
        self.files = level.files().iter().map(|file| resolved(file)).collect();
        self.files.retain(|file| !self.pictures.contains(file));
        self.tuning_file = self.source.tuning_file.as_deref().map(resolved);
        let all = (self.files.iter().chain(&self.pictures)).chain(&self.tuning_file);
        let folder = |file: &PathBuf| Some(file.ancestors().find(|it| it.is_dir())?.to_owned());
        let folders: BTreeSet<_> = all.filter_map(folder).collect();
        // Watching a folder twice does no harm, and mends the watch of one that was replaced.
        let mut outcome = Ok(());
        for folder in &folders {
            outcome = outcome.and(self.watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        outcome
    }

    /// Whether a save of this path calls for the level to be loaded again.
    fn shapes_level(&self, path: &Path) -> bool {
        // A map that failed may be waiting for a file that the running level does not know.
        self.level_error.is_some()
            || path.extension().is_some_and(|it| it == "tiled-project")
            || self.files.iter().any(|file| file.starts_with(path))
    }

    /// Takes in whatever has been saved. A file that is broken leaves the game as it was.
    pub fn poll(&mut self, session: &mut Session, pictures: &mut Pictures) -> Option<Reloaded> {
        while let Ok((time, paths)) = self.events.try_recv() {
            for path in paths {
                let mut known = self.pictures.iter().chain(&self.tuning_file);
                if self.shapes_level(&path) || known.any(|file| file.starts_with(&path)) {
                    self.touched.push(path);
                    self.touched_at = time;
                }
            }
        }
        if self.touched.is_empty() || self.touched_at.elapsed() < SETTLE {
            return None;
        }
        let touched = std::mem::take(&mut self.touched);
        let was_touched = |file: &PathBuf| touched.iter().any(|path| file.starts_with(path));

        if self.tuning_file.as_ref().is_some_and(was_touched) {
            self.tuning_error = self.retune(session).err().map(|error| format!("{error:#}"));
        }
        // A picture that the loader missed may have arrived.
        let awaited =
            !session.game().level().warnings().is_empty() && self.pictures.iter().any(was_touched);
        if awaited || touched.iter().any(|path| self.shapes_level(path)) {
            self.level_error = self.reload(session).err().map(|error| format!("{error:#}"));
        }
        let level = session.game().level();
        let mut warnings = level.warnings();
        if let Err(error) = self.watch(level) {
            warnings.push(format!("cannot watch for saves: {error}"));
        }
        let mut errors = pictures.refresh(level);
        errors.extend(self.level_error.iter().chain(&self.tuning_error).cloned());
        Some(Reloaded { errors, warnings })
    }

    fn retune(&self, session: &mut Session) -> anyhow::Result<()> {
        // What the panel has just saved is in force already, and `--set` must not undo it.
        let text = (self.tuning_file.as_ref()).and_then(|file| std::fs::read_to_string(file).ok());
        if text != Some(Tuning::to_toml(*session.game().tuning())) {
            session.retune((self.source.tuning)()?);
        }
        Ok(())
    }

    fn reload(&self, session: &mut Session) -> anyhow::Result<()> {
        let level = (self.source.level)()?;
        refuse_oversize(&level)?;
        session.reload(level.into());
        Ok(())
    }
}
