//! A level as a rapier world that can be cloned. The engine and the tutorial each put a player in one.

use rapier2d::prelude::{self as rapier, ColliderHandle, PhysicsWorld, RigidBodyHandle};

use super::colliders::{CHARACTER, piece_of};
use super::entity::PieceId;
use super::ground::TerrainBodies;
use super::level_state::LevelState;
use super::merged::round_point;
use super::piece_bodies::{PieceBodies, Rider};
use super::pose::Pose;
use super::walkers::Walkers;
use crate::body::BodyShape;
use crate::character::{Characters, Units, WorldFrame, clone_world, narrow};
use crate::controller::TICK;
use crate::geometry::{Point, Vector};
use crate::map::Edit;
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
    pub state: LevelState,
    terrain: TerrainBodies,
    piece_bodies: PieceBodies,
    walkers: Walkers<RigidBodyHandle>,
    /// The `LevelState::revision` for which the bodies were last updated.
    revision: Option<u64>,
}

impl Clone for RapierWorld {
    fn clone(&self) -> Self {
        Self {
            rapier: clone_world(&self.rapier),
            characters: self.characters.clone(),
            piece_bodies: self.piece_bodies.clone(),
            terrain: self.terrain.clone(),
            walkers: self.walkers.clone(),
            state: self.state.clone(),
            revision: self.revision,
        }
    }
}

impl RapierWorld {
    /// With its origin near a point.
    pub fn new(state: &LevelState, tuning: &Tuning, near: Point) -> Self {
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
        if tuning.stiff_contacts && state.prepared.has.free_bodies {
            // With rapier's one pass, a heavy body on a light one shakes, and a jam can burst.
            parameters.num_internal_pgs_iterations = 6;
            // Contacts that are kept while bodies move by its usual 3 px make piles creep.
            parameters.normalized_contact_recycle_distance = 0.002;
        }
        // rapier renumbers its islands in the first step of non-zero length, and panics if a body
        // was removed since a zero-length step. Taking that first step while the world is empty
        // avoids the panic.
        rapier.step();
        let mut characters = Characters::new(&rapier, UNITS);
        characters.move_origin(&mut rapier, round_point(near));
        Self {
            terrain: TerrainBodies::insert(
                &mut rapier,
                &mut characters,
                &state.cells,
                tuning.merge,
            ),
            piece_bodies: PieceBodies::default(),
            walkers: Walkers::default(),
            state: state.clone(),
            revision: None,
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

    /// Takes over another state of the same terrain. Its pieces get their bodies in [`catch_up`](Self::catch_up).
    pub fn restore(&mut self, state: &LevelState) {
        self.piece_bodies.clear(&mut self.rapier);
        self.with_walkers(|walkers, world| walkers.clear(world));
        // The colliders know the edges by the ids that these cells gave them.
        let cells = std::mem::replace(&mut self.state, state.clone()).cells;
        (self.state.cells, self.revision) = (cells, None);
    }

    /// Gives a body to each piece and walker that needs one, and takes away the others.
    pub fn catch_up(&mut self, tuning: &Tuning) {
        if self.revision.replace(self.state.revision) != Some(self.state.revision) {
            (self.piece_bodies).catch_up(&mut self.rapier, &mut self.characters, &self.state);
            for (piece, by) in self.state.roamers.take_kicks() {
                self.piece_bodies.kick(&mut self.rapier, piece, by);
            }
            self.with_walkers(|walkers, world| walkers.catch_up(world, tuning));
        }
    }

    /// Like `catch_up`, for use after a teleport or a restore. A zero-length step comes before the
    /// walkers are added: they look for ground at once, and see a mover's speed only after a step.
    pub fn start_over(&mut self, tuning: &Tuning, step: impl Fn(&mut Self)) {
        (self.piece_bodies).catch_up(&mut self.rapier, &mut self.characters, &self.state);
        self.refresh(step);
        self.catch_up(tuning);
    }

    /// Moves a free body that is awake.
    pub fn put(&mut self, piece: PieceId, pose: &Pose) {
        let frame = self.characters.frame();
        (self.piece_bodies).put(&mut self.rapier, frame, &self.state.piece(piece), pose);
    }

    pub fn edit(&mut self, edit: &Edit) {
        (self.terrain).apply(
            &mut self.rapier,
            &mut self.characters,
            &mut self.state.cells,
            edit,
        );
    }

    /// Starts a tick by setting off the enemies and the pieces that move by themselves.
    pub fn start_tick(&mut self, tuning: &Tuning, player: Option<Rider>) {
        for walker in &self.walkers.0 {
            let character = &mut self.characters[walker.body];
            let shape = BodyShape::round(character.tuning());
            character.medium = self.state.medium(shape, character.motion().position);
            character.input = walker.heading.input();
        }
        self.state.tick += 1;
        (self.piece_bodies).drive(
            &mut self.rapier,
            &self.characters,
            &self.state,
            tuning,
            player,
        );
    }

    pub fn end_tick(&mut self) {
        let frame = *self.frame();
        (self.piece_bodies).finish(&mut self.rapier, &frame, &mut self.state);
        self.with_walkers(|walkers, world| walkers.steer(world));
    }

    fn with_walkers(&mut self, act: impl FnOnce(&mut Walkers<RigidBodyHandle>, &mut Self)) {
        let mut walkers = std::mem::take(&mut self.walkers);
        act(&mut walkers, self);
        self.walkers = walkers;
    }

    /// Which piece a collider is part of.
    pub fn piece_of(&self, collider: ColliderHandle) -> Option<PieceId> {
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
