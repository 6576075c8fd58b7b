//! Notices saved files: at once by the system's events, and by polling where none come, as on
//! WSL's mounts and network drives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

const POLL_EVERY: Duration = Duration::from_millis(400);
/// How long the files must be left alone before they are read: a save is several writes.
const SETTLE: Duration = Duration::from_millis(25);

/// A path that was written, made or removed, and when that was noticed.
type Touch = (Instant, PathBuf);
/// The time of writing and the length of a file, or of each file in a folder.
type FileStamp = BTreeSet<(Option<SystemTime>, u64)>;
/// Each polled path, as it was when last reported or read.
type FileStamps = Mutex<BTreeMap<PathBuf, FileStamp>>;

/// Where a file is or would be, with links resolved as far as its folders exist. A watch takes and
/// gives paths in this form.
pub(super) fn resolved(path: &Path) -> PathBuf {
    crate::real_path::real_path(path).unwrap_or_else(|_| path.to_owned())
}

pub(super) struct Watch {
    /// None if the system has no watch to spare. Polling alone is only slower.
    events: Option<RecommendedWatcher>,
    stamps: Arc<FileStamps>,
    touches: Receiver<Touch>,
    /// What has been touched and not yet given out, and when the last of it was.
    touched: Vec<PathBuf>,
    touched_at: Instant,
}

impl Watch {
    pub fn new() -> Self {
        let (sender, touches) = mpsc::channel();
        let stamps = Arc::default();
        let (polled, poller) = (Arc::downgrade(&stamps), sender.clone());
        // A network drive can take longer than a frame to answer.
        thread::spawn(move || poll(&polled, &poller));
        let events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            // Our own reading must not count.
            let written = EventKind::Access(AccessKind::Close(AccessMode::Write));
            if !event.kind.is_access() || event.kind == written {
                for path in event.paths {
                    let _ = sender.send((Instant::now(), path));
                }
            }
        });
        Self {
            events: events.ok(),
            stamps,
            touches,
            touched: Vec::new(),
            touched_at: Instant::now(),
        }
    }

    /// Follows these files from now on, and with `neighbours` the rest of their folders too.
    pub fn follow(&mut self, files: &[&PathBuf], neighbours: bool) {
        // Events are taken from the folders, since an editor may save by renaming a new file.
        let folder = |file: &&PathBuf| Some(file.ancestors().find(|it| it.is_dir())?.to_owned());
        let folders: BTreeSet<_> = files.iter().filter_map(folder).collect();
        if let Some(events) = &mut self.events {
            // Watching a folder twice does no harm, and mends the watch of one that was replaced.
            for folder in &folders {
                let _ = events.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        let mut stamps = lock(&self.stamps);
        let known = |path: &PathBuf| stamps.get(path).cloned().unwrap_or_else(|| stamp(path));
        let paths = (files.iter().copied()).chain(folders.iter().filter(|_| neighbours));
        *stamps = paths.map(|path| (path.clone(), known(path))).collect();
    }

    /// The paths that have been saved, once the writing has stopped. `matters` picks them from all
    /// that is touched in the folders of the files that are followed.
    pub fn saved(&mut self, matters: impl Fn(&Path) -> bool) -> Option<Vec<PathBuf>> {
        for (time, path) in self.touches.try_iter().filter(|(_, path)| matters(path)) {
            self.touched.push(path);
            self.touched_at = time;
        }
        if self.touched.is_empty() || self.touched_at.elapsed() < SETTLE {
            return None;
        }
        let touched = std::mem::take(&mut self.touched);
        self.acknowledge(&touched);
        Some(touched)
    }

    /// Keeps polling from reporting the same save again.
    fn acknowledge(&self, touched: &[PathBuf]) {
        for (path, known) in lock(&self.stamps).iter_mut() {
            if (touched.iter()).any(|it| path.starts_with(it) || it.parent() == Some(path)) {
                *known = stamp(path);
            }
        }
    }
}

fn lock(stamps: &FileStamps) -> MutexGuard<'_, BTreeMap<PathBuf, FileStamp>> {
    stamps.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Empty for a file that is missing.
fn stamp(path: &Path) -> FileStamp {
    let files: Vec<Metadata> = match fs::read_dir(path) {
        Ok(folder) => folder
            .filter_map(|file| file.ok()?.metadata().ok())
            .collect(),
        Err(_) => path.metadata().into_iter().collect(),
    };
    let of = |file: &Metadata| (file.modified().ok(), file.len());
    files.iter().map(of).collect()
}

/// Reports each path whose stamp changes, until the watch is dropped.
fn poll(stamps: &Weak<FileStamps>, touches: &Sender<Touch>) {
    while let Some(stamps) = stamps.upgrade() {
        let known = lock(&stamps).clone();
        for (path, before) in known {
            let now = stamp(&path);
            let mut stamps = lock(&stamps);
            // If the stamp has been replaced meanwhile, an event has told of this save.
            if now != before && stamps.get(&path) == Some(&before) {
                stamps.insert(path.clone(), now);
                let _ = touches.send((Instant::now(), path));
            }
        }
        thread::sleep(POLL_EVERY);
    }
}

#[cfg(test)]
impl Watch {
    /// As on a drive that sends no events.
    pub fn without_events(&mut self) {
        self.events = None;
    }
}
