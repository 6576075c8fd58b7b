//! The merge, on small levels built in code.

mod edits;
mod large;
mod random;

use super::*;
use crate::geometry::{Rect, Vector};
use crate::map::{Form, Grid, Layer, LayerContent, Shape, Stamp, TileLayer};

const ICE: Material = Material {
    conveyor: 0.0,
    damage: 0,
    friction: 0.1,
    bounce: 0.0,
};

fn polygon(role: Role, points: &[[f64; 2]]) -> Shape {
    Shape {
        points: points.iter().map(|&point| point.into()).collect(),
        form: Form::Polygon,
        ..block(role, 0.0, 0.0, 0.0, 0.0)
    }
}

fn block(role: Role, x: f64, y: f64, width: f64, height: f64) -> Shape {
    Shape::rectangle(role, Rect::new(x, y, width, height))
}

fn rock(x: f64, y: f64, width: f64, height: f64) -> Shape {
    block(Role::Solid, x, y, width, height)
}

fn full() -> Shape {
    rock(0.0, 0.0, 64.0, 64.0)
}

/// A layer of 64 px cells in which digit `n` places `shapes[n]`.
fn layer(origin: [f64; 2], shapes: &[Shape], rows: &[impl AsRef<str>]) -> Layer {
    let mut grid = Grid::default();
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.as_ref().chars()) {
            if let Some(stamp) = mark.to_digit(10) {
                grid.set(x, y, stamp + 1);
            }
        }
    }
    let stamps = (0..).zip(shapes).map(|(tile, shape)| Stamp {
        shapes: vec![shape.clone()],
        tileset: "rocks".into(),
        tile,
        ..Stamp::default()
    });
    let tiles = TileLayer::new(origin.into(), Vector::repeat(64.0), grid, stamps.collect());
    Layer::plain("Ground", LayerContent::Tiles(tiles))
}

fn level(layers: Vec<Layer>, loose: &[Shape]) -> Level {
    let mut level = Level::empty(Vector::repeat(64.0), Rect::new(0.0, 0.0, 6400.0, 6400.0));
    level.layers = layers;
    level.loose = loose.to_vec();
    level
}

fn tiled(shapes: &[Shape], rows: &[&str]) -> Vec<Outline> {
    Terrain::merge(&level(vec![layer([0.0; 2], shapes, rows)], &[]))
        .outlines()
        .to_vec()
}

fn loose(shapes: &[Shape]) -> Vec<Outline> {
    Terrain::merge(&level(Vec::new(), shapes))
        .outlines()
        .to_vec()
}

/// Each outline's corners, from its least if it is closed.
fn corners(outlines: &[Outline]) -> Vec<Vec<[f64; 2]>> {
    let mut all = Vec::new();
    for outline in outlines {
        let mut points: Vec<[f64; 2]> = outline.points.iter().map(|&p| p.into()).collect();
        let least = (0..points.len()).min_by(|&a, &b| points[a].partial_cmp(&points[b]).unwrap());
        points.rotate_left(least.filter(|_| outline.closed).unwrap_or(0));
        all.push(points);
    }
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

fn outline_of(x: f64, y: f64, width: f64, height: f64) -> Vec<[f64; 2]> {
    Rect::new(x, y, width, height)
        .corners()
        .map(Into::into)
        .to_vec()
}

fn counts(outlines: &[Outline]) -> Vec<usize> {
    corners(outlines).iter().map(Vec::len).collect()
}

#[test]
fn a_room_is_a_clockwise_island_and_an_anticlockwise_hole() {
    let hole = vec![[64.0, 64.0], [64.0, 128.0], [128.0, 128.0], [128.0, 64.0]];
    let outlines = tiled(&[full()], &["000", "0.0", "000"]);
    assert_eq!(
        corners(&outlines),
        [outline_of(0.0, 0.0, 192.0, 192.0), hole]
    );
}

#[test]
fn shapes_that_touch_at_a_corner_stay_apart() {
    assert_eq!(counts(&tiled(&[full()], &["0.0", ".0."])), [4, 4, 4]);
    assert_eq!(
        counts(&loose(&[full(), rock(64.0, 64.0, 64.0, 64.0)])),
        [4, 4]
    );
}

#[test]
fn ice_beside_rock_is_one_outline_with_a_corner_where_the_ice_starts() {
    let ice = Shape {
        material: ICE,
        ..full()
    };
    let beside = [full(), ice.moved(Vector::new(64.0, 0.0))];
    let over = [
        ice.moved(Vector::new(64.0, 0.0)),
        rock(0.0, 0.0, 128.0, 64.0),
    ];
    for outlines in [tiled(&[full(), ice], &["01"]), loose(&beside), loose(&over)] {
        assert_eq!(counts(&outlines), [6]);
        for (i, [a, b]) in outlines[0].edges().enumerate() {
            assert_eq!(outlines[0].material(i) == ICE, a.x + b.x > 128.0, "{a} {b}");
        }
    }
}

#[test]
fn freehand_slabs_make_one_straight_floor() {
    let slabs = [
        polygon(
            Role::Solid,
            &[[0.3, 32.2], [63.6, 31.9], [64.4, 63.7], [-0.2, 64.3]],
        ),
        polygon(
            Role::Solid,
            &[[-0.4, 31.8], [0.2, 63.8], [63.7, 64.1], [64.2, 32.1]],
        ),
    ];
    assert_eq!(counts(&tiled(&slabs, &["0100110"])), [4]);
}

#[test]
fn gaps_under_the_weld_close_and_wider_ones_stay() {
    for (gap, outlines) in [(0.0, 1), (0.4, 1), (0.95, 1), (1.0, 2), (1.5, 2)] {
        for y in [0.0, 0.2, 20.0] {
            let objects = loose(&[full(), rock(64.0 + gap, y, 64.0, 64.0)]);
            assert_eq!(objects.len(), outlines, "objects {gap} apart at {y}");
            let layers = [[0.0, 0.0], [64.0 + gap, y]].map(|at| layer(at, &[full()], &["0"]));
            let layers = Terrain::merge(&level(layers.to_vec(), &[]))
                .outlines()
                .to_vec();
            assert_eq!(layers.len(), outlines, "layers {gap} apart at {y}");
        }
        let tiles = tiled(&[rock(0.0, 0.0, 64.0 - gap, 64.0)], &["00"]);
        assert_eq!(tiles.len(), outlines, "tiles {gap} apart");
    }
}

#[test]
fn an_overhang_welds_to_a_tile_that_stops_short() {
    let shapes = [rock(0.0, 0.0, 64.9, 64.0), rock(1.3, 0.0, 62.7, 64.0)];
    assert_eq!(counts(&tiled(&shapes, &["01"])), [4]);
}

#[test]
fn steps_under_the_weld_close_and_higher_ones_stay() {
    for (step, count) in [(0.3, 4), (1.0, 6)] {
        let outlines = loose(&[full(), rock(64.0, step, 64.0, 64.0 - step)]);
        assert_eq!(counts(&outlines), [count], "{step}");
    }
}

#[test]
fn a_box_just_above_a_floor_drops_onto_it_and_the_floor_stays_level() {
    let outlines = loose(&[rock(100.0, -64.0, 64.0, 63.6), rock(0.0, 0.0, 640.0, 64.0)]);
    assert_eq!(counts(&outlines), [8]);
    assert!(outlines[0].points.iter().all(|p| p.y.fract() == 0.0));
}

#[test]
fn a_floor_thinner_than_the_weld_is_kept() {
    let outlines = tiled(&[rock(0.0, 0.0, 64.0, 0.5)], &["000"]);
    assert_eq!(corners(&outlines), [outline_of(0.0, 0.0, 192.0, 0.5)]);
    let outlines = loose(&[rock(0.0, 0.0, 64.0, 0.5), rock(64.2, 0.0, 64.0, 0.5)]);
    assert_eq!(corners(&outlines), [outline_of(0.0, 0.0, 128.2, 0.5)]);
}

#[test]
fn a_crossed_polygon_is_its_two_halves() {
    let bow_tie = polygon(
        Role::Solid,
        &[[0.0, 0.0], [64.0, 64.0], [64.0, 0.0], [0.0, 64.0]],
    );
    assert_eq!(counts(&tiled(&[bow_tie], &["0"])), [3, 3]);
}

#[test]
fn shapes_without_area_leave_nothing() {
    let flat = polygon(Role::Solid, &[[0.0, 0.0], [10.0, 10.0], [30.0, 30.0]]);
    let shapes = [flat, rock(5.0, 5.0, 0.0, 0.0), polygon(Role::Solid, &[])];
    assert_eq!(tiled(&shapes, &["012"]), []);
    assert_eq!(loose(&shapes), []);
}

#[test]
fn stacked_one_ways_keep_their_own_tops() {
    let outlines = tiled(
        &[block(Role::OneWay, 0.0, 0.0, 64.0, 64.0)],
        &["000", "00."],
    );
    let rows = [
        outline_of(0.0, 0.0, 192.0, 64.0),
        outline_of(0.0, 64.0, 128.0, 64.0),
    ];
    assert_eq!(corners(&outlines), rows);
}

#[test]
fn a_sloped_one_way_joins_its_landing_and_not_the_floor_under_it() {
    let flat = block(Role::OneWay, 0.0, 0.0, 64.0, 16.0);
    let slope = polygon(
        Role::OneWay,
        &[[0.0, 64.0], [64.0, 0.0], [64.0, 16.0], [16.0, 64.0]],
    );
    let outlines = corners(&tiled(&[flat, slope], &[".100", "0000"]));
    assert_eq!(outlines.len(), 2);
    assert_eq!(outlines[0], outline_of(0.0, 64.0, 256.0, 16.0));
    assert_eq!(outlines[1][..3], [[64.0, 64.0], [128.0, 0.0], [256.0, 0.0]]);
}

#[test]
fn a_one_way_floor_under_an_overlapping_ramp_can_still_be_stood_on() {
    let ramp = [
        [64.0, -64.0],
        [128.0, 0.0],
        [160.0, 0.0],
        [160.0, 8.0],
        [64.0, 8.0],
    ];
    let outlines = loose(&[
        block(Role::OneWay, 0.0, 0.0, 256.0, 16.0),
        polygon(Role::OneWay, &ramp),
    ]);
    let mut edges = outlines.iter().flat_map(Outline::edges);
    assert!(edges.any(|[a, b]| a.y == 0.0 && b.y == 0.0 && a.x <= 64.0 && b.x >= 128.0));
}

#[test]
fn open_lines_join_end_to_end_and_stay_open() {
    let line = |points: &[[f64; 2]]| Shape {
        form: Form::Line,
        ..polygon(Role::OneWay, points)
    };
    let outlines = loose(&[
        line(&[[128.0, 0.0], [64.3, 0.1]]),
        line(&[[0.0, 0.0], [64.0, 0.0]]),
        line(&[[128.0, 0.0], [192.0, -64.0]]),
    ]);
    assert_eq!(
        corners(&outlines),
        [[[0.0, 0.0], [128.0, 0.0], [192.0, -64.0]]]
    );
    assert!(!outlines[0].closed);

    let stub = loose(&[
        line(&[[0.0, 0.0], [0.0, 0.4]]),
        line(&[[0.0, 0.0], [64.0, 0.0]]),
    ]);
    assert!(stub.iter().flat_map(Outline::edges).all(|[a, b]| a != b));
}

#[test]
fn a_merged_edge_names_its_tiles_in_order() {
    let level = level(
        vec![layer(
            [0.0; 2],
            &[full(), full()],
            &["....", ".010", ".000"],
        )],
        &[],
    );
    let terrain = Terrain::merge(&level);
    let outline = &terrain.outlines()[0];
    let top = outline.edges().position(|[a, b]| a.x < b.x).unwrap();
    let tiles = outline.tiles(top, &level);
    let named: Vec<_> = tiles.iter().map(|tile| (tile.cell, tile.id)).collect();
    assert_eq!(named, [((1, 1), 0), ((2, 1), 1), ((3, 1), 0)]);
    assert_eq!((tiles[1].layer, tiles[1].tileset), ("Ground", "rocks"));
    assert_eq!(
        tiles[1].span,
        [Point::new(128.0, 64.0), Point::new(192.0, 64.0)]
    );
}
