//! A picture of the author's that the menus show at any size.

use std::cell::RefCell;

use image::{RgbaImage, imageops};
use macroquad::prelude::{FilterMode, Texture2D, Vec2, vec2};

/// A picture with a side no longer than this is taken for pixel art, and keeps its hard edges.
const PIXEL_ART: u32 = 480;

pub(crate) struct Poster {
    pub pixels: RgbaImage,
    /// On the graphics card, with the number of times that it was halved.
    texture: RefCell<Option<(u32, Texture2D)>>,
}

impl Poster {
    pub fn new(pixels: RgbaImage) -> Self {
        let texture = RefCell::default();
        Self { pixels, texture }
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.pixels.width() as f32, self.pixels.height() as f32)
    }

    /// The texture for drawing at `zoom` screen pixels per picture pixel. It is halved until it is
    /// at most twice the size drawn, so that sampling skips no detail.
    pub fn texture(&self, zoom: f32) -> Texture2D {
        let (width, height) = self.pixels.dimensions();
        let halvings = ((1.0 / zoom) as u32).max(1).ilog2();
        let mut kept = self.texture.borrow_mut();
        kept.take_if(|it| it.0 != halvings);
        let (_, texture) = kept.get_or_insert_with(|| {
            let [width, height] = [width, height].map(|side| (side >> halvings).max(1));
            let pixels = imageops::resize(&self.pixels, width, height, imageops::Triangle);
            let texture = Texture2D::from_rgba8(width as u16, height as u16, &pixels);
            (halvings, texture)
        });
        let is_hard = zoom.fract() == 0.0 || (zoom >= 2.0 && width.max(height) <= PIXEL_ART);
        texture.set_filter(if is_hard {
            FilterMode::Nearest
        } else {
            FilterMode::Linear
        });
        texture.clone()
    }
}
