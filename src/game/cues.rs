//! Finds what has happened to the things in a tick: who was touched, weighed on or trodden on.

use crate::controller::{OFF_GRID, TICK};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Cue};
use crate::physics::{Entity, Harm, LevelState, PieceRef, Pose, Roamer};

/// A hazard must reach this far into a body, in px. Lava level with the floor does not kill.
pub(super) const HAZARD_DEPTH: f64 = 0.6;

/// A body rests on what is this near under it, and has run into what is this near ahead, in px.
pub(super) const CONTACT: f64 = 2.0;

/// A crate that rises or falls faster than this rests on nothing, in px/s.
const FALLING: f64 = 30.0;

/// An enemy must reach this far into the body to kill, in px.
const HURTING_DEPTH: f64 = 2.0 + OFF_GRID;

/// A fall that misses an enemy by less than this lands on it all the same, in px.
const STOMP_REACH: f64 = 6.0 + OFF_GRID;

/// A crate that comes down on an enemy faster than this hits it, in px/s. That is a fall of 2 px.
const CRUSHING_SPEED: f64 = 90.0;

/// The things with a cue that a rectangle touches, in the order of their ids.
pub(super) fn touched(state: &LevelState, cue: Cue, rect: Rect) -> Vec<Entity> {
    let near = state.cued(cue, rect);
    let touched = near.filter(|(piece, pose)| piece.touches(pose, rect));
    let mut found: Vec<Entity> = touched.map(|it| it.0.id.entity).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// The player, an enemy or a crate, as a weight on plates and crumbling ground, in tuned pixels.
#[derive(Clone, Copy)]
pub(super) struct Load {
    /// Its bounding box, shrunk a little since bodies sink into their neighbours.
    pub rect: Rect,
    rests: bool,
}

impl Load {
    pub fn character(rect: Rect, rests: bool) -> Self {
        let rect = rect.grown(-OFF_GRID);
        Self { rect, rests }
    }

    /// Flyers and bodies on joints weigh on nothing.
    pub fn of(state: &LevelState, roamer: &Roamer) -> Option<Self> {
        let (piece, pose) = (state.piece(roamer.id), roamer.pose);
        if piece.parts.habits.flies {
            return None;
        } else if roamer.is_walker {
            return Some(Self::character(
                piece.rest.moved(pose.shift),
                roamer.is_calm,
            ));
        }
        piece.is_crate().then(|| {
            let rect = piece.bounds(&pose);
            Self {
                rect: rect.grown(-(rect.size().min() / 4.0).min(1.0)),
                rests: pose.velocity.y.abs() < FALLING,
            }
        })
    }

    /// The things that it is in or just over.
    pub fn weighs_on(&self, state: &LevelState) -> Vec<Entity> {
        touched(state, Cue::Weight, self.rect.swept(Vector::y() * CONTACT))
    }

    /// The things that bear it.
    pub fn treads_on(&self, state: &LevelState) -> Vec<Entity> {
        let Rect { min, max } = self.rect;
        let under = Rect::new(min.x, max.y, max.x - min.x, CONTACT);
        match self.rests {
            true => touched(state, Cue::Tread, under),
            false => Vec::new(),
        }
    }
}

/// The result of the player's contact with enemies in one tick.
#[derive(Default)]
pub(super) struct Encounter {
    pub stomped: Vec<Entity>,
    pub harm: Option<Harm>,
}

fn enemies_in(state: &LevelState, area: Rect) -> impl Iterator<Item = (PieceRef<'_>, Pose)> {
    (state.cued(Cue::Touch, area)).filter(|it| matches!(it.0.parts.act, Act::Fight { .. }))
}

impl Encounter {
    /// `body` is the box around the player, whose soles were at `from` when the tick began.
    pub fn meet(&mut self, state: &LevelState, body: Rect, from: Point) {
        let aside = Vector::x() * STOMP_REACH;
        let is_falling = body.max.y > from.y + OFF_GRID;
        let feet = match is_falling {
            true => (body.moved(-aside).swept(2.0 * aside)).moved(-Vector::y() * OFF_GRID),
            false => body.grown(-HURTING_DEPTH),
        };
        for (piece, pose) in enemies_in(state, feet) {
            let is_above = from.y < piece.rest.centre().y + pose.shift.y + OFF_GRID;
            if !is_above || piece.parts.is_spiky() {
                let harm = piece
                    .touches(&pose, body.grown(-HURTING_DEPTH))
                    .then(|| Harm {
                        damage: Some(piece.parts.damage),
                        from: piece.rest.centre() + pose.shift,
                    });
                self.harm = Harm::worse(self.harm, harm);
            } else if !self.stomped.contains(&piece.id.entity) && piece.touches(&pose, feet) {
                self.stomped.push(piece.id.entity);
            }
        }
    }
}

/// Whether a hazard, a crush or a fall off the map has just ended a walker.
pub(super) fn has_perished(state: &LevelState, roamer: &Roamer) -> bool {
    let piece = state.piece(roamer.id);
    piece.gait().is_some_and(|gait| {
        let soles = piece.rest.foot() + roamer.pose.shift;
        roamer.is_crushed
            || gait.shape().bounds(soles).min.y > state.prepared.bounds.max.y
            || state
                .harm(gait.shape(), soles, HAZARD_DEPTH, false)
                .is_some()
    })
}

/// The enemies that a crate is coming down on.
pub(super) fn flattened_by(state: &LevelState, roamer: &Roamer) -> Vec<Entity> {
    let pose = roamer.pose;
    if pose.velocity.y < CRUSHING_SPEED || !state.piece(roamer.id).is_crate() {
        return Vec::new();
    }
    // The solver would stop the crate on the enemy's head, so this looks a tick ahead.
    let now = state.piece(roamer.id).bounds(&pose).grown(-HURTING_DEPTH);
    let soon = now.swept(pose.velocity * 2.0 * TICK + Vector::y() * HURTING_DEPTH);
    let under = enemies_in(state, soon).filter(|(enemy, at)| {
        pose.velocity.y - at.velocity.y > CRUSHING_SPEED
            && now.centre().y < enemy.rest.min.y + at.shift.y
            && enemy.touches(at, soon)
    });
    under.map(|it| it.0.id.entity).collect()
}
