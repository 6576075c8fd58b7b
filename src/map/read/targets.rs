//! Joins each thing to those that its `target` names, and to the one that it `makes`.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::MapReader;
use super::additions::Draft;
use super::address::{Address, Company, Wanted};
use crate::map::{Body, BrokenLink, Destination, LinkFault, Property, Role, Thing, fold};
use crate::sorting;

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
    /// The names of the painted cells that are machines. A target with such a name affects only the
    /// machines, or naming a layer for its gates would also make that layer's ground vanish.
    fn painted_machines(&self) -> BTreeSet<Address> {
        let cells = self
            .drafts
            .iter()
            .filter(|it| it.cell_name.is_some() && is_machine(&it.thing));
        sorting::collect(cells.flat_map(addresses_of))
    }

    /// What the links name that is no thing yet, such as a hazard that stays still. The map must be
    /// read again for those to become things.
    pub(super) fn wanted(&self, company: &Company) -> Wanted {
        let named = |link: fn(&Draft) -> &Option<Property>| {
            self.drafts.iter().flat_map(move |it| named_by(link(it)))
        };
        // What is merged with the terrain cannot come and go with a switch.
        let merged = self
            .drafts
            .iter()
            .filter(|it| it.thing.parts.body == Body::Merged);
        let merged: BTreeSet<_> = sorting::collect(merged.flat_map(addresses_of));
        let machines = self.painted_machines();
        let is_unmet = |it: &Address| {
            (self.not_things.contains(it) || merged.contains(it)) && !machines.contains(it)
        };
        let afar = company.targets.iter().cloned().map(Address::Name);
        Wanted {
            targets: sorting::collect(named(|it| &it.target).chain(afar).filter(is_unmet)),
            originals: sorting::collect(
                named(|it| &it.makes).filter(|it| self.not_things.contains(it)),
            ),
        }
    }

    /// Lets other rooms' switches target this name. The main ground's name and role names such as
    /// "Coins" are left out: every room has them, so every room would have to read the others.
    pub(super) fn offer(&mut self, name: &str, is_main_ground: bool) {
        let is_common = is_main_ground || name.parse::<Role>().is_ok_and(|it| !it.parts().opens);
        if !name.is_empty() && !is_common {
            self.level.ways.offered.insert(fold(name));
        }
    }

    pub(super) fn connect(&mut self, company: &Company) {
        let leads_away = |it: &Draft| {
            it.thing
                .to
                .iter()
                .any(|it| Destination::of(it).file().is_some())
        };
        let has_company = company.is_certain || self.drafts.iter().any(leads_away);
        // A door's name only serves as a destination, so it is not offered as a target.
        let named = self
            .drafts
            .iter()
            .filter(|it| has_company && it.thing.to.is_none());
        let named = named.map(|it| it.cell_name.as_deref().unwrap_or(&it.thing.name).to_owned());
        let named: BTreeSet<_> = sorting::collect(named);
        named.iter().for_each(|name| self.offer(name, false));
        let links =
            |it: &Draft| it.thing.parts.is_switch() || it.target.is_some() || it.makes.is_some();
        if self.drafts.iter().any(links) || !company.targets.is_empty() {
            let addresses: Vec<_> = self.drafts.iter().map(addresses_of).collect();
            let mut things = BTreeMap::<&Address, Vec<usize>>::new();
            for index in 0..self.level.things.len() {
                for address in &addresses[self.level.things.original_index(index)] {
                    things.entry(address).or_default().push(index);
                }
            }
            let mut faults = self.connect_makers(&things);
            faults.extend(self.connect_switches(&things, has_company.then_some(company)));
            self.note_faults(faults);
        }
    }

    /// Links each maker to the first object that its `makes` names, and takes that object out of
    /// play. Returns the makers whose `makes` names nothing.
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
        company: Option<&Company>,
    ) -> Vec<(usize, LinkFault)> {
        let named: Vec<_> = self.drafts.iter().map(|it| named_by(&it.target)).collect();
        let machines = self.painted_machines();
        let targets_at = |reader: &Self, address: &Address| {
            // A lever that shares its target's name must not wait for itself to appear.
            let is_target = |thing: &usize| {
                let original = reader.level.things.original_index(*thing);
                let thing = &reader.drafts[original].thing;
                thing.is_in_play
                    && (is_machine(thing) || !machines.contains(address))
                    && !(thing.appears() && named[original].contains(address))
            };
            Vec::from_iter(
                things
                    .get(address)
                    .into_iter()
                    .flatten()
                    .copied()
                    .filter(is_target),
            )
        };
        let (mut circuits, mut faults) = (BTreeMap::<Address, usize>::new(), Vec::new());
        let mut circuit_at = |reader: &mut Self, address: &Address, may_be_empty: bool| {
            if !circuits.contains_key(address) {
                let targets = Some(targets_at(reader, address));
                reader
                    .level
                    .circuits
                    .push(targets.filter(|it| may_be_empty || !it.is_empty())?);
                circuits.insert(address.clone(), reader.level.circuits.len() - 1);
            }
            if let Address::Name(name) = address {
                (reader.level.ways.circuits).insert(name.clone(), circuits[address]);
            }
            Some(circuits[address])
        };
        for name in company.iter().flat_map(|it| &it.targets) {
            circuit_at(self, &Address::Name(name.clone()), false);
        }
        let all = OnceCell::new();
        for (own, addresses) in named.iter().enumerate() {
            let circuit = addresses.iter().find_map(|it| circuit_at(self, it, false));
            // A name that is not in this room may be in another.
            let name = addresses
                .first()
                .filter(|it| company.is_some() && matches!(it, Address::Name(_)));
            let circuit = circuit.or_else(|| circuit_at(self, name?, true));
            let is_idle = circuit.is_none_or(|it| self.level.circuits[it].is_empty());
            let is_in_map = |it: &Address| {
                things.contains_key(it) || all.get_or_init(|| self.all_addresses()).contains(it)
            };
            let Draft { thing, target, .. } = &self.drafts[own];
            let fault = match target {
                _ if !is_idle => None,
                None => thing.parts.is_switch().then_some(LinkFault::NoTarget),
                _ if addresses.iter().any(is_in_map) => Some(LinkFault::InertTarget),
                _ => Some(LinkFault::UnknownTarget),
            };
            faults.extend(fault.map(|it| (own, it)));
            self.drafts[own].thing.circuit = circuit;
        }
        faults
    }

    /// The address of every object and layer, whether or not it is a thing.
    fn all_addresses(&self) -> BTreeSet<Address> {
        let names = self.words.iter().filter(|word| word.0 == "name");
        let names = names.flat_map(|word| Address::of(&word.1, 0));
        let ids = self.level.landings.iter().map(|it| Address::Id(it.id));
        let others = self.not_things.iter().cloned();
        sorting::collect(names.chain(ids).chain(others))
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
