//! Finds the line that a `path` names, and takes the lines that are followed out of the level.

use std::collections::{BTreeMap, BTreeSet};

use tiled::LayerType;

use super::raw_shape::{RawShape, Transform, vector};
use super::tags::Scope;
use super::{MapReader, Site};
use crate::geometry::Vector;
use crate::map::{BrokenLink, Form, LinkFault, Property, Role, Spot, Track};
use crate::sorting;

/// The lines and polygons of the map. They are found before anything else is read, since what a
/// tile becomes depends on whether its `path` names one.
#[derive(Default)]
pub(super) struct Paths {
    /// By object id.
    raw_shapes: BTreeMap<u32, RawShape>,
    /// The first object with each name, in lower case.
    ids: BTreeMap<String, u32>,
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Paths {
    /// Adds those in a layer or group, which its groups shift by `offset`.
    pub fn find_in(&mut self, layer: tiled::Layer, offset: Vector, tolerance: f64) {
        let offset = offset + vector(layer.offset_x, layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => group
                .layers()
                .for_each(|layer| self.find_in(layer, offset, tolerance)),
            LayerType::Objects(objects) => {
                for object in objects.objects().filter(|it| it.tile_data().is_none()) {
                    let raw_shape = RawShape::of(&object, Transform::shifted(offset), tolerance);
                    if let Some(raw_shape) = raw_shape.filter(|it| it.form != Form::Rectangle) {
                        self.raw_shapes.entry(object.id()).or_insert(raw_shape);
                        self.ids.entry(key(&object.name)).or_insert(object.id());
                    }
                }
            }
            _ => {}
        }
    }

    fn id(&self, path: &Property) -> Option<u32> {
        let named = path.as_str().and_then(|name| self.ids.get(&key(name)));
        let id = named.copied().or(path.as_id());
        id.filter(|id| self.raw_shapes.contains_key(id))
    }

    pub fn track(&self, line: u32, speed: f64) -> Option<Track> {
        self.raw_shapes.get(&line).map(|raw_shape| Track {
            points: raw_shape.points.clone(),
            closed: raw_shape.form != Form::Line,
            speed,
        })
    }
}

impl MapReader<'_> {
    /// The id of the line that the nearest `path` names, for something of this role.
    pub(super) fn line(&mut self, role: Role, scope: &Scope, site: &Site) -> Option<u32> {
        let path = scope.property("path")?;
        let id = self.paths.id(path);
        // Other engines have a `path` too, so it is no fault on an object that is left to them.
        let is_ours = role != Role::Decor || scope.role().is_some();
        if is_ours || id.is_some() {
            self.read_properties.insert("path");
        }
        // A mover that stands still has a lint of its own.
        if is_ours && id.is_none() && role != Role::Mover {
            let link = BrokenLink::new(LinkFault::NoLine, role, Some(path), site, site.position);
            let is_known = |last: &BrokenLink| last.place == link.place;
            if !self.level.remarks.broken_links.last().is_some_and(is_known) {
                self.level.remarks.broken_links.push(link);
            }
        }
        id.filter(|&id| site.spot != Some(Spot::Object(id)))
    }

    pub(super) fn remove_followed_lines(&mut self) {
        let mut used: BTreeSet<_> = sorting::collect(self.drafts.iter().filter_map(|it| it.line));
        // Objects written by hand may all lack an id, and then 0 tells none of them apart.
        used.remove(&0);
        if used.is_empty() {
            return;
        }
        let is_path = |spot| matches!(spot, Spot::Object(id) if used.contains(&id));
        let level = &mut self.level;
        (level.things).retain(&mut self.drafts, |it| !it.thing.spot.is_some_and(is_path));
        level.objects.retain(|object| !used.contains(&object.id));
        let mut origins = level.remarks.loose_origins.iter();
        level
            .loose
            .retain(|_| !origins.next().is_some_and(|origin| is_path(origin.spot)));
        level
            .remarks
            .loose_origins
            .retain(|origin| !is_path(origin.spot));
    }
}
