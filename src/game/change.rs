//! What can be done to a game between ticks: another backend, tuning or level.

use std::sync::Arc;

use super::{Backend, Game};
use crate::geometry::Vector;
use crate::map::Level;
use crate::physics::{Scenery, Snapshot};
use crate::tuning::Tuning;

/// Something done to a game between two ticks. Replays record these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Swap the backend, keeping position and velocity.
    Physics(Backend),
    Tuning(Box<Tuning>),
    /// Die in the next tick, and so go back to the last checkpoint with the crates put back.
    Retry,
}

impl Game {
    pub(crate) fn apply(&mut self, change: &Change) {
        let snapshot = self.snapshot();
        match change {
            Change::Physics(backend) => self.backend = *backend,
            Change::Tuning(tuning) => self.tuning = **tuning,
            Change::Retry => return self.giving_up = true,
        }
        self.rebuild(snapshot);
    }

    /// Swaps in an edited level. The player stays, or moves to the nearest free spot.
    pub(crate) fn reload(&mut self, level: Arc<Level>) {
        let mut snapshot = self.snapshot();
        let was_alive = self.rules.life == super::Life::Alive;
        let scenery = Arc::new(Scenery::new(level));
        let rescale = self.scenery.scale / scenery.scale;
        snapshot.position *= rescale;
        snapshot.poses = scenery.first_poses();
        self.rules = self.rules.carried_over(&self.scenery.level, &scenery.level);
        self.events.clear();
        self.scenery = scenery;
        self.rebuild(snapshot);
        if !was_alive {
            self.respawn();
        }
    }

    /// Takes over the other game's state, keeping this one's backend.
    pub(crate) fn rejoin(&mut self, other: &Game) {
        let is_same_world =
            Arc::ptr_eq(&self.scenery, &other.scenery) && self.tuning == other.tuning;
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

    fn is_walking(&self) -> bool {
        self.physics.motion().footing().is_some()
    }

    fn snapshot(&self) -> Snapshot {
        let motion = self.physics.motion();
        // On the ground, the vertical speed is the slope's doing and not a jump.
        let fall = if self.is_walking() {
            0.0
        } else {
            motion.velocity.y
        };
        Snapshot {
            tick: self.tick,
            position: motion.position,
            velocity: Vector::new(motion.velocity.x, fall),
            poses: self.physics.poses(),
        }
    }

    fn rebuild(&mut self, snapshot: Snapshot) {
        let was_walking = self.is_walking();
        self.played = self.backend.plays(self.tuning);
        self.physics = self.backend.build(&self.scenery, &self.played, &snapshot);
        self.take_over(snapshot, was_walking);
    }

    /// A box and round feet stand at different heights on a slope, so the body may move a little.
    fn take_over(&mut self, mut snapshot: Snapshot, was_walking: bool) {
        let outline = self.backend.outline(&self.played);
        snapshot.position = outline.nearest_free(
            &self.scenery,
            &self.played,
            snapshot.position,
            snapshot.tick,
        );
        self.physics.restore(&snapshot);
        let down = Vector::y() * self.played.body_width / 2.0;
        if was_walking
            && !self.is_walking()
            && let Some(hit) = self.physics.cast(snapshot.position, down)
        {
            snapshot.position += down * hit.fraction;
            self.physics.restore(&snapshot);
        }
    }
}
