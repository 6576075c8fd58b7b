//! The static terrain as colliders: merged, or one body for each shape.

use std::collections::BTreeMap;

use rapier2d::prelude::{self as rapier, ActiveHooks, Collider, ColliderBuilder, RigidBodyBuilder};

use super::surface::{self, Mark};
use super::world::{World, narrow, round_point};
use crate::geometry::Point;
use crate::map::{Form, Material, Role, Shape};
use crate::physics::Scenery;

/// Stands for "no edge" where a one-way platform ends.
const NO_EDGE: u32 = u32::MAX;

/// The edges of one merged collider, beside what rapier keeps of them.
#[derive(Default)]
pub(super) struct Chains {
    /// The edge before and the edge after each.
    links: Vec<[u32; 2]>,
    /// The first edge of each run of one material.
    materials: Vec<(u32, Material)>,
    collider: Option<ColliderBuilder>,
}

impl Chains {
    pub fn neighbours(&self, edge: u32) -> [Option<u32>; 2] {
        self.links[edge as usize].map(|link| (link != NO_EDGE).then_some(link))
    }

    pub fn material(&self, edge: u32) -> Material {
        self.materials[self.materials.partition_point(|run| run.0 <= edge) - 1].1
    }

    fn push(&mut self, links: [u32; 2], material: Material) {
        if self.materials.last().is_none_or(|run| run.1 != material) {
            self.materials.push((self.links.len() as u32, material));
        }
        self.links.push(links);
    }

    fn finish(mut self, collider: impl FnOnce() -> ColliderBuilder) -> Self {
        self.collider = self.materials.first().map(|&(_, material)| {
            let collider = Mark::Merged.put_on(surface::made_of(collider(), material));
            let hooks = match self.materials.len() {
                1 => collider.active_hooks,
                _ => collider.active_hooks | ActiveHooks::MODIFY_SOLVER_CONTACTS,
            };
            collider.active_hooks(hooks)
        });
        self
    }

    /// Every solid loop in one collider whose edges have a front and a back.
    fn solids(scenery: &Scenery, place: impl Fn(Point) -> rapier::Vector) -> Self {
        let mut chains = Self::default();
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let outlines = scenery.terrain().outlines().iter();
        for outline in outlines.filter(|outline| outline.role == Role::Solid) {
            let (points, start) = (outline.points.len(), vertices.len());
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
                vertices.push(place(outline.points[point]));
                indices.push([index(0), index(1)]);
                chains.push([index(count - 1), index(1)], outline.material(edge));
            }
        }
        chains.finish(|| ColliderBuilder::oriented_polyline(vertices, Some(indices)))
    }

    /// The edges of one role that can be stood on, each from left to right.
    fn tops(scenery: &Scenery, role: Role, place: impl Fn(Point) -> rapier::Vector) -> Self {
        let outlines = scenery.terrain().outlines().iter();
        let tops: Vec<([rapier::Vector; 2], Material)> = outlines
            .filter(|outline| outline.role == role)
            .flat_map(|outline| {
                let place = &place;
                outline.edges().enumerate().filter_map(move |(i, [a, b])| {
                    let [a, b] = if outline.closed || a.x < b.x {
                        [a, b]
                    } else {
                        [b, a]
                    };
                    (a.x < b.x).then(|| ([place(a), place(b)], outline.material(i)))
                })
            })
            .collect();
        let key = |point: rapier::Vector| (point + 0.0).to_array().map(f32::to_bits);
        let by_end = [0, 1].map(|end| -> BTreeMap<_, u32> {
            tops.iter().map(|top| key(top.0[end])).zip(0..).collect()
        });
        let mut chains = Self::default();
        for &(ends, material) in &tops {
            let link = |end: usize| *by_end[1 - end].get(&key(ends[end])).unwrap_or(&NO_EDGE);
            chains.push([link(0), link(1)], material);
        }
        chains.finish(|| {
            let vertices = tops.iter().flat_map(|top| top.0).collect();
            let indices = (0..tops.len() as u32).map(|i| [2 * i, 2 * i + 1]).collect();
            marked(ColliderBuilder::polyline(vertices, Some(indices)), role)
        })
    }
}

fn marked(collider: ColliderBuilder, role: Role) -> ColliderBuilder {
    match role {
        Role::OneWay => Mark::OneWay.put_on(collider),
        Role::Ladder => Mark::LadderTop.put_on(Mark::OneWay.put_on(collider)),
        _ => collider,
    }
}

/// The merged terrain's three colliders, built once for a level and shared by every world.
pub(in crate::physics) struct MergedShapes {
    /// What their vertices are measured from: the map's middle, where `f32` has most to spare.
    anchor: Point,
    solids: Chains,
    one_ways: Chains,
    ladder_tops: Chains,
}

impl MergedShapes {
    pub fn new(scenery: &Scenery) -> Self {
        let anchor = Point::from(round_point(scenery.bounds.centre()));
        let place = |point: Point| narrow(point / scenery.scale - anchor);
        Self {
            solids: Chains::solids(scenery, place),
            one_ways: Chains::tops(scenery, Role::OneWay, place),
            ladder_tops: Chains::tops(scenery, Role::Ladder, place),
            anchor,
        }
    }

    /// The edges of a collider, if it is one of the three.
    pub(super) fn chains<'a>(scenery: &'a Scenery, collider: &Collider) -> Option<&'a Chains> {
        Mark::Merged.is_on(collider).then(|| {
            let merged = scenery.merged();
            match (
                Mark::LadderTop.is_on(collider),
                Mark::OneWay.is_on(collider),
            ) {
                (true, _) => &merged.ladder_tops,
                (_, true) => &merged.one_ways,
                _ => &merged.solids,
            }
        })
    }
}

pub(super) fn insert(world: &mut World, scenery: &Scenery, merge: bool) {
    if merge {
        let merged = scenery.merged();
        let all = [&merged.solids, &merged.one_ways, &merged.ladder_tops];
        for collider in all.into_iter().filter_map(|chains| chains.collider.clone()) {
            fix(world, merged.anchor, collider);
        }
    } else {
        insert_each_shape(world, scenery);
    }
    for wall in scenery.side_walls() {
        fix_shape(world, &Shape::rectangle(Role::Solid, wall));
    }
}

fn insert_each_shape(world: &mut World, scenery: &Scenery) {
    let mut has_ladders = false;
    for (shape, offset) in scenery.level.placed_shapes() {
        has_ladders |= shape.role == Role::Ladder;
        if matches!(shape.role, Role::Solid | Role::OneWay) {
            fix_shape(
                world,
                &shape.mapped(|point| (point + offset) / scenery.scale),
            );
        }
    }
    let cells = &scenery.cells;
    let rungs = cells.all().take_while(|_| has_ladders);
    for slab in rungs.filter(|slab| slab.role == Role::Ladder && cells.ends_ladder(slab)) {
        let top = Shape {
            role: Role::Ladder,
            material: slab.material,
            points: slab.x.map(|x| slab.top_at(x)).to_vec(),
            form: Form::Line,
        };
        fix_shape(world, &top);
    }
}

fn fix_shape(world: &mut World, shape: &Shape) {
    let middle = shape.bounds().centre().map(f64::round);
    if let Some(collider) = surface::collider(shape, middle) {
        fix(world, middle, marked(collider, shape.role));
    }
}

fn fix(world: &mut World, at: Point, collider: ColliderBuilder) {
    let body = RigidBodyBuilder::fixed().translation(world.to_local(at));
    world.rapier.insert(body, collider);
}
