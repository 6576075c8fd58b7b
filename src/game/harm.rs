//! How things end: they are hit, taken, defeated, broken or removed.

use std::sync::Arc;

use super::{Command, Event, Game, ticks};
use crate::map::Act;
use crate::physics::Entity;

/// How long a thing is immune after a hit, in seconds, so that one blow counts once.
const REELING: f64 = 0.2;

/// What has been done to a thing that has survived so far.
#[derive(Clone, Copy)]
pub(super) struct Wounds {
    pub hits: u32,
    /// The tick from which it can be hit again.
    until: u64,
}

impl Game {
    pub(super) fn is_reeling(&self, entity: Entity) -> bool {
        (self.wounds.get(&entity)).is_some_and(|it| self.tick() < it.until)
    }

    pub(super) fn hit(&mut self, entity: Entity, is_stomp: bool) {
        let parts = *self.state().parts(entity);
        if parts.health == 0 || !self.state().is_present(entity) || self.is_reeling(entity) {
            return;
        }
        let hits = self.wounds.get(&entity).map_or(0, |it| it.hits) + 1;
        if hits < parts.health {
            let until = self.tick() + u64::from(ticks(REELING));
            Arc::make_mut(&mut self.wounds).insert(entity, Wounds { hits, until });
            return self.tell_of(entity, |thing| Event::Damaged { thing });
        }
        self.end(entity, |thing| match parts.act {
            _ if is_stomp => Event::Stomped { thing },
            Act::Fight { .. } => Event::Defeated { thing },
            _ => Event::Broken { thing },
        });
    }

    /// Ends a thing that was taken, defeated or broken: logs the event, turns its target on, and
    /// removes it. The map's own enemies and timed pickups come back at a respawn, unless they have
    /// a target.
    pub(super) fn end(&mut self, entity: Entity, event: impl FnOnce(usize) -> Event) {
        let Some(thing) = self.state().original(entity) else {
            return;
        };
        let (has_target, parts) = (thing.circuit.is_some(), thing.parts);
        let makes_now = thing.maker.is_some_and(|it| it.every.is_none());
        let returns = matches!(
            parts.act,
            Act::Fight { .. } | Act::Give { time: Some(_), .. }
        );
        let returns = returns && !has_target && !entity.is_made();
        let copy_lasts = !returns
            && (self.state().made(entity)).is_none_or(|it| it.lineage.is_none_or(|it| it.lasts));
        self.tell_of(entity, event);
        if has_target || parts.is_switch() {
            self.flip(entity, true, true);
        }
        if makes_now {
            self.make_from(entity, copy_lasts);
        }
        match returns {
            true => self.state_mut().set_away(entity, true),
            false => self.obey(&Command::Remove(entity)),
        }
    }

    pub(super) fn take_away(&mut self, entity: Entity) {
        if self.state().thing(entity).is_none() || self.state().gone.contains(entity) {
            return;
        }
        self.unmerge(entity);
        self.forget_switch(entity);
        if self.wounds.contains_key(&entity) {
            Arc::make_mut(&mut self.wounds).remove(&entity);
        }
        self.state_mut().remove(entity);
    }
}
