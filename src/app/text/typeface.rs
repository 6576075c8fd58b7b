//! The shapes of characters, and the space between them.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Ellipse, PathEl, Shape};
use ttf_parser::{Face, GlyphId};
use unicode_normalization::char::decompose_canonical;

use crate::geometry::{Point, Rect, Vector, edges};

const SOURCE: &str = include_str!("../../../assets/font/strokes.txt");

/// The font size, in the source's units. So is every length below.
pub(super) const EM: f64 = 100.0;
/// The height of a capital's centre line.
pub(super) const CAPITAL: f64 = 60.0;
/// Half the width of the regular pen.
pub(super) const PEN: f64 = 5.3;
/// How far a flattened curve may stray: a quarter of a pixel in the largest title.
const FLATNESS: f64 = 0.08;
/// A dot is a ring this wide, since one as thin as the pen looks faint.
const DOT: f64 = 1.4;
/// From a letter's top to its accent.
const ACCENT_GAP: f64 = 16.5;
/// From one upright stroke to the next letter's.
pub(super) const GAP: f64 = 21.5;
/// Spacing compares two letters in this many rows, each `BAND` high, from the descenders up.
const BANDS: usize = 16;
const BAND: f64 = 7.0;
const LOWEST: f64 = -24.5;
/// A recess in a letter's side counts only to this depth, so that a full stop is never swallowed.
const RECESS: f64 = 13.0;
/// Every digit is as wide as this, so that a running clock stands still.
const DIGIT: f64 = 35.0;

/// A font for what ours lacks, and how far inside its outlines a pen's centre line would run.
type Fallback = (&'static [u8], f64);
/// Ubuntu Light's outlines, in a quarter of that font's size. `fallback.py` beside it writes it.
const LETTERS: Fallback = (include_bytes!("../../../assets/font/fallback.ttf"), 3.4);
/// The web player has no emoji, which would add an eighth to its download.
const FALLBACKS: &[Fallback] = &[
    LETTERS,
    #[cfg(not(target_arch = "wasm32"))]
    (epaint_default_fonts::NOTO_EMOJI_REGULAR, PEN),
];

/// One character, with y up. Its left is at x = 0, unless it is from a game's own font.
pub(super) struct Glyph {
    pub lines: Vec<Vec<Point>>,
    /// If the lines are a filled outline, how deep its centre line lies.
    pub filled: Option<f64>,
    pub bounds: Rect,
    pub width: f64,
    /// How far each band is recessed, on the left and on the right.
    recess: [[f64; BANDS]; 2],
}

impl Glyph {
    /// An outline that keeps its own weight, and that its font places and spaces.
    pub fn from_font(lines: Vec<Vec<Point>>) -> Self {
        Self {
            bounds: around(&lines),
            lines,
            filled: Some(PEN),
            width: 0.0,
            recess: Default::default(),
        }
    }

    fn new(mut lines: Vec<Vec<Point>>, filled: Option<f64>, is_digit: bool) -> Self {
        let ink = around(&lines);
        let inset = filled.unwrap_or(0.0);
        let width = match is_digit {
            true => DIGIT,
            false => (ink.size().x - 2.0 * inset).max(0.0),
        };
        let shift = Vector::new(width / 2.0 - ink.centre().x, 0.0);
        lines.iter_mut().flatten().for_each(|point| *point += shift);

        let mut recess = [[if is_digit { 0.0 } else { RECESS }; BANDS]; 2];
        for [a, b] in lines.iter().flat_map(|line| edges(line, false)) {
            let steps = (b - a).norm().ceil().max(1.0);
            for step in 0..=steps as usize {
                let point = a + (b - a) * (step as f64 / steps);
                for (side, depth) in recess.iter_mut().zip([point.x, width - point.x]) {
                    for (band, recess) in side.iter_mut().enumerate() {
                        // The pen has width, so a stroke also shields the bands beside its own.
                        let away = (point.y - LOWEST - BAND * (band as f64 + 0.5)).abs();
                        *recess = recess.min(depth.max(0.0) + (away - BAND).max(0.0));
                    }
                }
            }
        }
        Self {
            lines,
            filled,
            bounds: ink.moved(shift),
            width,
            recess,
        }
    }

    /// From this glyph's right to the next one's left: less where their sides lean apart.
    pub fn gap_to(&self, next: &Self) -> f64 {
        /// The bands from the baseline to the top of the small letters.
        const BODY: std::ops::Range<usize> = 3..10;
        /// How much of the narrowest and of the mean white space is taken back. Chosen by eye.
        const SHARES: [f64; 2] = [0.42, 0.36];
        let white = |band: usize| self.recess[1][band] + next.recess[0][band];
        let narrowest = (0..BANDS).map(white).fold(RECESS, f64::min);
        let mean = BODY.map(|band| white(band).min(RECESS)).sum::<f64>() / BODY.len() as f64;
        GAP - SHARES[0] * narrowest - SHARES[1] * mean
    }
}

/// The strokes of every character in the source.
pub(super) struct Typeface(HashMap<char, Vec<Vec<Point>>>);

impl Typeface {
    pub fn new() -> Self {
        let lines = SOURCE.lines().filter(|line| !line.starts_with("//"));
        let entry = |(name, strokes): (&str, &str)| {
            let character = match name.strip_prefix("U+") {
                Some(code) => u32::from_str_radix(code, 16).ok().and_then(char::from_u32),
                None => name.parse().ok(),
            };
            let paths: Option<Vec<_>> = strokes.split(';').map(stroke).collect();
            let (character, paths) = character
                .zip(paths)
                .unwrap_or_else(|| panic!("strokes.txt: cannot read the line for {name}"));
            (character, paths.iter().flat_map(flatten).collect())
        };
        let entries = lines.filter_map(|line| line.split_once(' '));
        Self(entries.map(entry).collect())
    }

    /// Our own shape for the character, else a fallback font's, else an empty box.
    pub fn glyph(&self, character: char) -> Glyph {
        let own = |lines| Glyph::new(lines, None, character.is_ascii_digit());
        (self.strokes(character).map(own))
            .or_else(|| FALLBACKS.iter().find_map(|font| borrowed(character, *font)))
            .unwrap_or_else(|| own(self.0[&char::REPLACEMENT_CHARACTER].clone()))
    }

    /// Whether the character is drawn as anything but the empty box, on every platform.
    pub fn has(&self, character: char) -> bool {
        self.strokes(character).is_some() || borrowed(character, LETTERS).is_some()
    }

    /// A letter with its accents put on.
    fn strokes(&self, character: char) -> Option<Vec<Vec<Point>>> {
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        let accents = parts[1..].iter().map(|accent| self.0.get(accent));
        let accents: Vec<_> = accents.collect::<Option<_>>()?;
        let is_above = |accent: &[Vec<Point>]| around(accent).centre().y > 0.0;
        let base = match (parts[0], accents.iter().any(|accent| is_above(accent))) {
            ('i', true) => 'ı',
            ('j', true) => 'ȷ',
            (base, _) => base,
        };
        let mut lines = self.0.get(&base)?.clone();
        for accent in accents {
            let letter = around(&lines);
            let lift = f64::from(is_above(accent)) * (letter.max.y + ACCENT_GAP);
            let place = |point: &Point| point + Vector::new(letter.centre().x, lift);
            lines.extend(accent.iter().map(|line| line.iter().map(place).collect()));
        }
        Some(lines)
    }
}

fn around(lines: &[Vec<Point>]) -> Rect {
    Rect::around(lines.iter().flatten().copied()).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0))
}

fn stroke(text: &str) -> Option<BezPath> {
    let mut words = text.split_whitespace();
    let kind = words.next()?;
    let numbers: Vec<f64> = words.map_while(|word| word.parse().ok()).collect();
    let ring = |centre, radii| Ellipse::new(centre, radii, 0.0).to_path(FLATNESS / 4.0);
    match (kind, &numbers[..]) {
        ("ring", &[x, y, rx, ry]) => Some(ring((x, y), (rx, ry))),
        ("dot", &[x, y]) => Some(ring((x, y), (DOT, DOT))),
        _ => BezPath::from_svg(text.trim()).ok(),
    }
}

fn flatten(path: &BezPath) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, FLATNESS, |step| match (step, lines.last_mut()) {
        (PathEl::MoveTo(to), _) => lines.push(vec![Point::new(to.x, to.y)]),
        (PathEl::LineTo(to), Some(line)) => line.push(Point::new(to.x, to.y)),
        (PathEl::ClosePath, Some(line)) => line.push(line[0]),
        _ => {}
    });
    lines
}

/// A fallback font's outline, which is drawn at our pen's weight.
fn borrowed(character: char, (file, depth): Fallback) -> Option<Glyph> {
    let face = Face::parse(file, 0).ok()?;
    let scale = 0.96 * EM / f64::from(face.units_per_em());
    let lines = outline(&face, face.glyph_index(character)?, scale, depth)?;
    Some(Glyph::new(lines, Some(depth), false))
}

/// A glyph's rings at this scale, lowered by `depth` so that its centre line stands on y = 0.
pub(super) fn outline(face: &Face, id: GlyphId, scale: f64, depth: f64) -> Option<Vec<Vec<Point>>> {
    let mut outline = GlyphPath(BezPath::new());
    face.outline_glyph(id, &mut outline)?;
    let path = Affine::translate((0.0, -depth)) * Affine::scale(scale) * outline.0;
    Some(flatten(&path))
}

struct GlyphPath(BezPath);

impl ttf_parser::OutlineBuilder for GlyphPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }
    fn close(&mut self) {
        self.0.close_path();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_and_the_accented_letters_of_europe_are_in_our_own_hand() {
        let typeface = Typeface::new();
        let latin = ('À'..='ÿ').filter(|letter| letter.is_alphabetic());
        for character in ('!'..='~').chain(latin).chain("ąćęłńśżčřšůőűğışțœ".chars())
        {
            assert!(typeface.strokes(character).is_some(), "{character}");
        }
    }

    #[test]
    fn the_fallback_draws_every_character_as_the_whole_font_does() {
        let fonts = [LETTERS.0, epaint_default_fonts::UBUNTU_LIGHT];
        let faces = fonts.map(|file| Face::parse(file, 0).unwrap());
        for character in '\0'..=char::MAX {
            let draw = |face| outline(face, Face::glyph_index(face, character)?, 0.1, 0.0);
            assert_eq!(draw(&faces[0]), draw(&faces[1]), "{character}");
        }
    }

    #[test]
    fn other_scripts_are_borrowed_or_shown_as_a_box() {
        let typeface = Typeface::new();
        for character in ['Ж', 'λ', '🐐'] {
            assert!(typeface.glyph(character).filled.is_some(), "{character}");
        }
        let unknown = typeface.glyph(char::REPLACEMENT_CHARACTER);
        assert_eq!(typeface.glyph('山').lines, unknown.lines);
    }
}
