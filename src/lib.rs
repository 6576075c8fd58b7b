//! A platformer on a rigid-body engine, with a hand-rolled stepper beside it.

// Some crate-private items serve only the command line and the window.
#![cfg_attr(
    any(not(feature = "window"), target_arch = "wasm32"),
    allow(dead_code, unused_imports)
)]

#[cfg(not(target_arch = "wasm32"))]
mod atomic;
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
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod compare;
#[cfg(any(test, feature = "cli"))]
mod sketch;

#[cfg(all(feature = "window", target_arch = "wasm32"))]
#[doc(hidden)]
pub use app::page::main as play_in_page;
#[cfg(feature = "window")]
#[doc(hidden)]
pub use app::stage::frame_preparer;
