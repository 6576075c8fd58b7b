//! The terrain as colliders: merged, or one body for each shape.

use std::sync::Arc;

use rapier2d::prelude::{
    Aabb, ColliderBuilder, ColliderHandle, InteractionGroups, PhysicsWorld, QueryFilter,
};

use super::Cells;
use super::colliders::fix;
use super::edited::MergedBodies;
use super::merged::MergedShapes;
use super::shape_bodies::{self, ShapeBodies};
use crate::character::{Characters, Surface, World};
use crate::geometry::{Rect, Vector};
use crate::map::{Edit, Level, Role, Shape};
use crate::terrain::Terrain;

/// Bodies this near an edit are woken, in px. It is more than a weld moves an edge, and more than
/// lies between a body and what it rests on.
const DISTURBED: f64 = 8.0;

impl Characters {
    /// Adds a level's solids, one-way platforms and ladders to a world, merged so that they have
    /// no seams, and gives their colliders.
    ///
    /// A map pixel `p` is at `to_world(p / level.scale())`. The level's things are left to you.
    /// Its ladders go when its colliders do.
    pub fn insert_terrain(
        &mut self,
        world: &mut impl World,
        level: &Arc<Level>,
    ) -> Vec<ColliderHandle> {
        let (frame, cells) = (*self.map_frame(), Cells::new(level));
        let place = |by: Vector| frame.vector_to_world(by);
        let merged =
            MergedShapes::placed(level, &Terrain::merge(level), place, frame.is_mirrored());
        let insert = |(_, collider, surface): (Role, ColliderBuilder, Surface)| {
            let friction = collider.friction * frame.units().friction;
            let collider = collider.collision_groups(InteractionGroups::all());
            fix(
                world,
                self,
                merged.anchor,
                collider.friction(friction),
                Some(surface),
            )
        };
        let colliders: Vec<_> = merged.colliders.into_iter().map(insert).collect();
        // The last is that of the ladders' tops, if there are any.
        if let Some(&last) = colliders.last() {
            self.add_ladders(last, move |area| cells.ladder_in(area));
        }
        colliders
    }
}

/// The terrain's colliders in one world. Clone it along with that world.
#[derive(Clone)]
pub(super) enum TerrainBodies {
    Merged(MergedBodies),
    Apart(ShapeBodies),
}

impl TerrainBodies {
    /// Adds the cells as they are now, and the map's side walls.
    pub fn insert(
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        cells: &Cells,
        merge: bool,
    ) -> Self {
        let bodies = match merge {
            true => Self::Merged(MergedBodies::insert(world, characters, cells)),
            false => Self::Apart(ShapeBodies::insert(world, characters, cells)),
        };
        for &wall in cells.side_walls() {
            shape_bodies::fix_shape(
                world,
                characters,
                &Shape::rectangle(Role::Solid, wall),
                true,
            );
        }
        bodies
    }

    /// Makes an edit to the cells and to their colliders, and wakes the bodies that are near it.
    pub fn apply(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        cells: &mut Cells,
        edit: &Edit,
    ) {
        let place = edit.place();
        let bounds = |cells: &Cells| cells.edits().bounds_at(cells.level(), place);
        let before = bounds(cells);
        let changes = cells.apply(edit);
        let Some(area) = before.into_iter().chain(bounds(cells)).reduce(Rect::union) else {
            return;
        };
        let area = area
            .scaled(1.0 / cells.level().scale())
            .grown(DISTURBED + 2.0 * cells.weld);
        match self {
            Self::Merged(bodies) => bodies.follow(world, characters, cells, &changes.added),
            Self::Apart(bodies) => bodies.follow(world, characters, cells, place, area),
        }
        characters.look_again();
        disturb(world, characters, area);
    }
}

/// For the benchmark: puts a level in a rapier world, and returns a function that sets the shapes
/// of a cell in the first layer.
#[cfg(feature = "window")]
pub fn cell_setter(level: &Arc<Level>) -> impl FnMut((i32, i32), &[Shape]) + use<> {
    let (mut world, mut cells) = (PhysicsWorld::default(), Cells::new(level));
    let mut characters = Characters::new(&world, crate::character::Units::with_tile(64.0));
    let mut bodies = TerrainBodies::insert(&mut world, &mut characters, &cells, true);
    world.step();
    move |cell, shapes| {
        bodies.apply(
            &mut world,
            &mut characters,
            &mut cells,
            &Edit::of_shapes(0, cell, shapes),
        )
    }
}

/// Wakes the free bodies in an area, and has rapier find their contacts anew.
fn disturb(world: &mut PhysicsWorld, characters: &Characters, area: Rect) {
    let area = Aabb::from_points([area.min, area.max].map(|it| characters.to_world(it)));
    let near = world.intersect_aabb_conservative(area, QueryFilter::only_dynamic());
    let near: Vec<_> = near.map(|(handle, _)| handle).collect();
    for handle in near {
        let collider = &world.colliders[handle];
        let (body, shape) = (collider.parent(), collider.shared_shape().clone());
        // Unless it has hooks, rapier keeps the contacts of a collider that has not moved or changed.
        if collider.active_hooks().is_empty() {
            world.colliders[handle].set_shape(shape);
        }
        if let Some(body) = body {
            world.wake_up(body, true);
        }
    }
}

#[cfg(test)]
mod tests;
