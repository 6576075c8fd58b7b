//! Wrapped text on a rounded plate, which signs, talk and messages are made of.

use macroquad::prelude::{Color, Rect, Vec2, screen_height, screen_width, vec2};

use crate::app::text::{Font, Style, is_right_to_left};
use crate::app::{paint, surface};

/// The size of ordinary text in a window 720 px high.
const TEXT: f32 = 18.0;
/// The most of one text that is shown. The terminal has all of an error.
pub(super) const MOST_LETTERS: usize = 600;
/// From the plate's side to the text, in letter sizes.
const MARGIN: f32 = 0.8;

/// The size of ordinary text in this window.
pub(super) fn text_size() -> f32 {
    (TEXT * (screen_height() / 720.0).min(screen_width() / 960.0)).max(12.0)
}

/// The whole window, in logical pixels.
pub(super) fn window() -> Rect {
    Rect::new(0.0, 0.0, screen_width(), screen_height())
}

pub(super) struct Card {
    lines: Vec<String>,
    pub text: f32,
    pub size: Vec2,
}

impl Card {
    /// Its lines are at most `letters` letter sizes long, and it fits in `room` logical pixels
    /// with a gap at each side.
    pub fn new(font: &Font, words: &str, text: f32, letters: f32, room: f32) -> Self {
        let words: String = words.chars().take(MOST_LETTERS).collect();
        Self::whole(font, &words, text, letters, room)
    }

    /// The same, however long the words are.
    pub fn whole(font: &Font, words: &str, text: f32, letters: f32, room: f32) -> Self {
        let text = font.fitted(text);
        let width = (text * letters).min(room - text * 3.0).max(text * 6.0);
        let lines = font.wrap(words, text, width);
        let widest = (lines.iter().map(|line| font.width(line, text))).fold(0.0, f32::max);
        let height = lines.len() as f32 * font.line_height(text) + 0.7 * text;
        Self {
            size: vec2(widest + text * 2.0 * MARGIN, height),
            lines,
            text,
        }
    }

    /// Its place in the middle of an area's top edge.
    pub fn at_top_of(&self, area: Rect) -> Rect {
        let left = area.center().x - self.size.x / 2.0;
        Rect::new(left, area.y, self.size.x, self.size.y)
    }

    pub fn draw(&self, font: &Font, corner: Vec2, plate: Color, letters: Color) {
        let rect = Rect::new(corner.x, corner.y, self.size.x, self.size.y);
        paint::panel(rect, self.text * 0.6, plate);
        self.draw_text(font, corner, letters);
    }

    pub fn draw_text(&self, font: &Font, corner: Vec2, letters: Color) {
        let (style, margin) = (Style::new(self.text, letters), MARGIN * self.text);
        let (corner, pitch) = (surface::current().snap(corner), font.line_height(self.text));
        for (row, line) in self.lines.iter().enumerate() {
            let y = 0.35 * self.text + (row as f32 + 0.5) * pitch;
            match is_right_to_left(line) {
                true => font.draw(line, corner + vec2(self.size.x - margin, y), style.right()),
                false => font.draw(line, corner + vec2(margin, y), style),
            }
        }
    }
}

/// Takes a strip off the top of an area.
pub(super) fn lower_top(area: &mut Rect, by: f32) {
    (area.y, area.h) = (area.y + by, area.h - by);
}
