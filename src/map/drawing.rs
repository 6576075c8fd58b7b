//! What a program needs to draw a level itself: layers, tiles, sprites and pictures.

use std::borrow::Cow;
use std::io;

use super::{Frame, Layer, LayerContent, Level, Picture, Sprite, Stamp, Thing, TileLayer};
use crate::geometry::{Point, Rect, Vector};

/// A filled cell of a tile layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile<'a> {
    /// Its column and row.
    pub cell: (i32, i32),
    /// The name of its tileset.
    pub tileset: &'a str,
    /// Its id in that tileset.
    pub id: u32,
    /// Its picture, flipped and placed.
    pub sprite: Option<Sprite>,
}

impl<'a> Tile<'a> {
    pub(crate) fn new(tiles: &TileLayer, x: i32, y: i32, stamp: &'a Stamp) -> Self {
        Self {
            cell: (x, y),
            tileset: &stamp.tileset,
            id: stamp.tile,
            sprite: stamp.sprite.clone().map(|sprite| Sprite {
                quad: sprite.quad.map(|corner| corner + tiles.offset(x, y)),
                ..sprite
            }),
        }
    }
}

/// An image layer's picture, which is drawn at its own size.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LayerImage {
    /// An index into [`Level::pictures`].
    pub picture: usize,
    /// Where its top left corner lands.
    pub origin: Point,
    /// Whether it repeats along x and along y.
    pub repeat: [bool; 2],
}

impl Level {
    /// The tile, object and image layers, from the back to the front. Groups are folded in.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The image files that the layers and things are drawn from.
    pub fn pictures(&self) -> &[Picture] {
        &self.art.pictures
    }

    /// The bytes of a picture's file, from wherever the level was loaded, or from inside the map.
    pub fn read_picture(&self, picture: &Picture) -> io::Result<Cow<'_, [u8]>> {
        picture.read(&self.source.storage)
    }

    /// The map's background colour, as red, green, blue and alpha.
    pub fn background(&self) -> Option<[u8; 4]> {
        self.art.background
    }

    /// How far its parallax moves a layer, in a view that is centred on this point.
    pub fn parallax_shift(&self, layer: &Layer, centre: Point) -> Vector {
        (centre - self.art.parallax_origin)
            .component_mul(&layer.parallax.map(|factor| 1.0 - factor))
    }
}

impl Layer {
    /// A tile layer's tiles that can reach into an area, row by row. Other layers have none.
    ///
    /// A coin or a crate painted in a tile layer is a [`Thing`], and is not among them.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = Tile<'_>> {
        self.tiles().into_iter().flat_map(move |tiles| {
            let [columns, rows] = tiles.window(area);
            let cells = tiles.grid.cells_in(columns, rows);
            cells.map(|(x, y, value)| Tile::new(tiles, x, y, tiles.stamp(value)))
        })
    }

    /// An object layer's visible tile objects that are not things, from the back to the front,
    /// each with its opacity. Other layers have none.
    pub fn tile_objects(&self) -> impl Iterator<Item = (&Sprite, f32)> {
        let objects = match &self.content {
            LayerContent::Objects(objects) => &objects[..],
            _ => &[],
        };
        objects.iter().map(|it| (&it.sprite, it.opacity))
    }

    /// An image layer's picture. Other layers have none.
    pub fn image(&self) -> Option<LayerImage> {
        match self.content {
            LayerContent::Image {
                picture,
                origin,
                repeat,
            } => Some(LayerImage {
                picture,
                origin,
                repeat,
            }),
            _ => None,
        }
    }
}

impl Thing {
    /// Its picture where the map places it, if it is a tile or a tile object.
    pub fn sprite(&self) -> Option<&Sprite> {
        self.sprite.as_ref()
    }

    /// The index in [`Level::layers`] of the layer that it is drawn with.
    pub fn layer(&self) -> usize {
        self.layer
    }
}

impl Sprite {
    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.quad).expect("a quad has corners")
    }

    /// The frame that shows after the animation has run this long. It loops.
    pub fn frame(&self, milliseconds: u64) -> &Frame {
        &self.frames[frame_at(&self.frames, milliseconds)]
    }
}

/// The index of the frame that a looping animation shows at some time.
pub(crate) fn frame_at(frames: &[Frame], milliseconds: u64) -> usize {
    let length = |frame: &Frame| u64::from(frame.milliseconds);
    let mut left = milliseconds % frames.iter().map(length).sum::<u64>().max(1);
    for (index, frame) in frames.iter().enumerate() {
        match left.checked_sub(length(frame)) {
            Some(rest) => left = rest,
            None => return index,
        }
    }
    0
}
