//! The same torso, feet and sensor with rapier's own contacts, for the tutorial backend.

use rapier2d::prelude::{ColliderHandle, ContactModificationContext, PhysicsWorld};

use super::backing;
use super::colliders::Colliders;
use super::edge::Edge;
use super::hooks::HookPair;
use super::nearby::Nearby;
use super::set::Characters;
use super::touch::{LimbTouch, Limbs};
use super::view::View;
use super::world::World;
use crate::controller::{CastHit, Motion, TICK};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

#[derive(Clone, Copy)]
pub(crate) struct PlainBody {
    pub colliders: Colliders,
    limbs: Limbs,
    /// The steepest that rapier's rule for one-way platforms lets the body land at, in radians.
    max_slope: f32,
}

impl PlainBody {
    pub fn insert(
        world: &mut PhysicsWorld,
        among: &Characters,
        tuning: &Tuning,
        soles: Point,
    ) -> Self {
        let map = &among.environment.map;
        Self {
            colliders: Colliders::insert(&mut world.sets(), map, tuning, map.to_world(soles), 0.0),
            limbs: Limbs::new(tuning),
            max_slope: tuning.max_slope.to_radians() as f32,
        }
    }

    pub fn set_friction(&self, world: &mut PhysicsWorld, friction: f64) {
        self.colliders.set_friction(&mut world.sets(), friction);
    }

    /// The first thing that the body would meet, moved from `from` by `by`.
    pub fn cast(
        &self,
        world: &PhysicsWorld,
        among: &Characters,
        from: Point,
        by: Vector,
    ) -> Option<(CastHit, ColliderHandle)> {
        let view = View::still(world.read(), &among.environment);
        Nearby::default().cast(&view, (&self.colliders, &self.limbs), from, by)
    }

    /// Sets `motion.ground` to level ground if rapier reports any overlap with the sensor, and sets
    /// `motion.crushed`.
    pub fn sense(
        &self,
        world: &PhysicsWorld,
        among: &Characters,
        motion: &mut Motion,
        dropped_from: Option<Point>,
    ) {
        let (view, soles) = (
            View::still(world.read(), &among.environment),
            motion.position,
        );
        // The sensor can be deep inside a one-way platform, far from any edge of it.
        let reach = (motion.velocity.abs() * TICK).add_scalar(self.limbs.shape.radius);
        let mut nearby = Nearby::default();
        nearby.gather(&view, (&self.colliders, &self.limbs), [soles; 2], reach);
        if let Some(at) = dropped_from {
            nearby.drop_through(&self.limbs, at, 0.0);
        }
        let mut pairs = (world.narrow_phase).intersection_pairs_with(self.colliders.sensor);
        let distance = |edge: &&Edge| (edge.nearest(soles) - soles).norm();
        let nearest = (nearby.edges.iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        motion.ground = (nearest.filter(|_| pairs.any(|(.., overlaps)| overlaps)))
            .map(|edge| edge.ground(&LimbTouch::level(edge.nearest(soles))));
        nearby.feel(&self.limbs, soles);
        motion.crushed = backing::is_crushed(&view, &nearby, Vector::zeros());
    }

    /// Leaves a one-way platform to rapier's own rule. Says whether the pair has this body in it.
    pub fn modify_contacts(
        &self,
        among: &Characters,
        context: &mut ContactModificationContext,
    ) -> bool {
        let mut own = [context.collider1, context.collider2].into_iter();
        let own = own.find(|it| self.colliders.solid().contains(it));
        let Some(pair) = own.and_then(|own| HookPair::new(&among.environment, context, own)) else {
            return false;
        };
        if let Some(contacts) = context.rigid_mut() {
            pair.forget_far(contacts, |_| 0.0);
        }
        if pair.is_one_way() {
            context.update_as_oneway_platform(pair.up(), self.max_slope);
        }
        true
    }
}
