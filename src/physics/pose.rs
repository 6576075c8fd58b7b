//! Where a piece is and how it is moving.

use nalgebra::{Complex, UnitComplex};

use crate::geometry::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// How far its middle is from where its definition has it.
    pub shift: Vector,
    /// How it has turned about its middle.
    pub turn: UnitComplex<f64>,
    pub velocity: Vector,
    /// In radians a second.
    pub spin: f64,
    /// Whether it is a walker that has turned round to head right.
    pub mirrored: bool,
}

impl Pose {
    pub fn shifted(shift: Vector) -> Self {
        Self {
            shift,
            turn: UnitComplex::identity(),
            velocity: Vector::zeros(),
            spin: 0.0,
            mirrored: false,
        }
    }

    /// The same place, with no speed.
    pub fn at_rest(self) -> Self {
        Self {
            velocity: Vector::zeros(),
            spin: 0.0,
            ..self
        }
    }

    /// The turn with this cosine and sine.
    pub fn turn(cosine: f64, sine: f64) -> UnitComplex<f64> {
        UnitComplex::new_unchecked(Complex::new(cosine, sine))
    }
}
