//! Joins each thing to those that its `target` names, and to the one that it `makes`.

use std::collections::{BTreeMap, BTreeSet};

use super::MapReader;
use super::additions::Draft;
use super::address::{Address, Wanted};
use crate::map::{Body, BrokenLink, LinkFault, Property, Thing};

fn addresses_of(draft: &Draft) -> Vec<Address> {
    let name = draft.cell_name.as_deref().unwrap_or(&draft.thing.name);
    Address::of(name, draft.thing.id).collect()
}

fn named_by(property: &Option<Property>) -> Vec<Address> {
    property.iter().flat_map(Address::in_property).collect()
}

/// Whether being turned on makes a thing open, travel or blow.
fn is_machine(thing: &Thing) -> bool {
    !thing.appears() || matches!(thing.parts.body, Body::Wind(_))
}

impl MapReader<'_> {
    /// The names of the cells that are machines. Nothing else answers to those, or a target that
    /// names a layer for its gates would take away the ground that is painted with them.
    fn painted_machines(&self) -> BTreeSet<Address> {
        let cells = self
            .drafts
            .iter()
            .filter(|it| it.cell_name.is_some() && is_machine(&it.thing));
        cells.flat_map(addresses_of).collect()
    }

    /// What the links name that is no thing yet, such as a hazard that stays still. The map must be
    /// read again for those to become things.
    pub(super) fn wanted(&self) -> Wanted {
        if self
            .drafts
            .iter()
            .all(|it| it.target.is_none() && it.makes.is_none())
        {
            return Wanted::default();
        }
        let unmet = |link: fn(&Draft) -> &Option<Property>| -> BTreeSet<_> {
            let named = self.drafts.iter().flat_map(|it| named_by(link(it)));
            named.filter(|it| self.not_things.contains(it)).collect()
        };
        Wanted {
            targets: &unmet(|it| &it.target) - &self.painted_machines(),
            originals: unmet(|it| &it.makes),
        }
    }

    pub(super) fn connect(&mut self) {
        let links =
            |it: &Draft| it.thing.parts.is_switch() || it.target.is_some() || it.makes.is_some();
        if self.drafts.iter().any(links) {
            let addresses: Vec<_> = self.drafts.iter().map(addresses_of).collect();
            let mut things = BTreeMap::<&Address, Vec<usize>>::new();
            for index in 0..self.level.things.len() {
                for address in &addresses[self.level.things.original_index(index)] {
                    things.entry(address).or_default().push(index);
                }
            }
            let mut faults = self.connect_makers(&things);
            faults.extend(self.connect_switches(&things));
            self.note_faults(faults);
        }
    }

    /// The first object that a `makes` names is what it copies, and is taken out of play. Gives
    /// the makers that name none.
    fn connect_makers(
        &mut self,
        things: &BTreeMap<&Address, Vec<usize>>,
    ) -> Vec<(usize, LinkFault)> {
        let mut faults = Vec::new();
        for own in 0..self.drafts.len() {
            let named = named_by(&self.drafts[own].makes);
            let named = named.iter().filter_map(|it| things.get(it)).flatten();
            let mut objects = (named.map(|&it| (it, self.level.things.original_index(it))))
                .filter(|it| self.drafts[it.1].thing.gid == 0);
            let itself = objects.clone().find(|it| it.1 == own);
            match objects.find(|it| it.1 != own).or(itself) {
                Some((thing, original)) => {
                    self.drafts[original].thing.is_in_play = false;
                    self.drafts[own]
                        .thing
                        .maker
                        .iter_mut()
                        .for_each(|it| it.copies = thing);
                }
                None if self.drafts[own].thing.maker.take().is_some() => {
                    faults.push((own, LinkFault::UnknownOriginal));
                }
                None => {}
            }
        }
        faults
    }

    /// Fills the level's circuits. Switches that have the same target share one. Gives those that
    /// turn nothing on.
    fn connect_switches(
        &mut self,
        things: &BTreeMap<&Address, Vec<usize>>,
    ) -> Vec<(usize, LinkFault)> {
        let named: Vec<_> = self.drafts.iter().map(|it| named_by(&it.target)).collect();
        let machines = self.painted_machines();
        let (mut circuits, mut faults) = (BTreeMap::new(), Vec::new());
        for own in 0..self.drafts.len() {
            let circuit = named[own].iter().find_map(|address| {
                *circuits.entry(address).or_insert_with(|| {
                    // A lever that shares its target's name must not wait for itself to appear.
                    let is_target = |thing: &usize| {
                        let original = self.level.things.original_index(*thing);
                        let thing = &self.drafts[original].thing;
                        thing.is_in_play
                            && (is_machine(thing) || !machines.contains(address))
                            && !(thing.appears() && named[original].contains(address))
                    };
                    let targets: Vec<usize> = things
                        .get(address)?
                        .iter()
                        .copied()
                        .filter(is_target)
                        .collect();
                    (!targets.is_empty()).then(|| {
                        self.level.circuits.push(targets);
                        self.level.circuits.len() - 1
                    })
                })
            });
            let is_in_map = |it: &Address| things.contains_key(it) || self.has_address(it);
            let Draft { thing, target, .. } = &self.drafts[own];
            let fault = match target {
                None => thing.parts.is_switch().then_some(LinkFault::NoTarget),
                _ if named[own].iter().any(is_in_map) => Some(LinkFault::InertTarget),
                _ => Some(LinkFault::UnknownTarget),
            };
            faults.extend(fault.filter(|_| circuit.is_none()).map(|it| (own, it)));
            self.drafts[own].thing.circuit = circuit;
        }
        faults
    }

    /// Whether some object or layer has an address.
    fn has_address(&self, address: &Address) -> bool {
        let names = self.words.iter().filter(|word| word.0 == "name");
        let mut names = names.flat_map(|word| Address::of(&word.1, 0));
        self.not_things.contains(address) || names.any(|it| it == *address)
    }

    fn note_faults(&mut self, faults: Vec<(usize, LinkFault)>) {
        // The cells of a layer share their fault, so it is told once.
        let mut told = BTreeSet::new();
        for (draft, fault) in faults {
            let Draft {
                thing,
                target,
                makes,
                ..
            } = &self.drafts[draft];
            let value = if fault == LinkFault::UnknownOriginal {
                makes
            } else {
                target
            };
            if told.insert((
                thing.layer,
                thing.id,
                thing.role,
                fault as u8,
                named_by(value),
            )) {
                let (place, at) = (self.level.place_of(thing), Some(thing.bounds.centre()));
                let link = BrokenLink::new(fault, thing.role, value.as_ref(), place, at);
                self.level.remarks.broken_links.push(link);
            }
        }
    }
}
