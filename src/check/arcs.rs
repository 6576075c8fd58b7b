//! The jumps that are possible from where the player stands.

use super::route::{End, JumpReach, Leap, Way, can_turn_in_flight};
use crate::game::{Game, State};
use crate::geometry::Point;
use crate::tuning::Tuning;

/// The most air jumps that an arc shows.
const MOST_AIR_JUMPS: u32 = 3;

/// One jump, played in a copy of the game.
#[derive(Clone, Debug)]
pub(crate) struct JumpArc {
    /// The soles at each tick, in map pixels.
    pub path: Vec<Point>,
    /// Whether it ends in death.
    pub fatal: bool,
}

/// A tap, a half and a full jump to each side, and a full one straight up. There are none in the air.
///
/// Where the tuning has them, each air jump, dash and wall jump branches off from the top of a full
/// jump, or from where that meets a wall. Last come the jumps from here after a run-up and a sprint.
pub(crate) fn jump_arcs(game: &Game) -> Vec<JumpArc> {
    let (player, jump_reach) = (game.player(), JumpReach::of(game));
    if !matches!(player.state, State::Stand | State::Walk | State::Climb) {
        return Vec::new();
    }
    // The wait lets go of a button that is still held.
    let full = |steer| Leap {
        wait: 1,
        hold: jump_reach.full_hold(),
        steer,
        limit: 3 * jump_reach.airtime,
        ..Leap::default()
    };
    let mut tracer = Tracer {
        arcs: Vec::new(),
        full: &full,
    };
    for way in [-1, 1] {
        for hold in [1, jump_reach.share(0.2)] {
            tracer.trace(game, Leap { hold, ..full(way) });
        }
        tracer.branch(game, full(way), MOST_AIR_JUMPS);
    }
    tracer.branch(game, full(0), MOST_AIR_JUMPS);
    let runs = [
        (jump_reach.run_up > 0).then_some(false),
        jump_reach.sprints.then_some(true),
    ];
    for sprint in runs.into_iter().flatten() {
        let start = with_no_run_up(game);
        for way in [-1, 1] {
            tracer.trace(
                &start,
                Leap {
                    sprint,
                    ..full(way)
                },
            );
        }
    }
    tracer.arcs
}

/// A copy of the game in which the player reaches full speed at once, so that no run-up is needed.
fn with_no_run_up(game: &Game) -> Game {
    let mut game = game.clone();
    game.retune(Tuning {
        run_acceleration: 0.0,
        dash_speed: 0.0,
        ..*game.tuning()
    });
    game
}

struct Tracer<'a> {
    arcs: Vec<JumpArc>,
    /// A full jump that steers one way.
    full: &'a dyn Fn(Way) -> Leap,
}

impl Tracer<'_> {
    /// Plays a leap and adds its arc. Returns the game at the apex, and at the first chance of a
    /// wall jump, if a move can be made in the air there.
    fn trace(&mut self, start: &Game, leap: Leap) -> [Option<Game>; 2] {
        let (mut path, mut turns) = (vec![start.player().position], [None, None]);
        let flight = leap.fly(&mut start.clone(), |game, tick| {
            path.push(game.player().position);
            if tick > leap.takeoff() && can_turn_in_flight(game) {
                turns[0].get_or_insert_with(|| game.clone());
                if game.reserves().wall.is_some() {
                    turns[1].get_or_insert_with(|| game.clone());
                }
            }
        });
        self.arcs.push(JumpArc {
            path,
            fatal: flight.end == End::Died,
        });
        turns
    }

    /// Adds a leap's arc and those of the moves that can follow it in the air.
    fn branch(&mut self, start: &Game, leap: Leap, air_jumps: u32) {
        let [top, at_wall] = self.trace(start, leap);
        let onward = |way| Leap {
            wait: 0,
            run_up: 1,
            run: leap.steer,
            ..(self.full)(way)
        };
        let (again, away) = (onward(leap.steer), [onward(-1), onward(1)]);
        if let Some(game) = at_wall {
            self.trace(&game, away[usize::from(game.reserves().wall == Some(-1))]);
        }
        let Some(game) = top.filter(|game| game.reserves().wall.is_none()) else {
            return;
        };
        if game.reserves().dash && leap.steer != 0 {
            self.trace(&game, again.dashing());
        }
        if game.reserves().air_jumps > 0 && air_jumps > 0 {
            self.branch(&game, again, air_jumps - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Backend, Input};
    use crate::sketch::Sketch;

    fn arcs(sketch: &str, tuning: &str) -> Vec<JumpArc> {
        let tuning = Tuning::from_toml(tuning).unwrap();
        let mut game = Game::new(Sketch::new(sketch).level(), tuning, Backend::Engine);
        game.step(Input::default());
        jump_arcs(&game)
    }

    fn peak(arc: &JumpArc) -> f64 {
        arc.path.iter().map(|at| at.y).fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn arcs_rise_with_the_hold_and_show_which_jumps_kill() {
        let arcs = arcs(". . . . . P ^ ^ ^ ^ ^ \n # # # # # # # # # # #", "");
        let fatal: Vec<_> = arcs.iter().map(|arc| arc.fatal).collect();
        assert_eq!(fatal, [false, false, false, true, true, true, false]);
        assert!(peak(&arcs[0]) > peak(&arcs[1]) && peak(&arcs[1]) > peak(&arcs[2]));
    }

    #[test]
    fn arcs_show_how_much_further_each_move_goes() {
        let room = format!("{}#.P........\n###########", "#\n".repeat(6));
        let extent = |tuning| {
            let arcs = arcs(&room, tuning);
            let points = arcs.iter().flat_map(|arc| &arc.path);
            let right = points.map(|at| at.x).fold(0.0, f64::max);
            (right, arcs.iter().map(peak).fold(f64::INFINITY, f64::min))
        };
        let (right, top) = extent("");
        assert!(extent("dash_speed = 900").0 > right + 100.0);
        assert!(extent("sprint_speed = 500").0 > right + 100.0);
        assert!(extent("air_jumps = 2").1 < top - 250.0);
        assert!(extent("wall_jump_speed = 300").1 < top - 120.0);
    }

    #[test]
    fn a_running_jump_takes_off_from_here_as_it_would_after_a_run_up() {
        let field = format!("{}P\n{}", ".\n".repeat(6), "#".repeat(40));
        let tuning = "preset = 'weighty'\ndash_speed = 900";
        let arcs = arcs(&field, tuning);
        let [.., running, _, sprinting] = &arcs[..] else {
            panic!()
        };
        for (arc, buttons) in [(running, "right"), (sprinting, "right action")] {
            let tuning = Tuning::from_toml(tuning).unwrap();
            let mut game = Game::new(Sketch::new(&field).level(), tuning, Backend::Engine);
            (0..90).for_each(|_| game.step(buttons.parse().unwrap()));
            let from = game.player().position;
            // The arc's first tick is a wait.
            for at in &arc.path[2..] {
                game.step(format!("{buttons} jump").parse().unwrap());
                let (real, drawn) = (game.player().position - from, at - arc.path[0]);
                assert!((real - drawn).norm() < 1.0, "{buttons}: {real} {drawn}");
            }
        }
    }
}
