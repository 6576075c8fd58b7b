//! The pieces that fly from a thing that breaks, cut from its picture.

use nalgebra::{Isometry2, UnitComplex};

use super::canvas::Canvas;
use super::pen::{Pen, unit};
use super::{bare, looks, things};
use crate::app::level_view::pictures::Pictures;
use crate::app::level_view::scenery::Quad;
use crate::game::TICK;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Level, Thing};

// Lengths are pixels of a map with 64 px tiles.

/// A thing is cut into squares of about this side, and each of those in two.
const SIDE: f64 = 32.0;
/// The most squares along a thing's side. A larger thing is cut into larger squares.
const MOST_SQUARES: f64 = 6.0;
/// Nothing more is cut up while there are this many, as when a wall of many cells falls.
const CROWD: usize = 300;
/// The speeds that a shard has outwards and upwards, in px/s, and its weight, in px/s².
const SPREAD: f64 = 260.0;
const LIFT: f64 = 380.0;
const WEIGHT: f64 = 2200.0;
/// How long it flies, in seconds.
const LIFE: f64 = 0.7;

pub(super) struct Shard {
    /// `outline` and `picture` are relative to the shard's centre. The outline runs clockwise if it
    /// cuts a picture.
    outline: Vec<Point>,
    picture: Option<Quad>,
    start: Point,
    /// In map pixels and seconds.
    velocity: Vector,
    weight: f64,
    rim: f64,
    /// In radians a second.
    spin: f64,
    age: f64,
}

#[derive(Default)]
pub(super) struct Shards(pub Vec<Shard>);

impl Shards {
    pub fn tick(&mut self) {
        self.0.iter_mut().for_each(|shard| shard.age += TICK);
        self.0.retain(|shard| shard.age < LIFE);
    }

    /// Cuts up a thing whose middle has come to this point.
    pub fn throw(&mut self, level: &Level, thing: &Thing, middle: Point) {
        if self.0.len() >= CROWD {
            return;
        }
        let (picture, unit) = (things::picture(level, thing, 0.0), unit(level));
        let whole = thing.sprite.as_ref().map_or(thing.bounds, |it| it.bounds());
        let mut dice = fastrand::Rng::with_seed(middle.x.to_bits() ^ self.0.len() as u64);
        for triangle in triangles(whole, SIDE * unit) {
            let outline = match picture {
                Some(_) => triangle.to_vec(),
                None => geometry::clip_polygon(&thing.shapes[0].points, &triangle),
            };
            let Some(centre) = geometry::centroid(&outline) else {
                continue;
            };
            let out = (centre - whole.centre()) / whole.size().max() * 2.0;
            self.0.push(Shard {
                outline: outline.iter().map(|at| at - centre.coords).collect(),
                picture: picture.map(|it| it.mapped(|at| at - centre.coords)),
                start: middle + (centre - thing.bounds.centre()),
                velocity: (out * SPREAD - Vector::y() * LIFT) * (0.7 + 0.6 * dice.f64()) * unit,
                weight: WEIGHT * unit,
                rim: 2.0 * unit,
                spin: (dice.f64() - 0.5) * 16.0,
                age: 0.0,
            });
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, pictures: &mut Pictures, blend: f64) {
        for shard in &self.0 {
            let age = (shard.age + blend * TICK).min(LIFE);
            let middle =
                shard.start + (shard.velocity + Vector::y() * shard.weight * age / 2.0) * age;
            let motion = Isometry2::from_parts(middle.into(), UnitComplex::new(shard.spin * age));
            let place = |at: Point| motion * (at * (1.0 - (age / LIFE).powi(3)).max(0.01));
            let outline: Vec<_> = shard.outline.iter().copied().map(place).collect();
            match shard.picture {
                Some(quad) => canvas.cut_quad(pictures, quad.mapped(place), &outline),
                None => {
                    let (mut pen, (face, edge)) = (Pen::on_map(canvas), looks::BRICK);
                    bare::fill(&mut pen, &outline, face);
                    pen.ring(outline.iter().map(|at| at.coords), shard.rim, edge);
                }
            }
        }
    }
}

/// Clockwise triangles that fill a rectangle, two to each square of about this side.
fn triangles(whole: Rect, side: f64) -> impl Iterator<Item = [Point; 3]> {
    let counts = (whole.size() / side).map(|it| it.round().clamp(1.0, MOST_SQUARES));
    let (size, columns) = (whole.size().component_div(&counts), counts.x as u32);
    (0..counts.product() as u32).flat_map(move |square| {
        let place = [square % columns, square / columns];
        let corner = whole.min + Vector::from(place.map(f64::from)).component_mul(&size);
        let [a, b, c, d] = Rect::new(corner.x, corner.y, size.x, size.y).corners();
        match (place[0] + place[1]) % 2 {
            0 => [[a, b, c], [a, c, d]],
            _ => [[a, b, d], [b, c, d]],
        }
    })
}
