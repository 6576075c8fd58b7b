//! Taking, climbing and leaving ladders.

use super::Input;
use super::controller::View;
use crate::geometry::{Rect, Vector};
use crate::map::Role;
use crate::physics::{Intent, TICK};

/// How far above a ladder's top a climb ends, in px, so that the body comes down onto it.
const CLEARANCE: f64 = 0.5;

/// The middle half of the body, which must be on the ladder.
fn grip(view: &View) -> Rect {
    let body = view.tuning.body_at(view.physics.motion().position);
    let inset = Vector::new(body.size().x / 4.0, CLEARANCE / 2.0);
    Rect {
        min: body.min + inset,
        max: body.max - inset,
    }
}

fn goes_on_below(view: &View) -> bool {
    let grip = grip(view);
    let below = Rect::new(grip.min.x, grip.max.y + 1.0, grip.size().x, 1.0);
    view.cells.holds(Role::Ladder, below)
}

/// Whether the player is on a ladder in this tick.
pub(super) fn is_held(input: Input, was_held: bool, view: &View) -> bool {
    let way = input.downwards();
    // With jump held, down means "drop".
    if !was_held && (way == 0.0 || (way > 0.0 && input.jump)) {
        return false;
    }
    match view.physics.motion().footing() {
        Some(ground) if way > 0.0 => ground.one_way && goes_on_below(view),
        Some(_) if way == 0.0 => false,
        _ => {
            view.cells.holds(Role::Ladder, grip(view))
                || (way > 0.0 && was_held && goes_on_below(view))
        }
    }
}

pub(super) fn climb(input: Input, view: &View, intent: &mut Intent) {
    let speed = view.tuning.climb_speed;
    intent.velocity = Vector::new(input.across(), input.downwards()) * speed;
    let (soles, half) = (view.physics.motion().position, view.tuning.body_width / 2.0);
    if let Some(ladder) = view.cells.ladder_in(grip(view)) {
        let to_top = ladder.min.y - CLEARANCE - soles.y;
        intent.velocity.y = intent.velocity.y.max(to_top / TICK);
    }
    // A climber edges wholly onto the ladder, so as to fit through the hole that it leads to.
    let beside = view.tuning.body_at(soles);
    let is_straight = intent.velocity.x == 0.0 && input.downwards() != 0.0;
    if let Some(ladder) = view.cells.ladder_in(beside).filter(|_| is_straight) {
        let slack = (ladder.size().x / 2.0 - half).max(0.0);
        let off = soles.x - ladder.centre().x;
        intent.velocity.x = ((off.clamp(-slack, slack) - off) / TICK).clamp(-speed, speed);
    }
    intent.gravity = 0.0;
    intent.standing = false;
    intent.dropping = intent.velocity.y > 0.0 && goes_on_below(view);
}
