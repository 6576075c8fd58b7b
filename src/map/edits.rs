//! What a game has changed of its level's terrain. The level itself never changes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::{Level, Stamp, TileLayer};
use crate::geometry::Rect;

/// One change to the terrain.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Fills a cell of a tile layer, or empties it. The stamp need not be one of the layer's.
    Cell {
        layer: usize,
        cell: (i32, i32),
        stamp: Option<Arc<Stamp>>,
    },
    /// Takes away one of the level's `loose` shapes, by its index.
    RemoveShape(usize),
}

/// All the changes so far. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    /// By layer, row and column.
    cells: RedBlackTreeMapSync<(usize, i32, i32), Option<Arc<Stamp>>>,
    removed: RedBlackTreeSetSync<usize>,
}

impl Edits {
    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Cell { layer, cell, stamp } => {
                (self.cells).insert_mut((*layer, cell.1, cell.0), stamp.clone());
            }
            Edit::RemoveShape(index) => self.removed.insert_mut(*index),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.removed.is_empty()
    }

    /// What a cell holds now, if it has been changed.
    pub fn cell(&self, layer: usize, x: i32, y: i32) -> Option<Option<&Arc<Stamp>>> {
        self.cells.get(&(layer, y, x)).map(Option::as_ref)
    }

    /// The cells of a window that an edit has filled, row by row.
    pub fn filled_in(
        &self,
        layer: usize,
        [columns, rows]: [RangeInclusive<i32>; 2],
    ) -> impl Iterator<Item = (i32, i32, &Arc<Stamp>)> {
        let (left, right) = columns.into_inner();
        let rows = rows.take_while(move |_| left <= right && !self.cells.is_empty());
        let cells = rows.flat_map(move |y| self.cells.range((layer, y, left)..=(layer, y, right)));
        cells.filter_map(|(&(_, y, x), stamp)| Some((x, y, stamp.as_ref()?)))
    }

    /// What a cell of a level holds now.
    pub fn stamp_at<'a>(
        &'a self,
        level: &'a Level,
        layer: usize,
        (x, y): (i32, i32),
    ) -> Option<&'a Stamp> {
        let tiles = level.layers[layer].tiles()?;
        match (self.cell(layer, x, y), tiles.grid.get(x, y)) {
            (Some(stamp), _) => stamp.map(|it| &**it),
            (None, value) => (value != 0).then(|| tiles.stamp(value)),
        }
    }

    /// The filled cells of a layer that can reach into an area: the map's, and then the edited ones.
    pub fn cells_in<'a>(
        &'a self,
        layer: usize,
        tiles: &'a TileLayer,
        area: Rect,
    ) -> impl Iterator<Item = (i32, i32, &'a Stamp)> {
        let [columns, rows] = tiles.window(area);
        let own = tiles.grid.cells_in(columns, rows);
        let own = own.filter(move |&(x, y, _)| self.cell(layer, x, y).is_none());
        let edited = self.filled_in(layer, tiles.window(area));
        (own.map(|(x, y, value)| (x, y, tiles.stamp(value))))
            .chain(edited.map(|(x, y, it)| (x, y, &**it)))
    }

    pub fn has_removed(&self, shape: usize) -> bool {
        self.removed.contains(&shape)
    }

    /// Edits that make these changes to the level as it was loaded.
    pub fn iter(&self) -> impl Iterator<Item = Edit> + '_ {
        let cells = self.cells.iter().map(|(&(layer, y, x), stamp)| Edit::Cell {
            layer,
            cell: (x, y),
            stamp: stamp.clone(),
        });
        cells.chain(self.removed.iter().copied().map(Edit::RemoveShape))
    }
}
