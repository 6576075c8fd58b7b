//! Shows what flows, over any picture: the surface of water, the way of a wind, a conveyor's belt.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use nalgebra::Isometry2;
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::instant::Instant;
use super::pen::Pen;
use crate::app::level_view::index::{Edges, Index};
use crate::app::paint::{FROST, GOLD, INK, NAVY, SKY, WHITE};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Level, Role, Shape, Thing};
use crate::sorting;
use crate::terrain::Terrain;

// Lengths are pixels of the tuning.

/// Water that is this near above other water hides its surface.
const TOUCHING: f64 = 1.0;
const WAVE_LENGTH: f64 = 48.0;
/// The distance between the arrows of a belt, and how far below its top they run.
const ARROW_PITCH: f64 = 32.0;
const ARROW_DEPTH: f64 = 9.0;
/// A wind has one gust for each square of this side, which travels as far before it starts again.
const GUST_PITCH: f64 = 72.0;

/// The edges of a shape that face up, each from its left end to its right.
fn tops(shape: &Shape) -> impl Iterator<Item = [Point; 2]> {
    let is_clockwise = geometry::twice_area(&shape.points) > 0.0;
    let edges = shape.edges().map(move |[from, to]| {
        let is_forward = if shape.is_closed() {
            is_clockwise
        } else {
            from.x < to.x
        };
        if is_forward { [from, to] } else { [to, from] }
    });
    edges.filter(|edge| faces_up(*edge))
}

/// `edge` has its inside on its right.
fn faces_up([from, to]: [Point; 2]) -> bool {
    to.x - from.x > (to - from).norm() / 2.0
}

fn holds(thing: &Thing, point: Point) -> bool {
    let own = |shape: &&Shape| shape.role == thing.role && shape.is_closed();
    let mut shapes = thing.shapes.iter().filter(own);
    thing.bounds.contains(point) && shapes.any(|it| geometry::encloses(&it.points, point))
}

/// For each water that has no picture, the parts of its top that have no water above them.
pub(super) struct WaterSurfaces(FxHashMap<usize, Vec<[Point; 2]>>);

impl WaterSurfaces {
    pub fn new(level: &Level) -> Self {
        let things = level.things().iter().enumerate();
        let waters: Vec<_> = things.filter(|it| it.1.role == Role::Water).collect();
        let index = Index::new(waters.iter().map(|it| it.1.bounds));
        let up = Vector::y() * -TOUCHING * level.scale();
        let open_parts = |own: usize, [from, to]: [Point; 2]| {
            let area = Rect::around([from + up, to + up]).expect("an edge has ends");
            // Water that moves does not stay above or below other water.
            let stays = |other: &&(usize, &Thing)| {
                other.0 == own || !(other.1.is_driven() || level.things()[own].is_driven())
            };
            let near = index.within(area).into_iter().map(|place| &waters[place]);
            let near: Vec<_> = near.filter(stays).map(|it| it.1).collect();
            let sides = near.iter().flat_map(|it| &it.shapes).map(Shape::bounds);
            let sides = sides.flat_map(|bounds| [bounds.min.x, bounds.max.x]);
            let shares = sides.map(|x| ((x - from.x) / (to.x - from.x)).clamp(0.0, 1.0));
            let mut cuts: Vec<_> = shares.chain([0.0, 1.0]).collect();
            sorting::sort_by(&mut cuts, f64::total_cmp);
            cuts.dedup();
            let parts = cuts
                .windows(2)
                .map(|it| [it[0], it[1]].map(|it| from.lerp(&to, it)));
            let is_open =
                |[a, b]: &[Point; 2]| !near.iter().any(|it| holds(it, a.lerp(b, 0.5) + up));
            parts.filter(is_open).collect::<Vec<_>>()
        };
        let bare = waters.iter().filter(|it| it.1.sprite.is_none());
        let surfaces = bare.map(|&(own, water)| {
            let shapes = water.shapes.iter().filter(|it| it.role == Role::Water);
            let parts = shapes.flat_map(tops).flat_map(|top| open_parts(own, top));
            (own, parts.collect())
        });
        Self(surfaces.collect())
    }

    pub fn draw(&self, pen: &mut Pen, now: &Instant, thing: usize) {
        let (scale, seconds) = (now.game.level().scale(), now.lively_seconds());
        for &edge in self.0.get(&thing).into_iter().flatten() {
            let Some([from, to]) = geometry::clip_edge(edge, pen.in_view().grown(8.0 * scale))
            else {
                continue;
            };
            let steps = ((to - from).norm() / scale / WAVE_LENGTH * 8.0)
                .ceil()
                .max(1.0);
            for (depth, width, colour) in [(5.0, 7.0, SKY.with_alpha(0.45)), (0.0, 4.0, FROST)] {
                let wave = (0..=steps as u32).map(|step| {
                    let at = from.lerp(&to, f64::from(step) / steps).coords;
                    let swell = ((at.x / scale / WAVE_LENGTH + seconds * 0.7) * TAU).sin();
                    at + Vector::y() * (depth + 1.5 * swell) * scale
                });
                pen.line(wave, width * scale, colour);
            }
        }
    }
}

/// Arrows that drift through a wind, faster in a stronger one.
///
/// They belong to squares of the map, not to the wind, so they pass from one of its cells to the next.
pub(super) fn gusts(pen: &mut Pen, now: &Instant, wind: &Thing, motion: &Isometry2<f64>) {
    let scale = now.game.level().scale();
    let Some(way) = wind.parts.push().try_normalize(0.0) else {
        return;
    };
    let pitch = GUST_PITCH * scale;
    let place = Rect::around(wind.bounds.corners().map(|corner| motion * corner));
    let (place, view) = (place.expect("it has corners"), pen.in_view().grown(pitch));
    let [columns, rows] = [0, 1].map(|axis| {
        let first = place.min[axis].max(view.min[axis]) / pitch;
        let last = place.max[axis].min(view.max[axis]) / pitch;
        first.floor() as i32 - 1..=last.floor() as i32 + 1
    });
    let laps =
        now.lively_seconds() * ((wind.parts.push().norm() / scale).sqrt() / 20.0).clamp(0.5, 4.0);
    for (x, y) in columns.flat_map(|x| rows.clone().map(move |y| (x, y))) {
        let mut dice = fastrand::Rng::with_seed((x as u64) << 32 ^ y as u64);
        let (start, age) = (
            Vector::new(dice.f64(), dice.f64()),
            (dice.f64() + laps).fract(),
        );
        let middle = (Vector::from([x, y].map(f64::from)) + start + way * (age - 0.5)) * pitch;
        if holds(wind, motion.inverse_transform_point(&middle.into())) {
            let mut pen = pen.part(middle, way.y.atan2(way.x), Vector::repeat(scale));
            let opacity = (age * TAU / 2.0).sin() as f32;
            for (width, colour) in [(5.5, NAVY.with_alpha(0.3)), (2.6, WHITE)] {
                let colour = colour.with_alpha(colour.a * opacity);
                pen.line([Vector::x() * -16.0, Vector::x() * 9.0], width, colour);
                pen.line(arrowhead(12.0), width, colour);
            }
        }
    }
}

/// It points along x.
fn arrowhead(x: f64) -> [Vector; 3] {
    [(-3.0, -4.5), (2.0, 0.0), (-3.0, 4.5)].map(|(along, aside)| Vector::new(x + along, aside))
}

/// The conveyors of the terrain, merged, by the layer that they are drawn with.
pub(super) struct Belts(BTreeMap<usize, Edges>);

impl Belts {
    pub fn new(whole: &Level) -> Self {
        let is_belt = |shape: &Shape| shape.material.conveyor != 0.0;
        let mut belts = BTreeMap::<usize, Vec<Shape>>::new();
        for (index, layer) in whole.layers.iter().enumerate() {
            let Some(tiles) = layer.tiles() else { continue };
            if tiles.stamps.iter().flat_map(|it| &it.shapes).any(is_belt) {
                let placed = tiles.grid.cells().flat_map(|(x, y, value)| {
                    let shapes = tiles.stamp(value).shapes.iter().filter(|it| is_belt(it));
                    shapes.map(move |shape| shape.moved(tiles.offset(x, y)))
                });
                belts.insert(index, placed.collect());
            }
        }
        for (place, shape) in whole.loose.iter().enumerate().filter(|it| is_belt(it.1)) {
            let layer = whole
                .remarks
                .loose_origins
                .get(place)
                .map_or(0, |it| it.layer);
            belts.entry(layer).or_default().push(shape.clone());
        }
        let merged = belts.into_iter().map(|(layer, shapes)| {
            let mut level = Level::empty(whole.tile_size(), whole.bounds());
            level.loose = shapes;
            (layer, Edges::new(&Terrain::merge(&level)))
        });
        Self(merged.collect())
    }

    /// Those of a hidden layer are drawn too, since a map may hide its collision under its art.
    pub fn draw(&self, canvas: &mut Canvas, now: &Instant, layer: usize) {
        let area = canvas
            .view
            .area
            .grown(ARROW_PITCH * now.game.level().scale());
        for edge in self.0.get(&layer).iter().flat_map(|it| it.within(area)) {
            let [from, to] = edge.ends;
            let is_backward = !edge.closed && from.x > to.x;
            let ends = if is_backward { [to, from] } else { [from, to] };
            if faces_up(ends) {
                belt(&mut Pen::on_map(canvas), now, ends, edge.material.conveyor);
            }
        }
    }
}

/// The belts of a thing's own shapes.
pub(super) fn belts_of(pen: &mut Pen, now: &Instant, thing: &Thing) {
    for shape in thing.shapes.iter().filter(|it| it.material.conveyor != 0.0) {
        tops(shape).for_each(|top| belt(pen, now, top, shape.material.conveyor));
    }
}

/// Arrows under an edge, which travel at its speed and shrink away at its ends.
fn belt(pen: &mut Pen, now: &Instant, [from, to]: [Point; 2], speed: f64) {
    let scale = now.game.level().scale();
    let in_view = pen.in_view().grown(ARROW_PITCH * scale);
    let Some(seen) = geometry::clip_edge([from, to], in_view) else {
        return;
    };
    let (way, length) = (to - from, (to - from).norm() / scale);
    let mut pen = pen.part(from.coords, way.y.atan2(way.x), Vector::repeat(scale));
    let travelled = (now.lively_seconds() * speed / ARROW_PITCH + 0.5).rem_euclid(1.0);
    let [first, last] = seen.map(|end| (end - from).norm() / scale / ARROW_PITCH - travelled);
    for arrow in first.ceil() as i64..=last.floor() as i64 {
        let along = (arrow as f64 + travelled) * ARROW_PITCH;
        let size = (along.min(length - along) / 8.0).min(1.0);
        let stretch = Vector::new(speed.signum(), 1.0) * size;
        let mut pen = pen.part(Vector::new(along, ARROW_DEPTH), 0.0, stretch);
        pen.line(arrowhead(0.0), 5.5, INK.with_alpha(0.5));
        pen.line(arrowhead(0.0), 3.0, GOLD);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn water_has_a_surface_only_where_no_water_is_above_it() {
        let mut level = Level::empty(Vector::repeat(64.0), Rect::new(0.0, 0.0, 640.0, 640.0));
        // A column stands on the middle of a pool, which lies on a deeper one drawn anticlockwise.
        for [x, y, width] in [[64.0, 0.0, 64.0], [0.0, 64.0, 192.0], [0.0, 128.0, 256.0]] {
            let mut shape = Shape::rectangle(Role::Water, Rect::new(x, y, width, 64.0));
            if y == 128.0 {
                shape.points.reverse();
            }
            level.things.push(Thing::new(Role::Water, vec![shape]));
        }
        let WaterSurfaces(surfaces) = WaterSurfaces::new(&level);
        let spans = |thing: usize| -> Vec<_> {
            let span = |[from, to]: &[Point; 2]| [from.x, to.x, from.y].map(f64::round);
            surfaces[&thing].iter().map(span).collect()
        };
        assert_eq!(spans(0), [[64.0, 128.0, 0.0]]);
        assert_eq!(spans(1), [[0.0, 64.0, 64.0], [128.0, 192.0, 64.0]]);
        assert_eq!(spans(2), [[192.0, 256.0, 128.0]]);
    }
}
