//! The engine: a level's rigid bodies, with the player as a [`Character`] among them.

use rapier2d::prelude::RigidBodyHandle;

use super::grip::Hands;
use super::merged::round_point;
use super::piece_bodies::Rider;
use super::piece_contacts::PieceContacts;
use super::world::RapierWorld;
use super::{Inspection, LevelState, Physics, PieceId, Snapshot};
use crate::body::BodyShape;
use crate::character::Character;
use crate::controller::{CastHit, Controller, Input, Motion, MoveEvent};
use crate::geometry::{Point, Vector};
use crate::map::{Edit, Role};
use crate::tuning::Tuning;

/// How far the player may get from the world's origin before the origin follows, in px.
/// Within it, `f32` resolves a thousandth of a pixel.
const WANDER: f64 = 8192.0;

#[derive(Clone)]
pub(crate) struct Engine {
    world: RapierWorld,
    player: RigidBodyHandle,
    hands: Hands,
    tuning: Tuning,
}

impl Engine {
    pub fn new(tuning: &Tuning, start: &Snapshot) -> Self {
        let mut world = RapierWorld::new(&start.state, tuning, start.position);
        let mut engine = Self {
            player: world.insert_character(tuning, start.position),
            hands: Hands::default(),
            tuning: *tuning,
            world,
        };
        engine.show_cells();
        engine.restore(start);
        engine
    }

    fn player(&self) -> &Character {
        &self.world.characters[self.player]
    }

    /// Moves the world's origin near to `soles` if they are too far from it. Returns whether it
    /// moved.
    fn follow(&mut self, soles: Point) -> bool {
        let world = &mut self.world;
        // Without the merge there is a body for each tile, too many to move to a new origin.
        let is_far =
            self.tuning.merge && (soles.coords - world.frame().origin().coords).amax() >= WANDER;
        if is_far {
            (world.characters).move_origin(&mut world.rapier, round_point(soles));
        }
        is_far
    }

    /// Tells the characters where the ladders and hazards of the terrain are now.
    fn show_cells(&mut self) {
        let (characters, cells) = (&mut self.world.characters, self.world.state.cells.clone());
        characters.set_ladders(move |area| cells.ladder_in(area));
        let cells = self.world.state.cells.clone();
        characters.set_hazards(move |area| cells.holds(Role::Hazard, area));
    }
}

fn step(world: &mut RapierWorld) {
    let hooks = PieceContacts {
        helps_crates: true,
        frame: *world.frame(),
        edges: world.characters.live_edges().clone(),
        state: &world.state,
    };
    (world.characters).step_with_events(&mut world.rapier, &hooks, &());
}

impl Physics for Engine {
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>) {
        let (shape, soles) = (BodyShape::round(&self.tuning), self.motion().position);
        let rider = input.map(|_| Rider {
            bounds: shape.bounds(soles),
            ground: self.player().ground(),
        });
        self.world.characters[self.player].medium =
            self.world.state.medium_with(shape, soles, false);
        if self.world.state.prepared.has.ropes {
            self.hands.reach(&mut self.world, self.player, input);
        }
        self.world.start_tick(&self.tuning, rider);
        match input {
            Some(input) => self.world.characters[self.player].input = input,
            None => self.world.rapier.bodies[self.player].set_enabled(false),
        }
        step(&mut self.world);
        events.extend(self.player().events());
        if self.follow(self.motion().position) {
            self.world.refresh(step);
        }
        self.hands.follow(&mut self.world, self.player);
        self.world.end_tick();
    }

    fn motion(&self) -> &Motion {
        self.player().motion()
    }

    fn controller(&self) -> &Controller {
        &self.player().controller
    }

    fn controller_mut(&mut self) -> &mut Controller {
        &mut self.world.characters[self.player].controller
    }

    fn cast(&self, from: Point, by: Vector) -> Option<(CastHit, Option<PieceId>)> {
        let world = &self.world;
        let (hit, collider) = (world.characters).cast(&world.rapier, self.player, from, by)?;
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
        self.show_cells();
    }

    fn place(&mut self, soles: Point, velocity: Vector) {
        self.hands.open(&mut self.world);
        self.follow(soles);
        let world = &mut self.world;
        let at = world.characters.to_world(soles);
        let body = &mut world.rapier.bodies[self.player];
        body.set_enabled(true);
        body.set_translation(at, true);
        body.set_linvel(world.characters.frame().vector_to_world(velocity), true);
        world.start_over(&self.tuning, step);
        (world.characters).place(&mut world.rapier, self.player, soles, velocity);
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.world.restore(&snapshot.state);
        self.place(snapshot.position, snapshot.velocity);
        *self.controller_mut() = snapshot.controller;
    }

    fn inspect(&self) -> Inspection {
        (self.world).inspect(
            self.player().colliders(),
            &self.tuning,
            self.motion().position,
        )
    }

    fn cloned(&self) -> Box<dyn Physics> {
        Box::new(self.clone())
    }
}
