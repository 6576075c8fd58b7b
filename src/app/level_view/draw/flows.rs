//! Shows what flows, over any picture: the way of a wind, and a conveyor's belt.

use std::f64::consts::TAU;

use nalgebra::Isometry2;

use super::instant::Instant;
use super::pen::Pen;
use crate::app::paint::{GOLD, INK, NAVY, WHITE};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Shape, Thing};
use crate::terrain::Edge;

// Lengths are pixels of the tuning.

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
pub(super) fn faces_up([from, to]: [Point; 2]) -> bool {
    to.x - from.x > (to - from).norm() / 2.0
}

fn holds(thing: &Thing, point: Point) -> bool {
    let own = |shape: &&Shape| shape.role == thing.role && shape.is_closed();
    let mut shapes = thing.shapes.iter().filter(own);
    thing.bounds.contains(point) && shapes.any(|it| geometry::encloses(&it.points, point))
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

/// The belt of an edge of the terrain.
pub(super) fn belt_along(pen: &mut Pen, now: &Instant, edge: &Edge) {
    let [from, to] = edge.ends;
    let is_backward = !edge.closed && from.x > to.x;
    let ends = if is_backward { [to, from] } else { [from, to] };
    if faces_up(ends) {
        belt(pen, now, ends, edge.material.conveyor);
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
    // They are spaced from the map's origin, so they keep their places when the edge's ends change.
    let start = from.coords.dot(&way.normalize()) / scale;
    let travelled = ((now.lively_seconds() * speed - start) / ARROW_PITCH + 0.5).rem_euclid(1.0);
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
