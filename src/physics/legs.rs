//! Walking enemies in a rapier world, each a character as the player is.

use rapier2d::prelude::{self as rapier, QueryFilter, Ray, RigidBodyHandle};

use super::colliders::CHARACTER;
use super::level_state::LevelState;
use super::steering::Legs;
use super::world::RapierWorld;
use crate::body::BodyShape;
use crate::character::widen;
use crate::controller::{CastHit, Controller, Motion};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

impl Legs for RapierWorld {
    type Body = RigidBodyHandle;

    fn level(&self) -> &LevelState {
        &self.state
    }

    fn level_mut(&mut self) -> &mut LevelState {
        &mut self.state
    }

    fn shape(&self, tuning: &Tuning) -> BodyShape {
        BodyShape::round(tuning)
    }

    fn add(&mut self, tuning: &Tuning, soles: Point, velocity: Vector) -> RigidBodyHandle {
        let body = self.insert_character(tuning, soles);
        self.characters[body].hides_when_alone = true;
        (self.characters).place(&mut self.rapier, body, soles, velocity);
        body
    }

    fn remove(&mut self, body: RigidBodyHandle) {
        self.rapier.remove_body(body);
    }

    fn push(&mut self, body: &mut RigidBodyHandle, by: Vector) {
        self.characters[*body].controller.push(by);
    }

    fn state(&self, body: &RigidBodyHandle) -> (&Motion, &Controller) {
        let character = &self.characters[*body];
        (character.motion(), &character.controller)
    }

    fn cast(&self, body: &RigidBodyHandle, by: Vector) -> Option<CastHit> {
        let from = self.characters[*body].motion().position;
        Some(self.characters.cast(&self.rapier, *body, from, by)?.0)
    }

    fn floor(&self, from: Point, depth: f64) -> Option<(f64, Vector)> {
        let ray = Ray::new(self.frame().to_world(from), rapier::Vector::Y);
        let filter = QueryFilter::new().groups(CHARACTER);
        let edges = self.characters.live_edges();
        let hit = edges.cast_ray(&self.rapier, &ray, depth as f32, filter)?;
        Some((hit.time_of_impact.into(), widen(hit.normal)))
    }
}
