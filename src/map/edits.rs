//! What a game has changed of its level's terrain. The level itself never changes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::{Layer, Level, Shape, Sprite, Stamp, TileLayer, limits};
use crate::geometry::{Point, Rect, Vector};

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

/// Where some of the terrain's shapes are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// A layer's index, a column and a row.
    Cell(usize, i32, i32),
    /// An index into the level's `loose` shapes.
    Loose(usize),
}

impl Edit {
    /// Puts shapes with no picture in a cell, or empties it if there are none.
    pub fn of_shapes(layer: usize, cell: (i32, i32), shapes: &[Shape]) -> Self {
        let stamp = || {
            Arc::new(Stamp {
                shapes: shapes.to_vec(),
                ..Stamp::default()
            })
        };
        Self::Cell {
            layer,
            cell,
            stamp: (!shapes.is_empty()).then(stamp),
        }
    }

    pub fn place(&self) -> Place {
        match *self {
            Self::Cell { layer, cell, .. } => Place::Cell(layer, cell.0, cell.1),
            Self::RemoveShape(index) => Place::Loose(index),
        }
    }

    /// The edit without the shapes that no map could hold. `None` if it names no place in the
    /// level, or one past the size limit.
    pub fn checked(&self, level: &Level) -> Option<Self> {
        let (layer, cell, stamp) = match self {
            Self::Cell { layer, cell, stamp } => (*layer, *cell, stamp),
            Self::RemoveShape(index) => return level.loose.get(*index).map(|_| self.clone()),
        };
        let offset = level.layers.get(layer)?.tiles()?.offset(cell.0, cell.1);
        let is_sound = |shape: &Shape| level.can_hold(shape, offset);
        let mut stamp = stamp.clone();
        if let Some(stamp) = stamp.as_mut().filter(|it| !it.shapes.iter().all(is_sound)) {
            Arc::make_mut(stamp).shapes.retain(is_sound);
        }
        level
            .is_in_reach(offset)
            .then_some(Self::Cell { layer, cell, stamp })
    }
}

impl Level {
    /// Whether a position is within the size limit. NaN is not.
    pub(crate) fn is_in_reach(&self, at: Vector) -> bool {
        at.iter().all(|it| it.abs() <= limits::REACH * self.scale())
    }

    /// Whether a shape, moved by an offset, could be terrain that was loaded from a map.
    pub(crate) fn can_hold(&self, shape: &Shape, offset: Vector) -> bool {
        let material = shape.material;
        shape.role.is_terrain()
            && shape.points.len() >= 2
            && shape
                .points
                .iter()
                .all(|it| self.is_in_reach(it.coords + offset))
            && (0.0..=limits::FRICTION).contains(&material.friction)
            && (0.0..=limits::BOUNCE).contains(&material.bounce)
            && material.conveyor.abs() <= limits::GROUND_SPEED
    }
}

impl TileLayer {
    /// An area, grown to the borders of the cells.
    pub fn whole_cells(&self, area: Rect) -> Rect {
        let border = |at: Point, round: fn(f64) -> f64| {
            let cells = (at - self.origin).component_div(&self.cell).map(round);
            self.origin + cells.component_mul(&self.cell)
        };
        Rect {
            min: border(area.min, f64::floor),
            max: border(area.max, f64::ceil),
        }
    }
}

/// All the changes so far. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    /// By layer, row and column.
    cells: RedBlackTreeMapSync<(usize, i32, i32), Option<Arc<Stamp>>>,
    removed: RedBlackTreeSetSync<usize>,
    /// The rectangle around the shapes and the picture of every stamp that was placed, from its cell's top left.
    reach: Option<Rect>,
}

impl Edits {
    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Cell { layer, cell, stamp } => {
                (self.cells).insert_mut((*layer, cell.1, cell.0), stamp.clone());
                let shapes = stamp.iter().flat_map(|stamp| &stamp.shapes);
                let picture = stamp.iter().flat_map(|it| &it.sprite).map(Sprite::bounds);
                self.reach = (shapes.map(Shape::bounds))
                    .chain(picture)
                    .chain(self.reach)
                    .reduce(Rect::union);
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
        let ((left, right), (top, bottom)) = (columns.into_inner(), rows.into_inner());
        let from = move |y: i32| {
            (left <= right && y <= bottom && !self.cells.is_empty())
                .then(|| self.cells.range((layer, y, left)..=(layer, bottom, right)))
        };
        // Rows with no edit are skipped, so a vast window costs no more than its edits.
        let mut rest = from(top);
        std::iter::from_fn(move || {
            loop {
                let (&(_, y, x), stamp) = rest.as_mut()?.next()?;
                if x < left || x > right {
                    rest = from(y + i32::from(x > right));
                } else if let Some(stamp) = stamp {
                    return Some((x, y, stamp));
                }
            }
        })
    }

    /// The filled cells of a layer that can reach into an area. Unedited cells come first, each
    /// with its value in the layer's grid, and then edited cells, with `None`.
    pub fn stamps_near<'a>(
        &'a self,
        layer: usize,
        tiles: &'a TileLayer,
        area: Rect,
    ) -> impl Iterator<Item = (i32, i32, &'a Stamp, Option<u32>)> {
        let [columns, rows] = tiles.window(area);
        let loaded = (tiles.grid.cells_in(columns, rows))
            .filter(move |&(x, y, _)| self.cell(layer, x, y).is_none())
            .map(|(x, y, value)| (x, y, tiles.stamp(value), Some(value)));
        let windows = self.reach.map(|reach| tiles.window_for(reach, area));
        let placed = (windows.into_iter()).flat_map(move |window| self.filled_in(layer, window));
        loaded.chain(placed.map(|(x, y, stamp)| (x, y, &**stamp, None)))
    }

    /// Every place that holds something now.
    pub fn places<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = Place> {
        let layers = level.layers.iter().enumerate();
        let layers =
            layers.filter_map(|(index, it)| Some((index, it.tiles().filter(|it| it.collides())?)));
        let loaded = layers.flat_map(move |(layer, tiles)| {
            let cells = tiles
                .grid
                .cells()
                .filter(move |&(x, y, _)| self.cell(layer, x, y).is_none());
            cells.map(move |(x, y, _)| Place::Cell(layer, x, y))
        });
        let placed = self.cells.iter().filter(|cell| cell.1.is_some());
        let loose = (0..level.loose.len()).filter(|&index| !self.has_removed(index));
        (loaded.chain(placed.map(|(&(layer, y, x), _)| Place::Cell(layer, x, y))))
            .chain(loose.map(Place::Loose))
    }

    /// What a cell of a level holds now.
    pub fn stamp_at<'a>(
        &'a self,
        level: &'a Level,
        layer: usize,
        (x, y): (i32, i32),
    ) -> Option<&'a Stamp> {
        let tiles = level.layers.get(layer)?.tiles()?;
        match (self.cell(layer, x, y), tiles.grid.get(x, y)) {
            (Some(stamp), _) => stamp.map(|it| &**it),
            (None, value) => (value != 0).then(|| tiles.stamp(value)),
        }
    }

    /// The shapes that a place holds now, and the offset that puts them there.
    pub fn shapes_at<'a>(&'a self, level: &'a Level, place: Place) -> (&'a [Shape], Vector) {
        let found = match place {
            Place::Loose(index) => (level.loose.get(index..=index))
                .filter(|_| !self.has_removed(index))
                .map(|shapes| (shapes, Vector::zeros())),
            Place::Cell(layer, x, y) => {
                (level.layers.get(layer).and_then(Layer::tiles)).and_then(|tiles| {
                    let stamp = self.stamp_at(level, layer, (x, y))?;
                    Some((&stamp.shapes[..], tiles.offset(x, y)))
                })
            }
        };
        found.unwrap_or_default()
    }

    /// The rectangle around those shapes, if there are any.
    pub fn bounds_at(&self, level: &Level, place: Place) -> Option<Rect> {
        let (shapes, offset) = self.shapes_at(level, place);
        Rect::around(
            shapes
                .iter()
                .flat_map(|it| &it.points)
                .map(|it| it + offset),
        )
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

#[cfg(test)]
impl Edits {
    /// The level as if it had been drawn with these changes.
    pub fn applied_to(&self, level: &Level) -> Level {
        let (mut level, mut indices) = (level.clone(), 0..);
        (level.loose).retain(|_| indices.next().is_some_and(|it| !self.has_removed(it)));
        for (&(layer, y, x), stamp) in &self.cells {
            if let super::LayerContent::Tiles(tiles) = &mut level.layers[layer].content {
                let (mut grid, mut stamps) = (tiles.grid.clone(), tiles.stamps.clone());
                stamps.extend(stamp.as_deref().cloned());
                grid.set(x, y, stamp.as_ref().map_or(0, |_| stamps.len() as u32));
                *tiles = TileLayer::new(tiles.origin, tiles.cell, grid, stamps);
            }
        }
        level
    }
}
