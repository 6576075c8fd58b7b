//! A game's own font: which of its glyphs spell a run of text, where they go, and their outlines.

use std::path::Path;
use std::rc::Rc;

use rustybuzz::{Direction, Face, Feature, UnicodeBuffer};
use ttf_parser::{GlyphId, Tag};

use super::pixels;
use super::typeface::{self, CAPITAL, EM, Glyph, PEN};
use crate::geometry::Vector;

/// The mean width that a small letter may have, in the typeface's units. A wider font, as many
/// pixel fonts are, is set smaller so that the menus hold it.
const WIDEST_LETTER: f64 = 62.0;
/// The font's em is kept between these shares of ours, whatever it says of its capitals.
const EM_SHARES: [f64; 2] = [0.5, 2.5];
/// The weight that OpenType calls Regular.
const REGULAR_WEIGHT: f32 = 400.0;

self_cell::self_cell!(
    struct Parsed {
        owner: Vec<u8>,
        #[covariant]
        dependent: Face,
    }
);

/// One glyph of a run. Lengths are in the typeface's units, y up.
pub(super) struct Shaped {
    pub id: u16,
    pub offset: Vector,
    pub advance: f64,
}

/// A TrueType or OpenType font. Clones share it.
#[derive(Clone)]
pub(crate) struct FontFile {
    parsed: Rc<Parsed>,
    /// The typeface's units for each of the font's.
    scale: f64,
    /// The side of one of its pixels in the typeface's units, if it is a pixel font.
    pub(super) pixel: Option<f64>,
}

impl FontFile {
    /// `path` is for messages. Of a collection, the first font is taken.
    pub fn new(path: &Path, bytes: Vec<u8>) -> Result<Self, String> {
        let refuse = |what: &str| {
            let help = "name a TrueType or OpenType file (.ttf or .otf); convert a WOFF first";
            format!("{}: {what}\n  help: {help}", path.display())
        };
        let parsed = Parsed::try_new(bytes, |bytes| {
            ttf_parser::Face::parse(bytes, 0).map(|mut face| {
                // A variable font's default is often its thinnest. This does nothing to any other.
                face.set_variation(Tag::from_bytes(b"wght"), REGULAR_WEIGHT);
                Face::from_face(face)
            })
        });
        let parsed = parsed.map_err(|error| refuse(&format!("cannot read the font: {error}")))?;
        let face = parsed.borrow_dependent();
        let mut glyphs = (1..face.number_of_glyphs()).map(GlyphId);
        if !glyphs.any(|glyph| face.glyph_bounding_box(glyph).is_some()) {
            return Err(refuse("the font has no outlines, or is cut short"));
        }
        let tables = face.tables().cmap;
        if !tables.is_some_and(|it| it.subtables.into_iter().any(|it| it.is_unicode())) {
            return Err(refuse(
                "the font does not say which glyph is which character",
            ));
        }
        let scale = scale_of(face);
        Ok(Self {
            pixel: pixels::side_in(face).map(|it| it * scale),
            parsed: Rc::new(parsed),
            scale,
        })
    }

    fn face(&self) -> &Face<'_> {
        self.parsed.borrow_dependent()
    }

    /// Whether it can draw the character. A glyph that is only a bitmap does not count.
    pub(super) fn has(&self, character: char) -> bool {
        let face = self.face();
        let is_drawn =
            |glyph| character.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
        face.glyph_index(character).is_some_and(is_drawn)
    }

    /// The glyphs of a run in one script and direction, from left to right.
    pub(super) fn shape(&self, run: &str, right_to_left: bool) -> Vec<Shaped> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(run);
        buffer.set_direction(match right_to_left {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        // Digits of one width keep a running clock still.
        let features = [Feature::new(Tag::from_bytes(b"tnum"), 1, ..)];
        let shaped = rustybuzz::shape(self.face(), &features, buffer);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(glyph, place)| Shaped {
            id: glyph.glyph_id as u16,
            offset: Vector::new(place.x_offset.into(), place.y_offset.into()) * self.scale,
            advance: f64::from(place.x_advance) * self.scale,
        });
        glyphs.collect()
    }

    /// A glyph's outline, or `None` for a blank one.
    pub(super) fn glyph(&self, id: u16) -> Option<Glyph> {
        typeface::outline(self.face(), GlyphId(id), self.scale, PEN).map(Glyph::from_font)
    }
}

/// The scale at which the font's capitals are as tall as ours, unless that makes it too wide.
fn scale_of(face: &Face) -> f64 {
    let by_em = EM / f64::from(face.units_per_em());
    let capital = (face.glyph_index('H')).and_then(|glyph| face.glyph_bounding_box(glyph));
    let by_height = capital.map_or(by_em, |it| (CAPITAL + 2.0 * PEN) / f64::from(it.y_max));
    let advance = |letter| face.glyph_hor_advance(face.glyph_index(letter)?);
    let advances: Vec<_> = ('a'..='z').filter_map(advance).map(f64::from).collect();
    // With no small letters this is not a number, which `min` passes over.
    let by_width = WIDEST_LETTER * advances.len() as f64 / advances.iter().sum::<f64>();
    (by_height.min(by_width)).clamp(EM_SHARES[0] * by_em, EM_SHARES[1] * by_em)
}
