//! Cuts a polygon into trapezoids with upright sides, about one for each corner.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::lattice::{self, Corner, ROUNDING, Ring, Spot};
use super::{clearance, overlay};
use crate::geometry::Point;

/// The part of a polygon that lies between two of its edges and two upright lines.
pub(crate) struct Trapezoid {
    /// Its left and right sides.
    pub x: [f64; 2],
    /// The whole of the edge above it and of the one below, each from left to right.
    pub edges: [[Point; 2]; 2],
}

/// An edge that is not upright, from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    left: Spot,
    right: Spot,
    /// Whether the polygon's inside is under it.
    is_top: bool,
}

/// From top to bottom. This holds for edges that one upright line meets, and that do not cross.
impl Ord for Span {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.left.x > other.left.x {
            return other.cmp(self).reverse();
        }
        let side = |at: Spot| 0.cmp(&lattice::turn(self.left, self.right, at));
        side(other.left).then_with(|| side(other.right))
    }
}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The trapezoids of what Tiled fills of a polygon, which may run either way and cross itself.
///
/// An upright line sweeps from left to right. The trapezoid under a top ends only where the top
/// does, or where the edge below it changes.
pub(crate) fn trapezoids(polygon: &[Point]) -> Vec<Trapezoid> {
    let corners = polygon.iter().map(|&point| Corner {
        at: lattice::spot(point),
        paint: 0,
    });
    let mut ring: Ring = corners.collect();
    let rings = if clearance::is_simple(&ring, ROUNDING) {
        overlay::normalise(&mut ring);
        vec![ring]
    } else {
        overlay::untangle(ring)
    };
    let mut trapezoids = Vec::new();
    // The edges that the line meets, each with the x at which the space under it last changed.
    let mut met = BTreeMap::<Span, i64>::new();
    for (x, starts, span) in events(&rings) {
        let above = met.range(..span).next_back().map(|(&above, _)| above);
        for top in above.into_iter().chain((!starts).then_some(span)) {
            let mut downwards = met.range_mut(top..);
            let Some((_, since)) = downwards.next() else {
                continue;
            };
            let left = std::mem::replace(since, x);
            if let Some((&bottom, _)) = downwards.next().filter(|_| top.is_top && left < x) {
                trapezoids.push(Trapezoid {
                    x: [left, x].map(|x| lattice::pixels(Spot::new(x, 0)).x),
                    edges: [top, bottom].map(|edge| [edge.left, edge.right].map(lattice::pixels)),
                });
            }
        }
        match starts {
            true => met.insert(span, x),
            false => met.remove(&span),
        };
    }
    trapezoids
}

/// Each x at which an edge starts or ends, and whether it starts. At one x, the ends come first.
fn events(rings: &[Ring]) -> Vec<(i64, bool, Span)> {
    let mut events = Vec::new();
    for edge in rings.iter().flat_map(|ring| lattice::edges(ring)) {
        let span = Span {
            left: edge.from.min(edge.to),
            right: edge.from.max(edge.to),
            is_top: edge.from.x < edge.to.x,
        };
        if span.left.x < span.right.x {
            events.extend([(span.left.x, true, span), (span.right.x, false, span)]);
        }
    }
    events.sort_by_key(|&(x, starts, _)| (x, starts));
    events
}
