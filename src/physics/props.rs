//! The rigid bodies of a level's parts: where they are, and what drives them in each tick.

use std::sync::Arc;

use rapier2d::prelude::{
    self as rapier, ColliderHandle, PhysicsHooks, PhysicsWorld, RigidBodyHandle,
};

use super::assembly::{DAMPING, attach, insert_body};
use super::parts::Part;
use super::seesaw::SeesawContacts;
use super::{Kind, Pose, Scenery};
use crate::character::{Characters, Frame, narrow, touching, widen};
use crate::controller::TICK;
use crate::geometry::{Rect, Vector};
use crate::tuning::Tuning;

/// A crate that goes at more than this against a mover has been hit by it, and is no rider, in px/s.
const RIDING: f32 = 400.0;

/// The most that a swing's speed is raised or lowered in a tick to keep its height.
const SWING_PUMP: f64 = 0.01;

/// How far below the map a crate falls before it goes back to its place, in px.
const LOST: f64 = 512.0;

/// The player, as the parts need to know them.
#[derive(Clone, Copy)]
pub(super) struct Rider {
    /// The rectangle around the body.
    pub room: Rect,
    pub ground: Option<ColliderHandle>,
}

/// The body of each of the scenery's parts.
#[derive(Clone)]
pub(super) struct Props(Arc<[RigidBodyHandle]>);

impl Props {
    pub fn insert(
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        scenery: &Scenery,
    ) -> Self {
        let mut bodies: Vec<RigidBodyHandle> = Vec::new();
        for part in &scenery.parts {
            let body = insert_body(world, characters, part);
            attach(
                world,
                &characters.setting.frame,
                part,
                body,
                bodies.last().copied(),
            );
            bodies.push(body);
        }
        Self(bodies.into())
    }

    /// Which of the scenery's parts a body is. They were inserted in order.
    pub fn part_of(&self, body: RigidBodyHandle) -> Option<usize> {
        let key = |body: &RigidBodyHandle| body.into_raw_parts();
        self.0.binary_search_by_key(&key(&body), key).ok()
    }

    pub fn hooks<'a>(&'a self, frame: Frame, scenery: &'a Scenery) -> impl PhysicsHooks + 'a {
        SeesawContacts {
            props: self,
            frame,
            scenery,
        }
    }

    fn each<'a>(
        &'a self,
        scenery: &'a Scenery,
    ) -> impl Iterator<Item = (RigidBodyHandle, &'a Part)> {
        self.0.iter().copied().zip(&scenery.parts)
    }

    pub fn poses(&self, world: &PhysicsWorld, frame: &Frame, scenery: &Scenery) -> Vec<Pose> {
        let pose = |(handle, part): (RigidBodyHandle, &Part)| {
            let body = &world.bodies[handle];
            let turn = body.rotation();
            Pose {
                shift: frame.to_pixels(body.translation()) - part.rest.centre(),
                turn: Pose::turn(turn.re.into(), turn.im.into()),
                velocity: widen(body.linvel()),
                spin: body.angvel().into(),
            }
        };
        self.each(scenery).map(pose).collect()
    }

    pub fn restore(
        &self,
        world: &mut PhysicsWorld,
        frame: &Frame,
        scenery: &Scenery,
        poses: &[Pose],
        tick: u64,
    ) {
        for ((handle, part), pose) in self.each(scenery).zip(poses) {
            let pose = match &part.kind {
                Kind::Mover(route) => Pose::shifted(route.shift(tick)),
                _ => *pose,
            };
            put(world, frame, handle, part, &pose);
        }
    }

    /// Sets the movers off for `tick`, keeps swings swinging, and returns crates that fell out.
    pub fn drive(
        &self,
        world: &mut PhysicsWorld,
        frame: &Frame,
        scenery: &Scenery,
        tick: u64,
        tuning: &Tuning,
        player: Option<Rider>,
    ) {
        let ground = player
            .and_then(|player| player.ground)
            .filter(|_| tuning.momentum);
        let ridden = ground.and_then(|ground| world.colliders[ground].parent());
        for (handle, part) in self.each(scenery) {
            let shift = frame.to_pixels(world.bodies[handle].translation()) - part.rest.centre();
            match &part.kind {
                Kind::Mover(route) => {
                    let velocity = narrow((route.shift(tick) - shift) / TICK);
                    self.set_off(world, scenery, handle, velocity, tuning.ride_platforms);
                }
                Kind::Swing { start, .. } => {
                    swing(world, handle, shift.y, start.y, ridden == Some(handle));
                }
                Kind::Crate { .. } if part.rest.min.y + shift.y > scenery.bounds.max.y + LOST => {
                    // It waits down there while the player is in its place.
                    let place = part.rest.moved(part.first_pose().shift).grown(-1.0);
                    let is_taken = player.is_some_and(|it| it.room.touches(place));
                    let pose = if is_taken {
                        Pose::shifted(shift)
                    } else {
                        part.first_pose()
                    };
                    put(world, frame, handle, part, &pose);
                }
                _ => {}
            }
        }
    }

    /// Gives a mover its velocity, and with `carry`, the change in it to the crates that ride it.
    fn set_off(
        &self,
        world: &mut PhysicsWorld,
        scenery: &Scenery,
        mover: RigidBodyHandle,
        velocity: rapier::Vector,
        carry: bool,
    ) {
        let jolt = velocity - world.bodies[mover].linvel();
        if carry && jolt.length() > 1.0 {
            for rider in self.riders(world, scenery, mover) {
                let rider = &mut world.bodies[rider];
                rider.set_linvel(rider.linvel() + jolt, true);
            }
        }
        world.bodies[mover].set_linvel(velocity, true);
    }

    /// The crates stacked on a mover. It turns at once, which friction alone would tip them off at.
    fn riders(
        &self,
        world: &PhysicsWorld,
        scenery: &Scenery,
        mover: RigidBodyHandle,
    ) -> Vec<RigidBodyHandle> {
        let (bodies, colliders) = (&world.bodies, &world.colliders);
        let (mut stack, mut next) = (vec![mover], 0);
        while let Some(&below) = stack.get(next) {
            let touched = (bodies[below].colliders().iter()).flat_map(|&own| touching(world, own));
            let above = touched.filter(|contact| contact.normal.y < -0.5);
            for body in above.filter_map(|contact| colliders[contact.other].parent()) {
                let kind = self.part_of(body).map(|part| &scenery.parts[part].kind);
                let keeps_up = bodies[body].linvel().distance(bodies[mover].linvel()) < RIDING;
                if matches!(kind, Some(Kind::Crate { .. })) && keeps_up && !stack.contains(&body) {
                    stack.push(body);
                }
            }
            next += 1;
        }
        stack.split_off(1)
    }
}

/// Keeps a swing that starts `top` below its rest swinging that high. A rider may build it up.
fn swing(world: &mut PhysicsWorld, handle: RigidBodyHandle, depth: f64, top: f64, is_ridden: bool) {
    let body = &world.bodies[handle];
    if top < 0.0 {
        let velocity = widen(body.linvel());
        let eased = pumped(velocity, f64::from(world.gravity.y) * (depth - top));
        if !is_ridden || eased.norm() > velocity.norm() {
            world.bodies[handle].set_linvel(narrow(eased), true);
        }
    } else {
        let damping = if is_ridden {
            DAMPING / 20.0
        } else {
            DAMPING / 4.0
        };
        if body.linear_damping() != damping {
            world.bodies[handle].set_linear_damping(damping);
        }
    }
}

/// A swing's velocity, eased towards the speed that a fall with this energy would give.
fn pumped(velocity: Vector, energy: f64) -> Vector {
    let wanted = (2.0 * energy).max(0.0).sqrt();
    let ratio = wanted / velocity.norm().max(1.0);
    velocity * ratio.clamp(1.0 - SWING_PUMP, 1.0 + SWING_PUMP)
}

fn put(world: &mut PhysicsWorld, frame: &Frame, handle: RigidBodyHandle, part: &Part, pose: &Pose) {
    let at = frame.to_world(part.rest.centre() + pose.shift);
    let turn = rapier::Rotation::from_cos_sin_unchecked(pose.turn.re as f32, pose.turn.im as f32);
    let body = &mut world.bodies[handle];
    body.set_position(rapier::Pose::from_parts(at, turn), true);
    body.set_linvel(narrow(pose.velocity), true);
    body.set_angvel(pose.spin as f32, true);
}
