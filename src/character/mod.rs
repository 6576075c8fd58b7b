//! Surefoot's player, in any rapier world.
//!
//! A character is a dynamic body: it pushes your bodies, and they shove and throw it. It comes
//! with the controller and its assists, and handles slopes, lifts and one-way platforms.
//!
//! ```
//! use surefoot::character::rapier2d::prelude::*;
//! use surefoot::character::{Characters, Units};
//! use surefoot::tuning::Tuning;
//!
//! let mut world = PhysicsWorld::new();
//! world.insert_collider(ColliderBuilder::cuboid(20.0, 0.5), None);
//!
//! let mut characters = Characters::new(&world, Units::default());
//! let hero = characters.insert(&mut world, Tuning::default(), Vector::new(0.0, 0.5));
//! for _ in 0..60 {
//!     characters[hero].input.right = true;
//!     characters.step(&mut world); // In place of `world.step()`.
//! }
//!
//! // A second's run is five tiles, and a tile is a metre here.
//! assert!((world.bodies[hero].translation().x - 5.0).abs() < 0.01);
//! ```
//!
//! The body's origin is the middle of its soles. Between steps, treat it as any other body:
//! teleport it, push it, add a force or damping, hang it on a joint, disable it, or remove it.
//!
//! If something else steps the world, lend it as [`Sets`], and see [`Characters::before_step`].

mod after;
mod backing;
mod before;
mod colliders;
mod contacts;
mod dispatcher;
mod edge;
mod environment;
mod footing;
mod frame;
mod free_bodies;
mod hooks;
mod landing;
mod launch;
mod live_edges;
mod nearby;
mod obstacle;
mod outline;
mod plain;
mod set;
mod state;
mod surface;
mod sweep;
#[cfg(test)]
mod tests;
mod touch;
mod view;
mod world;

/// The version of rapier that a character's world must come from.
pub use rapier2d;

pub use crate::controller::{
    CastHit, Controller, Depth, Ground, Input, Maneuver, Medium, Motion, MoveEvent, State,
};
pub use colliders::Colliders;
pub use frame::{Units, WorldFrame};
pub use set::Characters;
pub use state::Character;
pub use surface::Surface;
pub use world::{Sets, World, clone_world};

// These give no access to a character's internals, so the engine backend drives a character through
// the same API as any other program.
#[cfg(feature = "rivals")]
pub(crate) use colliders::TORSO_FRICTION;
pub(crate) use frame::{narrow, widen};
pub(crate) use live_edges::LiveEdges;
pub(crate) use outline::EdgeSource;
pub(crate) use outline::ShapeEdge;
pub(crate) use plain::PlainBody;
pub(crate) use world::touching;
