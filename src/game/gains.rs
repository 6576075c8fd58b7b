//! What pickups give: tuning, for a time or for good, and health.

use std::sync::Arc;

use super::{Event, Gain, Game, TICK, ticks};
use crate::map::{Act, Level};
use crate::physics::Entity;
use crate::tuning::Tuning;

/// A pickup that has been taken, and gives tuning.
#[derive(Clone, Debug)]
pub(super) struct Held {
    pub room: Arc<Level>,
    /// An index into that room's things, or past them if the pickup is no longer in the map.
    pub thing: usize,
    pub settings: Arc<str>,
    /// The tick at which it ends, unless it is for good.
    pub until: Option<u64>,
}

impl Game {
    /// The pickups whose tuning the player has now, the oldest first.
    pub fn gains(&self) -> Vec<Gain> {
        let report = |it: &Held| Gain {
            room: it.room.clone(),
            thing: it.thing,
            settings: it.settings.clone(),
            time_left: it
                .until
                .map(|until| until.saturating_sub(self.tick()) as f64 * TICK),
        };
        self.gains.iter().map(report).collect()
    }

    /// The [tuning](Self::tuning) with all that the player has gained.
    pub fn gained_tuning(&self) -> Tuning {
        let mut tuning = self.tuning;
        // The loader has refused any settings that cannot be read.
        (self.gains.iter()).for_each(|it| _ = tuning.assign_all(&it.settings));
        tuning
    }

    pub(super) fn take_pickup(&mut self, entity: Entity) {
        let (Some(thing), Act::Give { heals, time }) =
            (self.state().thing(entity), self.state().parts(entity).act)
        else {
            return;
        };
        self.health.lost = self.health.lost.saturating_sub(heals);
        if let Some(settings) = self.level().things.original(thing).gives.clone() {
            let until = time.map(|it| self.deadline(ticks(it)));
            // A second pickup with the same settings restarts the timer; gains do not stack.
            let is_renewed =
                |it: &Held| it.settings == settings && it.until.is_some() == until.is_some();
            self.gains.retain(|it| !is_renewed(it));
            self.gains.push(Held {
                room: self.level().clone(),
                thing,
                settings,
                until,
            });
            self.has_new_tuning = true;
        }
        self.end(entity, |thing| Event::Gained { thing });
    }

    /// Ends the gains whose time is up, and plays on with the tuning of those that are left.
    pub(super) fn follow_gains(&mut self) {
        let now = self.tick();
        let over = self
            .gains
            .extract_if(.., |it| it.until.is_some_and(|until| until <= now));
        for _ in 0..over.count() {
            self.tell(Event::Expired);
            self.has_new_tuning = true;
        }
        if std::mem::take(&mut self.has_new_tuning)
            && self.backend.plays(self.gained_tuning()) != self.played
        {
            self.rebuild(self.snapshot());
        }
    }
}
