//! Adds entities to a level and takes them away, and wakes whatever that disturbs.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::entity::{Entity, PieceId};
use super::level_state::{LevelState, Made};
use super::pose::Pose;
use super::prepared::PreparedLevel;
use crate::geometry::{Rect, Vector};
use crate::map::Edit;

impl LevelState {
    pub fn new(prepared: Arc<PreparedLevel>) -> Self {
        let mut state = Self::as_loaded(prepared);
        state.rouse();
        state
    }

    /// As a respawn leaves it: with every target off, and all that roams back where it started.
    pub fn rewound(&self) -> Self {
        let mut state = self.with_what_lasts();
        state.rouse();
        state
    }

    pub fn make(&mut self, made: Made) {
        self.add_made(made);
        let pieces = self.pieces_of(made.entity).filter(|it| !it.is_scheduled());
        let starts = pieces.map(|it| (it.id, it.first_pose(), it.launch));
        for (id, pose, velocity) in starts.collect::<Vec<_>>() {
            let mirrored = velocity.x > 0.0 && self.piece(id).gait().is_some();
            self.put(id, Pose { mirrored, ..pose });
            self.kick(id, velocity);
        }
        self.disturb_around(made.entity);
    }

    /// Takes an entity away for good.
    pub fn remove(&mut self, entity: Entity) {
        self.stop_roaming(entity);
        self.disturb_around(entity);
        match entity.is_made() {
            true => self.drop_made(entity),
            false => _ = self.gone.set(entity, true),
        }
    }

    /// Sends an entity away until the next respawn, or brings it back.
    pub fn set_away(&mut self, entity: Entity, is_away: bool) {
        if self.away.set(entity, is_away) {
            if is_away {
                self.stop_roaming(entity);
            }
            self.disturb_around(entity);
        }
    }

    /// Takes a target away because it is off, or brings it back where it was.
    pub fn set_off(&mut self, entity: Entity, is_off: bool) {
        if self.off.set(entity, is_off) {
            match self.is_present(entity) {
                true => self.wake(entity),
                false => self.stop_roaming(entity),
            }
            self.disturb_around(entity);
        }
    }

    /// Adds to the velocity of a free body that is awake, or of a walker that has just been made.
    pub fn kick(&mut self, piece: PieceId, by: Vector) {
        self.roamers.add_kick(piece, by);
        self.revision += 1;
    }

    /// Follows an edit that the backend has made, and that reaches over an area.
    pub fn note_edit(&mut self, edit: &Edit, area: Rect) {
        let mut hasher = fnv::FnvHasher::with_key(self.edits_digest);
        let numbers = match edit {
            Edit::RemoveShape(index) => [-1, *index as i64, 0, 0],
            Edit::Cell { layer, cell, stamp } => {
                let corners = stamp
                    .iter()
                    .flat_map(|it| &it.shapes)
                    .flat_map(|it| &it.points);
                let sum = corners.fold(0.0, |sum, at| 2.0 * sum % 1e9 + at.x + 3.0 * at.y);
                [*layer as i64, cell.0.into(), cell.1.into(), sum as i64]
            }
        };
        numbers.iter().for_each(|it| it.to_le().hash(&mut hasher));
        self.edits_digest = hasher.finish();
        self.disturb(area);
    }

    fn stop_roaming(&mut self, entity: Entity) {
        let pieces = self.pieces_of(entity).filter(|it| !it.is_scheduled());
        let pieces = pieces.map(|it| (it.id, it.rest.centre(), it.gait().is_some()));
        for (id, rest, is_walker) in pieces.collect::<Vec<_>>() {
            match entity.is_made() {
                true => self.roamers.forget(id, rest, is_walker),
                false => self.roamers.stop(id, rest, is_walker, false),
            }
        }
    }

    /// Wakes what may have rested on an entity, or been in it.
    fn disturb_around(&mut self, entity: Entity) {
        let first = self.piece(PieceId::of(entity));
        if !first.blocks() && !first.parts.is_field() && first.is_scheduled() {
            return;
        }
        self.revision += 1;
        let pieces = self.pieces_of(entity).filter(|it| it.gait().is_none());
        let extents = pieces.map(|piece| piece.extent(&self.pose(&piece)));
        if let Some(area) = extents.reduce(Rect::union) {
            self.disturb(area);
        }
    }
}
