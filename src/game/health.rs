//! The player's health, and the hits that take it.

use super::{Event, Game, Input, ticks};
use crate::geometry::Vector;
use crate::physics::Harm;

/// For how long after a hit the player cannot steer, in seconds, so that it does knock them back.
const STUN: f64 = 0.2;

/// The upward speed of a knock, as a share of its speed backwards.
const LIFT: f64 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Health {
    /// Stored as health lost, so that a pickup which raises the maximum also gives the extra
    /// health.
    pub lost: u32,
    /// No hit counts before this tick, unless it kills outright.
    pub safe_until: u64,
    stunned_until: u64,
}

impl Game {
    pub(crate) fn is_spared(&self) -> bool {
        self.is_spared
    }

    /// What is left of the player's health while they live.
    pub(super) fn health_left(&self) -> u32 {
        self.played.health.saturating_sub(self.health.lost).max(1)
    }

    /// Takes a hit, and says whether it kills.
    pub(super) fn suffer(&mut self, harm: Harm) -> bool {
        let Some(damage) = harm.damage else {
            return true;
        };
        if self.tick() < self.health.safe_until || self.talk.is_some() {
            return false;
        } else if damage >= self.health_left() {
            return true;
        }
        let after = |seconds: f64| self.tick() + u64::from(ticks(seconds));
        self.health = Health {
            lost: self.health.lost + damage,
            safe_until: after(self.played.safe_time) + 1,
            stunned_until: after(if self.played.knockback > 0.0 {
                STUN
            } else {
                0.0
            }),
        };
        if self.played.knockback > 0.0 {
            let (motion, controller) = (self.physics.motion(), self.physics.controller());
            // If the harm is centred on the player, knock them backwards from the way they face.
            let apart = motion.position.x - harm.from.x;
            let is_rightwards = if apart.abs() > 1.0 {
                apart > 0.0
            } else {
                controller.faces_left
            };
            let knock = Vector::new(if is_rightwards { 1.0 } else { -1.0 }, -LIFT);
            let (from, to) = (motion.free_velocity(), knock * self.played.knockback);
            (self.physics.controller_mut()).set_velocity(from, to, &self.played);
        }
        self.tell(Event::Hurt);
        false
    }

    /// The buttons that count, just after a hit.
    pub(super) fn unless_stunned(&self, input: Input) -> Input {
        match self.tick() < self.health.stunned_until {
            true => Input {
                left: false,
                right: false,
                up: false,
                down: false,
                ..input
            },
            false => input,
        }
    }
}
