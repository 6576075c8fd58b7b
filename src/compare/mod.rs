//! Scenes, measurements and the report: the same input through each backend, in figures.

mod answer;
mod costs;
mod glitch;
mod levels;
#[cfg(feature = "rivals")]
pub(crate) mod outsiders;
mod overlap;
mod parting;
mod report;
mod run;
mod runner;
mod scene;
mod scenes;
mod scorecard;
mod sources;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use answer::Answer;
pub(crate) use costs::Costs;
pub(crate) use levels::SearchedLevel;
pub(crate) use report::Report;
pub(crate) use run::Run;
pub(crate) use scene::Scene;
pub(crate) use scorecard::{Row, Scorecard};
