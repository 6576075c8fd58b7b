//! A game's levels, loaded and in order.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::medal::Par;
use crate::app::level_view::coins_in;
use crate::app::saves::record_key;
use crate::game::{Backend, Game};
use crate::map::Level;
use crate::project::{LevelEntry, Project, ProjectError};
use crate::tuning::Tuning;

#[derive(Clone)]
pub(super) struct LoadedLevel {
    /// What `surefoot.toml` says of it.
    pub listed: LevelEntry,
    pub level: Arc<Level>,
    pub tuning: Tuning,
    whole: Arc<OnceLock<WholeLevel>>,
}

/// What takes every room to find out.
pub(super) struct WholeLevel {
    pub coins: u32,
    pub files: Vec<PathBuf>,
    /// What the best results and the ghost of this version of the level are saved under.
    pub record_key: String,
}

impl LoadedLevel {
    pub fn load(project: &Project, listed: &LevelEntry) -> Result<Self, ProjectError> {
        let level = project.load(listed)?.into();
        Ok(Self::new(listed, level, project.tuning(listed)?))
    }

    pub fn new(listed: &LevelEntry, level: Arc<Level>, tuning: Tuning) -> Self {
        let loaded = Self {
            listed: listed.clone(),
            whole: Arc::default(),
            level,
            tuning,
        };
        if !loaded.level.has_ways_out() {
            loaded.whole();
        } else if cfg!(not(target_arch = "wasm32")) {
            // A level of many rooms starts without waiting for them.
            let reader = loaded.clone();
            std::thread::spawn(move || _ = reader.whole());
        }
        loaded
    }

    /// It waits until all the rooms have been read.
    pub fn whole(&self) -> &WholeLevel {
        self.whole.get_or_init(|| {
            let others = Vec::from_iter(self.level.other_rooms());
            let rooms = || [&*self.level].into_iter().chain(&others);
            WholeLevel {
                record_key: record_key(self.id(), &self.level, &others, self.tuning),
                coins: rooms().map(coins_in).sum(),
                files: rooms().flat_map(Level::files).collect(),
            }
        })
    }

    /// The same without the wait.
    pub fn whole_if_read(&self) -> Option<&WholeLevel> {
        self.whole.get()
    }

    pub fn par(&self) -> Option<Par> {
        self.listed.par.map(Par)
    }

    /// Its name in the saves, which stays the same when the level changes.
    pub fn id(&self) -> &str {
        &self.listed.id
    }

    /// The map's `title`, or else its file's name.
    pub fn title(&self) -> String {
        let stem = self.listed.map.path.file_stem().unwrap_or_default();
        (self.level.title.clone()).unwrap_or_else(|| stem.to_string_lossy().into_owned())
    }

    pub fn start(&self) -> Game {
        Game::new(self.level.clone(), self.tuning, Backend::default())
    }
}

/// Empty while a lone map is played. A game has at least one level.
#[derive(Default)]
pub(super) struct Catalog {
    pub levels: Vec<LoadedLevel>,
    pub lab: Option<LoadedLevel>,
}

impl Catalog {
    pub fn load(project: &Project) -> Result<Self, ProjectError> {
        let load = |listed| LoadedLevel::load(project, listed);
        Ok(Self {
            levels: project
                .levels()
                .iter()
                .map(load)
                .collect::<Result<_, _>>()?,
            lab: project.lab().map(load).transpose()?,
        })
    }

    /// The levels, and then the lab.
    pub fn entries(&self) -> impl Iterator<Item = &LoadedLevel> {
        self.levels.iter().chain(&self.lab)
    }
}
