//! The player on a swinging rope, on the engine.
//!
//! They hang from the rope's top by one joint, whose length climbing changes. A chain of light links
//! would stretch under their weight, so the links above their hands only follow them.

use rapier2d::prelude::{RigidBodyBuilder, RigidBodyHandle, RopeJointBuilder};

use super::entity::{Entity, PieceId};
use super::level_state::{Grip, LevelState};
use super::pose::Pose;
use super::world::RapierWorld;
use crate::body::BodyShape;
use crate::character::narrow;
use crate::controller::{Input, OFF_GRID, TICK};
use crate::geometry::{Point, Vector};

/// How far up the body the hands are, as a share of its height.
const HANDS: f64 = 0.8;

/// The nearest that the hands come to a rope's top, in px.
const SHORTEST: f64 = 24.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Hands {
    /// The fixed body at the top of the held rope, and the length of the player's joint to it, in
    /// px.
    joint: Option<(RigidBodyHandle, f64)>,
    /// The rope last held. It cannot be caught again until the player has stopped touching it.
    left: Option<Entity>,
    was_jumping: bool,
}

/// Where a rope hangs from, and its length.
fn top_of(state: &LevelState, rope: Entity) -> (Point, f64) {
    let first = state.piece(PieceId::of(rope));
    let length = state.pieces_of(rope).map(|it| it.rest.size().y).sum();
    (
        Point::new(first.rest.centre().x, first.rest.min.y) + first.origin,
        length,
    )
}

impl Hands {
    /// Starts a tick by catching a rope, climbing it or letting go. With no input the player is dead.
    pub fn reach(
        &mut self,
        world: &mut RapierWorld,
        player: RigidBodyHandle,
        input: Option<Input>,
    ) {
        let character = &world.characters[player];
        let (tuning, motion) = (*character.tuning(), *character.motion());
        let body = BodyShape::round(&tuning).bounds(motion.position);
        let arm = -Vector::y() * HANDS * tuning.body_height;
        let (buttons, state) = (input.unwrap_or_default(), &world.state);
        let jumps = !std::mem::replace(&mut self.was_jumping, buttons.jump) && buttons.jump;
        let can_hold = input.is_some() && (motion.footing().is_none() || buttons.up);

        let reach = body.grown(-OFF_GRID);
        let links = state
            .awake_in(reach)
            .filter(|(it, pose)| it.is_link() && it.touches(pose, reach));
        let touched: Vec<Entity> = links.map(|it| it.0.id.entity).collect();
        self.left
            .take_if(|it| !touched.contains(it) && state.grip.is_none());
        let mut caught = touched
            .into_iter()
            .filter(|it| Some(*it) != self.left)
            .map(|rope| Grip {
                rope,
                length: (motion.position + arm - top_of(state, rope).0).norm(),
            });
        let held = state.grip.filter(|it| state.is_present(it.rope));
        let grip = held.or_else(|| caught.next()).filter(|_| can_hold);
        let grip = grip
            .filter(|_| !(jumps && held.is_some()))
            .map(|Grip { rope, length }| {
                let climbed = f64::from(i8::from(buttons.down) - i8::from(buttons.up))
                    * tuning.climb_speed
                    * TICK;
                // A player who catches the rope beyond its full length is pulled up at climbing
                // speed.
                let longest = top_of(state, rope)
                    .1
                    .max(length - tuning.climb_speed * TICK);
                let length = (length + climbed).min(longest).max(SHORTEST.min(length));
                Grip { rope, length }
            });

        if grip.map(|it| it.length) != self.joint.map(|it| it.1) {
            self.open(world);
            if let Some(Grip { rope, length }) = grip {
                let at = world.characters.to_world(top_of(&world.state, rope).0);
                let top = world
                    .rapier
                    .insert_body(RigidBodyBuilder::fixed().translation(at));
                let joint = RopeJointBuilder::new(length as f32).local_anchor2(narrow(arm));
                world.rapier.insert_impulse_joint(top, player, joint);
                self.joint = Some((top, length));
            }
            // With down held they drop, and do not jump.
            world.characters[player].set_hanging(grip.is_some(), jumps && !buttons.down);
        }
        self.left = grip.map(|it| it.rope).or(self.left);
        world.state.grip = grip;
    }

    /// Ends a tick by laying the links above the hands on the line from the rope's top to them.
    pub fn follow(&self, world: &mut RapierWorld, player: RigidBodyHandle) {
        let Some(Grip { rope, .. }) = world.state.grip else {
            return;
        };
        let (character, top) = (&world.characters[player], top_of(&world.state, rope).0);
        let (motion, height) = (*character.motion(), character.tuning().body_height);
        let line = motion.position - Vector::y() * HANDS * height - top;
        let Some(way) = line.try_normalize(OFF_GRID) else {
            return;
        };
        let spin = line.perp(&motion.velocity) / line.norm_squared();
        let laid = world.state.pieces_of(rope).filter_map(|link| {
            let (down, half) = (
                link.rest.centre().y + link.origin.y - top.y,
                link.rest.size().y / 2.0,
            );
            (down - half < line.norm()).then(|| {
                let pose = Pose {
                    turn: Pose::turn(way.y, -way.x),
                    velocity: Vector::new(-way.y, way.x) * spin * down,
                    spin,
                    ..Pose::shifted(top + way * down - link.rest.centre())
                };
                (link.id, pose)
            })
        });
        for (link, pose) in laid.collect::<Vec<_>>() {
            world.put(link, &pose);
        }
    }

    /// Removes the joint, as is needed before a teleport. If `LevelState::grip` is still set, the
    /// next tick makes a new joint.
    pub fn open(&mut self, world: &mut RapierWorld) {
        if let Some((top, _)) = self.joint.take() {
            world.rapier.remove_body(top);
        }
    }
}
