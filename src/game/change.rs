//! What can be done to a game between ticks.

use std::sync::Arc;

use super::{Backend, Game, Life};
use crate::geometry::{Point, Vector};
use crate::map::Level;
use crate::physics::{LevelState, Scenery, Snapshot};
use crate::tuning::Tuning;

/// Something done to a game between two ticks. Replays record these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Swap the backend, keeping position and velocity.
    Physics(Backend),
    Tuning(Box<Tuning>),
    /// Die in the next tick, and so go back to the last checkpoint with the crates put back.
    Retry,
    /// In map pixels a second.
    Push(Vector),
    /// In map pixels.
    Teleport(Point),
}

/// These act between ticks, and [`Replay::step`](super::Replay::step) records them.
impl Game {
    /// Adds to the player's velocity in the next tick, in map pixels a second.
    ///
    /// The speed is kept in the air until something stops the body or the player steers
    /// against it. A velocity that is not finite is ignored.
    pub fn push(&mut self, velocity: Vector) {
        if velocity.iter().all(|speed| speed.is_finite()) {
            self.apply(&Change::Push(velocity));
        }
    }

    /// Moves the player's soles to a point in map pixels, and changes nothing else.
    ///
    /// A point in rock gives the nearest free spot. One that is not finite is ignored, and so
    /// is a teleport of a player who is dead or has won.
    pub fn teleport(&mut self, soles: Point) {
        if self.is_in_range(soles) {
            self.apply(&Change::Teleport(soles));
        }
    }

    /// Kills the player in the next tick. They come back at the last checkpoint.
    pub fn kill(&mut self) {
        self.apply(&Change::Retry);
    }

    /// Plays on with another tuning.
    pub fn retune(&mut self, tuning: Tuning) {
        self.apply(&Change::Tuning(Box::new(tuning)));
    }

    /// Plays on with another backend, from the same position and velocity.
    pub fn swap_backend(&mut self, backend: Backend) {
        self.apply(&Change::Physics(backend));
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        let (scale, is_alive) = (self.scenery.scale, self.rules.life == Life::Alive);
        self.changes.push(change.clone());
        match change {
            Change::Physics(backend) => {
                self.backend = *backend;
                self.rebuild(self.snapshot());
            }
            Change::Tuning(tuning) => {
                self.tuning = **tuning;
                self.rebuild(self.snapshot());
            }
            Change::Retry => self.giving_up = true,
            Change::Push(velocity) => self.physics.controller_mut().push(velocity / scale),
            Change::Teleport(soles) if is_alive && self.is_in_range(*soles) => {
                let mut snapshot = self.snapshot();
                snapshot.position = soles / scale;
                self.physics
                    .place(self.free_spot_for(&snapshot), snapshot.velocity);
            }
            Change::Teleport(_) => {}
        }
    }

    /// The nearest place to the snapshot's where the body fits.
    fn free_spot_for(&self, snapshot: &Snapshot) -> Point {
        let state = LevelState {
            scenery: &self.scenery,
            timeline: &snapshot.timeline,
            roaming: &|piece| snapshot.poses[piece],
        };
        state.nearest_free(self.shape(), snapshot.position)
    }

    /// Swaps in an edited level. The player stays, or moves to the nearest free spot.
    pub(crate) fn reload(&mut self, level: Arc<Level>) {
        let mut snapshot = self.snapshot();
        let was_alive = self.rules.life == Life::Alive;
        let scenery = Arc::new(Scenery::new(level));
        let rescale = self.scenery.scale / scenery.scale;
        snapshot.position *= rescale;
        snapshot.poses = scenery.first_poses();
        (self.rules, snapshot.timeline) =
            (self.rules).carried_over(&self.scenery.level, &snapshot.timeline, &scenery);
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

    /// Plays on with a physics that is none of the backends, and the tuning as this backend plays it.
    #[cfg(feature = "rivals")]
    pub(crate) fn replace_physics(
        &mut self,
        build: impl FnOnce(&Arc<Scenery>, &Tuning, &Snapshot) -> Box<dyn crate::physics::Physics>,
    ) {
        self.physics = build(&self.scenery, &self.played, &self.snapshot());
    }

    fn is_walking(&self) -> bool {
        self.physics.motion().footing().is_some()
    }

    fn snapshot(&self) -> Snapshot {
        let motion = self.physics.motion();
        Snapshot {
            timeline: self.physics.timeline().clone(),
            position: motion.position,
            velocity: motion.free_velocity(),
            controller: *self.physics.controller(),
            poses: self.poses(),
        }
    }

    fn rebuild(&mut self, snapshot: Snapshot) {
        let was_walking = self.is_walking();
        self.played = self.backend.plays(self.tuning);
        self.physics = self.backend.build(&self.scenery, &self.played, &snapshot);
        self.take_over(snapshot, was_walking);
    }

    /// A body of another size stands at another height on a slope, so it may move a little.
    fn take_over(&mut self, mut snapshot: Snapshot, was_walking: bool) {
        snapshot.position = self.free_spot_for(&snapshot);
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
