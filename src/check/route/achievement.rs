//! What a state has achieved, wherever the player is: switches, hits, gains and what was made.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::game::{Entity, Game};
use crate::map::{Act, Thing};

/// The merit of a gain, where a hit on the way to a target has 1.
const GAIN_MERIT: u32 = 4;

pub(super) struct Achievement {
    /// A hash of each circuit's progress towards being on for good, of the gains, and of which
    /// exits, switches and pickups have been made.
    pub digest: u64,
    /// The seconds until the first switch goes off or gain ends.
    pub soonest: Option<f64>,
    /// A score for progress that distance does not show: hits on things that have a target, and
    /// gains.
    pub merit: u32,
}

/// Whether getting to a thing can win the level, or open the way.
pub(super) fn is_prize(thing: &Thing) -> bool {
    thing.parts.act == Act::Win || thing.circuit.is_some() || thing.gives.is_some()
}

impl Achievement {
    /// `needs` has, for each circuit, the most switches that any of its targets needs.
    ///
    /// The digest ignores which of a circuit's switches are on, or a layer of coins with one target
    /// would make a state of every subset. It also ignores a plate that only the player holds down.
    pub fn of(game: &Game, needs: &[usize]) -> Self {
        let things = &game.level().things;
        let (mut circuits, mut times) = (BTreeMap::<usize, Vec<_>>::new(), Vec::new());
        let mut note = |switch: Entity, steps_left: u32| {
            let thing = game.thing_of_switch(switch).map(|it| things.original(it));
            if let Some((thing, circuit)) = thing.and_then(|it| Some((it, it.circuit?))) {
                let hits = thing.parts.health - game.health_of(switch);
                circuits
                    .entry(circuit)
                    .or_default()
                    .push((steps_left, hits));
            }
        };
        for switch in game.switches_on() {
            let has_crate = || {
                let plate = game.state().bounds(switch).grown(2.0);
                game.awake_pieces()
                    .any(|it| it.is_crate() && it.touches(plate))
            };
            if game.state().parts(switch).act != Act::Hold || has_crate() {
                let time = game.time_left(switch);
                note(switch, time.is_some().into());
                times.extend(time);
            }
        }
        (game.wounded()).for_each(|it| note(it, 1 + game.health_of(it)));

        let (mut progress, mut merit) = (Vec::new(), 0);
        for (circuit, mut switches) in circuits {
            switches.sort_unstable();
            for (steps_left, hits) in switches.into_iter().take(needs[circuit]) {
                progress.push((circuit, steps_left));
                merit += hits;
            }
        }
        let gains = game.gains();
        times.extend(gains.iter().filter_map(|it| it.time_left));
        let gains = gains
            .iter()
            .map(|it| (&it.settings, it.time_left.is_some()));
        let gains = BTreeSet::from_iter(gains);
        let made = game.made_pieces().map(|it| it.thing());
        let made = BTreeSet::from_iter(made.filter(|&it| is_prize(things.original(it))));
        let mut digest = FxHasher::default();
        (progress, &gains, made).hash(&mut digest);
        Self {
            digest: digest.finish(),
            soonest: times.into_iter().reduce(f64::min),
            merit: merit + GAIN_MERIT * gains.len() as u32,
        }
    }
}
