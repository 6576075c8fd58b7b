//! Movers, crates, seesaws, bridges and swings as rigid bodies and joints.

use std::sync::Arc;

use rapier2d::prelude::{
    self as rapier, GenericJoint, RevoluteJointBuilder, RigidBodyBuilder, RigidBodyHandle,
    RopeJointBuilder,
};

use super::surface::{self, HANGING, LOOSE, Mark};
use super::world::{World, narrow, widen};
use crate::geometry::{Point, Vector};
use crate::physics::parts::Part;
use crate::physics::{Kind, Pose, Scenery, TICK};

/// A crate of this area weighs as much as the player, in px².
const PLAYER_SIZED_CRATE: f32 = 64.0 * 64.0;

/// Masses, with the player's as 1. Joints stretch if their bodies are much lighter than their load.
const SEESAW_MASS: f32 = 2.0;
const PLANK_MASS: f32 = 0.5;
const SWING_MASS: f32 = 12.0;

/// How far a seesaw tips, in degrees.
const SEESAW_TILT: f32 = 25.0;

/// The stiffness and damping of the weak spring that levels an empty seesaw.
const SEESAW_SPRING: (f32, f32) = (4.0, 3.0);

/// How much longer a bridge's chain is than its span. A taut chain would pull without limit.
const BRIDGE_SLACK: f64 = 1.002;

/// Lets a bridge, or a swing that starts at rest, come to rest again, in 1/s.
const DAMPING: f32 = 2.0;

/// The most that a swing's speed is raised or lowered in a tick to keep its height.
const SWING_PUMP: f64 = 0.01;

/// How far ahead a crate looks for contacts, in px a tick. It covers a fall of 200 tiles.
const CRATE_PREDICTION: f32 = 128.0;

/// The body of each of the scenery's parts.
#[derive(Clone)]
pub(super) struct Props(Arc<[RigidBodyHandle]>);

impl Props {
    pub fn insert(world: &mut World, scenery: &Scenery) -> Self {
        let mut bodies: Vec<RigidBodyHandle> = Vec::new();
        for part in &scenery.parts {
            let body = insert_body(world, part);
            attach(world, part, body, bodies.last().copied());
            bodies.push(body);
        }
        Self(bodies.into())
    }

    fn each<'a>(
        &'a self,
        scenery: &'a Scenery,
    ) -> impl Iterator<Item = (RigidBodyHandle, &'a Part)> {
        self.0.iter().copied().zip(&scenery.parts)
    }

    pub fn poses(&self, world: &World, scenery: &Scenery) -> Vec<Pose> {
        let pose = |(handle, part): (RigidBodyHandle, &Part)| {
            let body = &world.rapier.bodies[handle];
            let turn = body.rotation();
            Pose {
                shift: world.position(body) - part.rest.centre(),
                turn: Pose::turn(turn.re.into(), turn.im.into()),
                velocity: widen(body.linvel()),
                spin: body.angvel().into(),
            }
        };
        self.each(scenery).map(pose).collect()
    }

    pub fn restore(&self, world: &mut World, scenery: &Scenery, poses: &[Pose], tick: u64) {
        for ((handle, part), pose) in self.each(scenery).zip(poses) {
            match &part.kind {
                Kind::Mover(route) => put(world, handle, part, &Pose::shifted(route.shift(tick))),
                _ => put(world, handle, part, pose),
            }
        }
    }

    /// Sets the movers off for `tick`, keeps swings swinging, and returns crates that fell out.
    pub fn drive(&self, world: &mut World, scenery: &Scenery, tick: u64, carry: bool) {
        let gravity = f64::from(world.rapier.gravity.y);
        for (handle, part) in self.each(scenery) {
            let body = &world.rapier.bodies[handle];
            let shift = world.position(body) - part.rest.centre();
            let velocity = match &part.kind {
                Kind::Mover(route) => (route.shift(tick) - shift) / TICK,
                Kind::Swing { start, .. } if start.y < 0.0 => {
                    pumped(widen(body.linvel()), gravity * (shift.y - start.y))
                }
                Kind::Crate if part.rest.min.y + shift.y > scenery.bounds.max.y + 512.0 => {
                    put(world, handle, part, &part.first_pose());
                    continue;
                }
                _ => continue,
            };
            let jolt = narrow(velocity) - body.linvel();
            if carry && body.is_kinematic() && jolt.length() > 1.0 {
                for rider in self.riders(world, handle) {
                    let rider = &mut world.rapier.bodies[rider];
                    rider.set_linvel(rider.linvel() + jolt, true);
                }
            }
            world.rapier.bodies[handle].set_linvel(narrow(velocity), true);
        }
    }

    /// The crates stacked on a mover. It turns at once, which friction alone would tip them off at.
    fn riders(&self, world: &World, mover: RigidBodyHandle) -> Vec<RigidBodyHandle> {
        let (bodies, colliders) = (&world.rapier.bodies, &world.rapier.colliders);
        let (mut stack, mut next) = (vec![mover], 0);
        while let Some(&below) = stack.get(next) {
            let touched = bodies[below]
                .colliders()
                .iter()
                .flat_map(|&own| world.touching(own));
            let above = touched.filter(|(_, normal)| normal.y < -0.5);
            for body in above.filter_map(|(other, _)| colliders[other].parent()) {
                if bodies[body].is_dynamic() && self.0.contains(&body) && !stack.contains(&body) {
                    stack.push(body);
                }
            }
            next += 1;
        }
        stack.split_off(1)
    }
}

/// A swing's velocity, eased towards the speed that a fall with this energy would give.
fn pumped(velocity: Vector, energy: f64) -> Vector {
    let wanted = (2.0 * energy).max(0.0).sqrt();
    let ratio = wanted / velocity.norm().max(1.0);
    velocity * ratio.clamp(1.0 - SWING_PUMP, 1.0 + SWING_PUMP)
}

fn put(world: &mut World, handle: RigidBodyHandle, part: &Part, pose: &Pose) {
    let at = world.to_local(part.rest.centre() + pose.shift);
    let turn = rapier::Rotation::from_cos_sin_unchecked(pose.turn.re as f32, pose.turn.im as f32);
    let body = &mut world.rapier.bodies[handle];
    body.set_position(rapier::Pose::from_parts(at, turn), true);
    body.set_linvel(narrow(pose.velocity), true);
    body.set_angvel(pose.spin as f32, true);
}

fn insert_body(world: &mut World, part: &Part) -> RigidBodyHandle {
    let middle = part.rest.centre();
    let dynamic = RigidBodyBuilder::dynamic();
    let body = match part.kind {
        Kind::Mover(_) => RigidBodyBuilder::kinematic_velocity_based(),
        Kind::Crate => dynamic.soft_ccd_prediction(CRATE_PREDICTION),
        Kind::Swing { start, .. } if start.y < 0.0 => dynamic.lock_rotations().can_sleep(false),
        Kind::Swing { .. } => dynamic.lock_rotations().linear_damping(DAMPING / 4.0),
        Kind::Plank { .. } => dynamic.linear_damping(DAMPING).angular_damping(DAMPING),
        Kind::Seesaw => dynamic,
    };
    let handle = world
        .rapier
        .insert_body(body.translation(world.to_local(middle)));
    for shape in &part.shapes {
        let Some(collider) = surface::collider(shape, middle) else {
            continue;
        };
        let collider = match part.kind {
            Kind::Mover(_) => collider,
            Kind::Crate => collider
                .density(1.0 / PLAYER_SIZED_CRATE)
                .collision_groups(LOOSE),
            Kind::Seesaw => collider.mass(SEESAW_MASS),
            Kind::Swing { .. } => collider.mass(SWING_MASS).collision_groups(HANGING),
            Kind::Plank { .. } => {
                Mark::Seamless.put_on(collider.mass(PLANK_MASS).collision_groups(HANGING))
            }
        };
        world.rapier.insert_collider(collider, Some(handle));
    }
    handle
}

fn attach(
    world: &mut World,
    part: &Part,
    body: RigidBodyHandle,
    previous: Option<RigidBodyHandle>,
) {
    let middle = part.rest.centre();
    match part.kind {
        Kind::Mover(_) | Kind::Crate => {}
        Kind::Seesaw => {
            let tilt = SEESAW_TILT.to_radians();
            let hinge = RevoluteJointBuilder::new()
                .limits([-tilt, tilt])
                .motor_position(0.0, SEESAW_SPRING.0, SEESAW_SPRING.1);
            pin(world, middle, body, hinge);
        }
        Kind::Swing { length, .. } => {
            for [anchor, knot] in part.ropes() {
                let rope =
                    RopeJointBuilder::new(length as f32).local_anchor2(narrow(knot - middle));
                pin(world, anchor, body, rope);
            }
        }
        Kind::Plank { first, last } => {
            // The hinges are on the top face, so that it has no steps however the bridge bends.
            let [left, right, ..] = part.rest.corners();
            let hinge = |corner: Point| {
                let arm = corner - middle;
                narrow(Vector::new(arm.x * BRIDGE_SLACK, arm.y))
            };
            let joint = |corner| RevoluteJointBuilder::new().local_anchor2(hinge(corner));
            match previous.filter(|_| !first) {
                Some(previous) => {
                    let joint = joint(left).local_anchor1(hinge(right));
                    world.rapier.insert_impulse_joint(previous, body, joint);
                }
                None => pin(world, left, body, joint(left)),
            }
            if last {
                pin(world, right, body, joint(right));
            }
        }
    }
}

/// Joins a body to a fixed point.
fn pin(world: &mut World, at: Point, body: RigidBodyHandle, joint: impl Into<GenericJoint>) {
    let anchor = RigidBodyBuilder::fixed().translation(world.to_local(at));
    let anchor = world.rapier.insert_body(anchor);
    world.rapier.insert_impulse_joint(anchor, body, joint);
}
