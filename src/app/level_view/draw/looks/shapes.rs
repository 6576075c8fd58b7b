//! The looks that fill a thing's own shapes: bodies, and ground that moves or goes.

use std::f64::consts::TAU;

use macroquad::color::Color;
use nalgebra::Affine2;

use crate::app::level_view::draw::bare;
use crate::app::level_view::draw::canvas::Canvas;
use crate::app::level_view::draw::pen::{Pen, heading};
use crate::app::paint::{
    BARK, BERRY, CLAY, GOLD, INK, NIGHT, PEBBLE, POPPY, SLATE, SOIL, STONE, TAN, WHITE,
};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Form, Look, Role, Shape, Thing};

// Lengths are pixels of a map with 64 px tiles.

/// The distance between a gate's bars, and between the cracks of crumbling ground.
const BAR_PITCH: f64 = 16.0;
const CRACK_PITCH: f64 = 32.0;
/// The length of a brick, which is twice its height.
const BRICK_LENGTH: f64 = 32.0;
/// The colours of bricks and of their mortar.
pub(crate) const BRICK: (Color, Color) = (CLAY, BARK);
/// A longer shape has its bars, cracks or bricks further apart.
const MOST_STRIPES: f64 = 128.0;

/// `place` takes the shape from where the map puts it to where it is drawn.
pub(super) fn draw(
    canvas: &mut Canvas,
    thing: &Thing,
    shape: &Shape,
    place: &Affine2<f64>,
    unit: f64,
) {
    let look = shape.role.kind().look;
    let (face, edge) = match shape.role {
        Role::Hazard if shape.form == Form::Ellipse && thing.spin.is_some() => {
            return saw(&mut Pen::carried(canvas, place), shape.bounds());
        }
        Role::Hazard | Role::Ladder if shape.is_closed() => {
            let mut pen = Pen::carried(canvas, place);
            let area = pen.in_view();
            return bare::body(&mut pen, shape, area, unit);
        }
        Role::Hazard => (POPPY, POPPY),
        Role::Solid => (STONE, SLATE),
        Role::OneWay | Role::Ladder => (CLAY, SOIL),
        _ if look == Look::Stone => (STONE, SLATE),
        _ if look == Look::Bricks => BRICK,
        _ if look == Look::Bars => (NIGHT.with_alpha(0.6), GOLD),
        _ if matches!(look, Look::Crate | Look::Earth) => (TAN, SOIL),
        role if look == Look::Plain && role.parts().is_solid() => (TAN, SOIL),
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
    match (look, shape.form) {
        (Look::Bars, Form::Rectangle) => {
            for bar in stripes(&points, BAR_PITCH * unit) {
                pen.line(bar, 6.0 * unit, STONE);
            }
        }
        (Look::Earth, Form::Rectangle) => {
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
        (Look::Bricks, Form::Rectangle) => mortar(&mut pen, &points, unit),
        // A box has braces, and a ball or a wheel has the same as spokes, so that it is seen to turn.
        (Look::Crate, Form::Rectangle | Form::Ellipse) => braces(&mut pen, &points, unit, CLAY),
        (_, Form::Ellipse) if thing.spin.is_some() => braces(&mut pen, &points, unit, edge),
        _ => {}
    }
    pen.ring(outline, 2.5 * unit, edge);
}

/// The lines between the bricks of a rectangle.
fn mortar(pen: &mut Pen, corners: &[Point], unit: f64) {
    let (across, down) = (corners[1] - corners[0], corners[3] - corners[0]);
    let [halves, rows] = [across, down].map(|side| {
        (2.0 * side.norm() / (BRICK_LENGTH * unit))
            .round()
            .clamp(1.0, MOST_STRIPES) as u32
    });
    let at = |half: u32, row: u32| {
        corners[0].coords
            + across * f64::from(half) / f64::from(halves)
            + down * f64::from(row) / f64::from(rows)
    };
    for row in 0..rows {
        pen.line([at(0, row), at(halves, row)], 2.0 * unit, SOIL);
        for half in (1 + row % 2..halves).step_by(2) {
            pen.line([at(half, row), at(half, row + 1)], 2.0 * unit, SOIL);
        }
    }
}

/// Cracks from a shape's middle. More and longer ones show as `damage` goes from 0 to 1.
pub(crate) fn cracks(pen: &mut Pen, shape: &Shape, damage: f64, unit: f64) {
    const MOST: u32 = 8;
    let Some(middle) = geometry::centroid(&shape.points) else {
        return;
    };
    let count = shape.points.len();
    for crack in 0..(2.0 + damage * f64::from(MOST - 2)).ceil() as u32 {
        // Steps of three eighths go round the outline without bunching.
        let round = (f64::from(crack * 3 % MOST) + 0.4) / f64::from(MOST) * count as f64;
        let [from, to] = [0, 1].map(|next| shape.points[(round as usize + next) % count]);
        let way = (from.lerp(&to, round.fract()) - middle) * (0.6 + 0.4 * damage);
        let zigzag = [
            (0.0, 0.0),
            (0.3, 0.12),
            (0.55, -0.1),
            (0.8, 0.08),
            (1.0, 0.0),
        ];
        let line = zigzag
            .map(|(out, aside)| middle.coords + way * out + Vector::new(-way.y, way.x) * aside);
        pen.line(line, 5.0 * unit, WHITE.with_alpha(0.35));
        pen.line(line, 2.6 * unit, INK);
    }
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
