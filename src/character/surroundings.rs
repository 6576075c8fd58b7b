//! Finds the edges around a body, whatever shapes the world is made of.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{
    self as rapier, ActiveHooks, ColliderHandle, PairFilterContext, PhysicsHooks, PhysicsWorld,
    RigidBody, RigidBodyType, SolverFlags,
};

use super::edge::Edge;
use super::fast::{self, FastColliders};
use super::obstacle::{Obstacle, TANGENT};
use super::{Colliders, Environment, Limbs, touch};
use crate::controller::{CastHit, TICK};
use crate::geometry::{Point, Vector};

/// How far around a move edges are gathered, in px. It covers a slow mover's approach.
const LOOK_AROUND: f64 = 12.0;

/// The world as a character sees it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub world: &'a PhysicsWorld,
    pub environment: &'a Environment,
    /// The hooks of the world's owner.
    hooks: &'a dyn PhysicsHooks,
    pub(super) fast: &'a FastColliders,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(
        world: &'a PhysicsWorld,
        environment: &'a Environment,
        hooks: &'a dyn PhysicsHooks,
        fast: &'a FastColliders,
    ) -> Self {
        Self {
            world,
            environment,
            hooks,
            fast,
        }
    }

    /// Between steps, for a world whose owner filters no pairs.
    pub fn still(world: &'a PhysicsWorld, environment: &'a Environment) -> Self {
        Self::new(world, environment, &(), &fast::NONE)
    }

    /// The length of a step, in seconds. `f32` cannot hold a sixtieth, which is the usual.
    pub fn tick(&self) -> f64 {
        match self.world.integration_parameters.dt {
            dt if dt == TICK as f32 => TICK,
            dt => dt.into(),
        }
    }

    /// The velocity of a point of this collider, if its body is kinematic.
    pub(super) fn mover_velocity(&self, collider: ColliderHandle, at: Point) -> Option<Vector> {
        let body = self.body_of(collider)?;
        body.is_kinematic().then(|| self.velocity(body, at))
    }

    pub(super) fn body_of(&self, collider: ColliderHandle) -> Option<&'a RigidBody> {
        self.world
            .bodies
            .get(self.world.colliders.get(collider)?.parent()?)
    }

    /// The velocity of a point of a body.
    pub(super) fn velocity(&self, body: &RigidBody, at: Point) -> Vector {
        let (frame, velocity) = (
            &self.environment.frame,
            self.fast.velocity(self.world, body),
        );
        frame
            .vector_to_pixels(velocity.velocity_at_point(frame.to_world(at), body.center_of_mass()))
    }

    /// The edges that a body at `soles` could meet within `reach` either way.
    pub fn edges(&self, own: &Colliders, limbs: &Limbs, soles: Point, reach: Vector) -> Vec<Edge> {
        self.edges_since(own, limbs, [soles; 2], reach)
    }

    /// The same around where a move started, with curves as the body meets them where it ended.
    pub(super) fn edges_since(
        &self,
        own: &Colliders,
        limbs: &Limbs,
        [start, soles]: [Point; 2],
        reach: Vector,
    ) -> Vec<Edge> {
        let body = (limbs.shape.bounds(start)).grown(LOOK_AROUND + limbs.sensor_depth);
        let area = body.moved(-reach).union(body.moved(reach));
        let (aabb, query) = (
            self.environment.frame.area_to_world(area),
            self.world.query_pipeline(),
        );
        let near = query.intersect_aabb_conservative(aabb).map(|it| it.0);
        let mut near: Vec<ColliderHandle> = near.collect();
        for (handle, swept) in &self.fast.swept {
            if swept.intersects(&aabb) && !near.contains(handle) {
                near.push(*handle);
            }
        }

        let mut edges = Vec::new();
        for handle in near.into_iter().filter(|it| self.blocks(own, *it)) {
            let obstacle = Obstacle::new(self, handle, area);
            if !obstacle.add_sides(&mut edges) {
                obstacle.add_tangents(own, limbs, soles, &mut edges);
            }
        }
        edges
    }

    /// Whether the solver would stop the body at this collider.
    fn blocks(&self, own: &Colliders, handle: ColliderHandle) -> bool {
        let colliders = &self.world.colliders;
        let (feet, other) = (&colliders[own.feet], &colliders[handle]);
        let passes_their_filter = || {
            let context = PairFilterContext {
                bodies: &self.world.bodies,
                colliders,
                collider1: handle,
                collider2: own.feet,
                rigid_body1: other.parent(),
                rigid_body2: Some(own.body),
            };
            let flags = self.hooks.filter_contact_pair(&context);
            flags.is_some_and(|flags| flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES))
        };
        let their_hooks = || self.environment.surfaces.their_hooks(handle, other);
        other.parent() != Some(own.body)
            && other.is_enabled()
            && !other.is_sensor()
            && feet.collision_groups().test(other.collision_groups())
            && feet.solver_groups().test(other.solver_groups())
            && (!their_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS) || passes_their_filter())
    }

    /// The first thing that a body would meet, moved from `from` by `by`.
    pub fn cast(
        &self,
        own: &Colliders,
        limbs: &Limbs,
        from: Point,
        by: Vector,
    ) -> Option<(CastHit, ColliderHandle)> {
        let edges = self.edges(own, limbs, from, by.abs());
        if by.norm() > TANGENT / 2.0 && edges.iter().any(|edge| edge.tangent_to.is_some()) {
            // A tangent stands in for a curve only near the point where it was taken.
            return [0.0, 0.5].into_iter().find_map(|gone: f64| {
                let (hit, collider) = self.cast(own, limbs, from + by * gone, by / 2.0)?;
                let fraction = gone + hit.fraction / 2.0;
                Some((CastHit { fraction, ..hit }, collider))
            });
        }
        let (edge, touch) = touch::cast(limbs, &edges, from, by)?;
        let surface = self.environment.surfaces.get(edge.collider);
        let hit = CastHit {
            fraction: touch.fraction(by),
            normal: touch.normal,
            point: touch.point,
            loose: edge.body == RigidBodyType::Dynamic,
            smooth: edge.material.is_smooth() || surface.is_some_and(|it| it.smooth),
            velocity: edge.velocity,
            conveyed: edge.material.conveyed(touch.normal),
        };
        Some((hit, edge.collider))
    }
}

/// A contact that the solver had with a collider.
pub(crate) struct Touching {
    pub other: ColliderHandle,
    /// Towards the other, in the world's frame.
    pub normal: rapier::Vector,
    /// Whether it pushed.
    pub pushed: bool,
}

/// The contacts that the solver had with a collider in the last step.
pub(crate) fn touching(
    world: &PhysicsWorld,
    own: ColliderHandle,
) -> impl Iterator<Item = Touching> {
    let pairs = world.narrow_phase.contact_pairs_with(own);
    pairs.flat_map(move |pair| {
        let manifolds = pair.manifolds().iter();
        let solved = manifolds.filter(|manifold| !manifold.data.solver_contacts.is_empty());
        solved.map(move |manifold| {
            let (other, way) = match pair.collider1 == own {
                true => (pair.collider2, 1.0),
                false => (pair.collider1, -1.0),
            };
            Touching {
                other,
                normal: manifold.data.normal * way,
                pushed: manifold.points.iter().any(|point| point.data.impulse > 0.0),
            }
        })
    })
}
