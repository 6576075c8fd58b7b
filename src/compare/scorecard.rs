//! Every scene's figures on every backend, and what each switch is worth.

use super::Scene;
use super::report::figure;
use super::scene::{Better, Measure};
use crate::game::Backend;
use crate::parallel;
use crate::tuning::{Tuning, TuningEntry, TuningSlot};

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

/// A switch of the tuning, and what is lost without it.
pub(super) struct Worth {
    pub key: &'static str,
    pub help: &'static str,
    /// Each figure that gets worse or changes, as "scene, measure: with → without".
    pub breaks: Vec<String>,
}

/// A tuning with one switch turned off, and the backend that uses that switch.
pub(super) struct SwitchOff {
    pub key: &'static str,
    help: &'static str,
    judged: Backend,
    tuning: Tuning,
}

/// One for each switch that is on.
pub(super) fn switches_off(mut tuning: Tuning) -> impl Iterator<Item = SwitchOff> {
    (0..tuning.entries().len()).filter_map(move |index| {
        let mut tuning = tuning;
        let TuningEntry {
            group,
            key,
            help,
            slot,
        } = tuning.entries().swap_remove(index);
        let TuningSlot::Switch(on @ &mut true) = slot else {
            return None;
        };
        *on = false;
        let judged = [Backend::Engine, Backend::Stepper][usize::from(group == "Stepper")];
        Some(SwitchOff {
            key,
            help,
            judged,
            tuning,
        })
    })
}

pub(crate) struct Scorecard {
    pub rows: Vec<Row>,
}

/// To a thousandth, which is as fine as the engine's `f32` can be trusted.
pub(super) fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0 + 0.0
}

impl Scorecard {
    pub fn measure(tuning: Tuning) -> Self {
        let rows = parallel::map(Scene::all(), |scene| {
            let columns =
                parallel::map(Backend::ALL, |it| scene.measure(scene.level(), it, tuning));

            (0..columns[0].len()).map(move |i| Row {
                scene: scene.name.to_owned(),
                measure: columns[0][i].0,
                figures: [0, 1, 2].map(|backend| columns[backend].get(i)?.1.map(rounded)),
            })
        });
        Self {
            rows: rows.into_iter().flatten().collect(),
        }
    }

    pub(super) fn rows_of(&self, scene: &Scene) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.scene == scene.name)
    }

    /// Plays these scenes again, with each switch that is on turned off alone.
    pub(super) fn worth_of_switches(&self, scenes: &[&Scene], tuning: Tuning) -> Vec<Worth> {
        parallel::map(switches_off(tuning), |off| Worth {
            key: off.key,
            help: off.help,
            breaks: parallel::map(scenes, |it| self.breaks(it, &off)).concat(),
        })
    }

    /// The figures that suffer without a switch. Agreement is always the engine's.
    pub(super) fn breaks(&self, scene: &Scene, off: &SwitchOff) -> Vec<String> {
        let (judged, tuning) = (off.judged, off.tuning);
        let mut columns: [Option<Vec<_>>; 2] = Default::default();
        let breaks = self.rows_of(scene).enumerate().filter_map(|(i, row)| {
            let Measure {
                name,
                unit,
                is_agreement,
                ..
            } = row.measure;
            let backend = if is_agreement {
                Backend::Engine
            } else {
                judged
            };
            let column = columns[backend as usize]
                .get_or_insert_with(|| scene.measure(scene.level(), backend, tuning));
            let (with, without) = (
                row.figures[backend as usize]?,
                column.get(i)?.1.map(rounded),
            );
            let is_broken = without.is_none_or(|without| match row.measure.better {
                Better::Neither => (without - with).abs() > 1.0,
                _ => row.measure.shortfall(without, with) > NOTICEABLE,
            });
            let [with, without] = [Some(with), without].map(figure);
            is_broken.then(|| format!("{}, {name}: {with} → {without} {unit}", scene.name))
        });
        breaks.collect()
    }
}
