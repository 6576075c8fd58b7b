//! Controller, rules and replays: one fixed tick from [`Input`] to the next state.

mod assists;
mod backend;
mod change;
mod controller;
mod input;
mod ladder;
mod replay;
mod report;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

pub(crate) use crate::physics::Inspection;
pub use crate::physics::TICK;
pub use backend::Backend;
pub(crate) use change::Change;
pub use input::{Input, UnknownName};
pub(crate) use replay::parse_point;
pub use replay::{Playback, Replay, ReplayError};
pub use report::{Event, Piece, Player, State};

use crate::geometry::{Point, Vector};
use crate::map::Level;
use crate::physics::{self, Physics, Scenery, Snapshot};
use crate::tuning::Tuning;
use controller::{Controller, View};
use rules::{Life, Rules};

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
    physics: Physics,
    controller: Controller,
    rules: Rules,
    events: Vec<Event>,
    tick: u64,
    /// The start that the user chose over the map's, in map pixels.
    chosen_spawn: Option<Point>,
    /// Whether the player has asked to go back to the checkpoint.
    giving_up: bool,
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
        let start = fresh_start(&scenery, &played, backend, None, 0);
        Self {
            physics: backend.build(&scenery, &played, &start),
            controller: Controller::default(),
            rules: Rules::new(&scenery.level),
            events: Vec::new(),
            tick: 0,
            chosen_spawn: None,
            giving_up: false,
            scenery,
            tuning,
            played,
            backend,
        }
    }

    /// Moves the start to a point in map pixels, and the player with it, as `--spawn` does.
    ///
    /// A point in rock gives the nearest free spot. One that is not finite is ignored.
    pub fn spawn_at(&mut self, soles: Point) {
        if self.is_in_range(soles) {
            self.chosen_spawn = Some(soles);
            self.rules.checkpoint = None;
            self.respawn();
        }
    }

    /// Plays one tick.
    pub fn step(&mut self, input: Input) {
        self.tick += 1;
        self.events.clear();
        match self.rules.life {
            Life::Alive => self.play(input),
            Life::Dead { ticks_left: 0 | 1 } => {
                self.respawn();
                self.events.push(Event::Respawned);
            }
            Life::Dead { ticks_left } => {
                self.rules.life = Life::Dead {
                    ticks_left: ticks_left - 1,
                };
                self.physics.step(None);
            }
            Life::Won => self.physics.step(None),
        }
    }

    fn play(&mut self, input: Input) {
        let view = View {
            physics: &self.physics,
            cells: &self.scenery.cells,
            tuning: &self.played,
        };
        let before = self.played.body_at(self.physics.motion().position);
        let intent = self.controller.decide(input, &view, &mut self.events);
        self.physics.step(Some(&intent));
        let motion = self.physics.motion();
        self.controller.observe(&intent, motion, &mut self.events);

        let now = self.played.body_at(motion.position);
        // A body that moves more than its own size in a tick must not jump over what it touches.
        let body = if now.touches(before) {
            now
        } else {
            now.union(before)
        };
        let is_fatal = self.rules.touch(&self.scenery, body, &mut self.events);
        if is_fatal || motion.crushed || std::mem::take(&mut self.giving_up) {
            self.rules
                .kill(ticks(self.played.respawn_time), &mut self.events);
        }
        for event in &mut self.events {
            if let Event::Landed { speed } | Event::Bounced { speed } = event {
                *speed *= self.scenery.scale;
            }
        }
    }

    /// Back to the last checkpoint, with every crate where the map puts it.
    fn respawn(&mut self) {
        let things = self.scenery.level.things();
        let checkpoint = self
            .rules
            .checkpoint
            .map(|thing| things[thing].bounds.foot());
        let place = checkpoint.or(self.chosen_spawn);
        let start = fresh_start(&self.scenery, &self.played, self.backend, place, self.tick);
        self.physics.restore(&start);
        self.controller = Controller::default();
        self.rules.life = Life::Alive;
        self.giving_up = false;
    }
}

/// The player at rest at `place` or the level's start, and every part as the map puts it.
fn fresh_start(
    scenery: &Scenery,
    tuning: &Tuning,
    backend: Backend,
    place: Option<Point>,
    tick: u64,
) -> Snapshot {
    let soles = match place.or(scenery.level.spawn()) {
        Some(soles) => soles / scenery.scale,
        None => physics::leftmost_ground(scenery, tuning),
    };
    Snapshot {
        tick,
        position: backend
            .outline(tuning)
            .nearest_free(scenery, tuning, soles, tick),
        velocity: Vector::zeros(),
        poses: scenery.first_poses(),
    }
}
