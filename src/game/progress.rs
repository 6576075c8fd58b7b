//! The saved form of a level in progress. Things are identified by their ids and names in Tiled, so
//! that a save survives edits to the maps.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Game;
use super::gains::Held;
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Level, Role, relative};
use crate::physics::{Entity, Filing, PieceId};

/// Identifies one of a room's things in a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Mark {
    role: String,
    #[serde(skip_serializing_if = "is_default")]
    id: u32,
    #[serde(skip_serializing_if = "is_default")]
    name: String,
    /// Its middle in the map.
    at: [f64; 2],
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct RoomProgress {
    /// What was taken, broken or defeated for good.
    gone: Vec<Mark>,
    /// `on` has the switches that are on for good, `on_copies` the originals of removed copies that
    /// still hold a target on, and `levers` the timed levers that are running.
    on: Vec<Mark>,
    on_copies: Vec<Mark>,
    levers: Vec<Mark>,
    reached: Vec<Mark>,
    /// `made` has the original of each copy that survives a respawn, and `crates` each crate that
    /// may be holding a plate down. Both give the current centre, in map pixels.
    made: Vec<(Mark, [f64; 2])>,
    crates: Vec<(Mark, [f64; 2])>,
}

/// A whole level's saved progress. Rooms are named by their paths relative to the level's first
/// file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LevelProgress {
    room: String,
    checkpoint: Mark,
    ticks: u64,
    deaths: u32,
    coins: usize,
    health_lost: u32,
    /// The room and the pickup of each gain that is for good, and what it gave.
    gains: Vec<(String, Mark, String)>,
    rooms: BTreeMap<String, RoomProgress>,
}

impl Mark {
    fn of(level: &Level, thing: usize) -> Self {
        let original = level.things.original(thing);
        Self {
            role: original.role.name().to_owned(),
            id: original.id,
            name: original.name.clone(),
            at: level.things.bounds(thing).centre().into(),
        }
    }
}

/// Finds a room's things by their marks: by id, by a name that only one has, or else by place.
struct Finder {
    game: Game,
    by_id: BTreeMap<u32, usize>,
    by_name: BTreeMap<String, Vec<usize>>,
}

impl Finder {
    fn new(game: &Game) -> Self {
        let (things, mut by_id) = (&game.level().things, BTreeMap::new());
        let mut by_name = BTreeMap::<String, Vec<usize>>::new();
        for thing in things.indices(|it| it.gid == 0) {
            let original = things.original(thing);
            by_id.entry(original.id).or_insert(thing);
            by_name
                .entry(original.name.clone())
                .or_default()
                .push(thing);
        }
        by_id.remove(&0);
        by_name.remove("");
        let game = game.clone();
        Self {
            game,
            by_id,
            by_name,
        }
    }

    fn find(&self, mark: &Mark) -> Option<usize> {
        let (prepared, things) = (&self.game.state().prepared, &self.game.level().things);
        let has_role = |it: &usize| things.original(*it).role.name() == mark.role;
        let by_name = || match self.by_name.get(&mark.name)?[..] {
            [only] => Some(only).filter(has_role),
            _ => None,
        };
        let by_place = || {
            let at = Point::from(mark.at);
            let area = Rect::new(at.x, at.y, 0.0, 0.0)
                .scaled(1.0 / prepared.scale)
                .grown(1.0);
            let near = [Filing::Scheduled, Filing::Roaming].map(|it| prepared.filed(it, area));
            let is_there = |it: &usize| (things.bounds(*it).centre() - at).norm() < 1.0;
            near.into_iter()
                .flatten()
                .filter(has_role)
                .filter(is_there)
                .min()
        };
        let by_id = self.by_id.get(&mark.id).copied().filter(has_role);
        by_id.or_else(by_name).or_else(by_place)
    }
}

impl Game {
    /// What a later game needs to go on from the last checkpoint, with all that has been done so far.
    pub(crate) fn progress(&self) -> Option<LevelProgress> {
        let (entity, room) = (self.checkpoint.entity?, self.checkpoint.room.as_ref()?);
        let mut progress = LevelProgress {
            room: self.name_of(room.level()),
            ticks: self.tick(),
            deaths: self.deaths,
            coins: self.coins,
            health_lost: self.health.lost,
            ..LevelProgress::default()
        };
        for game in self.in_each_room() {
            if Arc::ptr_eq(&game.room, room) {
                progress.checkpoint = Mark::of(game.level(), game.state().thing(entity)?);
            }
            (progress.rooms).insert(self.name_of(game.level()), game.room_progress());
        }
        let lasting = self.gains.iter().filter(|it| it.until.is_none());
        let gain = |it: &Held| {
            let mark = (it.thing < it.room.things.len()).then(|| Mark::of(&it.room, it.thing));
            (
                self.name_of(&it.room),
                mark.unwrap_or_default(),
                it.settings.to_string(),
            )
        };
        progress.gains = lasting.map(gain).collect();
        Some(progress)
    }

    fn name_of(&self, room: &Level) -> String {
        relative(
            &room.source.storage.identity(room.entry()),
            &room.source.identity,
        )
    }

    fn room_progress(&self) -> RoomProgress {
        let (level, state, here) = (self.level(), self.state(), self.checkpoint_here(None));
        let mark = |it: Entity| Some(Mark::of(level, state.thing(it).filter(|_| !it.is_made())?));
        let middle = |it: Entity| (state.bounds(it).centre() * level.scale()).into();
        let lasting = state.with_what_lasts();
        let made = lasting.all_made().iter().filter(|it| it.cell.is_none());
        RoomProgress {
            gone: state.gone.iter().filter_map(mark).collect(),
            on: self
                .switches
                .lasting
                .switches
                .iter()
                .filter_map(mark)
                .collect(),
            on_copies: (self.switches.spent_copies.iter())
                .map(|it| Mark::of(level, it.1))
                .collect(),
            levers: here.levers.iter().copied().filter_map(mark).collect(),
            reached: self.reached.iter().filter_map(mark).collect(),
            made: made
                .map(|it| (Mark::of(level, it.thing), middle(it.entity)))
                .collect(),
            crates: (here.weights.iter())
                .filter_map(|it| Some((mark(it.0.entity)?, middle(it.0.entity))))
                .collect(),
        }
    }

    /// Restores saved progress into a game that has not ticked yet, as far as the current maps
    /// allow.
    pub(crate) fn resume(&mut self, progress: &LevelProgress) {
        let first = self.first_room().clone();
        let visit = |game: &mut Self, room: &str| {
            game.visit(&first.source.storage.resolve(first.entry(), room))
        };
        self.state_mut().tick = progress.ticks.min(u64::from(u32::MAX));
        (self.deaths, self.coins) = (progress.deaths, progress.coins);
        self.silently(|game| {
            for (room, done) in &progress.rooms {
                match visit(game, room) {
                    true => game.resume_room(done),
                    false => done.gone.iter().for_each(|it| game.forget(it)),
                }
            }
            for (room, mark, settings) in &progress.gains {
                let thing = visit(game, room)
                    .then(|| Finder::new(game).find(mark))
                    .flatten();
                let (room, now) = (game.level().clone(), |it| {
                    game.level().things.original(it).gives.clone()
                });
                // A move that was earned is kept even if its pickup has gone. It then has no picture.
                let settings = thing
                    .and_then(now)
                    .unwrap_or_else(|| settings.as_str().into());
                let (thing, until) = (thing.unwrap_or(usize::MAX), None);
                game.gains.push(Held {
                    room,
                    thing,
                    settings,
                    until,
                });
            }
            if visit(game, &progress.room) {
                let (things, at) = (&game.level().things, Point::from(progress.checkpoint.at));
                let others = things.indices(|it| it.is_in_play && it.parts.act == Act::Save);
                let gap = |it: &usize| things.bounds(*it).distance(at);
                let nearest = || others.min_by(|a, b| gap(a).total_cmp(&gap(b)));
                let thing = Finder::new(game)
                    .find(&progress.checkpoint)
                    .or_else(nearest);
                thing
                    .into_iter()
                    .for_each(|it| game.reach_checkpoint(it.into()));
            }
            game.respawn(false);
            game.follow_gains();
            game.give_grace();
        });
        self.health.lost = progress.health_lost;
        self.settle();
    }

    /// A coin that is no longer in the map no longer counts.
    fn forget(&mut self, gone: &Mark) {
        let act = gone.role.parse::<Role>().map(|it| it.parts().act);
        if act.is_ok_and(|it| it == Act::Collect { scores: true }) {
            self.coins = self.coins.saturating_sub(1);
        }
    }

    fn resume_room(&mut self, done: &RoomProgress) {
        let finder = Finder::new(self);
        let all = |marks: &[Mark]| Vec::from_iter(marks.iter().filter_map(|it| finder.find(it)));
        (all(&done.on).into_iter()).for_each(|it| self.flip(it.into(), true, true));
        (all(&done.levers).into_iter()).for_each(|it| self.set_switch(it.into(), true));
        for thing in all(&done.on_copies) {
            let copy = self.state_mut().new_id();
            self.inherit_spent_copy(copy, thing);
        }
        for mark in &done.gone {
            match finder.find(mark) {
                Some(it) => self.take_away(it.into()),
                None => self.forget(mark),
            }
        }
        (all(&done.reached).into_iter()).for_each(|it| _ = self.reached.set(it.into(), true));
        for (mark, middle) in &done.made {
            let copy = finder
                .find(mark)
                .and_then(|it| self.copy_of(it, (*middle).into(), Vector::zeros()));
            copy.into_iter().for_each(|it| self.state_mut().make(it));
        }
        for (mark, middle) in &done.crates {
            let Some(id) = finder.find(mark).map(|it| PieceId::of(it.into())) else {
                continue;
            };
            let (state, piece) = (self.state(), self.state().piece(id));
            let mut pose = piece.first_pose();
            pose.shift = Point::from(*middle) / self.level().scale() - piece.rest.centre();
            let is_in_rock = state
                .cells
                .holds(Role::Solid, piece.bounds(&pose).grown(-2.0));
            if piece.is_crate()
                && state.is_present(id.entity)
                && self.is_in_range((*middle).into())
                && !is_in_rock
            {
                self.state_mut().put(id, pose);
            }
        }
        self.power_all();
    }
}
