//! The seven buttons.

use std::fmt;
use std::str::FromStr;

use crate::names::{Synonyms, UnknownName, choose_with};

/// Each button, with the moves that it makes.
const MOVES: &Synonyms = &[
    ("action", &["dash", "sprint", "run"]),
    ("attack", &["shoot", "fire", "throw"]),
    ("up", &["climb"]),
    ("down", &["drop", "duck", "crouch"]),
    ("jump", &["swim", "space"]),
];

/// The buttons held during one tick.
///
/// Start from [`Input::default`] and set fields, or parse one: `"right jump".parse()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// Runs left.
    pub left: bool,
    /// Runs right.
    pub right: bool,
    /// Takes a ladder and climbs it.
    pub up: bool,
    /// Climbs down a ladder. With `jump`, it drops through a one-way platform.
    pub down: bool,
    /// A jump starts when this goes down, and is cut short when it is let go.
    pub jump: bool,
    /// A press dashes and a hold sprints, if the tuning has those moves.
    pub action: bool,
    /// Sends shots while it is held, if the tuning has them.
    pub attack: bool,
}

impl Input {
    const NAMES: [&str; 7] = ["left", "right", "up", "down", "jump", "action", "attack"];

    fn buttons(&mut self) -> [&mut bool; 7] {
        [
            &mut self.left,
            &mut self.right,
            &mut self.up,
            &mut self.down,
            &mut self.jump,
            &mut self.action,
            &mut self.attack,
        ]
    }

    /// -1 for left, 1 for right, and 0 for both or neither.
    pub(super) fn across(self) -> f64 {
        f64::from(i8::from(self.right) - i8::from(self.left))
    }

    /// -1 for up, 1 for down, and 0 for both or neither.
    pub(super) fn downwards(self) -> f64 {
        f64::from(i8::from(self.down) - i8::from(self.up))
    }
}

impl FromStr for Input {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let mut input = Self::default();
        let words = text.split(|it: char| it.is_whitespace() || matches!(it, ',' | '+'));
        for word in words.filter(|word| !word.is_empty()) {
            *input.buttons()[choose_with("button", word, &Self::NAMES, MOVES)?] = true;
        }
        Ok(input)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut input = *self;
        let held = input.buttons().into_iter().zip(Self::NAMES);
        let names: Vec<_> = held
            .filter_map(|(held, name)| held.then_some(name))
            .collect();
        f.write_str(&names.join(" "))
    }
}
