//! The class defaults of a `.tiled-project`, which a map may rely on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::places::Places;
use crate::map::Storage;
use crate::map::relative;
use crate::sorting;

/// What the loader reads of a `.tiled-project`. The rest, such as commands that name the author's
/// folders, stays behind.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Classes {
    pub project: Option<PathBuf>,
    pub object_types: Option<PathBuf>,
    property_types: Option<Value>,
}

impl Classes {
    /// Those of a map that has loaded.
    pub fn of(storage: &Storage, map: &Path) -> Self {
        let read = |project: PathBuf| {
            let bytes = storage.read(&project).ok()?;
            let json: Value = serde_json::from_str(&crate::decode::text(&bytes).ok()?).ok()?;
            let types = json["objectTypesFile"].as_str();
            let types = types.map(|written| storage.resolve(&project, written));
            Some(Self {
                object_types: types.filter(|types| storage.holds(types)),
                property_types: json.get("propertyTypes").cloned(),
                project: Some(project),
            })
        };
        storage
            .tiled_project_of(map)
            .and_then(read)
            .unwrap_or_default()
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.project.iter().chain(&self.object_types)
    }

    pub fn text(&self, place: &Path, places: &Places) -> String {
        let mut json = json!({"propertyTypes": self.property_types.clone().unwrap_or(json!([]))});
        if let Some(types) = self.object_types.as_ref().and_then(|file| places.get(file)) {
            json["objectTypesFile"] = relative(place, types).into();
        }
        format!("{json:#}\n")
    }
}

/// Chooses where each `.tiled-project` goes in the zip, so that the one nearest to each map has
/// that map's classes. `maps` has each map's path in the zip, with its classes.
pub(super) fn placed<'a>(
    mut maps: Vec<(&Path, &'a Classes)>,
    places: &Places,
) -> Vec<(PathBuf, &'a Classes)> {
    let own_place = |classes: &Classes| places.get(classes.project.as_ref()?);
    let mut by_folder = BTreeMap::<&Path, &Classes>::new();
    for &(map, classes) in &maps {
        let folder = own_place(classes).and_then(Path::parent);
        by_folder.extend(folder.filter(|it| map.starts_with(it)).zip(Some(classes)));
    }
    sorting::sort_by_key(&mut maps, |(map, _)| map.iter().count());
    for (map, classes) in maps {
        let nearest = map.ancestors().find_map(|folder| by_folder.get(folder));
        if nearest.map_or(classes.project.is_some(), |nearest| *nearest != classes) {
            by_folder.extend(map.parent().zip(Some(classes)));
        }
    }
    let placed = by_folder.into_iter().map(|(folder, classes)| {
        let name = own_place(classes).and_then(Path::file_name);
        (
            folder.join(name.unwrap_or("no-classes.tiled-project".as_ref())),
            classes,
        )
    });
    placed.collect()
}
