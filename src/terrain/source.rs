//! Finds the tiles that a merged edge came from.

use std::collections::BTreeSet;

use super::Outline;
use super::weld::Welder;
use crate::geometry::{Point, Rect};
use crate::map::Level;
use crate::sorting;

/// A placed tile that gave a merged edge some of its length.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceTile<'a> {
    /// The name of its layer.
    pub layer: &'a str,
    /// Its column and row in that layer.
    pub cell: (i32, i32),
    /// The name of its tileset.
    pub tileset: &'a str,
    /// Its id in that tileset.
    pub id: u32,
    /// The stretch of the edge that it gave.
    pub span: [Point; 2],
}

impl Outline {
    /// The tiles that an edge came from, in order along it. Parts that came from objects have no
    /// tile.
    ///
    /// `level` must be the level that was merged. The tiles are searched for at each call, which
    /// takes time in proportion to the edge's length.
    ///
    /// # Panics
    ///
    /// If the outline has no such edge.
    pub fn tiles<'a>(&self, edge: usize, level: &'a Level) -> Vec<SourceTile<'a>> {
        let (start, end) = (
            self.points[edge],
            self.points[(edge + 1) % self.points.len()],
        );
        let (length, heading) = ((end - start).norm(), (end - start).normalize());
        let weld = Welder::new(level.tile_size).pixels();
        // A corner can move by a weld to meet its cell's side, and again to meet a neighbour.
        let slack = 2.0 * weld;
        let overlap = |[a, b]: [Point; 2]| {
            let [(a, off_a), (b, off_b)] =
                [a, b].map(|p| (heading.dot(&(p - start)), heading.perp(&(p - start))));
            let (low, high) = (a.min(b).max(0.0), a.max(b).min(length));
            let is_near = |at: f64| (off_a + (off_b - off_a) * (at - a) / (b - a)).abs() <= slack;
            (high - low > slack.min(length / 2.0) && is_near(low) && is_near(high))
                .then_some((low, high))
        };
        let mut found = Vec::new();
        for layer in &level.layers {
            let Some(tiles) = layer.tiles() else {
                continue;
            };
            let steps = (length / tiles.cell.min()).ceil();
            let cells = (0..steps as usize).flat_map(|i| {
                let ends = [i, i + 1].map(|i| start + heading * (length * i as f64 / steps));
                let [columns, rows] =
                    tiles.window(Rect::around(ends).expect("two points").grown(slack));
                tiles.grid.cells_in(columns, rows)
            });
            for (x, y, value) in cells.collect::<BTreeSet<_>>() {
                let (stamp, offset) = (tiles.stamp(value), tiles.offset(x, y));
                let shapes = stamp.shapes.iter().filter(|shape| shape.role == self.role);
                // A shape that only touches the edge from outside, as a stacked one-way does, gave nothing.
                let inside = shapes.filter(|shape| {
                    let depth = |point: &Point| heading.perp(&(point + offset - start));
                    let depths = || shape.points.iter().map(depth);
                    !self.closed || depths().any(|d| d > slack) || depths().all(|d| d >= -slack)
                });
                let spans = inside.flat_map(|shape| shape.edges());
                let spans = spans.filter_map(|ends| overlap(ends.map(|point| point + offset)));
                if let Some((low, high)) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
                    let tile = SourceTile {
                        layer: &layer.name,
                        cell: (x, y),
                        tileset: &stamp.tileset,
                        id: stamp.tile,
                        span: [low, high].map(|at| start + heading * at),
                    };
                    found.push((low, tile));
                }
            }
        }
        sorting::sort_by(&mut found, |a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, tile)| tile).collect()
    }
}
