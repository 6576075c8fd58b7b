//! Plays a scene on one backend and keeps what the player did.

use std::ops::Index;
use std::sync::Arc;

use crate::game::{Backend, Game, Input, Replay};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Level, Role};
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// Inputs that we wrote ourselves, with `;` between lines.
pub(super) fn replay(inputs: &str) -> Replay {
    let replay = inputs.replace(';', "\n").parse();
    replay.expect("a scene's inputs are well formed")
}

/// A restless player's buttons: each choice is held for up to a third of a second.
pub(super) fn random_inputs(seed: u64) -> impl Iterator<Item = Input> {
    let mut random = fastrand::Rng::with_seed(seed);
    // `action` has its own numbers, so that the other buttons are what the golden hashes were made with.
    let mut actions = fastrand::Rng::with_seed(!seed);
    let holds = std::iter::repeat_with(move || {
        let (way, height) = (random.u32(..5), random.u32(..8));
        let input = Input {
            attack: false,
            left: way < 2,
            right: way > 2,
            up: height == 0,
            down: height == 1,
            jump: random.u32(..5) < 2,
            action: actions.u32(..3) == 0,
        };
        std::iter::repeat_n(input, random.u32(1..=20) as usize)
    });
    holds.flatten()
}

/// The player after a tick, in a sketch's own pixels whatever the level's scale and place.
#[derive(Clone, Copy, Debug)]
pub(super) struct TracePoint {
    pub x: f64,
    pub y: f64,
    pub on_ground: bool,
}

/// The start, and then a frame for each tick.
pub(super) struct Trace(pub Vec<TracePoint>);

impl Index<usize> for Trace {
    type Output = TracePoint;

    fn index(&self, tick: usize) -> &TracePoint {
        &self.0[tick]
    }
}

impl Trace {
    pub fn last(&self) -> TracePoint {
        self.0[self.0.len() - 1]
    }

    pub fn most(&self, of: impl Fn(&TracePoint) -> f64) -> f64 {
        most(self.0.iter().map(of))
    }

    /// How far above its start the player got.
    pub fn height(&self) -> f64 {
        self.most(|frame| self[0].y - frame.y)
    }

    /// How many ticks, from `from` on, pass the test `like`.
    pub fn count(&self, from: usize, like: impl Fn(&TracePoint) -> bool) -> f64 {
        self.0.iter().skip(from).filter(|frame| like(frame)).count() as f64
    }

    pub fn ticks_airborne(&self) -> f64 {
        self.count(1, |frame| !frame.on_ground)
    }

    /// The first tick that passes the test `like`, or one past the last tick if none does.
    pub fn first(&self, like: impl Fn(&TracePoint) -> bool) -> f64 {
        self.0.iter().position(like).unwrap_or(self.0.len()) as f64
    }

    /// How far apart two runs are at each tick.
    pub fn gaps(&self, other: &Self) -> impl Iterator<Item = f64> {
        let pairs = self.0.iter().zip(&other.0);
        pairs.map(|(a, b)| Vector::new(a.x - b.x, a.y - b.y).norm())
    }
}

/// The greatest figure, and at least 0.
pub(super) fn most(figures: impl IntoIterator<Item = f64>) -> f64 {
    figures.into_iter().fold(0.0, f64::max)
}

/// A game at its start, to be played from there any number of times.
#[derive(Clone)]
pub(super) struct SceneRunner {
    pub game: Game,
    pub inputs: &'static str,
    swap: Option<PhysicsSwap>,
}

/// Puts someone else's physics in the place of a game's own.
type PhysicsSwap = Arc<dyn Fn(&mut Game) + Send + Sync>;

impl SceneRunner {
    pub fn new(level: Arc<Level>, backend: Backend, tuning: Tuning, inputs: &'static str) -> Self {
        Self {
            game: Game::new(level, tuning, backend),
            inputs,
            swap: None,
        }
    }

    pub fn with_swap(mut self, swap: Option<PhysicsSwap>) -> Self {
        swap.iter().for_each(|fit| fit(&mut self.game));
        Self { swap, ..self }
    }

    pub fn tuning(&self) -> Tuning {
        *self.game.tuning()
    }

    /// The same scene with another backend or tuning.
    pub fn with(&self, backend: Backend, tuning: Tuning) -> Self {
        let swap = self.swap.clone().filter(|_| backend == self.game.backend());
        Self::new(self.game.level().clone(), backend, tuning, self.inputs).with_swap(swap)
    }

    /// The same scene on the stepper, with the assists that this backend has. The tutorial has none.
    pub fn stepper(&self) -> Self {
        let mut tuning = self.game.backend().plays(self.tuning());
        tuning.round_feet = self.tuning().round_feet;
        self.with(Backend::Stepper, tuning)
    }

    /// The same scene with the player starting here.
    pub fn at(&self, x: f64, y: f64) -> Self {
        let (mut runner, level) = (self.clone(), self.game.level());
        runner
            .game
            .spawn_at(level.bounds().min + Vector::new(x, y) * level.scale());
        runner
    }

    /// A point of a game's map in the sketch's own pixels.
    pub fn local(game: &Game, point: Point) -> Point {
        Point::from((point - game.level().bounds().min) / game.level().scale())
    }

    /// How far the stepper runs in so many ticks, from rest, on level ground with nothing in the way.
    pub fn free_run(&self, ticks: u32) -> f64 {
        let floor = Rect::new(0.0, 64.0, 64.0 * 4000.0, 64.0);
        let field = Sketch::new(&format!("P{}\n.", ".".repeat(3999))).block(Role::Solid, floor);
        let runner = Self::new(field.level(), Backend::Stepper, self.tuning(), "");
        let run = runner.play(&format!("{ticks} right"));
        run.last().x - run[0].x
    }

    /// Plays the scene's own run.
    pub fn show(&self) -> Trace {
        self.play(self.inputs)
    }

    pub fn play(&self, inputs: &str) -> Trace {
        Trace(self.watch(inputs, frame))
    }

    pub fn feed(&self, inputs: impl Iterator<Item = Input>) -> Trace {
        let mut game = self.game.clone();
        let start = frame(&game);
        let frames = inputs.map(|input| {
            game.step(input);
            frame(&game)
        });
        Trace(std::iter::once(start).chain(frames).collect())
    }

    /// Plays the scene's own run, and keeps what `see` makes of the start and of each tick.
    pub fn watch_show<T>(&self, see: impl FnMut(&Game) -> T) -> Vec<T> {
        self.watch(self.inputs, see)
    }

    pub fn watch<T>(&self, inputs: &str, mut see: impl FnMut(&Game) -> T) -> Vec<T> {
        let (mut game, mut playback) = (self.game.clone(), replay(inputs).playback());
        let mut seen = vec![see(&game)];
        while playback.step(&mut game).is_some() {
            seen.push(see(&game));
        }
        seen
    }
}

fn frame(game: &Game) -> TracePoint {
    let player = game.player();
    let at = SceneRunner::local(game, player.position);
    TracePoint {
        x: at.x,
        y: at.y,
        on_ground: player.on_ground,
    }
}
