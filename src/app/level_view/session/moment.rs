//! All that a rewind brings back: the game, its ghost, their trails and the replay's place.

use std::collections::VecDeque;

use crate::game::{Backend, Command, Event, Game, Input, Playback, Player, State};
use crate::geometry::{Point, Rect, Vector};
use crate::physics::Filing;

/// The ticks that trails and plots show: three seconds.
pub(crate) const TRAIL: usize = 180;
/// What a rigid body adds to a copy of a game, with its collider, in bytes.
const BODY_BYTES: usize = 900;
/// About how far from the player a platform has a body, in pixels of the tuning.
const PLATFORM_REACH: f64 = 512.0;

/// One tick of one player's trail.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub position: Point,
    pub velocity: Vector,
    /// The physics that played it, whatever has been swapped in since.
    pub backend: Backend,
    /// Whether the player came here from the sample before, and was not moved or respawned.
    pub joined: bool,
}

impl Sample {
    fn of(game: &Game, moved: bool) -> Self {
        let Player {
            position, velocity, ..
        } = game.player();
        Self {
            position,
            velocity,
            backend: game.backend(),
            joined: !moved
                && !(game.events().iter())
                    .any(|it| matches!(it, Event::Respawned | Event::WentThrough | Event::Crossed)),
        }
    }
}

/// Another backend, playing the same input.
#[derive(Clone)]
pub(crate) struct Ghost {
    pub game: Game,
    /// Whether it never rejoins the player.
    pub free: bool,
    /// How far from the player it was when it last rejoined, in map pixels.
    pub last_gap: Option<f64>,
    /// Whether it has been put on the player since the last tick was played.
    moved: bool,
}

impl Ghost {
    /// A ghost that starts from where the game is.
    pub fn new(game: &Game, backend: Backend, free: bool) -> Self {
        let mut game = game.clone();
        game.apply(&Command::Physics(backend));
        Self {
            game,
            free,
            last_gap: None,
            moved: true,
        }
    }

    /// How far it is from the player, in map pixels.
    pub fn gap(&self, game: &Game) -> f64 {
        (self.game.player().position - game.player().position).norm()
    }

    fn step(&mut self, game: &Game, input: Input) -> Sample {
        self.game.step(input);
        let sample = Sample::of(&self.game, self.moved);
        let lands = |event: &Event| matches!(event, Event::Landed { .. } | Event::Respawned);
        self.moved = !self.free && game.events().iter().any(lands);
        if self.moved {
            self.last_gap = Some(self.gap(game));
            self.game.rejoin(game);
        }
        sample
    }
}

#[derive(Clone)]
pub(crate) struct Moment {
    pub game: Game,
    pub ghost: Option<Ghost>,
    /// The replay that has the controls.
    pub playback: Option<Playback>,
    /// The player and the ghost at the last ticks, oldest first.
    pub trail: VecDeque<(Sample, Option<Sample>)>,
}

impl Moment {
    /// Passes on to the ghost a change that the game has taken. If the player has swapped to
    /// the ghost's backend, the ghost takes the player's `former` one.
    pub(super) fn echo(&mut self, change: &Command, former: Backend) {
        let Some(ghost) = &mut self.ghost else { return };
        match *change {
            Command::Physics(backend) if backend == ghost.game.backend() => {
                ghost.game.apply(&Command::Physics(former));
            }
            Command::Physics(_) => {}
            _ => ghost.game.apply(change),
        }
    }

    /// Brings the rest up to a tick that the game has played.
    pub(super) fn catch_up(&mut self, input: Input) {
        if let Some(playback) = &mut self.playback {
            playback.verify(&self.game);
        }
        let ghost = (self.ghost.as_mut()).map(|ghost| ghost.step(&self.game, input));
        if self.trail.len() == TRAIL {
            self.trail.pop_front();
        }
        self.trail.push_back((Sample::of(&self.game, false), ghost));
    }

    /// About how much memory a clone takes.
    pub(super) fn bytes(&self) -> usize {
        let ghost = self.ghost.as_ref().map_or(0, |ghost| bodies(&ghost.game));
        (bodies(&self.game) + ghost) * BODY_BYTES + size_of::<Sample>() * 2 * TRAIL
    }

    pub fn is_won(&self) -> bool {
        self.game.player().state == State::Won
    }
}

/// Merged terrain is shared by every clone. Without merging, each shape is a body of its own.
/// Far things have none.
fn bodies(game: &Game) -> usize {
    let is_shared = match game.backend() {
        Backend::Engine => game.tuning().merge,
        Backend::Stepper => true,
        Backend::Tutorial => false,
    };
    let terrain = match is_shared {
        true => 0,
        false => game.level().placed_shapes().count(),
    };
    let state = game.state();
    let soles = game.player().position / game.level().scale();
    let near = Rect::new(soles.x, soles.y, 0.0, 0.0).grown(PLATFORM_REACH);
    terrain + state.roamers.awake.len() + state.present(Filing::Blocking, near).count()
}
