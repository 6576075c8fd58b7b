//! One piece of one entity: a shared definition, and where this copy of it goes.

use std::ops::Deref;

use super::entity::PieceId;
use super::pieces::{Movement, PieceDef};
use super::pose::Pose;
use super::stopwatch::Stopwatch;
use crate::controller::TICK;
use crate::geometry::{Point, Rect, Vector};

/// A pose's `shift` is measured from the definition, and so includes `origin`.
#[derive(Clone, Copy)]
pub(crate) struct PieceRef<'a> {
    pub id: PieceId,
    pub def: &'a PieceDef,
    /// The entity's index among the level's things. For a copy, the index of the thing copied.
    pub thing: usize,
    /// How far from the definition it was placed or made.
    pub origin: Vector,
    /// The velocity that it was made with.
    pub launch: Vector,
    pub(super) clock: Stopwatch,
}

impl Deref for PieceRef<'_> {
    type Target = PieceDef;

    fn deref(&self) -> &PieceDef {
        self.def
    }
}

impl PieceRef<'_> {
    /// Its pose at a tick that is at most one from the present, if it follows a schedule.
    pub fn pose_at(&self, tick: u64) -> Option<Pose> {
        let Movement::Scheduled(schedule) = &self.movement else {
            return None;
        };
        let travelled = self.clock.at(tick);
        let mut pose = schedule.pose(travelled);
        pose.shift += self.origin + self.launch * (travelled as f64 * TICK);
        Some(pose)
    }

    /// Whether its schedule goes on after this tick, and does not wait for a switch.
    pub fn is_running(&self, tick: u64) -> bool {
        self.clock.at(tick) != self.clock.at(tick + 1)
    }

    /// Whether it follows a schedule that never moves it.
    pub fn is_fixed(&self) -> bool {
        matches!(&self.movement, Movement::Scheduled(it) if it.is_empty()) && !self.flies()
    }

    /// Whether it was made with a velocity that it keeps.
    pub fn flies(&self) -> bool {
        self.is_scheduled() && self.launch != Vector::zeros()
    }

    /// How far the schedule moves a point of the piece between two ticks. `at` is the point's
    /// position in the first tick.
    pub fn travel(&self, ticks: [u64; 2], at: Point) -> Vector {
        let [Some(from), Some(to)] = ticks.map(|tick| self.pose_at(tick)) else {
            return Vector::zeros();
        };
        match from.turn == to.turn {
            true => to.shift - from.shift,
            false => self.placement(&to) * self.placement(&from).inverse_transform_point(&at) - at,
        }
    }

    /// Where it is before anything has touched it.
    pub fn first_pose(&self) -> Pose {
        let start = match self.movement {
            // `start` moves the original out of an overlap, which does not apply to a copy.
            Movement::Crate { .. } if self.id.entity.is_made() => Vector::zeros(),
            Movement::Swing { start, .. } | Movement::Crate { start } => start,
            _ => Vector::zeros(),
        };
        Pose::shifted(self.origin + start)
    }

    /// The bounding box of everywhere that the piece can go. For a piece in flight it covers the
    /// next few ticks, and for a crate or a walker only the starting place.
    pub fn reach(&self, tick: u64) -> Rect {
        const TICKS_AHEAD: f64 = 4.0;
        let step = self.launch * TICK * f64::from(self.flies());
        let now = self.origin + step * self.clock.at(tick) as f64;
        self.def.room().moved(now).swept(step * TICKS_AHEAD)
    }
}
