//! Draws the terrain that no picture shows: plain objects, cells filled with shapes, and sketched scenes.

use macroquad::color::Color;

use super::pen::Pen;
use crate::app::paint::{AZURE, BARK, BERRY, CLAY, FROST, GRASS, LEAF, POPPY, ROSE, SOIL, TAN};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Role, Shape};
use crate::terrain::{Edge, trapezoids};

/// The thickness of the turf on top of the ground, in pixels of a 64 px tile.
const TURF: f64 = 9.0;
/// The distance between a ladder's rungs, and the width of a spike, in the same pixels.
const PITCH: f64 = 16.0;

/// `edges` are those of the shapes once they are merged.
pub(super) fn draw(pen: &mut Pen, shapes: &[Shape], edges: &[Edge], unit: f64) {
    let area = pen.in_view().grown(2.0 * TURF * unit);
    for shape in shapes.iter().filter(|it| it.bounds().touches(area)) {
        body(pen, shape, area, unit);
    }
    let edges = edges
        .iter()
        .filter(|it| geometry::clip_edge(it.ends, area).is_some());
    edges.clone().for_each(|edge| rim(pen, edge, unit));
    edges.for_each(|edge| turf(pen, edge, unit));
}

/// Fills any polygon even-odd, with hard edges.
pub(super) fn fill(pen: &mut Pen, points: &[Point], colour: Color) {
    for trapezoid in trapezoids(points) {
        let ([top, bottom], x) = (trapezoid.top_and_bottom(), trapezoid.x);
        let corner = |side: usize, heights: [f64; 2]| Vector::new(x[side], heights[side]);
        pen.facet([corner(0, top), corner(1, top), corner(1, bottom)], colour);
        pen.facet(
            [corner(0, top), corner(1, bottom), corner(0, bottom)],
            colour,
        );
    }
}

pub(super) fn body(pen: &mut Pen, shape: &Shape, area: Rect, unit: f64) {
    let bounds = shape.bounds();
    // The middles of equal parts of the shape's width or height, as far as they are in view.
    let parts = |axis: usize| {
        let count = (bounds.size()[axis] / (PITCH * unit)).round().max(1.0);
        let step = bounds.size()[axis] / count;
        let part = |at: f64| ((at - bounds.min[axis]) / step).clamp(0.0, count);
        let range = part(area.min[axis]).floor() as u32..part(area.max[axis]).ceil() as u32;
        range.map(move |i| (bounds.min[axis] + (f64::from(i) + 0.5) * step, step))
    };
    match shape.role {
        _ if !shape.is_closed() => {}
        Role::Ladder => {
            let half = (bounds.size().x / 2.0 - 2.5 * unit).min(bounds.size().x * 0.35);
            let rails = [-half, half].map(|side| bounds.centre().x + side);
            for (y, _) in parts(1) {
                pen.line(rails.map(|x| Vector::new(x, y)), 4.0 * unit, TAN);
            }
            for x in rails {
                let rail = Rect::new(x - 2.5 * unit, bounds.min.y, 5.0 * unit, bounds.size().y);
                pen.block(rail, CLAY);
            }
        }
        Role::Hazard if shape.points == bounds.corners() => {
            let base = (bounds.min.y + 2.0 * PITCH * unit).min(bounds.max.y);
            let below = Rect::new(bounds.min.x, base, bounds.size().x, bounds.max.y - base);
            pen.block(below, BERRY);
            for (x, width) in parts(0) {
                let tip = Vector::new(x, bounds.min.y);
                let foot = |side: f64| Vector::new(x + side * width / 2.0, base);
                pen.fill([tip, foot(1.0), foot(-1.0)], BERRY);
                pen.fill([tip, foot(0.1), foot(-1.0)], POPPY);
            }
        }
        Role::Hazard => fill(pen, &shape.points, POPPY),
        Role::OneWay => fill(pen, &shape.points, CLAY),
        _ => fill(pen, &shape.points, SOIL),
    }
}

/// The smooth line round the hard-edged fill, or all that there is of an open line.
fn rim(pen: &mut Pen, edge: &Edge, unit: f64) {
    let (colour, width) = match (edge.role, edge.closed) {
        (Role::Solid, true) => (BARK, 2.0),
        (Role::OneWay, true) => (SOIL, 2.0),
        (Role::Hazard, false) => (POPPY, 5.0),
        (_, false) => (CLAY, 5.0),
        _ => return,
    };
    pen.line(edge.ends.map(|end| end.coords), width * unit, colour);
}

/// A band under an edge that faces up, in a colour that tells its material.
fn turf(pen: &mut Pen, edge: &Edge, unit: f64) {
    let [from, to] = edge.ends.map(|end| end.coords);
    if !edge.closed || to.x - from.x < (to - from).norm() / 2.0 {
        return;
    }
    let (top, under, depth) = match edge.role {
        Role::Ladder | Role::Hazard => return,
        _ if edge.material.bounce > 0.0 => (ROSE, BERRY, TURF),
        _ if edge.material.is_ice() => (FROST, AZURE, TURF),
        Role::OneWay => (TAN, CLAY, TURF / 2.0),
        _ => (GRASS, LEAF, TURF),
    };
    for (colour, depth) in [(under, depth * 1.4), (top, depth)] {
        let (up, down) = (Vector::y() * -unit, Vector::y() * depth * unit);
        // Neighbouring bands overlap a little, to hide their soft ends.
        let over = (to - from).normalize() * unit;
        let (from, to) = (from - over, to + over);
        pen.fill([from + up, to + up, to + down, from + down], colour);
    }
}
