//! The states that the search has found, each with the move that led to it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::heuristic::Bearing;
use super::locks::LockProgress;
use super::moves::Move;
use super::summary::{Stance, StateSummary};
use crate::game::{Game, Input};

/// About the size of a game's clone on the engine, and what each rigid body adds, in bytes.
const GAME_SIZE: [usize; 2] = [24 << 10, 3 << 10];

/// Past this many states, only those that are new at the coarsest resolution are added.
const MOST_FINE_NODES: usize = 250_000;

/// Past this many states, none is added.
const MOST_NODES: usize = 500_000;

/// When games are dropped to save memory, those whose depth is a multiple of this are dropped
/// later, so that rebuilding the others stays short.
const MILESTONE: u32 = 8;

/// A move from a state, played for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub from: usize,
    pub by: Move,
    pub ticks: u32,
}

impl Step {
    /// One that ends at a node, and has no ticks.
    pub fn at(node: usize) -> Self {
        Self {
            from: node,
            by: Move::Linger,
            ticks: 0,
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        (0..self.ticks).map(|tick| self.by.input(tick))
    }
}

pub(super) struct TreeNode {
    /// Nothing for a root: a state that the search was given to start from.
    pub step: Option<Step>,
    pub summary: StateSummary,
    /// The coarsest resolution at which it was new.
    pub resolution: usize,
    /// How many states of that resolution and stance had been found at its place before it, with the
    /// same switches on.
    pub crowd: u32,
    /// How many places had been found before its own.
    pub recency: u32,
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

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<TreeNode>,
    seen: FxHashSet<u64>,
    crowds: FxHashMap<([i32; 2], Stance, usize, u64), u32>,
    /// For each place in each era, how many had been found before it.
    places: FxHashMap<([i32; 2], u64), u32>,
    /// The nodes that hold their game, oldest first, each with about its size in bytes. A root
    /// always does, and is not listed.
    kept: Vec<(usize, usize)>,
    /// The sum of those sizes.
    pub used: usize,
}

impl Tree {
    /// Adds a root, if it is new.
    pub fn plant(
        &mut self,
        game: Game,
        summary: StateSummary,
        progress: LockProgress,
    ) -> Option<usize> {
        let node = self.insert(None, summary, progress)?;
        (self.nodes[node].held, self.nodes[node].game) = (game.held(), Some(game.into()));
        Some(node)
    }

    /// Adds a state, if it is new.
    pub fn add(
        &mut self,
        step: Step,
        summary: StateSummary,
        progress: LockProgress,
    ) -> Option<usize> {
        self.insert(Some(step), summary, progress)
    }

    /// At how many places the player has had something to stand on or to hold.
    pub fn places(&self) -> usize {
        self.places.len()
    }

    /// The coarsest resolution at which a state is new.
    pub fn novelty(&self, summary: &StateSummary) -> Option<usize> {
        let room =
            |&it: &usize| self.nodes.len() < if it == 0 { MOST_NODES } else { MOST_FINE_NODES };
        summary
            .keys
            .iter()
            .position(|it| !self.seen.contains(it))
            .filter(room)
    }

    fn insert(
        &mut self,
        step: Option<Step>,
        summary: StateSummary,
        progress: LockProgress,
    ) -> Option<usize> {
        let resolution = self.novelty(&summary)?;
        self.seen.extend(&summary.keys[resolution..]);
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
        let recency = match summary.stance.is_airborne() {
            // Most new states in mid-air lead nowhere.
            true => step.map_or(0, |it| self.nodes[it.from].recency),
            false => {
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

    /// Drops games if they take more than so many bytes, starting with those least likely to be
    /// missed. They are replayed when needed.
    pub fn make_room(&mut self, room: usize) {
        if self.used > room {
            let nodes = &mut self.nodes;
            self.kept.sort_by_key(|&(node, _)| {
                (
                    nodes[node].resolution == 0,
                    nodes[node].depth.is_multiple_of(MILESTONE),
                )
            });
            self.kept.retain(|&(node, size)| {
                let stays = self.used <= room / 4 * 3;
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
        let mut game = Box::new(self.game(base).expect("a root is always kept").clone());
        let inputs = steps.iter().rev().flat_map(Step::inputs);
        let ticks = inputs.map(|input| game.step(input)).count();
        (game, ticks as u64)
    }

    fn back_from(&self, last: Option<Step>) -> impl Iterator<Item = Step> {
        std::iter::successors(last, |step| self.nodes[step.from].step)
    }

    /// The root that a step comes from, and the inputs from there to its end.
    pub fn way_to(&self, last: Step) -> (usize, Vec<Input>) {
        let steps = Vec::from_iter(self.back_from(Some(last)));
        let inputs = steps.iter().rev().flat_map(Step::inputs);
        (steps[steps.len() - 1].from, inputs.collect())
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
        let game = Game::new(level, Default::default(), Backend::Engine);
        let mut explorer = Explorer::new(&game, Default::default());
        explorer.plant(game);
        explorer.is_impartial = true;
        assert!((0..8).all(|_| explorer.round()));
        let tree = &mut explorer.tree;
        let hash = |&(node, _): &(usize, usize)| (node, tree.game(node).unwrap().state_hash());
        let hashes: Vec<_> = tree.kept.iter().map(hash).collect();
        tree.make_room(4 * super::GAME_SIZE[0]);
        assert!(tree.kept.len() <= 4 && hashes.len() > 20);
        for (node, hash) in hashes {
            assert_eq!(tree.rebuild(node).0.state_hash(), hash);
        }
    }
}
