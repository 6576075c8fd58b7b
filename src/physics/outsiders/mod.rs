//! Other people's ways of moving a character, under our controller, for the benchmark to compare.
//!
//! They play only levels of plain, solid terrain.

mod box2d;
mod kinematic;

use super::{Engine, Inspection, LevelState, Physics, PieceId, PreparedLevel, Snapshot};
use crate::controller::{CastHit, Controller, Ground, Input, Intent, Medium, Motion, MoveEvent};
use crate::controller::{Senses, TICK};
use crate::geometry::{Point, Vector};
use crate::map::{Edit, Material};
use crate::tuning::Tuning;
pub(crate) use box2d::{Box2d, Box2dVersion};
pub(crate) use kinematic::{Kinematic, KinematicSettings};

/// What moves the player's body.
pub(crate) trait Outsider: Clone + Send + Sync + 'static {
    /// Puts the body somewhere, and says whether it is on the ground there.
    fn place(&mut self, soles: Point) -> bool;

    /// Plays one tick from where the body is.
    fn carry_out(&mut self, from: &Motion, intent: &Intent) -> Motion;
}

/// An outsider as a backend.
#[derive(Clone)]
pub(crate) struct Driven<O> {
    outsider: O,
    /// An engine that is never stepped. It answers the controller's shape casts.
    guide: Engine,
    controller: Controller,
    motion: Motion,
    tuning: Tuning,
}

impl<O: Outsider> Driven<O> {
    pub fn new(outsider: O, tuning: &Tuning, start: &Snapshot) -> Self {
        let mut driven = Self {
            outsider,
            guide: Engine::new(tuning, start),
            controller: start.controller,
            motion: Motion::new(start.position, start.velocity),
            tuning: *tuning,
        };
        driven.restore(start);
        driven
    }
}

/// Plain rock with this normal, on which the soles stand.
fn rock(soles: Point, normal: Vector) -> Ground {
    Ground {
        normal,
        point: soles,
        gap: 0.0,
        material: Material::default(),
        velocity: Vector::zeros(),
        one_way: false,
    }
}

impl<O: Outsider> Physics for Driven<O> {
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>) {
        self.state_mut().tick += 1;
        let Some(input) = input else { return };
        let senses = Senses {
            motion: &self.motion,
            tuning: &self.tuning,
            slope: crate::controller::Slope::new(&self.tuning),
            tick: TICK,
            cast: &|from, by| Some(self.guide.cast(from, by)?.0),
            hazard_in: &|_| false,
            ladder_in: &|_| None,
            medium: &Medium::default(),
            mover_velocity: None,
        };
        let intent = self.controller.decide(input, &senses, events);
        self.motion.position += intent.nudge;
        let start = self.motion.position;
        self.motion = self.outsider.carry_out(&self.motion, &intent);
        self.motion.blocked = intent.was_blocked(self.motion.position.x - start.x);
        (self.controller).observe(&intent, &self.motion, &self.tuning, events);
    }

    fn motion(&self) -> &Motion {
        &self.motion
    }

    fn controller(&self) -> &Controller {
        &self.controller
    }

    fn controller_mut(&mut self) -> &mut Controller {
        &mut self.controller
    }

    fn cast(&self, from: Point, by: Vector) -> Option<(CastHit, Option<PieceId>)> {
        self.guide.cast(from, by)
    }

    fn state(&self) -> &LevelState {
        self.guide.state()
    }

    fn state_mut(&mut self) -> &mut LevelState {
        self.guide.state_mut()
    }

    // The outsiders play only levels of still terrain that nothing edits.
    fn catch_up(&mut self) {}

    fn edit(&mut self, _: &Edit) {}

    fn place(&mut self, soles: Point, velocity: Vector) {
        self.motion = Motion::new(soles, velocity);
        self.motion.ground = (self.outsider.place(soles)).then(|| rock(soles, -Vector::y()));
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.controller = snapshot.controller;
        self.place(snapshot.position, snapshot.velocity);
    }

    fn inspect(&self) -> Inspection {
        self.guide.inspect()
    }

    fn cloned(&self) -> Box<dyn Physics> {
        Box::new(self.clone())
    }
}

impl PreparedLevel {
    /// The merged outlines and the map's sides as loops in tuned pixels, clockwise on screen.
    fn loops(&self) -> Vec<Vec<Point>> {
        let outlines = self.cells.terrain().outlines().iter();
        let rock = outlines.map(|it| it.points.iter().map(|at| at / self.scale).collect());
        rock.chain(self.near_walls()).collect()
    }

    /// The map's sides, no taller than `f32` can hold exactly.
    fn near_walls(&self) -> Vec<Vec<Point>> {
        let near = self.bounds.grown(1024.0);
        let clamped = |at: Point| at.sup(&near.min).inf(&near.max);
        (self.cells.side_walls().iter())
            .map(|wall| wall.corners().map(clamped).to_vec())
            .collect()
    }
}
