//! Scenes on level ground: response, jumps, seams, landings and materials.

use crate::compare::runner::{TracePoint, most};
use crate::compare::scene::{Measure, Scene};
use crate::game::TICK;
use crate::geometry::Rect;
use crate::map::Role;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// The ground's y in [`field`].
const FLOOR: f64 = 256.0;

/// One row of ground, with four empty rows above it.
fn field(ground: &str) -> Sketch {
    Sketch::new(&format!(".\n.\n.\n.P\n{ground}"))
}

fn yard() -> Sketch {
    field("############")
}

/// Drop heights, in px, chosen so that landings come at every phase of a tick, and at both low and
/// full speed.
fn drops() -> impl Iterator<Item = f64> {
    (1..=40).map(|i| f64::from(i * i) * 0.23)
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "response",
        about: "From rest, run for 40 ticks and let go.",
        sketch: yard,
        inputs: "10; 40 right; 40",
        figures: |runner| {
            let run = runner.show();
            let stride = 0.99 * runner.tuning().run_speed * TICK;
            let full = (11..=50).find(|&tick| run[tick].x - run[tick - 1].x >= stride);
            vec![
                Measure::at_most("input latency", "ticks", 0.0)
                    .is(run.first(|frame| frame.x > run[0].x + 0.01) - 11.0),
                Measure::at_most("time to full speed", "ticks", 1.0)
                    .is(full.map_or(f64::NAN, |tick| tick as f64 - 10.0)),
                Measure::at_most("stopping distance", "px", 0.1)
                    .is((run.last().x - run[50].x).abs()),
            ]
        },
    },
    Scene {
        name: "jump",
        about: "A full running jump on open ground, and jumps held for every other time.",
        sketch: yard,
        inputs: "5 right; 70 right jump",
        figures: |runner| {
            let (full, stepper) = (runner.show(), runner.stepper());
            let apart = (1..=30).map(|hold| {
                let inputs = format!("5 right; {hold} right jump; {} right", 55 - hold);
                most(runner.play(&inputs).gaps(&stepper.play(&inputs)))
            });
            let steered = runner.play("5; 5 jump; 20 right jump").last().x - full[0].x;
            vec![
                Measure::fact("jump height", "px").is(full.height()),
                Measure::fact("jump time", "ticks")
                    .is(full.count(0, |frame| frame.y < FLOOR - 1.0)),
                Measure::fact("height of a tap", "px").is(runner.play("5; 1 jump; 50").height()),
                Measure::fact("steering from a standing jump", "px").is(steered),
                Measure::at_most("furthest from the stepper, any hold", "px", 1.0)
                    .of_agreement()
                    .is(most(apart)),
            ]
        },
    },
    Scene {
        name: "seams",
        about: "A run over 200 flat tiles.",
        sketch: || field(&"#".repeat(206)),
        inputs: "2400 right",
        figures: |runner| {
            let run = runner.show();
            // A faster tuning reaches the far wall sooner.
            let ticks = run.first(|frame| frame.x > 200.0 * 64.0).min(2400.0);
            // The first second is left out, for a tuning with a run-up.
            let steady = run.0[..ticks as usize].windows(3).skip(60);
            let covered = (run[ticks as usize].x - run[0].x) / runner.free_run(ticks as u32);
            vec![
                Measure::at_most("bounce", "px", 0.1).is(run.most(|frame| (frame.y - FLOOR).abs())),
                Measure::at_most("speed lost", "%", 0.5).is(100.0 * (1.0 - covered).max(0.0)),
                Measure::at_most("jitter that a camera would show", "px", 0.1).is(most(
                    steady.map(|at| (at[2].x - 2.0 * at[1].x + at[0].x).abs()),
                )),
            ]
        },
    },
    Scene {
        name: "landing",
        about: "Drops from 40 heights, up to 368 px.",
        sketch: || yard().spawn(96.0, FLOOR - 150.0),
        inputs: "50",
        figures: |runner| {
            let falls: Vec<_> = drops()
                .map(|drop| runner.at(96.0, FLOOR - drop).play("50"))
                .collect();
            let early = |frame: &TracePoint| f64::from(frame.on_ground) * (FLOOR - frame.y);
            vec![
                Measure::at_most("sinking", "px", 0.5).is(most(
                    falls.iter().map(|fall| fall.most(|frame| frame.y - FLOOR)),
                )),
                Measure::cost("highest to count as on the ground", "px")
                    .is(most(falls.iter().map(|fall| fall.most(early)))),
            ]
        },
    },
    Scene {
        name: "thin-floor",
        about: "Falls onto a floor 2 px thick, with no cap on their speed short of 20,000 px/s.",
        sketch: || {
            field("....")
                .block(Role::Solid, Rect::new(0.0, FLOOR, 256.0, 2.0))
                .spawn(96.0, 0.0)
        },
        inputs: "50",
        figures: |runner| {
            let unbounded = Tuning {
                max_fall_speed: 20_000.0,
                ..runner.tuning()
            };
            let runner = runner.with(runner.game.backend(), unbounded);
            let falls = (1..=8).map(|i| runner.at(96.0, FLOOR - 913.0 * f64::from(i)).play("170"));
            let through = falls.filter(|fall| fall.most(|frame| frame.y) > FLOOR + 32.0);
            vec![
                Measure::at_most("falls that pass through", "of 8", 0.0).is(through.count() as f64),
            ]
        },
    },
    Scene {
        name: "ice",
        about: "Run from rock onto ice with a friction of 0.1, and let go.",
        sketch: || field("####~~~~~~~~~~"),
        inputs: "50 right; 70",
        figures: |runner| {
            let run = runner.show();
            vec![
                Measure::fact("slide", "px").is(run.last().x - run[50].x),
                Measure::at_most("bump where rock meets ice", "px", 0.1)
                    .is(run.most(|frame| (frame.y - FLOOR).abs())),
            ]
        },
    },
    Scene {
        name: "spring",
        about: "A drop of 100 px onto a pad whose bounce is 1.3.",
        sketch: || field("#*#").spawn(96.0, FLOOR - 100.0),
        inputs: "60",
        figures: |runner| {
            let run = runner.show();
            let landed = run.first(|frame| frame.on_ground) as usize;
            vec![
                Measure::fact("rebound", "px")
                    .is(most(run.0.iter().skip(landed).map(|frame| FLOOR - frame.y))),
            ]
        },
    },
    Scene {
        name: "buffer",
        about: "Jump is pressed a little before a landing.",
        sketch: || yard().spawn(96.0, FLOOR - 150.0),
        inputs: "18; 50 jump",
        figures: |runner| {
            let landing = runner.play("120").first(|frame| frame.y > FLOOR - 1.0) as usize;
            let jumps = |early: &usize| {
                let run = runner.play(&format!(
                    "{}; {} jump",
                    landing.saturating_sub(*early),
                    early + 12
                ));
                run.last().y < FLOOR - 20.0
            };
            vec![
                Measure::at_least("earliest press that still jumps", "ticks early", 6.0)
                    .is((1..=15).filter(jumps).max().unwrap_or(0) as f64),
            ]
        },
    },
];
