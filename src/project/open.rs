//! The ways in: a folder, a zip, files in memory, or the project that a map lies under.

use std::io;
use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::error::{ProjectError, Result, text_of};
use super::manifest::{Asset, FORMAT, LevelEntry, Manifest};
use super::{MANIFEST, PACKED, Project, find, ids};
use crate::map::{Storage, caseless};
use crate::sorting;

/// The title of a game that has none, and no folder or zip with a name.
const UNTITLED: &str = "Untitled";

impl Project {
    /// Opens a game on the disk: its folder, its `surefoot.toml`, or its zip. A folder that
    /// `surefoot export` wrote, or a zip of one, gives the game in its `game.zip`.
    ///
    /// Every file that `surefoot.toml` names must be there.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, disk) = (path.as_ref(), Storage::default());
        if path.is_dir() {
            return match (find::manifest_in(&disk, path), find::packed_in(&disk, path)) {
                (None, Some(packed)) => Self::from_packed(&disk, &packed),
                _ => Self::in_storage(disk, path),
            };
        }
        if is_manifest(path) {
            return Self::read_manifest(disk, path.to_owned())?.whole();
        }
        let bytes = disk.read(path).map_err(|error| unreadable(path, &error))?;
        if !is_zip(path) && !bytes.starts_with(b"PK") {
            return Err(not_a_game(&disk, path, "this is one file, and not a game"));
        }
        Self::from_named_zip(path, &bytes)
    }

    /// Opens a game from the bytes of its zip, such as the `game.zip` of `surefoot export`.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        Self::from_named_zip(Path::new(PACKED), bytes)
    }

    /// The same, with the zip's name for messages, and as the title of a game that has none.
    pub(crate) fn from_named_zip(name: &Path, bytes: &[u8]) -> Result<Self> {
        let storage = Storage::from_named_zip(name, bytes)?;
        let named = |wanted| find::shallowest(&storage, name, |name| name == wanted);
        match (&named(MANIFEST)[..], &named(PACKED)[..]) {
            ([], [packed]) => Self::from_packed(&storage, packed),
            ([], [first, second, ..]) => Err(two_games(name, first, second)),
            _ => Self::unpacked(storage, name),
        }
    }

    /// Opens an export's `game.zip`. No zip inside that one is looked into.
    fn from_packed(storage: &Storage, zip: &Path) -> Result<Self> {
        let bytes = storage.read(zip).map_err(|error| unreadable(zip, &error))?;
        Self::unpacked(Storage::from_named_zip(zip, &bytes)?, zip)
    }

    /// Opens the one game among the files of the zip with this name.
    fn unpacked(storage: Storage, name: &Path) -> Result<Self> {
        match &find::shallowest(&storage, name, |name| name == MANIFEST)[..] {
            [] => Err(no_manifest(&storage, name)),
            [file] => Self::read_manifest(storage, file.clone())?.whole(),
            [first, second, ..] => Err(two_games(name, first, second)),
        }
    }

    /// Opens the game in a folder of this storage.
    pub(crate) fn in_storage(storage: Storage, folder: &Path) -> Result<Self> {
        let file =
            find::manifest_in(&storage, folder).ok_or_else(|| no_manifest(&storage, folder))?;
        Self::read_manifest(storage, file)?.whole()
    }

    /// Whether a path on the command line names a whole game, and not one map.
    pub(crate) fn is_named_by(path: &Path) -> bool {
        path.is_dir() || is_manifest(path) || is_zip(path)
    }

    /// The nearest project in the folder of a map on the disk, or above it. The files that it
    /// names may be missing, and it may have no levels: one map can be worked on all the same.
    pub(crate) fn above(map: &Path) -> Result<Option<Self>> {
        let file = find::manifest_above(map);
        file.map(|file| Self::read_manifest(Storage::default(), file))
            .transpose()
    }

    /// The same game, with `surefoot.toml` read again.
    pub(crate) fn reopen(&self) -> Result<Self> {
        Self::read_manifest(self.storage.clone(), self.file.clone())?.whole()
    }

    fn read_manifest(storage: Storage, file: PathBuf) -> Result<Self> {
        let bytes = storage
            .read(&file)
            .map_err(|error| unreadable(&file, &error))?;
        let mut manifest = Manifest::parse(&storage, &file, &text_of(&file, &bytes)?)?;
        ids::name_levels(&mut manifest.levels);
        Ok(Self {
            title: (manifest.title.clone()).unwrap_or_else(|| folder_name(&storage, &file)),
            manifest: manifest.into(),
            storage,
            file,
        })
    }

    /// Finds the levels if none are listed, and refuses a game that lacks a file.
    fn whole(mut self) -> Result<Self> {
        if self.levels().is_empty() {
            let mut levels = self.unlisted_levels();
            ids::name_levels(&mut levels);
            std::sync::Arc::make_mut(&mut self.manifest).levels = levels;
        }
        if self.levels().is_empty() {
            return Err(ProjectError::new(
                &self.file,
                "the game has no levels",
                r#"save a Tiled map in this folder, or list some as levels = ["one.tmx"]"#,
            ));
        }
        let mut assets = self.assets();
        sorting::sort_by_key(&mut assets, |(_, asset)| asset.line);
        for (kind, asset) in assets {
            self.require(kind, asset)?;
        }
        Ok(self)
    }

    fn unlisted_levels(&self) -> Vec<LevelEntry> {
        let folder = self.folder();
        let mut maps = find::shallowest(&self.storage, &folder, find::is_map);
        maps.retain(|map| self.lab().is_none_or(|lab| lab.map.path != *map));
        let entry = |path: PathBuf| {
            let inside = path.strip_prefix(&folder).unwrap_or(&path);
            LevelEntry::of(Asset {
                written: inside.display().to_string(),
                line: 1,
                path,
            })
        };
        maps.into_iter().map(entry).collect()
    }
}

fn is_zip(path: &Path) -> bool {
    caseless(path).ends_with(".zip")
}

fn is_manifest(path: &Path) -> bool {
    path.file_name().map(caseless).as_deref() == Some(MANIFEST)
}

/// The name of the folder or zip that a `surefoot.toml` is in.
fn folder_name(storage: &Storage, file: &Path) -> String {
    let whole = storage.is_disk().then(|| std::path::absolute(file).ok());
    let file = whole.flatten().unwrap_or_else(|| file.to_owned()).clean();
    let name = file.parent().and_then(Path::file_name);
    let name = name.map_or(UNTITLED.into(), |name| name.to_string_lossy());
    let name = name.strip_suffix(".zip").unwrap_or(&name);
    name.replace(char::is_control, " ")
}

fn two_games(zip: &Path, first: &Path, second: &Path) -> ProjectError {
    let (first, second) = (first.display(), second.display());
    let cause = format!("it holds two games, {first} and {second}");
    ProjectError::new(zip, cause, "zip one game's folder alone")
}

fn no_manifest(storage: &Storage, place: &Path) -> ProjectError {
    let cause = format!("there is no {MANIFEST} in it, so it is not a game");
    not_a_game(storage, place, &cause)
}

/// The remedy names the game that was meant, if one is near.
fn not_a_game(storage: &Storage, place: &Path, cause: &str) -> ProjectError {
    let is_file = storage.holds(place);
    let folder = if is_file {
        &place.with_file_name("")
    } else {
        place
    };
    let misnamed = match storage.is_disk() {
        true => find::misnamed_manifest_in(storage, folder),
        false => find::shallowest(storage, folder, find::is_misnamed_manifest).pop(),
    };
    let around = storage
        .is_disk()
        .then(|| find::manifest_above(place))
        .flatten();
    let around = around.or_else(|| find::file_in(storage, folder, PACKED));
    let help = match (around, misnamed) {
        (Some(game), _) => format!(
            "name the game's folder, {}",
            game.with_file_name("").clean().display()
        ),
        (None, Some(file)) => format!("rename {} to {MANIFEST}", file.display()),
        (None, None) => format!(
            "put a {MANIFEST} with the line `format = {FORMAT}` beside the maps and name their folder, or start a game with `surefoot new`"
        ),
    };
    ProjectError::new(place, cause, help)
}

fn unreadable(path: &Path, error: &io::Error) -> ProjectError {
    let help = match error.kind() {
        io::ErrorKind::FileTooLarge => "leave out what the game does not use",
        _ => "name a game's folder, or its zip",
    };
    ProjectError::new(path, format_args!("cannot be read: {error}"), help)
}
