//! Gamepads in the browser, in the Gamepad API's standard layout.

use crate::app::controls::buttons::{Button, Buttons, Reading};
use crate::app::page;

const BUTTONS: [(u32, Button); 14] = [
    (14, Button::Left),
    (15, Button::Right),
    (12, Button::Up),
    (13, Button::Down),
    (0, Button::South),
    (1, Button::East),
    (2, Button::West),
    (3, Button::North),
    (9, Button::Start),
    (8, Button::Select),
    (4, Button::LeftBumper),
    (5, Button::RightBumper),
    (6, Button::LeftTrigger),
    (7, Button::RightTrigger),
];

pub(crate) struct Pads(Reading);

impl Pads {
    pub fn new() -> Self {
        Self(Reading::default())
    }

    pub fn read(&mut self) -> Reading {
        let down = page::pad_buttons();
        let mut buttons = Buttons::default();
        for (index, button) in BUTTONS {
            buttons.set(button, down >> index & 1 == 1);
        }
        let stick = Buttons::of_stick(page::pad_axis(0), page::pad_axis(1));
        self.0.hold(buttons.with(stick));
        self.0.take()
    }
}
