//! Culls a level's layers to the quads in view, at a cost that follows the view and not the map.

use super::index::Index;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Content, Frame, Layer, Level, Sprite, TileLayer};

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
        let frame = frame_at(&sprite.frames, milliseconds);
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

fn frame_at(frames: &[Frame], milliseconds: u64) -> &Frame {
    let length = |frame: &Frame| u64::from(frame.milliseconds);
    let mut left = milliseconds % frames.iter().map(length).sum::<u64>().max(1);
    for frame in frames {
        match left.checked_sub(length(frame)) {
            Some(rest) => left = rest,
            None => return frame,
        }
    }
    &frames[0]
}

pub(super) fn sprite_bounds(sprite: &Sprite) -> Rect {
    Rect::around(sprite.quad).expect("a quad has corners")
}

/// The filled cells whose stamps can reach into an area, row by row.
pub(super) fn cells_near(tiles: &TileLayer, area: Rect) -> Vec<(i32, i32, u32)> {
    let [columns, rows] = tiles.window(area);
    if (columns.size_hint().0).saturating_mul(rows.size_hint().0) <= MOST_CELLS {
        return tiles.grid.cells_in(columns, rows).collect();
    }
    let inside = |(x, y, _): &(i32, i32, u32)| columns.contains(x) && rows.contains(y);
    let mut cells: Vec<_> = tiles.grid.cells().filter(inside).collect();
    cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
    cells
}

/// What a frame shows.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub level: &'a Level,
    pub area: Rect,
    /// The time that animations have run.
    pub milliseconds: u64,
    /// The size of each of the level's pictures that could be read.
    pub sizes: &'a [Option<Vector>],
}

/// An index of the tile objects of each of a level's layers.
pub(super) struct Scenery(Vec<Index>);

impl Scenery {
    pub fn new(level: &Level) -> Self {
        let index = |layer: &Layer| match &layer.content {
            Content::Objects(objects) => {
                let bounds = objects.iter().map(|object| sprite_bounds(&object.sprite));
                Index::new(bounds.enumerate())
            }
            _ => Index::default(),
        };
        Self(level.layers.iter().map(index).collect())
    }

    /// Adds the quads of one layer, from the back to the front.
    pub fn cull(&self, shot: Shot, index: usize, quads: &mut Vec<Quad>) {
        let layer = &shot.level.layers[index];
        if !layer.visible {
            return;
        }
        let shift = (shot.area.centre() - shot.level.parallax_origin)
            .component_mul(&layer.parallax.map(|factor| 1.0 - factor));
        let area = shot.area.moved(-shift);
        let mut add = |sprite: &Sprite, by: Vector, tint| {
            quads.push(Quad::of(sprite, shot.milliseconds, tint).mapped(|p| p + by + shift));
        };
        match &layer.content {
            Content::Tiles(tiles) => {
                let mut cells = cells_near(tiles, area);
                if shot.level.reversed != [false; 2] {
                    let [across, down] = shot.level.reversed.map(|back| if back { -1 } else { 1 });
                    cells.sort_unstable_by_key(|&(x, y, _)| (y * down, x * across));
                }
                for (x, y, value) in cells {
                    if let Some(sprite) = &tiles.stamp(value).sprite {
                        add(sprite, tiles.offset(x, y), layer.tint);
                    }
                }
            }
            Content::Objects(objects) => {
                for object in self.0[index].within(area).iter().map(|&i| &objects[i]) {
                    let mut tint = layer.tint;
                    tint[3] *= object.opacity;
                    add(&object.sprite, Vector::zeros(), tint);
                }
            }
            &Content::Image {
                picture,
                origin,
                repeat,
            } => quads.extend(backdrop(shot, picture, origin + shift, repeat, layer.tint)),
        }
    }
}

/// An image layer as one quad, however often it repeats.
fn backdrop(
    shot: Shot,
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

/// Whether a layer is drawn over the player.
pub(super) fn is_in_front(layer: &Layer) -> bool {
    let name = layer.name.to_lowercase();
    layer.parallax.max() > 1.0 || name.contains("front") || name.contains("foreground")
}

/// For the benchmark: a function that prepares the frame of an area, and counts its quads.
pub fn frame_preparer(level: &Level) -> impl FnMut(Rect) -> usize {
    let scenery = Scenery::new(level);
    let mut quads = Vec::new();
    move |area| {
        let shot = Shot {
            level,
            area,
            milliseconds: 0,
            sizes: &[],
        };
        quads.clear();
        (0..level.layers.len()).for_each(|layer| scenery.cull(shot, layer, &mut quads));
        std::hint::black_box(&quads).len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Grid, Placed, Stamp};

    fn sprite(place: Rect, milliseconds: &[u32]) -> Sprite {
        let frame = |(picture, &milliseconds)| Frame {
            picture,
            source: Rect::new(0.0, 0.0, 10.0, 10.0),
            milliseconds,
        };
        Sprite {
            frames: milliseconds.iter().enumerate().map(frame).collect(),
            quad: place.corners(),
        }
    }

    /// A square map of 10 px cells, each with a picture that lands at `place`.
    fn tiles(side: i32, place: Rect) -> Content {
        let mut grid = Grid::default();
        (0..side * side).for_each(|i| grid.set(i % side, i / side, 1));
        let stamp = Stamp {
            sprite: Some(sprite(place, &[0])),
            ..Stamp::default()
        };
        let cell = Vector::repeat(10.0);
        Content::Tiles(TileLayer::new(Point::origin(), cell, grid, vec![stamp]))
    }

    fn level(content: Content) -> Level {
        let mut level = Level::empty(Vector::repeat(10.0), Rect::new(0.0, 0.0, 1e4, 1e4));
        level.layers.push(Layer::plain("layer", content));
        level
    }

    fn culled(level: &Level, area: Rect) -> Vec<Quad> {
        let shot = Shot {
            level,
            area,
            milliseconds: 0,
            sizes: &[Some(Vector::new(30.0, 20.0))],
        };
        let mut quads = Vec::new();
        Scenery::new(level).cull(shot, 0, &mut quads);
        quads
    }

    const CELL: Rect = Rect {
        min: Point::new(0.0, 0.0),
        max: Point::new(10.0, 10.0),
    };

    #[test]
    fn only_what_is_in_view_is_drawn_whatever_the_size_of_the_map() {
        let area = Rect::new(15.0, 15.0, 40.0, 20.0);
        for side in [10, 200] {
            let object = |i: i32| Placed {
                sprite: sprite(
                    CELL.moved(Vector::from([i % side, i / side].map(f64::from)) * 10.0),
                    &[0],
                ),
                opacity: 1.0,
            };
            let objects = Content::Objects((0..side * side).map(object).collect());
            let quads = culled(&level(tiles(side, CELL)), area);
            assert_eq!(quads.len(), 5 * 3);
            assert_eq!(quads, culled(&level(objects), area));
        }
    }

    #[test]
    fn an_oversize_tile_shows_while_its_cell_is_out_of_view() {
        for side in [100.0, 16_000.0] {
            let level = level(tiles(1, Rect::new(0.0, 10.0 - side, side, side)));
            assert_eq!(culled(&level, Rect::new(60.0, -80.0, 9.0, 9.0)).len(), 1);
        }
    }

    #[test]
    fn the_render_order_decides_which_tile_is_on_top() {
        let mut level = level(tiles(2, CELL));
        for (reversed, last) in [([false; 2], [10.0, 10.0]), ([true, false], [0.0, 10.0])] {
            level.reversed = reversed;
            assert_eq!(culled(&level, level.bounds())[3].corners[0], last.into());
        }
    }

    #[test]
    fn a_parallax_layer_is_in_place_when_the_view_is_on_the_parallax_origin() {
        let mut level = level(tiles(1, CELL));
        level.layers[0].parallax = Vector::new(0.25, 1.0);
        level.parallax_origin = Point::new(50.0, 50.0);
        let area = Rect::new(0.0, 0.0, 100.0, 100.0);
        assert_eq!(culled(&level, area)[0].corners, CELL.corners());
        let panned = culled(&level, area.moved(Vector::new(20.0, 4.0)));
        assert_eq!(panned[0].corners[0], Point::new(15.0, 0.0));
    }

    #[test]
    fn a_repeating_picture_spans_the_view_on_its_axis_alone() {
        let level = level(Content::Image {
            picture: 0,
            origin: Point::new(5.0, 7.0),
            repeat: [true, false],
        });
        let quad = culled(&level, Rect::new(-100.0, 0.0, 500.0, 90.0))[0];
        assert_eq!(quad.corners, Rect::new(-100.0, 7.0, 500.0, 20.0).corners());
        assert_eq!(quad.source, Rect::new(15.0, 0.0, 500.0, 20.0));
    }

    #[test]
    fn an_animation_shows_each_frame_for_its_own_time() {
        let sprite = sprite(CELL, &[100, 0, 50]);
        let shown = [0, 99, 100, 149, 150].map(|time| Quad::of(&sprite, time, [1.0; 4]).picture);
        assert_eq!(shown, [0, 0, 2, 2, 0]);
    }
}
