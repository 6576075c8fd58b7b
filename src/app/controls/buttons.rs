//! The buttons of a gamepad, which the touch controls also stand in for.

use serde::{Deserialize, Serialize};

use crate::project::words::Word;

/// The face buttons are named by where they lie, since makers letter them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Button {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    Start,
    Select,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
}

impl Button {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 14] = {
        use Button::*;
        [
            Left, Right, Up, Down, South, East, West, North, Start, Select,
            LeftBumper, RightBumper, LeftTrigger, RightTrigger,
        ]
    };

    /// What a sign calls it.
    pub fn word(self) -> Word {
        match self {
            Self::Left => Word::WayLeft,
            Self::Right => Word::WayRight,
            Self::Up => Word::WayUp,
            Self::Down => Word::WayDown,
            Self::South => Word::PadBottom,
            Self::East => Word::PadRight,
            Self::West => Word::PadLeft,
            Self::North => Word::PadTop,
            Self::Start => Word::PadStart,
            Self::Select => Word::PadSelect,
            Self::LeftBumper => Word::PadLeftBumper,
            Self::RightBumper => Word::PadRightBumper,
            Self::LeftTrigger => Word::PadLeftTrigger,
            Self::RightTrigger => Word::PadRightTrigger,
        }
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Buttons(u16);

impl Buttons {
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn set(&mut self, button: Button, down: bool) {
        self.0 = self.0 & !(1 << button as u16) | u16::from(down) << button as u16;
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The directions of a stick whose axes run from -1 to 1, y down.
    pub fn of_stick(x: f32, y: f32) -> Self {
        /// How far it must lean sideways: past the drift of a worn stick.
        const SIDEWAYS: f32 = 0.35;
        /// Up and down need more, so that a run does not grab ladders or drop through platforms.
        const UPRIGHT: f32 = 0.6;
        let mut buttons = Self::default();
        buttons.set(Button::Left, x < -SIDEWAYS);
        buttons.set(Button::Right, x > SIDEWAYS);
        buttons.set(Button::Up, y < -UPRIGHT);
        buttons.set(Button::Down, y > UPRIGHT);
        buttons
    }
}

/// What a device did during a frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub held: Buttons,
    /// These went down, though they may be up again.
    pub pressed: Buttons,
}

impl Reading {
    /// Follows one change of the buttons.
    pub fn hold(&mut self, held: Buttons) {
        self.pressed = self.pressed.with(held.without(self.held));
        self.held = held;
    }

    /// Ends the frame.
    pub fn take(&mut self) -> Self {
        let pressed = std::mem::take(&mut self.pressed);
        Self { pressed, ..*self }
    }
}
