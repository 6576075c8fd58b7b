//! The events of the last tick, and those of commands since, which wait for the next.

use super::report::{Event, Happening};

#[derive(Clone, Default)]
pub(super) struct Log {
    /// The events without their places. Both lists are kept so that either can be lent as a slice.
    events: Vec<Event>,
    happenings: Vec<Happening>,
    /// How many of them are the last tick's.
    told: usize,
}

impl Log {
    pub fn start_tick(&mut self) {
        self.events.drain(..self.told);
        self.happenings.drain(..self.told);
        self.told = 0;
    }

    pub fn end_tick(&mut self) {
        self.told = self.events.len();
    }

    pub fn add(&mut self, happening: Happening) {
        self.events.push(happening.event);
        self.happenings.push(happening);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Whether the tick that is being played has had an event.
    pub fn holds(&self, event: Event) -> bool {
        self.events.contains(&event)
    }

    pub fn events(&self) -> &[Event] {
        &self.events[..self.told]
    }

    pub fn happenings(&self) -> &[Happening] {
        &self.happenings[..self.told]
    }
}
