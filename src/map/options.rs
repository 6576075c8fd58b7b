//! How to read a map: extra names for roles, the player's scale, and where the files are.

use super::Role;
use super::storage::Storage;

/// How to read a map.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub(crate) roles: Vec<(String, Role)>,
    /// Overrides the map's `player_scale` property.
    pub(crate) player_scale: Option<f64>,
    /// A project's roles. `roles` override them, and a map need not use them all.
    pub(crate) project_roles: Vec<(String, Role)>,
    /// A project's `player_scale`. The map's own property overrides it.
    pub(crate) project_scale: Option<f64>,
    pub(crate) storage: Storage,
    /// Whether to keep the level's `sightings`.
    pub(crate) keeps_sightings: bool,
}

impl LoadOptions {
    /// Gives `role` to whatever has this layer name, object name, class or bool property.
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

    /// Reads the map and all that it refers to from here, such as from memory or a zip.
    ///
    /// ```
    /// use surefoot::map::{Level, LoadOptions, Storage};
    ///
    /// let map = r#"<map orientation="orthogonal" width="9" height="5" tilewidth="16" tileheight="16"/>"#;
    /// let storage = Storage::from_files([("cave.tmx", map.as_bytes())]);
    /// let level = Level::load_with("cave.tmx", &LoadOptions::default().storage(storage))?;
    /// assert_eq!(level.bounds().size().x, 144.0);
    /// # Ok::<(), surefoot::map::MapError>(())
    /// ```
    #[must_use]
    pub fn storage(mut self, storage: Storage) -> Self {
        self.storage = storage;
        self
    }
}
