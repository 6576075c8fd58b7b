//! Boolean operations on rings, by `i_overlay`, that keep each edge's material.

use i_overlay::core::edge_data::{EdgeDataMerge, OverlayEdgeData};
use i_overlay::core::edge_overlay::{EdgeOverlay, InputEdge};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::ShapeType;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::vector::edge::DataVectorEdge;

use super::lattice::{self, Corner, Paint, Ring};

/// The materials of the edges that run along a segment and against it.
#[derive(Clone, Copy, PartialEq)]
struct Faces {
    along: Paint,
    against: Paint,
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
    let mut overlay = EdgeOverlay::new(subject.iter().map(Vec::len).sum::<usize>() + clip.len());
    let subject = subject.iter().map(|ring| (&ring[..], ShapeType::Subject));
    for (ring, kind) in subject.chain([(clip, ShapeType::Clip)]) {
        let edges = lattice::edges(ring).map(|edge| InputEdge {
            a: edge.from,
            b: edge.to,
            data: Faces {
                along: edge.paint,
                against: 0,
            },
        });
        overlay.add_edges(edges, kind);
    }
    let ring = |path: Vec<DataVectorEdge<i64, Faces>>| {
        let corners = path.iter().map(|edge| Corner {
            at: edge.a,
            paint: edge.data.along,
        });
        let mut ring = corners.collect();
        lattice::drop_idle_corners(&mut ring);
        ring
    };
    let areas = overlay.build_vector_shapes(rule, fill).into_iter();
    areas
        .map(|paths| paths.into_iter().map(ring).collect())
        .collect()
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

/// The part of the rings that lies inside `window`.
pub(super) fn clip(rings: &[Ring], window: &[Corner]) -> Vec<Ring> {
    overlay(rings, window, OverlayRule::Intersect, FillRule::NonZero).concat()
}

/// What Tiled fills of a polygon of one material, which may run either way and cross itself.
pub(super) fn untangle(polygon: Ring) -> Vec<Ring> {
    let paint = polygon.first().map_or(0, |corner| corner.paint);
    let mut rings = overlay(&[polygon], &[], OverlayRule::Subject, FillRule::EvenOdd).concat();
    for corner in rings.iter_mut().flatten() {
        corner.paint = paint;
    }
    rings
}
