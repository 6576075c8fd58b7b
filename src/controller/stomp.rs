//! The bounce off an enemy.

use super::{Controller, Input, Intent, MoveEvent, Senses};

impl Controller {
    /// Makes the body bounce in the next step, as off an enemy. With jump held it is a whole jump.
    pub fn stomp(&mut self) {
        self.has_stomped = true;
    }

    /// Starts the bounce that is due, if one is. With jump held, it is a whole jump.
    pub(super) fn bounce_off_enemy(
        &mut self,
        input: Input,
        senses: &Senses,
        intent: &mut Intent,
        events: &mut Vec<MoveEvent>,
    ) -> bool {
        if !std::mem::take(&mut self.has_stomped) {
            return false;
        }
        let share = if input.jump {
            1.0
        } else {
            senses.tuning.stomp_bounce
        };
        let speed = share * senses.tuning.jump_speed;
        events.push(MoveEvent::Bounced { speed });
        self.take_off(intent);
        intent.velocity.y = -speed;
        (self.jumping, self.ledge_age) = (input.jump, None);
        self.jump_press.spend();
        self.air_jumps.land();
        self.dash.refill();
        self.wall_jump.refill();
        true
    }
}
