//! Finds the things in view, where each is, and how far it is through a change of state.

use nalgebra::{Isometry2, Translation2};
use rustc_hash::FxHashMap;

use super::pen::unit;
use crate::app::level_view::index::Index;
use crate::game::{Game, Piece};
use crate::geometry::{self, Point, Rect, Vector};
use crate::map::{Level, Role, Thing};
use crate::sorting;

/// How far a built-in picture, a glow or a pivot can reach beyond its thing, in pixels of a 64 px tile.
const MARGIN: f64 = 128.0;
/// How long a thing is seen to come, go or switch for, in seconds.
const CHANGE_TIME: f64 = 0.15;

/// A thing in view, or one piece of it.
pub(crate) struct Seen {
    /// An index into the level's things.
    pub index: usize,
    pub piece: Option<Piece>,
    /// Takes a point from where the map puts it to where it is drawn.
    pub motion: Isometry2<f64>,
    pub state: ThingState,
}

/// Each is 0 or 1, or between them just after a change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ThingState {
    pub present: f64,
    pub on: f64,
}

pub(crate) struct Sight {
    /// All that stands still of each thing: its track and its pivot too.
    still: Index,
    has_pieces: Vec<bool>,
    /// No part of a thing is drawn further than this from the middle of any of its pieces.
    reaches: Vec<f64>,
    /// The time of the last frame, and the states that it showed.
    seconds: f64,
    states: FxHashMap<usize, ThingState>,
}

/// The things whose track or pivot may be in view, and the things and pieces that are.
#[derive(Default)]
pub(crate) struct InView {
    pub fixtures: Vec<usize>,
    /// From the back to the front.
    pub things: Vec<Seen>,
}

impl Sight {
    pub fn new(game: &Game) -> Self {
        let level = game.level();
        let (things, margin) = (level.things(), MARGIN * level.scale().max(unit(level)));
        let drawn = |thing: &Thing| {
            let pictures = thing.sprite.iter().map(|it| it.bounds());
            pictures.fold(thing.bounds, Rect::union)
        };
        let still = things.iter().map(|thing| {
            let track = Rect::around(track(thing)).into_iter();
            track.fold(drawn(thing), Rect::union).grown(margin)
        });
        let mut has_pieces = vec![false; things.len()];
        (game.pieces().iter()).for_each(|piece| has_pieces[piece.thing] = true);
        Self {
            still: Index::new(still),
            has_pieces,
            reaches: (things.iter().map(|it| drawn(it).size().norm() + margin)).collect(),
            seconds: 0.0,
            states: FxHashMap::default(),
        }
    }

    /// Makes the next frame show every change as complete.
    pub fn settle(&mut self) {
        self.states.clear();
    }

    /// Whether a piece or one of its ropes may be in an area.
    pub fn shows(&self, level: &Level, piece: &Piece, area: Rect) -> bool {
        let area = area.moved(-parallax(level, piece.thing, area));
        let area = area.grown(self.reaches[piece.thing]);
        let crosses = |rope: &[Point; 2]| geometry::clip_edge(*rope, area).is_some();
        area.contains(piece.motion * piece.rest.centre()) || piece.ropes.iter().any(crosses)
    }

    /// What a frame shows of the still things and the `pieces`.
    ///
    /// Changes are found by comparing frames, not from events, so a rewind shows them too.
    pub fn look(&mut self, game: &Game, pieces: Vec<Piece>, area: Rect, seconds: f64) -> InView {
        let step = match seconds - std::mem::replace(&mut self.seconds, seconds) {
            passed @ 0.0.. => passed / CHANGE_TIME,
            // The level has been restarted.
            _ => 1.0,
        };
        let before = std::mem::take(&mut self.states);
        let fixtures = self.still.within(area);
        let still = fixtures.iter().filter(|&&index| !self.has_pieces[index]);
        let moving = pieces.into_iter().map(|piece| (piece.thing, Some(piece)));
        let see = |(index, piece): (usize, Option<Piece>)| {
            // A pickup goes at once, under its sparkle.
            let step = match game.level().things()[index].role {
                Role::Coin | Role::Key => 1.0,
                _ => step,
            };
            let ease = |from: f64, to: f64| to.clamp(from - step, from + step);
            let (present, on) = (game.is_present(index).into(), game.is_on(index).into());
            let last = before
                .get(&index)
                .unwrap_or(&ThingState { present, on })
                .to_owned();
            let state = ThingState {
                present: ease(last.present, present),
                on: ease(last.on, on),
            };
            self.states.insert(index, state);
            let motion = piece.as_ref().map(|it| it.motion).unwrap_or_default();
            Seen {
                index,
                motion: Translation2::from(parallax(game.level(), index, area)) * motion,
                piece,
                state,
            }
        };
        let things = still.map(|&index| (index, None)).chain(moving);
        let mut things: Vec<_> = things.map(see).collect();
        sorting::sort_by_key(&mut things, |seen| {
            let thing = &game.level().things()[seen.index];
            (thing.layer, thing.rank)
        });
        InView { fixtures, things }
    }
}

/// How far its layer's parallax moves a thing, which is then decor with a path or a spin.
fn parallax(level: &Level, thing: usize, area: Rect) -> Vector {
    let layer = level.layers.get(level.things()[thing].layer);
    layer.map_or(Vector::zeros(), |it| {
        level.parallax_shift(it, area.centre())
    })
}

/// The points that the middle of a thing with a path passes.
pub(super) fn track(thing: &Thing) -> impl Iterator<Item = Point> {
    thing.track.iter().flat_map(|track| {
        let from_first = |point: &Point| thing.bounds.centre() + (point - track.points[0]);
        track.points.iter().map(from_first)
    })
}
