//! Queries and changes that only the playtester uses, on its own copies of a game.

use super::{Game, Input, Life};
use crate::map::Level;

impl Game {
    /// Ends the game here, as a win or as a death.
    pub(crate) fn conclude(&mut self, has_won: bool) {
        self.life = match has_won {
            true => Life::Won,
            false => Life::Dead { ticks_left: 1 },
        };
    }

    /// Cuts this many ticks from every lever's and gain's time that starts from now on, as if the
    /// player were so much later.
    pub(crate) fn hurry(&mut self, ticks: u32) {
        self.lateness = ticks;
    }

    /// The tick at which a timer of `ticks` ends if it starts now, less any `hurry`.
    pub(super) fn deadline(&self, ticks: u32) -> u64 {
        self.tick() + u64::from(ticks.saturating_sub(self.lateness).max(1))
    }

    /// Whether a lever's or a gain's time is running, in any room.
    pub(crate) fn has_deadline(&self) -> bool {
        self.gains.iter().any(|it| it.until.is_some())
            || self.rooms_entered().any(|(_, state, switches)| {
                let mut timers = switches.timers.iter();
                timers.any(|(&it, &due)| due > self.tick() && state.parts(it).is_switch())
            })
    }

    /// The buttons of the last tick.
    pub(crate) fn held(&self) -> Input {
        self.held
    }

    /// The room and the number of the checkpoint that a death leads to, unless that is the start.
    pub(crate) fn last_checkpoint(&self) -> Option<(&Level, usize)> {
        let room = self.checkpoint.room.as_ref()?;
        Some((room.level(), self.checkpoint.entity?.number()))
    }

    /// Each circuit of each room that has switches on, or on `for_good`, and how many.
    pub(crate) fn lit_circuits(
        &self,
        for_good: bool,
    ) -> impl Iterator<Item = (&Level, usize, u32)> {
        self.rooms_entered().flat_map(move |(room, _, switches)| {
            let lit = if for_good {
                &switches.lasting
            } else {
                &switches.now
            };
            (lit.circuits.iter()).map(move |(&circuit, &count)| (room, circuit, count))
        })
    }
}
