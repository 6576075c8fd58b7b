//! Finds which of a level's rooms may name a target, at a small part of the cost of reading them.
//!
//! It looks only at the properties `to` and `target`, wherever they stand: in a map, or in a tileset,
//! template or Tiled project that the map uses. So it may find too many, but never too few.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Destination, Document, Property, Storage, fold, limits};
use crate::sorting;

/// The `to`s and `target`s of a file, and of all that it uses.
#[derive(Clone, Default)]
struct Links {
    to: BTreeSet<String>,
    /// Folded.
    targets: BTreeSet<String>,
}

struct Skimmer<'a> {
    storage: &'a Storage,
    /// Results so far, by resolved path. A file in progress has an empty entry, which ends any
    /// cycle.
    known: BTreeMap<PathBuf, Links>,
}

impl Skimmer<'_> {
    fn links_of(&mut self, file: &Path, mut links: Links) -> Links {
        let Ok(document) = Document::read(self.storage, file) else {
            return links;
        };
        for (name, value) in document.properties() {
            match &*fold(&name) {
                "to" => _ = links.to.insert(value),
                "target" => _ = links.targets.insert(fold(&value)),
                _ => {}
            }
        }
        let used = document.references().into_iter().map(|it| it.written);
        let used: BTreeSet<_> = sorting::collect(used.filter(|it| is_tiled_file(it)));
        for written in used {
            let used = self.storage.resolve(file, &written);
            if !self.known.contains_key(&used) {
                self.known.insert(used.clone(), Links::default());
                let own = self.links_of(&used, Links::default());
                self.known.insert(used.clone(), own);
            }
            links.to.extend(self.known[&used].to.iter().cloned());
            (links.targets).extend(self.known[&used].targets.iter().cloned());
        }
        links
    }
}

fn is_tiled_file(written: &str) -> bool {
    let kind = Path::new(written).extension().unwrap_or_default();
    (["tsx", "tsj", "tx", "tj", "json", "xml"].iter()).any(|it| kind.eq_ignore_ascii_case(it))
}

/// These maps and all that their doors lead to: each one's identity, its path, and the folded names
/// that it may have as a `target`.
pub(super) fn rooms(
    mut due: Vec<PathBuf>,
    storage: &Storage,
) -> Vec<(PathBuf, PathBuf, BTreeSet<String>)> {
    let known = BTreeMap::new();
    let mut skimmer = Skimmer { storage, known };
    let project = due.first().and_then(|it| storage.tiled_project_of(it));
    let defaults = project.map(|it| skimmer.links_of(&it, Links::default()));
    let (mut rooms, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(map) = due.pop().filter(|_| rooms.len() < limits::ROOMS) {
        let identity = storage.identity(&map);
        if seen.insert(identity.clone()) {
            let Links { to, targets } =
                skimmer.links_of(&map, defaults.clone().unwrap_or_default());
            for to in to.into_iter().map(Property::String) {
                due.extend(
                    Destination::of(&to)
                        .file()
                        .map(|it| storage.resolve(&map, it)),
                );
            }
            rooms.push((identity, map, targets));
        }
    }
    rooms
}
