//! Unpacks a zip into memory, within the limits.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::memory::Memory;
use super::with_slashes;
use crate::map::error::{MapError, Result};
use crate::map::limits;

/// The zip's files, inside a folder named `top`.
pub(super) fn unpack(top: &Path, bytes: &[u8]) -> Result<Memory> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_size(&zip)?;
    let (mut files, mut has_doubtful_names) = (Vec::new(), false);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?.into_owned();
        let path = inside(&name)?;
        // Finder adds a shadow of each file under this name.
        if entry.is_dir() || path.iter().any(|part| part == "__MACOSX") {
            continue;
        }
        // A link is not followed, so what it stands for is missing.
        if entry.is_symlink() {
            continue;
        }
        // A name that is not UTF-8 is decoded as code page 437, as the zip format says. But Windows
        // writes names in its local code page, and the zip does not record which.
        has_doubtful_names |= str::from_utf8(entry.name_raw()).is_err();
        let stated = entry.size();
        let broken = |cause: &dyn Display| damaged(format_args!("{name:?}: {cause}"));
        let file = zip.by_index(index).map_err(|error| broken(&error))?;
        let mut bytes = Vec::with_capacity(stated as usize);
        let read = file.take(stated + 1).read_to_end(&mut bytes);
        if read.map_err(|error| broken(&error))? as u64 != stated {
            return Err(broken(&"its size is not the one that the zip states"));
        }
        files.push((top.join(path), bytes.into()));
    }
    let mut memory = Memory::new(files.into_iter());
    memory.has_doubtful_names = has_doubtful_names;
    Ok(memory)
}

/// Goes by the sizes that the zip states, so that nothing is unpacked first.
fn check_size(zip: &ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let sizes = (0..zip.len()).filter_map(|index| Some(zip.by_index_data(index).ok()?.size()));
    let limit = if zip.len() > limits::ZIP_FILES {
        format!("{} files", limits::ZIP_FILES)
    } else if sizes.fold(0, u64::saturating_add) > limits::ZIP_BYTES {
        format!("{} MiB when unpacked", limits::ZIP_BYTES >> 20)
    } else {
        return Ok(());
    };
    Err(MapError::new(
        format_args!("the zip is past the limit of {limit}"),
        "leave out what the game does not use, as `surefoot export` does, or make its sounds smaller",
    ))
}

/// An entry's path, unless it leads out of the zip.
fn inside(name: &str) -> Result<PathBuf> {
    let path = with_slashes(name);
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    // Some programs write an entry "/" for the top folder.
    if name == "/" || (path.components().all(stays) && !has_drive) {
        return Ok(path);
    }
    Err(MapError::new(
        format_args!("the path {name:?} leads outside the zip"),
        "make the zip with `surefoot export`, which brings such files inside",
    ))
}

fn damaged(cause: impl Display) -> MapError {
    MapError::new(
        format_args!("the zip cannot be read: {cause}"),
        "get it again, or zip the game's folder again, with Deflate and no password",
    )
}
