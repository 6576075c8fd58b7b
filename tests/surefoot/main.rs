//! Tests that use Surefoot as its users do: through the command and the public library.

mod adopt;
mod adventure;
mod bake;
mod breaking;
#[allow(dead_code)]
mod command;
mod compare;
#[allow(dead_code)]
mod course;
mod editor;
#[cfg(feature = "window")]
mod export;
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod games;
#[cfg(feature = "window")]
mod leaks;
mod moves;
mod mutation;
mod new;
mod outputs;
mod pieces;
mod planted;
#[cfg(feature = "window")]
mod play;
mod playtest;
mod project;
mod quest;
mod reacting;
mod rooms;
mod route;
mod run;
#[path = "../../src/sampling.rs"]
mod sampling;
mod signs;
mod size;
mod verdicts;
mod zips;
