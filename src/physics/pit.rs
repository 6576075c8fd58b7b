//! Finds a pit under a crate that is only slightly wider than the crate, which must be guided in.
//!
//! Left alone, a rigid box tips over the near edge and jams, and the stepper's box steps across.

use std::ops::RangeInclusive;

use crate::controller::GRAZE;
use crate::geometry::{Point, Rect, Vector};

/// How far under a crate's foot the pit's walls are looked for, in px. It is more than a crate sinks.
const DEPTH: f64 = 2.0;

/// A box tips freely in a pit of this many times its width: a square's diagonal, and a little.
const ROOMY: f64 = 1.45;

/// The least sideways part of the normal of a pit's wall. It may lean by 8°.
const UPRIGHT: f64 = 0.99;

/// If such a pit is under `rect`, the range of x offsets at which the box fits into it. The sign of
/// `way` is the box's direction of travel.
///
/// `ray(from, by)` casts a ray that ignores the box, and gives the hit's fraction and normal.
pub(super) fn under(
    rect: Rect,
    way: f64,
    ray: impl Fn(Point, Vector) -> Option<(f64, Vector)>,
) -> Option<RangeInclusive<f64>> {
    let (width, down) = (rect.size().x, Vector::y() * DEPTH);
    let widest = (ROOMY * width).min(rect.size().norm());
    // A box that is pushed starts to tip as soon as its front is over the edge.
    let front = (width / 2.0 - DEPTH).max(0.0).copysign(way);
    [0.0, front].into_iter().find_map(|ahead| {
        let from = rect.foot() + Vector::x() * ahead;
        if ray(from - down, 2.0 * down).is_some() {
            return None;
        }
        let wall = |side: f64| {
            let (share, normal) = ray(from + down, Vector::x() * side * widest)?;
            (normal.x.abs() > UPRIGHT).then_some(from.x + side * share * widest)
        };
        let (least, most) = (wall(-1.0)? - rect.min.x, wall(1.0)? - rect.max.x);
        let fits = (-GRAZE..=widest - width).contains(&(most - least));
        fits.then(|| least.min(most)..=most)
    })
}
