//! The straight sides of rapier's shapes, each with its neighbours, in the shape's own frame.

use rapier2d::parry::shape::{PolylineFlags, Shape, ShapeType, TypedShape};
use rapier2d::prelude::{Aabb, Polyline, Pose, Vector};

use crate::material::Material;

/// Corners nearer than this share of a side's length are the same corner.
const SAME_CORNER: f32 = 1e-4;

/// One side. Its outward normal is (y, -x) of the way from its first end to its second.
#[derive(Clone, Copy)]
pub(crate) struct ShapeEdge {
    pub ends: [Vector; 2],
    /// The sides before and after it.
    pub neighbours: [Option<[Vector; 2]>; 2],
    /// The part of the shape that rapier makes a manifold for: a segment, or a whole box.
    pub subshape: u32,
    /// The side's own material. With `None`, the collider's material applies.
    pub material: Option<Material>,
}

/// Says what some polylines' edges are now. Each blocks from its outside only.
pub(crate) trait EdgeSource: Send + Sync {
    fn stands_in_for(&self, shape: &dyn Shape) -> bool;

    /// Visits the edges that may reach into an area, in the shape's own frame. Other shapes have none.
    fn visit(&self, shape: &dyn Shape, area: Aabb, visit: &mut dyn FnMut(ShapeEdge));
}

impl ShapeEdge {
    fn alone(ends: [Vector; 2], subshape: u32) -> Self {
        Self {
            ends,
            neighbours: [None; 2],
            subshape,
            material: None,
        }
    }

    /// Facing the other way.
    pub fn reversed(self) -> Self {
        let back = |[a, b]: [Vector; 2]| [b, a];
        let [before, after] = self.neighbours.map(|side| side.map(back));
        Self {
            ends: back(self.ends),
            neighbours: [after, before],
            ..self
        }
    }
}

/// Whether [`sides`] describes this part of a shape. It leaves out curves, voxels and custom shapes.
pub(super) fn is_straight(shape: &dyn Shape, subshape: u32) -> bool {
    use ShapeType::{ConvexPolygon, Cuboid, HalfSpace, HeightField, Segment, TriMesh, Triangle};
    match (shape.as_compound(), shape.shape_type()) {
        (Some(compound), _) => {
            (compound.shapes().get(subshape as usize)).is_some_and(|it| is_straight(&*it.1, 0))
        }
        (_, Cuboid | ConvexPolygon | Triangle | Segment | HalfSpace) => true,
        (_, ShapeType::Polyline | HeightField | TriMesh) => true,
        _ => false,
    }
}

/// Visits the sides that may reach into an area, and says whether they are all that is there.
pub(super) fn sides(
    shape: &dyn Shape,
    area: Aabb,
    one_sided: bool,
    visit: &mut dyn FnMut(ShapeEdge),
) -> bool {
    let mut parts = Vec::new();
    let mut is_whole = true;
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = corners.map(|(x, y)| cuboid.half_extents * Vector::new(x, y));
            ring(&corners, 0, visit);
        }
        TypedShape::ConvexPolygon(polygon) => ring(polygon.points(), 0, visit),
        TypedShape::Triangle(it) => triangle([it.a, it.b, it.c], 0, visit),
        TypedShape::Segment(segment) => ring(&[segment.a, segment.b], 0, visit),
        TypedShape::HalfSpace(half) => {
            let (normal, middle) = (half.normal, area.center());
            let nearest = middle - normal * middle.dot(normal);
            let along = normal.perp() * area.extents().length();
            visit(ShapeEdge::alone([nearest - along, nearest + along], 0));
        }
        TypedShape::Polyline(polyline) => {
            let is_oriented = polyline.flags().contains(PolylineFlags::ORIENTED);
            for subshape in polyline.bvh().intersect_aabb(&area) {
                let side = segment_of(polyline, subshape);
                visit(side);
                if !is_oriented && !one_sided {
                    visit(side.reversed());
                }
            }
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&area, &mut |subshape, it| {
                let beside = |by| field.segment_at(subshape.checked_add_signed(by)? as usize);
                let side = ShapeEdge {
                    neighbours: [-1, 1].map(|by| beside(by).map(|it| [it.a, it.b])),
                    ..ShapeEdge::alone([it.a, it.b], subshape)
                };
                visit(side);
                visit(side.reversed());
            })
        }
        TypedShape::TriMesh(mesh) => {
            for subshape in mesh.bvh().intersect_aabb(&area) {
                let it = mesh.triangle(subshape);
                triangle([it.a, it.b, it.c], subshape, &mut |side| parts.push(side));
            }
        }
        TypedShape::Compound(compound) => {
            for subshape in compound.bvh().intersect_aabb(&area) {
                let (pose, shape): &(Pose, _) = &compound.shapes()[subshape as usize];
                let area = area.transform_by(&pose.inverse());
                is_whole &= sides(&**shape, area, one_sided, &mut |side| {
                    parts.push(ShapeEdge::alone(side.ends.map(|end| *pose * end), subshape));
                });
            }
        }
        _ => return false,
    }
    join(&parts, visit);
    is_whole
}

fn ring(corners: &[Vector], subshape: u32, visit: &mut dyn FnMut(ShapeEdge)) {
    let count = corners.len();
    let side = |i: usize| [corners[i % count], corners[(i + 1) % count]];
    for i in 0..count {
        visit(ShapeEdge {
            neighbours: [Some(side(i + count - 1)), Some(side(i + 1))],
            ..ShapeEdge::alone(side(i), subshape)
        });
    }
}

fn triangle([a, b, c]: [Vector; 3], subshape: u32, visit: &mut dyn FnMut(ShapeEdge)) {
    match (b - a).perp_dot(c - a) > 0.0 {
        true => ring(&[a, b, c], subshape, visit),
        false => ring(&[a, c, b], subshape, visit),
    }
}

fn segment_of(polyline: &Polyline, subshape: u32) -> ShapeEdge {
    let (vertices, indices) = (polyline.vertices(), polyline.indices());
    let ends = |subshape: u32| indices[subshape as usize].map(|vertex| vertices[vertex as usize]);
    let neighbour = |end: usize| {
        let vertex = indices[subshape as usize][end];
        let shares_vertex = |other: &u32| {
            (indices.get(*other as usize)).is_some_and(|other| other[1 - end] == vertex)
        };
        // It is nearly always the next in the list. Otherwise, look for one at the corner.
        let next = [subshape.wrapping_sub(1), subshape + 1][end];
        let corner = vertices[vertex as usize];
        let here = Aabb::new(corner, corner);
        let near = || polyline.bvh().intersect_aabb(&here);
        (Some(next).filter(shares_vertex))
            .or_else(|| near().find(shares_vertex))
            .or_else(|| near().filter(|it| ends(*it)[1 - end] == corner).max())
            .map(ends)
    };
    ShapeEdge {
        neighbours: [neighbour(0), neighbour(1)],
        ..ShapeEdge::alone(ends(subshape), subshape)
    }
}

/// Visits the outer sides of convex parts, as one outline. A side that two parts share is inside.
fn join(sides: &[ShapeEdge], visit: &mut dyn FnMut(ShapeEdge)) {
    let meets = |side: &ShapeEdge, end: usize, other: &ShapeEdge| {
        let tolerance = SAME_CORNER * side.ends[0].distance(side.ends[1]);
        side.ends[end].distance(other.ends[1 - end]) <= tolerance
    };
    let is_shared = |side: &ShapeEdge, other: &ShapeEdge| {
        side.subshape != other.subshape && meets(side, 0, other) && meets(side, 1, other)
    };
    let outer = sides
        .iter()
        .filter(|side| !sides.iter().any(|other| is_shared(side, other)));
    let outer: Vec<&ShapeEdge> = outer.collect();
    for side in &outer {
        let neighbour = |end| {
            let meeting = outer.iter().filter(|other| meets(side, end, other));
            // Where parts overlap and do not merely join, each keeps its own corners.
            let own = meeting.max_by_key(|other| other.subshape == side.subshape);
            own.map(|other| other.ends)
        };
        visit(ShapeEdge {
            neighbours: [neighbour(0), neighbour(1)],
            ..**side
        });
    }
}
