//! All that a playtest found.

use std::collections::BTreeSet;

use super::cause::Cause;
use super::dead_ends::DeadEnd;
use super::difficulty::Stretch;
use super::skips::Skips;
use crate::check::layout::{Address, Layout};
use crate::check::problem::{Evidence, Problem};
use crate::check::route::{Playthrough, Spot};
use crate::game::{Command, Game, Input, Replay, ticks};
use crate::geometry::Point;

/// How long a recording goes on after the respawn in a dead end, in seconds.
const LINGER: f64 = 1.0;

/// What the search for a route concluded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A route was found, and won when it was replayed from the start.
    Finishable,
    /// No open space joins the spawn to an exit.
    SealedOff,
    /// No route was found within the budget. One may exist.
    NotFound,
    /// There is nothing to search for.
    NoExit,
    /// The budget was 0.
    #[default]
    Skipped,
}

impl Verdict {
    /// As `surefoot check` writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Finishable => "finishable",
            Self::SealedOff => "sealed_off",
            Self::NotFound => "not_found",
            Self::NoExit => "no_exit",
            Self::Skipped => "skipped",
        }
    }
}

#[derive(Default)]
pub(crate) struct Answers {
    pub verdict: Verdict,
    pub searched: u64,
    /// The winning route, or else the nearest miss.
    pub way: Option<Playthrough>,
    pub cause: Cause,
    /// The pickups and checkpoints that were never touched, in rooms that were come to.
    pub unreached: Vec<Address>,
    pub unvisited: BTreeSet<usize>,
    pub skips: Skips,
    pub dead_ends: Vec<DeadEnd>,
    pub stretches: Vec<Stretch>,
    /// Where the player stood in each room, after a survey.
    pub ground: Vec<Vec<Point>>,
}

/// What a [`Search`](super::Search) found. `Display` gives its verdict in words.
pub struct Playtest {
    pub(crate) start: Game,
    pub(crate) layout: Layout,
    pub(crate) answers: Answers,
}

impl Playtest {
    pub(super) fn new(start: Game, layout: Layout, answers: Answers) -> Self {
        Self {
            start,
            layout,
            answers,
        }
    }

    /// Whether the level can be finished.
    pub fn verdict(&self) -> Verdict {
        self.answers.verdict
    }

    /// How many ticks its searches played.
    pub fn searched(&self) -> u64 {
        self.answers.searched
    }

    /// A recording that wins.
    pub fn route(&self) -> Option<Replay> {
        let tape = self.answers.way.as_ref()?.tape_to(self.ticks()?);
        Some(self.record(&Evidence::of(tape)))
    }

    /// The recording that shows one of its [findings](Self::findings), if that has one.
    pub fn recording(&self, finding: &Problem) -> Option<Replay> {
        finding.evidence.as_ref().map(|it| self.record(it))
    }

    fn record(&self, evidence: &Evidence) -> Replay {
        let (mut game, mut recording) = (self.start.clone(), Replay::of(&self.start));
        (evidence.tape.inputs().iter()).for_each(|&it| recording.step(&mut game, it));
        if evidence.retries {
            recording.apply(&mut game, Command::Retry);
            let wait = ticks(game.tuning().respawn_time + LINGER);
            (0..wait).for_each(|_| recording.step(&mut game, Input::default()));
        }
        recording
    }

    /// The length of the winning route.
    pub(crate) fn ticks(&self) -> Option<usize> {
        let route = self
            .answers
            .way
            .as_ref()
            .filter(|_| self.verdict() == Verdict::Finishable);
        route.map(|it| it.inputs.len())
    }

    /// The soles along the winning route, or else the nearest miss.
    pub(crate) fn trail(&self) -> &[Spot] {
        (self.answers.way.as_ref()).map_or(&[], |it| it.trail(0..it.inputs.len()))
    }

    /// The parts of a trail that are in one room, broken where a door leads elsewhere in it.
    pub(crate) fn lines_in(&self, room: usize, trail: &[Spot]) -> Vec<Vec<Point>> {
        let stride = 4.0 * self.layout.rooms[room].tile_size().max();
        let parts = trail.chunk_by(|a, b| a.0 == b.0 && (a.1 - b.1).norm() < stride);
        let own = parts.filter(|it| it[0].0 == room);
        own.map(|part| part.iter().map(|it| it.1).collect())
            .collect()
    }
}
