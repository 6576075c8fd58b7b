//! Scenes at walls, ledges, lips and ceiling corners.

use crate::compare::runner::{SceneRunner, Trace, most};
use crate::compare::scene::{Measure, Scene};
use crate::game::Input;
use crate::geometry::Rect;
use crate::map::Role;
use crate::sketch::Sketch;

/// A ledge whose corner is at (192, 128).
fn ledge() -> Sketch {
    Sketch::new(
        "
        . . . . . . . .
        . P . . . . . .
        # # # . . . . .
        # # # . . . . .
        # # # . . . . .
        # # # # # # # #",
    )
}

fn half_width(runner: &SceneRunner) -> f64 {
    runner.tuning().body_width / 2.0
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "wall",
        about: "Fall 640 px, and jump, while pushing against a wall.",
        sketch: || Sketch::new(&format!("{}####", "...#\n".repeat(11))).spawn(176.0, 64.0),
        inputs: "120 right",
        figures: |runner| {
            let x = 192.0 - half_width(runner);
            let (pushed, free) = (
                runner.at(x, 64.0).play("300 right"),
                runner.at(64.0, 64.0).play("300"),
            );
            let lands = |fall: &Trace| fall.first(|frame| frame.y > 703.0);
            let jump = |x, held| {
                runner
                    .at(x, 704.0)
                    .play(&format!("5 {held}; 50 {held} jump"))
                    .height()
            };
            vec![
                Measure::at_most("wall drag on the fall", "ticks", 1.0)
                    .is((lands(&pushed) - lands(&free)).abs()),
                Measure::at_most("wall drag on the jump", "px", 1.0)
                    .is((jump(64.0, "") - jump(x, "right")).abs()),
                Measure::at_most("wall counted as ground", "ticks", 0.0)
                    .is(pushed.count(1, |frame| frame.on_ground && frame.y < 690.0)),
            ]
        },
    },
    Scene {
        name: "ledge",
        about: "Stand with the body's middle 14 px past a ledge.",
        sketch: || ledge().spawn(206.0, 128.0),
        inputs: "120",
        figures: |runner| {
            let moved =
                |run: Trace| run.most(|frame| libm::hypot(frame.x - run[0].x, frame.y - run[0].y));
            let holds =
                |past: &i32| moved(runner.at(192.0 + f64::from(*past), 128.0).play("30")) <= 0.5;
            vec![
                Measure::at_most("slide or dip", "px", 0.5).is(moved(runner.show())),
                Measure::at_least("ledge overhang", "px", 15.0)
                    .is((0..=32).take_while(holds).last().map_or(0.0, f64::from)),
            ]
        },
    },
    Scene {
        name: "near-miss",
        about: "Fall past a ledge, missing it by 1 px.",
        sketch: || ledge().spawn(209.0, 0.0),
        inputs: "50",
        figures: |runner| {
            let x = 193.0 + half_width(runner);
            let falls = (0..8).map(|i| runner.at(x, f64::from(i) * -23.0).play("50"));
            vec![Measure::at_most("deflection", "px", 0.1).is(most(
                falls.map(|fall| fall.most(|frame| (frame.x - x).abs())),
            ))]
        },
    },
    Scene {
        name: "coyote",
        about: "Run off a ledge and press jump late.",
        sketch: ledge,
        inputs: "25 right; 45 right jump",
        figures: |runner| {
            let off = runner.play("120 right").first(|frame| !frame.on_ground) as usize;
            let jumps = |late: &usize| {
                let run = runner.play(&format!("{} right; 15 right jump", off + late - 1));
                run.last().y < run[off + late - 1].y - 20.0
            };
            vec![
                Measure::at_least("latest press that still jumps", "ticks late", 6.0)
                    .is((1..=15).take_while(jumps).count() as f64),
            ]
        },
    },
    Scene {
        name: "reach",
        about: "The longest running jump from a ledge. A change here can make a level impossible.",
        sketch: || Sketch::new(".\n.\n.\n.P\n###.............\n################"),
        inputs: "20 right; 60 right jump",
        figures: |runner| {
            let off = runner.play("120 right").first(|frame| frame.y > 256.5) as usize;
            let jumps = (off.saturating_sub(4)..off + 12).map(|press| {
                let run = runner.play(&format!("{press} right; 70 right jump"));
                run.most(|frame| if frame.y <= 256.0 { frame.x } else { 0.0 })
            });
            vec![Measure::fact("widest gap", "px").is(most(jumps) + half_width(runner) - 192.0)]
        },
    },
    Scene {
        name: "lip",
        about: "Run over lips of 2, 4, 6 and 8 px.",
        sketch: || {
            let lip = |sketch: Sketch, i: i32| {
                let height = f64::from(2 * i);
                sketch.block(
                    Role::Solid,
                    Rect::new(f64::from(128 * i), 128.0 - height, 64.0, height),
                )
            };
            (1..=4).fold(Sketch::new(".\nP\n############"), lip)
        },
        inputs: "120 right",
        figures: |runner| {
            let run = runner.show();
            let due = runner.free_run(120).min(736.0 - half_width(runner));
            vec![
                Measure::at_most("distance lost", "px", 1.0)
                    .is((due - (run.last().x - run[0].x)).max(0.0)),
                Measure::at_most("ticks in the air", "ticks", 0.0).is(run.ticks_airborne()),
            ]
        },
    },
    Scene {
        name: "opening",
        about: "Fall down a wall, pushing at it, past an opening one tile high.",
        sketch: || {
            Sketch::new(&format!("{}...\n.##\n.##\n###", ".##\n".repeat(5))).spawn(48.0, 64.0)
        },
        inputs: "70 right",
        figures: |runner| {
            let x = 64.0 - half_width(runner);
            let right = Input {
                right: true,
                ..Input::default()
            };
            let misses = |i: &i32| {
                let mut game = runner.at(x, 64.0 + 5.3 * f64::from(*i)).game;
                let mut places = (0..200).map(|_| {
                    game.step(right);
                    SceneRunner::local(&game, game.player().position)
                });
                // It ends in the opening, or below it.
                (places.find(|at| at.x >= 80.0 || at.y > 448.0)).is_none_or(|at| at.x < 80.0)
            };
            let missed = (0..48).filter(misses).count() as f64;
            vec![Measure::at_most("falls that miss it", "of 48", 0.0).is(missed)]
        },
    },
    Scene {
        name: "ceiling-corner",
        about: "Jump with the head 5 px under the corner of a ceiling.",
        sketch: || Sketch::new("....\n....\n##..\n....\n####").spawn(139.0, 256.0),
        inputs: "5; 50 jump",
        figures: |runner| {
            let height = |x| runner.at(x, 256.0).show().height();
            vec![
                Measure::at_most("jump height lost", "px", 1.0)
                    .is((height(200.0) - height(123.0 + half_width(runner))).max(0.0)),
            ]
        },
    },
];
