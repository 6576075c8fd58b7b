//! The blind test: is this the engine or the stepper?

use macroquad::rand::RandGenerator;

use super::super::session::Session;
use crate::game::{Backend, Change};

/// What a round may be. The tutorial is left out: with no steering in the air, one jump tells.
pub(super) const CHOICES: [Backend; 2] = [Backend::Engine, Backend::Stepper];

pub(super) struct BlindTest {
    dice: RandGenerator,
    pub right: u32,
    pub rounds: u32,
    /// The backend to go back to afterwards.
    former: Backend,
}

impl BlindTest {
    pub fn start(session: &mut Session, seed: u64) -> Self {
        let dice = RandGenerator::new();
        dice.srand(seed);
        let test = Self {
            dice,
            right: 0,
            rounds: 0,
            former: session.game().backend(),
        };
        session.haunt(None);
        test.deal(session);
        test
    }

    fn deal(&self, session: &mut Session) {
        let secret = self.dice.gen_range(0, CHOICES.len());
        // Passing through the other one makes every deal take the same time.
        for choice in [1 - secret, secret] {
            session.apply(Change::Physics(CHOICES[choice]));
        }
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
    pub fn luck(&self) -> f64 {
        let rounds = f64::from(self.rounds);
        let ln_factorial = |n: f64| libm::lgamma(n + 1.0);
        let exactly = |right: u32| {
            let right = f64::from(right);
            let ways = ln_factorial(rounds) - ln_factorial(right) - ln_factorial(rounds - right);
            (ways - rounds * std::f64::consts::LN_2).exp()
        };
        (self.right..=self.rounds).map(exactly).sum()
    }

    pub fn end(self, session: &mut Session) {
        session.swap(self.former);
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::session::tests::yard;
    use super::*;

    #[test]
    fn only_knowing_the_answer_beats_a_coin() {
        let mut session = Session::new(&yard(Backend::Tutorial));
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
        test.end(&mut session);
        assert_eq!(session.game().backend(), Backend::Tutorial);
    }
}
