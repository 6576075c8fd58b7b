//! Glyphs as textures of distances to the pen's centre line, which stay sharp at any size.

use std::collections::HashMap;

use macroquad::miniquad::{BlendFactor, BlendValue};
use macroquad::prelude::*;

use super::field::{Field, REACH, TEXEL};
use super::layout::GlyphName;
use super::typeface::Glyph;
use crate::app::surface;

/// The side of a texture, in texels. One holds about 250 glyphs.
const PAGE: u16 = 1024;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 ink;
varying mediump vec2 pen;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    ink = color0 / 255.0;
    pen = normal.xy;
}";

/// `pen` is the stroke's radius as a share of [`REACH`], and the screen pixels in `REACH`.
const FRAGMENT: &str = "#version 100
precision mediump float;
uniform sampler2D Texture;
varying highp vec2 uv;
varying lowp vec4 ink;
varying mediump vec2 pen;
void main() {
    float inside = (pen.x - texture2D(Texture, uv).r) * pen.y;
    gl_FragColor = vec4(ink.rgb, ink.a * clamp(inside + 0.5, 0.0, 1.0));
}";

/// Where a glyph is kept.
#[derive(Clone)]
pub(super) struct Slot {
    pub page: Texture2D,
    /// In shares of the page.
    pub source: Rect,
    /// What that covers, in the typeface's units from the glyph's origin, y down.
    pub covers: Rect,
}

pub(super) struct Atlas {
    pub material: Material,
    slots: HashMap<GlyphName, Slot>,
    page: Texture2D,
    /// The free corner of the row being filled, and that row's bottom.
    corner: [u16; 2],
    bottom: u16,
}

impl Atlas {
    pub fn new() -> Self {
        let shader = ShaderSource::Glsl {
            vertex: VERTEX,
            fragment: FRAGMENT,
        };
        let params = surface::blending(BlendFactor::Value(BlendValue::SourceAlpha));
        Self {
            material: load_material(shader, params).expect("the text shader is plain GLSL 100"),
            slots: HashMap::new(),
            page: blank_page(),
            corner: [0; 2],
            bottom: 0,
        }
    }

    /// Renders the glyph when it is first asked for.
    pub fn slot(&mut self, name: GlyphName, glyph: &Glyph) -> Slot {
        if let Some(slot) = self.slots.get(&name) {
            return slot.clone();
        }
        let field = Field::of(glyph);
        let size = nalgebra::Vector2::new(field.columns as u16, field.rows as u16);
        let mut image = Image::gen_image_color(size.x, size.y, WHITE);
        for (texel, distance) in image.get_image_data_mut().iter_mut().zip(&field.distances) {
            texel[0] = (distance / REACH * 255.0).round() as u8;
        }

        if self.corner[0] + size.x > PAGE {
            self.corner = [0, self.bottom];
        }
        if self.corner[1] + size.y > PAGE {
            (self.page, self.corner, self.bottom) = (blank_page(), [0; 2], 0);
        }
        let [x, y] = self.corner;
        (self.page).update_part(&image, x.into(), y.into(), size.x.into(), size.y.into());
        self.corner[0] += size.x;
        self.bottom = self.bottom.max(y + size.y);

        let [left, top, w, h] = [x, y, size.x, size.y].map(|at| f32::from(at) / f32::from(PAGE));
        let covered = size.map(|side| f32::from(side) * TEXEL as f32);
        let slot = Slot {
            page: self.page.clone(),
            source: Rect::new(left, top, w, h),
            covers: Rect::new(
                field.corner.x as f32,
                -field.corner.y as f32,
                covered.x,
                covered.y,
            ),
        };
        self.slots.insert(name, slot.clone());
        slot
    }
}

fn blank_page() -> Texture2D {
    let page = Texture2D::from_image(&Image::gen_image_color(PAGE, PAGE, WHITE));
    page.set_filter(FilterMode::Linear);
    page
}
