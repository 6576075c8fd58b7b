//! A platformer on a rigid-body engine, with a hand-rolled stepper beside it.

// Some crate-private items serve only the command line and the window.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

pub mod game;
pub mod geometry;
pub mod map;
mod physics;
pub mod terrain;
pub mod tuning;

#[cfg(feature = "window")]
mod app;
#[cfg(feature = "cli")]
mod bundle;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "window")]
#[doc(hidden)]
pub use app::stage::frame_preparer;
