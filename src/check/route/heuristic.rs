//! Guesses how far each state is from the goals, so that the search tries the likely way first.
//!
//! Where the way leads through a lock that is off, it goes by that lock's switch. It is only a
//! guess: nothing is ruled out by it.

use std::sync::OnceLock;

use super::grid::{CELL, CoarseGrid, DistanceField};
use super::locks::{Lock, LockProgress, MOST_LOCKS, SPARE_CRATES};
use super::moves::Way;
use crate::game::Game;
use crate::geometry::{Point, Rect, Vector};

/// The most cells in the fields of all the locks together, which bounds their memory.
const MOST_LOCK_CELLS: usize = 16_000_000;

/// What turning a lock on is worth besides the way to it, in half tiles of walking.
const REWARD: u32 = 8;

/// How many times as hard it is to push a crate as to walk.
const PUSHING: u32 = 3;

/// How far a goal seems, in half tiles of easy walking, and the way along the ground to set off.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearing {
    pub distance: u32,
    pub onward: Way,
}

/// The distance fields to one lock's switches and crates. Each is computed when first needed.
#[derive(Default)]
struct Errands {
    switches: OnceLock<DistanceField>,
    /// The way to each switch alone, if the lock needs several and there is room.
    each: Vec<OnceLock<DistanceField>>,
    /// The width plus the height of the box around all its switches, in half tiles.
    span: u32,
    /// Where each crate starts, and the way there.
    crates: Vec<(Rect, OnceLock<DistanceField>)>,
}

pub(super) struct Heuristic {
    pub locks: Vec<Lock>,
    /// For each lock.
    errands: Vec<Errands>,
    grid: CoarseGrid,
    goals: DistanceField,
    /// From the soles to the middle of the body.
    middle: Vector,
}

impl Heuristic {
    pub fn new(game: &Game, shunned: Option<usize>) -> Self {
        let mut grid = CoarseGrid::new(game);
        let most = MOST_LOCK_CELLS / (grid.cells() * (1 + SPARE_CRATES));
        let mut locks = Lock::all(game, most.min(MOST_LOCKS), shunned);
        (locks.extract_if(.., |it| it.is_hopeless(game))).for_each(|it| grid.bar(game, &it));
        let (mut errands, mut room) = (Vec::new(), MOST_LOCK_CELLS / grid.cells());
        for (number, lock) in locks.iter().enumerate() {
            grid.add_lock(game, number, lock);
            let starts = lock.crates.iter().map(|&piece| game.piece(piece).rest());
            let count = Some(lock.places.len())
                .filter(|&it| lock.needs > 1 && it <= room)
                .unwrap_or(0);
            room -= count;
            let around = lock.places.iter().copied().reduce(Rect::union);
            errands.push(Errands {
                each: (0..count).map(|_| OnceLock::new()).collect(),
                span: around.map_or(0, |it| (it.size().sum() / CELL) as u32),
                crates: starts.map(|start| (start, OnceLock::new())).collect(),
                ..Errands::default()
            });
        }
        Self {
            locks,
            errands,
            goals: DistanceField::default(),
            grid,
            middle: -Vector::y() * game.tuning().body_height / 2.0,
        }
    }

    pub fn cells(&self) -> usize {
        self.grid.cells()
    }

    /// Heads for the nearest of these goals, in tuned pixels.
    pub fn aim(&mut self, goals: impl Iterator<Item = Rect>, is_strict: bool) {
        if std::mem::replace(&mut self.grid.is_strict, is_strict) != is_strict {
            for errands in &mut self.errands {
                let crates = errands.crates.iter_mut().map(|it| &mut it.1);
                let all = crates
                    .chain(&mut errands.each)
                    .chain([&mut errands.switches]);
                all.for_each(|it| _ = it.take());
            }
        }
        self.goals = self.grid.field(goals);
    }

    /// How far a player with the soles here would be from a goal if every lock were open.
    pub fn distance(&self, soles: Point) -> u32 {
        self.grid.distance(&self.goals, soles + self.middle)
    }

    pub fn bearing(&self, soles: Point, progress: &LockProgress) -> Bearing {
        self.along(&self.goals, soles + self.middle, progress, 0)
    }

    /// The bearing of a field's goal, going first to the switch of the first lock that is off.
    /// `sought` has a bit for each lock whose switch is already being sought, which ends the
    /// recursion.
    fn along(
        &self,
        field: &DistanceField,
        from: Point,
        progress: &LockProgress,
        sought: u64,
    ) -> Bearing {
        let mut counted = sought;
        let mut shut = self.grid.locks_ahead(field, from).filter(|&(lock, at)| {
            let is_new = counted & 1 << lock == 0;
            counted |= 1 << lock;
            is_new && !progress.is_open(lock, (at - from).norm() - CELL)
        });
        let Some((lock, at)) = shut.next() else {
            return Bearing {
                distance: self.grid.distance(field, from),
                onward: self.grid.onward(field, from),
            };
        };
        let mut bearing = match progress.crate_for(lock) {
            Some(load) => self.to_crate(lock, load, from, progress, sought | 1 << lock),
            None => self.along(
                self.next_switch(lock, progress),
                from,
                progress,
                sought | 1 << lock,
            ),
        };
        // The later errands each count as a trip from their lock and back.
        let later = shut.map(|(lock, at)| self.toll(lock, at, progress).saturating_mul(2));
        let rest = [self.toll(lock, at, progress), self.grid.distance(field, at)];
        bearing.distance = later
            .chain(rest)
            .fold(bearing.distance, u32::saturating_add);
        bearing
    }

    fn switches(&self, lock: usize) -> &DistanceField {
        let places = self.locks[lock].places.iter().copied();
        self.errands[lock]
            .switches
            .get_or_init(|| self.grid.field(places))
    }

    /// The way to the switch to go to next, or else to any.
    fn next_switch(&self, lock: usize, progress: &LockProgress) -> &DistanceField {
        let alone = progress.switch_for(lock).and_then(|(which, _)| {
            let measure = || {
                self.grid
                    .field([self.locks[lock].places[which]].into_iter())
            };
            Some(self.errands[lock].each.get(which)?.get_or_init(measure))
        });
        alone.unwrap_or_else(|| self.switches(lock))
    }

    /// The cost of turning a lock on and going to it, for a player at its switch or its crate.
    fn toll(&self, lock: usize, at: Point, progress: &LockProgress) -> u32 {
        let from = |point| self.grid.distance(self.switches(lock), point);
        let pushing = progress.crate_for(lock).map_or(0, |it| from(it.1.centre()));
        let more = progress.switch_for(lock).map_or(0, |it| it.1);
        let others = more.saturating_mul(REWARD + self.errands[lock].span);
        let parts = [REWARD, from(at), pushing.saturating_mul(PUSHING)];
        parts.into_iter().fold(others, u32::saturating_add)
    }

    /// The bearing of the side from which a crate is pushed towards a lock's plate.
    fn to_crate(
        &self,
        lock: usize,
        (which, rect): (usize, Rect),
        from: Point,
        progress: &LockProgress,
        sought: u64,
    ) -> Bearing {
        let way = self.grid.onward(self.switches(lock), rect.centre());
        let behind = rect.centre() - Vector::x() * f64::from(way) * (rect.size().x + CELL) / 2.0;
        let (start, field) = &self.errands[lock].crates[which];
        let (off, is_unmoved) = (behind - from, start.touches(rect));
        let straight = Bearing {
            distance: (off.abs().sum() / CELL) as u32,
            onward: if off.x.abs() < CELL {
                way
            } else {
                off.x.signum() as Way
            },
        };
        if !is_unmoved {
            return straight;
        }
        let field = field.get_or_init(|| self.grid.field([*start].into_iter()));
        let round = self.along(field, from, progress, sought);
        if round.distance > straight.distance {
            round
        } else {
            straight
        }
    }
}
