//! Draws a map's text objects in the game's font.

use macroquad::prelude::{Color, Mat2, vec2};
use nalgebra::{Isometry2, Translation2};

use super::canvas::Canvas;
use super::instant::Instant;
use super::pen::Pen;
use crate::app::level_view::index::Index;
use crate::app::level_view::scenery::VisibleArea;
use crate::app::text::Style;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Layer, Level, Text};

// Lengths are font sizes. They are those of a common sans-serif font, as Tiled sets it.

/// From one line to the next.
const LINE: f64 = 1.17;
/// From the top of a line to the middle of its capitals.
const MIDDLE: f64 = 0.57;
/// From there down to an underline, and to a line that strikes the text out.
const UNDERLINE: f64 = 0.46;
const STRIKEOUT: f64 = 0.08;
/// The thickness of those lines.
const RULE: f64 = 0.07;
/// How far italics lean for their height.
const SLANT: f32 = 0.2;

/// An index of the text objects of each of a level's layers.
pub(super) struct Texts(Vec<Index>);

impl Texts {
    pub fn new(level: &Level) -> Self {
        let index = |layer: &Layer| Index::new(layer.texts.iter().map(reach));
        Self(level.layers.iter().map(index).collect())
    }

    /// Those of one layer that may be in view.
    pub fn within<'a>(
        &self,
        shot: VisibleArea<'a>,
        index: usize,
    ) -> impl Iterator<Item = &'a Text> {
        let layer = &shot.level.layers[index];
        let shift = shot.level.parallax_shift(layer, shot.area.centre());
        let near = self.0[index].within(shot.area.moved(-shift)).into_iter();
        near.filter(|_| layer.visible).map(|at| &layer.texts[at])
    }
}

/// From the axes of its box to the map's.
fn placement(text: &Text) -> Isometry2<f64> {
    Isometry2::new(text.corner.coords, text.angle)
}

/// A rectangle around a text in any font, even if it overflows its box.
fn reach(text: &Text) -> Rect {
    let lengths = text
        .words
        .lines()
        .map(|it| it.chars().count() as f64 * text.height);
    let needed = lengths.fold(Vector::zeros(), |so_far, length| {
        let width = match text.wrap {
            true => length.min(text.size.x).max(text.height),
            false => length.max(text.height),
        };
        let lines = (length / width).ceil().max(1.0);
        Vector::new(so_far.x.max(width), so_far.y + lines * LINE * text.height)
    });
    let corner = (text.size - needed).component_mul(&text.align);
    let block = Rect::new(corner.x, corner.y, needed.x, needed.y).grown(text.height);
    Rect::around(block.corners().map(|it| placement(text) * it)).expect("it has corners")
}

/// As in Tiled, a layer's opacity applies to its text, and its tint and blend mode do not.
pub(super) fn draw(canvas: &mut Canvas, now: &Instant, layer: &Layer, text: &Text) {
    let shift = (now.game.level()).parallax_shift(layer, canvas.view.area.centre());
    let place = Translation2::from(shift) * placement(text);
    let mut colour = Color::from(text.colour);
    colour.a *= layer.tint[3];
    // The font is asked in the window's pixels, since on a grid it has only some sizes.
    let zoom = canvas.window_zoom();
    let size = now.font.fitted(text.height as f32 * zoom);
    let height = f64::from(size / zoom);
    let plain = Style::new(size, colour);
    let style = if text.bold { plain.bold() } else { plain };
    let lines = match text.wrap {
        true => now.font.wrap(&text.words, size, text.size.x as f32 * zoom),
        false => text.words.lines().map(str::to_owned).collect(),
    };
    let slant = if text.italic { SLANT } else { 0.0 };
    let axes =
        Mat2::from_angle(text.angle as f32) * Mat2::from_cols(vec2(1.0, 0.0), vec2(-slant, 1.0));
    let on_screen = style.transformed(axes);
    let top = (text.size.y - lines.len() as f64 * LINE * height) * text.align.y;
    for (row, line) in lines.iter().enumerate() {
        let width = f64::from(now.font.measure(line, style) / zoom);
        let start = Point::new(
            (text.size.x - width) * text.align.x,
            top + (row as f64 * LINE + MIDDLE) * height,
        );
        canvas.flush();
        now.font
            .draw(line, canvas.in_window(place * start), on_screen);
        for (is_on, drop) in [(text.underline, UNDERLINE), (text.strikeout, STRIKEOUT)] {
            if is_on {
                let ends = [0.0, width].map(|x| start + Vector::new(x, drop * height));
                let ends = ends.map(|end| (place * end).coords);
                Pen::on_map(canvas).line(ends, RULE * height, colour);
            }
        }
    }
}
