//! Where a thing with a path or a spin is, which depends only on how long it has travelled.

use super::pose::Pose;
use crate::controller::TICK;
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Thing, Track};

/// A path and a spin. Either may be missing, and with neither the thing stands still.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    /// One whole round, as the distance so far and the displacement there.
    stops: Vec<(f64, Vector)>,
    speed: f64,
    /// In radians a second, clockwise.
    spin: f64,
    /// From the point that it spins about to its own middle.
    arm: Vector,
}

impl Schedule {
    /// `middle` is that of the thing's shapes, and `shrink` takes map pixels to tuned ones.
    pub(super) fn new(thing: &Thing, middle: Point, shrink: f64) -> Self {
        let track = thing.track.as_ref().filter(|it| !it.points.is_empty());
        Self {
            stops: track.map_or_else(Vec::new, |track| stops(track, shrink)),
            speed: track.map_or(0.0, |track| track.speed * shrink),
            spin: thing.spin.map_or(0.0, |spin| spin.rate.to_radians()),
            arm: (thing.spin).map_or_else(Vector::zeros, |spin| middle - spin.about * shrink),
        }
    }

    /// Whether it has neither a path nor a spin.
    pub fn is_empty(&self) -> bool {
        self.stops.is_empty() && !self.spins()
    }

    pub fn spins(&self) -> bool {
        self.spin != 0.0
    }

    /// Where it is after this many ticks of travel. The pose holds no velocity.
    pub fn pose(&self, ticks: u64) -> Pose {
        let mut pose = Pose::shifted(self.along_the_path(ticks));
        if self.spins() {
            let angle = ticks as f64 * TICK * self.spin;
            pose.turn = Pose::turn(libm::cos(angle), libm::sin(angle));
            pose.shift += pose.turn * self.arm - self.arm;
        }
        pose
    }

    fn along_the_path(&self, ticks: u64) -> Vector {
        let &[_, .., (length, _)] = &self.stops[..] else {
            return Vector::zeros();
        };
        let gone = (ticks as f64 * TICK * self.speed).rem_euclid(length);
        let next = self.stops.partition_point(|stop| stop.0 <= gone);
        let next = next.clamp(1, self.stops.len() - 1);
        let ((start, from), (end, to)) = (self.stops[next - 1], self.stops[next]);
        from.lerp(&to, (gone - start) / (end - start))
    }

    /// The rectangle that holds `rest` wherever the schedule takes it.
    pub fn sweep(&self, mut rest: Rect) -> Rect {
        if self.spins() {
            let about = rest.centre() - self.arm;
            let radius = (rest.size() / 2.0 + self.arm.abs()).norm();
            rest = Rect::new(about.x, about.y, 0.0, 0.0).grown(radius);
        }
        let places = self.stops.iter().map(|stop| rest.moved(stop.1));
        places.fold(rest, Rect::union)
    }
}

fn stops(track: &Track, shrink: f64) -> Vec<(f64, Vector)> {
    let mut round = track.points.clone();
    if !track.closed {
        round.extend(track.points.iter().rev().skip(1));
    }
    let mut distance = 0.0;
    let mut stops = vec![(0.0, Vector::zeros())];
    for [a, b] in geometry::edges(&round, true).filter(|[a, b]| a != b) {
        distance += (b - a).norm() * shrink;
        stops.push((distance, (b - round[0]) * shrink));
    }
    stops
}
