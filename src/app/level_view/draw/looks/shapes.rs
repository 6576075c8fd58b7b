//! The looks that fill a thing's own shapes: bodies, ground that moves or goes, and water.

use std::f64::consts::TAU;

use macroquad::color::Color;
use nalgebra::Affine2;

use crate::app::level_view::draw::bare;
use crate::app::level_view::draw::canvas::Canvas;
use crate::app::level_view::draw::pen::{Pen, heading};
use crate::app::paint::{
    AZURE, BERRY, CLAY, COBALT, GOLD, NIGHT, PEBBLE, POPPY, SLATE, SOIL, STONE, TAN, WHITE,
};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Form, Role, Shape, Thing};

// Lengths are pixels of a map with 64 px tiles.

/// The distance between a gate's bars, and between the cracks of crumbling ground.
const BAR_PITCH: f64 = 16.0;
const CRACK_PITCH: f64 = 32.0;
/// A longer shape has its bars or cracks further apart.
const MOST_STRIPES: f64 = 128.0;

/// `place` takes the shape from where the map puts it to where it is drawn.
pub(super) fn draw(
    canvas: &mut Canvas,
    thing: &Thing,
    shape: &Shape,
    place: &Affine2<f64>,
    unit: f64,
) {
    let (face, edge) = match shape.role {
        Role::Hazard if shape.form == Form::Ellipse && thing.spin.is_some() => {
            return saw(&mut Pen::carried(canvas, place), shape.bounds());
        }
        Role::Hazard | Role::Ladder if shape.is_closed() => {
            let mut pen = Pen::carried(canvas, place);
            let area = pen.in_view();
            return bare::body(&mut pen, shape, area, unit);
        }
        Role::Water if shape.is_closed() => {
            let blue = Color::from_vec(AZURE.to_vec().midpoint(COBALT.to_vec()));
            return bare::fill(&mut Pen::carried(canvas, place), &shape.points, blue);
        }
        Role::Hazard => (POPPY, POPPY),
        Role::Solid | Role::Mover => (STONE, SLATE),
        Role::OneWay | Role::Ladder => (CLAY, SOIL),
        Role::Gate => (NIGHT.with_alpha(0.6), GOLD),
        role if role.parts().is_solid() => (TAN, SOIL),
        _ => return,
    };
    // The corners are moved, and not the pen, so that a bridge's planks keep the width of their lines.
    let points = shape.mapped(|at| place * at).points;
    let outline = points.iter().map(|point| point.coords);
    let mut pen = Pen::on_map(canvas);
    if !shape.is_closed() {
        return pen.line(outline, 5.0 * unit, edge);
    }
    bare::fill(&mut pen, &points, face);
    match (shape.role, shape.form) {
        (Role::Gate, Form::Rectangle) => {
            for bar in stripes(&points, BAR_PITCH * unit) {
                pen.line(bar, 6.0 * unit, STONE);
            }
        }
        (Role::Crumbling, Form::Rectangle) => {
            for [top, bottom] in stripes(&points, CRACK_PITCH * unit) {
                let aside = (points[1] - points[0]).normalize() * unit;
                let zigzag = [
                    (0.0, 2.0),
                    (0.3, -6.0),
                    (0.5, 5.0),
                    (0.75, -3.0),
                    (1.0, 4.0),
                ];
                let crack = zigzag.map(|(down, out)| top.lerp(&bottom, down) + aside * out);
                pen.line(crack, 2.0 * unit, SOIL);
            }
        }
        // A box has braces, and a ball or a wheel has the same as spokes, so that it is seen to turn.
        (Role::Crate, Form::Rectangle | Form::Ellipse) => braces(&mut pen, &points, unit, CLAY),
        (_, Form::Ellipse) if thing.spin.is_some() => braces(&mut pen, &points, unit, edge),
        _ => {}
    }
    pen.ring(outline, 2.5 * unit, edge);
}

fn braces(pen: &mut Pen, points: &[Point], unit: f64, colour: Color) {
    for first in [0, points.len() / 4] {
        let (from, to) = (points[first], points[first + points.len() / 2]);
        let brace = [0.06, 0.94].map(|share| from.lerp(&to, share).coords);
        pen.line(brace, 5.0 * unit, colour);
    }
}

/// Evenly spaced lines from a rectangle's top to its bottom.
fn stripes(corners: &[Point], pitch: f64) -> impl Iterator<Item = [Vector; 2]> {
    let count = ((corners[1] - corners[0]).norm() / pitch).round();
    let count = count.min(MOST_STRIPES);
    (0..count as u32).map(move |stripe| {
        let share = (f64::from(stripe) + 0.5) / count;
        [(0, 1), (3, 2)].map(|(left, right)| corners[left].lerp(&corners[right], share).coords)
    })
}

fn saw(pen: &mut Pen, bounds: Rect) {
    const TEETH: u32 = 12;
    let mut pen = pen.part(bounds.centre().coords, 0.0, bounds.size() / 2.0);
    for tooth in 0..TEETH {
        let at = |along: f64, out: f64| {
            heading((f64::from(tooth) + along) * TAU / f64::from(TEETH)) * out
        };
        pen.fill([at(0.0, 0.8), at(0.9, 1.12), at(0.9, 0.8)], POPPY);
    }
    for (radius, colour) in [(0.88, STONE), (0.78, PEBBLE), (0.28, BERRY), (0.1, WHITE)] {
        pen.blob(&[(Vector::zeros(), radius)], colour);
    }
}
