//! Shapes to merged outlines. Usable alone, by any engine.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use crate::geometry::{self, Point};
use crate::map::{Level, Material, Role};

/// One boundary of the merged terrain.
///
/// Walking a closed outline on screen (y down), the inside is on the right: an
/// island runs clockwise and a hole anticlockwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Solid, one-way, ladder or hazard.
    pub role: Role,
    /// Whether the last point joins the first. It is not repeated.
    pub closed: bool,
    /// Its corners, in map pixels.
    pub points: Vec<Point>,
}

impl Outline {
    /// Its edges. Edge `i` starts at point `i`.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        geometry::edges(&self.points, self.closed)
    }

    /// What edge `i` is made of.
    pub fn material(&self, _edge: usize) -> Material {
        Material::default()
    }
}

/// A level's static shapes, merged.
#[derive(Clone, Debug)]
pub struct Terrain {
    outlines: Vec<Outline>,
}

impl Terrain {
    /// Merges the touching and overlapping shapes of each role.
    pub fn merge(level: &Level) -> Self {
        let mut outlines = Vec::new();
        for role in [Role::Solid, Role::OneWay, Role::Ladder, Role::Hazard] {
            let shapes: Vec<Vec<[f64; 2]>> = level
                .placed_shapes()
                .filter(|(shape, _)| shape.role == role && shape.is_closed())
                .map(|(shape, by)| shape.points.iter().map(|p| (p + by).into()).collect())
                .collect();
            let merged = shapes.simplify_shape(FillRule::NonZero);
            outlines.extend(merged.into_iter().flatten().map(|ring| Outline {
                role,
                closed: true,
                points: ring.into_iter().map(Point::from).collect(),
            }));
        }
        Self { outlines }
    }

    /// Every outline, always in the same order.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }
}
