//! Builds each piece as a rigid body, with its colliders and joints.

use rapier2d::prelude::{
    self as rapier, ActiveHooks, GenericJoint, PhysicsWorld, RevoluteJointBuilder,
    RigidBodyBuilder, RigidBodyHandle, RopeJointBuilder,
};

use super::colliders::{self, HANGING, LOOSE};
use super::piece_ref::PieceRef;
use super::pieces::{Movement, PLAYER_SIZED_CRATE};
use super::seesaw::SEESAW_TILT;
use crate::character::{Characters, WorldFrame, narrow};
use crate::geometry::{Point, Vector};
use crate::map::{Form, Role, Shape};

/// Masses, with the player's as 1. Joints stretch if their bodies are much lighter than their load.
const SEESAW_MASS: f32 = 2.0;
const PLANK_MASS: f32 = 0.5;
const LINK_MASS: f32 = 0.05;
const SWING_MASS: f32 = 12.0;

/// The stiffness and damping of the weak spring that levels an empty seesaw.
const SEESAW_SPRING: (f32, f32) = (4.0, 3.0);

/// How much longer a bridge's chain is than its span. A taut chain would pull without limit.
const BRIDGE_SLACK: f64 = 1.002;

/// How stiff a bridge's hinges are. At this, the player sags a bridge of five tiles by over half of one.
const HINGE_HERTZ: f32 = 60.0;

/// Lets a bridge, or a swing that starts at rest, come to rest again, in 1/s.
pub(super) const DAMPING: f32 = 2.0;

/// How far ahead a crate looks for contacts, in px a tick. It covers a fall of 200 tiles.
const CRATE_PREDICTION: f32 = 128.0;

/// Slows a rolling ball, which would otherwise never stop on level ground, in 1/s.
const ROLLING_DRAG: f32 = 0.6;

/// How hard a walker's feet push a swing back, as a share of what they would in life.
/// A seat is only a few steps long, so they must count for more.
const SWING_RECOIL: f32 = 2.0;

/// Builds a piece's body, unless it is a walker, or nothing of it blocks and it is no rope.
pub(super) fn insert_body(
    world: &mut PhysicsWorld,
    characters: &mut Characters,
    piece: &PieceRef,
) -> Option<RigidBodyHandle> {
    let blocks = |shape: &&Shape| match shape.role {
        Role::OneWay | Role::Ladder => !piece.is_free(),
        role => role == Role::Solid,
    };
    if !piece.is_link() {
        piece.shapes.iter().find(blocks)?;
    }
    let (middle, density) = (piece.rest.centre(), piece.parts.density() as f32);
    let dynamic = RigidBodyBuilder::dynamic();
    let body = match piece.movement {
        Movement::Walker(_) => return None,
        Movement::Scheduled(_) if piece.is_fixed() => RigidBodyBuilder::fixed(),
        Movement::Scheduled(_) => RigidBodyBuilder::kinematic_velocity_based(),
        Movement::Crate { .. } => {
            let rolls = piece.shapes.iter().any(|shape| shape.form == Form::Ellipse);
            let drag = if rolls { ROLLING_DRAG } else { 0.0 };
            dynamic
                .soft_ccd_prediction(CRATE_PREDICTION)
                .angular_damping(drag)
        }
        Movement::Swing { start, .. } if start.y < 0.0 => dynamic.lock_rotations().can_sleep(false),
        Movement::Swing { .. } => dynamic.lock_rotations().linear_damping(DAMPING / 4.0),
        Movement::Plank { .. } => dynamic.linear_damping(DAMPING).angular_damping(DAMPING),
        Movement::Seesaw { .. } => dynamic,
        Movement::Link { .. } => {
            let inertia = LINK_MASS * (piece.rest.size().y as f32).powi(2) / 12.0;
            let mass = rapier::MassProperties::new(rapier::Vector::ZERO, LINK_MASS, inertia);
            let link = dynamic.additional_mass_properties(mass);
            link.linear_damping(DAMPING / 2.0).angular_damping(DAMPING)
        }
    };
    let body = body.translation(characters.to_world(middle + piece.origin));
    let handle = world.insert_body(body.user_data(piece.id.to_bits()));
    for shape in piece.shapes.iter().filter(blocks) {
        let collider = match piece.movement {
            Movement::Scheduled(_) => colliders::hollow(shape, middle),
            _ => colliders::filled(shape, middle),
        };
        let Some(collider) = collider else { continue };
        let mut surface = colliders::surface_of(shape);
        let collider = match &piece.movement {
            // A body with no mass has its centre at its origin, so it spins about that.
            Movement::Scheduled(schedule) if schedule.spins() => collider.density(0.0),
            Movement::Scheduled(_) | Movement::Walker(_) | Movement::Link { .. } => collider,
            Movement::Crate { .. } => collider
                .density(density / PLAYER_SIZED_CRATE)
                .collision_groups(LOOSE)
                .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS),
            Movement::Seesaw { lies_in, is_swept } => {
                let mut hooks = ActiveHooks::empty();
                hooks.set(
                    ActiveHooks::MODIFY_SOLVER_CONTACTS,
                    *is_swept || !lies_in.is_empty(),
                );
                collider.mass(SEESAW_MASS * density).active_hooks(hooks)
            }
            Movement::Swing { .. } => {
                surface.recoil = SWING_RECOIL;
                collider
                    .mass(SWING_MASS * density)
                    .collision_groups(HANGING)
            }
            Movement::Plank { .. } => {
                surface.seamless = true;
                collider
                    .mass(PLANK_MASS * density)
                    .collision_groups(HANGING)
            }
        };
        let collider = world.insert_collider(collider, Some(handle));
        characters.set_surface(world, collider, surface);
    }
    Some(handle)
}

/// Adds the joints that hold a piece's body. `previous` is the body of the plank or link before it.
pub(super) fn attach(
    world: &mut PhysicsWorld,
    frame: &WorldFrame,
    piece: &PieceRef,
    body: RigidBodyHandle,
    previous: Option<RigidBodyHandle>,
) {
    let middle = piece.rest.centre();
    let at = |point: Point| frame.to_world(point + piece.origin);
    match piece.movement {
        Movement::Scheduled(_) | Movement::Walker(_) | Movement::Crate { .. } => {}
        Movement::Seesaw { .. } => {
            let tilt = SEESAW_TILT.to_radians();
            let hinge = RevoluteJointBuilder::new()
                .limits([-tilt, tilt])
                .motor_position(0.0, SEESAW_SPRING.0, SEESAW_SPRING.1);
            pin(world, at(middle), body, hinge);
        }
        Movement::Swing { length, .. } => {
            for [anchor, knot] in piece.ropes() {
                let rope =
                    RopeJointBuilder::new(length as f32).local_anchor2(narrow(knot - middle));
                pin(world, at(anchor), body, rope);
            }
        }
        Movement::Link { first } => {
            let half = Vector::y() * piece.rest.size().y / 2.0;
            let joint = RevoluteJointBuilder::new().local_anchor2(narrow(-half));
            match previous.filter(|_| !first) {
                Some(above) => {
                    _ = world.insert_impulse_joint(above, body, joint.local_anchor1(narrow(half)))
                }
                None => pin(world, at(middle - half), body, joint),
            }
        }
        Movement::Plank { first, last } => {
            let is_thorough = world.integration_parameters.num_internal_pgs_iterations > 1;
            // The hinges are on the top face, so that it has no steps however the bridge bends.
            let [left, right, ..] = piece.rest.corners();
            let hinge = |corner: Point| {
                let arm = corner - middle;
                narrow(Vector::new(arm.x * BRIDGE_SLACK, arm.y))
            };
            let joint = |corner| {
                let joint = RevoluteJointBuilder::new().local_anchor2(hinge(corner));
                // With one solver pass the hinges stretch a little, which makes the bridge sag.
                // With more they are rigid, so they are made soft on purpose.
                match is_thorough {
                    true => joint.softness(rapier::SpringCoefficients::new(HINGE_HERTZ, 1.0)),
                    false => joint,
                }
            };
            match previous.filter(|_| !first) {
                Some(previous) => {
                    let joint = joint(left).local_anchor1(hinge(right));
                    world.insert_impulse_joint(previous, body, joint);
                }
                None => pin(world, at(left), body, joint(left)),
            }
            if last {
                pin(world, at(right), body, joint(right));
            }
        }
    }
}

/// Takes a piece's body out of the world, with the fixed points that it hangs from.
pub(super) fn remove_body(world: &mut PhysicsWorld, body: RigidBodyHandle) {
    let joined = world.impulse_joints.attached_joints(body).map(|it| it.0);
    let anchors: Vec<_> = joined.filter(|&it| world.bodies[it].is_fixed()).collect();
    for body in anchors.into_iter().chain([body]) {
        world.remove_body(body);
    }
}

/// Joins a body to a fixed point.
fn pin(
    world: &mut PhysicsWorld,
    at: rapier::Vector,
    body: RigidBodyHandle,
    joint: impl Into<GenericJoint>,
) {
    let anchor = RigidBodyBuilder::fixed().translation(at);
    let anchor = world.insert_body(anchor);
    world.insert_impulse_joint(anchor, body, joint);
}
