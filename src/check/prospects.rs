//! What a level can come to hold in play: the copies that its makers make, and the tunings that
//! its pickups give.

use std::collections::BTreeSet;

use crate::map::{Act, Level, Thing};
use crate::tuning::Tuning;

/// How many copies of copies are followed. Makers may make each other for ever.
const MOST_GENERATIONS: usize = 64;

/// The indices of the originals that a thing makes, that those make, and so on.
pub(super) fn made_by<'a>(
    level: &'a Level,
    thing: &Thing,
) -> impl Iterator<Item = usize> + use<'a> {
    let next = |&it: &usize| Some(level.things.original(it).maker?.copies);
    std::iter::successors(thing.maker.map(|it| it.copies), next).take(MOST_GENERATIONS)
}

/// Whether a thing passes a test, or makes something that does.
pub(super) fn is_or_makes(level: &Level, thing: &Thing, test: impl Fn(&Thing) -> bool) -> bool {
    test(thing) || made_by(level, thing).any(|it| test(level.things.original(it)))
}

/// The indices of the things that win a level, and of those that make one.
pub(super) fn exits(level: &Level) -> impl Iterator<Item = usize> {
    (level.things).indices(|it| is_or_makes(level, it, |it| it.parts.act == Act::Win))
}

/// For each circuit, the things in play that are its switches or make them, in order.
pub(super) fn switches(level: &Level) -> Vec<Vec<usize>> {
    let (things, mut switches) = (&level.things, vec![Vec::new(); level.circuits.len()]);
    for index in things.indices(|it| is_or_makes(level, it, |it| it.circuit.is_some())) {
        let family = made_by(level, things.original(index)).chain([index]);
        for circuit in BTreeSet::from_iter(family.filter_map(|it| things.original(it).circuit)) {
            switches[circuit].push(index);
        }
    }
    switches
}

/// A tuning with what a pickup gives.
pub(super) fn with_gain(mut tuning: Tuning, settings: &str) -> Tuning {
    // The loader has refused any settings that cannot be read.
    _ = tuning.assign_all(settings);
    tuning
}

/// The tuning as it is, and then with each of the level's gains alone.
pub(super) fn tunings(level: &Level, tuning: &Tuning) -> Vec<Tuning> {
    let gains = level
        .things
        .originals()
        .iter()
        .filter_map(|it| it.gives.as_deref());
    let gained = BTreeSet::from_iter(gains)
        .into_iter()
        .map(|it| with_gain(*tuning, it));
    [*tuning].into_iter().chain(gained).collect()
}
