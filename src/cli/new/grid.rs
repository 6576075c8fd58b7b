//! Fits the starter's files, which are drawn for 64 px tiles, to a grid of another size.

use image::codecs::png::PngEncoder;
use image::{Rgba, RgbaImage};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

/// The side of the starter's tiles, in pixels.
pub(super) const DRAWN_FOR: u32 = 64;

/// Up to this tile size a picture gets hard edges and no new colours, as pixel art has.
const PIXEL_ART: u32 = 32;

/// The side of a tile, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TileSize(pub u32);

impl TileSize {
    /// Pixels of this grid for each of the starter's.
    pub fn scale(self) -> f64 {
        f64::from(self.0) / f64::from(DRAWN_FOR)
    }

    /// A side of a picture, or of an object that shows one, in whole pixels.
    fn side(self, length: f64) -> f64 {
        (length * self.scale()).round().max(1.0)
    }

    /// A map, tileset or template with all its lengths changed.
    pub fn document(self, text: &str) -> anyhow::Result<Vec<u8>> {
        let (mut reader, mut writer) = (Reader::from_str(text), Writer::new(Vec::new()));
        let mut in_tile = false;
        loop {
            writer.write_event(match reader.read_event()? {
                Event::Eof => return Ok(writer.into_inner()),
                Event::Start(tag) => {
                    in_tile |= tag.name().as_ref() == b"tile";
                    Event::Start(self.tag(&tag, in_tile)?)
                }
                Event::Empty(tag) => Event::Empty(self.tag(&tag, in_tile)?),
                other => other,
            })?;
        }
    }

    /// A tile's collision shapes are scaled exactly, so that slopes still meet. What is placed in
    /// a map goes on whole pixels.
    fn tag(self, tag: &BytesStart, in_tile: bool) -> anyhow::Result<BytesStart<'static>> {
        let name = str::from_utf8(tag.name().into_inner())?;
        let property = tag.try_get_attribute("name")?.map(|it| it.value);
        let is_length = matches!(
            property.as_deref(),
            Some(
                b"speed"
                    | b"length"
                    | b"conveyor"
                    | b"push_x"
                    | b"push_y"
                    | b"launch_x"
                    | b"launch_y"
                    | b"chases"
            )
        );
        let mut fitted = BytesStart::new(name.to_owned());
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let key = str::from_utf8(attribute.key.into_inner())?;
            let exact = |length: f64| length * self.scale();
            let change: &dyn Fn(f64) -> f64 = match (name, key) {
                ("object", "x" | "y" | "width" | "height") if in_tile => &exact,
                ("polygon" | "polyline", "points") => &exact,
                ("property", "value") if is_length => &exact,
                ("object" | "image", "width" | "height") | (_, "tilewidth" | "tileheight") => {
                    &|it| self.side(it)
                }
                (_, "x" | "y" | "offsetx" | "offsety" | "parallaxoriginx" | "parallaxoriginy") => {
                    &|it| exact(it).round()
                }
                _ => {
                    fitted.push_attribute(attribute);
                    continue;
                }
            };
            let mut value = String::new();
            for piece in attribute.unescape_value()?.split_inclusive([',', ' ']) {
                let number = piece.trim_end_matches([',', ' ']);
                value += &format!("{}{}", change(number.parse()?), &piece[number.len()..]);
            }
            fitted.push_attribute((key, value.as_str()));
        }
        Ok(fitted)
    }

    /// A PNG at this grid's size. In a sheet, no tile takes colour from the next.
    pub fn picture(self, png: &[u8]) -> anyhow::Result<Vec<u8>> {
        let source = image::load_from_memory(png)?.into_rgba8();
        let [columns, rows] = [source.width(), source.height()].map(|side| self.spans(side));
        let fitted = RgbaImage::from_fn(columns.len() as u32, rows.len() as u32, |x, y| {
            let (source, across) = (&source, &columns[x as usize]);
            let covered = rows[y as usize].iter().flat_map(|&(y, down)| {
                across
                    .iter()
                    .map(move |&(x, along)| (*source.get_pixel(x, y), down * along))
            });
            match self.0 <= PIXEL_ART {
                true => typical(covered),
                false => mean(covered),
            }
        });
        let mut png = Vec::new();
        fitted.write_with_encoder(PngEncoder::new(&mut png))?;
        Ok(png)
    }

    /// For each new pixel along a side, the old pixels that it covers, and how much of each.
    fn spans(self, side: u32) -> Vec<Vec<(u32, f64)>> {
        let count = self.side(side.into());
        let step = f64::from(side) / count;
        let cell = if side.is_multiple_of(DRAWN_FOR) {
            DRAWN_FOR
        } else {
            side
        };
        let span = |index: u32| {
            let (middle, reach) = ((f64::from(index) + 0.5) * step, step.max(1.0) / 2.0);
            let first = middle as u32 / cell * cell;
            let shares = (first..first + cell).map(|old| {
                let edge = f64::from(old);
                (
                    old,
                    (edge + 1.0).min(middle + reach) - edge.max(middle - reach),
                )
            });
            shares.filter(|&(_, share)| share > 0.0).collect()
        };
        (0..count as u32).map(span).collect()
    }
}

/// The average of weighted pixels. A pixel's colour counts by how opaque it is.
fn mean(pixels: impl Iterator<Item = (Rgba<u8>, f64)>) -> Rgba<u8> {
    let (mut colour, mut opaque, mut all) = ([0.0; 3], 0.0, 0.0);
    for (pixel, weight) in pixels {
        let solid = weight * f64::from(pixel[3]);
        colour = [0, 1, 2].map(|i| colour[i] + solid * f64::from(pixel[i]));
        (opaque, all) = (opaque + solid, all + weight);
    }
    let [red, green, blue] = colour.map(|sum| (sum / opaque).round() as u8);
    Rgba([red, green, blue, (opaque / all).round() as u8])
}

/// The most opaque pixel that is nearest in colour to the average, or a clear one if most are
/// clear.
fn typical(pixels: impl Iterator<Item = (Rgba<u8>, f64)> + Clone) -> Rgba<u8> {
    let average = mean(pixels.clone());
    let most_opaque = pixels.clone().map(|(pixel, _)| pixel[3]).max().unwrap_or(0);
    let distance = |pixel: &Rgba<u8>| -> u32 {
        (0..3)
            .map(|i| u32::from(pixel[i].abs_diff(average[i])))
            .sum()
    };
    let solid = pixels
        .map(|(pixel, _)| pixel)
        .filter(|pixel| pixel[3] == most_opaque);
    // A third is enough, so that ropes and stalks are not lost.
    let shows = average[3] > most_opaque / 3;
    solid
        .min_by_key(distance)
        .filter(|_| shows)
        .unwrap_or(Rgba([0; 4]))
}
