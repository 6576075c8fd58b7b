//! Reads a map and all that it refers to.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use super::{Level, Role};

/// Gives the bytes of a file.
pub(crate) type Files = fn(&Path) -> io::Result<Cow<'static, [u8]>>;

/// How to read a map.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub(crate) roles: Vec<(String, Role)>,
    /// Where files come from, if not the disk.
    pub(crate) files: Option<Files>,
}

/// A map that cannot be loaded: which file, where in it, why, and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct MapError(String);

impl Level {
    /// Loads a Tiled map.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Loads a Tiled map with extra names for roles.
    pub fn load_with(_path: impl AsRef<Path>, _options: &LoadOptions) -> Result<Self, MapError> {
        todo!()
    }

    /// What the loader put up with, such as a missing picture, one message each.
    pub fn warnings(&self) -> Vec<String> {
        todo!()
    }

    /// Every file that the level was read from or draws from, missing ones too.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        todo!()
    }

    /// The objects that have no role.
    pub fn objects(&self) -> &[Object] {
        &[]
    }
}

/// An object that the vocabulary has no role for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// The rectangle around it.
    pub bounds: crate::geometry::Rect,
    /// Its outline, for telling when the player enters it.
    pub shapes: Vec<super::Shape>,
}
