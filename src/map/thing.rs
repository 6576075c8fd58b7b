//! The things in a level that have a life of their own: pickups, exits and bodies.

use std::ops::Range;
use std::sync::Arc;

use super::{Body, Maker, Moves, Parts, Properties, Property, Role, Shape, Spot, Sprite};
use crate::geometry::{Point, Rect, Vector};

/// Anything that is not still terrain: a pickup, a body, a switch, an enemy, or whatever has a
/// `path` or a `spin`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub role: Role,
    /// Its id in Tiled, or 0 if it is a cell of a tile layer.
    pub id: u32,
    /// Its name in Tiled, or nothing.
    pub name: String,
    /// Its shapes where the map places them. There is at least one.
    ///
    /// Each has the thing's role, except for solids, one-ways, ladders and hazards that move with
    /// the thing. The shapes with the thing's own role come first.
    pub shapes: Vec<Shape>,
    /// The rectangle around its shapes.
    pub bounds: Rect,
    /// What a sign or an `npc` says.
    pub text: String,
    /// Its properties, with those of its template, tile and class.
    pub properties: Arc<Properties>,
    /// Its picture, if it is a tile or a tile object.
    pub(crate) sprite: Option<Sprite>,
    /// The index of the layer that it is drawn with.
    pub(crate) layer: usize,
    /// Its place in the drawing order of that layer's objects. A cell comes after the layer's tiles.
    pub(crate) rank: u32,
    /// Its object's own opacity, or 0 if that is hidden.
    pub(crate) opacity: f32,
    /// Its cell or object in that layer, if it came from a file.
    pub(crate) spot: Option<Spot>,
    /// Where it goes.
    pub(crate) track: Option<Track>,
    /// How it turns by itself.
    pub(crate) spin: Option<Spin>,
    pub(crate) parts: Parts,
    pub(crate) maker: Option<Maker>,
    /// The tuning that it gives, as `KEY=VALUE` settings.
    pub(crate) gives: Option<Arc<str>>,
    /// Where it leads, if it is a door.
    pub(crate) to: Option<Property>,
    /// False if it only serves as the original for a maker to copy.
    pub(crate) is_in_play: bool,
    /// What it turns on, as an index into the level's circuits.
    pub(crate) circuit: Option<usize>,
    /// If it is merged with the terrain, the indices of its shapes: in its cell's stamp, or for an
    /// object, in the level's `loose`.
    pub(crate) merged: Range<usize>,
    /// The tile that it was painted as, with Tiled's flip bits, or 0 for an object.
    pub(crate) gid: u32,
}

impl Thing {
    pub(crate) fn new(role: Role, shapes: Vec<Shape>) -> Self {
        let bounds = shapes.iter().map(Shape::bounds).reduce(Rect::union);
        Self {
            role,
            id: 0,
            properties: Arc::default(),
            name: String::new(),
            bounds: bounds.unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0)),
            shapes,
            text: String::new(),
            sprite: None,
            layer: 0,
            rank: u32::MAX,
            opacity: 1.0,
            spot: None,
            track: None,
            spin: None,
            parts: *role.parts(),
            maker: None,
            gives: None,
            to: None,
            is_in_play: true,
            circuit: None,
            merged: 0..0,
            gid: 0,
        }
    }

    /// Whether it has a path or a spin.
    pub(crate) fn is_driven(&self) -> bool {
        self.track.is_some() || self.spin.is_some()
    }

    /// Whether it stays where the map puts it.
    pub(crate) fn is_still(&self) -> bool {
        !self.is_driven() && self.parts.moves == Moves::Still
    }

    /// Whether it walks or tumbles. A walker does so even as it spins.
    pub(crate) fn roams(&self) -> bool {
        self.track.is_none() && (self.parts.walks() || (self.parts.is_free() && !self.is_driven()))
    }

    /// Whether, as a target, it exists only while it is on. Other targets open or start moving
    /// instead.
    pub(crate) fn appears(&self) -> bool {
        let travels = self.is_driven() && !self.roams();
        matches!(self.parts.body, Body::Wind(_)) || !(travels || self.parts.opens)
    }

    /// Its shapes as a body meets them: those that block on all sides are `Solid`.
    pub(crate) fn surfaces(&self) -> impl Iterator<Item = Shape> {
        self.shapes.iter().map(|shape| Shape {
            role: match shape.role.parts().is_solid() {
                true => Role::Solid,
                false => shape.role,
            },
            ..shape.clone()
        })
    }

    /// A copy in another place.
    pub(crate) fn moved(&self, by: Vector) -> Self {
        let mut thing = self.clone();
        thing.bounds = thing.bounds.moved(by);
        let shapes = thing.shapes.iter_mut().flat_map(|shape| &mut shape.points);
        for point in shapes.chain(thing.sprite.iter_mut().flat_map(|sprite| &mut sprite.quad)) {
            *point += by;
        }
        if let Some(spin) = &mut thing.spin {
            spin.about += by;
        }
        thing
    }
}

/// A steady turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spin {
    /// The middle of the object or the cell, which the thing's shapes need not fill.
    pub about: Point,
    /// In degrees a second, clockwise.
    pub rate: f64,
}

/// A thing's path. The thing is displaced as the path is from its first point.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub points: Vec<Point>,
    /// Round and round, not back and forth.
    pub closed: bool,
    /// In map pixels a second.
    pub speed: f64,
}
