//! What touching things does: coins, checkpoints, exits, hazards and death.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Event;
use crate::body::BodyShape;
use crate::geometry::{Point, Rect, RectIndex};
use crate::map::{Level, Role, Shape};
use crate::physics::Scenery;

/// A hazard must reach this far into the body, in px. Lava level with the floor does not kill.
const HAZARD_DEPTH: f64 = 0.6;

/// Where the things and objects that the player can touch are.
struct Zones {
    things: RectIndex<usize>,
    objects: RectIndex<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Alive,
    Dead { ticks_left: u32 },
    Won,
}

/// The progress of one run.
#[derive(Clone)]
pub(super) struct Rules {
    zones: Arc<Zones>,
    pub life: Life,
    /// The coins and checkpoints touched. Clones share it until one of them touches another.
    pub taken: Arc<BTreeSet<usize>>,
    pub coins: usize,
    pub deaths: u32,
    pub checkpoint: Option<usize>,
    /// The objects that the player touched in the last tick.
    inside: Vec<usize>,
}

impl Rules {
    pub fn new(level: &Level) -> Self {
        let things = level.things().iter().enumerate();
        let things = things.filter(|(_, thing)| !thing.role.is_body());
        let objects = level.objects().iter().enumerate();
        Self {
            zones: Arc::new(Zones {
                things: things.map(|(i, thing)| (thing.bounds, i)).collect(),
                objects: objects.map(|(i, object)| (object.bounds, i)).collect(),
            }),
            life: Life::Alive,
            taken: Arc::default(),
            coins: 0,
            deaths: 0,
            checkpoint: None,
            inside: Vec::new(),
        }
    }

    /// The same progress in an edited level, for the things that are still where they were.
    pub fn carried_over(&self, old: &Level, new: &Level) -> Self {
        let mut rules = Self::new(new);
        let twin = |index: &usize| {
            let thing = &old.things()[*index];
            rules
                .zones
                .things
                .touching(thing.bounds)
                .copied()
                .find(|&i| {
                    let other = &new.things()[i];
                    (other.role, other.bounds) == (thing.role, thing.bounds)
                })
        };
        let taken: BTreeSet<usize> = self.taken.iter().filter_map(twin).collect();
        rules.checkpoint = self.checkpoint.as_ref().and_then(twin);
        rules.coins = taken
            .iter()
            .filter(|&&i| new.things()[i].role == Role::Coin)
            .count();
        rules.taken = Arc::new(taken);
        rules.deaths = self.deaths;
        rules
    }

    /// The things that a body touches, in the map's order. `body` is in map pixels.
    pub fn touched(&self, level: &Level, body: Rect) -> Vec<usize> {
        touching(&self.zones.things, body, |i| &level.things()[i].shapes)
    }

    /// Applies all that a body touches on its way, and says whether any of it kills.
    pub fn touch(
        &mut self,
        scenery: &Scenery,
        shape: BodyShape,
        [from, to]: [Point; 2],
        events: &mut Vec<Event>,
    ) -> bool {
        // A body that moves more than its own size in a tick must not jump over what it touches.
        let steps = (to - from)
            .abs()
            .component_div(&shape.size)
            .max()
            .ceil()
            .max(1.0) as u32;
        let between = (1..steps).map(|step| from.lerp(&to, f64::from(step) / f64::from(steps)));
        between.chain([to]).any(|soles| {
            self.touch_at(scenery, shape.bounds(soles), events);
            shape.bounds(soles).min.y > scenery.bounds.max.y
                || scenery.reaches(Role::Hazard, shape, soles, HAZARD_DEPTH)
        })
    }

    /// Pickups and triggers count anywhere in the box around the body, which errs in the player's favour.
    fn touch_at(&mut self, scenery: &Scenery, body: Rect, events: &mut Vec<Event>) {
        let (level, on_map) = (&scenery.level, body.scaled(scenery.scale));
        for thing in self.touched(level, on_map) {
            match level.things()[thing].role {
                Role::Coin if !self.taken.contains(&thing) => {
                    Arc::make_mut(&mut self.taken).insert(thing);
                    self.coins += 1;
                    events.push(Event::Coin { thing });
                }
                Role::Checkpoint if self.is_another_checkpoint(level, thing, on_map) => {
                    Arc::make_mut(&mut self.taken).insert(thing);
                    self.checkpoint = Some(thing);
                    events.push(Event::Checkpoint { thing });
                }
                Role::Exit if self.life == Life::Alive => {
                    self.life = Life::Won;
                    events.push(Event::Won);
                }
                _ => {}
            }
        }
        let inside = touching(&self.zones.objects, on_map, |i| &level.objects()[i].shapes);
        self.move_into(inside, events);
    }

    fn move_into(&mut self, inside: Vec<usize>, events: &mut Vec<Event>) {
        let left = self.inside.iter().filter(|object| !inside.contains(object));
        events.extend(left.map(|&object| Event::Left { object }));
        let entered = inside.iter().filter(|object| !self.inside.contains(object));
        events.extend(entered.map(|&object| Event::Entered { object }));
        self.inside = inside;
    }

    /// A checkpoint drawn as several tiles must not be taken anew in every tick.
    fn is_another_checkpoint(&self, level: &Level, thing: usize, body: Rect) -> bool {
        let is_at_present =
            |present: usize| present == thing || level.things()[present].bounds.touches(body);
        !self.checkpoint.is_some_and(is_at_present) || !self.taken.contains(&thing)
    }

    pub fn kill(&mut self, ticks_left: u32, events: &mut Vec<Event>) {
        if self.life == Life::Alive {
            self.life = Life::Dead { ticks_left };
            self.deaths += 1;
            self.move_into(Vec::new(), events);
            events.push(Event::Died);
        }
    }
}

fn touching<'a>(
    index: &RectIndex<usize>,
    body: Rect,
    shapes: impl Fn(usize) -> &'a [Shape],
) -> Vec<usize> {
    let touches =
        |i: &usize| shapes(*i).is_empty() || shapes(*i).iter().any(|shape| shape.touches(body));
    let mut found: Vec<usize> = index.touching(body).copied().filter(touches).collect();
    found.sort_unstable();
    found
}
