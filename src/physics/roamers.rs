//! Where the free bodies and the walkers are: those that are awake, and those that wait.

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::entity::PieceId;
use super::pose::Pose;
use crate::controller::TICK;
use crate::geometry::{Point, Rect, Vector};

/// The side of the grid squares that index waiting pieces, in px. A larger piece never waits.
pub(super) const BLOCK: f64 = 1024.0;

/// A body that is slower than this, in px/s, for this many ticks is all but still.
const TREMBLING: (f64, u8) = (4.0, 30);

/// A free body or a walker that the backend moves, as its last tick left it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roamer {
    pub id: PieceId,
    pub pose: Pose,
    /// Its velocity a tick earlier.
    pub was_going: Vector,
    pub is_walker: bool,
    /// Whether it is a walker on the ground, or a body that has come to rest.
    pub is_calm: bool,
    pub is_crushed: bool,
    /// What the backend has yet to add to its velocity.
    pub(super) kick: Vector,
    slow_ticks: u8,
}

impl Roamer {
    /// Whether it is a body that is all but still. The engine never lets one on joints or in water sleep.
    pub(super) fn only_trembles(&self) -> bool {
        !self.is_walker && self.slow_ticks >= TREMBLING.1
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roamers {
    /// In the order of their ids.
    pub awake: Vec<Roamer>,
    /// The poses of pieces that were awake and have stopped. Pieces that were never awake are where
    /// the map puts them.
    stopped: RedBlackTreeMapSync<PieceId, Pose>,
    /// The stopped pieces that can be woken again, by the grid square of their centres.
    by_block: RedBlackTreeSetSync<(i32, i32, PieceId)>,
    /// How many of those are free bodies.
    pub(super) waiting_bodies: usize,
}

fn block(at: Point) -> [i32; 2] {
    [at.x, at.y].map(|it| (it / BLOCK).floor() as i32)
}

impl Roamers {
    fn place_of(&self, id: PieceId) -> Result<usize, usize> {
        self.awake.binary_search_by_key(&id, |it| it.id)
    }

    pub fn get(&self, id: PieceId) -> Option<&Roamer> {
        Some(&self.awake[self.place_of(id).ok()?])
    }

    /// Its pose, unless it has never been awake.
    pub(super) fn pose(&self, id: PieceId) -> Option<Pose> {
        (self.get(id).map(|it| it.pose)).or_else(|| self.stopped.get(&id).copied())
    }

    /// Each that has been awake, with its pose.
    pub fn all(&self) -> impl Iterator<Item = (PieceId, Pose)> {
        let awake = self.awake.iter().map(|it| (it.id, it.pose));
        awake.chain(self.stopped.iter().map(|(id, pose)| (*id, *pose)))
    }

    /// Records a roamer's state after the backend's tick.
    pub(super) fn report(&mut self, id: PieceId, pose: Pose, is_calm: bool, is_crushed: bool) {
        if let Ok(place) = self.place_of(id) {
            let roamer = &mut self.awake[place];
            // Joints leave a body with a speed that does not move it.
            let is_slow = (pose.shift - roamer.pose.shift).norm() < TREMBLING.0 * TICK;
            roamer.was_going = std::mem::replace(&mut roamer.pose, pose).velocity;
            (roamer.is_calm, roamer.is_crushed) = (is_calm, is_crushed);
            roamer.slow_ticks = u8::from(is_slow) * roamer.slow_ticks.saturating_add(1);
        }
    }

    pub(super) fn add_kick(&mut self, id: PieceId, by: Vector) {
        if let Ok(place) = self.place_of(id) {
            self.awake[place].kick += by;
        }
    }

    pub(super) fn take_kick(&mut self, id: PieceId) -> Vector {
        (self.place_of(id)).map_or(Vector::zeros(), |it| {
            std::mem::take(&mut self.awake[it].kick)
        })
    }

    /// The kicks of the free bodies, for the backend to carry out.
    pub(super) fn take_kicks(&mut self) -> Vec<(PieceId, Vector)> {
        let kicked = self
            .awake
            .iter_mut()
            .filter(|it| !it.is_walker && it.kick != Vector::zeros());
        kicked
            .map(|it| (it.id, std::mem::take(&mut it.kick)))
            .collect()
    }

    /// Wakes one, or moves one that is awake. `rest` is its definition's middle.
    pub(super) fn wake(&mut self, id: PieceId, rest: Point, pose: Pose, is_walker: bool) {
        let kick = self.take_kick(id);
        self.forget(id, rest, is_walker);
        let roamer = Roamer {
            id,
            pose,
            was_going: pose.velocity,
            is_walker,
            is_calm: false,
            is_crushed: false,
            kick,
            slow_ticks: 0,
        };
        let (Ok(place) | Err(place)) = self.place_of(id);
        self.awake.insert(place, roamer);
    }

    /// Stops a roamer where it is. With `waits`, it is indexed by position so that it can be woken.
    pub(super) fn stop(&mut self, id: PieceId, rest: Point, is_walker: bool, waits: bool) {
        let Some(pose) = self.pose(id) else { return };
        self.forget(id, rest, is_walker);
        self.stopped.insert_mut(id, pose.at_rest());
        if waits {
            let [x, y] = block(rest + pose.shift);
            self.by_block.insert_mut((x, y, id));
            self.waiting_bodies += usize::from(!is_walker);
        }
    }

    pub(super) fn forget(&mut self, id: PieceId, rest: Point, is_walker: bool) {
        if let Ok(place) = self.place_of(id) {
            self.awake.remove(place);
        } else if let Some(pose) = self.stopped.get(&id) {
            let [x, y] = block(rest + pose.shift);
            let was_waiting = self.by_block.remove_mut(&(x, y, id));
            self.waiting_bodies -= usize::from(was_waiting && !is_walker);
            self.stopped.remove_mut(&id);
        }
    }

    /// Those that have been awake, wait now, and may be in an area.
    pub(super) fn waiting_near(&self, area: Rect) -> impl Iterator<Item = PieceId> {
        let area = area.grown(BLOCK / 2.0);
        let ([left, top], [right, bottom]) = (block(area.min), block(area.max));
        let columns = (left..=right).take_while(|_| !self.by_block.is_empty());
        let below = bottom.saturating_add(1);
        let column =
            move |x| (self.by_block).range((x, top, PieceId::FIRST)..(x, below, PieceId::FIRST));
        columns.flat_map(column).map(|it| it.2)
    }
}
