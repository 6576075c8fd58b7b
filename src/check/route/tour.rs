//! Searches a level, in however many rooms.
//!
//! A visit is the search of one room, entered with one standing. The goals of all the visits take
//! turns. Leaving a room, or gaining a new standing, adds a starting state to another visit.

use std::collections::{BTreeMap, BTreeSet};

use super::explorer::FOOTPRINT;
use super::gap::Gap;
use super::goal::{Aim, Goal};
use super::playthrough::Playthrough;
use super::slips::Hold;
use super::standing::{Sightings, Standing};
use super::tape::Tape;
use super::tree::Step;
use super::visit::{Quest, Visit};
use crate::check::layout::Address;
use crate::game::{Game, Input, State};
use crate::geometry::{Point, Rect};

/// A goal's first turn ends after this many ticks with no progress. Each later one lasts that
/// much longer, up to `LONGEST_TURN` times as long.
const TURN: u64 = 1_000;
const LONGEST_TURN: i64 = 16;

/// How many extra turns a goal gets for each point of its visit's merit.
const HEAD_START: i64 = 6;

/// A search that has found nothing to stand on or hold in this many ticks ends.
const FREE_FALL: u64 = 10_000;

/// A goal that seems at least this far has rock in the way.
const WALLED_OFF: u32 = 900;

/// About how much memory the games of a search's trees may take, in bytes.
const GAME_MEMORY: usize = 128 << 20;

/// A survey of where the player can stand ends when this many moves have been tried from every place.
const SURVEY_MOVES: u32 = 10;

/// When a search gives up, though it has ticks left.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    Endless,
    /// After so many ticks in which it found no new place.
    ForPlaces(u64),
    /// After so many in which it got no nearer to any goal. It leaves a goal behind rock at once.
    ForProgress(u64),
}

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    /// About the most ticks for the search to have played in all.
    pub budget: u64,
    pub patience: Patience,
    /// Told now and then how many it has.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

/// The end of the way that came nearest to a goal that was never reached.
pub(crate) struct Miss {
    pub tape: Tape,
    pub room: usize,
    /// Where that goal is, in tuned pixels.
    pub places: Vec<Rect>,
    visit: usize,
}

pub(crate) struct Tour<'a> {
    quest: Quest<'a>,
    visits: Vec<Visit>,
    numbers: BTreeMap<(usize, Standing), usize>,
    /// The things to touch, besides getting to the end.
    sought: BTreeSet<Address>,
    pub touched: BTreeSet<Address>,
    pub sightings: Sightings,
    /// The first way that won or rejoined the route, and its last state.
    pub end: Option<(Tape, Game)>,
    pub spent: u64,
    /// The value of `spent` at the last progress, and at the last progress or new place.
    news: [u64; 2],
    /// The most ticks played without either progress or a new place.
    pub longest_drought: u64,
}

impl<'a> Tour<'a> {
    pub fn new(quest: Quest<'a>) -> Self {
        Self {
            quest,
            visits: Vec::new(),
            numbers: BTreeMap::new(),
            sought: BTreeSet::new(),
            touched: BTreeSet::new(),
            sightings: Sightings::default(),
            end: None,
            spent: 0,
            news: [0; 2],
            longest_drought: 0,
        }
    }

    /// Adds a state to search from.
    pub fn arrive(&mut self, tape: Tape, mut game: Game) {
        let layout = self.quest.layout;
        let Some(room) = layout.number_of(game.level()) else {
            return;
        };
        for &(_, target) in self.quest.granted.iter().filter(|it| it.0 == room) {
            if !game.is_target_on(target) {
                game.switch(target, true);
            }
        }
        self.end_if_rejoined(room, &tape, &game);
        let standing = Standing::of(&game, layout, false);
        let key = (
            room,
            if layout.has_passages() {
                standing.clone()
            } else {
                Standing::default()
            },
        );
        let visit = *self.numbers.entry(key).or_insert(self.visits.len());
        if visit == self.visits.len() {
            self.visits
                .push(Visit::new(self.quest, room, &standing, &game));
            self.add_missed(visit);
            self.note_news(true);
        }
        self.visits[visit].arrivals.push((tape, game));
    }

    /// Adds starting states from these cuts of a route: the first, and each that is on the ground.
    pub fn start_along(
        &mut self,
        route: &Playthrough,
        cuts: std::ops::Range<usize>,
        prepare: impl Fn(&mut Game),
    ) {
        for (number, cut) in route.cuts[cuts].iter().enumerate() {
            if number == 0 || Hold::of(&cut.game) == Some(Hold::Ground) {
                let mut game = cut.game.clone();
                prepare(&mut game);
                self.arrive(route.tape_to(cut.tick), game);
            }
        }
    }

    /// Has it seek these things too.
    pub fn want(&mut self, things: impl IntoIterator<Item = Address>) {
        self.sought
            .extend(things.into_iter().filter(|it| !self.touched.contains(it)));
        (0..self.visits.len()).for_each(|it| self.add_missed(it));
    }

    fn add_missed(&mut self, visit: usize) {
        let Visit { room, goals, .. } = &mut self.visits[visit];
        let things = Vec::from_iter(self.sought.range((*room, 0)..(*room + 1, 0)).map(|it| it.1));
        goals.extend((!things.is_empty()).then(|| Goal::new(Aim::Missed(things), 0)));
    }

    pub fn has_visited(&self, room: usize) -> bool {
        let first = self.numbers.range((room, Standing::default())..).next();
        first.is_some_and(|it| it.0.0 == room)
    }

    /// Whether it has touched all that it wants.
    pub fn has_all(&self) -> bool {
        self.sought.is_empty()
    }

    /// Searches until it is `done`, or meets a limit. Says whether it ran out of ticks.
    pub fn seek(&mut self, limits: Limits, done: impl Fn(&Self) -> bool) -> bool {
        self.news = [self.spent; 2];
        let stops = |tour: &Self| {
            done(tour) || tour.spent >= limits.budget || tour.is_weary(limits.patience)
        };
        while !stops(self)
            && let Some((visit, goal)) = self.most_due()
        {
            self.take_turn(visit, goal, limits, stops);
        }
        !done(self) && self.spent >= limits.budget
    }

    /// Whether it has found nothing to stand on or to hold.
    pub fn is_falling(&self) -> bool {
        (self.visits.iter()).all(|it| it.explorer().is_none_or(|it| it.tree.places() == 0))
    }

    fn is_weary(&self, patience: Patience) -> bool {
        match patience {
            _ if self.spent > self.news[0] + FREE_FALL && self.is_falling() => true,
            Patience::Endless => false,
            Patience::ForPlaces(ticks) => self.spent > self.news[1] + ticks,
            Patience::ForProgress(ticks) => self.spent > self.news[0] + ticks,
        }
    }

    fn note_news(&mut self, is_progress: bool) {
        self.longest_drought = self.longest_drought.max(self.spent - self.news[1]);
        self.news[usize::from(!is_progress)..].fill(self.spent);
    }

    fn is_live(&self, visit: &Visit, goal: &Goal) -> bool {
        !goal.is_given_up
            && match &goal.aim {
                Aim::Exit | Aim::Rejoin(_) => self.end.is_none(),
                Aim::Prize(thing) => visit
                    .explorer()
                    .is_none_or(|it| !it.touched.contains(thing)),
                Aim::Way(way) => visit.explorer().is_none_or(|it| !it.has_taken(*way)),
                Aim::Missed(things) => things
                    .iter()
                    .any(|&it| self.sought.contains(&(visit.room, it))),
                Aim::Anywhere => true,
            }
    }

    /// The visit and the goal with the fewest turns, allowing for merit. On a tie, the first goal
    /// of the newest visit.
    fn most_due(&self) -> Option<(usize, usize)> {
        let goals = self
            .visits
            .iter()
            .enumerate()
            .rev()
            .flat_map(|(number, visit)| {
                let live = visit
                    .goals
                    .iter()
                    .enumerate()
                    .filter(move |it| self.is_live(visit, it.1));
                live.map(move |(index, goal)| {
                    (goal.turns - HEAD_START * visit.merit, (number, index))
                })
            });
        goals.min_by_key(|it| it.0).map(|it| it.1)
    }

    fn take_turn(
        &mut self,
        number: usize,
        index: usize,
        limits: Limits,
        stops: impl Fn(&Self) -> bool,
    ) {
        let (known, wanted) = (self.visits.len(), self.sought.len());
        let visit = &mut self.visits[number];
        if let Aim::Missed(things) = &mut visit.goals[index].aim {
            let count = things.len();
            things.retain(|&it| self.sought.contains(&(visit.room, it)));
            if things.len() < count {
                (visit.goals[index].best, visit.aimed) = (i64::MAX, None);
            }
        }
        visit.aim(index);
        let (turns, merit) = (visit.goals[index].turns, visit.merit);
        let is_for_missed = matches!(visit.goals[index].aim, Aim::Missed(_));
        let explorer = visit.open();
        let (began, aiming, best) = (self.spent, explorer.cost_of_aiming(), explorer.best);
        explorer.rules.is_stalled = turns > 0;
        visit.goals[index].best = best.min(visit.goals[index].best);
        let length = TURN * (turns + 1).min(LONGEST_TURN) as u64 + aiming;
        loop {
            let has_more = self.play_round(number, index);
            (limits.progress)(self.spent);
            let visit = &self.visits[number];
            let has_found =
                is_for_missed && self.sought.len() < wanted && self.spent > began + aiming;
            let is_outdone = self.visits[known..].iter().any(|it| it.merit > merit);
            if has_found || is_outdone || stops(self) || !self.is_live(visit, &visit.goals[index]) {
                break;
            }
            if !has_more || self.spent > began.max(self.news[0]) + length {
                let visit = &mut self.visits[number];
                if !has_more || !visit.set_aside(index) {
                    let goal = &mut visit.goals[index];
                    let is_walled_off = goal.nearest.is_none_or(|it| it.0 >= WALLED_OFF);
                    goal.turns += 1;
                    goal.is_given_up = !has_more
                        || (is_walled_off && matches!(limits.patience, Patience::ForProgress(_)));
                }
                break;
            }
        }
        self.share_memory();
    }

    /// Says whether there was anything to try.
    fn play_round(&mut self, number: usize, index: usize) -> bool {
        let visit = &mut self.visits[number];
        let (room, explorer) = (visit.room, visit.open());
        let (nodes, places, before) = (
            explorer.tree.nodes.len(),
            explorer.tree.places(),
            explorer.spent,
        );
        let has_more = explorer.round();
        explorer.tree.make_room(GAME_MEMORY);
        self.spent += explorer.spent - before;
        let (mut is_progress, is_discovery) = (false, explorer.tree.places() > places);
        for thing in std::mem::take(&mut explorer.newly_touched) {
            is_progress |= self.touched.insert((room, thing));
            self.sought.remove(&(room, thing));
        }
        let (best, nearest) = (explorer.best, explorer.nearest);
        let (reports, new) = (
            std::mem::take(&mut explorer.reports),
            nodes..explorer.tree.nodes.len(),
        );
        let goal = &mut visit.goals[index];
        is_progress |= best < goal.best;
        goal.best = goal.best.min(best);
        goal.nearest = goal
            .nearest
            .into_iter()
            .chain(nearest)
            .min_by_key(|it| it.0);
        if is_progress || is_discovery {
            self.note_news(is_progress);
        }
        for (step, game) in reports {
            let tape = self.visits[number].tape_to(step);
            self.follow(tape, *game);
        }
        new.for_each(|node| self.look_at(number, node));
        has_more
    }

    /// Takes up a game that has been won, is leaving its room, or has just touched a checkpoint.
    fn follow(&mut self, mut tape: Tape, mut game: Game) {
        let is_leaving = game.way_out().is_some();
        if is_leaving {
            // A jump that goes over an edge is still held beyond it.
            let onward = Input {
                up: false,
                ..game.held()
            };
            game.step(onward);
            tape = tape.then(vec![onward]);
        }
        if game.player().state == State::Won {
            self.end.get_or_insert((tape, game));
            return;
        }
        self.sightings.note(self.quest.layout, &tape, &game);
        if is_leaving && game.player().state != State::Dead {
            self.arrive(tape, game);
        }
    }

    /// Takes up a new state if it is back on the route, or is the first to have achieved something.
    fn look_at(&mut self, number: usize, node: usize) {
        let (layout, visit) = (self.quest.layout, &self.visits[number]);
        let Some((tree, game)) = visit
            .explorer()
            .and_then(|it| Some((&it.tree, it.tree.game(node)?)))
        else {
            return;
        };
        let (room, achieved) = (visit.room, tree.nodes[node].summary.switched);
        let is_first =
            !tree.nodes[node].summary.stance.is_airborne() && !visit.achieved.contains(&achieved);
        let is_back =
            |(route, from): (&Playthrough, _)| route.is_rejoined(layout, room, game, from);
        if !is_first && !self.quest.rejoin.is_some_and(is_back) {
            return;
        }
        let (game, visit) = (game.clone(), &mut self.visits[number]);
        let tape = visit.tape_to(Step::at(node));
        visit.achieved.insert(achieved);
        let switches = game.switches_on().filter_map(|it| game.thing_of_switch(it));
        switches.for_each(|it| visit.open().touch(it));
        self.end_if_rejoined(room, &tape, &game);
        self.sightings.note(layout, &tape, &game);
        if layout.has_passages()
            && !self
                .numbers
                .contains_key(&(room, Standing::of(&game, layout, false)))
        {
            self.arrive(tape, game);
        }
    }

    fn end_if_rejoined(&mut self, room: usize, tape: &Tape, game: &Game) {
        if let (None, Some((route, from))) = (&self.end, self.quest.rejoin)
            && route.is_rejoined(self.quest.layout, room, game, from)
        {
            self.end = Some((tape.clone(), game.clone()));
        }
    }

    fn share_memory(&mut self) {
        let used = |it: &Visit| it.explorer().map_or(0, |it| it.tree.used);
        if self.visits.iter().map(used).sum::<usize>() > GAME_MEMORY {
            let share = GAME_MEMORY / self.visits.len();
            let large = self.visits.iter_mut().filter(|it| used(it) > share);
            large.for_each(|it| it.open().tree.make_room(share));
        }
    }

    /// Goes on in each room with no aim, to find all the ground that can be stood on.
    pub fn survey(&mut self, ticks: u64) {
        let mut best = BTreeMap::<usize, (i64, usize)>::new();
        for (number, visit) in self.visits.iter().enumerate() {
            let known = best.entry(visit.room).or_default();
            *known = (*known).max((visit.merit, number));
        }
        for &(_, number) in best.values() {
            let explorer = self.visits[number].open();
            let limit = explorer.spent + ticks / best.len() as u64;
            explorer.is_impartial = true;
            while explorer.spent < limit
                && explorer.thoroughness() < SURVEY_MOVES
                && explorer.round()
            {
                explorer.tree.make_room(GAME_MEMORY / best.len());
            }
        }
    }

    /// Where the player stood in each room, in its map pixels.
    pub fn ground(&self) -> Vec<Vec<Point>> {
        let rooms = &self.quest.layout.rooms;
        let mut stood = vec![BTreeSet::<[i32; 2]>::new(); rooms.len()];
        for visit in &self.visits {
            stood[visit.room].extend(visit.explorer().iter().flat_map(|it| &it.stood));
        }
        let each = stood.into_iter().zip(rooms).map(|(stood, room)| {
            let place = |at: [i32; 2]| Point::from(at.map(f64::from)) * FOOTPRINT * room.scale();
            stood.into_iter().map(place).collect()
        });
        each.collect()
    }

    /// The nearest miss: of an exit if there is one, else of a way out never taken, else of a prize
    /// never touched.
    pub fn miss(&mut self) -> Option<Miss> {
        let goals = self.visits.iter().enumerate().flat_map(|(number, visit)| {
            let twins = self
                .visits
                .iter()
                .filter(|it| it.room == visit.room)
                .filter_map(Visit::explorer);
            let touched = &self.touched;
            visit.goals.iter().filter_map(move |goal| {
                let rank = match goal.aim {
                    Aim::Exit => 0,
                    Aim::Way(way) if !twins.clone().any(|it| it.has_taken(way)) => 1,
                    Aim::Prize(thing) if !touched.contains(&(visit.room, thing)) => 2,
                    _ => return None,
                };
                let (distance, step) = goal.nearest?;
                Some(((rank, -visit.merit, distance), number, goal, step))
            })
        });
        let (_, number, goal, step) = goals.min_by_key(|it| it.0)?;
        let places = goal.aim.places(&self.visits[number].start);
        let visit = &mut self.visits[number];
        Some(Miss {
            tape: visit.tape_to(step),
            room: visit.room,
            places,
            visit: number,
        })
    }

    /// Measures the jump that fell short of `places`, in the room of a miss, if there was one.
    pub fn gap(&mut self, miss: &Miss, places: &[Rect]) -> Option<Gap> {
        let visit = &mut self.visits[miss.visit];
        visit.aimed = None;
        visit.open().aim(places.iter().copied(), false);
        Gap::find(visit.explorer()?, &visit.start, places)
    }
}
