//! Sets of a map's cells, by which layers of tiles and of shapes can be compared.

use crate::geometry::{Point, Rect, Vector};
use crate::map::{Level, Role, Shape, TileLayer};

/// The most cells that are looked at, from the bottom left. The rest of a larger map is taken to be alike.
const MOST_CELLS: f64 = 4_194_304.0;

/// The most rows among those.
const MOST_ROWS: f64 = 2048.0;

/// A column and a row.
pub(super) type Cell = (i32, i32);

/// A set of the map's cells.
#[derive(Clone)]
pub(super) struct Mask {
    origin: Point,
    tile: Vector,
    /// How many columns and rows it has.
    pub size: Cell,
    filled: Vec<bool>,
}

impl Mask {
    pub fn empty(level: &Level) -> Self {
        let (bounds, tile) = (level.bounds(), level.tile_size());
        let whole = bounds
            .size()
            .component_div(&tile)
            .map(|it| it.ceil().max(1.0));
        let rows = whole.y.min(MOST_ROWS);
        let size = (whole.x.min(MOST_CELLS / rows) as i32, rows as i32);
        Self {
            origin: bounds.min + Vector::y() * (whole.y - rows) * tile.y,
            tile,
            size,
            filled: vec![false; (size.0 * size.1) as usize],
        }
    }

    /// The cells that hold shapes with one of these roles.
    pub fn of_roles(level: &Level, roles: &[Role]) -> Self {
        Self::of_shapes(level, |role| roles.contains(&role), None)
    }

    /// The cells that hold shapes whose role passes a test, without the tile layer that has this index.
    pub fn of_shapes(level: &Level, wants: impl Fn(Role) -> bool, layer: Option<usize>) -> Self {
        let mut mask = Self::empty(level);
        let is_wanted = |shape: &Shape| wants(shape.role);
        let others = (level.layers.iter().enumerate()).filter(|it| Some(it.0) != layer);
        for tiles in others
            .filter_map(|it| it.1.tiles())
            .filter(|it| it.collides())
        {
            mask.add_tiles(tiles, |stamp| {
                tiles.stamps[stamp].shapes.iter().any(is_wanted)
            });
        }
        let mut add = |shapes: &[Shape]| {
            (shapes.iter().filter(|it| is_wanted(it))).for_each(|it| mask.add_shape(it))
        };
        add(&level.loose);
        let carriers = level.things.those(|it| it.shapes.iter().any(is_wanted));
        carriers.for_each(|(_, thing)| add(&thing.shapes));
        mask
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        let at = (point - self.origin).component_div(&self.tile);
        (at.x.floor() as i32, at.y.floor() as i32)
    }

    /// The cell that a body's feet are in.
    pub fn cell_over(&self, soles: Point) -> Cell {
        self.cell_at(soles - Vector::y() * self.tile.y / 2.0)
    }

    fn index(&self, (x, y): Cell) -> Option<usize> {
        let is_inside = x >= 0 && y >= 0 && x < self.size.0 && y < self.size.1;
        is_inside.then(|| (y * self.size.0 + x) as usize)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.filled[index])
    }

    /// Adds a cell. Says whether it is in the map and was not in the set before.
    pub fn insert(&mut self, cell: Cell) -> bool {
        (self.index(cell)).is_some_and(|index| !std::mem::replace(&mut self.filled[index], true))
    }

    /// Adds the cells whose stamps are wanted, by their index.
    pub fn add_tiles(&mut self, tiles: &TileLayer, is_wanted: impl Fn(usize) -> bool) {
        for (x, y, _) in tiles.grid.cells().filter(|it| is_wanted(it.2 as usize - 1)) {
            self.insert(self.cell_at((tiles.offset(x, y) + tiles.cell / 2.0).into()));
        }
    }

    /// Adds the cells that a shape covers. An overhang of under a third of a cell is ignored, since
    /// shapes are often drawn a little too large.
    pub fn add_shape(&mut self, shape: &Shape) {
        let bounds = shape.bounds();
        let slack = (self.tile / 3.0).inf(&(bounds.size() / 2.0));
        let (first, last) = (
            self.cell_at(bounds.min + slack),
            self.cell_at(bounds.max - slack),
        );
        for y in first.1.max(0)..=last.1.min(self.size.1) {
            for x in first.0.max(0)..=last.0.min(self.size.0) {
                let min = self.origin + Vector::new(x.into(), y.into()).component_mul(&self.tile);
                if shape.touches(Rect {
                    min,
                    max: min + self.tile,
                }) {
                    self.insert((x, y));
                }
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (own, other) in self.filled.iter_mut().zip(&other.filled) {
            *own |= other;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let filled = (0..).zip(&self.filled).filter(|it| *it.1);
        filled.map(|(index, _)| (index % self.size.0, index / self.size.0))
    }

    /// The cells with an empty one above, where a player could stand.
    pub fn surface(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells()
            .filter(|&(x, y)| y > 0 && !self.has((x, y - 1)))
    }

    /// The share of the map that it fills.
    pub fn fill(&self) -> f64 {
        self.cells().count() as f64 / self.filled.len() as f64
    }

    /// Whether it has this cell, or one within `depth` under it.
    pub fn is_under(&self, (x, y): Cell, depth: i32) -> bool {
        (y.max(0)..=y.saturating_add(depth).min(self.size.1)).any(|y| self.has((x, y)))
    }
}

/// The share of the items for which something holds; 0 if there are none.
pub(super) fn share<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> f64 {
    let count = |(some, all), item| (some + f64::from(holds(item)), all + 1.0);
    let (some, all) = items.into_iter().fold((0.0, 0.0), count);
    some / f64::max(all, 1.0)
}
