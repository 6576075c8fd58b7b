//! The key that a level's records are saved under: its id, `@`, and a fingerprint of how it plays.
//!
//! A level that changes gets a new key, so its old best time stays in the saves and is not raced.
//! A key that is an id alone reads as one more earlier version.
//! A change to what is hashed here makes every player's records "earlier", so a test pins it.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::geometry::Point;
use crate::map::{Act, Level, Moves, Rig, Role, Shape, Thing};
use crate::tuning::Tuning;

/// Numbers are rounded to this many parts of 1, so that their last bits do not count.
const PARTS: f64 = 256.0;

/// Pictures, decor, signs, talk with no target, names and the order of layers and objects do not count.
pub(crate) fn record_key(id: &str, first: &Level, others: &[Level], tuning: Tuning) -> String {
    let mut all = of_room(first);
    if !others.is_empty() {
        all.set(others.iter().map(|it| of_room(it).finish()));
    }
    // Values at their defaults are left out, so that a key added to the tuning changes nothing.
    let defaults = Tuning::default().settings();
    let changed = (tuning.settings().into_iter()).filter(|it| !defaults.contains(it));
    let changed = changed.chain(tuning.retired.changed());
    all.set(changed.map(|setting| Fingerprint::of_text(&setting).finish()));
    format!("{id}@{:08x}", all.finish() >> 32)
}

fn of_room(level: &Level) -> Fingerprint {
    let mut all = Fingerprint::default();
    all.numbers([level.scale()]);
    all.points([level.bounds().min, level.bounds().max]);
    all.points(level.spawn());
    all.set(level.shapes().map(|shape| of_shape(&shape)));
    let is_idle = |it: &Thing| it.parts.act == Act::Talk && it.circuit.is_none();
    let counts = |shape: &Shape| shape.role != Role::Decor && shape.role.parts().act != Act::Say;
    let is_played =
        |it: &Thing| it.maker.is_some() || (it.shapes.iter().any(counts) && !is_idle(it));
    let played = level.things.those(is_played);
    all.set(played.map(|(_, thing)| of_thing_and_copies(&thing, level)));
    all
}

/// The id of the level that a key is for.
pub(super) fn level_id(key: &str) -> &str {
    key.split_once('@').map_or(key, |(id, _)| id)
}

fn of_shape(shape: &Shape) -> u64 {
    let mut it = Fingerprint::of_text(shape.role.name());
    let surface = shape.material;
    it.numbers([surface.friction, surface.bounce, surface.conveyor]);
    it.numbers([f64::from(shape.is_closed())]);
    it.points(shape.points.iter().copied());
    it.part(
        "damage",
        (surface.damage > 0).then_some(surface.damage.into()),
    );
    it.finish()
}

fn of_thing(thing: &Thing) -> u64 {
    let mut it = Fingerprint::of_text(thing.role.name());
    it.set(thing.shapes.iter().map(of_shape));
    let parts = &thing.parts;
    let (speed, length, angle) = match parts.moves {
        Moves::Walks { speed } => (speed, None, 0.0),
        Moves::Free {
            rig: Rig::Swing { length, angle },
            ..
        } => (None, length, angle),
        _ => (None, None, 0.0),
    };
    it.numbers([parts.push().x, parts.push().y, angle, parts.density()]);
    it.numbers([f64::from(parts.is_spiky())]);
    let spin = thing.spin.map(|spin| spin.rate);
    for optional in [speed, parts.time(), length, spin] {
        it.numbers(optional);
    }
    // A property added after the save format is hashed only where it is set, so that the keys of
    // levels without it do not change.
    if parts.health != thing.role.parts().health {
        it.numbers([f64::from(parts.health)]);
    }
    let unless_one = |count: u32| (count != 1).then_some(count.into());
    it.part("damage", unless_one(parts.damage));
    it.part("needs", unless_one(parts.needs));
    it.part("flies", parts.habits.flies.then_some(1.0));
    it.part("chases", parts.habits.chases);
    it.part("hops", parts.habits.hops);
    if let Act::Give { heals, .. } = parts.act {
        it.numbers([f64::from(heals)]);
        let gives = thing.gives.as_deref().unwrap_or_default();
        gives
            .split_whitespace()
            .for_each(|word| it.0.write(word.as_bytes()));
    }
    if let (Act::Lead { on_touch }, Some(to)) = (parts.act, &thing.to) {
        it.numbers([f64::from(on_touch), to.as_id().unwrap_or_default().into()]);
        it.0.write(to.as_str().unwrap_or_default().as_bytes());
    }
    if let Some(maker) = thing.maker {
        it.numbers([maker.launch.x, maker.launch.y, f64::from(maker.is_aimed)]);
        it.numbers(maker.every);
    }
    if let Some(track) = &thing.track {
        it.points(track.points.iter().copied());
        it.numbers([track.speed, f64::from(track.closed)]);
    }
    it.finish()
}

/// Where an original lies in the map does not count.
fn of_thing_and_copies(thing: &Thing, level: &Level) -> u64 {
    let originals = level.things.line_of(thing).into_iter().skip(1);
    originals.fold(of_thing_and_targets(thing, level), |so_far, original| {
        let mut it = Fingerprint(FnvHasher::with_key(so_far));
        it.set([of_thing_and_targets(
            &original.moved(-original.bounds.min.coords),
            level,
        )]);
        it.finish()
    })
}

fn of_thing_and_targets(thing: &Thing, level: &Level) -> u64 {
    let targets = thing.circuit.iter().flat_map(|&it| &level.circuits[it]);
    let mut it = Fingerprint::default();
    it.set([of_thing(thing)]);
    it.set(targets.map(|&target| of_thing(&level.thing(target))));
    it.finish()
}

/// A hash that is the same on every platform and in every version of Rust.
#[derive(Default)]
struct Fingerprint(FnvHasher);

impl Fingerprint {
    fn of_text(text: &str) -> Self {
        let mut it = Self::default();
        it.0.write(text.as_bytes());
        it
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        for number in numbers {
            let rounded = (number * PARTS).round() as i64;
            self.0.write(&rounded.to_le_bytes());
        }
        // Marks the end, so that a number cannot pass for the first of the next list.
        self.0.write(b";");
    }

    /// Adds nothing unless it is set.
    fn part(&mut self, name: &str, value: Option<f64>) {
        if value.is_some() {
            self.0.write(name.as_bytes());
            self.numbers(value);
        }
    }

    fn points(&mut self, points: impl IntoIterator<Item = Point>) {
        self.numbers(points.into_iter().flat_map(|point| [point.x, point.y]));
    }

    /// Adds hashes whose order does not matter.
    fn set(&mut self, hashes: impl IntoIterator<Item = u64>) {
        let mut hashes: Vec<_> = hashes.into_iter().collect();
        hashes.sort_unstable();
        (hashes.iter()).for_each(|hash| self.0.write(&hash.to_le_bytes()));
        self.0.write(b";");
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
