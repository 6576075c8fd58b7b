//! Keeps all that moves on screen in step with the game, and blends it between ticks.

use macroquad::color::Color;
use nalgebra::{Isometry2, UnitComplex};

use super::camera::{Camera, Window};
use super::draw::{Canvas, Effects};
use super::hero::{Hero, Sprites};
use super::iris::IRIS_TIME;
use crate::game::{Event, Game, Piece, Player, State, TICK};
use crate::geometry::Point;

const BEST_RUN_TINT: Color = Color::new(1.0, 1.0, 1.0, 0.38);

pub(super) struct Interpolation {
    pub camera: Camera,
    pub hero: Hero,
    /// The player of the other physics.
    pub ghost: Option<Hero>,
    best: Option<Hero>,
    effects: Effects,
    /// The bodies at the tick before the last, and at the last.
    pieces: [Vec<Piece>; 2],
    /// How far a death has shut the iris at those two ticks, from 0 to 1.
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
            effects: Effects::default(),
            pieces: [game.pieces(), game.pieces()],
            dying: [0.0; 2],
            dead_for: 0.0,
            ticks: 0,
        }
    }

    /// Takes the bodies of a level that has been edited.
    pub fn reset_pieces(&mut self, game: &Game) {
        self.pieces = [game.pieces(), game.pieces()];
    }

    pub fn tick(&mut self, game: &Game, ghost: Option<&Game>, events: &[Event], calm: bool) {
        let player = game.player();
        self.ticks += 1;
        let footfalls = self.hero.footfalls();
        self.hero.tick(player, events, calm);
        let footfall = self.hero.footfalls() != footfalls;
        self.effects.tick(game, events, footfall, calm);
        let its_events = ghost.map_or(&[][..], Game::events);
        follow(&mut self.ghost, ghost.map(Game::player), its_events, calm);

        self.pieces.swap(0, 1);
        self.pieces[1] = game.pieces();
        if events.contains(&Event::Respawned) {
            self.camera = Camera::new(game.level(), &player, self.camera.window);
            self.reset_pieces(game);
        }
        let shut = if player.state == State::Dead {
            self.dead_for += TICK;
            self.camera.hold();
            // It is shut two ticks before the respawn, to hide the cut.
            1.0 - (game.tuning().respawn_time - self.dead_for - 2.0 * TICK) / IRIS_TIME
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

    /// The pieces that are `wanted` as they are at the last tick, between that and the one before.
    pub fn pieces(&self, blend: f64, wanted: impl Fn(&Piece) -> bool) -> Vec<Piece> {
        let [before, now] = &self.pieces;
        let before = if before.len() == now.len() {
            before
        } else {
            now
        };
        let pairs = before.iter().zip(now).filter(|(_, to)| wanted(to));
        pairs
            .map(|(from, to)| blend_piece(from, to, blend))
            .collect()
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        sprites: Option<&Sprites>,
        blend: f64,
        ghost_tint: Option<Color>,
    ) {
        for (figure, tint) in [(&self.best, Some(BEST_RUN_TINT)), (&self.ghost, ghost_tint)] {
            if let (Some(figure), Some(tint)) = (figure, tint) {
                let (middle, reach) = (figure.middle(blend), figure.reach(sprites));
                canvas.veiled(middle, reach, tint, |canvas| {
                    figure.draw(canvas, sprites, blend)
                });
            }
        }
        self.hero.draw(canvas, sprites, blend);
        self.effects.draw(canvas, blend);
    }

    /// How far a death has shut the iris, from 0 to 1.
    pub fn dying(&self, blend: f64) -> f64 {
        self.dying[0] + (self.dying[1] - self.dying[0]) * blend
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

/// Turns the piece about its own middle. Blending the motions themselves would swing it
/// round the map's origin.
fn blend_piece(from: &Piece, to: &Piece, blend: f64) -> Piece {
    let centre = to.rest.centre();
    let middle = (from.motion * centre).lerp(&(to.motion * centre), blend);
    let turn: UnitComplex<f64> = from.motion.rotation.slerp(&to.motion.rotation, blend);
    let mut piece = to.clone();
    piece.motion = Isometry2::from_parts((middle - turn * centre).into(), turn);
    for (rope, earlier) in piece.ropes.iter_mut().zip(&from.ropes) {
        *rope = [0, 1].map(|end| earlier[end].lerp(&rope[end], blend));
    }
    piece
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn a_seesaw_far_from_the_origin_stays_on_its_pivot_between_ticks() {
        let rest = Rect::new(90_000.0, 500.0, 200.0, 10.0);
        let tipped = |angle| Piece {
            mirrored: false,
            entity: 0.into(),
            thing: 0,
            rest,
            motion: Isometry2::rotation_wrt_point(UnitComplex::new(angle), rest.centre()),
            ropes: Vec::new(),
        };
        let motion = blend_piece(&tipped(0.1), &tipped(0.3), 0.5).motion;
        assert!((motion * rest.centre() - rest.centre()).norm() < 1e-6);
        assert!((motion.rotation.angle() - 0.2).abs() < 1e-9);
    }
}
