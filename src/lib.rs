//! A platformer on a rigid-body engine, with a hand-rolled stepper beside it.
//!
//! Load a Tiled map as a [`Level`](map::Level). Then merge its shapes into
//! [`Terrain`](terrain::Terrain) for an engine of your own, or play it a tick at a
//! time as a [`Game`](game::Game). Positions are Tiled's map pixels, y down. To put the
//! player in a rapier world of your own, see [`character`].
//!
//! ```
//! use std::sync::Arc;
//!
//! use surefoot::game::{Backend, Event, Game};
//! use surefoot::map::Level;
//! use surefoot::tuning::Tuning;
//!
//! let level = Arc::new(Level::load("maps/1-meadow.tmx")?);
//! let mut game = Game::new(level, Tuning::default(), Backend::Engine);
//! let start = game.player().position;
//!
//! game.step("right jump".parse()?);
//!
//! assert!(game.events().contains(&Event::Jumped));
//! assert!(game.player().position.y < start.y);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false` the crate has no window, sound or command-line
//! dependencies. Items that these pages do not show are not part of the interface.

// Some crate-private items serve only the command line and the window.
#![cfg_attr(
    any(not(feature = "window"), target_arch = "wasm32"),
    allow(dead_code, unused_imports)
)]

mod atomic;
mod body;
pub mod character;
pub mod check;
mod controller;
mod decode;
pub mod game;
pub mod geometry;
#[cfg(all(test, feature = "window"))]
mod manual;
pub mod map;
mod markup;
mod material;
mod names;
mod parallel;
mod physics;
pub mod project;
mod real_path;
#[cfg(all(test, feature = "cli"))]
mod sampling;
mod sorting;
pub mod terrain;
pub mod tuning;

#[cfg(feature = "window")]
mod app;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod bundle;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod compare;
#[cfg(feature = "cli")]
mod guess;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
mod page;
#[cfg(any(test, feature = "cli"))]
mod sketch;

#[cfg(feature = "window")]
#[doc(hidden)]
pub use app::level_view::frame_preparer;
#[cfg(all(feature = "window", target_arch = "wasm32"))]
#[doc(hidden)]
pub use app::play_in_page;
#[cfg(feature = "rivals")]
#[doc(hidden)]
pub use compare::outsiders::table as outsiders_table;
#[cfg(feature = "window")]
#[doc(hidden)]
pub use physics::cell_setter;
