//! Notes on possible mistakes in a game's list of levels, which may also be deliberate.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{LevelEntry, Project, find};
use crate::map::caseless;

impl Project {
    /// A note, with its remedy, for each map that `levels` leaves out or repeats.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.left_out().into_iter().chain(self.repeated()).collect()
    }

    /// Looks in the game's folder, and in those inside it that hold a level.
    fn left_out(&self) -> Vec<String> {
        let top = self.folder();
        let beside = |level: &LevelEntry| level.map.path.with_file_name("");
        let is_inside = |level: &&LevelEntry| {
            let written = Path::new(&level.map.written);
            written.is_relative() && !level.map.written.starts_with("..")
        };
        let folders = self.levels().iter().filter(is_inside).map(beside);
        let folders: BTreeSet<_> = folders.chain([top.clone()]).collect();
        let maps: BTreeSet<_> = (folders.iter())
            .flat_map(|folder| find::files_in(&self.storage, folder, find::is_map))
            .collect();
        let note = |map: &PathBuf| {
            let written = map.strip_prefix(&top).unwrap_or(map).to_string_lossy();
            format!(
                "note: {} is not part of the game\n  help: to play it, add {:?} to `levels` in {}",
                map.display(),
                written.replace('\\', "/"),
                self.file.display()
            )
        };
        let mut unlisted = Vec::from_iter(maps.iter().filter(|map| !self.lists(map)));
        for level in self.maps() {
            if let Some(Ok(first)) = (!unlisted.is_empty()).then(|| self.load(level)) {
                for room in first.other_rooms().chain([first]) {
                    unlisted.retain(|map| *self.storage.identity(map) != *room.source.identity);
                }
            }
        }
        unlisted.into_iter().map(note).collect()
    }

    /// A map that comes again with another tuning is another level.
    fn repeated(&self) -> impl Iterator<Item = String> {
        let mut seen = BTreeSet::new();
        let again = self.levels().iter().filter(move |level| {
            let tuning = level.tuning.as_ref().map(|it| caseless(&it.path));
            !seen.insert((caseless(&level.map.path), tuning))
        });
        again.map(|LevelEntry { map, .. }| {
            let cause = format!(
                "{:?} is in `levels` already, and will be played again",
                map.written
            );
            let help = "take it out, or name the map that you meant";
            format!("note: {}", self.error_at(map, cause, help))
        })
    }
}
