//! What is switched on, and the timers that change things later.
//!
//! A switch that is on lights its circuit. A target is on while enough switches of its circuits are
//! on. A gate that is on opens, a mover travels, and a thing that appears is present.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cues::Load;
use super::{Event, Game, ticks};
use crate::controller::OFF_GRID;
use crate::geometry::Rect;
use crate::map::Act;
use crate::physics::{Entity, EntitySet, Filing};

/// How long ground that gives way holds when it has no `time`, in seconds.
const HOLDING_TIME: f64 = 0.5;

/// How long it stays away, in seconds.
const RETURN_TIME: f64 = 3.0;

/// Some switches that are on.
#[derive(Clone, Default)]
pub(super) struct Lit {
    pub switches: EntitySet,
    /// How many of them each lit circuit has.
    pub circuits: Arc<BTreeMap<usize, u32>>,
}

impl Lit {
    /// Says whether that changed anything.
    fn set(&mut self, switch: Entity, circuit: Option<usize>, is_on: bool) -> bool {
        let is_new = self.switches.set(switch, is_on);
        if let Some(circuit) = circuit.filter(|_| is_new) {
            let circuits = Arc::make_mut(&mut self.circuits);
            let count = circuits.entry(circuit).or_default();
            *count = if is_on { *count + 1 } else { *count - 1 };
            circuits.retain(|_, count| *count > 0);
        }
        is_new
    }
}

#[derive(Clone, Default)]
pub(super) struct Switches {
    pub now: Lit,
    /// Those that are on for good.
    pub lasting: Lit,
    /// The removed copies that are in `lasting`, each with the index of its original.
    pub spent_copies: Arc<Vec<(Entity, usize)>>,
    /// The targets that a command has turned on or off since their switches last changed.
    pub forced: Arc<BTreeMap<Entity, bool>>,
    /// For each switch of another room that is on, this room's circuit and the tick at which it goes off.
    pub afar: Arc<Vec<(usize, u64)>>,
    /// The held switches, such as plates: those pressed in the last tick, and those pressed in this
    /// one.
    held: [BTreeSet<Entity>; 2],
    /// The tick at which a lever goes off, ground gives way, or what is away is due back.
    pub timers: BTreeMap<Entity, u64>,
}

impl Switches {
    pub fn has_timers(&self) -> bool {
        !self.timers.is_empty() || self.afar.iter().any(|it| it.1 < u64::MAX)
    }

    /// With only what is on for good.
    pub fn that_last(&self) -> Self {
        Self {
            now: self.lasting.clone(),
            lasting: self.lasting.clone(),
            spent_copies: self.spent_copies.clone(),
            forced: self.forced.clone(),
            afar: self.afar.clone(),
            ..Self::default()
        }
    }
}

impl Game {
    /// Whether an entity is a target that is on.
    pub(super) fn is_powered(&self, entity: Entity) -> bool {
        let (circuits, lit) = (&self.level().circuits, &self.switches.now.circuits);
        let painted = self.state().made(entity).filter(|it| it.cell.is_some());
        let thing = painted.map_or(entity.number(), |it| it.thing);
        let holds = |&it: &usize| circuits[it].binary_search(&thing).is_ok();
        (self.switches.forced.get(&entity).copied()).unwrap_or_else(|| {
            let afar = self.switches.afar.iter().filter(|it| holds(&it.0)).count() as u32;
            let own: u32 = lit.iter().filter(|it| holds(it.0)).map(|it| it.1).sum();
            own + afar >= self.state().parts(entity).needs
        })
    }

    /// A lever's time starts again each time that it is turned on.
    pub(super) fn set_switch(&mut self, entity: Entity, is_on: bool) {
        let state = self.state();
        let Some(thing) = state
            .original(entity)
            .filter(|_| !state.gone.contains(entity))
        else {
            return;
        };
        let (parts, time) = (thing.parts, thing.parts.time());
        if parts.is_switch() {
            match time.filter(|_| is_on) {
                Some(time) => {
                    _ = self
                        .switches
                        .timers
                        .insert(entity, self.deadline(ticks(time)))
                }
                None => _ = self.switches.timers.remove(&entity),
            }
            self.announce_flip(entity, is_on, time.is_none());
        } else {
            Arc::make_mut(&mut self.switches.forced).insert(entity, is_on);
            self.power(entity, is_on);
        }
    }

    /// Keeps a switch on through this tick.
    pub(super) fn hold(&mut self, entity: Entity) {
        self.switches.held[1].insert(entity);
        self.announce_flip(entity, true, false);
    }

    /// Turns off the switches that were not held in this tick. That comes after the others have gone
    /// on, so that a step from one plate to the next does not flick their target.
    pub(super) fn let_go(&mut self) {
        let [before, now] = std::mem::take(&mut self.switches.held);
        (before.difference(&now)).for_each(|&it| self.announce_flip(it, false, false));
        self.switches.held[0] = now;
    }

    /// Starts the timer of crumbling ground, unless it is already running.
    pub(super) fn crack(&mut self, entity: Entity) {
        if !self.switches.timers.contains_key(&entity) {
            let time = self.state().parts(entity).time();
            self.start_timer(entity, time.unwrap_or(HOLDING_TIME));
            self.tell_of(entity, |thing| Event::Cracked { thing });
        }
    }

    /// Fires the timers that are due. A gate or crumbled ground does not come back while one of the
    /// `loads` is in its place.
    pub(super) fn run_timers(&mut self, loads: &[Load]) {
        let now = self.tick();
        while let Some(place) = self.switches.afar.iter().position(|it| it.1 <= now) {
            let (circuit, _) = Arc::make_mut(&mut self.switches.afar).remove(place);
            (self.targets_of(circuit).into_iter())
                .for_each(|it| self.power(it, self.is_powered(it)));
        }
        let is_due = |(entity, due): (&Entity, &u64)| (*due <= self.tick()).then_some(*entity);
        let due = self.switches.timers.iter().filter_map(is_due);
        let (ending, returning): (Vec<_>, Vec<_>) =
            due.partition(|it| !self.state().away.contains(*it));
        for entity in ending {
            if matches!(self.state().parts(entity).act, Act::GiveWay { .. }) {
                self.start_timer(entity, RETURN_TIME);
                if (self.state().original(entity))
                    .is_some_and(|it| it.maker.is_some_and(|it| it.every.is_none()))
                {
                    self.make_from(entity, false);
                }
                self.tell_of(entity, |thing| Event::Crumbled { thing });
                self.state_mut().set_away(entity, true);
            } else {
                self.set_switch(entity, false);
            }
        }
        let blocked = self.blocked(loads, &returning);
        for entity in returning.into_iter().filter(|it| !blocked.contains(it)) {
            self.switches.timers.remove(&entity);
            self.state_mut().set_away(entity, false);
            self.tell_of(entity, |thing| Event::Closed { thing });
        }
    }

    /// Of the things that are `due` back, those that have a body in them. Gates that touch close
    /// as one, or they could wall a body in.
    fn blocked(&self, loads: &[Load], due: &[Entity]) -> BTreeSet<Entity> {
        let (state, mut blocked) = (self.state(), BTreeSet::new());
        let due_in = |rect: Rect| {
            let near = state.scheduled(Filing::Blocking, rect);
            let near = near.filter(|it| due.binary_search(&it.id.entity).is_ok());
            near.filter(move |it| it.touches(&state.pose(it), rect))
        };
        let loads = loads.iter().take_while(|_| !due.is_empty());
        let mut found: Vec<_> = loads.flat_map(|load| due_in(load.rect)).collect();
        while let Some(piece) = found.pop() {
            if blocked.insert(piece.id.entity) && piece.parts.opens {
                let around = piece.bounds(&state.pose(&piece)).grown(OFF_GRID);
                found.extend(due_in(around).filter(|it| it.parts.opens));
            }
        }
        blocked
    }

    /// Clears the switch state of a thing that is about to be removed. If it is on for good, its
    /// target stays on.
    pub(super) fn forget_switch(&mut self, entity: Entity) {
        self.switches.timers.remove(&entity);
        if !self.switches.lasting.switches.contains(entity) {
            self.flip(entity, false, false);
        } else if let Some(thing) = self.state().made(entity).map(|it| it.thing) {
            Arc::make_mut(&mut self.switches.spent_copies).push((entity, thing));
        }
        if self.switches.forced.contains_key(&entity) {
            Arc::make_mut(&mut self.switches.forced).remove(&entity);
        }
    }

    /// Restores a removed copy of `thing` as a switch that is on for good.
    pub(super) fn inherit_spent_copy(&mut self, copy: Entity, thing: usize) {
        let circuit = self.level().things.original(thing).circuit;
        self.switches.now.set(copy, circuit, true);
        self.switches.lasting.set(copy, circuit, true);
        Arc::make_mut(&mut self.switches.spent_copies).push((copy, thing));
    }

    /// Brings every target into line with the switches.
    pub(super) fn power_all(&mut self) {
        let lit =
            (self.switches.now.circuits.keys()).chain(self.switches.afar.iter().map(|it| &it.0));
        let mut targets: Vec<Entity> = lit.flat_map(|&it| self.targets_of(it)).collect();
        targets.extend(self.switches.forced.keys());
        targets.extend(
            self.state()
                .all_made()
                .iter()
                .map(|it| it.entity)
                .filter(|&it| self.is_painted_target(it)),
        );
        targets
            .into_iter()
            .for_each(|it| self.power(it, self.is_powered(it)));
    }

    /// Gives a thing that has just come with a tile the state that it would have had in the map.
    pub(super) fn power_painted(&mut self, copy: Entity) {
        if self.is_painted_target(copy) {
            self.silently(|game| game.power(copy, game.is_powered(copy)));
        }
    }

    fn is_painted_target(&self, copy: Entity) -> bool {
        let painted = self.state().made(copy).filter(|it| it.cell.is_some());
        painted.is_some_and(|it| {
            (self.level().circuits.iter()).any(|all| all.binary_search(&it.thing).is_ok())
        })
    }

    /// A circuit's targets in the map, and the copies of them that came with tiles.
    fn targets_of(&self, circuit: usize) -> Vec<Entity> {
        let own = &self.level().circuits[circuit];
        let made = self.state().all_made().iter();
        let painted = made.filter(|it| it.cell.is_some() && own.binary_search(&it.thing).is_ok());
        (own.iter().map(|&it| it.into()))
            .chain(painted.map(|it| it.entity))
            .collect()
    }

    fn start_timer(&mut self, entity: Entity, seconds: f64) {
        let due = self.tick() + u64::from(ticks(seconds).max(1));
        self.switches.timers.insert(entity, due);
    }

    fn announce_flip(&mut self, switch: Entity, is_on: bool, lasts: bool) {
        if self.switches.now.switches.contains(switch) != is_on {
            self.tell_of(switch, |thing| match is_on {
                true => Event::SwitchedOn { thing },
                false => Event::SwitchedOff { thing },
            });
        }
        self.flip(switch, is_on, lasts);
    }

    /// Turns a switch on or off, and its targets with it. With `lasts` it stays on through a respawn.
    pub(super) fn flip(&mut self, switch: Entity, is_on: bool, lasts: bool) {
        let circuit = self.state().original(switch).and_then(|it| it.circuit);
        if lasts || !is_on {
            self.switches.lasting.set(switch, circuit, is_on);
        }
        let has_news = self.switches.now.set(switch, circuit, is_on);
        let targets = circuit.filter(|_| has_news).map(|it| self.targets_of(it));
        for target in targets.into_iter().flatten() {
            if self.switches.forced.contains_key(&target) {
                Arc::make_mut(&mut self.switches.forced).remove(&target);
            }
            self.power(target, self.is_powered(target));
        }
    }

    fn set_appearance(&mut self, target: Entity, is_on: bool) {
        let was_there = self.state().is_present(target);
        self.state_mut().set_off(target, !is_on);
        if !was_there && self.state().is_present(target) && !self.state().parts(target).is_field() {
            self.tell_of(target, |thing| Event::Appeared { thing });
            self.make_way_for(target);
        }
    }

    fn power(&mut self, target: Entity, is_on: bool) {
        let state = self.state();
        let (parts, is_away) = (*state.parts(target), state.away.contains(target));
        let appears = state.original(target).is_some_and(|it| it.appears());
        if state.gone.contains(target) {
            return;
        }
        self.state_mut().set_running(target, is_on);
        if appears {
            self.set_appearance(target, is_on);
        } else if parts.opens && is_on {
            self.switches.timers.remove(&target);
            if !is_away {
                self.tell_of(target, |thing| Event::Opened { thing });
                self.state_mut().set_away(target, true);
            }
        } else if parts.opens && is_away {
            let now = self.tick();
            self.switches.timers.insert(target, now);
        }
    }
}
