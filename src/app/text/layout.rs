//! Sets characters in lines: measuring and wrapping, with no need for a window.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::runs::{self, TextRun, is_right_to_left};
use super::shaper::FontFile;
use super::typeface::{EM, GAP, Glyph, PEN, Typeface};
use crate::geometry::Vector;

/// What a space adds between two words, in the typeface's units.
const SPACE: f64 = 24.0;
/// Lines are set again and again, so this many are remembered.
const LINES_KEPT: usize = 4096;
/// Marks that are not seen, and that give a line its direction.
const LEFT_TO_RIGHT: char = '\u{200e}';
const RIGHT_TO_LEFT: char = '\u{200f}';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum GlyphName {
    BuiltIn(char),
    /// By its index in the game's own font.
    Own(u16),
}

pub(super) struct PlacedGlyph {
    pub name: GlyphName,
    pub glyph: Rc<Glyph>,
    /// From the line's start, y up.
    pub at: Vector,
    /// Counts the letters from the left. A word whose letters join counts as one.
    pub letter: usize,
}

/// A line that has been set. Lengths are in the typeface's units.
#[derive(Default)]
pub(super) struct TextLine {
    pub glyphs: Vec<PlacedGlyph>,
    pub width: f64,
}

impl TextLine {
    fn add(&mut self, name: GlyphName, glyph: Rc<Glyph>, offset: Vector, is_new_letter: bool) {
        let last = self.glyphs.last();
        self.glyphs.push(PlacedGlyph {
            name,
            glyph,
            at: offset + Vector::x() * self.width,
            letter: last.map_or(0, |last| last.letter + usize::from(is_new_letter)),
        });
    }
}

pub(crate) struct Layout {
    typeface: Typeface,
    /// What this lacks comes from the typeface.
    own_font: Option<FontFile>,
    /// `None` for a blank one.
    glyphs: RefCell<HashMap<GlyphName, Option<Rc<Glyph>>>>,
    /// By their text and the bits of their pen.
    lines: RefCell<HashMap<(String, u64), Rc<TextLine>>>,
}

impl Layout {
    pub fn new(own_font: Option<FontFile>) -> Self {
        Self {
            typeface: Typeface::new(),
            own_font,
            glyphs: RefCell::default(),
            lines: RefCell::default(),
        }
    }

    /// The side of one of the font's pixels in the typeface's units, if it is a pixel font.
    pub(super) fn pixel(&self) -> Option<f64> {
        self.own_font.as_ref()?.pixel
    }

    fn own_font_has(&self, character: char) -> bool {
        self.own_font.as_ref().is_some_and(|it| it.has(character))
    }

    /// The characters of a text that would be drawn as a box, each once.
    pub fn lacks(&self, text: &str) -> BTreeSet<char> {
        let mut lacking: BTreeSet<char> = text.nfc().collect();
        lacking.retain(|&it| !it.is_whitespace() && !is_invisible(it));
        lacking.retain(|&it| !self.own_font_has(it) && !self.typeface.has(it));
        lacking
    }

    fn glyph(&self, name: GlyphName) -> Option<Rc<Glyph>> {
        let make = || match name {
            GlyphName::BuiltIn(character) => Some(self.typeface.glyph(character)),
            GlyphName::Own(id) => self.own_font.as_ref()?.glyph(id),
        };
        let mut glyphs = self.glyphs.borrow_mut();
        let glyph = glyphs.entry(name).or_insert_with(|| make().map(Rc::new));
        glyph.clone()
    }

    /// Places a line's glyphs. `pen` is half the stroke's width, in the typeface's units.
    pub(super) fn set(&self, text: &str, pen: f64) -> Rc<TextLine> {
        let mut lines = self.lines.borrow_mut();
        if lines.len() >= LINES_KEPT {
            lines.clear();
        }
        let set = || {
            let (text, mut line) = (text.nfc().collect::<String>(), TextLine::default());
            for run in runs::split(&text, |character| self.own_font_has(character)) {
                let words = &text[run.bytes.clone()];
                match self.own_font.as_ref().filter(|_| run.in_own_font) {
                    Some(font) => self.add_shaped(&mut line, font, words, &run),
                    None if run.right_to_left => {
                        self.add_built_in(&mut line, words.chars().rev(), pen)
                    }
                    None => self.add_built_in(&mut line, words.chars(), pen),
                }
            }
            Rc::new(line)
        };
        let key = (text.to_owned(), pen.to_bits());
        lines.entry(key).or_insert_with(set).clone()
    }

    fn add_shaped(&self, line: &mut TextLine, font: &FontFile, words: &str, run: &TextRun) {
        let mut starts_word = true;
        for shaped in font.shape(words, run.right_to_left) {
            let name = GlyphName::Own(shaped.id);
            // Glyph 0 is the font's box, here for an accent that it lacks.
            match self.glyph(name).filter(|_| shaped.id != 0) {
                Some(glyph) => {
                    let is_loose = run.has_loose_letters() && shaped.advance != 0.0;
                    line.add(name, glyph, shaped.offset, starts_word || is_loose);
                    starts_word = false;
                }
                None if shaped.id == 0 => continue,
                None => starts_word |= shaped.advance != 0.0,
            }
            line.width += shaped.advance;
        }
    }

    fn add_built_in(&self, line: &mut TextLine, characters: impl Iterator<Item = char>, pen: f64) {
        let mut characters =
            (characters.filter(|&it| it.is_whitespace() || !is_invisible(it))).peekable();
        if characters.peek().is_none() {
            return;
        }
        // Beside another font's letters, these need the margin that those bring with them.
        let margin = pen + if self.own_font.is_some() { PEN } else { 0.0 };
        let mut previous: Option<Rc<Glyph>> = None;
        line.width += margin;
        for character in characters {
            let name = GlyphName::BuiltIn(character);
            if character.is_whitespace() {
                line.width += SPACE + previous.take().map_or(0.0, |_| GAP - PEN + pen);
            } else if let Some(glyph) = self.glyph(name) {
                if let Some(previous) = previous.replace(glyph.clone()) {
                    // A heavier pen needs more room, though not all that it takes up.
                    line.width += previous.gap_to(&glyph) + 1.5 * (pen - PEN);
                }
                let width = glyph.width;
                line.add(name, glyph, Vector::zeros(), true);
                line.width += width;
            }
        }
        line.width += margin;
    }

    pub fn width(&self, line: &str, size: f32) -> f32 {
        (self.set(line, PEN).width / EM) as f32 * size
    }

    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let fits = |line: &str| self.width(line.trim_end(), size) <= width;
        let mut all = Vec::new();
        for paragraph in text.lines() {
            let (mut lines, mut line, mut start) = (Vec::new(), String::new(), 0);
            for (end, _) in unicode_linebreak::linebreaks(paragraph) {
                let word = &paragraph[std::mem::replace(&mut start, end)..end];
                if !line.trim().is_empty() && !fits(&format!("{line}{word}")) {
                    lines.push(std::mem::take(&mut line));
                }
                if fits(word) {
                    line.push_str(word);
                    continue;
                }
                for character in word.chars() {
                    let may_break = !line.is_empty() && !is_invisible(character);
                    line.push(character);
                    if may_break && !fits(&line) {
                        line.pop();
                        lines.push(std::mem::replace(&mut line, character.into()));
                    }
                }
            }
            lines.push(line);
            // A line keeps its paragraph's direction, even if it starts with a foreign word.
            let directed = |line: &String| match [paragraph, line].map(is_right_to_left) {
                [true, false] => format!("{RIGHT_TO_LEFT}{}", line.trim_end()),
                [false, true] => format!("{LEFT_TO_RIGHT}{}", line.trim_end()),
                _ => line.trim_end().to_owned(),
            };
            all.extend(lines.iter().map(directed));
        }
        all
    }
}

/// Controls, joiners, the byte order mark, and accents that no letter took.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || character.general_category_group() == GeneralCategoryGroup::Mark
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}
