//! Merges one-way platforms side by side, and never one on top of another.

use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use super::fixed_point::{self, Corner, DirectedEdge, Region, Ring};
use super::groups::Groups;
use super::weld::{TASK, Welder};
use crate::parallel;
use crate::sorting;

/// The sine of the angle, about 3°, under which two freehand tops count as one line.
const SAME_LINE: f64 = 0.05;

/// The spacing of the points at which a top is tested for being buried, in welds: a quarter tile.
const BURIAL_PITCH: f64 = 16.0;

/// The most tops that are joined to the end of one. In a pile there are more, and they are
/// joined through each other.
const MOST_JOINTS: usize = 32;

/// The edges that face up.
fn tops(rings: &[Ring]) -> impl Iterator<Item = DirectedEdge> + '_ {
    let edges = rings.iter().flat_map(|ring| fixed_point::edges(ring));
    edges.filter(|edge| edge.to.x > edge.from.x)
}

fn index(tops: impl Iterator<Item = DirectedEdge>) -> RTree<GeomWithData<Line<[f64; 2]>, usize>> {
    let lines = tops.enumerate().map(|(i, top)| {
        GeomWithData::new(
            Line::new(fixed_point::floats(top.from), fixed_point::floats(top.to)),
            i,
        )
    });
    RTree::bulk_load(lines.collect())
}

/// Merges the shapes whose tops run on into each other. Returns their rings and, as open
/// lines, any tops that a merge buried, such as a floor's under a ramp that overlaps it.
pub(super) fn merge(shapes: Vec<Region>, welder: Welder) -> (Vec<Ring>, Vec<Vec<Corner>>) {
    let (of_shape, count) = group(&shapes, welder).numbered();
    let mut platforms = vec![Vec::new(); count];
    for (platform, shape) in of_shape.into_iter().zip(shapes) {
        platforms[platform].push(shape);
    }
    let merge_platform = |shapes: Vec<Region>| {
        if shapes.iter().flatten().count() < 2 {
            return (shapes.into_iter().flatten().collect(), Vec::new());
        }
        let before: Vec<DirectedEdge> = shapes.iter().flat_map(|rings| tops(rings)).collect();
        let rings = welder.weld_piled(shapes);
        let after = index(tops(&rings));
        let is_buried = |top: &DirectedEdge| {
            let along = fixed_point::between(top.from, top.to);
            let samples = (along.norm() / (BURIAL_PITCH * welder.reach)).ceil();
            (0..samples as usize).any(|i| {
                let [x, y] = fixed_point::floats(top.from);
                let by = along * ((i as f64 + 0.5) / samples);
                let reach = (2.0 * welder.reach).powi(2);
                after
                    .locate_within_distance([x + by.x, y + by.y], reach)
                    .next()
                    .is_none()
            })
        };
        // The sides of a freehand shape lean a little, so one of them faces up.
        let is_wide = |top: &DirectedEdge| (top.to.x - top.from.x) as f64 > 2.0 * welder.reach;
        let buried = before.into_iter().filter(is_wide).filter(is_buried);
        let line = |DirectedEdge {
                        from,
                        to,
                        material_id,
                    }| [from, to].map(|at| Corner { at, material_id }).to_vec();
        (rings, buried.map(line).collect())
    };
    let platforms = parallel::map_in_batches(TASK, platforms, merge_platform);
    let (rings, lines): (Vec<_>, Vec<_>) = platforms.into_iter().unzip();
    (rings.concat(), lines.concat())
}

/// Groups the shapes into platforms.
fn group(shapes: &[Region], welder: Welder) -> Groups {
    let all = shapes.iter().enumerate();
    let all: Vec<(usize, DirectedEdge)> = all
        .flat_map(|(shape, rings)| tops(rings).map(move |top| (shape, top)))
        .filter(|(_, top)| {
            let along = fixed_point::between(top.from, top.to);
            along.x > SAME_LINE * along.norm()
        })
        .collect();
    let lines = index(all.iter().map(|top| top.1));
    let heading = |top: DirectedEdge| fixed_point::between(top.from, top.to).normalize();
    let mut joints = Vec::new();
    for (left, &(shape, top)) in all.iter().enumerate() {
        let near = lines.locate_within_distance(fixed_point::floats(top.to), welder.reach.powi(2));
        for line in near.take(MOST_JOINTS) {
            let (other, next) = all[line.data];
            let straight = heading(top).perp(&heading(next)).abs() < SAME_LINE;
            let end_to_end = welder.reaches(top.to, next.from);
            if line.data != left && (straight || end_to_end) {
                let certain = straight || other == shape;
                let bend = -heading(top).dot(&heading(next));
                joints.push((!certain, bend, left, line.data, end_to_end));
            }
        }
    }
    // At a fork, a top carries on into one other only: the straightest.
    sorting::sort_by(&mut joints, |a, b| {
        a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)
    });
    let (mut leads_on, mut is_led) = (vec![false; all.len()], vec![false; all.len()]);
    let mut platforms = Groups::new(shapes.len());
    for (is_bend, _, left, right, end_to_end) in joints {
        if !(is_bend && (leads_on[left] || is_led[right])) {
            leads_on[left] |= !welder.reaches(all[left].1.to, all[right].1.to);
            is_led[right] |= end_to_end;
            platforms.join(all[left].0, all[right].0);
        }
    }
    platforms
}
