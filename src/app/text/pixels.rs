//! Text on a grid of large pixels: which fonts are made of pixels, and the sizes that they can have.

use std::path::Path;

use ttf_parser::{Face, GlyphId};

use super::shaper::FontFile;
use super::typeface::{self, EM};
use crate::geometry::{Point, Rect, edges};

/// The least size at which a font that is not made of pixels can be read, in the grid's pixels.
const LEAST_SIZE: f32 = 11.0;
/// How many pixels a pixel font's letters may span, from the lowest to the highest.
const ROWS: std::ops::RangeInclusive<u8> = 4..=32;
/// How far a corner may be from the font's lattice, in its pixels. Font editors round them.
const SLACK: f64 = 0.12;
/// How many glyphs are looked at in a font that has no Latin letters.
const SAMPLE: u16 = 40;

pub(super) fn built_in() -> Option<FontFile> {
    let bytes = include_bytes!("../../../assets/font/pixel.ttf");
    FontFile::new(Path::new("pixel.ttf"), bytes.into()).ok()
}

/// The size to use in place of this one, in the grid's pixels. `pixel` is that of a pixel font, in
/// the typeface's units.
pub(super) fn fitted(size: f32, pixel: Option<f64>) -> f32 {
    match pixel.map(|it| (EM / it) as f32) {
        Some(own_size) => (size / own_size).round().max(1.0) * own_size,
        None => size.max(LEAST_SIZE),
    }
}

/// The side of the largest squares that the font's letters are made of, in its own units.
pub(super) fn side_in(face: &Face) -> Option<f64> {
    let latin = ('A'..='Z').chain('a'..='z');
    let mut ids = Vec::from_iter(latin.filter_map(|it| face.glyph_index(it)));
    if ids.is_empty() {
        ids.extend((1..=SAMPLE).map(GlyphId));
    }
    let outlines = (ids.into_iter()).filter_map(|id| typeface::outline(face, id, 1.0, 0.0));
    side_of(&Vec::from_iter(outlines))
}

/// Each glyph is its rings.
fn side_of(glyphs: &[Vec<Vec<Point>>]) -> Option<f64> {
    let all = Rect::around(glyphs.iter().flatten().flatten().copied())?;
    let fits = |side: &f64| {
        glyphs.iter().all(|rings| {
            let mut steps = rings.iter().flat_map(|ring| edges(ring, true));
            // Its side bearing need not be whole.
            let left = rings
                .first()
                .and_then(|it| it.first())
                .map_or(0.0, |it| it.x);
            steps.all(|[from, to]| {
                let at = (from - Point::new(left, all.min.y)) / *side;
                let is_straight = (to - from).abs().min() < SLACK * side;
                is_straight && (at - at.map(f64::round)).amax() < SLACK
            })
        })
    };
    ROWS.map(|rows| all.size().y / f64::from(rows)).find(fits)
}

#[cfg(test)]
mod tests {
    use super::super::layout::Layout;
    use super::*;

    #[test]
    fn a_pixel_font_is_known_by_its_outlines_even_if_they_were_rounded() {
        let side = |file: &[u8]| side_in(&Face::parse(file, 0).unwrap());
        assert_eq!(
            side(include_bytes!("../../../assets/font/pixel.ttf")),
            Some(100.0)
        );
        assert_eq!(
            side(include_bytes!("../../../assets/font/fallback.ttf")),
            None
        );

        let bar = |x: f64, rows: f64| {
            let corners = Rect::new(x, 0.0, 1.0, rows).scaled(1000.0 / 12.0).corners();
            vec![corners.map(|it| it.map(f64::round)).to_vec()]
        };
        let found = side_of(&[bar(0.5, 9.0), bar(1.0, 7.0)]).unwrap();
        assert!((found - 1000.0 / 12.0).abs() < 0.1);
    }

    #[test]
    fn at_any_size_a_pixel_font_has_whole_pixels_and_a_line_a_whole_width() {
        let layout = Layout::new(built_in());
        // By the rows of pixel.txt, with a pixel after each letter.
        let once = layout.width("Où l’été", fitted(0.0, layout.pixel()));
        assert!((once - 34.0).abs() < 1e-3, "{once}");
        for size in (1..400).map(|it| it as f32 / 4.0) {
            let size = fitted(size, layout.pixel());
            let times = layout.width("Où l’été", size) / once;
            assert!((times - times.round()).abs() < 1e-4 && times > 0.5);
            assert_eq!(fitted(size, layout.pixel()), size);
        }
    }
}
