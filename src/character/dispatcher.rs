//! Has rapier find contacts with [live edges](super::live_edges), and not with the polylines that
//! they stand in for.

use std::sync::Arc;

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::details::{
    ContactManifoldsWorkspace, NormalConstraints, TypedWorkspaceData, WorkspaceData,
};
use rapier2d::parry::query::{
    ClosestPoints, Contact, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, Unsupported,
};
use rapier2d::parry::shape::{PolylineFlags, SegmentPseudoNormals};
use rapier2d::parry::utils::ccw_face_normal;
use rapier2d::prelude::{
    Aabb, ContactData, ContactManifold, ContactManifoldData, NarrowPhase, Pose, Segment, Shape,
    Vector,
};

use super::outline::{EdgeSource, ShapeEdge};

/// The cosine of the angle, about 2.5°, within which a new edge takes over an old one's contacts.
const SAME_FACE: f32 = 0.999;

pub(super) fn install(narrow_phase: &mut NarrowPhase, source: Arc<dyn EdgeSource>) {
    narrow_phase.set_query_dispatcher(Dispatcher(source));
}

struct Dispatcher(Arc<dyn EdgeSource>);

/// An empty workspace. rapier lets a pair's manifolds come and go only if the pair has a workspace.
struct Composite;

impl WorkspaceData for Composite {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(Self)
    }
}

/// One of the two convex shapes of a manifold.
#[derive(Clone, Copy)]
struct Part<'a> {
    subshape: u32,
    pose: Option<&'a Pose>,
    shape: &'a dyn Shape,
    normals: Option<&'a dyn NormalConstraints>,
}

/// Visits the convex parts of a shape that may reach into an area.
fn parts(shape: &dyn Shape, area: Aabb, visit: &mut dyn FnMut(Part)) {
    let Some(composite) = shape.as_composite_shape() else {
        return visit(Part {
            subshape: 0,
            pose: None,
            shape,
            normals: None,
        });
    };
    for subshape in composite.bvh().intersect_aabb(&area) {
        composite.map_part_at(subshape, &mut |pose, shape, normals| {
            visit(Part {
                subshape,
                pose,
                shape,
                normals,
            });
        });
    }
}

/// The range of normals that an edge's contacts may have, as for rapier's oriented polylines. The
/// limit keeps bodies from catching on the joint between two edges.
fn pseudo_normals(edge: &ShapeEdge) -> Option<SegmentPseudoNormals> {
    let face = ccw_face_normal(edge.ends)?;
    let beside = edge
        .neighbours
        .map(|it| it.and_then(ccw_face_normal).unwrap_or_default());
    Some(SegmentPseudoNormals {
        face,
        edges: beside.map(|it| (it + face).normalize_or_zero()),
    })
}

impl Dispatcher {
    /// Which of two shapes has live edges, if either has.
    fn live_side(&self, shapes: [&dyn Shape; 2]) -> Option<usize> {
        shapes.iter().position(|it| self.0.stands_in_for(*it))
    }

    /// Visits each pair of a live edge of `shapes[side]` and a part of the other shape within
    /// `margin`. A pair is in the order of `shapes`, with the second's pose relative to the first.
    fn pairs(
        &self,
        shapes: [&dyn Shape; 2],
        side: usize,
        pos12: &Pose,
        margin: f32,
        visit: &mut dyn FnMut([Part; 2], &Pose),
    ) {
        let (live, other) = (shapes[side], shapes[1 - side]);
        let from_live = if side == 0 { *pos12 } else { pos12.inverse() };
        let is_oriented =
            (live.as_polyline()).is_some_and(|it| it.flags().contains(PolylineFlags::ORIENTED));
        let area = other.compute_aabb(&from_live).loosened(margin);
        self.0.visit(live, area, &mut |edge| {
            let segment = Segment::from(edge.ends);
            let normals = pseudo_normals(&edge).filter(|_| is_oriented);
            let near = segment.aabb(&from_live.inverse()).loosened(margin);
            parts(other, near, &mut |part| {
                let mut both = [part; 2];
                both[side] = Part {
                    subshape: edge.subshape,
                    pose: None,
                    shape: &segment,
                    normals: normals.as_ref().map(|it| it as _),
                };
                let second = both[1].pose.map_or(*pos12, |it| *pos12 * *it);
                visit(both, &both[0].pose.map_or(second, |it| it.inv_mul(&second)));
            });
        });
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pos12: &Pose,
        g1: &dyn Shape,
        g2: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let Some(side) = self.live_side([g1, g2]) else {
            return DefaultQueryDispatcher
                .contact_manifolds(pos12, g1, g2, prediction, manifolds, workspace);
        };
        workspace.get_or_insert_with(|| ContactManifoldsWorkspace(Box::new(Composite)));
        let subshapes = |it: &ContactManifold| [it.subshape1, it.subshape2];
        let (mut old, mut fresh) = (std::mem::take(manifolds), Vec::new());
        self.pairs([g1, g2], side, pos12, prediction, &mut |[a, b], pos12| {
            let known = old
                .iter()
                .position(|it| subshapes(it) == [a.subshape, b.subshape]);
            let mut manifold = known.map(|it| old.swap_remove(it)).unwrap_or_else(|| {
                fresh.push(manifolds.len());
                let mut manifold =
                    ContactManifold::with_data(a.subshape, b.subshape, Default::default());
                manifold.set_subshape_pos1(a.pose.copied());
                manifold.set_subshape_pos2(b.pose.copied());
                manifold
            });
            let _ = self.contact_manifold_convex_convex(
                pos12,
                a.shape,
                b.shape,
                a.normals,
                b.normals,
                prediction,
                &mut manifold,
            );
            manifolds.push(manifold);
        });
        // A floor that is cut or joined becomes a new edge. Copy the old manifold's impulses to the
        // new one, or a pile of crates anywhere on that floor would sag for a step.
        for index in fresh {
            let manifold = &mut manifolds[index];
            let was_it = |it: &ContactManifold| {
                subshapes(it)[1 - side] == subshapes(manifold)[1 - side]
                    && !(it.points.is_empty() || manifold.points.is_empty())
                    && it.local_n1.dot(manifold.local_n1) > SAME_FACE
            };
            if let Some(before) = old.iter().position(was_it) {
                manifold.match_contacts(&old.swap_remove(before).points);
            }
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        pos12: &Pose,
        g1: &dyn Shape,
        g2: &dyn Shape,
        normals1: Option<&dyn NormalConstraints>,
        normals2: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        DefaultQueryDispatcher
            .contact_manifold_convex_convex(pos12, g1, g2, normals1, normals2, prediction, manifold)
    }
}

/// Forwards a query to rapier's default dispatcher. These queries are never made of the terrain.
macro_rules! as_usual {
    ($name:ident($($argument:ident: $kind:ty),*) -> $answer:ty) => {
        fn $name(&self, $($argument: $kind),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),*)
        }
    };
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        pos12: &Pose,
        g1: &dyn Shape,
        g2: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        let Some(side) = self.live_side([g1, g2]) else {
            return DefaultQueryDispatcher.intersection_test(pos12, g1, g2);
        };
        let mut overlaps = false;
        self.pairs([g1, g2], side, pos12, 0.0, &mut |[a, b], pos12| {
            let found = DefaultQueryDispatcher.intersection_test(pos12, a.shape, b.shape);
            overlaps |= found.is_ok_and(|it| it.intersecting);
        });
        Ok(ShapeIntersection::new(overlaps))
    }

    as_usual!(distance(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape) -> ShapeDistance);
    as_usual!(contact(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape, margin: f32) -> Option<Contact>);
    as_usual!(closest_points(pos12: &Pose, g1: &dyn Shape, g2: &dyn Shape, margin: f32) -> ClosestPoints);
    as_usual!(cast_shapes(
        pos12: &Pose, velocity: Vector, g1: &dyn Shape, g2: &dyn Shape, options: ShapeCastOptions
    ) -> Option<ShapeCastHit>);
    as_usual!(cast_shapes_nonlinear(
        motion1: &NonlinearRigidMotion, g1: &dyn Shape, motion2: &NonlinearRigidMotion, g2: &dyn Shape,
        start: f32, end: f32, stops_inside: bool
    ) -> Option<ShapeCastHit>);
}
