//! A spatial index of the edits to the loaded edges: the edges hidden and the edges added.
//!
//! Edges are filed on several grids, each edge under the one square or strip that holds its top left
//! corner, on the finest grid whose cells are as large as the edge. So a floor of any length is filed once.

use rpds::RedBlackTreeMapSync;
use smallvec::SmallVec;

use super::Changes;
use super::edge::{Edge, EdgeId};
use crate::geometry::{Point, Rect, Vector};

/// The side of the finest grid's cells, in tiles.
const FINEST: f64 = 4.0;

/// Each grid's cells are this many times as wide, or as tall, as those of the one before.
const COARSER: u32 = 16;

/// The sizes of cell along each axis. The last is larger than any level.
const SIZES: u32 = 6;

/// A grid's number, and a row and column on it.
type Square = (u32, i32, i32);

#[derive(Default)]
struct Patch {
    hidden: Vec<EdgeId>,
    added: Vec<Edge>,
}

const FEW: usize = 128;

/// The ids of some hidden edges, in order if they are more than a [`FEW`].
pub(super) struct Hidden(SmallVec<[EdgeId; FEW]>);

impl Hidden {
    pub fn contains(&self, id: EdgeId) -> bool {
        match self.0.len() > FEW {
            true => self.0.binary_search(&id).is_ok(),
            false => self.0.contains(&id),
        }
    }
}

/// Clones share all but the patches that they change.
#[derive(Clone)]
pub(super) struct Patches {
    /// The side of the finest grid's cells, in map pixels.
    finest: f64,
    all: RedBlackTreeMapSync<Square, Patch>,
    /// A bit for each grid that has been used.
    grids: u64,
    /// How many edges have ever been added.
    added_count: u64,
}

impl Patches {
    pub fn new(tile_size: Vector) -> Self {
        Self {
            finest: tile_size.max() * FINEST,
            all: RedBlackTreeMapSync::default(),
            grids: 0,
            added_count: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn side(&self, size: u32) -> f64 {
        self.finest * f64::from(COARSER.pow(size))
    }

    /// The row and column that hold a point on a grid.
    fn locate(&self, grid: u32, at: Point) -> (i32, i32) {
        let along = |value: f64, size| (value / self.side(size)).floor() as i32;
        (along(at.y, grid / SIZES), along(at.x, grid % SIZES))
    }

    fn square_of(&self, edge: &Edge) -> Square {
        let bounds = edge.bounds();
        let size = |length| {
            (0..SIZES)
                .find(|&it| length < self.side(it))
                .unwrap_or(SIZES - 1)
        };
        let grid = size(bounds.size().y) * SIZES + size(bounds.size().x);
        let (row, column) = self.locate(grid, bounds.min);
        (grid, row, column)
    }

    /// Makes the changes to a terrain that was loaded with this many edges, and numbers the added edges.
    pub fn apply(&mut self, changes: &mut Changes, loaded_count: u64) {
        // Each patch is looked up and copied once, however many of its edges change.
        let mut squares = SmallVec::<[Square; 16]>::new();
        for edge in &mut changes.added {
            edge.id = EdgeId(loaded_count + self.added_count);
            self.added_count += 1;
        }
        let edges = || changes.removed.iter().chain(&changes.added);
        squares.extend(edges().map(|edge| self.square_of(edge)));
        let mut order: Vec<_> = edges().enumerate().collect();
        crate::sorting::sort_by_key(&mut order, |it| squares[it.0]);
        for in_square in order.chunk_by(|a, b| squares[a.0] == squares[b.0]) {
            let square = squares[in_square[0].0];
            let mut patch = Patch::default();
            if let Some(old) = self.all.get(&square) {
                patch.hidden.clone_from(&old.hidden);
                patch.added.reserve_exact(old.added.len() + in_square.len());
                patch.added.extend(&old.added);
            }
            for &(index, edge) in in_square {
                if index >= changes.removed.len() {
                    patch.added.push(*edge);
                } else if edge.id.0 < loaded_count {
                    patch.hidden.push(edge.id);
                } else {
                    patch.added.retain(|other| other.id != edge.id);
                }
            }
            self.grids |= 1 << square.0;
            self.all.insert_mut(square, patch);
        }
    }

    /// Visits the added edges whose boxes touch an area. Returns a superset of the hidden edges
    /// that touch it.
    pub fn visit(&self, area: Rect, visit: &mut dyn FnMut(&Edge)) -> Hidden {
        let mut hidden = SmallVec::new();
        let mut offer = |patch: &Patch| {
            hidden.extend_from_slice(&patch.hidden);
            let near = patch.added.iter().filter(|it| it.bounds().touches(area));
            near.for_each(&mut *visit);
        };
        for grid in (0..SIZES * SIZES).filter(|grid| self.grids >> grid & 1 == 1) {
            let (top, left) = self.locate(grid, area.min);
            let (bottom, right) = self.locate(grid, area.max);
            // An edge can reach one square past its own.
            let (rows, columns) = (
                top.saturating_sub(1)..=bottom,
                left.saturating_sub(1)..=right,
            );
            let span = |first: i32, last: i32| f64::from(last) - f64::from(first) + 2.0;
            if span(top, bottom).max(1.0) * span(left, right).max(1.0) <= self.all.size() as f64 {
                let squares = rows.flat_map(|y| columns.clone().map(move |x| (grid, y, x)));
                squares
                    .filter_map(|it| self.all.get(&it))
                    .for_each(&mut offer);
            } else {
                for (&(on, y, x), patch) in &self.all {
                    if on == grid && rows.contains(&y) && columns.contains(&x) {
                        offer(patch);
                    }
                }
            }
        }
        // A few are quicker to search one by one than to sort.
        if hidden.len() > FEW {
            hidden.sort_unstable();
        }
        Hidden(hidden)
    }
}
