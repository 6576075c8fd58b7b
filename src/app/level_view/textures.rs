//! A picture on the graphics card. One that is larger than the card allows is cut into patches,
//! each a texture, so that it is drawn with every pixel.

use std::ops::Range;

use image::{RgbaImage, imageops};
use macroquad::miniquad::gl;
use macroquad::texture::Texture2D;

use super::scenery::Quad;
use crate::geometry::{Rect, Vector};

/// A patch also holds this many pixels of its neighbours, so that filtering leaves no seam.
const BORDER: u32 = 4;
/// The least `GL_MAX_TEXTURE_SIZE` that OpenGL allows.
const LEAST_LIMIT: i32 = 64;

/// How a picture is cut along one axis, into strips.
#[derive(Clone, Copy)]
struct Cut {
    /// The picture's length and a strip's, without its borders, in pixels.
    length: u32,
    strip: u32,
}

/// The part of a quad's source that lies in one strip.
struct Span {
    strip: u32,
    /// In the source's own coordinates, which run on past a picture that repeats.
    range: Range<f64>,
    /// Where the strip's texture begins, in the same coordinates.
    origin: f64,
}

impl Cut {
    fn new(length: u32, limit: u32) -> Self {
        let strip = if length <= limit {
            length
        } else {
            limit - 2 * BORDER
        };
        Self {
            length,
            strip: strip.max(1),
        }
    }

    fn count(self) -> u32 {
        self.length.div_ceil(self.strip).max(1)
    }

    /// The pixels that a strip's texture holds.
    fn held(self, strip: u32) -> Range<u32> {
        let start = strip * self.strip;
        start.saturating_sub(BORDER)..(start + self.strip + BORDER).min(self.length)
    }

    /// Along an axis that is not cut there is one span, and the shader does the repeating.
    fn spans(self, source: Range<f64>, repeats: bool) -> Vec<Span> {
        let (length, step) = (f64::from(self.length), f64::from(self.strip));
        let laps = match repeats && self.count() > 1 {
            true => (source.start / length).floor() as i32..(source.end / length).ceil() as i32,
            false => 0..1,
        };
        let mut spans = Vec::new();
        for lap in laps.map(|lap| f64::from(lap) * length) {
            for strip in 0..self.count() {
                let start = f64::from(strip) * step;
                let range = match self.count() {
                    1 => source.clone(),
                    _ => {
                        source.start.max(lap + start)
                            ..source.end.min(lap + length.min(start + step))
                    }
                };
                let origin = lap + f64::from(self.held(strip).start);
                spans.extend((!range.is_empty()).then_some(Span {
                    strip,
                    range,
                    origin,
                }));
            }
        }
        spans
    }
}

/// A part of a quad, in the pixels of the texture that it is drawn from.
pub(super) struct Piece {
    pub quad: Quad,
    /// The texture's size, and the rectangle of it that may be sampled.
    pub size: Vector,
    pub limits: Rect,
}

impl Piece {
    /// All of a quad, from one texture of this size.
    pub fn whole(quad: Quad, size: Vector) -> Self {
        let mut limits = quad.source;
        for axis in (0..2).filter(|&axis| quad.repeat[axis]) {
            (limits.min[axis], limits.max[axis]) = (0.0, size[axis]);
        }
        Self { quad, size, limits }
    }
}

/// The pieces of a quad, each with the number of its patch. Patches are counted row by row.
fn pieces(cuts: [Cut; 2], quad: Quad) -> Vec<(u32, Piece)> {
    let whole = Piece::whole(quad, cuts.map(|it| f64::from(it.length)).into());
    let (source, [top_left, top_right, _, bottom_left]) = (quad.source, quad.corners);
    let [across, down] =
        [0, 1].map(|axis| cuts[axis].spans(source.min[axis]..source.max[axis], quad.repeat[axis]));
    let mut pieces = Vec::new();
    for spans in down.iter().flat_map(|y| across.iter().map(move |x| [x, y])) {
        let (mut piece, mut part) = (Piece { ..whole }, source);
        for (axis, (span, cut)) in spans.into_iter().zip(cuts).enumerate() {
            let (held, own) = (cut.held(span.strip), &mut piece.quad);
            (part.min[axis], part.max[axis]) = (span.range.start, span.range.end);
            own.source.min[axis] = span.range.start - span.origin;
            own.source.max[axis] = span.range.end - span.origin;
            own.repeat[axis] &= cut.count() == 1;
            piece.size[axis] = held.len() as f64;
            for limit in [&mut piece.limits.min[axis], &mut piece.limits.max[axis]] {
                *limit = (*limit - f64::from(held.start)).clamp(0.0, piece.size[axis]);
            }
        }
        piece.quad.corners = part.corners().map(|corner| {
            let share = (corner - source.min).component_div(&source.size());
            top_left + (top_right - top_left) * share.x + (bottom_left - top_left) * share.y
        });
        pieces.push((spans[1].strip * cuts[0].count() + spans[0].strip, piece));
    }
    pieces
}

pub(super) struct Textures {
    cuts: [Cut; 2],
    patches: Vec<Texture2D>,
}

impl Textures {
    /// Needs the window to be open.
    pub fn new(pixels: &RgbaImage) -> Self {
        let mut limit = 0;
        // SAFETY: the window's context is current, and this name gives one integer.
        unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut limit) };
        let limit = limit.max(LEAST_LIMIT).unsigned_abs();
        let cuts = [pixels.width(), pixels.height()].map(|length| Cut::new(length, limit));
        let upload =
            |it: &RgbaImage| Texture2D::from_rgba8(it.width() as u16, it.height() as u16, it);
        let patch = |number: u32| {
            let x = cuts[0].held(number % cuts[0].count());
            let y = cuts[1].held(number / cuts[0].count());
            let part =
                imageops::crop_imm(pixels, x.start, y.start, x.end - x.start, y.end - y.start);
            upload(&part.to_image())
        };
        let patches = match cuts[0].count() * cuts[1].count() {
            1 => vec![upload(pixels)],
            count => (0..count).map(patch).collect(),
        };
        Self { cuts, patches }
    }

    /// Hands each piece of a quad to `draw`, with its texture.
    pub fn draw(&self, quad: Quad, mut draw: impl FnMut(&Texture2D, Piece)) {
        if let [texture] = &self.patches[..] {
            let size = self.cuts.map(|it| f64::from(it.length));
            return draw(texture, Piece::whole(quad, size.into()));
        }
        for (patch, piece) in pieces(self.cuts, quad) {
            draw(&self.patches[patch as usize], piece);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

    const LIMIT: u32 = 64;

    /// Checks that each pixel of a source lands once, in its place, and from a texture that has it.
    fn check(size: [u32; 2], source: Rect, repeat: [bool; 2]) {
        let cuts = size.map(|length| Cut::new(length, LIMIT));
        // It is drawn mirrored, and twice as large.
        let place = |at: Point| Point::new(-2.0 * at.x, 2.0 * at.y);
        let quad = Quad {
            picture: 0,
            source,
            repeat,
            corners: source.corners().map(place),
            tint: [1.0; 4],
        };
        let mut area = 0.0;
        for (
            patch,
            Piece {
                quad,
                size: held,
                limits,
            },
        ) in pieces(cuts, quad)
        {
            assert!(held.max() <= f64::from(LIMIT));
            area += quad.source.size().product();
            let strips = [patch % cuts[0].count(), patch / cuts[0].count()];
            for (texel, corner) in quad.source.corners().into_iter().zip(quad.corners) {
                for (axis, wanted) in [-corner.x / 2.0, corner.y / 2.0].into_iter().enumerate() {
                    let pixel = texel[axis] + f64::from(cuts[axis].held(strips[axis]).start);
                    let laps = (wanted - pixel) / f64::from(size[axis]);
                    assert!(
                        (laps - laps.round()).abs() < 1e-9 && (repeat[axis] || laps.abs() < 1e-9)
                    );
                    let sampled = limits.min[axis]..=limits.max[axis];
                    assert!(quad.repeat[axis] || sampled.contains(&texel[axis]));
                }
            }
        }
        assert_eq!(area, source.size().product());
    }

    #[test]
    fn a_picture_past_the_limit_is_drawn_whole_from_patches_within_it() {
        check([65, 200], Rect::new(0.0, 0.0, 65.0, 200.0), [false; 2]);
        // A tile on a corner between patches.
        check([200, 200], Rect::new(48.0, 104.0, 16.0, 16.0), [false; 2]);
        // Image layers that repeat, along an axis that is cut and one that is not.
        check([150, 10], Rect::new(140.5, 3.0, 400.0, 90.0), [true; 2]);
        check([150, 70], Rect::new(20.0, 0.0, 300.0, 70.0), [true, false]);
    }
}
