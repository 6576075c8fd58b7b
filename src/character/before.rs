//! Before the solver: asks the controller what to do, and works out that move.

use rapier2d::prelude as rapier;

use super::contacts::Stride;
use super::footing::Support;
use super::free_bodies::{Earlier, LEAST_THROW};
use super::state::{Character, Plan};
use super::view::View;
use crate::controller::{CRUSH_DEPTH, Intent, Senses, UP, along};
use crate::geometry::Vector;

impl Character {
    /// Works out the step's move, and the contacts that the solver needs for it.
    pub(super) fn plan(&mut self, view: &View) {
        self.events.clear();
        self.contacts.clear();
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

    /// Applies changes that the program made to the rigid body between steps. A new translation is
    /// a teleport, and a new velocity is a push or a brake.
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
            // When a rising plank slows down, the character keeps their upward speed.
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

    /// Corrects the velocity of a free body underfoot: uses the velocity that the body gave the
    /// character in the last step, plus any change that the program has made to the body since.
    fn weighed(&self, mut support: Support, before: &Support) -> Support {
        if support.is_free() {
            support.ground.velocity = match support.collider == before.collider {
                true => support.ground.velocity - self.slip,
                false => before.ground.velocity,
            };
        }
        support
    }
}
