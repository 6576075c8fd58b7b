//! Plays the first seconds of a level, to see whether the player can stand and move.

use std::fmt;
use std::sync::Arc;

use super::{Result, Study};
use crate::game::{Backend, Game, Input, State, ticks};
use crate::map::Level;
use crate::tuning::Tuning;

/// How long the player may take to land, in seconds.
const LANDING: f64 = 5.0;

/// How long they try to go each way, in seconds.
const WALK: f64 = 0.5;

/// How the start of a level went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StartOutcome {
    Moves,
    Stuck,
    Dies,
    Wins,
}

impl StartOutcome {
    pub fn of(level: &Arc<Level>, tuning: Tuning) -> Self {
        let far = tuning.body_width * level.scale();
        let mut game = Game::new(level.clone(), tuning, Backend::Engine);
        for _ in 0..ticks(LANDING) {
            game.step(Input::default());
            match game.player().state {
                State::Dead => return Self::Dies,
                State::Won => return Self::Wins,
                State::Air => {}
                _ => break,
            }
        }
        let from = game.player().position;
        let goes = |(right, jump): (bool, bool)| {
            let mut game = game.clone();
            let mut input = Input::default();
            (input.left, input.right, input.jump) = (!right, right, jump);
            (0..ticks(WALK)).any(|_| {
                game.step(input);
                (game.player().position.x - from.x).abs() > far
            })
        };
        let ways = [(true, false), (false, false), (true, true), (false, true)];
        match ways.into_iter().any(goes) {
            true => Self::Moves,
            false => Self::Stuck,
        }
    }
}

impl fmt::Display for StartOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "the player stands and can move",
            Self::Stuck => "the player cannot move from the start",
            Self::Dies => "the player dies at the start",
            Self::Wins => "the player starts in the exit",
        })
    }
}

/// The most choices that are taken back in turn, each at the cost of loading the map.
const RETRIES: usize = 24;

/// If the start goes wrong, takes back the one choice without which it goes well.
pub(super) fn drop_what_ends_the_start(study: &mut Study) -> Result<()> {
    let goes_well =
        |study: &Study| StartOutcome::of(&study.level, study.guess.tuning()) == StartOutcome::Moves;
    if !study.level.has_footing() || goes_well(study) {
        return Ok(());
    }
    let whole = study.guess.clone();
    let without_role = (0..whole.roles.len().min(RETRIES)).map(|index| {
        let mut guess = whole.clone();
        guess.roles.remove(index);
        guess
    });
    let without_scale = whole.scale.is_some().then(|| super::Guess {
        scale: None,
        ..whole.clone()
    });
    for guess in without_role.chain(without_scale) {
        study.guess = guess;
        study.reload()?;
        if goes_well(study) {
            return Ok(());
        }
    }
    study.guess = whole;
    study.reload()
}
