//! The dash: a level burst of speed the way that the body faces, once between landings.

use super::{Controller, Intent, Maneuver, MoveEvent, Senses, swim};
use crate::tuning::Tuning;

/// The pause between one dash and the next, in seconds. Without it nobody would run.
const REST: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dash {
    /// -1 for left, 1 for right.
    way: f64,
    /// The ticks of dash that are left, counting this one.
    ticks_left: u32,
    /// The ticks until another dash can start, counting this one.
    rest: u32,
    is_spent: bool,
}

impl Dash {
    /// Once a tick.
    pub fn count_down(&mut self, is_supported: bool, tuning: &Tuning) {
        self.ticks_left = self.ticks_left.saturating_sub(1) * u32::from(tuning.dash_speed > 0.0);
        self.rest = self.rest.saturating_sub(1);
        self.is_spent &= !is_supported || self.is_on();
    }

    pub fn is_on(&self) -> bool {
        self.ticks_left > 0
    }

    pub fn was_lately_on(&self) -> bool {
        self.rest > 0
    }

    /// Whether a dash could still be made before the next landing.
    pub fn is_in_hand(&self, tuning: &Tuning) -> bool {
        tuning.dash_speed > 0.0 && !self.is_spent
    }

    /// The direction of the dash, -1 or 1, while it lasts. It overrides steering.
    pub fn forced_way(&self) -> Option<f64> {
        self.is_on().then_some(self.way)
    }

    pub fn refill(&mut self) {
        self.is_spent = false;
    }

    pub fn end(&mut self) {
        self.ticks_left = 0;
    }
}

impl Controller {
    /// -1 or 1, in a tick in which the body dashes left or right.
    pub fn dash_way(&self) -> Option<f64> {
        (self.maneuver == Some(Maneuver::Dash)).then_some(self.dash.way)
    }

    /// Starts a dash or goes on with one. On the ground it follows the slope.
    pub(super) fn dash(
        &mut self,
        senses: &Senses,
        intent: &mut Intent,
        events: &mut Vec<MoveEvent>,
    ) {
        let tuning = senses.tuning;
        if self.dash_press.is_waiting() && self.dash.is_in_hand(tuning) && self.dash.rest == 0 {
            if self.launched {
                // If dash and jump are pressed together, delay the dash by a tick so that neither
                // is wasted.
                self.dash_press.renew();
                return;
            }
            self.start_dash(senses, intent);
            events.push(MoveEvent::Dashed);
        }
        let Some(way) = self.dash.forced_way() else {
            return;
        };
        self.dash.rest = senses.ticks(REST).max(1) + 1;
        self.maneuver = Some(Maneuver::Dash);
        (self.jumping, self.fall_speed) = (false, 0.0);
        // When the dash ends, the body goes on at a run's speed, or brakes from it.
        let pace = swim::pace(senses);
        self.momentum
            .drive(way * pace * tuning.run_speed.min(tuning.dash_speed));
        let speed = way * (pace * tuning.dash_speed).max(self.momentum.speed.abs());
        intent.velocity.x = speed + if intent.walking { 0.0 } else { self.drift };
        (intent.velocity.y, intent.gravity) = (0.0, 0.0);
        intent.sure_speed = intent.sure_speed.max(tuning.dash_speed);
        intent.standing = false;
    }

    fn start_dash(&mut self, senses: &Senses, intent: &mut Intent) {
        let way = if self.faces_left { -1.0 } else { 1.0 };
        self.dash = Dash {
            way,
            ticks_left: senses.ticks(senses.tuning.dash_time).max(1),
            rest: 0,
            is_spent: true,
        };
        self.dash_press.spend();
        self.wall_jump.end();
        (self.climbing, intent.dropping) = (false, false);
        if !intent.walking && self.drift * way < 0.0 {
            self.drift = 0.0;
        }
    }
}
