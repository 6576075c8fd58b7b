//! The touch controls: a direction pad under the left thumb and the buttons under the right.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::f32::consts::TAU;

use macroquad::miniquad::TouchPhase;
use macroquad::prelude::{Rect, Vec2, screen_height, screen_width, vec2};

use super::buttons::{Button, Buttons, Reading};
use crate::app::paint;
use crate::app::theme::Theme;

/// The direction pad's radius, in logical pixels: about 2 cm on a phone.
const RADIUS: f32 = 68.0;
/// From the screen's edges to the controls.
const MARGIN: f32 = 22.0;
/// The controls lie within squares of this side, in the screen's bottom corners.
pub(crate) const THUMB_ROOM: f32 = MARGIN + 2.0 * RADIUS;

/// How opaque the plates under the controls are.
const PLATE: f32 = 0.5;

const JUMP_RADIUS: f32 = RADIUS * 0.7;
const EXTRA_RADIUS: f32 = RADIUS * 0.5;
/// The buttons that only some games have, action and attack, each with the way to it from jump.
const EXTRAS: [(Button, Vec2); 2] = [
    (Button::West, vec2(0.4, -0.92)),
    (Button::East, vec2(-0.6, -0.8)),
];

/// A finger keeps the job that it came down for, wherever it slides.
#[derive(Clone, Copy)]
enum Finger {
    Steers(Buttons),
    Jumps,
    /// It holds action or attack, and jumps too while it is slid onto that button, as a sprint needs.
    Acts {
        button: Button,
        jumps: bool,
    },
}

#[derive(Default)]
pub(super) struct Fingers {
    down: BTreeMap<u64, Finger>,
    /// The finger that came down last.
    latest: u64,
    pub reading: Reading,
    /// Which of action and attack were last drawn.
    pub extras: Cell<Buttons>,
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
        let to_jump = jump_centre(screen).distance(at);
        let extra = (self
            .shown_extras(screen)
            .map(|it| (it.0, it.1.distance(at))))
        .filter(|it| it.1 < to_jump.min(EXTRA_RADIUS * 1.8))
        .min_by(|a, b| a.1.total_cmp(&b.1));
        match (phase, self.down.get(&id)) {
            (TouchPhase::Started, _) if extra.is_some() => {
                let acts = extra.map(|(button, _)| Finger::Acts {
                    button,
                    jumps: false,
                });
                acts.and_then(|it| self.down.insert(id, it))
            }
            (TouchPhase::Moved, Some(&Finger::Acts { button, .. })) => {
                let jumps = to_jump < JUMP_RADIUS;
                self.down.insert(id, Finger::Acts { button, jumps })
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

    /// Each with its middle.
    fn shown_extras(&self, screen: Vec2) -> impl Iterator<Item = (Button, Vec2)> + use<> {
        let (shown, apart) = (self.extras.get(), JUMP_RADIUS + EXTRA_RADIUS + 6.0);
        let extras = EXTRAS.into_iter().filter(move |it| shown.has(it.0));
        extras.map(move |(button, way)| (button, jump_centre(screen) + way * apart))
    }

    /// The square round each control.
    pub fn covered(&self, screen: Vec2) -> Vec<Rect> {
        let extras = self.shown_extras(screen).map(|it| (it.1, EXTRA_RADIUS));
        let discs = extras.chain([
            (pad_centre(screen), RADIUS),
            (jump_centre(screen), JUMP_RADIUS),
        ]);
        let square =
            |(at, half): (Vec2, f32)| Rect::new(at.x - half, at.y - half, 2.0 * half, 2.0 * half);
        discs.map(square).collect()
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
                Finger::Acts { button, jumps } => {
                    held.set(*button, true);
                    held.set(Button::South, *jumps || held.has(Button::South));
                }
            }
        }
        self.reading.hold(held);
    }

    pub fn draw(&self, theme: &Theme) {
        let screen = vec2(screen_width(), screen_height());
        let light = |centre: Vec2, size: f32, button| {
            if self.reading.held.has(button) {
                theme.knob(centre, size * 2.6, theme.text.with_alpha(0.3));
            }
        };
        let chevron = |centre: Vec2, way: Vec2, size: f32, button| {
            light(centre, size, button);
            for side in [way.perp(), -way.perp()] {
                let (tip, tail) = (way * size / 2.0, (side - way / 2.0) * size);
                paint::stroke(centre + tip, centre + tail, size * 0.55, theme.text);
            }
        };
        let pad = pad_centre(screen);
        theme.knob(pad, RADIUS, theme.panel.with_alpha(PLATE));
        let ways = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];
        let buttons = [Button::Left, Button::Right, Button::Up, Button::Down];
        for (way, button) in ways.into_iter().zip(buttons) {
            chevron(pad + way * RADIUS * 0.64, way, 9.0, button);
        }
        let jump = jump_centre(screen);
        theme.knob(jump, JUMP_RADIUS, theme.panel.with_alpha(PLATE));
        chevron(jump, Vec2::NEG_Y, 17.0, Button::South);
        for (button, centre) in self.shown_extras(screen) {
            theme.knob(centre, EXTRA_RADIUS, theme.panel.with_alpha(PLATE));
            if button == Button::West {
                for shift in [-7.0, 7.0] {
                    chevron(centre + Vec2::X * shift, Vec2::X, 10.0, button);
                }
            } else {
                light(centre, 11.0, button);
                for ray in [0.0, 0.2, 0.4, 0.6, 0.8] {
                    let way = Vec2::from_angle((ray - 0.25) * TAU);
                    paint::stroke(centre, centre + way * 13.0, 5.5, theme.text);
                }
            }
        }
    }
}

fn jump_centre(screen: Vec2) -> Vec2 {
    let pad = pad_centre(screen);
    vec2(screen.x - pad.x, pad.y + RADIUS * 0.15)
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
            fingers.extras.get_mut().set(Button::West, has_action);
            fingers.follow(phase, 1, at, screen);
            [Button::West, Button::South].map(|button| fingers.reading.held.has(button))
        };
        let (action, jump) = (jump_centre(screen) + vec2(35.0, -80.0), jump_centre(screen));
        assert_eq!(touch(false, TouchPhase::Started, action), [false, true]);
        assert_eq!(touch(true, TouchPhase::Started, jump), [false, true]);
        assert_eq!(touch(true, TouchPhase::Started, action), [true, false]);
        assert_eq!(touch(true, TouchPhase::Moved, jump), [true, true]);
        assert_eq!(touch(true, TouchPhase::Moved, action), [true, false]);
    }

    #[test]
    fn on_a_narrow_phone_the_middle_of_each_button_presses_only_that() {
        let (screen, mut fingers) = (vec2(320.0, 568.0), Fingers::default());
        EXTRAS
            .iter()
            .for_each(|it| fingers.extras.get_mut().set(it.0, true));
        let presses = fingers.covered(screen).into_iter().map(|square| {
            fingers.follow(TouchPhase::Started, 1, square.center(), screen);
            let held = fingers.reading.held;
            Vec::from_iter(
                [Button::West, Button::East, Button::South]
                    .into_iter()
                    .filter(|it| held.has(*it)),
            )
        });
        let expected = [&[Button::West][..], &[Button::East], &[], &[Button::South]];
        assert_eq!(Vec::from_iter(presses), expected);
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
