//! The touch controls: a direction pad under the left thumb and jump and action under the right.

use std::cell::Cell;
use std::collections::BTreeMap;

use macroquad::miniquad::TouchPhase;
use macroquad::prelude::{Vec2, screen_height, screen_width, vec2};

use super::buttons::{Button, Buttons, Reading};
use crate::app::paint::{self, CREAM, INK};

/// The direction pad's radius, in logical pixels: about 2 cm on a phone.
const RADIUS: f32 = 68.0;
/// From the screen's edges to the controls.
const MARGIN: f32 = 22.0;
/// The controls lie within squares of this side, in the screen's bottom corners.
pub(crate) const THUMB_ROOM: f32 = MARGIN + 2.0 * RADIUS;

const JUMP_RADIUS: f32 = RADIUS * 0.7;
const ACTION_RADIUS: f32 = RADIUS * 0.5;

/// A finger keeps the job that it came down for, wherever it slides.
#[derive(Clone, Copy)]
enum Finger {
    Steers(Buttons),
    Jumps,
    /// It holds `action`, and jumps too while it is slid onto that button, as a sprint needs.
    Acts {
        jumps: bool,
    },
}

#[derive(Default)]
pub(super) struct Fingers {
    down: BTreeMap<u64, Finger>,
    /// The finger that came down last.
    latest: u64,
    pub reading: Reading,
    /// Whether a button for `action` was last drawn.
    pub has_action: Cell<bool>,
}

impl Fingers {
    /// Each half of the screen counts, below its top third, so that a thumb need not aim.
    pub fn follow(&mut self, phase: TouchPhase, id: u64, at: Vec2, screen: Vec2) {
        let lean = (at - pad_centre(screen)) / (RADIUS * 0.55);
        let lean = lean.clamp_length_max(1.0);
        let steers = Finger::Steers(Buttons::of_stick(lean.x, lean.y));
        if phase == TouchPhase::Started {
            self.latest = id;
        }
        let [to_jump, to_action] = [jump_centre, action_centre].map(|it| it(screen).distance(at));
        let is_on_action = self.has_action.get() && to_action < to_jump.min(ACTION_RADIUS * 1.8);
        match (phase, self.down.get(&id)) {
            (TouchPhase::Started, _) if is_on_action => {
                self.down.insert(id, Finger::Acts { jumps: false })
            }
            (TouchPhase::Moved, Some(Finger::Acts { .. })) => {
                let jumps = to_jump < JUMP_RADIUS;
                self.down.insert(id, Finger::Acts { jumps })
            }
            (TouchPhase::Started, _) if at.y < screen.y / 3.0 => None,
            (TouchPhase::Started, _) if at.x > screen.x / 2.0 => {
                self.down.insert(id, Finger::Jumps)
            }
            (TouchPhase::Started, _) | (TouchPhase::Moved, Some(Finger::Steers(_))) => {
                self.down.insert(id, steers)
            }
            (TouchPhase::Moved, _) => None,
            (TouchPhase::Ended | TouchPhase::Cancelled, _) => self.down.remove(&id),
        };
        self.sum_up();
    }

    /// Takes the job from the finger that came down last, because it was meant for a menu.
    pub fn spend_latest(&mut self) {
        self.down.remove(&self.latest);
        self.sum_up();
    }

    fn sum_up(&mut self) {
        let mut held = Buttons::default();
        for finger in self.down.values() {
            match finger {
                Finger::Steers(directions) => held = held.with(*directions),
                Finger::Jumps => held.set(Button::South, true),
                Finger::Acts { jumps } => {
                    held.set(Button::West, true);
                    held.set(Button::South, *jumps || held.has(Button::South));
                }
            }
        }
        self.reading.hold(held);
    }

    pub fn draw(&self) {
        let screen = vec2(screen_width(), screen_height());
        let chevron = |centre: Vec2, way: Vec2, size: f32, button| {
            let lit = self.reading.held.has(button);
            if lit {
                paint::disc(centre, size * 2.6, CREAM.with_alpha(0.3));
            }
            for side in [way.perp(), -way.perp()] {
                let (tip, tail) = (way * size / 2.0, (side - way / 2.0) * size);
                paint::stroke(centre + tip, centre + tail, size * 0.55, CREAM);
            }
        };
        let pad = pad_centre(screen);
        paint::disc(pad, RADIUS, INK.with_alpha(0.35));
        let ways = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];
        let buttons = [Button::Left, Button::Right, Button::Up, Button::Down];
        for (way, button) in ways.into_iter().zip(buttons) {
            chevron(pad + way * RADIUS * 0.64, way, 9.0, button);
        }
        let (jump, action) = (jump_centre(screen), action_centre(screen));
        paint::disc(jump, JUMP_RADIUS, INK.with_alpha(0.35));
        chevron(jump, Vec2::NEG_Y, 17.0, Button::South);
        if self.has_action.get() {
            paint::disc(action, ACTION_RADIUS, INK.with_alpha(0.35));
            for shift in [-7.0, 7.0] {
                chevron(action + Vec2::X * shift, Vec2::X, 10.0, Button::West);
            }
        }
    }
}

fn jump_centre(screen: Vec2) -> Vec2 {
    let pad = pad_centre(screen);
    vec2(screen.x - pad.x, pad.y + RADIUS * 0.15)
}

/// Above the jump button, and out towards the screen's edge.
fn action_centre(screen: Vec2) -> Vec2 {
    jump_centre(screen) + vec2(0.4, -0.92) * (JUMP_RADIUS + ACTION_RADIUS + 6.0)
}

fn pad_centre(screen: Vec2) -> Vec2 {
    vec2(MARGIN + RADIUS, screen.y - MARGIN - RADIUS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thumb_slides_from_right_to_left_while_the_other_taps_jump() {
        let screen = vec2(800.0, 400.0);
        let (pad, mut fingers) = (pad_centre(screen), Fingers::default());
        fingers.follow(TouchPhase::Started, 1, pad + vec2(40.0, 8.0), screen);
        assert_eq!(fingers.reading.take().held, Buttons::of_stick(1.0, 0.0));

        fingers.follow(TouchPhase::Moved, 1, pad - vec2(40.0, 8.0), screen);
        fingers.follow(TouchPhase::Started, 2, vec2(700.0, 300.0), screen);
        fingers.follow(TouchPhase::Ended, 2, vec2(700.0, 300.0), screen);
        let reading = fingers.reading.take();
        assert_eq!(reading.held, Buttons::of_stick(-1.0, 0.0));
        assert!(reading.pressed.has(Button::South));
    }

    #[test]
    fn a_thumb_on_action_can_roll_onto_jump_and_is_only_a_jump_in_a_game_without_action() {
        let (screen, mut fingers) = (vec2(800.0, 400.0), Fingers::default());
        let mut touch = |has_action, phase, at| {
            fingers.has_action.set(has_action);
            fingers.follow(phase, 1, at, screen);
            [Button::West, Button::South].map(|button| fingers.reading.held.has(button))
        };
        let (action, jump) = (action_centre(screen), jump_centre(screen));
        assert_eq!(touch(false, TouchPhase::Started, action), [false, true]);
        assert_eq!(touch(true, TouchPhase::Started, jump), [false, true]);
        assert_eq!(touch(true, TouchPhase::Started, action), [true, false]);
        assert_eq!(touch(true, TouchPhase::Moved, jump), [true, true]);
        assert_eq!(touch(true, TouchPhase::Moved, action), [true, false]);
    }

    #[test]
    fn the_finger_that_closes_a_menu_does_not_steer() {
        let (screen, mut fingers) = (vec2(800.0, 400.0), Fingers::default());
        fingers.follow(TouchPhase::Started, 7, vec2(380.0, 200.0), screen);
        fingers.spend_latest();
        fingers.follow(TouchPhase::Moved, 7, vec2(382.0, 200.0), screen);
        assert!(fingers.reading.take().held.is_empty());
    }
}
