//! The lab's tools, with their keys and what they are called.

use macroquad::prelude::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    List,
    Swap,
    Ghost,
    Free,
    Outlines,
    Arcs,
    Panel,
    /// Hands the keyboard to the panel.
    Enter,
    Pause,
    Step,
    Slow,
    Rewind,
    Blind,
    /// An answer in the blind test: an index into its choices.
    Guess(usize),
}

/// Each tool with its key, and its meaning if the list of tools has it.
#[rustfmt::skip]
pub(super) const TOOLS: [(Tool, KeyCode, &str); 16] = [
    (Tool::Swap, KeyCode::Tab, "Swap the physics: engine, stepper, tutorial"),
    (Tool::Ghost, KeyCode::G, "Ghost: another physics on the same input"),
    (Tool::Free, KeyCode::F, "The ghost runs free, or rejoins on landing"),
    (Tool::Outlines, KeyCode::O, "Outlines, body, sensor and contacts"),
    (Tool::Arcs, KeyCode::J, "The jumps that are possible from here"),
    (Tool::Panel, KeyCode::T, "Tuning panel and plots"),
    (Tool::Pause, KeyCode::P, "Pause"),
    (Tool::Step, KeyCode::Period, "Step one tick"),
    (Tool::Rewind, KeyCode::Comma, "Hold to rewind; if paused, back one tick"),
    (Tool::Slow, KeyCode::M, "Slow motion"),
    (Tool::Blind, KeyCode::B, "Blind test: engine or stepper?"),
    (Tool::List, KeyCode::F1, "Close this list"),
    (Tool::Enter, KeyCode::I, ""),
    (Tool::List, KeyCode::H, ""),
    (Tool::Guess(0), KeyCode::Key1, ""),
    (Tool::Guess(1), KeyCode::Key2, ""),
];

impl Tool {
    pub fn key(self) -> Option<KeyCode> {
        TOOLS.iter().find(|it| it.0 == self).map(|it| it.1)
    }

    /// Whether it moves the buttons about, so that a double click's second half must be dropped.
    pub fn moves_buttons(self) -> bool {
        matches!(
            self,
            Self::List | Self::Panel | Self::Pause | Self::Blind | Self::Guess(_)
        )
    }
}
