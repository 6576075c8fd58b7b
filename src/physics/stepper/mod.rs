//! The hand-rolled stepper: boxes moved in x, then in y, against the cells that they span.

mod box_body;
mod box_character;
mod box_moves;
mod crates;
mod hull;
mod obstacles;
mod stacking;

use super::steering::Legs;
use super::walkers::{Walker, Walkers};
use super::{Contact, Inspection, LevelState, Physics, PieceId, Snapshot};
use crate::body::BodyShape;
use crate::controller::{CastHit, Controller, Ground, Input, Intent, Motion, MoveEvent};
use crate::controller::{LANDING_GAP, TICK, nearer_zero};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Edit;
use crate::tuning::Tuning;
use box_character::BoxCharacter;
use obstacles::{Obstacles, Passing};
use stacking::Stacking;

#[derive(Clone)]
pub(crate) struct Stepper {
    player: BoxCharacter,
    walkers: Walkers<BoxCharacter>,
    obstacles: Obstacles,
    /// The `LevelState::revision` for which the crates and the walkers were last updated.
    revision: Option<u64>,
}

impl Stepper {
    pub fn new(tuning: &Tuning, start: &Snapshot) -> Self {
        let mut stepper = Self {
            player: BoxCharacter::new(tuning),
            walkers: Walkers::default(),
            obstacles: Obstacles::new(&start.state),
            revision: None,
        };
        stepper.restore(start);
        stepper
    }

    /// Starts the next tick: the movers and the crates move, and a push slows to its crate's speed.
    fn move_pieces(&mut self, intent: Option<&mut Intent>) {
        /// The player stops this far short of a crate that they push, so that it does not block them, in px.
        const SPARE: f64 = 1e-4;
        let (around, player) = (&mut self.obstacles, &self.player.body);
        let push = intent.as_ref().and_then(|it| around.push_of(player, it));
        around.state.tick += 1;
        if around.crates.is_empty() {
            return;
        }
        let walkers = self.walkers.0.iter().map(|it| &it.body.body);
        let characters = walkers.chain(intent.is_some().then_some(player));
        around.characters = characters
            .clone()
            .map(|it| (it.hull(), it.riding))
            .collect();
        let mut stacking = Stacking::new(around);
        let free_distance = stacking.play(push);
        characters.for_each(|it| stacking.make_way_for(it));
        around.characters.clear();
        let crates = around.crates.clone();
        around.report_crates(crates.ids());
        if let Some((intent, free_distance)) =
            intent.zip(free_distance.filter(|free_distance| free_distance.abs() > 2.0 * SPARE))
        {
            let speed = (free_distance - SPARE.copysign(free_distance)) / TICK;
            intent.velocity.x = nearer_zero(intent.velocity.x, speed);
        }
    }
}

impl Legs for Obstacles {
    type Body = BoxCharacter;

    fn level(&self) -> &LevelState {
        &self.state
    }

    fn level_mut(&mut self) -> &mut LevelState {
        &mut self.state
    }

    fn shape(&self, tuning: &Tuning) -> BodyShape {
        BodyShape::stepped(tuning)
    }

    fn add(&mut self, tuning: &Tuning, soles: Point, velocity: Vector) -> BoxCharacter {
        let mut character = BoxCharacter::new(tuning);
        character.body.place(self, soles, velocity);
        character
    }

    fn remove(&mut self, _: BoxCharacter) {}

    fn push(&mut self, character: &mut BoxCharacter, by: Vector) {
        character.controller.push(by);
    }

    fn state<'a>(&'a self, character: &'a BoxCharacter) -> (&'a Motion, &'a Controller) {
        (&character.body.motion, &character.controller)
    }

    fn cast(&self, character: &BoxCharacter, by: Vector) -> Option<CastHit> {
        Some(character.cast(self, character.body.motion.position, by)?.0)
    }

    fn floor(&self, from: Point, depth: f64) -> Option<(f64, Vector)> {
        let meeting = self.ray(from, Vector::y() * depth, Passing::NOTHING)?;
        Some((meeting.fraction * depth, meeting.normal))
    }
}

impl Physics for Stepper {
    fn step(&mut self, input: Option<Input>, events: &mut Vec<MoveEvent>) {
        let (around, unheard) = (&self.obstacles, &mut Vec::new());
        let medium =
            |it: &BoxCharacter| around.state.medium(it.body.shape, it.body.motion.position);
        let decide = |walker: &mut Walker<BoxCharacter>| {
            let medium = medium(&walker.body);
            (walker.body).decide(around, walker.heading.input(), &medium, unheard)
        };
        let intents: Vec<Intent> = self.walkers.0.iter_mut().map(decide).collect();
        let medium = medium(&self.player);
        let mut intent =
            input.map(|input| self.player.decide(&self.obstacles, input, &medium, events));

        self.move_pieces(intent.as_mut());
        if let Some(intent) = &intent {
            self.player.carry_out(&self.obstacles, intent, events);
        }
        for (walker, intent) in self.walkers.0.iter_mut().zip(&intents) {
            walker.body.carry_out(&self.obstacles, intent, unheard);
        }
        self.walkers.steer(&mut self.obstacles);
    }

    fn motion(&self) -> &Motion {
        &self.player.body.motion
    }

    fn controller(&self) -> &Controller {
        &self.player.controller
    }

    fn controller_mut(&mut self) -> &mut Controller {
        &mut self.player.controller
    }

    fn cast(&self, from: Point, by: Vector) -> Option<(CastHit, Option<PieceId>)> {
        self.player.cast(&self.obstacles, from, by)
    }

    fn state(&self) -> &LevelState {
        &self.obstacles.state
    }

    fn state_mut(&mut self) -> &mut LevelState {
        &mut self.obstacles.state
    }

    fn catch_up(&mut self) {
        let (around, tuning) = (&mut self.obstacles, &self.player.body.tuning);
        if self.revision.replace(around.state.revision) != Some(around.state.revision) {
            if around.state.prepared.has.free_bodies {
                around.freeze_jointed_bodies();
                around.catch_up_crates(tuning);
            }
            self.walkers.catch_up(around, tuning);
        }
    }

    fn edit(&mut self, edit: &Edit) {
        self.obstacles.state.cells.apply(edit);
    }

    fn place(&mut self, soles: Point, velocity: Vector) {
        self.catch_up();
        self.player.body.place(&self.obstacles, soles, velocity);
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.player.controller = snapshot.controller;
        self.obstacles = Obstacles::new(&snapshot.state);
        self.obstacles.state.grip = None;
        (self.walkers, self.revision) = (Walkers::default(), None);
        self.place(snapshot.position, snapshot.velocity);
    }

    fn cloned(&self) -> Box<dyn Physics> {
        Box::new(self.clone())
    }

    fn inspect(&self) -> Inspection {
        let (shape, soles) = (self.player.body.shape, self.motion().position);
        let (body, feet) = (
            shape.bounds(soles),
            (shape.radius > 0.0).then(|| shape.feet(soles)),
        );
        let probe = Rect::new(body.min.x, body.max.y, body.size().x, LANDING_GAP);
        let contact = |ground: Ground| Contact {
            point: ground.point,
            normal: ground.normal,
            friction: ground.material.friction,
        };
        Inspection {
            body: [shape.torso(soles).corners().to_vec()]
                .into_iter()
                .chain(feet)
                .collect(),
            sensor: probe.corners().to_vec(),
            contacts: self
                .player
                .body
                .motion
                .ground
                .map(contact)
                .into_iter()
                .collect(),
            friction: None,
        }
    }
}
