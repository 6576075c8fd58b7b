//! A level being played: one fixed tick from [`Input`] to the next state.

mod backend;
mod carry_over;
mod change;
mod checkpoint;
mod enemies;
mod loads;
mod replay;
mod report;
mod rules;
mod survey;
mod switches;
#[cfg(test)]
mod tests;
mod view;
mod zones;

use std::sync::Arc;

pub(crate) use crate::controller::Reserves;
pub use crate::controller::{Input, Maneuver, State, TICK};
pub use crate::names::UnknownName;
pub(crate) use crate::physics::{Inspection, Pose};
pub use backend::Backend;
pub(crate) use change::Change;
pub use replay::{Playback, Replay, ReplayError};
pub(crate) use replay::{ReplayHeader, parse_player_scale, parse_point};
pub use report::{Event, Hit, Piece, Player};
#[cfg(feature = "cli")]
pub(crate) use survey::PieceView;

use crate::body::BodyShape;
use crate::controller::Controller;
use crate::geometry::{Point, Vector};
use crate::map::Level;
use crate::physics::{self, LevelState, Physics, Scenery, Snapshot, Timeline};
use crate::tuning::Tuning;
use loads::Load;
use rules::{Life, Rules, TickContext};
use zones::Zones;

/// How long enemies do no harm after a respawn, in seconds.
const GRACE: f64 = 1.0;

/// The whole state of a game.
///
/// It is a value. A clone shares the level and its colliders, so it is cheap
/// whatever the map's size, and the same input takes both to the same bits.
#[derive(Clone)]
pub struct Game {
    scenery: Arc<Scenery>,
    /// As the user gave it.
    tuning: Tuning,
    /// As the backend plays it.
    played: Tuning,
    backend: Backend,
    physics: Box<dyn Physics>,
    rules: Rules,
    events: Vec<Event>,
    tick: u64,
    /// The start that the user chose over the map's, in map pixels.
    chosen_spawn: Option<Point>,
    /// Whether the player has asked to go back to the checkpoint.
    giving_up: bool,
    /// Whether they did so again just after a respawn, and so get every crate put back.
    is_afresh: bool,
    /// What has been done to it since the last tick, for a recording to pick up.
    changes: Vec<Change>,
}

/// A time in whole ticks.
pub(crate) fn ticks(seconds: f64) -> u32 {
    (seconds / TICK).round() as u32
}

impl Game {
    /// A game at tick 0, with the player at the level's spawn, or else on its leftmost ground.
    pub fn new(level: Arc<Level>, tuning: Tuning, backend: Backend) -> Self {
        Self::start(Arc::new(Scenery::new(level)), tuning, backend)
    }

    /// This game from its start, on any backend, without preparing the level again.
    pub(crate) fn restarted_on(&self, backend: Backend) -> Self {
        let mut game = Self::start(self.scenery.clone(), self.tuning, backend);
        if let Some(soles) = self.chosen_spawn {
            game.spawn_at(soles);
        }
        game
    }

    fn start(scenery: Arc<Scenery>, tuning: Tuning, backend: Backend) -> Self {
        let played = backend.plays(tuning);
        let untouched = (Timeline::new(&scenery.level, 0), scenery.first_poses());
        let start = fresh_start(&scenery, &played, backend, None, untouched);
        Self {
            physics: backend.build(&scenery, &played, &start),
            rules: Rules::new(&scenery),
            events: Vec::new(),
            tick: 0,
            chosen_spawn: None,
            giving_up: false,
            is_afresh: false,
            changes: Vec::new(),
            scenery,
            tuning,
            played,
            backend,
        }
    }

    /// Moves the start to a point in map pixels, and the player with it, as `--spawn` does.
    ///
    /// It forgets the checkpoint and puts the crates back; [`teleport`](Self::teleport) does neither.
    /// A point in rock gives the nearest free spot. One that is not finite is ignored.
    pub fn spawn_at(&mut self, soles: Point) {
        if self.is_in_range(soles) {
            self.chosen_spawn = Some(soles);
            self.rules.checkpoint = Arc::default();
            self.respawn();
        }
    }

    /// Plays one tick.
    pub fn step(&mut self, input: Input) {
        self.tick += 1;
        self.events.clear();
        self.changes.clear();
        match self.rules.life {
            Life::Alive => self.play(input),
            Life::Dead { ticks_left: 0 | 1 } => {
                self.respawn();
                // A button that is held through a respawn is no press.
                self.physics.controller_mut().keep_holding(input);
                self.rules.safe_until = self.tick + u64::from(ticks(GRACE));
                self.events.push(Event::Respawned);
            }
            Life::Dead { ticks_left } => {
                self.rules.life = Life::Dead {
                    ticks_left: ticks_left - 1,
                };
                self.play_on_alone();
            }
            Life::Won => self.play_on_alone(),
        }
    }

    fn play(&mut self, input: Input) {
        let (before, mut moves) = (self.physics.motion().position, Vec::new());
        self.physics.step(Some(input), &mut moves);
        let scale = self.scenery.scale;
        (self.events).extend(moves.into_iter().map(|it| Event::of(it.scaled(scale))));

        let (motion, shape) = (*self.physics.motion(), self.shape());
        let encounter = self.apply_rules(|rules, context| {
            let encounter = rules.touch(context, shape, [before, motion.position]);
            rules.react(
                context,
                Some(Load::character(shape.bounds(motion.position), &motion)),
            );
            encounter
        });
        if !encounter.stomped.is_empty() {
            self.physics.controller_mut().stomp();
        }
        self.is_afresh = self.giving_up && self.tick < self.rules.safe_until;
        if encounter.is_fatal || motion.crushed || std::mem::take(&mut self.giving_up) {
            self.rules
                .kill(ticks(self.played.respawn_time), &mut self.events);
        }
    }

    /// A tick in which the player is dead or has won.
    fn play_on_alone(&mut self) {
        self.physics.step(None, &mut Vec::new());
        self.apply_rules(|rules, context| rules.react(context, None));
    }

    /// Shows the rules the level as it is, and hands what they switch back to the physics.
    fn apply_rules<T>(&mut self, apply: impl FnOnce(&mut Rules, &mut TickContext) -> T) -> T {
        let (physics, mut timeline) = (&self.physics, self.physics.timeline().clone());
        let mut context = TickContext {
            state: LevelState {
                scenery: &self.scenery,
                timeline: physics.timeline(),
                roaming: &|piece| physics.pose(piece),
            },
            walkers: &physics.walkers(),
            timeline: &mut timeline,
            events: &mut self.events,
        };
        let outcome = apply(&mut self.rules, &mut context);
        *self.physics.timeline_mut() = timeline;
        outcome
    }

    /// The body's shape on this backend, in tuned pixels.
    pub(crate) fn shape(&self) -> BodyShape {
        self.backend.shape(&self.played)
    }

    /// Back to the last checkpoint, with the enemies, the ground and the crates put back.
    fn respawn(&mut self) {
        let scenery = &self.scenery;
        let kept = self.rules.checkpoint.rewind(
            &mut self.rules.switches,
            scenery,
            self.physics.timeline(),
            self.tick,
            std::mem::take(&mut self.is_afresh),
        );
        let checkpoint = self.rules.checkpoint.thing.map(|thing| {
            let piece = scenery.piece_of(thing).map(|piece| &scenery.pieces[piece]);
            let pose = piece.and_then(|piece| piece.pose_at(&kept.0, self.tick));
            let shift = pose.map_or_else(Vector::zeros, |pose| pose.shift * scenery.scale);
            scenery.level.things()[thing].bounds.foot() + shift
        });
        let place = checkpoint.or(self.chosen_spawn);
        let start = fresh_start(scenery, &self.played, self.backend, place, kept);
        self.physics.restore(&start);
        self.rules.life = Life::Alive;
        self.giving_up = false;
    }
}

/// The player at rest at `place` or the level's start, among pieces that are as given.
fn fresh_start(
    scenery: &Scenery,
    tuning: &Tuning,
    backend: Backend,
    place: Option<Point>,
    (timeline, poses): (Timeline, Vec<Pose>),
) -> Snapshot {
    let state = LevelState {
        scenery,
        timeline: &timeline,
        roaming: &|piece| poses[piece],
    };
    let soles = match place.or(scenery.level.spawn()) {
        Some(soles) => soles / scenery.scale,
        None => physics::leftmost_ground(&state, tuning),
    };
    Snapshot {
        position: state.nearest_free(backend.shape(tuning), soles),
        velocity: Vector::zeros(),
        controller: Controller::default(),
        timeline,
        poses,
    }
}
