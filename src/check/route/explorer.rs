//! Chooses which states to try moves from, and gathers what the trials find.
//!
//! While it is getting nearer to its goal it dives: it tries one move at a time, from the best
//! state. When that stalls it tries many at once. A round's trials read the tree and never write it,
//! and their finds are added in order, so the number of cores cannot change the result.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use super::heuristic::Heuristic;
use super::locks::LockProgress;
use super::move_generator::MoveGenerator;
use super::moves::JumpReach;
use super::nearby::NearbyIndex;
use super::summary::{RESOLUTIONS, Stance, StateSummary};
use super::tree::{Step, Tree, TreeNode};
use super::trial::{Finds, Occasion, Rules, Trial};
use crate::game::{Game, WayOut};
use crate::geometry::{Point, Rect};
use crate::parallel;
use Queue::{Eager, Fair, Fresh, Handy};

/// The queues that a round takes its states from.
const VISITS: [Queue; 6] = [Eager, Fresh, Fair, Handy, Fresh, Eager];

/// The moves tried at each visit to a state.
const MOVES: u32 = 3;

/// The queue costs at each resolution: a state's base cost, the cost per earlier state at its
/// place, and the cost per move already tried. One move from a coarse state costs 4.
const COSTS: [[u32; 3]; RESOLUTIONS] = [[0, 1, 4], [16, 4, 8], [48, 4, 12], [160, 8, 16]];

/// A dive ends after this many ticks that got no nearer.
const DIVE: u64 = 1_500;

/// Aiming is charged as one tick for every so many grid cells and tree states.
const AIMS_PER_TICK: usize = 32;

/// What each half tile to the goal adds in the eager queue.
const DISTANCE_COST: i64 = 4;

/// What each point of a state's merit takes off there.
const MERIT_WORTH: i64 = 32;

/// The grid to which the places where the player stood are rounded, in tuned pixels.
pub(super) const FOOTPRINT: f64 = 8.0;

/// The same for where they flew.
pub(super) const FLIGHT_PRINT: f64 = 4.0;

/// What each place found since a state's own adds in the fresh queue.
const STALENESS_COST: i64 = 2;

/// The orders in which the states are tried.
#[derive(Clone, Copy)]
enum Queue {
    /// Prefers those that seem near the goal.
    Eager,
    /// Prefers those at the places found last, where the way on usually is, even on a detour.
    Fresh,
    /// Prefers none, and so finds what the others pass over.
    Fair,
    /// Ordered like `Eager`, but holds only the states at a crate. When the player alone can get no
    /// nearer, the way on is often to push a crate along or to ride it.
    Handy,
}

/// A cost, a distance to break ties, and a node.
type QueueEntry = Reverse<(i64, u32, usize)>;

pub(super) struct Explorer {
    pub tree: Tree,
    pub heuristic: Heuristic,
    pub nearby_index: NearbyIndex,
    /// How many ticks have been played.
    pub spent: u64,
    pub rules: Rules,
    /// New wins, room exits and checkpoints, waiting for the `Tour` to collect them.
    pub reports: Vec<(Step, Box<Game>)>,
    occasions: BTreeSet<Occasion>,
    /// The step that came nearest to a goal by the heuristic, and how near.
    pub nearest: Option<(u32, Step)>,
    /// The least [`score`] of a state that is not in the air, and the tick at which that last fell.
    pub best: i64,
    improved_at: u64,
    /// The things that have been touched, and those of them that a tour has yet to take up.
    pub touched: FxHashSet<usize>,
    pub newly_touched: Vec<usize>,
    /// The places where the player has stood, in units of `FOOTPRINT`.
    pub stood: FxHashSet<[i32; 2]>,
    /// The places that the player has passed, in units of `FLIGHT_PRINT`. Only noted while stalled.
    pub flown: FxHashSet<[i32; 2]>,
    /// Whether to take every state from the fair queue, as a survey does.
    pub is_impartial: bool,
    /// An entry is out of date once its node has been visited from another queue.
    queues: [BinaryHeap<QueueEntry>; 4],
}

/// How far a state seems from the goal, less what it has achieved.
fn score(node: &TreeNode) -> i64 {
    i64::from(node.bearing.distance) * DISTANCE_COST - i64::from(node.summary.merit) * MERIT_WORTH
}

impl Explorer {
    /// One for a game's room, with no state to start from yet.
    pub fn new(game: &Game, rules: Rules) -> Self {
        Self {
            tree: Tree::default(),
            heuristic: Heuristic::new(game, rules.shunned),
            nearby_index: NearbyIndex::new(game),
            spent: 0,
            rules,
            reports: Vec::new(),
            occasions: BTreeSet::new(),
            nearest: None,
            best: i64::MAX,
            improved_at: 0,
            touched: FxHashSet::default(),
            newly_touched: Vec::new(),
            stood: FxHashSet::default(),
            flown: FxHashSet::default(),
            is_impartial: false,
            queues: Default::default(),
        }
    }

    /// Adds a state to start from, and gives its node if it is new.
    pub fn plant(&mut self, game: Game) -> Option<usize> {
        let summary = StateSummary::of(&game, Stance::of(&game), &self.nearby_index);
        let progress = LockProgress::of(&game, &self.heuristic.locks);
        let node = self.tree.plant(game, summary, progress)?;
        self.enqueue(node);
        Some(node)
    }

    /// Heads for the nearest of these goals.
    pub fn aim(&mut self, goals: impl Iterator<Item = Rect>, is_strict: bool) {
        self.heuristic.aim(goals, is_strict);
        (self.queues, self.best, self.nearest) = (Default::default(), i64::MAX, None);
        (0..self.tree.nodes.len()).for_each(|it| self.enqueue(it));
    }

    /// In ticks.
    pub fn cost_of_aiming(&self) -> u64 {
        ((self.heuristic.cells() + self.tree.nodes.len()) / AIMS_PER_TICK) as u64
    }

    /// The soles of the state that seems nearest to the goal.
    pub fn best_place(&self) -> Point {
        let nearest = self.tree.nodes.iter().min_by_key(|it| it.bearing.distance);
        nearest.map_or(Point::origin(), |it| it.summary.at)
    }

    pub fn has_taken(&self, way: WayOut) -> bool {
        let is_it = |it: &Occasion| matches!(it, Occasion::Left(taken, ..) if *taken == way);
        self.occasions.iter().any(is_it)
    }

    pub fn touch(&mut self, thing: usize) {
        self.newly_touched
            .extend(self.touched.insert(thing).then_some(thing));
    }

    fn entry(&self, queue: Queue, index: usize) -> QueueEntry {
        let TreeNode {
            resolution,
            crowd,
            tried,
            ..
        } = self.tree.nodes[index];
        let [mut first, mut each_rival, mut each_move] = COSTS[resolution];
        if self.tree.nodes[index].summary.can_turn() {
            // Such states are many and seem near the goal, and would crowd out a wait for a lift.
            (first, each_rival, each_move) = (8 + 4 * first, 16 * each_rival, 4 * each_move);
        }
        let cost = first + crowd * each_rival + tried * each_move;
        let distance = self.tree.nodes[index].bearing.distance;
        let pull = match queue {
            Eager | Handy => score(&self.tree.nodes[index]),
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
        if score(node) < self.best && !node.summary.stance.is_airborne() {
            (self.best, self.improved_at) = (score(node), self.spent);
        }
        let handy = node.summary.at_crate.then_some(Handy);
        for queue in [Eager, Fresh, Fair].into_iter().chain(handy) {
            let entry = self.entry(queue, index);
            self.queues[queue as usize].push(entry);
        }
    }

    /// Takes the cheapest state of a queue for a visit. Gives it with the number of its first move.
    fn visit(&mut self, queue: Queue, moves: u32) -> Option<(usize, u32)> {
        let queue = match self.queues[queue as usize].is_empty() {
            true => Eager,
            false => queue,
        };
        loop {
            let entry @ Reverse((.., index)) = self.queues[queue as usize].pop()?;
            let is_due = entry == self.entry(queue, index);
            let tried = self.tree.nodes[index].tried;
            self.tree.nodes[index].tried += if is_due { moves } else { 0 };
            let entry = self.entry(queue, index);
            self.queues[queue as usize].push(entry);
            if is_due {
                return Some((index, tried));
            }
        }
    }

    /// The least number of moves tried from any coarse state that was the first at its place.
    pub fn thoroughness(&self) -> u32 {
        let cheapest = self.queues[Fair as usize].peek();
        cheapest.map_or(u32::MAX, |entry| entry.0.0 as u32 / COSTS[0][2])
    }

    /// Plays one round. Gives whether there was anything to try.
    pub fn round(&mut self) -> bool {
        let (queues, count): (&[Queue], _) = match () {
            _ if self.is_impartial => (&[Fair; VISITS.len()], MOVES),
            _ if self.spent < self.improved_at + DIVE => (&[Eager], 1),
            _ => (&VISITS, MOVES),
        };
        let visits = Vec::from_iter(queues.iter().filter_map(|&it| self.visit(it, count)));

        let mut missing: Vec<_> = visits.iter().map(|visit| visit.0).collect();
        missing.retain(|&node| self.tree.game(node).is_none());
        missing.sort_unstable();
        missing.dedup();
        let rebuilt = parallel::map(&missing, |&node| self.tree.rebuild(node));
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
            let moves = generator.moves(first, from as u32).take(count as usize);
            trials.extend(moves.map(|by| (from, by)));
        }
        let finds = parallel::map(trials, |(from, by)| {
            let trial = Trial {
                tree: &self.tree,
                heuristic: &self.heuristic,
                nearby_index: &self.nearby_index,
                rules: self.rules,
                from,
                by,
                finds: Finds::default(),
            };
            trial.run(self.tree.game(from).expect("it was rebuilt above"))
        });

        finds.into_iter().for_each(|it| self.gather(it));
        !visits.is_empty()
    }

    fn gather(&mut self, finds: Finds) {
        self.spent += finds.ticks;
        self.nearest = (self.nearest.into_iter().chain(finds.nearest)).min_by_key(|it| it.0);
        finds.touched.into_iter().for_each(|it| self.touch(it));
        let print = |size: f64| move |at: Point| [at.x, at.y].map(|it| (it / size).round() as i32);
        self.stood
            .extend(finds.stood.into_iter().map(print(FOOTPRINT)));
        self.flown
            .extend(finds.flown.into_iter().map(print(FLIGHT_PRINT)));
        for (occasion, step, game) in finds.reports {
            self.reports
                .extend(self.occasions.insert(occasion).then_some((step, game)));
        }
        for stop in finds.stops {
            if let Some(node) = self.tree.add(stop.step, stop.summary, stop.progress) {
                if let Some(game) = stop.game {
                    self.tree.keep(node, game);
                }
                self.enqueue(node);
            }
        }
    }
}
