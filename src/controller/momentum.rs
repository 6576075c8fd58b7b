//! Speed that the world gave and the buttons did not: a launch, a shove or a slide.
//!
//! It is kept in the air until something stops the body or the player steers against it.

use super::{CastHit, Ground, Intent, LANDING_GAP, Senses, along};
use crate::geometry::Vector;

/// Added to the friction of ice, so that a player on perfect ice can still get going.
const LEAST_GRIP: f64 = 0.005;

/// How fast a shoved player skids to a stop on firm ground, in px/s².
const SKID: f64 = 2200.0;

/// A knock that adds less than this is no shove, in px/s. Resting bodies jostle by less.
const LEAST_SHOVE: f64 = 30.0;

/// A mover that rises faster than this throws its rider when it slows, in px/s.
/// A slower one is a lift, and the rider stays on it through its turns.
pub(crate) const THROWING_LIFT: f64 = 600.0;

/// The horizontal speed, relative to the ground or to the platform last left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Momentum {
    pub speed: f64,
    /// The part of `speed` that is kept when the buttons are let go.
    given: f64,
    /// The part of the vertical speed that the world gave. It is upward, so never over 0.
    pub rise: f64,
    /// Whether the last tick was spent on ground that is not ice.
    was_gripping: bool,
}

impl Momentum {
    /// Changes the speed by one tick of steering towards `wanted`, by no more than `effort`.
    pub fn steer(&mut self, wanted: f64, effort: f64, footing: Option<Ground>, senses: &Senses) {
        let is_ice = footing.is_some_and(|ground| ground.material.is_ice());
        match footing {
            Some(ground) if is_ice => self.slide(wanted, effort, ground, senses),
            Some(_) => self.skid(wanted, effort, senses),
            None => self.coast(wanted, effort),
        }
        self.was_gripping = footing.is_some() && !is_ice;
        self.rise = match footing {
            Some(_) => 0.0,
            None => self.rise.max(senses.motion.velocity.y).min(0.0),
        };
    }

    fn coast(&mut self, wanted: f64, effort: f64) {
        let (way, is_against) = (self.given.signum(), wanted * self.given < 0.0);
        let goal = match (self.given == 0.0 || is_against, wanted == 0.0) {
            (true, _) => wanted,
            (false, true) => self.given,
            (false, false) => way * wanted.abs().max(way * self.speed),
        };
        self.speed = goal.clamp(self.speed - effort, self.speed + effort);
        if is_against {
            self.given = nearer_zero(self.given, self.speed);
        }
    }

    fn skid(&mut self, wanted: f64, effort: f64, senses: &Senses) {
        // A body that lands no faster than a run stops at once, as a run does, and does not skid.
        // Nor does one that is shoved the way that it is running, and no faster.
        let has_landed = !self.was_gripping && self.given.abs() <= senses.tuning.run_speed;
        if has_landed || (wanted * self.given > 0.0 && self.speed.abs() <= wanted.abs()) {
            self.given = 0.0;
        }
        let lost = (SKID * senses.tick).min(self.given.abs()) * self.given.signum();
        self.given -= lost;
        self.speed -= lost;
        self.coast(wanted, (effort - lost.abs()).max(0.0));
    }

    fn slide(&mut self, wanted: f64, effort: f64, ground: Ground, senses: &Senses) {
        let (tuning, before) = (senses.tuning, self.speed);
        let grip = tuning.ice_grip * (ground.material.friction + LEAST_GRIP) * senses.tick;
        let grip = grip.min(effort);
        let fastest = tuning.max_fall_speed.max(before.abs());
        let downhill = -ground.normal.x * ground.normal.y * senses.pull();
        let pulled = (before + downhill).clamp(-fastest, fastest);
        self.speed = wanted.clamp(pulled - grip, pulled + grip);
        if wanted * before > 0.0 {
            // Pressing the way that the body goes never brakes it. Only a climb can.
            let way = before.signum();
            self.speed = way * (way * self.speed).max(before.abs().min(way * pulled));
        }
        self.given = self.speed;
    }

    /// Whether the world has given the body any horizontal speed that it still has.
    pub fn is_given(&self) -> bool {
        self.given != 0.0
    }

    /// Whether the body is going faster than its legs would take it.
    pub fn is_hurtling(&self, senses: &Senses) -> bool {
        self.given.abs() > senses.tuning.top_speed()
    }

    /// Cancels `other` against the opposing part of the given speed, and returns what is left of
    /// `other`.
    ///
    /// A body held back on a moving platform has speed relative to it, but none relative to the
    /// world.
    pub fn cancel(&mut self, other: f64) -> f64 {
        let common = nearer_zero(self.given, -other);
        self.given -= common;
        self.speed -= common;
        other + common
    }

    /// Loses a share of the speed that the world gave.
    pub fn lose(&mut self, share: f64) {
        self.speed -= self.given * share;
        self.given -= self.given * share;
    }

    pub fn stop(&mut self) {
        (self.speed, self.given) = (0.0, 0.0);
    }

    /// Sets the speed that the legs give. What the world gave the same way is kept, if it is more.
    pub fn drive(&mut self, speed: f64) {
        if speed * self.given < 0.0 {
            self.given = 0.0;
        }
        self.speed = speed.abs().max(self.given.abs()).copysign(speed);
    }

    /// Limits the speed to `most`, which is signed in the direction of travel.
    pub fn limit(&mut self, most: f64) {
        self.speed = nearer_zero(self.speed, most);
        self.given = nearer_zero(self.given, most);
    }

    pub fn add(&mut self, velocity: Vector) {
        self.speed += velocity.x;
        self.given = match self.speed * velocity.x > 0.0 {
            true => nearer_zero(self.given + velocity.x, self.speed),
            false => nearer_zero(self.given, self.speed),
        };
        self.rise += velocity.y.min(0.0);
    }

    /// Applies a collision that left the horizontal speed at `got` instead of `asked`, in px/s.
    pub fn knock(&mut self, asked: f64, got: f64, run_speed: f64) {
        let shove = got - nearer_zero(asked, got);
        if shove.abs() >= LEAST_SHOVE || shove * self.given > 0.0 {
            self.given = nearer_zero(self.given, got) + shove;
            self.speed = got;
        } else {
            // A collision reduces the speed that the world gave. The part up to `run_speed` comes
            // from running, and is kept.
            self.given = nearer_zero(self.given, got);
            let legs = self.speed.clamp(-run_speed, run_speed);
            self.speed = legs + nearer_zero(self.speed - legs, got - legs);
        }
    }

    /// Takes in the upward part of a knock, where the vertical speed `asked` became `got`.
    pub fn lift(&mut self, asked: f64, got: f64) {
        if got < asked.min(0.0) - LEAST_SHOVE {
            self.rise = got;
        }
    }

    /// The vertical speed with which the ground throws a walking body in this tick, if it does.
    pub fn throw(&self, ground: Ground, intent: &Intent, senses: &Senses) -> Option<f64> {
        let slows = |next: Vector| next.y > ground.velocity.y + senses.pull();
        if ground.velocity.y < -THROWING_LIFT - 0.5 && senses.mover_velocity.is_some_and(slows) {
            return Some(ground.velocity.y);
        }
        // Too fast for the feet to follow the ground, the body flies off the top of a ramp.
        let (soles, step) = (
            senses.motion.position,
            along(ground.normal, intent.velocity.x * senses.tick),
        );
        let is_over_the_top = || {
            let below = Vector::y() * 1.5 * LANDING_GAP;
            let is_flatter = |hit: CastHit| hit.normal.y < ground.normal.y - 0.001;
            senses.cast(soles, step).is_none()
                && senses.cast(soles + step, below).is_none_or(is_flatter)
        };
        (self.is_hurtling(senses) && step.y < 0.0 && is_over_the_top())
            .then(|| ground.velocity.y + step.y / senses.tick - senses.pull())
    }
}

/// Whichever is nearer to 0, or 0 if they lie on both sides of it.
pub(crate) fn nearer_zero(a: f64, b: f64) -> f64 {
    b.clamp(a.min(0.0), a.max(0.0))
}
