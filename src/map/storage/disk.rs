//! Files on the disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use path_clean::PathClean;

use super::{beside, caseless, within_limit};
use crate::map::limits;
use crate::real_path::canonicalize;

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let stated = file.metadata()?.len();
    within_limit(stated)?;
    let mut bytes = Vec::with_capacity(stated as usize);
    // A pipe states no length.
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

pub(super) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = fs::read_dir(Path::new(".").join(folder));
    found
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().clean())
}

/// `plain` if it exists; or else `written` beside the file that `from` links to; or else
/// `plain` in another letter case.
pub(super) fn find(plain: &Path, from: &Path, written: &str) -> Option<PathBuf> {
    if plain.exists() {
        return Some(plain.to_owned());
    }
    let linked = canonicalize(from).ok().map(|real| beside(&real, written));
    linked
        .filter(|path| path.exists())
        .or_else(|| in_any_case(plain))
}

fn in_any_case(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |folder, part| {
        let exact = folder.join(part);
        match part {
            Component::Normal(name) if !exact.exists() => list(&folder)
                .filter(|entry| entry.file_name().map(caseless) == Some(caseless(name)))
                .min(),
            _ => Some(exact),
        }
    })
}
