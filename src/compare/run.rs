//! One input on all three backends: where it came from, how it ends on each, and its figures.

use std::fmt;

use super::parting::Pair;
use super::scene::Measure;
use super::scorecard::rounded;
use super::{Row, Scorecard};
use crate::check::counted;
use crate::game::{Backend, Command, Event, Game, Replay, State, TICK};
use crate::page::{Playing, Runs};

/// "tick 93 (1.6 s)".
pub(super) fn when(tick: usize) -> String {
    format!("tick {tick} ({:.1} s)", tick as f64 * TICK)
}

/// How an input ends on one backend. `Display` gives what follows that backend's name.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub won_at: Option<usize>,
    deaths: usize,
}

impl Ending {
    pub fn of(start: &Game, input: &Replay) -> Self {
        let mut playing = Playing::new(start, input);
        let has_won = |it: &Playing| it.game.player().state == State::Won;
        while !has_won(&playing) && playing.step() {}
        Self {
            won_at: has_won(&playing).then_some(playing.game.tick() as usize),
            deaths: playing.game.deaths() as usize,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.deaths > 0 {
            write!(f, "dies {} and ", counted(self.deaths, "time"))?;
        }
        match self.won_at {
            Some(tick) => write!(f, "wins at {}", when(tick)),
            None => f.write_str("does not finish"),
        }
    }
}

pub(crate) struct Run {
    pub(super) runs: Runs,
    /// Each two of the backends, the engine and the stepper first.
    pub(super) pairs: [Pair; 3],
    /// The backends that the input says it was made on. One that was typed may name none.
    pub(super) made_on: Vec<Backend>,
    /// Whether it is a route that the search found, and not the user's.
    pub(super) is_found: bool,
    /// Whether it does nothing that a player cannot.
    pub is_buttons_alone: bool,
}

impl Run {
    pub fn new(input: &Replay, is_found: bool, start: impl Fn(Backend) -> Game) -> Self {
        let (header, mut playback) = (&input.header, input.clone().playback());
        let commands = std::iter::from_fn(|| playback.next_tick()).flat_map(|it| it.0);
        let is_named = header.is_recorded || header.physics != Backend::default();
        let mut named = Vec::from_iter(is_named.then_some(header.physics));
        let mut is_buttons_alone = true;
        for command in commands {
            match command {
                Command::Physics(backend) => named.push(backend),
                Command::Retry => {}
                _ => is_buttons_alone = false,
            }
        }
        let runs = Runs::play(input, start);
        let [engine, stepper, tutorial] = Backend::ALL;
        let pairs = [[engine, stepper], [engine, tutorial], [stepper, tutorial]];
        Self {
            pairs: pairs.map(|it| Pair::of(&runs, it)),
            made_on: Vec::from_iter(Backend::ALL.into_iter().filter(|it| named.contains(it))),
            runs,
            is_found,
            is_buttons_alone,
        }
    }

    pub(super) fn ending(&self, backend: Backend) -> Ending {
        let ticks_of = |event| {
            let outcomes = self.runs.outcomes[backend as usize].iter();
            outcomes.filter(move |it| it.1 == event).map(|it| it.0)
        };
        Ending {
            won_at: ticks_of(Event::Won).next(),
            deaths: ticks_of(Event::Died).count(),
        }
    }

    pub(super) fn scorecard(&self) -> Scorecard {
        let runs = &self.runs;
        let row = |name, unit, figure: &dyn Fn(Backend) -> Option<f64>| Row {
            scene: runs.level().source.path.display().to_string(),
            measure: Measure::fact(name, unit),
            figures: Backend::ALL.map(|backend| figure(backend).map(rounded)),
        };
        let run = |backend: Backend| runs.players[backend as usize].iter();
        let gaps = |backend| {
            let pair = [backend, Backend::Stepper];
            (0..=runs.last_tick(&pair)).map(move |tick| runs.gap(pair, tick))
        };
        let parted = |backend| gaps(backend).position(|gap| gap > runs.tolerance());
        let place = |backend| Some(runs.player(backend, parted(backend)?).position);
        let parts = |it| Some(parted(it)? as f64);
        let wins = |it| Some(self.ending(it).won_at? as f64);
        let furthest = |it| gaps(it).reduce(f64::max);
        let airborne = |it| Some(run(it).filter(|it| it.state == State::Air).count() as f64);
        let rows = vec![
            row("parts from the stepper at", "tick", &parts),
            row("time there", "s", &|it| Some(parts(it)? * TICK)),
            row("x there", "px", &|it| Some(place(it)?.x)),
            row("y there", "px", &|it| Some(place(it)?.y)),
            row("furthest from the stepper", "px", &furthest),
            row("final x", "px", &|it| Some(run(it).last()?.position.x)),
            row("final y", "px", &|it| Some(run(it).last()?.position.y)),
            row("ticks in the air", "ticks", &airborne),
            row("deaths", "times", &|it| Some(self.ending(it).deaths as f64)),
            row("wins at", "tick", &wins),
            row("time to win", "s", &|it| Some(wins(it)? * TICK)),
        ];
        Scorecard { rows }
    }
}
