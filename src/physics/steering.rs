//! When a walker turns round, and what it needs of a backend to find out.

use super::gait::Gait;
use super::level_state::LevelState;
use crate::body::BodyShape;
use crate::controller::{CastHit, Controller, Input, Motion, OFF_GRID, Slope, TICK};
use crate::geometry::{Point, Vector};
use crate::tuning::Tuning;

/// An enemy turns round only if it can walk this far, in px. With less room it would
/// turn several times a second, and seem to shiver.
const PACING_ROOM: f64 = 12.0;

/// What a backend does for a walking enemy. It gives it the same kind of body as the player's.
pub(super) trait Legs {
    type Body: Clone;

    fn level(&self) -> &LevelState;

    fn level_mut(&mut self) -> &mut LevelState;

    fn shape(&self, tuning: &Tuning) -> BodyShape;

    fn add(&mut self, tuning: &Tuning, soles: Point, velocity: Vector) -> Self::Body;

    fn remove(&mut self, body: Self::Body);

    fn state<'a>(&'a self, body: &'a Self::Body) -> (&'a Motion, &'a Controller);

    /// The first thing that the body would meet, moved from where it is.
    fn cast(&self, body: &Self::Body, by: Vector) -> Option<CastHit>;

    /// The first surface under a point, within `depth`: how far down it is, and its normal.
    fn floor(&self, from: Point, depth: f64) -> Option<(f64, Vector)>;
}

/// Where an enemy is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Heading {
    pub is_right: bool,
    /// Whether it has ground to walk on. It falls straight, and stands on a post.
    walks: bool,
}

impl Heading {
    pub fn facing(is_right: bool) -> Self {
        let walks = false;
        Self { is_right, walks }
    }

    pub fn input(self) -> Input {
        Input {
            left: self.walks && !self.is_right,
            right: self.walks && self.is_right,
            ..Input::default()
        }
    }
}

impl Gait {
    /// Where to go in the next tick: on, or back from a wall or a ledge. With no room to pace, nowhere.
    pub(super) fn steer<L: Legs>(&self, legs: &L, body: &L::Body, last: Heading) -> Heading {
        let (motion, controller) = legs.state(body);
        let Some(ground) = motion.footing() else {
            return Heading::facing(last.is_right);
        };
        let (width, stride, soles) = (self.size.x, self.speed * TICK, motion.position);
        // Whether it could take a step this way, after it had walked for `room` already.
        let is_open = |is_right: bool, room: f64| {
            let way = if is_right { 1.0 } else { -1.0 };
            let is_wall = |hit: CastHit| {
                let lip = Tuning::default().step_height.min(self.size.y / 4.0) + OFF_GRID;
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
        // One that walks learns of a wall by meeting it. One that stands has to look.
        let onward = (last.is_right, if last.walks { 0.0 } else { OFF_GRID });
        let ways = [onward, (!last.is_right, PACING_ROOM)];
        let mut ways = ways.into_iter().skip(usize::from(controller.pushing));
        match ways.find(|&(way, room)| is_open(way, room)) {
            Some((is_right, _)) => Heading {
                is_right,
                walks: true,
            },
            None => Heading::facing(last.is_right),
        }
    }
}
