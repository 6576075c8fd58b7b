//! The jumps that are possible from where the player stands.

use super::route::{End, Leap, Stride};
use crate::game::{Game, State};
use crate::geometry::Point;

/// One jump, played in a copy of the game.
#[derive(Clone, Debug)]
pub(crate) struct JumpArc {
    /// The soles at each tick, in map pixels.
    pub path: Vec<Point>,
    /// Whether it ends in death.
    pub fatal: bool,
}

/// A tap, a half and a full jump to each side, and a full one straight up. There are none in the air.
pub(crate) fn jump_arcs(game: &Game) -> Vec<JumpArc> {
    let (player, stride) = (game.player(), Stride::new(game.tuning()));
    if !matches!(player.state, State::Stand | State::Walk | State::Climb) {
        return Vec::new();
    }
    let holds = [1, stride.share(0.2), stride.full_hold()];
    let sideways = [-1, 1]
        .into_iter()
        .flat_map(|way| holds.map(|hold| (way, hold)));
    let arc = |(steer, hold)| {
        // The wait lets go of a jump that is still held.
        let leap = Leap {
            wait: 1,
            hold,
            steer,
            limit: 3 * stride.airtime,
            ..Leap::default()
        };
        let mut path = vec![player.position];
        let flight = leap.fly(&mut game.clone(), |game, _| {
            path.push(game.player().position)
        });
        JumpArc {
            path,
            fatal: flight.end == End::Died,
        }
    };
    sideways.chain([(0, stride.full_hold())]).map(arc).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Backend, Input};
    use crate::sketch::Sketch;

    #[test]
    fn arcs_rise_with_the_hold_and_show_which_jumps_kill() {
        let level = Sketch::new(". . . . . P ^ ^ ^ ^ ^ \n # # # # # # # # # # #").level();
        let mut game = Game::new(level, Default::default(), Backend::Engine);
        game.step(Input::default());
        let arcs = jump_arcs(&game);
        let fatal: Vec<_> = arcs.iter().map(|arc| arc.fatal).collect();
        assert_eq!(fatal, [false, false, false, true, true, true, false]);
        let peak = |arc: &JumpArc| arc.path.iter().map(|at| at.y).fold(f64::INFINITY, f64::min);
        assert!(peak(&arcs[0]) > peak(&arcs[1]) && peak(&arcs[1]) > peak(&arcs[2]));
    }
}
