//! A game: a `surefoot.toml`, and the folder or zip that holds the files that it names.
//!
//! ```
//! use surefoot::project::Project;
//!
//! let project = Project::open("maps")?;
//! let mut game = project.start(&project.levels()[0])?;
//! game.step("right".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod find;
mod ids;
pub(crate) mod look;
mod manifest;
mod notes;
mod open;
#[cfg(feature = "window")]
mod pack;
#[cfg(test)]
mod tests;
pub(crate) mod words;
#[cfg(feature = "window")]
mod write;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use path_clean::PathClean;

pub use self::error::ProjectError;
use self::error::Result;
pub(crate) use self::find::{files_in, misnamed_manifest_in};
use self::look::{Look, Show};
pub(crate) use self::manifest::Asset;
pub use self::manifest::LevelEntry;
use self::manifest::Manifest;
use self::words::Words;
use crate::game::{Backend, Game};
use crate::map::{Level, LoadOptions, Storage, caseless};
use crate::tuning::{Preset, Tuning};

/// The name of the file that makes a folder a game.
pub(crate) const MANIFEST: &str = "surefoot.toml";
/// The name of a game's zip in an export.
pub(crate) const PACKED: &str = "game.zip";
/// The folder that holds the zip, in an app that was exported for macOS.
pub(crate) const APP_RESOURCES: &str = "Contents/Resources";

/// A loaded `surefoot.toml`, with the source of its files. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Project {
    storage: Storage,
    /// The `surefoot.toml`, in the storage.
    file: PathBuf,
    title: String,
    manifest: Arc<Manifest>,
}

impl Project {
    /// The `title`, or else the name of the game's folder or zip.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Where the game's files are read from.
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The heading of the screen after the last level, if the game has its own.
    pub(crate) fn ending(&self) -> Option<&str> {
        self.manifest.ending.as_deref()
    }

    /// The path of the `surefoot.toml`.
    pub(crate) fn file(&self) -> &Path {
        &self.file
    }

    /// The folder of the `surefoot.toml`.
    fn folder(&self) -> PathBuf {
        self.file.with_file_name("").clean()
    }

    /// Where its saves go, with `/` between folders: under the platform's data folder, or in
    /// front of each key in a browser's storage.
    pub(crate) fn save_folder(&self) -> String {
        ids::save_folder(self.manifest.id.as_deref().unwrap_or(&self.title))
    }

    /// The levels, in order.
    pub fn levels(&self) -> &[LevelEntry] {
        &self.manifest.levels
    }

    /// A map for trying things out, which the title screen offers. It keeps no records.
    pub(crate) fn lab(&self) -> Option<&LevelEntry> {
        self.manifest.lab.as_ref()
    }

    /// The levels, and then the lab.
    pub(crate) fn maps(&self) -> impl Iterator<Item = &LevelEntry> {
        self.levels().iter().chain(self.lab())
    }

    /// Whether this path in the storage is one of its [`maps`](Self::maps).
    fn lists(&self, map: &Path) -> bool {
        let map = caseless(map);
        self.maps().any(|level| caseless(&level.map.path) == map)
    }

    /// The entry for a map on the disk. One that is not listed gets the project's tuning and music.
    pub(crate) fn entry_for(&self, map: &Path) -> LevelEntry {
        let real = map.canonicalize().ok();
        let is_it = |entry: &&LevelEntry| entry.map.path.canonicalize().ok() == real;
        let listed = self.maps().find(is_it).filter(|_| real.is_some());
        listed.cloned().unwrap_or_else(|| {
            LevelEntry::of(Asset {
                path: map.to_owned(),
                line: 1,
                written: map.display().to_string(),
            })
        })
    }

    pub(crate) fn hero(&self) -> Option<&Asset> {
        self.manifest.hero.as_ref()
    }

    pub(crate) fn font(&self) -> Option<&Asset> {
        self.manifest.font.as_ref()
    }

    pub(crate) fn look(&self) -> &Look {
        &self.manifest.look
    }

    /// Whether it is played from a zip, as players get it, and not from its author's folder.
    pub(crate) fn is_packed(&self) -> bool {
        !self.storage.is_disk()
    }

    pub(crate) fn show(&self) -> Show {
        let has_lab = !self.is_packed() || self.lab().is_some();
        Show::new(&self.manifest.show, has_lab)
    }

    pub(crate) fn words(&self) -> &Words {
        &self.manifest.words
    }

    /// A level's own music, or else the game's, which is also that of the menus.
    pub(crate) fn music<'a>(&'a self, level: Option<&'a LevelEntry>) -> Option<&'a Asset> {
        let own = level.and_then(|level| level.music.as_ref());
        own.or(self.manifest.music.as_ref())
    }

    /// `[sounds]`, by the keys as they are written.
    pub(crate) fn sounds(&self) -> &BTreeMap<String, Asset> {
        &self.manifest.sounds
    }

    /// The author's own credits and licences, which lie beside `surefoot.toml`.
    pub(crate) fn credits(&self) -> Vec<PathBuf> {
        let is_public = |name: &str| find::is_credits(name) && !find::is_secret(name);
        find::files_in(&self.storage, &self.folder(), is_public)
    }

    /// The files beside `surefoot.toml` that are named like credits but seem to hold secrets, such
    /// as `license-key.txt`, and so are not exported.
    pub(crate) fn withheld_credits(&self) -> Vec<PathBuf> {
        let is_withheld = |name: &str| find::is_credits(name) && find::is_secret(name);
        find::files_in(&self.storage, &self.folder(), is_withheld)
    }

    /// Every file that `surefoot.toml` names, each with a word for its purpose, such as "music".
    pub(crate) fn assets(&self) -> Vec<(&'static str, &Asset)> {
        let own = &self.manifest;
        let mut all = vec![
            ("tuning", own.tuning.as_ref()),
            ("hero", own.hero.as_ref()),
            ("music", own.music.as_ref()),
            ("font", own.font.as_ref()),
        ];
        all.extend(own.look.pictures());
        for level in self.maps() {
            all.push(("level", Some(&level.map)));
            all.push(("tuning", level.tuning.as_ref()));
            all.push(("music", level.music.as_ref()));
        }
        all.extend(own.sounds.values().map(|sound| ("sound", Some(sound))));
        let named = all.into_iter();
        named.filter_map(|(kind, it)| Some((kind, it?))).collect()
    }

    /// `surefoot.toml` and all that it names, if they are on the disk, where they can change.
    /// What a map or the hero refers to in turn is known only once it has loaded.
    pub(crate) fn files_on_disk(&self) -> Vec<PathBuf> {
        let named = self.assets().into_iter().map(|(_, asset)| &asset.path);
        let all = named.chain([&self.file]).filter(|_| self.storage.is_disk());
        all.cloned().collect()
    }

    pub(crate) fn read(&self, asset: &Asset) -> Result<Cow<'_, [u8]>> {
        self.require("file", asset)?;
        self.storage.read(&asset.path).map_err(|error| {
            let cause = format!("{:?} cannot be read: {error}", asset.written);
            self.error_at(
                asset,
                cause,
                "name a smaller file, or one that you may read",
            )
        })
    }

    /// An error that names the line of `surefoot.toml` where this file is named.
    pub(crate) fn error_at(
        &self,
        at: &Asset,
        cause: impl Display,
        help: impl Display,
    ) -> ProjectError {
        ProjectError::at(&self.file, at.line, cause, help)
    }

    /// Refuses a file that is not there, and suggests one beside it that is not a level already.
    pub(crate) fn require(&self, kind: &str, asset: &Asset) -> Result<()> {
        if self.storage.holds(&asset.path) {
            return Ok(());
        }
        let name = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
        let wanted = name(&asset.path).unwrap_or_default();
        let mut beside = self.storage.list(&asset.path.with_file_name(""));
        beside.retain(|path| !self.lists(path));
        let names: Vec<_> = beside.iter().filter_map(|path| name(path)).collect();
        let guess = (names
            .iter()
            .map(|name| (strsim::osa_distance(name, &wanted), name)))
        .filter(|(slips, _)| (1..=3).contains(slips))
        .min()
        .map_or_else(String::new, |(_, guess)| {
            format!(". Did you mean {guess:?}?")
        });
        let help = format!(
            "put the file back, or correct its path, which starts from the folder of {MANIFEST}{guess}"
        );
        Err(self.error_at(
            asset,
            format_args!("{kind} {:?} is not there", asset.written),
            self.storage.help_for_missing(&asset.written, &help),
        ))
    }

    /// The project's storage, roles and `player_scale`.
    pub(crate) fn load_options(&self) -> LoadOptions {
        LoadOptions {
            project_roles: self.manifest.roles.clone(),
            project_scale: self.manifest.player_scale,
            storage: self.storage.clone(),
            ..LoadOptions::default()
        }
    }

    /// Loads a level with the game's roles and `player_scale`.
    pub fn load(&self, level: &LevelEntry) -> Result<Level> {
        Ok(Level::load_with(&level.map.path, &self.load_options())?)
    }

    /// The project's tuning file, and then the level's own.
    pub(crate) fn tuning_files<'a>(
        &'a self,
        level: &'a LevelEntry,
    ) -> impl Iterator<Item = &'a Asset> {
        self.manifest.tuning.iter().chain(&level.tuning)
    }

    /// The defaults, with each of the level's tuning files over them. They are read anew.
    pub(crate) fn tuning(&self, level: &LevelEntry) -> Result<Tuning> {
        self.tuning_from(None, level)
    }

    /// The same, from a preset that takes the place of any that the files name.
    pub(crate) fn tuning_from(&self, preset: Option<Preset>, level: &LevelEntry) -> Result<Tuning> {
        let mut tuning = preset.map(Preset::tuning).unwrap_or_default();
        for file in self.tuning_files(level) {
            self.require("tuning", file)?;
            let bytes = self.read(file)?;
            let read = tuning.read_toml_over(&error::text_of(&file.path, &bytes)?, preset);
            read.and_then(|()| tuning.check())
                .map_err(|error| ProjectError(format!("{}: {error}", file.path.display())))?;
        }
        Ok(tuning)
    }

    /// Loads a level, and starts it on the engine with its tuning.
    pub fn start(&self, level: &LevelEntry) -> Result<Game> {
        let (map, tuning) = (self.load(level)?, self.tuning(level)?);
        Ok(Game::new(map.into(), tuning, Backend::default()))
    }
}
