//! A run in words: what its input is, where the backends part, and what comes of that.

use super::figure;
use crate::compare::Run;
use crate::compare::answer::in_a_list;
use crate::compare::levels::RIVALS;
use crate::compare::parting::{Outcome, Pair, Parting, SAME_MOMENT, TOGETHER};
use crate::compare::run::when;
use crate::game::{Backend, Event, TICK};
use crate::geometry::Vector;

pub(super) const COLUMNS: [&str; 6] = [
    "parts at tick",
    "s",
    "x",
    "y",
    "most px apart",
    "rejoins at tick",
];

impl Parting {
    /// A cell for each of [`COLUMNS`]. The place is that of the pair's first backend.
    pub(super) fn cells(&self) -> [String; 6] {
        let [at, _] = self.positions;
        let [time, x, y] = [self.tick as f64 * TICK, at.x, at.y].map(|it| format!("{it:.1}"));
        let end = (self.rejoins).map_or("never".to_owned(), |tick| tick.to_string());
        [
            self.tick.to_string(),
            time,
            x,
            y,
            figure(Some(self.furthest)),
            end,
        ]
    }
}

impl Outcome {
    /// Its name in JSON, and what the backend does.
    pub(super) fn names(&self) -> [&'static str; 2] {
        match self.event {
            Event::Died => ["died", "dies"],
            Event::Won => ["won", "wins"],
            Event::Coin { .. } => ["coin", "takes a coin"],
            Event::Key { .. } => ["key", "takes a key"],
            Event::Checkpoint { .. } => ["checkpoint", "reaches a checkpoint"],
            Event::Stomped { .. } => ["stomped", "stomps an enemy"],
            Event::Hurt => ["hurt", "takes a hit"],
            Event::Gained { .. } => ["gained", "takes a pickup"],
            Event::Talked { .. } => ["talked", "ends a talk"],
            _ => ["switched_on", "turns on a switch"],
        }
    }
}

impl Pair {
    /// "The engine and stepper".
    pub(super) fn name(&self) -> String {
        format!("The {} and {}", self.backends[0], self.backends[1])
    }
}

impl Run {
    /// Where a backend's soles are after a tick, as an author finds it in Tiled.
    fn place(&self, backend: Backend, tick: usize) -> String {
        let at = self.runs.player(backend, tick).position;
        let room = self.runs.room(self.runs.room_at(backend, tick)).level();
        // The soles lie on a cell's border, and belong to the cell above it.
        let cell = (at.coords - Vector::y())
            .component_div(&room.tile_size())
            .map(f64::floor);
        let place = format!("({:.0}, {:.0}), cell ({}, {})", at.x, at.y, cell.x, cell.y);
        match room.source.path.file_name().filter(|_| room.has_ways_out()) {
            Some(name) => format!("{place} in {}", name.display()),
            None => place,
        }
    }

    /// What the input is, and how it ends on the engine and on the stepper.
    pub(super) fn introduction(&self) -> [String; 2] {
        let makers = in_a_list(
            self.made_on.iter().map(|it| format!("the {it}")).collect(),
            "and",
        );
        let origin = match (self.is_found, makers.is_empty()) {
            (true, _) => format!("is the route that the search found on {makers}"),
            (false, false) => format!("was made on {makers}"),
            (false, true) => "does not say which backend it was made on".to_owned(),
        };
        let [engine, stepper] = RIVALS.map(|it| self.ending(it));
        let mut endings = format!("On it the engine {engine}, and the stepper {stepper}.");
        if engine.won_at.is_some() != stepper.won_at.is_some() {
            endings += " That tells of this input, and not of whether the level can be finished.";
        }
        [
            format!("The input {origin}. {}", self.tunings_in_words()),
            endings,
        ]
    }

    /// A sentence or two for each of a pair's outcomes, and last how often they part.
    pub(super) fn verdicts(&self, pair: &Pair) -> Vec<String> {
        let cause = |it: &Parting| {
            let place = self.place(pair.backends[0], it.tick);
            format!("at {}, at {place}", when(it.tick))
        };
        let kinds = ["outcome", "death or win"];
        let outcomes = pair.outcomes.iter().zip(kinds).map(|(outcome, kind)| {
            let (backend, other) = (outcome.backend, pair.other_than(outcome.backend));
            let (time, deed, at) = (when(outcome.tick), outcome.names()[1], self.place(backend, outcome.tick));
            let contrast = (outcome.other_at).map_or("does not".to_owned(), |tick| format!("not until {}", when(tick)));
            let parting = outcome.parting.map_or(String::new(), |parting| {
                format!(" That follows the parting that begins {}.", cause(&pair.partings[parting]))
            });
            format!("First different {kind}: at {time} the {backend} {deed} at {at}, and the {other} {contrast}.{parting}")
        });
        let partings = match &pair.partings[..] {
            [] => "never part".to_owned(),
            [only] => format!("part once, {}", cause(only)),
            [first, ..] => format!("part {} times, first {}", pair.partings.len(), cause(first)),
        };
        let is_harmless = pair.outcomes.is_empty() && !pair.partings.is_empty();
        let same = if is_harmless {
            " They have the same outcome."
        } else {
            ""
        };
        outcomes
            .chain([format!("{} {partings}.{same}", pair.name())])
            .collect()
    }

    pub(super) fn parting_in_words(&self, pair: &Pair, parting: &Parting) -> String {
        let (start, place) = (
            when(parting.tick),
            self.place(pair.backends[0], parting.tick),
        );
        let end = (parting.rejoins).map_or("for good".to_owned(), |tick| {
            format!("until {}", when(tick))
        });
        format!(
            "From {start} {end}, at {place}: up to {:.1} px apart",
            parting.furthest
        )
    }

    /// What counts as a parting, a rejoining and an outcome.
    pub(super) fn terms(&self) -> String {
        format!(
            "Backends part when they are over {} px apart. They rejoin when they keep within that for {TOGETHER} ticks. \
             An outcome is a death, a win, a hit, or a thing that is taken, stomped or switched; \
             it differs if the other backend does not have it within {SAME_MOMENT} ticks.",
            self.runs.tolerance()
        )
    }
}
