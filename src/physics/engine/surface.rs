//! Shapes as colliders, and what the contact hook needs to know about each.

use rapier2d::prelude::{
    self as rapier, ActiveHooks, CoefficientCombineRule, Collider, ColliderBuilder, Group,
    InteractionGroups, InteractionTestMode,
};

use super::world::narrow;
use crate::geometry::Point;
use crate::map::{Form, Material, Shape};

/// The collision groups of the player and crates.
pub(super) const LOOSE: InteractionGroups = groups(Group::GROUP_1, Group::ALL);

/// Bridges and swings touch only what is loose, so a bridge's ends do not jam on its banks.
pub(super) const HANGING: InteractionGroups = groups(Group::GROUP_2, Group::GROUP_1);

const FIRM: InteractionGroups = groups(Group::GROUP_3, Group::ALL);

const fn groups(own: Group, touches: Group) -> InteractionGroups {
    InteractionGroups::new(own, touches, InteractionTestMode::And)
}

/// A mark in a collider's user data.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// Blocks only from above.
    OneWay = 1,
    /// One of the merged colliders, whose edges have a material each.
    Merged = 2,
    /// Its corners are not ledges: a bridge's planks make one smooth way.
    Seamless = 4,
    /// The top of a ladder, which the climber passes and crates ignore.
    LadderTop = 8,
}

impl Mark {
    pub fn is_on(self, collider: &Collider) -> bool {
        collider.user_data & self as u128 != 0
    }

    pub fn put_on(self, collider: ColliderBuilder) -> ColliderBuilder {
        let hooks = match self {
            Self::OneWay => ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS,
            Self::Seamless => ActiveHooks::MODIFY_SOLVER_CONTACTS,
            Self::Merged | Self::LadderTop => ActiveHooks::empty(),
        };
        let (marks, hooks) = (
            collider.user_data | self as u128,
            collider.active_hooks | hooks,
        );
        collider.user_data(marks).active_hooks(hooks)
    }
}

pub(super) fn made_of(collider: ColliderBuilder, material: Material) -> ColliderBuilder {
    collider
        .collision_groups(FIRM)
        .friction(material.friction as f32)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(material.bounce as f32)
}

pub(super) fn material_of(collider: &Collider) -> Material {
    Material {
        friction: collider.friction().into(),
        bounce: collider.restitution().into(),
    }
}

/// A chain's points as a loop that runs clockwise on screen. An open one goes there and back.
pub(super) fn clockwise_loop(points: &[Point], closed: bool) -> Vec<Point> {
    let mut ring = points.to_vec();
    if !closed {
        ring.extend(points.iter().rev().skip(1));
    }
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let edges = crate::geometry::edges(&ring, true);
    let area: f64 = edges.map(|[a, b]| (a - ring[0]).perp(&(b - a))).sum();
    if closed && area < 0.0 {
        ring.reverse();
    }
    ring
}

/// A solid box for a rectangle and a hollow loop of edges for anything else, placed from `middle`.
pub(super) fn collider(shape: &Shape, middle: Point) -> Option<ColliderBuilder> {
    let ring = clockwise_loop(&shape.points, shape.is_closed());
    let builder = match (shape.form, &ring[..]) {
        (_, [] | [_]) => return None,
        (Form::Rectangle, &[a, b, c, _]) if is_square_corner(a, b, c) => {
            let (across, down) = (b - a, c - b);
            let facing = narrow(across.normalize());
            let turn = rapier::Rotation::from_cos_sin_unchecked(facing.x, facing.y);
            let centre = narrow(nalgebra::center(&a, &c) - middle);
            ColliderBuilder::cuboid(across.norm() as f32 / 2.0, down.norm() as f32 / 2.0)
                .position(rapier::Pose::from_parts(centre, turn))
        }
        _ => {
            let count = ring.len() as u32;
            let indices = (0..count).map(|i| [i, (i + 1) % count]).collect();
            let vertices = ring.iter().map(|point| narrow(point - middle)).collect();
            ColliderBuilder::polyline(vertices, Some(indices))
        }
    };
    Some(made_of(builder, shape.material))
}

/// A turned rectangle in a stretched tile is no longer one.
fn is_square_corner(a: Point, b: Point, c: Point) -> bool {
    (b - a).normalize().dot(&(c - b).normalize()).abs() < 1e-6
}
