//! Carries a game over to an edited level, keeping the state of each thing that has not been moved.

use std::sync::Arc;

use super::checkpoint::Checkpoint;
use super::gains::Held;
use super::{Backend, Game, Life};
use crate::map::{Act, Level};
use crate::physics::{Entity, Filing, Made, PieceId, Snapshot};

impl Game {
    /// Swaps in an edited level, by its first room. The player stays, or moves to the nearest free spot.
    pub(crate) fn reload(&mut self, level: Arc<Level>) {
        // Start on the stepper, which is the cheapest to build, since this physics is thrown away.
        let mut new = Self::new(level, self.tuning, Backend::Stepper);
        new.state_mut().tick = self.tick();
        (new.coins, new.gains, new.health) = (self.coins, self.gains.clone(), self.health);
        let mut has_room = false;
        for old in self.in_each_room() {
            has_room = Arc::ptr_eq(&old.room, &self.atlas.first)
                && new.visit(&new.first_room().source.path.clone())
                || new.visit(&old.level().source.path);
            if has_room {
                new.silently(|new| new.redo(&old));
            }
        }
        let rescale = self.level().scale() / new.level().scale();
        let snapshot = Snapshot {
            state: new.state().clone(),
            position: self.physics.motion().position * rescale,
            ..self.snapshot()
        };
        let was_alive = self.life == Life::Alive && has_room;
        std::mem::swap(&mut new.physics, &mut self.physics);
        *self = Self {
            backend: self.backend,
            deaths: self.deaths,
            chosen_spawn: self.chosen_spawn,
            commands: std::mem::take(&mut self.commands),
            passage: self.passage.after_a_respawn(),
            ..new
        };
        self.rebuild(snapshot);
        if !was_alive {
            self.respawn(false);
        }
    }

    /// The thing in this level that has the same role and bounds as `thing` has in the `old` level.
    fn twin(&self, old: &Level, thing: usize) -> Option<usize> {
        let (state, things) = (self.state(), &self.level().things);
        let (role, bounds) = (old.things.original(thing).role, old.things.bounds(thing));
        let area = bounds.scaled(1.0 / state.prepared.scale);
        let near = [Filing::Scheduled, Filing::Roaming].map(|it| state.prepared.filed(it, area));
        let is_there = |it: usize| {
            let own = things.bounds(it);
            (own.min - bounds.min)
                .amax()
                .max((own.max - bounds.max).amax())
                < 1e-6
        };
        let twins = near.into_iter().flatten();
        let out_of_play = (0..things.len() * usize::from(!old.things.original(thing).is_in_play))
            .filter(|&it| !things.original(it).is_in_play);
        (twins.chain(out_of_play))
            .filter(|&it| things.original(it).role == role && is_there(it))
            .min()
    }

    /// Repeats in this new game the changes made to the current room of `old`.
    fn redo(&mut self, old: &Self) {
        let (before, old_level) = (old.state(), old.level());
        let twin = |game: &Self, entity: Entity| match entity.is_made() {
            true => game.state().made(entity).map(|it| it.entity),
            false => game.twin(old_level, entity.number()).map(Entity::from),
        };
        let layer_like = |game: &Self, layer: usize| {
            let (layers, name) = (&game.level().layers, &old_level.layers[layer].name);
            let mut indices = [layer].into_iter().chain(0..layers.len());
            indices.find(|&it| {
                layers
                    .get(it)
                    .is_some_and(|it| it.name == *name && it.tiles().is_some())
            })
        };
        for made in before.all_made().iter().filter(|it| it.cell.is_none()) {
            if let Some(thing) = self.twin(old_level, made.thing) {
                self.state_mut().make(Made { thing, ..*made });
            }
        }
        self.state_mut().made_so_far = before.made_so_far;
        for (&(layer, cell), fill) in &old.fills {
            let Some(own_layer) = layer_like(self, layer) else {
                continue;
            };
            self.paint(own_layer, cell, fill);
            // What came with the tile may have been taken or broken since.
            if !before
                .all_made()
                .iter()
                .any(|it| it.cell == Some((layer, cell)))
            {
                let made = self.state().all_made().iter();
                let spent = made.filter(|it| it.cell == Some((own_layer, cell)));
                (spent.map(|it| it.entity).collect::<Vec<_>>().into_iter())
                    .for_each(|it| self.take_away(it));
            }
        }
        for (entity, reading) in before.readings() {
            let is_switched = |it: &Entity| {
                !self.state().piece(PieceId::of(*it)).is_running(self.tick())
                    || old.switches.forced.contains_key(&entity)
            };
            if let Some(entity) = twin(self, entity).filter(is_switched) {
                self.state_mut().wind_to(entity, reading);
            }
        }
        for &(copy, thing) in old.switches.spent_copies.iter() {
            if let Some(thing) = self.twin(old_level, thing) {
                self.inherit_spent_copy(copy, thing);
            }
        }
        self.power_all();
        for switch in old.switches.now.switches.iter() {
            match twin(self, switch) {
                Some(it) if !before.parts(switch).is_switch() || before.gone.contains(switch) => {
                    self.flip(it, true, true)
                }
                Some(it) if self.state().parts(it).act != Act::Hold => self.set_switch(it, true),
                _ => {}
            }
        }
        for (&target, &is_on) in old.switches.forced.iter() {
            twin(self, target)
                .into_iter()
                .for_each(|it| self.set_switch(it, is_on));
        }
        // A gain is kept as it was taken, so long as its pickup is still in the map.
        let gain = |it: &Held| match Arc::ptr_eq(&it.room, old_level)
            && it.thing < old_level.things.len()
        {
            true => Some(Held {
                room: self.level().clone(),
                thing: self.twin(old_level, it.thing)?,
                ..it.clone()
            }),
            false => Some(it.clone()),
        };
        self.gains = self.gains.iter().filter_map(gain).collect();
        // A coin that is no longer in the map no longer counts.
        for entity in before.gone.iter() {
            match twin(self, entity) {
                Some(it) => self.take_away(it),
                None if before.parts(entity).act == (Act::Collect { scores: true }) => {
                    self.coins = self.coins.saturating_sub(1);
                }
                None => {}
            }
        }
        for enemy in before.away.iter().filter(|&it| before.parts(it).can_end()) {
            twin(self, enemy)
                .into_iter()
                .for_each(|it| self.state_mut().set_away(it, true));
        }
        for checkpoint in old.reached.iter() {
            twin(self, checkpoint)
                .into_iter()
                .for_each(|it| _ = self.reached.set(it, true));
        }
        let is_here = (old.checkpoint.room.iter()).any(|it| Arc::ptr_eq(it, &old.room));
        let checkpoint = old.checkpoint.entity.filter(|_| is_here);
        if let Some(entity) = checkpoint.and_then(|it| twin(self, it)) {
            self.checkpoint = Arc::new(Checkpoint::at(self.room.clone(), entity));
        }
    }
}
