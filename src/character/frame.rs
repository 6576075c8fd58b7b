//! The one place where a world's units and `f32` meet the tuning's pixels and `f64`.

use rapier2d::prelude::{self as rapier, Aabb};

use crate::geometry::{Point, Rect, Vector};

/// The side of the tile that the tuning is written for, in px.
const TILE: f64 = 64.0;

/// How a world's numbers compare with the tuning's.
///
/// The default suits rapier's own: a tile is a metre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Units {
    /// The length of one of the tuning's 64 px tiles. The default player is 7/8 of it tall.
    pub tile: f32,
    /// A character's mass.
    pub mass: f32,
    /// The least friction of a collider that is firm ground. Under it, a collider is ice.
    pub friction: f32,
}

impl Units {
    /// For tiles of this length. A character weighs as much as one tile of density 1,
    /// and rapier's default friction of 0.5 is firm.
    pub fn with_tile(tile: f32) -> Self {
        Self {
            tile,
            mass: tile * tile,
            friction: 0.5,
        }
    }
}

impl Default for Units {
    fn default() -> Self {
        Self::with_tile(1.0)
    }
}

pub(crate) fn narrow(vector: Vector) -> rapier::Vector {
    rapier::Vector::new(vector.x as f32, vector.y as f32)
}

pub(crate) fn widen(vector: rapier::Vector) -> Vector {
    Vector::new(vector.x.into(), vector.y.into())
}

/// The conversion between a rapier world's coordinates and the tuning's pixels, which have 64 to a
/// tile and y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldFrame {
    pub(super) units: Units,
    /// Where the world's (0, 0) is.
    origin: Vector,
    /// Pixels for each of the world's units.
    pixels: f64,
    /// The directions in the world of the pixels' x and y.
    right: Vector,
    down: Vector,
}

impl WorldFrame {
    /// With x to the right, and y whichever way this gravity pulls.
    pub(super) fn new(units: Units, gravity: rapier::Vector) -> Self {
        Self {
            units,
            origin: Vector::zeros(),
            pixels: TILE / f64::from(units.tile),
            right: Vector::x(),
            down: Vector::y() * if gravity.y < 0.0 { -1.0 } else { 1.0 },
        }
    }

    /// Turned about the pixels' (0, 0) so that y is along this gravity, unless there is none.
    ///
    /// When gravity is turned over at once, right stays right, as in a mirror.
    pub(super) fn turned_to(self, gravity: rapier::Vector) -> Self {
        let Some(down) = widen(gravity).try_normalize(0.0) else {
            return self;
        };
        let right = Vector::new(down.y, -down.x) * self.right.perp(&self.down).signum();
        let is_overturned = right.dot(&self.right) < -0.5;
        let turned = Self {
            right: if is_overturned { -right } else { right },
            down,
            ..self
        };
        turned.with_origin_of(&self)
    }

    /// This frame, moved so that its pixel (0, 0) is at the same world position as that of `other`.
    pub(super) fn with_origin_of(self, other: &Self) -> Self {
        self.with_origin(self.direction_from(other, other.origin))
    }

    pub(super) fn with_origin(self, origin: Vector) -> Self {
        Self { origin, ..self }
    }

    /// The point of the pixels at which the world has its (0, 0).
    pub fn origin(&self) -> Point {
        self.origin.into()
    }

    /// The units that it was made with.
    pub fn units(&self) -> Units {
        self.units
    }

    /// Whether what is clockwise in the world is anticlockwise in pixels.
    pub fn is_mirrored(&self) -> bool {
        self.right.perp(&self.down) < 0.0
    }

    /// The rotation that takes the other's down to this one's.
    pub(super) fn rotation_from(&self, other: &Self) -> rapier::Rotation {
        let (cos, sin) = (other.down.dot(&self.down), other.down.perp(&self.down));
        rapier::Rotation::from_cos_sin_unchecked(cos as f32, sin as f32)
    }

    pub(super) fn direction_to_world(&self, direction: Vector) -> Vector {
        self.right * direction.x + self.down * direction.y
    }

    pub(super) fn direction_to_pixels(&self, direction: Vector) -> Vector {
        Vector::new(direction.dot(&self.right), direction.dot(&self.down))
    }

    /// Converts a displacement or a velocity from the pixels of `other` to this frame's pixels.
    pub(super) fn direction_from(&self, other: &Self, direction: Vector) -> Vector {
        self.direction_to_pixels(other.direction_to_world(direction))
    }

    /// The rectangle around an area of the other's pixels.
    pub(super) fn area_from(&self, other: &Self, area: Rect) -> Rect {
        let corners = (area.corners()).map(|it| self.direction_from(other, it.coords).into());
        Rect::around(corners).unwrap_or(area)
    }

    /// A length in the world's units.
    pub fn length_to_world(&self, pixels: f64) -> f32 {
        (pixels / self.pixels) as f32
    }

    /// A length in pixels.
    pub fn length_to_pixels(&self, length: f32) -> f64 {
        f64::from(length) * self.pixels
    }

    /// A displacement or a velocity in the world's units.
    pub fn vector_to_world(&self, pixels: Vector) -> rapier::Vector {
        narrow(self.direction_to_world(pixels) / self.pixels)
    }

    /// A displacement or a velocity in pixels.
    pub fn vector_to_pixels(&self, vector: rapier::Vector) -> Vector {
        self.direction_to_pixels(widen(vector)) * self.pixels
    }

    /// A point in the world's units.
    pub fn to_world(&self, pixels: Point) -> rapier::Vector {
        self.vector_to_world(pixels.coords - self.origin)
    }

    /// A point in pixels.
    pub fn to_pixels(&self, point: rapier::Vector) -> Point {
        Point::from(self.vector_to_pixels(point) + self.origin)
    }

    pub(super) fn area_to_world(&self, area: Rect) -> Aabb {
        let half = area.size() / (2.0 * self.pixels);
        let half = self.right.abs() * half.x + self.down.abs() * half.y;
        Aabb::from_half_extents(self.to_world(area.centre()), narrow(half))
    }
}
