//! Plays the level behind the title. It looks ahead in the real game, so it needs no recording
//! that a change to the level or the physics would spoil.

use crate::game::{Game, Input, State};

/// A plan is tried for this many ticks: a whole jump and a little more.
const HORIZON: u32 = 54;
/// A run is thought over again after this many ticks.
const STRIDE: u32 = 6;
/// What a coin is worth, and what a jump costs, in tiles gained.
const COIN: f64 = 1.0;
const EFFORT: f64 = 0.15;
/// It gives up after this many ticks without getting further right.
const PATIENCE: u64 = 120;
/// A run that is over in fewer ticks than this is not worth showing again.
const WORTH_SHOWING: u64 = 480;

#[derive(Clone, Copy, Default)]
struct JumpPlan {
    /// Jump is held for this many ticks.
    jump: u32,
    elapsed: u32,
}

impl JumpPlan {
    fn next(&mut self) -> Input {
        self.elapsed += 1;
        Input {
            right: true,
            jump: self.elapsed <= self.jump,
            ..Input::default()
        }
    }

    /// Tiles gained, with coins counted in. A death is worse the sooner it comes, and a win is
    /// worth more than anything.
    fn worth(mut self, game: &Game) -> f64 {
        let mut game = game.clone();
        for left in (0..HORIZON).rev() {
            game.step(self.next());
            match game.player().state {
                State::Dead => return -f64::from(left),
                State::Won => return f64::INFINITY,
                _ => {}
            }
        }
        let (player, tile) = (game.player(), game.level().tile_size());
        let tiles = (player.position.x - game.level().bounds().min.x) / tile.x;
        tiles + COIN * game.coins() as f64 - EFFORT * f64::from(self.jump > 0)
    }
}

#[derive(Default)]
pub(super) struct Autopilot {
    plan: JumpPlan,
    /// The furthest x so far, and the tick at which it was reached.
    furthest: Option<(f64, u64)>,
    /// Whether it has stopped short of an exit that came too soon.
    waits: bool,
}

impl Autopilot {
    /// For a run that has ended. Not every level leads far to the right, and a title that starts
    /// over every few seconds would flicker.
    pub fn is_worth_showing_again(game: &Game) -> bool {
        game.tick() >= WORTH_SHOWING
    }

    /// Call it before each frame's ticks. Returns false once the run is over.
    pub fn think(&mut self, game: &Game) -> bool {
        let player = game.player();
        let is_playing = !matches!(player.state, State::Dead | State::Won);
        if self.waits {
            return is_playing;
        }
        if player.on_ground && self.plan.elapsed >= self.plan.jump + STRIDE {
            let plans = [0, 8, 24].map(|jump| JumpPlan { jump, elapsed: 0 });
            let rated = plans.map(|plan| (plan.worth(game), plan));
            let best = rated.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
            let (worth, plan) = best.unwrap_or_default();
            self.plan = plan;
            self.waits = worth == f64::INFINITY && !Self::is_worth_showing_again(game);
        }
        let here = (player.position.x, game.tick());
        let (_, reached) = *(self.furthest).insert(match self.furthest {
            Some(furthest) if furthest.0 + 1.0 > here.0 => furthest,
            _ => here,
        });
        is_playing && game.tick() < reached + PATIENCE
    }

    pub fn input(&mut self) -> Input {
        match self.waits {
            true => Input::default(),
            false => self.plan.next(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_title_shows_a_good_run_before_it_starts_over() {
        let demo = crate::bundle::demo();
        let mut game = demo.start(&demo.levels()[0]).unwrap();
        let mut autopilot = Autopilot::default();
        while game.tick() < 900 {
            assert!(autopilot.think(&game), "stopped at {:?}", game.player());
            game.step(autopilot.input());
        }
        assert!(game.coins() > 0 && Autopilot::is_worth_showing_again(&game));
    }

    #[test]
    fn a_level_that_could_be_won_at_once_never_starts_over() {
        let robot = crate::project::Project::open("tests/robot").unwrap();
        let mut game = robot.start(&robot.levels()[0]).unwrap();
        let mut autopilot = Autopilot::default();
        for _ in 0..2 * WORTH_SHOWING {
            assert!(autopilot.think(&game), "stopped at {:?}", game.player());
            game.step(autopilot.input());
        }
        assert_eq!(game.player().state, State::Stand);
    }
}
