//! Live edges: editable edges that replace the segments of some polyline colliders, so that terrain
//! can change without a change to the collider's shape.
//!
//! Changing a collider's shape would wake every body in its bounding box, and drop their contacts.
//! So contacts, casts and rays ask here first.

use std::sync::Arc;

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::RayCast;
use rapier2d::prelude::{
    Aabb, Collider, ColliderHandle, ContactManifold, PhysicsWorld, QueryFilter, Ray,
    RayIntersection, Segment, Shape,
};

use super::dispatcher;
use super::outline::{EdgeSource, ShapeEdge};

/// How far from its edge rounding can put a contact, in the world's units, with room to spare.
const ROUNDING: f32 = 1.0;

/// A world's [`EdgeSource`], if it has one.
#[derive(Clone, Default)]
pub(crate) struct LiveEdges(Option<Arc<dyn EdgeSource>>);

impl LiveEdges {
    /// Has rapier's contacts take edges from a source too, in place of any earlier one.
    pub(super) fn install(world: &mut PhysicsWorld, source: Arc<dyn EdgeSource>) -> Self {
        dispatcher::install(&mut world.narrow_phase, source.clone());
        Self(Some(source))
    }

    fn source_of(&self, shape: &dyn Shape) -> Option<&dyn EdgeSource> {
        self.0.as_deref().filter(|it| it.stands_in_for(shape))
    }

    /// Visits a shape's edges that may reach into an area, and says whether it has live ones.
    pub(super) fn sides(
        &self,
        shape: &dyn Shape,
        area: Aabb,
        visit: &mut dyn FnMut(ShapeEdge),
    ) -> bool {
        let Some(source) = self.source_of(shape) else {
            return false;
        };
        let mut edges = Vec::new();
        source.visit(shape, area, &mut |edge| edges.push(edge));
        for &edge in &edges {
            // Where an edge has no neighbour, use any edge that meets that end, as for a polyline.
            let meeting = |end: usize| edges.iter().rfind(|it| it.ends[1 - end] == edge.ends[end]);
            let neighbours =
                [0, 1].map(|end| edge.neighbours[end].or_else(|| Some(meeting(end)?.ends)));
            visit(ShapeEdge { neighbours, ..edge });
        }
        true
    }

    /// The live edge that a manifold is for, if it has a contact. `side` is 0 if the shape is the
    /// manifold's first, and 1 if it is the second.
    pub fn touched(
        &self,
        shape: &dyn Shape,
        manifold: &ContactManifold,
        side: usize,
    ) -> Option<ShapeEdge> {
        let (source, contact) = (self.source_of(shape)?, manifold.points.first()?);
        let at = [contact.local_p1, contact.local_p2][side];
        let (subshape, mut found) = ([manifold.subshape1, manifold.subshape2][side], None);
        source.visit(shape, Aabb::new(at, at).loosened(ROUNDING), &mut |edge| {
            if edge.subshape == subshape {
                found = Some(edge);
            }
        });
        found
    }

    /// Where a ray first meets a collider, at most `length` times its direction away.
    pub fn cast_ray(
        &self,
        world: &PhysicsWorld,
        ray: &Ray,
        length: f32,
        filter: QueryFilter,
    ) -> Option<RayIntersection> {
        let cast = |filter| Some(world.cast_ray_and_get_normal(ray, length, true, filter)?.1);
        let Some(source) = &self.0 else {
            return cast(filter);
        };
        let is_plain = |handle: ColliderHandle, it: &Collider| {
            !source.stands_in_for(it.shape())
                && filter.predicate.is_none_or(|test| test(handle, it))
        };
        let mut first = cast(filter.predicate(&is_plain));
        let reach = |ray: &Ray| Aabb::from_points([ray.origin, ray.point_at(length)]);
        for (_, collider) in world.intersect_aabb_conservative(reach(ray), filter) {
            let (shape, pose) = (collider.shape(), collider.position());
            source.visit(shape, reach(&ray.inverse_transform_by(pose)), &mut |edge| {
                let nearest = first.map_or(length, |it| it.time_of_impact);
                let hit =
                    Segment::from(edge.ends).cast_ray_and_get_normal(pose, ray, nearest, true);
                first = hit.or(first);
            });
        }
        first
    }
}
