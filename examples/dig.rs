//! Digs a tunnel through a plain grid, and keeps an engine's edges in step. No Tiled file is needed.

use std::collections::BTreeMap;

use surefoot::geometry::{Rect, Vector};
use surefoot::map::{Role, Shape};
use surefoot::terrain::EditableTerrain;

fn main() {
    let cell = Vector::new(16.0, 16.0);
    let rock = Shape::rectangle(Role::Solid, Rect::new(0.0, 0.0, 16.0, 16.0));
    let ramp = Shape::polygon(Role::Solid, [[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]);

    // 1000 by 100 cells, each with tile 0.
    let cells = (0..100).flat_map(|y| (0..1000).map(move |x| ((x, y), 0)));
    let mut ground = EditableTerrain::from_grid(cell, &[vec![rock]], cells).expect("a usual cell");

    // Your engine would keep a segment for each edge, with its `neighbours` as ghost vertices.
    let edges = ground.terrain().edges().into_iter();
    let mut segments: BTreeMap<_, _> = edges.map(|edge| (edge.id, edge.ends)).collect();

    // Down a ramp, and then along under the surface.
    let down = [ramp.flipped_horizontally(cell)];
    let steps = (0..3).flat_map(|i| [((500 + i, i), &down[..]), ((501 + i, i), &[])]);
    for (at, shapes) in steps.chain((504..508).map(|x| ((x, 2), &[][..]))) {
        let changes = ground.set_cell(0, at, shapes);
        for edge in &changes.removed {
            segments.remove(&edge.id);
        }
        segments.extend(changes.added.iter().map(|edge| (edge.id, edge.ends)));
        let (removed, added) = (changes.removed.len(), changes.added.len());
        println!("{at:?}: {removed} edges out, {added} in");
    }

    // The ramp's three tiles are one edge, and so is the tunnel's floor.
    for [from, to] in segments.values() {
        println!("{from} to {to}");
    }
}
