//! The engine is as exact under every preset as it is with the defaults.

use crate::compare::Scene;
use crate::compare::runner::SceneRunner;
use crate::compare::scenes::gaps_to_the_stepper;
use crate::game::Backend;
use crate::parallel;
use crate::tuning::{Preset, Tuning};

/// Each preset, and a tuning with every move at once.
pub(super) fn tunings() -> Vec<(&'static str, Tuning)> {
    let everything = Tuning {
        air_jumps: 2,
        sprint_speed: 520.0,
        run_jump: 0.2,
        ..Preset::Precise.tuning()
    };
    let presets = Preset::ALL.map(|preset| (preset.name(), preset.tuning()));
    presets
        .into_iter()
        .chain([("every move", everything)])
        .collect()
}

#[test]
fn ten_seconds_of_random_play_stay_within_2_px_of_the_stepper() {
    let level = Scene::named("long-tiles").unwrap().level();
    let shares = parallel::map(tunings(), |(name, tuning)| {
        let runner = SceneRunner::new(level.clone(), Backend::Engine, tuning, "");
        (
            name,
            gaps_to_the_stepper(&runner, false, 100).partition_point(|gap| *gap <= 2.0),
        )
    });
    println!("{shares:?}");
    assert!(shares.iter().all(|share| share.1 >= 95), "{shares:?}");
}

#[test]
fn the_limits_on_overlap_crests_ledges_and_movers_hold() {
    const SCENES: &str = "cave crest downhill sprint ledge near-miss landing seams slope shuttle \
                          lift moving-slope lift-landing crush tumble";
    let mut broken = Vec::new();
    for scene in SCENES.split(' ').map(|name| Scene::named(name).unwrap()) {
        for (name, tuning) in tunings() {
            for backend in [Backend::Engine, Backend::Stepper] {
                let figures = scene.measure(scene.level(), backend, tuning);
                assert!(!figures.is_empty(), "both backends play these scenes");
                for (measure, figure) in figures {
                    if figure.is_none() || measure.is_missed_by(figure) {
                        let (scene, what) = (scene.name, measure.name);
                        broken.push(format!("{name}, {backend}, {scene}, {what}: {figure:?}"));
                    }
                }
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
