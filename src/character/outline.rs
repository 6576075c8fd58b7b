//! The straight sides of rapier's shapes, each with its neighbours, in the shape's own frame.

use rapier2d::parry::shape::{PolylineFlags, Shape, ShapeType, TypedShape};
use rapier2d::prelude::{Aabb, Polyline, Pose, Vector};

/// Corners nearer than this share of a side's length are the same corner.
const SAME_CORNER: f32 = 1e-4;

/// One side. Its outward normal is (y, -x) of the way from its first end to its second.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub ends: [Vector; 2],
    /// The sides before and after it.
    pub neighbours: [Option<[Vector; 2]>; 2],
    /// The part of the shape that rapier makes a manifold for: a segment, or a whole box.
    pub part: u32,
}

impl Side {
    fn alone(ends: [Vector; 2], part: u32) -> Self {
        Self {
            ends,
            neighbours: [None; 2],
            part,
        }
    }

    /// Facing the other way.
    pub fn reversed(self) -> Self {
        let back = |[a, b]: [Vector; 2]| [b, a];
        let [before, after] = self.neighbours.map(|side| side.map(back));
        Self {
            ends: back(self.ends),
            neighbours: [after, before],
            part: self.part,
        }
    }
}

/// Whether [`sides`] describes this part of a shape. It leaves out curves, voxels and custom shapes.
pub(super) fn is_straight(shape: &dyn Shape, part: u32) -> bool {
    use ShapeType::{ConvexPolygon, Cuboid, HalfSpace, HeightField, Segment, TriMesh, Triangle};
    match (shape.as_compound(), shape.shape_type()) {
        (Some(compound), _) => {
            (compound.shapes().get(part as usize)).is_some_and(|it| is_straight(&*it.1, 0))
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
    visit: &mut dyn FnMut(Side),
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
            visit(Side::alone([nearest - along, nearest + along], 0));
        }
        TypedShape::Polyline(polyline) => {
            let is_oriented = polyline.flags().contains(PolylineFlags::ORIENTED);
            for part in polyline.bvh().intersect_aabb(&area) {
                let side = segment_of(polyline, part);
                visit(side);
                if !is_oriented && !one_sided {
                    visit(side.reversed());
                }
            }
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&area, &mut |part, it| {
                let beside = |by| field.segment_at(part.checked_add_signed(by)? as usize);
                let side = Side {
                    neighbours: [-1, 1].map(|by| beside(by).map(|it| [it.a, it.b])),
                    ..Side::alone([it.a, it.b], part)
                };
                visit(side);
                visit(side.reversed());
            })
        }
        TypedShape::TriMesh(mesh) => {
            for part in mesh.bvh().intersect_aabb(&area) {
                let it = mesh.triangle(part);
                triangle([it.a, it.b, it.c], part, &mut |side| parts.push(side));
            }
        }
        TypedShape::Compound(compound) => {
            for part in compound.bvh().intersect_aabb(&area) {
                let (pose, shape): &(Pose, _) = &compound.shapes()[part as usize];
                let area = area.transform_by(&pose.inverse());
                is_whole &= sides(&**shape, area, one_sided, &mut |side| {
                    parts.push(Side::alone(side.ends.map(|end| *pose * end), part));
                });
            }
        }
        _ => return false,
    }
    join(&parts, visit);
    is_whole
}

fn ring(corners: &[Vector], part: u32, visit: &mut dyn FnMut(Side)) {
    let count = corners.len();
    let side = |i: usize| [corners[i % count], corners[(i + 1) % count]];
    for i in 0..count {
        visit(Side {
            ends: side(i),
            neighbours: [Some(side(i + count - 1)), Some(side(i + 1))],
            part,
        });
    }
}

fn triangle([a, b, c]: [Vector; 3], part: u32, visit: &mut dyn FnMut(Side)) {
    match (b - a).perp_dot(c - a) > 0.0 {
        true => ring(&[a, b, c], part, visit),
        false => ring(&[a, c, b], part, visit),
    }
}

fn segment_of(polyline: &Polyline, part: u32) -> Side {
    let (vertices, indices) = (polyline.vertices(), polyline.indices());
    let ends = |part: u32| indices[part as usize].map(|vertex| vertices[vertex as usize]);
    let neighbour = |end: usize| {
        let vertex = indices[part as usize][end];
        let shares_vertex = |other: &u32| {
            (indices.get(*other as usize)).is_some_and(|other| other[1 - end] == vertex)
        };
        // It is nearly always the next in the list. Otherwise, look for one at the corner.
        let next = [part.wrapping_sub(1), part + 1][end];
        let corner = vertices[vertex as usize];
        let here = Aabb::new(corner, corner);
        let near = || polyline.bvh().intersect_aabb(&here);
        (Some(next).filter(shares_vertex))
            .or_else(|| near().find(shares_vertex))
            .or_else(|| near().filter(|it| ends(*it)[1 - end] == corner).max())
            .map(ends)
    };
    Side {
        ends: ends(part),
        neighbours: [neighbour(0), neighbour(1)],
        part,
    }
}

/// Visits the outer sides of convex parts, as one outline. A side that two parts share is inside.
fn join(sides: &[Side], visit: &mut dyn FnMut(Side)) {
    let meets = |side: &Side, end: usize, other: &Side| {
        let tolerance = SAME_CORNER * side.ends[0].distance(side.ends[1]);
        side.ends[end].distance(other.ends[1 - end]) <= tolerance
    };
    let is_shared = |side: &Side, other: &Side| {
        side.part != other.part && meets(side, 0, other) && meets(side, 1, other)
    };
    let outer = sides
        .iter()
        .filter(|side| !sides.iter().any(|other| is_shared(side, other)));
    let outer: Vec<&Side> = outer.collect();
    for side in &outer {
        let neighbour = |end| {
            let meeting = outer.iter().filter(|other| meets(side, end, other));
            // Where parts overlap and do not merely join, each keeps its own corners.
            let own = meeting.max_by_key(|other| other.part == side.part);
            own.map(|other| other.ends)
        };
        visit(Side {
            neighbours: [neighbour(0), neighbour(1)],
            ..**side
        });
    }
}
