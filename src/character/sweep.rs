//! Takes a body along its move through firm edges, across first and then up or down.
//!
//! It does for a character what rapier's continuous collision does for a fast body: it ends the
//! solver's move at the first thing in the way. But it also goes up slopes, meets corners squarely
//! and knows one-way platforms, by the same rules as the stepper.

use rapier2d::prelude::{ColliderHandle, RigidBodyType};

use super::edge::Edge;
use super::nearby::Nearby;
use super::touch::{self, GRAZE, LimbTouch, Limbs, SETTLED};
use crate::controller::{CRUSH_DEPTH, UP, along, glance, may_duck};
use crate::geometry::{Point, Vector};

/// How many changes of slope one move follows. A curve has a few in a tick's travel.
const MOST_TURNS: usize = 8;

pub(super) struct Sweep<'a> {
    limbs: &'a Limbs,
    edges: &'a [Edge],
    /// The soles.
    pub at: Point,
    /// The mover that is taking the body along, and so is not in its way.
    passing: Option<ColliderHandle>,
}

/// What movers have done to a body that was in their way.
#[derive(Default)]
pub(super) struct Overrun {
    /// The velocity of the last that pushed it sideways.
    pub pusher: Option<Vector>,
    /// Whether there was no room to get out of their way.
    pub is_crushed: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(limbs: &'a Limbs, nearby: &'a Nearby, at: Point) -> Self {
        Self {
            limbs,
            edges: &nearby.edges,
            at,
            passing: None,
        }
    }

    /// What a move would meet. One that ends exactly at a boundary meets it.
    pub fn first(&self, by: Vector) -> Option<LimbTouch> {
        let further = by + by.try_normalize(0.0)? * (GRAZE * 1.001);
        let edges = self.edges.iter();
        let firm = edges.filter(|edge| edge.is_firm() && Some(edge.collider) != self.passing);
        Some(touch::cast(self.limbs, firm, self.at, further)?.1)
    }

    /// Moves as far as is free, and gives the normal of what was in the way.
    fn clip(&mut self, by: Vector) -> Option<Vector> {
        let met = self.first(by);
        self.at += by * met.map_or(1.0, |touch| touch.fraction(by));
        Some(met?.normal)
    }

    /// Moves `dx` sideways, starting along the surface with this normal and going up any walkable
    /// slope. Returns whether the whole distance was covered.
    pub fn walk(&mut self, mut surface: Vector, dx: f64) -> bool {
        let goal = self.at.x + dx;
        for turn in 0..MOST_TURNS {
            match self.clip(along(surface, goal - self.at.x)) {
                None => return true,
                Some(normal) if self.limbs.slope.is_walkable(normal) => surface = normal,
                Some(normal) if turn == 0 && may_duck(surface, dx, normal) => surface = UP,
                Some(_) => break,
            }
        }
        false
    }

    /// Moves up or down, along a sloped ceiling or a steep face if it meets one. Gives the share
    /// of its speed that the body keeps.
    pub fn fall(&mut self, dy: f64) -> f64 {
        let goal = self.at.y + dy;
        let Some(normal) = self.clip(Vector::y() * dy) else {
            return 1.0;
        };
        let left = goal - self.at.y;
        let is_steep = dy > 0.0 && !self.limbs.slope.is_walkable(normal);
        let downhill = || (Vector::new(-left * normal.y / normal.x, left), 1.0);
        match glance(normal, left).or(is_steep.then(downhill)) {
            Some((slide, kept)) if self.clip(slide).is_none() => kept,
            _ => 0.0,
        }
    }

    /// Goes along with a mover, over any lip up to `step` high.
    pub fn go_with(&mut self, mover: ColliderHandle, by: Vector, step: f64) {
        self.passing = Some(mover);
        let goal = self.at.x + by.x;
        if !self.walk(UP, by.x) {
            let stopped = self.at;
            self.clip(UP * step);
            let is_over = self.walk(UP, goal - self.at.x);
            let top = self.clip(Vector::y() * (stopped.y - self.at.y).max(0.0));
            if !is_over || top.is_some_and(|normal| !self.limbs.slope.is_walkable(normal)) {
                self.at = stopped;
            }
        }
        self.clip(Vector::y() * by.y);
        self.passing = None;
    }

    /// Gets in front of the movers that have run into the body, or right through it, since it was
    /// at `start` a tick ago.
    pub fn yield_to_movers(&mut self, start: Point, tick: f64, step: f64) -> Overrun {
        let mut overrun = Overrun::default();
        for turn in 0..=MOST_TURNS {
            let movers = self.edges.iter().filter(|it| it.is_mover() && it.is_firm());
            let ways = movers.filter_map(|edge| {
                // Where the body would be if it had moved as this edge did.
                let ridden = start + edge.velocity * tick;
                let (_, touch) = touch::cast(self.limbs, [edge], ridden, self.at - ridden)?;
                let (depth, axis) = (-touch.seen_from(self.at - ridden).gap, touch.normal.iamax());
                Some((edge, Vector::ith(axis, depth / touch.normal[axis])))
            });
            let Some((edge, way)) = ways.max_by(|a, b| a.1.norm().total_cmp(&b.1.norm())) else {
                break;
            };
            if turn == MOST_TURNS {
                overrun.is_crushed = way.norm() > CRUSH_DEPTH;
                break;
            }
            self.go_with(edge.collider, way, step);
            if way.x * edge.velocity.x > 0.0 {
                overrun.pusher = Some(edge.velocity);
            }
        }
        overrun
    }
}

/// The shortest move out of the overlaps that `Nearby::feel` last found, if there were any.
///
/// If no spot is clear of everything, it gets clear of the terrain and stays in the rest.
pub(super) fn way_out(limbs: &Limbs, nearby: &Nearby) -> Option<Vector> {
    /// The longest way out, as a multiple of the overlap's depth. Between nearly parallel faces the
    /// way out is very long, and a free body would give way first.
    const FURTHEST: f64 = 3.0;
    let gaps = nearby.touches().map(|it| it.2.gap);
    let depth = -gaps.filter(|gap| *gap < -SETTLED).reduce(f64::min)?;
    let rock = (nearby.touches()).filter(|it| it.0.body == RigidBodyType::Fixed);
    let limit = limbs.shape.radius;
    (clear_of(nearby.touches().map(|it| it.2), limit.min(FURTHEST * depth)))
        .or_else(|| clear_of(rock.map(|it| it.2), limit))
        .filter(|way| *way != Vector::zeros())
}

/// The shortest move that puts the body in front of every boundary, if there is one within `limit`.
///
/// In a plane it is straight out from one boundary, or where two of them cross.
fn clear_of(touches: impl Iterator<Item = LimbTouch> + Clone, limit: f64) -> Option<Vector> {
    let all = || touches.clone();
    let straight = all().map(|touch| touch.normal * (-touch.gap).max(0.0));
    let crossings = all().flat_map(|a| {
        all().filter_map(move |b| {
            let sine = a.normal.perp(&b.normal);
            let across = |normal: Vector| Vector::new(normal.y, -normal.x);
            (sine > 1e-3).then(|| (across(a.normal) * b.gap - across(b.normal) * a.gap) / sine)
        })
    });
    straight
        .chain(crossings)
        .filter(|way| {
            way.norm() <= limit && all().all(|touch| touch.seen_from(*way).gap > -SETTLED)
        })
        .min_by(|a, b| a.norm().total_cmp(&b.norm()))
}
