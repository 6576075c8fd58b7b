//! Draws pickups, exits and bodies: their own picture, or a built-in one.

use std::f64::consts::TAU;

use macroquad::color::Color;

use super::super::index::Index;
use super::super::pictures::Pictures;
use super::super::scenery::{Quad, sprite_bounds};
use super::{Canvas, Instant, Pen, bare, disc};
use crate::app::paint::{
    AMBER, BARK, CLAY, CREAM, EMBER, GOLD, INK, NIGHT, PEBBLE, SLATE, SOIL, STONE, TAN, WHITE,
};
use crate::game::Piece;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Form, Level, Role, Thing};

// Lengths are pixels of a map with 64 px tiles.

/// How far a built-in picture, a glow or a pivot can reach beyond its thing.
const MARGIN: f64 = 128.0;
/// The distance between the dots of a mover's track.
const DOT_PITCH: f64 = 20.0;
/// How far down a checkpoint's picture its lantern hangs, as a share.
const LANTERN: f64 = 0.25;

/// An index of all that stands still of a level's things: tracks and pivots too.
pub(super) struct Things(Index);

impl Things {
    pub fn new(level: &Level) -> Self {
        let margin = MARGIN * level.scale().max(unit(level));
        let reach = |thing: &Thing| {
            let own = thing.sprite.iter().map(sprite_bounds);
            let all = own.chain(Rect::around(track(thing)));
            all.fold(thing.bounds, Rect::union).grown(margin)
        };
        Self(Index::new(level.things().iter().map(reach)))
    }

    pub fn near(&self, area: Rect) -> Vec<usize> {
        self.0.within(area)
    }
}

/// The map's pixels for each pixel of a 64 px tile.
fn unit(level: &Level) -> f64 {
    level.tile_size().y / 64.0
}

/// The points that a mover's middle passes.
fn track(thing: &Thing) -> impl Iterator<Item = Point> {
    thing.track.iter().flat_map(|track| {
        let from_first = |point: &Point| thing.bounds.centre() + (point - track.points[0]);
        track.points.iter().map(from_first)
    })
}

/// Draws the things of one layer: those that are `near`, then the pieces of its bodies.
pub(super) fn draw(
    canvas: &mut Canvas,
    pictures: &mut Pictures,
    now: &Instant,
    near: &[usize],
    layer: usize,
) {
    let level = now.game.level();
    let tint = level.layers.get(layer).map_or([1.0; 4], |own| own.tint);
    let milliseconds = (now.seconds * 1000.0) as u64;
    let quad = |thing: &Thing| Some(Quad::of(thing.sprite.as_ref()?, milliseconds, tint));
    // With reduced motion, nothing bobs, spins or flickers.
    let seconds = if now.calm { 0.0 } else { now.seconds };

    for &index in near.iter().filter(|&&i| level.things()[i].layer == layer) {
        let thing = &level.things()[index];
        let taken = now.game.is_taken(index);
        match (thing.role, quad(thing)) {
            (Role::Mover, _) => dots(canvas, thing, unit(level)),
            (Role::Seesaw, _) => pivot(&mut Pen::new(canvas, thing.bounds.centre(), unit(level))),
            (Role::Crate | Role::Bridge | Role::Swing, _) => {}
            (Role::Coin, _) if taken => {}
            (_, Some(quad)) => canvas.quad(pictures, quad),
            (Role::Coin, None) => {
                let own = thing.bounds.size().min() / 32.0;
                let size = own.clamp(0.7 * unit(level), unit(level));
                coin(&mut Pen::new(canvas, thing.bounds.centre(), size), seconds);
            }
            (role, None) => {
                let mut pen = Pen::new(canvas, thing.bounds.foot(), level.scale());
                post(&mut pen, role, taken, seconds);
            }
        }
        if let (Role::Checkpoint, true, Some(sprite)) = (thing.role, taken, &thing.sprite) {
            let place = sprite_bounds(sprite);
            let lantern = Point::new(place.centre().x, place.min.y + place.size().y * LANTERN);
            flame(&mut Pen::new(canvas, lantern, unit(level)), seconds);
        }
    }

    canvas.view = now.view;
    for piece in now.pieces {
        let thing = &level.things()[piece.thing];
        if thing.layer != layer {
            continue;
        }
        let own = thing.sprite.as_ref().map_or(piece.rest, sprite_bounds);
        let extent = own.size().norm() + piece.rest.size().norm();
        let area = now.view.area.grown(extent);
        for rope in &piece.ropes {
            if geometry::clip_edge(*rope, area).is_some() {
                self::rope(&mut Pen::on_map(canvas), *rope, unit(level));
            }
        }
        if !area.contains(piece.motion * piece.rest.centre()) {
            continue;
        }
        match quad(thing) {
            Some(quad) => canvas.quad(pictures, quad.mapped(|at| carry(thing, piece, at))),
            None => body(&mut Pen::on_map(canvas), thing, piece, unit(level)),
        }
        if thing.role == Role::Seesaw {
            let mut pen = Pen::new(canvas, piece.motion * thing.bounds.centre(), unit(level));
            pen.blob(&[disc(0.0, 0.0, 5.0)], SLATE);
            pen.blob(&[disc(0.0, 0.0, 2.5)], PEBBLE);
        }
    }
}

/// Where a point of a thing is now, on one piece. A bridge is drawn whole on each plank.
fn carry(thing: &Thing, piece: &Piece, mut at: Point) -> Point {
    if thing.role == Role::Bridge {
        let share = (at.x - thing.bounds.min.x) / thing.bounds.size().x;
        at.x = piece.rest.min.x + share * piece.rest.size().x;
    }
    piece.motion * at
}

fn body(pen: &mut Pen, thing: &Thing, piece: &Piece, unit: f64) {
    let (face, edge) = match thing.role {
        Role::Mover => (STONE, SLATE),
        _ => (TAN, SOIL),
    };
    let place = |at: &Point| carry(thing, piece, *at);
    for shape in &thing.shapes {
        let points: Vec<_> = shape.points.iter().map(place).collect();
        let outline = points.iter().map(|point| point.coords);
        if shape.is_closed() {
            bare::fill(pen, &points, face);
            // A box has braces, and a ball has the same as spokes, so that it can be seen to roll.
            if thing.role == Role::Crate && matches!(shape.form, Form::Rectangle | Form::Ellipse) {
                for first in [0, points.len() / 4] {
                    let (from, to) = (points[first], points[first + points.len() / 2]);
                    let brace = [0.06, 0.94].map(|share| from.lerp(&to, share).coords);
                    pen.line(brace, 5.0 * unit, CLAY);
                }
            }
            pen.ring(outline, 2.5 * unit, edge);
        } else {
            pen.line(outline, 5.0 * unit, edge);
        }
    }
}

fn rope(pen: &mut Pen, ends: [Point; 2], unit: f64) {
    let ends = ends.map(|end| end.coords);
    pen.line(ends, 4.0 * unit, SOIL);
    pen.line(ends, 2.4 * unit, TAN);
    pen.blob(&[(ends[0], 4.5 * unit)], SLATE);
    pen.blob(&[(ends[0], 2.2 * unit)], PEBBLE);
}

fn dots(canvas: &mut Canvas, thing: &Thing, unit: f64) {
    let area = canvas.view.area.grown(DOT_PITCH * unit);
    let mut pen = Pen::on_map(canvas);
    let points: Vec<_> = track(thing).collect();
    let closed = thing.track.as_ref().is_some_and(|track| track.closed);
    for [from, to] in geometry::edges(&points, closed) {
        let Some(seen) = geometry::clip_edge([from, to], area) else {
            continue;
        };
        let length = (to - from).norm();
        let count = (length / (DOT_PITCH * unit)).round().max(1.0);
        let [first, last] = seen.map(|end| ((end - from).norm() / length * count) as u32);
        for dot in first..=last {
            let at = from.lerp(&to, f64::from(dot) / count);
            pen.blob(&[(at.coords, 2.4 * unit)], INK.with_alpha(0.18));
            pen.blob(&[(at.coords, 1.4 * unit)], WHITE.with_alpha(0.45));
        }
    }
}

fn pivot(pen: &mut Pen) {
    let (top, right) = (disc(0.0, 2.0, 6.0), disc(20.0, 40.0, 4.0));
    pen.blob(&[top, right, disc(-20.0, 40.0, 4.0)], STONE);
    pen.blob(&[disc(2.0, 4.0, 4.0), right, disc(9.0, 40.0, 4.0)], SLATE);
}

fn coin(pen: &mut Pen, seconds: f64) {
    let width = (seconds * 2.5).cos().abs().max(0.2);
    for (radius, colour) in [(14.0, AMBER), (11.0, GOLD)] {
        pen.oval(Vector::zeros(), Vector::new(width, 1.0) * radius, colour);
    }
    let mut face = pen.part(Vector::zeros(), 0.0, Vector::new(width, 1.0));
    face.star(disc(0.0, 0.0, 7.5), 0.0, CREAM);
}

/// An exit's flag, a checkpoint's lantern or a sign's board, standing on the pen's origin.
fn post(pen: &mut Pen, role: Role, taken: bool, seconds: f64) {
    let plate = |x: f64, y: f64, half: Vector, round: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(across, down)| disc(x + across * half.x, y + down * half.y, round))
    };
    let height = if role == Role::Sign { 40.0 } else { 72.0 };
    pen.blob(&[disc(0.0, -2.0, 3.0), disc(0.0, -height, 2.5)], BARK);
    match role {
        Role::Sign => {
            pen.blob(&plate(0.0, -38.0, Vector::new(18.0, 10.0), 5.0), SOIL);
            pen.blob(&plate(0.0, -38.0, Vector::new(17.0, 9.0), 3.5), TAN);
            for (y, end) in [(-42.0, 12.0), (-34.0, 5.0)] {
                pen.blob(&[disc(-12.0, y, 1.3), disc(end, y, 1.3)], SOIL);
            }
        }
        Role::Checkpoint => {
            pen.blob(&plate(0.0, -72.0, Vector::new(6.0, 8.0), 6.0), BARK);
            let glass: Color = if taken { AMBER } else { NIGHT };
            pen.blob(&plate(0.0, -72.0, Vector::new(5.0, 7.0), 4.0), glass);
            if taken {
                let at = Vector::new(0.0, -72.0);
                flame(&mut pen.part(at, 0.0, Vector::repeat(1.0)), seconds);
            }
        }
        _ => {
            const SQUARE: f64 = 9.0;
            for (column, row) in (0..4).flat_map(|column| (0..3).map(move |row| (column, row))) {
                let corner = |(across, down): (i32, i32)| {
                    let at = Vector::from([column + across, row + down].map(f64::from)) * SQUARE;
                    let wave = (seconds * 4.0 - at.x * 0.18).sin() * at.x * 0.08;
                    at + Vector::new(2.5, wave - 71.0)
                };
                let colour = if (column + row) % 2 == 0 { INK } else { CREAM };
                pen.fill([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), colour);
            }
            pen.blob(&[disc(0.0, -75.0, 4.5)], GOLD);
        }
    }
}

fn flame(pen: &mut Pen, seconds: f64) {
    let flicker = (seconds * TAU * 1.7).sin() * 0.6 + (seconds * TAU * 2.9).sin() * 0.4;
    pen.glow(disc(0.0, 0.0, 74.0 + flicker * 3.0), AMBER.with_alpha(0.7));
    for (size, colour) in [(1.0, EMBER), (0.8, GOLD), (0.45, CREAM)] {
        let tip = disc(flicker * 1.5, 3.0 - (12.0 + flicker) * size, 0.8);
        pen.blob(&[disc(0.0, 3.0, 6.0 * size), tip], colour);
    }
}
