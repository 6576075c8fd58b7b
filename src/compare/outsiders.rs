//! The terrain scenes on Box2D and on rapier's own character controller, for the benchmark.

use std::sync::Arc;

use rayon::prelude::*;

use super::runner::SceneRunner;
use super::scene::{Measure, Scene};
use super::scorecard::{NOTICEABLE, rounded};
use crate::game::{Backend, Game};
use crate::map::{Material, Role};
use crate::physics::PreparedLevel;
use crate::physics::outsiders::{Box2d, Driven, Kinematic, KinematicSettings, Outsider};
use crate::tuning::Tuning;

/// A figure for each measure of the terrain scenes.
type Column = Vec<Option<f64>>;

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

fn measures() -> impl Iterator<Item = (&'static str, &'static Measure)> {
    scenes().flat_map(|scene| scene.measures.iter().map(|it| (scene.name, it)))
}

/// Plays them with the tuning as `backend` plays it, after `change` has had each runner.
fn column(backend: Backend, change: impl Fn(SceneRunner) -> SceneRunner) -> Column {
    let runner =
        |scene: &Scene| SceneRunner::new(scene.level(), backend, Tuning::default(), scene.inputs);
    let figures = scenes().flat_map(|scene| scene.figures_on(&change(runner(scene))));
    figures.map(|figure| figure.map(rounded)).collect()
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

/// How many of the scenes' limits a column keeps.
fn limits_kept(column: &Column) -> usize {
    let keeps = |((_, measure), figure): &((_, &Measure), &Option<f64>)| {
        (figure.zip(measure.limit)).is_some_and(|(it, limit)| measure.shortfall(it, limit) <= 0.0)
    };
    measures().zip(column).filter(keeps).count()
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
    let played: Vec<(KinematicSettings, Column)> = forms.par_iter().map(play).collect();
    let best = played.into_iter().max_by_key(|it| limits_kept(&it.1));
    let (settings, kinematic) = best.expect("there are settings to try");
    let columns = [
        column(Backend::Engine, |runner| runner),
        column(Backend::Tutorial, |runner| runner),
        outside(Backend::Tutorial, Box2d::new),
        outside(Backend::Engine, Box2d::new),
        kinematic,
    ];
    let mut text = "| Scene | Measure | Unit | Engine | Tutorial on rapier | Tutorial on Box2D | Box2D, helped | Kinematic |\n\
                    |---|---|---|--:|--:|--:|--:|--:|\n"
        .to_owned();
    for (i, (scene, measure)) in measures().enumerate() {
        let cells = columns
            .each_ref()
            .map(|column| match (column[i], columns[0][i]) {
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
    let limits = measures().filter(|it| it.1.limit.is_some()).count();
    let kept = columns.each_ref().map(|it| limits_kept(it).to_string());
    text += &format!("| | limits kept | of {limits} | {} |\n", kept.join(" | "));
    text + &format!(
        "\nThe best of {} settings of the kinematic controller has {settings}.\n",
        forms.len()
    )
}
