//! What the controller and a backend say to each other, in tuned pixels and seconds.

use super::{Medium, OFF_GRID};
use crate::geometry::{Point, Rect, Vector};
use crate::material::Material;
use crate::tuning::Tuning;

/// The normal of level ground.
pub(crate) const UP: Vector = Vector::new(0.0, -1.0);

/// A falling body this near to the ground has landed, in px. It is a hair over one, since
/// the default arcs can end exactly 1 px up, and rounding must not decide.
pub(crate) const LANDING_GAP: f64 = 1.003;

/// An overlap under this is a graze and stops nothing, in px. A resting rigid body sinks less.
pub(crate) const GRAZE: f64 = 0.05;

/// A body that is no deeper than this in a one-way platform is still above it, in px.
pub(crate) const ONE_WAY_DEPTH: f64 = 0.3;

/// A body squeezed by more than this is crushed, in px.
pub(crate) const CRUSH_DEPTH: f64 = 4.0;

/// A body that moves off a surface faster than this is leaving it, in px/s.
pub(crate) const LEAVING_SPEED: f64 = 30.0;

/// What the controller can ask of a backend before a tick.
pub(crate) struct Senses<'a> {
    pub motion: &'a Motion,
    pub tuning: &'a Tuning,
    pub slope: Slope,
    /// The length of the tick, in seconds.
    pub tick: f64,
    /// The first thing that the body would meet, moved from a place by a displacement.
    pub cast: &'a dyn Fn(Point, Vector) -> Option<CastHit>,
    /// The rectangle around the still ladders that reach into an area.
    pub ladder_in: &'a dyn Fn(Rect) -> Option<Rect>,
    /// Whether a still hazard reaches into an area.
    pub hazard_in: &'a dyn Fn(Rect) -> bool,
    pub medium: &'a Medium,
    /// The velocity that the mover underfoot will have in this tick.
    pub mover_velocity: Option<Vector>,
}

impl Senses<'_> {
    pub fn cast(&self, from: Point, by: Vector) -> Option<CastHit> {
        (self.cast)(from, by)
    }

    /// The first thing that a move would meet, or all but meet.
    ///
    /// Moves often end exactly at a wall, where the stepper calls it a hit and the engine a graze.
    /// This draws the line a little further on, where rounding does not decide.
    pub fn touch(&self, from: Point, by: Vector) -> Option<CastHit> {
        let (length, further) = (by.norm(), by.norm() + 3.0 * OFF_GRID);
        let hit = self.cast(from, by.try_normalize(0.0)? * further)?;
        let free = hit.fraction * further;
        let fraction = (free / length).min(1.0);
        (free < length + OFF_GRID).then_some(CastHit { fraction, ..hit })
    }

    /// Whether this tick's horizontal speed can matter in the next.
    pub fn has_inertia(&self) -> bool {
        self.tuning.has_inertia() || self.medium.wind.x != 0.0
    }

    /// The obstacle that stops this tick's move. With inertia, stopping a tick late would show, so
    /// this uses [`touch`](Self::touch) and not an exact cast.
    pub fn obstacle(&self, from: Point, by: Vector) -> Option<CastHit> {
        match self.has_inertia() {
            true => self.touch(from, by),
            false => self.cast(from, by),
        }
    }

    /// The rectangle around the ladders that reach into an area.
    pub fn ladder(&self, area: Rect) -> Option<Rect> {
        let moving = self.medium.ladders_in(area).map(|ladder| ladder.0);
        moving.chain((self.ladder_in)(area)).reduce(Rect::union)
    }

    /// Whether a hazard reaches into an area.
    pub fn is_deadly(&self, area: Rect) -> bool {
        (self.hazard_in)(area) || self.medium.hazards.iter().any(|it| it.touches(area))
    }

    /// Where a move ends.
    pub fn reach(&self, from: Point, by: Vector) -> Point {
        from + by * self.cast(from, by).map_or(1.0, |hit| hit.fraction)
    }

    /// A time in whole ticks.
    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds / self.tick).round() as u32
    }

    /// The speed that gravity adds in a tick.
    pub fn pull(&self) -> f64 {
        self.tuning.gravity * self.tick
    }
}

/// What the controller wants of one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intent {
    /// The length of the tick, in seconds.
    pub tick: f64,
    /// The velocity before gravity. While `walking`, x is relative to the ground.
    pub velocity: Vector,
    /// The share of gravity that applies.
    pub gravity: f64,
    /// The speed beyond which gravity adds nothing to a fall, in px/s.
    pub fastest_fall: f64,
    /// Whether the body is to stay on the ground that it has.
    pub walking: bool,
    /// The speed up to which the feet follow the ground over a brow, in px/s.
    pub sure_speed: f64,
    /// Whether the feet have `stand_friction`, not `walk_friction`.
    pub standing: bool,
    /// Whether one-way platforms underfoot let the body through.
    pub dropping: bool,
    /// A few pixels to move first, over a lip or round a ceiling corner.
    pub nudge: Vector,
}

impl Intent {
    /// The speed that gravity adds in this tick.
    pub fn pull(&self, tuning: &Tuning) -> f64 {
        tuning.gravity * self.gravity * self.tick
    }

    /// The downward speed after this tick's gravity.
    pub fn fall_speed(&self, tuning: &Tuning) -> f64 {
        (self.velocity.y + self.pull(tuning)).min(self.fastest_fall.max(self.velocity.y))
    }

    pub fn friction(&self, tuning: &Tuning) -> f64 {
        match self.standing {
            true => tuning.stand_friction,
            false => tuning.walk_friction,
        }
    }

    /// Whether a rigid body that got only this far sideways has been stopped by something.
    pub fn was_blocked(&self, gained: f64) -> bool {
        let wanted = self.velocity.x * self.tick;
        wanted != 0.0 && gained / wanted < 0.25
    }
}

/// A character's body after a step, in the tuning's pixels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Motion {
    /// The middle of the soles.
    pub position: Point,
    /// In px/s.
    pub velocity: Vector,
    /// What the sensor or the probe has found.
    pub ground: Option<Ground>,
    /// Whether something in the way stopped the horizontal move.
    pub blocked: bool,
    /// Whether a mover has squeezed it against something that cannot give way.
    pub crushed: bool,
    /// Whether a joint has taken its weight, since it was last on the ground.
    pub hanging: bool,
    /// The horizontal speed that forces, joints, damping and friction added in the tick.
    pub(crate) pulled: f64,
    /// The velocity that a moving body left it with, if one hit it, threw it or was hit by it.
    pub(crate) knocked: Option<Vector>,
    /// The tick's mean velocity, if a fast body took the body further than `velocity` explains.
    pub(crate) swept: Option<Vector>,
}

impl Motion {
    pub(crate) fn new(position: Point, velocity: Vector) -> Self {
        Self {
            position,
            velocity,
            ground: None,
            blocked: false,
            crushed: false,
            hanging: false,
            pulled: 0.0,
            knocked: None,
            swept: None,
        }
    }

    /// Sets `swept` if the tick `moved` the body much further than its velocity explains. `before`
    /// is its velocity before the tick.
    ///
    /// That happens when something fast hits the body and a wall stops it, all within one tick.
    pub(crate) fn note_move(&mut self, before: Vector, moved: Vector, tick: f64) {
        /// Less than this hardly shows, in px.
        const FAR: f64 = 12.0;
        let explained = before.norm().max(self.velocity.norm()) * tick;
        self.swept = (moved.norm() > explained + FAR).then(|| moved / tick);
    }

    /// The velocity to show, in px/s: `velocity`, or the tick's mean velocity if a fast body moved
    /// the character much further than `velocity` explains.
    pub fn reported_velocity(&self) -> Vector {
        self.swept.unwrap_or(self.velocity)
    }

    /// The ground that bears the body. The sensor finds ground a little before it does.
    pub fn footing(&self) -> Option<Ground> {
        self.ground.filter(|ground| ground.gap <= LANDING_GAP)
    }

    /// The velocity to carry to another place or backend. On the ground, the vertical
    /// speed is the slope's doing and not a jump.
    pub fn free_velocity(&self) -> Vector {
        let fall = self.footing().map_or(self.velocity.y, |_| 0.0);
        Vector::new(self.velocity.x, fall)
    }
}

/// Ground under the feet.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ground {
    /// The surface's unit normal.
    pub normal: Vector,
    /// Where the body meets it.
    pub point: Point,
    /// The vertical distance from the body down to the ground, in px.
    pub gap: f64,
    /// What it is made of.
    pub material: Material,
    /// How fast it takes the body along, in px/s.
    pub velocity: Vector,
    /// Whether it can be dropped through.
    pub one_way: bool,
}

impl Ground {
    /// The part of its velocity that a conveyor gives.
    pub fn conveyed(&self) -> Vector {
        self.material.conveyed(self.normal)
    }
}

/// Where a cast was stopped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CastHit {
    /// The share of the way that was free.
    pub fraction: f64,
    /// Away from the obstacle.
    pub normal: Vector,
    /// On the obstacle.
    pub point: Point,
    /// Whether the obstacle gives way when pushed.
    pub loose: bool,
    /// Whether it gives no hold for a wall slide or a wall jump.
    pub smooth: bool,
    /// The obstacle's own velocity at the point, without any conveyor's.
    pub velocity: Vector,
    /// The velocity that a conveyor gives there.
    pub conveyed: Vector,
}

/// Tells ground from wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slope {
    /// The least upward part of a walkable normal.
    cosine: f64,
    /// Rise over run of the steepest walkable ground.
    pub gradient: f64,
}

impl Slope {
    pub fn new(tuning: &Tuning) -> Self {
        // A hair over, so that a slope drawn at exactly `max_slope` is walkable.
        let angle = (tuning.max_slope + 0.01).to_radians();
        Self {
            cosine: libm::cos(angle),
            gradient: libm::tan(angle),
        }
    }

    pub fn is_walkable(self, normal: Vector) -> bool {
        -normal.y >= self.cosine
    }

    /// Whether the corner between surfaces with these normals is one where ground ends in a drop.
    pub fn is_ledge(self, before: Vector, after: Vector) -> bool {
        /// The cosine of the least turn that makes a corner a ledge. Gentler ones are part of a curve.
        const LEDGE_TURN: f64 = 0.87;
        self.is_walkable(before) != self.is_walkable(after) && before.dot(&after) < LEDGE_TURN
    }

    /// How far down to look for ground after walking `by`, in px. Speed beyond `sure_speed` adds no
    /// reach, so a faster body flies off a crest.
    pub fn snap_reach(self, tuning: &Tuning, intent: &Intent, by: Vector) -> f64 {
        let stride = by.x.abs().min(intent.sure_speed * super::TICK * 1.001);
        tuning.snap_distance.max(stride * self.gradient) + (-by.y).max(0.0)
    }
}

/// How a rise that still has `dy` to go glances off a ceiling, if that is sloped: the move along
/// the ceiling, and the share of its upward speed that the body keeps.
pub(crate) fn glance(normal: Vector, dy: f64) -> Option<(Vector, f64)> {
    let depth = -dy * normal.y;
    let kept = if depth < OFF_GRID {
        1.0
    } else {
        normal.x * normal.x
    };
    (dy <= 0.0 && normal.y > 0.0 && normal.x != 0.0)
        .then(|| (Vector::y() * dy + normal * depth, kept))
}

/// Whether a walk up a slope that has hit a surface with normal `met` should retry level. A
/// straight move along the slope leaves the ground at a crest, and can hit a ceiling that the body
/// really fits under.
pub(crate) fn may_duck(surface: Vector, dx: f64, met: Vector) -> bool {
    surface.x * dx < 0.0 && met == -UP
}

/// The way along a surface that covers `dx` horizontally.
pub(crate) fn along(normal: Vector, dx: f64) -> Vector {
    Vector::new(dx, -dx * normal.x / normal.y)
}
