//! Scenes, measurements and the report: the same input through each backend, in figures.

mod answer;
mod clip;
mod costs;
mod glitch;
#[cfg(feature = "rivals")]
pub(crate) mod outsiders;
mod overlap;
mod parting;
pub(crate) mod report;
mod runner;
mod runs;
mod scene;
mod scenes;
mod scorecard;
mod sources;
#[cfg(test)]
pub(crate) mod tests;
mod track;

pub(crate) use answer::{Answer, Contents};
pub(crate) use costs::Costs;
pub use costs::CountingAllocator;
pub(crate) use runs::Runs;
pub(crate) use scene::Scene;
pub(crate) use scorecard::{Row, Scorecard};
