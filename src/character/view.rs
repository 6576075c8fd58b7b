//! The world at one moment, as a character reads it.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{
    self as rapier, Aabb, ColliderHandle, PhysicsHooks, RigidBody, RigidBodyType, RigidBodyVelocity,
};

use super::environment::Environment;
use super::frame::{WorldFrame, widen};
use super::world::{self, SetsRef};
use crate::controller::TICK;
use crate::geometry::{Point, Vector};

/// A body that goes further than this in a step is looked for all along its way, in px.
pub(super) const FAST: f64 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub sets: SetsRef<'a>,
    pub environment: &'a Environment,
    /// The hooks of the world's owner.
    pub hooks: &'a dyn PhysicsHooks,
    /// Whether the step is still to come.
    pub is_before: bool,
}

impl<'a> View<'a> {
    /// A view for queries between steps, without the program's hooks.
    pub fn still(sets: SetsRef<'a>, environment: &'a Environment) -> Self {
        Self {
            sets,
            environment,
            hooks: &(),
            is_before: false,
        }
    }

    pub fn frame(&self) -> &'a WorldFrame {
        &self.environment.frame
    }

    /// The length of a step, in seconds. `f32` cannot hold a sixtieth, which is the usual.
    pub fn tick(&self) -> f64 {
        match self.sets.parameters.dt {
            dt if dt == TICK as f32 => TICK,
            dt => dt.into(),
        }
    }

    pub fn body_of(&self, collider: ColliderHandle) -> Option<&'a RigidBody> {
        let sets = self.sets;
        sets.bodies.get(sets.colliders.get(collider)?.parent()?)
    }

    /// A body's mass, with a character's as 1.
    pub fn heft(&self, body: &RigidBody) -> f64 {
        (body.mass() / self.frame().units.mass).into()
    }

    /// The velocity of a point of a body during the step.
    pub fn velocity(&self, body: &RigidBody, at: Point) -> Vector {
        let (frame, velocity) = (self.frame(), self.velocity_of(body));
        frame
            .vector_to_pixels(velocity.velocity_at_point(frame.to_world(at), body.center_of_mass()))
    }

    fn velocity_of(&self, body: &RigidBody) -> RigidBodyVelocity<f32> {
        if !self.is_before || body.body_type() != RigidBodyType::KinematicPositionBased {
            return *body.vels();
        }
        // rapier computes a position-based kinematic body's velocity only once the step has begun.
        let (from, to) = (body.position(), body.next_position());
        let (centre, rate) = (body.local_center_of_mass(), self.sets.parameters.inv_dt());
        RigidBodyVelocity {
            linvel: (*to * centre - *from * centre) * rate,
            angvel: (to.rotation * from.rotation.inverse()).angle() * rate,
        }
    }

    /// The body's displacement over the coming step, or back over the step just made. `None` unless
    /// that is more than `FAST`.
    pub fn far_travel(&self, body: &RigidBody) -> Option<rapier::Vector> {
        let way = if self.is_before { 1.0 } else { -1.0 };
        let by = self.velocity_of(body).linvel * self.sets.parameters.dt * way;
        (self.frame().length_to_pixels(by.length()) > FAST).then_some(by)
    }

    /// The kinematic colliders that go far in the coming step, each with the room that it sweeps.
    /// The broad phase knows only where they are now.
    pub fn fast_movers(&self) -> Vec<(ColliderHandle, Aabb)> {
        let (sets, mut swept) = (self.sets, Vec::new());
        let awake = (sets.islands.active_bodies()).filter_map(|it| sets.bodies.get(it));
        for body in awake.filter(|body| body.is_kinematic()) {
            let Some(by) = self.far_travel(body) else {
                continue;
            };
            for &handle in body.colliders() {
                let now = sets.colliders[handle].compute_aabb();
                swept.push((handle, now.merged(&now.translated(by))));
            }
        }
        swept
    }

    /// What these colliders pushed in the last step, each with the direction of the push.
    pub fn pushed_by<'b>(
        &self,
        own: &'b [ColliderHandle],
    ) -> impl Iterator<Item = (world::Touching<'a>, Vector)> + use<'a, 'b> {
        let (narrow_phase, frame) = (self.sets.narrow_phase, self.frame());
        let contacts = (own.iter()).flat_map(move |own| world::touching(narrow_phase, *own));
        contacts.filter(|it| it.has_pushed()).map(|it| {
            let way = frame.direction_to_pixels(widen(it.normal));
            (it, way)
        })
    }
}
