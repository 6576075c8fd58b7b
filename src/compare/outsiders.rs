//! The terrain scenes on Box2D and on rapier's own character controller, for the benchmark.

use std::sync::Arc;

use super::runner::SceneRunner;
use super::scene::{Measure, Scene};
use super::scorecard::{NOTICEABLE, rounded};
use crate::game::{Backend, Game};
use crate::map::{Material, Role};
use crate::parallel;
use crate::physics::PreparedLevel;
use crate::physics::outsiders::{
    Box2d, Box2dVersion, Driven, Kinematic, KinematicSettings, Outsider,
};
use crate::tuning::Tuning;

/// One backend's results in the terrain scenes, as (scene's name, measure, figure).
type Column = Vec<(&'static str, Measure, Option<f64>)>;

/// The scenes that have nothing but plain rock, and turn on no move.
fn scenes() -> impl Iterator<Item = &'static Scene> {
    Scene::all().filter(|scene| {
        let level = scene.level();
        level.things.originals().is_empty()
            && scene.tuning(Tuning::default()) == Tuning::default()
            && (level.shapes())
                .all(|it| it.role == Role::Solid && it.material == Material::default())
    })
}

/// Plays the terrain scenes on `backend` with the default tuning. `change` alters each runner
/// first.
fn column(backend: Backend, change: impl Fn(SceneRunner) -> SceneRunner) -> Column {
    let of_scene = |scene: &'static Scene| {
        let runner = SceneRunner::new(scene.level(), backend, Tuning::default(), scene.inputs);
        let figures = scene.figures_on(&change(runner)).into_iter();
        figures.map(|(measure, figure)| (scene.name, measure, figure.map(rounded)))
    };
    scenes().flat_map(of_scene).collect()
}

fn outside<O: Outsider>(
    backend: Backend,
    build: impl Fn(&Arc<PreparedLevel>, &Tuning) -> O + Copy + Send + Sync + 'static,
) -> Column {
    let fit = move |game: &mut Game| {
        game.replace_physics(|tuning, start| {
            Box::new(Driven::new(
                build(&start.state.prepared, tuning),
                tuning,
                start,
            ))
        });
    };
    column(backend, |runner| runner.with_swap(Some(Arc::new(fit))))
}

fn on_box2d(backend: Backend, version: Box2dVersion) -> Column {
    outside(backend, move |level, tuning| {
        Box2d::new(version, level, tuning)
    })
}

/// How many of the scenes' limits a column keeps.
fn limits_kept(column: &Column) -> usize {
    let limited = column.iter().filter(|it| it.1.limit.and(it.2).is_some());
    limited.filter(|it| !it.1.is_missed_by(it.2)).count()
}

/// A Markdown table of the figures, in which those that beat the engine's are bold.
pub fn table() -> String {
    let forms: Vec<_> = KinematicSettings::all().collect();
    let play = |&it| {
        (
            it,
            outside(Backend::Engine, move |a, b| Kinematic::new(a, b, it)),
        )
    };
    let played: Vec<(KinematicSettings, Column)> = parallel::map(&forms, play);
    let best = played.into_iter().max_by_key(|it| limits_kept(&it.1));
    let (settings, kinematic) = best.expect("there are settings to try");
    let columns = [
        column(Backend::Engine, |runner| runner),
        column(Backend::Tutorial, |runner| runner),
        on_box2d(Backend::Tutorial, Box2dVersion::V2),
        on_box2d(Backend::Tutorial, Box2dVersion::V3),
        on_box2d(Backend::Engine, Box2dVersion::V3),
        kinematic,
    ];
    let mut text = "| Scene | Measure | Unit | Engine | Tutorial on rapier | Tutorial on Box2D 2.4 | Tutorial on Box2D v3 | Box2D v3, helped | Kinematic |\n\
                    |---|---|---|--:|--:|--:|--:|--:|--:|\n"
        .to_owned();
    for (i, &(scene, measure, ours)) in columns[0].iter().enumerate() {
        let cells = columns.each_ref().map(|column| match (column[i].2, ours) {
            (Some(it), Some(ours)) if measure.shortfall(ours, it) > NOTICEABLE => {
                format!("**{it:.2}**")
            }
            (Some(it), _) => format!("{it:.2}"),
            (None, _) => "-".to_owned(),
        });
        let cells = cells.join(" | ").replace(".00", "");
        text += &format!(
            "| {scene} | {} | {} | {cells} |\n",
            measure.name, measure.unit
        );
    }
    let limits = columns[0].iter().filter(|it| it.1.limit.is_some()).count();
    let kept = columns.each_ref().map(|it| limits_kept(it).to_string());
    text += &format!("| | limits kept | of {limits} | {} |\n", kept.join(" | "));
    text + &format!(
        "\nThe best of {} settings of the kinematic controller has {settings}.\n",
        forms.len()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The report, the lab and the docs all say this.
    #[test]
    fn the_tutorial_bounces_and_sinks_on_box2d_v3_but_not_on_2_4_and_hops_on_both() {
        let faults = |column: Column| {
            [
                ("seams", "bounce"),
                ("landing", "sinking"),
                ("crest", "ticks in the air"),
            ]
            .map(|row| {
                let found = column.iter().find(|it| (it.0, it.1.name) == row);
                found.and_then(|it| it.2).unwrap()
            })
        };
        let rapier = faults(column(Backend::Tutorial, |runner| runner));
        let [v2, v3] =
            [Box2dVersion::V2, Box2dVersion::V3].map(|it| faults(on_box2d(Backend::Tutorial, it)));
        let is_as_on_rapier =
            |faults: [f64; 3]| [0, 1, 2].map(|i| (faults[i] / rapier[i] - 1.0).abs() < 0.05);
        assert_eq!(is_as_on_rapier(v3), [true; 3], "{v3:?}");
        assert!(
            v2[0] < 0.4 && v2[1] < 0.4 && is_as_on_rapier(v2)[2],
            "{v2:?}"
        );
    }
}
