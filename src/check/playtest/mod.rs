//! Plays a level for its author: finds a route, and then asks what else a player could do.

mod cause;
mod dead_ends;
mod difficulty;
mod findings;
mod inquiry;
mod outcome;
mod overlay;
mod picture;
mod skips;

use std::collections::BTreeSet;

pub(crate) use difficulty::Stretch;
pub(crate) use findings::NearestMiss;
pub use outcome::{Playtest, Verdict};
pub(crate) use overlay::Overlay;

use super::layout::{Address, Layout};
use super::prospects::exits;
use super::route::{Limits, Patience, Playthrough, Quest, Tape, Tour};
use super::sealed;
use crate::game::{Game, State};
use crate::map::Level;
use crate::parallel;
use inquiry::Inquiry;

/// The least and the most default budget, in ticks: a few seconds and about a minute on two cores.
const DEFAULT_BUDGETS: [u64; 2] = [600_000, 6_000_000];

/// The default budget for each square tuned pixel: 300 ticks a tile.
const TICKS_PER_AREA: f64 = 300.0 / (64.0 * 64.0);

/// Crates and seesaws give endless states, so a survey gets only the budget divided by this.
const SURVEY_SHARE: u64 = 6;

/// Coins and rooms count as out of reach after this many ticks in which no new place was found.
const PATIENCE_FOR_COINS: u64 = 80_000;

/// How to playtest a level. The default asks every question.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Search {
    /// Roughly the most ticks that each search may play. `None` chooses by the level's area, and 0
    /// skips the search.
    pub budget: Option<u64>,
    /// Whether to stop at the first route to an exit.
    pub quick: bool,
    /// Whether to go on, to find all the ground that can be stood on.
    pub(crate) survey: bool,
}

/// Told now and then what is being sought, and what share of the budget has been played.
pub(crate) type Progress<'a> = &'a (dyn Fn(&str, f64) + Sync);

impl Search {
    /// A search that only finds a route to an exit.
    pub fn quick() -> Self {
        Self {
            quick: true,
            ..Self::default()
        }
    }

    /// Playtests a game that has not ticked yet, on every core. The answer never depends on the machine.
    pub fn run(self, game: &Game) -> Playtest {
        self.run_with(game, &|_, _| {})
    }

    pub(crate) fn run_with(self, game: &Game, progress: Progress) -> Playtest {
        let layout = Layout::of(game);
        let budget = self.budget.unwrap_or_else(|| default_budget(&layout));
        let mut found = outcome::Answers::default();
        if budget > 0 {
            self.play(game, &Inquiry::new(&layout, budget), progress, &mut found);
        }
        Playtest::new(game.clone(), layout, found)
    }

    fn play(
        self,
        game: &Game,
        inquiry: &Inquiry,
        progress: Progress,
        found: &mut outcome::Answers,
    ) {
        let (layout, budget) = (inquiry.layout, inquiry.budget);
        let open = (!layout.has_passages()).then(|| sealed::open_things(game));
        let is_open = |thing: usize| open.as_ref().is_none_or(|it| it[thing]);
        found.verdict = match () {
            _ if layout.rooms.iter().all(|it| exits(it).next().is_none()) => Verdict::NoExit,
            _ if open.is_some() && !exits(game.level()).any(is_open) => Verdict::SealedOff,
            _ => Verdict::NotFound,
        };
        let mut tour = Tour::new(Quest::new(layout));
        tour.arrive(Tape::default(), game.clone());
        let tell = |sought| move |spent: u64| progress(sought, spent as f64 / budget as f64);
        let limits = |budget, progress| Limits {
            budget,
            patience: Patience::Endless,
            progress,
        };
        let exit = tell("an exit");
        match found.verdict {
            Verdict::NotFound => _ = tour.seek(limits(budget, &exit), |it| it.end.is_some()),
            Verdict::SealedOff if self.survey => {
                _ = tour.seek(limits(budget / SURVEY_SHARE / 2, &exit), |_| false)
            }
            _ => {}
        }

        let miss = tour.end.is_none().then(|| tour.miss()).flatten();
        let tape = tour
            .end
            .as_ref()
            .map(|it| &it.0)
            .or(miss.as_ref().map(|it| &it.tape));
        let way = tape.map(|it| Playthrough::of(layout, game, it.inputs(), 0));
        if way
            .as_ref()
            .is_some_and(|it| it.end().player().state == State::Won)
        {
            found.verdict = Verdict::Finishable;
        }
        if let (Verdict::NotFound, Some(miss), Some(way)) = (found.verdict, &miss, &way) {
            found.cause = cause::find(inquiry, &mut tour, miss, way, self.quick);
        }
        if !self.quick && matches!(found.verdict, Verdict::Finishable | Verdict::NotFound) {
            let sought = layout.those(sealed::is_sought);
            tour.want(sought.iter().copied().filter(|it| is_open(it.1)));
            let drought = tour.longest_drought;
            let seek_coins = || {
                let patience = Patience::ForPlaces(PATIENCE_FOR_COINS);
                let is_thorough = |tour: &Tour| {
                    tour.has_all() && (0..layout.rooms.len()).all(|it| tour.has_visited(it))
                };
                tour.seek(
                    Limits {
                        budget,
                        patience,
                        progress: &tell("coins and checkpoints"),
                    },
                    is_thorough,
                );
            };
            let route = way
                .as_ref()
                .filter(|_| found.verdict == Verdict::Finishable);
            let ask = || {
                route.map(|it| {
                    parallel::join(
                        || skips::find(inquiry, it),
                        || difficulty::measure(inquiry, it),
                    )
                })
            };
            if let (((), Some(((skips, sightings), stretches))), Some(route)) =
                (parallel::join(seek_coins, ask), route)
            {
                tour.sightings.merge(sightings);
                found.dead_ends = dead_ends::find(inquiry, route, &tour.sightings, drought);
                (found.skips, found.stretches) = (skips, stretches);
            }
            let is_missed = |it: &Address| !tour.touched.contains(it) && tour.has_visited(it.0);
            found.unreached = sought.into_iter().filter(is_missed).collect();
            found.unvisited =
                BTreeSet::from_iter((0..layout.rooms.len()).filter(|&it| !tour.has_visited(it)));
        }
        found.searched = tour.spent + inquiry.spent();
        if self.survey {
            tour.survey(budget / SURVEY_SHARE);
            found.ground = tour.ground();
        }
        found.way = way;
    }
}

fn default_budget(layout: &Layout) -> u64 {
    let own = |room: &Level| {
        let area = (room.bounds().size() / room.scale()).product();
        ((area * TICKS_PER_AREA) as u64).max(DEFAULT_BUDGETS[0])
    };
    layout
        .rooms
        .iter()
        .map(|it| own(it))
        .sum::<u64>()
        .min(DEFAULT_BUDGETS[1])
}
