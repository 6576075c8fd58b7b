//! What a program can put in a cell, and how that becomes a stamp and things in a level.

use std::fmt::Debug;
use std::sync::Arc;

use super::error::{MapError, Result};
use super::{Form, Level, Shape, Stamp, Thing, limits};
use crate::geometry::Point;

/// What to put in a cell of a tile layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fill {
    /// Nothing.
    Empty,
    /// A tile of one of the map's tilesets, as if it had been painted in that layer.
    ///
    /// A tile that is a thing, such as a coin, must also be painted somewhere in the map, since the
    /// cell gets a copy of that thing. A tile has no picture if the map never uses its image file.
    Tile {
        /// The tileset's name.
        tileset: String,
        /// The tile's id in it.
        id: u32,
        /// Whether it is flipped horizontally, vertically and diagonally. As in Tiled, the diagonal
        /// flip is applied first.
        flips: [bool; 3],
    },
    /// Solid, one-way, ladder and hazard shapes with no picture, in map pixels from the cell's top left.
    Shapes(Vec<Shape>),
}

impl Fill {
    /// A tile that is not flipped.
    pub fn tile(tileset: &str, id: u32) -> Self {
        let (tileset, flips) = (tileset.to_owned(), [false; 3]);
        Self::Tile { tileset, id, flips }
    }
}

/// A tile as a layer places it: its stamp, and the things in it, from its cell's top left.
pub(crate) type StampedTile = (Arc<Stamp>, Arc<[Thing]>);

/// A map's tilesets, kept so that a tile can be placed after the map has been read.
pub(crate) trait Tilesets: Debug + Send + Sync {
    fn stamp(&self, layer: usize, tileset: &str, id: u32, flips: [bool; 3]) -> Result<StampedTile>;
}

/// What a fill puts in one cell.
pub(crate) struct Painting {
    /// The cell's top left.
    pub corner: Point,
    pub stamp: Option<Arc<Stamp>>,
    /// The level's things to copy, each with where its middle goes.
    pub things: Vec<(usize, Point)>,
}

impl Level {
    /// Works out what a fill puts in a cell, or why it cannot. `room` is how many more things can
    /// be made.
    pub(crate) fn painting(
        &self,
        layer: usize,
        (x, y): (i32, i32),
        fill: &Fill,
        room: usize,
    ) -> Result<Painting> {
        let Some(tiles) = self.layers.get(layer).and_then(|it| it.tiles()) else {
            let help = "give the index of a tile layer in `level.layers()`";
            return Err(MapError::new(
                format_args!("layer {layer} is no tile layer"),
                help,
            ));
        };
        let place = format_args!("layer {:?}, cell ({x}, {y})", self.layers[layer].name);
        let corner = Point::from(tiles.offset(x, y));
        let painted = match fill {
            _ if !self.is_in_reach(corner.coords) => Err(limits::too_far()),
            Fill::Empty => Ok((None, Vec::new())),
            Fill::Shapes(shapes) => self
                .bare_stamp(shapes, corner)
                .map(|it| (Some(it), Vec::new())),
            Fill::Tile { tileset, id, flips } => (self.source.tilesets.as_ref())
                .ok_or_else(|| no_tileset(tileset))
                .and_then(|sets| sets.stamp(layer, tileset, *id, *flips))
                .and_then(|(stamp, things)| {
                    if things.len() > room {
                        let cause =
                            "that tile is a thing, and the game is at its limit of made things";
                        return Err(MapError::new(cause, "remove one first"));
                    }
                    let copy = |it: &Thing| {
                        Ok((self.painted_like(it)?, corner + it.bounds.centre().coords))
                    };
                    Ok((Some(stamp), things.iter().map(copy).collect::<Result<_>>()?))
                }),
        };
        let (stamp, things) = painted.map_err(|error| error.within(place))?;
        Ok(Painting {
            corner,
            stamp,
            things,
        })
    }

    fn bare_stamp(&self, shapes: &[Shape], corner: Point) -> Result<Arc<Stamp>> {
        if let Some(index) = shapes
            .iter()
            .position(|it| !self.can_hold(it, corner.coords))
        {
            let help = "make it a solid, one-way, ladder or hazard of two corners or more, with a place and a material that a map could give it";
            return Err(MapError::new(
                format_args!("shape {index} cannot fill a cell"),
                help,
            ));
        }
        // A recording keeps only whether a shape is closed.
        let plain = |it: &Shape| Shape {
            form: if it.is_closed() {
                Form::Polygon
            } else {
                Form::Line
            },
            ..it.clone()
        };
        Ok(Arc::new(Stamp {
            shapes: shapes.iter().map(plain).collect(),
            has_role: true,
            ..Stamp::default()
        }))
    }

    /// The level's first thing with the same role and tile, preferring one with the same flips.
    fn painted_like(&self, thing: &Thing) -> Result<usize> {
        let like = |mask: u32| {
            let is_like =
                move |it: &Thing| it.role == thing.role && (it.gid ^ thing.gid) & mask == 0;
            self.things.indices(is_like).next()
        };
        like(u32::MAX)
            .or_else(|| like(u32::MAX >> 3))
            .ok_or_else(|| {
                let cause = format_args!(
                    "that tile is a {}, and the map has none to copy",
                    thing.role
                );
                MapError::new(cause, "paint one somewhere in the map")
            })
    }
}

pub(super) fn no_tileset(name: &str) -> MapError {
    let help = "give the name that Tiled shows on the tileset's tab";
    MapError::new(format_args!("the map has no tileset called {name:?}"), help)
}
