//! Hanging from a joint: the body swings as any other would, and steering pumps it.

use super::{Controller, Input, Intent, Senses};

/// How hard steering pushes a hanging body, as a share of gravity. Held one way, it leans a rope
/// by 11°. The legs' full speed would hold the rope out level.
const PUMP: f64 = 0.2;

impl Controller {
    /// Says whether the body may jump from the joint that it has just been freed of.
    pub(crate) fn let_go(&mut self, may_jump: bool) {
        self.was_hanging = may_jump;
        if !may_jump {
            (self.ledge_age, self.jump_press.was_held) = (None, true);
        }
    }

    /// Overrules the run and the shape of the arc, which would each add energy or take it.
    pub(super) fn swing(&mut self, input: Input, senses: &Senses, intent: &mut Intent) {
        if !senses.motion.hanging || self.launched || self.climbing {
            return;
        }
        let mut velocity = senses.motion.velocity;
        velocity.x += input.across() * PUMP * senses.pull() - self.gust;
        self.momentum.stop();
        self.momentum.add(velocity);
        (self.drift, self.jumping) = (0.0, false);
        (intent.velocity, intent.gravity) = (velocity, 1.0);
        intent.fastest_fall = f64::INFINITY;
    }
}
