//! Wind, which builds up a speed of its own beside the one that the buttons give.

use super::{Controller, Ground, Input, Intent, LANDING_GAP, Senses, swim};
use crate::geometry::Vector;

/// How fast feet on firm ground, or steering against it, wear down the wind's speed, in 1/s.
/// A wind of 600 px/s² moves a standing body at about 100 px/s.
const RESISTANCE: f64 = 6.0;

impl Controller {
    pub(super) fn blow(
        &mut self,
        input: Input,
        footing: Option<Ground>,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        if self.climbing {
            self.gust = 0.0;
            return;
        }
        let wind = senses.medium.wind;
        if wind.y != 0.0 && !self.dash.is_on() {
            self.lift(wind.y, senses, intent);
        }
        if wind.x == 0.0 {
            // On leaving the wind, the speed that it gave becomes ordinary momentum.
            let gust = std::mem::take(&mut self.gust);
            if gust != 0.0 {
                self.momentum.add(Vector::x() * gust);
                intent.velocity.x += gust;
                intent.standing = false;
            }
            return;
        }
        let resistance = match footing.filter(|_| intent.walking) {
            _ if senses.medium.is_water() => swim::DRAG,
            Some(ground) => RESISTANCE * ground.material.friction.min(1.0),
            None => RESISTANCE * f64::from(input.across() * self.gust < 0.0),
        };
        let fastest = senses.tuning.max_fall_speed;
        let gust = (self.gust + wind.x * senses.tick) / (1.0 + resistance * senses.tick);
        self.gust = gust.clamp(-fastest, fastest);
        intent.velocity.x += self.gust;
        intent.standing = false;
    }

    /// Adds the wind's vertical part. One that is stronger than gravity lifts a body off the ground.
    fn lift(&mut self, push: f64, senses: &Senses, intent: &mut Intent) {
        if intent.walking && push < -senses.tuning.gravity {
            self.take_off(intent);
            // Any slower, and the body would still count as on the ground.
            intent.velocity.y = intent.velocity.y.min(0.0) - 1.1 * LANDING_GAP / senses.tick;
        }
        if !intent.walking {
            let (now, fastest) = (intent.velocity.y, senses.tuning.max_fall_speed);
            let gain = (now + push * senses.tick).clamp(now.min(-fastest), now.max(fastest)) - now;
            intent.velocity.y += gain;
            self.momentum.add(Vector::y() * gain);
        }
    }
}
