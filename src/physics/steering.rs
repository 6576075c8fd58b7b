//! When a walker turns round, and what it needs of a backend to find out.

use super::gait::{Gait, HOP_HEIGHT};
use super::level_state::LevelState;
use crate::body::BodyShape;
use crate::controller::{CastHit, Controller, Input, Motion, OFF_GRID, Slope, TICK};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// A chaser that is no further than this to one side of the player stands still, in px.
const CAUGHT_UP: f64 = 8.0;

/// An enemy turns round only if it can walk this far, in px. With less room it would
/// turn several times a second, and seem to shiver.
const PACING_ROOM: f64 = 12.0;

/// An enemy looks no further than this for a place to land, in px. Under almost no gravity a hop has no end.
const LONGEST_HOP: f64 = 2048.0;

/// What a backend does for a walking enemy. It gives it the same kind of body as the player's.
pub(super) trait Legs {
    type Body: Clone;

    fn level(&self) -> &LevelState;

    fn level_mut(&mut self) -> &mut LevelState;

    fn shape(&self, tuning: &Tuning) -> BodyShape;

    fn add(&mut self, tuning: &Tuning, soles: Point, velocity: Vector) -> Self::Body;

    fn remove(&mut self, body: Self::Body);

    /// Adds to its velocity.
    fn push(&mut self, body: &mut Self::Body, by: Vector);

    fn state<'a>(&'a self, body: &'a Self::Body) -> (&'a Motion, &'a Controller);

    /// The first thing that the body would meet, moved from where it is.
    fn cast(&self, body: &Self::Body, by: Vector) -> Option<CastHit>;

    /// The first surface under a point, within `depth`: how far down it is, and its normal.
    fn floor(&self, from: Point, depth: f64) -> Option<(f64, Vector)>;
}

/// What an enemy's own tuning lets it get over, in px.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The highest lip that it steps onto.
    step: f64,
    /// How far a hop carries it over level ground.
    hop: f64,
}

impl Reach {
    pub fn of(tuning: &Tuning) -> Self {
        let (gravity, fastest) = (tuning.gravity, tuning.max_fall_speed);
        let rise = (2.0 * HOP_HEIGHT / gravity).sqrt();
        let fall = match fastest < gravity * rise {
            true => HOP_HEIGHT / fastest + fastest / (2.0 * gravity),
            false => rise,
        };
        Self {
            step: tuning.step_height,
            hop: tuning.run_speed * (rise + fall),
        }
    }
}

/// Where an enemy is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Heading {
    pub is_right: bool,
    /// Whether it has ground to walk on. It falls straight, and stands on a post.
    walks: bool,
    jumps: bool,
    /// Whether it is in a hop, through which it keeps its way.
    has_jumped: bool,
}

impl Heading {
    pub fn facing(is_right: bool) -> Self {
        Self {
            is_right,
            walks: false,
            jumps: false,
            has_jumped: false,
        }
    }

    pub fn input(self) -> Input {
        Input {
            left: self.walks && !self.is_right,
            right: self.walks && self.is_right,
            jump: self.jumps,
            ..Input::default()
        }
    }
}

impl Gait {
    /// The heading for the next tick: onward, or back from a wall or a ledge. A walker with no room
    /// to pace stands still. A chaser goes towards the player, as far as it can.
    pub(super) fn steer<L: Legs>(
        &self,
        legs: &L,
        body: &L::Body,
        reach: Reach,
        last: Heading,
    ) -> Heading {
        let (motion, controller) = legs.state(body);
        let Some(ground) = motion.footing() else {
            return match last.has_jumped {
                true => Heading {
                    jumps: false,
                    ..last
                },
                false => Heading::facing(last.is_right),
            };
        };
        let (width, stride, soles) = (self.size.x, self.speed * TICK, motion.position);
        // Whether it could take a step this way, after it had walked for `room` already.
        let is_open = |is_right: bool, room: f64| {
            let way = if is_right { 1.0 } else { -1.0 };
            let is_wall = |hit: CastHit| {
                let lip = reach.step + OFF_GRID;
                let over = Point::new(hit.point.x + way * OFF_GRID, soles.y - lip);
                !Slope::new(&Tuning::default()).is_walkable(hit.normal)
                    && (legs.floor(over, lip - OFF_GRID)).is_none_or(|(depth, _)| depth == 0.0)
            };
            let nose = Vector::x() * way * (self.overhang + room + OFF_GRID);
            if (self.overhang > stride || room > 0.0) && legs.cast(body, nose).is_some_and(is_wall)
            {
                return false;
            }
            // On the steepest slope, the ground ahead is 1.2 times as far above or below it.
            let toes = (width / 2.0).max(stride) + room - OFF_GRID;
            let above = 0.7 * width + 1.2 * room;
            let from = soles + Vector::new(way * toes, -above);
            legs.floor(from, 2.0 * width + 2.4 * room)
                .is_some_and(|(depth, normal)| {
                    let is_slope = normal.x.abs().max(ground.normal.x.abs()) > 0.01;
                    is_slope || depth - above < Tuning::default().snap_distance - OFF_GRID
                })
        };
        // A moving walker finds a wall by bumping into it. A standing one must look ahead.
        let onward = (last.is_right, if last.walks { 0.0 } else { OFF_GRID });
        let level = legs.level();
        let chase = self.way_to(level.quarry, self.shape().bounds(soles).centre());
        let (is_right, walks) = match chase.map(|it| it.x) {
            Some(apart) if apart.abs() < CAUGHT_UP => (last.is_right, false),
            Some(apart) => (apart > 0.0, is_open(apart > 0.0, OFF_GRID)),
            None => {
                let ways = [onward, (!last.is_right, PACING_ROOM)];
                let mut ways = ways.into_iter().skip(usize::from(controller.pushing));
                let open = ways.find(|&(way, room)| is_open(way, room));
                (open.map_or(last.is_right, |it| it.0), open.is_some())
            }
        };
        let period = self
            .habits
            .hops
            .map(|it| ((it / TICK).round() as u64).max(2));
        let jumps = period.is_some_and(|it| (level.tick + 1).is_multiple_of(it));
        // It hops on the spot if it would come down beyond its ground.
        let can_land = || reach.hop <= LONGEST_HOP && is_open(is_right, reach.hop);
        Heading {
            walks: walks && (!jumps || can_land()),
            has_jumped: jumps,
            is_right,
            jumps,
        }
    }
}
