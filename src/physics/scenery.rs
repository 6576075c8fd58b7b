//! All of a level that never changes, prepared once and shared by every clone of a game.

use std::sync::{Arc, OnceLock};

use super::patrol::Patrols;
use super::pieces::{self, PieceDef};
use super::{Cells, Movement, Pose, overlaps};
use crate::geometry::{Rect, RectIndex, Vector};
use crate::map::{Level, Role};

pub(crate) struct Scenery {
    pub level: Arc<Level>,
    /// Map pixels for each tuned pixel.
    pub scale: f64,
    pub bounds: Rect,
    pub cells: Cells,
    /// The rigid pieces of the things that move or have a body, in the order of the things.
    pub pieces: Vec<PieceDef>,
    /// Those that follow a schedule, filed under all the room that they can take up.
    pub scheduled: RectIndex<usize>,
    /// Those that only the engine can move.
    pub free: Vec<usize>,
    pub crates: Vec<usize>,
    pub walkers: Vec<usize>,
    /// The free bodies and walkers that carry a hazard or a ladder.
    carriers: Vec<usize>,
    /// The water and the winds.
    pub(super) fields: RectIndex<PieceDef>,
    /// Whether there is any of those, or any hazard or ladder that is not terrain.
    pub(super) has_media: bool,
    pub(super) patrols: OnceLock<Patrols>,
}

impl Scenery {
    pub fn new(level: Arc<Level>) -> Self {
        let (scale, cells) = (level.scale(), Cells::new(&level));
        let mut pieces = pieces::of(&level);
        overlaps::resolve(&mut pieces, &cells);
        let which = |is_it: &dyn Fn(&PieceDef) -> bool| -> Vec<usize> {
            (0..pieces.len()).filter(|&it| is_it(&pieces[it])).collect()
        };
        let carries = |piece: &PieceDef| piece.has(Role::Hazard) || piece.has(Role::Ladder);
        let fields: RectIndex<PieceDef> = (level.things().iter().enumerate())
            .filter(|(_, thing)| matches!(thing.role, Role::Water | Role::Wind))
            .filter_map(|(index, thing)| PieceDef::scheduled(index, thing, 1.0 / scale))
            .map(|field| (field.reach(), field))
            .collect();
        Self {
            scale,
            bounds: level.bounds().scaled(1.0 / scale),
            scheduled: (which(&PieceDef::is_scheduled).into_iter())
                .map(|it| (pieces[it].reach(), it))
                .collect(),
            free: which(&PieceDef::is_free),
            crates: which(&|piece| matches!(piece.movement, Movement::Crate { .. })),
            walkers: which(&|piece| matches!(piece.movement, Movement::Walker(_))),
            carriers: which(&|piece| !piece.is_scheduled() && carries(piece)),
            has_media: fields.iter().next().is_some() || pieces.iter().any(carries),
            patrols: OnceLock::new(),
            fields,
            pieces,
            cells,
            level,
        }
    }

    /// The first piece of one of the level's things, if it has any.
    pub fn piece_of(&self, thing: usize) -> Option<usize> {
        let first = self.pieces.partition_point(|piece| piece.thing < thing);
        (self.pieces.get(first)?.thing == thing).then_some(first)
    }

    /// The pieces with a shape of this role that could be in an area. Walkers count only for
    /// what they carry.
    pub(super) fn pieces_with(&self, role: Role, area: Rect) -> impl Iterator<Item = usize> + '_ {
        let roaming = if role == Role::Solid {
            &self.free
        } else {
            &self.carriers
        };
        let all = self.scheduled.touching(area).chain(roaming).copied();
        all.filter(move |&piece| self.pieces[piece].has(role))
    }

    /// Whether a crate that has moved by `shift` has fallen off the map, and goes back to its place.
    pub(super) fn is_lost(&self, piece: usize, shift: Vector) -> bool {
        /// How far below the map that is, in px.
        const LOST: f64 = 512.0;
        self.pieces[piece].rest.min.y + shift.y > self.bounds.max.y + LOST
    }

    /// Where the pieces are before anything has touched them.
    pub fn first_poses(&self) -> Vec<Pose> {
        self.pieces.iter().map(PieceDef::first_pose).collect()
    }
}
