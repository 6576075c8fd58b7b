//! The box that is the player, an enemy or a crate on the stepper.

use std::sync::Arc;

use super::hull::Hull;
use crate::body::BodyShape;
use crate::controller::{Motion, Slope};
use crate::geometry::{Point, Vector};
use crate::physics::PieceId;
use crate::tuning::Tuning;

#[derive(Clone)]
pub(in crate::physics) struct BoxBody {
    pub motion: Motion,
    pub shape: BodyShape,
    pub tuning: Arc<Tuning>,
    pub slope: Slope,
    /// Which piece it is, if it is a crate.
    pub piece: Option<PieceId>,
    /// The piece underfoot.
    pub riding: Option<PieceId>,
}

impl BoxBody {
    pub fn new(shape: BodyShape, tuning: Arc<Tuning>, piece: Option<PieceId>) -> Self {
        Self {
            motion: Motion::new(Point::origin(), Vector::zeros()),
            slope: Slope::new(&tuning),
            riding: None,
            shape,
            tuning,
            piece,
        }
    }

    pub(super) fn hull(&self) -> Hull {
        self.hull_at(self.motion.position)
    }

    pub(super) fn hull_at(&self, soles: Point) -> Hull {
        Hull {
            rect: self.shape.bounds(soles),
            feet: (self.has_round_feet()).then_some((self.shape.radius, self.slope)),
            piece: self.piece,
        }
    }

    pub(super) fn has_round_feet(&self) -> bool {
        self.shape.radius > 0.0
    }
}
