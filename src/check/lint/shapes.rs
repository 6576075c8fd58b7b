//! Collision shapes that are missing from a tile, or that cross themselves.

use std::collections::BTreeSet;

use rstar::RTree;
use rstar::RTreeObject;
use rstar::primitives::Line;

use super::{Problem, listed};
use crate::geometry::{self, Point};
use crate::map::{Form, Level, Origin, Role, Shape, Spot, Stamp, TileLayer};

/// The longest row of one shapeless tile that still looks like a hole in the ground.
const HOLE_CELLS: i32 = 3;

/// A tile, at the first cell where it shows a fault.
struct FaultyTile<'a> {
    origin: Origin,
    stamp: &'a Stamp,
    position: Point,
}

impl FaultyTile<'_> {
    fn place(&self, level: &Level) -> String {
        format!("{}, {}", level.describe(self.origin), self.stamp)
    }
}

/// The tiles that pass `suspect`, and `guilty` in some cell. Each is listed once, since the fix is
/// made in its tileset.
fn faulty_tiles<'a>(
    level: &'a Level,
    suspect: impl Fn(&Stamp) -> bool,
    guilty: impl Fn(&TileLayer, i32, i32) -> bool,
) -> Vec<FaultyTile<'a>> {
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    for (index, layer) in level.layers.iter().enumerate() {
        let Some(tiles) = layer.tiles() else {
            continue;
        };
        let mut suspects: Vec<_> = tiles.stamps.iter().map(&suspect).collect();
        if !tiles.collides() || !suspects.contains(&true) {
            continue;
        }
        for (x, y, value) in tiles.grid.cells() {
            let (is_suspect, stamp) = (&mut suspects[value as usize - 1], tiles.stamp(value));
            if *is_suspect && guilty(tiles, x, y) {
                *is_suspect = false;
                if seen.insert((&stamp.tileset, stamp.tile)) {
                    let origin = Origin {
                        layer: index,
                        spot: Spot::Cell(x, y),
                    };
                    found.push(FaultyTile {
                        origin,
                        stamp,
                        position: middle(tiles, x, y),
                    });
                }
            }
        }
    }
    found
}

fn middle(tiles: &TileLayer, x: i32, y: i32) -> Point {
    (tiles.offset(x, y) + tiles.cell / 2.0).into()
}

pub(super) fn missing(level: &Level) -> Vec<Problem> {
    let is_hole = |tiles: &TileLayer, x, y| {
        is_amid_solids(tiles, x, y) && !is_covered(level, middle(tiles, x, y))
    };
    listed(faulty_tiles(level, Stamp::is_bare, is_hole), |tile| {
        let what = format!(
            "{}: the tile has no collision shapes, but lies amid solid ones",
            tile.place(level)
        );
        let help = "draw its shape in the Tile Collision Editor, or give it the class \"solid\" or \"decor\"";
        Problem::warning(level, "tile_without_shapes", what, help).at(tile.position)
    })
}

/// Whether solid tiles lie on opposite sides of the cell, or of a short row of the same tile.
fn is_amid_solids(tiles: &TileLayer, x: i32, y: i32) -> bool {
    let own = tiles.grid.get(x, y);
    let is_solid = |value| {
        value != 0
            && tiles
                .stamp(value)
                .shapes
                .iter()
                .any(|shape| shape.role == Role::Solid)
    };
    let row_ends = |way: i32| {
        let mut row = (1..=HOLE_CELLS).map(|step| (step, tiles.grid.get(x + way * step, y)));
        row.find(|&(_, value)| value != own)
            .filter(|&(_, value)| is_solid(value))
    };
    let across = row_ends(-1).zip(row_ends(1));
    across.is_some_and(|(left, right)| left.0 + right.0 - 1 <= HOLE_CELLS)
        || [y - 1, y + 1]
            .into_iter()
            .all(|y| is_solid(tiles.grid.get(x, y)))
}

/// Whether a tile of another layer already makes this point solid.
fn is_covered(level: &Level, point: Point) -> bool {
    level.colliding_layers().any(|tiles| {
        let [columns, rows] = tiles.window(geometry::Rect {
            min: point,
            max: point,
        });
        tiles.grid.cells_in(columns, rows).any(|(x, y, value)| {
            let mut solids = tiles
                .stamp(value)
                .shapes
                .iter()
                .filter(|shape| shape.role == Role::Solid);
            solids.any(|shape| geometry::encloses(&shape.points, point - tiles.offset(x, y)))
        })
    })
}

pub(super) fn crossed(level: &Level) -> Vec<Problem> {
    let is_crossed = |stamp: &Stamp| stamp.shapes.iter().any(|shape| crossing(shape).is_some());
    let tiles = faulty_tiles(level, is_crossed, |_, _, _| true);
    let tiles = tiles.iter().map(|tile| (tile.place(level), tile.position));
    // What is merged with the terrain is among the tiles and the loose shapes already.
    let originals = level.things.originals().iter();
    let of_things = originals
        .filter(|it| it.merged.is_empty())
        .flat_map(|thing| {
            let origin = thing.spot.map(|spot| Origin {
                layer: thing.layer,
                spot,
            });
            thing
                .shapes
                .iter()
                .filter_map(move |shape| Some((shape, origin?)))
        });
    let objects = level
        .loose
        .iter()
        .zip(level.remarks.loose_origins.iter().copied())
        .chain(of_things);
    let objects = objects
        .filter_map(|(shape, origin)| crossing(shape).map(|at| (level.describe(origin), at)));
    listed(tiles.chain(objects), |(place, position)| {
        let what = format!("{place}: the polygon crosses itself");
        let help = "drag its corners apart with the Edit Polygons tool";
        Problem::warning(level, "crossed_polygon", what, help).at(position)
    })
}

/// A point where two edges of a polygon pass through each other.
fn crossing(shape: &Shape) -> Option<Point> {
    if shape.form != Form::Polygon || shape.points.len() < 4 {
        return None;
    }
    let lines = shape
        .edges()
        .map(|[a, b]| Line::<[f64; 2]>::new(a.into(), b.into()));
    let lines = RTree::bulk_load(lines.collect());
    lines.iter().find_map(|line| {
        let mut near = lines.locate_in_envelope_intersecting(&line.envelope());
        near.find_map(|other| {
            let [a, b, c, d] = [line.from, line.to, other.from, other.to].map(Point::from);
            let sides = |from: Point, to: Point, ends: [Point; 2]| {
                ends.map(|end| (to - from).perp(&(end - from)))
            };
            let ([of_c, of_d], [of_a, of_b]) = (sides(a, b, [c, d]), sides(c, d, [a, b]));
            (of_c * of_d < 0.0 && of_a * of_b < 0.0).then(|| a + (b - a) * (of_a / (of_a - of_b)))
        })
    })
}
