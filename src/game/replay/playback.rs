//! Feeds a replay to a game, and notices when the game no longer does what was recorded.

use std::sync::Arc;

use super::{Replay, ReplayEntry};
use crate::game::{Command, Game, Input};

/// A replay being played. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Arc<Replay>,
    entry: usize,
    /// The ticks played of that entry.
    within: u64,
    /// The ticks played in all.
    tick: usize,
    first_difference: Option<u64>,
}

impl Playback {
    pub(super) fn new(replay: Replay) -> Self {
        Self {
            replay: Arc::new(replay),
            entry: 0,
            within: 0,
            tick: 0,
            first_difference: None,
        }
    }

    /// The commands that are due before the next tick, and its input. It touches no game.
    pub(crate) fn next_tick(&mut self) -> Option<(Vec<Command>, Input)> {
        let mut commands = Vec::new();
        loop {
            match self.replay.entries.get(self.entry)? {
                ReplayEntry::Hold { ticks, input } if self.within < *ticks => {
                    self.within += 1;
                    self.tick += 1;
                    return Some((commands, *input));
                }
                ReplayEntry::Hold { .. } => {}
                ReplayEntry::Command(command) => commands.push(command.clone()),
            }
            (self.entry, self.within) = (self.entry + 1, 0);
        }
    }

    /// Compares the game, after the tick last given out, with the recording.
    pub(crate) fn verify(&mut self, game: &Game) {
        let mark = self.replay.marks.get(self.tick.wrapping_sub(1));
        if self.first_difference.is_none()
            && mark.is_some_and(|mark| !mark.matches(game.state_hash()))
        {
            self.first_difference = Some(self.tick as u64);
        }
    }

    /// Plays the next tick, with any command that was recorded before it.
    ///
    /// Gives that tick's input, or `None` at the end.
    pub fn step(&mut self, game: &mut Game) -> Option<Input> {
        let (commands, input) = self.next_tick()?;
        commands.iter().for_each(|command| game.apply(command));
        game.step(input);
        self.verify(game);
        Some(input)
    }

    /// Like `step`, but also adds the tick and its commands to `recording`.
    pub(crate) fn step_into(&mut self, game: &mut Game, recording: &mut Replay) -> Option<Input> {
        let (commands, input) = self.next_tick()?;
        commands
            .into_iter()
            .for_each(|command| recording.apply(game, command));
        recording.step(game, input);
        self.verify(game);
        Some(input)
    }

    /// The first tick after which the game's state was not the recorded one.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// The same, as a message.
    pub(crate) fn difference(&self) -> Option<String> {
        self.first_difference.map(|tick| {
            format!("the replay first differs from its recording at tick {tick}: the map, the tuning or the physics has changed")
        })
    }
}
