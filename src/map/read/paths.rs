//! Gives each mover the line that its `path` names, and takes that line out of the level.

use std::collections::{BTreeMap, BTreeSet};

use super::figure::Figure;
use crate::map::{Form, Level, Property, Spot, Track};

/// A mover's speed when it has no `speed`, in pixels of the tuning a second: two tiles.
pub(crate) const DEFAULT_SPEED: f64 = 128.0;

/// The lines and polygons of the map, and the movers that ask for one.
#[derive(Default)]
pub(super) struct Paths {
    /// By object id.
    figures: BTreeMap<u32, Figure>,
    /// The first object with each name, in lower case.
    ids: BTreeMap<String, u32>,
    /// A thing's index, its `path` and its `speed`.
    wanted: Vec<(usize, Property, Option<f64>)>,
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Paths {
    pub fn offer(&mut self, object: &tiled::ObjectData, figure: &Figure) {
        self.figures
            .entry(object.id())
            .or_insert_with(|| figure.clone());
        self.ids.entry(key(&object.name)).or_insert(object.id());
    }

    pub fn want(&mut self, thing: usize, path: Property, speed: Option<f64>) {
        self.wanted.push((thing, path, speed));
    }

    fn id(&self, path: &Property) -> Option<u32> {
        let named = path.as_str().and_then(|name| self.ids.get(&key(name)));
        match path {
            Property::Object(id) => Some(*id),
            _ => named.copied().or(path.as_number().map(|id| id as u32)),
        }
    }

    pub fn assign(self, level: &mut Level) {
        let mut used = BTreeSet::new();
        let usual = DEFAULT_SPEED * level.scale();
        for (thing, path, speed) in &self.wanted {
            let thing = &mut level.things[*thing];
            let id = self
                .id(path)
                .filter(|&id| thing.spot != Some(Spot::Object(id)));
            if let Some((&id, figure)) = id.and_then(|id| self.figures.get_key_value(&id)) {
                used.insert(id);
                thing.track = Some(Track {
                    points: figure.points.clone(),
                    closed: figure.form != Form::Line,
                    speed: speed.unwrap_or(usual),
                });
            }
        }
        // Objects written by hand may all lack an id, and then 0 tells none of them apart.
        used.remove(&0);
        if used.is_empty() {
            return;
        }
        let is_path = |spot| matches!(spot, Spot::Object(id) if used.contains(&id));
        level
            .things
            .retain(|thing| !thing.spot.is_some_and(is_path));
        level.objects.retain(|object| !used.contains(&object.id));
        let mut origins = level.loose_origins.iter();
        level
            .loose
            .retain(|_| !origins.next().is_some_and(|origin| is_path(origin.spot)));
        level.loose_origins.retain(|origin| !is_path(origin.spot));
    }
}
