//! One sitting at a level: the game, with its ghost, rewind, playback and recording.
//! It needs no window.

mod history;
mod moment;
#[cfg(test)]
pub(super) mod tests;

use std::hash::Hasher;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::setup::Setup;
use crate::game::{Backend, Command, Game, Input, Playback, Replay, State};
use crate::geometry::{Point, Vector};
use crate::map::Level;
use crate::tuning::Tuning;
use history::History;
pub(super) use moment::{Ghost, Moment, Sample, TRAIL};

/// The longest run whose path is kept for a best-run ghost, in ticks: an hour.
const LONGEST_PATH: usize = 60 * 60 * 60;

struct Recording {
    replay: Replay,
    file: PathBuf,
    /// Whether the file holds a win, which only another win replaces.
    holds_a_win: bool,
}

pub(super) struct Session {
    pub now: Moment,
    /// Where the soles were at each tick, and what the player was doing.
    pub path: Vec<(Point, State)>,
    /// Whether anything but the player's own play has shaped this run.
    pub assisted: bool,
    /// The tuning that the level's files and the flags give, which the panel's changes differ from.
    pub own_tuning: Tuning,
    /// Whether the user has swapped or tuned, which then overrides a replay.
    meddled: bool,
    /// The game before its first tick, and the replay to play from there.
    start: (Game, Option<Playback>),
    history: History,
    recording: Option<Recording>,
    /// The run that is waiting for this one to end, if this one is a trial.
    interrupted: Option<Box<Session>>,
}

impl Session {
    pub fn new(setup: &Setup) -> Self {
        let game = &setup.game;
        let now = Moment {
            game: game.clone(),
            ghost: setup.ghost.map(|backend| Ghost::new(game, backend, false)),
            playback: setup.playback.clone(),
            trail: Default::default(),
        };
        Self {
            path: vec![footprint(game)],
            assisted: setup.playback.is_some(),
            own_tuning: *game.tuning(),
            meddled: false,
            start: (game.clone(), setup.playback.clone()),
            history: History::new(now.clone()),
            recording: setup.record.clone().map(|file| Recording {
                replay: Replay::of(game),
                file,
                holds_a_win: false,
            }),
            interrupted: None,
            now,
        }
    }

    pub fn game(&self) -> &Game {
        &self.now.game
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Plays a tick of the replay, or else of the player's own input.
    pub fn step(&mut self, own: Input) {
        let input = match self.now.playback.as_mut().and_then(Playback::next_tick) {
            Some((changes, input)) => {
                changes.into_iter().for_each(|change| self.apply(change));
                input
            }
            None => {
                self.now.playback = None;
                own
            }
        };
        match &mut self.recording {
            Some(recording) => recording.replay.step(&mut self.now.game, input),
            None => self.now.game.step(input),
        }
        self.now.catch_up(input);
        self.history.push(input, &self.now);
        if self.path.len() < LONGEST_PATH {
            self.path.push(footprint(&self.now.game));
        }
    }

    pub fn apply(&mut self, change: Command) {
        let former = self.game().backend();
        match &mut self.recording {
            Some(recording) => recording.replay.apply(&mut self.now.game, change.clone()),
            None => self.now.game.apply(&change),
        }
        self.now.echo(&change, former);
        self.assisted |= !matches!(change, Command::Retry | Command::Reset | Command::Spare(_));
        self.history.note(change);
    }

    pub fn retune(&mut self, tuning: Tuning) {
        if tuning != *self.game().tuning() {
            self.meddled = true;
            self.apply(Command::Tuning(Box::new(tuning)));
        }
    }

    /// Takes the tuning that the level's files give now.
    pub fn reload_tuning(&mut self, tuning: Tuning) {
        self.own_tuning = tuning;
        self.retune(tuning);
    }

    /// The keys whose values are not the level's own.
    pub fn changed_keys(&self) -> Vec<&'static str> {
        match *self.game().tuning() {
            tuning if tuning == self.own_tuning => Vec::new(),
            tuning => tuning.keys_unlike(self.own_tuning),
        }
    }

    /// Sets the run aside, or drops the last trial, to play another game that is not recorded.
    pub fn begin_trial(&mut self, game: Game) {
        self.end_trial();
        self.assisted = true;
        let run = std::mem::replace(self, Self::new(&Setup::new(game)));
        (self.assisted, self.own_tuning) = (true, run.own_tuning);
        self.interrupted = Some(Box::new(run));
    }

    /// Goes on with the run that was set aside, if one was.
    pub fn end_trial(&mut self) {
        if let Some(run) = self.interrupted.take() {
            *self = *run;
        }
    }

    /// The run itself, even while a trial has interrupted it.
    pub fn run(&mut self) -> &mut Self {
        match self.interrupted {
            Some(ref mut run) => run,
            None => self,
        }
    }

    pub fn swap(&mut self, backend: Backend) {
        if backend != self.game().backend() {
            self.meddled = true;
            self.apply(Command::Physics(backend));
        }
    }

    /// Starts a ghost from where the player is, or ends it.
    pub fn haunt(&mut self, backend: Option<Backend>) {
        let free = self.now.ghost.as_ref().is_some_and(|ghost| ghost.free);
        self.now.ghost = backend.map(|backend| Ghost::new(self.game(), backend, free));
    }

    /// Goes back by up to so many ticks, as far as is remembered.
    pub fn rewind(&mut self, ticks: u64) {
        let tick = (self.game().tick().saturating_sub(ticks)).max(self.history.earliest());
        if tick == self.game().tick() {
            return;
        }
        if let Some(recording) = &mut self.recording {
            recording.replay.truncate(tick);
        }
        self.path.truncate(tick as usize + 1);
        self.assisted = true;
        let earlier = self.history.back_to(tick);
        self.return_to(earlier);
    }

    /// Starts the level again, with the physics, tuning and ghost that are in use.
    pub fn restart(&mut self) {
        let first = self.reset();
        self.return_to(first);
    }

    /// Starts the level again, as it first began.
    pub fn start_over(&mut self) {
        self.now = self.reset();
        self.meddled = false;
    }

    /// Forgets the run and begins a new recording. Gives the first moment.
    fn reset(&mut self) -> Moment {
        let (start, playback) = &mut self.start;
        if !Arc::ptr_eq(start.first_room(), self.now.game.first_room()) {
            *start = Replay::of(start).start(Arc::clone(self.now.game.first_room()));
        }
        if let Some(recording) = &mut self.recording {
            recording.replay = Replay::of(start);
        }
        let first = Moment {
            game: start.clone(),
            ghost: None,
            playback: playback.clone(),
            trail: Default::default(),
        };
        self.path = vec![footprint(start)];
        self.assisted = playback.is_some();
        self.history = History::new(first.clone());
        first
    }

    /// Goes to an earlier moment, but keeps the physics, tuning and ghost that the user has
    /// chosen since: people go back to try the same jump with a change.
    fn return_to(&mut self, earlier: Moment) {
        let left = std::mem::replace(&mut self.now, earlier);
        if self.meddled || self.now.playback.is_none() {
            self.swap(left.game.backend());
            self.retune(*left.game.tuning());
        }
        let kind = |ghost: &Option<Ghost>| ghost.as_ref().map(|it| (it.game.backend(), it.free));
        if kind(&self.now.ghost) != kind(&left.ghost) {
            let anew = |(backend, free)| Ghost::new(self.game(), backend, free);
            self.now.ghost = kind(&left.ghost).map(anew);
        }
    }

    /// Swaps in an edited level. There is no rewinding to before the edit.
    pub fn reload(&mut self, level: Arc<Level>) {
        self.now.game.reload(level);
        self.haunt(self.now.ghost.as_ref().map(|ghost| ghost.game.backend()));
        self.history = History::new(self.now.clone());
        self.assisted = true;
    }

    /// Writes the recording, and gives its file if it did.
    pub fn save(&mut self) -> anyhow::Result<Option<PathBuf>> {
        // A page has no files.
        if cfg!(target_arch = "wasm32") {
            return Ok(None);
        }
        let won = self.now.is_won();
        let Some(recording) = self.recording.as_mut().filter(|it| won || !it.holds_a_win) else {
            return Ok(None);
        };
        let Recording { replay, file, .. } = recording;
        (replay.save(file))
            .with_context(|| format!("{}: cannot save the replay", file.display()))?;
        recording.holds_a_win = won;
        Ok(Some(recording.file.clone()))
    }
}

fn footprint(game: &Game) -> (Point, State) {
    let player = game.player();
    (player.position + stretch_of(game), player.state)
}

/// The offset added to positions in a run's path. Each room but the first gets its own distant
/// range of x, from a hash of its name, so that the best run's figure shows only in its own room.
pub(super) fn stretch_of(game: &Game) -> Vector {
    const STRETCH: f64 = (1 << 24) as f64;
    let mut name = fnv::FnvHasher::default();
    let path = &game.level().source.path;
    name.write(
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .as_bytes(),
    );
    let is_other = !Arc::ptr_eq(game.level(), game.first_room());
    Vector::x() * f64::from(is_other) * (1 + name.finish() % 65_521) as f64 * STRETCH
}
