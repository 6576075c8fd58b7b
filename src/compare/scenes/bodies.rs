//! Scenes among free bodies. Of those the stepper moves only crates, so it has no figures for the rest.

use crate::compare::runner::{SceneRunner, most};
use crate::compare::scene::{Figures, Measure, Scene};
use crate::game::{Backend, Game};
use crate::geometry::{Rect, Vector};
use crate::map::Role;
use crate::sketch::Sketch;

/// The figures, on a backend that has rigid bodies.
pub(super) fn with_bodies(runner: &SceneRunner, figures: impl FnOnce() -> Figures) -> Figures {
    match runner.game.backend() {
        Backend::Stepper => Vec::new(),
        _ => figures(),
    }
}

/// How far a piece's middle has moved, and the sine of its tilt.
pub(super) fn moved(game: &Game, piece: usize) -> (Vector, f64) {
    let piece = &game.pieces()[piece];
    let middle = piece.rest.centre();
    (
        (piece.motion * middle - middle) / game.level().scale(),
        piece.motion.rotation.im,
    )
}

fn degrees(sine: f64) -> f64 {
    libm::asin(sine.abs().min(1.0)).to_degrees()
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "crate",
        about: "Push a crate for two seconds.",
        sketch: || Sketch::new(".\nP.C\n##############"),
        inputs: "135 right",
        figures: |runner| {
            let seen = runner.watch_show(|game| moved(game, 0));
            vec![
                Measure::fact("crate pushed", "px").is(most(seen.iter().map(|it| it.0.x))),
                Measure::at_most("crate tipped", "°", 2.0)
                    .is(most(seen.iter().map(|it| degrees(it.1)))),
            ]
        },
    },
    Scene {
        name: "crate-stack",
        about: "Land on a stack of three crates and stand there for 5 s.",
        sketch: || {
            let storey = |sketch: Sketch, i: i32| {
                sketch.thing(
                    Role::Crate,
                    Rect::new(98.0, f64::from(320 - 60 * i), 60.0, 60.0),
                )
            };
            (1..=3).fold(
                Sketch::new(".\n.\n.\n.\n.\n####").spawn(128.0, 60.0),
                storey,
            )
        },
        inputs: "360",
        figures: |runner| {
            let run = runner.show();
            vec![
                Measure::at_most("sinking", "px", 3.0).is(run.most(|frame| frame.y - 140.0)),
                Measure::at_most("drift", "px", 0.5).is((run.last().x - run[60].x).abs()),
            ]
        },
    },
    Scene {
        name: "seesaw",
        about: "Stand on one end of a seesaw, then walk to the other.",
        sketch: || {
            let yard = Sketch::new(".\n.\n.\n.\n########").spawn(160.0, 160.0);
            yard.thing(Role::Seesaw, Rect::new(128.0, 160.0, 256.0, 16.0))
        },
        inputs: "60; 34 right; 90",
        figures: |runner| {
            with_bodies(runner, || {
                let tilts = runner.watch_show(|game| degrees(moved(game, 0).1));
                vec![
                    Measure::fact("tilt", "°").is(most(tilts)),
                    Measure::at_most("ticks in the air", "ticks", 0.0)
                        .is(runner.show().ticks_airborne()),
                ]
            })
        },
    },
    Scene {
        name: "bridge",
        about: "Run across a rope bridge of 320 px.",
        sketch: || {
            let banks = Sketch::new(".\nP\n##.....###\n##.....###");
            banks.thing(Role::Bridge, Rect::new(128.0, 128.0, 320.0, 12.0))
        },
        inputs: "60; 100 right",
        figures: |runner| {
            with_bodies(runner, || {
                let run = runner.show();
                vec![
                    Measure::fact("sag", "px").is(run.most(|frame| frame.y - 128.0)),
                    Measure::at_most("ticks in the air", "ticks", 0.0).is(run.ticks_airborne()),
                ]
            })
        },
    },
    Scene {
        name: "swing",
        about: "Ride a swing that starts 30° out, for 10 s.",
        sketch: || {
            let room = Sketch::new(&"........\n".repeat(6)).spawn(352.0, 230.0);
            room.swing(Rect::new(192.0, 256.0, 128.0, 16.0), 30.0)
        },
        inputs: "600",
        figures: |runner| {
            with_bodies(runner, || {
                let seen = runner.watch_show(|game| {
                    let shift = moved(game, 0).0.x;
                    (
                        SceneRunner::local(game, game.player().position).x - shift,
                        shift,
                    )
                });
                vec![
                    Measure::at_most("slip on the seat", "px", 1.0)
                        .is(most(seen[30..].iter().map(|it| (it.0 - seen[30].0).abs()))),
                    Measure::fact("width of the last swing", "px")
                        .is(2.0 * most(seen[480..].iter().map(|it| it.1.abs()))),
                ]
            })
        },
    },
];
