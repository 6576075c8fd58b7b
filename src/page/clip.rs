//! A stretch of a run as tracks: where each player and each of the level's things is at each tick.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nalgebra::Isometry2;

use super::Runs;
use super::runs::Playing;
use super::track::Keyframes;
use crate::body::BodyShape;
use crate::game::{Backend, Game, PieceId, State};
use crate::geometry::{Point, Rect, Vector};
use crate::map::{Act, Role, Shape};

/// How far a track may stray from the truth: in tuned pixels, in degrees, and in stretch.
const TOLERANCE: [f64; 3] = [0.2, 0.1, 0.1];

/// An x and a y in map pixels, a turn in degrees clockwise, and a stretch along the turned x
/// axis. The stretch is 1 for most, -1 for what is mirrored, 0 for what is gone, and a rope's length.
pub(crate) type Placement = [f64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Thing(Role),
    Rope,
    Player,
}

/// Names the same actor on every backend and at every tick. They are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ActorId {
    /// A thing that stays where it is, and has no body of its own.
    Fixed(PieceId),
    Piece(PieceId),
    Rope(PieceId, usize),
    Player,
}

/// Something that a clip shows.
pub(crate) struct Actor {
    pub look: Look,
    /// The backend that this track is from. `None` for a thing that is in the same place on all of
    /// them.
    pub backend: Option<Backend>,
    /// Its outlines about its own origin, each with whether it is closed.
    pub outlines: Vec<(Vec<Point>, bool)>,
    pub track: Keyframes<4>,
}

/// What to record.
#[derive(Clone)]
pub(crate) struct Shot {
    pub backends: Vec<Backend>,
    pub ticks: RangeInclusive<usize>,
    /// By its number among the runs'. A backend is seen only while it is there.
    pub room: usize,
    /// Things that never come into this are left out.
    pub view: Rect,
}

/// Records clips of one run. If clips are requested in order of their first ticks, the run is
/// played only once.
pub(crate) struct Recorder<'a> {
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
        let start = self.runs.room(shot.room);
        let listed: Vec<PieceId> = start.piece_views().map(|it| it.id()).collect();
        let near = start.scheduled_in(shot.view.scaled(1.0 / start.level().scale()));
        let shown = near
            .filter(|it| it.parts().act != Act::Say)
            .map(|it| it.id());
        let fixed: Vec<_> = shown
            .filter(|it| listed.binary_search(it).is_err())
            .collect();
        let mut copies = BTreeMap::<ActorId, Vec<Actor>>::new();
        for &backend in &shot.backends {
            let mut playing = self.wound_to(backend, *shot.ticks.start());
            let mut cast = BTreeMap::<ActorId, Actor>::new();
            for tick in shot.ticks.clone() {
                let is_here = shot.shows(self.runs, backend, tick);
                for (id, now) in is_here
                    .then(|| placements(&playing.game, &fixed))
                    .into_iter()
                    .flatten()
                {
                    let actor = cast.entry(id).or_insert_with(|| {
                        let mut actor = Actor::new(&playing.game, id);
                        if tick > *shot.ticks.start() {
                            actor.track.push(tick - 1, hidden(now));
                        }
                        actor
                    });
                    actor.go_to(tick, now);
                }
                // A made thing that has been removed has no placement any more.
                for actor in cast.values_mut() {
                    if let Some(&(_, last)) = actor.track.keys().last().filter(|it| it.0 < tick) {
                        actor.track.push(tick, hidden(last));
                    }
                }
                playing.step();
            }
            for (id, actor) in cast {
                copies.entry(id).or_default().push(actor);
            }
        }

        let mut actors = Vec::new();
        for mut copies in copies.into_values() {
            let is_shared =
                |it: &Actor| it.look != Look::Player && it.track.is_like(&copies[0].track);
            if copies.len() == shot.backends.len() && copies.iter().all(is_shared) {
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
    /// With an empty track.
    fn new(game: &Game, id: ActorId) -> Self {
        let ([place, turn, stretch], scale) = (TOLERANCE, game.level().scale());
        let (look, outlines) = match id {
            ActorId::Fixed(id) | ActorId::Piece(id) => {
                let outline = |it: Shape| {
                    (
                        it.points.iter().map(|at| at * scale).collect(),
                        it.is_closed(),
                    )
                };
                let piece = game.piece(id);
                let role = game.level().things.original(piece.thing()).role;
                (Look::Thing(role), piece.shapes().map(outline).collect())
            }
            ActorId::Rope(..) => (
                Look::Rope,
                vec![(vec![Point::origin(), Point::new(1.0, 0.0)], false)],
            ),
            ActorId::Player => {
                let body = body_outline(game.shape()).map(|at| at * scale);
                (Look::Player, vec![(body.collect(), true)])
            }
        };
        Self {
            look,
            backend: Some(game.backend()),
            outlines,
            track: Keyframes::new([place * scale, place * scale, turn, stretch]),
        }
    }

    fn go_to(&mut self, tick: usize, mut now: Placement) {
        // A wheel's angle goes on past a whole turn, so that its track stays straight.
        let before = self.track.keys().last().map_or(0.0, |key| key.1[2]);
        now[2] += 360.0 * ((before - now[2]) / 360.0).round();
        self.track.push(tick, now);
    }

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

fn hidden([x, y, turn, _]: Placement) -> Placement {
    [x, y, turn, 0.0]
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
fn placements(game: &Game, fixed: &[PieceId]) -> Vec<(ActorId, Placement)> {
    let degrees = |way: Vector| libm::atan2(way.y, way.x).to_degrees();
    let mut all = Vec::new();
    for &id in fixed {
        let at = game.piece(id).rest().centre() * game.level().scale();
        let is_there = f64::from(game.is_present(id.entity));
        all.push((ActorId::Fixed(id), [at.x, at.y, 0.0, is_there]));
    }
    for (id, piece) in game.piece_views().map(|it| it.id()).zip(game.pieces()) {
        let (at, turn) = (
            piece.motion * piece.rest.centre(),
            degrees(piece.motion * Vector::x()),
        );
        let is_there = f64::from(game.is_present(id.entity));
        let facing = if piece.mirrored { -1.0 } else { 1.0 };
        all.push((ActorId::Piece(id), [at.x, at.y, turn, facing * is_there]));
        for (index, [anchor, knot]) in piece.ropes.iter().enumerate() {
            let (turn, length) = (degrees(knot - anchor), (knot - anchor).norm() * is_there);
            all.push((ActorId::Rope(id, index), [anchor.x, anchor.y, turn, length]));
        }
    }
    let player = game.player();
    let (at, is_alive) = (player.position, player.state != State::Dead);
    all.push((ActorId::Player, [at.x, at.y, 0.0, is_alive.into()]));
    all
}
