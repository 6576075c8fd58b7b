//! The edges of the colliders near the player, each with its neighbours.

use rapier2d::prelude::{self as rapier, Aabb, Collider, ColliderHandle, RigidBodyType};

use super::ground::MergedShapes;
use super::surface::{self, Mark};
use super::world::{World, widen};
use crate::geometry::{Point, Rect, Vector};
use crate::map::Material;
use crate::physics::{Pose, Scenery};

/// One side of a collider. Seen on screen, the solid is on its right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub ends: [Point; 2],
    pub normal: Vector,
    /// The normals of the edges before and after it. Where there is none, the surface turns back.
    pub neighbours: [Vector; 2],
    pub material: Material,
    pub one_way: bool,
    pub ladder_top: bool,
    pub seamless: bool,
    pub body: RigidBodyType,
    /// The velocity of its point nearest to the player.
    pub velocity: Vector,
    pub collider: ColliderHandle,
    /// The part of the collider that rapier makes a manifold for: a segment, or the whole box.
    pub subshape: u32,
}

impl Edge {
    /// The normals before and after the corner at one end.
    pub fn corner(&self, end: usize) -> [Vector; 2] {
        match end {
            0 => [self.neighbours[0], self.normal],
            _ => [self.normal, self.neighbours[1]],
        }
    }

    /// Whether the corner at one end sticks out.
    pub fn is_convex(&self, end: usize) -> bool {
        let [before, after] = self.corner(end);
        before.perp(&after) > 1e-4 || before.dot(&after) < -0.999_999
    }

    /// Whether something can touch the corner at one end from this direction.
    pub fn corner_faces(&self, end: usize, direction: Vector) -> bool {
        let [before, after] = self.corner(end);
        self.is_convex(end) && before.perp(&direction) >= -1e-6 && direction.perp(&after) >= -1e-6
    }

    /// Longer by `length` at each end where the surface goes straight on in another material.
    ///
    /// rapier makes no contact for the next edge until the feet are over it, so this one stands in.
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
        let [a, b] = self.ends;
        a + (b - a) * ((to - a).dot(&(b - a)) / (b - a).norm_squared()).clamp(0.0, 1.0)
    }
}

fn normal([a, b]: [Point; 2]) -> Option<Vector> {
    Vector::new(b.y - a.y, a.x - b.x).try_normalize(0.0)
}

/// The edges that reach into an area, other than the player's own.
pub(super) fn near(
    world: &World,
    scenery: &Scenery,
    player: rapier::RigidBodyHandle,
    area: Rect,
) -> Vec<Edge> {
    let aabb = Aabb::new(world.to_local(area.min), world.to_local(area.max));
    let mut edges = Vec::new();
    let query = world.rapier.query_pipeline();
    for (handle, collider) in query.intersect_aabb_conservative(aabb) {
        let Some(parent) = collider.parent().filter(|parent| *parent != player) else {
            continue;
        };
        let body = &world.rapier.bodies[parent];
        let pose = collider.position();
        let turn = Pose::turn(pose.rotation.re.into(), pose.rotation.im.into());
        let middle = world.to_point(pose.translation);
        let place = |local: [rapier::Vector; 2]| local.map(|point| middle + turn * widen(point));
        each_side(collider, scenery, aabb, |side| {
            let ends = place(side.ends);
            let one_way = Mark::OneWay.is_on(collider);
            let within = Rect::around(ends).is_some_and(|own| own.touches(area));
            let Some(own) = normal(ends).filter(|own| within && (!one_way || own.y < 0.0)) else {
                return;
            };
            let neighbour = |ends: Option<_>| ends.map(place).and_then(normal).unwrap_or(-own);
            let mut edge = Edge {
                ends,
                normal: own,
                neighbours: side.neighbours.map(neighbour),
                material: side.material,
                one_way,
                ladder_top: Mark::LadderTop.is_on(collider),
                seamless: Mark::Seamless.is_on(collider),
                body: body.body_type(),
                velocity: Vector::zeros(),
                collider: handle,
                subshape: side.subshape,
            };
            if !body.is_fixed() {
                let nearest = world.to_local(edge.nearest(area.centre()));
                edge.velocity = widen(body.velocity_at_point(nearest));
            }
            edges.push(edge);
        });
    }
    edges
}

/// An edge in its collider's own frame.
struct Side {
    ends: [rapier::Vector; 2],
    neighbours: [Option<[rapier::Vector; 2]>; 2],
    material: Material,
    subshape: u32,
}

fn each_side(collider: &Collider, scenery: &Scenery, area: Aabb, mut visit: impl FnMut(Side)) {
    let material = surface::material_of(collider);
    if let Some(cuboid) = collider.shape().as_cuboid() {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corners = corners.map(|(x, y)| cuboid.half_extents * rapier::Vector::new(x, y));
        let side = |i: usize| [corners[i % 4], corners[(i + 1) % 4]];
        for i in 0..4 {
            visit(Side {
                ends: side(i),
                neighbours: [Some(side(i + 3)), Some(side(i + 1))],
                material,
                subshape: 0,
            });
        }
    } else if let Some(polyline) = collider.shape().as_polyline() {
        let chains = MergedShapes::chains(scenery, collider);
        let count = polyline.num_segments() as u32;
        let side = |i: u32| polyline.indices()[i as usize].map(|v| polyline.vertices()[v as usize]);
        let area = area.transform_by(&collider.position().inverse());
        for i in polyline.bvh().intersect_aabb(&area) {
            let round_the_loop = || [Some((i + count - 1) % count), Some((i + 1) % count)];
            let neighbours = chains.map_or_else(round_the_loop, |chains| chains.neighbours(i));
            visit(Side {
                ends: side(i),
                neighbours: neighbours.map(|i| i.map(side)),
                material: chains.map_or(material, |chains| chains.material(i)),
                subshape: i,
            });
        }
    }
}
