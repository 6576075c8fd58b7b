//! The shape of the player's body. Colliders, contacts, hazards and the overlay all take it from here.

use std::f64::consts::TAU;

use crate::geometry::{Point, Rect, Vector};
use crate::tuning::Tuning;

/// A box torso that stands on the centre of circle feet. It is placed by the middle of its soles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyShape {
    /// The width and the height of the whole.
    pub size: Vector,
    /// The feet's radius: half the width, or 0 for a plain box.
    pub radius: f64,
}

impl BodyShape {
    /// The rigid body, which is never lower than it is wide.
    pub fn round(tuning: &Tuning) -> Self {
        Self {
            size: Vector::new(tuning.body_width, tuning.body_height.max(tuning.body_width)),
            radius: tuning.body_width / 2.0,
        }
    }

    /// The stepper's body.
    pub fn stepped(tuning: &Tuning) -> Self {
        match tuning.round_feet {
            true => Self::round(tuning),
            false => Self::square(tuning),
        }
    }

    /// A plain box, which is all torso.
    pub fn square(tuning: &Tuning) -> Self {
        Self::round(tuning).squared()
    }

    /// The box around it.
    pub fn squared(self) -> Self {
        Self {
            radius: 0.0,
            ..self
        }
    }

    /// The same with round feet.
    pub fn rounded(self) -> Self {
        Self {
            radius: self.size.x / 2.0,
            ..self
        }
    }

    /// The rectangle around the whole.
    pub fn bounds(self, soles: Point) -> Rect {
        Rect {
            min: soles - Vector::new(self.size.x / 2.0, self.size.y),
            max: soles + Vector::x() * self.size.x / 2.0,
        }
    }

    /// The centre of the feet's circle.
    pub fn ankle(self, soles: Point) -> Point {
        soles - Vector::y() * self.radius
    }

    pub fn torso(self, soles: Point) -> Rect {
        let mut torso = self.bounds(soles);
        torso.max.y -= self.radius;
        torso
    }

    /// Half the torso's width and height.
    pub fn half_torso(self) -> Vector {
        Vector::new(self.size.x, self.size.y - self.radius) / 2.0
    }

    /// The feet's circle as a polygon, for drawing.
    pub fn feet(self, soles: Point) -> Vec<Point> {
        const SIDES: u32 = 24;
        let angles = (0..SIDES).map(|i| TAU * f64::from(i) / f64::from(SIDES));
        let out = |angle| Vector::new(libm::cos(angle), libm::sin(angle)) * self.radius;
        angles.map(|angle| self.ankle(soles) + out(angle)).collect()
    }
}
