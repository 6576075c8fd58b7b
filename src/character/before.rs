//! Before the solver: asks the controller what to do, and gives the body that velocity.

use rapier2d::prelude as rapier;

use super::colliders::TORSO_INSET;
use super::contacts::Stride;
use super::edge::Limb;
use super::environment::Environment;
use super::footing::Support;
use super::frame::WorldFrame;
use super::free_bodies::{Earlier, LEAST_THROW};
use super::state::{Character, Plan, Sight};
use super::view::View;
use super::world::Sets;
use crate::controller::{CRUSH_DEPTH, Intent, Senses, TICK, UP, along};
use crate::geometry::Vector;

/// The least skin, in px. It finds what the body touches, whatever the world's own tolerances are.
const LEAST_SKIN: f64 = 1.0;

impl Character {
    /// Works out the step's move, and the contacts that the solver needs for it.
    pub(super) fn plan(&mut self, view: &View) {
        self.events.clear();
        let (tick, body) = (view.tick(), &view.sets.bodies[self.colliders.body]);
        if tick <= 0.0 || !body.is_enabled() {
            return;
        }
        let mut joints = view
            .sets
            .impulse_joints
            .attached_joints(self.colliders.body);
        let is_jointed = joints.any(|it| it.3.data.is_enabled());
        let is_pulled =
            is_jointed || body.user_force() != rapier::Vector::ZERO || body.linear_damping() != 0.0;
        self.follow_the_owner(view);
        self.motion.hanging &= is_jointed;

        let soles = self.motion.position;
        self.look_around(view, soles, self.motion.velocity.abs() * tick);
        let mut intent = self.decide(view);
        self.motion.position += intent.nudge;
        let (start, reach) = (self.motion.position, self.reach(&intent));
        if !self.nearby.covers(&self.limbs, start, reach) {
            self.look_around(view, start, reach);
        }
        if intent.dropping {
            self.nearby.drop_through(&self.limbs, start, tick);
        }
        let found = match self.nearby.feel(&self.limbs, start) {
            true if intent.walking => self.sense(view),
            _ => self.support,
        };

        let mut stride = self.stride(&mut intent, found);
        let (limbs, edges) = (&self.limbs, &self.nearby.edges);
        let is_crowded = self.nearby.is_crowded || is_jointed;
        let (mut lands_softly, mut earlier) = (false, Vec::new());
        if is_crowded {
            intent.standing &= !stride.is_about_to_be_hit(limbs, edges);
            stride.spare_steep_faces(limbs, edges);
            lands_softly = stride.support.is_none() && stride.land_softly(view, limbs, edges);
            stride.all_contacts(limbs, edges, &mut self.contacts);
            earlier = Earlier::all(view, edges);
        } else {
            stride.firm_contacts(
                &self.nearby,
                found.is_some(),
                self.tuning.slick_walls,
                &mut self.contacts,
            );
        }
        self.plan = Some(Plan {
            intent,
            stride,
            is_pulled,
            is_jointed,
            is_crowded,
            lands_softly,
            head_start: Vector::zeros(),
            earlier,
        });
    }

    /// Takes a changed translation as a teleport, and a changed velocity as a push or a brake.
    fn follow_the_owner(&mut self, view: &View) {
        let (body, frame) = (&view.sets.bodies[self.colliders.body], view.frame());
        if body.translation() != self.left_with[0] {
            let soles = frame.to_pixels(body.translation());
            self.place(view, soles, self.motion.free_velocity());
        }
        if body.linvel() != self.left_with[1] {
            let velocity = frame.vector_to_pixels(body.linvel());
            (self.controller).set_velocity(self.motion.velocity, velocity, &self.tuning);
        }
    }

    fn decide(&mut self, view: &View) -> Intent {
        let body = (&self.colliders, &self.limbs);
        let mover = self.support.filter(|it| it.body.is_kinematic());
        let senses = Senses {
            motion: &self.motion,
            tuning: &self.tuning,
            slope: self.limbs.slope,
            tick: view.tick(),
            cast: &|from, by| Some(self.nearby.cast(view, body, from, by)?.0),
            ladder_in: &|area| view.environment.ladder_in(area),
            hazard_in: &|area| view.environment.hazard_in(area),
            medium: &self.medium,
            mover_velocity: mover
                .and_then(|it| Some(view.velocity(view.body_of(it.collider)?, it.ground.point))),
        };
        (self.controller).decide(self.input, &senses, &mut self.events)
    }

    /// How far the step may take the body each way, with the snap to the ground after it.
    pub(super) fn reach(&self, intent: &Intent) -> Vector {
        let own = Vector::new(intent.velocity.x, intent.fall_speed(&self.tuning));
        let ground = self.motion.ground.map_or(Vector::zeros(), |it| it.velocity);
        let by = (own.abs() + ground.abs()) * intent.tick;
        let slopes =
            (by.x * self.limbs.slope.gradient + CRUSH_DEPTH).max(self.tuning.snap_distance);
        by + Vector::new(CRUSH_DEPTH, slopes)
    }

    /// The move that the intent asks for, on the ground that the sensor has `found` now.
    fn stride(&self, intent: &mut Intent, found: Option<Support>) -> Stride {
        let tick = intent.tick;
        let before = self.support.filter(|_| intent.walking);
        // The ground may have gone, or the body have been lifted over a lip.
        intent.standing &= found.is_some() || before.is_none();
        let support = before.map(|before| found.map_or(before, |it| self.weighed(it, &before)));
        let (normal, mut carried) = support.map_or((UP, Vector::zeros()), |it| {
            (it.ground.normal, it.ground.velocity)
        });
        let across = along(normal, intent.velocity.x * tick);
        if support.is_some_and(|it| it.is_free()) && carried.y < -LEAST_THROW && self.pace.is_some()
        {
            // A catapult that slows cannot hold back what it has launched.
            carried.y = carried
                .y
                .min(self.motion.velocity.y - across.y.min(0.0) / tick);
        }
        let fall = support.map_or(intent.fall_speed(&self.tuning), |_| 0.0);
        Stride {
            start: self.motion.position,
            across,
            fall: Vector::y() * fall * tick,
            carry: carried * tick,
            support,
            tick,
        }
    }

    /// A free body underfoot counts with the velocity that it had given the character by the end of
    /// the last step, and with any change that the world's owner has made to its own since.
    fn weighed(&self, mut support: Support, before: &Support) -> Support {
        if support.is_free() {
            support.ground.velocity = match support.collider == before.collider {
                true => support.ground.velocity - self.slip,
                false => before.ground.velocity,
            };
        }
        support
    }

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
        // The part of gravity that the stride has in it already, or that a walk is to be spared.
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

    /// Pushes ground that recoils against each change of the walker's pace.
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
