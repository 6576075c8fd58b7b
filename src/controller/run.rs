//! Running and steering: acceleration, braking and skids.

use super::{Controller, Ground, Input, Intent, Maneuver, Senses, nearer_zero, sprint};

/// A turn at less than this share of a run's speed is too short to count as a skid.
const LEAST_SKID: f64 = 0.2;

impl Controller {
    /// Sets the horizontal speed.
    pub(super) fn run(
        &mut self,
        input: Input,
        footing: Option<Ground>,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        let tuning = senses.tuning;
        let mut wanted = input.across() * sprint::speed(input, tuning);
        if senses.medium.is_water() {
            wanted = wanted.clamp(-tuning.swim_speed, tuning.swim_speed);
        }
        let wanted = self.wall_jump.overrule(wanted, tuning);
        if self.climbing {
            self.momentum.stop();
        }
        let mut carried = footing.map(|ground| ground.velocity.x);
        match footing {
            Some(ground) if ground.material.is_ice() => {}
            Some(ground) => {
                let coming = senses.mover_velocity.unwrap_or(ground.velocity);
                let change = self.drift - coming.x;
                if self.momentum.cancel(change) != change {
                    // From here on, the body's speed is relative to the platform's coming velocity,
                    // not its last.
                    carried = Some(nearer_zero(ground.velocity.x, coming.x));
                }
            }
            None => self.drift = self.momentum.cancel(self.drift),
        }
        let before = self.momentum.speed;
        if self.leaning && (wanted * before <= 0.0 || footing.is_none()) {
            // The push on a crate has ended. Drop the speed that built up against it, and keep only
            // what the body really had.
            self.momentum.limit(intent.velocity.x - self.drift);
        }
        let effort = effort(wanted, footing.is_some() || self.climbing, senses);
        self.momentum.steer(wanted, effort, footing, senses);
        if footing.is_none() && !tuning.air_control {
            let kept = intent.velocity.x - self.drift - self.gust;
            self.momentum.speed = match self.dash.was_lately_on() {
                true => nearer_zero(before, kept),
                false => kept,
            };
        }
        if let Some(carried) = carried {
            self.drift = carried;
        } else if self.climbing || (tuning.air_control && wanted * self.drift < 0.0) {
            self.leave_drift(effort);
        }

        let speed = self.momentum.speed;
        // A body that is sliding, or will slide when it lands, must not get standing friction.
        let slides = footing.is_some() || self.momentum.is_given() || tuning.has_inertia();
        // A conveyor's collider stands still, so feet that gripped it would hold the body back.
        let is_conveyed = footing.is_some_and(|ground| ground.material.conveyor != 0.0);
        intent.standing = wanted == 0.0 && !(slides && speed != 0.0) && !is_conveyed;
        intent.velocity.x = speed + if intent.walking { 0.0 } else { self.drift };
        if intent.walking && speed * input.across() < -LEAST_SKID * tuning.run_speed {
            self.maneuver = Some(Maneuver::Skid);
        } else if intent.walking && sprint::is_on(input, speed, tuning) {
            self.maneuver = Some(Maneuver::Sprint);
        }
    }

    /// Gives up the speed kept from a platform. With gradual steering it becomes ordinary speed,
    /// which steering then wears down; otherwise it is lost at once.
    fn leave_drift(&mut self, effort: f64) {
        if effort.is_finite() && !self.climbing {
            self.momentum.speed += self.drift;
        }
        self.drift = 0.0;
    }
}

/// The most that the buttons change the speed by in this tick, in px/s.
fn effort(wanted: f64, is_supported: bool, senses: &Senses) -> f64 {
    let tuning = senses.tuning;
    let rate = match (is_supported, wanted != 0.0) {
        (true, true) => tuning.run_acceleration,
        (true, false) => tuning.run_braking,
        (false, true) => tuning.air_acceleration,
        (false, false) => tuning.air_braking,
    };
    match rate > 0.0 {
        true => rate * senses.tick,
        false => f64::INFINITY,
    }
}
