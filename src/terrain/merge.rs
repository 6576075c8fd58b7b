//! Gathers all of a level's shapes of one role, and merges each kind by the cheapest method.

use super::fixed_point::{self, Region};
use super::grid_merge::GridMerge;
use super::merger::Merger;
use super::snap::Snapper;
use super::{Outline, objects};
use crate::map::{Level, Role, Shape, TileLayer};

/// The merge of one role.
pub(super) struct Merge<'a> {
    level: &'a Level,
    merger: Merger,
    /// The role's shapes on object layers.
    loose: Vec<&'a Shape>,
}

impl<'a> Merge<'a> {
    pub fn new(level: &'a Level, role: Role) -> Self {
        let stamps = level.colliding_layers().flat_map(|layer| &layer.stamps);
        let has_role = |shape: &&Shape| shape.role == role;
        let loose: Vec<_> = level.loose.iter().filter(has_role).collect();
        let shapes = stamps.flat_map(|stamp| &stamp.shapes).filter(has_role);
        let materials = shapes
            .chain(loose.iter().copied())
            .map(|shape| shape.material);
        let special = materials.filter(|material| *material != Default::default());
        Self {
            level,
            merger: Merger::new(level, role, special.collect()),
            loose,
        }
    }

    pub fn outlines(&self) -> Vec<Outline> {
        let regions = match self.merger.role {
            Role::OneWay => self.placed(true),
            _ => self.regions(),
        };
        self.merger.outlines(regions, self.placed(false).concat())
    }

    /// The closed shapes, with each grid as one region. Its layers need no polygon library between them.
    fn regions(&self) -> Vec<Region> {
        let mut grids: Vec<GridMerge> = Vec::new();
        let mut loose = Vec::new();
        for (layer, snapper) in self.layers(true) {
            let stamps = layer.stamps.iter();
            let stamps: Vec<_> = stamps
                .map(|it| self.merger.stamp(&it.shapes, snapper))
                .collect();
            let found = (grids.iter()).position(|grid| grid.fillings.shift_of(layer).is_some());
            let index = found.unwrap_or_else(|| {
                grids.push(GridMerge::new(layer, self.merger.welder));
                grids.len() - 1
            });
            loose.extend(grids[index].add(layer, &stamps));
        }
        loose.extend(self.objects());
        grids
            .into_iter()
            .map(GridMerge::rings)
            .chain(loose)
            .collect()
    }

    /// The closed shapes of the object layers: a part for each, or one for all if they are many.
    fn objects(&self) -> Vec<Region> {
        let (merger, mut shapes) = (&self.merger, self.loose.clone());
        shapes.retain(|shape| shape.is_closed());
        if shapes.len() < objects::MANY {
            return merger.prepare(shapes, true, Snapper::loose(merger.welder));
        }
        vec![objects::unite(
            &shapes,
            |shape| merger.material_id(shape),
            merger.welder,
        )]
    }

    /// The layers that have closed shapes of this role, or open ones if `closed` is false.
    fn layers(&self, closed: bool) -> impl Iterator<Item = (&TileLayer, Snapper)> {
        let Merger { role, welder, .. } = self.merger;
        let layers = self.level.colliding_layers().filter(move |layer| {
            let mut shapes = layer.stamps.iter().flat_map(|stamp| &stamp.shapes);
            shapes.any(|shape| shape.role == role && shape.is_closed() == closed)
        });
        layers.map(move |layer| (layer, Snapper::on(layer, role, welder)))
    }

    /// Every closed shape of this role in the level, or every open one, in its final position.
    fn placed(&self, closed: bool) -> Vec<Region> {
        let (merger, loose) = (&self.merger, self.loose.iter().copied());
        let mut regions = merger.prepare(loose, closed, Snapper::loose(merger.welder));
        for (layer, snapper) in self.layers(closed) {
            let stamps = layer.stamps.iter();
            let stamps: Vec<_> = stamps
                .map(|it| merger.prepare(&it.shapes, closed, snapper))
                .collect();
            for (x, y, value) in layer.grid.cells() {
                let by = fixed_point::from_pixels(layer.offset(x, y).into());
                let stamp = stamps[value as usize - 1].iter();
                regions.extend(stamp.map(|region| fixed_point::moved_region(region, by)));
            }
        }
        regions
    }
}
