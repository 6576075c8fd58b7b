//! A level being played: one fixed tick from [`Input`] to the next state.

mod atlas;
mod backend;
mod blows;
mod carry_over;
mod checkpoint;
mod command;
mod cues;
mod digging;
mod gains;
mod harm;
mod health;
mod log;
mod makers;
#[cfg(any(test, feature = "window"))]
mod progress;
mod replay;
mod report;
mod rooms;
mod rules;
mod shots;
mod survey;
mod switches;
mod takeover;
mod talk;
#[cfg(test)]
mod tests;
mod view;
mod what_if;

use std::collections::BTreeMap;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

pub(crate) use crate::controller::Reserves;
pub use crate::controller::{Input, Maneuver, State, TICK};
pub use crate::names::UnknownName;
pub use crate::physics::Entity;
pub(crate) use crate::physics::{Inspection, PieceId, Pose};
pub use backend::Backend;
pub(crate) use command::Command;
#[cfg(any(test, feature = "window"))]
pub(crate) use progress::LevelProgress;
pub use replay::{Playback, Replay, ReplayError};
pub(crate) use replay::{ReplayHeader, parse_player_scale, parse_point};
pub use report::{Event, Gain, Happening, Hit, Piece, Player, Shot, Talk};
pub(crate) use rooms::WayOut;
pub(crate) use survey::PieceView;

use crate::body::BodyShape;
use crate::geometry::{Point, Rect};
use crate::map::{Fill, Level};
use crate::physics::{EntitySet, LevelState, Physics, Snapshot};
use crate::tuning::Tuning;
use atlas::{Atlas, Room};
use checkpoint::Checkpoint;
use cues::Load;
use gains::Held;
use harm::Wounds;
use health::Health;
use log::Log;
use rooms::{ParkedRooms, Passage};
use shots::Flight;
use switches::Switches;

/// How long enemies do no harm after a respawn, in seconds.
const GRACE: f64 = 1.0;

/// What commands have put in cells, by layer, column and row, to be put there again after a reload.
type Fills = RedBlackTreeMapSync<(usize, (i32, i32)), Arc<Fill>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Alive,
    Dead { ticks_left: u32 },
    Won,
}

/// The whole state of a game.
///
/// A game is a value. A clone shares the level and its colliders, so cloning is cheap whatever the
/// map's size. Given the same input, a game and its clone stay bit-identical.
#[derive(Clone)]
pub struct Game {
    /// As the user gave it.
    tuning: Tuning,
    /// As the backend plays it.
    played: Tuning,
    backend: Backend,
    /// It holds the level's state: the terrain, and which entities are there and where.
    physics: Box<dyn Physics>,
    switches: Switches,
    wounds: Arc<BTreeMap<Entity, Wounds>>,
    fills: Fills,

    atlas: Arc<Atlas>,
    /// The room that the player is in, and the others that they have been in.
    room: Arc<Room>,
    parked: ParkedRooms,
    passage: Passage,

    life: Life,
    health: Health,
    gains: Vec<Held>,
    /// Whether `gains` has changed in this tick.
    has_new_tuning: bool,
    shots: Vec<Flight>,
    /// The first tick in which the player can shoot again.
    next_shot: u64,
    /// Who is talking, and the page that they are at.
    talk: Option<(Entity, usize)>,
    /// The buttons of the last tick, and those of them that a talk has used up.
    held: Input,
    spent: Input,
    coins: usize,
    deaths: u32,
    checkpoint: Arc<Checkpoint>,
    /// The checkpoints that have been touched.
    reached: EntitySet,
    /// The start that the user chose over the map's, in map pixels.
    chosen_spawn: Option<Point>,
    /// Enemies do no harm before this tick, so that one at a checkpoint cannot kill for ever.
    safe_until: u64,
    /// Whether the player has asked to go back to the checkpoint.
    giving_up: bool,
    /// Whether the next respawn puts every crate back. It does after a reset, or a retry just after
    /// a respawn.
    is_afresh: bool,
    /// Whether only a fall or a crush can kill them.
    is_spared: bool,
    /// The ticks that a playtest has cut from each lever's and gain's time.
    lateness: u32,

    /// The objects with no role that the player touched in the last tick.
    inside: Vec<usize>,
    /// Whether the player was in water, and in wind.
    immersed: [bool; 2],
    log: Log,
    /// The commands given from outside since the last tick, for a recording to collect.
    commands: Vec<Command>,
}

/// A time in whole ticks.
pub(crate) fn ticks(seconds: f64) -> u32 {
    (seconds / TICK).round() as u32
}

impl Game {
    /// A game at tick 0, with the player at the level's spawn, or else on its leftmost ground.
    pub fn new(level: Arc<Level>, tuning: Tuning, backend: Backend) -> Self {
        Self::start(Atlas::new(level), tuning, backend)
    }

    /// This game from its start, on any backend, without preparing the level again.
    pub(crate) fn restarted_on(&self, backend: Backend) -> Self {
        let mut game = Self::start(self.atlas.clone(), self.tuning, backend);
        if let Some(soles) = self.chosen_spawn {
            game.spawn_at(soles);
        }
        game
    }

    fn start(atlas: Arc<Atlas>, tuning: Tuning, backend: Backend) -> Self {
        let (played, prepared) = (backend.plays(tuning), atlas.first.prepared.clone());
        let start = Snapshot::start(LevelState::new(prepared), &played, None);
        Self {
            physics: backend.build(&played, &start.with_room_for(backend.shape(&played))),
            switches: Switches::default(),
            wounds: Arc::default(),
            fills: RedBlackTreeMapSync::default(),
            life: Life::Alive,
            health: Health::default(),
            gains: Vec::new(),
            has_new_tuning: false,
            shots: Vec::new(),
            next_shot: 0,
            talk: None,
            held: Input::default(),
            spent: Input::default(),
            coins: 0,
            deaths: 0,
            checkpoint: Arc::default(),
            reached: EntitySet::default(),
            chosen_spawn: None,
            safe_until: 0,
            giving_up: false,
            is_afresh: false,
            is_spared: false,
            lateness: 0,
            inside: Vec::new(),
            immersed: [false; 2],
            log: Log::default(),
            commands: Vec::new(),
            room: atlas.first.clone(),
            parked: Arc::default(),
            passage: Passage::default(),
            atlas,
            tuning,
            played,
            backend,
        }
    }

    /// Moves the start to a point in the first room, in map pixels, and the player with it, as `--spawn` does.
    ///
    /// It forgets the checkpoint and puts the crates back; [`teleport`](Self::teleport) does neither.
    /// A point in rock gives the nearest free spot. One that is not finite is ignored.
    pub fn spawn_at(&mut self, soles: Point) {
        if self.is_in_range(soles) {
            (self.chosen_spawn, self.checkpoint) = (Some(soles), Arc::default());
            self.respawn(false);
        }
    }

    /// Plays one tick.
    pub fn step(&mut self, input: Input) {
        self.log.start_tick();
        self.commands.clear();
        self.take_the_way_out();
        match &mut self.life {
            Life::Alive => self.play(input),
            Life::Dead { ticks_left: 0 | 1 } => self.come_back(input),
            Life::Dead { ticks_left } => {
                *ticks_left -= 1;
                self.play_on_alone();
            }
            Life::Won => self.play_on_alone(),
        }
        self.follow_gains();
        self.settle();
        self.log.end_tick();
    }

    fn play(&mut self, input: Input) {
        let (before, mut moves) = (*self.physics.motion(), Vec::new());
        let presses_up = input.up && !self.held.up && self.talk.is_none();
        let input = self.converse(input);
        let steering = self.unless_stunned(input);
        let held = self.state().grip.map(|it| it.rope);
        self.physics.step(Some(steering), &mut moves);
        if let Some(rope) = self
            .state()
            .grip
            .map(|it| it.rope)
            .filter(|it| Some(*it) != held)
        {
            self.tell_of(rope, |thing| Event::Caught { thing });
        }
        self.state_mut().fly();
        for event in moves {
            self.tell(Event::of(event.scaled(self.level().scale())));
        }
        self.shoot(input);
        let is_fatal = self.meet_things(before.position, before.velocity);
        let motion = *self.physics.motion();
        self.let_things_react(Some(Load::character(
            self.body(),
            motion.footing().is_some(),
        )));
        self.is_afresh = self.giving_up && (self.is_afresh || self.tick() < self.safe_until);
        if is_fatal || motion.crushed || std::mem::take(&mut self.giving_up) {
            self.die();
        } else if self.life == Life::Alive {
            self.look_for_a_way_out(presses_up);
        }
    }

    /// A tick in which the player is dead or has won.
    fn play_on_alone(&mut self) {
        self.physics.step(None, &mut Vec::new());
        self.state_mut().fly();
        self.let_things_react(None);
    }

    /// The tick of a respawn.
    fn come_back(&mut self, input: Input) {
        self.state_mut().tick += 1;
        self.respawn(self.is_afresh);
        // A button that is held through a respawn is no press.
        self.physics.controller_mut().keep_holding(input);
        self.held = input;
        self.give_grace();
        self.tell(Event::Respawned);
    }

    fn give_grace(&mut self) {
        self.safe_until = self.tick() + u64::from(ticks(GRACE));
    }

    /// Wakes what the player has come near, and brings the physics into line with the level.
    fn settle(&mut self) {
        let body = self.body();
        self.state_mut().quarry = (self.life == Life::Alive).then(|| body.centre());
        self.state_mut().follow(body);
        self.physics.catch_up();
    }

    /// The body's shape on this backend, in tuned pixels.
    pub(crate) fn shape(&self) -> BodyShape {
        self.backend.shape(&self.played)
    }

    /// The box around the player, in tuned pixels.
    fn body(&self) -> Rect {
        self.shape().bounds(self.physics.motion().position)
    }

    pub(crate) fn state(&self) -> &LevelState {
        self.physics.state()
    }

    fn state_mut(&mut self) -> &mut LevelState {
        self.physics.state_mut()
    }

    /// Logs an event of the player's.
    fn tell(&mut self, event: Event) {
        self.tell_at(event, None, self.body().scaled(self.level().scale()));
    }

    /// Logs an event of a thing's, which is given that thing's index.
    fn tell_of(&mut self, entity: Entity, event: impl FnOnce(usize) -> Event) {
        if let Some(thing) = self.state().thing(entity) {
            let place = self.state().bounds(entity).scaled(self.level().scale());
            self.tell_at(event(thing), Some(entity), place);
        }
    }

    fn tell_at(&mut self, event: Event, entity: Option<Entity>, place: Rect) {
        self.log.add(Happening {
            event,
            entity,
            place,
        });
    }

    /// Runs `act` and discards its events. It is for changes that only restore an earlier state.
    fn silently(&mut self, act: impl FnOnce(&mut Self)) {
        let log = std::mem::take(&mut self.log);
        act(self);
        self.log = log;
    }
}
