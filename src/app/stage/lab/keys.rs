//! The lab's keys, and the help that lists them.

use macroquad::prelude::{KeyCode, Rect, screen_height, screen_width, vec2};

use super::super::messages::text_size;
use crate::app::controls::Controls;
use crate::app::paint;
use crate::app::paint::{CREAM, GOLD, INK};
use crate::app::text::{Font, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Help,
    Swap,
    Ghost,
    Free,
    Outlines,
    Arcs,
    Panel,
    Pause,
    Step,
    Slow,
    Rewind,
    Blind,
    /// An answer in the blind test: an index into its choices.
    Guess(usize),
}

/// Each tool with its key, and its meaning if the help lists it.
#[rustfmt::skip]
pub(super) const KEYS: [(Tool, KeyCode, &str); 15] = [
    (Tool::Swap, KeyCode::Tab, "Swap the physics: engine, stepper, tutorial"),
    (Tool::Ghost, KeyCode::G, "Ghost: another physics on the same input"),
    (Tool::Free, KeyCode::F, "The ghost runs free, or rejoins at each landing"),
    (Tool::Outlines, KeyCode::O, "Outlines, body, sensor, contacts and friction"),
    (Tool::Arcs, KeyCode::J, "The jumps that are possible from here"),
    (Tool::Panel, KeyCode::T, "Tuning panel and plots"),
    (Tool::Pause, KeyCode::P, "Pause"),
    (Tool::Step, KeyCode::Period, "Step one tick"),
    (Tool::Rewind, KeyCode::Comma, "Hold to rewind; while paused, back one tick"),
    (Tool::Slow, KeyCode::M, "Slow motion"),
    (Tool::Blind, KeyCode::B, "Blind test: engine or stepper?"),
    (Tool::Help, KeyCode::F1, "Close this list"),
    (Tool::Help, KeyCode::H, ""),
    (Tool::Guess(0), KeyCode::Key1, ""),
    (Tool::Guess(1), KeyCode::Key2, ""),
];

pub(super) fn draw_help(font: &Font, controls: &Controls) {
    let listed = || KEYS.iter().filter(|(_, _, meaning)| !meaning.is_empty());
    let text = text_size();
    let row = text * 1.7;
    let widest = (listed().map(|entry| font.width(entry.2, text))).fold(0.0, f32::max);
    let size = vec2(widest + text * 6.5, row * (listed().count() as f32 + 2.3));
    let corner = (vec2(screen_width(), screen_height()) - size) / 2.0;
    let plate = Rect::new(corner.x, corner.y, size.x, size.y);
    paint::panel(plate, text, INK.with_alpha(0.93));
    let title = Style::new(text * 1.3, CREAM).bold().centred();
    font.draw("Lab tools", corner + vec2(size.x / 2.0, row), title);
    for (line, (_, key, meaning)) in listed().enumerate() {
        let at = corner + vec2(text * 2.7, row * (line as f32 + 2.3));
        let cap = Rect::new(
            at.x - text * 1.3,
            at.y - text * 0.68,
            text * 2.6,
            text * 1.36,
        );
        paint::panel(cap, text * 0.35, GOLD);
        font.draw(
            &controls.key_label(*key),
            at,
            Style::new(text, INK).bold().centred(),
        );
        font.draw(meaning, at + vec2(text * 2.2, 0.0), Style::new(text, CREAM));
    }
}
