//! Sets characters in lines: measuring and wrapping, with no need for a window.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::typeface::{EM, GAP, Glyph, PEN, Typeface};

/// What a space adds between two words, in the typeface's units.
const SPACE: f64 = 24.0;

pub(super) struct Layout {
    typeface: Typeface,
    glyphs: RefCell<HashMap<char, Rc<Glyph>>>,
}

impl Layout {
    pub fn new() -> Self {
        Self {
            typeface: Typeface::new(),
            glyphs: RefCell::default(),
        }
    }

    /// Gives each visible character with its left edge, and returns the line's width. Lengths are
    /// in the typeface's units, and `pen` is half the stroke's width.
    pub fn set(&self, line: &str, pen: f64, mut place: impl FnMut(char, &Glyph, f64)) -> f64 {
        let mut glyphs = self.glyphs.borrow_mut();
        let mut previous: Option<Rc<Glyph>> = None;
        let mut x = pen;
        for character in line.nfc() {
            if character.is_whitespace() {
                x += SPACE + previous.take().map_or(0.0, |_| GAP - PEN + pen);
            } else if !is_invisible(character) {
                let glyph = (glyphs.entry(character))
                    .or_insert_with(|| Rc::new(self.typeface.glyph(character)));
                if let Some(previous) = previous.replace(glyph.clone()) {
                    // A heavier pen needs more room, though not all that it takes up.
                    x += previous.gap_to(glyph) + 1.5 * (pen - PEN);
                }
                place(character, glyph, x);
                x += glyph.width;
            }
        }
        if line.is_empty() { 0.0 } else { x + pen }
    }

    pub fn width(&self, line: &str, size: f32) -> f32 {
        (self.set(line, PEN, |_, _, _| {}) / EM) as f32 * size
    }

    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let fits = |line: &str| self.width(line.trim_end(), size) <= width;
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split_inclusive([' ', '\t']) {
                if !line.trim().is_empty() && !fits(&format!("{line}{word}")) {
                    lines.push(std::mem::take(&mut line));
                }
                if fits(word) {
                    line.push_str(word);
                    continue;
                }
                for character in word.chars() {
                    line.push(character);
                    if line.len() > character.len_utf8() && !fits(&line) {
                        line.pop();
                        lines.push(std::mem::replace(&mut line, character.into()));
                    }
                }
            }
            lines.push(line);
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }
}

/// Controls, joiners, the byte order mark, and accents that no letter took.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || is_combining_mark(character)
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_sign_fits_its_box_and_loses_no_letter() {
        let layout = Layout::new();
        let text = "Hold jump to go higher.\r\n\r\nLlanfairpwllgwyngyllgogerychwyrndrobwll → ahead";
        let lines = layout.wrap(text, 20.0, 120.0);
        assert!(lines.iter().all(|line| layout.width(line, 20.0) <= 120.0));
        assert_eq!(lines[..3], ["Hold jump to", "go higher.", ""]);
        let letters = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(letters(&lines.concat()), letters(text));
    }

    #[test]
    fn a_running_clock_keeps_its_width() {
        let layout = Layout::new();
        assert_eq!(layout.width("1:11.17", 20.0), layout.width("0:48.90", 20.0));
    }

    #[test]
    fn an_accent_typed_apart_joins_its_letter() {
        let mut shown = String::new();
        Layout::new().set("\u{feff}cafe\u{301}", PEN, |letter, _, _| {
            shown.push(letter)
        });
        assert_eq!(shown, "café");
    }
}
