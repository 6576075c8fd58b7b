//! The terrain as a tutorial would have it: a fixed body for each shape as it was drawn.

use std::sync::Arc;

use rapier2d::prelude::{ColliderHandle, PhysicsWorld};
use rpds::RedBlackTreeMapSync;

use super::slab::Slab;
use super::{Cells, colliders};
use crate::character::{Characters, Surface};
use crate::geometry::Rect;
use crate::map::{Form, Place, Role, Shape};

#[derive(Clone)]
pub(super) struct ShapeBodies {
    /// The colliders that the world started with, in the order of their places.
    first: Arc<[(Place, ColliderHandle)]>,
    /// Those of each place that has been made again since.
    remade: RedBlackTreeMapSync<Place, Vec<ColliderHandle>>,
}

impl ShapeBodies {
    pub fn insert(world: &mut PhysicsWorld, characters: &mut Characters, cells: &Cells) -> Self {
        let places = cells.edits().places(cells.level());
        let shapes = places.flat_map(|place| blocking(cells, place).map(move |it| (place, it)));
        let has_ladders = cells.may_have(Role::Ladder);
        let slabs = cells.all_places().take_while(|_| has_ladders);
        let tops = slabs.filter_map(|(place, slab)| Some((place, ladder_top(cells, &slab)?)));
        let fixed = |(place, shape)| Some((place, fix_shape(world, characters, &shape, false)?));
        let mut first: Vec<_> = shapes.chain(tops).filter_map(fixed).collect();
        first.sort_by_key(|it| it.0);
        Self {
            first: first.into(),
            remade: RedBlackTreeMapSync::default(),
        }
    }

    /// Makes the bodies of an edited place again, and those of the ladders in the area round it,
    /// which may now end elsewhere.
    pub fn follow(
        &mut self,
        world: &mut PhysicsWorld,
        characters: &mut Characters,
        cells: &Cells,
        edited: Place,
        area: Rect,
    ) {
        let mut places = vec![edited];
        cells.visit_places(area, &[Role::Ladder], |place, _| {
            if !places.contains(&place) {
                places.push(place);
            }
        });
        for place in places {
            for handle in self.colliders_at(place) {
                if let Some(body) = world.colliders[handle].parent() {
                    world.remove_body(body);
                }
            }
            let mut shapes: Vec<_> = blocking(cells, place).collect();
            if let Some(bounds) = cells.edits().bounds_at(cells.level(), place) {
                let bounds = bounds.scaled(1.0 / cells.level().scale());
                cells.visit_places(bounds, &[Role::Ladder], |of, slab| {
                    shapes.extend((of == place).then(|| ladder_top(cells, &slab)).flatten());
                });
            }
            let handles: Vec<_> = shapes
                .iter()
                .filter_map(|it| fix_shape(world, characters, it, false))
                .collect();
            handles.iter().for_each(|&it| colliders::reveal(world, it));
            self.remade.insert_mut(place, handles);
        }
    }

    fn colliders_at(&self, place: Place) -> Vec<ColliderHandle> {
        self.remade.get(&place).cloned().unwrap_or_else(|| {
            let rest = &self.first[self.first.partition_point(|it| it.0 < place)..];
            rest.iter()
                .take_while(|it| it.0 == place)
                .map(|it| it.1)
                .collect()
        })
    }
}

/// The solids and one-ways in a place, in tuned pixels.
fn blocking(cells: &Cells, place: Place) -> impl Iterator<Item = Shape> {
    let (shapes, offset) = cells.edits().shapes_at(cells.level(), place);
    let scale = cells.level().scale();
    let blocking = (shapes.iter()).filter(|it| matches!(it.role, Role::Solid | Role::OneWay));
    blocking.map(move |shape| shape.mapped(|point| (point + offset) / scale))
}

/// The line to stand on, if a slab is the top of a ladder.
fn ladder_top(cells: &Cells, slab: &Slab) -> Option<Shape> {
    (slab.role == Role::Ladder && cells.ends_ladder(slab)).then(|| Shape {
        role: Role::Ladder,
        material: slab.material,
        points: slab.x.map(|x| slab.top_at(x)).to_vec(),
        form: Form::Line,
    })
}

/// Adds a body for one shape. The sides of a `smooth` one give no hold.
pub(super) fn fix_shape(
    world: &mut PhysicsWorld,
    characters: &mut Characters,
    shape: &Shape,
    smooth: bool,
) -> Option<ColliderHandle> {
    let middle = shape.bounds().centre().map(f64::round);
    let collider = colliders::hollow(shape, middle)?;
    let is_box = shape.role == Role::Solid && collider.shape.as_cuboid().is_some();
    let surface = (smooth || !is_box || shape.material.conveyor != 0.0).then(|| Surface {
        smooth,
        ..colliders::surface_of(shape)
    });
    Some(colliders::fix(world, characters, middle, collider, surface))
}
