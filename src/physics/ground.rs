//! The static terrain as colliders: merged, or one body for each shape.

use std::sync::Arc;

use rapier2d::prelude::{
    ColliderBuilder, ColliderHandle, InteractionGroups, PhysicsWorld, RigidBodyBuilder,
};

use super::merged::MergedShapes;
use super::{Cells, colliders};
use crate::character::{Characters, Surface, World};
use crate::geometry::{Point, Vector};
use crate::map::{Form, Level, Role, Shape};
use crate::terrain::Terrain;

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
        let insert = |(collider, surface): (ColliderBuilder, Surface)| {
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

#[derive(Clone)]
pub(super) struct TerrainBodies(Vec<rapier2d::prelude::RigidBodyHandle>, bool);
impl TerrainBodies {
    pub fn insert(
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        cells: &Cells,
        merge: bool,
    ) -> Self {
        let before: Vec<_> = world.bodies.iter().map(|it| it.0).collect();
        insert(world, characters, cells, merge);
        Self(
            world
                .bodies
                .iter()
                .map(|it| it.0)
                .filter(|it| !before.contains(it))
                .collect(),
            merge,
        )
    }
    pub fn apply(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        cells: &mut Cells,
        edit: &crate::map::Edit,
    ) {
        cells.apply(edit);
        for b in &self.0 {
            world.remove_body(*b);
        }
        *self = Self::insert(world, characters, cells, self.1);
        super::piece_bodies::show_to_queries(world, &self.0);
    }
}
pub(super) fn insert(
    world: &mut PhysicsWorld,
    characters: &mut Characters,
    scenery: &Cells,
    merge: bool,
) {
    if merge {
        let merged = MergedShapes::new(&scenery.level, scenery.terrain());
        for (collider, surface) in merged.colliders.iter().cloned() {
            fix(world, characters, merged.anchor, collider, Some(surface));
        }
    }
    let mut fix_shape = |shape: Shape, smooth: bool| {
        let middle = shape.bounds().centre().map(f64::round);
        if let Some(collider) = colliders::hollow(&shape, middle) {
            let is_box = shape.role == Role::Solid && collider.shape.as_cuboid().is_some();
            let surface = (smooth || !is_box || shape.material.conveyor != 0.0).then(|| Surface {
                smooth,
                ..colliders::surface_of(&shape)
            });
            fix(world, characters, middle, collider, surface);
        }
    };
    if !merge {
        each_shape(scenery, |shape| fix_shape(shape, false));
    }
    for wall in scenery.side_walls() {
        fix_shape(Shape::rectangle(Role::Solid, wall), true);
    }
}

/// Visits every solid and one-way as it was drawn, and the top of every ladder.
fn each_shape(scenery: &Cells, mut visit: impl FnMut(Shape)) {
    let mut has_ladders = false;
    for (shape, offset) in scenery.level.placed_shapes() {
        has_ladders |= shape.role == Role::Ladder;
        if matches!(shape.role, Role::Solid | Role::OneWay) {
            visit(shape.mapped(|point| (point + offset) / scenery.scale));
        }
    }
    let cells = scenery;
    let rungs = cells.all().take_while(|_| has_ladders);
    for slab in rungs.filter(|slab| slab.role == Role::Ladder && cells.ends_ladder(slab)) {
        visit(Shape {
            role: Role::Ladder,
            material: slab.material,
            points: slab.x.map(|x| slab.top_at(x)).to_vec(),
            form: Form::Line,
        });
    }
}

fn fix(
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
