//! Controller, rules and replays: one fixed tick from [`Input`] to the next state.
#![allow(unused_variables)]

use std::sync::Arc;

use crate::geometry::{Point, Rect, Vector};
use crate::map::Level;
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// The length of a tick, in seconds.
pub const TICK: f64 = 1.0 / 60.0;

/// The buttons held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
}

/// Which physics moves the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Backend {
    #[default]
    Engine,
    Stepper,
    Tutorial,
}

impl Backend {
    pub(crate) const ALL: [Self; 3] = [Self::Engine, Self::Stepper, Self::Tutorial];
    /// Its name for `--physics`. `Display` and `FromStr` use it too.
    pub fn name(self) -> &'static str {
        todo!()
    }
}

/// What the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum State {
    Stand,
    Walk,
    Air,
    Climb,
    Dead,
    Won,
}

/// The player after a tick, in map pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The middle of the soles.
    pub position: Point,
    /// In map pixels a second.
    pub velocity: Vector,
    /// Whether the player has walkable ground underfoot.
    pub on_ground: bool,
    /// What the player is doing.
    pub state: State,
    /// The body's width and height.
    pub size: Vector,
    /// Whether the last direction held was left.
    pub faces_left: bool,
    /// Whether the player is walking into a wall or a crate.
    pub pushing: bool,
    /// The ground's unit normal and the point of it nearest the feet, while on the ground.
    pub(crate) ground: Option<(Vector, Point)>,
}

/// Something that happened during a tick. A `thing` is an index into [`Level::things`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    Jumped,
    Landed {
        speed: f64,
    },
    Bounced {
        speed: f64,
    },
    Died,
    Respawned,
    Coin {
        thing: usize,
    },
    Checkpoint {
        thing: usize,
    },
    Won,
    /// The player began to touch one of `Level::objects`.
    Entered {
        object: usize,
    },
}

/// One rigid part of a mover, crate, seesaw, swing or bridge, where it is now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// An index into [`Level::things`]. A bridge has a piece for each plank.
    pub thing: usize,
    /// The rectangle that it fills in the map.
    pub rest: Rect,
    /// Takes a point from where the map puts it to where it is now.
    pub motion: nalgebra::Isometry2<f64>,
    /// The ropes that it hangs from, each from its anchor to the piece.
    pub ropes: Vec<[Point; 2]>,
}

/// What the physics sees, for the overlay.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inspection {
    /// Closed outlines of the body's colliders.
    pub body: Vec<Vec<Point>>,
    /// The closed outline of the ground sensor or probe.
    pub sensor: Vec<Point>,
    pub contacts: Vec<Contact>,
    /// The feet's friction, on the backends that have one.
    pub friction: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub point: Point,
    pub normal: Vector,
    /// The combined friction in use at this contact.
    pub friction: f64,
}

/// Something done to a game between two ticks. Replays record these.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Swap the backend, keeping position and velocity.
    Physics(Backend),
    Tuning(Box<Tuning>),
    /// Die now, and so go back to the last checkpoint with the crates put back.
    Retry,
}

/// The whole state of a game: a value that is cheap to clone, `Send` and `Sync`.
#[derive(Clone)]
pub struct Game {}

#[allow(missing_docs)]
impl Game {
    pub fn new(level: Arc<Level>, tuning: Tuning, backend: Backend) -> Self {
        todo!()
    }
    /// Moves the start, and the player with it, as `--spawn` does.
    pub fn spawn_at(&mut self, soles: Point) {
        todo!()
    }
    pub fn step(&mut self, input: Input) {
        todo!()
    }
    pub fn player(&self) -> Player {
        todo!()
    }
    /// What happened during the last tick.
    pub fn events(&self) -> &[Event] {
        todo!()
    }
    pub fn tick(&self) -> u64 {
        todo!()
    }
    pub fn level(&self) -> &Arc<Level> {
        todo!()
    }
    /// Merged on first use, and shared by clones.
    pub fn terrain(&self) -> &Terrain {
        todo!()
    }
    pub fn tuning(&self) -> &Tuning {
        todo!()
    }
    pub fn backend(&self) -> Backend {
        todo!()
    }
    pub fn pieces(&self) -> Vec<Piece> {
        todo!()
    }
    /// Whether this coin has been picked up, or this checkpoint touched.
    pub fn is_taken(&self, thing: usize) -> bool {
        todo!()
    }
    pub fn coins(&self) -> usize {
        todo!()
    }
    pub fn deaths(&self) -> u32 {
        todo!()
    }
    /// The sign that the player stands at.
    pub fn sign(&self) -> Option<usize> {
        todo!()
    }
    pub fn state_hash(&self) -> u64 {
        todo!()
    }
    /// What the player should be told: no spawn, or crates that stand still on the stepper.
    pub(crate) fn notices(&self) -> Vec<String> {
        todo!()
    }
    pub(crate) fn apply(&mut self, change: &Change) {
        todo!()
    }
    /// Swaps in an edited level. The player stays, or moves to the nearest free spot.
    pub(crate) fn reload(&mut self, level: Arc<Level>) {
        todo!()
    }
    /// Takes over the other game's state, keeping this one's backend. Cheap: the static worlds are shared.
    pub(crate) fn rejoin(&mut self, other: &Game) {
        todo!()
    }
    /// Whether a body with its soles here would be inside solid terrain.
    pub(crate) fn is_in_rock(&self, soles: Point) -> bool {
        todo!()
    }
    pub(crate) fn inspect(&self) -> Inspection {
        todo!()
    }
}

/// Inputs, and what a recording adds to play them back. `Display` writes it and `FromStr` reads it.
#[derive(Clone, Debug, Default)]
pub struct Replay {}

impl Replay {
    /// An empty recording of a game that has not ticked yet: its map, physics, tuning and start.
    pub(crate) fn of(game: &Game) -> Self {
        todo!()
    }
    /// Steps the game and records the tick.
    pub(crate) fn step(&mut self, game: &mut Game, input: Input) {
        todo!()
    }
    /// Applies the change to the game and records it.
    pub(crate) fn apply(&mut self, game: &mut Game, change: Change) {
        todo!()
    }
    /// Forgets all after this tick, for a rewind.
    pub(crate) fn truncate(&mut self, tick: u64) {
        todo!()
    }
    /// Writes the file atomically.
    pub(crate) fn save(&self, path: &std::path::Path) -> std::io::Result<()> {
        todo!()
    }
    pub(crate) fn playback(self) -> Playback {
        todo!()
    }
}

/// A replay being played. Cheap to clone.
#[derive(Clone)]
pub(crate) struct Playback {}

impl Playback {
    /// Applies the changes that are due and steps the game. Gives the input, or `None` at the end.
    pub fn step(&mut self, game: &mut Game) -> Option<Input> {
        todo!()
    }
    /// A message that names the tick at which the game first differed from the recording.
    pub fn difference(&self) -> Option<String> {
        todo!()
    }
}
