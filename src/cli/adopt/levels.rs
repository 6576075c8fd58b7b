//! Which of a folder's maps and worlds are levels, and which are only their rooms.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::guess::Guess;
use crate::map::{Level, LoadOptions, Storage, is_world};
use crate::project::files_in;
use crate::sorting;

/// This map and the others in its folder, in order. Of a map that exists in two formats, only the
/// file in this map's format counts.
pub(super) fn maps_beside(map: &Path) -> Vec<PathBuf> {
    let storage = Storage::default();
    let is_named_like_one = |name: &str| {
        [".tmx", ".tmj", ".json"]
            .iter()
            .any(|it| name.ends_with(it))
    };
    let mut maps = files_in(&storage, &map.with_file_name(""), is_named_like_one);
    maps.retain(|path| {
        let has_layers = |bytes: &[u8]| bytes.windows(10).any(|it| it == b"\"tilesets\"");
        path.extension()
            .is_none_or(|it| !it.eq_ignore_ascii_case("json"))
            || storage.read(path).is_ok_and(|bytes| has_layers(&bytes))
    });
    if !is_world(map) && !maps.iter().any(|it| it.file_name() == map.file_name()) {
        maps.insert(0, map.to_owned());
    }
    let twins = maps.chunk_by(|a, b| a.file_stem() == b.file_stem());
    let best = twins.filter_map(|twins| {
        twins
            .iter()
            .min_by_key(|it| it.extension() != map.extension())
    });
    best.cloned().collect()
}

/// The levels: the worlds beside the `named` map, and those `maps` that are not rooms of another
/// level.
pub(super) fn among(maps: &[PathBuf], named: &Path, guess: &Guess) -> Vec<PathBuf> {
    let (storage, options) = (Storage::default(), guess.added_to(LoadOptions::default()));
    let worlds = files_in(&storage, &named.with_file_name(""), |it| {
        is_world(it.as_ref())
    });
    let is_named = |path: &Path| path.file_name() == named.file_name();
    let load = |path: &PathBuf| (path.clone(), Level::load_with(path, &options).ok());
    let mut all = Vec::from_iter(worlds.iter().chain(maps).map(load));
    // Of rooms that lead to each other, the first in this order is where the level starts.
    sorting::sort_by_key(&mut all, |(path, level)| {
        let has_spawn = level.as_ref().is_some_and(|it| it.spawn().is_some());
        (!is_world(path), !is_named(path), !has_spawn)
    });
    let (mut levels, mut claimed) = (Vec::new(), BTreeSet::new());
    for (path, level) in all {
        let rooms = Vec::from_iter(
            level
                .into_iter()
                .flat_map(|it| it.other_rooms().chain([it])),
        );
        // Some authors use a world only to see their levels side by side.
        let spawns = rooms.iter().filter(|it| it.spawn().is_some()).count();
        let is_overview = is_world(&path) && !is_named(&path) && spawns > 1;
        if !is_overview && !claimed.contains(&storage.identity(&path)) {
            claimed.extend(rooms.iter().map(|it| it.source.identity.to_path_buf()));
            levels.push(path);
        }
    }
    sorting::sort_by_key(&mut levels, |path| maps.iter().position(|it| it == path));
    levels
}
