//! The water, wind and moving ladders around a body in one tick.

use crate::geometry::{Rect, Vector};

/// Bodies often stop exactly on a tile's line, where rounding would decide which side they are on.
/// So thresholds are moved off those lines by this much, in px. It is not a round number, since the
/// distances that bodies travel often are.
pub(crate) const OFF_GRID: f64 = 0.137;

/// How far a body is in water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Its middle is not in it.
    #[default]
    Dry,
    /// Its middle is in it, and its head is not.
    Surface,
    /// Its head is in it too.
    Under,
}

/// The water, wind, moving ladders and moving hazards around a character, in tuned pixels. The
/// default is still air.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Medium {
    /// How far it is in water.
    pub depth: Depth,
    /// The acceleration that wind gives it, in px/s².
    pub wind: Vector,
    /// The stretches of moving ladder nearby, each with its velocity.
    pub ladders: Vec<(Rect, Vector)>,
    /// The moving hazards nearby.
    pub hazards: Vec<Rect>,
}

impl Medium {
    pub(crate) fn is_water(&self) -> bool {
        self.depth != Depth::Dry
    }

    /// The stretches of moving ladder that reach into an area.
    pub(super) fn ladders_in(&self, area: Rect) -> impl Iterator<Item = &(Rect, Vector)> {
        (self.ladders.iter()).filter(move |ladder| ladder.0.grown(-OFF_GRID).touches(area))
    }
}
