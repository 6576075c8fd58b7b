//! One run of inputs in figures, for each backend.

use super::scene::Measure;
use super::scorecard::rounded;
use super::{Row, Scorecard};
use crate::game::{Backend, Event, State};
use crate::page::Runs;

impl Runs {
    pub fn scorecard(&self) -> Scorecard {
        let scene = self.level().source.path.display().to_string();
        let row = |name, unit, figure: &dyn Fn(Backend) -> Option<f64>| Row {
            scene: scene.clone(),
            measure: Measure::fact(name, unit),
            figures: Backend::ALL.map(|backend| figure(backend).map(rounded)),
        };
        let run = |backend: Backend| self.players[backend as usize].iter();
        let gaps = |backend| {
            let pair = [backend, Backend::Stepper];
            (0..=self.last_tick(&pair)).map(move |tick| self.gap(pair, tick))
        };
        let parted = |backend| gaps(backend).position(|gap| gap > self.tolerance());
        let place = |backend| Some(self.player(backend, parted(backend)?).position);
        let deaths = |backend: Backend| {
            let outcomes = self.outcomes[backend as usize].iter();
            outcomes.filter(|(_, event)| *event == Event::Died).count()
        };
        let rows = vec![
            row("parts from the stepper at", "tick", &|it| {
                Some(parted(it)? as f64)
            }),
            row("x there", "px", &|it| Some(place(it)?.x)),
            row("y there", "px", &|it| Some(place(it)?.y)),
            row("furthest from the stepper", "px", &|it| {
                gaps(it).reduce(f64::max)
            }),
            row("final x", "px", &|it| Some(run(it).last()?.position.x)),
            row("final y", "px", &|it| Some(run(it).last()?.position.y)),
            row("ticks in the air", "ticks", &|it| {
                Some(run(it).filter(|it| it.state == State::Air).count() as f64)
            }),
            row("deaths", "times", &|it| Some(deaths(it) as f64)),
            row("wins at", "tick", &|it| {
                Some(run(it).position(|it| it.state == State::Won)? as f64)
            }),
        ];
        Scorecard { rows }
    }
}
