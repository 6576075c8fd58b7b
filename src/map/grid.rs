//! A sparse grid of cells that costs only what it holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Cells along a chunk's side.
const SIDE: i32 = 16;

type Chunk = [u32; (SIDE * SIDE) as usize];

/// A number for each cell, stored in square chunks. Empty cells hold 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    /// By chunk row, then chunk column.
    chunks: BTreeMap<(i32, i32), Box<Chunk>>,
}

impl Grid {
    fn locate(x: i32, y: i32) -> ((i32, i32), usize) {
        let within = y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE);
        ((y.div_euclid(SIDE), x.div_euclid(SIDE)), within as usize)
    }

    /// Sorts cells as [`Self::cells`] gives them.
    pub fn order(x: i32, y: i32) -> impl Ord + use<> {
        Self::locate(x, y)
    }

    pub fn get(&self, x: i32, y: i32) -> u32 {
        let (key, within) = Self::locate(x, y);
        self.chunks.get(&key).map_or(0, |chunk| chunk[within])
    }

    pub fn set(&mut self, x: i32, y: i32, value: u32) {
        let (key, within) = Self::locate(x, y);
        self.chunks.entry(key).or_insert_with(|| Box::new([0; _]))[within] = value;
    }

    /// Writes a run of cells from `(x, y)` to the right, with one look-up for each chunk.
    pub fn set_row(&mut self, mut x: i32, y: i32, mut values: &[u32]) {
        while !values.is_empty() {
            let room = (SIDE - x.rem_euclid(SIDE)) as usize;
            let (run, rest) = values.split_at(room.min(values.len()));
            if run.iter().any(|&value| value != 0) {
                let (key, within) = Self::locate(x, y);
                let chunk = self.chunks.entry(key).or_insert_with(|| Box::new([0; _]));
                chunk[within..within + run.len()].copy_from_slice(run);
            }
            (x, values) = (x + run.len() as i32, rest);
        }
    }

    /// Replaces each filled cell's value by `change(x, y, value)`, in the order of [`Self::cells`].
    pub fn rewrite<E>(
        &mut self,
        mut change: impl FnMut(i32, i32, u32) -> Result<u32, E>,
    ) -> Result<(), E> {
        for (&(row, column), chunk) in &mut self.chunks {
            for (i, value) in (0..).zip(chunk.iter_mut()) {
                if *value != 0 {
                    *value = change(column * SIDE + i % SIDE, row * SIDE + i / SIDE, *value)?;
                }
            }
        }
        Ok(())
    }

    /// Every filled cell as `(x, y, value)`, chunk by chunk, always in the same order.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32, u32)> + '_ {
        self.chunks.iter().flat_map(|(&(row, column), chunk)| {
            (0..)
                .zip(chunk.iter())
                .filter(|(_, value)| **value != 0)
                .map(move |(i, &value)| (column * SIDE + i % SIDE, row * SIDE + i / SIDE, value))
        })
    }

    /// How many cells it has room for, which is no fewer than are filled.
    pub fn capacity(&self) -> u64 {
        self.chunks.len() as u64 * (SIDE * SIDE) as u64
    }

    /// Every filled cell's value, with the values above it, to its right, below it and to its left.
    pub fn neighbourhoods(&self) -> impl Iterator<Item = (u32, [u32; 4])> + '_ {
        const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        self.chunks.iter().flat_map(move |(&(row, column), chunk)| {
            let beside = STEPS.map(|(x, y)| self.chunks.get(&(row + y, column + x)));
            let filled = (0..).zip(chunk.iter()).filter(|(_, value)| **value != 0);
            filled.map(move |(i, &value)| {
                let neighbour = |side: usize| {
                    let (x, y) = STEPS[side];
                    match Self::locate(i % SIDE + x, i / SIDE + y) {
                        ((0, 0), within) => chunk[within],
                        (_, within) => beside[side].map_or(0, |chunk| chunk[within]),
                    }
                };
                (value, std::array::from_fn(neighbour))
            })
        })
    }

    /// The filled cells in a window, row by row.
    ///
    /// Only chunks that exist are visited: one stray corner in a tile makes every window vast.
    pub fn cells_in(
        &self,
        columns: RangeInclusive<i32>,
        rows: RangeInclusive<i32>,
    ) -> impl Iterator<Item = (i32, i32, u32)> + '_ {
        let ((left, right), (top, bottom)) = (columns.into_inner(), rows.into_inner());
        let band_from = move |band: i32| {
            let (&(band, _), _) = self.chunks.range((band, i32::MIN)..).next()?;
            (left <= right && band * SIDE <= bottom).then_some(band)
        };
        let bands = std::iter::successors(band_from(top.div_euclid(SIDE)), move |band| {
            band_from(band + 1)
        });
        let overlap = |chunk: i32, first: i32, last: i32| {
            first.max(chunk * SIDE)..=last.min(chunk * SIDE + SIDE - 1)
        };
        bands.flat_map(move |band| {
            let chunks = self
                .chunks
                .range((band, left.div_euclid(SIDE))..=(band, right.div_euclid(SIDE)));
            overlap(band, top, bottom).flat_map(move |y| {
                chunks.clone().flat_map(move |(&(_, column), chunk)| {
                    let cells = overlap(column, left, right)
                        .map(move |x| (x, y, chunk[Self::locate(x, y).1]));
                    cells.filter(|cell| cell.2 != 0)
                })
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_of_any_size_gives_its_filled_cells_row_by_row() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut grid = Grid::default();
        for _ in 0..300 {
            grid.set(rng.i32(-40..40), rng.i32(-40..40), rng.u32(1..9));
        }
        let mut all: Vec<_> = grid.cells().collect();
        all.sort_by_key(|&(x, y, _)| (y, x));
        let mut span = || rng.i32(-60..60)..=rng.i32(-60..60);
        let windows = (0..200).map(|_| [span(), span()]);
        for [columns, rows] in windows.chain([[i32::MIN..=i32::MAX, i32::MIN..=i32::MAX]]) {
            let inside = all
                .iter()
                .copied()
                .filter(|(x, y, _)| columns.contains(x) && rows.contains(y));
            assert!(grid.cells_in(columns.clone(), rows.clone()).eq(inside));
        }
    }
}
