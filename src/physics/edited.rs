//! Keeps the merged colliders in step with edits.
//!
//! The polylines are shared by every world, and never change. From its first edit on, a world takes
//! their edges from its own terrain instead, as [`LiveEdges`](crate::character::LiveEdges).

use std::sync::Arc;

use rapier2d::prelude::{
    self as rapier, Aabb, ColliderBuilder, ColliderHandle, PhysicsWorld, SharedShape,
};

use super::{Cells, colliders, merged};
use crate::character::{Characters, EdgeSource, ShapeEdge, Surface, narrow, widen};
use crate::geometry::{Point, Rect};
use crate::map::{Material, Role};
use crate::terrain::{Edge, Terrain};

/// Set in the subshape of every live edge, so that none is taken for an edge of the polyline.
const LIVE: u32 = 1 << 31;

/// One of the merged colliders.
#[derive(Clone)]
struct Part {
    role: Role,
    handle: ColliderHandle,
    shape: SharedShape,
    /// Its box, outside which rapier looks for no contacts with it.
    bounds: Aabb,
    surface: Surface,
}

#[derive(Clone)]
pub(super) struct MergedBodies {
    /// What the vertices are measured from, in tuned pixels.
    anchor: Point,
    /// Map pixels for each tuned pixel.
    scale: f64,
    /// An edge belongs to the first of its role whose box holds it.
    parts: Arc<Vec<Part>>,
}

impl MergedBodies {
    pub fn insert(world: &mut PhysicsWorld, characters: &mut Characters, cells: &Cells) -> Self {
        let merged = cells.merged();
        let mut bodies = Self {
            anchor: merged.anchor,
            scale: cells.level().scale(),
            parts: Arc::default(),
        };
        for collider in merged.colliders.iter().cloned() {
            bodies.add_part(world, characters, collider);
        }
        if !cells.edits().is_empty() {
            bodies.follow(world, characters, cells, &cells.terrain().added_edges());
        }
        bodies
    }

    fn add_part(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        (role, collider, surface): (Role, ColliderBuilder, Surface),
    ) -> ColliderHandle {
        let shape = collider.shape.clone();
        let handle = colliders::fix(
            world,
            characters,
            self.anchor,
            collider,
            Some(surface.clone()),
        );
        let bounds = shape.compute_local_aabb();
        Arc::make_mut(&mut self.parts).push(Part {
            role,
            handle,
            shape,
            bounds,
            surface,
        });
        handle
    }

    /// Updates the world to use the current terrain of `cells`. `added` has the edges that are new.
    pub fn follow(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        cells: &Cells,
        added: &[Edge],
    ) {
        for edge in added.iter().filter(|edge| blocks(edge)) {
            if let Some(part) = self.part_of(edge) {
                self.allow_material(world, characters, part, edge.material);
            } else if let Some(collider) = merged::boundless(edge.role, edge.material) {
                let handle = self.add_part(world, characters, collider);
                colliders::reveal(world, handle);
            }
        }
        let source = EditedShapes {
            bodies: self.clone(),
            terrain: cells.terrain().clone(),
        };
        characters.set_live_edges(world, Arc::new(source));
    }

    /// Makes sure that a collider can have edges of `material`. A surface with only one material
    /// has no contact hook, so a dummy second entry is added to turn the hook on.
    fn allow_material(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        part: usize,
        material: Material,
    ) {
        if let [only] = self.parts[part].surface.materials[..]
            && only.1 != material
        {
            let part = &mut Arc::make_mut(&mut self.parts)[part];
            part.surface.materials = [only, (u32::MAX, material)].into();
            characters.set_surface(world, part.handle, part.surface.clone());
        }
    }

    fn place(&self, point: Point) -> rapier::Vector {
        narrow(point / self.scale - self.anchor)
    }

    fn part_of(&self, edge: &Edge) -> Option<usize> {
        let holds = |part: &Part| {
            (edge.ends.iter()).all(|&end| part.bounds.contains_local_point(self.place(end)))
        };
        (self.parts.iter()).position(|part| part.role == edge.role && holds(part))
    }
}

/// Whether an edge is in a collider: any of a solid, and the tops of one-ways and ladders.
fn blocks(edge: &Edge) -> bool {
    let [a, b] = edge.ends;
    match edge.role {
        Role::Solid => true,
        Role::OneWay | Role::Ladder => a.x < b.x || (!edge.closed && a.x > b.x),
        _ => false,
    }
}

/// The merged colliders' edges after some edits, as a fresh merge's polylines would have them.
struct EditedShapes {
    bodies: MergedBodies,
    terrain: Terrain,
}

impl EditedShapes {
    fn part_with(&self, shape: &dyn rapier::Shape) -> Option<usize> {
        (self.bodies.parts.iter()).position(|it| std::ptr::addr_eq(shape, Arc::as_ptr(&it.shape.0)))
    }
}

impl EdgeSource for EditedShapes {
    fn stands_in_for(&self, shape: &dyn rapier::Shape) -> bool {
        self.part_with(shape).is_some()
    }

    fn visit(&self, shape: &dyn rapier::Shape, area: Aabb, visit: &mut dyn FnMut(ShapeEdge)) {
        let (Some(part), bodies) = (self.part_with(shape), &self.bodies) else {
            return;
        };
        let [min, max] = [area.mins, area.maxs].map(|it| bodies.anchor + widen(it));
        // Far from the anchor, `f32` can move a vertex by a fraction of a pixel.
        let area = Rect { min, max }.grown(0.25).scaled(bodies.scale);
        self.terrain.visit_edges(area, &mut |edge| {
            if !blocks(edge) || bodies.part_of(edge) != Some(part) {
                return;
            }
            let [a, b] = edge.ends.map(|it| bodies.place(it));
            let [before, after] = edge.neighbours.map(|it| it.map(|it| bodies.place(it)));
            let side = ShapeEdge {
                ends: [a, b],
                neighbours: [before.map(|it| [it, a]), after.map(|it| [b, it])],
                subshape: LIVE | ((edge.id.0 as u32) << 1),
                material: Some(edge.material),
            };
            if edge.role != Role::Solid {
                let mut top = if a.x > b.x { side.reversed() } else { side };
                top.neighbours = top.neighbours.map(|it| it.filter(|[a, b]| a.x < b.x));
                visit(top);
            } else if edge.closed {
                visit(side);
            } else {
                // An open line goes there and back, so that it blocks from both sides.
                let neighbours = side.neighbours.map(|it| it.or(Some([b, a])));
                let there = ShapeEdge { neighbours, ..side };
                visit(there);
                visit(ShapeEdge {
                    subshape: side.subshape | 1,
                    ..there.reversed()
                });
            }
        });
    }
}
