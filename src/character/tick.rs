//! One character, and its step as far as the solver: plan the move, then launch the body.

use rapier2d::prelude::{self as rapier, ColliderHandle, PhysicsWorld};

use super::edge::Edge;
use super::footing::Support;
use super::hooks::PlannedContact;
use super::stride::Stride;
use super::weight::NearbyBody;
use super::{Colliders, Input, Limbs, Maneuver, MoveEvent, State, Surroundings, WorldFrame, touch};
use crate::controller::{Controller, Intent, LANDING_GAP, Medium, Motion, Senses};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// One of a world's [`Characters`](super::Characters).
#[derive(Clone)]
pub struct Character {
    /// The buttons that it holds, from the next step until they are changed.
    pub input: Input,
    pub(crate) controller: Controller,
    pub(crate) motion: Motion,
    /// The water, wind and moving ladders around it, from the next step until they are changed.
    pub(crate) medium: Medium,
    pub(crate) colliders: Colliders,
    pub(crate) limbs: Limbs,
    /// The feet's friction.
    pub(crate) friction: f64,
    pub(super) tuning: Tuning,
    /// The collider that `motion.ground` is on.
    pub(super) underfoot: Option<ColliderHandle>,
    /// The velocity that the ground underfoot had in the last step.
    pub(super) carried: Vector,
    /// How much faster than that a free body underfoot was really going.
    pub(super) slip: Vector,
    /// The speed asked of the legs in the last step, if it was spent on the ground.
    pub(super) pace: Option<f64>,
    /// For how many more steps one-way platforms are switched off.
    pub(super) ghost_ticks: u32,
    /// Held from before the solver until after it.
    pub(super) plan: Option<StepPlan>,
    pub(super) last_written: LastWritten,
    /// Whether the last step was spent standing on the ground.
    was_standing: bool,
    pub(super) events: Vec<MoveEvent>,
}

/// What is meant to happen in one step.
#[derive(Clone)]
pub(super) struct StepPlan {
    pub intent: Intent,
    pub start: Point,
    /// The ground to walk on, with the velocity that it has in this step.
    pub support: Option<Support>,
    pub stride: Stride,
    pub planned_contacts: Vec<PlannedContact>,
    /// The free bodies near it, as they were before the step.
    pub nearby_bodies: Vec<NearbyBody>,
}

/// The position and velocity that we last gave the body. Any difference before the next step was
/// made by the world's owner.
#[derive(Clone, Copy)]
pub(super) struct LastWritten {
    pub translation: rapier::Vector,
    velocity: rapier::Vector,
}

impl Character {
    /// What it is doing. It is never `Dead` or `Won`: those are for your game to say.
    pub fn state(&self) -> State {
        self.controller.state(&self.motion)
    }

    /// The sprint, skid, wall slide, dash or swim that it is in.
    pub fn maneuver(&self) -> Option<Maneuver> {
        self.controller.maneuver
    }

    /// The collider that its ground sensor has found.
    pub fn ground(&self) -> Option<ColliderHandle> {
        self.underfoot
    }

    /// Whether the last direction held was left.
    pub fn faces_left(&self) -> bool {
        self.controller.faces_left
    }

    /// Whether a kinematic body, itself or through others, squeezed it in the last step.
    pub fn is_crushed(&self) -> bool {
        self.motion.crushed
    }

    /// What it did in the last step.
    pub fn events(&self) -> &[MoveEvent] {
        &self.events
    }

    pub(super) fn new(
        world: &mut PhysicsWorld,
        frame: &WorldFrame,
        tuning: Tuning,
        soles: rapier::Vector,
    ) -> Self {
        Self {
            input: Input::default(),
            controller: Controller::default(),
            motion: Motion::new(frame.to_pixels(soles), Vector::zeros()),
            medium: Medium::default(),
            colliders: Colliders::insert(world, frame, &tuning, soles, true),
            limbs: Limbs::new(&tuning),
            friction: tuning.stand_friction,
            tuning,
            underfoot: None,
            carried: Vector::zeros(),
            slip: Vector::zeros(),
            pace: None,
            ghost_ticks: 0,
            plan: None,
            last_written: LastWritten {
                translation: soles,
                velocity: rapier::Vector::ZERO,
            },
            was_standing: false,
            events: Vec::new(),
        }
    }

    pub(super) fn place(&mut self, around: &Surroundings, soles: Point, velocity: Vector) {
        self.motion = Motion::new(soles, velocity);
        (self.was_standing, self.carried) = (false, Vector::zeros());
        (self.slip, self.pace, self.ghost_ticks) = (Vector::zeros(), None, 0);
        let edges = around.edges(&self.colliders, &self.limbs, soles, Vector::zeros());
        self.sense(around, &edges, |_| velocity.y >= 0.0);
        if self.tuning.snap_to_ground && self.motion.footing().is_some() {
            // As at the end of a fall, feet that have all but landed are put on their ground.
            self.snap(&edges, LANDING_GAP);
            self.sense(around, &edges, |_| true);
        }
        self.forget_early_ground();
    }

    /// Asks the controller for an intent, and works out which contacts that move will meet.
    pub(super) fn plan(&mut self, around: &Surroundings) {
        self.events.clear();
        if around.tick() <= 0.0 || !around.world.bodies[self.colliders.body].is_enabled() {
            return;
        }
        self.follow_the_owner(around);
        let mut intent = self.decide(around);
        self.motion.position += intent.nudge;
        if !self.tuning.one_way_filter {
            self.ghost_ticks = intent.ghost_ticks(self.ghost_ticks);
        }

        let start = self.motion.position;
        let reach =
            (intent.velocity.abs() + self.carried.abs()).add_scalar(intent.velocity.x.abs());
        let edges = self.edges_for(around, &intent, start, reach * intent.tick);
        let support = self.support_for(around, &intent, &edges);
        intent.standing &= !self.is_about_to_be_hit(&intent, support, &edges);
        let stride = self.stride(&intent, support.map(|it| it.ground), &edges);
        self.plan = Some(StepPlan {
            planned_contacts: self.planned_contacts(&stride, &edges),
            nearby_bodies: NearbyBody::all(around, &edges),
            intent,
            start,
            support,
            stride,
        });
    }

    /// Takes a changed translation as a teleport, and a changed velocity as a push or a brake.
    fn follow_the_owner(&mut self, around: &Surroundings) {
        let (body, frame) = (
            &around.world.bodies[self.colliders.body],
            &around.environment.frame,
        );
        if body.translation() != self.last_written.translation {
            let soles = frame.to_pixels(body.translation());
            self.place(around, soles, self.motion.free_velocity());
        }
        if body.linvel() != self.last_written.velocity {
            let velocity = frame.vector_to_pixels(body.linvel());
            (self.controller).set_velocity(self.motion.velocity, velocity, &self.tuning);
        }
    }

    fn decide(&mut self, around: &Surroundings) -> Intent {
        let (colliders, limbs) = (&self.colliders, &self.limbs);
        let ladders = around.environment.ladders.as_ref();
        let hazards = around.environment.hazards.as_ref();
        let ground = self.underfoot.zip(self.motion.ground);
        let senses = Senses {
            motion: &self.motion,
            tuning: &self.tuning,
            tick: around.tick(),
            cast: &|from, by| Some(around.cast(colliders, limbs, from, by)?.0),
            ladder_in: &|area| ladders.and_then(|ladder_in| ladder_in(area)),
            hazard_in: &|area| hazards.is_some_and(|hazard_in| hazard_in(area)),
            medium: &self.medium,
            mover_velocity: ground.and_then(|(on, ground)| around.mover_velocity(on, ground.point)),
        };
        self.controller
            .decide(self.input, &senses, &mut self.events)
    }

    /// Gives the body its velocity, gravity and friction for this step.
    pub(super) fn launch(&mut self, world: &mut PhysicsWorld, frame: &WorldFrame) {
        let Some(plan) = &self.plan else { return };
        let (tuning, intent, stride, support) =
            (&self.tuning, plan.intent, plan.stride, plan.support);
        let (carry, pull) = (
            stride.carry / intent.tick,
            Vector::y() * intent.pull(tuning),
        );
        let standing = intent.standing && support.is_some();
        // A standing body keeps its velocity relative to the ground, unless the ground's own
        // velocity has just changed by more than a run.
        let is_jerked = (carry - self.carried)
            .norm()
            .min((self.motion.velocity - self.carried).norm())
            > tuning.run_speed;
        let velocity = match (standing, self.was_standing && !is_jerked) {
            // A standing body is not told to stop. It keeps its velocity, and friction holds it.
            (true, true) if tuning.follow_slopes => self.motion.velocity + carry - self.carried,
            (true, false) if tuning.follow_slopes => carry,
            _ if tuning.match_integration => stride.velocity() - pull * gravity_share(world),
            _ => stride.velocity() - pull,
        };
        self.was_standing = standing;
        self.friction = intent.friction(tuning);
        self.colliders.set_friction(world, self.friction);
        self.set_gravity(world, frame, intent.gravity);
        self.recoil(world, frame, &intent, support);
        self.write_body(world, frame, velocity);
    }

    /// Makes this share of the tuning's gravity act on the body, whatever the world's is.
    fn set_gravity(&self, world: &mut PhysicsWorld, frame: &WorldFrame, share: f64) {
        let (own, theirs) = (
            frame.vector_to_world(Vector::y() * self.tuning.gravity),
            world.gravity,
        );
        let body = &mut world.bodies[self.colliders.body];
        if theirs.x == 0.0 && theirs.y != 0.0 {
            body.set_gravity_scale(share as f32 * (own.y / theirs.y), true);
        } else {
            body.set_gravity_scale(0.0, true);
            body.reset_forces(true);
            body.add_force(own * share as f32 * frame.units.mass, true);
        }
    }

    pub(super) fn write_body(
        &mut self,
        world: &mut PhysicsWorld,
        frame: &WorldFrame,
        velocity: Vector,
    ) {
        self.last_written = LastWritten {
            translation: frame.to_world(self.motion.position),
            velocity: frame.vector_to_world(velocity),
        };
        let body = &mut world.bodies[self.colliders.body];
        body.set_translation(self.last_written.translation, true);
        body.set_linvel(self.last_written.velocity, true);
    }

    /// The edges within `reach` of `start`, without the one-ways that the intent drops through.
    pub(super) fn edges_for(
        &self,
        around: &Surroundings,
        intent: &Intent,
        start: Point,
        reach: Vector,
    ) -> Vec<Edge> {
        let way = [start, self.motion.position];
        let mut edges = around.edges_since(&self.colliders, &self.limbs, way, reach);
        if intent.dropping {
            // Once the solver has run, a platform that moves is no longer where it was at the start.
            edges.retain(|edge| {
                let places = [start, start + edge.velocity * intent.tick];
                !(places.iter()).any(|at| touch::is_dropped_through(&self.limbs, edge, *at))
            });
        }
        edges
    }
}

/// The share of a step's gravity that shows in that step's movement.
///
/// rapier adds gravity in substeps, so it is 5/8 with four of them. In the stepper it is 1.
pub(super) fn gravity_share(world: &PhysicsWorld) -> f64 {
    let substeps = world.integration_parameters.num_solver_iterations as f64;
    (substeps + 1.0) / (2.0 * substeps)
}
