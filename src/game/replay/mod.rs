//! Inputs and recordings: one format, to which a recording adds what it needs to play back.

mod command_text;
mod playback;
mod text;

pub use playback::Playback;
pub use text::ReplayError;
pub(crate) use text::{parse_player_scale, parse_point};

use std::sync::Arc;

use super::{Backend, Command, Game, Input};
use crate::geometry::Point;
use crate::map::Level;
use crate::tuning::Tuning;

/// A run's inputs. `FromStr` reads the text format and `Display` writes it.
///
/// ```text
/// 30            # stand
/// 45 right
/// 20 right jump
/// ```
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub(crate) header: ReplayHeader,
    entries: Vec<ReplayEntry>,
    /// What the state was after each tick, from tick 1, as far as it was recorded.
    marks: Vec<Mark>,
}

/// How a recording's game began.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReplayHeader {
    /// The map's path, for information only: the map to play is always named on the command line.
    map: String,
    /// Whether it has a `format` line, and so says all that the game began with.
    pub is_recorded: bool,
    /// The roles of the project and of the `--role` flags, as `NAME=ROLE`.
    pub roles: Vec<String>,
    /// The `player_scale` from the project or the command line, if that overrode the map's own.
    pub player_scale: Option<f64>,
    pub physics: Backend,
    pub tuning: Tuning,
    pub spawn: Option<Point>,
}

#[derive(Clone, Debug)]
enum ReplayEntry {
    Hold { ticks: u64, input: Input },
    Command(Command),
}

/// A tick's state hash. A file stores a whole hash once a second, and a one-byte digest for each
/// tick between.
#[derive(Clone, Copy, Debug)]
enum Mark {
    Whole(u64),
    Byte(u8),
}

impl Mark {
    fn byte(self) -> u8 {
        match self {
            Self::Whole(hash) => hash
                .to_le_bytes()
                .into_iter()
                .fold(0, |all, byte| all ^ byte),
            Self::Byte(byte) => byte,
        }
    }

    fn matches(self, hash: u64) -> bool {
        match self {
            Self::Whole(whole) => whole == hash,
            Self::Byte(byte) => byte == Self::Whole(hash).byte(),
        }
    }
}

impl Replay {
    /// An empty recording of a game that has not ticked yet.
    pub fn of(game: &Game) -> Self {
        let level = game.level();
        let roles = level.source.roles.iter();
        let header = ReplayHeader {
            map: level.entry().display().to_string(),
            roles: roles.map(|(name, role)| format!("{name}={role}")).collect(),
            is_recorded: true,
            player_scale: level.source.given_scale,
            physics: game.backend,
            tuning: game.tuning.within_limits(),
            spawn: game.chosen_spawn,
        };
        Self {
            header,
            ..Self::default()
        }
    }

    /// Steps the game and records the tick, with any command that was given before it.
    pub fn step(&mut self, game: &mut Game, input: Input) {
        self.take_commands(game);
        game.step(input);
        self.hold(1, input);
        self.marks.push(Mark::Whole(game.state_hash()));
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        let ticks = |entry: &ReplayEntry| match entry {
            ReplayEntry::Hold { ticks, .. } => *ticks,
            ReplayEntry::Command(_) => 0,
        };
        self.entries.iter().map(ticks).sum()
    }

    fn hold(&mut self, ticks: u64, input: Input) {
        match self.entries.last_mut() {
            Some(ReplayEntry::Hold {
                ticks: so_far,
                input: held,
            }) if *held == input => *so_far += ticks,
            _ if ticks > 0 => self.entries.push(ReplayEntry::Hold { ticks, input }),
            _ => {}
        }
    }

    /// Gives the command to the game and records it.
    pub(crate) fn apply(&mut self, game: &mut Game, command: Command) {
        game.apply(&command);
        self.take_commands(game);
    }

    fn take_commands(&mut self, game: &mut Game) {
        self.entries
            .extend(game.commands.drain(..).map(ReplayEntry::Command));
    }

    /// Forgets all that came after this tick's step, for a rewind.
    pub(crate) fn truncate(&mut self, tick: u64) {
        let mut left = tick;
        self.entries.retain_mut(|entry| {
            let is_kept = left > 0;
            if let ReplayEntry::Hold { ticks, .. } = entry {
                *ticks = left.min(*ticks);
                left -= *ticks;
            }
            is_kept
        });
        self.marks.truncate(tick as usize);
    }

    /// Writes the file atomically.
    pub(crate) fn save(&self, path: &std::path::Path) -> std::io::Result<()> {
        crate::atomic::write(path, self.to_string().as_bytes())
    }

    /// A game that starts as the recording did: with its physics, tuning and spawn.
    pub fn start(&self, level: Arc<Level>) -> Game {
        let mut game = Game::new(level, self.header.tuning, self.header.physics);
        if let Some(soles) = self.header.spawn {
            game.spawn_at(soles);
        }
        game
    }

    /// Plays it from the first tick.
    pub fn playback(self) -> Playback {
        Playback::new(self)
    }
}
