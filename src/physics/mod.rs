//! The three ways of moving the player through a level, behind one interface.
//!
//! Everything here is in tuned pixels: map pixels divided by the level's scale.
//! So one tuning and one set of tolerances serve every tile size.

mod assembly;
mod bedrock;
mod cells;
mod colliders;
mod crate_fit;
mod edited;
mod engine;
mod entity;
mod flight;
mod floating;
mod gait;
mod grip;
mod ground;
mod inspection;
mod legs;
mod level_state;
mod media;
mod merged;
#[cfg(feature = "rivals")]
pub(crate) mod outsiders;
mod overlaps;
mod piece_bodies;
mod piece_contacts;
mod piece_ref;
mod pieces;
mod pit;
mod placement;
mod plate_floors;
mod pose;
mod prepared;
mod presence;
mod roamers;
mod schedule;
mod seesaw;
mod shape_bodies;
mod slab;
mod steering;
mod stepper;
mod stopwatch;
mod tutorial;
mod waking;
mod walkers;
mod world;

pub(crate) use cells::Cells;
pub(crate) use engine::Engine;
pub use entity::Entity;
pub(crate) use entity::{EntitySet, PieceId};
#[cfg(feature = "window")]
pub use ground::cell_setter;
pub(crate) use inspection::{Contact, Inspection};
pub(crate) use level_state::{LevelState, Lineage, MOST_MADE, Made};
pub(crate) use piece_ref::PieceRef;
pub(crate) use pieces::Movement;
pub(crate) use placement::Harm;
pub(crate) use pose::Pose;
pub(crate) use prepared::{Filing, PreparedLevel};
pub(crate) use roamers::Roamer;
pub(crate) use slab::Slab;
pub(crate) use stepper::Stepper;
pub(crate) use tutorial::Tutorial;

use crate::body::BodyShape;
use crate::controller::{CastHit, Controller, Input, Motion, MoveEvent};
use crate::geometry::{Point, Vector};
use crate::map::Edit;
use crate::tuning::Tuning;

/// A level with the player in it.
pub(crate) trait Physics: Send + Sync {
    /// Plays one tick. With no input the player is out of the world, which goes on.
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>);

    fn motion(&self) -> &Motion;

    fn controller(&self) -> &Controller;

    fn controller_mut(&mut self) -> &mut Controller;

    /// The first thing that the body would meet, moved from `from` by `by`, and which piece that
    /// is, if it is one. It sees only the pieces that have a body.
    fn cast(&self, from: Point, by: Vector) -> Option<(CastHit, Option<PieceId>)>;

    fn state(&self) -> &LevelState;

    /// For commands to change the level between ticks. [`catch_up`](Self::catch_up) must follow.
    fn state_mut(&mut self) -> &mut LevelState;

    /// Gives a body to each piece that needs one now, and takes away the others.
    fn catch_up(&mut self);

    /// Changes the terrain, in the state's cells and in whatever the backend makes of them.
    fn edit(&mut self, edit: &Edit);

    /// Puts the player somewhere, and catches up with the state.
    fn place(&mut self, soles: Point, velocity: Vector);

    /// Puts the player and the pieces where the snapshot says. Its terrain must be this one's.
    fn restore(&mut self, snapshot: &Snapshot);

    fn inspect(&self) -> Inspection;

    fn cloned(&self) -> Box<dyn Physics>;
}

impl Clone for Box<dyn Physics> {
    fn clone(&self) -> Self {
        self.cloned()
    }
}

/// All that one backend needs to take over from another.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub state: LevelState,
    pub position: Point,
    pub velocity: Vector,
    pub controller: Controller,
}

impl Snapshot {
    /// The player at rest at a point in map pixels, or else at the level's start.
    pub fn start(state: LevelState, tuning: &Tuning, soles: Option<Point>) -> Self {
        let position = match soles.or(state.prepared.level.spawn()) {
            Some(soles) => placement::beside_hole(&state, tuning, soles / state.prepared.scale),
            None => placement::leftmost_ground(&state, tuning),
        };
        Self {
            state,
            position,
            velocity: Vector::zeros(),
            controller: Controller::default(),
        }
    }

    /// With the player at the nearest spot where a body fits, and all that is near there awake.
    pub fn with_room_for(mut self, shape: BodyShape) -> Self {
        self.position = self.state.nearest_free(shape, self.position);
        self.state.follow(shape.bounds(self.position));
        self
    }
}
