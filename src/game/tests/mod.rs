//! The game, played from scenes sketched in text.

mod body;
mod breaking;
mod changes;
mod commands;
mod crates;
mod driving;
mod enemies;
mod far;
mod fighting;
mod hindrances;
mod makers;
mod media;
mod moves;
mod pits;
mod rooms;
mod ropes;
mod routes;
mod rules;
mod squeezes;
mod stepper;
mod stepper_crates;
mod switches;
mod talk;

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

/// The least y that the soles reach.
fn top(run: &[Player]) -> f64 {
    run.iter().map(|it| it.position.y).fold(f64::MAX, f64::min)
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

/// A game in a map of 64 px tiles, 40 wide, whose floor's top is at y = 640. The player starts at
/// x = 96. Each thing is `class x y width height` and then any `name=value`, and its id is its
/// place in the list from 1. In a value, `+` is a space and `|` a new line.
fn drawn(things: &[&str], backend: Backend, settings: &[&str]) -> Game {
    let object = |(id, thing): (usize, &&str)| {
        let words: Vec<&str> = thing.split_whitespace().collect();
        let ([class, x, y, width, height], rest) = words.split_first_chunk().unwrap();
        let pairs = || rest.iter().map(|it| it.split_once('=').unwrap());
        let name = pairs().find(|it| it.0 == "name").map_or("", |it| it.1);
        let property = |(name, value): (&str, &str)| {
            let value = value.replace('+', " ").replace('|', "&#10;");
            format!(r#"<property name="{name}" value="{value}"/>"#)
        };
        let properties = String::from_iter(pairs().filter(|it| it.0 != "name").map(property));
        format!(
            r#"<object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties></object>"#
        )
    };
    let all = things
        .iter()
        .chain(&["solid 0 640 2560 64", "spawn 80 608 32 32"]);
    let map = format!(
        r#"<map orientation="orthogonal" width="40" height="11" tilewidth="64" tileheight="64"><objectgroup>{}</objectgroup></map>"#,
        String::from_iter((1..).zip(all).map(object))
    );
    let level = crate::map::tests::Scratch::new().load(&map).unwrap();
    assert_eq!(level.warnings(), [""; 0]);
    let mut tuning = Tuning::default();
    tuning.assign_all(&settings.join(" ")).unwrap();
    Game::new(level.into(), tuning, backend)
}

/// The events of a run that pass a test, each with its tick.
fn events(game: &mut Game, inputs: &str, counts: impl Fn(&Event) -> bool) -> Vec<(u64, Event)> {
    let each = watch(game, inputs, |it| {
        Vec::from_iter(it.events().iter().map(|event| (it.tick(), *event)))
    });
    each.concat()
        .into_iter()
        .filter(|it| counts(&it.1))
        .collect()
}

/// What a run gives on the engine, once the stepper has stayed within 2 px of it in every tick.
#[track_caller]
fn on_both<T>(
    things: &[&str],
    settings: &[&str],
    inputs: &str,
    see: impl Fn(&Game) -> T,
) -> Vec<T> {
    let places = |game: &Game| {
        let there = game
            .pieces()
            .into_iter()
            .filter(|it| game.is_present(it.entity));
        let pieces = there.map(|it| it.motion * it.rest.centre());
        let shots = game.shots().into_iter().map(|it| it.place.centre());
        Vec::from_iter(pieces.chain(shots).chain([game.player().position]))
    };
    let [engine, stepper] = BOTH.map(|it| watch(&mut drawn(things, it, settings), inputs, places));
    for (tick, (own, other)) in engine.iter().zip(&stepper).enumerate() {
        let is_near =
            own.len() == other.len() && own.iter().zip(other).all(|(a, b)| (a - b).norm() <= 2.0);
        assert!(is_near, "tick {}: {own:?}, {other:?}", tick + 1);
    }
    watch(&mut drawn(things, Backend::Engine, settings), inputs, see)
}
