//! The rigid bodies of a level's pieces: where they are, and what drives them in each tick.

use std::collections::BTreeSet;

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{self as rapier, ColliderHandle, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::assembly::{DAMPING, attach, insert_body, remove_body};
use super::colliders::piece_of;
use super::entity::PieceId;
use super::level_state::LevelState;
use super::piece_ref::PieceRef;
use super::pieces::{Movement, PieceDef};
use super::pose::Pose;
use super::prepared::Filing;
use super::{bedrock, colliders, crate_fit, floating};
use crate::character::{Characters, WorldFrame, narrow, touching, widen};
use crate::controller::TICK;
use crate::geometry::{Point, Rect, Vector};
use crate::tuning::Tuning;

/// A crate whose speed relative to a mover is above this has been hit, and is not riding, in px/s.
const RIDING: f32 = 400.0;

/// The least speed, in px/s, at which an approaching body wakes a sleeping one. A slower body
/// drives the sleeper less than a pixel into its floor.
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

/// The bodies of the free pieces that are awake, and of the platforms that anything is near.
#[derive(Clone, Default)]
pub(super) struct PieceBodies {
    /// In the order of their ids.
    bodies: Vec<(PieceId, RigidBodyHandle)>,
    /// During a tick, each crate and where its centre of mass started.
    starts: Vec<(PieceId, RigidBodyHandle, Point)>,
}

impl PieceBodies {
    fn body(&self, id: PieceId) -> Option<RigidBodyHandle> {
        let place = self.bodies.binary_search_by_key(&id, |it| it.0);
        Some(self.bodies[place.ok()?].1)
    }

    /// Gives a body to each piece that needs one, and takes away the others.
    pub fn catch_up(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        state: &LevelState,
    ) {
        let free = || state.roamers.awake.iter().filter(|it| !it.is_walker);
        let platforms =
            (state.areas.iter()).flat_map(|&area| state.scheduled(Filing::Blocking, area));
        let platforms = platforms
            .map(|it| it.id)
            .filter(|it| state.is_present(it.entity));
        let wanted: BTreeSet<PieceId> = platforms.chain(free().map(|it| it.id)).collect();
        for (_, body) in self.bodies.extract_if(.., |it| !wanted.contains(&it.0)) {
            remove_body(world, body);
        }
        for roamer in free().filter(|it| !it.is_calm) {
            if let Some(body) = self
                .body(roamer.id)
                .filter(|&it| world.bodies[it].is_sleeping())
            {
                world.bodies[body].wake_up(true);
            }
        }
        let mut added = Vec::new();
        for id in wanted {
            let Err(place) = self.bodies.binary_search_by_key(&id, |it| it.0) else {
                continue;
            };
            let (piece, frame) = (state.piece(id), *characters.frame());
            if let Some(body) = insert_body(world, characters, &piece) {
                let previous = place.checked_sub(1).map(|it| self.bodies[it].1);
                attach(world, &frame, &piece, body, previous);
                put(world, &frame, body, &piece, &state.pose(&piece));
                self.bodies.insert(place, (id, body));
                added.extend_from_slice(world.bodies[body].colliders());
            }
        }
        if !added.is_empty() {
            (world.bodies).propagate_modified_body_positions_to_colliders(&mut world.colliders);
            added
                .into_iter()
                .for_each(|it| colliders::reveal(world, it));
        }
    }

    /// Adds to a free body's velocity.
    pub fn kick(&self, world: &mut PhysicsWorld, piece: PieceId, by: Vector) {
        if let Some(body) = self.body(piece).map(|it| &mut world.bodies[it]) {
            body.set_linvel(body.linvel() + narrow(by), true);
        }
    }

    pub fn put(&self, world: &mut PhysicsWorld, frame: &WorldFrame, piece: &PieceRef, pose: &Pose) {
        if let Some(body) = self.body(piece.id) {
            put(world, frame, body, piece, pose);
        }
    }

    pub fn clear(&mut self, world: &mut PhysicsWorld) {
        (self.bodies.drain(..)).for_each(|(_, body)| remove_body(world, body));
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
        let ground = player.and_then(|player| player.ground);
        let ridden = ground.and_then(|ground| world.colliders.get(ground)?.parent());
        let mut weather = floating::Weather::default();
        for &(id, handle) in &self.bodies {
            if world.bodies[handle].is_fixed() {
                continue;
            }
            let piece = &state.piece(id);
            let now = pose_of(&world.bodies[handle], frame, piece);
            let shift = now.shift;
            match &piece.movement {
                Movement::Scheduled(schedule) => {
                    let due = state.pose(piece);
                    let velocity = narrow((due.shift - shift) / TICK);
                    self.set_off(world, state, handle, velocity, tuning.ride_platforms);
                    if schedule.spins() {
                        let turn = due.turn * now.turn.inverse();
                        let spin = libm::atan2(turn.im, turn.re) / TICK;
                        world.bodies[handle].set_angvel(spin as f32, true);
                    }
                }
                Movement::Swing { start, .. } => {
                    let depth = shift.y - piece.origin.y;
                    swing(world, handle, depth, start.y, ridden == Some(handle));
                }
                Movement::Crate { .. } if state.prepared.is_lost(piece, shift) => {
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
            if tuning.stiff_contacts && piece.is_crate() {
                let centre = frame.to_pixels(world.bodies[handle].center_of_mass());
                self.starts.push((id, handle, centre));
            }
            if state.prepared.has.media && piece.is_free() {
                weather.apply(
                    state,
                    piece,
                    &now,
                    tuning.gravity,
                    frame,
                    &mut world.bodies[handle],
                );
            }
        }
        let is_asleep = |it: &RigidBody| it.is_dynamic() && it.is_sleeping();
        if tuning.predict_contacts && self.bodies.iter().any(|it| is_asleep(&world.bodies[it.1])) {
            wake_before_impacts(world);
        }
    }

    /// Ends a tick by taking each crate back out of any rock that it was pressed into, and telling
    /// the level where the free bodies are.
    pub fn finish(&mut self, world: &mut PhysicsWorld, frame: &WorldFrame, state: &mut LevelState) {
        for (id, handle, from) in self.starts.drain(..) {
            if world.bodies[handle].is_sleeping() {
                continue;
            }
            let piece = state.piece(id);
            let mut pose = pose_of(&world.bodies[handle], frame, &piece);
            let corners = piece.solids().flat_map(|shape| &shape.points).copied();
            let corners: Vec<Point> = corners.map(piece.placer(&pose)).collect();
            if let Some(way) = bedrock::way_back(&state.cells, from, &corners) {
                let out = way.normalize();
                pose.shift += way;
                pose.velocity -= out * pose.velocity.dot(&out).min(0.0);
                put(world, frame, handle, &piece, &pose);
                (world.bodies).propagate_modified_body_positions_to_colliders(&mut world.colliders);
            }
        }
        for &(id, handle) in &self.bodies {
            let body = &world.bodies[handle];
            if body.is_dynamic() {
                let pose = pose_of(body, frame, &state.piece(id));
                state.roamers.report(id, pose, body.is_sleeping(), false);
            }
        }
    }

    /// Gives a mover its velocity, and with `carry`, the change in it to the crates that ride it.
    fn set_off(
        &self,
        world: &mut PhysicsWorld,
        state: &LevelState,
        mover: RigidBodyHandle,
        velocity: rapier::Vector,
        carry: bool,
    ) {
        let jolt = velocity - world.bodies[mover].linvel();
        if carry && jolt.length() > 1.0 {
            for rider in self.riders(world, state, mover) {
                let rider = &mut world.bodies[rider];
                rider.set_linvel(rider.linvel() + jolt, true);
            }
        }
        world.bodies[mover].set_linvel(velocity, true);
    }

    /// The crates stacked on a mover. A mover reverses instantly, which would topple crates that
    /// were held only by friction.
    fn riders(
        &self,
        world: &PhysicsWorld,
        state: &LevelState,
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
                let is_crate = piece_of(&bodies[body]).is_some_and(|it| state.piece(it).is_crate());
                let keeps_up = bodies[body].linvel().distance(bodies[mover].linvel()) < RIDING;
                if is_crate && keeps_up && !stack.contains(&body) {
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
