//! Searches the real game for a way to an exit, to things, or back to a known route.

mod achievement;
mod blows;
mod explorer;
mod gap;
mod goal;
mod grid;
mod heuristic;
mod locks;
mod move_generator;
mod moves;
mod nearby;
mod playthrough;
mod slips;
mod standing;
mod summary;
mod tape;
mod tour;
mod tree;
mod trial;
mod visit;

pub(super) use gap::Gap;
pub(super) use moves::{End, JumpReach, Leap, Way, can_turn_in_flight};
pub(crate) use playthrough::{Playthrough, Spot};
pub(super) use slips::{Beat, Hold, LEEWAY, SLIP};
pub(super) use standing::{Sighting, Sightings};
pub(super) use tape::Tape;
pub(super) use tour::{Limits, Miss, Patience, Tour};
pub(super) use visit::Quest;
