//! Lets a body pass on only the speed that it has and that its weight is worth, so that nothing flings.

use rapier2d::prelude::{self as rapier, ColliderHandle, RigidBodyType, RigidBodyVelocity};

use super::edge::Edge;
use super::tick::StepPlan;
use super::{Character, Surroundings, touching, widen};
use crate::controller::nearer_zero;
use crate::geometry::Vector;

/// How fast a heavy body underfoot can change a walker's velocity, as a multiple of gravity.
const TRACTION: f64 = 1.5;

/// Speed that a contact may add to what a body gave, for rounding and gravity, in px/s.
const LEEWAY: f64 = 60.0;

/// A free body near a character, as it was before a step.
#[derive(Clone, Copy)]
pub(super) struct NearbyBody {
    collider: ColliderHandle,
    pose: rapier::Pose,
    centre: rapier::Vector,
    velocity: RigidBodyVelocity<f32>,
}

impl NearbyBody {
    pub fn all(around: &Surroundings, edges: &[Edge]) -> Vec<Self> {
        let free = edges
            .chunk_by(|a, b| a.collider == b.collider)
            .map(|edges| &edges[0]);
        let free = free.filter(|edge| edge.body == RigidBodyType::Dynamic);
        free.filter_map(|edge| {
            let body = around.body_of(edge.collider)?;
            Some(Self {
                collider: edge.collider,
                pose: *body.position(),
                centre: body.center_of_mass(),
                velocity: *body.vels(),
            })
        })
        .collect()
    }
}

impl Character {
    /// The most speed that the free bodies which pushed this one in the last step had to give:
    /// their own where they touched, and less if they are lighter than it.
    fn available_speed(&self, around: &Surroundings, plan: &StepPlan) -> Option<f64> {
        let (world, frame) = (around.world, &around.environment.frame);
        let contacts = (self.colliders.solid().into_iter()).flat_map(|own| touching(world, own));
        let speeds = contacts.filter(|it| it.pushed).filter_map(|contact| {
            let body = around.body_of(contact.other).filter(|it| it.is_dynamic())?;
            let shape = self.limbs.shape;
            let towards = frame
                .mirrored(widen(contact.normal))
                .component_mul(&shape.size)
                / 2.0;
            let at = frame.to_world(shape.bounds(plan.start).centre() + towards);
            let before = plan
                .nearby_bodies
                .iter()
                .find(|it| it.collider == contact.other);
            // The other body may have started or stopped within the step, so take the greater of
            // its speed before the step and its mean speed during it.
            let speed = before.map_or(0.0, |before| {
                let gone = *body.position() * before.pose.inverse_transform_point(at) - at;
                let first = before.velocity.velocity_at_point(at, before.centre);
                first
                    .length()
                    .max(gone.length() * world.integration_parameters.inv_dt())
            });
            let speed = frame.length_to_pixels(speed.max(body.velocity_at_point(at).length()));
            let mass = f64::from(body.mass() / frame.units.mass);
            Some(speed * (2.0 * mass / (mass + 1.0)).min(1.0))
        });
        speeds.reduce(f64::max)
    }

    /// Limits the speed that free bodies have given this one to what they had to give, since the
    /// solver can shoot a jammed body out at any speed. Returns the
    /// [`available_speed`](Self::available_speed).
    pub(super) fn limit_to_available_speed(
        &mut self,
        around: &Surroundings,
        plan: &StepPlan,
    ) -> Option<f64> {
        if plan.nearby_bodies.is_empty() {
            return None;
        }
        let available_speed = self.available_speed(around, plan)?;
        let (own, motion) = (plan.stride.velocity(), &mut self.motion);
        let fastest = own.norm() + available_speed + LEEWAY;
        let moved = (motion.position - plan.start).cap_magnitude(fastest * plan.intent.tick);
        motion.position = plan.start + moved;
        // A jump into a slanted crate is turned aside, but makes the body no faster than a run.
        let across = own.x.abs().max(self.tuning.run_speed) + available_speed;
        motion.velocity = motion.velocity.cap_magnitude(fastest);
        motion.velocity.x = motion.velocity.x.clamp(-across, across);
        Some(available_speed)
    }

    /// Limits the speed of a body that a mover has squeezed out of a wedge, which the solver would
    /// shoot out far faster than the mover goes.
    pub(super) fn limit_to_the_movers(
        &mut self,
        plan: &StepPlan,
        edges: &[Edge],
        available_speed: Option<f64>,
    ) {
        let speeds = edges
            .iter()
            .filter(|edge| edge.is_mover())
            .map(|edge| edge.velocity.norm());
        if let Some(speed) = speeds.reduce(f64::max) {
            let fastest =
                plan.stride.velocity().norm() + speed + available_speed.unwrap_or(0.0) + LEEWAY;
            self.motion.velocity = self.motion.velocity.cap_magnitude(fastest);
        }
    }

    /// Whether this edge's speed may reach the body only as far as its weight allows.
    ///
    /// A light crate is easily sent spinning. If its speed were simply copied, the character
    /// would spin it faster still in the next step, and soon be flung.
    pub(super) fn weighs(&self, edge: &Edge) -> bool {
        edge.body == RigidBodyType::Dynamic
    }

    /// Limits the velocity of a free body underfoot to what it has really given this one,
    /// or could by friction in one step.
    pub(super) fn weigh_ground(&mut self, around: &Surroundings, plan: &StepPlan, solved: Vector) {
        self.slip = Vector::zeros();
        let body = self.underfoot.and_then(|it| around.body_of(it));
        let (Some(body), Some(ground)) =
            (body.filter(|it| it.is_dynamic()), &mut self.motion.ground)
        else {
            return;
        };
        let heft = f64::from(body.mass() / around.environment.frame.units.mass).min(1.0);
        let traction = TRACTION * heft * self.tuning.gravity * plan.intent.tick;
        let (before, legs) = (
            plan.stride.carry / plan.intent.tick,
            plan.stride.across / plan.intent.tick,
        );
        for axis in 0..2 {
            let given = nearer_zero(solved[axis] - legs[axis], solved[axis]);
            let (least, most) = (
                before[axis].min(given).min(0.0),
                before[axis].max(given).max(0.0),
            );
            let limited = ground.velocity[axis].clamp(least - traction, most + traction);
            self.slip[axis] = ground.velocity[axis] - limited;
            ground.velocity[axis] = limited;
        }
    }
}
