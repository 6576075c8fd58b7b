//! Reading a game, in map pixels.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;

use super::{Backend, Event, Game, Hit, Inspection, Life, Piece, Player, State};
use crate::controller::{Ground, Medium, Reserves, TICK};
use crate::geometry::{Point, Vector};
use crate::map::{Level, Role};
use crate::physics::{LevelState, Pose, Scenery, Timeline};
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// How far outside the map a spawn may be, in tuned pixels.
const FURTHEST_SPAWN: f64 = 131_072.0;

impl Game {
    /// Where the player is and what they are doing.
    pub fn player(&self) -> Player {
        let (motion, controller) = (self.physics.motion(), self.physics.controller());
        let scale = self.scenery.scale;
        let is_dead = matches!(self.rules.life, Life::Dead { .. });
        let ground = motion.ground.filter(|_| !is_dead);
        let state = match self.rules.life {
            Life::Won => State::Won,
            Life::Dead { .. } => State::Dead,
            Life::Alive => controller.state(motion),
        };
        Player {
            position: motion.position * scale,
            velocity: if is_dead {
                Vector::zeros()
            } else {
                motion.reported_velocity() * scale
            },
            on_ground: ground.is_some(),
            state,
            maneuver: controller
                .maneuver
                .filter(|_| self.rules.life == Life::Alive),
            size: self.shape().size * scale,
            faces_left: controller.faces_left,
            pushing: controller.pushing && state == State::Walk,
            ground: ground.map(|ground| (ground.normal, ground.point * scale)),
        }
    }

    /// The first thing that the player's body would meet if its soles moved from `from` by `by`.
    ///
    /// Both are in map pixels. One-way platforms stop it only from above.
    pub fn cast(&self, from: Point, by: Vector) -> Option<Hit> {
        let scale = self.scenery.scale;
        if !self.is_in_range(from) || !by.norm().is_finite() {
            return None;
        }
        // Nothing lies beyond the range, and a longer cast would only be less exact.
        let furthest = self.scenery.bounds.grown(FURTHEST_SPAWN).size().norm() * scale;
        let share = (furthest / by.norm()).min(1.0);
        let (hit, piece) = self.physics.cast(from / scale, by * share / scale)?;
        Some(Hit {
            fraction: hit.fraction * share,
            point: hit.point * scale,
            normal: hit.normal,
            thing: piece.map(|piece| self.scenery.pieces[piece].thing),
        })
    }

    /// What happened during the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The level being played.
    pub fn level(&self) -> &Arc<Level> {
        &self.scenery.level
    }

    /// The level's outlines, merged on first use and shared by clones.
    pub fn terrain(&self) -> &Terrain {
        self.scenery.cells.terrain()
    }

    /// The tuning, as it was given.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The physics that moves the player.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Where every body, bridge plank, enemy, and thing with a path or a spin is, always in the
    /// same order. One that is not [present](Self::is_present) is listed too.
    pub fn pieces(&self) -> Vec<Piece> {
        let scale = self.scenery.scale;
        let pieces = self.scenery.pieces.iter().zip(self.poses());
        let pieces = pieces.map(|(piece, pose)| {
            let placement = piece.placement(&pose);
            let ropes = piece.ropes().into_iter();
            let ropes = ropes.map(|[anchor, knot]| [anchor * scale, placement * knot * scale]);
            let mut motion = placement;
            motion.translation.vector *= scale;
            Piece {
                thing: piece.thing,
                rest: piece.rest.scaled(scale),
                motion,
                mirrored: pose.mirrored,
                ropes: ropes.collect(),
            }
        });
        pieces.collect()
    }

    /// Whether this one of the level's things is a coin or key picked up, or a checkpoint touched.
    pub fn is_taken(&self, thing: usize) -> bool {
        self.rules.taken.contains(&thing)
    }

    /// Whether this one of the level's things is there now. A coin or key that was picked up, an
    /// enemy that was removed, an open gate, crumbled ground and a wind that is off are not.
    pub fn is_present(&self, thing: usize) -> bool {
        let role = self.level().things().get(thing).map(|thing| thing.role);
        let is_picked_up = role != Some(Role::Checkpoint) && self.is_taken(thing);
        role.is_some() && !is_picked_up && self.timeline().is_present(thing)
    }

    /// Whether this one of the level's things is a switch that is on, the target of one, or
    /// crumbling ground that is about to give way.
    pub fn is_on(&self, thing: usize) -> bool {
        self.rules.switches.on.contains(&thing)
    }

    /// How many coins have been picked up.
    pub fn coins(&self) -> usize {
        self.rules.coins
    }

    /// How many times the player has died.
    pub fn deaths(&self) -> u32 {
        self.rules.deaths
    }

    /// The sign that the player is at, as an index into the level's things.
    pub fn sign(&self) -> Option<usize> {
        let body = self.shape().bounds(self.physics.motion().position);
        let signs = self.with_state(|state| self.rules.zones.things(state, body, &[Role::Sign]));
        signs.first().copied()
    }

    /// A digest of the player, the pieces and the score. It is the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let (player, mut hasher) = (self.player(), fnv::FnvHasher::default());
        let mut add = |value: Vector| {
            for number in &value {
                hasher.write(&(number + 0.0).to_le_bytes());
            }
        };
        add(player.position.coords);
        add(player.velocity);
        add(Vector::new(self.coins() as f64, self.deaths().into()));
        for pose in self.poses() {
            add(pose.shift);
            add(Vector::new(pose.turn.re, pose.turn.im));
        }
        for thing in self
            .things_on()
            .iter()
            .chain(self.timeline().absent().iter())
        {
            hasher.write(&(*thing as u64).to_le_bytes());
        }
        hasher.write(player.state.name().as_bytes());
        hasher.finish()
    }

    /// What the player should be told about this level on this backend.
    pub(crate) fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        if self.level().spawn().or(self.chosen_spawn).is_none() {
            notices.push("The map has no spawn, so the player starts on the leftmost open ground.");
        }
        if self.backend == Backend::Stepper && self.scenery.free.len() > self.scenery.crates.len() {
            notices.push("The stepper has no joints, so seesaws, bridges and swings stand still.");
        }
        notices.into_iter().map(str::to_owned).collect()
    }

    /// Whether a point is near enough to the map to start at.
    pub(crate) fn is_in_range(&self, soles: Point) -> bool {
        let range = self.scenery.bounds.grown(FURTHEST_SPAWN);
        range.contains(soles / self.scenery.scale)
    }

    /// The level as the physics has it, in tuned pixels.
    pub(crate) fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// Where each of the scenery's pieces is, in tuned pixels.
    pub(crate) fn poses(&self) -> Vec<Pose> {
        (0..self.scenery.pieces.len())
            .map(|it| self.pose(it))
            .collect()
    }

    pub(crate) fn pose(&self, piece: usize) -> Pose {
        self.physics.pose(piece)
    }

    /// Where the things with a path or a spin are, and which things are gone.
    pub(crate) fn timeline(&self) -> &Timeline {
        self.physics.timeline()
    }

    /// The pieces of the walking enemies that are near the player or a crate, or can be disturbed.
    pub(crate) fn awake_walkers(&self) -> impl Iterator<Item = usize> + use<> {
        self.physics.walkers().into_iter().map(|walker| walker.0)
    }

    /// The things for which [`is_on`](Self::is_on) holds.
    pub(crate) fn things_on(&self) -> &BTreeSet<usize> {
        &self.rules.switches.on
    }

    /// The seconds until a lever goes off, ground gives way, or what has gone is due back.
    pub(crate) fn time_left(&self, thing: usize) -> Option<f64> {
        let due = self.rules.switches.timers.get(&thing)?;
        Some(due.saturating_sub(self.tick) as f64 * TICK)
    }

    /// The water, wind and moving ladders and hazards at the player, in tuned pixels.
    pub(crate) fn medium(&self) -> Medium {
        self.with_state(|state| state.medium(self.shape(), self.physics.motion().position))
    }

    fn with_state<T>(&self, look: impl FnOnce(&LevelState) -> T) -> T {
        look(&LevelState {
            scenery: &self.scenery,
            timeline: self.timeline(),
            roaming: &|piece| self.pose(piece),
        })
    }

    /// The ground that bears the player, in tuned pixels.
    pub(crate) fn footing(&self) -> Option<Ground> {
        self.physics.motion().footing()
    }

    /// The moves that the player still has in the air.
    pub(crate) fn reserves(&self) -> Reserves {
        self.physics.controller().reserves(&self.played)
    }

    pub(crate) fn inspect(&self) -> Inspection {
        self.physics.inspect().scaled(self.scenery.scale)
    }
}
