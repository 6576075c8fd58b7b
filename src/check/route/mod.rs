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
mod tour;
mod tree;
mod trial;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use moves::{End, JumpReach, Leap, Way, can_turn_in_flight};
pub(crate) use timing::TightJump;

use super::prospects::exits;
use super::sealed;
use crate::game::{Game, Input, Replay, State};
use crate::geometry::{Point, Rect};
use crate::map::Level;
use explorer::{Explorer, FOOTPRINT};
use tour::Tour;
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
    /// While the player is in another room, it stays where they left the first.
    pub path: Vec<Point>,
    /// The winning route's inputs.
    pub witness: Option<Replay>,
    /// The pickups and checkpoints that were sought and never touched, each as its room and its index there.
    pub unreached: Vec<(Arc<Level>, usize)>,
    /// The rooms that the search never came to.
    pub unvisited: Vec<Arc<Level>>,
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
        let own = |room: &Level| {
            let area = (room.bounds().size() / room.scale()).product();
            ((area * TICKS_PER_AREA) as u64).max(DEFAULT_BUDGETS[0])
        };
        (own(level) + level.other_rooms().map(|it| own(&it)).sum::<u64>()).min(DEFAULT_BUDGETS[1])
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
            unvisited: Vec::new(),
            tight_jumps: Vec::new(),
            standing: Vec::new(),
        };
        if self.budget == 0 {
            route.verdict = Verdict::Skipped;
            return route;
        }
        if game.level().has_ways_out() {
            self.tour(game, &mut route);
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
                route.path = replay(game, inputs_of(&explorer.tree.way_to(miss))).0;
            }
        }
        route.standing = standing(game, [&explorer]);
        route
    }

    /// Searches a level that has doors or several rooms, for an exit and for the pickups.
    fn tour(self, game: &Game, route: &mut Route) {
        let others = game.level().other_rooms().map(Arc::new);
        let rooms = Vec::from_iter([game.level().clone()].into_iter().chain(others));
        if rooms.iter().all(|it| exits(it).next().is_none()) {
            return route.verdict = Verdict::NoExit;
        }
        for room in &rooms {
            (route.unreached).extend(
                room.things
                    .indices(sealed::is_sought)
                    .map(|it| (room.clone(), it)),
            );
        }
        let mut tour = Tour::new(game);
        while (tour.win.is_none() || !route.unreached.is_empty())
            && tour.spent < self.budget
            && tour.take_turn()
        {
            (route.unreached)
                .retain(|it| !tour.touched.contains(&(it.0.source.identity.clone(), it.1)));
            (self.progress)(
                if tour.win.is_none() {
                    "an exit"
                } else {
                    "coins and checkpoints"
                },
                tour.spent,
            );
        }
        let (path, witness, won) = replay(game, tour.win.iter().flatten().copied());
        if won {
            (route.verdict, route.path, route.witness) = (Verdict::Finishable, path, Some(witness));
        }
        let visited = tour.rooms();
        let is_visited = |room: &Level| visited.contains(&*room.source.identity);
        route.unreached.retain(|it| is_visited(&it.0));
        route.unvisited = rooms.into_iter().filter(|it| !is_visited(it)).collect();
        route.standing = standing(game, tour.explorers_of(&game.level().source.identity));
        route.searched = tour.spent;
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
            let (path, witness, won) = replay(game, inputs_of(&steps));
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
            route.path = replay(game, inputs_of(&explorer.tree.way_to(miss))).0;
        }
    }

    fn seek_pickups(self, game: &Game, open: &[bool], explorer: &mut Explorer, route: &mut Route) {
        let sought = game.level().things.indices(sealed::is_sought);
        route.unreached = sought.map(|it| (game.level().clone(), it)).collect();
        loop {
            route.unreached.retain(|it| !explorer.touched[it.1]);
            let sought = Vec::from_iter(route.unreached.iter().map(|it| it.1).filter(|&i| open[i]));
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

/// Where some searches of a game's room stood.
fn standing<'a>(game: &Game, explorers: impl IntoIterator<Item = &'a Explorer>) -> Vec<Point> {
    let stood = BTreeSet::from_iter(explorers.into_iter().flat_map(|it| &it.stood));
    let scale = FOOTPRINT * game.level().scale();
    (stood
        .into_iter()
        .map(|at| Point::from(at.map(f64::from)) * scale))
    .collect()
}

fn inputs_of(steps: &[Step]) -> impl Iterator<Item = Input> {
    steps.iter().flat_map(Step::inputs)
}

/// Plays from the start. Gives the path, the recording, and whether it won.
fn replay(start: &Game, inputs: impl Iterator<Item = Input>) -> (Vec<Point>, Replay, bool) {
    let (mut game, mut recording) = (start.clone(), Replay::of(start));
    let mut path = vec![game.player().position];
    for input in inputs {
        recording.step(&mut game, input);
        let is_here = Arc::ptr_eq(game.level(), start.level());
        path.push(if is_here {
            game.player().position
        } else {
            path[path.len() - 1]
        });
    }
    (path, recording, game.player().state == State::Won)
}
