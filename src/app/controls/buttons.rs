//! The buttons of a gamepad, which the touch controls also stand in for.

/// The face buttons are named by where they lie, since makers letter them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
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
