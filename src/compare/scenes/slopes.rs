//! Scenes on slopes: standing, crests, ramps and faces too steep to walk.

use crate::compare::runner::most;
use crate::compare::scene::{Measure, Scene};
use crate::sketch::Sketch;

/// A 45° slope that passes through (384, 256).
fn ramp() -> Sketch {
    Sketch::new(
        r"
        . . . . . . . . . . . . .
        . . . . . . . . / # # # #
        . . . . . . . / # # # # #
        . . . . . . / # # # # # #
        . . . . . / # # # # # # #
        . P . . / # # # # # # # #
        # # # # # # # # # # # # #",
    )
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "slope",
        about: "Drop onto a 45° slope and stand there for 10 s.",
        sketch: || ramp().spawn(384.0, 160.0),
        inputs: "660",
        figures: |runner| {
            let run = runner.show();
            let (settled, end) = (run[60], run.last());
            vec![
                Measure::at_most("skid on landing", "px", 0.5).is((settled.x - run[0].x).abs()),
                Measure::at_most("slope drift in 10 s", "px", 0.1)
                    .is(libm::hypot(end.x - settled.x, end.y - settled.y)),
                Measure::cost("soles above the slope", "px").is(640.0 - settled.x - settled.y),
            ]
        },
    },
    Scene {
        name: "crest",
        about: "Run over a 45° peak, a flat top and a 26° hill, and back.",
        sketch: || {
            Sketch::new(
                r"
                . . . . . . . . . . . . . . . . . .
                . . . / \ . . . . . . . . . . . . .
                P . / # # \ . / # \ . a A B b . . .
                # # # # # # # # # # # # # # # # # #",
            )
        },
        inputs: "195 right; 195 left",
        figures: |runner| {
            let run = runner.show();
            let due = runner
                .free_run(195)
                .min(1120.0 - runner.tuning().body_width / 2.0);
            vec![
                Measure::at_most("ticks in the air", "ticks", 0.0).is(run.ticks_airborne()),
                Measure::at_most("distance lost or gained", "px", 2.0)
                    .is((run[195].x - run[0].x - due).abs()),
            ]
        },
    },
    Scene {
        name: "downhill",
        about: "Run down a long 45° slope, stopping and starting.",
        sketch: || ramp().spawn(640.0, 64.0),
        inputs: "30 left; 10; 20 left; 3; 40 left",
        figures: |runner| {
            vec![
                Measure::at_most("ticks in the air", "ticks", 0.0)
                    .is(runner.show().ticks_airborne()),
            ]
        },
    },
    Scene {
        name: "ramp",
        about: "Jump while running up a 45° ramp, and run off the end of one.",
        sketch: || {
            Sketch::new(
                r"
                . . . . . . . . . . .
                . . . . . . . . . . .
                . . . . / . . . . . .
                P . . / # . . . . . .
                # # # # # # # # # # #",
            )
        },
        inputs: "45 right; 50 right jump",
        figures: |runner| {
            let (flat, run) = (runner.play("5; 50 jump").height(), runner.show());
            vec![
                Measure::at_most("extra jump height", "px", 1.0)
                    .is((run.most(|frame| run[45].y - frame.y) - flat).max(0.0)),
                Measure::at_most("launch off the end", "px", 1.0)
                    .is(runner.play("90 right").most(|frame| 128.0 - frame.y)),
            ]
        },
    },
    Scene {
        name: "steep",
        about: "Push into a 63° face, then jump out of a pit with such sides.",
        sketch: || {
            Sketch::new(".\n.\n.\nP\n##########")
                .rock(&[(128.0, 256.0), (256.0, 0.0), (384.0, 256.0)])
                .rock(&[(384.0, 256.0), (512.0, 0.0), (640.0, 256.0)])
        },
        inputs: "90 right",
        figures: |runner| {
            let pit = runner.at(400.0, 120.0).play("90; 30 jump");
            let risen = pit.0[90..].iter().map(|frame| pit[90].y - frame.y);
            let lost = runner.play("5; 30 jump").height() - most(risen);
            vec![
                Measure::at_most("height gained by pushing", "px", 1.0).is(runner.show().height()),
                Measure::at_most("jump height lost in the pit", "px", 1.0).is(lost.max(0.0)),
            ]
        },
    },
];
