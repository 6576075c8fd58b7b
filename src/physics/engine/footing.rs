//! After the solver: reads the sensor, keeps the feet on the ground and the body out of rock.

use rapier2d::prelude::RigidBodyType;

use super::Engine;
use super::edge::Edge;
use super::figure::{self, GRAZE, Limb, Touch};
use super::world::narrow;
use crate::geometry::{Point, Vector};
use crate::physics::{CRUSH_DEPTH, Ground, UP};

/// A body that moves off a surface faster than this is leaving it, in px/s.
const LEAVING_SPEED: f64 = 30.0;

/// Steep faces this near on both sides hold the body up, in px.
const WEDGE_GAP: f64 = 0.3;

/// Gaps and overlaps under this are left to the solver, in px.
const SETTLED: f64 = GRAZE / 2.0;

/// Corners make the boundaries change as the body moves, so mending a move may take a few goes.
const MOST_GOES: usize = 3;

impl Engine {
    /// Whether the sensor, where the body now has it, reaches this point.
    ///
    /// rapier's own list of what a sensor overlaps is from the start of the step, a tick late.
    fn sensor_holds(&self, point: Point) -> bool {
        let sensor = &self.world.rapier.colliders[self.body.sensor];
        let on_body = sensor.position_wrt_parent().copied().unwrap_or_default();
        sensor
            .shape()
            .contains_point(&on_body, narrow(point - self.motion.position))
    }

    fn ground(&self, edge: &Edge, touch: &Touch) -> Ground {
        Ground {
            normal: touch.normal,
            point: touch.point,
            gap: touch.gap / -touch.normal.y,
            material: edge.material,
            // A plank moves because the player pushes it. Adding that back would run away.
            velocity: if self.tuning.ride_platforms && !edge.seamless {
                edge.velocity
            } else {
                Vector::zeros()
            },
            one_way: edge.one_way,
        }
    }

    /// The walkable ground that the sensor overlaps, or that the flat sole is on.
    pub(super) fn walkable_ground(&self, edges: &[Edge]) -> Option<Ground> {
        let (soles, depth) = (self.motion.position, self.tuning.sensor_depth);
        let sensor_centre = self.figure.ankle(soles) + Vector::y() * depth;
        let grounds = figure::touches(&self.figure, edges, soles).filter(|(edge, limb, touch)| {
            let sensed = || match limb {
                Limb::Feet => self.sensor_holds(edge.nearest(sensor_centre)) || touch.gap < 0.0,
                Limb::Sole(_) => touch.gap <= depth && self.figure.overhangs(touch.point, soles),
                Limb::Torso => false,
            };
            self.figure.slope.is_walkable(touch.normal) && sensed()
        });
        // Among equals solid ground wins, and then the ground that is straight below.
        let rank = |ground: &Ground| {
            let aside = (ground.point.x - soles.x).abs() / self.figure.radius;
            ground.gap + GRAZE * (2.0 * f64::from(ground.one_way) + aside)
        };
        let grounds = grounds.map(|(edge, _, touch)| self.ground(edge, &touch));
        grounds
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
            .or_else(|| self.wedge(edges))
    }

    /// The bottom of a pit with steep sides is ground, or nobody could jump out of it.
    fn wedge(&self, edges: &[Edge]) -> Option<Ground> {
        let near = || {
            let all = figure::touches(&self.figure, edges, self.motion.position);
            all.filter(|(.., touch)| touch.gap < WEDGE_GAP)
        };
        let holds = |a: &Touch, b: &Touch| {
            a.normal.x * b.normal.x < 0.0
                && a.normal.y * b.normal.x.abs() + b.normal.y * a.normal.x.abs() < -0.01
        };
        let (edge, _, touch) = near().find(|a| near().any(|b| holds(&a.2, &b.2)))?;
        Some(self.ground(
            edge,
            &Touch {
                normal: UP,
                gap: 0.0,
                ..touch
            },
        ))
    }

    /// Anything at all that rapier says the sensor overlaps, taken for level ground.
    pub(super) fn any_ground(&self, edges: &[Edge]) -> Option<Ground> {
        let mut pairs = self
            .world
            .rapier
            .narrow_phase
            .intersection_pairs_with(self.body.sensor);
        pairs.find(|(.., overlaps)| *overlaps)?;
        let soles = self.motion.position;
        let distance = |edge: &&Edge| (edge.nearest(soles) - soles).norm();
        let edge = edges
            .iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let level = Touch {
            normal: UP,
            gap: 0.0,
            point: edge.nearest(soles),
        };
        Some(self.ground(edge, &level))
    }

    /// Whether the body is on its way off this ground, as in a jump.
    pub(super) fn is_leaving(&self, ground: &Ground) -> bool {
        (self.motion.velocity - ground.velocity).dot(&ground.normal) > LEAVING_SPEED
    }

    /// Puts the body down on walkable ground within `reach`.
    pub(super) fn snap(&mut self, edges: &[Edge], reach: f64) {
        let down = Vector::y() * (reach + GRAZE);
        let Some((edge, touch)) = figure::cast(&self.figure, edges, self.motion.position, down)
        else {
            return;
        };
        if self.figure.slope.is_walkable(touch.normal) && touch.gap > SETTLED {
            self.motion.position += down * touch.fraction(down);
            let apart = (self.motion.velocity - edge.velocity).dot(&touch.normal);
            self.motion.velocity -= touch.normal * apart;
        }
    }

    /// Moves the body out of whatever the solver left it in. With no room for that, it is crushed.
    pub(super) fn push_out(&mut self, edges: &[Edge]) {
        for _ in 0..MOST_GOES {
            let all = figure::touches(&self.figure, edges, self.motion.position);
            let mut near: Vec<_> = all.filter(|(.., touch)| touch.gap < CRUSH_DEPTH).collect();
            if near.iter().all(|(.., touch)| touch.gap > -SETTLED) {
                return;
            }
            let limit = self.figure.radius;
            let way = way_out(near.iter().map(|it| it.2), limit).or_else(|| {
                near.retain(|(edge, ..)| edge.body == RigidBodyType::Fixed);
                way_out(near.iter().map(|it| it.2), limit)
            });
            let Some(way) = way.filter(|way| *way != Vector::zeros()) else {
                return;
            };
            self.motion.position += way;
            for (edge, _, touch) in near.iter().filter(|it| it.2.gap < -GRAZE) {
                let closing = (self.motion.velocity - edge.velocity).dot(&touch.normal);
                self.motion.velocity -= touch.normal * closing.min(0.0);
            }
        }
    }

    /// Whether a mover, itself or through a crate, has squeezed the player against something.
    pub(super) fn is_crushed(&self, edges: &[Edge]) -> bool {
        let all = || figure::touches(&self.figure, edges, self.motion.position);
        let squeezes = |press: &Touch, back: &Touch| {
            let is_opposed = press.normal.dot(&back.normal) < -0.3;
            is_opposed && back.gap < WEDGE_GAP && press.gap + back.gap < -CRUSH_DEPTH
        };
        let is_driven = |edge: &Edge| match edge.body {
            RigidBodyType::Dynamic => self
                .world
                .touching(edge.collider)
                .any(|(other, _)| self.world.is_mover(other)),
            body => body.is_kinematic(),
        };
        all().any(|(one, _, press)| {
            all().any(|(other, _, back)| {
                squeezes(&press, &back) && (is_driven(one) || is_driven(other))
            })
        })
    }

    /// Stops a move at any rock that the solver let it into.
    ///
    /// A mover can overpower a contact, and on a curve rapier makes none for an edge that is
    /// still round the bend.
    pub(super) fn keep_out_of_rock(&mut self, edges: &[Edge], start: Point) {
        let (figure, by) = (self.figure, self.motion.position - start);
        let one_ways = self.tuning.one_way_filter;
        let is_rock =
            |edge: &&Edge| edge.body == RigidBodyType::Fixed && (one_ways || !edge.one_way);
        let rock = || edges.iter().filter(is_rock);
        let cast = |from: Point, by: Vector| Some(figure::cast(&figure, rock(), from, by)?.1);
        // A contact lets the body cut a corner that it would get round in two legs.
        let legs = [by, Vector::x() * by.x, Vector::y() * by.y];
        let is_free =
            |leg: Vector| cast(start, leg).is_none() && cast(start + leg, by - leg).is_none();
        if legs.into_iter().any(is_free) {
            return;
        }
        let (mut at, mut left) = (start, by);
        for _ in 0..MOST_GOES {
            let Some(touch) = cast(at, left) else {
                at += left;
                break;
            };
            let share = touch.fraction(left);
            at += left * share;
            left = (left - touch.normal * left.dot(&touch.normal)) * (1.0 - share);
            self.motion.velocity -= touch.normal * self.motion.velocity.dot(&touch.normal).min(0.0);
        }
        self.motion.position = at;
    }
}

/// The shortest move that puts the body in front of every boundary, if there is one within `limit`.
///
/// In a plane it is straight out from one boundary, or where two of them cross.
fn way_out(touches: impl Iterator<Item = Touch> + Clone, limit: f64) -> Option<Vector> {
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
