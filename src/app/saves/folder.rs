//! Saved files on disk, in the platform's data folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::project::words::{Word, Words};

pub(super) struct Shelf(pub Option<PathBuf>);

impl Shelf {
    pub fn new(folder: &str) -> Self {
        Self(
            dirs::data_dir().map(|data| folder.split('/').fold(data, |path, part| path.join(part))),
        )
    }

    fn folder(&self) -> io::Result<&PathBuf> {
        let homeless = || io::Error::other("this account has no data folder");
        self.0.as_ref().ok_or_else(homeless)
    }

    /// Where the file is, for a message.
    pub fn place(&self, name: &str) -> String {
        let folder = self.0.clone().unwrap_or_default();
        folder.join(name).display().to_string()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = self.folder().and_then(fs::read_dir).into_iter().flatten();
        (entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok())).collect()
    }

    /// A file that cannot be deleted stays.
    pub fn remove(&self, name: &str) {
        let _ = self.folder().and_then(|it| fs::remove_file(it.join(name)));
    }

    pub fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.folder()?.join(name))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let folder = self.folder()?;
        fs::create_dir_all(folder)?;
        crate::atomic::write(&folder.join(name), text.as_bytes())
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let folder = self.folder()?;
        fs::rename(folder.join(from), folder.join(to))
    }

    /// Why a file cannot be written, and what a player can do about it.
    pub fn advice(&self, error: &io::Error, words: &Words) -> String {
        match (error.kind(), &self.0) {
            (ErrorKind::StorageFull | ErrorKind::QuotaExceeded, _) => {
                words[Word::DiskFull].to_owned()
            }
            (_, Some(folder)) => words.with(Word::FolderRefused, &[&folder.display()]),
            (_, None) => words[Word::NoHomeFolder].to_owned(),
        }
    }
}
