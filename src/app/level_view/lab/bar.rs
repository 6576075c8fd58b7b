//! The lab's bar: a row of chips, each a fact or a button, that wraps to fit.

use macroquad::prelude::{Color, KeyCode, Rect, Vec2, vec2};

use super::tools::Tool;
use crate::app::controls::{Controls, Device};
use crate::app::level_view::card::{lower_top, text_size};
use crate::app::paint::{self, CREAM, INK, MIST, PLUM};
use crate::app::text::{Font, Style};

/// The height of a button for a finger, and the least size of its text, in logical pixels.
pub(super) const FINGER: f32 = 42.0;
const FINGER_TEXT: f32 = 15.0;

/// Where a click or a tap picks each tool, in logical pixels.
pub(super) type ToolButtons = Vec<(Rect, Tool)>;

/// What the player works the tools with.
pub(super) struct Hands<'a> {
    pub by_touch: bool,
    pub pointer: Vec2,
    /// A key's name, unless it works a control and so no tool.
    pub key_label: Box<dyn Fn(KeyCode) -> Option<String> + 'a>,
}

impl<'a> Hands<'a> {
    pub fn of(controls: &'a Controls) -> Self {
        Self {
            by_touch: controls.device() == Device::Touch,
            pointer: controls.pointer().at,
            key_label: Box::new(|key| (!controls.is_bound(key)).then(|| controls.key_label(key))),
        }
    }

    /// The name of a tool's key, if the player has that key.
    pub fn key(&self, tool: Tool) -> Option<String> {
        (self.key_label)(tool.key().filter(|_| !self.by_touch)?)
    }

    pub fn text_size(&self) -> f32 {
        text_size().max(if self.by_touch { FINGER_TEXT } else { 0.0 })
    }
}

pub(super) struct Chip {
    pub words: String,
    pub colour: Color,
    /// What it picks, if it is a button.
    pub tool: Option<Tool>,
}

impl Chip {
    pub fn fact(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            colour: CREAM,
            tool: None,
        }
    }

    pub fn button(tool: Tool, words: impl Into<String>) -> Self {
        Self {
            tool: Some(tool),
            ..Self::fact(words)
        }
    }

    pub fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }
}

fn key_width(font: &Font, key: &str, text: f32) -> f32 {
    (font.width(key, text * 0.85) + text * 0.7).max(text * 1.3)
}

/// Draws a key's cap.
pub(super) fn draw_key(font: &Font, key: &str, middle: Vec2, text: f32) {
    let size = vec2(key_width(font, key, text), text * 1.3);
    let corner = middle - size / 2.0;
    let cap = Rect::new(corner.x, corner.y, size.x, size.y);
    paint::panel(cap, text * 0.3, MIST);
    font.draw(key, middle, Style::new(text * 0.85, INK).bold().centred());
}

/// Draws the chips along the bottom of the `free` area, or along its top if thumbs have the
/// bottom, and takes that strip off the area.
pub(super) fn draw(font: &Font, chips: &[Chip], hands: &Hands, free: &mut Rect) -> ToolButtons {
    let gap = text_size() * 0.4;
    let (left, right) = (free.x + 2.0 * gap, free.right() - 2.0 * gap);
    let (mut x, mut row_height, mut buttons) = (left, 0.0_f32, ToolButtons::new());
    let take_row = |free: &mut Rect, height: f32| match hands.by_touch {
        true => lower_top(free, height + gap),
        false => free.h -= height + gap,
    };
    for chip in chips {
        let (text, height) = match chip.tool {
            Some(_) if hands.by_touch => (hands.text_size(), FINGER),
            _ => (text_size(), text_size() * 2.0),
        };
        let key = chip.tool.and_then(|tool| hands.key(tool));
        let cap = key.as_ref().map_or(0.0, |key| key_width(font, key, text));
        let (words, margins) = (font.width(&chip.words, text), cap + text * 1.6);
        let letters = text * ((right - left - margins) / words).clamp(0.3, 1.0);
        let width = words * letters / text + margins;
        if x > left && x + width > right {
            take_row(free, std::mem::take(&mut row_height));
            x = left;
        }
        row_height = row_height.max(height);
        let y = match hands.by_touch {
            true => free.y + (row_height - height) / 2.0,
            false => free.bottom() - height,
        };
        let plate = Rect::new(x, y, width, height);
        let face = if chip.tool.is_some() { PLUM } else { INK };
        paint::panel(plate, text * 0.6, face.with_alpha(0.9));
        let middle = plate.center().y;
        if let Some(key) = key {
            draw_key(font, &key, vec2(x + text * 0.4 + cap / 2.0, middle), text);
        }
        let style = Style::new(letters, chip.colour);
        font.draw(&chip.words, vec2(x + cap + text * 0.8, middle), style);
        buttons.extend(chip.tool.map(|tool| (plate, tool)));
        x += width + gap;
    }
    if !chips.is_empty() {
        take_row(free, row_height);
    }
    buttons
}
