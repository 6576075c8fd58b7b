//! Scenes of seeded random input.

use crate::compare::runner::{SceneRunner, most, random_inputs};
use crate::compare::scene::{Figures, Measure, Scene};
use crate::compare::{glitch, overlap};
use crate::game::{Backend, Game};
use crate::geometry::Rect;
use crate::map::Role;
use crate::sketch::Sketch;
use crate::sorting;
use crate::tuning::{Preset, Tuning};

/// What the window and the report show of these scenes.
const RESTLESS: &str = "20 right; 25 right jump; 12 left; 30 left jump; 8; 18 right jump; 40 right; \
                        6 jump; 25 left; 30 right jump; 15 left jump; 40 left";

fn cave(sloped: bool) -> Sketch {
    let cave = Sketch::cave(4, 20, 12, sloped);
    let places = cave.open_places();
    let middle = places[places.len() / 2];
    cave.spawn(middle.x, middle.y)
}

/// The runner started in each of `count` open places of a cave, each with its own seed.
fn starts(
    runner: &SceneRunner,
    sloped: bool,
    count: usize,
) -> impl Iterator<Item = (SceneRunner, u64)> {
    let places = cave(sloped).open_places();
    (0..count).map(move |i| {
        let place = places[i * 37 % places.len()];
        (
            runner.at(place.x + (i % 29) as f64 * 1.03 - 14.0, place.y),
            i as u64,
        )
    })
}

/// For each of `runs` ten-second runs in a cave, the greatest distance from the stepper's run, in
/// ascending order.
pub(in crate::compare) fn gaps_to_the_stepper(
    runner: &SceneRunner,
    sloped: bool,
    runs: usize,
) -> Vec<f64> {
    let stepper = runner.stepper();
    let pairs = starts(runner, sloped, runs).zip(starts(&stepper, sloped, runs));
    let gaps = pairs.map(|((own, seed), (other, _))| {
        let [own, other] = [own, other].map(|runner| runner.feed(random_inputs(seed).take(600)));
        most(own.gaps(&other))
    });
    let mut gaps: Vec<f64> = gaps.collect();
    sorting::sort_by(&mut gaps, f64::total_cmp);
    gaps
}

/// The percentage of these sorted gaps that are within 2 px.
fn percent_near(gaps: &[f64]) -> f64 {
    100.0 * gaps.partition_point(|gap| *gap <= 2.0) as f64 / gaps.len() as f64
}

/// The engine's agreement among slopes under each preset, and with a plain box for the stepper.
fn agreement_of_presets(runner: &SceneRunner) -> Figures {
    let plain = Tuning {
        round_feet: false,
        ..Tuning::default()
    };
    let tunings = [
        (
            "within 2 px of round feet, default",
            Preset::Default.tuning(),
        ),
        (
            "within 2 px of round feet, classic",
            Preset::Classic.tuning(),
        ),
        (
            "within 2 px of round feet, precise",
            Preset::Precise.tuning(),
        ),
        (
            "within 2 px of round feet, weighty",
            Preset::Weighty.tuning(),
        ),
        ("within 2 px of a plain box, default", plain),
    ];
    let figures = tunings.map(|(name, tuning)| {
        let share = (runner.game.backend() == Backend::Engine).then(|| {
            percent_near(&gaps_to_the_stepper(
                &runner.with(Backend::Engine, tuning),
                true,
                20,
            ))
        });
        (Measure::fact(name, "%").of_agreement(), share)
    });
    figures.to_vec()
}

/// The percentage of 20 long runs that stay within 2 px of the stepper, and the median run's gap,
/// each with its limit.
fn agreement(runner: &SceneRunner, sloped: bool, [least, furthest]: [f64; 2]) -> Figures {
    let gaps = gaps_to_the_stepper(runner, sloped, 20);
    let share = Measure::at_least("runs that stay within 2 px of the stepper", "%", least);
    let median = Measure::at_most(
        "furthest from the stepper in the median run",
        "px",
        furthest,
    );
    vec![
        (share.of_agreement()).is(percent_near(&gaps)),
        median.of_agreement().is(gaps[gaps.len() / 2]),
    ]
}

pub(super) const SCENES: &[Scene] = &[
    Scene {
        name: "cave",
        about: "4,000 ticks of random input in a cave with slopes and sloped ceilings.",
        sketch: || cave(true),
        inputs: RESTLESS,
        figures: |runner| {
            let overlaps =
                starts(runner, true, 20).flat_map(|(SceneRunner { mut game, .. }, seed)| {
                    random_inputs(seed).take(200).map(move |input| {
                        game.step(input);
                        overlap::with_rock(&game)
                    })
                });
            vec![Measure::at_most("overlap with rock", "px", 0.5).is(most(overlaps))]
        },
    },
    Scene {
        name: "tiles",
        about: "100 runs of a second of random input among full tiles.",
        sketch: || cave(false),
        inputs: RESTLESS,
        figures: |runner| {
            let stepper = runner.stepper();
            let pairs = starts(runner, false, 100).zip(starts(&stepper, false, 100));
            let near = pairs.filter(|((own, seed), (other, _))| {
                let [own, other] =
                    [own, other].map(|runner| runner.feed(random_inputs(*seed).take(60)));
                own.gaps(&other).last().is_some_and(|gap| gap <= 2.0)
            });
            vec![
                Measure::at_least("runs that end within 2 px of the stepper", "%", 95.0)
                    .of_agreement()
                    .is(near.count() as f64),
            ]
        },
    },
    Scene {
        name: "long-tiles",
        about: "20 runs of ten seconds of random input among full tiles.",
        sketch: || cave(false),
        inputs: RESTLESS,
        figures: |runner| agreement(runner, false, [95.0, 0.1]),
    },
    Scene {
        name: "long-slopes",
        about: "20 runs of ten seconds of random input in a cave with slopes and sloped ceilings.",
        sketch: || cave(true),
        inputs: RESTLESS,
        figures: |runner| agreement(runner, true, [95.0, 0.5]),
    },
    Scene {
        name: "preset-slopes",
        about: "The same runs among slopes under each preset, whatever your tuning. The stepper has round feet, or is a plain box, as in the run shown.",
        sketch: || cave(true),
        inputs: "#@ set round_feet=false; 20 right; 25 right jump; 40 right; 30 left jump; 60 left",
        figures: agreement_of_presets,
    },
    Scene {
        name: "tumble",
        about: "20 runs of four seconds of random input, each in another yard of crates, balls and seesaws.",
        sketch: || Sketch::yard(0),
        inputs: RESTLESS,
        figures: |runner| {
            let glitches = (0..20).filter_map(|seed| {
                let game = Game::new(
                    Sketch::yard(seed).level(),
                    runner.tuning(),
                    runner.game.backend(),
                );
                glitch::first(game, random_inputs(seed).take(240))
            });
            vec![
                Measure::at_most("runs with a teleport, fling or trap", "of 20", 0.0)
                    .is(glitches.count() as f64),
            ]
        },
    },
    Scene {
        name: "restore",
        about: "Among crates, a seesaw, a bridge and a lift, the state is replaced by its clone in every tick.",
        sketch: || {
            Sketch::new("............\n..C.........\nP.C.........\n#######...##")
                .thing(Role::Seesaw, Rect::new(224.0, 144.0, 160.0, 12.0))
                .thing(Role::Bridge, Rect::new(448.0, 192.0, 192.0, 12.0))
                .mover(Rect::new(672.0, 160.0, 64.0, 16.0), (0.0, -128.0), 100.0)
        },
        inputs: "40 right; 25 right jump; 30 right; 25 right jump; 30 right; 25 right jump; 60 left",
        figures: |runner| {
            let (mut straight, mut restored) = (runner.game.clone(), runner.game.clone());
            let inputs = random_inputs(1).take(300).map(|mut input| {
                (input.left, input.right) = (input.left && input.up, true);
                input
            });
            let differing = inputs.filter(|&input| {
                restored = restored.clone();
                straight.step(input);
                restored.step(input);
                straight.state_hash() != restored.state_hash()
            });
            vec![Measure::at_most("ticks that differ", "ticks", 0.0).is(differing.count() as f64)]
        },
    },
];
