//! Unites shapes that overlap, touch, or miss each other by a hair.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, PointDistance, RTree};

use super::fixed_point::{self, Corner, FixedPoint, ROUNDING, Region, Ring};
use super::nearby::{CornerIndex, NearbyCorners, NearbyEdges, after};
use super::{overlay, pile};
use crate::geometry::Vector;
use crate::parallel;

/// The share of a tile under which gaps and steps are welded.
pub(crate) const WELD: f64 = 1.0 / 64.0;

/// The length, in welds, past which an edge is no part of a finely drawn curve: a quarter of a tile.
pub(super) const LONG: f64 = 16.0;

/// Fewer rings than this are not worth sharing between cores.
pub(super) const TASK: usize = 64;

/// Closes the gaps that are narrower than its reach.
#[derive(Clone, Copy)]
pub(super) struct Welder {
    /// In fixed-point units. A gap of exactly this is left open.
    pub reach: f64,
    /// The size of the cell that the shapes lie in, if corners must stay on its sides.
    cell: Option<FixedPoint>,
}

impl Welder {
    pub fn new(tile_size: Vector) -> Self {
        Self {
            reach: tile_size.max() * WELD * fixed_point::UNITS as f64,
            cell: None,
        }
    }

    pub fn within(self, cell: FixedPoint) -> Self {
        Self {
            cell: Some(cell),
            ..self
        }
    }

    /// Its reach in map pixels.
    pub fn pixels(self) -> f64 {
        self.reach / fixed_point::UNITS as f64
    }

    pub fn reaches(self, from: FixedPoint, to: FixedPoint) -> bool {
        fixed_point::between(from, to).norm_squared() < self.reach * self.reach
    }

    pub fn is_long(self, from: FixedPoint, to: FixedPoint) -> bool {
        fixed_point::between(from, to).norm_squared() > (LONG * self.reach).powi(2)
    }

    /// How likely a corner is to have been placed on purpose. Of two welded corners, the firmer
    /// stays.
    pub fn firmness(self, at: FixedPoint) -> u8 {
        let sides = self.cell.map_or(0, |cell| {
            u8::from(at.x % cell.x == 0) + u8::from(at.y % cell.y == 0)
        });
        2 * sides + u8::from(fixed_point::is_whole(at))
    }

    /// The union of the rings, with the gaps between them closed.
    pub fn weld(self, mut rings: Vec<Ring>) -> Vec<Ring> {
        self.gather_corners(&mut rings);
        self.close_gaps(rings)
    }

    /// The same for parts that may lie on top of each other, many deep.
    pub fn weld_piled(self, mut regions: Vec<Region>) -> Vec<Ring> {
        self.gather_corners(regions.iter_mut().flatten());
        self.close_gaps(pile::flatten(regions))
    }

    /// The union of rings whose corners have been gathered, with the gaps that remain closed.
    pub fn close_gaps(self, mut rings: Vec<Ring>) -> Vec<Ring> {
        let mut gaps = self.gaps(&rings);
        if self.move_corners_onto_edges(&mut rings, &mut gaps) {
            gaps = self.gaps(&rings);
        }
        bend_edges_through_corners(&mut rings, gaps);
        overlay::chained_union(&rings, |ring| !self.is_pinhole(ring))
    }

    /// The union of several parts, each a union already. Rings far from every other part pass untouched.
    pub fn weld_regions(self, regions: Vec<Region>) -> Vec<Ring> {
        if regions.len() < 2 {
            return regions.into_iter().flatten().collect();
        }
        let (mut near, mut apart) = (vec![Region::new(); regions.len()], Vec::new());
        let rings = regions.into_iter().enumerate();
        let rings: Vec<(usize, Ring)> = rings
            .flat_map(|(region, rings)| rings.into_iter().map(move |ring| (region, ring)))
            .collect();
        let grown = |ring: &Ring| {
            let [min, max] = fixed_point::bounds(ring).map(fixed_point::floats);
            let margin = self.reach / 2.0;
            AABB::from_corners(min.map(|v| v - margin), max.map(|v| v + margin))
        };
        let boxes = rings
            .iter()
            .map(|(region, ring)| GeomWithData::new(Rectangle::from_aabb(grown(ring)), *region));
        let boxes = RTree::bulk_load(boxes.collect());
        for (region, ring) in rings {
            let mut around = boxes.locate_in_envelope_intersecting(&grown(&ring));
            if around.any(|other| other.data != region) {
                near[region].push(ring);
            } else {
                apart.push(ring);
            }
        }
        near.retain(|region| !region.is_empty());
        apart.extend(self.weld_piled(near));
        apart
    }

    /// Whether the ring is a hole that is nowhere as wide as the reach.
    pub fn is_pinhole(self, ring: &[Corner]) -> bool {
        let area = fixed_point::area(ring);
        let length =
            |edge: fixed_point::DirectedEdge| fixed_point::between(edge.from, edge.to).norm();
        area <= 0.0 && -4.0 * area < self.reach * fixed_point::edges(ring).map(length).sum::<f64>()
    }

    /// Brings near corners together, one from each ring, so that a thin shape keeps its thickness.
    pub fn gather_corners<'a>(self, rings: impl IntoIterator<Item = &'a mut Ring>) {
        let mut rings: Vec<&mut Ring> = rings.into_iter().collect();
        if rings.len() < 2 {
            return;
        }
        let (mut places, mut points) = (Vec::<CornerIndex>::new(), Vec::new());
        for (index, ring) in rings.iter().enumerate() {
            places.extend((0..ring.len()).map(|i| (index, i)));
            points.extend(ring.iter().map(|corner| corner.at));
        }
        let corners = NearbyCorners::new(points.iter().copied(), self.reach);
        let mut order: Vec<usize> = (0..points.len()).collect();
        order.sort_by_cached_key(|&corner| std::cmp::Reverse(self.firmness(points[corner])));
        let (mut settled, mut near) = (vec![false; points.len()], Vec::new());
        for corner in order {
            if std::mem::replace(&mut settled[corner], true) {
                continue;
            }
            let (target, ring) = (points[corner], places[corner].0);
            near.clear();
            near.extend(corners.around(target).filter(|&other| {
                !settled[other] && places[other].0 != ring && self.reaches(target, points[other])
            }));
            near.sort_by_key(|&other| (places[other].0, points[other].sqr_distance(target), other));
            near.dedup_by_key(|other| places[*other].0);
            for &other in &near {
                let (ring, i) = places[other];
                rings[ring][i].at = target;
                settled[other] = true;
            }
        }
    }

    /// Moves each corner across its narrowest gap, and says whether any moved.
    fn move_corners_onto_edges(self, rings: &mut [Ring], gaps: &mut [Gap]) -> bool {
        gaps.sort_by_key(|gap| (gap.corner, gap.foot.sqr_distance(gap.at), gap.edge));
        let mut any_moved = false;
        for of_corner in gaps.chunk_by(|a, b| a.corner == b.corner) {
            let gap = &of_corner[0];
            if gap.foot != gap.at && self.firmness(gap.foot) >= self.firmness(gap.at) {
                rings[gap.corner.0][gap.corner.1].at = gap.foot;
                any_moved = true;
            }
        }
        any_moved
    }

    /// Every corner that lies just outside the length of an edge, or on it.
    fn gaps(self, rings: &[Ring]) -> Vec<Gap> {
        let edges = NearbyEdges::new(rings, self.reach);
        let of_ring = |ring: usize| {
            let mut gaps = Vec::new();
            let _ = edges.visit(ring, |i, edge| {
                gaps.extend(self.gap(rings, (ring, i), edge));
                ControlFlow::Continue(())
            });
            gaps
        };
        let all = parallel::map_in_batches(TASK, 0..rings.len(), of_ring);
        all.into_iter().flatten().collect()
    }

    fn gap(self, rings: &[Ring], corner: CornerIndex, edge: CornerIndex) -> Option<Gap> {
        let (at, ring) = (rings[corner.0][corner.1].at, &rings[edge.0]);
        let [from, to] = [edge.1, after(ring, edge.1)].map(|i| ring[i].at);
        if (at - from).dot_product(to - from) <= 0 || (at - to).dot_product(from - to) <= 0 {
            return None;
        }
        let line = Line::new(fixed_point::floats(from), fixed_point::floats(to));
        if line.distance_2(&fixed_point::floats(at)) > self.reach.powi(2) {
            return None;
        }
        let [x, y] = line.nearest_point(&fixed_point::floats(at));
        let foot = FixedPoint::new(x.round() as i64, y.round() as i64);
        let on = fixed_point::between(at, foot).norm() <= ROUNDING;
        (on || (fixed_point::turn(from, to, at) < 0 && self.reaches(at, foot))).then_some(Gap {
            corner,
            at,
            edge,
            foot: if on { at } else { foot },
        })
    }
}

fn bend_edges_through_corners(rings: &mut [Ring], mut gaps: Vec<Gap>) {
    gaps.sort_by_key(|gap| {
        let start = rings[gap.edge.0][gap.edge.1].at;
        (gap.edge, gap.foot.sqr_distance(start), gap.at)
    });
    for in_ring in gaps.chunk_by(|a, b| a.edge.0 == b.edge.0) {
        let ring = &mut rings[in_ring[0].edge.0];
        let mut gaps = in_ring.iter().peekable();
        for (i, corner) in std::mem::take(ring).into_iter().enumerate() {
            ring.push(corner);
            while let Some(&Gap { at, .. }) = gaps.next_if(|gap| gap.edge.1 == i) {
                ring.push(Corner { at, ..corner });
            }
        }
    }
}

/// A corner, and the nearest point to it on an edge that it misses.
struct Gap {
    corner: CornerIndex,
    at: FixedPoint,
    edge: CornerIndex,
    foot: FixedPoint,
}
