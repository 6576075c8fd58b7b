//! Every scene's figures on every backend, and what each switch is worth.

use rayon::prelude::*;

use super::Scene;
use super::scene::{Better, Measure};
use crate::game::Backend;
use crate::tuning::{Tuning, TuningSlot};

/// One measure on the three backends.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub scene: String,
    pub measure: Measure,
    /// In the order of [`Backend::ALL`]. A backend that cannot play the scene has none.
    pub figures: [Option<f64>; 3],
}

/// Two figures nearer than this are the same to a player, in any of our units.
pub(super) const NOTICEABLE: f64 = 0.1;

impl Row {
    /// Whether a backend is noticeably worse than the best of the three.
    pub fn is_behind(&self, backend: usize) -> bool {
        self.figures[backend].is_some_and(|own| {
            let mut others = self.figures.iter().flatten();
            others.any(|other| self.measure.shortfall(own, *other) > NOTICEABLE)
        })
    }
}

/// A figure that gets worse, or changes, without one switch.
pub(crate) struct Breakage {
    pub row: Row,
    pub with: Option<f64>,
    pub without: Option<f64>,
}

/// A switch of the tuning, and what is lost without it.
pub(crate) struct Worth {
    pub key: &'static str,
    pub help: &'static str,
    pub breaks: Vec<Breakage>,
}

pub(crate) struct Scorecard {
    pub rows: Vec<Row>,
}

/// To a thousandth, which is as fine as the engine's `f32` can be trusted.
pub(super) fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0 + 0.0
}

/// Every measure of every scene, in order, on one backend.
fn column(backend: Backend, tuning: Tuning) -> Vec<Option<f64>> {
    let scenes: Vec<&Scene> = Scene::all().collect();
    let figures = scenes
        .par_iter()
        .flat_map_iter(|scene| scene.measure(scene.level(), backend, tuning));
    figures.map(|figure| figure.map(rounded)).collect()
}

impl Scorecard {
    pub fn measure(tuning: Tuning) -> Self {
        let columns: Vec<_> = Backend::ALL
            .par_iter()
            .map(|&backend| column(backend, tuning))
            .collect();
        let measures =
            Scene::all().flat_map(|scene| scene.measures.iter().map(|it| (scene.name, *it)));
        let rows = measures.enumerate().map(|(i, (scene, measure))| Row {
            scene: scene.to_owned(),
            measure,
            figures: [0, 1, 2].map(|backend| columns[backend][i]),
        });
        Self {
            rows: rows.collect(),
        }
    }

    /// Plays every scene on the engine again, with each switch that is on turned off alone.
    /// The stepper's own switches are judged by the stepper's figures, and by agreement with it.
    pub fn worth_of_switches(&self, mut tuning: Tuning) -> Vec<Worth> {
        let base = tuning;
        let entries = tuning.entries().into_iter().enumerate();
        let switches =
            entries.filter(|(_, entry)| matches!(entry.slot, TuningSlot::Switch(&mut true)));
        let worth = switches.map(|(index, entry)| {
            let mut without = base;
            if let TuningSlot::Switch(on) = without.entries().swap_remove(index).slot {
                *on = false;
            }
            let engine = column(Backend::Engine, without);
            let stepper = (entry.group == "Stepper").then(|| column(Backend::Stepper, without));
            let breaks = self.rows.iter().enumerate().filter_map(|(i, row)| {
                let (with, without) = match stepper.as_ref().filter(|_| !row.measure.is_agreement) {
                    Some(stepper) => (row.figures[1], stepper[i]),
                    None => (row.figures[0], engine[i]),
                };
                let is_broken = match (with, without) {
                    (Some(with), Some(without)) => row.measure.is_broken(without, with),
                    (with, _) => with.is_some(),
                };
                let row = row.clone();
                is_broken.then_some(Breakage { row, with, without })
            });
            Worth {
                key: entry.key,
                help: entry.help,
                breaks: breaks.collect(),
            }
        });
        worth.collect()
    }
}

impl Measure {
    fn is_broken(&self, without: f64, with: f64) -> bool {
        match self.better {
            Better::Neither => (without - with).abs() > 1.0,
            _ => self.shortfall(without, with) > NOTICEABLE,
        }
    }
}
