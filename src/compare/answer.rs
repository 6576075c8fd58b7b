//! Which backend to choose: for a user's own levels, and in general by the scorecard.

use super::levels::{self, SearchedLevel};
use super::report::figure;
use super::scene::Better;
use super::{Row, Scene, Scorecard};
use crate::game::Backend;

const ENGINE: usize = Backend::Engine as usize;
const STEPPER: usize = Backend::Stepper as usize;
const TUTORIAL: usize = Backend::Tutorial as usize;

/// A reason lists at most this many figures.
const MOST_FIGURES: usize = 6;

const RIGID_BODIES: &str =
    "balls, seesaws, rope bridges, swings, swinging ropes or crates that must tip over";

/// A sentence, and the figures that bear it out.
pub(super) struct Reason {
    pub words: String,
    pub figures: Vec<String>,
}

/// Some reasons under a heading.
pub(super) struct Advice {
    /// Its name in JSON and in the page's style sheet.
    pub key: &'static str,
    pub heading: String,
    pub reasons: Vec<Reason>,
}

#[derive(Default)]
pub(crate) struct Answer {
    /// The user's own levels, if they named any.
    pub(super) levels: Vec<SearchedLevel>,
    /// The backend for those, and why.
    pub(super) own: Option<(Backend, Advice)>,
}

impl Answer {
    pub fn new(title: &str, levels: Vec<SearchedLevel>) -> Self {
        let own = Some(levels::advise(title, &levels));
        Self { levels, own }
    }
}

impl Advice {
    pub fn new(key: &'static str, heading: impl Into<String>, all: Vec<Option<Reason>>) -> Self {
        Self {
            key,
            heading: heading.into(),
            reasons: all.into_iter().flatten().collect(),
        }
    }
}

impl Reason {
    pub fn new(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            figures: Vec::new(),
        }
    }

    /// A reason with all these figures, or `None` if there are no figures.
    pub fn listing_all(words: &str, figures: impl Iterator<Item = String>) -> Option<Self> {
        let (words, figures) = (words.to_owned(), Vec::from_iter(figures));
        (!figures.is_empty()).then_some(Self { words, figures })
    }

    /// The same, with only the first few of many.
    pub fn listing(words: &str, figures: impl Iterator<Item = String>) -> Option<Self> {
        let mut reason = Self::listing_all(words, figures)?;
        if reason.figures.len() > MOST_FIGURES + 1 {
            let more = reason.figures.split_off(MOST_FIGURES).len();
            reason.figures.push(format!("and {more} more"));
        }
        Some(reason)
    }
}

/// "a, b or c".
pub(super) fn in_a_list(mut words: Vec<String>, conjunction: &str) -> String {
    let last = words.pop().unwrap_or_default();
    match words.is_empty() {
        true => last,
        false => format!("{} {conjunction} {last}", words.join(", ")),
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

    fn with_unit(&self, backend: usize) -> String {
        let own =
            self.figures[backend].map(|it| format!("{} {}", figure(Some(it)), self.measure.unit));
        own.map_or("none".to_owned(), |it| it.replace(" %", "%"))
    }

    fn of_the_engine(&self) -> String {
        let (name, scene) = (self.measure.name, &self.scene);
        format!("{name} ({scene}): {}", self.with_unit(ENGINE))
    }

    fn side_by_side(&self) -> String {
        let [engine, stepper] = [ENGINE, STEPPER].map(|i| self.with_unit(i));
        let (name, scene) = (self.measure.name, &self.scene);
        format!("{name} ({scene}): engine {engine}, stepper {stepper}")
    }
}

impl Scorecard {
    /// The advice for any game.
    pub(super) fn advice(&self) -> [Advice; 4] {
        let simpler =
            "You want the simpler one, which needs no physics library and builds no world.";
        let for_the_stepper = vec![
            Some(Reason::new(format!("Your game has no {RIGID_BODIES}."))),
            Some(Reason::new(simpler)),
            self.rows_lost_by(Backend::Engine),
        ];
        [
            Advice::new("stepper", "Choose the stepper if", for_the_stepper),
            Advice::new("engine", "Choose the engine if", self.for_the_engine()),
            Advice::new("likeness", "How alike they feel", self.likeness()),
            Advice::new(
                "showcase",
                "A rope, a steady force, a broken floor and knockback",
                self.showcase(),
            ),
        ]
    }

    /// The rows that measure each backend by itself, and not its agreement with the stepper.
    fn contests(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.measure.is_agreement)
    }

    /// Whether the engine has a figure in this scene, and the stepper none.
    pub(super) fn needs_the_engine(&self, scene: &str) -> bool {
        let has =
            |i: usize| (self.contests()).any(|row| row.scene == scene && row.figures[i].is_some());
        has(ENGINE) && !has(STEPPER)
    }

    fn rows_lost_by(&self, backend: Backend) -> Option<Reason> {
        let rows = self.rows.iter().filter(|row| row.loses(backend));
        let words = "You care about these, in which it does better:";
        Reason::listing(words, rows.map(Row::side_by_side))
    }

    fn for_the_engine(&self) -> Vec<Option<Reason>> {
        let scenes = Scene::all().filter(|scene| self.needs_the_engine(scene.name));
        let scenes: Vec<String> = scenes.map(|scene| scene.name.to_owned()).collect();
        let (count, all) = (scenes.len(), Scene::all().count());
        let needs = format!(
            "Your game has {RIGID_BODIES}. The stepper cannot play {count} of the {all} scenes: {}.",
            in_a_list(scenes, "and")
        );
        vec![
            Some(Reason::new(needs)),
            Some(Reason::new(
                "You already have a rapier world, and want the player to be a body in it.",
            )),
            self.rows_lost_by(Backend::Stepper),
        ]
    }

    fn showcase(&self) -> Vec<Option<Reason>> {
        let rows = Scene::showcase().iter().flat_map(|it| self.rows_of(it));
        let (ahead, level): (Vec<&Row>, _) = (rows.filter(|row| !row.measure.is_agreement))
            .partition(|row| row.figures[STEPPER].is_none() || row.loses(Backend::Stepper));
        let lists = [
            ("The engine is ahead in:", ahead),
            ("The stepper keeps up in:", level),
        ];
        lists
            .map(|(words, rows)| {
                Reason::listing_all(words, rows.into_iter().map(Row::side_by_side))
            })
            .into()
    }

    fn likeness(&self) -> Vec<Option<Reason>> {
        let shared = || (self.contests()).filter(|row| !row.figures[..TUTORIAL].contains(&None));
        let is_level = |row: &&Row| {
            !row.merely_differs() && !row.loses(Backend::Engine) && !row.loses(Backend::Stepper)
        };
        let (level, all) = (shared().filter(is_level).count(), shared().count());
        let agreements = || self.rows.iter().filter(|row| row.measure.is_agreement);
        let is_share = |row: &&Row| row.measure.unit == "%";
        let strays = |row: &&Row| !is_share(row) && row.measure.is_missed_by(row.figures[ENGINE]);
        let differing = shared().filter(|row| row.merely_differs());
        let behind = self.rows.iter().filter(|row| row.is_behind(TUTORIAL));
        vec![
            Some(Reason::new(format!(
                "The engine and the stepper are level in {level} of the {all} figures that both have. The tutorial is behind in {} of {}.",
                behind.count(),
                self.rows.len()
            ))),
            Reason::listing_all(
                "The engine, given the same random input as the stepper:",
                agreements().filter(is_share).map(Row::of_the_engine),
            ),
            Reason::listing(
                "The engine strays from the stepper in:",
                agreements().filter(strays).map(Row::of_the_engine),
            ),
            Reason::listing(
                "They differ, and neither is better, in:",
                differing.map(Row::side_by_side),
            ),
        ]
    }
}
