//! What has to be switched on before it lets the player by, and how far a state has got with that.

use crate::check::prospects;
use crate::game::{Game, PieceId, PieceView, TICK};
use crate::geometry::{Point, Rect};
use crate::map::{Act, Cue};
use crate::sorting;

use super::achievement::is_prize;
use super::moves::JumpReach;

/// The most locks that are told apart, since a set of them is the bits of a `u64`.
pub(super) const MOST_LOCKS: usize = 64;

/// How many of the crates that start nearest to a plate are thought of for it.
pub(super) const SPARE_CRATES: usize = 3;

/// A group of targets that the same switches turn on: gates, lifts, winds, or platforms and prizes
/// that appear.
pub(super) struct Lock {
    /// As indices of things. There is at least one.
    pub targets: Vec<usize>,
    /// Sorted indices of things. They include things that turn a target on by being taken, defeated
    /// or broken, and makers of switches.
    pub switches: Vec<usize>,
    /// How many of them must be on.
    pub needs: usize,
    /// Where the switches can be, in tuned pixels.
    pub places: Vec<Rect>,
    /// The pieces of the crates that could hold it open, if it has only plates.
    pub crates: Vec<PieceId>,
}

/// How far one state has got with the locks.
#[derive(Clone, Default)]
pub(super) struct LockProgress {
    /// A bit for each lock that is on.
    on: u64,
    /// For each lock that a timer will turn off, how far the player can run by then, in tuned pixels.
    ranges: Vec<(usize, f64)>,
    /// For each lock that waits for a crate: which of its crates is nearest, and where that is.
    crates: Vec<(usize, usize, Rect)>,
    /// For each lock that needs several switches: the lock, its nearest switch that is off, and how
    /// many more are needed after that.
    pending: Vec<(usize, usize, u32)>,
}

impl Lock {
    /// The first `most` of a room's locks, without the switch that is `shunned`.
    pub fn all(game: &Game, most: usize, shunned: Option<usize>) -> Vec<Self> {
        let (level, mut locks) = (game.level(), Vec::<Self>::new());
        let things = &level.things;
        let matters = |&index: &usize| {
            let thing = things.original(index);
            thing.parts.opens
                || thing.parts.is_field()
                || game.piece_of(index).bears()
                || (thing.appears() && prospects::is_or_makes(level, thing, is_prize))
        };
        for (circuit, switches) in level.circuits.iter().zip(prospects::switches(level)) {
            let targets: Vec<_> = circuit.iter().copied().filter(matters).collect();
            // Two circuits can have the same targets, one by object reference and one by name. They
            // are one lock.
            if let Some(lock) = locks.iter_mut().find(|lock| lock.targets == targets) {
                lock.switches.extend(switches);
            } else if !targets.is_empty() && locks.len() < most {
                locks.push(Self {
                    needs: things.original(targets[0]).parts.needs as usize,
                    targets,
                    switches,
                    places: Vec::new(),
                    crates: Vec::new(),
                });
            }
        }
        for lock in &mut locks {
            lock.switches.sort_unstable();
            lock.switches.retain(|&it| Some(it) != shunned);
            lock.places = lock.switches.iter().map(|&it| game.reach_of(it)).collect();
            let mut parts = lock.switches.iter().map(|&it| things.original(it).parts);
            if parts.all(|it| it.act == Act::Hold && it.cues.contains(&Cue::Weight)) {
                let mut crates: Vec<_> = game.crates().collect();
                let away = |piece: &PieceView| lock.distance(piece.rest().centre());
                sorting::sort_by(&mut crates, |a, b| away(a).total_cmp(&away(b)));
                lock.crates = crates.iter().take(SPARE_CRATES).map(|it| it.id()).collect();
            }
        }
        locks
    }

    /// Whether it is off, and nothing in the room can change that.
    pub fn is_hopeless(&self, game: &Game) -> bool {
        let things = &game.level().things;
        let least = if game.level().has_ways_out() {
            1
        } else {
            self.needs
        };
        self.switches.len() < least
            && self
                .switches
                .iter()
                .all(|&it| things.original(it).maker.is_none())
            && !game.is_target_on(self.targets[0])
    }

    /// From the nearest switch, as the crow flies.
    fn distance(&self, to: Point) -> f64 {
        let distances = self.places.iter().map(|place| place.distance(to));
        distances.fold(f64::INFINITY, f64::min)
    }
}

impl LockProgress {
    pub fn of(game: &Game, locks: &[Lock]) -> Self {
        let mut progress = Self::default();
        let body = game.shape().bounds(super::moves::soles(game));
        let holds =
            |lock: &Lock, load: Rect| lock.places.iter().any(|it| it.touches(load.grown(2.0)));
        for (index, lock) in locks.iter().enumerate() {
            let crates = lock.crates.iter().map(|&piece| game.piece(piece).bounds());
            let is_gate = game.level().things.original(lock.targets[0]).parts.opens;
            // A gate that only the player's weight holds open does not count, since it shuts as
            // soon as they step off the plate.
            let is_in_vain = is_gate
                && !lock.crates.is_empty()
                && holds(lock, body)
                && !crates.clone().any(|it| holds(lock, it));
            let is_held_open = is_gate && !game.is_present(lock.targets[0]);
            if (game.is_target_on(lock.targets[0]) || is_held_open) && !is_in_vain {
                progress.on |= 1 << index;
                let on = (game.switches_on())
                    .filter(|it| lock.switches.binary_search(&it.number()).is_ok());
                let times = on.map(|it| game.time_left(it).unwrap_or(f64::INFINITY));
                let longest = times
                    .reduce(f64::max)
                    .filter(|time| time.is_finite() && is_gate);
                (progress.ranges)
                    .extend(longest.map(|time| (index, time / TICK * JumpReach::of(game).pace)));
            } else if lock.needs > 1 && lock.crates.is_empty() {
                let is_off = |&it: &usize| !game.is_switch_on(lock.switches[it]);
                let off: Vec<_> = (0..lock.switches.len()).filter(is_off).collect();
                let more = (lock.needs + off.len()).saturating_sub(lock.switches.len() + 1);
                let away = |&it: &usize| lock.places[it].distance(body.centre());
                let nearest = off.into_iter().min_by(|a, b| away(a).total_cmp(&away(b)));
                progress
                    .pending
                    .extend(nearest.map(|which| (index, which, more as u32)));
            } else {
                let is_free = |it: &(usize, Rect)| !locks.iter().any(|lock| holds(lock, it.1));
                let away = |it: &(usize, Rect)| lock.distance(it.1.centre());
                let nearest = crates
                    .enumerate()
                    .filter(is_free)
                    .min_by(|a, b| away(a).total_cmp(&away(b)));
                progress
                    .crates
                    .extend(nearest.map(|(which, rect)| (index, which, rect)));
            }
        }
        progress
    }

    /// Whether a lock will be on when the player, who is this far from it, gets there.
    pub fn is_open(&self, lock: usize, distance: f64) -> bool {
        let is_too_far = |range: &(usize, f64)| range.0 == lock && range.1 < distance;
        self.on & 1 << lock != 0 && !self.ranges.iter().any(is_too_far)
    }

    /// Which of a lock's switches to go to, if it needs several, and how many are left after that.
    pub fn switch_for(&self, lock: usize) -> Option<(usize, u32)> {
        let found = self.pending.iter().find(|it| it.0 == lock);
        found.map(|it| (it.1, it.2))
    }

    /// Which of a lock's crates to push, and where it is.
    pub fn crate_for(&self, lock: usize) -> Option<(usize, Rect)> {
        let found = self.crates.iter().find(|it| it.0 == lock);
        found.map(|it| (it.1, it.2))
    }
}
