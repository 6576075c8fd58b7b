//! Chooses which states to try moves from, and gathers what the trials find.
//!
//! It works in rounds of a fixed size. A round's trials read the tree and never write it, and
//! their finds are added in order, so the number of cores cannot change the result.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::heuristic::Heuristic;
use super::locks::LockProgress;
use super::move_generator::MoveGenerator;
use super::moves::JumpReach;
use super::nearby::NearbyIndex;
use super::summary::{RESOLUTIONS, Stance, StateSummary};
use super::tree::{Step, Tree, TreeNode};
use super::trial::{Ending, Finds, Trial};
use crate::game::Game;
use crate::geometry::{Point, Rect};
use Queue::{Eager, Fair, Fresh};

/// The queues that a round takes its states from.
const VISITS: [Queue; 6] = [Eager, Fresh, Fair, Eager, Fresh, Eager];

/// The moves tried at each visit to a state.
const MOVES: u32 = 3;

/// For each resolution: a state's cost before any move, what each earlier state at its place adds,
/// and what each move tried adds. The unit is a quarter of one move from a coarse state.
const COSTS: [[u32; 3]; RESOLUTIONS] = [[0, 1, 4], [16, 4, 8], [48, 4, 12], [160, 8, 16]];

/// What each tight jump on the way adds, so that easier ways are tried first.
const TIGHT_COST: u32 = 96;

/// What each half tile to the goal adds in the eager queue.
const DISTANCE_COST: i64 = 4;

/// What each point of a state's merit takes off there.
const MERIT_WORTH: i64 = 32;

/// The grid to which the places where the player stood are rounded, in tuned pixels.
pub(super) const FOOTPRINT: f64 = 8.0;

/// What each place found since a state's own adds in the fresh queue.
const STALENESS_COST: i64 = 2;

/// The orders in which the states are tried. Each holds them all.
#[derive(Clone, Copy)]
enum Queue {
    /// Prefers those that seem near the goal.
    Eager,
    /// Prefers those at the places found last, where the way on usually is, even on a detour.
    Fresh,
    /// Prefers none, and so finds what the others pass over.
    Fair,
}

/// A cost, a distance to break ties, and a node.
type QueueEntry = Reverse<(i64, u32, usize)>;

pub(super) struct Explorer {
    pub tree: Tree,
    pub heuristic: Heuristic,
    pub nearby_index: NearbyIndex,
    /// How many ticks have been played.
    pub spent: u64,
    /// The winning step with the fewest tight jumps before it.
    pub win: Option<Step>,
    /// The steps that ended the game in a way that none had, for a tour to take up.
    pub new_ends: Vec<Step>,
    endings: BTreeSet<Ending>,
    /// The step that came nearest to a goal by the heuristic, and how near.
    pub nearest: Option<(u32, Step)>,
    /// For each thing, whether it was ever touched.
    pub touched: Vec<bool>,
    /// In footprints.
    pub stood: FxHashSet<[i32; 2]>,
    /// Whether to take every state from the fair queue, as a survey does.
    pub impartial: bool,
    /// Only states with fewer tight jumps than this are tried. With none, jumps are not tested.
    easier_than: Option<u32>,
    /// An entry is out of date once its node has been visited from another queue.
    queues: [BinaryHeap<QueueEntry>; 3],
}

impl Explorer {
    pub fn new(game: &Game) -> Self {
        let nearby_index = NearbyIndex::new(game);
        let heuristic = Heuristic::new(game);
        let summary = StateSummary::of(game, Stance::of(game), &nearby_index);
        let progress = LockProgress::of(game, &heuristic.locks);
        Self {
            tree: Tree::new(game.clone(), summary, progress),
            heuristic,
            nearby_index,
            spent: 0,
            win: None,
            new_ends: Vec::new(),
            endings: BTreeSet::new(),
            nearest: None,
            touched: vec![false; game.level().things.len()],
            stood: FxHashSet::default(),
            impartial: false,
            easier_than: None,
            queues: Default::default(),
        }
    }

    /// Heads for the nearest of these goals, by ways with fewer tight jumps than `easier_than`, if given.
    pub fn aim(&mut self, goals: impl Iterator<Item = Rect>, easier_than: Option<u32>) {
        self.heuristic.aim(goals);
        self.easier_than = easier_than;
        self.queues = Default::default();
        for index in 0..self.tree.nodes.len() {
            self.enqueue(index);
        }
    }

    fn entry(&self, queue: Queue, index: usize) -> QueueEntry {
        let TreeNode {
            resolution,
            crowd,
            tried,
            tight,
            ..
        } = self.tree.nodes[index];
        let [mut first, mut each_rival, mut each_move] = COSTS[resolution];
        if self.tree.nodes[index].summary.can_turn() {
            // Such states are many and seem near the goal, and would crowd out a wait for a lift.
            (first, each_rival, each_move) = (8 + 4 * first, 16 * each_rival, 4 * each_move);
        }
        let tightness = self.easier_than.map_or(0, |_| tight * TIGHT_COST);
        let cost = first + crowd * each_rival + tried * each_move + tightness;
        let distance = self.tree.nodes[index].bearing.distance;
        let pull = match queue {
            Eager => {
                i64::from(distance) * DISTANCE_COST
                    - i64::from(self.tree.nodes[index].summary.merit) * MERIT_WORTH
            }
            Fresh => -i64::from(self.tree.nodes[index].recency) * STALENESS_COST,
            Fair => 0,
        };
        Reverse((i64::from(cost) + pull, distance, index))
    }

    fn enqueue(&mut self, index: usize) {
        let node = &mut self.tree.nodes[index];
        let bearing = self.heuristic.bearing(node.summary.at, &node.progress);
        node.bearing.distance = bearing.distance;
        if node.tried == 0 {
            node.bearing.onward = bearing.onward;
        }
        if self
            .easier_than
            .is_none_or(|limit| self.tree.nodes[index].tight < limit)
        {
            for queue in [Eager, Fresh, Fair] {
                let entry = self.entry(queue, index);
                self.queues[queue as usize].push(entry);
            }
        }
    }

    /// Takes the cheapest state of a queue for a visit. Gives it with the number of its first move.
    fn visit(&mut self, queue: Queue) -> Option<(usize, u32)> {
        loop {
            let entry @ Reverse((.., index)) = self.queues[queue as usize].pop()?;
            if self.easier_than.is_some() && self.tree.is_outdone(&self.tree.nodes[index]) {
                continue;
            }
            let is_due = entry == self.entry(queue, index);
            let tried = self.tree.nodes[index].tried;
            self.tree.nodes[index].tried += if is_due { MOVES } else { 0 };
            let entry = self.entry(queue, index);
            self.queues[queue as usize].push(entry);
            if is_due {
                return Some((index, tried));
            }
        }
    }

    /// How many moves have been tried from every coarse state that has its place to itself.
    pub fn thoroughness(&self) -> u32 {
        let cheapest = self.queues[Fair as usize].peek();
        cheapest.map_or(u32::MAX, |entry| entry.0.0 as u32 / COSTS[0][2])
    }

    /// Plays one round. Gives whether there was anything to try.
    pub fn round(&mut self) -> bool {
        let queues = if self.impartial {
            VISITS.map(|_| Fair)
        } else {
            VISITS
        };
        let visits: Vec<_> = queues
            .into_iter()
            .filter_map(|queue| self.visit(queue))
            .collect();

        let mut missing: Vec<_> = visits.iter().map(|visit| visit.0).collect();
        missing.retain(|&node| self.tree.game(node).is_none());
        missing.sort_unstable();
        missing.dedup();
        let rebuilt: Vec<_> = missing
            .par_iter()
            .map(|&node| self.tree.rebuild(node))
            .collect();
        for (node, (game, ticks)) in missing.into_iter().zip(rebuilt) {
            self.tree.keep(node, game);
            self.spent += ticks;
        }

        let mut trials = Vec::new();
        for &(from, first) in &visits {
            let node = &self.tree.nodes[from];
            let generator = MoveGenerator {
                summary: &node.summary,
                jump_reach: JumpReach::of(self.tree.game(from).expect("it was rebuilt above")),
                onward: node.bearing.onward,
                held: node.held,
                is_first: node.resolution == 0 && node.crowd == 0,
            };
            let moves = generator.moves(first, from as u32).take(MOVES as usize);
            trials.extend(moves.map(|by| (from, by)));
        }
        let finds = trials.par_iter().with_max_len(1).map(|&(from, by)| {
            let trial = Trial {
                tree: &self.tree,
                heuristic: &self.heuristic,
                nearby_index: &self.nearby_index,
                wary: self.easier_than.is_some(),
                from,
                by,
                finds: Finds::default(),
            };
            trial.run(self.tree.game(from).expect("it was rebuilt above"))
        });
        let finds: Vec<Finds> = finds.collect();
        for ((from, by), finds) in trials.into_iter().zip(finds) {
            if let Some((distance, ticks)) = finds.nearest
                && self.nearest.is_none_or(|nearest| distance < nearest.0)
            {
                let tight = false;
                self.nearest = Some((
                    distance,
                    Step {
                        from,
                        by,
                        ticks,
                        tight,
                    },
                ));
            }
            self.gather(finds);
        }
        self.tree.make_room();
        !visits.is_empty()
    }

    fn gather(&mut self, finds: Finds) {
        self.spent += finds.ticks;
        for thing in finds.touched {
            self.touched[thing] = true;
        }
        let footprint = |at: Point| [at.x, at.y].map(|v| (v / FOOTPRINT).round() as i32);
        self.stood.extend(finds.stood.into_iter().map(footprint));
        let is_new = finds
            .win
            .and(finds.ending)
            .is_some_and(|it| self.endings.insert(it));
        self.new_ends.extend(finds.win.filter(|_| is_new));
        if let Some(win) = finds.win.filter(|_| self.easier_than.is_some()) {
            let tightness = |step| self.tree.tightness(step);
            if self
                .win
                .as_ref()
                .is_none_or(|best| tightness(&win) < tightness(best))
            {
                self.win = Some(win);
            }
        }
        for stop in finds.stops {
            if let Some(node) = self.tree.add(Some(stop.step), stop.summary, stop.progress) {
                if let Some(game) = stop.game {
                    self.tree.keep(node, game);
                }
                self.enqueue(node);
            }
        }
    }
}
