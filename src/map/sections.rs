//! The sections of a [`Level`](super::Level) that the physics and the rules never read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fill::Tilesets;
use super::storage::Storage;
use super::{BrokenLink, IdleWord, Label, Notice, Origin, Picture, Role};
use crate::geometry::{Point, Rect};

/// What only drawing needs.
#[derive(Clone, Debug)]
pub(crate) struct Art {
    /// The layers from this index on are drawn over the player.
    pub first_in_front: usize,
    pub pictures: Vec<Picture>,
    pub background: Option<[u8; 4]>,
    /// The view's centre at which parallax layers lie where the map puts them.
    pub parallax_origin: Point,
    /// Whether tile layers are drawn from the right, and from the bottom.
    pub reversed: [bool; 2],
    /// The indices of those of the level's `loose` shapes that are plain, visible objects, and so have no picture.
    pub bare: Vec<usize>,
    pub camera_bounds: Vec<Rect>,
}

/// Where a level came from and how it was read, for messages, reloads, recordings and exports.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The map file, as it was named to the loader.
    pub path: PathBuf,
    /// The same however it is named, so that two doors to one map lead to one room.
    pub identity: Arc<Path>,
    /// The maps whose ground it has the fringe of.
    pub neighbour_files: Vec<PathBuf>,
    /// The map, its tilesets, templates and Tiled project.
    pub(super) files: Vec<PathBuf>,
    /// Every picture that those name, whether or not the map shows it.
    pub picture_files: Vec<PathBuf>,
    pub storage: Storage,
    /// The extra names for roles that it was loaded with.
    pub roles: Vec<(String, Role)>,
    /// The `player_scale` that it was loaded with, if that took the place of the map's own.
    pub given_scale: Option<f64>,
    pub(super) tilesets: Option<Arc<dyn Tilesets>>,
}

/// What the loader noticed, for the lints and for `adopt`. None of it changes how a level plays.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    /// Where each of the level's `loose` shapes was drawn. Empty for a sketch.
    pub loose_origins: Vec<Origin>,
    /// Every spawn in the map, the one in use first.
    pub spawns: Vec<(Point, Origin)>,
    pub labels: Vec<Label>,
    pub idle_words: Vec<IdleWord>,
    pub broken_links: Vec<BrokenLink>,
    pub notices: Vec<Notice>,
    /// Every object and stamp, if the options asked for them.
    pub sightings: Option<Vec<super::SightedLayer>>,
}

impl Default for Source {
    fn default() -> Self {
        Self {
            path: PathBuf::new(),
            identity: Path::new("").into(),
            neighbour_files: Vec::new(),
            files: Vec::new(),
            picture_files: Vec::new(),
            storage: Storage::default(),
            roles: Vec::new(),
            given_scale: None,
            tilesets: None,
        }
    }
}

impl Default for Art {
    fn default() -> Self {
        Self {
            first_in_front: usize::MAX,
            pictures: Vec::new(),
            background: None,
            parallax_origin: Point::origin(),
            reversed: [false; 2],
            bare: Vec::new(),
            camera_bounds: Vec::new(),
        }
    }
}
