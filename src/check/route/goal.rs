//! What there is to head for in a room.

use super::achievement::is_prize;
use super::moves;
use super::tree::Step;
use crate::check::prospects::{exits, is_or_makes};
use crate::game::{Game, WayOut};
use crate::geometry::{Rect, Vector};
use crate::map::Role;

/// How far into a room the edge that it shares with another counts as reaching, in tuned pixels.
const THRESHOLD: f64 = 32.0;

/// The turns that the exit of a level of one room has before a gain is headed for.
const BEFORE_GAINS: i64 = 2;

/// The turns that other goals have before a room is searched with no aim, or for a walled-up edge.
const BEFORE_ROAMING: i64 = 8;

#[derive(Clone, PartialEq)]
pub(super) enum Aim {
    /// The route that the search is to come back to, at these places.
    Rejoin(Vec<Rect>),
    Exit,
    /// A switch or a gain.
    Prize(usize),
    Way(WayOut),
    /// Any of these things that no search of the room has touched yet.
    Missed(Vec<usize>),
    /// No goal. This finds what the other aims miss, such as another part of an edge.
    Anywhere,
}

pub(super) struct Goal {
    pub aim: Aim,
    /// How many turns it has had in vain.
    pub turns: i64,
    pub is_given_up: bool,
    /// Whether the heuristic for this goal avoids climbs that are too high to jump.
    pub is_strict: bool,
    /// The explorer's best score for it.
    pub best: i64,
    /// The step that came nearest, and how near by the heuristic.
    pub nearest: Option<(u32, Step)>,
}

impl Goal {
    pub fn new(aim: Aim, turns: i64) -> Self {
        Self {
            aim,
            turns,
            is_given_up: false,
            is_strict: false,
            best: i64::MAX,
            nearest: None,
        }
    }

    /// Those of a game's room, in the order in which they are first tried.
    pub fn all(game: &Game, has_passages: bool) -> Vec<Self> {
        let (level, things, here) = (game.level(), &game.level().things, moves::soles(game));
        let mut goals = Vec::from_iter(exits(level).next().map(|_| Self::new(Aim::Exit, 0)));
        let strict = |_| Self {
            is_strict: true,
            ..Self::new(Aim::Exit, 0)
        };
        goals.extend(exits(level).next().map(strict));
        // In a lone room, the heuristic goes by the switches that are on the way.
        let is_wanted = |it: &_| {
            if has_passages {
                is_prize(it)
            } else {
                it.gives.is_some()
            }
        };
        let prizes = things.indices(|it| it.is_in_play && is_or_makes(level, it, is_wanted));
        let prizes = prizes.filter(|&it| {
            !game.is_taken(it) && !game.is_switch_on(it) && exits(level).all(|exit| exit != it)
        });
        let doors = things
            .indices(|it| it.is_in_play && it.to.is_some())
            .map(|it| WayOut::Door(it.into()));
        let ways = doors.chain((0..level.ways.neighbours.len()).map(WayOut::Edge));
        // Try the furthest ways out first: the nearest is the way back, which is found without
        // aiming.
        for (mut aims, order) in [
            (Vec::from_iter(prizes.map(Aim::Prize)), 1.0),
            (ways.map(Aim::Way).collect(), -1.0),
        ] {
            let away = |it: &Aim| order * it.places(game)[0].distance(here);
            crate::sorting::sort_by(&mut aims, |a, b| away(a).total_cmp(&away(b)));
            goals.extend(aims.into_iter().map(|aim| {
                let turns = match aim {
                    _ if !has_passages => BEFORE_GAINS,
                    Aim::Way(WayOut::Edge(_)) if is_all_rock(game, aim.places(game)[0]) => {
                        BEFORE_ROAMING
                    }
                    _ => 0,
                };
                Self::new(aim, turns)
            }));
        }
        goals.extend(has_passages.then(|| Self::new(Aim::Anywhere, BEFORE_ROAMING)));
        goals
    }
}

/// Rooms of a world often touch where there is no way from one to the other.
fn is_all_rock(game: &Game, edge: Rect) -> bool {
    let steps = (edge.size().max() / THRESHOLD).ceil().max(1.0);
    let stride = Vector::ith(edge.size().imax(), edge.size().max() / steps);
    (0..steps as u32).all(|step| {
        let at = edge.centre() + stride * (f64::from(step) + 0.5 - steps / 2.0);
        let spot = Rect::new(at.x, at.y, 0.0, 0.0).grown(1.0);
        game.state().cells.holds(Role::Solid, spot)
    })
}

impl Aim {
    /// In tuned pixels.
    pub fn places(&self, game: &Game) -> Vec<Rect> {
        let reach = |it: usize| game.reach_of(it);
        match self {
            Self::Rejoin(places) => places.clone(),
            Self::Exit => exits(game.level()).map(reach).collect(),
            Self::Prize(thing) => vec![reach(*thing)],
            Self::Way(WayOut::Door(door)) => vec![reach(door.number())],
            Self::Way(WayOut::Edge(neighbour)) => {
                let beyond = game.level().ways.neighbours[*neighbour].bounds;
                let beyond = beyond.scaled(1.0 / game.level().scale());
                vec![beyond.grown(THRESHOLD).confined_to(game.tuned_bounds())]
            }
            Self::Missed(things) => things.iter().copied().map(reach).collect(),
            Self::Anywhere => Vec::new(),
        }
    }
}
