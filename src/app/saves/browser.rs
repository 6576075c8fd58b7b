//! Saved files in the browser's storage, where each write is atomic.

use std::io;

use crate::app::page;
use crate::project::words::{Word, Words};

/// What goes in front of each key, since many games may share one site.
pub(super) struct Shelf(String);

impl Shelf {
    pub fn new(folder: &str) -> Self {
        Self(folder.to_owned())
    }

    /// The file's key in the storage.
    pub fn place(&self, name: &str) -> String {
        format!("{}/{name}", self.0)
    }

    pub fn names(&self) -> Vec<String> {
        let (keys, folder) = (page::stored_keys(), self.place(""));
        let names = keys.iter().filter_map(|key| key.strip_prefix(&folder));
        names.map(str::to_owned).collect()
    }

    pub fn remove(&self, name: &str) {
        page::forget(&self.place(name));
    }

    pub fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        page::stored(&self.place(name))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        page::store(&self.place(name), text)
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        match self.write(to, &String::from_utf8_lossy(&self.read(from)?)) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            _ => self.remove(from),
        }
        Ok(())
    }

    /// Why a file cannot be written, and what a player can do about it.
    pub fn advice(&self, error: &io::Error, words: &Words) -> String {
        let is_full = error.kind() == io::ErrorKind::StorageFull;
        words[if is_full {
            Word::StorageFull
        } else {
            Word::StorageBlocked
        }]
        .to_owned()
    }
}
