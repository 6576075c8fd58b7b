//! Scenes on one-way platforms, ladders and movers.

use crate::compare::overlap;
use crate::compare::runner::{SceneRunner, most};
use crate::compare::scene::{Figures, Measure, Scene};
use crate::game::State;
use crate::geometry::Rect;
use crate::map::Role;
use crate::sketch::Sketch;

/// An empty room, with a mover that carries the player at 200 px/s to `by` and back.
fn ride(by: (f64, f64)) -> Sketch {
    let room = Sketch::new(&"..........\n".repeat(8)).spawn(160.0, 384.0);
    room.mover(Rect::new(96.0, 384.0, 128.0, 16.0), by, 200.0)
}

/// How a rider moves against the first piece, from tick `from` on.
fn riding(runner: &SceneRunner, from: usize) -> Figures {
    let seen = runner.watch_show(|game| {
        let (player, carried) = (game.player(), game.pieces()[0].motion.translation.vector);
        (
            SceneRunner::local(game, player.position - carried),
            player.on_ground,
        )
    });
    let seen = &seen[from..];
    let strayed = |axis: usize| {
        most(
            seen.iter()
                .map(|(at, _)| (at[axis] - seen[0].0[axis]).abs()),
        )
    };
    vec![
        Measure::at_most("slip on the mover", "px", 0.5).is(strayed(0)),
        Measure::at_most("sinking or hop", "px", 0.5).is(strayed(1)),
        Measure::at_most("ticks in the air", "ticks", 0.0)
            .is(seen[1..].iter().filter(|it| !it.1).count() as f64),
    ]
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "one-way-side",
        about: "Walk into one-way platforms at ankle, knee and chest height.",
        sketch: || {
            let shelf = |x, height: f64| Rect::new(x, 128.0 - height, 64.0, 4.0);
            Sketch::new(".\nP\n##########")
                .block(Role::OneWay, shelf(128.0, 5.0))
                .block(Role::OneWay, shelf(256.0, 14.0))
                .block(Role::OneWay, shelf(384.0, 40.0))
        },
        inputs: "90 right",
        figures: |runner| {
            let (run, tuning) = (runner.show(), runner.tuning());
            let due = runner.free_run(90).min(608.0 - tuning.body_width / 2.0);
            vec![
                Measure::at_most("distance lost", "px", 0.1)
                    .is((due - (run.last().x - run[0].x)).max(0.0)),
                Measure::at_most("lift", "px", 0.1).is(run.height()),
            ]
        },
    },
    Scene {
        name: "one-way-stack",
        about: "Jump up through one-way platforms stacked 32 px apart, then drop down one at a time.",
        sketch: || {
            let storey = |sketch: Sketch, i: i32| {
                sketch.block(
                    Role::OneWay,
                    Rect::new(64.0, f64::from(256 - 32 * i), 128.0, 32.0),
                )
            };
            (1..=4).fold(
                Sketch::new(".\n.\n.\n..P.\n####").spawn(128.0, 256.0),
                storey,
            )
        },
        inputs: "5; 45 jump; 10; 1 down jump; 29; 1 down jump; 29; 1 down jump; 29; 1 down jump; 29",
        figures: |runner| {
            let run = runner.show();
            let stood_on = |i: &i32| {
                let top = f64::from(256 - 32 * i);
                run.count(0, |frame| frame.on_ground && (frame.y - top).abs() < 1.0) > 5.0
            };
            let free = runner.at(32.0, 256.0).play("5; 45 jump").height();
            vec![
                Measure::at_most("jump height lost", "px", 1.0).is((free - run.height()).max(0.0)),
                Measure::at_least("platforms stood on", "of 4", 4.0)
                    .is((1..=4).filter(stood_on).count() as f64),
            ]
        },
    },
    Scene {
        name: "one-way-slope",
        about: "Run over a bridge of sloped one-way platforms.",
        sketch: || {
            Sketch::new(
                "
                . . . . . . . . . .
                . . . < = > . . . .
                P . < . . . > . . .
                # # # # # # # # # #",
            )
        },
        inputs: "100 right",
        figures: |runner| {
            let run = runner.show();
            vec![
                Measure::at_most("ticks in the air", "ticks", 0.0).is(run.ticks_airborne()),
                Measure::at_most("short of the top", "px", 0.5).is((128.0 - run.height()).max(0.0)),
            ]
        },
    },
    Scene {
        name: "ladder",
        about: "Climb a ladder of 192 px, stand on its top, and climb down.",
        sketch: || Sketch::new("...\n#H#\n.H.\n.H.\n###").spawn(96.0, 256.0),
        inputs: "80 up; 20; 80 down",
        figures: |runner| {
            let run = runner.show();
            vec![
                Measure::fact("time to climb", "ticks").is(run.first(|frame| frame.y < 64.5)),
                Measure::at_most("off the top, standing", "px", 0.5).is((run[100].y - 64.0).abs()),
                Measure::at_most("off the floor, at the end", "px", 0.5)
                    .is((run.last().y - 256.0).abs()),
            ]
        },
    },
    Scene {
        name: "shuttle",
        about: "Ride a mover sideways at 200 px/s, through its reversals.",
        sketch: || ride((310.0, 0.0)),
        inputs: "400",
        figures: |runner| riding(runner, 0),
    },
    Scene {
        name: "lift",
        about: "Ride a mover up and down at 200 px/s, through its reversals.",
        sketch: || ride((0.0, -250.0)),
        inputs: "400",
        figures: |runner| riding(runner, 0),
    },
    Scene {
        name: "moving-slope",
        about: "Stand on a 26° slope that moves diagonally at 200 px/s.",
        sketch: || {
            let wedge = [(64.0, 448.0), (320.0, 320.0), (320.0, 448.0)];
            let room = Sketch::new(&"..........\n".repeat(8)).spawn(192.0, 376.0);
            room.shaped_mover(&wedge, (220.0, -170.0), 200.0)
        },
        inputs: "400",
        figures: |runner| riding(runner, 30),
    },
    Scene {
        name: "lift-landing",
        about: "Jump on a lift that is going up, and come down on it.",
        sketch: || ride((0.0, -1000.0)),
        inputs: "10; 60 jump",
        figures: |runner| {
            let sunk = (1..=25).flat_map(|hold| {
                runner.watch(&format!("10; {hold} jump; 45"), |game| {
                    let carried = game.pieces()[0].motion.translation.vector;
                    SceneRunner::local(game, game.player().position - carried).y - 384.0
                })
            });
            vec![Measure::at_most("sinking", "px", 0.5).is(most(sunk))]
        },
    },
    Scene {
        name: "crush",
        about: "One mover comes down on the player, and another pushes them into a wall.",
        sketch: || {
            Sketch::new(".......#\n.......#\n.P.....#\n########")
                .mover(Rect::new(32.0, 32.0, 128.0, 32.0), (0.0, 128.0), 200.0)
                .mover(Rect::new(256.0, 96.0, 32.0, 96.0), (160.0, 0.0), 200.0)
        },
        inputs: "50",
        figures: |runner| {
            let runs = [96.0, 350.0].map(|x| {
                runner
                    .at(x, 192.0)
                    .watch_show(|game| (game.player().state, overlap::with_rock(game)))
            });
            let kills = runs
                .iter()
                .filter(|run| run.iter().any(|it| it.0 == State::Dead));
            vec![
                Measure::at_least("crushes that kill", "of 2", 2.0).is(kills.count() as f64),
                Measure::at_most("pushed into rock", "px", 0.5)
                    .is(most(runs.iter().flatten().map(|it| it.1))),
            ]
        },
    },
];
