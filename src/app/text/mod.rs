//! Draws, measures and wraps text in a game's own font, or else in the built-in typeface.

mod atlas;
mod field;
mod layout;
mod pixels;
mod runs;
mod shaper;
#[cfg(test)]
pub(super) mod tests;
mod typeface;

use std::cell::RefCell;
use std::rc::Rc;

use macroquad::models::Vertex;
use macroquad::prelude::*;

use super::surface;
use atlas::Atlas;
use field::REACH;
use layout::GlyphName;
pub(crate) use layout::Layout;
pub(crate) use runs::is_right_to_left;
pub(crate) use shaper::FontFile;
use typeface::{CAPITAL, EM, PEN};

/// From one line to the next, in font sizes.
pub(crate) const LINE: f32 = 1.3;
/// Half the width of the bold pen, and the width of an outline, in the typeface's units.
const BOLD_PEN: f64 = 7.2;
const OUTLINE: f64 = 8.0;
/// A game's own font is thickened by only this share of what the bold pen adds, since it may be
/// dense or bold already.
const OWN_BOLDNESS: f64 = 0.3;
/// The sharpness that gives a glyph hard edges.
const HARD: f32 = 1000.0;

/// How a line of text looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// In logical pixels. A capital is 0.7 of this.
    pub size: f32,
    colour: Color,
    /// The share of the line that lies left of its anchor.
    pub align: f32,
    pen: f64,
    outline: Option<Color>,
    /// Turns or slants the line about its anchor.
    axes: Mat2,
}

impl Style {
    /// Regular text that starts at its anchor.
    pub fn new(size: f32, colour: Color) -> Self {
        Self {
            size,
            colour,
            align: 0.0,
            pen: PEN,
            outline: None,
            axes: Mat2::IDENTITY,
        }
    }

    pub fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    pub fn bold(self) -> Self {
        let pen = BOLD_PEN;
        Self { pen, ..self }
    }

    /// With a border, to be read over any picture.
    pub fn outlined(self, colour: Color) -> Self {
        let outline = Some(colour);
        Self { outline, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        let size = self.size * factor;
        Self { size, ..self }
    }

    pub fn transformed(self, axes: Mat2) -> Self {
        Self { axes, ..self }
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.colour.a *= opacity;
        self.outline.iter_mut().for_each(|edge| edge.a *= opacity);
        self
    }
}

/// The typeface, ready to draw. Clones share their glyphs.
#[derive(Clone)]
pub(crate) struct Font {
    smooth: Rc<Layout>,
    /// For a coarse grid. Unless the game has a font of its own, this has the built-in pixel font.
    coarse: Rc<Layout>,
    atlas: Rc<RefCell<Atlas>>,
}

impl Font {
    /// Needs the window to be open.
    pub fn new(own_font: Option<FontFile>) -> Self {
        Self {
            coarse: Rc::new(Layout::new(own_font.clone().or_else(pixels::built_in))),
            smooth: Rc::new(Layout::new(own_font)),
            atlas: Rc::new(RefCell::new(Atlas::new())),
        }
    }

    fn layout(&self) -> &Layout {
        match surface::current().is_coarse {
            true => &self.coarse,
            false => &self.smooth,
        }
    }

    /// The size that text is drawn and measured at when this one is asked for. Both are in logical
    /// pixels, and they differ only on a grid.
    pub fn fitted(&self, size: f32) -> f32 {
        match surface::current() {
            on if on.is_grid() => {
                pixels::fitted(size * on.density, self.layout().pixel()) / on.density
            }
            _ => size,
        }
    }

    /// From one line to the next.
    pub fn line_height(&self, size: f32) -> f32 {
        match (surface::current(), self.fitted(size) * LINE) {
            (on, height) if on.is_grid() => (height * on.density).floor() / on.density,
            (_, height) => height,
        }
    }

    /// The width of a line of regular text.
    pub fn width(&self, line: &str, size: f32) -> f32 {
        self.layout().width(line, self.fitted(size))
    }

    /// The width of a line in this style.
    pub fn measure(&self, line: &str, style: Style) -> f32 {
        (self.layout().set(line, style.pen).width / EM) as f32 * self.fitted(style.size)
    }

    /// Breaks text at its newlines, between words, and inside any word that is wider than `width`.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        self.layout().wrap(text, self.fitted(size), width)
    }

    /// Draws one line in screen coordinates. `at.y` is the middle of its capitals.
    pub fn draw(&self, line: &str, at: Vec2, style: Style) {
        self.draw_lifted(line, at, style, |_| 0.0);
    }

    /// Draws a line with each letter raised by some font sizes. `lift` is given the letter's place
    /// in the order of reading.
    pub fn draw_lifted(&self, text: &str, at: Vec2, style: Style, lift: impl Fn(usize) -> f32) {
        let mut atlas = self.atlas.borrow_mut();
        let (surface, line) = (surface::current(), self.layout().set(text, style.pen));
        let pixel = self.layout().pixel().filter(|_| surface.is_grid());
        let unit = self.fitted(style.size) / EM as f32;
        let axes = style.axes * unit;
        // The line starts at the left end of its baseline, which is a pen's width under y = 0.
        let baseline = vec2(0.0, PEN as f32);
        let start = vec2(-style.align * line.width as f32, CAPITAL as f32 / 2.0) + baseline;
        let start = surface.snap(surface.snap(at) + axes * start);
        let last = line.glyphs.last().map_or(0, |placed| placed.letter);
        let first = if is_right_to_left(text) { last } else { 0 };
        let placed = line.glyphs.iter().map(|placed| {
            let up = placed.at.y as f32 + lift(placed.letter.abs_diff(first)) * EM as f32;
            let mut origin = start + axes * (vec2(placed.at.x as f32, -up) - baseline);
            let soft = REACH as f32 * unit * surface.density;
            // The pen, what an outline adds to it, and how sharp its edge is.
            let stroke = match (placed.name, pixel) {
                (GlyphName::Own(_), Some(pixel)) => {
                    let ink = placed.glyph.bounds.min;
                    let ink = origin + axes * vec2(ink.x as f32, -ink.y as f32);
                    origin += surface.snap(ink) - ink;
                    (PEN, pixel.min(REACH - PEN - 1.0), HARD)
                }
                (GlyphName::Own(_), None) => {
                    (PEN + (style.pen - PEN) * OWN_BOLDNESS, OUTLINE, soft)
                }
                (GlyphName::BuiltIn(_), _) => (style.pen, OUTLINE, soft),
            };
            (atlas.slot(placed.name, &placed.glyph), origin, stroke)
        });
        let placed: Vec<_> = placed.collect();
        let border = style.outline.map(|colour| (colour, 1.0));

        gl_use_material(&atlas.material);
        let mut mesh = Mesh {
            vertices: Vec::new(),
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: None,
        };
        for (colour, rims) in border.into_iter().chain([(style.colour, 0.0)]) {
            for &(ref slot, origin, (pen, rim, sharpness)) in &placed {
                let corner = |share: Vec2| {
                    let offset = slot.covers.point() + slot.covers.size() * share;
                    Vertex {
                        position: (origin + axes * offset).extend(0.0),
                        uv: slot.source.point() + slot.source.size() * share,
                        color: colour.into(),
                        normal: vec4(((pen + rims * rim) / REACH) as f32, sharpness, 0.0, 0.0),
                    }
                };
                mesh.vertices.clear();
                (mesh.vertices).extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
                mesh.texture = Some(slot.page.clone());
                draw_mesh(&mesh);
            }
        }
        surface::use_plain_material();
    }
}
