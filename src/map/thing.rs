//! The things in a level that have a life of their own: pickups, exits and bodies.

use std::sync::Arc;

use super::{Properties, Role, Shape, Spot, Sprite};
use crate::geometry::{Point, Rect};

/// An exit, checkpoint, coin, sign, mover, crate, seesaw, bridge or swing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thing {
    /// Which of those it is.
    pub role: Role,
    /// Its id in Tiled, or 0 if it is a cell of a tile layer.
    pub id: u32,
    /// Its name in Tiled, or nothing.
    pub name: String,
    /// Its shapes where the map places them. There is at least one.
    pub shapes: Vec<Shape>,
    /// The rectangle around its shapes.
    pub bounds: Rect,
    /// What a sign says.
    pub text: String,
    /// Its properties, with those of its template, tile and class.
    pub properties: Arc<Properties>,
    /// Its picture, if it is a tile or a tile object.
    pub(crate) sprite: Option<Sprite>,
    /// The index of the layer that it is drawn with.
    pub(crate) layer: usize,
    /// Its cell or object in that layer, if it came from a file.
    pub(crate) spot: Option<Spot>,
    /// Where a mover goes.
    pub(crate) track: Option<Track>,
    /// The length of a swing's ropes, in map pixels.
    pub(crate) length: Option<f64>,
    /// How far from hanging straight a swing starts, in degrees; positive is to the right.
    pub(crate) angle: f64,
    /// How heavy a free body is for its size. 1 is wood.
    pub(crate) density: f64,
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
            spot: None,
            track: None,
            length: None,
            angle: 0.0,
            density: 1.0,
        }
    }
}

/// A mover's path. The mover is displaced as the path is from its first point.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub points: Vec<Point>,
    /// Round and round, not back and forth.
    pub closed: bool,
    /// In map pixels a second.
    pub speed: f64,
}
