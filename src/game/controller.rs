//! Buttons to an intent: the one controller that drives every backend.

use super::{Event, Input, assists, ladder, ticks};
use crate::geometry::Vector;
use crate::physics::{Cells, Ground, Intent, Motion, Physics, TICK};
use crate::tuning::Tuning;

/// A bounce slower than this is no bounce, in px/s. It would rise about 3 px.
const LEAST_BOUNCE: f64 = 120.0;

/// The downward speed that starts a drop through a platform, in px/s: a pixel a tick.
const DROP_SPEED: f64 = 60.0;

/// Added to the friction of ice, so that a player on perfect ice can still get going.
const LEAST_GRIP: f64 = 0.005;

/// What the controller remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Controller {
    pub faces_left: bool,
    pub climbing: bool,
    pub pushing: bool,
    /// The horizontal speed that the buttons have given, relative to the ground.
    pub speed: f64,
    /// The horizontal speed kept from the platform last left.
    drift: f64,
    jump_was_held: bool,
    /// Ticks since jump went down, until the press is used or forgotten.
    press_age: Option<u32>,
    /// Ticks since the feet left the ground, unless they left it on purpose.
    ledge_age: Option<u32>,
    /// Whether the body is in a jump whose button is still held.
    jumping: bool,
    /// Whether the last tick left the ground on purpose.
    launched: bool,
    /// Whether the body is on its way up from a ladder, and so cannot take it again.
    leaving_ladder: bool,
    /// The fastest fall since the body last rose or stood.
    fall_speed: f64,
    /// The speed that the last landing gives back.
    rebound: f64,
}

/// What the controller can see.
pub(super) struct View<'a> {
    pub physics: &'a Physics,
    pub cells: &'a Cells,
    pub tuning: &'a Tuning,
}

impl Controller {
    pub fn decide(&mut self, input: Input, view: &View, events: &mut Vec<Event>) -> Intent {
        let motion = view.physics.motion();
        let footing = motion.footing().filter(|_| !self.launched);
        self.remember(input, footing, view.tuning);
        let was_climbing = self.climbing;
        self.leaving_ladder &= motion.velocity.y < 0.0;
        self.climbing = !self.leaving_ladder && ladder::is_held(input, was_climbing, view);

        let mut intent = Intent {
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
        self.run(input, footing, view.tuning, &mut intent);
        self.launched = self.launch(input, motion, view.tuning, &mut intent, events);
        if self.climbing {
            ladder::climb(input, view, &mut intent);
        }
        self.shape_jump(input, view.tuning, &mut intent);
        self.meet_obstacles(footing, view, &mut intent);

        let falling = intent.fall_speed(view.tuning);
        self.fall_speed = match intent.walking || self.climbing || falling < 0.0 {
            true => 0.0,
            false => self.fall_speed.max(falling),
        };
        intent
    }

    /// Takes note of what the tick's intent came to.
    pub fn observe(&mut self, intent: &Intent, motion: &Motion, events: &mut Vec<Event>) {
        if motion.blocked {
            self.pushing = self.speed != 0.0;
            (self.speed, self.drift) = (0.0, 0.0);
        }
        self.rebound = 0.0;
        let is_landing = !intent.walking && !self.climbing && !self.launched;
        if let Some(ground) = motion.footing().filter(|_| is_landing) {
            let speed = (self.fall_speed - ground.velocity.y).max(0.0);
            events.push(Event::Landed { speed });
            self.rebound = speed * ground.material.bounce;
            self.jumping = false;
        }
    }

    fn remember(&mut self, input: Input, footing: Option<Ground>, tuning: &Tuning) {
        let older = |age: Option<u32>, on: bool, seconds: f64| {
            age.map(|age| age + 1)
                .filter(|age| on && *age <= ticks(seconds))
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

    fn run(&mut self, input: Input, footing: Option<Ground>, tuning: &Tuning, intent: &mut Intent) {
        let wanted = input.across() * tuning.run_speed;
        self.speed = match footing.map(|ground| ground.material.friction) {
            Some(friction) if friction < 1.0 => {
                let most = tuning.ice_grip * (friction + LEAST_GRIP) * TICK;
                wanted.clamp(self.speed - most, self.speed + most)
            }
            None if !tuning.air_control => intent.velocity.x - self.drift,
            _ => wanted,
        };
        if let Some(ground) = footing {
            self.drift = ground.velocity.x;
        } else if self.climbing || (tuning.air_control && wanted * self.drift < 0.0) {
            self.drift = 0.0;
        }
        intent.standing = wanted == 0.0 && (footing.is_none() || self.speed == 0.0);
        intent.velocity.x = self.speed + if intent.walking { 0.0 } else { self.drift };
    }

    fn may_jump(&self, motion: &Motion, tuning: &Tuning) -> bool {
        // The sensor finds ground a moment early. A press that will keep waits for the landing.
        let can_wait =
            tuning.buffer_jumps && self.press_age.is_some() && ticks(tuning.jump_buffer) > 0;
        let is_sensed = motion.ground.is_some_and(|ground| {
            let lands_now = ground.gap <= (motion.velocity.y - ground.velocity.y) * TICK + 1.0;
            !(self.launched || (lands_now && can_wait))
        });
        self.climbing || self.ledge_age.is_some() || is_sensed
    }

    /// Starts a jump, a bounce or a drop, and says whether it did.
    fn launch(
        &mut self,
        input: Input,
        motion: &Motion,
        tuning: &Tuning,
        intent: &mut Intent,
        events: &mut Vec<Event>,
    ) -> bool {
        let jumps = self.press_age.is_some() && self.may_jump(motion, tuning);
        let drops =
            jumps && input.down && (self.climbing || motion.ground.is_some_and(|it| it.one_way));
        let bounces = self.rebound >= LEAST_BOUNCE && (!jumps || self.rebound > tuning.jump_speed);
        let lift = motion.ground.map_or(0.0, |ground| ground.velocity.y);
        intent.velocity.y = if drops {
            lift.max(0.0) + DROP_SPEED
        } else if bounces {
            events.push(Event::Bounced {
                speed: self.rebound,
            });
            // This tick's gravity is given too, or a bounce of 1 would die away.
            lift - self.rebound - tuning.gravity * TICK
        } else if jumps {
            events.push(Event::Jumped);
            lift.min(0.0) - tuning.jump_speed
        } else {
            return false;
        };
        intent.velocity.x = self.speed + self.drift;
        (intent.walking, intent.dropping) = (false, drops);
        self.jumping = !drops && !bounces;
        self.leaving_ladder = self.climbing;
        (self.climbing, self.press_age, self.ledge_age) = (false, None, None);
        true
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
                *rise *= tuning.jump_cut;
            }
        } else if tuning.apex_hang && rise.abs() < tuning.apex_speed {
            intent.gravity = tuning.apex_gravity;
        }
    }

    /// Steps over a lip, slows to push a crate, or slips past a ceiling's corner.
    fn meet_obstacles(&mut self, footing: Option<Ground>, view: &View, intent: &mut Intent) {
        let tuning = view.tuning;
        self.pushing = false;
        if let Some(ground) = footing.filter(|_| intent.walking && self.speed != 0.0) {
            match assists::ahead(view, ground, self.speed * TICK) {
                assists::Ahead::Clear => {}
                assists::Ahead::Lip(lift) => intent.nudge = lift,
                assists::Ahead::Crate => {
                    self.pushing = true;
                    intent.velocity.x = self.speed.clamp(-tuning.push_speed, tuning.push_speed);
                }
            }
        } else if tuning.corner_slip && !intent.walking && intent.velocity.y < 0.0 {
            let by = Vector::new(intent.velocity.x, intent.fall_speed(tuning)) * TICK;
            intent.nudge = assists::slip_past_corner(view, by).unwrap_or_default();
        }
    }
}
