//! The two ways of moving the player, behind one interface.
//!
//! Everything here is in tuned pixels: map pixels divided by the level's scale.
//! So one tuning and one set of tolerances serve every tile size.

mod cells;
mod engine;
mod motion;
mod parts;
mod placement;
mod scenery;
mod slab;
mod stepper;

use std::sync::Arc;

pub(crate) use cells::Cells;
pub(crate) use motion::{Contact, Ground, Hit, Inspection, Intent, Motion, Snapshot};
pub(crate) use parts::{Kind, Pose};
pub(crate) use placement::{BodyOutline, leftmost_ground};
pub(crate) use scenery::Scenery;

use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;
use engine::Engine;
use stepper::Stepper;

/// The length of a tick, in seconds.
pub const TICK: f64 = 1.0 / 60.0;

/// The normal of level ground.
pub(crate) const UP: Vector = Vector::new(0.0, -1.0);

/// A falling body this near to the ground has landed, in px. It is a hair over one, since
/// the default arcs can end exactly 1 px up, and rounding must not decide.
const LANDING_GAP: f64 = 1.003;

/// A body squeezed by more than this is crushed, in px.
const CRUSH_DEPTH: f64 = 4.0;

/// A world with the player in it.
#[derive(Clone)]
pub(crate) enum Physics {
    Engine(Box<Engine>),
    Stepper(Box<Stepper>),
}

impl Physics {
    pub fn engine(scenery: &Arc<Scenery>, tuning: &Tuning, start: &Snapshot) -> Self {
        Self::Engine(Box::new(Engine::new(scenery, tuning, start)))
    }

    pub fn stepper(scenery: &Arc<Scenery>, tuning: &Tuning, start: &Snapshot) -> Self {
        Self::Stepper(Box::new(Stepper::new(scenery, tuning, start)))
    }

    /// Plays one tick. With no intent the player is out of the world, which goes on.
    pub fn step(&mut self, intent: Option<&Intent>) {
        match self {
            Self::Engine(engine) => engine.step(intent),
            Self::Stepper(stepper) => stepper.step(intent),
        }
    }

    pub fn motion(&self) -> &Motion {
        match self {
            Self::Engine(engine) => &engine.motion,
            Self::Stepper(stepper) => &stepper.motion,
        }
    }

    /// The first thing that the body would meet, moved from `from` by `by`.
    pub fn cast(&self, from: Point, by: Vector) -> Option<Hit> {
        match self {
            Self::Engine(engine) => engine.cast(from, by),
            Self::Stepper(stepper) => stepper.cast(from, by),
        }
    }

    /// Where each of the scenery's parts is.
    pub fn poses(&self) -> Vec<Pose> {
        match self {
            Self::Engine(engine) => engine.poses(),
            Self::Stepper(stepper) => stepper.poses(),
        }
    }

    /// Puts the player and the parts where the snapshot says.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        match self {
            Self::Engine(engine) => engine.restore(snapshot),
            Self::Stepper(stepper) => stepper.restore(snapshot),
        }
    }

    pub fn inspect(&self) -> Inspection {
        match self {
            Self::Engine(engine) => engine.inspect(),
            Self::Stepper(stepper) => stepper.inspect(),
        }
    }
}

/// Tells ground from wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    /// The least upward part of a walkable normal.
    cosine: f64,
    /// Rise over run of the steepest walkable ground.
    gradient: f64,
}

impl Slope {
    pub fn new(tuning: &Tuning) -> Self {
        // A hair over, so that a slope drawn at exactly `max_slope` is walkable.
        let angle = (tuning.max_slope + 0.01).to_radians();
        Self {
            cosine: libm::cos(angle),
            gradient: libm::tan(angle),
        }
    }

    pub fn is_walkable(self, normal: Vector) -> bool {
        -normal.y >= self.cosine
    }

    /// How far below itself a body that has just walked `by` looks for its ground.
    fn snap_reach(self, tuning: &Tuning, by: Vector) -> f64 {
        tuning.snap_distance.max(by.x.abs() * self.gradient) + (-by.y).max(0.0)
    }
}

/// The way along a surface that covers `dx` horizontally.
pub(crate) fn along(normal: Vector, dx: f64) -> Vector {
    Vector::new(dx, -dx * normal.x / normal.y)
}
