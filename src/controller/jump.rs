//! Leaving the ground by a jump, a drop or a bounce, choosing among the jumps, and shaping the arc.

use super::{Controller, Input, Intent, MoveEvent, Senses, press};
use crate::body::BodyShape;
use crate::geometry::Vector;
use crate::tuning::Tuning;

/// A bounce slower than this is no bounce, in px/s. It would rise about 3 px.
const LEAST_BOUNCE: f64 = 120.0;

/// The downward speed that starts a drop through a platform, in px/s: a pixel a tick.
const DROP_SPEED: f64 = 60.0;

/// A body that rises more slowly than this is on its way down, in px/s. It is not 0, since many
/// arcs pass through exactly 0, and rounding must not decide.
pub(super) const LEVEL: f64 = 0.31;

impl Controller {
    /// Starts a jump, a bounce or a drop, and says whether it did.
    ///
    /// A press goes to the best jump that it can have: from the ground, even if that means
    /// waiting for a landing, then off a wall, and last in the air.
    pub(super) fn launch(
        &mut self,
        input: Input,
        senses: &Senses,
        intent: &mut Intent,
        events: &mut Vec<MoveEvent>,
    ) -> bool {
        let (motion, tuning) = (senses.motion, senses.tuning);
        let jumps = self.jump_press.is_waiting() && self.has_ground_to_jump_from(senses);
        let drops =
            jumps && input.down && (self.climbing || motion.ground.is_some_and(|it| it.one_way));
        let speed = self.jump_speed(tuning);
        let bounces = self.rebound >= LEAST_BOUNCE && (!jumps || self.rebound > speed);
        let lift = motion.ground.map_or(0.0, |ground| ground.velocity.y);
        intent.velocity.y = if drops {
            lift.max(0.0) + DROP_SPEED
        } else if bounces {
            events.push(MoveEvent::Bounced {
                speed: self.rebound,
            });
            // Add one tick of gravity, or a surface with `bounce` 1 would lose height each time.
            lift - self.rebound - senses.pull()
        } else if jumps {
            events.push(MoveEvent::Jumped);
            // A jump just after a throw adds its speed to the throw's, as a jump just before it
            // would.
            let lift = lift.min(self.momentum.rise);
            self.momentum.rise = lift;
            lift - speed
        } else if let Some((kind, speed)) = self.jump_in_flight(senses, intent) {
            events.extend([MoveEvent::Jumped, kind]);
            intent.velocity.y.min(-speed)
        } else {
            return false;
        };
        self.take_off(intent);
        intent.dropping = drops;
        self.jumping = !drops && !bounces;
        self.jump_press.spend();
        self.ledge_age = None;
        true
    }

    /// The upward speed that a jump would start with now.
    fn jump_speed(&self, tuning: &Tuning) -> f64 {
        // Running at a wall is no run-up.
        let run_up = f64::from(!self.pushing) * self.momentum.speed.abs();
        tuning.jump_speed + tuning.run_jump * run_up
    }

    fn has_ground_to_jump_from(&self, senses: &Senses) -> bool {
        let motion = senses.motion;
        // The sensor finds ground a moment early. If the press can be buffered, wait for the real
        // landing and do not jump from mid-air.
        let can_wait = press::patience(senses) > 0;
        let is_sensed = motion.ground.is_some_and(|ground| {
            let closing = motion.velocity.y - ground.velocity.y;
            let lands_now = ground.gap <= closing * senses.tick + 1.0;
            // Sensed ground that the feet are not on does not count, unless it is moving ground
            // that has just dropped away from them.
            let is_early = motion.footing().is_none()
                && (closing > -LEVEL || ground.velocity == Vector::zeros());
            !(self.launched || (lands_now && can_wait) || is_early)
        });
        self.climbing || self.ledge_age.is_some() || is_sensed
    }

    /// Spends a waiting press on a wall jump or an air jump. Gives which, and its upward speed.
    fn jump_in_flight(&mut self, senses: &Senses, intent: &mut Intent) -> Option<(MoveEvent, f64)> {
        let (tuning, speed) = (senses.tuning, self.jump_speed(senses.tuning));
        let wall = self.wall_jump.wall();
        let in_air = self.air_jumps.is_worth_it(speed, intent, tuning);
        if !self.jump_press.is_waiting()
            || senses.medium.is_water()
            || (wall.is_none() && !in_air)
            || lands_safely_within(self.jump_press.ticks_left(senses), senses, intent)
        {
            return None;
        }
        if let Some(side) = wall {
            self.jump_off_wall(side, senses, intent);
            return Some((MoveEvent::WallJumped, tuning.jump_speed));
        }
        self.air_jumps.spend();
        self.wall_jump.end();
        Some((MoveEvent::AirJumped, speed))
    }

    /// Cuts a jump whose button is let go, lets a held one hang at its top, and hurries a fall.
    pub(super) fn shape_arc(&mut self, input: Input, tuning: &Tuning, intent: &mut Intent) {
        let is_supported = self.climbing || intent.walking;
        if self.jumping && !self.launched {
            let rise = &mut intent.velocity.y;
            self.jumping = input.jump && !is_supported;
            if self.jumping && tuning.apex_hang && rise.abs() < tuning.apex_speed {
                intent.gravity = tuning.apex_gravity;
            } else if !input.jump && !is_supported && tuning.variable_jump && *rise < 0.0 {
                // Letting go cuts only the jump's own speed, and not what a throw or a lift added.
                *rise = (*rise * tuning.jump_cut).min(self.momentum.rise);
            }
        }
        if !is_supported && intent.velocity.y > -LEVEL {
            intent.gravity *= tuning.fall_gravity;
        }
    }
}

/// Whether the body, on its present course, will land within `ticks` without meeting a hazard.
fn lands_safely_within(ticks: u32, senses: &Senses, intent: &Intent) -> bool {
    let (tuning, soles) = (senses.tuning, senses.motion.position);
    if ticks == 0 || intent.velocity.y <= LEVEL {
        return false;
    }
    let pull = senses.pull() * tuning.fall_gravity;
    let speeds = (1..=ticks).map(|tick| intent.velocity.y + pull * f64::from(tick));
    let fall: f64 = speeds.map(|speed| speed.min(tuning.max_fall_speed)).sum();
    let down = Vector::y() * fall * senses.tick;
    let across = Vector::x() * intent.velocity.x * f64::from(ticks) * senses.tick;
    // A body that is against a wall comes straight down.
    let is_ground = |normal| senses.slope.is_walkable(normal);
    let landing = [down + across, down].into_iter().find_map(|way| {
        let hit = senses.cast(soles, way);
        (hit.is_none_or(|hit| is_ground(hit.normal))).then(|| Some(soles + way * hit?.fraction))
    });
    landing.flatten().is_some_and(|landing| {
        let shape = BodyShape::square(tuning);
        !senses.is_deadly(shape.bounds(soles).union(shape.bounds(landing)))
    })
}
