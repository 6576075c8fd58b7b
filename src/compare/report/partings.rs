//! A user's own run as text and as JSON: where the backends part, and what comes of it.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{TUTORIAL_CAVEAT, figure, table};
use crate::compare::Runs;
use crate::compare::parting::{Outcome, Pair, Parting, SAME_MOMENT, TOGETHER};
use crate::compare::scorecard::rounded;
use crate::game::{Backend, Event};
use crate::geometry::Point;

pub(super) const COLUMNS: [&str; 6] = [
    "parts at tick",
    "x",
    "y",
    "most px apart",
    "at tick",
    "rejoins at tick",
];

fn place(at: Point) -> String {
    format!("({:.1}, {:.1})", at.x, at.y)
}

impl Parting {
    /// A cell for each of [`COLUMNS`]. The place is that of the pair's first backend.
    pub(super) fn cells(&self) -> [String; 6] {
        [
            self.tick.to_string(),
            format!("{:.1}", self.positions[0].x),
            format!("{:.1}", self.positions[0].y),
            figure(Some(self.furthest)),
            self.furthest_at.to_string(),
            (self.rejoins).map_or("never".to_owned(), |tick| tick.to_string()),
        ]
    }

    pub(super) fn in_words(&self) -> String {
        let end = (self.rejoins).map_or("never rejoin".to_owned(), |tick| {
            format!("rejoin at tick {tick}")
        });
        format!(
            "Part at tick {}, {end}: up to {:.1} px apart",
            self.tick, self.furthest
        )
    }

    fn json(&self) -> Value {
        json!({
            "tick": self.tick,
            "positions": self.positions.map(|at| [at.x, at.y]),
            "rejoins": self.rejoins,
            "furthest": rounded(self.furthest),
            "furthest_at": self.furthest_at,
        })
    }
}

impl Outcome {
    /// Its name in JSON, and what the backend does.
    fn names(&self) -> [&'static str; 2] {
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

    /// How often they part, and where first.
    pub(super) fn summary(&self) -> String {
        let ([a, b], name) = (self.backends, self.name());
        let Some(first) = self.partings.first() else {
            return format!("{name} never part.");
        };
        let [p, q] = first.positions.map(place);
        let mut words = format!(
            "{name} part at tick {}: the {a} is at {p} and the {b} at {q}.",
            first.tick
        );
        if self.partings.len() > 1 {
            let _ = write!(words, " They part {} times in all.", self.partings.len());
        }
        words
    }

    /// A sentence or two for each of the outcomes.
    pub(super) fn outcomes_in_words(&self) -> Vec<String> {
        let kinds = ["outcome", "death or win"];
        let each = self.outcomes.iter().zip(kinds).map(|(outcome, kind)| {
            let (backend, other) = (outcome.backend, self.other_than(outcome.backend));
            let (tick, deed, at) = (outcome.tick, outcome.names()[1], place(outcome.position));
            let contrast = (outcome.other_at).map_or("does not".to_owned(), |tick| format!("not until tick {tick}"));
            let cause = outcome.parting.map_or(String::new(), |parting| {
                format!(" That follows the parting that begins at tick {}.", self.partings[parting].tick)
            });
            format!("First different {kind}: at tick {tick} the {backend} {deed} at {at}, and the {other} {contrast}.{cause}")
        });
        each.collect()
    }

    /// The outcomes, or else that there is none, where that is news.
    pub(super) fn verdicts(&self) -> Vec<String> {
        match self.outcomes.is_empty() && !self.partings.is_empty() {
            true => vec![format!("{} have the same outcome.", self.name())],
            false => self.outcomes_in_words(),
        }
    }

    fn json(&self) -> Value {
        let (first, outcomes) = (self.partings.first(), self.outcomes.iter());
        let outcomes = outcomes.map(|outcome| {
            json!({
                "tick": outcome.tick,
                "backend": outcome.backend.name(),
                "event": outcome.names()[0],
                "position": [outcome.position.x, outcome.position.y],
                "other_at": outcome.other_at,
                "parted_at": outcome.parting.map(|parting| self.partings[parting].tick),
            })
        });
        json!({
            "backends": self.backends.map(Backend::name),
            "tick": first.map(|first| first.tick),
            "positions": first.map(|first| first.positions.map(|at| [at.x, at.y])),
            "apart": self.partings.iter().map(Parting::json).collect::<Value>(),
            "outcomes": outcomes.collect::<Value>(),
        })
    }
}

impl Runs {
    /// What counts as a parting, a rejoining and an outcome.
    pub(super) fn terms(&self) -> String {
        format!(
            "Backends part when they are over {} px apart. They rejoin when they keep within that for {TOGETHER} ticks. \
             An outcome is a death, a win, a coin, a key, a checkpoint, a stomp or a switch; \
             it differs if the other backend does not have it within {SAME_MOMENT} ticks.",
            self.tolerance()
        )
    }

    pub fn text(&self) -> String {
        let mut text = format!(
            "{}\n{}\n",
            self.scorecard().table(),
            self.tunings_in_words()
        );
        for pair in self.pairs() {
            let _ = writeln!(text, "\n{}", pair.summary());
            text.extend(pair.verdicts().into_iter().map(|line| line + "\n"));
            if !pair.partings.is_empty() {
                let rows = pair.partings.iter().map(Parting::cells);
                let _ = write!(text, "\n{}", table(COLUMNS, 0, rows.collect()));
            }
        }
        format!("{text}\n{}\n{TUTORIAL_CAVEAT}\n", self.terms())
    }

    pub fn json(&self) -> Value {
        let mut value = self.scorecard().json();
        value["partings"] = self.pairs().iter().map(Pair::json).collect();
        value["tuning"] = self.tunings_in_words().into();
        value
    }
}
