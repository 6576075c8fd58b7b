//! Hands a planned step to rapier: sets the body's velocity, gravity, friction and contact range.

use super::colliders::TORSO_INSET;
use super::edge::Limb;
use super::environment::Environment;
use super::footing::Support;
use super::frame::WorldFrame;
use super::state::{Character, Plan, Sight};
use super::world::Sets;
use crate::controller::TICK;
use crate::geometry::Vector;

/// The least skin, in px. It finds what the body touches, whatever the world's own tolerances are.
const LEAST_SKIN: f64 = 1.0;

impl Character {
    /// Gives the body its velocity, gravity and friction for the step.
    pub(super) fn launch(&mut self, sets: &mut Sets, environment: &Environment) {
        let Some(mut plan) = self.plan.take() else {
            return;
        };
        let (intent, stride, frame) = (&plan.intent, &plan.stride, &environment.frame);
        let pull = match stride.support {
            Some(_) => intent.pull(&self.tuning),
            None => intent.fall_speed(&self.tuning) - intent.velocity.y,
        };
        // The solver's gravity is the world's, scaled to the tuning's. If the world has none, the
        // pull is in the velocity from the start.
        let world_pull = frame.length_to_pixels(sets.gravity.length()) * intent.tick;
        let scale = if world_pull > 0.0 {
            pull / world_pull
        } else {
            0.0
        };
        sets.bodies[self.colliders.body].set_gravity_scale(scale as f32, true);
        let gravity = Vector::y() * world_pull * scale;

        let mut velocity = stride.velocity();
        // The part of gravity to subtract from the velocity, since the solver will add it: a fall
        // already includes it, and a walk must not be dragged down a slope.
        let mut counted = gravity;
        if let Some(support) = stride.support {
            let pressing = |it: Vector| support.ground.normal * support.ground.normal.dot(&it);
            velocity += pressing(Vector::y() * pull - gravity);
            // Nothing but friction keeps a standing body from sliding.
            counted = (gravity - pressing(gravity)) * f64::from(!intent.standing);
            if support.is_free() && intent.standing {
                velocity = self.standing_velocity(&support).unwrap_or(velocity);
            }
        }
        if !plan.is_pulled {
            // rapier adds gravity in substeps, so with four only 5/8 of it shows in a step's move.
            // In the stepper all of it does.
            let substeps = sets.integration_parameters.num_solver_iterations as f64;
            plan.head_start = counted * (substeps - 1.0) / (2.0 * substeps);
        }
        velocity += plan.head_start - counted;

        self.colliders
            .set_friction(sets, intent.friction(&self.tuning));
        self.recoil(sets, environment, &plan);
        self.set_sight(sets, frame, self.sight_for(&plan));
        self.write_body(sets, frame, velocity);
        self.plan = Some(plan);
    }

    /// A character that goes on standing on a free body keeps the velocity that the solver gave it,
    /// unless that body's own has just changed by more than a run.
    fn standing_velocity(&self, support: &Support) -> Option<Vector> {
        let before = self.motion.ground?.velocity;
        let (change, own) = (
            support.ground.velocity - before,
            self.motion.velocity - before,
        );
        let is_jerked = change.norm().min(own.norm()) > self.tuning.run_speed;
        (self.pace == Some(0.0) && !is_jerked).then(|| self.motion.velocity + change)
    }

    /// When the walker changes speed, applies the opposite impulse to ground that has `recoil`.
    fn recoil(&mut self, sets: &mut Sets, environment: &Environment, plan: &Plan) {
        let (support, pace) = (plan.stride.support, plan.intent.velocity.x);
        if let Some(before) = std::mem::replace(&mut self.pace, support.map(|_| pace))
            && let Some(support) = support.filter(Support::is_free)
            && let Some(surface) = environment.surfaces.get(support.collider)
            && let Some(body) = sets
                .colliders
                .get(support.collider)
                .and_then(|it| it.parent())
        {
            let frame = &environment.frame;
            let change = frame.vector_to_world(Vector::x() * (before - pace));
            sets.bodies[body].apply_impulse(change * frame.units.mass * surface.recoil, true);
        }
    }

    fn sight_for(&self, plan: &Plan) -> Sight {
        let is_on_a_ledge =
            (plan.stride.support).is_some_and(|it| matches!(it.limb, Limb::Sole(_)));
        match () {
            () if plan.is_crowded && self.tuning.predict_contacts => Sight::Ahead,
            () if self.hides_when_alone && !plan.is_crowded && !plan.is_pulled => Sight::Hidden,
            () if plan.is_crowded || is_on_a_ledge => Sight::Sole,
            () => Sight::Near,
        }
    }

    fn set_sight(&mut self, sets: &mut Sets, frame: &WorldFrame, sight: Sight) {
        let before = std::mem::replace(&mut self.sight, sight);
        if sight != before {
            self.apply_sight(sets, frame);
        }
        if (sight == Sight::Hidden) != (before == Sight::Hidden) {
            for collider in self.colliders.solid() {
                sets.colliders[collider].set_enabled(sight != Sight::Hidden);
            }
        }
        if sight == Sight::Ahead {
            for collider in self.colliders.solid() {
                // This makes the broad phase predict the move from the new velocity.
                let collider = &mut sets.colliders[collider];
                collider.set_position(*collider.position());
            }
        }
    }

    /// Sets the colliders' skin and the body's prediction. Seeing far costs time.
    pub(super) fn apply_sight(&self, sets: &mut Sets, frame: &WorldFrame) {
        let (tuning, length) = (&self.tuning, |px| frame.length_to_world(px));
        // The flat sole's corners are 0.41 radii from the circle.
        let sees_the_sole = matches!(self.sight, Sight::Sole | Sight::Ahead);
        let skin = LEAST_SKIN + f64::from(sees_the_sole) * self.limbs.shape.radius / 2.0;
        sets.colliders[self.colliders.feet].set_contact_skin(length(skin));
        sets.colliders[self.colliders.torso].set_contact_skin(length(skin + TORSO_INSET));
        let fastest = tuning.max_fall_speed.max(tuning.jump_speed) + tuning.run_speed;
        let ahead = f64::from(self.sight == Sight::Ahead) * 4.0 * fastest * TICK;
        sets.bodies[self.colliders.body].set_soft_ccd_prediction(length(ahead));
    }
}
