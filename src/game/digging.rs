//! Changes the terrain: fills and empties cells, and takes out what was merged with it.

use std::sync::Arc;

use super::Game;
use crate::geometry::{Rect, Vector};
use crate::map::{Edit, Fill, Stamp};
use crate::physics::{Entity, Filing, Made};

impl Game {
    /// Sets a cell. An invalid fill is ignored: it can only come from a recording of another map.
    pub(super) fn paint(&mut self, layer: usize, cell: (i32, i32), fill: &Arc<Fill>) {
        let room = Self::MOST_MADE - self.state().all_made().len();
        let Ok(painting) = self.level().painting(layer, cell, fill, room) else {
            return;
        };
        let (state, size) = (self.state(), self.level().tile_size());
        let around =
            Rect::new(painting.corner.x, painting.corner.y, size.x, size.y).grown(size.max());
        let near = state.scheduled(Filing::Scheduled, around.scaled(1.0 / state.prepared.scale));
        let still = near.filter(|it| it.is_fixed()).map(|it| it.id.entity);
        let painted = still.filter(|&it| self.cell_of(it) == Some((layer, cell)));
        for entity in painted.collect::<Vec<_>>() {
            self.take_away(entity);
        }
        self.fills.insert_mut((layer, cell), fill.clone());
        self.edit_cell(layer, cell, painting.stamp.clone());
        for &(thing, middle) in &painting.things {
            if let Some(made) = self.copy_of(thing, middle, Vector::zeros()) {
                let cell = Some((layer, cell));
                self.state_mut().make(Made { cell, ..made });
                self.power_painted(made.entity);
            }
        }
        self.free_player();
    }

    /// The layer and the cell that an entity was painted in.
    fn cell_of(&self, entity: Entity) -> Option<(usize, (i32, i32))> {
        let (things, thing) = (&self.level().things, self.state().thing(entity)?);
        match self.state().made(entity) {
            Some(made) => made.cell,
            None => Some((things.original(thing).layer, things.cell_of(thing)?)),
        }
    }

    /// Takes an entity's shapes out of the terrain, if that holds them.
    pub(super) fn unmerge(&mut self, entity: Entity) {
        let state = self.state();
        let Some(thing) = state.original(entity).filter(|_| state.is_merged(entity)) else {
            return;
        };
        let (merged, area) = (thing.merged.clone(), thing.bounds);
        let Some((layer, cell)) = self.cell_of(entity) else {
            return merged.for_each(|shape| self.edit(&Edit::RemoveShape(shape), area));
        };
        let rest = self.stamp_at(layer, cell).map(|stamp| Stamp {
            shapes: stamp.shapes.iter().take(merged.start).cloned().collect(),
            ..stamp.clone()
        });
        let rest = rest.filter(|it| !it.shapes.is_empty() || it.sprite.is_some());
        self.edit_cell(layer, cell, rest.map(Arc::new));
    }

    fn stamp_at(&self, layer: usize, cell: (i32, i32)) -> Option<&Stamp> {
        self.state()
            .cells
            .edits()
            .stamp_at(self.level(), layer, cell)
    }

    fn edit_cell(&mut self, layer: usize, cell: (i32, i32), stamp: Option<Arc<Stamp>>) {
        let Some(tiles) = self.level().layers[layer].tiles() else {
            return;
        };
        let both = self
            .stamp_at(layer, cell)
            .into_iter()
            .chain(stamp.as_deref());
        let own = Rect::new(0.0, 0.0, tiles.cell.x, tiles.cell.y);
        let area = both
            .flat_map(|it| &it.shapes)
            .fold(own, |area, it| area.union(it.bounds()));
        let area = area.moved(tiles.offset(cell.0, cell.1));
        self.edit(&Edit::Cell { layer, cell, stamp }, area);
    }

    /// `area` holds all that changes, in map pixels.
    fn edit(&mut self, edit: &Edit, area: Rect) {
        let area = area.scaled(1.0 / self.level().scale());
        self.physics.edit(edit);
        self.state_mut().note_edit(edit, area);
    }
}
