//! The looks that are figures of their own: pickups, posts, switches, enemies, bullets and friends.
//!
//! Lengths are pixels of a map with 64 px tiles. A pickup is centred on the pen's origin, and the
//! rest stand on it.

use std::f64::consts::{PI, TAU};

use macroquad::color::Color;

use crate::app::level_view::draw::pen::{Pen, disc, heading};
use crate::app::paint::{
    AMBER, BARK, BERRY, CREAM, EMBER, GOLD, GRASS, INK, LEAF, LILAC, NIGHT, POPPY, ROSE, SAND,
    SLATE, SOIL, STONE, TAN, WHITE,
};
use crate::geometry::Vector;
use crate::map::Look;

/// The box that an enemy is drawn in.
pub(super) const ENEMY: Vector = Vector::new(48.0, 48.0);
pub(super) const PLATE_WIDTH: f64 = 64.0;
pub(super) const FRIEND_HEIGHT: f64 = 64.0;

/// It heads left.
pub(super) fn enemy(pen: &mut Pen, spiky: bool, seconds: f64) {
    let middle = Vector::new(0.0, -25.0);
    if spiky {
        for spike in -2..=2 {
            let angle = f64::from(spike) * 0.55 - PI / 2.0;
            let at = |aside: f64, out: f64| middle + heading(angle + aside) * out;
            pen.fill([at(-0.32, 19.0), at(0.0, 35.0), at(0.32, 19.0)], STONE);
            pen.fill([at(-0.32, 19.0), at(0.0, 35.0), at(0.05, 19.0)], WHITE);
        }
    }
    let body = [
        (middle, 22.0),
        disc(-12.0, -15.0, 10.5),
        disc(12.0, -15.0, 10.5),
    ];
    pen.inked(&[(&body, if spiky { LILAC } else { POPPY })]);
    for (x, late) in [(-11.0, 0.0), (11.0, PI)] {
        let step = heading(late - seconds * 2.5 * TAU);
        let foot = Vector::new(x + step.x * 4.0, step.y.min(0.0) * 3.0 - 3.5);
        pen.oval(foot, Vector::new(8.0, 3.5), AMBER);
    }
    for (x, tilt) in [(-14.0, 2.0), (-1.0, -2.0)] {
        pen.oval(Vector::new(x, -26.0), Vector::new(5.0, 6.0), WHITE);
        pen.blob(&[disc(x - 1.8, -25.0, 2.7)], INK);
        let brow = [
            disc(x - 4.5, -33.0 - tilt, 1.3),
            disc(x + 4.5, -33.0 + tilt, 1.3),
        ];
        pen.blob(&brow, INK);
    }
}

/// It fills the circle of radius 1, and has a tail if it flies some `way`.
pub(super) fn bullet(pen: &mut Pen, way: Vector) {
    let middle = Vector::zeros();
    pen.blob(&[(middle, 0.95), (way * -2.8, 0.15)], EMBER.with_alpha(0.5));
    for (ahead, radius, colour) in [(0.0, 1.15, BERRY), (0.0, 0.95, POPPY), (0.25, 0.5, GOLD)] {
        pen.blob(&[(way * ahead, radius)], colour);
    }
}

/// An owl in a green cloak, who looks left.
pub(super) fn friend(pen: &mut Pen, seconds: f64) {
    let breath = (seconds * 2.0).sin() * 0.7;
    for x in [-7.0, 6.0] {
        pen.inked(&[(&[disc(x - 3.0, -2.5, 2.0), disc(x + 2.0, -2.5, 2.0)], AMBER)]);
    }
    pen.inked(&[(
        &[
            disc(0.0, -32.0, 13.0),
            disc(-12.0, -11.0, 6.0),
            disc(14.0, -11.0, 6.0),
        ],
        LEAF,
    )]);
    pen.blob(&[disc(4.0, -28.0, 5.0), disc(11.0, -13.0, 5.0)], GRASS);
    pen.oval(Vector::new(-6.0, -18.0), Vector::new(7.0, 11.0), SAND);
    let mut head = pen.part(Vector::new(-1.0, breath - 43.0), 0.0, Vector::repeat(1.0));
    head.inked(&[
        (&[disc(-9.0, -8.0, 4.0), disc(-14.0, -18.0, 1.0)], SOIL),
        (&[disc(9.0, -8.0, 4.0), disc(14.0, -18.0, 1.0)], SOIL),
        (&[disc(-4.0, 0.0, 13.5), disc(4.0, 0.0, 13.5)], TAN),
    ]);
    let open = if seconds % 3.7 > 3.55 { 0.6 } else { 3.4 };
    for x in [-9.5, 3.5] {
        head.blob(&[disc(x, -0.5, 7.0)], CREAM);
        head.oval(Vector::new(x - 1.5, -0.5), Vector::new(2.8, open), INK);
    }
    head.blob(&[disc(-3.5, 4.0, 2.6), disc(-4.5, 9.5, 0.6)], AMBER);
}

/// A small speech bubble with three dots, over the pen's origin.
pub(crate) fn murmur(pen: &mut Pen, seconds: f64) {
    let y = (seconds * 3.0).sin() * 1.5 - 20.0;
    let tail = [disc(0.0, y + 4.0, 4.0), disc(-2.0, y + 12.0, 0.5)];
    pen.inked(&[
        (&[disc(-7.0, y, 7.5), disc(7.0, y, 7.5)], CREAM),
        (&tail, CREAM),
    ]);
    for x in [-7.0, 0.0, 7.0] {
        pen.blob(&[disc(x, y, 2.0)], INK);
    }
}

pub(super) fn gem(pen: &mut Pen, colour: Color) {
    let corners = [(0.0, -16.0), (13.0, 0.0), (0.0, 16.0), (-13.0, 0.0)];
    pen.glow(disc(0.0, 0.0, 36.0), colour.with_alpha(0.6));
    pen.inked(&[(&corners.map(|(x, y)| disc(x, y, 1.0)), colour)]);
    let [top, right, bottom, left] = corners.map(|(x, y)| Vector::new(x, y));
    pen.fill([top, Vector::zeros(), left], WHITE.with_alpha(0.65));
    pen.fill([right, bottom, Vector::zeros()], INK.with_alpha(0.25));
}

pub(super) fn heart(pen: &mut Pen) {
    let [left, right] = [-6.5, 6.5].map(|x| [disc(x, -5.0, 8.0), disc(0.0, 12.0, 1.5)]);
    pen.inked(&[(&left, POPPY), (&right, POPPY)]);
    pen.blob(&[disc(-9.0, -6.0, 2.0), disc(-7.0, -8.5, 2.0)], ROSE);
}

/// It leans left.
pub(super) fn lever(pen: &mut Pen) {
    pen.blob(&[disc(0.0, -8.0, 3.0), disc(-20.0, -42.0, 2.5)], SLATE);
    pen.blob(&[disc(-20.0, -42.0, 8.0)], BERRY);
    pen.blob(&[disc(-20.6, -43.0, 6.8)], POPPY);
    let base = [
        disc(-18.0, -3.0, 3.0),
        disc(0.0, -10.0, 10.0),
        disc(18.0, -3.0, 3.0),
    ];
    pen.blob(&base, STONE);
    pen.blob(&[disc(0.0, -10.0, 4.0)], GOLD);
}

pub(super) fn plate(pen: &mut Pen) {
    for (half, top, colour) in [(0.4, -14.0, POPPY), (0.5, -6.0, SLATE)] {
        let half = half * PLATE_WIDTH;
        let corners = [(-half, top), (half, top), (half, 0.0), (-half, 0.0)];
        pen.fill(corners.map(|(x, y)| Vector::new(x, y)), colour);
    }
}

pub(super) fn key(pen: &mut Pen) {
    for (y, colour) in [(2.0, AMBER), (0.0, GOLD)] {
        pen.circle(disc(-11.0, y, 7.5), 5.5, colour);
        pen.blob(&[disc(-3.0, y, 2.8), disc(19.0, y, 2.8)], colour);
        for x in [11.0, 19.0] {
            pen.blob(&[disc(x, y, 2.4), disc(x, y + 8.0, 2.4)], colour);
        }
    }
}

pub(super) fn coin(pen: &mut Pen, seconds: f64) {
    let width = (seconds * 2.5).cos().abs().max(0.2);
    for (radius, colour) in [(14.0, AMBER), (11.0, GOLD)] {
        pen.oval(Vector::zeros(), Vector::new(width, 1.0) * radius, colour);
    }
    let mut face = pen.part(Vector::zeros(), 0.0, Vector::new(width, 1.0));
    face.star(disc(0.0, 0.0, 7.5), 0.0, CREAM);
}

/// The size that [`door`] draws.
pub(super) const DOOR: Vector = Vector::new(64.0, 96.0);

/// A door of boards in a stone arch, which stands on the pen's origin.
pub(super) fn door(pen: &mut Pen) {
    let arch = |half: f64| {
        [
            disc(0.0, -64.0, half),
            disc(half - 0.5, -0.5, 0.5),
            disc(0.5 - half, -0.5, 0.5),
        ]
    };
    for (half, colour) in [(32.0, SLATE), (30.0, STONE), (24.0, BARK), (22.0, SOIL)] {
        pen.blob(&arch(half), colour);
    }
    for x in [-7.5, 7.5] {
        pen.line([Vector::new(x, -83.0), Vector::new(x, -1.5)], 1.6, BARK);
    }
    pen.blob(&[disc(14.0, -38.0, 3.5)], GOLD);
}

/// An exit's flag, a checkpoint's lantern or a sign's board.
pub(super) fn post(pen: &mut Pen, look: Look, taken: bool, seconds: f64) {
    let plate = |x: f64, y: f64, half: Vector, round: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(across, down)| disc(x + across * half.x, y + down * half.y, round))
    };
    let height = if look == Look::Board { 40.0 } else { 72.0 };
    pen.blob(&[disc(0.0, -2.0, 3.0), disc(0.0, -height, 2.5)], BARK);
    match look {
        Look::Board => {
            pen.blob(&plate(0.0, -38.0, Vector::new(18.0, 10.0), 5.0), SOIL);
            pen.blob(&plate(0.0, -38.0, Vector::new(17.0, 9.0), 3.5), TAN);
            for (y, end) in [(-42.0, 12.0), (-34.0, 5.0)] {
                pen.blob(&[disc(-12.0, y, 1.3), disc(end, y, 1.3)], SOIL);
            }
        }
        Look::Lantern => {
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

pub(crate) fn flame(pen: &mut Pen, seconds: f64) {
    let flicker = (seconds * TAU * 1.7).sin() * 0.6 + (seconds * TAU * 2.9).sin() * 0.4;
    pen.glow(disc(0.0, 0.0, 74.0 + flicker * 3.0), AMBER.with_alpha(0.7));
    for (size, colour) in [(1.0, EMBER), (0.8, GOLD), (0.45, CREAM)] {
        let tip = disc(flicker * 1.5, 3.0 - (12.0 + flicker) * size, 0.8);
        pen.blob(&[disc(0.0, 3.0, 6.0 * size), tip], colour);
    }
}
