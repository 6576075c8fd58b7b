//! The states that the search has found, each with the move that led to it.

use rustc_hash::FxHashMap;

use super::heuristic::Bearing;
use super::locks::LockProgress;
use super::moves::Move;
use super::summary::{Stance, StateSummary};
use crate::game::{Game, Input};

/// About how much memory the kept games may take, in bytes. The rest are replayed when needed.
const GAME_MEMORY: usize = 192 << 20;

/// About the size of a game's clone on the engine, and what each rigid body adds, in bytes.
const GAME_SIZE: [usize; 2] = [24 << 10, 3 << 10];

/// Past this many states, only those that are new at the coarsest resolution are added.
const MOST_FINE_NODES: usize = 250_000;

/// Past this many states, none is added.
const MOST_NODES: usize = 500_000;

/// When games are dropped, those at every so many moves from the start go last, so that replays stay short.
const MILESTONE: u32 = 8;

/// A move from a state, played for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub from: usize,
    pub by: Move,
    pub ticks: u32,
    /// Whether it is a jump that failed when it was tried a little later.
    pub tight: bool,
}

impl Step {
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        (0..self.ticks).map(|tick| self.by.input(tick))
    }
}

pub(super) struct TreeNode {
    /// Nothing for the start.
    pub step: Option<Step>,
    pub summary: StateSummary,
    /// The coarsest resolution at which it was new.
    pub resolution: usize,
    /// How many states of that resolution and stance had been found at its place before it, with the
    /// same switches on.
    pub crowd: u32,
    /// How many places had been found before its own.
    pub recency: u32,
    /// How many tight jumps the way to it has.
    pub tight: u32,
    /// The buttons of the tick that led to it.
    pub held: Input,
    pub progress: LockProgress,
    /// How far the goal seems, and which way it seemed to lie when the first move was tried.
    pub bearing: Bearing,
    /// How many moves have been tried from it.
    pub tried: u32,
    depth: u32,
    game: Option<Box<Game>>,
}

pub(super) struct Tree {
    pub nodes: Vec<TreeNode>,
    /// For each key, the fewest tight jumps with which it has been reached.
    seen: FxHashMap<u64, u32>,
    crowds: FxHashMap<([i32; 2], Stance, usize, u64), u32>,
    /// For each place in each era, how many had been found before it.
    places: FxHashMap<([i32; 2], u64), u32>,
    /// The nodes that hold their game, oldest first, each with about its size in bytes. The start
    /// always does, and is not listed.
    kept: Vec<(usize, usize)>,
    /// The sum of those sizes, and the most that it may be.
    used: usize,
    room: usize,
}

impl Tree {
    pub fn new(game: Game, summary: StateSummary, progress: LockProgress) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            seen: FxHashMap::default(),
            crowds: FxHashMap::default(),
            places: FxHashMap::default(),
            kept: Vec::new(),
            used: 0,
            room: GAME_MEMORY,
        };
        tree.add(None, summary, progress);
        tree.nodes[0].game = Some(Box::new(game));
        tree
    }

    /// The coarsest resolution at which a state is new, or reached with fewer tight jumps than before.
    pub fn novelty(&self, summary: &StateSummary, tight: u32) -> Option<usize> {
        let is_new = |key| self.seen.get(key).is_none_or(|&fewest| tight < fewest);
        let room = |&resolution: &usize| {
            self.nodes.len()
                < if resolution == 0 {
                    MOST_NODES
                } else {
                    MOST_FINE_NODES
                }
        };
        summary.keys.iter().position(is_new).filter(room)
    }

    /// How many tight jumps there are on the way to the end of a step.
    pub fn tightness(&self, step: &Step) -> u32 {
        self.nodes[step.from].tight + u32::from(step.tight)
    }

    /// Whether a state like this node's has since been reached in an easier way.
    pub fn is_outdone(&self, node: &TreeNode) -> bool {
        self.seen[&node.summary.keys[node.resolution]] < node.tight
    }

    /// Adds a state, if it is new.
    pub fn add(
        &mut self,
        step: Option<Step>,
        summary: StateSummary,
        progress: LockProgress,
    ) -> Option<usize> {
        let tight = step.map_or(0, |step| self.tightness(&step));
        let resolution = self.novelty(&summary, tight)?;
        for &key in &summary.keys[resolution..] {
            let fewest = self.seen.entry(key).or_insert(tight);
            *fewest = tight.min(*fewest);
        }
        let crowd = self
            .crowds
            .entry((
                summary.place(),
                summary.stance,
                resolution,
                summary.switched,
            ))
            .or_default();
        *crowd += 1;
        let recency = match step.filter(|_| summary.stance.is_airborne()) {
            // Most new states in mid-air lead nowhere.
            Some(step) => self.nodes[step.from].recency,
            None => {
                let count = self.places.len() as u32;
                *self
                    .places
                    .entry((summary.place(), summary.era))
                    .or_insert(count)
            }
        };
        let held = step.map_or(Input::default(), |step| match step.ticks {
            0 => self.nodes[step.from].held,
            ticks => step.by.input(ticks - 1),
        });
        self.nodes.push(TreeNode {
            step,
            summary,
            resolution,
            crowd: *crowd - 1,
            recency,
            tight,
            held,
            progress,
            bearing: Bearing::default(),
            tried: 0,
            depth: step.map_or(0, |step| self.nodes[step.from].depth + 1),
            game: None,
        });
        Some(self.nodes.len() - 1)
    }

    pub fn game(&self, node: usize) -> Option<&Game> {
        self.nodes[node].game.as_deref()
    }

    pub fn keep(&mut self, node: usize, game: Box<Game>) {
        let size = GAME_SIZE[0] + GAME_SIZE[1] * game.body_count();
        if self.nodes[node].game.replace(game).is_none() {
            self.kept.push((node, size));
            self.used += size;
        }
    }

    /// Drops a quarter of the games if there are too many, starting with those least likely to be missed.
    pub fn make_room(&mut self) {
        if self.used > self.room {
            let nodes = &mut self.nodes;
            self.kept.sort_by_key(|&(node, _)| {
                (
                    nodes[node].resolution == 0,
                    nodes[node].depth.is_multiple_of(MILESTONE),
                )
            });
            self.kept.retain(|&(node, size)| {
                let stays = self.used <= self.room / 4 * 3;
                if !stays {
                    (nodes[node].game, self.used) = (None, self.used - size);
                }
                stays
            });
        }
    }

    /// Replays a node's game from the nearest one that was kept. Gives the ticks that it took.
    pub fn rebuild(&self, node: usize) -> (Box<Game>, u64) {
        let missing = self.back_from(self.nodes[node].step);
        let mut steps = Vec::new();
        for step in missing {
            steps.push(step);
            if self.game(step.from).is_some() {
                break;
            }
        }
        let base = steps.last().map_or(0, |step| step.from);
        let mut game = Box::new(self.game(base).expect("the start is always kept").clone());
        let inputs = steps.iter().rev().flat_map(Step::inputs);
        let ticks = inputs.map(|input| game.step(input)).count();
        (game, ticks as u64)
    }

    fn back_from(&self, last: Option<Step>) -> impl Iterator<Item = Step> {
        std::iter::successors(last, |step| self.nodes[step.from].step)
    }

    /// The steps from the start, up to and with the last.
    pub fn way_to(&self, last: Step) -> Vec<Step> {
        let mut steps: Vec<_> = self.back_from(Some(last)).collect();
        steps.reverse();
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::super::explorer::Explorer;
    use crate::game::{Backend, Game};
    use crate::sketch::Sketch;

    #[test]
    fn a_game_that_was_dropped_to_save_memory_comes_back_the_same() {
        let level = Sketch::new("P . C . . . . . \n # # # # # # # #").level();
        let mut explorer = Explorer::new(&Game::new(level, Default::default(), Backend::Engine));
        explorer.aim(std::iter::empty(), None);
        assert!((0..8).all(|_| explorer.round()));
        let tree = &mut explorer.tree;
        let hash = |&(node, _): &(usize, usize)| (node, tree.game(node).unwrap().state_hash());
        let hashes: Vec<_> = tree.kept.iter().map(hash).collect();
        tree.room = 4 * super::GAME_SIZE[0];
        tree.make_room();
        assert!(tree.kept.len() <= 4 && hashes.len() > 20);
        for (node, hash) in hashes {
            assert_eq!(tree.rebuild(node).0.state_hash(), hash);
        }
    }
}
