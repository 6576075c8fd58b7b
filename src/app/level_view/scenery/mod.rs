//! Culls a level's layers to the quads in view, at a cost that follows the view and not the map.

#[cfg(test)]
mod tests;

use super::index::Index;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Edits, Layer, LayerContent, Level, Sprite, Stamp, TileLayer};

/// A window of more cells than this is searched by its filled cells. Only a giant picture
/// on a fine grid, or a huge `player_scale`, makes one.
const MOST_CELLS: usize = 1 << 18;

/// A rectangle of a picture, and where it lands in the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Quad {
    pub picture: usize,
    pub source: Rect,
    /// Whether the source runs past the picture, which repeats, along x and along y.
    pub repeat: [bool; 2],
    /// From the source's top left, clockwise.
    pub corners: [Point; 4],
    pub tint: [f32; 4],
}

impl Quad {
    /// A sprite as it looks at some time.
    pub fn of(sprite: &Sprite, milliseconds: u64, tint: [f32; 4]) -> Self {
        let frame = sprite.frame(milliseconds);
        Self {
            picture: frame.picture,
            source: frame.source,
            repeat: [false; 2],
            corners: sprite.quad,
            tint,
        }
    }

    pub fn mapped(self, place: impl Fn(Point) -> Point) -> Self {
        Self {
            corners: self.corners.map(place),
            ..self
        }
    }
}

/// A column, a row, what is there now, and its value in the layer's grid unless an edit put it there.
pub(super) type Cell<'a> = (i32, i32, &'a Stamp, Option<u32>);

/// The filled cells of a layer whose stamps can reach into an area, in the order that they are drawn in.
pub(super) fn cells_near<'a>(
    level: &'a Level,
    edits: &'a Edits,
    layer: usize,
    area: Rect,
) -> Vec<Cell<'a>> {
    let Some(tiles) = level.layers.get(layer).and_then(Layer::tiles) else {
        return Vec::new();
    };
    let [columns, rows] = tiles.window(area);
    let is_vast = (columns.size_hint().0).saturating_mul(rows.size_hint().0) > MOST_CELLS;
    let mut cells: Vec<_> = match is_vast {
        true => scan(tiles, edits, layer, area),
        false => edits.stamps_near(layer, tiles, area).collect(),
    };
    if is_vast || !edits.is_empty() || level.art.reversed != [false; 2] {
        let [across, down] = level.art.reversed.map(|back| if back { -1 } else { 1 });
        cells.sort_unstable_by_key(|&(x, y, ..)| (y * down, x * across));
    }
    cells
}

/// The same in no order, by going through all that are filled.
fn scan<'a>(tiles: &'a TileLayer, edits: &'a Edits, layer: usize, area: Rect) -> Vec<Cell<'a>> {
    let [columns, rows] = tiles.window(area);
    let loaded = tiles.grid.cells().filter(|&(x, y, _)| {
        columns.contains(&x) && rows.contains(&y) && edits.cell(layer, x, y).is_none()
    });
    let loaded = loaded.map(|(x, y, value)| (x, y, tiles.stamp(value), Some(value)));
    let placed = edits.filled_in(layer, tiles.window(area));
    (loaded.chain(placed.map(|(x, y, stamp)| (x, y, &**stamp, None)))).collect()
}

/// What a frame shows.
#[derive(Clone, Copy)]
pub(super) struct VisibleArea<'a> {
    pub level: &'a Level,
    pub edits: &'a Edits,
    pub area: Rect,
    /// The time that animations have run.
    pub milliseconds: u64,
    /// The size of each of the level's pictures that could be read.
    pub sizes: &'a [Option<Vector>],
}

/// An index of the tile objects of each of a level's layers.
pub(super) struct TileObjectIndex(Vec<Index>);

impl TileObjectIndex {
    pub fn new(level: &Level) -> Self {
        let index = |layer: &Layer| match &layer.content {
            LayerContent::Objects(objects) => {
                let bounds = objects.iter().map(|object| object.sprite.bounds());
                Index::new(bounds)
            }
            _ => Index::default(),
        };
        Self(level.layers.iter().map(index).collect())
    }

    /// Adds the quads of one layer, from the back to the front, each paired with a rank: a tile
    /// object's place in the layer's drawing order, or else 0.
    pub fn cull(&self, shot: VisibleArea, index: usize, quads: &mut Vec<(u32, Quad)>) {
        let layer = &shot.level.layers[index];
        if !layer.visible || layer.is_mask {
            return;
        }
        let shift = shot.level.parallax_shift(layer, shot.area.centre());
        let area = shot.area.moved(-shift);
        let mut add = |sprite: &Sprite, by: Vector, tint, rank| {
            let quad = Quad::of(sprite, shot.milliseconds, tint);
            quads.push((rank, quad.mapped(|p| p + by + shift)));
        };
        match &layer.content {
            LayerContent::Tiles(tiles) => {
                for (x, y, stamp, _) in cells_near(shot.level, shot.edits, index, area) {
                    if let Some(sprite) = &stamp.sprite {
                        add(sprite, tiles.offset(x, y), layer.tint, 0);
                    }
                }
            }
            LayerContent::Objects(objects) => {
                for object in self.0[index].within(area).iter().map(|&i| &objects[i]) {
                    let mut tint = layer.tint;
                    tint[3] *= object.opacity;
                    add(&object.sprite, Vector::zeros(), tint, object.rank);
                }
            }
            &LayerContent::Image {
                picture,
                origin,
                repeat,
            } => {
                let quad = backdrop(shot, picture, origin + shift, repeat, layer.tint);
                quads.extend(quad.map(|quad| (0, quad)));
            }
        }
    }
}

/// An image layer as one quad, however often it repeats.
fn backdrop(
    shot: VisibleArea,
    picture: usize,
    origin: Point,
    repeat: [bool; 2],
    tint: [f32; 4],
) -> Option<Quad> {
    // A picture that cannot be read has no size, so its placeholder fills one cell.
    let (size, repeat) = match shot.sizes.get(picture) {
        Some(&Some(size)) => (size, repeat),
        _ => (shot.level.tile_size(), [false; 2]),
    };
    let mut covered = Rect::new(origin.x, origin.y, size.x, size.y);
    let mut start = Point::origin();
    for axis in (0..2).filter(|&axis| repeat[axis]) {
        covered.min[axis] = shot.area.min[axis];
        covered.max[axis] = shot.area.max[axis];
        start[axis] = (covered.min[axis] - origin[axis]).rem_euclid(size[axis]);
    }
    covered.touches(shot.area).then(|| Quad {
        picture,
        source: covered.moved(start - covered.min),
        repeat,
        corners: covered.corners(),
        tint,
    })
}

/// For the benchmark: a function that prepares the frame of an area, and counts its quads.
pub fn frame_preparer(level: &Level) -> impl FnMut(Rect) -> usize {
    let scenery = TileObjectIndex::new(level);
    let (edits, mut quads) = (Edits::default(), Vec::new());
    move |area| {
        let shot = VisibleArea {
            level,
            edits: &edits,
            area,
            milliseconds: 0,
            sizes: &[],
        };
        quads.clear();
        (0..level.layers.len()).for_each(|layer| scenery.cull(shot, layer, &mut quads));
        std::hint::black_box(&quads).len()
    }
}
