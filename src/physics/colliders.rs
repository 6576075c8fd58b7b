//! A map's shapes as colliders.

use std::f64::consts::TAU;

use rapier2d::parry::shape::{CompoundFlags, TriMesh};
use rapier2d::prelude::{
    self as rapier, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Compound, Group,
    InteractionGroups, InteractionTestMode, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
    SharedShape,
};

use super::entity::PieceId;
use crate::character::{Characters, Surface, World, narrow};
use crate::geometry::{self, Point};
use crate::map::{Form, Material, Role, Shape};

/// The corners of a free body that was drawn as an oval. With fewer, it would bump as it rolled.
const OVAL_CORNERS: u32 = 48;

/// A free body with more corners than this is its convex hull, since cutting it up would be slow.
const MOST_CORNERS: usize = 1024;

/// The collision groups of crates.
pub(super) const LOOSE: InteractionGroups = groups(Group::GROUP_1, Group::ALL);

/// Bridges and swings touch only crates and characters, so a bridge's ends do not jam on its banks.
pub(super) const HANGING: InteractionGroups =
    groups(Group::GROUP_2, Group::GROUP_1.union(Group::GROUP_4));

const FIRM: InteractionGroups = groups(Group::GROUP_3, Group::ALL);

/// The player and the enemies pass through each other. What a touch does is for the rules to say.
pub(super) const CHARACTER: InteractionGroups = groups(Group::GROUP_4, Group::GROUP_4.complement());

/// Puts all of a body's colliders in these groups.
pub(super) fn regroup(world: &mut PhysicsWorld, body: RigidBodyHandle, groups: InteractionGroups) {
    for &collider in world.bodies[body].colliders() {
        world.colliders[collider].set_collision_groups(groups);
    }
}

const fn groups(own: Group, touches: Group) -> InteractionGroups {
    InteractionGroups::new(own, touches, InteractionTestMode::And)
}

/// What a shape with this role is to the player. Our polylines all have the solid on their right.
pub(super) fn surface(role: Role) -> Surface {
    Surface {
        one_way: role == Role::OneWay,
        ladder_top: role == Role::Ladder,
        one_sided: true,
        ..Surface::default()
    }
}

/// The `Surface` for one shape. It carries the material only for a conveyor, since the collider
/// itself holds the friction and the bounce.
pub(super) fn surface_of(shape: &Shape) -> Surface {
    let conveyor = (shape.material.conveyor != 0.0).then_some((0, shape.material));
    Surface {
        materials: conveyor.into_iter().collect(),
        ..surface(shape.role)
    }
}

pub(super) fn made_of(collider: ColliderBuilder, material: Material) -> ColliderBuilder {
    collider
        .collision_groups(FIRM)
        .friction(material.friction as f32)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(material.bounce as f32)
}

/// A chain's points as a loop that runs clockwise on screen. An open one goes there and back.
fn clockwise_loop(points: &[Point], closed: bool) -> Vec<Point> {
    let mut ring = points.to_vec();
    if !closed {
        ring.extend(points.iter().rev().skip(1));
    }
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if closed && geometry::twice_area(&ring) < 0.0 {
        ring.reverse();
    }
    ring
}

/// A solid box for a rectangle and a hollow loop of edges for anything else, placed from `middle`.
pub(super) fn hollow(shape: &Shape, middle: Point) -> Option<ColliderBuilder> {
    let ring = clockwise_loop(&shape.points, shape.is_closed());
    let count = Some(ring.len() as u32).filter(|count| *count > 1)?;
    let builder = cuboid(shape.form, &ring, middle).unwrap_or_else(|| {
        let indices = (0..count).map(|i| [i, (i + 1) % count]).collect();
        let vertices = ring.iter().map(|point| narrow(point - middle)).collect();
        ColliderBuilder::polyline(vertices, Some(indices))
    });
    Some(made_of(builder, shape.material))
}

/// A shape with an inside, as a free body needs: a box, a ball, or one or more convex polygons.
pub(super) fn filled(shape: &Shape, middle: Point) -> Option<ColliderBuilder> {
    let ring = clockwise_loop(&shape.points, true);
    let builder = cuboid(shape.form, &ring, middle).or_else(|| match shape.form {
        Form::Ellipse => oval(&shape.points, middle),
        _ => polygon(ring.iter().map(|point| narrow(point - middle)).collect()),
    });
    Some(made_of(builder?, shape.material))
}

/// A box, if the loop is a rectangle's.
fn cuboid(form: Form, ring: &[Point], middle: Point) -> Option<ColliderBuilder> {
    let (Form::Rectangle, &[a, b, c, _]) = (form, ring) else {
        return None;
    };
    is_square_corner(a, b, c).then(|| {
        let (across, down) = (b - a, c - b);
        let facing = narrow(across.normalize());
        let turn = rapier::Rotation::from_cos_sin_unchecked(facing.x, facing.y);
        let centre = narrow(nalgebra::center(&a, &c) - middle);
        ColliderBuilder::cuboid(across.norm() as f32 / 2.0, down.norm() as f32 / 2.0)
            .position(rapier::Pose::from_parts(centre, turn))
    })
}

fn oval(points: &[Point], middle: Point) -> Option<ColliderBuilder> {
    let centre = nalgebra::center(&points[0], &points[points.len() / 2]);
    let [across, down] = [0, points.len() / 4].map(|i| points[i] - centre);
    let radius = (across.norm() + down.norm()) / 2.0;
    // A circle that was dragged out by hand is a little longer one way.
    let is_round = (across.norm() - down.norm()).abs() < radius * 0.04
        && across.dot(&down).abs() < radius * radius * 0.02;
    if is_round {
        return Some(ColliderBuilder::ball(radius as f32).translation(narrow(centre - middle)));
    }
    let angles = (0..OVAL_CORNERS).map(|i| TAU * f64::from(i) / f64::from(OVAL_CORNERS));
    let rim =
        angles.map(|it| narrow(centre - middle + across * libm::cos(it) + down * libm::sin(it)));
    ColliderBuilder::convex_hull(&rim.collect::<Vec<_>>())
}

/// Splits a polygon into convex parts. One that crosses itself, or has too many corners, becomes
/// its convex hull.
fn polygon(ring: Vec<rapier::Vector>) -> Option<ColliderBuilder> {
    let mesh = (3..=MOST_CORNERS)
        .contains(&ring.len())
        .then(|| TriMesh::from_polygon(ring.clone()));
    match mesh
        .flatten()
        .and_then(|mesh| Compound::decompose_trimesh(&mesh))
    {
        Some(mut pieces) if pieces.shapes().len() > 1 => {
            pieces.set_flags(CompoundFlags::FIX_INTERNAL_EDGES, None);
            Some(ColliderBuilder::new(SharedShape::new(pieces)))
        }
        _ => ColliderBuilder::convex_hull(&ring),
    }
}

/// Whether the angle at `b` is a right angle. Stretching a tile skews a rotated rectangle in it.
fn is_square_corner(a: Point, b: Point, c: Point) -> bool {
    (b - a).normalize().dot(&(c - b).normalize()).abs() < 1e-6
}

/// Lets queries find a new collider now. rapier would file it only in the next step.
pub(super) fn reveal(world: &mut PhysicsWorld, handle: ColliderHandle) {
    let parameters = &world.integration_parameters;
    let bounds = world.colliders[handle].compute_broad_phase_aabb(parameters, &world.bodies);
    world.broad_phase.set_aabb(parameters, handle, bounds);
}

/// Adds a collider on a fixed body of its own.
pub(super) fn fix(
    world: &mut impl World,
    characters: &mut Characters,
    at: Point,
    collider: ColliderBuilder,
    surface: Option<Surface>,
) -> ColliderHandle {
    let body = RigidBodyBuilder::fixed().translation(characters.to_world(at));
    let sets = world.sets();
    let collider =
        (sets.colliders).insert_with_parent(collider, sets.bodies.insert(body), sets.bodies);
    if let Some(surface) = surface {
        characters.set_surface(world, collider, surface);
    }
    collider
}

/// Which piece a body is.
pub(super) fn piece_of(body: &rapier2d::prelude::RigidBody) -> Option<PieceId> {
    PieceId::from_bits(body.user_data)
}
