//! The player's rigid body: a box torso, circle feet and a ground sensor.

use rapier2d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, RigidBodyBuilder,
    RigidBodyHandle,
};

use super::figure::Figure;
use super::surface::LOOSE;
use super::world::{World, narrow};
use crate::geometry::Point;
use crate::physics::{TICK, UP};
use crate::tuning::Tuning;

/// The torso's friction where walls are not slick.
pub(super) const TORSO_FRICTION: f32 = 0.2;

/// How far inside the torso its collider is, in px, with the skin making up the rest.
/// For a box that exactly touches an edge, rapier can find no contact at all.
const TORSO_INSET: f32 = 0.5;

/// The handles of the player's body. Its origin is the middle of the soles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub handle: RigidBodyHandle,
    pub torso: ColliderHandle,
    pub feet: ColliderHandle,
    pub sensor: ColliderHandle,
    /// How far around the body rapier offers contacts to the hook, in px.
    pub skin: f32,
}

impl Body {
    pub fn insert(world: &mut World, tuning: &Tuning, figure: &Figure, soles: Point) -> Self {
        let fastest = tuning.max_fall_speed.max(tuning.jump_speed) + tuning.run_speed;
        let prediction = if tuning.predict_contacts {
            4.0 * fastest * TICK
        } else {
            0.0
        };
        let body = RigidBodyBuilder::dynamic()
            .translation(world.to_local(soles))
            .lock_rotations()
            .can_sleep(false)
            .soft_ccd_prediction(prediction as f32);
        let handle = world.rapier.insert_body(body);

        // The flat sole's corners are 0.41 radii from the circle, and the skin must cover them.
        let is_hooked = tuning.predict_contacts
            || tuning.square_corners
            || tuning.flat_sole
            || tuning.slick_walls
            || tuning.merge;
        let radius = figure.radius as f32;
        let (skin, hooks) = match is_hooked {
            true => (radius / 2.0 + 1.0, ActiveHooks::MODIFY_SOLVER_CONTACTS),
            false => (0.0, ActiveHooks::empty()),
        };
        let solid = |collider: ColliderBuilder| {
            collider
                .mass(0.5)
                .collision_groups(LOOSE)
                .friction_combine_rule(CoefficientCombineRule::GeometricMean)
                // The controller does the bouncing, the same way on every backend.
                .restitution_combine_rule(CoefficientCombineRule::Min)
                .contact_skin(skin)
                .active_hooks(hooks)
        };
        let half_torso = (figure.height - figure.radius) / 2.0;
        let inset = if is_hooked { TORSO_INSET } else { 0.0 };
        let torso = ColliderBuilder::cuboid(radius - inset, half_torso as f32 - inset)
            .translation(narrow(UP * (figure.radius + half_torso)))
            .friction(TORSO_FRICTION);
        let feet = ColliderBuilder::ball(radius).translation(narrow(UP * figure.radius));
        let sensor = ColliderBuilder::ball(radius)
            .translation(narrow(UP * (figure.radius - tuning.sensor_depth)))
            .sensor(true)
            .collision_groups(LOOSE)
            .mass(0.0);
        let [torso, feet, sensor] = [solid(torso).contact_skin(skin + inset), solid(feet), sensor]
            .map(|collider| world.rapier.insert_collider(collider, Some(handle)));
        Self {
            handle,
            torso,
            feet,
            sensor,
            skin,
        }
    }
}
