//! The page of `surefoot compare`: the answer, the costs, and then the scenes behind them.

use rayon::prelude::*;

use super::plot::Plot;
use super::{MARKS, tuning_in_words};
use crate::compare::answer::Advice;
use crate::compare::scorecard::Worth;
use crate::compare::{Answer, Runs, Scene, Scorecard};
use crate::game::{Backend, Game};
use crate::geometry::Rect;
use crate::markup::Markup;
use crate::page::clip::{Look, Recorder, Shot};
use crate::page::framing::{around_players, view_of};
use crate::page::page;
use crate::page::picture::SceneDrawing;
use crate::tuning::Tuning;

/// What each backend is, in the order of [`Backend::ALL`].
const INTRODUCTIONS: [&str; 3] = [
    "A dynamic body in rapier, a rigid-body engine, with the fixes that make it exact. Bodies around it turn, roll and hang on joints.",
    "A box moved through the tiles by hand, as platformers have long done, with no engine. It has the same controller and assists.",
    "The engine as it is usually first written, with no fix or assist. It is here to show what those are worth.",
];

/// The scenes that hold the figures of which the caveat speaks.
const OF_THE_CAVEAT: [&str; 3] = ["seams", "landing", "crest"];

pub(crate) fn scenes_page(
    scorecard: &Scorecard,
    answer: &Answer,
    switches: &[Worth],
    tuning: Tuning,
) -> String {
    page("Surefoot: engine, stepper or tutorial?", |html| {
        html.paragraph(format_args!(
            "Three ways to move a platformer's player, given the same input. Measured with {}.",
            tuning_in_words(tuning)
        ));
        html.element("div", &[("class", &"cards")], |html| {
            for (backend, words) in Backend::ALL.into_iter().zip(INTRODUCTIONS) {
                html.element("section", &[("class", &backend)], |html| {
                    html.words("h3", &[], format_args!("The {backend}"));
                    html.paragraph(words);
                });
            }
        });
        html.words("h2", &[("id", &"answer")], "Which should I use?");
        html.element("div", &[("class", &"cards answer")], |html| {
            answer.advice.iter().for_each(|it| advice(html, it));
        });
        html.costs(&answer.costs);

        html.words("h2", &[], "The figures");
        html.tutorial_caveat();
        let summary = format!("The scorecard: all {} rows", scorecard.rows.len());
        html.folded("scorecard", summary, |html| all_rows(html, scorecard));
        html.folded("switches", "What breaks without each fix", |html| {
            html.note("Every scene is played again with one switch off. Each figure is given with it → without it. They are the engine's.");
            switches.iter().for_each(|it| switch(html, it));
        });

        html.words("h2", &[("id", &"scenes")], "The scenes");
        html.note("Open one to see it played. Paths follow the soles. A crate or a platform that is not in the same place on every backend is drawn once for each, in that backend's line. Untick a backend to hide it.");
        let scenes: Vec<&Scene> = Scene::all().collect();
        let scenes: Vec<Markup> = scenes
            .par_iter()
            .map(|it| scene(it, scorecard, tuning))
            .collect();
        html.element("div", &[("class", &"scenes")], |html| {
            scenes.into_iter().for_each(|scene| html.append(scene));
        });
    })
}

fn list(html: &mut Markup, lines: &[String]) {
    if !lines.is_empty() {
        html.element("ul", &[("class", &"note")], |html| {
            lines.iter().for_each(|line| html.words("li", &[], line));
        });
    }
}

fn advice(html: &mut Markup, advice: &Advice) {
    html.element("section", &[("class", &advice.key)], |html| {
        html.words("h3", &[], &advice.heading);
        html.element("ul", &[], |html| {
            for reason in &advice.reasons {
                html.element("li", &[], |html| {
                    html.text(&reason.words);
                    list(html, &reason.figures);
                });
            }
        });
    });
}

fn all_rows(html: &mut Markup, scorecard: &Scorecard) {
    html.note(format_args!(
        "{MARKS} A limit is what the tests allow with the default tuning."
    ));
    scorecard
        .verdicts()
        .into_iter()
        .for_each(|line| html.note(line));
    html.backend_table("measure", |html| {
        for rows in scorecard.rows.chunk_by(|a, b| a.scene == b.scene) {
            let scene = &rows[0].scene;
            html.element("tr", &[], |html| {
                html.element("th", &[("colspan", &4)], |html| {
                    html.words("a", &[("href", &format_args!("#{scene}"))], scene);
                });
            });
            rows.iter().for_each(|row| html.measure_row(row));
        }
    });
    html.tutorial_caveat();
}

fn switch(html: &mut Markup, worth: &Worth) {
    let lines: Vec<String> = worth.lines().collect();
    html.element("p", &[], |html| {
        html.words("code", &[], worth.key);
        html.text(format_args!(" {}", worth.help));
    });
    match lines.is_empty() {
        true => html.note("No figure gets worse."),
        false => list(html, &lines),
    }
}

/// A scene, folded: its picture, its plots and its rows.
pub(super) fn scene(scene: &Scene, scorecard: &Scorecard, tuning: Tuning) -> Markup {
    let (name, level) = (scene.name, scene.level());
    let runs = Runs::play(&scene.replay(), |backend| {
        Game::new(level.clone(), scene.tuning(tuning), backend)
    });
    let rows = || scorecard.rows.iter().filter(|row| row.scene == name);
    let mut html = Markup::default();
    html.element("details", &[("id", &name)], |html| {
        html.element("summary", &[], |html| {
            html.text(format_args!("{name} "));
            for backend in [Backend::Engine, Backend::Stepper] {
                if rows().any(|row| row.loses(backend)) {
                    html.words("small", &[], format_args!("{backend}\u{a0}behind "));
                }
            }
            if scorecard.needs_the_engine(name) {
                html.words("small", &[], "not\u{a0}on\u{a0}the\u{a0}stepper");
            }
        });
        html.paragraph(scene.about);
        html.element("div", &[("class", &"exhibit")], |html| {
            let picture = picture(&runs);
            picture.write(html);
            html.element("div", &[("class", &"plots")], |html| {
                Plot::height(&runs).write(html);
                Plot::speed(&runs).write(html);
                Plot::distance(&runs, &Backend::ALL, picture.shot.ticks).write(html);
            });
            html.element("div", &[], |html| {
                html.backend_table("measure", |html| {
                    rows().for_each(|row| html.measure_row(row))
                });
                if OF_THE_CAVEAT.contains(&name) {
                    html.tutorial_caveat();
                }
                html.element("p", &[("class", &"note")], |html| {
                    html.text("In the window: ");
                    html.words("code", &[], format_args!("surefoot play --scene {name}"));
                });
            });
        });
    });
    html
}

/// The whole run, in a view that holds the players and all that moves within the level.
fn picture(runs: &Runs) -> SceneDrawing<'_> {
    let (last, level) = (runs.last_tick(&Backend::ALL), runs.level().bounds());
    let players = around_players(runs, &Backend::ALL, 0..=last);
    let mut shot = Shot {
        backends: Backend::ALL.to_vec(),
        ticks: 0..=last,
        view: view_of(players.union(level), runs),
    };
    let mut actors = Recorder::new(runs).record(&shot);
    let moving = actors
        .iter()
        .filter(|it| it.look != Look::Player && !it.track.is_still());
    let ranges = moving.map(|actor| actor.range().confined_to(level));
    shot.view = view_of(ranges.fold(players, Rect::union), runs);
    actors.retain(|actor| actor.range().touches(shot.view));
    let [main, ..] = runs.pairs();
    SceneDrawing {
        runs,
        shot,
        actors,
        poster: last,
        zoom: None,
        backdrop: None,
        rings: main
            .partings
            .iter()
            .take(1)
            .map(|it| it.positions[0])
            .collect(),
    }
}
