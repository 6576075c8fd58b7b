//! What a level's view is made from.

use std::path::PathBuf;

use crate::game::{Backend, Game, Playback};
use crate::map::Level;
use crate::tuning::Tuning;

/// How to read a level and its tuning again when their files are saved.
pub(crate) struct Source {
    pub level: Box<dyn Fn() -> anyhow::Result<Level>>,
    pub tuning: Box<dyn Fn() -> anyhow::Result<Tuning>>,
    pub tuning_file: Option<PathBuf>,
}

pub(crate) struct Setup {
    /// Before its first tick.
    pub game: Game,
    pub ghost: Option<Backend>,
    pub playback: Option<Playback>,
    /// The file to record a replay in.
    pub record: Option<PathBuf>,
    pub source: Option<Source>,
    /// The file that the tuning panel offers to save in.
    pub tuning_file: Option<PathBuf>,
    /// Words to show at the start.
    pub greeting: Vec<String>,
    /// Whether it plays behind the title, without words.
    pub backdrop: bool,
    /// Whether a win is saved. If so, the lab is off until it is asked for.
    pub keeps_records: bool,
    /// Whether it is a game's lab, which is there for comparing jumps.
    pub is_lab: bool,
}

impl Setup {
    /// A game to be played by hand, with nothing else.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            ghost: None,
            playback: None,
            record: None,
            source: None,
            tuning_file: None,
            greeting: Vec::new(),
            backdrop: false,
            keeps_records: false,
            is_lab: false,
        }
    }
}
