//! Scenes of the moves that are off by default. Each turns its own on.

use crate::compare::runner::{SceneRunner, Trace, most};
use crate::compare::scene::{Measure, Scene};
use crate::game::{Event, TICK};
use crate::geometry::{Rect, Vector};
use crate::map::Role;
use crate::sketch::Sketch;
use crate::tuning::Tuning;

/// The ground's y in [`field`] and [`shaft`].
const FLOOR: f64 = 640.0;

pub(super) const APART: Measure =
    Measure::at_most("furthest from the stepper", "px", 1.0).of_agreement();

fn field() -> Sketch {
    Sketch::new(&format!("{}.P\n{}", ".\n".repeat(9), "#".repeat(24)))
}

/// A shaft from x = 64 to 256.
fn shaft() -> Sketch {
    Sketch::new(&format!("{}#.P.#\n#####", "#...#\n".repeat(9)))
}

/// How far the scene's own run gets from the stepper's.
pub(super) fn apart(runner: &SceneRunner) -> f64 {
    let stepper = runner.stepper();
    most(runner.show().gaps(&stepper.show()))
}

fn fastest_fall(run: &Trace) -> f64 {
    most(run.0.windows(2).map(|at| at[1].y - at[0].y)) / TICK
}

fn happens(event: Event, runner: &SceneRunner, inputs: &str) -> bool {
    let ticks = runner.watch(inputs, |game| game.events().contains(&event));
    ticks.contains(&true)
}

/// The runner with the body's side this far from the shaft's right wall, high up.
fn beside_wall(runner: &SceneRunner, gap: f64) -> SceneRunner {
    runner.at(256.0 - runner.tuning().body_width / 2.0 - gap, 100.0)
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "run-up",
        about: "With gradual acceleration and braking: run, let go, run again and turn round.",
        sketch: field,
        inputs: "#@ set run_acceleration=800 run_braking=1200; 50 right; 50; 50 right; 80 left",
        figures: |runner| {
            let (run, stride) = (runner.show(), 0.99 * runner.tuning().run_speed * TICK);
            let full = (1..=50).find(|&tick| run[tick].x - run[tick - 1].x >= stride);
            vec![
                Measure::fact("time to full speed", "ticks")
                    .is(full.map_or(f64::NAN, |tick| tick as f64)),
                Measure::fact("stopping distance", "px").is(run[100].x - run[50].x),
                Measure::fact("skid before a turn", "px")
                    .is(run.most(|frame| frame.x) - run[150].x),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "air-steering",
        about: "With gradual steering in the air: jump, steer, let go, and then be pushed.",
        sketch: field,
        inputs: "#@ set air_acceleration=1200 air_braking=900; 5 jump; 20 right jump; 40 jump",
        figures: |runner| {
            let (run, push) = (
                runner.show(),
                Vector::new(500.0, -900.0) * runner.game.level().scale(),
            );
            let pushed = runner.play(&format!("2; #@ push {},{}; 30", push.x, push.y));
            vec![
                Measure::fact("drift after letting go", "px").is(run.last().x - run[25].x),
                Measure::at_most("speed lost from a push", "px/s", 1.0)
                    .is((500.0 - (pushed[32].x - pushed[31].x) / TICK).max(0.0)),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "quick-fall",
        about: "A full jump with more gravity on the way down.",
        sketch: field,
        inputs: "#@ set fall_gravity=2; 60 right jump",
        figures: |runner| {
            let run = runner.show();
            let top = run.first(|frame| FLOOR - frame.y > run.height() - 0.01);
            let flight = run.count(0, |frame| frame.y < FLOOR - 1.0) + 1.0;
            vec![
                Measure::fact("time up", "ticks").is(top),
                Measure::fact("time down", "ticks").is(flight - top),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "running-jump",
        about: "A jump to which a share of the run's speed is added.",
        sketch: field,
        inputs: "#@ set run_jump=0.25; 40 right; 60 right jump",
        figures: |runner| {
            let standing = runner.play("60 jump").height();
            vec![
                Measure::fact("higher than a standing jump", "px")
                    .is(runner.show().height() - standing),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "air-jump",
        about: "Jump, jump again at the top, and press once more.",
        sketch: field,
        inputs: "#@ set air_jumps=1; 22 right jump; 1 right; 22 right jump; 1 right; 50 right jump",
        figures: |runner| {
            let high = runner.at(96.0, FLOOR - 300.0);
            let landing = high.play("200").first(|frame| frame.y > FLOOR - 1.0) as usize;
            let waits = |early: &usize| {
                let inputs = format!("{}; {} jump", landing.saturating_sub(*early), early + 2);
                happens(Event::Jumped, &high, &inputs) && !happens(Event::AirJumped, &high, &inputs)
            };
            let earliest = (1..=15).take_while(waits).count();
            vec![
                Measure::fact("height", "px").is(runner.show().height()),
                Measure::at_least(
                    "earliest press that waits for the ground",
                    "ticks early",
                    5.0,
                )
                .is(earliest as f64),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "wall-slide",
        about: "Push at a wall while falling, let go, and push again.",
        sketch: || shaft().spawn(230.0, 100.0),
        inputs: "#@ set wall_slide_speed=150; 60 right; 15; 90 right",
        figures: |runner| {
            vec![
                Measure::fact("fastest fall", "px/s")
                    .is(fastest_fall(&beside_wall(runner, 0.0).play("60 right"))),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "wall-jump",
        about: "Climb a shaft three tiles wide by jumping from wall to wall.",
        sketch: shaft,
        inputs: "#@ set wall_jump_speed=400; 22 right jump; 1 right; 30 left jump; 1 left; \
                 30 right jump; 1 right; 30 left jump",
        figures: |runner| {
            let works =
                |gap, inputs: &str| happens(Event::WallJumped, &beside_wall(runner, gap), inputs);
            let near = (1..=16).take_while(|gap| works(f64::from(*gap), "2; 1 jump"));
            let late =
                (1..=20).take_while(|late| works(0.0, &format!("2; {late} left; 1 left jump")));
            let back = beside_wall(runner, 0.0).play("2 right; 30 right jump");
            vec![
                Measure::fact("height", "px").is(runner.show().height()),
                Measure::at_least("furthest from the wall that it works", "px", 4.0)
                    .is(near.count() as f64),
                Measure::at_least("latest press after leaving the wall", "ticks late", 4.0)
                    .is(late.count() as f64),
                Measure::at_least("way out while steering back", "px", 40.0)
                    .is(back.most(|frame| back[0].x - frame.x)),
                APART.is(apart(runner)),
            ]
        },
    },
    Scene {
        name: "sprint",
        about: "Sprint over a 45° peak and a flat top.",
        sketch: || {
            Sketch::new(
                r"
                . . . . . . . . . . . . . . . . . . . . . .
                . . . . . . / \ . . . . . . . . . . . . . .
                P . . . . / # # \ . / # \ . . . . . . . . .
                # # # # # # # # # # # # # # # # # # # # # #",
            )
        },
        inputs: "#@ set sprint_speed=560; 125 right action",
        figures: |runner| {
            let run = runner.show();
            vec![
                Measure::fact("distance", "px").is(run.last().x - run[0].x),
                Measure::at_most("ticks in the air", "ticks", 0.0).is(run.ticks_airborne()),
            ]
        },
    },
    Scene {
        name: "dash",
        about: "Dash at the top of a jump, past the corners of a block, and at a wall 2 px thick.",
        sketch: || {
            field()
                .block(Role::Solid, Rect::new(640.0, 320.0, 64.0, 64.0))
                .block(Role::Solid, Rect::new(1200.0, 0.0, 2.0, FLOOR))
        },
        inputs: "#@ set dash_speed=900; 20 jump; 10 action; 50",
        figures: |runner| {
            let (run, tuning) = (runner.show(), runner.tuning());
            let during = &run.0[20..=20 + crate::game::ticks(tuning.dash_time).min(60) as usize];
            let slips = |depth: &i32| {
                let depth = f64::from(*depth);
                let heights = [320.0 + depth, 384.0 + tuning.body_height - depth];
                (heights.iter()).all(|y| runner.at(600.0, *y).play("9 action").last().x > 640.0)
            };
            let fastest = Tuning {
                dash_speed: 5000.0,
                ..tuning
            };
            let fast = runner.with(runner.game.backend(), fastest);
            let dashes = (0..8).map(|i| {
                let height = f64::from(i % 2) * 100.0;
                (fast.at(1000.0 + 11.0 * f64::from(i), FLOOR - height)).play("12 action")
            });
            vec![
                Measure::fact("length", "px").is(during[during.len() - 1].x - during[0].x),
                Measure::at_most("rise or fall during it", "px", 0.1).is(most(
                    during.iter().map(|frame| (frame.y - during[0].y).abs()),
                )),
                Measure::at_least("deepest corner slipped past", "px", 6.0)
                    .is((1..=20).take_while(slips).count() as f64),
                Measure::at_most("dashes that pass through", "of 8", 0.0)
                    .is(dashes.filter(|dash| dash.last().x > 1200.0).count() as f64),
                APART.is(apart(runner)),
            ]
        },
    },
];
