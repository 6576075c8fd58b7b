//! After the solver: reads the body back, and does what the solver cannot.

use rapier2d::prelude::RigidBodyType;

use super::edge::Edge;
use super::footing::Support;
use super::tick::{StepPlan, gravity_share};
use super::touch::{self, GRAZE, SETTLED};
use super::{Character, Surroundings, clearance};
use crate::controller::{Intent, LANDING_GAP, Motion, UP, along};
use crate::geometry::Vector;

/// A horizontal move that covers more than this share of its length counts as unobstructed.
const UNHINDERED: f64 = 0.8;

impl Character {
    /// Ends a step that the solver has played.
    pub(super) fn settle(&mut self, around: &Surroundings, plan: &StepPlan) {
        let (tuning, intent) = (self.tuning, &plan.intent);
        let was_going = self.motion.reported_velocity();
        let had_ground = self.motion.ground.is_some();
        let available_speed = self.read_body(around, plan);
        let mut moved = self.motion.position - plan.start;
        let snap_reach = self
            .limbs
            .slope
            .snap_reach(&tuning, intent, plan.stride.across);
        let edges = self.edges_along(around, plan, moved.abs() + Vector::y() * snap_reach);
        let is_crowded = edges.iter().any(|edge| edge.body != RigidBodyType::Fixed);

        let shoved = self.keep_clear(plan, &edges);
        self.limit_to_the_movers(plan, &edges, available_speed);
        self.motion.crushed |=
            is_crowded && around.crushes(&self.limbs, &edges, self.motion.position);

        if !is_crowded {
            moved += self.finish_the_stride(plan, &edges);
        }

        let solved = self.motion.velocity;
        let is_thrown = is_crowded && self.is_thrown(around, plan, &edges);
        self.find_footing(
            around,
            &edges,
            intent,
            intent.walking && !is_thrown,
            snap_reach,
        );
        if !had_ground {
            self.forget_early_ground();
        }
        self.weigh_ground(around, plan, solved);
        self.carried = (self.motion.footing()).map_or(Vector::zeros(), |it| it.velocity);

        let gained = moved.x - plan.stride.carry.x;
        self.motion.blocked = intent.was_blocked(gained);
        self.motion.velocity = match is_thrown {
            true => solved,
            false => self.true_velocity(around, plan, gained),
        };
        if plan.stride.fall.y < 0.0 && self.motion.velocity.y <= 0.0 {
            self.stay_at_the_ceiling(&edges, intent);
        }
        if is_crowded {
            // Leave out the corrections made after the solver: they move the body, but are not
            // speed.
            let pushed = (self.motion.position - plan.start).cap_magnitude((moved + shoved).norm());
            self.motion.note_move(was_going, pushed, intent.tick);
            self.motion.knocked =
                self.knock(around, plan, &edges, solved, is_thrown, available_speed);
        }

        (self.controller).observe(intent, &self.motion, &tuning, &mut self.events);
        for event in &mut self.events {
            *event = event.scaled(1.0 / around.environment.frame.pixels);
        }
    }

    /// Takes the solver's result, and says how much speed free bodies had to give, if any pushed.
    fn read_body(&mut self, around: &Surroundings, plan: &StepPlan) -> Option<f64> {
        let (frame, body) = (
            &around.environment.frame,
            &around.world.bodies[self.colliders.body],
        );
        self.motion = Motion::new(
            frame.to_pixels(body.translation()),
            frame.vector_to_pixels(body.linvel()),
        );
        self.limit_to_available_speed(around, plan)
    }

    /// The edges within `reach` of the step's start, and as far as any fast mover could take the body.
    fn edges_along(&self, around: &Surroundings, plan: &StepPlan, reach: Vector) -> Vec<Edge> {
        let within = |reach| self.edges_for(around, &plan.intent, plan.start, reach);
        let edges = within(reach);
        match clearance::furthest_shove(&edges, plan.intent.tick) {
            Some(shove) => within(reach.add_scalar(shove)),
            None => edges,
        }
    }

    /// Reads the sensor, and puts a body that is `walking` or has all but landed on its ground.
    fn find_footing(
        &mut self,
        around: &Surroundings,
        edges: &[Edge],
        intent: &Intent,
        walking: bool,
        reach: f64,
    ) {
        let tuning = self.tuning;
        let snaps = tuning.snap_to_ground;
        if walking && snaps {
            self.snap(edges, reach);
        }
        // A fall that ends on a slope going downhill is left with a level velocity, which points
        // away from the slope. It has landed all the same, or it would skip all the way down.
        let has_fallen = !intent.walking && intent.fall_speed(&tuning) >= 0.0;
        let keeps = |support: &Support| {
            (walking || (has_fallen && !support.is_free)) && tuning.follow_slopes
        };
        self.sense(around, edges, keeps);
        if !walking && snaps && self.motion.footing().is_some() {
            self.snap(edges, LANDING_GAP);
            self.sense(around, edges, |_| true);
        }
    }

    /// Ends a rise that has reached a ceiling exactly there. The solver lets one that only grazes
    /// it go on for a tick, and its substeps after a bump make a little fall.
    fn stay_at_the_ceiling(&mut self, edges: &[Edge], intent: &Intent) {
        /// What `f32` can miss a touch by, in px.
        const ROUNDING: f64 = 0.002;
        let up = UP * (intent.pull(&self.tuning) * intent.tick + 2.0 * GRAZE);
        let Some((edge, touch)) = touch::cast(&self.limbs, edges, self.motion.position, up) else {
            return;
        };
        let has_reached = self.motion.velocity.y == 0.0 || touch.gap < ROUNDING;
        if has_reached && edge.body == RigidBodyType::Fixed && touch.normal == -UP {
            self.motion.position += UP * touch.gap;
            self.motion.velocity.y = 0.0;
        }
    }

    /// The velocity of the whole step. The solver gives that of its last substep.
    fn true_velocity(&self, around: &Surroundings, plan: &StepPlan, gained: f64) -> Vector {
        let (intent, footing) = (&plan.intent, self.motion.footing());
        let mut velocity = self.motion.velocity;
        let is_unhindered = intent.progress(gained).is_some_and(|it| it > UNHINDERED);
        if intent.walking && self.tuning.follow_slopes && is_unhindered {
            // The solver's last substep was deflected by gravity and by any change of slope, so
            // work the velocity out from the distance walked.
            let normal = footing.map_or(UP, |ground| ground.normal);
            velocity = (along(normal, gained) + plan.stride.carry) / intent.tick;
        }
        // A body that is blocked on a slope has not moved, but the solver reports the gravity of
        // its last substep as velocity. Take that out.
        let is_on_slope = footing.is_some_and(|ground| ground.normal.x != 0.0);
        let own = velocity - plan.stride.carry / intent.tick;
        if self.motion.blocked && is_on_slope && gained.abs() < SETTLED {
            velocity -= own;
        }
        if footing.is_none() {
            velocity.y = self.flight_speed(around, plan);
        }
        velocity
    }

    /// The vertical speed of a body that has ended the step in the air.
    fn flight_speed(&self, around: &Surroundings, plan: &StepPlan) -> f64 {
        let (tuning, solved) = (&self.tuning, self.motion.velocity.y);
        let pull = plan.intent.pull(tuning);
        if plan.intent.walking && tuning.follow_slopes {
            // Off the end of a ramp, the climb is not kept as a jump. A swing's rise or fall is.
            let free = plan.support.filter(|it| it.is_free);
            return pull + free.map_or(0.0, |it| it.ground.velocity.y);
        }
        if let Some(speed) = plan.stride.speed_after {
            return speed;
        }
        if !tuning.match_integration {
            return solved;
        }
        let (asked, got) = (
            plan.stride.velocity().y,
            solved - pull * (1.0 - gravity_share(around.world)),
        );
        let was_stopped = got - asked > 1.0 && asked < 0.0 && got.abs() < pull;
        match was_stopped {
            // The substeps after a bump on the head have added gravity, which the stepper does not.
            true => 0.0,
            false if (got - asked).abs() < 0.01 => asked,
            false => got,
        }
    }
}
