//! The names that saves are kept under. A change here loses players their progress.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::path::Path;

use super::LevelEntry;
use crate::map::caseless;

/// The most characters of a name that go into a file's name.
const LONGEST: usize = 48;

/// The letters and digits of a text, in lower case, with a `-` for each run of anything else.
fn slug(text: &str) -> String {
    let text = caseless(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST).collect()
}

/// The hash keeps apart ids that differ only in what a file's name cannot hold.
pub(super) fn save_folder(id: &str) -> String {
    if id.is_empty() {
        return "surefoot".to_owned();
    }
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(id.as_bytes());
    format!("surefoot/games/{}_{:08x}", slug(id), hasher.finish() as u32)
}

/// Whether a level's id is derived from an absolute path, and so reveals the author's folders.
pub(super) fn tells_of_the_disk(level: &LevelEntry) -> bool {
    level.is_named_by_path && Path::new(&level.map.written).has_root()
}

/// Names each level by its `id`, or else by its map's path. A name that is taken gets a number.
pub(super) fn name_levels(levels: &mut [LevelEntry]) {
    let mut taken = BTreeSet::new();
    for level in levels {
        level.is_named_by_path = level.id.is_empty();
        let path = Path::new(&level.map.written).with_extension("");
        let name = match level.id.as_str() {
            "" => slug(&path.to_string_lossy()),
            id => slug(id),
        };
        level.id = name.clone();
        for number in 2.. {
            if !level.id.is_empty() && taken.insert(level.id.clone()) {
                break;
            }
            level.id = format!("{name}-{number}");
        }
    }
}
