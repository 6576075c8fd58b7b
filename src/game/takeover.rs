//! Hands a game's state to another physics, or to the same one afresh.

use std::sync::Arc;

use super::{Entity, Game, Life};
use crate::geometry::{Point, Vector};
use crate::physics::Snapshot;

impl Game {
    /// Takes over the other game's state, keeping this one's backend.
    pub(crate) fn rejoin(&mut self, other: &Game) {
        let (own, theirs) = (self.state(), other.state());
        let is_same_world = Arc::ptr_eq(&own.prepared, &theirs.prepared)
            && own.edits_digest == theirs.edits_digest
            && self.gained_tuning() == other.gained_tuning();
        let (backend, played) = (self.backend, self.played);
        let mut joined = Self {
            backend,
            played,
            ..other.clone()
        };
        if is_same_world {
            std::mem::swap(&mut joined.physics, &mut self.physics);
            joined.take_over(other.snapshot(), other.is_walking());
        } else {
            joined.rebuild(other.snapshot());
        }
        *self = joined;
    }

    /// Plays on with a physics that is none of the backends, and the tuning as this backend plays it.
    #[cfg(feature = "rivals")]
    pub(crate) fn replace_physics(
        &mut self,
        build: impl FnOnce(&crate::tuning::Tuning, &Snapshot) -> Box<dyn crate::physics::Physics>,
    ) {
        self.physics = build(&self.played, &self.snapshot());
    }

    /// Puts the player's soles at the nearest free spot to a point in tuned pixels.
    pub(super) fn move_player(&mut self, soles: Point) {
        let (shape, velocity) = (self.shape(), self.physics.motion().free_velocity());
        let soles = self.state().nearest_free(shape, soles);
        self.state_mut().grip = None;
        self.state_mut().follow(shape.bounds(soles));
        self.physics.place(soles, velocity);
    }

    /// Takes a player who is inside something to the nearest free spot.
    pub(super) fn free_player(&mut self) {
        let soles = self.physics.motion().position;
        if self.life == Life::Alive && self.state().nearest_free(self.shape(), soles) != soles {
            self.move_player(soles);
        }
    }

    /// Calls `free_player` if `entity` is a solid that has just appeared where the player is.
    pub(super) fn make_way_for(&mut self, entity: Entity) {
        let state = self.state();
        if state.pieces_of(entity).any(|it| it.blocks())
            && state.bounds(entity).touches(self.body())
        {
            self.free_player();
        }
    }

    fn is_walking(&self) -> bool {
        self.physics.motion().footing().is_some()
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let motion = self.physics.motion();
        Snapshot {
            state: self.state().clone(),
            position: motion.position,
            velocity: motion.free_velocity(),
            controller: *self.physics.controller(),
        }
    }

    pub(super) fn rebuild(&mut self, snapshot: Snapshot) {
        let was_walking = self.is_walking();
        self.played = self.backend.plays(self.gained_tuning());
        self.physics = self.backend.build(&self.played, &snapshot);
        self.take_over(snapshot, was_walking);
    }

    /// Puts the physics in the snapshot's state. A body of another shape stands at another height
    /// on a slope, so a player who was walking is moved down onto the ground.
    fn take_over(&mut self, snapshot: Snapshot, was_walking: bool) {
        let mut snapshot = snapshot.with_room_for(self.shape());
        self.physics.restore(&snapshot);
        let down = Vector::y() * self.played.body_width / 2.0;
        if was_walking
            && !self.is_walking()
            && let Some((hit, _)) = self.physics.cast(snapshot.position, down)
        {
            snapshot.position += down * hit.fraction;
            self.physics.restore(&snapshot);
        }
    }
}
