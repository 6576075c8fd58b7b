//! Finds and reads a game's files, on the disk or in memory.

mod archive;
mod disk;
mod memory;

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use path_clean::PathClean;
use unicode_normalization::UnicodeNormalization;

use self::memory::Memory;
use super::{MapError, limits};
use crate::real_path::canonicalize;

/// Where maps, tilesets and pictures are read from. The default is the disk.
///
/// It is cheap to clone. Give it to [`LoadOptions::storage`](super::LoadOptions::storage).
#[derive(Clone, Default)]
pub struct Storage(Option<Arc<Memory>>);

impl fmt::Debug for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_disk() { "Disk" } else { "Memory" })
    }
}

impl Storage {
    /// These files and no others, each with its path. The disk is never read.
    pub fn from_files<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<Path>,
        B: Into<Cow<'static, [u8]>>,
    {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (path.as_ref().to_owned(), bytes.into()));
        Self(Some(Arc::new(Memory::new(files))))
    }

    /// The files of a zip, unpacked into memory. The disk is never read or written.
    ///
    /// A zip is refused if it unpacks to over 256 MiB, or has a path that leads out of it.
    pub fn from_zip(bytes: &[u8]) -> Result<Self, MapError> {
        Ok(Self(Some(Arc::new(archive::unpack(Path::new(""), bytes)?))))
    }

    /// The same, with the zip's name as the top folder, so that messages name it.
    pub(crate) fn from_named_zip(name: &Path, bytes: &[u8]) -> Result<Self, MapError> {
        let memory = archive::unpack(name, bytes).map_err(|error| error.within(name.display()))?;
        Ok(Self(Some(Arc::new(memory))))
    }

    /// A file's bytes. One of over 256 MiB is refused.
    pub fn read(&self, path: impl AsRef<Path>) -> io::Result<Cow<'_, [u8]>> {
        let Some(memory) = &self.0 else {
            return disk::read(path.as_ref()).map(Cow::Owned);
        };
        let bytes = memory.get(path.as_ref()).ok_or(io::ErrorKind::NotFound)?;
        within_limit(bytes.len() as u64)?;
        Ok(Cow::Borrowed(bytes))
    }

    pub(crate) fn is_disk(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        match &self.0 {
            None => path.is_file(),
            Some(memory) => memory.get(path).is_some(),
        }
    }

    /// The help for a missing file that was named as `written`: `usual`, unless the file may be in
    /// a zip under a name that was decoded wrongly.
    pub(crate) fn help_for_missing<'a>(&self, written: &str, usual: &'a str) -> &'a str {
        match &self.0 {
            Some(memory) if memory.has_doubtful_names && !written.is_ascii() => {
                "the names in this zip are encoded in a Windows code page, and not in UTF-8; \
                 unpack it on the computer that made it, and zip the game with `surefoot export`"
            }
            _ => usual,
        }
    }

    /// The files and folders directly inside a folder, in no order.
    pub(crate) fn list(&self, folder: &Path) -> Vec<PathBuf> {
        match &self.0 {
            None => disk::list(folder).collect(),
            Some(memory) => memory.list(folder),
        }
    }

    /// A picture's width and height, from its header.
    pub(crate) fn picture_size(&self, path: &Path) -> Option<[usize; 2]> {
        let size = match &self.0 {
            None => imagesize::size(path),
            Some(memory) => imagesize::blob_size(memory.get(path)?),
        };
        size.ok().map(|size| [size.width, size.height])
    }

    /// The path under which a file that a program names is kept.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        let found = self.0.as_ref().and_then(|memory| memory.locate(path));
        found.unwrap_or(path).to_owned()
    }

    /// A canonical path, which is equal for any two paths to one file.
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        let real = self.is_disk().then(|| canonicalize(path).ok());
        real.flatten().unwrap_or_else(|| self.locate(path).clean())
    }

    /// The file that `written` means inside the file `from`.
    ///
    /// Like Tiled, this takes `..` off the path as text. Where that finds nothing it
    /// tries from where a symbolic link leads, and then in any letter case, as Windows would.
    pub(crate) fn resolve(&self, from: &Path, written: &str) -> PathBuf {
        let plain = beside(from, written);
        let found = match &self.0 {
            None => disk::find(&plain, from, written),
            Some(memory) => memory.find(&plain).map(Path::to_owned),
        };
        found.unwrap_or(plain)
    }

    /// The `.tiled-project` in the map's folder, or in the nearest one above it.
    pub(crate) fn tiled_project_of(&self, map: &Path) -> Option<PathBuf> {
        let is_project = |path: &PathBuf| {
            let kind = path.extension().unwrap_or_default();
            kind.eq_ignore_ascii_case("tiled-project") && self.holds(path)
        };
        let map = match self.is_disk() {
            true => canonicalize(map).ok()?,
            false => map.clean(),
        };
        let mut folders = map.ancestors().skip(1);
        folders.find_map(|folder| self.list(folder).into_iter().filter(is_project).min())
    }
}

/// The path that `written` spells inside the file `from`, whether or not anything is there.
fn beside(from: &Path, written: &str) -> PathBuf {
    let folder = from.with_file_name("");
    folder.join(with_slashes(written.trim())).clean()
}

fn with_slashes(path: &str) -> PathBuf {
    Path::new(&path.replace('\\', "/")).clean()
}

/// A key that is equal for two names which Windows or macOS treats as the same.
pub(crate) fn caseless(path: impl AsRef<Path>) -> String {
    let text = path.as_ref().to_string_lossy();
    text.nfc().flat_map(char::to_lowercase).collect()
}

fn within_limit(bytes: u64) -> io::Result<()> {
    if bytes > limits::FILE_BYTES {
        let cause = format!("it is past the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}

/// How the file at `from` names the file at `to`. Both paths start in one folder.
pub(crate) fn relative(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(from);
    let shared = folder.iter().zip(to).take_while(|(a, b)| a == b).count();
    let ups = folder.iter().skip(shared).map(|_| "..".into());
    let downs = to.iter().skip(shared).map(|name| name.to_string_lossy());
    ups.chain(downs).collect::<Vec<_>>().join("/")
}
