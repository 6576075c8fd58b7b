//! All the rooms of a level, and how their switches are wired to their targets.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::prospects;
use crate::game::Game;
use crate::map::{Level, Thing};

/// A room's number, and an index into its things or its circuits.
pub(crate) type Address = (usize, usize);

/// What a circuit turns on, in every room that its name reaches.
pub(crate) struct Wiring {
    /// Itself, and the circuits of the same name in other rooms.
    pub linked: Vec<Address>,
    /// Its own room's switches, and the things that make them.
    pub switches: Vec<usize>,
    /// The most switches that any of the targets needs.
    pub needs: u32,
    /// Whether a target appears as something solid or deadly, and so may close a route.
    pub obstructs: bool,
}

pub(crate) struct Layout {
    /// The first is where the level starts.
    pub rooms: Vec<Arc<Level>>,
    numbers: BTreeMap<Arc<Path>, usize>,
    /// For each room, and each of its circuits.
    pub wiring: Vec<Vec<Wiring>>,
}

impl Layout {
    pub fn of(game: &Game) -> Self {
        let others = game.level().other_rooms().map(Arc::new);
        let rooms = Vec::from_iter([game.level().clone()].into_iter().chain(others));
        let mut named = BTreeMap::<&str, Vec<Address>>::new();
        for (number, room) in rooms.iter().enumerate() {
            for (name, &circuit) in &room.ways.circuits {
                named.entry(name).or_default().push((number, circuit));
            }
        }
        let wire = |(number, circuit): Address, switches| {
            let names = rooms[number]
                .ways
                .circuits
                .iter()
                .filter(|it| *it.1 == circuit);
            let mut linked = Vec::from_iter(names.flat_map(|it| named[&**it.0].iter().copied()));
            linked.retain(|it| it.0 != number);
            linked.push((number, circuit));
            let targets = linked.iter().flat_map(|&(room, circuit)| {
                let room = &rooms[room];
                room.circuits[circuit]
                    .iter()
                    .map(|&it| room.things.original(it))
            });
            let obstructs =
                |it: &Thing| it.appears() && (it.parts.is_solid() || it.role.is_terrain());
            Wiring {
                needs: targets.clone().map(|it| it.parts.needs).max().unwrap_or(1),
                obstructs: targets.clone().any(obstructs),
                switches,
                linked,
            }
        };
        let wiring = rooms.iter().enumerate().map(|(number, room)| {
            let circuits = prospects::switches(room).into_iter().enumerate();
            circuits
                .map(|(it, switches)| wire((number, it), switches))
                .collect()
        });
        Self {
            wiring: wiring.collect(),
            numbers: rooms
                .iter()
                .map(|it| it.source.identity.clone())
                .zip(0..)
                .collect(),
            rooms,
        }
    }

    pub fn number_of(&self, room: &Level) -> Option<usize> {
        self.numbers.get(&room.source.identity).copied()
    }

    /// The number of the room in a file.
    pub fn number_at(&self, map: &Path) -> Option<usize> {
        let identity = self.rooms[0].source.storage.identity(map);
        self.numbers.get(&*identity).copied()
    }

    /// Whether the player can get about in any other way than by moving.
    pub fn has_passages(&self) -> bool {
        self.rooms[0].has_ways_out()
    }

    pub fn original(&self, (room, thing): Address) -> &Thing {
        self.rooms[room].things.original(thing)
    }

    /// The things of every room that pass a test.
    pub fn those(&self, test: impl Fn(&Thing) -> bool) -> Vec<Address> {
        let rooms = self.rooms.iter().enumerate();
        let all =
            rooms.flat_map(|(number, room)| room.things.indices(&test).map(move |it| (number, it)));
        all.collect()
    }

    /// What a thing turns on.
    pub fn targets_of(&self, switch: Address) -> Vec<Address> {
        let circuit = self.original(switch).circuit;
        let linked = circuit
            .iter()
            .flat_map(|&it| &self.wiring[switch.0][it].linked);
        let targets = linked.flat_map(|&(room, it)| {
            self.rooms[room].circuits[it]
                .iter()
                .map(move |&it| (room, it))
        });
        targets.collect()
    }

    /// What turns a thing on.
    pub fn switches_of(&self, (room, target): Address) -> Vec<Address> {
        let circuits = self.rooms[room].circuits.iter().zip(&self.wiring[room]);
        let linked = circuits
            .filter(|it| it.0.binary_search(&target).is_ok())
            .flat_map(|it| &it.1.linked);
        let switches = linked.flat_map(|&(room, it)| {
            self.wiring[room][it]
                .switches
                .iter()
                .map(move |&it| (room, it))
        });
        switches.collect()
    }
}
