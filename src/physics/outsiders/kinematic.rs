//! rapier's own `KinematicCharacterController`.

use std::fmt;
use std::sync::Arc;

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::{self as rapier, ColliderBuilder, PhysicsWorld, SharedShape};

use super::{Outsider, rock};
use crate::body::BodyShape;
use crate::character::{narrow, widen};
use crate::controller::{Intent, LANDING_GAP, Motion, Slope, TICK, UP, along};
use crate::geometry::{Point, Vector};
use crate::physics::PreparedLevel;
use crate::tuning::Tuning;

/// The choices that rapier leaves to whoever uses it.
#[derive(Clone, Copy)]
pub(crate) struct KinematicSettings {
    is_capsule: bool,
    /// The world's unit of length, in px.
    unit: f64,
    /// The gap that it keeps around the shape, in px. The shape is that much smaller than the body.
    offset: f64,
    /// Whether a walk is aimed along the ground, or level with gravity added.
    follows_ground: bool,
    /// How far it is pushed off whatever it hits, in the world's units. The default is 0.0001.
    nudge: f32,
    /// Whether a flight is two moves, across and then up or down, as in a stepper.
    splits: bool,
}

impl KinematicSettings {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..96).map(|i| Self {
            is_capsule: i & 1 != 0,
            follows_ground: i & 2 != 0,
            unit: [64.0, 1.0][i >> 2 & 1],
            nudge: [1e-4, 1e-3][i >> 3 & 1],
            splits: i & 16 != 0,
            offset: [0.05, 0.5, 2.0][i >> 5],
        })
    }
}

impl fmt::Display for KinematicSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = if self.is_capsule { "capsule" } else { "box" };
        let aim = match self.follows_ground {
            true => "along the ground",
            false => "level",
        };
        let flights = if self.splits { "two moves" } else { "one move" };
        let (unit, offset, nudge) = (self.unit, self.offset, self.nudge);
        write!(
            f,
            "a {shape}, a unit of {unit} px, an offset of {offset} px, a nudge of {nudge}, \
             walks aimed {aim}, and flights in {flights}"
        )
    }
}

#[derive(Clone)]
pub(crate) struct Kinematic {
    world: Arc<PhysicsWorld>,
    shape: SharedShape,
    settings: KinematicSettings,
    tuning: Tuning,
}

impl Kinematic {
    pub fn new(prepared: &PreparedLevel, tuning: &Tuning, settings: KinematicSettings) -> Self {
        let mut world = PhysicsWorld::default();
        for points in prepared.loops() {
            let count = points.len() as u32;
            let vertices = points.iter().map(|at| narrow(at.coords / settings.unit));
            let edges = (0..count).map(|i| [i, (i + 1) % count]).collect();
            world.insert_collider(
                ColliderBuilder::polyline(vertices.collect(), Some(edges)),
                None,
            );
        }
        // A step files the colliders where queries find them.
        world.step();
        let half = (BodyShape::round(tuning).size / 2.0).add_scalar(-settings.offset);
        let half = narrow(half / settings.unit);
        Self {
            world: Arc::new(world),
            shape: match settings.is_capsule {
                true => SharedShape::capsule_y(half.y - half.x, half.x),
                false => SharedShape::cuboid(half.x, half.y),
            },
            settings,
            tuning: *tuning,
        }
    }

    fn length(&self, pixels: f64) -> f32 {
        (pixels / self.settings.unit) as f32
    }

    fn pose(&self, soles: Point) -> rapier::Pose {
        let middle = BodyShape::round(&self.tuning).bounds(soles).centre();
        rapier::Pose::from_translation(narrow(middle.coords / self.settings.unit))
    }

    /// The normal of what is just under the body, if anything is.
    fn floor(&self, soles: Point) -> Option<Vector> {
        let options = ShapeCastOptions {
            max_time_of_impact: self.length(LANDING_GAP),
            target_distance: self.length(self.settings.offset),
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let (queries, down) = (self.world.query_pipeline(), narrow(-UP));
        let (_, hit) = queries.cast_shape(&self.pose(soles), down, &*self.shape, options)?;
        Some(widen(hit.normal1))
    }
}

impl Outsider for Kinematic {
    fn place(&mut self, soles: Point) -> bool {
        self.floor(soles).is_some()
    }

    fn carry_out(&mut self, from: &Motion, intent: &Intent) -> Motion {
        let (tuning, settings) = (&self.tuning, self.settings);
        let steepest = (tuning.max_slope + 0.01).to_radians() as f32;
        let controller = KinematicCharacterController {
            up: narrow(UP),
            offset: CharacterLength::Absolute(self.length(settings.offset)),
            max_slope_climb_angle: steepest,
            min_slope_slide_angle: steepest,
            snap_to_ground: Some(CharacterLength::Absolute(self.length(tuning.snap_distance))),
            normal_nudge_factor: settings.nudge,
            ..KinematicCharacterController::default()
        };
        let mut velocity = Vector::new(intent.velocity.x, intent.fall_speed(tuning));
        let ground = (from.ground).filter(|_| intent.walking && settings.follows_ground);
        let wanted = ground.map_or(velocity, |it| along(it.normal, velocity.x)) * TICK;
        let (queries, mut has_bumped) = (self.world.query_pipeline(), false);
        let movement = |soles: Point, by: Vector, has_bumped: &mut bool| {
            let (pose, by) = (self.pose(soles), narrow(by / settings.unit));
            controller.move_shape(TICK as f32, &queries, &*self.shape, &pose, by, |met| {
                *has_bumped |= met.hit.normal1.y > 0.5;
            })
        };
        let (mut soles, mut wanted) = (from.position, wanted);
        if settings.splits && !intent.walking {
            let across = Vector::x() * std::mem::take(&mut wanted.x);
            soles += widen(movement(soles, across, &mut has_bumped).translation) * settings.unit;
        }
        let first = movement(soles, wanted, &mut has_bumped);
        soles += widen(first.translation) * settings.unit;
        let mut is_grounded = first.grounded;
        if intent.walking && first.translation.y < 0.0 {
            // rapier snaps down only after a move that did not rise, so a crest needs a second
            // move.
            let second = movement(soles, Vector::y() * tuning.snap_distance, &mut has_bumped);
            if second.grounded {
                soles += widen(second.translation) * settings.unit;
                is_grounded = true;
            }
        }
        let normal = self
            .floor(soles)
            .filter(|it| Slope::new(tuning).is_walkable(*it));
        let normal = normal.filter(|_| is_grounded && velocity.y >= 0.0);
        if normal.is_some() || (has_bumped && velocity.y < 0.0) {
            velocity.y = 0.0;
        }
        Motion {
            ground: normal.map(|normal| rock(soles, normal)),
            ..Motion::new(soles, velocity)
        }
    }
}
