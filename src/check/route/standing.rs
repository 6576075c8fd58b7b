//! A player's standing, meaning their gains and switches in the whole level, and the weakest
//! standings with which each checkpoint has been reached.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::tape::Tape;
use crate::check::layout::{Address, Layout};
use crate::game::Game;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing {
    gains: BTreeSet<Arc<str>>,
    /// How many switches of each circuit are on, up to the most that count.
    circuits: BTreeMap<Address, u32>,
    /// Those of them that may have closed a way.
    obstructions: Vec<Address>,
}

impl Standing {
    /// With `for_good`, only what outlasts a death.
    pub fn of(game: &Game, layout: &Layout, for_good: bool) -> Self {
        let gains = game
            .gains()
            .into_iter()
            .filter(|it| !for_good || it.time_left.is_none());
        let wiring = |(room, circuit): Address| &layout.wiring[room][circuit];
        let circuits = game
            .lit_circuits(for_good)
            .filter_map(|(room, circuit, count)| {
                let address = (layout.number_of(room)?, circuit);
                Some((address, count.min(wiring(address).needs)))
            });
        let circuits = BTreeMap::from_iter(circuits);
        Self {
            gains: gains.map(|it| it.settings).collect(),
            obstructions: circuits
                .keys()
                .copied()
                .filter(|&it| wiring(it).obstructs)
                .collect(),
            circuits,
        }
    }

    /// Whether this standing opens every route that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.covers_but(other, |_| false)
    }

    /// The same, but for the circuits that no longer matter.
    pub fn covers_but(&self, other: &Self, is_spent: impl Fn(&Address) -> bool) -> bool {
        self.gains.is_superset(&other.gains)
            && self.obstructions == other.obstructions
            && (other.circuits.iter())
                .all(|(it, count)| self.circuits.get(it) >= Some(count) || is_spent(it))
    }

    /// How much has been achieved.
    pub fn merit(&self) -> i64 {
        let switches: u32 = self.circuits.values().map(|&it| it.min(4)).sum();
        2 * self.gains.len() as i64 + i64::from(switches)
    }
}

/// A state that a player can come to.
pub(crate) struct Sighting {
    standing: Standing,
    pub tape: Tape,
    pub game: Game,
}

/// For each checkpoint, or `None` for the start, the states seen with it whose standings are
/// minimal.
#[derive(Default)]
pub(crate) struct Sightings(pub BTreeMap<Option<Address>, Vec<Sighting>>);

impl Sightings {
    pub(super) fn note(&mut self, layout: &Layout, tape: &Tape, game: &Game) {
        let checkpoint = game.last_checkpoint();
        let checkpoint = checkpoint.and_then(|(room, it)| Some((layout.number_of(room)?, it)));
        let standing = Standing::of(game, layout, true);
        self.add(
            checkpoint,
            Sighting {
                standing,
                tape: tape.clone(),
                game: game.clone(),
            },
        );
    }

    /// Whether some state here at this checkpoint covers the standing of one of `other`'s states
    /// there.
    pub fn matches(&self, other: &Self, checkpoint: &Option<Address>) -> bool {
        let [own, others] = [self, other].map(|it| it.0.get(checkpoint).into_iter().flatten());
        (own.into_iter()).any(|own| others.clone().any(|it| own.standing.covers(&it.standing)))
    }

    pub fn merge(&mut self, other: Self) {
        for (checkpoint, all) in other.0 {
            all.into_iter().for_each(|it| self.add(checkpoint, it));
        }
    }

    fn add(&mut self, checkpoint: Option<Address>, new: Sighting) {
        let least = self.0.entry(checkpoint).or_default();
        if !least.iter().any(|it| new.standing.covers(&it.standing)) {
            least.retain(|it| !it.standing.covers(&new.standing));
            least.push(new);
        }
    }
}
