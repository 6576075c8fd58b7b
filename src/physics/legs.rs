//! Walking enemies in a rapier world, each a character as the player is.

use rapier2d::prelude::{self as rapier, QueryFilter, Ray, RigidBodyHandle};

use super::colliders::{self, CHARACTER};
use super::gait::Legs;
use super::world::RapierWorld;
use crate::character::widen;
use crate::controller::{CastHit, Controller, Motion};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

impl Legs for RapierWorld {
    type Body = RigidBodyHandle;

    fn add(&mut self, tuning: &Tuning, soles: Point, velocity: Vector) -> RigidBodyHandle {
        let at = self.characters.to_world(soles);
        let body = self.characters.insert(&mut self.rapier, *tuning, at);
        colliders::regroup(&mut self.rapier, body, CHARACTER);
        (self.characters).place(&mut self.rapier, body, soles, velocity);
        body
    }

    fn remove(&mut self, body: RigidBodyHandle) {
        self.characters.remove(&mut self.rapier, body);
    }

    fn state(&self, body: &RigidBodyHandle) -> (&Motion, &Controller) {
        let character = &self.characters[*body];
        (&character.motion, &character.controller)
    }

    fn cast(&self, body: &RigidBodyHandle, by: Vector) -> Option<CastHit> {
        let it = &self.characters[*body];
        Some(
            self.cast(&it.colliders, &it.limbs, it.motion.position, by)?
                .0,
        )
    }

    fn floor(&self, from: Point, depth: f64) -> Option<(f64, Vector)> {
        let ray = Ray::new(self.frame().to_world(from), rapier::Vector::Y);
        let filter = QueryFilter::new().groups(CHARACTER);
        let (_, hit) = (self.rapier).cast_ray_and_get_normal(&ray, depth as f32, true, filter)?;
        Some((hit.time_of_impact.into(), widen(hit.normal)))
    }
}
