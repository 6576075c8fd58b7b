//! A level's own coin and keys, as pictures for the HUD and the menus.

use image::imageops;
use macroquad::texture::{FilterMode, Texture2D};

use super::pictures::Pictures;
use crate::game::Game;
use crate::map::{Frame, Level, Role};

/// A picture with a longer side than this is shrunk to it, in pixels: a texture that is drawn much
/// smaller than it is looks ragged.
const LARGEST: u32 = 64;
/// One with no longer side than this is taken for pixel art.
const PIXEL_ART: u32 = 24;

/// The level's first coin that has a picture, without its margins. Needs the window to be open.
pub(crate) fn coin_icon(level: &Level) -> Option<Texture2D> {
    let coins = level.things().iter().filter(|it| it.role == Role::Coin);
    let sprite = coins.filter_map(|coin| coin.sprite.as_ref()).next()?;
    decoded_icon(level, &sprite.frames)
}

/// Decodes the frames' pictures again, since those that have been drawn no longer have pixels.
fn decoded_icon(level: &Level, frames: &[Frame]) -> Option<Texture2D> {
    let mut pictures = Pictures::default();
    pictures.refresh_with(&level.art.pictures, |picture| {
        let is_used = frames
            .iter()
            .any(|it| level.art.pictures[it.picture] == *picture);
        is_used.then(|| level.read_picture(picture).ok())?
    });
    icon(frames, &pictures)
}

/// The keys that the player has taken.
pub(super) struct Keyring {
    /// Every key of the level, as an index into its things.
    keys: Vec<usize>,
    /// In the order in which they were taken.
    taken: Vec<(usize, Option<Texture2D>)>,
}

impl Keyring {
    pub fn new(level: &Level) -> Self {
        let things = level.things();
        let keys = (0..things.len()).filter(|&index| things[index].role == Role::Key);
        Self {
            keys: keys.collect(),
            taken: Vec::new(),
        }
    }

    /// Takes the keys that have gone from the level, and gives back those that a rewind returned.
    pub fn follow(&mut self, game: &Game) {
        self.taken.retain(|(key, _)| !game.is_present(*key));
        let gone = || self.keys.iter().filter(|&&key| !game.is_present(key));
        if gone().count() == self.taken.len() {
            return;
        }
        for &key in gone() {
            if self.taken.iter().all(|(taken, _)| *taken != key) {
                let sprite = game.level().things()[key].sprite.as_ref();
                let icon = sprite.and_then(|it| decoded_icon(game.level(), &it.frames));
                self.taken.push((key, icon));
            }
        }
    }

    pub fn icons(&self) -> Vec<Option<Texture2D>> {
        self.taken.iter().map(|(_, icon)| icon.clone()).collect()
    }
}

fn icon(frames: &[Frame], pictures: &Pictures) -> Option<Texture2D> {
    // Of a spinning coin's frames, the widest shows its face.
    let trimmed = frames.iter().rev().filter_map(|frame| {
        let source = pictures.opaque_part(frame)?.moved(frame.source.min.coords);
        Some(Frame { source, ..*frame })
    });
    let width = |frame: &Frame| frame.source.size().x;
    let face = trimmed.max_by(|a, b| width(a).total_cmp(&width(b)))?;

    let mut pixels = pictures.pixels(&face)?;
    let side = pixels.width().max(pixels.height());
    if side > LARGEST {
        let [width, height] =
            [pixels.width(), pixels.height()].map(|it| (it * LARGEST).div_ceil(side));
        pixels = imageops::resize(&pixels, width, height, imageops::Triangle);
    }
    // The interface takes colours that have not been multiplied by their alpha.
    for [colours @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        let restored = |it: u8| (u16::from(it) * 255 / u16::from(*alpha).max(1)).min(255) as u8;
        *colours = colours.map(restored);
    }
    let icon = Texture2D::from_rgba8(pixels.width() as u16, pixels.height() as u16, &pixels);
    if side <= PIXEL_ART {
        icon.set_filter(FilterMode::Nearest);
    }
    Some(icon)
}
