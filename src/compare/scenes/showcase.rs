//! Scenes of what a body in a solver is for: a rope, a force, ground that changes, and a blow.

use super::momentum::{HEIGHT, REACH, field, flight, velocity};
use super::moves::{APART, apart};
use crate::compare::runner::{TracePoint, most};
use crate::compare::scene::{Better, Measure, Scene};
use crate::game::{Event, TICK};
use crate::geometry::Rect;
use crate::map::Role;
use crate::sketch::Sketch;

/// The steady force's acceleration, in px/s².
const PUSH: f64 = 600.0;

/// It has no limit, since the stepper's ball is a box, and does not roll.
const BLOWN: Measure = Measure {
    better: Better::Higher,
    ..Measure::fact("ball blown", "px").enough(128.0)
};

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "rope",
        about: "Leap at a rope, swing to and fro, and jump off.",
        sketch: || {
            let room = field(12, 10).spawn(96.0, 640.0);
            room.thing(Role::Rope, Rect::new(392.0, 200.0, 16.0, 360.0))
        },
        inputs: "38 right; 20 right jump; 132; 50 jump",
        figures: |runner| {
            let is_caught = |it: &Event| matches!(it, Event::Caught { .. });
            let catches = runner.watch_show(|game| game.events().iter().any(is_caught));
            // To the other backends a rope is a ladder, which is not caught.
            let if_caught = |figure| {
                if catches.contains(&true) {
                    figure
                } else {
                    f64::NAN
                }
            };
            let (run, hands) = (runner.show(), 0.8 * runner.tuning().body_height);
            let range = |of: &dyn Fn(&TracePoint) -> f64| {
                let all = || run.0[90..190].iter().map(of);
                most(all()) - all().fold(f64::MAX, f64::min)
            };
            let length = |at: &TracePoint| libm::hypot(at.x - 400.0, at.y - hands - 200.0);
            let kept = 100.0 * velocity(&run, 200).x / velocity(&run, 190).x;
            vec![
                Measure::at_least("width of the swing", "px", 128.0)
                    .enough(128.0)
                    .is(if_caught(range(&|at| at.x))),
                Measure::at_most("stretch", "px", 1.0).is(if_caught(range(&length))),
                Measure::at_least("speed kept on jumping off", "%", 90.0)
                    .enough(100.0)
                    .is(if_caught(kept)),
            ]
        },
    },
    Scene {
        name: "steady-force",
        about: "A wind of 600 px/s² blows on a falling player, and on a ball that lies on the floor.",
        sketch: || {
            (field(16, 7).spawn(96.0, 64.0))
                .ball(Rect::new(384.0, 384.0, 64.0, 64.0))
                .wind(Rect::new(0.0, 0.0, 1024.0, 448.0), (PUSH, 0.0))
        },
        inputs: "80",
        figures: |runner| {
            let (run, time) = (runner.show(), 30.0 * TICK);
            let drift = 100.0 * (run[30].x - run[0].x) / (PUSH * time * time / 2.0);
            let blown = runner.watch_show(|game| super::bodies::moved(game, 0).0.x);
            vec![
                Measure::at_least("drift, against a stone's", "%", 90.0)
                    .enough(100.0)
                    .is(drift),
                BLOWN.is(most(blown)),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "broken-floor",
        about: "Four cells of the floor break underfoot. Cross what they lay on, jump out, and cross the rest.",
        sketch: || Sketch::new(".\n.\n.P\n#XXXXXXXXX###\n#############"),
        inputs: "10; #@ hurt 0; #@ hurt 1; #@ hurt 2; #@ hurt 3; 30; 32 right; 8 right jump; 90 right",
        figures: |runner| {
            let run = runner.show();
            let off =
                |on: &[TracePoint], floor: f64| most(on.iter().map(|at| (at.y - floor).abs()));
            let bounce = off(&run.0[40..=72], 256.0).max(off(&run.0[125..], 192.0));
            let cells = ((run.last().x - run[0].x) / 64.0).floor().min(10.0);
            vec![
                Measure::at_most("bounce", "px", 0.1).is(bounce),
                Measure::at_least("cells crossed", "of 10", 10.0)
                    .enough(10.0)
                    .is(cells),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "knockback",
        about: "With health to spare, stand in an enemy's way.",
        sketch: || Sketch::new(".\n.\n....Pe\n########"),
        inputs: "#@ set health=3; 75",
        figures: |runner| {
            let [height, reach] = flight(runner, &runner.show());
            vec![HEIGHT.is(height), REACH.is(reach), APART.is(apart(runner))]
        },
    },
];
