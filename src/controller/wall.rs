//! Feels for a wall beside the body.

use super::Senses;
use crate::geometry::Vector;

/// The least sideways part of a wall's normal. It may lean by 20° either way.
const UPRIGHT: f64 = 0.94;

/// How far a wall that leans by those 20° goes sideways for each pixel of its height.
pub(super) const LEAN: f64 = 0.364;

/// Whether a wall that gives a hold is within `reach` on one side: -1 for left, 1 for right.
pub(super) fn is_within(reach: f64, side: f64, senses: &Senses) -> bool {
    let hit = senses.touch(senses.motion.position, Vector::x() * side * reach.max(1e-3));
    hit.is_some_and(|hit| !hit.smooth && hit.normal.x * side < -UPRIGHT)
}
