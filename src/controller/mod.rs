//! Buttons to an intent: the one controller that drives every backend.
//!
//! Lengths are tuned pixels, y down.

mod assists;
mod input;
mod ladder;
mod momentum;
mod motion;
mod report;

pub(crate) use input::choose;
pub use input::{Input, UnknownName};
pub(crate) use momentum::nearer_zero;
pub(crate) use motion::{CRUSH_DEPTH, LANDING_GAP, UP, along};
pub(crate) use motion::{Ground, Hit, Intent, Motion, Senses, Slope};
pub use report::{MoveEvent, State};

use crate::geometry::Vector;
use crate::tuning::Tuning;
use momentum::Momentum;

/// The length of a tick, in seconds.
pub const TICK: f64 = 1.0 / 60.0;

/// The most speed that pushes give in one tick, along each axis, in px/s. rapier allows little more.
pub(crate) const HARDEST_PUSH: f64 = 20_000.0;

/// A bounce slower than this is no bounce, in px/s. It would rise about 3 px.
const LEAST_BOUNCE: f64 = 120.0;

/// The downward speed that starts a drop through a platform, in px/s: a pixel a tick.
const DROP_SPEED: f64 = 60.0;

/// What the controller remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controller {
    pub faces_left: bool,
    pub pushing: bool,
    climbing: bool,
    momentum: Momentum,
    /// The horizontal speed kept from the platform last left.
    drift: f64,
    /// The velocity to add in the next tick.
    push: Vector,
    pub jump_was_held: bool,
    /// Ticks since jump went down, until the press is used or forgotten.
    press_age: Option<u32>,
    /// Ticks since the feet left the ground, unless they left it on purpose.
    ledge_age: Option<u32>,
    /// Whether the body is in a jump whose button is still held.
    jumping: bool,
    /// Whether the last tick left the ground by a jump, a bounce, a drop or a throw.
    launched: bool,
    /// Whether the body is on its way up from a ladder, and so cannot take it again.
    leaving_ladder: bool,
    /// The fastest fall since the body last rose or stood.
    fall_speed: f64,
    /// The speed that the last landing gives back.
    rebound: f64,
}

impl Controller {
    /// Adds to the velocity in the next tick. A velocity that is not finite is ignored.
    pub fn push(&mut self, velocity: Vector) {
        if velocity.iter().all(|speed| speed.is_finite()) {
            self.push = (self.push + velocity).map(|it| it.clamp(-HARDEST_PUSH, HARDEST_PUSH));
        }
    }

    /// Takes note that something has changed the body's velocity between ticks.
    ///
    /// What it takes away is no push the other way, or stopping a run would send the body back.
    pub fn set_velocity(&mut self, from: Vector, to: Vector, tuning: &Tuning) {
        let kept = nearer_zero(from.x, to.x);
        if kept != from.x {
            let asked = self.momentum.speed;
            (self.momentum).knock(asked, kept - self.drift, tuning.run_speed);
        }
        self.push(Vector::new(to.x - kept, to.y - from.y));
    }

    pub fn state(&self, motion: &Motion) -> State {
        match motion.ground {
            _ if self.climbing => State::Climb,
            None => State::Air,
            Some(_) if self.momentum.speed != 0.0 || self.pushing => State::Walk,
            Some(_) => State::Stand,
        }
    }

    pub fn decide(&mut self, input: Input, senses: &Senses, events: &mut Vec<MoveEvent>) -> Intent {
        let (motion, tuning) = (senses.motion, senses.tuning);
        let footing = motion.footing().filter(|_| !self.launched);
        self.remember(input, footing, senses);
        let was_climbing = self.climbing;
        self.leaving_ladder &= motion.velocity.y < 0.0;
        self.climbing = !self.leaving_ladder && ladder::is_held(input, was_climbing, senses);

        let mut intent = Intent {
            tick: senses.tick,
            velocity: motion.velocity,
            gravity: 1.0,
            walking: footing.is_some() && !self.climbing,
            standing: false,
            dropping: false,
            nudge: Vector::zeros(),
        };
        if was_climbing {
            intent.velocity.y = 0.0;
        }
        self.run(input, footing, senses, &mut intent);
        self.launched = self.launch(input, senses, &mut intent, events);
        if self.climbing {
            ladder::climb(input, senses, &mut intent);
        }
        self.shape_jump(input, tuning, &mut intent);
        self.yield_to_the_world(footing, senses, &mut intent);
        self.meet_obstacles(footing, senses, &mut intent);

        let falling = intent.fall_speed(tuning);
        self.fall_speed = match intent.walking || self.climbing || falling < 0.0 {
            true => 0.0,
            false => self.fall_speed.max(falling),
        };
        self.momentum.rise += intent.pull(tuning);
        intent
    }

    /// Takes note of what the tick's intent came to.
    pub fn observe(
        &mut self,
        intent: &Intent,
        motion: &Motion,
        tuning: &Tuning,
        events: &mut Vec<MoveEvent>,
    ) {
        // A wall that is met late in a tick has hardly shortened the move, but has ended it.
        let is_stopped = self.momentum.is_given()
            && !intent.walking
            && motion.knocked.is_none()
            && intent.was_blocked(motion.velocity.x * intent.tick);
        if motion.blocked || is_stopped {
            self.pushing = self.momentum.speed != 0.0;
            self.momentum.stop();
            self.drift = 0.0;
        }
        if let Some(knocked) = motion.knocked.filter(|_| tuning.momentum && !self.climbing) {
            let ground = motion.footing().filter(|_| intent.walking);
            let got = knocked.x - ground.map_or(self.drift, |ground| ground.velocity.x);
            let asked = self.momentum.speed;
            self.momentum.knock(asked, got, tuning.run_speed);
            let asked = if intent.walking {
                0.0
            } else {
                intent.fall_speed(tuning)
            };
            self.momentum.lift(asked, knocked.y);
        }
        self.rebound = 0.0;
        let is_landing = !intent.walking && !self.climbing && !self.launched;
        if let Some(ground) = motion.footing().filter(|_| is_landing) {
            let speed = (self.fall_speed - ground.velocity.y).max(0.0);
            events.push(MoveEvent::Landed { speed });
            self.rebound = speed * ground.material.bounce;
            self.jumping = false;
            if tuning.momentum && ground.material.is_ice() {
                // Ice does not take away the speed that a platform gave.
                self.momentum.speed += self.drift - ground.velocity.x;
            }
        }
    }

    fn remember(&mut self, input: Input, footing: Option<Ground>, senses: &Senses) {
        let tuning = senses.tuning;
        let older = |age: Option<u32>, on: bool, seconds: f64| {
            age.map(|age| age + 1)
                .filter(|age| on && *age <= senses.ticks(seconds))
        };
        self.press_age = match input.jump && !self.jump_was_held {
            true => Some(0),
            false => older(self.press_age, tuning.buffer_jumps, tuning.jump_buffer),
        };
        self.jump_was_held = input.jump;
        self.ledge_age = match footing {
            Some(_) => Some(0),
            None => older(self.ledge_age, tuning.coyote, tuning.coyote_time),
        };
        if input.across() != 0.0 {
            self.faces_left = input.left;
        }
    }

    fn run(&mut self, input: Input, footing: Option<Ground>, senses: &Senses, intent: &mut Intent) {
        let tuning = senses.tuning;
        let wanted = input.across() * tuning.run_speed;
        if self.climbing && tuning.momentum {
            self.momentum.stop();
        }
        match footing {
            Some(ground) if ground.material.is_ice() => {}
            Some(ground) => {
                let coming = senses.mover_velocity.unwrap_or(ground.velocity);
                self.momentum.cancel(self.drift - coming.x);
            }
            None => self.drift = self.momentum.cancel(self.drift),
        }
        self.momentum.steer(wanted, footing, senses);
        if footing.is_none() && !tuning.air_control {
            self.momentum.speed = intent.velocity.x - self.drift;
        }
        if let Some(ground) = footing {
            self.drift = ground.velocity.x;
        } else if self.climbing || (tuning.air_control && wanted * self.drift < 0.0) {
            self.drift = 0.0;
        }
        let speed = self.momentum.speed;
        // Feet that will land in a slide must not grip.
        let is_sliding = speed != 0.0 && (footing.is_some() || self.momentum.is_given());
        intent.standing = wanted == 0.0 && !is_sliding;
        intent.velocity.x = speed + if intent.walking { 0.0 } else { self.drift };
    }

    fn may_jump(&self, senses: &Senses) -> bool {
        let (motion, tuning) = (senses.motion, senses.tuning);
        // The sensor finds ground a moment early. A press that will keep waits for the landing.
        let can_wait =
            tuning.buffer_jumps && self.press_age.is_some() && senses.ticks(tuning.jump_buffer) > 0;
        let is_sensed = motion.ground.is_some_and(|ground| {
            let closing = motion.velocity.y - ground.velocity.y;
            let lands_now = ground.gap <= closing * senses.tick + 1.0;
            !(self.launched || (lands_now && can_wait))
        });
        self.climbing || self.ledge_age.is_some() || is_sensed
    }

    /// Starts a jump, a bounce or a drop, and says whether it did.
    fn launch(
        &mut self,
        input: Input,
        senses: &Senses,
        intent: &mut Intent,
        events: &mut Vec<MoveEvent>,
    ) -> bool {
        let (motion, tuning) = (senses.motion, senses.tuning);
        let jumps = self.press_age.is_some() && self.may_jump(senses);
        let drops =
            jumps && input.down && (self.climbing || motion.ground.is_some_and(|it| it.one_way));
        let bounces = self.rebound >= LEAST_BOUNCE && (!jumps || self.rebound > tuning.jump_speed);
        let lift = motion.ground.map_or(0.0, |ground| ground.velocity.y);
        intent.velocity.y = if drops {
            lift.max(0.0) + DROP_SPEED
        } else if bounces {
            events.push(MoveEvent::Bounced {
                speed: self.rebound,
            });
            // This tick's gravity is given too, or a bounce of 1 would die away.
            lift - self.rebound - senses.pull()
        } else if jumps {
            events.push(MoveEvent::Jumped);
            // A jump just after a throw adds to it, as one just before would have.
            let lift = lift.min(self.momentum.rise);
            if tuning.momentum {
                self.momentum.rise = lift;
            }
            lift - tuning.jump_speed
        } else {
            return false;
        };
        self.take_off(intent);
        intent.dropping = drops;
        self.jumping = !drops && !bounces;
        (self.press_age, self.ledge_age) = (None, None);
        true
    }

    /// Lets go of the ground or the ladder.
    fn take_off(&mut self, intent: &mut Intent) {
        intent.velocity.x = self.momentum.speed + self.drift;
        (intent.walking, intent.gravity) = (false, 1.0);
        self.leaving_ladder = std::mem::take(&mut self.climbing);
        self.launched = true;
    }

    /// Cuts a jump whose button is let go, and lets a held one hang at its top.
    fn shape_jump(&mut self, input: Input, tuning: &Tuning, intent: &mut Intent) {
        if !self.jumping || self.launched {
            return;
        }
        let rise = &mut intent.velocity.y;
        if self.climbing || intent.walking {
            self.jumping = false;
        } else if !input.jump {
            self.jumping = false;
            if tuning.variable_jump && *rise < 0.0 {
                // What the world gave is not the button's to cut.
                *rise = (*rise * tuning.jump_cut).min(self.momentum.rise);
            }
        } else if tuning.apex_hang && rise.abs() < tuning.apex_speed {
            intent.gravity = tuning.apex_gravity;
        }
    }

    /// Leaves ground that throws the body, and adds any push.
    fn yield_to_the_world(
        &mut self,
        footing: Option<Ground>,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        let ground = footing.filter(|_| intent.walking);
        let thrower = ground.filter(|_| senses.tuning.momentum);
        if let Some(rise) = thrower.and_then(|it| self.momentum.throw(it, intent, senses)) {
            self.take_off(intent);
            (intent.velocity.y, self.momentum.rise) = (rise, rise);
        }

        let push = std::mem::take(&mut self.push);
        if push == Vector::zeros() {
            return;
        }
        if self.climbing || (intent.walking && push.y < 0.0) {
            self.take_off(intent);
            intent.velocity.y = ground.map_or(intent.velocity.y, |ground| ground.velocity.y);
        }
        self.momentum.add(push);
        intent.velocity.x += push.x;
        intent.velocity.y += if intent.walking { 0.0 } else { push.y };
        intent.standing &= push.x == 0.0;
    }

    /// Steps over a lip, slows to push a crate, or slips past a ceiling's corner.
    fn meet_obstacles(&mut self, footing: Option<Ground>, senses: &Senses, intent: &mut Intent) {
        let (tuning, speed) = (senses.tuning, self.momentum.speed);
        self.pushing = false;
        if let Some(ground) = footing.filter(|_| intent.walking && speed != 0.0) {
            match assists::ahead(senses, ground, speed * senses.tick) {
                assists::Ahead::Lip(lift) => intent.nudge = lift,
                assists::Ahead::Crate if !self.momentum.is_hurtling(senses) => {
                    self.pushing = true;
                    intent.velocity.x = speed.clamp(-tuning.push_speed, tuning.push_speed);
                }
                assists::Ahead::Crate | assists::Ahead::Clear => {}
            }
        } else if tuning.corner_slip && !intent.walking && intent.velocity.y < 0.0 {
            let by = Vector::new(intent.velocity.x, intent.fall_speed(tuning)) * senses.tick;
            intent.nudge = assists::slip_past_corner(senses, by).unwrap_or_default();
        }
    }
}
