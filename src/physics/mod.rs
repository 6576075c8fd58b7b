//! The three ways of moving the player through a level, behind one interface.
//!
//! Everything here is in tuned pixels: map pixels divided by the level's scale.
//! So one tuning and one set of tolerances serve every tile size.

mod assembly;
mod cells;
mod colliders;
mod engine;
mod ground;
mod inspection;
mod overlaps;
mod parts;
mod placement;
mod props;
mod scenery;
mod seesaw;
mod slab;
mod stepper;
mod tutorial;
mod world;

pub(crate) use cells::Cells;
pub(crate) use engine::Engine;
pub(crate) use inspection::{Contact, Inspection};
pub(crate) use parts::{Kind, Pose};
pub(crate) use placement::{Room, leftmost_ground};
pub(crate) use scenery::Scenery;
pub(crate) use stepper::Stepper;
pub(crate) use tutorial::Tutorial;

use crate::controller::{Controller, Hit, Input, Motion, MoveEvent};
use crate::geometry::{Point, Vector};

/// A level with the player in it.
pub(crate) trait Physics: Send + Sync {
    /// Plays one tick. With no input the player is out of the world, which goes on.
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>);

    fn motion(&self) -> &Motion;

    fn controller(&self) -> &Controller;

    fn controller_mut(&mut self) -> &mut Controller;

    /// The first thing that the body would meet, moved from `from` by `by`, and which of the
    /// scenery's parts that is, if it is one.
    fn cast(&self, from: Point, by: Vector) -> Option<(Hit, Option<usize>)>;

    /// Where each of the scenery's parts is.
    fn poses(&self) -> Vec<Pose>;

    /// Puts the player somewhere, and leaves the rest alone.
    fn place(&mut self, soles: Point, velocity: Vector);

    /// Puts the player and the parts where the snapshot says.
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
    /// The tick, which says where the movers are.
    pub tick: u64,
    pub position: Point,
    pub velocity: Vector,
    pub controller: Controller,
    /// One for each of the scenery's parts.
    pub poses: Vec<Pose>,
}
