//! Finds what a head, a dash or a fast, heavy body hits.

use super::cues::{CONTACT, touched};
use super::{Event, Game};
use crate::controller::{OFF_GRID, TICK, UP};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Cue, Role};
use crate::physics::{Entity, Filing, LevelState, Roamer, Slab};

/// A head that goes up faster than this is rising, in px/s.
const RISING: f64 = 1.0;

/// A body deals a blow if it is faster than this, in px/s: more than a fall of one tile gives.
const BLOW_SPEED: f64 = 550.0;

/// It must also weigh this much, with the player as 1.
const BLOW_MASS: f64 = 0.5;

/// A blow's area is this much narrower on each side than the body that deals it, in px, so that it
/// spares the floor and the walls that the body slides along.
const BLOW_INSET: f64 = 6.0;

/// A smaller inset, in px, for when the narrow area holds nothing solid: the body may have struck a
/// slope with a corner.
const CORNER_INSET: f64 = 0.9;

/// The leading half of a box, narrowed, with all that it covers on a move along an axis.
fn front(rect: Rect, by: Vector, inset: f64) -> Rect {
    let (along, mut front) = (by.iamax(), rect);
    let inset = inset.min(rect.size()[1 - along] / 4.0);
    front.min[1 - along] += inset;
    front.max[1 - along] -= inset;
    match by[along] > 0.0 {
        true => front.min[along] = rect.centre()[along],
        false => front.max[along] = rect.centre()[along],
    }
    let reach = (by[along].abs() + CONTACT).copysign(by[along]);
    front.swept(Vector::ith(along, reach))
}

fn holds_solid(state: &LevelState, rect: Rect) -> bool {
    let mut pieces = state.present(Filing::Blocking, rect);
    state.cells.holds(Role::Solid, rect)
        || pieces.any(|(piece, pose)| {
            (piece.slabs(&pose)).any(|it| it.role == Role::Solid && it.overlaps(rect))
        })
}

/// The things that a box has just run into, going `way` along an axis.
fn run_into(state: &LevelState, rect: Rect, way: Vector) -> Vec<Entity> {
    let [flat, cornered] = [BLOW_INSET, CORNER_INSET].map(|it| front(rect, way * OFF_GRID, it));
    let is_flat = holds_solid(state, flat);
    touched(state, Cue::Blow, if is_flat { flat } else { cornered })
}

/// The things that a dash of `by` px is about to hit. Leaves out the ground being run along, whose
/// normal is `ground`, and anything behind a solid.
fn in_the_way(state: &LevelState, body: Rect, by: f64, ground: Vector) -> Vec<Entity> {
    let (area, soles) = (front(body, Vector::x() * by, BLOW_INSET), body.foot());
    let is_met = |slab: Slab| {
        let (top, bottom) = (slab.top_at(soles.x), slab.bottom_at(soles.x));
        let rise = ((top.x - soles.x) * ground.x / ground.y).max(0.0);
        let (high, low) = (top.y.max(area.min.y), bottom.y.min(area.max.y));
        let is_clear = |y: f64| {
            let ends = [soles.x, top.x - OFF_GRID.copysign(by)].map(|x| Point::new(x, y));
            (top.x - soles.x) * by <= 0.0
                || Rect::around(ends).is_none_or(|it| !holds_solid(state, it))
        };
        slab.overlaps(area)
            && top.y + BLOW_INSET < soles.y - rise
            && [high + OFF_GRID, high.midpoint(low)]
                .into_iter()
                .any(is_clear)
    };
    let near = state.cued(Cue::Blow, area);
    let met = near.filter(|(piece, pose)| piece.slabs(pose).any(is_met));
    met.map(|it| it.0.id.entity).collect()
}

/// The things that a fast, heavy crate has just been slowed by.
pub(super) fn struck_by(state: &LevelState, roamer: &Roamer) -> Vec<Entity> {
    let along = roamer.was_going.iamax();
    let (was, now) = (roamer.was_going[along], roamer.pose.velocity[along]);
    if roamer.is_walker || was.abs() < BLOW_SPEED || now / was > 0.9 {
        return Vec::new();
    }
    let piece = state.piece(roamer.id);
    match piece.is_crate() && piece.crate_mass() >= BLOW_MASS {
        true => run_into(
            state,
            piece.bounds(&roamer.pose),
            Vector::ith(along, was.signum()),
        ),
        false => Vec::new(),
    }
}

impl Game {
    /// Hits what has stopped a rising head, and what a dash is about to run into.
    pub(super) fn strike(&mut self, body: Rect, was_going: Vector) {
        if !self.state().prepared.has.cue(Cue::Blow) {
            return;
        }
        let motion = *self.physics.motion();
        let was_rising = was_going.y < -RISING || self.log.holds(Event::Jumped);
        let mut hit = Vec::new();
        if was_rising && motion.velocity.y >= -RISING {
            hit = run_into(self.state(), body, UP);
            hit.iter().for_each(|&it| self.act(it));
        }
        let Some(way) = self.physics.controller().dash_way() else {
            return;
        };
        let by = way * motion.velocity.x.abs().max(self.played.dash_speed) * TICK;
        let ground = motion.footing().map_or(UP, |it| it.normal);
        // Breaking one block may expose another within the same tick's move.
        while let Some(next) = (in_the_way(self.state(), body, by, ground).into_iter())
            .filter(|it| !hit.contains(it))
            .min()
        {
            hit.push(next);
            self.act(next);
        }
    }
}
