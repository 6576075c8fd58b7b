//! Buttons to an intent: the one controller that drives every backend.
//!
//! Lengths are tuned pixels, y down.

mod air_jump;
mod assists;
mod conveyor;
mod dash;
mod input;
mod jump;
mod ladder;
mod medium;
mod momentum;
mod motion;
mod obstacles;
mod press;
mod report;
mod rope;
mod run;
mod sprint;
mod stomp;
mod swim;
mod wall;
mod wall_jump;
mod wall_slide;
mod wind;

pub use input::Input;
pub(crate) use medium::OFF_GRID;
pub use medium::{Depth, Medium};
pub(crate) use momentum::{THROWING_LIFT, nearer_zero};
pub(crate) use motion::{CRUSH_DEPTH, GRAZE, LANDING_GAP, ONE_WAY_DEPTH, UP, along};
pub use motion::{CastHit, Ground, Motion};
pub(crate) use motion::{Intent, LEAVING_SPEED, Senses, Slope, glance, may_duck};
pub(crate) use report::Reserves;
pub use report::{Maneuver, MoveEvent, State};

use crate::geometry::Vector;
use crate::tuning::Tuning;
use air_jump::AirJumps;
use dash::Dash;
use momentum::Momentum;
use press::Press;
use wall_jump::WallJump;

/// The length of a tick, in seconds.
pub const TICK: f64 = 1.0 / 60.0;

/// The most speed that pushes give in one tick, along each axis, in px/s. rapier allows little more.
pub(crate) const HARDEST_PUSH: f64 = 20_000.0;

/// Turns a character's buttons into moves, and keeps the state that those need between steps.
///
/// Copy it to hand a character's run, jump and dash on to another body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controller {
    /// Whether the last direction held was left.
    pub faces_left: bool,
    /// Whether it is running at a wall or a crate.
    pub pushing: bool,
    /// The sprint, skid, wall slide, dash or swim that it is in.
    pub maneuver: Option<Maneuver>,
    climbing: bool,
    /// Whether the body is pushing a crate, under a tuning that has acceleration and braking.
    leaning: bool,
    /// If this tick's move is known to end at a wall, the speed that the body keeps, in px/s. It is
    /// 0 unless the wall is moving away.
    wall_ahead: Option<f64>,
    momentum: Momentum,
    /// The horizontal speed kept from the platform last left.
    drift: f64,
    /// The horizontal speed that the wind has built up, while the body is in it.
    gust: f64,
    /// The horizontal speed at which something is dragging a standing body. Only the friction of
    /// its feet slows that.
    dragged: f64,
    /// Whether the last tick was spent hanging from a joint.
    was_hanging: bool,
    has_stomped: bool,
    /// The velocity to add in the next tick.
    push: Vector,
    jump_press: Press,
    dash_press: Press,
    air_jumps: AirJumps,
    wall_jump: WallJump,
    dash: Dash,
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
    /// Adds to the velocity in the next step, in px/s. A velocity that is not finite is ignored.
    pub fn push(&mut self, velocity: Vector) {
        if velocity.iter().all(|speed| speed.is_finite()) {
            self.push = (self.push + velocity).map(|it| it.clamp(-HARDEST_PUSH, HARDEST_PUSH));
        }
    }

    /// Keeps horizontal speed that a force, a joint or a turn of gravity has added.
    pub(crate) fn pull(&mut self, speed: f64) {
        self.momentum.add(Vector::x() * speed);
    }

    /// Takes note that something has changed the body's velocity between ticks.
    ///
    /// A loss of speed is not treated as a push the other way, or stopping a run would send the
    /// body back.
    pub(crate) fn set_velocity(&mut self, from: Vector, to: Vector, tuning: &Tuning) {
        let kept = nearer_zero(from.x, to.x);
        if kept != from.x {
            let asked = self.momentum.speed;
            (self.momentum).knock(asked, kept - self.drift, tuning.top_speed());
            self.dash.end();
            self.dragged = nearer_zero(self.dragged, kept);
        }
        self.push(Vector::new(to.x - kept, to.y - from.y));
    }

    /// Marks these buttons as already held, so that they do not count as new presses in the next
    /// step.
    pub fn keep_holding(&mut self, input: Input) {
        (self.jump_press.was_held, self.dash_press.was_held) = (input.jump, input.action);
    }

    pub(crate) fn reserves(&self, tuning: &Tuning) -> Reserves {
        Reserves {
            air_jumps: self.air_jumps.left(tuning),
            dash: self.dash.is_in_hand(tuning),
            wall: self.wall_jump.wall().map(|side| side as i8),
        }
    }

    pub(crate) fn state(&self, motion: &Motion) -> State {
        match motion.ground {
            _ if self.climbing => State::Climb,
            None => State::Air,
            Some(_) if self.momentum.speed != 0.0 || self.pushing => State::Walk,
            Some(_) => State::Stand,
        }
    }

    /// One tick, from the buttons to what the body is to do. Each step may overrule those above it.
    pub(crate) fn decide(
        &mut self,
        input: Input,
        senses: &Senses,
        events: &mut Vec<MoveEvent>,
    ) -> Intent {
        let (motion, tuning) = (senses.motion, senses.tuning);
        let footing = motion.footing().filter(|_| !self.launched);
        self.remember(input, footing, senses);
        let was_climbing = self.climbing;
        self.leaving_ladder &= motion.velocity.y < 0.0;
        self.climbing = !self.leaving_ladder
            && !self.dash.is_on()
            && ladder::is_held(input, was_climbing, senses);

        let mut intent = Intent {
            tick: senses.tick,
            velocity: motion.velocity,
            gravity: 1.0,
            fastest_fall: tuning.max_fall_speed,
            walking: footing.is_some() && !self.climbing,
            sure_speed: tuning.top_speed(),
            standing: false,
            dropping: false,
            nudge: Vector::zeros(),
        };
        if was_climbing {
            intent.velocity.y = 0.0;
        }
        self.run(input, footing, senses, &mut intent);
        self.rest_at_conveyors_end(footing, senses, &mut intent);
        self.launched = self.bounce_off_enemy(input, senses, &mut intent, events)
            || self.launch(input, senses, &mut intent, events);
        if self.climbing {
            ladder::climb(input, senses, &mut intent);
        }
        self.shape_arc(input, tuning, &mut intent);
        self.swing(input, senses, &mut intent);
        self.dash(senses, &mut intent, events);
        self.slide_down_wall(input, senses, &mut intent);
        self.swim(input, senses, &mut intent, events);
        self.yield_to_the_world(footing, senses, &mut intent);
        self.blow(input, footing, senses, &mut intent);
        intent.velocity.x += self.dragged;
        if !(intent.standing && intent.walking) {
            self.momentum
                .add(Vector::x() * std::mem::take(&mut self.dragged));
        }
        self.meet_obstacles(input, footing, senses, &mut intent);

        let falling = intent.fall_speed(tuning);
        self.fall_speed = match intent.walking || self.climbing || falling < 0.0 {
            true => 0.0,
            false => self.fall_speed.max(falling),
        };
        self.momentum.rise += intent.pull(tuning);
        intent
    }

    /// Updates the controller with the result of the tick: blocks, knocks, pulls and landings.
    pub(crate) fn observe(
        &mut self,
        intent: &Intent,
        motion: &Motion,
        tuning: &Tuning,
        events: &mut Vec<MoveEvent>,
    ) {
        if intent.standing && intent.walking {
            /// Friction stops a body to within less than this, in px/s.
            const AT_REST: f64 = 0.05;
            self.dragged += motion.pulled;
            self.dragged *= f64::from(self.dragged.abs() > AT_REST);
        } else if motion.pulled != 0.0 {
            self.pull(motion.pulled);
        }
        // Being blocked ends the run, except against a crate, where the push keeps building up.
        if (motion.blocked && !self.leaning) || self.wall_ahead.is_some() {
            self.pushing = self.momentum.speed != 0.0;
            self.momentum.stop();
            self.momentum.speed = self.wall_ahead.unwrap_or_default();
            self.dash.end();
            self.wall_jump.end();
            (self.drift, self.gust, self.dragged) = (0.0, 0.0, 0.0);
        }
        let is_free = !self.climbing && !self.dash.is_on();
        if let Some(knocked) = motion.knocked.filter(|_| is_free) {
            let ground = motion.footing().filter(|_| intent.walking);
            self.drift = ground.map_or(self.drift, |ground| ground.velocity.x);
            let got = knocked.x - self.gust - self.drift;
            let asked = self.momentum.speed;
            self.momentum.knock(asked, got, tuning.top_speed());
            self.dragged = 0.0;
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
            // A bounce gives back a share of the fall's height, however quick the fall was.
            self.rebound = speed * ground.material.bounce / tuning.fall_gravity.sqrt();
            self.jumping = false;
            if ground.material.is_ice() {
                // On ice, the sideways speed that a platform gave becomes part of the slide.
                self.momentum.speed += self.drift - ground.velocity.x;
            } else {
                // On landing, drop the kept speed that only matches the new ground's own movement.
                self.momentum.cancel(self.drift - ground.velocity.x);
                self.drift = ground.velocity.x;
            }
        }
    }

    /// Ages the presses and the timers, and restores air jumps and the dash on the ground, on a
    /// ladder or in water.
    fn remember(&mut self, input: Input, footing: Option<Ground>, senses: &Senses) {
        let is_supported = footing.is_some() || self.climbing;
        self.maneuver = None;
        self.jump_press.follow(input.jump, senses);
        self.dash_press.follow(input.action, senses);
        // A rope that has just been let go of can be jumped from, as a ledge can.
        let is_hanging = senses.motion.hanging;
        let has_let_go = std::mem::replace(&mut self.was_hanging, is_hanging) && !is_hanging;
        self.ledge_age = match footing.is_some() || has_let_go {
            true => Some(0),
            false => press::older(self.ledge_age, press::coyote_ticks(senses)),
        };
        let is_refreshed = is_supported || senses.medium.is_water();
        if is_refreshed {
            self.air_jumps.land();
        }
        self.dash.count_down(is_refreshed, senses.tuning);
        self.wall_jump.feel(input, is_supported, senses);
        let forced = self.dash.forced_way().or(self.wall_jump.forced_way());
        let way = forced.unwrap_or(input.across());
        if way != 0.0 {
            self.faces_left = way < 0.0;
        }
    }

    /// Lets go of the ground or the ladder, and ends any dash.
    fn take_off(&mut self, intent: &mut Intent) {
        intent.velocity.x = self.momentum.speed + self.drift;
        (intent.walking, intent.gravity) = (false, 1.0);
        self.leaving_ladder = std::mem::take(&mut self.climbing);
        self.launched = true;
        self.dash.end();
        self.maneuver = None;
    }

    /// Leaves ground that throws the body, and adds any push.
    fn yield_to_the_world(
        &mut self,
        footing: Option<Ground>,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        let ground = footing.filter(|_| intent.walking);
        if let Some(rise) = ground.and_then(|it| self.momentum.throw(it, intent, senses)) {
            self.take_off(intent);
            (intent.velocity.y, self.momentum.rise) = (rise, rise);
        }

        let push = std::mem::take(&mut self.push);
        if push == Vector::zeros() {
            return;
        }
        if self.dash.is_on() {
            self.dash.end();
            intent.velocity.x = self.momentum.speed + f64::from(!intent.walking) * self.drift;
        }
        self.wall_jump.end();
        if self.climbing || (intent.walking && push.y < 0.0) {
            self.take_off(intent);
            intent.velocity.y = ground.map_or(intent.velocity.y, |ground| ground.velocity.y);
        }
        self.momentum.add(push);
        intent.velocity.x += push.x;
        intent.velocity.y += if intent.walking { 0.0 } else { push.y };
        intent.standing &= push.x == 0.0;
    }
}
