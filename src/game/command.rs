//! The commands: the only way that a game changes, other than by its physics. The rules, replays
//! and programs all give the same ones.

use std::sync::Arc;

use super::{Backend, Entity, Game, Life};
use crate::geometry::{Point, Vector};
use crate::map::{Fill, MapError, Property, limits};
use crate::physics::{MOST_MADE, Made};
use crate::tuning::Tuning;

/// Lengths and speeds are map pixels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Swap the backend, keeping position and velocity.
    Physics(Backend),
    Tuning(Box<Tuning>),
    /// Die in the next tick, and so go back to the last checkpoint with the crates as they were then.
    Retry,
    /// Like `Retry`, but puts every crate back where the map has it.
    Reset,
    /// Whether enemies and hazards leave the player unharmed.
    Spare(bool),
    Push(Vector),
    Teleport(Point),
    /// As through a door with this `to`.
    Enter(String),
    Make {
        thing: usize,
        middle: Point,
        velocity: Vector,
    },
    Remove(Entity),
    Hurt(Entity),
    Switch(Entity, bool),
    SetCell {
        layer: usize,
        cell: (i32, i32),
        fill: Arc<Fill>,
    },
}

/// These act at once, between ticks, and [`Replay::step`](super::Replay::step) records them. Their
/// events are among those of the next tick.
///
/// A method that takes an [`Entity`] also accepts an index into the level's things. An entity that
/// does not exist is ignored.
impl Game {
    /// The most things that can have been [made](Self::make) and still be there.
    pub const MOST_MADE: usize = MOST_MADE;

    /// Adds to the player's velocity in the next tick, in map pixels a second.
    ///
    /// The speed is kept in the air until something stops the body or the player steers
    /// against it. A velocity that is not finite is ignored.
    pub fn push(&mut self, velocity: Vector) {
        if velocity.iter().all(|speed| speed.is_finite()) {
            self.apply(&Command::Push(velocity));
        }
    }

    /// Moves the player's soles to a point in map pixels, and changes nothing else.
    ///
    /// A point in rock gives the nearest free spot. One that is not finite is ignored, and so
    /// is a teleport of a player who is dead or has won.
    pub fn teleport(&mut self, soles: Point) {
        if self.is_in_range(soles) {
            self.apply(&Command::Teleport(soles));
        }
    }

    /// Sends the player through an imaginary door in this room, whose `to` property is `to`. It
    /// takes effect at the start of the next tick.
    ///
    /// If it leads nowhere they stay, and [`door_fault`](Self::door_fault) says why.
    pub fn enter(&mut self, to: &str) {
        self.apply(&Command::Enter(to.to_owned()));
    }

    /// Kills the player in the next tick. They come back at the last checkpoint.
    pub fn kill(&mut self) {
        self.apply(&Command::Retry);
    }

    /// Plays on with another tuning.
    pub fn retune(&mut self, tuning: Tuning) {
        self.apply(&Command::Tuning(Box::new(tuning)));
    }

    /// Plays on with another backend, from the same position and velocity.
    pub fn swap_backend(&mut self, backend: Backend) {
        self.apply(&Command::Physics(backend));
    }

    /// Makes a copy of one of the level's things, with its middle at a point in map pixels.
    ///
    /// A crate or an enemy is thrown with `velocity`, and then moves normally. Any other copy keeps
    /// that velocity, and vanishes when it hits a solid. Returns `None` if `thing` does not exist,
    /// if the point is far outside the map, or if [`MOST_MADE`](Self::MOST_MADE) copies exist
    /// already.
    pub fn make(&mut self, thing: usize, middle: Point, velocity: Vector) -> Option<Entity> {
        let entity = self.copy_of(thing, middle, velocity)?.entity;
        self.apply(&Command::Make {
            thing,
            middle,
            velocity,
        });
        Some(entity)
    }

    /// Takes a thing away for good. It does not count as taken, and turns nothing on.
    pub fn remove(&mut self, entity: impl Into<Entity>) {
        self.apply(&Command::Remove(entity.into()));
    }

    /// Hits an enemy or a breakable, as a stomp or a head does.
    pub fn hurt(&mut self, entity: impl Into<Entity>) {
        self.apply(&Command::Hurt(entity.into()));
    }

    /// Turns a switch on or off. Any other thing is turned on or off as a target would be: a gate
    /// opens, a mover travels, and a thing that appears is present.
    ///
    /// The setting lasts, even through a respawn, until the thing's `time` is up or a switch
    /// changes it.
    pub fn switch(&mut self, entity: impl Into<Entity>, is_on: bool) {
        self.apply(&Command::Switch(entity.into(), is_on));
    }

    /// Fills or empties a cell of a tile layer, by that layer's index and the cell's column and row.
    ///
    /// This removes any coin or other still thing that was painted in the cell. If the player is
    /// then inside rock, they move to the nearest free spot; other bodies stay where they are.
    pub fn set_cell(&mut self, layer: usize, cell: (i32, i32), fill: Fill) -> Result<(), MapError> {
        let room = MOST_MADE - self.state().all_made().len();
        self.level().painting(layer, cell, &fill, room)?;
        let fill = Arc::new(fill);
        self.apply(&Command::SetCell { layer, cell, fill });
        Ok(())
    }

    /// Carries out a command from outside the rules, and keeps it for a recording.
    pub(crate) fn apply(&mut self, command: &Command) {
        self.commands.push(command.clone());
        self.obey(command);
        self.settle();
    }

    pub(super) fn obey(&mut self, command: &Command) {
        let scale = self.level().scale();
        match *command {
            Command::Physics(backend) => {
                self.backend = backend;
                self.rebuild(self.snapshot());
            }
            Command::Tuning(ref tuning) => {
                self.tuning = **tuning;
                self.rebuild(self.snapshot());
            }
            Command::Enter(ref to) => self.passage.order = Some(Property::String(to.clone())),
            Command::Retry => self.giving_up = true,
            Command::Reset => (self.giving_up, self.is_afresh) = (true, true),
            Command::Spare(is_spared) => self.is_spared = is_spared,
            Command::Push(velocity) => self.physics.controller_mut().push(velocity / scale),
            Command::Teleport(soles) => {
                if self.life == Life::Alive && self.is_in_range(soles) {
                    self.move_player(soles / scale);
                }
            }
            Command::Make {
                thing,
                middle,
                velocity,
            } => {
                if let Some(made) = self.copy_of(thing, middle, velocity) {
                    self.state_mut().make(made);
                    self.make_way_for(made.entity);
                }
            }
            Command::Remove(entity) => self.take_away(entity),
            Command::Hurt(entity) => self.hit(entity, false),
            Command::Switch(entity, is_on) => self.set_switch(entity, is_on),
            Command::SetCell {
                layer,
                cell,
                ref fill,
            } => self.paint(layer, cell, fill),
        }
    }

    /// The copy that would be made next, if one can be.
    pub(super) fn copy_of(&self, thing: usize, middle: Point, velocity: Vector) -> Option<Made> {
        let (things, fastest) = (&self.level().things, limits::SPEED * self.level().scale());
        let is_sound =
            thing < things.len() && self.is_in_range(middle) && velocity.norm().is_finite();
        Some(Made {
            entity: self.state().next_made().filter(|_| is_sound)?,
            thing,
            shift: middle - things.bounds(thing).centre(),
            velocity: velocity.cap_magnitude(fastest),
            tick: self.tick(),
            cell: None,
            lineage: None,
        })
    }
}
