//! What free bodies do to a character: they bear it, throw it and shove it.
//!
//! The solver does the pushing. These rules interpret the result for the controller, and limit the
//! speed that a body can pass on by its own speed and mass, so that the character is never flung.

use rapier2d::prelude::{self as rapier, ColliderHandle, RigidBodyVelocity};

use super::backing;
use super::colliders::Colliders;
use super::contacts::Stride;
use super::edge::Edge;
use super::touch::{self, GRAZE, Limbs};
use super::view::View;
use crate::controller::{Ground, THROWING_LIFT, nearer_zero};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// A free body must lift a walker faster than this to throw them, in px/s. It would rise 5 px.
pub(super) const LEAST_THROW: f64 = 150.0;

/// A character counts as thrown only when leaving the ground faster than this, in px/s.
const PARTING_SPEED: f64 = 5.0;

/// A body that comes sideways more slowly than this only leans on the character, in px/s.
const LEAST_HIT: f64 = 30.0;

/// A body that is nearer than this is touching, in px.
const PUSHING_GAP: f64 = 0.5;

/// How fast a heavy body underfoot can change a walker's velocity, as a multiple of gravity.
const TRACTION: f64 = 1.5;

/// How much faster than the pushing body a contact may send the character, in px/s. It allows for
/// rounding and gravity.
const LEEWAY: f64 = 60.0;

/// A free body near a character, as it was before a step.
#[derive(Clone, Copy)]
pub(super) struct Earlier {
    collider: ColliderHandle,
    pose: rapier::Pose,
    centre: rapier::Vector,
    velocity: RigidBodyVelocity<f32>,
}

impl Earlier {
    pub fn all(view: &View, edges: &[Edge]) -> Vec<Self> {
        let firsts = (edges.chunk_by(|a, b| a.collider == b.collider)).map(|edges| &edges[0]);
        let free = firsts.filter(|edge| edge.is_free());
        free.filter_map(|edge| {
            let body = view.body_of(edge.collider)?;
            Some(Self {
                collider: edge.collider,
                pose: *body.position(),
                centre: body.center_of_mass(),
                velocity: *body.vels(),
            })
        })
        .collect()
    }
}

impl Stride {
    /// Whether it is made on a free body that is rising fast enough to launch the character.
    pub fn is_catapulted(&self) -> bool {
        self.support.is_some_and(|it| it.is_free()) && self.carry.y < -THROWING_LIFT * self.tick
    }

    /// Whether a free body will run into the character's side during this stride.
    ///
    /// The feet must then let go. A big ball presses down as it hits, and with their standing
    /// friction that would lock them to the ground against any weight.
    pub fn is_about_to_be_hit(&self, limbs: &Limbs, edges: &[Edge]) -> bool {
        let underfoot = self.support.map(|it| it.collider);
        let others = (edges.iter()).filter(|it| it.is_free() && Some(it.collider) != underfoot);
        touch::touches(limbs, others, self.start, f64::INFINITY).any(|(edge, touch)| {
            let coming = edge.velocity - self.carry / self.tick;
            coming.x * touch.normal.x > LEAST_HIT
                && !limbs.slope.is_walkable(touch.normal)
                && touch.gap < coming.dot(&touch.normal) * self.tick + PUSHING_GAP
        })
    }

    /// If the fall would hit a free body that rests on firm ground, shortens the fall to end on
    /// that body. Returns whether it did.
    ///
    /// Left to the solver, the blow would squash a crate into the floor, from which it would
    /// spring back like a trampoline.
    pub fn land_softly(&mut self, view: &View, limbs: &Limbs, edges: &[Edge]) -> bool {
        let wall = touch::cast(limbs, edges, self.start, self.across);
        let from = self.start + self.across * wall.map_or(1.0, |it| it.1.fraction(self.across));
        let free = edges.iter().filter(|edge| edge.is_free());
        let landings = free.filter_map(|edge| {
            let closing = self.fall - Vector::y() * edge.velocity.y * self.tick;
            let (_, touch) = touch::cast(limbs, [edge], from, closing)?;
            let is_floor = closing.y > 0.0 && limbs.slope.is_walkable(touch.normal);
            is_floor.then(|| (edge, closing.y * (1.0 - touch.fraction(closing))))
        });
        let Some((edge, too_far)) = landings.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return false;
        };
        let sole = [-1.0, 1.0].map(|side| from.x + side * limbs.shape.radius);
        let is_grounded = backing::is_grounded(view, edge.collider, sole);
        self.fall.y -= f64::from(is_grounded) * too_far;
        is_grounded
    }

    /// Limits the velocity of a free body underfoot to the velocity that it really gave the
    /// character, plus what friction could add in one step. `solved` is the character's velocity
    /// after the solver.
    ///
    /// A light crate is easily sent spinning. If its speed were simply copied, the character
    /// would spin it faster still in the next step, and soon be flung.
    pub fn weigh(&self, ground: &mut Ground, heft: f64, gravity: f64, solved: Vector) {
        let traction = TRACTION * heft.min(1.0) * gravity * self.tick;
        let (before, legs) = (self.carry / self.tick, self.across / self.tick);
        // A body that springs back from under a landing has given nothing.
        let rise = if self.support.is_some() {
            solved.y
        } else {
            solved.y.max(0.0)
        };
        let solved = Vector::new(solved.x, rise);
        for axis in 0..2 {
            let given = nearer_zero(solved[axis] - legs[axis], solved[axis]);
            let least = before[axis].min(given).min(0.0) - traction;
            let most = before[axis].max(given).max(0.0) + traction;
            ground.velocity[axis] = ground.velocity[axis].clamp(least, most);
        }
    }
}

/// The pushes that free bodies gave a character in one step.
#[derive(Default)]
pub(super) struct Pushes {
    /// The most speed that any pushing body could pass on, in px/s: its speed at the contact,
    /// reduced if it is lighter than the character. `None` if nothing pushed.
    speed: Option<f64>,
    /// Whether any came from the side or from above.
    is_sideways: bool,
}

impl Pushes {
    pub fn read(
        view: &View,
        (own, limbs): (&Colliders, &Limbs),
        start: Point,
        earlier: &[Earlier],
    ) -> Self {
        let (frame, solid, mut pushes) = (view.frame(), own.solid(), Self::default());
        for (contact, towards) in view.pushed_by(&solid) {
            let Some(body) = view.body_of(contact.other).filter(|it| it.is_dynamic()) else {
                continue;
            };
            let side = towards.component_mul(&limbs.shape.size) / 2.0;
            let at = frame.to_world(limbs.shape.bounds(start).centre() + side);
            // The body may have started or stopped within the step, so take the greater of its
            // speeds before and after, with the latter limited by how far it really moved. A body
            // that was not nearby before the step, such as a bullet, has no limit.
            let before = earlier.iter().find(|it| it.collider == contact.other);
            let speed = before.map_or(f32::INFINITY, |before| {
                let gone = *body.position() * before.pose.inverse_transform_point(at) - at;
                let mean = gone.length() * view.sets.parameters.inv_dt();
                let first = before.velocity.velocity_at_point(at, before.centre);
                let last = body
                    .velocity_at_point(at)
                    .length()
                    .max(mean)
                    .min(2.0 * mean);
                first.length().max(last)
            });
            let speed = frame.length_to_pixels(speed);
            let share = (2.0 * view.heft(body) / (view.heft(body) + 1.0)).min(1.0);
            pushes.speed = Some((speed * share).max(pushes.speed.unwrap_or(0.0)));
            pushes.is_sideways |= !limbs.slope.is_walkable(-towards);
        }
        pushes
    }

    /// Limits the solver's move and velocity to what the pushing bodies could have given. The
    /// solver can eject a jammed body at any speed.
    pub fn limit(
        &self,
        stride: &Stride,
        edges: &[Edge],
        tuning: &Tuning,
        [moved, velocity]: [&mut Vector; 2],
    ) {
        // What a straight mover does is left to the sweep.
        let curved = edges.iter().filter(|it| it.is_mover() && !it.is_firm());
        let given = curved.fold(self.speed.unwrap_or(0.0), |most, it| {
            most.max(it.velocity.norm())
        });
        let own = stride.velocity();
        let fastest = own.norm() + given + LEEWAY;
        *moved = moved.cap_magnitude(fastest * stride.tick);
        *velocity = velocity.cap_magnitude(fastest);
        // A jump into a slanted crate is turned aside, but makes the body no faster than a run.
        let across = own.x.abs().max(tuning.run_speed + given);
        velocity.x = velocity.x.clamp(-across, across);
    }

    /// Whether the pushes have thrown a walking character upwards, clear of the ground.
    pub fn have_thrown(
        &self,
        (limbs, edges): (&Limbs, &[Edge]),
        stride: &Stride,
        soles: Point,
        velocity: Vector,
    ) -> bool {
        let Some(support) = stride.support else {
            return false;
        };
        let lift = support.ground.velocity.y;
        let climb = (stride.across.x / stride.tick).abs() * limbs.slope.gradient;
        let is_carried = support.is_free() && lift < -LEAST_THROW;
        let is_struck = self.speed.is_some() && velocity.y + climb - lift.min(0.0) < -LEAST_THROW;
        let parts = || {
            let down = Vector::y() * (limbs.sensor_depth + GRAZE);
            touch::cast(limbs, edges, soles, down).is_none_or(|(edge, touch)| {
                (velocity - edge.velocity).dot(&touch.normal) > PARTING_SPEED
            })
        };
        velocity.y < 0.0 && (is_carried || is_struck) && parts()
    }

    /// The character's velocity after a collision with a free body, if there was one.
    ///
    /// The ground's own pushes do not count while it bears the body: they are in its velocity.
    pub fn knock(&self, stride: &Stride, solved: Vector, is_flying: bool) -> Option<Vector> {
        // A body at rest can deflect a fall sideways. That is not a shove, so the speed that is
        // kept is limited to what the bodies had.
        let speed = self.speed.filter(|_| is_flying || self.is_sideways)?;
        let own = stride.velocity().x;
        let across = solved.x.clamp(own.min(0.0) - speed, own.max(0.0) + speed);
        Some(Vector::new(across, solved.y.max(-speed)))
    }
}
