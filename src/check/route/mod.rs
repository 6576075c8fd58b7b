//! Searches the real game for a route from the spawn to an exit, then for an easier one and for the pickups.

mod achievement;
mod blows;
mod explorer;
mod grid;
mod heuristic;
mod locks;
mod move_generator;
mod moves;
mod nearby;
mod summary;
mod timing;
mod tree;
mod trial;

pub(crate) use moves::{End, JumpReach, Leap, Way, can_turn_in_flight};
pub(crate) use timing::TightJump;

use super::prospects::exits;
use super::sealed;
use crate::game::{Game, Input, Replay, State};
use crate::geometry::{Point, Rect};
use crate::map::Level;
use explorer::{Explorer, FOOTPRINT};
use tree::Step;

/// The least and the most default budget, in ticks: a few seconds and about a minute on two cores.
const DEFAULT_BUDGETS: [u64; 2] = [600_000, 6_000_000];

/// The default budget for each square tuned pixel: 300 ticks a tile.
const TICKS_PER_AREA: f64 = 300.0 / (64.0 * 64.0);

/// A survey of where the player can stand ends when this many moves have been tried from every place.
const SURVEY_MOVES: u32 = 10;

/// Crates and seesaws make states without end, so a survey takes at most one in this many of the budget's ticks.
const SURVEY_SHARE: u64 = 6;

/// The heuristic is aimed again only after a tick has been played for each so many of its cells
/// and the tree's states, so that aiming stays a small part of the time.
const AIMS_PER_TICK: u64 = 32;

/// What the search concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// A route was found, and won when it was replayed from the start.
    Finishable,
    /// No open space joins the spawn to an exit.
    SealedOff,
    /// No route was found within the budget. One may exist.
    NotFound,
    NoExit,
    Skipped,
}

impl Verdict {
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

/// All that a search found. Positions are in map pixels.
pub(crate) struct Route {
    pub verdict: Verdict,
    /// How many ticks the search played.
    pub searched: u64,
    /// The winning route, or else the nearest miss: the soles at the start and after each tick.
    pub path: Vec<Point>,
    /// The winning route's inputs.
    pub witness: Option<Replay>,
    /// The pickups and checkpoints that were sought and never touched, as indices of things.
    pub unreached: Vec<usize>,
    pub tight_jumps: Vec<TightJump>,
    /// Where the player stood.
    pub standing: Vec<Point>,
}

/// How to search.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    /// About the most ticks to play. With 0 the search is skipped.
    pub budget: u64,
    /// Whether to go on, with what is left of the budget, to find all the ground that can be stood on.
    pub survey: bool,
    /// Told now and then what is being sought, and how many ticks have been played.
    pub progress: &'a dyn Fn(&str, u64),
}

impl Search<'_> {
    /// The budget for a level where none is given. It follows the level's area, within limits.
    pub fn budget_for(level: &Level) -> u64 {
        let area = (level.bounds().size() / level.scale()).product();
        ((area * TICKS_PER_AREA) as u64).clamp(DEFAULT_BUDGETS[0], DEFAULT_BUDGETS[1])
    }

    /// Searches from a game that has not ticked yet.
    pub fn run(self, game: &Game) -> Route {
        let exits: Vec<_> = exits(game.level()).collect();
        let mut route = Route {
            verdict: Verdict::NotFound,
            searched: 0,
            path: Vec::new(),
            witness: None,
            unreached: Vec::new(),
            tight_jumps: Vec::new(),
            standing: Vec::new(),
        };
        if self.budget == 0 {
            route.verdict = Verdict::Skipped;
            return route;
        }
        let open = sealed::open_things(game);
        if exits.is_empty() {
            route.verdict = Verdict::NoExit;
        } else if !exits.iter().any(|&exit| open[exit]) {
            route.verdict = Verdict::SealedOff;
        }
        if route.verdict != Verdict::NotFound && !self.survey {
            return route;
        }

        let mut explorer = Explorer::new(game);
        if route.verdict == Verdict::NotFound {
            let exits: Vec<_> = exits.iter().copied().filter(|&exit| open[exit]).collect();
            self.seek_exit(game, &exits, &mut explorer, &mut route);
            self.seek_pickups(game, &open, &mut explorer, &mut route);
            route.searched = explorer.spent;
        }
        if self.survey {
            explorer.impartial = true;
            explorer.aim(goals(game, &exits), None);
            let is_thorough = |explorer: &Explorer| explorer.thoroughness() >= SURVEY_MOVES;
            let limit = self.budget.min(explorer.spent + self.budget / SURVEY_SHARE);
            self.explore(&mut explorer, "the ground", limit, is_thorough);
            if let (Verdict::SealedOff, Some((_, miss))) = (route.verdict, explorer.nearest) {
                route.path = replay(game, &explorer.tree.way_to(miss)).0;
            }
        }
        let mut stood: Vec<_> = explorer.stood.iter().collect();
        stood.sort_unstable();
        let scale = FOOTPRINT * game.level().scale();
        route.standing = stood
            .into_iter()
            .map(|at| Point::from(at.map(f64::from)) * scale)
            .collect();
        route
    }

    /// Plays rounds until it is `done`, or `limit` ticks have been played in all. Gives whether it is done.
    fn explore(
        self,
        explorer: &mut Explorer,
        sought: &str,
        limit: u64,
        done: impl Fn(&Explorer) -> bool,
    ) -> bool {
        while !done(explorer) && explorer.spent < limit && explorer.round() {
            (self.progress)(sought, explorer.spent);
        }
        done(explorer)
    }

    fn seek_exit(self, game: &Game, exits: &[usize], explorer: &mut Explorer, route: &mut Route) {
        explorer.aim(goals(game, exits), Some(u32::MAX));
        self.explore(explorer, "an exit", self.budget, |explorer| {
            explorer.win.is_some()
        });
        // Half of what is left is kept for the pickups.
        let limit = explorer.spent.midpoint(self.budget);
        while let Some(win) = explorer.win {
            let steps = explorer.tree.way_to(win);
            let (path, witness, won) = replay(game, &steps);
            if !won {
                break;
            }
            let tight_jumps = timing::tight_jumps(game, &steps);
            if route.witness.is_none() || tight_jumps.len() < route.tight_jumps.len() {
                (route.path, route.witness, route.tight_jumps) = (path, Some(witness), tight_jumps);
                route.verdict = Verdict::Finishable;
            }
            if route.tight_jumps.is_empty() {
                break;
            }
            let tightness =
                |explorer: &Explorer| explorer.win.map(|win| explorer.tree.tightness(&win));
            let best = tightness(explorer);
            explorer.aim(goals(game, exits), best);
            if !self.explore(explorer, "an easier way", limit, |explorer| {
                tightness(explorer) < best
            }) {
                break;
            }
        }
        if let (None, Some((_, miss))) = (&route.witness, explorer.nearest) {
            route.path = replay(game, &explorer.tree.way_to(miss)).0;
        }
    }

    fn seek_pickups(self, game: &Game, open: &[bool], explorer: &mut Explorer, route: &mut Route) {
        route.unreached = game.level().things.indices(sealed::is_sought).collect();
        loop {
            route.unreached.retain(|&i| !explorer.touched[i]);
            let sought: Vec<_> = route
                .unreached
                .iter()
                .copied()
                .filter(|&i| open[i])
                .collect();
            if sought.is_empty() || explorer.spent >= self.budget {
                return;
            }
            explorer.aim(goals(game, &sought), None);
            let work = (explorer.heuristic.cells() + explorer.tree.nodes.len()) as u64;
            let due = explorer.spent + work / AIMS_PER_TICK;
            let done = |explorer: &Explorer| {
                let mut found = sought.iter().map(|&i| explorer.touched[i]);
                if explorer.spent < due {
                    found.all(|f| f)
                } else {
                    found.any(|f| f)
                }
            };
            self.explore(explorer, "coins and checkpoints", self.budget, done);
        }
    }
}

/// Where these things can be, in tuned pixels.
fn goals<'a>(game: &'a Game, things: &'a [usize]) -> impl Iterator<Item = Rect> + 'a {
    things.iter().map(|&thing| game.reach_of(thing))
}

/// Plays steps from the start. Gives the path, the recording, and whether it won.
fn replay(start: &Game, steps: &[Step]) -> (Vec<Point>, Replay, bool) {
    let (mut game, mut recording) = (start.clone(), Replay::of(start));
    let mut path = vec![game.player().position];
    let mut play = |input: Input| {
        recording.step(&mut game, input);
        path.push(game.player().position);
    };
    steps.iter().flat_map(Step::inputs).for_each(&mut play);
    (path, recording, game.player().state == State::Won)
}
