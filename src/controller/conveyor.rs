//! The end of a conveyor, where the ground beyond would send the body straight back.

use super::{Controller, Ground, Intent, OFF_GRID, Senses, along};
use crate::geometry::Vector;

impl Controller {
    /// Holds the body still where two conveyors meet, or where it walks onto one that is faster
    /// than its legs. It would otherwise cross the joint one way and back in every two ticks.
    pub(super) fn rest_at_conveyors_end(
        &mut self,
        footing: Option<Ground>,
        senses: &Senses,
        intent: &mut Intent,
    ) {
        let is_conveyed = |ground: &Ground| intent.walking && ground.material.conveyor != 0.0;
        let Some(ground) = footing.filter(is_conveyed) else {
            return;
        };
        let (belt, legs) = (ground.conveyed().x, intent.velocity.x);
        let speed = belt + legs;
        let step = along(
            ground.normal,
            speed * senses.tick + OFF_GRID.copysign(speed),
        );
        let reach = Vector::y() * senses.tuning.snap_distance;
        let beyond = senses.cast(senses.motion.position + step, reach);
        if beyond.is_some_and(|it| (it.conveyed.x + legs) * speed < 0.0) {
            intent.velocity.x = -belt;
            // The conveyor is not moving the body, so a jump from here keeps none of its speed.
            self.drift -= belt;
        }
    }
}
