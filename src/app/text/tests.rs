//! Lines in the built-in typeface, and in a game's own font.

use std::path::Path;

use super::layout::{GlyphName, Layout};
use super::*;

/// Squares for `H`, `a`, `b`, `山`, `。`, two Hebrew letters and the four forms of the Arabic `ب`.
pub(in crate::app) const FONT: &[u8] = include_bytes!("../../../tests/fonts/squares.ttf");
const A: GlyphName = GlyphName::Own(3);
const B: GlyphName = GlyphName::Own(4);
const ALEF: GlyphName = GlyphName::Own(7);
const BET: GlyphName = GlyphName::Own(8);
/// Alone, and at the start, in the middle and at the end of a word.
const BEH: [u16; 4] = [9, 10, 11, 12];

fn with_own_font() -> Layout {
    Layout::new(Some(
        FontFile::new(Path::new("a.ttf"), FONT.into()).unwrap(),
    ))
}

fn shown(layout: &Layout, text: &str) -> Vec<GlyphName> {
    let line = layout.set(text, PEN);
    assert!(line.glyphs.is_sorted_by(|a, b| a.at.x < b.at.x));
    line.glyphs.iter().map(|placed| placed.name).collect()
}

#[test]
fn a_wrapped_sign_fits_its_box_and_loses_no_letter() {
    let layout = Layout::new(None);
    let text = "Hold jump to go higher.\r\n\r\nLlanfairpwllgwyngyllgogerychwyrndrobwll → ahead";
    let lines = layout.wrap(text, 20.0, 120.0);
    assert!(lines.iter().all(|line| layout.width(line, 20.0) <= 120.0));
    assert_eq!(lines[..3], ["Hold jump to", "go higher.", ""]);
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(letters(&lines.concat()), letters(text));
}

#[test]
fn a_running_clock_keeps_its_width() {
    let layout = Layout::new(None);
    assert_eq!(layout.width("1:11.17", 20.0), layout.width("0:48.90", 20.0));
}

#[test]
fn an_accent_typed_apart_joins_its_letter() {
    let expected: Vec<_> = "café".chars().map(GlyphName::BuiltIn).collect();
    assert_eq!(shown(&Layout::new(None), "\u{feff}cafe\u{301}"), expected);
}

#[test]
fn what_the_games_font_lacks_comes_from_the_built_in_typeface() {
    let layout = with_own_font();
    assert_eq!(shown(&layout, "a→b"), [A, GlyphName::BuiltIn('→'), B]);
    assert_eq!(layout.lacks("a→✓… Ж山川🐐\n"), ['川', '🐐'].into());
}

#[test]
fn hebrew_is_read_from_the_right_and_latin_within_it_from_the_left() {
    let layout = with_own_font();
    assert_eq!(shown(&layout, "אב ab"), [A, B, BET, ALEF]);
    assert_eq!(shown(&layout, "ab אב"), [A, B, BET, ALEF]);
    let width = layout.width("ab אב", 20.0);
    let lines = layout.wrap("אבאב ab אב", 20.0, width);
    assert_eq!(shown(&layout, &lines[1]), [BET, ALEF, A, B]);
}

#[test]
fn arabic_letters_join_and_move_as_one_word() {
    let layout = with_own_font();
    let [alone, first, middle, last] = BEH.map(GlyphName::Own);
    assert_eq!(shown(&layout, "ببب ب"), [alone, last, middle, first]);
    let line = layout.set("ببب ب", PEN);
    let letters: Vec<_> = line.glyphs.iter().map(|placed| placed.letter).collect();
    assert_eq!(letters, [0, 1, 1, 1]);
}

#[test]
fn chinese_wraps_without_spaces_and_no_line_starts_with_a_full_stop() {
    let layout = with_own_font();
    let width = layout.width("山山山", 20.0);
    assert_eq!(layout.wrap("山山山。山", 20.0, width), ["山山", "山。山"]);
}

#[test]
fn a_file_that_is_no_font_names_itself_and_a_damaged_one_draws_or_is_refused() {
    for bytes in [&b""[..], b"wOF2\0\x01\0\0", &FONT[..FONT.len() / 4]] {
        let refusal = FontFile::new(Path::new("a.ttf"), bytes.into())
            .err()
            .unwrap();
        assert!(refusal.starts_with("a.ttf: ") && refusal.contains("help: "));
    }
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut bytes = FONT.to_vec();
        (0..4).for_each(|_| bytes[dice.usize(..FONT.len())] = dice.u8(..));
        if let Ok(font) = FontFile::new(Path::new("a.ttf"), bytes) {
            let line = Layout::new(Some(font)).set("aبب", PEN);
            let fits = |placed: &layout::PlacedGlyph| field::Field::of(&placed.glyph).rows < 1024;
            assert!(line.width.is_finite() && line.glyphs.iter().all(fits));
        }
    }
}

#[test]
fn a_variable_font_is_drawn_and_spaced_at_its_regular_weight() {
    // Its `H` is a bar 700 high, which is 20 wide by default and 140 wide at the regular weight.
    let bytes = include_bytes!("../../../tests/fonts/variable.ttf");
    let font = FontFile::new(Path::new("a.ttf"), bytes.into()).unwrap();
    let shaped = font.shape("H", false).remove(0);
    let size = font.glyph(shaped.id).unwrap().bounds.size();
    let lengths = [size.x, shaped.advance].map(|it| (it / size.y * 700.0).round());
    assert_eq!(lengths, [140.0, 240.0]);
}
