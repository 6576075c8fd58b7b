//! The hero's picture: the editable source of every shape and colour in it.

use std::f64::consts::PI;

use macroquad::color::Color;

use super::pose::GoatPose;
use super::scarf::KNOTS;
use crate::app::level_view::draw::{Disc, Pen, disc, heading};
use crate::app::paint::{
    AMBER, BARK, BERRY, CLAY, COBALT, CREAM, GOLD, INK, NAVY, POPPY, ROSE, SAND, WHITE,
};
use crate::geometry::Vector;

/// The length of a thigh, and of a shin.
const BONE: f64 = 6.0;
const PLAIN: Vector = Vector::new(1.0, 1.0);
const MIRRORED: Vector = Vector::new(-1.0, 1.0);
/// From the neck to the middle of the head.
const HEAD: Vector = Vector::new(0.5, -11.5);

pub(super) fn from_the_side(pen: &mut Pen, pose: &GoatPose, cloth: &[Vector; KNOTS], happy: bool) {
    scarf(pen, cloth);
    arm(pen, pose, 0, 3.0, NAVY);
    leg(pen, pose, 0, 3.0, SAND);
    leg(pen, pose, 1, -3.0, CREAM);

    let mut body = pen.part(pose.hips, pose.lean, PLAIN);
    body.inked(&[(&[disc(-9.0, -1.5, 2.6), disc(-13.5, -5.5, 1.2)], CREAM)]);
    coat(&mut body);
    for y in [-6.5, -2.0] {
        body.blob(&[disc(5.0 + y * -0.05, y, 1.15)], GOLD);
    }
    arm(pen, pose, 1, -2.5, COBALT);
    collar(pen, pose);

    let mut neck = pen.part(pose.neck(), pose.nod, PLAIN);
    let mut head = neck.part(HEAD, 0.0, PLAIN);
    horn(
        &mut head.part(Vector::new(5.5, -8.0), 0.3, PLAIN * 0.9),
        CLAY,
    );
    head.inked(&[
        (&[disc(8.0, 9.0, 2.6), disc(7.0, 14.0, 0.7)], SAND),
        (&[disc(-1.0, 0.0, 10.8), disc(9.0, 4.0, 6.0)], SAND),
        (&[disc(3.0, -8.0, 3.0), disc(8.5, -10.0, 0.8)], CREAM),
    ]);
    head.blob(&[disc(-0.4, -1.0, 9.7), disc(9.2, 3.2, 5.4)], CREAM);
    horn(&mut head.part(Vector::new(-2.5, -9.0), 0.0, PLAIN), AMBER);
    ear(&mut head.part(Vector::new(-8.0, -3.0), pose.ears, PLAIN));
    face(&mut head, pose, happy);
}

pub(super) fn from_behind(pen: &mut Pen, pose: &GoatPose, cloth: &[Vector; KNOTS]) {
    for (limb, side) in [(0, 1.0), (1, -1.0)] {
        let (hip, hoof) = (pose.hips + Vector::x() * side * 4.0, pose.feet[limb]);
        let hoof = (hoof - Vector::y() * 2.6, 2.8);
        pen.inked(&[(&[(hip, 2.8), hoof], CREAM), (&[hoof], BARK)]);
        arm(pen, pose, limb, side * 5.0, COBALT);
    }
    let mut body = pen.part(pose.hips, 0.0, PLAIN);
    coat(&mut body);
    body.inked(&[(&[disc(0.0, 1.0, 2.4), disc(0.0, -2.5, 1.0)], CREAM)]);

    let mut neck = pen.part(pose.neck(), pose.nod, PLAIN);
    let mut head = neck.part(Vector::y() * HEAD.y, 0.0, PLAIN);
    for mirror in [PLAIN, MIRRORED] {
        let mut half = head.part(Vector::zeros(), 0.0, mirror);
        ear(&mut half.part(Vector::new(-8.5, -3.0), pose.ears, PLAIN * 0.9));
    }
    head.inked(&[(&[disc(-1.0, 0.5, 10.5), disc(1.0, 0.5, 10.5)], SAND)]);
    head.blob(&[disc(-1.0, -0.6, 9.4), disc(1.0, -0.6, 9.4)], CREAM);
    for mirror in [PLAIN, MIRRORED] {
        let mut half = head.part(Vector::zeros(), 0.0, mirror);
        horn(&mut half.part(Vector::new(-4.8, -8.0), 0.15, PLAIN), AMBER);
    }
    collar(pen, pose);
    scarf(pen, cloth);
}

fn scarf(pen: &mut Pen, cloth: &[Vector; KNOTS]) {
    let knots: [Disc; KNOTS] = std::array::from_fn(|i| (cloth[i], 2.0 + i as f64 * 0.16));
    let links: Vec<_> = knots.windows(2).map(|link| (link, POPPY)).collect();
    pen.inked(&links);
    for i in [KNOTS - 2, KNOTS - 3] {
        let along = (cloth[i + 1] - cloth[i - 1]).try_normalize(1e-9);
        let across = along.map_or(Vector::x(), |to| Vector::new(-to.y, to.x)) * knots[i].1;
        pen.line([cloth[i] - across, cloth[i] + across], 1.7, CREAM);
    }
}

fn collar(pen: &mut Pen, pose: &GoatPose) {
    let mut neck = pen.part(pose.neck(), pose.lean * 0.6, PLAIN);
    neck.inked(&[(&[disc(-6.0, 0.6, 3.1), disc(6.0, 1.2, 3.1)], BERRY)]);
    neck.blob(&[disc(-6.0, 0.0, 2.5), disc(6.0, 0.6, 2.5)], POPPY);
}

fn coat(body: &mut Pen) {
    let shape = |inset: f64| {
        [
            disc(inset * 0.4, -10.5, 7.0 - inset * 0.4),
            disc(-7.0 + inset * 1.4, -inset, 3.0),
            disc(7.0, -inset, 3.0),
        ]
    };
    body.inked(&[(&shape(0.0), NAVY)]);
    body.blob(&shape(2.0), COBALT);
}

fn arm(pen: &mut Pen, pose: &GoatPose, limb: usize, offset: f64, sleeve: Color) {
    let shoulder = pose.neck() + Vector::new(offset, 4.5);
    let hand = pose.neck() + pose.hands[limb];
    let cuff = shoulder.lerp(&hand, 0.7);
    pen.inked(&[
        (&[(hand, 2.4)], CREAM),
        (&[(shoulder, 2.3), (cuff, 2.4)], sleeve),
    ]);
}

fn leg(pen: &mut Pen, pose: &GoatPose, limb: usize, offset: f64, fur: Color) {
    let hip = pose.hips + Vector::new(offset, 0.5);
    let (ahead, up) = (heading(pose.toes), heading(pose.toes - PI / 2.0));
    let on_hoof = |x: f64, y: f64, radius| (pose.feet[limb] + ahead * x + up * y, radius);
    let ankle = on_hoof(0.0, 4.0, 2.2);
    let half = (ankle.0 - hip) / 2.0;
    let bend = (BONE * BONE - half.norm_squared()).max(0.0).sqrt();
    let forward = Vector::new(half.y, -half.x).try_normalize(1e-9);
    let knee = (hip + half + forward.unwrap_or_default() * bend * 0.7, 2.3);
    let hoof = [
        on_hoof(-1.6, 2.0, 1.1),
        on_hoof(2.8, 2.0, 1.1),
        on_hoof(0.2, 3.0, 2.1),
    ];
    pen.inked(&[
        (&[(hip, 2.8), knee], fur),
        (&[knee, ankle], fur),
        (&hoof, BARK),
    ]);
}

/// From its root, curling back.
fn horn(pen: &mut Pen, colour: Color) {
    let curl = [
        disc(0.0, 0.0, 2.7),
        disc(-1.2, -4.0, 2.4),
        disc(-4.0, -6.8, 1.7),
        disc(-8.0, -7.4, 0.7),
    ];
    let links: Vec<_> = curl.windows(2).map(|link| (link, colour)).collect();
    pen.inked(&links);
    pen.blob(&[disc(0.4, -2.0, 0.7), disc(-0.8, -5.0, 0.6)], GOLD);
}

/// From its root, pointing back.
fn ear(pen: &mut Pen) {
    let outer = [
        disc(0.0, 0.0, 1.6),
        disc(-6.0, 0.4, 3.4),
        disc(-11.0, 0.0, 1.2),
    ];
    pen.inked(&[(&outer, CREAM)]);
    pen.blob(&[disc(-5.5, 0.7, 1.7), disc(-9.2, 0.3, 0.6)], ROSE);
}

fn face(head: &mut Pen, pose: &GoatPose, happy: bool) {
    let at = Vector::new;
    head.oval(at(-0.5, 4.2), at(2.8, 1.9), ROSE.with_alpha(0.8));
    for (eye, width) in [(at(2.2, -1.0), 1.9), (at(9.0, -1.8), 1.5)] {
        if happy {
            let arch = [at(-1.1, 1.0), at(-0.6, -0.7), at(0.6, -0.7), at(1.1, 1.0)];
            head.line(arch.map(|to| eye + at(to.x * width, to.y)), 1.3, INK);
        } else {
            head.oval(eye, at(width, 0.6 + 2.2 * pose.eyes), INK);
            let glint = WHITE.with_alpha((pose.eyes * 2.0 - 1.0).max(0.0) as f32);
            head.blob(&[(eye + at(0.5, -1.1), width * 0.42)], glint);
        }
    }
    let nose = [
        disc(11.6, 2.4, 0.8),
        disc(13.8, 2.2, 0.8),
        disc(12.9, 3.5, 0.7),
    ];
    head.blob(&nose, BERRY);
    if pose.mouth > 0.2 {
        head.oval(at(9.5, 6.6), at(2.0, 2.0 * pose.mouth), BERRY);
    } else {
        let smile = [at(6.8, 5.2), at(8.4, 6.5), at(10.6, 6.8), at(12.6, 6.0)];
        head.line(smile, 1.0, INK);
    }
}
