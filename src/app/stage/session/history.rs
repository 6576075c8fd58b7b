//! Remembers the last minute, as a state every half second and the input in between.

use std::collections::VecDeque;

use super::Moment;
use crate::game::{Change, Input};

/// Ticks from one kept state to the next. A rewind plays up to this many again.
const STRETCH: usize = 30;
/// The stretches kept: a full minute, and the one being filled.
const STRETCHES: usize = 121;

struct Stretch {
    /// As a tick left it, before any change.
    start: Moment,
    /// Each tick's input, with the changes that came before it.
    ticks: Vec<(Vec<Change>, Input)>,
}

pub(super) struct History {
    /// There is at least one.
    stretches: VecDeque<Stretch>,
    /// The changes since the last tick.
    pending: Vec<Change>,
}

impl History {
    pub fn new(start: Moment) -> Self {
        let ticks = Vec::new();
        Self {
            stretches: [Stretch { start, ticks }].into(),
            pending: Vec::new(),
        }
    }

    fn last(&mut self) -> &mut Stretch {
        self.stretches.back_mut().expect("one is always kept")
    }

    pub fn note(&mut self, change: Change) {
        self.pending.push(change);
    }

    /// Notes the tick that led to `now`.
    pub fn push(&mut self, input: Input, now: &Moment) {
        let changes = std::mem::take(&mut self.pending);
        self.last().ticks.push((changes, input));
        if self.last().ticks.len() == STRETCH {
            if self.stretches.len() == STRETCHES {
                self.stretches.pop_front();
            }
            let (start, ticks) = (now.clone(), Vec::new());
            self.stretches.push_back(Stretch { start, ticks });
        }
    }

    /// The earliest tick that can be gone back to.
    pub fn earliest(&self) -> u64 {
        self.stretches[0].start.game.tick()
    }

    /// Goes back to a tick no earlier than that, and forgets all after it.
    pub fn back_to(&mut self, tick: u64) -> Moment {
        self.pending.clear();
        self.stretches.retain(|kept| kept.start.game.tick() <= tick);
        let Stretch { start, ticks } = self.last();
        ticks.truncate((tick - start.game.tick()) as usize);
        let mut now = start.clone();
        for (changes, input) in ticks {
            if now.playback.as_mut().and_then(|p| p.next_tick()).is_none() {
                now.playback = None;
            }
            for change in changes {
                let former = now.game.backend();
                now.game.apply(change);
                now.echo(change, former);
            }
            now.game.step(*input);
            now.catch_up(*input);
        }
        now
    }
}
