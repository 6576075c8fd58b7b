//! A level as a rapier world that can be cloned. The engine and the tutorial each put a player in one.

use std::sync::Arc;

use rapier2d::prelude::{self as rapier, ColliderHandle, PhysicsWorld, RigidBodyHandle};

use super::colliders::{CHARACTER, piece_of};
use super::ground::TerrainBodies;
use super::merged::round_point;
use super::piece_bodies::{PieceBodies, Rider};
use super::walkers::{WalkerContext, Walkers};
use super::{LevelState, Movement, Pose, Scenery, Snapshot, Timeline};
use crate::body::BodyShape;
use crate::character::{Characters, Units, WorldFrame, clone_world, narrow};
use crate::controller::{Medium, TICK};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// The world is in tuned pixels, with the player's mass and rock's friction as 1.
const UNITS: Units = Units {
    tile: 64.0,
    mass: 1.0,
    friction: 1.0,
};

pub(super) struct RapierWorld {
    pub rapier: PhysicsWorld,
    pub characters: Characters,
    pub piece_bodies: PieceBodies,
    pub scenery: Arc<Scenery>,
    pub walkers: Walkers<RigidBodyHandle>,
    pub timeline: Timeline,
}

impl Clone for RapierWorld {
    fn clone(&self) -> Self {
        Self {
            rapier: clone_world(&self.rapier),
            characters: self.characters.clone(),
            piece_bodies: self.piece_bodies.clone(),
            scenery: self.scenery.clone(),
            walkers: self.walkers.clone(),
            timeline: self.timeline.clone(),
        }
    }
}

impl RapierWorld {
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
        if tuning.stiff_contacts && !scenery.free.is_empty() {
            // With rapier's one pass, a heavy body on a light one shakes, and a jam can burst.
            parameters.num_internal_pgs_iterations = 6;
            // Contacts that are kept while bodies move by its usual 3 px make piles creep.
            parameters.normalized_contact_recycle_distance = 0.002;
        }
        if !scenery.walkers.is_empty() {
            // rapier numbers its islands anew in the first step that takes any time, and panics
            // if a body has left since a step that took none. An empty world gets that over with.
            rapier.step();
        }
        let mut characters = Characters::new(&rapier, UNITS);
        characters.move_origin(&mut rapier, round_point(near));
        TerrainBodies::insert(&mut rapier, &mut characters, &scenery.cells, tuning.merge);
        Self {
            piece_bodies: PieceBodies::insert(&mut rapier, &mut characters, scenery),
            scenery: scenery.clone(),
            walkers: Walkers::default(),
            timeline: Timeline::default(),
            rapier,
            characters,
        }
    }

    /// Adds the player or an enemy.
    pub fn insert_character(&mut self, tuning: &Tuning, soles: Point) -> RigidBodyHandle {
        let at = self.characters.to_world(soles);
        let body = self.characters.insert(&mut self.rapier, *tuning, at);
        for collider in self.characters[body].colliders().solid() {
            self.rapier.colliders[collider].set_collision_groups(CHARACTER);
        }
        body
    }

    pub fn frame(&self) -> &WorldFrame {
        self.characters.frame()
    }

    pub fn pose(&self, index: usize) -> Pose {
        let (piece, tick) = (&self.scenery.pieces[index], self.timeline.tick);
        if let Movement::Walker(_) = piece.movement {
            return self.walkers.pose(self, &self.scenery, index, tick);
        }
        let solved = self
            .piece_bodies
            .pose(&self.rapier, self.frame(), index, piece);
        (solved.or_else(|| piece.pose_at(&self.timeline, tick)))
            .unwrap_or_else(|| piece.first_pose())
    }

    /// What a body is among.
    pub fn medium(&self, shape: BodyShape, soles: Point) -> Medium {
        let state = LevelState {
            scenery: &self.scenery,
            timeline: &self.timeline,
            roaming: &|piece| self.pose(piece),
        };
        state.medium(shape, soles)
    }

    pub fn restore_pieces(&mut self, snapshot: &Snapshot) {
        let frame = *self.frame();
        self.timeline = snapshot.timeline.clone();
        (self.piece_bodies).restore(&mut self.rapier, &frame, &self.scenery, snapshot);
    }

    /// This comes after a [`refresh`](Self::refresh), so that the enemies find their ground.
    pub fn restore_walkers(&mut self, snapshot: &Snapshot, tuning: &Tuning) {
        self.with_walkers(tuning, snapshot.position, |walkers, world, context| {
            walkers.restore(world, context, &snapshot.poses);
        });
    }

    /// Starts a tick by setting off the enemies and the pieces that move by themselves.
    pub fn drive_pieces(&mut self, tuning: &Tuning, soles: Point, player: Option<Rider>) {
        (self.piece_bodies).keep_up_with(&self.timeline, &mut self.rapier, &self.scenery);
        self.with_walkers(tuning, soles, |walkers, world, context| {
            walkers.remove_defeated(world, context)
        });
        for place in 0..self.walkers.awake.len() {
            let walker = &self.walkers.awake[place];
            let character = &self.characters[walker.body];
            let medium = self.medium(
                BodyShape::round(character.tuning()),
                character.motion().position,
            );
            let character = &mut self.characters[walker.body];
            (character.input, character.medium) = (walker.heading.input(), medium);
        }
        self.timeline.tick += 1;
        let state = LevelState {
            scenery: &self.scenery,
            timeline: &self.timeline,
            // Water and wind follow schedules, and nothing else is looked at.
            roaming: &|piece| self.scenery.pieces[piece].first_pose(),
        };
        (self.piece_bodies).drive(&mut self.rapier, &self.characters, &state, tuning, player);
    }

    /// Ends a tick by keeping the crates out of rock and steering the enemies.
    pub fn follow_walkers(&mut self, tuning: &Tuning, soles: Point) {
        let frame = *self.frame();
        (self.piece_bodies).keep_out_of_rock(&mut self.rapier, &frame, &self.scenery);
        self.with_walkers(tuning, soles, |walkers, world, context| {
            walkers.follow(world, context, Self::pose);
        });
    }

    fn with_walkers(
        &mut self,
        tuning: &Tuning,
        player: Point,
        act: impl FnOnce(&mut Walkers<RigidBodyHandle>, &mut Self, WalkerContext),
    ) {
        if self.scenery.walkers.is_empty() {
            return;
        }
        let mut walkers = std::mem::take(&mut self.walkers);
        let context = WalkerContext {
            scenery: &self.scenery.clone(),
            timeline: &self.timeline.clone(),
            tuning,
            player,
        };
        act(&mut walkers, self, context);
        self.walkers = walkers;
    }

    /// Which of the scenery's pieces a collider is part of.
    pub fn piece_of(&self, collider: ColliderHandle) -> Option<usize> {
        piece_of(&self.rapier.bodies[self.rapier.colliders[collider].parent()?])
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
