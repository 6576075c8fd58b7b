//! Where a door leads.

use std::path::{Path, PathBuf};

use super::{Level, Property, fold};
use crate::geometry::Point;

/// A door's `to`, taken apart.
pub(crate) struct Destination<'a> {
    /// As it is written.
    map: Option<&'a str>,
    name: &'a str,
    id: Option<u32>,
}

impl<'a> Destination<'a> {
    pub fn of(to: &'a Property) -> Self {
        let text = to.as_str().unwrap_or_default().trim();
        let is_map = |it: &str| {
            let kind = Path::new(it.trim()).extension().unwrap_or_default();
            (["tmx", "tmj", "json", "xml"].iter()).any(|it| kind.eq_ignore_ascii_case(it))
        };
        let (map, name) = match text.rsplit_once('#') {
            _ if is_map(text) => (text, ""),
            Some((map, name)) if map.is_empty() || is_map(map) => (map, name.trim()),
            _ => ("", text),
        };
        Self {
            map: Some(map).filter(|it| !it.is_empty()),
            name,
            id: to.as_id().or(name.parse().ok()).filter(|&it| it != 0),
        }
    }

    /// The map that it names, as that is written.
    pub fn file(&self) -> Option<&'a str> {
        self.map
    }

    /// The path of the destination map, resolved relative to the room `from`. `None` if no map is
    /// named.
    pub fn map(&self, from: &Level) -> Option<PathBuf> {
        Some(from.source.storage.resolve(&from.source.path, self.map?))
    }

    /// What to say if it has no [landing](Self::landing).
    pub fn fault(&self, room: &Level) -> String {
        let map = room.source.path.file_name().unwrap_or_default().display();
        let lack = match (self.name, self.id) {
            ("", None) => "spawn".to_owned(),
            ("", Some(id)) => format!("object {id}"),
            (name, _) => format!("other object called {name:?}"),
        };
        format!(
            "{map} has no {lack}\n  help: write \"to\" as NAME, other.tmx or other.tmx#NAME, where NAME is the name of the object to arrive at"
        )
    }

    /// Where the soles arrive in the destination `room`. `door` is the id of the door being used,
    /// which is skipped because it may have the same name as the door that it leads to.
    pub fn landing(&self, room: &Level, door: u32) -> Option<Point> {
        if self.name.is_empty() && self.id.is_none() {
            return room.spawn;
        }
        let (name, all) = (fold(self.name), &room.landings);
        let is_other = |id: u32| self.map.is_some() || id != door || id == 0;
        let named = (all.iter()).find(|it| !name.is_empty() && *it.name == name && is_other(it.id));
        let found = named.or_else(|| all.iter().find(|it| Some(it.id) == self.id));
        found.map(|it| it.foot)
    }
}

impl Level {
    /// The maps that its doors name.
    pub(super) fn maps_behind_doors(&self) -> impl Iterator<Item = PathBuf> {
        let doors = self.things.originals().iter();
        doors.filter_map(|it| Destination::of(it.to.as_ref()?).map(self))
    }

    /// Whether it has a door or a neighbour, or is reached by one.
    pub(crate) fn has_ways_out(&self) -> bool {
        self.rooms.is_some() || self.things.originals().iter().any(|it| it.to.is_some())
    }
}
