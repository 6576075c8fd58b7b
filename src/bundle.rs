//! The demo's maps and assets, built into the binary.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::map::{Level, LoadOptions, MapError};

pub(crate) static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");
pub(crate) static MAPS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// A built-in file, by its path from the top of the project, without `..` in it.
pub(crate) fn read(path: &Path) -> io::Result<Cow<'static, [u8]>> {
    [("assets", &ASSETS), ("maps", &MAPS)]
        .into_iter()
        .find_map(|(name, folder)| folder.get_file(path.strip_prefix(name).ok()?))
        .map(|file| Cow::Borrowed(file.contents()))
        .ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// A built-in map, such as `maps/lab/lab.tmx`.
pub(crate) fn level(path: &Path) -> Result<Level, MapError> {
    let options = LoadOptions {
        files: Some(read),
        ..LoadOptions::default()
    };
    Level::load_with(path, &options)
}
