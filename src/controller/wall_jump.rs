//! The wall jump: it works a little way from the wall and a little after leaving it, and
//! steering cannot cancel it at once. It gains height only from one wall to another.

use super::{Controller, Input, Intent, OFF_GRID, Senses, press, wall};
use crate::geometry::Point;
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WallJump {
    /// Where the last wall was: -1 for left, 1 for right.
    side: f64,
    /// Ticks since that wall was within reach, for as long as it can be jumped off.
    age: Option<u32>,
    /// The way that the last wall jump went.
    away: f64,
    /// The ticks for which that jump still overrides steering, counting this one.
    locked: u32,
    /// Where the soles were at that jump, unless ground, a ladder, water or a stomp has come since.
    takeoff: Option<Point>,
}

impl WallJump {
    /// Once a tick: looks for a wall.
    pub fn feel(&mut self, input: Input, is_supported: bool, senses: &Senses) {
        self.locked = self.locked.saturating_sub(1);
        if is_supported || senses.tuning.wall_jump_speed == 0.0 {
            *self = Self::default();
            return;
        }
        if senses.medium.is_water() {
            self.refill();
        }
        let first = if input.left { -1.0 } else { 1.0 };
        let just_left = |side: f64| self.locked > 0 && side == -self.away;
        let is_near = |side: &f64| {
            !just_left(*side)
                && !self.would_climb_one_wall(*side, senses)
                && wall::is_within(senses.tuning.wall_jump_reach, *side, senses)
        };
        match [first, -first].into_iter().find(is_near) {
            Some(side) => (self.side, self.age) = (side, Some(0)),
            // If the player steers towards a wall that is no longer there, they are going over its
            // top or into an opening, so allow no late wall jump.
            None if input.across() == self.side => self.age = None,
            None => self.age = press::older(self.age, press::coyote_ticks(senses)),
        }
    }

    /// Whether a wall on this side is the one last jumped off, and the body no lower than it was then.
    /// Without this rule, steering back after each jump would climb any wall of any height.
    fn would_climb_one_wall(&self, side: f64, senses: &Senses) -> bool {
        self.takeoff.is_some_and(|takeoff| {
            let gone = senses.motion.position - takeoff;
            let is_in_line = gone.x.abs() < senses.tuning.body_width + wall::LEAN * gone.y.abs();
            side == -self.away && is_in_line && gone.y < OFF_GRID
        })
    }

    /// Lets the wall last jumped off give a jump again, at any height.
    pub fn refill(&mut self) {
        self.takeoff = None;
    }

    /// The side of the wall that can be jumped off.
    pub fn wall(&self) -> Option<f64> {
        self.age.map(|_| self.side)
    }

    /// The direction of the last wall jump, -1 or 1, while it overrides steering.
    pub fn forced_way(&self) -> Option<f64> {
        (self.locked > 0).then_some(self.away)
    }

    /// The speed to steer for, in place of the one that the buttons want.
    pub fn overrule(&self, wanted: f64, tuning: &Tuning) -> f64 {
        (self.forced_way()).map_or(wanted, |way| way * tuning.wall_jump_speed)
    }

    /// Hands the steering back.
    pub fn end(&mut self) {
        self.locked = 0;
    }
}

impl Controller {
    pub(super) fn jump_off_wall(&mut self, side: f64, senses: &Senses, intent: &mut Intent) {
        self.wall_jump = WallJump {
            away: -side,
            locked: senses.ticks(senses.tuning.wall_jump_time),
            takeoff: Some(senses.motion.position),
            ..WallJump::default()
        };
        self.momentum.drive(-side * senses.tuning.wall_jump_speed);
        (self.drift, self.faces_left) = (0.0, side > 0.0);
        intent.standing = false;
    }
}
