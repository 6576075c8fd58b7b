//! A level as a rapier world that can be cloned. The engine and the tutorial each put a player in one.

use std::sync::Arc;

use rapier2d::prelude::{self as rapier, PhysicsWorld};

use super::parts::Part;
use super::props::{Props, Rider};
use super::{Kind, Pose, Scenery, ground};
use crate::character::{Characters, Colliders, Frame, Limbs, Surroundings, Units, narrow};
use crate::controller::{Hit, TICK};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// The world is in tuned pixels, with the player's mass and rock's friction as 1.
const UNITS: Units = Units {
    tile: 64.0,
    mass: 1.0,
    friction: 1.0,
};

pub(super) struct World {
    pub rapier: PhysicsWorld,
    pub characters: Characters,
    pub props: Props,
    pub scenery: Arc<Scenery>,
    pub tick: u64,
}

impl Clone for World {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        // The pipelines hold only scratch space, and there are no multibodies or soft bodies.
        let rapier = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ..PhysicsWorld::default()
        };
        Self {
            rapier,
            characters: self.characters.clone(),
            props: self.props.clone(),
            scenery: self.scenery.clone(),
            tick: self.tick,
        }
    }
}

/// A nearby point whose coordinates `f32` holds exactly, so that an origin there loses nothing.
pub(super) fn round_point(near: Point) -> Point {
    near.map(|value| (value / 1024.0).round() * 1024.0)
}

impl World {
    /// With its origin near a point.
    pub fn new(scenery: &Arc<Scenery>, tuning: &Tuning, near: Point) -> Self {
        let mut rapier = PhysicsWorld {
            gravity: narrow(Vector::y() * tuning.gravity),
            ..PhysicsWorld::default()
        };
        let parameters = &mut rapier.integration_parameters;
        parameters.dt = TICK as f32;
        // rapier's tolerances are for things about a metre long. A tile is our metre.
        parameters.length_unit = UNITS.tile;
        parameters.warmstart_joints = true;
        if tuning.predict_contacts {
            // The player and the crates all predict their contacts, so nothing needs the sweep.
            parameters.max_ccd_substeps = 0;
        }
        if tuning.stiff_contacts {
            parameters.static_contact_softness = rapier::SpringCoefficients::new(1000.0, 1.0);
            parameters.contact_softness = rapier::SpringCoefficients::new(60.0, 5.0);
            // Otherwise friction comes a substep late, and a body that lands on a slope skids.
            parameters.friction_in_bias_pass = true;
        }
        let is_free = |part: &Part| !matches!(part.kind, Kind::Mover(_));
        if tuning.weigh_bodies && scenery.parts.iter().any(is_free) {
            // With rapier's one pass, a heavy body on a light one shakes, and a jam can burst.
            parameters.num_internal_pgs_iterations = 6;
            // Contacts that are kept while bodies move by its usual 3 px make piles creep.
            parameters.normalized_contact_recycle_distance = 0.002;
        }
        let mut characters = Characters::new(&rapier, UNITS);
        characters.move_origin(&mut rapier, round_point(near));
        ground::insert(&mut rapier, &mut characters, scenery, tuning.merge);
        Self {
            props: Props::insert(&mut rapier, &mut characters, scenery),
            scenery: scenery.clone(),
            tick: 0,
            rapier,
            characters,
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.characters.setting.frame
    }

    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings::still(&self.rapier, &self.characters.setting)
    }

    pub fn poses(&self) -> Vec<Pose> {
        self.props.poses(&self.rapier, self.frame(), &self.scenery)
    }

    pub fn restore_parts(&mut self, poses: &[Pose], tick: u64) {
        let frame = *self.frame();
        self.tick = tick;
        (self.props).restore(&mut self.rapier, &frame, &self.scenery, poses, tick);
    }

    /// Starts a tick by setting off the parts that move by themselves.
    pub fn drive_parts(&mut self, tuning: &Tuning, player: Option<Rider>) {
        let frame = *self.frame();
        self.tick += 1;
        (self.props).drive(
            &mut self.rapier,
            &frame,
            &self.scenery,
            self.tick,
            tuning,
            player,
        );
    }

    /// The first thing that a body would meet, and which of the scenery's parts that is.
    pub fn cast(
        &self,
        own: &Colliders,
        limbs: &Limbs,
        from: Point,
        by: Vector,
    ) -> Option<(Hit, Option<usize>)> {
        let (hit, collider) = self.surroundings().cast(own, limbs, from, by)?;
        let body = self.rapier.colliders[collider].parent();
        Some((hit, body.and_then(|body| self.props.part_of(body))))
    }

    /// Makes queries see bodies that were added or put somewhere, by a `step` in which no time passes.
    pub fn refresh(&mut self, step: impl Fn(&mut Self)) {
        self.rapier.integration_parameters.dt = 0.0;
        step(self);
        // A step of no length can return with the broad phase's tree still lent to the pipeline's
        // optimiser, where neither a query nor a clone finds it. The next step takes it back.
        if self.rapier.query_pipeline().bvh.is_empty() {
            step(self);
        }
        self.rapier.integration_parameters.dt = TICK as f32;
    }
}
