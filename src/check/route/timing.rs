//! Tries jumps a few ticks early and late, to find those that need near-perfect timing.

use super::moves::{End, Flight, JumpReach, Leap, Move};
use super::tree::Step;
use crate::game::{Game, Input};
use crate::geometry::Point;

/// A jump must still work this many ticks later: a window of four ticks, or 67 ms.
pub(super) const LEEWAY: u32 = 3;

/// Two landings this much further apart than the timing explains are on different ground, in tuned pixels.
const SAME_GROUND: f64 = 24.0;

/// A jump of the route that works at very few ticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TightJump {
    /// Where it takes off, in map pixels.
    pub from: Point,
    /// The tick of the route at which it does.
    pub tick: usize,
    /// At how many ticks in a row it works.
    pub window: usize,
}

/// Whether two flights end on the same ground, or in the same way.
fn end_alike(a: &Flight, b: &Flight, jump_reach: JumpReach) -> bool {
    let apart = (a.at - b.at).abs();
    // A later jump starts further on, and may also fly for longer.
    let near = apart.x <= 3.0 * f64::from(LEEWAY) * jump_reach.pace + SAME_GROUND;
    match a.end {
        _ if a.end != b.end => false,
        End::Won => true,
        // Any height on a ladder or in the water will do.
        End::Caught => near,
        _ => near && apart.y <= apart.x + SAME_GROUND,
    }
}

/// Whether the leap also works with a run-up that is longer, or shorter, by the leeway.
pub(super) fn is_forgiving(start: &Game, leap: &Leap, flight: &Flight, ticks: &mut u64) -> bool {
    let run_ups = [Some(leap.run_up + LEEWAY), leap.run_up.checked_sub(LEEWAY)];
    run_ups.into_iter().flatten().any(|run_up| {
        let other = Leap { run_up, ..*leap }.fly(&mut start.clone(), |_, _| *ticks += 1);
        end_alike(flight, &other, JumpReach::of(start))
    })
}

/// Measures the window of each of a route's doubtful jumps, and gives those where it is narrow.
pub(super) fn tight_jumps(start: &Game, route: &[Step]) -> Vec<TightJump> {
    let inputs: Vec<Input> = route.iter().flat_map(Step::inputs).collect();
    let (mut game, mut played, mut begins) = (start.clone(), 0, 0);
    let mut found = Vec::new();
    for step in route {
        if let (Move::Leap(leap), true) = (step.by, step.tight) {
            let tick = begins + leap.takeoff() as usize;
            let earliest = tick.saturating_sub(LEEWAY as usize).max(played);
            inputs[played..earliest]
                .iter()
                .for_each(|&input| game.step(input));
            played = earliest;
            let jump_reach = JumpReach::of(&game);
            let take_off = |at: usize| {
                let mut game = game.clone();
                // The run-up goes on for as long as is needed, and its last tick frees the button.
                let run = Leap {
                    wait: 0,
                    run_up: at as u32,
                    ..leap
                };
                for i in earliest..at {
                    let late = run.input(i as u32);
                    let mut input = inputs[..tick].get(i).copied().unwrap_or(late);
                    if i + 1 == at {
                        (input.jump, input.action) = (false, late.action);
                    }
                    game.step(input);
                }
                let from = game.player().position;
                let flight = Leap {
                    wait: 0,
                    run_up: 0,
                    ..leap
                }
                .fly(&mut game, |_, _| {});
                (from, flight)
            };
            let (from, flight) = take_off(tick);
            let works = |&at: &usize| end_alike(&flight, &take_off(at).1, jump_reach);
            let early = (earliest..tick).rev().take_while(works).count();
            let late = (tick + 1..=tick + LEEWAY as usize)
                .take_while(works)
                .count();
            let window = early + 1 + late;
            found.extend((window <= LEEWAY as usize).then_some(TightJump { from, tick, window }));
        }
        begins += step.ticks as usize;
    }
    found
}
