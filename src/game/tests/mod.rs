//! The game, played from scenes sketched in text.

mod body;
mod breaking;
mod changes;
mod commands;
mod crates;
mod driving;
mod enemies;
mod far;
mod hindrances;
mod media;
mod moves;
mod pits;
mod routes;
mod rules;
mod squeezes;
mod stepper;
mod stepper_crates;
mod switches;

use super::{Backend, Event, Game, Player, Replay};
use crate::geometry::Point;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

const BOTH: [Backend; 2] = [Backend::Engine, Backend::Stepper];

/// A game with `KEY=VALUE` settings.
fn start(sketch: &Sketch, backend: Backend, settings: &[&str]) -> Game {
    let mut tuning = Tuning::default();
    settings
        .iter()
        .for_each(|setting| tuning.assign(setting).unwrap());
    Game::new(sketch.level(), tuning, backend)
}

/// The player after each tick of inputs that have `;` between lines.
fn play(game: &mut Game, inputs: &str) -> Vec<Player> {
    watch(game, inputs, Game::player)
}

/// What `see` makes of each tick.
fn watch<T>(game: &mut Game, inputs: &str, see: impl Fn(&Game) -> T) -> Vec<T> {
    let replay: Replay = inputs.replace(';', "\n").parse().unwrap();
    let mut playback = replay.playback();
    std::iter::from_fn(|| playback.step(game).map(|_| see(game))).collect()
}

/// The ticks at which an event happens.
fn when(game: &mut Game, inputs: &str, event: Event) -> Vec<u64> {
    let ticks = watch(game, inputs, |it| {
        it.events().contains(&event).then_some(it.tick())
    });
    ticks.into_iter().flatten().collect()
}

/// Where the middle of a thing is now.
fn middle(game: &Game, thing: usize) -> Point {
    let piece = game
        .pieces()
        .into_iter()
        .find(|it| it.thing == thing)
        .unwrap();
    piece.motion * piece.rest.centre()
}

fn end(game: &mut Game, inputs: &str) -> Player {
    *play(game, inputs).last().unwrap()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, within: f64) {
    assert!(
        (value - expected).abs() <= within,
        "{value} is not within {within} of {expected}"
    );
}
