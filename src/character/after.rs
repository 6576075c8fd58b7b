//! After the solver: sweeps the solver's move against static and kinematic edges, and tells the
//! controller what velocity the solver added.

use super::backing;
use super::free_bodies::Pushes;
use super::state::{Character, Plan, Sight};
use super::sweep::Sweep;
use super::touch::GRAZE;
use super::view::{FAST, View};
use crate::controller::{Motion, ONE_WAY_DEPTH, UP, nearer_zero};
use crate::geometry::Vector;

/// Differences from the planned move that are smaller than this are taken for the solver's
/// rounding, in px and in px/s.
const UNCHANGED: f64 = 0.5;

/// The move and the velocity that the solver produced from the planned `Stride`.
struct Solved {
    moved: Vector,
    velocity: Vector,
    /// The velocity that the solver added to the planned velocity.
    added: Vector,
    /// Whether a force or a joint took a walking body off its ground.
    is_lifted: bool,
}

impl Character {
    /// Ends a step that the solver has played.
    pub(super) fn settle(&mut self, view: &View, plan: &Plan) {
        let (intent, stride) = (&plan.intent, &plan.stride);
        let (was_going, had_ground) = (self.motion.reported_velocity(), self.support.is_some());
        let mut solved = self.read_body(view, plan);
        self.look_again(view, plan, solved.moved);
        let mut pushes = Pushes::default();
        if plan.is_crowded || self.nearby.is_moving {
            pushes = Pushes::read(
                view,
                (&self.colliders, &self.limbs),
                stride.start,
                &plan.earlier,
            );
            if !plan.is_pulled {
                pushes.limit(
                    stride,
                    &self.nearby.edges,
                    &self.tuning,
                    [&mut solved.moved, &mut solved.velocity],
                );
            }
        }

        let mut shove = Vector::zeros();
        self.motion = Motion {
            hanging: self.motion.hanging,
            ..self.sweep(plan, &solved, &mut shove)
        };
        let moved = self.motion.position - stride.start;
        self.get_clear();
        let moved_and_freed = self.motion.position - stride.start;
        if stride.is_catapulted() {
            // The solver's contact is flat and fixed for the step, but a plank rotates and so lifts
            // the body further. Use the speed at which the body really rose, if that is faster.
            let rise = (self.motion.position.y - stride.start.y) / intent.tick
                + intent.pull(&self.tuning) / 2.0;
            solved.velocity.y = solved.velocity.y.min(rise);
            self.motion.velocity.y = self.motion.velocity.y.min(rise);
        }
        self.motion.crushed |=
            self.nearby.is_moving && backing::is_crushed(view, &self.nearby, shove);

        let around = (&self.limbs, &self.nearby.edges[..]);
        let is_thrown = solved.is_lifted
            || (plan.is_crowded
                && pushes.have_thrown(around, stride, self.motion.position, solved.velocity));
        let support = match intent.walking && !is_thrown {
            true => self.keep_footing(view, plan),
            false => self.land(view, moved / intent.tick, Some(plan)),
        };
        self.take_footing(
            view,
            plan,
            support.filter(|it| had_ground || self.counts(it)),
            is_thrown,
        );

        self.motion
            .note_move(was_going, moved_and_freed, intent.tick);
        self.report(plan, &solved, &pushes, is_thrown);
        (self.controller).observe(intent, &self.motion, &self.tuning, &mut self.events);
        for event in &mut self.events {
            *event = event.scaled(view.frame().length_to_world(1.0).into());
        }
        self.nearby.expire();
    }

    /// Reads the solver's result from the rigid body. If the solver changed nothing, returns the
    /// planned move instead, which has no `f32` rounding.
    fn read_body(&self, view: &View, plan: &Plan) -> Solved {
        let (body, frame, stride) = (
            &view.sets.bodies[self.colliders.body],
            view.frame(),
            &plan.stride,
        );
        let mut velocity = frame.vector_to_pixels(body.linvel()) - plan.head_start;
        if stride.support.is_none() {
            // If the solver slowed a fall, count the loss against `head_start` first, so that the
            // head start is not subtracted twice.
            velocity.y += (stride.velocity().y - velocity.y).clamp(0.0, plan.head_start.y);
        }
        let moved = frame.to_pixels(body.translation()) - frame.to_pixels(self.left_with[0]);
        let (mut added, mut is_lifted) = (velocity - stride.velocity(), false);
        if let Some(support) = stride.support {
            let normal = support.ground.normal;
            // Only what acts along the ground or lifts the body counts, and not its weight.
            added -= normal * added.dot(&normal).min(0.0);
            let undamped = velocity * (1.0 + stride.tick * f64::from(body.linear_damping()));
            is_lifted = (plan.is_pulled || !plan.is_crowded)
                && (undamped - stride.velocity()).dot(&normal) > UNCHANGED;
        }
        let is_changed =
            added.amax() > UNCHANGED || (moved - stride.whole()).amax() > 2.0 * UNCHANGED;
        match self.sight != Sight::Hidden && (plan.is_crowded || plan.is_pulled || is_changed) {
            true => Solved {
                moved,
                velocity,
                added,
                is_lifted,
            },
            false => Solved {
                moved: stride.whole(),
                velocity: stride.velocity(),
                added: Vector::zeros(),
                is_lifted: false,
            },
        }
    }

    /// Looks up the edges afresh, unless those from before the solver still hold.
    fn look_again(&mut self, view: &View, plan: &Plan, moved: Vector) {
        let (start, tick) = (plan.stride.start, plan.intent.tick);
        if !self.nearby.is_moving && moved == plan.stride.whole() && !plan.is_crowded {
            return;
        }
        let movers = self.nearby.edges.iter().filter(|edge| edge.is_mover());
        let shove = movers
            .map(|it| it.velocity.norm() * tick)
            .fold(0.0, f64::max);
        let reach = self.reach(&plan.intent).sup(&moved.abs());
        self.motion.position = start + moved;
        self.look_around(
            view,
            start,
            reach.add_scalar(f64::from(shove > FAST) * shove),
        );
        if plan.intent.dropping {
            self.nearby.drop_through(&self.limbs, start, tick);
        }
        // A one-way that has only just gone down past the soles does not catch them.
        let shape = self.limbs.shape;
        self.nearby.retain(|edge| {
            let ankle = shape.ankle(start + edge.velocity * tick);
            let was_above =
                (ankle - edge.ends[0]).dot(&edge.normal) >= shape.radius - ONE_WAY_DEPTH;
            was_above || !edge.one_way || edge.velocity.dot(&edge.normal) >= 0.0
        });
    }

    /// Where the solver's move ends, and with what velocity, given the firm things in its way.
    /// `shove` is set to how far movers have pushed the body.
    fn sweep(&self, plan: &Plan, solved: &Solved, shove: &mut Vector) -> Motion {
        let (intent, stride, tuning) = (&plan.intent, &plan.stride, &self.tuning);
        let mut motion = Motion::new(stride.start, solved.velocity);
        let mut sweep = Sweep::new(&self.limbs, &self.nearby, stride.start);
        let (mut own, mut ridden) = (solved.moved, Vector::zeros());
        if self.nearby.is_moving {
            let step = f64::from(tuning.step_up) * (tuning.step_height + GRAZE);
            if let Some(mover) = stride.support.filter(|it| it.body.is_kinematic()) {
                ridden = stride.carry - mover.ground.conveyed() * intent.tick;
                sweep.go_with(mover.collider, ridden, step);
            }
            let before = sweep.at;
            let overrun = sweep.yield_to_movers(stride.start, intent.tick, step);
            // A mover's push in the direction of the body's own move counts towards that move.
            *shove = sweep.at - before;
            own -= ridden;
            own -= own.zip_map(shove, nearer_zero);
            motion.crushed = overrun.is_crushed;
            // A body that is pushed no faster than it runs can stop as it would from a run.
            motion.knocked = (overrun.pusher).filter(|it| it.x.abs() > tuning.run_speed);
        }

        if plan.is_crowded && !plan.is_pulled && stride.support.is_some_and(|it| !it.is_free()) {
            // In a jam, the solver's last substep says little about where a walk is going.
            motion.velocity.x = nearer_zero(solved.moved.x / intent.tick, solved.velocity.x);
        }
        if plan.is_crowded && sweep.first(own).is_none() {
            // The solver has had every contact, and has slid the body along them.
            motion.position = sweep.at + own;
            return motion;
        }
        let ground = (stride.support).filter(|_| !plan.is_crowded && !solved.is_lifted);
        let level = sweep.at.y;
        if !sweep.walk(ground.map_or(UP, |it| it.ground.normal), own.x) {
            motion.blocked = intent.velocity.x * own.x > 0.0;
            motion.velocity.x = ridden.x / intent.tick;
        }
        if ground.is_none() {
            // The height that a slope has given counts towards a rise.
            let climbed = f64::from(own.y < 0.0) * (level - sweep.at.y).min(-own.y);
            motion.velocity.y *= sweep.fall(own.y + climbed);
        }
        motion.position = sweep.at;
        motion
    }

    /// Records the solver's effects in `Motion` for the controller: whether the body is hanging,
    /// pulled, knocked or blocked.
    fn report(&mut self, plan: &Plan, solved: &Solved, pushes: &Pushes, is_thrown: bool) {
        let (intent, stride, motion) = (&plan.intent, &plan.stride, &mut self.motion);
        let is_flying = motion.footing().is_none();
        motion.hanging |= plan.is_jointed && solved.added.amax() > UNCHANGED / 10.0;
        motion.hanging &= is_flying;
        if plan.is_pulled {
            motion.pulled = motion.velocity.x - stride.velocity().x;
            return;
        }
        let knock = pushes.knock(
            stride,
            solved.velocity,
            is_thrown || (is_flying && !intent.walking),
        );
        let lift = stride.support.map_or(0.0, |it| it.ground.velocity.y);
        let thrown = Vector::new(solved.velocity.x, solved.velocity.y.max(lift));
        let by_a_mover = motion
            .knocked
            .map(|it| Vector::new(it.x, motion.velocity.y));
        motion.knocked = knock.or(is_thrown.then_some(thrown)).or(by_a_mover);
        let is_on_firm_ground = stride.support.is_some_and(|it| !it.is_free());
        motion.pulled = match plan.is_crowded || self.nearby.is_moving {
            false => solved.added.x,
            true if motion.knocked.is_none() && intent.standing && is_on_firm_ground => {
                // Only a slide down a slope is kept. Anything more was a wall's or a mover's doing.
                nearer_zero(
                    solved.added.x,
                    intent.pull(&self.tuning).copysign(solved.added.x),
                )
            }
            true => 0.0,
        };
        // A wall that is hit late in the step barely shortens the move, so check the final velocity
        // too.
        let is_stopped = !intent.walking
            && motion.knocked.is_none()
            && intent.was_blocked(solved.velocity.x * intent.tick);
        motion.blocked |=
            !intent.standing && (is_stopped || intent.was_blocked(solved.moved.x - stride.carry.x));
    }
}
