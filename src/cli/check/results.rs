//! What `surefoot check` prints of each map and game, as text and as JSON.

use std::path::Path;

use serde::Serialize;

use super::place::Place;
use crate::check::problem::{Problem, Severity};
use crate::check::{NearestMiss, Overlay, Playtest, Verdict, counted};
use crate::game::Backend;
use crate::project::Project;

/// What `--json` prints of a game, besides its maps.
#[derive(Serialize)]
pub(super) struct CheckedGame {
    pub path: String,
    pub title: String,
    #[serde(serialize_with = "with_places")]
    pub problems: Vec<Problem>,
}

/// One map's results, as `--json` prints them.
#[derive(Serialize)]
pub(super) struct Checked {
    pub path: String,
    #[serde(serialize_with = "with_places")]
    pub problems: Vec<Problem>,
    /// Apart from the problems, since a map that has only notes is sound.
    #[serde(serialize_with = "with_places")]
    pub notes: Vec<Problem>,
    /// The first search that found no route, or else the first.
    pub route: Searched,
    /// One for each backend.
    pub routes: Vec<Searched>,
    /// Its [line](Self::line).
    pub summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlay: Option<Overlay>,
}

fn with_places<S: serde::Serializer>(problems: &[Problem], to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct PlacedProblem<'a> {
        #[serde(flatten)]
        problem: &'a Problem,
        #[serde(flatten)]
        place: Place,
        replay: Option<&'a str>,
    }
    to.collect_seq(problems.iter().map(|problem| PlacedProblem {
        problem,
        place: Place::named_in(&problem.message),
        replay: problem.replay(),
    }))
}

#[derive(Clone, Serialize)]
pub(super) struct Searched {
    pub verdict: &'static str,
    pub physics: &'static str,
    /// How many ticks the search played.
    pub searched: u64,
    /// The length of the winning route.
    pub ticks: Option<usize>,
    pub nearest: Option<NearestMiss>,
    /// What the route needs, in steps.
    order: Vec<Vec<Needed>>,
    stretches: Vec<Graded>,
    #[serde(skip)]
    pub words: String,
}

#[derive(Clone, Serialize)]
struct Needed {
    role: &'static str,
    room: String,
    position: [f64; 2],
    #[serde(flatten)]
    place: Place,
}

#[derive(Clone, Serialize)]
struct Graded {
    ticks: [usize; 2],
    share: f64,
    room: String,
    position: [f64; 2],
}

impl Searched {
    pub fn of(playtest: &Playtest) -> Self {
        let (rooms, answers) = (&playtest.layout.rooms, &playtest.answers);
        let file = |room: usize| rooms[room].source.path.display().to_string();
        let needed = |(room, index): (usize, usize)| {
            let thing = rooms[room].thing(index);
            Needed {
                role: thing.role.name(),
                room: file(room),
                position: thing.bounds.centre().into(),
                place: Place::named_in(&rooms[room].place_of(&thing)),
            }
        };
        let stretches = answers.stretches.iter().map(|it| Graded {
            ticks: [it.ticks.start, it.ticks.end],
            share: it.share,
            room: file(it.crux.0),
            position: it.crux.1.into(),
        });
        let steps = answers.skips.order().into_iter();
        Self {
            verdict: playtest.verdict().name(),
            physics: playtest.start.backend().name(),
            searched: playtest.searched(),
            ticks: playtest.ticks(),
            nearest: playtest.nearest_miss(),
            order: steps
                .map(|it| it.into_iter().map(needed).collect())
                .collect(),
            stretches: stretches.collect(),
            words: playtest.to_string(),
        }
    }
}

impl Checked {
    pub fn unreadable(path: &Path, error: &str, physics: Backend) -> Self {
        let (message, help) = error.split_once("\n  help: ").unwrap_or((error, ""));
        Self {
            path: path.display().to_string(),
            problems: vec![Problem {
                severity: Severity::Error,
                code: "unreadable",
                message: message.to_owned(),
                help: help.to_owned(),
                position: None,
                room: path.into(),
                evidence: None,
            }],
            notes: Vec::new(),
            route: Searched {
                verdict: Verdict::Skipped.name(),
                physics: physics.name(),
                searched: 0,
                ticks: None,
                nearest: None,
                order: Vec::new(),
                stretches: Vec::new(),
                words: String::new(),
            },
            routes: Vec::new(),
            summary: String::new(),
            overlay: None,
        }
    }

    /// The map's one line of the text output.
    pub fn line(&self) -> String {
        let mut parts: Vec<_> = self
            .routes
            .iter()
            .map(|route| route.words.clone())
            .collect();
        parts.dedup();
        if parts.is_empty() {
            parts.push("cannot be loaded".to_owned());
        }
        for (severity, noun) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
            let count = self
                .problems
                .iter()
                .filter(|problem| problem.severity == severity)
                .count();
            parts.extend((count > 0).then(|| counted(count, noun)));
        }
        format!("{}: {}", self.path, parts.join("; "))
    }
}

impl CheckedGame {
    pub fn of(path: &Path, project: &Project) -> Self {
        Self {
            path: path.display().to_string(),
            title: project.title().to_owned(),
            problems: media_problems(project),
        }
    }
}

/// What is wrong with a game's hero, sounds and font.
#[cfg(feature = "window")]
fn media_problems(project: &Project) -> Vec<Problem> {
    // A level that cannot be loaded is reported in its own turn.
    let levels: Vec<_> = project.maps().flat_map(|it| project.load(it)).collect();
    crate::app::check_media(project, &Vec::from_iter(&levels))
}

/// Only a build with a window has the decoders.
#[cfg(not(feature = "window"))]
fn media_problems(_: &Project) -> Vec<Problem> {
    Vec::new()
}
