//! Searches a level that has doors or several rooms.
//!
//! Each arrival, with what has been achieved by then, starts a search of its own room. Those take
//! turns, and each way out that one finds is another arrival.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::achievement::is_prize;
use super::explorer::Explorer;
use super::moves;
use super::tree::Step;
use crate::check::prospects::{exits, is_or_makes};
use crate::check::sealed::is_sought;
use crate::game::{Game, Input, State};
use crate::geometry::Rect;

/// About how many ticks a search plays in one turn.
const TURN: u64 = 2_000;

/// How many more turns a search gets than one that has achieved a step less.
const HEAD_START: i64 = 6;

/// Arrivals that are within a cell of this size count as one, in tuned pixels.
const PLACE: f64 = 128.0;

/// A room, and an index into its things.
pub(super) type Address = (Arc<Path>, usize);

/// What has been achieved: the gains, and how many switches of each circuit are on.
type Standing = (BTreeSet<Arc<str>>, BTreeMap<Address, u32>);

struct Arrival {
    /// The arrival before it, and the inputs from there.
    way: Option<(usize, Vec<Input>)>,
    game: Game,
    merit: i64,
    turns: i64,
    explorer: Option<Explorer>,
}

pub(super) struct Tour {
    arrivals: Vec<Arrival>,
    /// For each place and standing, the most health that it has been come to with.
    seen: BTreeMap<(Arc<Path>, [i32; 2], Standing), u32>,
    pub touched: BTreeSet<Address>,
    /// The inputs of the first route that won.
    pub win: Option<Vec<Input>>,
    pub spent: u64,
}

impl Tour {
    pub fn new(game: &Game) -> Self {
        let mut tour = Self {
            arrivals: Vec::new(),
            seen: BTreeMap::new(),
            touched: BTreeSet::new(),
            win: None,
            spent: 0,
        };
        tour.arrive(None, game.clone());
        tour
    }

    /// The identities of the rooms that have been come to.
    pub fn rooms(&self) -> BTreeSet<&Path> {
        self.seen.keys().map(|it| &*it.0).collect()
    }

    /// The searches of the room with this identity.
    pub fn explorers_of(&self, room: &Path) -> impl Iterator<Item = &Explorer> {
        let own =
            (self.arrivals.iter()).filter(move |it| *it.game.level().source.identity == *room);
        own.filter_map(|it| it.explorer.as_ref())
    }

    fn arrive(&mut self, way: Option<(usize, Vec<Input>)>, game: Game) {
        let (level, health) = (game.level(), game.player().health);
        let gains = game.gains().into_iter().map(|it| it.settings);
        let standing: Standing = (gains.collect(), game.lit_circuits());
        let merit = 2 * standing.0.len() as i64
            + standing
                .1
                .values()
                .map(|&it| i64::from(it.min(4)))
                .sum::<i64>();
        let place = moves::soles(&game)
            .coords
            .map(|it| (it / PLACE).floor() as i32);
        let most = self
            .seen
            .entry((level.source.identity.clone(), place.into(), standing))
            .or_default();
        if health > *most {
            *most = health;
            self.arrivals.push(Arrival {
                way,
                game,
                merit,
                turns: 0,
                explorer: None,
            });
        }
    }

    /// Gives a turn to the search that is most due. It says whether any had something to try.
    pub fn take_turn(&mut self) -> bool {
        let debt = |it: &Arrival| it.turns.saturating_sub(HEAD_START * it.merit);
        let newest_first = self.arrivals.iter().enumerate().rev();
        let due = newest_first
            .filter(|it| it.1.turns < i64::MAX)
            .min_by_key(|it| debt(it.1));
        let Some(index) = due.map(|it| it.0) else {
            return false;
        };
        let goals = self.goals(&self.arrivals[index].game);
        let Arrival {
            game,
            turns,
            explorer,
            ..
        } = &mut self.arrivals[index];
        let explorer = explorer.get_or_insert_with(|| Explorer::new(&game.confined()));
        let goal = goals.get(*turns as usize % goals.len().max(1));
        explorer.aim(goal.into_iter().flatten().copied(), None);
        let (before, mut has_more) = (explorer.spent, true);
        // Aiming takes longer as the tree grows.
        let due = before + TURN + explorer.tree.nodes.len() as u64;
        while has_more && explorer.spent < due {
            has_more = explorer.round();
        }
        *turns = if has_more { *turns + 1 } else { i64::MAX };
        self.spent += explorer.spent - before;
        let (room, touched) = (
            &game.level().source.identity,
            explorer.touched.iter().enumerate(),
        );
        self.touched
            .extend(touched.filter(|it| *it.1).map(|it| (room.clone(), it.0)));
        let ends = std::mem::take(&mut explorer.new_ends);
        ends.into_iter().for_each(|it| self.follow(index, it));
        true
    }

    /// What to head for in a room, one group of places at a time.
    fn goals(&self, game: &Game) -> Vec<Vec<Rect>> {
        let (level, things) = (game.level(), &game.level().things);
        let reach = |it: usize| game.reach_of(it);
        let is_open = |it: &usize| !game.is_taken(*it) && !game.is_switch_on(*it);
        let prizes = things
            .indices(|it| it.is_in_play && is_or_makes(level, it, is_prize))
            .filter(is_open);
        let doors = things.indices(|it| it.is_in_play && it.to.is_some());
        let edges = level.ways.neighbours.iter().map(|it| {
            let (own, beyond) = (
                game.tuned_bounds(),
                it.bounds.scaled(1.0 / level.scale()).grown(PLACE / 4.0),
            );
            Rect {
                min: own.min.sup(&beyond.min),
                max: own.max.inf(&beyond.max),
            }
        });
        let is_missed = |it: &usize| !self.touched.contains(&(level.source.identity.clone(), *it));
        let missed = things.indices(is_sought).filter(is_missed).map(reach);
        let mut goals = vec![Vec::from_iter(
            exits(level).filter(|_| self.win.is_none()).map(reach),
        )];
        let mut singles = Vec::from_iter(prizes.chain(doors).map(reach).chain(edges));
        // The way back is the nearest, and is found without being headed for.
        let here = moves::soles(game);
        crate::sorting::sort_by(&mut singles, |a, b| {
            b.distance(here).total_cmp(&a.distance(here))
        });
        goals.extend(singles.into_iter().map(|it| vec![it]));
        goals.push(missed.collect());
        goals.retain(|it| !it.is_empty());
        goals
    }

    /// Plays an arrival's game to where its search came to an end, and on into the next room.
    fn follow(&mut self, from: usize, last: Step) {
        let Arrival { game, explorer, .. } = &self.arrivals[from];
        let steps = explorer.iter().flat_map(|it| it.tree.way_to(last));
        let mut inputs = Vec::from_iter(steps.flat_map(|it| Vec::from_iter(it.inputs())));
        let mut game = game.clone();
        inputs.iter().for_each(|&it| game.step(it));
        self.spent += inputs.len() as u64;
        if game.player().state == State::Won {
            self.win = self
                .win
                .take()
                .or_else(|| Some(self.inputs_to(from, inputs)));
            return;
        }
        // A jump that goes over an edge is still held beyond it.
        let onward = Input {
            up: false,
            ..inputs.last().copied().unwrap_or_default()
        };
        inputs.push(onward);
        game.step(onward);
        match game.player().state {
            State::Won => {
                self.win = self
                    .win
                    .take()
                    .or_else(|| Some(self.inputs_to(from, inputs)))
            }
            _ => self.arrive(Some((from, inputs)), game),
        }
    }

    fn inputs_to(&self, arrival: usize, mut inputs: Vec<Input>) -> Vec<Input> {
        let mut way = &self.arrivals[arrival].way;
        while let Some((from, earlier)) = way {
            inputs.splice(0..0, earlier.iter().copied());
            way = &self.arrivals[*from].way;
        }
        inputs
    }
}
