//! The assists that look ahead: over a lip, and round a ceiling's corner.

use super::{Ground, Senses, Slope, UP, along};
use crate::geometry::{Point, Vector};

/// How far onto a lip the body must get for the step to count, in px.
const FOOTHOLD: f64 = 0.5;

/// What a walking body is about to meet.
pub(super) enum Ahead {
    Clear,
    /// A lip, and the lift that clears it.
    Lip(Vector),
    Crate,
}

/// Where a move ends.
fn reach(senses: &Senses, from: Point, by: Vector) -> Point {
    from + by * senses.cast(from, by).map_or(1.0, |hit| hit.fraction)
}

pub(super) fn ahead(senses: &Senses, ground: Ground, dx: f64) -> Ahead {
    let tuning = senses.tuning;
    if !tuning.step_up && tuning.push_speed >= tuning.run_speed {
        return Ahead::Clear;
    }
    let (soles, slope) = (senses.motion.position, Slope::new(tuning));
    let step = along(ground.normal, dx);
    let Some(hit) = senses
        .cast(soles, step)
        .filter(|hit| !slope.is_walkable(hit.normal))
    else {
        return Ahead::Clear;
    };
    let lip = || {
        // On a slope the body's front is lower than the ground under it, by up to this.
        let uphill = (-step.y / dx.abs()).max(0.0) * (tuning.body_width / 2.0 + dx.abs());
        let raised = reach(senses, soles, UP * (tuning.step_height + uphill));
        let over = raised + Vector::x() * (dx * hit.fraction + FOOTHOLD.copysign(dx));
        if senses.cast(raised, over - raised).is_some() {
            return None;
        }
        let down = Vector::y() * (soles.y - raised.y);
        let top = senses
            .cast(over, down)
            .filter(|top| slope.is_walkable(top.normal))?;
        let height = (top.point - ground.point).dot(&ground.normal) / -ground.normal.y;
        (height <= tuning.step_height + 0.01).then(|| down * (top.fraction - 1.0))
    };
    match tuning.step_up.then(lip).flatten() {
        Some(lift) => Ahead::Lip(lift),
        None if hit.loose => Ahead::Crate,
        None => Ahead::Clear,
    }
}

/// The least sidestep, in whole pixels, that lets a rising head miss a ceiling.
pub(super) fn slip_past_corner(senses: &Senses, by: Vector) -> Option<Vector> {
    let (soles, across, rise) = (
        senses.motion.position,
        Vector::x() * by.x,
        Vector::y() * by.y,
    );
    let bump = |from: Point| senses.cast(reach(senses, from, across), rise);
    bump(soles).filter(|hit| by.y < 0.0 && hit.normal == -UP)?;
    let widths = (1..=senses.tuning.corner_width as u32).map(f64::from);
    let sidesteps = widths.flat_map(|width| [width, -width]);
    // Never against the way that the player is steering.
    let sidesteps = sidesteps
        .filter(|step| step * by.x >= 0.0)
        .map(|step| Vector::x() * step);
    sidesteps
        .into_iter()
        .find(|&step| senses.cast(soles, step).is_none() && bump(soles + step).is_none())
}
