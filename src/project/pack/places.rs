//! Where each of a game's files goes in its zip.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use path_clean::PathClean;

use crate::map::{caseless, relative};
use crate::project::Project;
use crate::real_path::canonicalize;

/// The zip's folder for files that lie outside the game's.
const OUTSIDE: &str = "outside";

/// Each file's path in the zip, by its path in the project's storage.
pub(super) struct Places {
    by_file: BTreeMap<PathBuf, PathBuf>,
    /// The game's folder, as it is named and by where its links lead.
    folders: Vec<PathBuf>,
}

impl Places {
    /// A file inside the game's folder keeps its path. One outside keeps only its name, and its
    /// folder becomes a number, since the names of folders would tell of the author's computer.
    pub fn new(project: &Project, files: &BTreeSet<PathBuf>) -> Self {
        let folder = absolute(&project.file().with_file_name("."));
        let linked = canonicalize(&folder).ok();
        let linked = linked.filter(|_| project.storage().is_disk());
        let tops = Vec::from_iter([folder].into_iter().chain(linked));
        let inside = |file: &Path| inside(&tops, file);
        let mut places: BTreeMap<_, _> = (files.iter())
            .filter_map(|file| Some((file.clone(), inside(file)?)))
            .collect();

        let mut top = OUTSIDE.to_owned();
        while (places.values()).any(|place| Path::new(&caseless(place)).starts_with(&top)) {
            top.push('_');
        }
        let mut folders = Vec::new();
        for file in files.iter().filter(|file| inside(file).is_none()) {
            let whole = absolute(file);
            let folder = whole.with_file_name("");
            let number = folders
                .iter()
                .position(|it| *it == folder)
                .unwrap_or_else(|| {
                    folders.push(folder);
                    folders.len() - 1
                });
            let place = Path::new(&top).join((number + 1).to_string());
            places.insert(
                file.clone(),
                place.join(whole.file_name().unwrap_or_default()),
            );
        }
        Self {
            by_file: places,
            folders: tops,
        }
    }

    pub fn get(&self, file: &Path) -> Option<&Path> {
        self.by_file.get(file).map(PathBuf::as_path)
    }

    /// The path by which the zip's file at `from` should refer to `file`, or `None` if `written` is
    /// already right. A file that is outside the game's folder and not packed gets only its file
    /// name.
    pub fn respelled(&self, from: &Path, written: &str, file: &Path) -> Option<String> {
        let place = (self.get(file).map(Path::to_owned)).or_else(|| inside(&self.folders, file));
        let path = match place {
            Some(place) => relative(from, &place),
            None => file.file_name().unwrap_or_default().display().to_string(),
        };
        (path != written.trim_start_matches("./")).then_some(path)
    }
}

/// A file's path from the first of these folders that holds it.
fn inside(folders: &[PathBuf], file: &Path) -> Option<PathBuf> {
    let file = absolute(file);
    (folders.iter()).find_map(|top| Some(file.strip_prefix(top).ok()?.to_owned()))
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).map_or_else(|_| path.clean(), |path| path.clean())
}
