//! Counts the ticks for which a thing has travelled.

#[derive(Clone, Copy, Debug)]
pub(super) struct Stopwatch {
    /// What it read when it was last started.
    banked: u64,
    started: u64,
    stopped: Option<u64>,
}

impl Stopwatch {
    pub fn running_since(started: u64) -> Self {
        Self {
            banked: 0,
            started,
            stopped: None,
        }
    }

    pub fn stopped_at(reading: u64) -> Self {
        Self {
            banked: reading,
            started: 0,
            stopped: Some(0),
        }
    }

    /// What it reads in a tick that is at most one from the present.
    pub fn at(self, tick: u64) -> u64 {
        let until = self.stopped.map_or(tick, |stopped| stopped.min(tick));
        self.banked + until.saturating_sub(self.started)
    }

    /// Started or stopped at the end of a tick.
    pub fn set(self, runs: bool, tick: u64) -> Self {
        match runs {
            true => Self {
                banked: self.at(tick),
                ..Self::running_since(tick)
            },
            false => Self {
                stopped: self.stopped.or(Some(tick)),
                ..self
            },
        }
    }
}
