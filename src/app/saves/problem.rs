//! What can go wrong with a saved file, in a player's words and in detail for stderr.

use std::io;

use super::shelf::Shelf;
use crate::project::words::{Word, Words};

/// Something to tell the player.
#[derive(Debug, PartialEq)]
pub(crate) enum News {
    /// Something cannot be saved for now.
    Waiting(String),
    /// A file was damaged or is too new. No later save makes that untrue.
    Trouble(String),
    /// All that was waiting has been saved.
    CaughtUp,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveProblem {
    #[error("cannot be read: {0}\n  help: make it readable; until then nothing is saved to it")]
    Unreadable(io::Error),
    #[error(
        "cannot be saved: {0}\n  help: check that there is room for it, and permission to write it"
    )]
    Unwritable(io::Error),
    #[error(
        "has format version {0}, from a newer version of the game, and is left alone\n  \
         help: update the game; until then nothing is saved to this file"
    )]
    Newer(u64),
    #[error(
        "is damaged: {damage}\n  help: it is kept as {aside}; mend it and rename it back, or carry on"
    )]
    SetAside {
        damage: serde_json::Error,
        aside: String,
    },
    #[error("is damaged: {damage}\n  help: it cannot be moved ({error}); nothing is saved to it")]
    Stuck {
        damage: serde_json::Error,
        error: io::Error,
    },
}

impl SaveProblem {
    /// Whether the write has begun, and only the next try will tell how it ended.
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Unwritable(error) if error.kind() == io::ErrorKind::WouldBlock)
    }

    pub fn news(&self, subject: Word, shelf: &Shelf, words: &Words) -> News {
        let notice = self.notice(&words[subject], shelf, words);
        match self {
            Self::Newer(_) | Self::SetAside { .. } => News::Trouble(notice),
            _ => News::Waiting(notice),
        }
    }

    /// For the screen. `subject` is what the file holds, such as "settings".
    pub fn notice(&self, subject: &str, shelf: &Shelf, words: &Words) -> String {
        let stopped = |word, error| words.with(word, &[&subject, &shelf.advice(error, words)]);
        match self {
            Self::Unwritable(error) => stopped(Word::CannotSave, error),
            Self::Unreadable(error) | Self::Stuck { error, .. } => stopped(Word::CannotLoad, error),
            Self::Newer(_) => words.with(Word::SaveIsNewer, &[&subject]),
            Self::SetAside { aside, .. } => words.with(Word::SaveIsDamaged, &[&subject, aside]),
        }
    }
}
