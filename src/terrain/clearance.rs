//! Tells which rings are finished outlines as they are, and so need no weld and no union.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::fixed_point::{self, Corner, FixedPoint, Region, Ring};
use super::nearby::{CornerIndex, NearbyEdges, after};
use crate::parallel;
use crate::sorting;

/// Whether each edge of a polygon stays out of reach of all but the two that it joins.
pub(super) fn is_simple(polygon: &[Corner], reach: f64) -> bool {
    let rings = [polygon];
    let is_clear = |i, (_, j)| {
        go_on_if(j == after(polygon, i) || !are_near(ends(polygon, i), ends(polygon, j), reach))
    };
    polygon.len() > 3
        && NearbyEdges::new(&rings, reach)
            .visit(0, is_clear)
            .is_continue()
}

/// For each region, whether it is clear: it covers nothing twice, and nothing that another region
/// covers, and no two edges nearly meet. Shapes may still touch at a corner.
pub(super) fn clear_regions(regions: &[Region], reach: f64) -> Vec<bool> {
    let mut clear = with_clear_edges(regions, reach);
    rule_out_nested(regions, &mut clear);
    clear
}

fn with_clear_edges(regions: &[Region], reach: f64) -> Vec<bool> {
    let (mut rings, mut ranges) = (Vec::<&Ring>::new(), Vec::new());
    for region in regions {
        ranges.push(rings.len()..rings.len() + region.len());
        rings.extend(region);
    }
    let edges = NearbyEdges::new(&rings, reach);
    let is_clear = |index: usize| {
        let ring = rings[index];
        let pair_is_clear = |i, (other, j): CornerIndex| {
            let are_joined = other == index && j == after(ring, i);
            go_on_if(
                are_joined
                    || !are_near(ends(ring, i), ends(rings[other], j), reach)
                    || only_touch((ring, i), (rings[other], j)),
            )
        };
        edges.visit(index, pair_is_clear).is_continue()
    };
    parallel::map(ranges, |mut range| range.all(is_clear))
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    match condition {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}

fn ends(ring: &[Corner], edge: usize) -> [FixedPoint; 2] {
    [ring[edge].at, ring[after(ring, edge)].at]
}

/// Whether two edges cross, or come within reach of each other.
fn are_near(a: [FixedPoint; 2], b: [FixedPoint; 2], reach: f64) -> bool {
    let reaches = |[from, to]: [FixedPoint; 2], at: FixedPoint| {
        let (along, out) = (
            fixed_point::between(from, to),
            fixed_point::between(from, at),
        );
        let share = (out.dot(&along) / along.norm_squared().max(1.0)).clamp(0.0, 1.0);
        (out - along * share).norm_squared() <= reach * reach
    };
    let separates = |[from, to]: [FixedPoint; 2], ends: [FixedPoint; 2]| {
        let [first, second] = ends.map(|at| fixed_point::turn(from, to, at).signum());
        first * second < 0
    };
    b.into_iter().any(|at| reaches(a, at))
        || a.into_iter().any(|at| reaches(b, at))
        || (separates(a, b) && separates(b, a))
}

/// Whether two edges share a corner, and each leads away from the other's shape there.
fn only_touch(a: (&Ring, usize), b: (&Ring, usize)) -> bool {
    let leads_away = |(ring, edge): (&Ring, usize), (other, other_edge): (&Ring, usize)| {
        let [from, to] = ends(other, other_edge);
        [edge, after(ring, edge)].into_iter().any(|corner| {
            (ring[corner].at == from && is_outside(ring, corner, to))
                || (ring[corner].at == to && is_outside(ring, corner, from))
        })
    };
    leads_away(a, b) && leads_away(b, a)
}

/// Whether the way from a ring's corner towards a point starts outside the ring.
fn is_outside(ring: &Ring, corner: usize, towards: FixedPoint) -> bool {
    let before = ring[corner.checked_sub(1).unwrap_or(ring.len() - 1)].at;
    let [at, next] = ends(ring, corner);
    let left = [[before, at], [at, next]].map(|[a, b]| fixed_point::turn(a, b, towards) < 0);
    match fixed_point::turn(before, at, next) > 0 {
        true => left[0] || left[1],
        false => left[0] && left[1],
    }
}

/// A point on a ring. If no other edge is near the ring, whatever covers this point covers it all.
#[derive(Clone, Copy, PartialEq)]
struct Probe {
    at: FixedPoint,
    region: usize,
    ring: usize,
}

/// Rules out the regions that lie inside the solid of another or of themselves, and those around them.
fn rule_out_nested(regions: &[Region], clear: &mut [bool]) {
    let probes_of = |region: usize| {
        regions[region]
            .iter()
            .enumerate()
            .map(move |(ring, corners)| {
                let [a, b] = ends(corners, 0);
                let at = FixedPoint::new(a.x.midpoint(b.x), a.y.midpoint(b.y));
                GeomWithData::new(fixed_point::floats(at), Probe { at, region, ring })
            })
    };
    if !clear.contains(&true) {
        return;
    }
    let mut order: Vec<usize> = (0..regions.len())
        .filter(|&i| !regions[i].is_empty())
        .collect();
    let all = RTree::bulk_load(order.iter().flat_map(|&region| probes_of(region)).collect());
    // A region that is ruled out needs testing only against those that are not. With the largest
    // first, a pile of nested shapes is ruled out in one go.
    let open = all.iter().filter(|probe| clear[probe.data.region]);
    let mut open = RTree::bulk_load(open.copied().collect());
    let bounds = regions
        .iter()
        .map(|region| fixed_point::bounds(region.iter().flatten()));
    let bounds: Vec<_> = bounds.collect();
    sorting::sort_by_key(&mut order, |&region| {
        Reverse(bounds[region][1].x - bounds[region][0].x)
    });
    for region in order {
        let probes = if clear[region] { &all } else { &open };
        let probes = probes.locate_in_envelope(&fixed_point::envelope(bounds[region]));
        for (probe, winding) in windings(regions, region, probes.map(|it| it.data).collect()) {
            let is_own_hole =
                probe.region == region && fixed_point::area(&regions[region][probe.ring]) < 0.0;
            if winding != i32::from(is_own_hole) {
                for region in [region, probe.region] {
                    if std::mem::take(&mut clear[region]) {
                        probes_of(region).for_each(|probe| _ = open.remove(&probe));
                    }
                }
            }
        }
    }
}

/// How often a region's rings wind round each probe, leaving out the ring that the probe is on.
fn windings(regions: &[Region], region: usize, probes: Vec<Probe>) -> Vec<(Probe, i32)> {
    let mut found: Vec<_> = probes.into_iter().map(|probe| (probe, 0)).collect();
    found.sort_by_key(|(probe, _)| probe.at.y);
    for (index, ring) in regions[region].iter().enumerate() {
        for fixed_point::DirectedEdge { from, to, .. } in fixed_point::edges(ring) {
            let first = found.partition_point(|(probe, _)| probe.at.y < from.y.min(to.y));
            let level = found[first..].iter_mut();
            for (probe, winding) in level.take_while(|(probe, _)| probe.at.y < from.y.max(to.y)) {
                // Count the edges to the right of the probe, by direction. Those of an island run
                // downwards there.
                let way = (to.y - from.y).signum() as i32;
                let is_right = fixed_point::turn(from, to, probe.at).signum() as i32 == way;
                if is_right && (probe.region, probe.ring) != (region, index) {
                    *winding += way;
                }
            }
        }
    }
    found
}
