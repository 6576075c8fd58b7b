//! The rigid bodies of a level's pieces: where they are, and what drives them in each tick.

use std::collections::BTreeSet;
use std::sync::Arc;

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{
    self as rapier, ColliderHandle, InteractionGroups, PhysicsWorld, RigidBody, RigidBodyHandle,
};

use super::assembly::{DAMPING, attach, insert_body};
use super::colliders::piece_of;
use super::pieces::PieceDef;
use super::{
    LevelState, Movement, Pose, Scenery, Snapshot, Timeline, bedrock, colliders, crate_fit,
    floating,
};
use crate::character::{Characters, WorldFrame, narrow, touching, widen};
use crate::controller::TICK;
use crate::geometry::{Point, Rect, Vector};
use crate::map::Role;
use crate::tuning::Tuning;

/// A crate that goes at more than this against a mover has been hit by it, and is no rider, in px/s.
const RIDING: f32 = 400.0;

/// A slower body drives a sleeping one less than a pixel into its floor, in px/s.
const BLOW: f32 = 60.0;

/// How long before a blow a sleeping body is woken, in seconds: a tick, and one for speed yet to be gained.
const FORESIGHT: f32 = 2.0 * TICK as f32;

/// The most that a swing's speed is raised or lowered in a tick to keep its height.
const SWING_PUMP: f64 = 0.01;

/// The player, as the pieces need to know them.
#[derive(Clone, Copy)]
pub(super) struct Rider {
    /// The rectangle around the body.
    pub bounds: Rect,
    pub ground: Option<ColliderHandle>,
}

#[derive(Clone)]
pub(super) struct PieceBodies {
    /// For each of the scenery's pieces, its body if it has one.
    bodies: Arc<[Option<RigidBodyHandle>]>,
    /// The pieces whose bodies are not fixed.
    moving: Arc<[usize]>,
    /// The things whose bodies touch nothing now.
    absent: Arc<BTreeSet<usize>>,
    /// During a tick, each crate's piece and where its centre of mass started.
    starts: Vec<(usize, Point)>,
}

impl PieceBodies {
    pub fn insert(
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        scenery: &Scenery,
    ) -> Self {
        let (mut bodies, mut moving) = (Vec::new(), Vec::new());
        for (index, piece) in scenery.pieces.iter().enumerate() {
            let thing = &scenery.level.things()[piece.thing];
            let is_still = matches!(thing.role, Role::Gate | Role::Crumbling) && !thing.is_driven();
            let body = insert_body(world, characters, (index, piece), is_still);
            if let Some(body) = body {
                let previous = bodies.last().copied().flatten();
                attach(world, characters.frame(), piece, body, previous);
                moving.extend((!is_still).then_some(index));
            }
            bodies.push(body);
        }
        Self {
            bodies: bodies.into(),
            moving: moving.into(),
            absent: Arc::default(),
            starts: Vec::new(),
        }
    }

    fn each<'a>(
        &'a self,
        scenery: &'a Scenery,
    ) -> impl Iterator<Item = (usize, RigidBodyHandle, &'a PieceDef)> {
        (self.moving.iter()).filter_map(|&it| Some((it, self.bodies[it]?, &scenery.pieces[it])))
    }

    /// The pose of a piece whose body can move.
    pub fn pose(
        &self,
        world: &PhysicsWorld,
        frame: &WorldFrame,
        index: usize,
        piece: &PieceDef,
    ) -> Option<Pose> {
        let body = &world.bodies[self.bodies[index]?];
        (!body.is_fixed()).then(|| pose_of(body, frame, piece))
    }

    pub fn restore(
        &mut self,
        world: &mut PhysicsWorld,
        frame: &WorldFrame,
        scenery: &Scenery,
        snapshot: &Snapshot,
    ) {
        let timeline = &snapshot.timeline;
        for (index, handle, piece) in self.each(scenery) {
            let pose = piece.pose_at(timeline, timeline.tick);
            put(
                world,
                frame,
                handle,
                piece,
                &pose.unwrap_or(snapshot.poses[index]),
            );
        }
        self.keep_up_with(timeline, world, scenery);
    }

    /// Lets everything pass through the things that have gone, and not those that have come back.
    ///
    /// A disabled collider would leave the broad phase, and be missed in the tick that it returns.
    pub fn keep_up_with(
        &mut self,
        timeline: &Timeline,
        world: &mut PhysicsWorld,
        scenery: &Scenery,
    ) {
        if Arc::ptr_eq(&self.absent, timeline.absent()) {
            return;
        }
        for &thing in self.absent.symmetric_difference(timeline.absent()) {
            if let Some(body) = scenery.piece_of(thing).and_then(|piece| self.bodies[piece]) {
                let groups = match timeline.is_present(thing) {
                    true => colliders::FIRM,
                    false => InteractionGroups::none(),
                };
                colliders::regroup(world, body, groups);
            }
        }
        self.absent = timeline.absent().clone();
    }

    /// Sets the movers off for the coming tick, keeps swings swinging, returns crates that fell
    /// out, and lets water and wind act.
    pub fn drive(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &Characters,
        state: &LevelState,
        tuning: &Tuning,
        player: Option<Rider>,
    ) {
        let frame = characters.frame();
        let (scenery, timeline) = (state.scenery, state.timeline);
        let ground = player.and_then(|player| player.ground);
        let ridden = ground.and_then(|ground| world.colliders[ground].parent());
        for (index, handle, piece) in self.each(scenery) {
            let now = pose_of(&world.bodies[handle], frame, piece);
            let shift = now.shift;
            match &piece.movement {
                Movement::Scheduled(schedule) => {
                    let due = schedule.pose(timeline.travelled(piece.thing, timeline.tick));
                    let velocity = narrow((due.shift - shift) / TICK);
                    self.set_off(world, scenery, handle, velocity, tuning.ride_platforms);
                    if schedule.spins() {
                        let turn = due.turn * now.turn.inverse();
                        let spin = libm::atan2(turn.im, turn.re) / TICK;
                        world.bodies[handle].set_angvel(spin as f32, true);
                    }
                }
                Movement::Swing { start, .. } => {
                    swing(world, handle, shift.y, start.y, ridden == Some(handle));
                }
                Movement::Crate { .. } if scenery.is_lost(index, shift) => {
                    // A crate that fell off the map stays down there while the player is in its
                    // starting place.
                    let place = piece.rest.moved(piece.first_pose().shift).grown(-1.0);
                    let is_taken = player.is_some_and(|it| it.bounds.touches(place));
                    let pose = if is_taken {
                        Pose::shifted(shift)
                    } else {
                        piece.first_pose()
                    };
                    put(world, frame, handle, piece, &pose);
                }
                Movement::Crate { .. }
                    if tuning.stiff_contacts && !world.bodies[handle].is_sleeping() =>
                {
                    crate_fit::guide_into_pit(world, characters, handle);
                }
                _ => {}
            }
            if scenery.has_media && piece.is_free() {
                floating::apply(
                    state,
                    piece,
                    &now,
                    tuning.gravity,
                    frame,
                    &mut world.bodies[handle],
                );
            }
        }
        let is_asleep =
            |&piece: &usize| self.bodies[piece].is_some_and(|it| world.bodies[it].is_sleeping());
        if tuning.predict_contacts && scenery.free.iter().any(is_asleep) {
            wake_before_impacts(world);
        }
        let start = |&piece: &usize| {
            let body = &world.bodies[self.bodies[piece]?];
            Some((piece, frame.to_pixels(body.center_of_mass())))
        };
        let crates = scenery.crates.iter().filter(|_| tuning.stiff_contacts);
        self.starts = crates.filter_map(start).collect();
    }

    /// Ends a tick by taking each crate back out of any rock that it was pressed into.
    pub fn keep_out_of_rock(
        &mut self,
        world: &mut PhysicsWorld,
        frame: &WorldFrame,
        scenery: &Scenery,
    ) {
        for (index, from) in std::mem::take(&mut self.starts) {
            let awake = self.bodies[index].filter(|&it| !world.bodies[it].is_sleeping());
            let (Some(handle), piece) = (awake, &scenery.pieces[index]) else {
                continue;
            };
            let mut pose = pose_of(&world.bodies[handle], frame, piece);
            let corners = piece.solids().flat_map(|shape| &shape.points).copied();
            let corners: Vec<Point> = corners.map(piece.placer(&pose)).collect();
            if let Some(way) = bedrock::way_back(&scenery.cells, from, &corners) {
                let out = way.normalize();
                pose.shift += way;
                pose.velocity -= out * pose.velocity.dot(&out).min(0.0);
                put(world, frame, handle, piece, &pose);
                (world.bodies).propagate_modified_body_positions_to_colliders(&mut world.colliders);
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
            let touched = (bodies[below].colliders().iter())
                .flat_map(|&own| touching(&world.narrow_phase, own));
            let above = touched.filter(|contact| contact.normal.y < -0.5);
            // An enemy that has just been removed is still among the contacts.
            for body in above.filter_map(|contact| colliders.get(contact.other)?.parent()) {
                let movement = piece_of(&bodies[body]).map(|piece| &scenery.pieces[piece].movement);
                let keeps_up = bodies[body].linvel().distance(bodies[mover].linvel()) < RIDING;
                if matches!(movement, Some(Movement::Crate { .. }))
                    && keeps_up
                    && !stack.contains(&body)
                {
                    stack.push(body);
                }
            }
            next += 1;
        }
        stack.split_off(1)
    }
}

/// Wakes the bodies that something may hit in the coming tick.
///
/// rapier wakes a body only once it has chosen the tick's contacts, and leaves out those of the
/// sleeper with its floor. The blow would then drive it into that floor, or through it.
fn wake_before_impacts(world: &mut PhysicsWorld) {
    let (query, mut sleepers) = (world.query_pipeline(), Vec::new());
    for body in world
        .islands
        .active_bodies()
        .filter_map(|it| world.bodies.get(it))
    {
        for &collider in body.colliders() {
            let bounds = world.colliders[collider].compute_aabb();
            let speed = body.linvel().length() + body.angvel().abs() * bounds.extents().length();
            if speed > BLOW {
                let near = query.intersect_aabb_conservative(bounds.loosened(speed * FORESIGHT));
                let near = near.filter_map(|(_, other)| other.parent());
                let is_asleep = |it: &RigidBody| it.is_dynamic() && it.is_sleeping();
                sleepers.extend(near.filter(|&other| is_asleep(&world.bodies[other])));
            }
        }
    }
    for sleeper in sleepers {
        world.bodies[sleeper].wake_up(true);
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

fn pose_of(body: &RigidBody, frame: &WorldFrame, piece: &PieceDef) -> Pose {
    let turn = body.rotation();
    Pose {
        shift: frame.to_pixels(body.translation()) - piece.rest.centre(),
        turn: Pose::turn(turn.re.into(), turn.im.into()),
        velocity: widen(body.linvel()),
        spin: body.angvel().into(),
        mirrored: false,
    }
}

fn put(
    world: &mut PhysicsWorld,
    frame: &WorldFrame,
    handle: RigidBodyHandle,
    piece: &PieceDef,
    pose: &Pose,
) {
    let at = frame.to_world(piece.rest.centre() + pose.shift);
    let turn = rapier::Rotation::from_cos_sin_unchecked(pose.turn.re as f32, pose.turn.im as f32);
    let body = &mut world.bodies[handle];
    body.set_position(rapier::Pose::from_parts(at, turn), true);
    body.set_linvel(narrow(pose.velocity), true);
    body.set_angvel(pose.spin as f32, true);
}
