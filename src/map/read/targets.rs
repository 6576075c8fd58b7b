//! Joins each thing that has a `target` to the things that it names.

use std::collections::{BTreeMap, BTreeSet};

use super::MapReader;
use super::additions::Draft;
use crate::map::{BrokenLink, LinkFault, Property, fold};

/// What a `target` can call a thing.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Address {
    Id(u32),
    /// Folded, as a role's spelling is.
    Name(String),
}

impl Address {
    fn id(id: u32) -> Option<Self> {
        (id != 0).then_some(Self::Id(id))
    }

    fn name(name: &str) -> Option<Self> {
        (!name.is_empty()).then(|| Self::Name(fold(name)))
    }

    fn of_thing(draft: &Draft) -> impl Iterator<Item = Self> {
        let name = draft.cell_name.as_deref().unwrap_or(&draft.thing.name);
        Self::name(name).into_iter().chain(Self::id(draft.thing.id))
    }

    /// A string is a name before it is an id.
    fn in_target(target: &Property) -> impl Iterator<Item = Self> {
        let name = target.as_str().and_then(Self::name);
        name.into_iter().chain(target.as_id().and_then(Self::id))
    }
}

impl MapReader<'_> {
    /// Fills the level's circuits. Switches that have the same target share one.
    pub(super) fn connect_switches(&mut self) {
        let switches = |it: &Draft| it.thing.parts.is_switch() || it.target.is_some();
        if !self.drafts.iter().any(switches) {
            return;
        }
        let addresses = |draft: &Draft| match draft.thing.can_be_target() {
            true => Address::of_thing(draft).collect(),
            false => Vec::new(),
        };
        let addresses: Vec<_> = self.drafts.iter().map(addresses).collect();
        let mut targets = BTreeMap::<&Address, Vec<usize>>::new();
        for index in 0..self.level.things.len() {
            for address in &addresses[self.level.things.original_index(index)] {
                targets.entry(address).or_default().push(index);
            }
        }
        let in_map = self.addresses();
        let mut circuits = BTreeMap::new();
        // The cells of a layer share their fault, so it is told once.
        let mut told = BTreeSet::new();
        for Draft { thing, target, .. } in self.drafts.iter_mut().filter(|it| switches(it)) {
            let named: Vec<_> = target.iter().flat_map(Address::in_target).collect();
            if let Some((address, things)) = named.iter().find_map(|it| targets.get_key_value(it)) {
                thing.circuit = Some(*circuits.entry(address).or_insert_with(|| {
                    self.level.circuits.push(things.clone());
                    self.level.circuits.len() - 1
                }));
                continue;
            }
            let fault = match target {
                None => LinkFault::NoTarget,
                _ if named.iter().any(|it| in_map.contains(it)) => LinkFault::InertTarget,
                _ => LinkFault::UnknownTarget,
            };
            if told.insert((thing.layer, thing.id, thing.role, named)) {
                let (place, at) = (self.level.place_of(thing), Some(thing.bounds.centre()));
                let link = BrokenLink::new(fault, thing.role, target.as_ref(), place, at);
                self.level.remarks.broken_links.push(link);
            }
        }
    }

    /// Those of every object, layer and thing, whether or not it can be turned on.
    fn addresses(&self) -> BTreeSet<Address> {
        let ids = self.level.footholds.iter().map(|it| Address::id(it.0));
        let names = self.words.iter().filter(|word| word.0 == "name");
        let names = names.map(|word| Address::name(&word.1));
        let things = self.drafts.iter().flat_map(Address::of_thing);
        ids.chain(names).flatten().chain(things).collect()
    }
}
