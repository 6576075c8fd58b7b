//! A stretch of a run as tracks: where each player and each of the level's things is at each tick.

use std::ops::RangeInclusive;

use nalgebra::Isometry2;

use super::Runs;
use super::runs::Playing;
use super::track::Keyframes;
use crate::body::BodyShape;
use crate::game::{Backend, Game, State};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Role, Shape, Thing};

/// How far a track may stray from the truth: in tuned pixels, in degrees, and in stretch.
const TOLERANCE: [f64; 3] = [0.2, 0.1, 0.1];

/// An x and a y in map pixels, a turn in degrees clockwise, and a stretch along the turned x
/// axis. The stretch is 1 for most, -1 for what is mirrored, 0 for what is gone, and a rope's length.
pub(super) type Placement = [f64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Thing(Role),
    Rope,
    Player,
}

/// Something that a clip shows.
pub(super) struct Actor {
    pub look: Look,
    /// The backend that has it there. A thing that is in the same place on all of them has none.
    pub backend: Option<Backend>,
    /// Its outlines about its own origin, each with whether it is closed.
    pub outlines: Vec<(Vec<Point>, bool)>,
    pub track: Keyframes<4>,
}

/// What to record.
#[derive(Clone)]
pub(super) struct Shot {
    pub backends: Vec<Backend>,
    pub ticks: RangeInclusive<usize>,
    /// Things that never come into this are left out.
    pub view: Rect,
}

/// Records clips of one run. Asked for them in the order of their first ticks, it plays the run only once.
pub(super) struct Recorder<'a> {
    runs: &'a Runs,
    games: [Playing; 3],
}

impl<'a> Recorder<'a> {
    pub fn new(runs: &'a Runs) -> Self {
        Self {
            games: runs.again(),
            runs,
        }
    }

    /// The things, then their ropes, and last the players.
    pub fn record(&mut self, shot: &Shot) -> Vec<Actor> {
        let level = self.runs.level();
        let pieces = self.runs.start().pieces();
        let is_fixed_in_view = |thing: &usize| {
            let Thing { role, bounds, .. } = level.things()[*thing];
            pieces.binary_search_by_key(thing, |it| it.thing).is_err()
                && role != Role::Sign
                && bounds.touches(shot.view)
        };
        let fixed: Vec<usize> = (0..level.things().len()).filter(is_fixed_in_view).collect();
        let mut casts = Vec::new();
        for &backend in &shot.backends {
            let mut playing = self.wound_to(backend, *shot.ticks.start());
            let mut actors = actors_of(&playing.game, &fixed);
            for tick in shot.ticks.clone() {
                for (actor, mut now) in actors.iter_mut().zip(placements(&playing.game, &fixed)) {
                    // A wheel's angle goes on past a whole turn, so that its track stays straight.
                    let before = actor.track.keys().last().map_or(0.0, |key| key.1[2]);
                    now[2] += 360.0 * ((before - now[2]) / 360.0).round();
                    actor.track.push(tick, now);
                }
                playing.step();
            }
            casts.push(actors.into_iter());
        }

        let mut actors = Vec::new();
        let mut next = || {
            casts
                .iter_mut()
                .map(Iterator::next)
                .collect::<Option<Vec<_>>>()
        };
        while let Some(mut copies) = next().filter(|copies| !copies.is_empty()) {
            let is_shared =
                |it: &Actor| it.look != Look::Player && it.track.is_like(&copies[0].track);
            if copies.iter().all(is_shared) {
                copies.truncate(1);
                copies[0].backend = None;
            }
            actors.extend(
                copies
                    .into_iter()
                    .filter(|it| it.range().touches(shot.view)),
            );
        }
        actors
    }

    fn wound_to(&mut self, backend: Backend, tick: usize) -> Playing {
        let i = backend as usize;
        if self.games[i].game.tick() > tick as u64 {
            self.games[i] = self.runs.again()[i].clone();
        }
        while self.games[i].game.tick() < tick as u64 && self.games[i].step() {}
        self.games[i].clone()
    }
}

impl Actor {
    /// The rectangle around all the places that it takes up.
    pub fn range(&self) -> Rect {
        let corners = self
            .track
            .keys()
            .iter()
            .flat_map(|&(_, [x, y, turn, stretch])| {
                let place = Isometry2::new(Vector::new(x, y), turn.to_radians());
                let corners = self.outlines.iter().flat_map(|outline| &outline.0);
                corners.map(move |at| place * Point::new(at.x * stretch, at.y))
            });
        Rect::around(corners).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0))
    }
}

/// One game's actors, with empty tracks, in the order of [`placements`]. The `fixed` things are
/// those to be shown that have no body.
fn actors_of(game: &Game, fixed: &[usize]) -> Vec<Actor> {
    let things = game.level().things();
    let ([place, turn, stretch], scale) = (TOLERANCE, game.level().scale());
    let actor = |look, outlines| Actor {
        look,
        backend: Some(game.backend()),
        outlines,
        track: Keyframes::new([place * scale, place * scale, turn, stretch]),
    };
    let about = |shapes: &[Shape], middle: Point, scale: f64| {
        let outline = |shape: &Shape| {
            let points = shape
                .points
                .iter()
                .map(|at| Point::from((at - middle) * scale));
            (points.collect(), shape.is_closed())
        };
        shapes.iter().map(outline).collect()
    };
    let fixed = fixed.iter().map(|&thing| &things[thing]).map(|thing| {
        actor(
            Look::Thing(thing.role),
            about(&thing.shapes, thing.bounds.centre(), 1.0),
        )
    });
    let parts = game.piece_views().map(|part| {
        let outlines = about(&Vec::from_iter(part.shapes()), Point::origin(), scale);
        actor(Look::Thing(things[part.thing()].role), outlines)
    });
    let ropes = (game.pieces().into_iter())
        .flat_map(|part| part.ropes)
        .map(|_| {
            actor(
                Look::Rope,
                vec![(vec![Point::origin(), Point::new(1.0, 0.0)], false)],
            )
        });
    let body = body_outline(game.shape()).map(|at| at * scale).collect();
    let player = actor(Look::Player, vec![(body, true)]);
    fixed.chain(parts).chain(ropes).chain([player]).collect()
}

/// Round the top of the torso and the lower half of the feet, with the soles at the origin.
fn body_outline(shape: BodyShape) -> impl Iterator<Item = Point> {
    let [left, right, below_right, below_left] = shape.torso(Point::origin()).corners();
    let mut feet = shape.feet(Point::origin());
    feet.retain(|at| at.y > below_right.y);
    [left, right, below_right]
        .into_iter()
        .chain(feet)
        .chain([below_left])
}

/// Where each actor is now.
fn placements(game: &Game, fixed: &[usize]) -> Vec<Placement> {
    let (pieces, player) = (game.pieces(), game.player());
    let degrees = |way: Vector| libm::atan2(way.y, way.x).to_degrees();
    let fixed = fixed.iter().map(|&thing| {
        let at = game.level().things()[thing].bounds.centre();
        [at.x, at.y, 0.0, f64::from(game.is_present(thing))]
    });
    let parts = pieces.iter().map(|piece| {
        let (at, facing) = (
            piece.motion * piece.rest.centre(),
            if piece.mirrored { -1.0 } else { 1.0 },
        );
        let stretch = facing * f64::from(game.is_present(piece.thing));
        [at.x, at.y, degrees(piece.motion * Vector::x()), stretch]
    });
    let ropes = pieces
        .iter()
        .flat_map(|piece| &piece.ropes)
        .map(|[anchor, knot]| {
            [
                anchor.x,
                anchor.y,
                degrees(knot - anchor),
                (knot - anchor).norm(),
            ]
        });
    let (at, is_alive) = (player.position, player.state != State::Dead);
    let player = [at.x, at.y, 0.0, f64::from(is_alive)];
    fixed.chain(parts).chain(ropes).chain([player]).collect()
}
