//! Enemies that fly. They need no backend: each is a box that slides along the rock and the platforms.

use super::level_state::LevelState;
use super::pose::Pose;
use super::prepared::Filing;
use crate::controller::{OFF_GRID, TICK};
use crate::geometry::{Rect, Vector};
use crate::map::Role;

impl LevelState {
    /// Moves each awake flyer for one tick. A chaser flies towards the player; any other flies
    /// level, and turns round when blocked.
    pub fn fly(&mut self) {
        for index in 0..self.roamers.awake.len() * usize::from(self.prepared.has.flyers) {
            let roamer = self.roamers.awake[index];
            let piece = self.piece(roamer.id);
            let Some(gait) = piece.gait().filter(|it| it.habits.flies) else {
                continue;
            };
            let from = piece.rest.moved(roamer.pose.shift).grown(-OFF_GRID);
            let (chase, stride) = (gait.way_to(self.quarry, from.centre()), gait.speed * TICK);
            let onward = Vector::x()
                * if roamer.pose.mirrored {
                    stride
                } else {
                    -stride
                };
            let wanted = chase.map_or(onward, |way| way.cap_magnitude(stride));
            // One that starts in rock flies on until it is out.
            let (is_stuck, mut moved) = (self.stops_flyer(from), Vector::zeros());
            for step in [0, 1].map(|axis| Vector::ith(axis, wanted[axis])) {
                let to = from.moved(moved + step);
                let (left, right) = (self.prepared.bounds.min.x, self.prepared.bounds.max.x);
                let leaves =
                    (to.min.x < left && step.x < 0.0) || (to.max.x > right && step.x > 0.0);
                if !leaves && (is_stuck || !self.stops_flyer(to.swept(-step))) {
                    moved += step;
                }
            }
            let mirrored = match chase {
                Some(way) if way.x.abs() > stride => way.x > 0.0,
                Some(_) => roamer.pose.mirrored,
                None => roamer.pose.mirrored != (moved != wanted),
            };
            let pose = Pose {
                velocity: moved / TICK,
                turn: gait.turn_at(self.tick),
                mirrored,
                ..Pose::shifted(roamer.pose.shift + moved)
            };
            self.roamers.report(roamer.id, pose, true, false);
        }
    }

    fn stops_flyer(&self, rect: Rect) -> bool {
        let mut platforms = self.present(Filing::Blocking, rect);
        self.cells.holds(Role::Solid, rect)
            || platforms.any(|(it, pose)| it.has(Role::Solid) && it.touches(&pose, rect))
    }
}
