//! Checkpoints and respawns. A respawn keeps enough of the level's state that any route which was
//! open at the checkpoint is still open.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::atlas::Room;
use super::cues::Load;
use super::health::Health;
use super::{Event, Game, Life};
use crate::geometry::Point;
use crate::map::Cue;
use crate::physics::{Entity, LevelState, PieceId, Pose, Snapshot};
use crate::sorting;

/// A crate that has moved up or down by more than this is on another floor, in px. A checkpoint
/// keeps it there, since the player may be unable to bring it again.
const ANOTHER_FLOOR: f64 = 32.0;

/// The level as it was when a checkpoint was reached. The default is its start.
#[derive(Clone, Default)]
pub(super) struct Checkpoint {
    pub room: Option<Arc<Room>>,
    pub entity: Option<Entity>,
    /// The levers whose time was running.
    pub levers: Vec<Entity>,
    /// Each crate that was on a plate, or may have been on its way to one.
    pub weights: Vec<(PieceId, Pose)>,
    /// How long each thing that moves only while it is on had travelled.
    readings: BTreeMap<Entity, u64>,
}

impl Checkpoint {
    pub fn at(room: Arc<Room>, entity: Entity) -> Self {
        Self {
            room: Some(room),
            entity: Some(entity),
            ..Self::default()
        }
    }
}

/// The crates that are on a plate or on another floor than their own, in a level that has plates.
fn weights(state: &LevelState) -> Vec<(PieceId, Pose)> {
    if !state.prepared.has.cue(Cue::Weight) {
        return Vec::new();
    }
    let is_on_a_plate = |id| {
        let load = state.roamers.get(id).and_then(|it| Load::of(state, it));
        load.is_some_and(|it| !it.weighs_on(state).is_empty())
    };
    let weights = state.roamers.all().filter(|(id, pose)| {
        let piece = state.piece(*id);
        let has_dropped = (pose.shift - piece.origin).y.abs() > ANOTHER_FLOOR
            && piece.bounds(pose).min.y < state.prepared.bounds.max.y;
        piece.is_crate() && (has_dropped || is_on_a_plate(*id))
    });
    weights.map(|(id, pose)| (id, pose.at_rest())).collect()
}

impl Game {
    /// Whether a checkpoint in this room may keep crates where they were, so that a reset differs from a retry.
    pub(crate) fn keeps_crates(&self) -> bool {
        self.state().prepared.has.cue(Cue::Weight)
    }

    pub(super) fn reach_checkpoint(&mut self, entity: Entity) {
        let (state, body) = (self.state(), self.body());
        // A checkpoint that is drawn as several tiles must not be taken anew in every tick.
        let is_at = |it: Entity| it == entity || state.bounds(it).touches(body);
        if self.passage.has_saved_here
            && self.checkpoint.entity.is_some_and(is_at)
            && self.reached.contains(entity)
        {
            return;
        }
        (self.checkpoint, self.passage.has_saved_here) = (self.checkpoint_here(Some(entity)), true);
        self.reached.set(entity, true);
        self.tell_of(entity, |thing| Event::Checkpoint { thing });
    }

    pub(super) fn checkpoint_here(&self, entity: Option<Entity>) -> Arc<Checkpoint> {
        let (state, timed) = (self.state(), self.switches.timers.keys().copied());
        Arc::new(Checkpoint {
            room: Some(self.room.clone()),
            levers: timed.filter(|&it| state.parts(it).is_switch()).collect(),
            weights: weights(state),
            readings: sorting::collect(state.readings()),
            entity,
        })
    }

    /// Puts back the enemies, the crumbling ground and the crates, in the state but not in the physics.
    ///
    /// Permanent switches stay on, and the movers that they drive carry on from where they are.
    /// With `is_afresh`, every crate goes back to its place in the map, in case one was left stuck.
    pub(super) fn rewind_room(&mut self, checkpoint: &Checkpoint, is_afresh: bool) {
        // Mark the player as dead for now, so that a solid which appears does not push them aside.
        let life = std::mem::replace(&mut self.life, Life::Dead { ticks_left: 0 });
        let mut state = self.state().rewound();
        (self.switches, self.wounds) = (self.switches.that_last(), Arc::default());
        for (entity, reading) in self.state().readings() {
            let goes_on = self.is_powered(entity) || self.switches.forced.contains_key(&entity);
            let earlier = checkpoint
                .readings
                .get(&entity)
                .copied()
                .unwrap_or_default();
            state.wind_to(entity, if goes_on { reading } else { earlier });
        }
        for &(id, pose) in checkpoint.weights.iter().filter(|_| !is_afresh) {
            if state.is_present(id.entity) {
                state.put(id, pose);
            }
        }
        *self.state_mut() = state;
        self.silently(|game| {
            game.power_all();
            (checkpoint.levers.iter()).for_each(|&it| game.set_switch(it, true));
        });
        self.life = life;
    }

    /// Back to the last checkpoint, in whatever room that is.
    pub(super) fn respawn(&mut self, is_afresh: bool) {
        let checkpoint = self.checkpoint.clone();
        let room = (checkpoint.room.clone()).unwrap_or_else(|| self.atlas.first.clone());
        let is_here = Arc::ptr_eq(&room, &self.room);
        self.change_room(&room);
        self.rewind_room(&checkpoint, is_afresh);
        let state = self.state();
        let there = checkpoint.entity.filter(|&it| state.thing(it).is_some());
        let soles: Option<Point> = there.map(|it| {
            let piece = state.piece(PieceId::of(it));
            (piece.rest.foot() + state.pose(&piece).shift) * state.prepared.scale
        });
        let start = Snapshot::start(state.clone(), &self.played, soles.or(self.chosen_spawn));
        let start = start.with_room_for(self.shape());
        if !is_here {
            self.physics = self.backend.build(&self.played, &start);
        }
        self.physics.restore(&start);
        self.passage = self.passage.after_a_respawn();
        (self.life, self.giving_up, self.is_afresh) = (Life::Alive, false, false);
        (self.health, self.talk) = (Health::default(), None);
        self.shots.clear();
        self.gains.retain(|it| it.until.is_none());
        self.has_new_tuning = true;
    }
}
