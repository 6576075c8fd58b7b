//! The demo's levels, in the order of their files' names.

use std::path::Path;
use std::sync::Arc;

use crate::bundle;
use crate::game::{Backend, Game};
use crate::map::{Level, MapError, Role};
use crate::tuning::Tuning;

pub(super) const LAB: &str = "maps/lab/lab.tmx";

pub(super) struct Entry {
    /// What its saves are kept under: the file's name without its number, so that levels can be
    /// put in another order.
    pub id: String,
    pub title: String,
    pub level: Arc<Level>,
}

pub(super) fn load() -> Result<Vec<Entry>, MapError> {
    let mut files: Vec<&Path> = bundle::MAPS.files().map(|file| file.path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "tmx"));
    files.sort();
    let entry = |file: &Path| {
        let level = bundle::level(&Path::new("maps").join(file))?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let id = name.trim_start_matches(|letter: char| !letter.is_alphabetic());
        Ok(Entry {
            id: id.to_owned(),
            title: level.title.clone().unwrap_or_else(|| id.to_owned()),
            level: Arc::new(level),
        })
    };
    files.into_iter().map(entry).collect()
}

pub(super) fn start(level: &Arc<Level>) -> Game {
    Game::new(level.clone(), Tuning::default(), Backend::default())
}

pub(super) fn coins_in(level: &Level) -> u32 {
    let things = level.things().iter();
    things.filter(|thing| thing.role == Role::Coin).count() as u32
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_level_has_a_title_and_saves_of_its_own_and_the_lab_opens() {
        let entries = load().unwrap();
        assert!(!entries.is_empty());
        assert!(entries.iter().all(|entry| entry.level.title.is_some()));
        let ids: BTreeSet<_> = entries.iter().map(|entry| &entry.id).collect();
        assert_eq!(ids.len(), entries.len());
        bundle::level(Path::new(LAB)).unwrap();
    }
}
