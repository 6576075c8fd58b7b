//! The way in: loads a map and all that it refers to.

use std::path::Path;

use super::read::Reading;
use super::{Level, LoadOptions, MapError, edges, normalise, read};

impl Level {
    /// Loads a Tiled map, saved as TMX or JSON.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Loads a Tiled map with extra names for roles, or from memory or a zip.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, MapError> {
        let path = options.storage.locate(path.as_ref());
        let read =
            |wanted| read::level(normalise::parse(&path, &options.storage)?, options, wanted);
        let mut wanted = None;
        let mut level = loop {
            match read(wanted).map_err(|error| error.within(path.display()))? {
                Reading::Done(level) => break *level,
                Reading::Again(more) => wanted = Some(more),
            }
        };
        edges::check(&level).map_err(|error| error.within(path.display()))?;
        level.source.path = path;
        Ok(level)
    }
}
