//! Boolean operations on rings, by `i_overlay`, that keep each edge's material.

use i_overlay::core::edge_data::{EdgeDataMerge, OverlayEdgeData};
use i_overlay::core::edge_overlay::{EdgeOverlay, InputEdge};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::ShapeType;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::vector::edge::DataVectorEdge;

use super::chain;
use super::fixed_point::{self, Corner, FixedPoint, MaterialId, Ring};

/// `i_overlay` sweeps an upright line across its input, and slows down with each edge that the
/// line meets. Past this many, the input is turned on its side if that halves them.
const CROWDED: usize = 256;

/// Fewer edges than this are quick however they lie.
const FEW_EDGES: usize = 512;

/// The materials of the edges that run along a segment and against it.
#[derive(Clone, Copy, PartialEq)]
struct Faces {
    along: MaterialId,
    against: MaterialId,
}

impl<C> OverlayEdgeData<C> for Faces {
    type Store = ();

    fn reversed(self, (): &mut ()) -> Self {
        Self {
            along: self.against,
            against: self.along,
        }
    }

    fn merge(both: EdgeDataMerge<C, Self>, (): &mut ()) -> Self {
        Self {
            along: both.lhs_data.along.max(both.rhs_data.along),
            against: both.lhs_data.against.max(both.rhs_data.against),
        }
    }
}

/// Each connected area of the result: its outline, then its holes.
fn overlay(subject: &[Ring], clip: &[Corner], rule: OverlayRule, fill: FillRule) -> Vec<Vec<Ring>> {
    let mut areas = uncleaned(subject, clip, rule, fill);
    areas
        .iter_mut()
        .flatten()
        .for_each(fixed_point::drop_idle_corners);
    areas
}

/// Like `overlay`, but keeps a corner wherever two edges met, even if the ring goes straight on.
fn uncleaned(
    subject: &[Ring],
    clip: &[Corner],
    rule: OverlayRule,
    fill: FillRule,
) -> Vec<Vec<Ring>> {
    let count = subject.iter().map(Vec::len).sum::<usize>() + clip.len();
    let is_turned = count >= FEW_EDGES && {
        let [upright, level] = edges_met(subject, count);
        upright > CROWDED.max(2 * level)
    };
    let there = |at: FixedPoint| {
        if is_turned {
            FixedPoint::new(at.y, -at.x)
        } else {
            at
        }
    };
    let back = |at: FixedPoint| {
        if is_turned {
            FixedPoint::new(-at.y, at.x)
        } else {
            at
        }
    };
    let mut overlay = EdgeOverlay::new(count);
    let subject = subject.iter().map(|ring| (&ring[..], ShapeType::Subject));
    for (ring, kind) in subject.chain([(clip, ShapeType::Clip)]) {
        let edges = fixed_point::edges(ring).map(|edge| InputEdge {
            a: there(edge.from),
            b: there(edge.to),
            data: Faces {
                along: edge.material_id,
                against: 0,
            },
        });
        overlay.add_edges(edges, kind);
    }
    let ring = |path: Vec<DataVectorEdge<i64, Faces>>| {
        let corners = path.iter().map(|edge| Corner {
            at: back(edge.a),
            material_id: edge.data.along,
        });
        corners.collect()
    };
    let areas = overlay.build_vector_shapes(rule, fill).into_iter();
    areas
        .map(|paths| paths.into_iter().map(ring).collect())
        .collect()
}

/// About how many edges an upright and a level line meet, when drawn through one of `count` edges.
fn edges_met(rings: &[Ring], count: usize) -> [usize; 2] {
    const SAMPLES: usize = 8;
    let edges = || rings.iter().flat_map(|ring| fixed_point::edges(ring));
    let samples = edges().skip(count / SAMPLES / 2).step_by(count / SAMPLES);
    let samples: Vec<FixedPoint> = samples.map(|edge| edge.from).collect();
    let mut met = [0; 2];
    edges().for_each(|fixed_point::DirectedEdge { from, to, .. }| {
        for at in &samples {
            met[0] += usize::from((from.x < at.x) != (to.x < at.x));
            met[1] += usize::from((from.y < at.y) != (to.y < at.y));
        }
    });
    met.map(|met| met / SAMPLES)
}

/// Each connected area of the `window` that the rings leave free: its outline, then its holes.
pub(super) fn remainder(rings: &[Ring], window: &[Corner]) -> Vec<Vec<Ring>> {
    overlay(
        rings,
        window,
        OverlayRule::InverseDifference,
        FillRule::NonZero,
    )
}

/// All that any of the rings holds.
pub(super) fn union(rings: &[Ring]) -> Vec<Ring> {
    overlay(rings, &[], OverlayRule::Subject, FillRule::NonZero).concat()
}

/// The union of the rings, without those that fail `is_wanted`. Where rings touch they are chained
/// as the grid merge chains them.
///
/// `i_overlay` separates a hole from an outline that it touches. Whether a ring is a hole depends
/// on distant shapes, which an edit's local merge does not see.
pub(super) fn chained_union(rings: &[Ring], is_wanted: impl Fn(&Ring) -> bool) -> Vec<Ring> {
    let areas = uncleaned(rings, &[], OverlayRule::Subject, FillRule::NonZero);
    let wanted = areas.iter().flatten().filter(|ring| is_wanted(ring));
    let edges: Vec<_> = wanted.flat_map(|ring| fixed_point::edges(ring)).collect();
    let mut rings = chain::rings(&edges);
    rings.iter_mut().for_each(fixed_point::drop_idle_corners);
    rings
}

/// The part of the rings that lies inside `window`.
pub(super) fn clip(rings: &[Ring], window: &[Corner]) -> Vec<Ring> {
    overlay(rings, window, OverlayRule::Intersect, FillRule::NonZero).concat()
}

/// Puts a polygon of one material that does not touch itself in the form that [`union`] gives:
/// clockwise, with no idle corner, and starting one corner before its leftmost.
pub(super) fn normalise(polygon: &mut Ring) {
    if fixed_point::area(polygon) < 0.0 {
        polygon.reverse();
    }
    fixed_point::drop_idle_corners(polygon);
    let count = polygon.len();
    if let Some(leftmost) = (0..count).min_by_key(|&i| polygon[i].at) {
        polygon.rotate_left((leftmost + count - 1) % count);
    }
}

/// What Tiled fills of a polygon of one material, which may run either way and cross itself.
pub(super) fn untangle(polygon: Ring) -> Vec<Ring> {
    let material_id = polygon.first().map_or(0, |corner| corner.material_id);
    let mut rings = overlay(&[polygon], &[], OverlayRule::Subject, FillRule::EvenOdd).concat();
    for corner in rings.iter_mut().flatten() {
        corner.material_id = material_id;
    }
    rings
}
