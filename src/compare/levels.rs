//! The answer for a user's own levels: which backend can finish each, and what needs the engine.

use std::collections::BTreeSet;

use super::answer::{Advice, Reason, in_a_list};
use super::run::Ending;
use crate::check::layout::{Address, Layout};
use crate::check::{Playtest, Verdict, counted};
use crate::game::{Backend, Game, Replay};
use crate::geometry::Rect;
use crate::map::{Form, Rig, Thing};
use crate::page::Playing;
use crate::sorting;

/// The two backends that a user chooses between.
pub(super) const RIVALS: [Backend; 2] = [Backend::Engine, Backend::Stepper];

/// A body is touched when it is this near to the player's, in tuned pixels.
const TOUCH: f64 = 2.0;

/// The name for a crate, the one free body that the stepper plays as drawn, apart from rotation.
const CRATE: &str = "crate";

/// What a free body is called, and what the stepper makes of it.
fn free_body(thing: &Thing) -> Option<[&'static str; 2]> {
    Some(match thing.parts.rig().filter(|_| !thing.is_driven())? {
        Rig::Loose if thing.shapes[0].form == Form::Ellipse => ["ball", "never rolls"],
        Rig::Loose => [CRATE, "never tips or sways"],
        Rig::Seesaw => ["seesaw", "stands still"],
        Rig::Bridge => ["rope bridge", "stands still"],
        Rig::Swing { .. } => ["swing", "stands still"],
        Rig::Rope => ["swinging rope", "is a ladder"],
    })
}

/// One of a level's free bodies.
struct FreeBody {
    noun: &'static str,
    is_on_route: bool,
    /// Where it is, and what the stepper makes of it.
    words: String,
}

/// What the search found in one level.
pub(crate) struct SearchedLevel {
    pub(super) name: String,
    /// For each of [`RIVALS`], the ticks of an input that was seen to win on it.
    pub(super) wins: [Option<usize>; 2],
    /// For each of the two backends, its win in words, or why it has none.
    results: [String; 2],
    /// Sentences on how the route found on each backend ends when played on the other.
    crossings: Vec<String>,
    /// The free bodies. Those that the engine's route touches come first, and then the nearest to
    /// where the stepper's search ended.
    bodies: Vec<FreeBody>,
    /// The engine's, or else the stepper's.
    pub route: Option<Replay>,
}

impl SearchedLevel {
    /// `given` is a recording of buttons only, with no commands. If it wins on a backend, that
    /// proves the level there.
    pub fn new(start: &Game, given: Option<&Replay>, search: impl Fn(&Game) -> Playtest) -> Self {
        let starts = RIVALS.map(|it| start.restarted_on(it));
        let playtests = starts.each_ref().map(search);
        let routes = playtests.each_ref().map(Playtest::route);
        let mut crossings = Vec::new();
        let wins = [0, 1].map(|i| {
            let (own, other) = (RIVALS[i], RIVALS[1 - i]);
            let crossed = routes[1 - i].as_ref().map(|it| Ending::of(&starts[i], it));
            crossings.extend(crossed.map(|it| format!("on the {other}'s route, the {own} {it}")));
            let by_another = || crossed?.won_at;
            let by_the_given = || Ending::of(&starts[i], given?).won_at;
            (playtests[i].ticks().or_else(by_another)).or_else(by_the_given)
        });
        let results = [0, 1].map(|i| match (wins[i], playtests[i].verdict()) {
            (Some(tick), _) => format!("the {} wins at {}", RIVALS[i], super::run::when(tick)),
            (_, Verdict::NotFound) => format!("on the {} {}", RIVALS[i], playtests[i].shortfall()),
            (_, Verdict::SealedOff) => "no open space joins the spawn to an exit".to_owned(),
            (_, Verdict::NoExit) => "it has no exit".to_owned(),
            _ => "it was not searched".to_owned(),
        });
        let [engine, stepper] = &playtests;
        let layout = &engine.layout;
        let touched = routes[0].as_ref().map(|it| touched(&starts[0], it, layout));
        let body = |address| {
            let [noun, fate] = free_body(layout.original(address))?;
            let is_on_route = touched.as_ref().is_some_and(|it| it.contains(&address));
            let route = [". The engine's route touches it", ""][usize::from(!is_on_route)];
            Some(FreeBody {
                words: format!("{} {fate}{route}", engine.names(&[address])),
                noun,
                is_on_route,
            })
        };
        // What is only there to be copied counts once.
        let rooms = layout.rooms.iter().enumerate();
        let things = rooms.flat_map(|(room, it)| (0..it.things.len()).map(move |it| (room, it)));
        let mut things = Vec::from_iter(things.filter(|it| layout.original(*it).parts.is_free()));
        if let Some(&(room, end)) = stepper.trail().last() {
            let away = |it: &Address| layout.rooms[it.0].things.bounds(it.1).distance(end) as u64;
            sorting::sort_by_key(&mut things, |it| (it.0 != room, away(it)));
        }
        let mut bodies: Vec<FreeBody> = things.into_iter().filter_map(body).collect();
        sorting::sort_by_key(&mut bodies, |it| !it.is_on_route);
        let name = start.level().entry().file_name().unwrap_or_default();
        Self {
            name: name.to_string_lossy().into_owned(),
            route: routes.into_iter().flatten().next(),
            wins,
            results,
            crossings,
            bodies,
        }
    }

    fn finishers(&self) -> [bool; 2] {
        self.wins.map(|it| it.is_some())
    }

    /// "yard.tmx: 2 balls and 1 seesaw".
    fn needs(&self) -> Option<String> {
        let nouns = || self.bodies.iter().map(|it| it.noun);
        let kinds = BTreeSet::from_iter(nouns().filter(|it| *it != CRATE));
        let count = |kind| counted(nouns().filter(|it| *it == kind).count(), kind);
        let counts: Vec<String> = kinds.into_iter().map(count).collect();
        (!counts.is_empty()).then(|| format!("{}: {}", self.name, in_a_list(counts, "and")))
    }
}

/// The things that the player touches on a route.
fn touched(start: &Game, route: &Replay, layout: &Layout) -> BTreeSet<Address> {
    let (mut playing, mut touched) = (Playing::new(start, route), BTreeSet::new());
    while playing.step() {
        let game = &playing.game;
        let (room, scale) = (layout.number_of(game.level()), game.level().scale());
        let body = game.shape().bounds(game.player().position / scale);
        let body = body.grown(TOUCH).scaled(scale);
        for piece in game.pieces_in(body) {
            let seen = body.corners().map(|at| piece.motion.inverse() * at);
            if Rect::around(seen).is_some_and(|it| it.touches(piece.rest)) {
                touched.extend(room.map(|room| (room, piece.thing)));
            }
        }
    }
    touched
}

/// The backend for these levels, and why.
pub(super) fn advise(title: &str, levels: &[SearchedLevel]) -> (Backend, Advice) {
    let finished_by = |finishers| levels.iter().filter(move |it| it.finishers() == finishers);
    let searched = |finishers, words: &str| {
        let lines = finished_by(finishers).map(|level| {
            let mut results = level.results.to_vec();
            results.dedup();
            format!("{}: {}", level.name, results.join(", and "))
        });
        Reason::listing_all(words, lines)
    };
    let only_engine = searched(
        [true, false],
        "The search finishes only on the engine, though it can miss a route:",
    );
    let only_stepper = searched(
        [false, true],
        "The search finishes only on the stepper, though it can miss a route:",
    );
    let needs = levels.iter().filter_map(SearchedLevel::needs);
    let needs = Reason::listing_all("These need the engine to move as they are meant to:", needs);
    let (choice, verdict) = match (&only_engine, &only_stepper, &needs) {
        (None, Some(_), _) => (Backend::Stepper, "choose the stepper"),
        (None, None, None) => (Backend::Stepper, "the stepper is enough"),
        (None, None, Some(_)) if finished_by([true; 2]).count() == levels.len() => (
            Backend::Engine,
            "choose the engine for its bodies, though the stepper can finish",
        ),
        _ => (Backend::Engine, "choose the engine"),
    };

    let mut reasons = vec![only_engine, only_stepper];
    let has_needs = needs.is_some();
    reasons.push(needs);
    if let [level] = levels {
        // A crate is named only where it may be what stops the stepper.
        let is_stopped = level.finishers() == [true, false];
        let named = |it: &&FreeBody| it.noun != CRATE || (is_stopped && it.is_on_route);
        let lines = level.bodies.iter().filter(named).map(|it| it.words.clone());
        reasons.push(Reason::listing("On the stepper:", lines));
    }
    reasons.push(searched([true; 2], "Both backends can finish:"));
    reasons.push(searched([false; 2], "No route is known on either backend:"));
    if let [level] = levels {
        let words =
            "A route is made for the backend that it was found on, and may fail on the other:";
        reasons.push(Reason::listing(words, level.crossings.iter().cloned()));
    }
    let has_crates = (levels.iter().flat_map(|it| &it.bodies)).any(|it| it.noun == CRATE);
    reasons.extend([
        (!has_needs).then(|| Reason::new("Nothing in it rolls, or hangs on a joint.")),
        has_crates.then(|| {
            Reason::new("Its crates slide, fall and float on the stepper, but never tip over.")
        }),
    ]);
    let heading = format!("For {title}, {verdict}");
    (choice, Advice::new("game", heading, reasons))
}
