//! The character's rigid body: a box torso, circle feet and a ground sensor.

use rapier2d::prelude::{
    self as rapier, CoefficientCombineRule, ColliderBuilder, ColliderHandle, RigidBodyBuilder,
    RigidBodyHandle, SharedShape,
};

use super::frame::WorldFrame;
use super::world::Sets;
use crate::body::BodyShape;
use crate::controller::UP;
use crate::tuning::Tuning;

/// The torso's friction where walls are not slick.
pub(crate) const TORSO_FRICTION: f32 = 0.2;

/// How far inside a character's torso its collider is, in px, with its skin making up the rest.
/// For a box that exactly touches an edge, rapier can find no contact at all.
pub(super) const TORSO_INSET: f64 = 0.5;

/// The handles of a character's body. Its origin is the middle of the soles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Colliders {
    /// A dynamic body that cannot rotate.
    pub body: RigidBodyHandle,
    /// A box, which meets walls and ceilings.
    pub torso: ColliderHandle,
    /// A circle, which meets the ground and has the friction.
    pub feet: ColliderHandle,
    /// The feet's circle, `sensor_depth` lower. What it overlaps can be ground.
    pub sensor: ColliderHandle,
}

impl Colliders {
    /// The torso's box is smaller by `inset` on every side, in px.
    pub(super) fn insert(
        sets: &mut Sets,
        map: &WorldFrame,
        tuning: &Tuning,
        soles: rapier::Vector,
        inset: f64,
    ) -> Self {
        let body = RigidBodyBuilder::dynamic().translation(soles);
        let body = sets.bodies.insert(body.lock_rotations().can_sleep(false));
        let solid = ColliderBuilder::default()
            .mass(map.units.mass / 2.0)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            // The controller does the bouncing, the same way on every backend.
            .restitution_combine_rule(CoefficientCombineRule::Min);
        let sensor = ColliderBuilder::default().sensor(true).mass(0.0);
        let mut builders = [solid.clone().friction(TORSO_FRICTION), solid, sensor];
        for (builder, (shape, place)) in builders.iter_mut().zip(shapes(map, tuning, inset)) {
            (builder.shape, builder.position.translation) = (shape, place);
        }
        let [torso, feet, sensor] =
            builders.map(|it| sets.colliders.insert_with_parent(it, body, sets.bodies));
        Self {
            body,
            torso,
            feet,
            sensor,
        }
    }

    pub(super) fn reshape(&self, sets: &mut Sets, map: &WorldFrame, tuning: &Tuning, inset: f64) {
        for (handle, (shape, place)) in self.all().into_iter().zip(shapes(map, tuning, inset)) {
            sets.colliders[handle].set_shape(shape);
            sets.colliders[handle].set_translation_wrt_parent(place);
        }
    }

    /// The colliders that are not sensors: the torso and the feet.
    pub fn solid(&self) -> [ColliderHandle; 2] {
        [self.torso, self.feet]
    }

    pub(super) fn all(&self) -> [ColliderHandle; 3] {
        [self.torso, self.feet, self.sensor]
    }

    pub(super) fn set_friction(&self, sets: &mut Sets, friction: f64) {
        // Any write makes rapier look at the collider afresh.
        if sets.colliders[self.feet].friction() != friction as f32 {
            sets.colliders[self.feet].set_friction(friction as f32);
        }
    }
}

/// The torso, the feet and the sensor, each with its place on the body.
fn shapes(map: &WorldFrame, tuning: &Tuning, inset: f64) -> [(SharedShape, rapier::Vector); 3] {
    let (shape, length) = (BodyShape::round(tuning), |px| map.length_to_world(px));
    let (half, above) = (shape.half_torso(), |px: f64| map.vector_to_world(UP * px));
    let torso = SharedShape::cuboid(length(half.x - inset), length(half.y - inset));
    let ball = SharedShape::ball(length(shape.radius));
    [
        (torso, above(shape.radius + half.y)),
        (ball.clone(), above(shape.radius)),
        (ball, above(shape.radius - tuning.sensor_depth)),
    ]
}
