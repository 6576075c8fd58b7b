//! What moving bodies do to a character, and it to them: throws, shoves and recoil.

use rapier2d::prelude::{PhysicsWorld, RigidBodyType};

use super::edge::Edge;
use super::footing::Support;
use super::tick::StepPlan;
use super::touch::{self, GRAZE};
use super::{Character, Surroundings, WorldFrame, touching, widen};
use crate::controller::Intent;
use crate::geometry::Vector;

/// A free body must lift a walker faster than this to throw them, in px/s. That speed would rise 5
/// px.
const LEAST_THROW: f64 = 150.0;

/// A thrown body draws away from its ground faster than this, in px/s.
const PARTING_SPEED: f64 = 5.0;

/// A body that comes sideways more slowly than this only leans on the character, in px/s.
const LEAST_HIT: f64 = 30.0;

/// A body that is nearer than this is touching, in px.
const PUSHING_GAP: f64 = 0.5;

impl Character {
    /// The normals of the contacts by which free bodies pushed this one in the last step.
    fn pushes<'a>(&self, around: &Surroundings<'a>) -> impl Iterator<Item = Vector> + 'a {
        let (world, frame) = (around.world, &around.environment.frame);
        let contacts = (self.colliders.solid().into_iter()).flat_map(|own| touching(world, own));
        contacts.filter_map(move |contact| {
            let body = &world.bodies[world.colliders[contact.other].parent()?];
            (contact.pushed && body.is_dynamic()).then(|| frame.mirrored(-widen(contact.normal)))
        })
    }

    /// Whether a free body will run into this one's side in the coming step.
    ///
    /// The feet must then let go. A big ball presses down as it hits, and with their standing
    /// friction that would lock them to the ground against any weight.
    pub(super) fn is_about_to_be_hit(
        &self,
        intent: &Intent,
        support: Option<Support>,
        edges: &[Edge],
    ) -> bool {
        let Some(support) = support.filter(|_| intent.standing) else {
            return false;
        };
        let free = edges
            .iter()
            .filter(|edge| edge.body == RigidBodyType::Dynamic);
        let others = free.filter(|edge| edge.collider != support.collider);
        touch::touches(&self.limbs, others, self.motion.position).any(|(edge, _, touch)| {
            let coming = edge.velocity - support.ground.velocity;
            coming.x * touch.normal.x > LEAST_HIT
                && !self.limbs.slope.is_walkable(touch.normal)
                && touch.gap < coming.dot(&touch.normal) * intent.tick + PUSHING_GAP
        })
    }

    /// Whether a free body has sent this walking one upwards faster than its ground now goes.
    pub(super) fn is_thrown(&self, around: &Surroundings, plan: &StepPlan, edges: &[Edge]) -> bool {
        let Some(support) = plan.support else {
            return false;
        };
        let velocity = self.motion.velocity;
        let climb = plan.intent.velocity.x.abs() * self.limbs.slope.gradient;
        let carried = support.is_free && support.ground.velocity.y < -LEAST_THROW;
        let struck = || {
            velocity.y + climb - support.ground.velocity.y.min(0.0) < -LEAST_THROW
                && self.pushes(around).next().is_some()
        };
        let parts = || {
            let down = Vector::y() * (self.tuning.sensor_depth + GRAZE);
            let below = touch::cast(&self.limbs, edges, self.motion.position, down);
            below.is_none_or(|(edge, touch)| {
                (velocity - edge.velocity).dot(&touch.normal) > PARTING_SPEED
            })
        };
        velocity.y < 0.0 && (carried || struck()) && parts()
    }

    /// The velocity that moving bodies have left this one with, if any has hit it or been hit.
    ///
    /// The ground's own pushes do not count while it bears the body: they are in its velocity.
    pub(super) fn knock(
        &self,
        around: &Surroundings,
        plan: &StepPlan,
        edges: &[Edge],
        solved: Vector,
        is_thrown: bool,
        available_speed: Option<f64>,
    ) -> Option<Vector> {
        let is_flying = !plan.intent.walking && self.motion.footing().is_none();
        let is_wall = |normal: Vector| !self.limbs.slope.is_walkable(normal);
        if is_thrown
            || self
                .pushes(around)
                .any(|normal| is_flying || is_wall(normal))
        {
            // A body at rest can deflect a fall sideways. That is not a shove, so the speed that is
            // kept is limited to what the nearby bodies had.
            let (own, available_speed) = (
                plan.stride.velocity().x,
                available_speed.unwrap_or(f64::INFINITY),
            );
            let across = solved.x.clamp(
                own.min(0.0) - available_speed,
                own.max(0.0) + available_speed,
            );
            return Some(Vector::new(across, solved.y));
        }
        // A player whom a mover pushes no faster than they run can stop as they would from a run.
        let is_fast = |edge: &Edge| edge.velocity.x.abs() > self.tuning.run_speed;
        let movers = edges.iter().filter(|edge| edge.is_mover() && is_fast(edge));
        let mut touches = touch::touches(&self.limbs, movers, self.motion.position);
        let (pusher, ..) = touches.find(|(edge, _, touch)| {
            touch.gap < PUSHING_GAP
                && is_wall(touch.normal)
                && touch.normal.x * edge.velocity.x > 0.0
        })?;
        Some(Vector::new(pusher.velocity.x, solved.y))
    }

    /// Pushes ground that recoils against each change of the walker's pace.
    pub(super) fn recoil(
        &mut self,
        world: &mut PhysicsWorld,
        frame: &WorldFrame,
        intent: &Intent,
        support: Option<Support>,
    ) {
        let pace = support.map(|_| intent.velocity.x);
        if let (Some(before), Some(support)) = (std::mem::replace(&mut self.pace, pace), support)
            && support.recoil != 0.0
            && let Some(body) = world
                .colliders
                .get(support.collider)
                .and_then(|it| it.parent())
            && world.bodies[body].body_type() == RigidBodyType::Dynamic
        {
            let change = frame.vector_to_world(Vector::x() * (before - intent.velocity.x));
            let impulse = change * frame.units.mass * support.recoil;
            world.bodies[body].apply_impulse(impulse, true);
        }
    }
}
