//! Tests of culling, without a window.

use super::*;
use crate::map::{Edit, Frame, Grid, TileObject};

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
fn tiles(side: i32, place: Rect) -> LayerContent {
    let mut grid = Grid::default();
    (0..side * side).for_each(|i| grid.set(i % side, i / side, 1));
    let stamp = Stamp {
        sprite: Some(sprite(place, &[0])),
        ..Stamp::default()
    };
    let cell = Vector::repeat(10.0);
    LayerContent::Tiles(TileLayer::new(Point::origin(), cell, grid, vec![stamp]))
}

fn level(content: LayerContent) -> Level {
    let mut level = Level::empty(Vector::repeat(10.0), Rect::new(0.0, 0.0, 1e4, 1e4));
    level.layers.push(Layer::plain("layer", content));
    level
}

fn culled(level: &Level, area: Rect) -> Vec<Quad> {
    culled_after(level, &Edits::default(), area)
}

fn culled_after(level: &Level, edits: &Edits, area: Rect) -> Vec<Quad> {
    let shot = VisibleArea {
        level,
        edits,
        area,
        milliseconds: 0,
        sizes: &[Some(Vector::new(30.0, 20.0))],
    };
    let mut quads = Vec::new();
    TileObjectIndex::new(level).cull(shot, 0, &mut quads);
    quads.into_iter().map(|(_, quad)| quad).collect()
}

const CELL: Rect = Rect {
    min: Point::new(0.0, 0.0),
    max: Point::new(10.0, 10.0),
};

#[test]
fn only_what_is_in_view_is_drawn_whatever_the_size_of_the_map() {
    let area = Rect::new(15.0, 15.0, 40.0, 20.0);
    for side in [10, 200] {
        let object = |i: i32| TileObject {
            sprite: sprite(
                CELL.moved(Vector::from([i % side, i / side].map(f64::from)) * 10.0),
                &[0],
            ),
            opacity: 1.0,
            rank: i as u32,
        };
        let objects = LayerContent::Objects((0..side * side).map(object).collect());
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
fn edited_cells_are_drawn_in_their_turn() {
    let (level, mut edits) = (level(tiles(2, CELL)), Edits::default());
    let tile = level.layers[0].tiles().unwrap().stamp(1).clone();
    for (cell, stamp) in [((0, 0), None), ((2, 0), Some(tile.into()))] {
        let layer = 0;
        edits.apply(&Edit::Cell { layer, cell, stamp });
    }
    for side in [50.0, 10_000.0] {
        let quads = culled_after(&level, &edits, Rect::new(0.0, 0.0, side, side));
        let corners: Vec<[f64; 2]> = quads.iter().map(|it| it.corners[0].into()).collect();
        assert_eq!(
            corners,
            [[10.0, 0.0], [20.0, 0.0], [0.0, 10.0], [10.0, 10.0]]
        );
    }
}

#[test]
fn the_render_order_decides_which_tile_is_on_top() {
    let mut level = level(tiles(2, CELL));
    for (reversed, last) in [([false; 2], [10.0, 10.0]), ([true, false], [0.0, 10.0])] {
        level.art.reversed = reversed;
        assert_eq!(culled(&level, level.bounds())[3].corners[0], last.into());
    }
}

#[test]
fn a_parallax_layer_is_in_place_when_the_view_is_on_the_parallax_origin() {
    let mut level = level(tiles(1, CELL));
    level.layers[0].parallax = Vector::new(0.25, 1.0);
    level.art.parallax_origin = Point::new(50.0, 50.0);
    let area = Rect::new(0.0, 0.0, 100.0, 100.0);
    assert_eq!(culled(&level, area)[0].corners, CELL.corners());
    let panned = culled(&level, area.moved(Vector::new(20.0, 4.0)));
    assert_eq!(panned[0].corners[0], Point::new(15.0, 0.0));
}

#[test]
fn a_repeating_picture_spans_the_view_on_its_axis_alone() {
    let level = level(LayerContent::Image {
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
