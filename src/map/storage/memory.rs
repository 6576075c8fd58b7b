//! Files held in memory: a zip's, a program's own, or those built into the binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{caseless, with_slashes};
use crate::sorting;

pub(super) struct Memory {
    files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
    /// Each file's path, by its caseless spelling.
    spellings: BTreeMap<String, PathBuf>,
    /// Whether they come from a zip with names that are not UTF-8, and so may be misread.
    pub has_doubtful_names: bool,
}

impl Memory {
    pub fn new(files: impl Iterator<Item = (PathBuf, Cow<'static, [u8]>)>) -> Self {
        let files = files.map(|(path, bytes)| (with_slashes(&path.to_string_lossy()), bytes));
        let files: BTreeMap<_, _> = sorting::collect(files);
        // In reverse, so that of two that differ only in case the first wins, as on the disk.
        let paths = files.keys().rev();
        Self {
            spellings: sorting::collect(paths.map(|path| (caseless(path), path.clone()))),
            files,
            has_doubtful_names: false,
        }
    }

    pub fn get(&self, path: &Path) -> Option<&[u8]> {
        Some(&self.files[self.find(path)?])
    }

    /// The file at this path, or else at this path in another letter case.
    pub fn find(&self, path: &Path) -> Option<&Path> {
        let path = with_slashes(&path.to_string_lossy());
        let exact = self.files.get_key_value(&path).map(|(path, _)| path);
        Some(exact.or_else(|| self.spellings.get(&caseless(&path)))?)
    }

    /// The same, or else inside the one folder that holds everything, as when a folder is zipped.
    pub fn locate(&self, path: &Path) -> Option<&Path> {
        self.find(path)
            .or_else(|| match &self.list(Path::new(""))[..] {
                [top] => self.find(&top.join(path)),
                _ => None,
            })
    }

    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder =
            Some(with_slashes(&folder.to_string_lossy())).filter(|it| it != Path::new("."));
        let folder = folder.unwrap_or_default();
        let inside = (self.files.range(folder.clone()..))
            .map_while(|(path, _)| path.strip_prefix(&folder).ok());
        let mut entries: Vec<_> = inside
            .filter_map(|path| Some(folder.join(path.components().next()?)))
            .collect();
        entries.dedup();
        entries
    }
}
