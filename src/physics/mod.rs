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
mod floating;
mod gait;
mod ground;
mod inspection;
mod legs;
mod level_state;
mod merged;
#[cfg(feature = "rivals")]
pub(crate) mod outsiders;
mod overlaps;
mod patrol;
mod patrol_finder;
mod piece_bodies;
mod piece_contacts;
mod pieces;
mod pit;
mod placement;
mod pose;
mod scenery;
mod schedule;
mod seesaw;
mod shape_bodies;
mod slab;
mod stepper;
mod timeline;
mod tutorial;
mod walkers;
mod world;

pub(crate) use cells::Cells;
pub(crate) use engine::Engine;
#[cfg(feature = "window")]
pub use ground::cell_setter;
pub(crate) use inspection::{Contact, Inspection};
pub(crate) use level_state::LevelState;
pub(crate) use pieces::{Movement, PieceDef};
pub(crate) use placement::leftmost_ground;
pub(crate) use pose::Pose;
pub(crate) use scenery::Scenery;
pub(crate) use slab::Slab;
pub(crate) use stepper::Stepper;
pub(crate) use timeline::Timeline;
pub(crate) use tutorial::Tutorial;

use crate::controller::{CastHit, Controller, Input, Motion, MoveEvent};
use crate::geometry::{Point, Vector};

/// A level with the player in it.
pub(crate) trait Physics: Send + Sync {
    /// Plays one tick. With no input the player is out of the world, which goes on.
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>);

    fn motion(&self) -> &Motion;

    fn controller(&self) -> &Controller;

    fn controller_mut(&mut self) -> &mut Controller;

    /// The first thing that the body would meet, moved from `from` by `by`, and which of the
    /// scenery's pieces that is, if it is one.
    fn cast(&self, from: Point, by: Vector) -> Option<(CastHit, Option<usize>)>;

    /// Where one of the scenery's pieces is.
    fn pose(&self, piece: usize) -> Pose;

    /// The piece and the motion of each walking enemy that has a body. Every one that is near
    /// the player or a crate has, and so has every one to which anything could happen.
    fn walkers(&self) -> Vec<(usize, Motion)>;

    fn timeline(&self) -> &Timeline;

    /// For the rules to switch things between ticks.
    fn timeline_mut(&mut self) -> &mut Timeline;

    /// Puts the player somewhere, and leaves the rest alone.
    fn place(&mut self, soles: Point, velocity: Vector);

    /// Puts the player and the pieces where the snapshot says.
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
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub timeline: Timeline,
    pub position: Point,
    pub velocity: Vector,
    pub controller: Controller,
    /// One for each of the scenery's pieces.
    pub poses: Vec<Pose>,
}
