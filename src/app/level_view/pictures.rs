//! Decodes a level's pictures, each only when its bytes have changed.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;

use image::io::{Limits, Reader};
use image::{ImageFormat, ImageResult, RgbaImage, imageops};

use super::textures::Textures;
use crate::geometry::{Rect, Vector};
use crate::map::{Frame, Level, Picture};

/// The longest side of a picture, in pixels. A square one then takes 1 GB of memory.
const LONGEST_SIDE: u32 = 16_384;
/// A pixel this opaque is part of a figure. Fainter ones are its shadow or its glow.
const OPAQUE: u8 = 128;

/// A picture that the level can be drawn from.
struct Decoded {
    picture: Picture,
    /// The hash of its file's bytes.
    hash: u64,
    size: Vector,
    /// Held only until it is first drawn, when there is sure to be a window.
    pixels: RgbaImage,
    textures: Option<Textures>,
}

/// The pictures of a level, in its order. One that cannot be read is `None`.
#[derive(Default)]
pub(super) struct Pictures(Vec<Option<Decoded>>);

impl Pictures {
    /// Reads the level's pictures, and gives a message for each that is broken. Such a
    /// picture keeps its last good pixels. The loader has already warned of missing ones.
    pub fn refresh(&mut self, level: &Level) -> Vec<String> {
        self.refresh_with(&level.art.pictures, |picture| {
            level.read_picture(picture).ok()
        })
    }

    /// The same for any list of pictures. One that cannot be read gets no message.
    pub fn refresh_with<'a>(
        &mut self,
        pictures: &[Picture],
        read: impl Fn(&Picture) -> Option<Cow<'a, [u8]>>,
    ) -> Vec<String> {
        let mut old = std::mem::take(&mut self.0);
        let mut problems = Vec::new();
        for picture in pictures {
            let mut kept = old
                .iter_mut()
                .find_map(|slot| slot.take_if(|old| old.picture == *picture));
            if let Some(bytes) = read(picture) {
                let mut hasher = DefaultHasher::new();
                bytes.hash(&mut hasher);
                let hash = hasher.finish();
                if kept.as_ref().is_none_or(|kept| kept.hash != hash) {
                    match decode(picture, &bytes) {
                        Ok(pixels) => {
                            kept = Some(Decoded {
                                picture: picture.clone(),
                                hash,
                                size: Vector::new(pixels.width().into(), pixels.height().into()),
                                pixels,
                                textures: None,
                            });
                        }
                        Err(problem) => problems.push(problem),
                    }
                }
            }
            self.0.push(kept);
        }
        problems
    }

    pub fn sizes(&self) -> Vec<Option<Vector>> {
        let size = |slot: &Option<Decoded>| Some(slot.as_ref()?.size);
        self.0.iter().map(size).collect()
    }

    /// A copy of a frame's pixels. Call it before the picture is first drawn.
    pub fn pixels(&self, frame: &Frame) -> Option<RgbaImage> {
        let whole = &self.0.get(frame.picture)?.as_ref()?.pixels;
        let (corner, size) = (frame.source.min, frame.source.size());
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|it| it as u32);
        Some(imageops::crop_imm(whole, x, y, width, height).to_image())
    }

    /// A frame without its transparent margins, from its top left corner. `None` if it is blank.
    /// Call it before the picture is first drawn.
    pub fn opaque_part(&self, frame: &Frame) -> Option<Rect> {
        let pixels = self.pixels(frame)?;
        let around = |least: u8| {
            let seen = pixels.enumerate_pixels().filter(|it| it.2[3] >= least);
            let squares = seen.map(|(x, y, _)| Rect::new(x.into(), y.into(), 1.0, 1.0));
            squares.reduce(Rect::union)
        };
        // A ghost may be faint all over.
        around(OPAQUE).or_else(|| around(1))
    }

    /// A picture on the graphics card.
    pub fn textures(&mut self, picture: usize) -> Option<&Textures> {
        let decoded = self.0.get_mut(picture)?.as_mut()?;
        let upload = || Textures::new(&std::mem::take(&mut decoded.pixels));
        Some(decoded.textures.get_or_insert_with(upload))
    }
}

/// Refuses a level with a picture past the limit, by the files' headers alone.
pub(crate) fn refuse_oversize(level: &Level) -> anyhow::Result<()> {
    for picture in &level.art.pictures {
        if let Ok(bytes) = level.read_picture(picture) {
            check_size(&picture.name(), &bytes, LONGEST_SIDE).map_err(anyhow::Error::msg)?;
        }
    }
    Ok(())
}

fn reader(bytes: &[u8]) -> ImageResult<Reader<Cursor<&[u8]>>> {
    let mut reader = Reader::new(Cursor::new(bytes)).with_guessed_format()?;
    // TGA is the only format with no signature, so it is assumed when none is recognised.
    if reader.format().is_none() && imagesize::blob_size(bytes).is_ok() {
        reader.set_format(ImageFormat::Tga);
    }
    // The crate's own limit on memory is below what `LONGEST_SIDE` allows at 16 bits a channel.
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(u64::from(LONGEST_SIDE).pow(2) * 9);
    reader.limits(limits);
    Ok(reader)
}

fn check_size(name: &str, bytes: &[u8], longest: u32) -> Result<(), String> {
    match reader(bytes).and_then(Reader::into_dimensions) {
        Ok((width, height)) if width.max(height) > longest => Err(format!(
            "{name}: the picture is {width}×{height} px, and the limit is {longest} px a side\n  \
             help: scale it down, or split it"
        )),
        _ => Ok(()),
    }
}

/// The pixels as the file has them, unless a side is over `longest`.
pub(in crate::app) fn decode_within(
    name: &str,
    bytes: &[u8],
    longest: u32,
) -> Result<RgbaImage, String> {
    check_size(name, bytes, longest)?;
    let image = reader(bytes).and_then(Reader::decode).map_err(|error| {
        format!("{name}: cannot read the picture: {error}\n  help: save it again as PNG or JPEG")
    })?;
    Ok(image.into_rgba8())
}

/// The pixels with their colours multiplied by their alpha, so that filtering leaves no fringes.
pub(in crate::app) fn decode(picture: &Picture, bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut pixels = decode_within(&picture.name(), bytes, LONGEST_SIDE)?;
    for pixel in pixels.as_chunks_mut::<4>().0 {
        let [red, green, blue, alpha] = *pixel;
        if alpha == 0 || picture.transparent == Some([red, green, blue]) {
            *pixel = [0; 4];
        } else if alpha < u8::MAX {
            let fade = |channel| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            *pixel = [fade(red), fade(green), fade(blue), alpha];
        }
    }
    Ok(pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level_with(path: &std::path::Path) -> Level {
        let mut level = Level::empty(Vector::repeat(8.0), Rect::new(0.0, 0.0, 8.0, 8.0));
        level.art.pictures.push(Picture {
            path: path.to_owned(),
            transparent: Some([255, 0, 255]),
            embedded: None,
        });
        level
    }

    #[test]
    fn the_transparent_colour_leaves_no_fringe() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.png");
        let bytes = vec![255, 0, 255, 255, 200, 100, 0, 128, 1, 2, 3, 255];
        let image = RgbaImage::from_raw(3, 1, bytes).unwrap();
        image.save(&path).unwrap();
        let pixels = decode(
            &level_with(&path).art.pictures[0],
            &std::fs::read(&path).unwrap(),
        )
        .unwrap();
        assert_eq!(*pixels, [0, 0, 0, 0, 100, 50, 0, 128, 1, 2, 3, 255]);
    }

    #[test]
    fn a_half_written_picture_keeps_its_old_pixels_and_an_unchanged_one_is_not_decoded() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.jpg");
        let level = level_with(&path);
        let mut pictures = Pictures::default();
        image::RgbImage::new(5, 4).save(&path).unwrap();
        assert!(pictures.refresh(&level).is_empty());
        let address = |pictures: &Pictures| pictures.0[0].as_ref().unwrap().pixels.as_ptr();
        let first = address(&pictures);
        pictures.refresh(&level);
        assert_eq!(address(&pictures), first);

        std::fs::write(&path, &std::fs::read(&path).unwrap()[..40]).unwrap();
        assert!(pictures.refresh(&level)[0].contains("a.jpg"));
        assert_eq!(pictures.sizes(), [Some(Vector::new(5.0, 4.0))]);

        image::RgbImage::new(7, 4).save(&path).unwrap();
        assert!(pictures.refresh(&level).is_empty());
        assert_eq!(pictures.sizes(), [Some(Vector::new(7.0, 4.0))]);
    }

    #[test]
    fn each_format_is_read_and_none_panics_when_it_is_damaged() {
        use ImageFormat::{Bmp, Gif, Tga, WebP};
        let image = RgbaImage::from_fn(9, 6, |x, y| [x as u8 * 20, y as u8 * 30, 7, 255].into());
        let picture = &level_with("a".as_ref()).art.pictures[0];
        let mut random = fastrand::Rng::with_seed(3);
        for format in [Bmp, Gif, Tga, WebP] {
            let mut file = Cursor::new(Vec::new());
            image.write_to(&mut file, format).unwrap();
            let bytes = file.into_inner();
            assert_eq!(decode(picture, &bytes).as_ref(), Ok(&image), "{format:?}");
            assert!(
                decode(picture, &bytes[..bytes.len() / 3]).is_err(),
                "{format:?}"
            );
            for _ in 0..100 {
                let mut damaged = bytes.clone();
                // Leave the header undamaged: a huge size would only make the test slow.
                damaged[random.usize(30..bytes.len())] = random.u8(..);
                drop(decode(picture, &damaged));
            }
        }
    }

    #[test]
    fn a_picture_is_refused_one_pixel_past_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wide.png");
        for (width, fits) in [(16_384, true), (16_385, false)] {
            RgbaImage::new(width, 1).save(&path).unwrap();
            assert_eq!(refuse_oversize(&level_with(&path)).is_ok(), fits);
        }
    }
}
