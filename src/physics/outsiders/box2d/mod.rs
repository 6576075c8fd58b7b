//! The tutorial's body on Box2D: a box on circle feet, a sensor, and two frictions.

mod v2;
mod v3;

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Outsider, rock};
use crate::body::BodyShape;
use crate::controller::{Intent, Motion, UP};
use crate::geometry::{Point, Vector};
use crate::map::Role;
use crate::physics::PreparedLevel;
use crate::tuning::Tuning;

/// In tuned pixels.
const METRE: f64 = 64.0;

thread_local! {
    /// A Box2D world can be neither cloned nor sent to another thread, as a game must be. So the
    /// run that is being played keeps its world here, and another builds its own when it starts.
    static PLAYING: RefCell<Option<(u64, Box<dyn Simulation>)>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
pub(crate) enum Box2dVersion {
    /// 2.4.1, whose interface the tutorial is written for. It plays only a body for each tile.
    V2,
    V3,
}

/// One version's world, with the terrain and the body in it.
trait Simulation {
    fn step(&mut self, order: &Order) -> Stepped;
}

/// What is done to the body before a step, in metres.
struct Order {
    /// Where the soles are put, if the controller has moved them.
    soles: Option<[f32; 2]>,
    velocity: [f32; 2],
    gravity_scale: f32,
    /// Of the feet.
    friction: f32,
}

/// The body after a step, in metres.
struct Stepped {
    soles: [f32; 2],
    velocity: [f32; 2],
    is_sensed: bool,
}

pub(crate) struct Box2d {
    version: Box2dVersion,
    prepared: Arc<PreparedLevel>,
    /// With `merge`, the terrain is chains of the merged outlines. Without, each tile is a body.
    tuning: Tuning,
    run: u64,
    /// Where the last tick left the soles.
    soles: Option<Point>,
}

fn new_run() -> u64 {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    RUNS.fetch_add(1, Ordering::Relaxed)
}

fn metres(pixels: Vector) -> [f32; 2] {
    (pixels / METRE).cast().into()
}

fn pixels(metres: [f32; 2]) -> Vector {
    Vector::from(metres.map(f64::from)) * METRE
}

impl PreparedLevel {
    /// The corners of each tile and of the map's sides, in tuned pixels.
    fn tiles(&self) -> impl Iterator<Item = Vec<Point>> {
        let shapes = (self.level.shapes()).map(|it| it.mapped(|at| at / self.scale).points);
        shapes.chain(self.near_walls())
    }
}

impl Clone for Box2d {
    fn clone(&self) -> Self {
        Self::new(self.version, &self.prepared, &self.tuning)
    }
}

impl Box2d {
    pub fn new(version: Box2dVersion, prepared: &Arc<PreparedLevel>, tuning: &Tuning) -> Self {
        Self {
            version,
            prepared: prepared.clone(),
            tuning: *tuning,
            run: new_run(),
            soles: None,
        }
    }

    fn build(&self, soles: Point) -> Box<dyn Simulation> {
        let (prepared, tuning) = (&*self.prepared, &self.tuning);
        match self.version {
            Box2dVersion::V2 => Box::new(v2::Built::new(prepared, tuning, soles)),
            Box2dVersion::V3 => Box::new(
                v3::Built::new(prepared, tuning, soles).expect("Box2D takes the scenes' terrain"),
            ),
        }
    }
}

impl Outsider for Box2d {
    fn place(&mut self, soles: Point) -> bool {
        (self.run, self.soles) = (new_run(), None);
        // Box2D's sensors know nothing until it has stepped.
        let lowered = soles + Vector::y() * self.tuning.sensor_depth;
        self.prepared
            .cells
            .reaches(Role::Solid, BodyShape::round(&self.tuning), lowered, 0.0)
    }

    fn carry_out(&mut self, from: &Motion, intent: &Intent) -> Motion {
        let fall = intent.fall_speed(&self.tuning) - intent.pull(&self.tuning);
        let is_moved = self.soles.is_some_and(|it| it != from.position);
        let order = Order {
            soles: is_moved.then(|| metres(from.position.coords)),
            velocity: metres(Vector::new(intent.velocity.x, fall)),
            gravity_scale: intent.gravity as f32,
            friction: intent.friction(&self.tuning) as f32,
        };
        let stepped = PLAYING.with_borrow_mut(|playing| {
            playing.take_if(|it| it.0 != self.run);
            let (_, world) = playing.get_or_insert_with(|| (self.run, self.build(from.position)));
            world.step(&order)
        });
        let soles = *self.soles.insert(pixels(stepped.soles).into());
        let mut motion = Motion::new(soles, pixels(stepped.velocity));
        motion.ground = stepped.is_sensed.then(|| rock(soles, UP));
        motion
    }
}
