//! The hand-rolled stepper: boxes moved in x, then in y, against the cells that they span.

mod box_body;
mod box_character;
mod crates;
mod hull;
mod obstacles;
mod stacking;

use std::sync::Arc;

use super::gait::Legs;
use super::walkers::{WalkerContext, Walkers};
use super::{
    Contact, Inspection, LevelState, Movement, Physics, Pose, Scenery, Snapshot, Timeline,
};
use crate::body::BodyShape;
use crate::controller::{CastHit, Controller, Ground, Input, Intent, Medium, Motion, MoveEvent};
use crate::controller::{LANDING_GAP, TICK, nearer_zero};
use crate::geometry::{Point, Rect, Vector};
use crate::tuning::Tuning;
use box_character::BoxCharacter;
pub(super) use obstacles::Obstacles;
use obstacles::Passing;
use stacking::Stacking;

#[derive(Clone)]
pub(crate) struct Stepper {
    player: BoxCharacter,
    walkers: Walkers<BoxCharacter>,
    obstacles: Obstacles,
}

impl Stepper {
    pub fn new(scenery: &Arc<Scenery>, tuning: &Tuning, start: &Snapshot) -> Self {
        let mut stepper = Self {
            player: BoxCharacter::new(tuning),
            walkers: Walkers::default(),
            obstacles: Obstacles::new(scenery),
        };
        stepper.restore(start);
        stepper
    }

    fn medium(&self, BoxCharacter { body, .. }: &BoxCharacter) -> Medium {
        let state = LevelState {
            scenery: &self.obstacles.scenery,
            timeline: &self.obstacles.timeline,
            roaming: &|piece| self.pose(piece),
        };
        state.medium(body.shape, body.motion.position)
    }

    /// Starts the next tick: the movers and the crates move, and a push slows to its crate's speed.
    fn move_pieces(&mut self, intent: Option<&mut Intent>) {
        /// The player stops this far short of a crate that they push, so that it does not block them, in px.
        const SPARE: f64 = 1e-4;
        let (around, player) = (&mut self.obstacles, &self.player.body);
        let push = intent.as_ref().and_then(|it| around.push_of(player, it));
        around.timeline.tick += 1;
        if around.crates.is_empty() {
            return;
        }
        let walkers = self.walkers.awake.iter().map(|it| &it.body.body);
        let characters = walkers.chain(intent.is_some().then_some(player));
        around.characters = characters
            .clone()
            .map(|it| (it.hull(), it.riding))
            .collect();
        let mut stacking = Stacking::new(around);
        let free_distance = stacking.play(push);
        characters.for_each(|it| stacking.make_way_for(it));
        around.characters.clear();
        if let Some((intent, free_distance)) =
            intent.zip(free_distance.filter(|free_distance| free_distance.abs() > 2.0 * SPARE))
        {
            let speed = (free_distance - SPARE.copysign(free_distance)) / TICK;
            intent.velocity.x = nearer_zero(intent.velocity.x, speed);
        }
    }

    fn with_walkers(
        &mut self,
        act: impl FnOnce(&mut Walkers<BoxCharacter>, &mut Obstacles, WalkerContext),
    ) {
        if self.obstacles.scenery.walkers.is_empty() {
            return;
        }
        let context = WalkerContext {
            scenery: &self.obstacles.scenery.clone(),
            timeline: &self.obstacles.timeline.clone(),
            tuning: &self.player.body.tuning,
            player: self.player.body.motion.position,
        };
        act(&mut self.walkers, &mut self.obstacles, context);
    }
}

impl Legs for Obstacles {
    type Body = BoxCharacter;

    fn shape(&self, tuning: &Tuning) -> BodyShape {
        BodyShape::stepped(tuning)
    }

    fn add(&mut self, tuning: &Tuning, soles: Point, velocity: Vector) -> BoxCharacter {
        let mut character = BoxCharacter::new(tuning);
        character.body.place(self, soles, velocity);
        character
    }

    fn remove(&mut self, _: BoxCharacter) {}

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
        self.with_walkers(|walkers, obstacles, context| {
            walkers.remove_defeated(obstacles, context)
        });
        let (mut intents, unheard) = (Vec::new(), &mut Vec::new());
        for place in 0..self.walkers.awake.len() {
            let medium = self.medium(&self.walkers.awake[place].body);
            let walker = &mut self.walkers.awake[place];
            intents.push((walker.body).decide(
                &self.obstacles,
                walker.heading.input(),
                &medium,
                unheard,
            ));
        }
        let medium = self.medium(&self.player);
        let mut intent =
            input.map(|input| self.player.decide(&self.obstacles, input, &medium, events));

        self.move_pieces(intent.as_mut());
        if let Some(intent) = &intent {
            self.player.carry_out(&self.obstacles, intent, events);
        }
        for (walker, intent) in self.walkers.awake.iter_mut().zip(&intents) {
            walker.body.carry_out(&self.obstacles, intent, unheard);
        }
        self.with_walkers(|walkers, obstacles, context| {
            walkers.follow(obstacles, context, Obstacles::pose)
        });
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

    fn cast(&self, from: Point, by: Vector) -> Option<(CastHit, Option<usize>)> {
        self.player.cast(&self.obstacles, from, by)
    }

    fn pose(&self, piece: usize) -> Pose {
        let (obstacles, scenery) = (&self.obstacles, &self.obstacles.scenery);
        match scenery.pieces[piece].movement {
            Movement::Walker(_) => {
                (self.walkers).pose(obstacles, scenery, piece, obstacles.timeline.tick)
            }
            _ => obstacles.pose(piece),
        }
    }

    fn walkers(&self) -> Vec<(usize, Motion)> {
        self.walkers.motions(&self.obstacles)
    }

    fn timeline(&self) -> &Timeline {
        &self.obstacles.timeline
    }

    fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.obstacles.timeline
    }

    fn place(&mut self, soles: Point, velocity: Vector) {
        self.player.body.place(&self.obstacles, soles, velocity);
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.player.controller = snapshot.controller;
        self.obstacles.restore(snapshot, &self.player.body.tuning);
        self.place(snapshot.position, snapshot.velocity);
        self.with_walkers(|walkers, obstacles, context| {
            walkers.restore(obstacles, context, &snapshot.poses)
        });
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
