//! Swimming: a slow sink, a rise while jump is held, and a leap from the surface.

use super::{Controller, Depth, Input, Intent, Maneuver, MoveEvent, Senses};

/// How fast water brings a body to the speed that it swims at, in 1/s.
pub(super) const DRAG: f64 = 6.0;

/// A press of jump gives this many times the speed that holding it keeps up.
const STROKE: f64 = 1.4;

/// The share of normal running and dashing speed available here: less than 1 in water.
pub(super) fn pace(senses: &Senses) -> f64 {
    let tuning = senses.tuning;
    match senses.medium.is_water() && tuning.swim_speed < tuning.run_speed {
        true => tuning.swim_speed / tuning.run_speed,
        false => 1.0,
    }
}

impl Controller {
    pub(super) fn swim(
        &mut self,
        input: Input,
        senses: &Senses,
        intent: &mut Intent,
        events: &mut Vec<MoveEvent>,
    ) {
        let (tuning, depth) = (senses.tuning, senses.medium.depth);
        let is_leaping = self.jumping && intent.velocity.y < 0.0 && depth == Depth::Surface;
        if depth == Depth::Dry || intent.walking || self.climbing || self.dash.is_on() || is_leaping
        {
            return;
        }
        let is_pressed = self.jump_press.is_waiting();
        // A body that is still plunging in must not skip off the surface.
        let has_slowed = intent.velocity.y < 1.5 * tuning.sink_speed + 1.0;
        if depth == Depth::Surface && has_slowed && (input.jump || is_pressed) {
            events.push(MoveEvent::Jumped);
            (intent.velocity.y, intent.gravity) = (-tuning.jump_speed, 1.0);
            self.jump_press.spend();
            self.jumping = true;
            return;
        }
        let stroke = -STROKE * tuning.swim_speed;
        if is_pressed && has_slowed {
            intent.velocity.y = intent.velocity.y.min(stroke);
            self.jump_press.spend();
        } else if self.jumping {
            // A jump off the bed is only a stroke.
            intent.velocity.y = intent.velocity.y.max(stroke);
        }
        let wanted = match (input.jump, input.down) {
            (true, _) => -tuning.swim_speed,
            (false, true) => tuning.swim_speed,
            (false, false) => tuning.sink_speed,
        };
        let share = (DRAG * senses.tick).min(1.0);
        intent.velocity.y += (wanted - intent.velocity.y) * share;
        intent.gravity = 0.0;
        self.momentum.lose(share);
        self.drift *= 1.0 - share;
        (self.jumping, self.fall_speed) = (false, 0.0);
        self.maneuver = Some(Maneuver::Swim);
    }
}
