//! A collision shape.

use super::Role;
use crate::geometry::{self, Point, Rect, Vector};
use crate::material::Material;

/// What the author drew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Four corners, at any rotation.
    Rectangle,
    /// A closed chain of either winding, which may be concave or cross itself.
    Polygon,
    /// An ellipse as a polygon, which starts at the end of one axis and is a quarter round at the other.
    Ellipse,
    /// An open chain.
    Line,
}

/// One collision shape, as the author drew it, with its curves flattened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// What it does.
    pub role: Role,
    /// Its surface.
    pub material: Material,
    /// Its corners. A closed shape does not repeat the first.
    pub points: Vec<Point>,
    pub(crate) form: Form,
}

impl Shape {
    /// A rectangle of rock.
    pub fn rectangle(role: Role, rect: Rect) -> Self {
        Self::new(role, Form::Rectangle, rect.corners().to_vec())
    }

    /// A polygon of rock. It may run either way round, be concave, or cross itself.
    pub fn polygon(role: Role, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(
            role,
            Form::Polygon,
            points.into_iter().map(Into::into).collect(),
        )
    }

    /// An open line of rock.
    pub fn line(role: Role, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(
            role,
            Form::Line,
            points.into_iter().map(Into::into).collect(),
        )
    }

    fn new(role: Role, form: Form, points: Vec<Point>) -> Self {
        Self {
            role,
            material: Material::default(),
            points,
            form,
        }
    }

    /// Mirrored left to right in a cell of this size.
    pub fn flipped_horizontally(&self, cell: Vector) -> Self {
        self.mapped(|point| Point::new(cell.x - point.x, point.y))
    }

    /// Mirrored top to bottom in a cell of this size.
    pub fn flipped_vertically(&self, cell: Vector) -> Self {
        self.mapped(|point| Point::new(point.x, cell.y - point.y))
    }

    /// With x and y swapped. Tiled turns a tile by doing this before the other two flips.
    pub fn flipped_diagonally(&self) -> Self {
        self.mapped(|point| point.yx())
    }

    /// Whether it has an inside, or is an open line.
    pub fn is_closed(&self) -> bool {
        self.form != Form::Line
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied()).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0))
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        geometry::edges(&self.points, self.is_closed())
    }

    /// Whether any part of it lies in the rectangle or on its border.
    pub(crate) fn touches(&self, rect: Rect) -> bool {
        self.edges()
            .any(|edge| geometry::clip_edge(edge, rect).is_some())
            || (self.is_closed() && geometry::encloses(&self.points, rect.min))
    }

    pub(crate) fn moved(&self, by: Vector) -> Self {
        self.mapped(|point| point + by)
    }

    /// With each corner where `place` puts it.
    pub(crate) fn mapped(&self, place: impl Fn(Point) -> Point) -> Self {
        Self {
            points: self.points.iter().copied().map(place).collect(),
            ..*self
        }
    }
}
