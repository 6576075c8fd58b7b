//! Searches the real game for a way to an exit, to things, or back to a known route.
//!
//! - A move is a walk, a climb, a swim, a wait of up to two minutes, a ride on a ball, an attack, a
//!   talk, or a jump or fall with its run-up, hold and steering. From each state it tries the usual
//!   moves, then seeded random ones. They follow the tuning with all that the player has gained by
//!   then.
//! - It first finds a way over a grid of half tiles. While it is getting nearer by that, it plays
//!   one move at a time from its best state, which is why most routes cost little more than their
//!   own length.
//! - When that stalls, it takes turns between the states that seem nearest, those found last, those
//!   tried least, and those at a crate. It also heads by a second way over the grid, which shuns
//!   every climb that no jump makes.
//! - It keeps a state only if it is new: in the player's place, speed, stance, health and gains, in
//!   which targets are on, and in where the nearby movers, enemies, bullets, crates, seesaws and
//!   swings are. States that differ by a tile are tried first, and those that differ by 2 px last.
//! - Where the way to the goal leads through something that is off, the goal is whatever has that
//!   as its `target`, or its maker, or the crate for its plate. If it `needs` several, the goal is
//!   the nearest that is off. A timed gate counts as open only while a run could get there.
//! - It jumps at a breakable overhead, and dashes at one beside it if the tuning has a dash. States
//!   that differ in how many hits have been dealt within reach are tried first, and those that
//!   differ only in which blocks are broken later.
//! - With an attack, it shoots at each enemy, breakable and lever in range, from the ground and
//!   from a jump, and goes on for as long as it hits.
//! - It prefers states with more gains, more hits on what has a `target`, and more health, but
//!   takes a hit where that gets further.
//! - In a level with doors or several rooms, each arrival, with the gains and switches so far,
//!   starts a search of its own room. Those that have achieved more for good get more
//!   turns.
//! - It keeps at most 500,000 states a room and about 128 MB of games a search, and replays the
//!   rest when it needs them.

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
