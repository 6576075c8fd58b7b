//! Finds a game's `surefoot.toml`, and the files that count without being named in it.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

use super::{APP_RESOURCES, MANIFEST, PACKED};
use crate::map::{Storage, caseless};

/// How many folders deep a search goes: down to the game of an app, in a zipped folder.
const DEPTH: usize = 5;

/// The `surefoot.toml` in this folder, in any letter case.
pub(super) fn manifest_in(storage: &Storage, folder: &Path) -> Option<PathBuf> {
    file_in(storage, folder, MANIFEST)
}

pub(super) fn file_in(storage: &Storage, folder: &Path, name: &str) -> Option<PathBuf> {
    let file = storage.resolve(&folder.join(name), name);
    storage.holds(&file).then_some(file)
}

/// The `game.zip` of an export in this folder. The folder may also be a macOS app, or hold one.
pub(super) fn packed_in(storage: &Storage, folder: &Path) -> Option<PathBuf> {
    let apps = storage.list(folder).into_iter().chain([folder.to_owned()]);
    let in_apps = apps.filter_map(|app| file_in(storage, &app.join(APP_RESOURCES), PACKED));
    file_in(storage, folder, PACKED).or_else(|| in_apps.min())
}

/// A file in this folder that was meant to be its `surefoot.toml`.
pub(crate) fn misnamed_manifest_in(storage: &Storage, folder: &Path) -> Option<PathBuf> {
    files_in(storage, folder, is_misnamed_manifest).pop()
}

/// Whether a name is a near miss of `surefoot.toml`, such as `surefoot.toml.txt`, which Notepad
/// saves and Explorer shows without the `.txt`.
pub(super) fn is_misnamed_manifest(name: &str) -> bool {
    (name.starts_with("surefoot") && name.contains(".toml"))
        || name == "surefoot.txt"
        || strsim::osa_distance(name, MANIFEST) == 1
}

/// The files directly in a folder whose names, in lower case, are wanted. Hidden ones do not count.
pub(crate) fn files_in(
    storage: &Storage,
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<PathBuf> {
    within(1, storage, folder, is_wanted)
}

/// The nearest `surefoot.toml` on the disk in a map's folder or above it: by the path as it is
/// spelled, and failing that by where its links lead.
pub(super) fn manifest_above(map: &Path) -> Option<PathBuf> {
    let spelled = std::path::absolute(map).map(|path| path.clean());
    let file = [spelled, crate::real_path::canonicalize(map)]
        .into_iter()
        .flatten()
        .find_map(|map| {
            let mut folders = map.ancestors().skip(1);
            folders.find_map(|folder| manifest_in(&Storage::default(), folder))
        })?;
    let here = std::env::current_dir().unwrap_or_default();
    let short = file.strip_prefix(here).ok().filter(|_| map.is_relative());
    Some(short.unwrap_or(&file).to_owned())
}

/// The wanted files that are the fewest folders below this one. Hidden ones do not count.
pub(super) fn shallowest(
    storage: &Storage,
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<PathBuf> {
    within(DEPTH, storage, folder, is_wanted)
}

fn within(
    depth: usize,
    storage: &Storage,
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<PathBuf> {
    let name = |path: &Path| caseless(path.file_name().unwrap_or_default());
    let mut folders = vec![folder.to_owned()];
    for _ in 0..depth {
        let entries = folders.iter().flat_map(|folder| storage.list(folder));
        let shown = entries.filter(|path| !name(path).starts_with('.'));
        let mut files: Vec<_>;
        (files, folders) = shown.partition(|path| storage.holds(path));
        files.retain(|path| is_wanted(&name(path)));
        if !files.is_empty() {
            files.sort_by_cached_key(|path| (reading_order(path), path.clone()));
            return files;
        }
    }
    Vec::new()
}

pub(super) fn is_map(name: &str) -> bool {
    name.ends_with(".tmx") || name.ends_with(".tmj")
}

/// Whether it is a text of credits or a licence, such as `CREDITS.txt` or `LICENSE-font`.
pub(super) fn is_credits(name: &str) -> bool {
    const WORDS: [&str; 6] = ["credits", "license", "licence", "copying", "notice", "ofl"];
    let (stem, kind) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let word = stem.split(|it: char| !it.is_alphabetic()).next();
    let is_it = |known: &&str| matches!(word.and_then(|it| it.strip_prefix(known)), Some("" | "s"));
    matches!(kind, "txt" | "md") && WORDS.iter().any(is_it)
}

/// Whether a name is that of a proof of purchase or the like, such as `license-key.txt`.
pub(super) fn is_secret(name: &str) -> bool {
    const WORDS: &str = "activation confidential credential invoice key password private \
                         receipt registration secret serial token";
    let mut words = name.split(|it: char| !it.is_alphabetic());
    words.any(|word| WORDS.split(' ').any(|it| it == word.trim_end_matches('s')))
}

/// A key that sorts `level2` before `level10`.
fn reading_order(path: &Path) -> Vec<String> {
    let letters: Vec<_> = caseless(path.with_extension("")).chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| match String::from_iter(run) {
        number if run[0].is_ascii_digit() => format!("{number:0>20}"),
        letter => letter,
    })
    .collect()
}
