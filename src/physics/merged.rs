//! The merged terrain as three polyline colliders: solids, one-ways and ladder tops.

use rapier2d::prelude::{self as rapier, ColliderBuilder};

use super::colliders;
use crate::character::{Surface, narrow};
use crate::geometry::{Point, Vector};
use crate::map::{Level, Material, Role, limits};
use crate::terrain::Terrain;

/// The edges of one merged collider, as they are gathered.
#[derive(Default)]
struct PolylineBuilder {
    vertices: Vec<rapier::Vector>,
    indices: Vec<[u32; 2]>,
    /// The first edge of each run of one material.
    materials: Vec<(u32, Material)>,
}

impl PolylineBuilder {
    fn push(&mut self, edge: [u32; 2], material: Material) {
        if self.materials.last().is_none_or(|run| run.1 != material) {
            self.materials.push((self.indices.len() as u32, material));
        }
        self.indices.push(edge);
    }

    /// Every solid loop, with edges that have a front and a back.
    fn solids(terrain: &Terrain, place: impl Fn(Point) -> rapier::Vector) -> Self {
        let mut chains = Self::default();
        for outline in terrain
            .outlines()
            .iter()
            .filter(|it| it.role == Role::Solid)
        {
            let (points, start) = (outline.points.len(), chains.vertices.len());
            // An open line goes there and back, so that it blocks from both sides.
            let count = if outline.closed {
                points
            } else {
                2 * points.saturating_sub(1)
            };
            for i in 0..count {
                let (point, edge) = match outline.closed || i + 1 < points {
                    true => (i, i),
                    false => (count - i, count - i - 1),
                };
                let index = |step: usize| (start + (i + step) % count) as u32;
                chains.vertices.push(place(outline.points[point]));
                chains.push([index(0), index(1)], outline.material(edge));
            }
        }
        chains
    }

    /// The edges of one role that can be stood on, each from left to right.
    fn tops(terrain: &Terrain, role: Role, place: impl Fn(Point) -> rapier::Vector) -> Self {
        let mut chains = Self::default();
        for outline in terrain.outlines().iter().filter(|it| it.role == role) {
            for (i, [a, b]) in outline.edges().enumerate() {
                let [a, b] = if outline.closed || a.x < b.x {
                    [a, b]
                } else {
                    [b, a]
                };
                if a.x < b.x {
                    let first = chains.vertices.len() as u32;
                    chains.vertices.extend([place(a), place(b)]);
                    chains.push([first, first + 1], outline.material(i));
                }
            }
        }
        chains
    }

    fn finish(mut self, role: Role, mirrored: bool) -> Option<(Role, ColliderBuilder, Surface)> {
        let material = self.materials.first()?.1;
        if mirrored {
            self.indices.iter_mut().for_each(|edge| edge.reverse());
        }
        let collider = match role {
            Role::Solid => ColliderBuilder::oriented_polyline(self.vertices, Some(self.indices)),
            _ => ColliderBuilder::polyline(self.vertices, Some(self.indices)),
        };
        let surface = Surface {
            materials: self.materials.into(),
            ..colliders::surface(role)
        };
        Some((role, colliders::made_of(collider, material), surface))
    }
}

/// The merged terrain's solids, one-ways and ladder tops, built once and shared by every world.
pub(super) struct MergedShapes {
    /// What their vertices are measured from: the map's middle, where `f32` has most to spare.
    pub anchor: Point,
    pub colliders: Vec<(Role, ColliderBuilder, Surface)>,
}

impl MergedShapes {
    pub fn new(level: &Level, terrain: &Terrain) -> Self {
        Self::placed(level, terrain, narrow, false)
    }

    /// `to_world` takes a displacement in tuned pixels, and may turn it upside down.
    pub fn placed(
        level: &Level,
        terrain: &Terrain,
        to_world: impl Fn(Vector) -> rapier::Vector,
        mirrored: bool,
    ) -> Self {
        let scale = level.scale();
        let anchor = round_point(level.bounds().scaled(1.0 / scale).centre());
        let place = |point: Point| to_world(point / scale - anchor);
        let collider = |role| match role {
            Role::Solid => PolylineBuilder::solids(terrain, place).finish(role, mirrored),
            _ => PolylineBuilder::tops(terrain, role, place).finish(role, mirrored),
        };
        let roles = [Role::Solid, Role::OneWay, Role::Ladder];
        Self {
            anchor,
            colliders: roles.into_iter().filter_map(collider).collect(),
        }
    }
}

/// A collider for the edges that edits add outside the bounding box of a role's polyline. Its own
/// two edges are tiny and far outside any level; they only make its bounding box cover everything.
pub(super) fn boundless(
    role: Role,
    material: Material,
) -> Option<(Role, ColliderBuilder, Surface)> {
    let far = 4.0 * limits::REACH as f32;
    let mut specks = PolylineBuilder::default();
    for (first, at) in [(0, -far), (2, far)] {
        (specks.vertices).extend([at, at + 1.0].map(|x| rapier::Vector::new(x, at)));
        specks.push([first, first + 1], material);
    }
    specks.finish(role, false)
}

/// A nearby point whose coordinates `f32` holds exactly, so that an origin there loses nothing.
pub(super) fn round_point(near: Point) -> Point {
    near.map(|value| (value / 1024.0).round() * 1024.0)
}
