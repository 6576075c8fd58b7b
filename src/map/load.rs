//! The way in: loads a map and all that it refers to.

use std::path::Path;

use super::storage::{Files, Storage};
use super::{Level, MapError, Role, edges, mend, read};

/// How to read a map.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub(crate) roles: Vec<(String, Role)>,
    /// Where files come from, if not the disk.
    pub(crate) files: Option<Files>,
}

impl LoadOptions {
    /// Treats this layer name, object name, class or bool property as that role.
    ///
    /// ```
    /// use surefoot::map::{LoadOptions, Role};
    ///
    /// let options = LoadOptions::default().role("Platforms", Role::Solid);
    /// ```
    #[must_use]
    pub fn role(mut self, name: impl Into<String>, role: Role) -> Self {
        self.roles.push((name.into(), role));
        self
    }
}

impl Level {
    /// Loads a Tiled map, saved as TMX or JSON.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Loads a Tiled map with extra names for roles.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, MapError> {
        let path = path.as_ref();
        let storage = options.files.map_or(Storage::Disk, Storage::Bundle);
        let mut level = mend::parse(path, storage)
            .and_then(|parsed| read::level(parsed, &options.roles))
            .and_then(|level| edges::check(&level).map(|()| level))
            .map_err(|error| error.within(path.display()))?;
        level.path = path.to_owned();
        level.storage = storage;
        level.roles = options.roles.clone();
        Ok(level)
    }
}
