//! A named scene: a small level, a run to watch, and what is measured there.

use std::sync::Arc;

use super::runner::SceneRunner;
use crate::game::{Backend, Replay};
use crate::map::Level;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// Which way a figure is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Better {
    Lower,
    Higher,
    /// It shows that the backends agree, or how they differ.
    Neither,
}

/// One figure that a scene gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub name: &'static str,
    pub unit: &'static str,
    pub better: Better,
    /// The worst that the engine or the stepper may do with the default tuning.
    pub limit: Option<f64>,
    /// Where more is better, the figure past which more is no better.
    pub enough: f64,
    /// Whether it says how near a backend keeps to the stepper. The stepper has no figure for it.
    pub is_agreement: bool,
}

impl Measure {
    /// A fault, of which the engine may show no more than `limit`.
    pub(super) const fn at_most(name: &'static str, unit: &'static str, limit: f64) -> Self {
        Self {
            limit: Some(limit),
            ..Self::cost(name, unit)
        }
    }

    pub(super) const fn at_least(name: &'static str, unit: &'static str, limit: f64) -> Self {
        Self {
            better: Better::Higher,
            ..Self::at_most(name, unit, limit)
        }
    }

    pub(super) const fn enough(self, enough: f64) -> Self {
        Self { enough, ..self }
    }

    pub(super) const fn of_agreement(self) -> Self {
        Self {
            is_agreement: true,
            ..self
        }
    }

    /// Less is better, and nothing is promised.
    pub(super) const fn cost(name: &'static str, unit: &'static str) -> Self {
        Self {
            better: Better::Lower,
            ..Self::fact(name, unit)
        }
    }

    pub(super) const fn fact(name: &'static str, unit: &'static str) -> Self {
        Self {
            name,
            unit,
            better: Better::Neither,
            limit: None,
            enough: f64::INFINITY,
            is_agreement: false,
        }
    }

    /// Pairs the measure with its figure. A figure that is not finite becomes `None`.
    pub(super) fn is(self, figure: f64) -> (Self, Option<f64>) {
        (self, figure.is_finite().then_some(figure))
    }

    /// Whether there is a figure, and it is worse than the limit.
    pub fn is_missed_by(&self, figure: Option<f64>) -> bool {
        (figure.zip(self.limit)).is_some_and(|(it, limit)| self.shortfall(it, limit) > 1e-6)
    }

    /// How much worse `figure` is than `other`.
    pub fn shortfall(&self, figure: f64, other: f64) -> f64 {
        match self.better {
            Better::Lower => figure - other,
            Better::Higher => other.min(self.enough) - figure.min(self.enough),
            Better::Neither => 0.0,
        }
    }
}

/// What a scene measured on one backend: each measure, with its figure if it has one.
pub(super) type Figures = Vec<(Measure, Option<f64>)>;

pub(crate) struct Scene {
    pub name: &'static str,
    /// What happens in it, in a sentence.
    pub about: &'static str,
    pub(super) sketch: fn() -> Sketch,
    /// The run that is drawn and shown in the window, in the input format, with `;` between lines.
    /// A first line of `#@ set` turns on the moves that the scene is about.
    pub(super) inputs: &'static str,
    /// The same measures on every backend, or none at all on one that cannot play the scene.
    pub(super) figures: fn(&SceneRunner) -> Figures,
}

impl Scene {
    pub fn level(&self) -> Arc<Level> {
        let mut level = (self.sketch)().level();
        Arc::make_mut(&mut level).title = Some(format!("Scene: {}", self.name));
        level
    }

    pub fn replay(&self) -> Replay {
        super::runner::replay(self.inputs)
    }

    /// The user's tuning, with the scene's own values for the keys that it leaves at their defaults.
    pub fn tuning(&self, mut tuning: Tuning) -> Tuning {
        let (defaults, own) = (Tuning::default().settings(), self.replay().header.tuning);
        let keys = defaults
            .into_iter()
            .zip(tuning.settings())
            .zip(own.settings());
        for ((_, _), own) in
            keys.filter(|((default, theirs), own)| theirs == default && own != default)
        {
            (tuning.assign(&own)).expect("a tuning's settings read back");
        }
        tuning
    }

    pub(super) fn measure(&self, level: Arc<Level>, backend: Backend, tuning: Tuning) -> Figures {
        let tuning = self.tuning(tuning);
        self.figures_on(&SceneRunner::new(level, backend, tuning, self.inputs))
    }

    pub(super) fn figures_on(&self, runner: &SceneRunner) -> Figures {
        let mut figures = (self.figures)(runner);
        for (measure, figure) in &mut figures {
            figure.take_if(|_| measure.is_agreement && runner.game.backend() == Backend::Stepper);
        }
        figures
    }
}
