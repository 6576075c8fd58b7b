//! Watches a game for what no player should see among bodies, judging by positions and energy.

use super::sources::{Gift, Sources};
use crate::game::{Event, Game, Input, Maneuver, Piece, Player, State, TICK};
use crate::geometry::Vector;

/// A tick may move the player this much further than their speed explains, in tuned px.
const UNEXPLAINED_MOVE: f64 = 20.0;

/// Energy that would lift the player less than this needs no source, in tuned px. It covers a slide
/// off a steep face, and adds a seventh to a jump.
const UNEXPLAINED_HEIGHT: f64 = 20.0;

/// For how many ticks an earlier speed of the player's can still explain a later one.
const MEMORY: usize = 4;

/// A player who has moved less than a tenth of a pixel in this many ticks is at rest.
const RESTING_TICKS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Glitch {
    /// Moved further than their speed explains, by so many px.
    Teleported(f64),
    /// Gained energy that neither their legs nor the bodies near them had: enough to rise so many px.
    Flung(f64),
    /// At rest, and cannot jump.
    Stranded,
}

/// Plays the inputs, and gives the first glitch with its tick.
pub(super) fn first(mut game: Game, inputs: impl Iterator<Item = Input>) -> Option<(u64, Glitch)> {
    let mut judge = Judge::new(&game);
    inputs.into_iter().find_map(|input| {
        game.step(input);
        Some((game.tick(), judge.see(&game, game.player(), game.pieces())?))
    })
}

/// Follows one game from tick to tick.
pub(super) struct Judge {
    /// The player in each tick since they last respawned.
    players: Vec<Player>,
    sources: Sources,
}

impl Judge {
    pub fn new(game: &Game) -> Self {
        Self {
            players: vec![game.player()],
            sources: Sources::new(game),
        }
    }

    /// Judges the tick that a game has just played, which left the player and the pieces like this.
    pub fn see(&mut self, game: &Game, player: Player, pieces: Vec<Piece>) -> Option<Glitch> {
        let gift = self.sources.follow(game, &player, pieces);
        if player.state == State::Dead || game.events().contains(&Event::Respawned) {
            self.players.clear();
        }
        self.players.push(player);
        let [.., before, now] = &self.players[..] else {
            return None;
        };
        let scale = game.level().scale();
        let explained = before.velocity.norm().max(now.velocity.norm()) * TICK;
        let further = ((now.position - before.position).norm() - explained) / scale;
        if further > UNEXPLAINED_MOVE || further.is_nan() {
            return Some(Glitch::Teleported(further));
        }

        let speeds = Vector::new(now.velocity.x.abs(), (-now.velocity.y).max(0.0)) / scale;
        let beyond = speeds.zip_map(&self.limits(game, gift), |it, most| {
            (it * it - most * most).max(0.0)
        });
        let height = beyond.sum() / (2.0 * game.tuning().gravity);
        if height > UNEXPLAINED_HEIGHT {
            return Some(Glitch::Flung(height));
        }

        let mut lately = self.players.iter().rev().skip(1).take(RESTING_TICKS);
        let is_at_rest = self.players.len() > RESTING_TICKS
            && lately.all(|it| (it.position - now.position).norm() < 0.1 * scale);
        (is_at_rest && game.tick().is_multiple_of(10) && !can_jump(game))
            .then_some(Glitch::Stranded)
    }

    /// The most speed that the player can have come by in the latest tick, sideways and upwards.
    fn limits(&self, game: &Game, gift: Gift) -> Vector {
        let (scale, tuning) = (game.level().scale(), game.tuning());
        let earlier = || self.players.iter().rev().skip(1);
        let speed = |player: &Player| player.velocity / scale;
        let before = earlier().next().map(speed).unwrap_or_default();

        // Legs add a run to the speed that the world gave, now or when the feet left the ground.
        let legs = (tuning.top_speed().max(tuning.dash_speed)).max(tuning.wall_jump_speed);
        let takeoff = earlier().position(|it| it.on_ground);
        let flight = earlier().take(takeoff.unwrap_or(self.players.len()) + MEMORY);
        let kept = flight.map(|it| speed(it).x.abs()).fold(0.0, f64::max);
        let sideways = (before.x.abs()).max(kept.max(gift.shove + gift.belt) + legs);

        let has = |is_it: fn(&Event) -> bool| game.events().iter().any(is_it);
        let upwards = if has(|it| *it == Event::Jumped) {
            // A jump adds to the speed of what bears the player. Their own upward speed does not
            // count here, or a little that had no source would grow into a much higher jump.
            let jump = tuning.jump_speed + tuning.run_jump * sideways;
            (jump + gift.lift + gift.belt).max(-before.y)
        } else if has(|it| matches!(it, Event::Bounced { .. })) {
            let falls = earlier().take(MEMORY).map(|it| speed(it).y);
            let fall = falls.fold(0.0, f64::max) + 2.0 * tuning.gravity * TICK + gift.lift;
            (fall * gift.bounce).max(tuning.jump_speed) + gift.lift
        } else {
            // A slope turns speed upwards, and the steepest is climbed 1.2 times as fast as it is run.
            before.norm().max(1.2 * (legs + gift.belt)) + gift.lift
        };
        Vector::new(sideways, upwards)
    }
}

fn can_jump(game: &Game) -> bool {
    let mut game = game.clone();
    [false, true].into_iter().any(|jump| {
        game.step(Input {
            jump,
            ..Input::default()
        });
        let player = game.player();
        game.events().contains(&Event::Jumped)
            || player.state == State::Dead
            || (jump && player.maneuver == Some(Maneuver::Swim))
    })
}
