//! Keeps all that moves on screen in step with the game, and blends it between ticks.

use macroquad::color::Color;

use super::camera::{Camera, Window};
use super::draw::{Canvas, Effects};
use super::hero::{Hero, Sprites};
use super::iris::IRIS_TIME;
use super::session::stretch_of;
use crate::app::paint::WHITE;
use crate::game::{Event, Game, Happening, Player, State, TICK};
use crate::geometry::Point;

const BEST_RUN_TINT: Color = Color::new(1.0, 1.0, 1.0, 0.38);
/// How often the hero blinks while safe from hits, a second. More than three can bring on a seizure.
const BLINKS: f64 = 3.0;

pub(super) struct Interpolation {
    pub camera: Camera,
    pub hero: Hero,
    /// The player of the other physics.
    pub ghost: Option<Hero>,
    best: Option<Hero>,
    /// How opaque the hero is, while safe from hits.
    blink: Option<f32>,
    pub effects: Effects,
    /// How far a death has shut the iris at the tick before the last and at the last, from 0 to 1.
    dying: [f64; 2],
    /// How long the player has been dead, in seconds.
    dead_for: f64,
    /// The ticks that have been shown, which go on after a win.
    ticks: u64,
}

impl Interpolation {
    /// Everything at rest where the game has it.
    pub fn new(game: &Game, window: Window) -> Self {
        Self {
            camera: Camera::new(game.level(), &game.player(), window),
            hero: Hero::new(game.player()),
            ghost: None,
            best: None,
            blink: None,
            effects: Effects::default(),
            dying: [0.0; 2],
            dead_for: 0.0,
            ticks: 0,
        }
    }

    /// Nothing glides from where it was.
    pub fn cut(&mut self, game: &Game) {
        *self = Self {
            ticks: self.ticks,
            ..Self::new(game, self.camera.window)
        };
    }

    pub fn tick(
        &mut self,
        game: &Game,
        ghost: Option<&Game>,
        happenings: &[Happening],
        calm: bool,
    ) {
        let events: &Vec<_> = &happenings.iter().map(|it| it.event).collect();
        let player = game.player();
        self.ticks += 1;
        let footfalls = self.hero.footfalls();
        self.hero.tick(player, events, calm);
        self.blink = player.is_safe.then(|| blink(self.seconds(0.0), calm));
        let footfall = self.hero.footfalls() != footfalls;
        self.effects.tick(game, happenings, footfall, calm);
        let its_events = ghost.map_or(&[][..], Game::events);
        follow(&mut self.ghost, ghost.map(Game::player), its_events, calm);

        if events.contains(&Event::Respawned) {
            self.camera = Camera::new(game.level(), &player, self.camera.window);
        }
        let shut = if player.state == State::Dead {
            self.dead_for += TICK;
            self.camera.hold();
            // It is shut two ticks before the respawn, to hide the cut.
            1.0 - (game.gained_tuning().respawn_time - self.dead_for - 2.0 * TICK) / IRIS_TIME
        } else {
            self.dead_for = 0.0;
            self.camera.follow(game.level(), &player, calm);
            0.0
        };
        self.dying = [self.dying[1], shut.clamp(0.0, 1.0)];
    }

    /// Moves the best run's figure to where that run was at the game's tick.
    pub fn race(&mut self, game: &Game, path: &[(Point, State)], calm: bool) {
        let tick = game.tick() as usize;
        let player = path.get(tick).map(|&(position, state)| {
            let velocity = (position - path[tick.saturating_sub(1)].0) / TICK;
            let position = position - stretch_of(game);
            let turned = velocity.x.abs() > 1.0 && state != State::Stand;
            let faced_left = self.best.as_ref().is_some_and(Hero::faces_left);
            Player {
                position,
                velocity,
                state,
                faces_left: if turned { velocity.x < 0.0 } else { faced_left },
                pushing: false,
                ground: None,
                ..game.player()
            }
        });
        follow(&mut self.best, player, &[], calm);
    }

    /// The time that animations have run.
    pub fn seconds(&self, blend: f64) -> f64 {
        (self.ticks as f64 + blend) * TICK
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        sprites: Option<&Sprites>,
        blend: f64,
        ghost_tint: Option<Color>,
    ) {
        let mut veiled = |figure: &Hero, tint| {
            let (middle, reach) = (figure.middle(blend), figure.reach(sprites));
            canvas.veiled(middle, reach, tint, |canvas| {
                figure.draw(canvas, sprites, blend)
            });
        };
        for (figure, tint) in [(&self.best, Some(BEST_RUN_TINT)), (&self.ghost, ghost_tint)] {
            if let (Some(figure), Some(tint)) = (figure, tint) {
                veiled(figure, tint);
            }
        }
        match self.blink {
            Some(opacity) => veiled(&self.hero, WHITE.with_alpha(opacity)),
            None => self.hero.draw(canvas, sprites, blend),
        }
    }

    /// How far a death has shut the iris, from 0 to 1.
    pub fn dying(&self, blend: f64) -> f64 {
        self.dying[0] + (self.dying[1] - self.dying[0]) * blend
    }
}

/// With reduced motion the hero is steadily faint.
fn blink(seconds: f64, calm: bool) -> f32 {
    match (seconds * BLINKS).fract() {
        _ if calm => 0.6,
        ..0.5 => 0.3,
        _ => 0.9,
    }
}

fn follow(figure: &mut Option<Hero>, player: Option<Player>, events: &[Event], calm: bool) {
    match player {
        Some(player) => {
            (figure.get_or_insert_with(|| Hero::new(player))).tick(player, events, calm)
        }
        None => *figure = None,
    }
}
