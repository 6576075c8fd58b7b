//! Plays the first seconds of a level, and takes back the guesses that spoil them.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Choice, Guess, seen};
use crate::game::{Backend, Game, Input, State, ticks};
use crate::map::{Level, LoadOptions, Role, Word};
use crate::sorting;
use crate::tuning::Tuning;

/// How long the player may take to land, in seconds.
const LANDING: f64 = 5.0;

/// How long they stand still, and then try to go each way, in seconds.
const WALK: f64 = 0.5;

/// How far a spawn may be from where the player fits, in the player's heights.
const LEEWAY: f64 = 1.5;

/// The most choices of ground that are taken back in turn, each at the cost of loading the map.
const RETRIES: usize = 24;

/// How the start of a level went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StartOutcome {
    Moves,
    Misplaced,
    Stuck,
    Dies,
    Wins,
}

impl StartOutcome {
    pub fn of(level: &Arc<Level>, tuning: Tuning) -> Self {
        let far = tuning.body_width * level.scale();
        let mut game = Game::new(level.clone(), tuning, Backend::Engine);
        let moved = level
            .spawn()
            .map_or(0.0, |it| (it - game.player().position).norm());
        if moved > LEEWAY * game.player().size.y {
            return Self::Misplaced;
        }
        let mut stood = 0;
        for _ in 0..ticks(LANDING) {
            game.step(Input::default());
            match game.player().state {
                State::Dead => return Self::Dies,
                State::Won => return Self::Wins,
                State::Air => {}
                _ if stood == ticks(WALK) => break,
                _ => stood += 1,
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
            Self::Misplaced => "the spawn is far from where the player fits",
            Self::Stuck => "the player cannot move from the start",
            Self::Dies => "the player dies at the start",
            Self::Wins => "the player starts in the exit",
        })
    }
}

/// For each map whose start goes wrong, turns the roles that are to blame into offers, unless that
/// would spoil the start of another.
pub(super) fn mend_starts(guess: &mut Guess, maps: &[PathBuf], options: &LoadOptions) {
    let mut options = options.clone();
    options.keeps_sightings = true;
    let start = |guess: &Guess, map: &PathBuf| {
        let level = Level::load_with(map, &guess.added_to(options.clone()));
        let level = Arc::new(level.ok().filter(Level::has_footing)?);
        Some((StartOutcome::of(&level, guess.tuning()), level))
    };
    let goes_well = |guess: &Guess, map: &PathBuf| {
        start(guess, map).is_some_and(|it| it.0 == StartOutcome::Moves)
    };
    let (mut good, bad): (Vec<_>, Vec<_>) = maps.iter().partition(|it| goes_well(guess, it));
    for map in bad {
        let Some((outcome, level)) = start(guess, map) else {
            continue;
        };
        // Go back to the ground alone. If that is not enough, try it with one choice less.
        let mut ground = guess.clone();
        ground.scale = None;
        ground.roles.retain(Choice::shapes_ground);
        let mut starts = vec![ground.clone(); ground.roles.len().min(RETRIES) + 1];
        for (index, less) in starts[1..].iter_mut().enumerate() {
            less.roles.remove(index);
        }
        let has_spawn = |map: &&PathBuf| start(guess, map).is_some_and(|it| it.1.spawn().is_some());
        if outcome == StartOutcome::Misplaced && !good.iter().any(has_spawn) {
            ground.roles.extend(as_marker(&level));
            starts.insert(1, ground);
        }
        let name = map.file_name().unwrap_or_default();
        let why = format!("taken back, since in {name:?} {outcome}");
        let mended = (starts.into_iter().filter(|it| goes_well(it, map)))
            .map(|bare| restored(bare, guess, &why, |it| goes_well(it, map)))
            .find(|it| good.iter().all(|map| goes_well(it, map)));
        if let Some(mended) = mended {
            *guess = mended;
            good.push(map);
        }
    }
}

/// Adds to `bare` each part of `whole` with which the start still goes well. The spawn is first,
/// so that it stays and what harms the player there goes.
fn restored(mut bare: Guess, whole: &Guess, why: &str, is_good: impl Fn(&Guess) -> bool) -> Guess {
    let mut missing = whole.roles.clone();
    missing.retain(|it| bare.roles.iter().all(|kept| kept.word != it.word));
    sorting::sort_by_key(&mut missing, |it| it.role != Role::Spawn);
    for mut choice in missing {
        bare.roles.push(choice.clone());
        if !is_good(&bare) {
            bare.roles.pop();
            choice.why = why.to_owned();
            bare.offer(choice);
        }
    }
    let mut scaled = bare.clone();
    scaled.scale.clone_from(&whole.scale);
    if is_good(&scaled) { scaled } else { bare }
}

/// The choice that makes the level's spawn none. Some games place the player in code, and keep
/// its object in a corner of the map.
fn as_marker(level: &Level) -> Option<Choice> {
    let layer = level.remarks.spawns.first()?.1.layer;
    let spawn = seen(level).find(|it| it.role == Some(Role::Spawn))?;
    let word = match spawn.has_own_role {
        true => spawn.title()?.to_string(),
        false => Word::for_layers(&level.layers[layer].name).to_string(),
    };
    let (role, why) = (Role::Decor, "no player fits at this spawn".to_owned());
    Some(Choice { word, role, why })
}
