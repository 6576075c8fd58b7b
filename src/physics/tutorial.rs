//! The engine as it is usually first written: set the body's velocity, step, and read it back.

use rapier2d::prelude::{ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};

use super::piece_bodies::Rider;
use super::piece_contacts::PieceContacts;
use super::world::RapierWorld;
use super::{Inspection, LevelState, Physics, PieceId, Snapshot, colliders};
use crate::body::BodyShape;
use crate::character::{Characters, PlainBody};
use crate::controller::{CastHit, Controller, Input, Motion, MoveEvent, Senses, Slope, TICK};
use crate::geometry::{Point, Vector};
use crate::map::{Edit, Role};
use crate::tuning::Tuning;

/// For how many ticks a drop switches every one-way platform off: a quarter of a second.
const GHOST_TICKS: u32 = 15;

#[derive(Clone)]
pub(crate) struct Tutorial {
    world: RapierWorld,
    controller: Controller,
    motion: Motion,
    body: PlainBody,
    tuning: Tuning,
    /// For how many more ticks one-way platforms are switched off.
    ghost_ticks: u32,
}

impl Tutorial {
    pub fn new(tuning: &Tuning, start: &Snapshot) -> Self {
        let mut world = RapierWorld::new(&start.state, tuning, start.position);
        let mut tutorial = Self {
            body: PlainBody::insert(&mut world.rapier, &world.characters, tuning, start.position),
            controller: start.controller,
            motion: Motion::new(start.position, start.velocity),
            tuning: *tuning,
            ghost_ticks: 0,
            world,
        };
        colliders::regroup(
            &mut tutorial.world.rapier,
            tutorial.body.colliders.body,
            colliders::CHARACTER,
        );
        tutorial.restore(start);
        tutorial
    }

    /// Steps a world, with the hooks as they are now.
    fn solver(&self) -> impl Fn(&mut RapierWorld) + use<> {
        let (player, ghostly) = (self.body, self.ghost_ticks > 0);
        move |world| {
            let seesaws = PieceContacts {
                helps_crates: false,
                frame: *world.frame(),
                edges: world.characters.live_edges().clone(),
                state: &world.state,
            };
            world.characters.before_step(&mut world.rapier, &seesaws);
            let others = world.characters.hooks(&seesaws);
            let hooks = TutorialHooks {
                characters: &world.characters,
                others: &others,
                player,
                ghostly,
            };
            world.rapier.step_with_events(&hooks, &());
            drop(others);
            world.characters.after_step(&mut world.rapier, &seesaws);
        }
    }

    fn write_body(&mut self, velocity: Vector) {
        let frame = *self.world.frame();
        let body = &mut self.world.rapier.bodies[self.body.colliders.body];
        body.set_translation(frame.to_world(self.motion.position), true);
        body.set_linvel(frame.vector_to_world(velocity), true);
    }

    fn sense(&mut self, dropped_from: Option<Point>) {
        let world = &self.world;
        (self.body).sense(
            &world.rapier,
            &world.characters,
            &mut self.motion,
            dropped_from,
        );
    }
}

impl Physics for Tutorial {
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>) {
        let (tuning, body, start) = (self.tuning, self.body.colliders.body, self.motion.position);
        let rider = input.map(|_| Rider {
            bounds: BodyShape::round(&tuning).bounds(start),
            ground: None,
        });
        let medium = self.world.state.medium(BodyShape::round(&tuning), start);
        self.world.start_tick(&tuning, rider);
        let Some(input) = input else {
            self.world.rapier.bodies[body].set_enabled(false);
            self.solver()(&mut self.world);
            return self.world.end_tick();
        };
        let senses = Senses {
            motion: &self.motion,
            tuning: &tuning,
            slope: Slope::new(&tuning),
            tick: TICK,
            cast: &|from, by| Some(self.cast(from, by)?.0),
            hazard_in: &|area| self.world.state.cells.holds(Role::Hazard, area),
            ladder_in: &|area| self.world.state.cells.ladder_in(area),
            medium: &medium,
            mover_velocity: None,
        };
        let mut controller = self.controller;
        let intent = controller.decide(input, &senses, events);
        self.controller = controller;
        self.ghost_ticks = match intent.dropping {
            true => GHOST_TICKS,
            false => self.ghost_ticks.saturating_sub(1),
        };

        (self.body).set_friction(&mut self.world.rapier, intent.friction(&tuning));
        self.world.rapier.bodies[body].set_gravity_scale(intent.gravity as f32, true);
        let fall = intent.fall_speed(&tuning) - intent.pull(&tuning);
        self.write_body(Vector::new(intent.velocity.x, fall));
        self.solver()(&mut self.world);

        let (frame, body) = (self.world.frame(), &self.world.rapier.bodies[body]);
        self.motion = Motion::new(
            frame.to_pixels(body.translation()),
            frame.vector_to_pixels(body.linvel()),
        );
        self.motion.blocked = intent.was_blocked(self.motion.position.x - start.x);
        self.sense(intent.dropping.then_some(start));
        (self.controller).observe(&intent, &self.motion, &tuning, events);
        self.world.end_tick();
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
        let world = &self.world;
        let (hit, collider) = (self.body).cast(&world.rapier, &world.characters, from, by)?;
        Some((hit, world.piece_of(collider)))
    }

    fn state(&self) -> &LevelState {
        &self.world.state
    }

    fn state_mut(&mut self) -> &mut LevelState {
        &mut self.world.state
    }

    fn catch_up(&mut self) {
        self.world.catch_up(&self.tuning);
    }

    fn edit(&mut self, edit: &Edit) {
        self.world.edit(edit);
    }

    fn place(&mut self, soles: Point, velocity: Vector) {
        (self.motion, self.ghost_ticks) = (Motion::new(soles, velocity), 0);
        self.world.rapier.bodies[self.body.colliders.body].set_enabled(true);
        self.write_body(velocity);
        self.world.start_over(&self.tuning, self.solver());
        self.sense(None);
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.controller = snapshot.controller;
        self.world.restore(&snapshot.state);
        self.world.state.grip = None;
        self.place(snapshot.position, snapshot.velocity);
    }

    fn inspect(&self) -> Inspection {
        (self.world).inspect(&self.body.colliders, &self.tuning, self.motion.position)
    }

    fn cloned(&self) -> Box<dyn Physics> {
        Box::new(self.clone())
    }
}

/// Leaves the player's one-way platforms to rapier's own rule, and turns them all off for a drop.
struct TutorialHooks<'a> {
    characters: &'a Characters,
    /// For the pairs that the player is not in.
    others: &'a dyn PhysicsHooks,
    player: PlainBody,
    ghostly: bool,
}

impl PhysicsHooks for TutorialHooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        match [context.rigid_body1, context.rigid_body2].contains(&Some(self.player.colliders.body))
        {
            true => (!self.ghostly).then(SolverFlags::default),
            false => self.others.filter_contact_pair(context),
        }
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if !self.player.modify_contacts(self.characters, context) {
            self.others.modify_solver_contacts(context);
        }
    }
}
