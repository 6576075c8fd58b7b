//! Finds and reads the files that a map refers to, on the disk or in a bundle.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use path_clean::PathClean;

use super::limits;

/// Gives the bytes of a file.
pub(crate) type Files = fn(&Path) -> io::Result<Cow<'static, [u8]>>;

/// Where a level's files come from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Storage {
    #[default]
    Disk,
    Bundle(Files),
}

impl Storage {
    pub fn read(self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        if let Self::Bundle(read) = self {
            return read(&path.clean());
        }
        let file = File::open(path)?;
        let stated = file.metadata()?.len();
        let mut bytes = Vec::new();
        if stated <= limits::FILE_BYTES {
            bytes.reserve_exact(stated as usize);
            // A pipe states no length.
            file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        }
        if stated.max(bytes.len() as u64) > limits::FILE_BYTES {
            let cause = format!("it is past the limit of {} MiB", limits::FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes.into())
    }

    pub fn holds(self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Bundle(read) => read(path).is_ok(),
        }
    }

    /// A picture's width and height, from its header.
    pub fn picture_size(self, path: &Path) -> Option<[usize; 2]> {
        let size = match self {
            Self::Disk => imagesize::size(path),
            Self::Bundle(read) => imagesize::blob_size(&read(path).ok()?),
        };
        size.ok().map(|size| [size.width, size.height])
    }

    /// The file that `written` means inside the file `from`.
    ///
    /// Like Tiled, this takes `..` off the path as text. Where that finds nothing it
    /// tries from where a symbolic link leads, and then in any letter case, as Windows would.
    pub fn resolve(self, from: &Path, written: &str) -> PathBuf {
        let written = written.trim().replace('\\', "/");
        let beside = |file: &Path| file.with_file_name("").join(&written).clean();
        let plain = beside(from);
        if matches!(self, Self::Bundle(_)) || plain.exists() {
            return plain;
        }
        let linked = fs::canonicalize(from).ok().map(|real| beside(&real));
        linked
            .filter(|path| path.exists())
            .or_else(|| in_any_case(&plain))
            .unwrap_or(plain)
    }

    /// The `.tiled-project` in the map's folder, or in the nearest one above it.
    pub fn project_of(self, map: &Path) -> Option<PathBuf> {
        if matches!(self, Self::Bundle(_)) {
            return None;
        }
        let is_project = |path: &PathBuf| {
            let kind = path.extension().unwrap_or_default();
            kind.eq_ignore_ascii_case("tiled-project") && path.is_file()
        };
        let map = fs::canonicalize(map).ok()?;
        let mut folders = map.ancestors().skip(1);
        folders.find_map(|folder| entries(folder).filter(is_project).min())
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = fs::read_dir(Path::new(".").join(folder));
    found
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().clean())
}

fn in_any_case(path: &Path) -> Option<PathBuf> {
    let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    path.components().try_fold(PathBuf::new(), |folder, part| {
        let exact = folder.join(part);
        match part {
            Component::Normal(name) if !exact.exists() => entries(&folder)
                .filter(|entry| entry.file_name().map(lower) == Some(lower(name)))
                .min(),
            _ => Some(exact),
        }
    })
}
