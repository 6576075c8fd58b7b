//! The blind test: is this the engine or the stepper?
//!
//! Each round is a new game in a trial of the session, so it inherits nothing from the backend
//! before it, and the run that the test interrupted is left as it was.

use macroquad::rand::RandGenerator;

use crate::app::level_view::session::Session;
use crate::game::{Backend, Game, Input, State};
use crate::geometry::Point;

/// What a round may be. The tutorial is left out: with no steering in the air, one jump tells.
pub(super) const CHOICES: [Backend; 2] = [Backend::Engine, Backend::Stepper];

/// The ticks that a round plays unseen, for the body to come to rest.
const SETTLING: u32 = 12;
/// How far apart the two bodies may rest at a round's start, in tuned pixels.
const UNSEEN: f64 = 0.1;
/// The places tried for a round's start: at most so many, and this far apart in tuned pixels.
const MOST_PLACES: usize = 48;
const PLACE_SPACING: f64 = 24.0;

pub(super) struct BlindTest {
    dice: RandGenerator,
    pub right: u32,
    pub rounds: u32,
    /// The level before its first tick, on each of the choices.
    blanks: [Game; 2],
    /// Where the last round began.
    start: Point,
    /// Whether the level has bodies that the test holds still.
    pub holds_bodies: bool,
}

impl BlindTest {
    pub fn start(session: &mut Session, seed: u64) -> Self {
        let dice = RandGenerator::new();
        dice.srand(seed);
        let game = session.game();
        let still = game.level().with_bodies_held_still();
        let holds_bodies = still.is_some();
        let blank = match still {
            Some(level) => Game::new(level.into(), *game.tuning(), CHOICES[0]),
            None => game.restarted_on(CHOICES[0]),
        };
        let mut test = Self {
            dice,
            right: 0,
            rounds: 0,
            blanks: CHOICES.map(|backend| blank.restarted_on(backend)),
            start: session.path[0].0,
            holds_bodies,
        };
        test.deal(session);
        test
    }

    /// The game for each backend that a round from this place could use. Both are always made, so
    /// that the time taken does not reveal which was picked.
    fn rounds_from(&self, soles: Point) -> [Game; 2] {
        self.blanks.clone().map(|mut game| {
            game.spawn_at(soles);
            (0..SETTLING).for_each(|_| game.step(Input::default()));
            game
        })
    }

    /// Starts a round at the last place on the player's path where the two backends stand
    /// alike. If there is none, it starts where the last one did.
    fn deal(&mut self, session: &mut Session) {
        let spacing = PLACE_SPACING * session.game().level().scale();
        let mut last: Option<Point> = None;
        let places = (session.path.iter().rev())
            .filter(|(_, state)| matches!(state, State::Stand | State::Walk))
            .map(|(soles, _)| *soles)
            .filter(|soles| {
                let is_new = last.is_none_or(|last| (last - soles).norm() >= spacing);
                last = if is_new { Some(*soles) } else { last };
                is_new
            });
        let alike = (places.take(MOST_PLACES)).find(|it| stand_alike(&self.rounds_from(*it)));
        self.start = alike.unwrap_or(self.start);
        let secret = self.dice.gen_range(0, CHOICES.len());
        session.begin_trial(self.rounds_from(self.start)[secret].clone());
    }

    /// Scores a guess and deals the next round. Gives what the last one was.
    pub fn guess(&mut self, session: &mut Session, guess: Backend) -> Backend {
        let truth = session.game().backend();
        self.rounds += 1;
        self.right += u32::from(guess == truth);
        self.deal(session);
        truth
    }

    /// The chance that tossing a coin scores at least as well.
    fn luck(&self) -> f64 {
        let rounds = f64::from(self.rounds);
        let ln_factorial = |n: f64| libm::lgamma(n + 1.0);
        let exactly = |right: u32| {
            let right = f64::from(right);
            let ways = ln_factorial(rounds) - ln_factorial(right) - ln_factorial(rounds - right);
            (ways - rounds * std::f64::consts::LN_2).exp()
        };
        (self.right..=self.rounds).map(exactly).sum()
    }

    /// Goes back to the run that the test interrupted. Gives the score, if a round was answered.
    pub fn end(self, session: &mut Session) -> Option<String> {
        session.end_trial();
        let luck = match self.luck() * 100.0 {
            ..1.0 => "less than 1".to_owned(),
            percent => format!("{percent:.0}"),
        };
        let Self { right, rounds, .. } = self;
        (rounds > 0).then(|| {
            format!(
                "Blind test: {right} of {rounds} right. A coin does as well {luck}% of the time."
            )
        })
    }
}

/// Whether both stand on level ground, at the same point. On a slope or at a corner they differ
/// in where they touch it, which shows in how the hero is drawn.
fn stand_alike(games: &[Game; 2]) -> bool {
    let players = games.each_ref().map(Game::player);
    let gap = (players[0].position - players[1].position).norm();
    gap < UNSEEN * games[0].level().scale()
        && players.iter().all(|player| {
            let is_level = player.ground.is_some_and(|(normal, _)| normal.y < -0.9999);
            is_level && player.state == State::Stand
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::level_view::hero::Hero;
    use crate::app::level_view::session::tests::yard;
    use crate::app::level_view::setup::Setup;
    use crate::geometry::Rect;
    use crate::map::Role;
    use crate::sketch::Sketch;
    use crate::tuning::{Preset, Tuning};

    fn play(session: &mut Session, ticks: u32, right: bool) {
        let input = Input {
            right,
            ..Input::default()
        };
        (0..ticks).for_each(|_| session.step(input));
    }

    #[test]
    fn only_knowing_the_answer_beats_a_coin_and_the_run_goes_on_afterwards() {
        let mut session = Session::new(&yard(Backend::Tutorial));
        play(&mut session, 20, true);
        let before = session.game().state_hash();
        let mut test = BlindTest::start(&mut session, 7);
        for _ in 0..5 {
            let truth = session.game().backend();
            assert_eq!(test.guess(&mut session, truth), truth);
        }
        assert!((test.luck() - 1.0 / 32.0).abs() < 1e-9);
        let mut previous = Backend::Engine;
        for _ in 0..200 {
            previous = test.guess(&mut session, previous);
        }
        assert!((85..125).contains(&test.right), "{}", test.right);
        assert!(test.end(&mut session).unwrap().contains("of 205 right"));
        assert_eq!(session.game().backend(), Backend::Tutorial);
        assert_eq!(session.game().state_hash(), before);
    }

    #[test]
    fn a_round_dealt_on_a_slope_looks_the_same_on_both_whatever_the_tuning() {
        let level = Sketch::new(
            r". . . . . . .
              . . . . / # #
              . P . / # # #
              # # # # # # #",
        );
        let wide = Tuning {
            body_width: 56.0,
            ..Tuning::default()
        };
        let others = [Tuning::default().plain(), wide];
        for tuning in Preset::ALL.map(Preset::tuning).into_iter().chain(others) {
            let game = Game::new(level.level(), tuning, Backend::Stepper);
            let mut session = Session::new(&Setup::new(game));
            play(&mut session, 5, false);
            while session.game().player().position.x < 230.0 {
                play(&mut session, 1, true);
            }
            assert!(session.game().player().position.y < 180.0, "on the slope");

            let test = BlindTest::start(&mut session, 1);
            assert!(test.start.x > 130.0, "near the slope, at {}", test.start);
            let drawn = test.rounds_from(test.start).map(|mut game| {
                let mut hero = Hero::new(game.player());
                [(); 30].map(|()| {
                    game.step(Input::default());
                    hero.tick(game.player(), game.events(), false);
                    hero.soles(1.0)
                })
            });
            for soles in drawn.as_flattened() {
                assert!((soles - drawn[0][0]).norm() < 0.2, "{soles} in {tuning:?}");
            }
        }
    }

    #[test]
    fn no_free_body_moves_in_a_round_and_all_are_free_again_afterwards() {
        let level = Sketch::new(
            r". . . . . . . . . .
              . . . . . . . . . .
              . P . . . . . . . .
              # # # # # # # # # #",
        )
        .thing(Role::Crate, Rect::new(150.0, 144.0, 48.0, 48.0))
        .thing(Role::Seesaw, Rect::new(300.0, 100.0, 128.0, 16.0))
        .thing(Role::Bridge, Rect::new(440.0, 60.0, 128.0, 16.0))
        .swing(Rect::new(300.0, 20.0, 64.0, 16.0), 30.0);
        let game = Game::new(level.level(), Tuning::default(), Backend::Engine);
        let mut session = Session::new(&Setup::new(game));
        let moved_by_a_push = |session: &mut Session| {
            play(session, 40, true);
            let pieces = session.game().pieces().into_iter();
            let shifts = pieces.map(|it| it.motion * it.rest.min - it.rest.min);
            shifts.filter(|shift| shift.norm() > 0.01).count()
        };
        let mut test = BlindTest::start(&mut session, 3);
        let mut met = Vec::new();
        while !CHOICES.iter().all(|it| met.contains(it)) {
            assert_eq!(moved_by_a_push(&mut session), 0);
            met.push(test.guess(&mut session, Backend::Engine));
        }
        test.end(&mut session);
        assert!(moved_by_a_push(&mut session) >= 3);
    }
}
