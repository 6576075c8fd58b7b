//! One edge of a collider near a character, with its neighbours.

use rapier2d::prelude::{ColliderHandle, RigidBodyType};

use crate::geometry::{Point, Rect, Vector};
use crate::material::Material;

/// A part of the body. Each makes contacts only in its own directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limb {
    /// The box: walls and ceilings.
    Torso,
    /// The circle: floors and slopes.
    Feet,
    /// The square that the feet fill, against the ledge at one end of an edge.
    Sole(u8),
}

/// One side of a collider. Seen on screen, the solid is on its right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub ends: [Point; 2],
    pub normal: Vector,
    /// The normals of the edges before and after it. At an open end, that is its own normal
    /// reversed.
    pub neighbours: [Vector; 2],
    /// At each end, whether the corner sticks out.
    pub convex: [bool; 2],
    /// At each end, which way the ground drops if it ends there: -1 or 1. Otherwise 0.
    pub ledges: [i8; 2],
    /// The set of limbs that can meet it.
    pub limbs: u8,
    pub material: Material,
    pub one_way: bool,
    pub ladder_top: bool,
    pub seamless: bool,
    /// If the edge is only a tangent that approximates a curve, the limb for which it is valid.
    pub tangent_to: Option<Limb>,
    pub body: RigidBodyType,
    /// The velocity of its point nearest to the player.
    pub velocity: Vector,
    pub collider: ColliderHandle,
    /// The part of the collider that rapier makes a manifold for: a segment, or the whole box.
    pub subshape: u32,
}

impl Edge {
    pub fn is_mover(&self) -> bool {
        self.body.is_kinematic()
    }

    pub fn is_free(&self) -> bool {
        self.body == RigidBodyType::Dynamic
    }

    /// Whether it is straight, and nothing that a character does can move it.
    pub fn is_firm(&self) -> bool {
        !self.is_free() && self.tangent_to.is_none()
    }

    pub fn touches(&self, area: Rect) -> bool {
        let [a, b] = self.ends;
        let is_beside =
            (a.x > area.max.x && b.x > area.max.x) || (a.x < area.min.x && b.x < area.min.x);
        let is_level =
            (a.y <= area.max.y || b.y <= area.max.y) && (a.y >= area.min.y || b.y >= area.min.y);
        !is_beside && is_level
    }

    /// The normals before and after the corner at one end.
    pub fn corner(&self, end: usize) -> [Vector; 2] {
        match end {
            0 => [self.neighbours[0], self.normal],
            _ => [self.normal, self.neighbours[1]],
        }
    }

    /// Whether the corner at one end sticks out.
    pub fn sticks_out(&self, end: usize) -> bool {
        let [before, after] = self.corner(end);
        before.perp(&after) > 1e-4 || before.dot(&after) < -0.999_999
    }

    /// Whether something can touch the corner at one end from this direction.
    pub fn corner_faces(&self, end: usize, direction: Vector) -> bool {
        let [before, after] = self.corner(end);
        self.convex[end] && before.perp(&direction) >= -1e-6 && direction.perp(&after) >= -1e-6
    }

    /// The edge, extended by `length` at each end where the next edge is collinear, as happens at a
    /// change of material.
    ///
    /// rapier makes no contact for the next edge until the feet are over it, so the extension
    /// supplies that contact.
    pub fn continued(mut self, length: f64) -> Self {
        let onward = Vector::new(-self.normal.y, self.normal.x) * length;
        for (end, more) in [-onward, onward].into_iter().enumerate() {
            if self.normal.dot(&self.neighbours[end]) > 1.0 - 1e-9 {
                self.ends[end] += more;
            }
        }
        self
    }

    pub fn nearest(&self, to: Point) -> Point {
        crate::geometry::nearest(self.ends, to)
    }
}

/// The outward normal of an edge that runs this way.
pub(super) fn normal(along: Vector) -> Option<Vector> {
    Vector::new(along.y, -along.x).try_normalize(0.0)
}
