//! Remembers the last minute, as some of its states and all the input in between.
//!
//! A state is kept every half second while they fit in the budget. Past it the older ones are
//! thinned out, so that a far rewind plays more ticks again, and only then is the minute cut short.

use super::moment::Moment;
use crate::game::{Command, Input};

/// Ticks from one kept state to the next, before any thinning.
const STRETCH: usize = 30;
/// The most ticks between two kept states, which is the most that one rewind plays again.
const LONGEST_STRETCH: usize = 600;
/// The ticks remembered: a minute.
const REACH: u64 = 3600;
/// The memory that the kept states may take, in bytes.
pub(super) const BUDGET: usize = 128 << 20;
/// So many states are kept whatever their size. They span `LONGEST_STRETCH` at least.
const FEWEST: usize = 3;

struct Stretch {
    /// As a tick left it, before any change.
    start: Moment,
    /// The estimated size of `start`.
    bytes: usize,
    /// Each tick's input, with the changes that came before it.
    ticks: Vec<(Vec<Command>, Input)>,
}

impl Stretch {
    fn new(start: Moment) -> Self {
        Self {
            bytes: start.bytes(),
            start,
            ticks: Vec::new(),
        }
    }

    fn first_tick(&self) -> u64 {
        self.start.game.tick()
    }
}

pub(super) struct History {
    /// Oldest first. There is at least one.
    stretches: Vec<Stretch>,
    /// The changes since the last tick.
    pending: Vec<Command>,
}

impl History {
    pub fn new(start: Moment) -> Self {
        Self {
            stretches: vec![Stretch::new(start)],
            pending: Vec::new(),
        }
    }

    fn last(&mut self) -> &mut Stretch {
        self.stretches.last_mut().expect("one is always kept")
    }

    pub fn note(&mut self, change: Command) {
        self.pending.push(change);
    }

    /// Notes the tick that led to `now`.
    pub fn push(&mut self, input: Input, now: &Moment) {
        let changes = std::mem::take(&mut self.pending);
        self.last().ticks.push((changes, input));
        if self.last().ticks.len() < STRETCH {
            return;
        }
        let is_out_of_reach = |kept: &Stretch| kept.first_tick() + REACH <= now.game.tick();
        while self.stretches.get(1).is_some_and(is_out_of_reach) {
            self.stretches.remove(0);
        }
        // Room is made first, so that the copy can take the memory that has been freed.
        let bytes = now.bytes();
        while !self.has_room(1, bytes) {
            self.thin(now.game.tick());
        }
        self.stretches.push(Stretch::new(now.clone()));
    }

    /// The estimated size of the kept states.
    pub fn bytes(&self) -> usize {
        self.stretches.iter().map(|kept| kept.bytes).sum()
    }

    /// Whether so many more states of this size may be kept.
    fn has_room(&self, states: usize, bytes: usize) -> bool {
        self.stretches.len() + states <= FEWEST || self.bytes() + states * bytes <= BUDGET
    }

    /// Drops the state that leaves the smallest gap for its age, or the oldest if every gap
    /// would be too long.
    fn thin(&mut self, now: u64) {
        let gaps = (self.stretches.windows(2).zip(1..)).filter_map(|(pair, index)| {
            let gap = pair[0].ticks.len() + pair[1].ticks.len();
            let age = now - pair[1].first_tick();
            (gap <= LONGEST_STRETCH).then_some((gap as f64 / age as f64, index))
        });
        match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, index)) => {
                let dropped = self.stretches.remove(index);
                self.stretches[index - 1].ticks.extend(dropped.ticks);
            }
            None => drop(self.stretches.remove(0)),
        }
    }

    /// The earliest tick that can be gone back to.
    pub fn earliest(&self) -> u64 {
        self.stretches[0].first_tick()
    }

    /// Goes back to a tick no earlier than that, and forgets all after it.
    pub fn back_to(&mut self, tick: u64) -> Moment {
        self.pending.clear();
        self.stretches.retain(|kept| kept.first_tick() <= tick);
        let last = self.last();
        let mut ticks = std::mem::take(&mut last.ticks);
        ticks.truncate((tick - last.first_tick()) as usize);
        let (mut now, bytes) = (last.start.clone(), last.bytes);
        for (changes, input) in ticks {
            play_again(&mut now, &changes, input);
            self.last().ticks.push((changes, input));
            // A held rewind will go on back from here, so keep states 1, 2, 4 and so on stretches
            // before the target tick. The nearest have the first claim on memory.
            let left = (tick - now.game.tick()) as usize;
            if left.is_multiple_of(STRETCH)
                && (left / STRETCH).is_power_of_two()
                && self.has_room((left / STRETCH).ilog2() as usize + 1, bytes)
            {
                self.stretches.push(Stretch::new(now.clone()));
            }
        }
        now
    }
}

fn play_again(now: &mut Moment, changes: &[Command], input: Input) {
    if now.playback.as_mut().and_then(|p| p.next_tick()).is_none() {
        now.playback = None;
    }
    for change in changes {
        let former = now.game.backend();
        now.game.apply(change);
        now.echo(change, former);
    }
    now.game.step(input);
    now.catch_up(input);
}
