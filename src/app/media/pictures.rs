//! The pictures that `[look]` names.

use std::rc::Rc;

use super::{Media, decode};
use crate::app::level_view::decode_within;
use crate::app::menu::Poster;
use crate::check::lint::BAD_PICTURE;
use crate::project::Project;

/// The longest side of one, in pixels: what a phone's graphics can be relied on to hold.
const LONGEST_SIDE: u32 = 4096;

#[derive(Clone, Default)]
pub(in crate::app) struct LookPictures {
    pub title: Option<Rc<Poster>>,
    pub logo: Option<Rc<Poster>>,
    pub icon: Option<Rc<Poster>>,
}

impl Media {
    pub(super) fn read_pictures(&mut self, project: &Project) {
        let LookPictures { title, logo, icon } = &mut self.pictures;
        for (kept, (_, asset)) in [title, logo, icon]
            .into_iter()
            .zip(project.look().pictures())
        {
            let read = asset.map(|asset| {
                let name = asset.path.display().to_string();
                decode(project, BAD_PICTURE, asset, |it| {
                    decode_within(&name, it, LONGEST_SIDE)
                })
            });
            match read.transpose() {
                Ok(pixels) => *kept = pixels.map(|it| Rc::new(Poster::new(it))),
                Err(problem) => self.problems.push(problem),
            }
        }
    }
}

/// The game's icon in a square of this side, if it has one that can be read.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn icon(project: &Project, side: u32) -> Option<image::RgbaImage> {
    use image::imageops::{self, FilterType};
    let bytes = project.read(project.look().icon.as_ref()?).ok()?;
    let pixels = image::DynamicImage::from(decode_within("", &bytes, LONGEST_SIDE).ok()?);
    // One that has to be enlarged is pixel art.
    let is_small = pixels.width().max(pixels.height()) <= side;
    let filter = if is_small {
        FilterType::Nearest
    } else {
        FilterType::Triangle
    };
    let fitted = pixels.resize(side, side, filter).into_rgba8();
    let mut square = image::RgbaImage::new(side, side);
    let [x, y] = [fitted.width(), fitted.height()].map(|it| i64::from(side - it) / 2);
    imageops::replace(&mut square, &fitted, x, y);
    Some(square)
}
