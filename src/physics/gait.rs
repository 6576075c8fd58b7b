//! A walker's body and its speed.

use nalgebra::UnitComplex;

use super::pose::Pose;
use crate::body::BodyShape;
use crate::controller::TICK;
use crate::geometry::{Point, Rect, Vector};
use crate::map::Habits;
use crate::tuning::Tuning;

/// An enemy's speed when it has no `speed`, in px/s: a tile and a half.
pub(super) const WALKING_SPEED: f64 = 96.0;

/// How high an enemy hops, in px: onto a step of one tile.
pub(super) const HOP_HEIGHT: f64 = 80.0;

/// An enemy's size and speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    /// The size of the body, in px. It has round feet, and so is never wider than it is tall.
    pub(super) size: Vector,
    /// How far it is drawn beyond its body on each side.
    pub(super) overhang: f64,
    pub speed: f64,
    /// How its shapes turn as it goes, in radians a second. Its body does not.
    pub spin: f64,
    /// In tuned pixels.
    pub habits: Habits,
}

impl Gait {
    pub(super) fn new(drawn: Rect, speed: f64, spin: f64, habits: Habits) -> Self {
        let size = drawn.size().map(|side| side.clamp(4.0, 512.0));
        Self {
            size: Vector::new(size.min(), size.y),
            overhang: ((drawn.size().x - size.min()) / 2.0).max(0.0),
            speed,
            spin,
            habits,
        }
    }

    /// The box around its body.
    pub fn shape(&self) -> BodyShape {
        BodyShape {
            size: self.size,
            radius: 0.0,
        }
    }

    /// The vector from `middle` to the player's centre, if this enemy chases and the player is in
    /// range.
    pub(super) fn way_to(&self, player: Option<Point>, middle: Point) -> Option<Vector> {
        Some(player? - middle).filter(|way| self.habits.chases.is_some_and(|it| way.norm() <= it))
    }

    /// How its shapes have turned by a tick.
    pub(super) fn turn_at(&self, tick: u64) -> UnitComplex<f64> {
        let angle = self.spin * tick as f64 * TICK;
        match self.spin == 0.0 {
            true => UnitComplex::identity(),
            false => Pose::turn(libm::cos(angle), libm::sin(angle)),
        }
    }

    /// An enemy falls as the player does, on the same kind of feet, and takes nothing else from their tuning.
    pub(super) fn tuning(&self, player: &Tuning) -> Tuning {
        let tuning = Tuning {
            gravity: player.gravity,
            max_fall_speed: player.max_fall_speed,
            run_speed: self.speed,
            // An enemy reaches its speed in one tick. It has an acceleration all the same, since
            // with one the controller stops at a wall in the same tick on every backend.
            run_acceleration: f64::MAX,
            push_speed: 0.0,
            jump_speed: (2.0 * player.gravity * HOP_HEIGHT).sqrt(),
            variable_jump: false,
            apex_hang: false,
            step_height: player.step_height.min(self.size.y / 4.0),
            body_width: self.size.x,
            body_height: self.size.y,
            round_feet: player.round_feet,
            ..Tuning::default()
        };
        tuning.within_limits()
    }
}
