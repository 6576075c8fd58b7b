//! Scenes in which the world gives the player speed: launches, shoves, swings and slides.

use super::bodies::{moved, with_bodies};
use crate::compare::runner::{SceneRunner, Trace, most};
use crate::compare::scene::{Measure, Scene};
use crate::game::TICK;
use crate::geometry::{Rect, Vector};
use crate::map::Role;
use crate::sketch::Sketch;

pub(super) fn field(columns: usize, rows: usize) -> Sketch {
    Sketch::new(&format!("{}{}", ".\n".repeat(rows), "#".repeat(columns)))
}

/// A slope of 26° that falls from (0, 128) to a floor at (1280, 768), with this friction.
fn ice_slope(friction: f64) -> Sketch {
    let slope = [(0.0, 128.0), (1280.0, 768.0), (0.0, 768.0)];
    field(30, 12).ice(&slope, friction).spawn(96.0, 160.0)
}

/// The move of one tick, as a velocity.
pub(super) fn velocity(run: &Trace, tick: usize) -> Vector {
    Vector::new(run[tick].x - run[tick - 1].x, run[tick].y - run[tick - 1].y) / TICK
}

/// The height and the length of the run's fastest flight, each as a percentage of a free
/// projectile's. The projectile starts with the velocity of the flight's first tick or of the tick
/// before, whichever rises faster.
pub(super) fn flight(runner: &SceneRunner, run: &Trace) -> [f64; 2] {
    let faster = |a: &usize, b: &usize| velocity(run, *a).y.total_cmp(&velocity(run, *b).y);
    let airborne = (2..run.0.len()).filter(|tick| !run[*tick].on_ground);
    let Some(first) = airborne
        .min_by(faster)
        .filter(|tick| velocity(run, *tick).y < -100.0)
    else {
        return [0.0; 2];
    };
    let launch = velocity(run, std::cmp::min_by(first - 1, first, faster));
    let (from, gravity) = (run[first - 1], runner.tuning().gravity);
    let above = || {
        run.0[first..]
            .iter()
            .take_while(|frame| frame.y < from.y - 0.1)
    };
    let height = most(above().map(|frame| from.y - frame.y));
    let reach = most(above().map(|frame| (frame.x - from.x).abs()));
    [
        100.0 * height / (launch.y * launch.y / (2.0 * gravity)),
        100.0 * reach / (2.0 * launch.x.abs() * -launch.y / gravity),
    ]
}

pub(super) const HEIGHT: Measure =
    Measure::at_least("height, against a stone's", "%", 90.0).enough(100.0);
pub(super) const REACH: Measure =
    Measure::at_least("reach, against a stone's", "%", 90.0).enough(100.0);

/// The most that the horizontal speed falls below its highest so far, from this tick on.
fn braking(run: &Trace, from: usize) -> f64 {
    let highest = (from..run.0.len()).scan(0.0, |highest: &mut f64, tick| {
        *highest = highest.max(velocity(run, tick).x);
        Some(*highest - velocity(run, tick).x)
    });
    most(highest)
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "catapult",
        about: "Stand on a seesaw while a heavy crate falls on its other end.",
        sketch: || {
            (field(16, 13).spawn(480.0, 776.0))
                .thing(Role::Seesaw, Rect::new(448.0, 776.0, 384.0, 16.0))
                .thing(Role::Crate, Rect::new(720.0, 64.0, 96.0, 96.0))
                .density(2.0)
        },
        inputs: "140",
        figures: |runner| {
            with_bodies(runner, || {
                let run = runner.show();
                vec![
                    Measure::at_least("rise", "px", 300.0)
                        .enough(300.0)
                        .is(run.height()),
                    HEIGHT.is(flight(runner, &run)[0]),
                ]
            })
        },
    },
    Scene {
        name: "launch",
        about: "A push of 500 px/s sideways and 900 px/s up, with no button held.",
        sketch: || field(14, 5).spawn(96.0, 320.0),
        inputs: "5; #@ push 500,-900; 70",
        figures: |runner| {
            // A push is in the map's own pixels.
            let [x, y] = [500.0, -900.0].map(|speed| speed * runner.game.level().scale());
            let [height, reach] = flight(runner, &runner.play(&format!("5; #@ push {x},{y}; 70")));
            vec![HEIGHT.is(height), REACH.is(reach)]
        },
    },
    Scene {
        name: "piston",
        about: "Ride a mover that rises at 1,200 px/s and turns back.",
        sketch: || {
            let piston = Rect::new(96.0, 768.0, 128.0, 16.0);
            field(5, 13)
                .spawn(160.0, 768.0)
                .mover(piston, (0.0, -200.0), 1200.0)
        },
        inputs: "45",
        figures: |runner| vec![HEIGHT.is(flight(runner, &runner.show())[0])],
    },
    Scene {
        name: "boulder",
        about: "Stand in the way of a heavy ball that rolls down a hill.",
        sketch: || {
            (field(24, 6).spawn(640.0, 384.0))
                .rock(&[(0.0, 160.0), (448.0, 384.0), (0.0, 384.0)])
                .ball(Rect::new(32.0, 80.0, 96.0, 96.0))
                .density(4.0)
        },
        inputs: "180",
        figures: |runner| {
            with_bodies(runner, || {
                vec![
                    Measure::at_least("shoved", "px", 128.0)
                        .enough(128.0)
                        .is(runner.show().most(|frame| frame.x - 640.0)),
                ]
            })
        },
    },
    Scene {
        name: "swing-fall",
        about: "Step off a swing that starts 60° out, as it rises on the far side.",
        sketch: || {
            let room = Sketch::new(&format!("{}\n", ".".repeat(20)).repeat(16));
            room.swing(Rect::new(640.0, 320.0, 64.0, 16.0), 60.0)
                .spawn(800.0, 224.0)
        },
        inputs: "36; 3 left; 35",
        figures: |runner| {
            with_bodies(runner, || {
                let (run, seat) = (runner.show(), runner.watch_show(|game| moved(game, 0).0));
                let off = (37..70).find(|tick| !run[*tick].on_ground).unwrap_or(70);
                let given = (seat[off] - seat[off - 1]) / TICK;
                let later =
                    velocity(&run, off + 4) - Vector::y() * runner.tuning().gravity * 4.0 * TICK;
                let kept = |axis: usize| (100.0 * later[axis] / given[axis]).max(0.0);
                vec![
                    Measure::at_least("sideways speed kept", "%", 90.0)
                        .enough(100.0)
                        .is(kept(0)),
                    Measure::at_least("upward speed kept", "%", 90.0)
                        .enough(100.0)
                        .is(kept(1)),
                ]
            })
        },
    },
    Scene {
        name: "swing-pump",
        about: "Walk to and fro on a swing at rest, in time with it, for five swings.",
        sketch: || {
            let room = Sketch::new(&"........\n".repeat(6)).spawn(216.0, 256.0);
            room.swing(Rect::new(192.0, 256.0, 128.0, 16.0), 0.0)
        },
        inputs: "15 right; 41; 15 left; 41; 15 right; 41; 15 left; 41; 15 right; 41; 15 left; 41; \
                 15 right; 41; 15 left; 41; 15 right; 41; 15 left; 41",
        figures: |runner| {
            with_bodies(runner, || {
                vec![
                    Measure::at_least("width of the swing", "px", 128.0)
                        .enough(128.0)
                        .is(2.0 * most(runner.watch_show(|game| moved(game, 0).0.x.abs()))),
                ]
            })
        },
    },
    Scene {
        name: "ice-slope",
        about: "Slide down 26° of ice with a friction of 0.02, then press downhill, then hop.",
        sketch: || ice_slope(0.02),
        inputs: "50; 15 right; 5; 3 jump; 60",
        figures: |runner| {
            let hop = runner.play("50; 3 jump; 70");
            let landed = (55..hop.0.len()).find(|tick| hop[*tick].on_ground);
            vec![
                Measure::at_least("slide in 50 ticks", "px", 128.0)
                    .enough(128.0)
                    .is(runner.play("50").last().x - 96.0),
                Measure::at_most("speed lost by pressing downhill", "px/s", 1.0)
                    .is(braking(&runner.play("50; 30 right"), 50)),
                Measure::at_most("speed lost by a hop", "px/s", 1.0).is(braking(&hop, 50)),
                Measure::at_most("ticks in the air after it lands", "ticks", 0.0)
                    .is(landed.map_or(f64::NAN, |tick| hop.count(tick, |frame| !frame.on_ground))),
            ]
        },
    },
    Scene {
        name: "ski-jump",
        about: "Slide down perfect ice, and off a ramp at its foot.",
        sketch: || {
            let ramp = [(1280.0, 768.0), (1408.0, 704.0), (1408.0, 768.0)];
            ice_slope(0.0).ice(&ramp, 0.0)
        },
        inputs: "160",
        figures: |runner| vec![HEIGHT.is(flight(runner, &runner.show())[0])],
    },
];
