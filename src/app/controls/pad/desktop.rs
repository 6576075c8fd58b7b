//! Gamepads on Windows and macOS, through gilrs.

use gilrs::{Axis, Button as Key, Gamepad, Gilrs};

use crate::app::controls::buttons::{Button, Buttons, Reading};

const BUTTONS: [(Key, Button); 14] = [
    (Key::DPadLeft, Button::Left),
    (Key::DPadRight, Button::Right),
    (Key::DPadUp, Button::Up),
    (Key::DPadDown, Button::Down),
    (Key::South, Button::South),
    (Key::East, Button::East),
    (Key::West, Button::West),
    (Key::North, Button::North),
    (Key::Start, Button::Start),
    (Key::Select, Button::Select),
    (Key::LeftTrigger, Button::LeftBumper),
    (Key::RightTrigger, Button::RightBumper),
    (Key::LeftTrigger2, Button::LeftTrigger),
    (Key::RightTrigger2, Button::RightTrigger),
];

pub(crate) struct Pads {
    gilrs: Option<Gilrs>,
    reading: Reading,
}

impl Pads {
    pub fn new() -> Self {
        Self {
            gilrs: Gilrs::new().ok(),
            reading: Reading::default(),
        }
    }

    pub fn read(&mut self) -> Reading {
        if let Some(gilrs) = &mut self.gilrs {
            while gilrs.next_event().is_some() {
                let all = gilrs.gamepads().map(|(_, pad)| held(pad));
                (self.reading).hold(all.fold(Buttons::default(), Buttons::with));
            }
        }
        self.reading.take()
    }
}

fn held(pad: Gamepad<'_>) -> Buttons {
    let mut buttons = Buttons::default();
    for (key, button) in BUTTONS {
        buttons.set(button, pad.is_pressed(key));
    }
    let (x, up) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
    buttons.with(Buttons::of_stick(x, -up))
}
