//! The pictures that `[look]` names.

use std::rc::Rc;

use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::{Media, decode};
use crate::app::level_view::decode_within;
use crate::app::menu::Poster;
use crate::check::lint::BAD_PICTURE;
use crate::check::problem::Problem;
use crate::project::{Asset, Project};

/// The longest side of one, in pixels: what a phone's graphics can be relied on to hold.
const LONGEST_SIDE: u32 = 4096;

#[derive(Clone, Default)]
pub(in crate::app) struct LookPictures {
    pub title: Option<Rc<Poster>>,
    pub logo: Option<Rc<Poster>>,
    pub icon: Option<Rc<Icon>>,
}

impl Media {
    pub(super) fn read_pictures(&mut self, project: &Project) {
        let (look, kept) = (project.look(), &mut self.pictures);
        let outcomes = [
            replace(&mut kept.title, project, &look.title_picture, Poster::new),
            replace(&mut kept.logo, project, &look.logo, Poster::new),
            replace(&mut kept.icon, project, &look.icon, Icon::new),
        ];
        (self.problems).extend(outcomes.into_iter().filter_map(Result::err));
    }
}

/// Leaves `kept` as it is if the file cannot be used.
fn replace<T>(
    kept: &mut Option<Rc<T>>,
    project: &Project,
    asset: &Option<Asset>,
    make: fn(RgbaImage) -> T,
) -> Result<(), Problem> {
    let pixels = asset.as_ref().map(|it| read(project, it)).transpose()?;
    *kept = pixels.map(make).map(Rc::new);
    Ok(())
}

fn read(project: &Project, asset: &Asset) -> Result<RgbaImage, Problem> {
    let name = asset.path.display().to_string();
    decode(project, BAD_PICTURE, asset, |it| {
        decode_within(&name, it, LONGEST_SIDE)
    })
}

/// A game's icon, from which each size that a system asks for is made.
pub(crate) struct Icon(RgbaImage);

impl Icon {
    /// The longest side that is asked for, in pixels.
    pub const LARGEST: u32 = 256;

    /// A huge picture is first averaged down, which is much quicker than filtering all of it.
    fn new(pixels: RgbaImage) -> Self {
        let (width, height) = pixels.dimensions();
        Self(match width.max(height) / (2 * Self::LARGEST) {
            0 | 1 => pixels,
            by => imageops::thumbnail(&pixels, (width / by).max(1), (height / by).max(1)),
        })
    }

    /// `None` if the game has no icon that can be read.
    pub fn of(project: &Project) -> Option<Self> {
        let pixels = read(project, project.look().icon.as_ref()?);
        pixels.ok().map(Self::new)
    }

    /// The picture in the middle of a square with this side, in pixels.
    pub fn square(&self, side: u32) -> RgbaImage {
        let longest = self.0.width().max(self.0.height());
        // A picture that has to be enlarged is pixel art.
        let filter = match longest <= side {
            true => FilterType::Nearest,
            false => FilterType::Triangle,
        };
        let fit = |it: u32| ((it * side + longest / 2) / longest).max(1);
        let fitted = imageops::resize(&self.0, fit(self.0.width()), fit(self.0.height()), filter);
        let mut square = RgbaImage::new(side, side);
        let [x, y] = [fitted.width(), fitted.height()].map(|it| i64::from(side - it) / 2);
        imageops::replace(&mut square, &fitted, x, y);
        square
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_icon_of_any_shape_is_centred_in_its_square() {
        let red = image::Rgba([255, 0, 0, 255]);
        for (size, rows) in [([8, 4], 4..12), ([2048, 512], 6..10), ([4096, 1], 7..8)] {
            let square = Icon::new(RgbaImage::from_pixel(size[0], size[1], red)).square(16);
            for (_, y, pixel) in square.enumerate_pixels() {
                assert_eq!(*pixel == red, rows.contains(&y), "{size:?}, row {y}");
            }
        }
    }
}
