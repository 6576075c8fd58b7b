//! What the body does about the thing that is in its way in this tick.

use super::assists::{self, Ahead};
use super::{Controller, Ground, Input, Intent, Senses, nearer_zero};
use crate::geometry::Vector;

impl Controller {
    pub(super) fn meet_obstacles(
        &mut self,
        input: Input,
        footing: Option<Ground>,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        (self.pushing, self.leaning) = (false, false);
        let wall = match footing.filter(|_| intent.walking) {
            Some(ground) => self.meet_on_foot(ground, senses, intent),
            None => self.meet_in_flight(input, senses, intent),
        };
        // The engine learns that a wall has stopped it a tick later than the stepper does. With
        // inertia that tick would show, so both stop by this look ahead.
        let wall = wall.filter(|_| senses.has_inertia());
        // A wall that moves away only slows the body to its own speed.
        self.wall_ahead = wall.map(|speed| nearer_zero(intent.velocity.x, speed));
    }

    /// Steps over a lip or slows to push a crate. If a wall will stop the body, gives that wall's
    /// speed over the ground.
    fn meet_on_foot(
        &mut self,
        ground: Ground,
        senses: &Senses,
        intent: &mut Intent,
    ) -> Option<f64> {
        let (tuning, speed) = (senses.tuning, intent.velocity.x);
        if speed == 0.0 {
            return None;
        }
        match assists::ahead(senses, ground, speed * senses.tick) {
            Ahead::Lip(lift) => intent.nudge = lift,
            Ahead::Crate if !self.momentum.is_hurtling(senses) && !self.dash.is_on() => {
                (self.pushing, self.leaning) = (true, tuning.has_inertia());
                intent.velocity.x = speed.clamp(-tuning.push_speed, tuning.push_speed);
                if self.leaning {
                    self.momentum.limit(intent.velocity.x);
                }
            }
            Ahead::Wall(wall) => return Some(wall.velocity.x - ground.velocity.x),
            Ahead::Crate | Ahead::Clear => {}
        }
        None
    }

    /// Slips past a corner or into an opening. If a wall will stop the body, gives its speed.
    fn meet_in_flight(&self, input: Input, senses: &Senses, intent: &mut Intent) -> Option<f64> {
        let tuning = senses.tuning;
        let by = Vector::new(intent.velocity.x, intent.fall_speed(tuning)) * senses.tick;
        if tuning.corner_slip && intent.velocity.y < 0.0 {
            intent.nudge = assists::slip_past_corner(senses, by).unwrap_or_default();
        }
        let seeks_opening = tuning.enter_openings && by.y > 0.0 && by.x * input.across() > 0.0;
        if by.x == 0.0 || !(seeks_opening || senses.has_inertia()) {
            return None;
        }
        let ahead = senses.touch(senses.motion.position + intent.nudge, Vector::x() * by.x);
        let wall = ahead.filter(|hit| !senses.slope.is_walkable(hit.normal))?;
        let way_past = if self.dash.is_on() && tuning.corner_slip {
            assists::slip_past_wall(senses, by.x)
        } else if seeks_opening {
            assists::enter_opening(senses, by, wall)
        } else {
            None
        };
        intent.nudge += way_past.unwrap_or_default();
        (way_past.is_none() && !wall.loose).then_some(wall.velocity.x)
    }
}
