//! The search of one room, entered with one particular `Standing`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::explorer::Explorer;
use super::goal::{Aim, Goal};
use super::playthrough::Playthrough;
use super::standing::Standing;
use super::tape::Tape;
use super::tree::Step;
use super::trial::Rules;
use crate::check::layout::{Address, Layout};
use crate::game::Game;

/// Missed things within this of one that could not be reached are set aside with it, in tuned pixels.
const CLUSTER: f64 = 192.0;

/// The terms of a search.
#[derive(Clone, Copy)]
pub(crate) struct Quest<'a> {
    pub layout: &'a Layout,
    /// A thing that must not be taken or switched on.
    pub shunned: Option<Address>,
    /// A route, and the tick from which getting back to it is as good as a win.
    pub rejoin: Option<(&'a Playthrough, usize)>,
    /// Whether to make only the leaps that survive some slips.
    pub is_wary: bool,
    /// Targets that are on without their switches.
    pub granted: &'a [Address],
}

impl<'a> Quest<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            shunned: None,
            rejoin: None,
            is_wary: false,
            granted: &[],
        }
    }
}

pub(super) struct Visit {
    pub room: usize,
    /// The merit of only what survives a death. If timed gains counted, the rooms reached after one
    /// wears off would rank below the rooms before.
    pub merit: i64,
    /// The first state in which it was come to.
    pub start: Game,
    pub goals: Vec<Goal>,
    /// The goal that the explorer is aimed at.
    pub aimed: Option<usize>,
    /// It is made at the first turn, since most visits of a large level never get one.
    explorer: Option<Explorer>,
    rules: Rules,
    /// The states to start from that it has not been given yet.
    pub arrivals: Vec<(Tape, Game)>,
    /// The way to each node that was such a state.
    tapes: BTreeMap<usize, Tape>,
    /// The achievements that have been seen in it.
    pub achieved: FxHashSet<u64>,
}

impl Visit {
    pub fn new(quest: Quest, room: usize, standing: &Standing, start: &Game) -> Self {
        let shunned = quest.shunned.filter(|it| it.0 == room).map(|it| it.1);
        let mut goals = Goal::all(start, quest.layout.has_passages());
        goals.retain(|it| shunned.is_none_or(|thing| it.aim != Aim::Prize(thing)));
        let places = quest
            .rejoin
            .map(|(route, from)| route.places_to_rejoin(quest.layout, room, standing, from));
        let places = places.filter(|it| !it.is_empty());
        goals.splice(0..0, places.map(|it| Goal::new(Aim::Rejoin(it), 0)));
        Self {
            room,
            merit: Standing::of(start, quest.layout, true).merit(),
            start: start.clone(),
            goals,
            aimed: None,
            explorer: None,
            rules: Rules {
                shunned,
                is_wary: quest.is_wary,
                is_stalled: false,
            },
            arrivals: Vec::new(),
            tapes: BTreeMap::new(),
            achieved: FxHashSet::default(),
        }
    }

    pub fn explorer(&self) -> Option<&Explorer> {
        self.explorer.as_ref()
    }

    /// Its explorer, with every arrival so far among the states.
    pub fn open(&mut self) -> &mut Explorer {
        let explorer = self
            .explorer
            .get_or_insert_with(|| Explorer::new(&self.start, self.rules));
        for (tape, game) in self.arrivals.drain(..) {
            self.tapes
                .extend(explorer.plant(game).map(|node| (node, tape)));
        }
        explorer
    }

    /// Aims the explorer at a goal, unless it is already.
    pub fn aim(&mut self, goal: usize) {
        if self.aimed.replace(goal) != Some(goal) {
            let places = self.goals[goal].aim.places(&self.start);
            let is_strict = self.goals[goal].is_strict;
            self.open().aim(places.into_iter(), is_strict);
        }
    }

    /// The inputs from the level's start to the end of a step.
    pub fn tape_to(&mut self, last: Step) -> Tape {
        let (root, inputs) = self.open().tree.way_to(last);
        self.tapes[&root].then(inputs)
    }

    /// After a failed turn for some missed things, moves the cluster that the search came nearest
    /// to into a goal of its own, so that it does not hold up the others. Returns whether there
    /// were others.
    pub fn set_aside(&mut self, goal: usize) -> bool {
        let (nearest, turns) = (self.open().best_place(), self.goals[goal].turns);
        let Aim::Missed(things) = &mut self.goals[goal].aim else {
            return false;
        };
        let places = things.iter().map(|&it| self.start.reach_of(it));
        let middle = places.min_by(|a, b| a.distance(nearest).total_cmp(&b.distance(nearest)));
        let middle = middle.map_or(nearest, |it| it.centre());
        let is_near = |it: &usize| self.start.reach_of(*it).distance(middle) < CLUSTER;
        let (near, others): (Vec<_>, Vec<_>) = things.iter().copied().partition(is_near);
        if others.is_empty() {
            return false;
        }
        (self.goals[goal], self.aimed) = (Goal::new(Aim::Missed(others), turns), None);
        self.goals.push(Goal::new(Aim::Missed(near), turns + 1));
        true
    }
}
