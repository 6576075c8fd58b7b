//! No sound, for the targets that `maudio` cannot be built for.

use super::cue::Cue;

pub(super) struct Speaker;

impl Speaker {
    pub fn open() -> Self {
        Self
    }

    pub fn cue(&mut self, _: Cue) {}

    pub fn keep_up(&mut self) {}
}
