//! The scenes' part of the page: the advice for any game, and the figures and pictures behind it.

use super::{MARKS, Report, TUTORIAL_CAVEAT};
use crate::compare::levels::RIVALS;
use crate::compare::parting::Pair;
use crate::compare::{Scene, Scorecard};
use crate::game::{Backend, Game};
use crate::geometry::Rect;
use crate::markup::Markup;
use crate::page::Runs;
use crate::page::clip::{Look, Recorder, Shot};
use crate::page::framing::view_of;
use crate::page::picture::SceneDrawing;
use crate::page::plot::Plot;
use crate::parallel;
use crate::tuning::Tuning;

/// What each backend is, in the order of [`Backend::ALL`].
pub(super) const INTRODUCTIONS: [&str; 3] = [
    "A dynamic body in rapier, a rigid-body engine, with the fixes that make it exact. Bodies around it turn, roll and hang on joints.",
    "A box moved through the tiles by hand, as platformers have long done, with no engine. It has the same controller and assists.",
    "The engine as it is usually first written, with no fix or assist. It is here to show what those are worth.",
];

/// The scenes that hold the figures of which the caveat speaks.
const OF_THE_CAVEAT: [&str; 3] = ["seams", "landing", "crest"];

pub(super) fn write(html: &mut Markup, report: &Report, scorecard: &Scorecard) {
    let (tuning, scenes) = (report.tuning, Vec::from_iter(Scene::all()));
    html.words("h2", &[("id", &"answer")], "Which should I use?");
    html.note(report.measured_with());
    html.advice(scorecard.advice().iter());
    html.element("div", &[("class", &"gallery")], |html| {
        for scene in Scene::showcase() {
            html.element("div", &[("class", &"exhibit wide")], |html| {
                picture(&play(scene, tuning), &RIVALS).write(html);
                html.element("p", &[("class", &"note")], |html| {
                    html.link(scene.name, scene.name);
                    html.text(format_args!(": {}", scene.about));
                });
            });
        }
    });
    report.write_costs(html);

    html.words("h2", &[], "The figures");
    let summary = format!("The scorecard: all {} rows", scorecard.rows.len());
    html.folded("scorecard", summary, |html| all_rows(html, scorecard));
    html.folded("switches", "What breaks without each fix", |html| {
        html.note("The scenes are played again with one switch off, but for those of random input. Each figure is given with it → without it. They are the engine's, unless the switch is the stepper's.");
        let scripted = Vec::from_iter(Scene::all().filter(|it| !it.is_random()));
        for worth in scorecard.worth_of_switches(&scripted, tuning) {
            html.element("p", &[], |html| {
                html.words("code", &[], worth.key);
                html.text(format_args!(" {}", worth.help));
            });
            match worth.breaks.is_empty() {
                true => html.note("No figure gets worse."),
                false => html.small_list(&worth.breaks),
            }
        }
    });

    html.words("h2", &[("id", &"scenes")], "The scenes");
    html.note("Open one to see it played. Paths follow the soles. A crate or a platform that is not in the same place on every backend is drawn once for each, in that backend's line. Untick a backend to hide it.");
    let scenes = parallel::map(&scenes, |it| scene(it, scorecard, tuning));
    html.element("div", &[("class", &"scenes")], |html| {
        scenes.into_iter().for_each(|scene| html.append(scene));
    });
}

fn all_rows(html: &mut Markup, scorecard: &Scorecard) {
    html.note(format_args!(
        "{MARKS} A limit is what the tests allow with the default tuning."
    ));
    scorecard.verdicts().iter().for_each(|line| html.note(line));
    html.note(TUTORIAL_CAVEAT);
    html.backend_table("measure", |html| {
        for scene in Scene::all() {
            html.element(
                "tr",
                &[("id", &format_args!("{}-rows", scene.name))],
                |html| {
                    html.element("th", &[("colspan", &4)], |html| {
                        html.link(scene.name, scene.name)
                    });
                },
            );
            scorecard
                .rows_of(scene)
                .for_each(|row| html.measure_row(row));
        }
    });
}

fn play(scene: &Scene, tuning: Tuning) -> Runs {
    let (level, tuning) = (scene.level(), scene.tuning(tuning));
    Runs::play(&scene.replay(), |it| Game::new(level.clone(), tuning, it))
}

/// A scene, folded: its picture, its plots and its rows.
pub(super) fn scene(scene: &Scene, scorecard: &Scorecard, tuning: Tuning) -> Markup {
    let (name, runs, mut html) = (scene.name, play(scene, tuning), Markup::default());
    html.open("details", &[("id", &name)]);
    html.element("summary", &[], |html| {
        html.text(format_args!("{name} "));
        for backend in RIVALS {
            if scorecard.rows_of(scene).any(|row| row.loses(backend)) {
                html.words("small", &[], format_args!("{backend}\u{a0}behind "));
            }
        }
        if scorecard.needs_the_engine(name) {
            html.words("small", &[], "not\u{a0}on\u{a0}the\u{a0}stepper");
        }
    });
    html.paragraph(scene.about);
    html.open("div", &[("class", &"exhibit")]);
    let picture = picture(&runs, &Backend::ALL);
    picture.write(&mut html);
    Plot::write_all(&mut html, &runs, &Backend::ALL, picture.shot.ticks);
    html.element("div", &[], |html| {
        html.measure_table(scorecard.rows_of(scene));
        if OF_THE_CAVEAT.contains(&name) {
            html.note(TUTORIAL_CAVEAT);
        }
        html.element("p", &[("class", &"note")], |html| {
            html.link(&format!("{name}-rows"), "Back to the scorecard");
            html.text(". In the window: ");
            html.words("code", &[], format_args!("surefoot play --scene {name}"));
        });
    });
    html.close("div");
    html.close("details");
    html
}

/// The whole run, in a view that holds the players and all that moves within the level.
fn picture<'a>(runs: &'a Runs, backends: &[Backend]) -> SceneDrawing<'a> {
    let (last, level) = (runs.last_tick(backends), runs.level().bounds());
    let mut shot = Shot::new(runs, backends, 0..=last, 0);
    let players = shot.around_players(runs);
    shot.view = view_of(players.union(level), runs);
    let mut actors = Recorder::new(runs).record(&shot);
    let moving = (actors.iter()).filter(|it| it.look != Look::Player && !it.track.is_still());
    let ranges = moving.map(|actor| actor.range().confined_to(level));
    shot.view = view_of(ranges.fold(players, Rect::union), runs);
    actors.retain(|actor| actor.range().touches(shot.view));
    Pair::of(runs, RIVALS).ringed(SceneDrawing::new(runs, shot, actors, last))
}
