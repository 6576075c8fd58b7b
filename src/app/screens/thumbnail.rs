//! A picture of a level for the level select, taken from the level itself so it is never stale.

use image::{RgbaImage, imageops};
use macroquad::prelude::Texture2D;

use super::catalog::LoadedLevel;
use crate::app::level_view::{LevelView, Setup, Skin};
use crate::app::surface;

/// The picture's width over its height.
const SHAPE: f32 = 2.0;

/// Draws the level's opening view and reads it back, `width` pixels wide. Call it
/// before the frame's own drawing, which covers it.
pub(super) fn take(entry: &LoadedLevel, skin: &Skin, width: f32) -> Option<Texture2D> {
    let mut setup = Setup::new(entry.start());
    setup.backdrop = true;
    let mut view = LevelView::new(setup, skin);
    view.come_to_rest();
    view.draw();

    let (screen, stage) = (
        surface::copy(None).get_texture_data(),
        surface::current().stage,
    );
    let screen = RgbaImage::from_raw(screen.width.into(), screen.height.into(), screen.bytes)?;
    let size = |width: f32| (width as u32, (width / SHAPE) as u32);
    let (across, down) = size(stage.w.min(stage.h * SHAPE * 0.8));
    // The hero is a third of the way up.
    let hero = screen.height() as f32 - view.hero_in_window().y * surface::current().density;
    let lowest = screen.height() as f32 - stage.bottom();
    let top = (hero - down as f32 / 3.0)
        .min(lowest + stage.h - down as f32)
        .max(lowest) as u32;
    let left = (screen.width() - across) / 2;
    let middle = imageops::crop_imm(&screen, left, top, across, down);
    let (across, down) = size(width.min(across as f32));
    if down == 0 {
        return None;
    }
    let mut small = imageops::resize(&*middle, across, down, imageops::Triangle);
    // OpenGL's rows run upward, and blending leaves the screen's alpha uneven.
    imageops::flip_vertical_in_place(&mut small);
    small.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    Some(Texture2D::from_rgba8(across as u16, down as u16, &small))
}
