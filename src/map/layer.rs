//! Layers, with their groups folded in: what to draw, and the tiles that carry shapes.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Grid, Shape, Storage, Text};
use crate::geometry::{Point, Rect, Vector};

/// An image file that the level draws from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// Its path in the storage that the level was loaded from. It may be missing.
    /// For a picture that is embedded in a map or a tileset, this is that file's path.
    pub path: PathBuf,
    /// The colour that stands for "see through".
    pub transparent: Option<[u8; 3]>,
    /// Its bytes, if it has no file of its own.
    pub(crate) embedded: Option<Arc<[u8]>>,
}

impl Picture {
    pub(crate) fn read<'a>(&self, storage: &'a Storage) -> io::Result<Cow<'a, [u8]>> {
        match &self.embedded {
            Some(bytes) => Ok(Cow::Owned(bytes.to_vec())),
            None => storage.read(&self.path),
        }
    }

    /// What a message calls it.
    pub(crate) fn name(&self) -> String {
        match self.embedded {
            Some(_) => format!("a picture embedded in {}", self.path.display()),
            None => self.path.display().to_string(),
        }
    }
}

/// A rectangle of a picture, shown for a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// An index into [`Level::pictures`](super::Level::pictures).
    pub picture: usize,
    /// In the picture's own pixels.
    pub source: Rect,
    /// 0 for a still picture.
    pub milliseconds: u32,
}

/// A still or animated picture and where it lands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// There is at least one.
    pub(crate) frames: Arc<[Frame]>,
    /// Where the source's top left, top right, bottom right and bottom left corners land.
    pub quad: [Point; 4],
}

/// One tile in one flip, as a layer places it, measured from the top left of its cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamp {
    pub sprite: Option<Sprite>,
    /// Its solid, one-way, ladder and hazard shapes.
    pub shapes: Vec<Shape>,
    /// The name of its tileset.
    pub tileset: Arc<str>,
    /// Its id in that tileset.
    pub tile: u32,
    /// Whether the tile or its layer says what it is for, if only that it is decor.
    pub has_role: bool,
}

impl Stamp {
    /// Whether it is decor only because nothing says otherwise.
    pub fn is_bare(&self) -> bool {
        self.shapes.is_empty() && !self.has_role
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {} of {:?}", self.tile, self.tileset)
    }
}

/// A grid of stamps.
#[derive(Clone, Debug)]
pub(crate) struct TileLayer {
    /// Where the top left of cell (0, 0) lands, with every offset added.
    pub origin: Point,
    pub cell: Vector,
    /// Each filled cell holds its index into `stamps`, plus 1.
    pub grid: Grid,
    pub stamps: Vec<Stamp>,
    /// The rectangle around the cell and every stamp's picture and shapes, from the cell's top left.
    pub reach: Rect,
}

impl TileLayer {
    pub fn new(origin: Point, cell: Vector, grid: Grid, stamps: Vec<Stamp>) -> Self {
        let corners = stamps.iter().flat_map(|stamp| {
            let picture = stamp.sprite.iter().flat_map(|sprite| &sprite.quad);
            picture.chain(stamp.shapes.iter().flat_map(|shape| &shape.points))
        });
        let own = Rect::new(0.0, 0.0, cell.x, cell.y);
        let reach = Rect::around(corners.copied()).map_or(own, |all| all.union(own));
        Self {
            origin,
            cell,
            grid,
            stamps,
            reach,
        }
    }

    pub fn collides(&self) -> bool {
        self.stamps.iter().any(|stamp| !stamp.shapes.is_empty())
    }

    /// The stamp that a filled cell's value names.
    pub fn stamp(&self, value: u32) -> &Stamp {
        &self.stamps[value as usize - 1]
    }

    /// What to add to a stamp's points to place it in this cell.
    pub fn offset(&self, x: i32, y: i32) -> Vector {
        self.origin.coords + Vector::new(f64::from(x) * self.cell.x, f64::from(y) * self.cell.y)
    }

    /// The columns and rows of the cells whose stamps can reach into an area.
    pub fn window(&self, area: Rect) -> [RangeInclusive<i32>; 2] {
        self.window_for(self.reach, area)
    }

    /// The same for stamps with another reach.
    pub fn window_for(&self, reach: Rect, area: Rect) -> [RangeInclusive<i32>; 2] {
        [0, 1].map(|axis| {
            let first = (area.min[axis] - self.origin[axis] - reach.max[axis]) / self.cell[axis];
            let last = (area.max[axis] - self.origin[axis] - reach.min[axis]) / self.cell[axis];
            first.ceil() as i32..=last.floor() as i32
        })
    }
}

/// A tile object that is not a thing.
#[derive(Clone, Debug)]
pub(crate) struct TileObject {
    pub sprite: Sprite,
    pub opacity: f32,
    /// Its place in the drawing order of its layer's objects.
    pub rank: u32,
}

/// How a layer's pictures combine with what lies behind them: the blend modes of SVG 1.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Exclusion,
    // The window's shader knows the rest by their order.
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
}

impl Blend {
    /// Like Tiled, this takes a name that it does not know for `normal`.
    pub fn named(name: &str) -> Self {
        match name {
            "add" => Self::Add,
            "multiply" => Self::Multiply,
            "screen" => Self::Screen,
            "exclusion" => Self::Exclusion,
            "overlay" => Self::Overlay,
            "darken" => Self::Darken,
            "lighten" => Self::Lighten,
            "color-dodge" => Self::ColorDodge,
            "color-burn" => Self::ColorBurn,
            "hard-light" => Self::HardLight,
            "soft-light" => Self::SoftLight,
            "difference" => Self::Difference,
            _ => Self::Normal,
        }
    }
}

/// What a layer holds.
#[derive(Clone, Debug)]
pub(crate) enum LayerContent {
    Tiles(TileLayer),
    /// Visible tile objects, in drawing order.
    Objects(Vec<TileObject>),
    Image {
        /// An index into the level's pictures. It is drawn at its own size.
        picture: usize,
        /// Where its top left corner lands.
        origin: Point,
        /// Whether it repeats along x and along y.
        repeat: [bool; 2],
    },
}

/// A tile, object or image layer, with all that it inherits from its groups.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in Tiled.
    pub name: String,
    /// Whether it and all its groups are shown. A hidden layer still collides.
    pub visible: bool,
    /// Red, green, blue and alpha to multiply by, with the opacity in the alpha.
    pub tint: [f32; 4],
    /// 1 moves with the world, 0 stays with the camera.
    pub parallax: Vector,
    pub(crate) content: LayerContent,
    /// An object layer's visible text objects that are not things, in drawing order.
    pub(crate) texts: Vec<Text>,
    pub(crate) blend: Blend,
    /// Whether it only marks where the art of other layers collides, so that its tiles are not drawn.
    pub(crate) is_mask: bool,
}

impl Layer {
    pub(crate) fn tiles(&self) -> Option<&TileLayer> {
        match &self.content {
            LayerContent::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// Whether it seems to be a background or a lighting effect, and not the terrain's art.
    pub(crate) fn is_backdrop(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_named = ["back", "sky", "bg"].iter().any(|it| name.contains(it));
        is_named || self.parallax != Vector::repeat(1.0) || self.blend != Blend::Normal
    }

    /// A visible, untinted layer that moves with the world.
    pub(crate) fn plain(name: &str, content: LayerContent) -> Self {
        Self {
            name: name.to_owned(),
            visible: true,
            tint: [1.0; 4],
            parallax: Vector::repeat(1.0),
            content,
            texts: Vec::new(),
            blend: Blend::Normal,
            is_mask: false,
        }
    }
}
