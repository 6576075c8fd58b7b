//! The assists that look ahead: over a lip, round a corner, and into an opening.

use super::{CastHit, Ground, Senses, UP, along};
use crate::geometry::{Point, Vector};

/// How far onto a lip or a sill the body must get for the step to count, in px.
const FOOTHOLD: f64 = 0.5;

/// What a walking body is about to meet.
pub(super) enum Ahead {
    Clear,
    /// A lip, and the lift that clears it.
    Lip(Vector),
    Crate,
    Wall(CastHit),
}

pub(super) fn ahead(senses: &Senses, ground: Ground, dx: f64) -> Ahead {
    let tuning = senses.tuning;
    if !tuning.step_up && tuning.push_speed >= tuning.top_speed() && !senses.has_inertia() {
        return Ahead::Clear;
    }
    let (soles, slope) = (senses.motion.position, senses.slope);
    let step = along(ground.normal, dx);
    let Some(hit) = senses
        .obstacle(soles, step)
        .filter(|hit| !slope.is_walkable(hit.normal))
    else {
        return Ahead::Clear;
    };
    let lip = || {
        // On an uphill slope the ground at the body's front is higher than under its middle, by up
        // to this much.
        let uphill = (-step.y / dx.abs()).max(0.0) * (tuning.body_width / 2.0 + dx.abs());
        let raised = senses.reach(soles, UP * (tuning.step_height + uphill));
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
        None => Ahead::Wall(hit),
    }
}

/// The least sidestep, in whole pixels, that lets a rising head miss a ceiling.
pub(super) fn slip_past_corner(senses: &Senses, by: Vector) -> Option<Vector> {
    let (soles, across, rise) = (
        senses.motion.position,
        Vector::x() * by.x,
        Vector::y() * by.y,
    );
    let bump = |from: Point| senses.cast(senses.reach(from, across), rise);
    bump(soles).filter(|hit| by.y < 0.0 && hit.normal == -UP)?;
    // Never against the way that the player is steering.
    let sidesteps = sidesteps(senses, Vector::x()).filter(|step| step.x * by.x >= 0.0);
    first_free(senses, sidesteps, |from| bump(from).is_none())
}

/// The least step up or down, in whole pixels, that lets a dash of `dx` miss a wall's corner.
pub(super) fn slip_past_wall(senses: &Senses, dx: f64) -> Option<Vector> {
    let is_clear = |from| senses.touch(from, Vector::x() * dx).is_none();
    first_free(senses, sidesteps(senses, UP), is_clear)
}

/// Offsets of 1 px up to `corner_width`, both ways along an axis, the shortest first.
fn sidesteps(senses: &Senses, axis: Vector) -> impl Iterator<Item = Vector> {
    let widths = (1..=senses.tuning.corner_width as u32).map(f64::from);
    widths.flat_map(move |width| [axis * width, axis * -width])
}

/// The first step that the body has room for, and that ends where `is_clear`.
fn first_free(
    senses: &Senses,
    mut steps: impl Iterator<Item = Vector>,
    is_clear: impl Fn(Point) -> bool,
) -> Option<Vector> {
    let soles = senses.motion.position;
    steps.find(|&step| senses.cast(soles, step).is_none() && is_clear(soles + step))
}

/// The move into an opening in the wall ahead, if this tick's move `by` would fall past it.
pub(super) fn enter_opening(senses: &Senses, by: Vector, mut wall: CastHit) -> Option<Vector> {
    /// A lintel may be a few thin shapes, one under another.
    const MOST_SHAPES: usize = 3;
    let (soles, height) = (senses.motion.position, senses.tuning.body_height);
    let across = Vector::x() * (by.x * wall.fraction + FOOTHOLD.copysign(by.x));
    let ahead = |drop: f64| senses.cast(soles + Vector::y() * drop, across);
    let mut drop = 0.0;
    for _ in 0..MOST_SHAPES {
        // The cast met the wall at its lower end, which is the top of a possible opening.
        let to_lintel = wall.point.y - (soles.y - height);
        if to_lintel <= drop || to_lintel >= by.y {
            return None;
        }
        drop = to_lintel;
        match ahead(drop) {
            Some(lower) => wall = lower,
            None => {
                let lands = senses.touch(soles, Vector::y() * by.y).is_some();
                let would_miss = !lands && ahead(by.y).is_some();
                return would_miss.then(|| Vector::new(FOOTHOLD.copysign(by.x), drop));
            }
        }
    }
    None
}
