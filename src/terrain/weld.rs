//! Unites shapes that overlap, touch, or miss each other by a hair.

use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, RTree};

use super::lattice::{self, Corner, ROUNDING, Ring, Spot};
use super::overlay;
use crate::geometry::Vector;

/// A ring's index, and that of a corner in it or of the edge that leaves the corner.
type Place = (usize, usize);

/// The share of a tile under which gaps and steps are welded.
pub(crate) const WELD: f64 = 1.0 / 64.0;

/// The length, in welds, past which an edge is no part of a finely drawn curve: a quarter of a tile.
const LONG: f64 = 16.0;

/// Closes the gaps that are narrower than its reach.
#[derive(Clone, Copy)]
pub(super) struct Welder {
    /// In lattice units. A gap of exactly this is left open.
    pub reach: f64,
    /// The size of the cell that the shapes lie in, if corners must stay on its sides.
    cell: Option<Spot>,
}

impl Welder {
    pub fn new(tile_size: Vector) -> Self {
        Self {
            reach: tile_size.max() * WELD * lattice::UNITS as f64,
            cell: None,
        }
    }

    pub fn within(self, cell: Spot) -> Self {
        Self {
            cell: Some(cell),
            ..self
        }
    }

    pub fn reaches(self, from: Spot, to: Spot) -> bool {
        lattice::between(from, to).norm_squared() < self.reach * self.reach
    }

    pub fn is_long(self, from: Spot, to: Spot) -> bool {
        lattice::between(from, to).norm_squared() > (LONG * self.reach).powi(2)
    }

    /// Of two corners that are welded, the one that was more likely placed on purpose stays.
    pub fn firmness(self, at: Spot) -> u8 {
        let sides = self.cell.map_or(0, |cell| {
            u8::from(at.x % cell.x == 0) + u8::from(at.y % cell.y == 0)
        });
        2 * sides + u8::from(lattice::is_whole(at))
    }

    /// The union of the rings, with the gaps between them closed.
    pub fn fuse(self, mut rings: Vec<Ring>) -> Vec<Ring> {
        self.gather_corners(&mut rings);
        self.move_corners_onto_edges(&mut rings);
        self.bend_edges_through_corners(&mut rings);
        let mut rings = overlay::union(&rings);
        rings.retain(|ring| !self.is_pinhole(ring));
        rings
    }

    /// The union of several parts, each a union already. Rings far from every other part pass untouched.
    pub fn fuse_parts(self, parts: Vec<Vec<Ring>>) -> Vec<Ring> {
        if parts.len() < 2 {
            return parts.into_iter().flatten().collect();
        }
        let rings = parts.into_iter().enumerate();
        let rings: Vec<(usize, Ring)> = rings
            .flat_map(|(part, rings)| rings.into_iter().map(move |ring| (part, ring)))
            .collect();
        let grown = |ring: &Ring| {
            let [min, max] = lattice::bounds(ring).map(lattice::floats);
            let margin = self.reach / 2.0;
            AABB::from_corners(min.map(|v| v - margin), max.map(|v| v + margin))
        };
        let boxes = rings
            .iter()
            .map(|(part, ring)| GeomWithData::new(Rectangle::from_aabb(grown(ring)), *part));
        let boxes = RTree::bulk_load(boxes.collect());
        let (mut near, mut apart) = (Vec::new(), Vec::new());
        for (part, ring) in rings {
            let mut around = boxes.locate_in_envelope_intersecting(&grown(&ring));
            if around.any(|other| other.data != part) {
                near.push(ring);
            } else {
                apart.push(ring);
            }
        }
        apart.extend(self.fuse(near));
        apart
    }

    /// Whether the ring is a hole that is nowhere as wide as the reach.
    pub fn is_pinhole(self, ring: &[Corner]) -> bool {
        let area = lattice::area(ring);
        let length = |edge: lattice::Edge| lattice::between(edge.from, edge.to).norm();
        area <= 0.0 && -4.0 * area < self.reach * lattice::edges(ring).map(length).sum::<f64>()
    }

    /// Brings near corners together, one from each ring, so that a thin shape keeps its thickness.
    fn gather_corners(self, rings: &mut [Ring]) {
        let mut places: Vec<Place> = places(rings).collect();
        let at = |rings: &[Ring], (ring, i): Place| rings[ring][i].at;
        let points = places
            .iter()
            .map(|&place| GeomWithData::new(lattice::floats(at(rings, place)), place));
        let points = RTree::bulk_load(points.collect());
        let mut settled: Vec<_> = rings.iter().map(|ring| vec![false; ring.len()]).collect();
        places.sort_by_cached_key(|&place| std::cmp::Reverse(self.firmness(at(rings, place))));
        let mut near = Vec::new();
        for (ring, i) in places {
            if std::mem::replace(&mut settled[ring][i], true) {
                continue;
            }
            let target = rings[ring][i].at;
            let around = points.locate_within_distance(lattice::floats(target), self.reach.powi(2));
            near.clear();
            near.extend(around.map(|point| point.data).filter(|&(other, j)| {
                other != ring && !settled[other][j] && self.reaches(target, rings[other][j].at)
            }));
            near.sort_by_key(|&place| (place.0, at(rings, place).sqr_distance(target), place.1));
            near.dedup_by_key(|place| place.0);
            for &(other, j) in &near {
                rings[other][j].at = target;
                settled[other][j] = true;
            }
        }
    }

    fn move_corners_onto_edges(self, rings: &mut [Ring]) {
        let mut gaps = self.gaps(rings);
        gaps.sort_by_key(|gap| (gap.corner, gap.foot.sqr_distance(gap.at), gap.edge));
        gaps.dedup_by_key(|gap| gap.corner);
        for gap in gaps {
            if self.firmness(gap.foot) >= self.firmness(gap.at) {
                rings[gap.corner.0][gap.corner.1].at = gap.foot;
            }
        }
    }

    fn bend_edges_through_corners(self, rings: &mut [Ring]) {
        let mut gaps = self.gaps(rings);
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

    /// Every corner that lies just outside the length of an edge, or on it.
    fn gaps(self, rings: &[Ring]) -> Vec<Gap> {
        let ends = |(ring, i): Place| [i, (i + 1) % rings[ring].len()].map(|i| rings[ring][i].at);
        let lines = places(rings).map(|place| {
            let [from, to] = ends(place).map(lattice::floats);
            GeomWithData::new(Line::new(from, to), place)
        });
        let lines = RTree::bulk_load(lines.collect());
        let mut gaps = Vec::new();
        for corner in places(rings) {
            let at = rings[corner.0][corner.1].at;
            for line in lines.locate_within_distance(lattice::floats(at), self.reach.powi(2)) {
                let [from, to] = ends(line.data);
                if (at - from).dot_product(to - from) <= 0 || (at - to).dot_product(from - to) <= 0
                {
                    continue;
                }
                let [x, y] = line.geom().nearest_point(&lattice::floats(at));
                let foot = Spot::new(x.round() as i64, y.round() as i64);
                let on = lattice::between(at, foot).norm() <= ROUNDING;
                if on || (lattice::turn(from, to, at) < 0 && self.reaches(at, foot)) {
                    gaps.push(Gap {
                        corner,
                        at,
                        edge: line.data,
                        foot: if on { at } else { foot },
                    });
                }
            }
        }
        gaps
    }
}

/// A corner, and the nearest point to it on an edge that it misses.
struct Gap {
    corner: Place,
    at: Spot,
    edge: Place,
    foot: Spot,
}

fn places(rings: &[Ring]) -> impl Iterator<Item = Place> + '_ {
    let rings = rings.iter().enumerate();
    rings.flat_map(|(ring, corners)| (0..corners.len()).map(move |i| (ring, i)))
}
