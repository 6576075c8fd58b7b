//! Unites a great many shapes that follow no grid, such as terrain that is built of objects.
//!
//! Most such shapes lie edge to edge, so their shared edges are dropped first. Only the patches
//! that still overlap or nearly meet are welded and go through the general union.

use super::fixed_point::{self, MaterialId, Region, Ring};
use super::seams::Patches;
use super::snap::Snapper;
use super::weld::Welder;
use super::{clearance, pile};
use crate::map::Shape;
use crate::parallel;

/// Fewer shapes than this are quick to weld one by one.
pub(super) const MANY: usize = 1000;

/// The union of closed shapes.
pub(super) fn unite(
    shapes: &[&Shape],
    material_id: impl Fn(&Shape) -> MaterialId + Sync,
    welder: Welder,
) -> Vec<Ring> {
    let (count, snapper) = (shapes.len(), Snapper::loose(welder));
    let (mut united, mut rest) = (Vec::new(), Vec::from_iter(0..count));
    let patches = Patches::join(count, |i, edges| {
        snapper.add_edges(shapes[i], material_id(shapes[i]), edges)
    });
    // If joining did not halve the count, the shapes are freehand or overlap, and few would pass
    // the clearance test, so skip it.
    if 2 * patches.count < count {
        let boundaries = patches.boundaries();
        let clear = clearance::clear_regions(&boundaries, welder.reach);
        let finished = boundaries.into_iter().zip(&clear).filter(|it| *it.1);
        united.extend(finished.flat_map(|(boundary, _)| boundary));
        rest.retain(|&shape| !clear[patches.of_shape[shape]]);
    }
    drop(patches);
    let rest = parallel::map(rest, |i| snapper.chains(shapes[i], material_id(shapes[i])));
    united.extend(weld(rest, welder));
    united
}

/// Freehand shapes share edges too, once their corners have been brought together.
fn weld(mut shapes: Vec<Region>, welder: Welder) -> Vec<Ring> {
    welder.gather_corners(shapes.iter_mut().flatten());
    let patches = Patches::join(shapes.len(), |i, edges| {
        edges.extend(shapes[i].iter().flat_map(|ring| fixed_point::edges(ring)));
    });
    drop(shapes);
    welder.close_gaps(pile::flatten(patches.boundaries()))
}
