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
mod signs;
mod size;
mod verdicts;
mod zips;

/// How many of a long sweep's cases to play: all with `THOROUGH` set, as in CI, or else a fifth.
fn sample(all: u64) -> u64 {
    match std::env::var_os("THOROUGH") {
        Some(_) => all,
        None => all.div_ceil(5),
    }
}
