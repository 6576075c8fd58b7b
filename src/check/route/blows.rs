//! What the player could hit from where they are, and how many hits they have dealt there.
//!
//! Only counts are kept, and only of what is in reach, so a mass of breakables makes a few coarse
//! states at each place, and not one for every subset of it.

use super::moves::{self, JumpReach, Way};
use crate::game::Game;
use crate::geometry::{Rect, Vector};
use crate::map::Cue;

/// How far ahead a dash is thought of for a blow, and an attack beyond its range, in tuned pixels.
const DASH_REACH: f64 = 64.0;

/// The player's box is shrunk by this much, in tuned pixels, so that the floor and the walls beside
/// the head do not count as in reach.
const INSET: f64 = 6.0;

/// A head or a dash reaches no higher than this, whatever the tuning, in tuned pixels.
const MOST_HEIGHT: f64 = 512.0;

/// Each array is for the left, overhead, and the right. The sides count only with a dash or an attack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blows {
    pub dealt: [u32; 3],
    has_mark: [bool; 3],
    /// Whether a shot to the left, and one to the right, may reach something that it acts on.
    in_range: [bool; 2],
}

impl Blows {
    pub fn of(game: &Game, jump_reach: JumpReach) -> Self {
        let mut blows = Self::default();
        let body = game.shape().bounds(moves::soles(game));
        let rise = -Vector::y() * (jump_reach.height.min(MOST_HEIGHT) + INSET);
        let column = body.grown(-INSET.min(body.size().min() / 4.0)).swept(rise);
        if jump_reach.shot_life > 0 {
            blows.in_range = [-1.0, 1.0].map(|way| is_in_range(game, column, way));
        }
        if !game.state().prepared.has.cue(Cue::Blow) {
            return blows;
        }
        let hits_aside = jump_reach.dashes || jump_reach.shot_life > 0;
        let aside = Vector::x() * DASH_REACH * f64::from(hits_aside);
        let near = game.scheduled_in(column.moved(-aside).swept(2.0 * aside));
        for piece in near.filter(|it| it.parts().cues.contains(&Cue::Blow)) {
            let (entity, bounds) = (piece.id().entity, piece.bounds());
            let side = usize::from(bounds.max.x >= column.min.x)
                + usize::from(bounds.min.x > column.max.x);
            if side == 1 || hits_aside {
                blows.dealt[side] += piece.parts().health - game.health_of(entity);
                blows.has_mark[side] |= game.is_present(entity) && (side == 1 || jump_reach.dashes);
            }
        }
        blows
    }

    /// Whether there is something to hit with a dash this way, or with the head if the way is 0.
    pub fn has_mark(&self, way: Way) -> bool {
        self.has_mark[(way + 1) as usize]
    }

    /// Whether there is something to attack this way.
    pub fn is_in_range(&self, way: Way) -> bool {
        self.in_range[usize::from(way > 0)]
    }
}

/// Whether a shot from somewhere in a column may hit something, whatever lies between.
fn is_in_range(game: &Game, column: Rect, way: f64) -> bool {
    let tuning = game.tuning_now();
    let drop = tuning.gravity * tuning.shot_gravity * tuning.shot_time * tuning.shot_time / 2.0;
    let flight = Vector::new(
        way * (tuning.shot_speed * tuning.shot_time + DASH_REACH),
        drop,
    );
    let mut marks = game.state().cued(Cue::Shot, column.swept(flight));
    marks.any(|(it, _)| it.parts.health > 0 || !game.is_on(it.id.entity))
}
