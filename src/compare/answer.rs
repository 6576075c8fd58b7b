//! Which backend to choose, worked out from the scorecard, the costs and what a game's levels hold.

use super::costs::Usage;
use super::report::figure;
use super::scene::Better;
use super::{Costs, Row, Scene, Scorecard};
use crate::check::counted;
use crate::game::Backend;
use crate::map::{Form, Level, Rig, Thing};

const ENGINE: usize = Backend::Engine as usize;
const STEPPER: usize = Backend::Stepper as usize;
const TUTORIAL: usize = Backend::Tutorial as usize;

/// A reason lists at most this many rows. The rest are in the scorecard.
const MOST_ROWS: usize = 6;

/// A cost is a reason when the other backend's is this many times as much. Timings vary by less.
const CLEARLY_DEARER: f64 = 1.5;

/// A kind of free body that a level may hold.
struct BodyKind {
    noun: &'static str,
    is: fn(&Thing) -> bool,
    /// The scene that shows whether the stepper can play it. A ball and a rope have none: they
    /// must turn, and no body turns on the stepper.
    scene: Option<&'static str>,
}

fn is_ball(thing: &Thing) -> bool {
    thing.parts.is_loose() && thing.shapes[0].form == Form::Ellipse
}

/// The place of plain crates in [`BODIES`].
const CRATE: usize = 0;

const BODIES: [BodyKind; 6] = [
    BodyKind {
        noun: "crate",
        is: |it| it.parts.is_loose() && !is_ball(it),
        scene: Some("crate"),
    },
    BodyKind {
        noun: "ball",
        is: is_ball,
        scene: None,
    },
    BodyKind {
        noun: "seesaw",
        is: |it| it.parts.rig() == Some(Rig::Seesaw),
        scene: Some("seesaw"),
    },
    BodyKind {
        noun: "rope bridge",
        is: |it| it.parts.rig() == Some(Rig::Bridge),
        scene: Some("bridge"),
    },
    BodyKind {
        noun: "swing",
        is: |it| matches!(it.parts.rig(), Some(Rig::Swing { .. })),
        scene: Some("swing"),
    },
    BodyKind {
        noun: "swinging rope",
        is: |it| it.parts.rig() == Some(Rig::Rope),
        scene: None,
    },
];

/// What a game's levels hold that bears on the choice.
pub(crate) struct Contents {
    title: String,
    /// Each level's name, and how many it has of each of [`BODIES`].
    levels: Vec<(String, [usize; BODIES.len()])>,
}

impl Contents {
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            levels: Vec::new(),
        }
    }

    pub fn add(&mut self, level: &Level) {
        let counts = BODIES.map(|body| {
            // What is only there to be copied counts once.
            let is_body = |it: &Thing| !it.is_driven() && (body.is)(it);
            let copied = level
                .things
                .originals()
                .iter()
                .filter(|it| !it.is_in_play && is_body(it));
            copied.count() + level.things.indices(is_body).count()
        });
        let name = level
            .source
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        self.levels.push((name.into_owned(), counts));
    }
}

/// A sentence, and the figures that bear it out.
pub(crate) struct Reason {
    pub words: String,
    pub figures: Vec<String>,
}

/// Some reasons under a heading.
pub(crate) struct Advice {
    /// Its name in JSON and in the page's style sheet.
    pub key: &'static str,
    pub heading: String,
    pub reasons: Vec<Reason>,
}

pub(crate) struct Answer {
    /// The backend for the user's own game, if one was named.
    pub choice: Option<Backend>,
    pub advice: Vec<Advice>,
    pub costs: Costs,
}

impl Reason {
    fn new(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            figures: Vec::new(),
        }
    }

    /// It is no reason if no figure bears it out.
    fn listing(words: impl Into<String>, figures: impl Iterator<Item = String>) -> Option<Self> {
        let mut figures: Vec<String> = figures.collect();
        if figures.len() > MOST_ROWS + 1 {
            let more = figures.split_off(MOST_ROWS).len();
            figures.push(format!("and {more} more"));
        }
        (!figures.is_empty()).then(|| Self {
            figures,
            ..Self::new(words)
        })
    }
}

impl Row {
    /// Whether the engine or the stepper is noticeably worse than the other, whatever the tutorial does.
    pub(super) fn loses(&self, backend: Backend) -> bool {
        let mut duel = self.clone();
        duel.figures[TUTORIAL] = None;
        !self.measure.is_agreement && duel.is_behind(backend as usize)
    }

    /// Whether the two differ by over 1, and by over 1%, where neither way is better.
    fn merely_differs(&self) -> bool {
        let both = self.figures[ENGINE].zip(self.figures[STEPPER]);
        let differs = both.is_some_and(|(a, b)| (a - b).abs() > (a.abs() / 100.0).max(1.0));
        differs && self.measure.better == Better::Neither
    }

    fn side_by_side(&self) -> String {
        let [engine, stepper] = [ENGINE, STEPPER].map(|i| figure(self.figures[i]));
        let (scene, name, unit) = (&self.scene, self.measure.name, self.measure.unit);
        format!("{name} ({scene}): engine {engine} {unit}, stepper {stepper} {unit}")
    }
}

impl Scorecard {
    /// The rows in which the engine and the stepper each stand on their own.
    fn contests(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.measure.is_agreement)
    }

    /// Whether the engine has a figure in this scene, and the stepper none.
    pub(super) fn needs_the_engine(&self, scene: &str) -> bool {
        let has =
            |i: usize| (self.contests()).any(|row| row.scene == scene && row.figures[i].is_some());
        has(ENGINE) && !has(STEPPER)
    }

    fn is_beyond_the_stepper(&self, body: &BodyKind) -> bool {
        body.scene.is_none_or(|scene| self.needs_the_engine(scene))
    }

    fn rows_lost_by(&self, backend: Backend) -> Option<Reason> {
        let rows = self.rows.iter().filter(|row| row.loses(backend));
        Reason::listing(
            "You care about these, in which it does better:",
            rows.map(Row::side_by_side),
        )
    }
}

impl Answer {
    pub fn new(scorecard: &Scorecard, costs: Costs, game: Option<&Contents>) -> Self {
        let own = game.map(|game| for_game(scorecard, game));
        let general = [
            for_the_stepper(scorecard, &costs),
            for_the_engine(scorecard, &costs),
            likeness(scorecard),
        ];
        Self {
            choice: own.as_ref().map(|own| own.0),
            advice: own.map(|own| own.1).into_iter().chain(general).collect(),
            costs,
        }
    }
}

/// "a, b or c".
fn in_a_list(mut words: Vec<String>, conjunction: &str) -> String {
    let last = words.pop().unwrap_or_default();
    match words.is_empty() {
        true => last,
        false => format!("{} {conjunction} {last}", words.join(", ")),
    }
}

/// "balls, seesaws or crates that tip over".
fn bodies_beyond_the_stepper(scorecard: &Scorecard) -> String {
    let bodies = BODIES
        .iter()
        .filter(|body| scorecard.is_beyond_the_stepper(body));
    let mut nouns: Vec<String> = bodies.map(|body| format!("{}s", body.noun)).collect();
    if !scorecard.is_beyond_the_stepper(&BODIES[CRATE]) {
        nouns.push("crates that must tip over".to_owned());
    }
    in_a_list(nouns, "or")
}

/// The costs in which one of the two is clearly cheaper than the other.
fn savings(costs: &Costs, own: usize, other: usize) -> Option<Reason> {
    let measured = |of: fn(Usage) -> Option<f64>| costs.usage.map(|usage| usage.and_then(of));
    let all = [
        ("the code", costs.lines.map(|lines| Some(lines as f64))),
        ("the time a tick", measured(|it| Some(it.tick))),
        ("the time to load", measured(|it| Some(it.load))),
        ("the memory", measured(|it| Some(it.bytes? as f64))),
    ];
    let savings = all.into_iter().filter_map(|(cost, figures)| {
        let times = figures[other]? / figures[own]?;
        (times >= CLEARLY_DEARER).then(|| format!("{times:.1} times {cost}"))
    });
    let (savings, other) = (in_a_list(savings.collect(), "and"), Backend::ALL[other]);
    (!savings.is_empty()).then(|| {
        Reason::new(format!(
            "You want the cheaper one: the {other} takes {savings}."
        ))
    })
}

fn for_the_stepper(scorecard: &Scorecard, costs: &Costs) -> Advice {
    let bodies = bodies_beyond_the_stepper(scorecard);
    let reasons = [
        Some(Reason::new(format!("Your game has no {bodies}."))),
        savings(costs, STEPPER, ENGINE),
        scorecard.rows_lost_by(Backend::Engine),
    ];
    Advice {
        key: "stepper",
        heading: "Choose the stepper if".to_owned(),
        reasons: reasons.into_iter().flatten().collect(),
    }
}

fn for_the_engine(scorecard: &Scorecard, costs: &Costs) -> Advice {
    let bodies = bodies_beyond_the_stepper(scorecard);
    let scenes = Scene::all().filter(|scene| scorecard.needs_the_engine(scene.name));
    let scenes: Vec<String> = scenes.map(|scene| scene.name.to_owned()).collect();
    let mut needs = format!("Your game has {bodies}.");
    if !scenes.is_empty() {
        let (count, all) = (scenes.len(), Scene::all().count());
        needs += &format!(
            " The stepper cannot play {count} of the {all} scenes: {}.",
            in_a_list(scenes, "and")
        );
    }
    let reasons = [
        Some(Reason::new(needs)),
        Some(Reason::new(
            "You already have a rapier world, and want the player to be a body in it.",
        )),
        savings(costs, ENGINE, STEPPER),
        scorecard.rows_lost_by(Backend::Stepper),
    ];
    Advice {
        key: "engine",
        heading: "Choose the engine if".to_owned(),
        reasons: reasons.into_iter().flatten().collect(),
    }
}

fn likeness(scorecard: &Scorecard) -> Advice {
    let shared =
        || (scorecard.contests()).filter(|row| row.figures[..TUTORIAL].iter().all(Option::is_some));
    let is_level = |row: &&Row| {
        !row.merely_differs() && !row.loses(Backend::Engine) && !row.loses(Backend::Stepper)
    };
    let (level, all) = (shared().filter(is_level).count(), shared().count());
    let agreements = || scorecard.rows.iter().filter(|row| row.measure.is_agreement);
    let of_the_engine = |row: &Row| {
        let (scene, name, unit) = (&row.scene, row.measure.name, row.measure.unit);
        let space = if unit == "%" { "" } else { " " };
        format!(
            "{name} ({scene}): {}{space}{unit}",
            figure(row.figures[ENGINE])
        )
    };
    let is_share = |row: &&Row| row.measure.unit == "%";
    let is_over_its_limit = |row: &&Row| {
        let both = row.figures[ENGINE].zip(row.measure.limit);
        !is_share(row)
            && both.is_some_and(|(figure, limit)| row.measure.shortfall(figure, limit) > 0.0)
    };
    let behind = scorecard.rows.iter().filter(|row| row.is_behind(TUTORIAL));
    let reasons = [
        Some(Reason::new(format!(
            "The engine and the stepper are level in {level} of the {all} figures that both have. The tutorial is behind in {} of {}.",
            behind.count(),
            scorecard.rows.len()
        ))),
        Reason::listing(
            "The engine, given the same random input as the stepper:",
            agreements().filter(is_share).map(of_the_engine),
        ),
        Reason::listing(
            "The engine strays from the stepper in:",
            agreements().filter(is_over_its_limit).map(of_the_engine),
        ),
        Reason::listing(
            "They differ, and neither is better, in:",
            shared()
                .filter(|row| row.merely_differs())
                .map(Row::side_by_side),
        ),
    ];
    Advice {
        key: "likeness",
        heading: "How alike they feel".to_owned(),
        reasons: reasons.into_iter().flatten().collect(),
    }
}

fn for_game(scorecard: &Scorecard, game: &Contents) -> (Backend, Advice) {
    let needs = game.levels.iter().filter_map(|(name, counts)| {
        let held = BODIES.iter().zip(counts);
        let held =
            held.filter(|(body, count)| **count > 0 && scorecard.is_beyond_the_stepper(body));
        let held: Vec<String> = held
            .map(|(body, count)| counted(*count, body.noun))
            .collect();
        (!held.is_empty()).then(|| format!("{name}: {}", in_a_list(held, "and")))
    });
    let title = &game.title;
    let advice = |heading, reasons| Advice {
        key: "game",
        heading,
        reasons,
    };
    if let Some(reason) = Reason::listing("Its levels hold what the stepper cannot play:", needs) {
        return (
            Backend::Engine,
            advice(format!("For {title}, choose the engine"), vec![reason]),
        );
    }
    let mut reasons = vec![Reason::new(
        "Its levels hold nothing that the stepper cannot play.",
    )];
    if game.levels.iter().any(|(_, counts)| counts[CRATE] > 0) {
        reasons.push(Reason::new(
            "Its crates slide and fall on the stepper, but never tip over.",
        ));
    }
    reasons.push(Reason::new(
        "To prove that each level can be finished on it, run surefoot check with --physics stepper.",
    ));
    (
        Backend::Stepper,
        advice(format!("For {title}, the stepper is enough"), reasons),
    )
}
