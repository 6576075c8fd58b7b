//! Keeps a move among slanted rock as long as it was meant to be.
//!
//! The solver turns a move that meets a slope or a sloped ceiling at some point within one of its
//! substeps, and so loses a little distance that differs each time.

use rapier2d::prelude::RigidBodyType;

use super::Character;
use super::edge::Edge;
use super::stride::Stride;
use super::tick::StepPlan;
use super::touch::{self, LimbTouch};
use crate::controller::{UP, along, glance};
use crate::geometry::{Point, Vector};

/// How many changes of slope one move follows.
const MOST_TURNS: usize = 8;

fn is_slanted(normal: Vector) -> bool {
    normal.x != 0.0 && normal.y != 0.0
}

impl Character {
    /// Whether there is slanted rock among these edges, and nothing that moves or is curved.
    fn is_among_slants(&self, edges: &[Edge]) -> bool {
        let tuning = &self.tuning;
        let is_rock = |edge: &Edge| edge.body == RigidBodyType::Fixed && edge.tangent_to.is_none();
        (tuning.follow_slopes && tuning.steep_faces)
            && edges.iter().any(|edge| is_slanted(edge.normal))
            && edges.iter().all(is_rock)
    }

    /// As much of a move as is free, and what stops the rest.
    fn clipped(&self, edges: &[Edge], from: Point, by: Vector) -> (Vector, Option<LimbTouch>) {
        let met = touch::cast(&self.limbs, edges, from, by).map(|it| it.1);
        (by * met.map_or(1.0, |touch| touch.fraction(by)), met)
    }

    /// A move of `dx` sideways that starts along a surface and goes up any slope that it meets,
    /// and the wall or ceiling that ends it, if one does.
    fn across_slopes(
        &self,
        edges: &[Edge],
        mut surface: Vector,
        dx: f64,
    ) -> (Vector, Option<LimbTouch>) {
        let mut gone = Vector::zeros();
        for _ in 0..MOST_TURNS {
            let from = self.motion.position + gone;
            let (free, met) = self.clipped(edges, from, along(surface, dx - gone.x));
            gone += free;
            match met {
                Some(slope) if self.limbs.slope.is_walkable(slope.normal) => surface = slope.normal,
                _ => return (gone, met),
            }
        }
        (gone, None)
    }

    /// A flight that may meet a slope or glance off a sloped ceiling, aimed at where that ends.
    /// There is none away from slants, or at a face that is too steep to stand on.
    pub(super) fn bent_by_slants(&self, stride: Stride, edges: &[Edge]) -> Option<Stride> {
        if !self.is_among_slants(edges) {
            return None;
        }
        let (mut across, wall) = self.across_slopes(edges, UP, stride.across.x);
        let wall = wall.map(|it| it.normal).filter(|it| is_slanted(*it));
        // The height that a slope has given counts towards a rise.
        let dy = match stride.fall.y < 0.0 {
            true => (stride.fall.y - across.y).min(0.0),
            false => stride.fall.y,
        };
        let from = self.motion.position + across;
        let (mut fall, met) = self.clipped(edges, from, Vector::y() * dy);
        let glanced = met.and_then(|it| glance(it.normal, dy - fall.y));
        let is_steep = |normal: Vector| normal.y < 0.0 && !self.limbs.slope.is_walkable(normal);
        let mut normals = wall.into_iter().chain(met.map(|it| it.normal));
        if normals.clone().any(is_steep) {
            return None;
        }
        // A body that is wedged between a slope and a level ceiling meets the slope and cannot climb it.
        let (_, ahead) = self.clipped(edges, self.motion.position, stride.across);
        let meets_slope = ahead.is_some_and(|it| is_slanted(it.normal));
        if across.y == 0.0 && !meets_slope && !normals.any(is_slanted) {
            return Some(stride);
        }
        let mut share = f64::from(met.is_none());
        if let Some((slide, kept)) = glanced {
            let (slid, next) = self.clipped(edges, from + fall, slide);
            (across.x, fall.y) = (across.x + slid.x, fall.y + slid.y);
            share = f64::from(next.is_none()) * kept;
        }
        Some(Stride {
            speed_after: Some(stride.fall.y / stride.tick * share),
            across,
            fall,
            ..stride
        })
    }

    /// After the solver: gives a walk the distance that a change of slope has taken from it, or
    /// takes back what it has added. Says how far that moved the body.
    pub(super) fn finish_the_stride(&mut self, plan: &StepPlan, edges: &[Edge]) -> Vector {
        let is_gliding = !plan.intent.standing && self.friction == 0.0;
        let Some(support) = (plan.support).filter(|_| is_gliding && self.is_among_slants(edges))
        else {
            return Vector::zeros();
        };
        let goal = plan.start.x + plan.intent.velocity.x * plan.intent.tick + plan.stride.carry.x;
        let owed = goal - self.motion.position.x;
        let (rest, _) = self.across_slopes(edges, support.ground.normal, owed);
        self.motion.position += rest;
        rest
    }
}
