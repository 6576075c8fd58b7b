//! One run on all three backends, and where they part.

use std::sync::Arc;

use super::scene::Measure;
use super::scorecard::rounded;
use super::{Row, Scorecard};
use crate::game::{Backend, Change, Game, Player, Replay, State};
use crate::geometry::Point;
use crate::map::Level;

/// Backends have parted when they are further apart than this, in tuned pixels.
const APART: f64 = 2.0;

/// The player at the start and after each tick, in the order of [`Backend::ALL`].
pub(crate) struct Runs {
    /// The engine's game at its start.
    pub start: Game,
    pub players: [Vec<Player>; 3],
}

/// The first tick at which two backends are apart, and where each is.
pub(crate) struct Parting {
    pub backends: [Backend; 2],
    pub first: Option<(usize, [Point; 2])>,
}

impl Runs {
    /// Plays the inputs from each backend's start. A recording's swaps of backend are left out.
    pub fn play(replay: &Replay, start: impl Fn(Backend) -> Game) -> Self {
        let games = Backend::ALL.map(start);
        let start = games[0].clone();
        let players = games.map(|mut game| {
            let (mut playback, mut players) = (replay.clone().playback(), vec![game.player()]);
            while game.player().state != State::Won
                && let Some((changes, input)) = playback.next_tick()
            {
                let kept = changes
                    .iter()
                    .filter(|change| !matches!(change, Change::Physics(_)));
                kept.for_each(|change| game.apply(change));
                game.step(input);
                players.push(game.player());
            }
            players
        });
        Self { start, players }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.start.level()
    }

    /// How far apart two backends count as parted, in map pixels.
    pub fn tolerance(&self) -> f64 {
        APART * self.level().scale()
    }

    /// Where two backends are at each tick. One that has won stays at the exit.
    fn pairs(&self, a: usize, b: usize) -> impl Iterator<Item = [Point; 2]> {
        let ticks = self.players[a].len().max(self.players[b].len());
        let at = |run: &[Player], tick: usize| run[tick.min(run.len() - 1)].position;
        (0..ticks).map(move |tick| [a, b].map(|backend| at(&self.players[backend], tick)))
    }

    fn parting(&self, a: usize, b: usize) -> Parting {
        let is_apart = |(_, [a, b]): &(usize, [Point; 2])| (a - b).norm() > self.tolerance();
        Parting {
            backends: [Backend::ALL[a], Backend::ALL[b]],
            first: self.pairs(a, b).enumerate().find(is_apart),
        }
    }

    pub fn partings(&self) -> [Parting; 3] {
        [(0, 1), (0, 2), (1, 2)].map(|(a, b)| self.parting(a, b))
    }

    pub fn scorecard(&self) -> Scorecard {
        const STEPPER: usize = 1;
        let scene = self.level().path.display().to_string();
        let row = |name, unit, figure: &dyn Fn(usize) -> Option<f64>| Row {
            scene: scene.clone(),
            measure: Measure::fact(name, unit),
            figures: [0, 1, 2].map(|backend| figure(backend).map(rounded)),
        };
        let run = |backend: usize| self.players[backend].iter();
        let parted = |backend| self.parting(backend, STEPPER).first;
        let gaps = |backend| self.pairs(backend, STEPPER).map(|[a, b]| (a - b).norm());
        let deaths = |backend: usize| {
            let steps = self.players[backend].windows(2);
            steps
                .filter(|step| step[0].state != State::Dead && step[1].state == State::Dead)
                .count()
        };
        let rows = vec![
            row("parts from the stepper at", "tick", &|i| {
                Some(parted(i)?.0 as f64)
            }),
            row("x there", "px", &|i| Some(parted(i)?.1[0].x)),
            row("y there", "px", &|i| Some(parted(i)?.1[0].y)),
            row("furthest from the stepper", "px", &|i| {
                gaps(i).reduce(f64::max)
            }),
            row("final x", "px", &|i| Some(run(i).last()?.position.x)),
            row("final y", "px", &|i| Some(run(i).last()?.position.y)),
            row("ticks in the air", "ticks", &|i| {
                Some(run(i).filter(|it| it.state == State::Air).count() as f64)
            }),
            row("deaths", "times", &|i| Some(deaths(i) as f64)),
            row("wins at", "tick", &|i| {
                Some(run(i).position(|it| it.state == State::Won)? as f64)
            }),
        ];
        Scorecard { rows }
    }
}

impl std::fmt::Display for Parting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [a, b] = self.backends;
        match self.first {
            Some((tick, [p, q])) => write!(
                f,
                "{a} and {b} part at tick {tick}: the {a} is at ({:.1}, {:.1}) and the {b} at ({:.1}, {:.1})",
                p.x, p.y, q.x, q.y
            ),
            None => write!(f, "{a} and {b} never part"),
        }
    }
}
