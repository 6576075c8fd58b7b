//! What the controller and a backend say to each other.

use super::{LANDING_GAP, Pose, TICK};
use crate::geometry::{Point, Vector};
use crate::map::Material;
use crate::tuning::Tuning;

/// What the controller wants of one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intent {
    /// The velocity before gravity. While `walking`, x is relative to the ground.
    pub velocity: Vector,
    /// The share of gravity that applies.
    pub gravity: f64,
    /// Whether the body is to stay on the ground that it has.
    pub walking: bool,
    /// Whether the feet have `stand_friction`, not `walk_friction`.
    pub standing: bool,
    /// Whether one-way platforms underfoot let the body through.
    pub dropping: bool,
    /// A few pixels to move first, over a lip or round a ceiling corner.
    pub nudge: Vector,
}

impl Intent {
    /// The downward speed after this tick's gravity.
    pub fn fall_speed(&self, tuning: &Tuning) -> f64 {
        let pulled = self.velocity.y + tuning.gravity * self.gravity * TICK;
        pulled.min(tuning.max_fall_speed)
    }
}

/// The player's body after a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    /// The middle of the soles.
    pub position: Point,
    pub velocity: Vector,
    /// What the sensor or the probe has found.
    pub ground: Option<Ground>,
    /// Whether something in the way stopped the horizontal move.
    pub blocked: bool,
    pub crushed: bool,
}

impl Motion {
    pub fn new(position: Point, velocity: Vector) -> Self {
        Self {
            position,
            velocity,
            ground: None,
            blocked: false,
            crushed: false,
        }
    }

    /// The ground that bears the body. The sensor finds ground a little before it does.
    pub fn footing(&self) -> Option<Ground> {
        self.ground.filter(|ground| ground.gap <= LANDING_GAP)
    }
}

/// Ground under the feet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub normal: Vector,
    /// Where the body meets it.
    pub point: Point,
    /// How far the body could still drop.
    pub gap: f64,
    pub material: Material,
    pub velocity: Vector,
    pub one_way: bool,
}

/// Where a cast was stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the way that was free.
    pub fraction: f64,
    pub normal: Vector,
    pub point: Point,
    /// Whether the obstacle gives way when pushed.
    pub loose: bool,
}

/// All that one backend needs to take over from another.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    /// The tick, which says where the movers are.
    pub tick: u64,
    pub position: Point,
    pub velocity: Vector,
    /// One for each of the scenery's parts.
    pub poses: Vec<Pose>,
}

/// What the physics sees, for the overlay.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inspection {
    /// Closed outlines of the body's colliders.
    pub body: Vec<Vec<Point>>,
    /// The closed outline of the ground sensor or probe.
    pub sensor: Vec<Point>,
    pub contacts: Vec<Contact>,
    /// The feet's friction, on the backends that have one.
    pub friction: Option<f64>,
}

/// A place where the body touches something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub point: Point,
    pub normal: Vector,
    /// The combined friction in use at this contact.
    pub friction: f64,
}

impl Inspection {
    /// The same in map pixels.
    pub fn scaled(mut self, scale: f64) -> Self {
        let outlines = self.body.iter_mut().flatten().chain(&mut self.sensor);
        let contacts = self.contacts.iter_mut().map(|contact| &mut contact.point);
        outlines.chain(contacts).for_each(|point| *point *= scale);
        self
    }
}
