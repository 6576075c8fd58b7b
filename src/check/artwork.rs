//! The tiles and tile objects of maps as SVG. A picture is embedded once, however many use it.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::geometry::Vector;
use crate::map::{LayerContent, Level, Picture, Sprite, TileLayer};
use crate::markup::{Attributes, Markup};

/// A layer with more tiles than this is left out, since viewers would crawl.
const MOST_TILES: usize = 50_000;

#[derive(Default)]
pub(crate) struct Artwork {
    pictures: Vec<Picture>,
    /// An element for each of those.
    images: Markup,
    /// How many tile layers have been drawn.
    layers: usize,
}

impl Artwork {
    /// Draws what moves with the world.
    pub fn draw(&mut self, svg: &mut Markup, level: &Level) {
        for layer in &level.layers {
            match &layer.content {
                _ if !layer.visible || layer.is_mask || layer.parallax != Vector::repeat(1.0) => {}
                LayerContent::Tiles(tiles) => self.tiles(svg, level, tiles),
                LayerContent::Objects(objects) => objects
                    .iter()
                    .for_each(|it| self.sprite(svg, level, None, &it.sprite)),
                LayerContent::Image { .. } => {}
            }
        }
        for (_, thing) in level
            .things
            .those(|it| it.sprite.is_some() && it.is_in_play)
        {
            (thing.sprite.iter()).for_each(|it| self.sprite(svg, level, None, it));
        }
    }

    /// The pictures that all it drew refer to, for a `defs` element.
    pub fn finish(self) -> Markup {
        self.images
    }

    fn tiles(&mut self, svg: &mut Markup, level: &Level, tiles: &TileLayer) {
        if tiles.grid.cells().nth(MOST_TILES).is_some() {
            return;
        }
        self.layers += 1;
        let layer = self.layers;
        svg.element("defs", &[], |svg| {
            for (value, stamp) in (1..).zip(&tiles.stamps) {
                if let Some(sprite) = &stamp.sprite {
                    self.sprite(svg, level, Some(format!("t{layer}-{value}")), sprite);
                }
            }
        });
        for (x, y, value) in (tiles.grid.cells()).filter(|it| tiles.stamp(it.2).sprite.is_some()) {
            let (at, tile) = (tiles.offset(x, y), format!("#t{layer}-{value}"));
            svg.leaf("use", &[("href", &tile), ("x", &at.x), ("y", &at.y)]);
        }
    }

    /// The number in a picture's id.
    fn embed(&mut self, level: &Level, picture: &Picture) -> usize {
        if let Some(known) = self.pictures.iter().position(|it| it == picture) {
            return known;
        }
        let number = self.pictures.len();
        self.pictures.push(picture.clone());
        if let Ok(bytes) = level.read_picture(picture)
            && let Ok(size) = imagesize::blob_size(&bytes)
        {
            // Viewers tell the real format from the bytes.
            let source = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes));
            let id = format!("p{number}");
            (self.images).leaf(
                "image",
                &[
                    ("id", &id),
                    ("width", &size.width),
                    ("height", &size.height),
                    ("href", &source),
                ],
            );
        }
        number
    }

    fn sprite(&mut self, svg: &mut Markup, level: &Level, id: Option<String>, sprite: &Sprite) {
        let (frame, [corner, right, _, below]) = (sprite.frames[0], sprite.quad);
        let (from, size) = (frame.source.min, frame.source.size());
        if size.min() <= 0.0 {
            return;
        }
        let (across, down) = ((right - corner) / size.x, (below - corner) / size.y);
        let matrix =
            [across.x, across.y, down.x, down.y, corner.x, corner.y].map(|v| v.to_string());
        let picture = self.embed(level, &level.art.pictures[frame.picture]);
        let transform = format!("matrix({})", matrix.join(" "));
        let placed: Attributes = match &id {
            Some(id) => &[("id", id), ("transform", &transform)],
            None => &[("transform", &transform)],
        };
        let part = format!("{} {} {} {}", from.x, from.y, size.x, size.y);
        svg.element("g", placed, |svg| {
            let window: Attributes = &[("width", &size.x), ("height", &size.y), ("viewBox", &part)];
            svg.element("svg", window, |svg| {
                svg.leaf("use", &[("href", &format!("#p{picture}"))]);
            });
        });
    }
}
