//! Scenes, measurements and the report: the same input through each backend, in figures.

mod answer;
mod costs;
mod glitch;
#[cfg(feature = "rivals")]
pub(crate) mod outsiders;
mod overlap;
mod parting;
pub(crate) mod report;
mod run_card;
mod runner;
mod scene;
mod scenes;
mod scorecard;
mod sources;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use crate::page::Runs;
pub(crate) use answer::{Answer, Contents};
pub(crate) use costs::Costs;
pub use costs::CountingAllocator;
pub(crate) use scene::Scene;
pub(crate) use scorecard::{Row, Scorecard};
