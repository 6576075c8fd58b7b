//! Puts a game's saved files into effect while it runs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Screens;
use super::catalog::LoadedLevel;
use super::content::Content;
use super::destination::Destination;
use super::menus::Screen;
use super::run::Mode;
use crate::app::saves::Saves;
use crate::app::watch::{Watch, resolved};

/// Watches all that a [`Content`] is read from.
pub(super) struct ContentWatch {
    watch: Watch,
    files: BTreeSet<PathBuf>,
    /// Whether those of every room are among them.
    has_all: bool,
}

impl ContentWatch {
    /// `None` if nothing comes from the disk.
    pub fn new(content: &Content) -> Option<Self> {
        let mut watch = (!content.files().is_empty()).then(|| Self {
            watch: Watch::new(),
            files: BTreeSet::new(),
            has_all: false,
        })?;
        watch.follow(content);
        Some(watch)
    }

    fn follow(&mut self, content: &Content) {
        self.has_all = content.is_read();
        self.files = content.files().iter().map(|it| resolved(it)).collect();
        let files: Vec<_> = self.files.iter().collect();
        self.watch.follow(&files, !content.errors().is_empty());
    }

    fn saved(&mut self, content: &Content) -> Option<Vec<PathBuf>> {
        if !self.has_all && content.is_read() {
            self.follow(content);
        }
        self.watch.saved(|path| {
            // A file that failed may be waiting for one that is not known here.
            self.files.iter().any(|file| file.starts_with(path)) || !content.errors().is_empty()
        })
    }
}

impl Screens {
    pub(super) fn reload_saved_files(&mut self) {
        let Some(saved) = self.watch.as_mut().and_then(|it| it.saved(&self.content)) else {
            return;
        };
        let was_saved = |file: &Path| {
            let file = resolved(file);
            saved.iter().any(|path| file.starts_with(path))
        };
        let played = self.entry().cloned();
        let save_folder = self.content.game().map(|game| game.save_folder());
        let changes = self.content.refresh(was_saved);
        if let Some(watch) = &mut self.watch {
            watch.follow(&self.content);
        }

        if let Some(played) = played {
            self.follow_edit(&played);
        } else if let Some(project) = &self.content.project {
            let tunings = project.assets().into_iter().filter(|it| it.0 == "tuning");
            let tunings = tunings.map(|it| &it.1.path).filter(|it| was_saved(it));
            (self.run.view).reread(changes.manifest, tunings.map(|it| resolved(it)).collect());
        }
        if let Some(folder) = self.content.game().map(|game| game.save_folder())
            && save_folder.as_ref() != Some(&folder)
        {
            self.saves.retry();
            self.saves = Saves::new(&folder);
            self.saves.words = self.content.words();
            self.saves.load_progress();
        }
        if changes.media {
            self.use_media();
        }
        self.thumbnails.clear();
        self.find_coin();
        self.music = None;
        self.cue_music();
        if self.content.errors().is_empty() && self.music_error.is_none() {
            self.run.view.messages.say_reloaded();
        }
    }

    /// Gives the view the level that it was playing, as that now is.
    fn follow_edit(&mut self, played: &LoadedLevel) {
        let is_it = |entry: &LoadedLevel| entry.listed.map.path == played.listed.map.path;
        let levels = &self.content.catalog.levels;
        if let Mode::Level(index) = &mut self.run.mode {
            *index = levels.iter().position(is_it).unwrap_or(0);
        }
        match self.entry().filter(|entry| is_it(entry)).cloned() {
            Some(entry) => {
                self.run.take_edit(played, &entry);
                if entry.tuning != played.tuning {
                    self.bring_kept_tunings();
                }
            }
            // The level has been taken out of the game, or another has been put first.
            None if matches!(self.run.mode, Mode::Backdrop(_)) => {
                self.arrive(Destination::Backdrop)
            }
            None => self.arrive(Destination::Title),
        }
        if let Some(Screen::Levels { .. }) = self.open_screens.last().map(|open| &open.screen) {
            self.open_screens.pop();
            self.open(Screen::Levels { page: 0 });
        }
    }
}
