//! What can be skipped: for each key, lever and gain, a search that must not touch it.

use super::inquiry::Inquiry;
use crate::check::layout::Address;
use crate::check::route::{Patience, Playthrough, Quest, Sightings, Tape, Tour};
use crate::map::{Act, Thing};
use crate::parallel;
use crate::sorting;

/// The most things on the route for which a way round is sought. Those that are `required` go
/// first.
const MOST_SEARCHES: usize = 48;

/// How long each search goes on without getting nearer to anything, in ticks.
const PATIENCE: u64 = 8_000;

/// For a `required` thing: how long the search goes on without finding a new place, in ticks.
const PATIENCE_IF_REQUIRED: u64 = 20_000;

#[derive(Default)]
pub(crate) struct Skips {
    /// Each with a way that wins without it.
    pub skippable: Vec<(Address, Tape)>,
    /// The things that could not be skipped, in the route's order, each with the earlier things
    /// that were needed to reach it.
    pub needed: Vec<(Address, Vec<Address>)>,
}

fn is_asked_about(thing: &Thing) -> bool {
    let has_a_use = thing.circuit.is_some() || thing.gives.is_some() || thing.parts.is_required;
    thing.parts.can_be_required() && has_a_use
}

/// Searches for a way round each thing. Also returns the checkpoints that these searches reached,
/// with fewer keys and gains than the route had.
pub(super) fn find(inquiry: &Inquiry, route: &Playthrough) -> (Skips, Sightings) {
    let (layout, mut skips) = (inquiry.layout, Skips::default());
    let is_made =
        |it: &Address| !layout.original(*it).is_in_play && is_asked_about(layout.original(*it));
    let all = layout
        .those(is_asked_about)
        .into_iter()
        .chain(route.taken.keys().copied().filter(is_made));
    let (mut taken, passed): (Vec<_>, Vec<_>) = std::collections::BTreeSet::from_iter(all)
        .into_iter()
        .partition(|it| route.taken.contains_key(it));
    let whole = route.tape_to(route.inputs.len());
    skips
        .skippable
        .extend(passed.into_iter().map(|it| (it, whole.clone())));
    sorting::sort_by_key(&mut taken, |it| {
        (!layout.original(*it).parts.is_required, route.taken[it])
    });
    taken.truncate(MOST_SEARCHES);
    sorting::sort_by_key(&mut taken, |it| route.taken[it]);

    let checkpoints = layout.those(|it| it.parts.act == Act::Save);
    let search = |&thing: &Address| {
        let tick = route.taken[&thing];
        let mut tour = Tour::new(Quest {
            shunned: Some(thing),
            ..Quest::new(layout)
        });
        tour.start_along(
            route,
            0..route.cuts.partition_point(|it| it.tick < tick),
            |_| {},
        );
        let is_later =
            |it: &Address| *it != thing && route.taken.get(it).is_none_or(|&it| it >= tick);
        tour.want(checkpoints.iter().chain(&taken).copied().filter(is_later));
        let patience = match layout.original(thing).parts.is_required {
            true => Patience::ForPlaces(PATIENCE_IF_REQUIRED),
            false => Patience::ForProgress(PATIENCE),
        };
        inquiry.seek(&mut tour, patience, |it| it.end.is_some() && it.has_all());
        let beyond = taken
            .iter()
            .copied()
            .filter(|it| is_later(it) && !tour.touched.contains(it));
        (
            Vec::from_iter(beyond),
            tour.end.map(|it| it.0),
            tour.sightings,
        )
    };
    let results = parallel::map(&taken, search);

    let (mut sightings, mut gates) = (Sightings::default(), Vec::<(Address, Vec<Address>)>::new());
    for (&thing, (beyond, win, seen)) in taken.iter().zip(results) {
        sightings.merge(seen);
        if let Some(tape) = win {
            skips.skippable.push((thing, tape));
            continue;
        }
        let after = gates
            .iter()
            .filter(|it| it.1.contains(&thing))
            .map(|it| it.0);
        skips.needed.push((thing, after.collect()));
        gates.push((thing, beyond));
    }
    sorting::sort_by_key(&mut skips.skippable, |it| {
        (!layout.original(it.0).parts.is_required, it.0)
    });
    (skips, sightings)
}

impl Skips {
    /// The needed things, grouped in steps. Each thing depends on one in the step before its own.
    pub fn order(&self) -> Vec<Vec<Address>> {
        let mut steps = Vec::<Vec<Address>>::new();
        for (thing, after) in &self.needed {
            let last = steps
                .iter()
                .rposition(|step| step.iter().any(|it| after.contains(it)));
            let own = last.map_or(0, |it| it + 1);
            steps.resize(steps.len().max(own + 1), Vec::new());
            steps[own].push(*thing);
        }
        steps
    }
}
