//! Merges the tile layers that share a grid, by cancelling the edges that neighbouring cells share.

use std::collections::BTreeMap;

use super::chain::{self, Chains};
use super::filling::{ACROSS, EMPTY, Fillings};
use super::fixed_point::{self, DirectedEdge, Ring};
use super::weld::Welder;
use crate::map::TileLayer;
use crate::parallel;

/// Cells along a block's side. A row of blocks is one core's task, and its edges fit the cache.
const SIDE: i32 = 32;

type Block = [[u32; SIDE as usize]; SIDE as usize];

/// The filling of every cell of one grid.
pub(super) struct GridMerge {
    pub fillings: Fillings,
    blocks: Vec<Block>,
    /// Indices into `blocks`, by row and then column.
    index: BTreeMap<(i32, i32), usize>,
    /// The block that was filled last, which is nearly always the next.
    recent: Option<((i32, i32), usize)>,
}

impl GridMerge {
    /// An empty merge on the layer's grid.
    pub fn new(layer: &TileLayer, welder: Welder) -> Self {
        Self {
            fillings: Fillings::new(layer, welder),
            blocks: Vec::new(),
            index: BTreeMap::new(),
            recent: None,
        }
    }

    /// Adds a layer, given the rings of each of its stamps. Returns the placed stamps that are too big to cut up.
    pub fn add(&mut self, layer: &TileLayer, stamps: &[Vec<Ring>]) -> Vec<Vec<Ring>> {
        let (columns, rows) = self.fillings.shift_of(layer).unwrap_or_default();
        let mut own = vec![EMPTY; stamps.len()];
        let mut overhangs: Vec<_> = stamps.iter().map(|s| self.fillings.cut(s)).collect();
        for (own, shares) in own.iter_mut().zip(&mut overhangs) {
            let mut shares = shares
                .iter_mut()
                .flat_map(|s| s.extract_if(.., |s| s.0 == (0, 0)));
            *own = shares.next().map_or(EMPTY, |share| share.1);
        }
        layer.grid.cells().for_each(|(x, y, value)| {
            self.fill(x + columns, y + rows, own[value as usize - 1]);
        });
        // Overhangs go last: most then land in a full cell and make no new filling.
        let mut whole = Vec::new();
        if overhangs
            .iter()
            .all(|shares| shares.as_ref().is_some_and(Vec::is_empty))
        {
            return whole;
        }
        for (x, y, value) in layer.grid.cells() {
            let (x, y, stamp) = (x + columns, y + rows, value as usize - 1);
            if let Some(shares) = &overhangs[stamp] {
                for &((right, down), filling) in shares {
                    self.fill(x + right, y + down, filling);
                }
            } else {
                whole.push(fixed_point::moved_region(
                    &stamps[stamp],
                    self.fillings.corner(x, y),
                ));
            }
        }
        whole
    }

    #[inline]
    fn fill(&mut self, x: i32, y: i32, filling: u32) {
        if filling == EMPTY {
            return;
        }
        let key = (y.div_euclid(SIDE), x.div_euclid(SIDE));
        let block = match self.recent {
            Some((recent, block)) if recent == key => block,
            _ => self.open_block(key),
        };
        let cell =
            &mut self.blocks[block][y.rem_euclid(SIDE) as usize][x.rem_euclid(SIDE) as usize];
        *cell = match *cell {
            EMPTY => filling,
            held => self.fillings.union(held, filling),
        };
    }

    fn open_block(&mut self, key: (i32, i32)) -> usize {
        let block = *self.index.entry(key).or_insert_with(|| {
            self.blocks.push([[EMPTY; _]; _]);
            self.blocks.len() - 1
        });
        self.recent = Some((key, block));
        block
    }

    /// The boundary of all that was added.
    pub fn rings(self) -> Vec<Ring> {
        let keys: Vec<_> = self.index.keys().copied().collect();
        let bands: Vec<Chains> = parallel::map(keys.chunk_by(|a, b| a.0 == b.0), |band| {
            let edges = &mut Vec::new();
            for &key in band {
                self.block_edges(key, edges);
            }
            let borders = [0, 1].map(|below| self.fillings.corner(0, (band[0].0 + below) * SIDE).y);
            chain::edges(edges, borders)
        });
        drop(self);
        chain::stitch(bands)
    }

    /// Adds the edges in a block that no neighbour cancels.
    fn block_edges(&self, (row, column): (i32, i32), edges: &mut Vec<DirectedEdge>) {
        const N: usize = SIDE as usize;
        static NOTHING: Block = [[EMPTY; _]; _];
        let block = |key| self.index.get(&key).map_or(&NOTHING, |&i| &self.blocks[i]);
        let own = block((row, column));
        let [above, right, below, left] = ACROSS.map(|(x, y)| block((row + y, column + x)));
        for y in 0..N {
            let over = if y > 0 { &own[y - 1] } else { &above[N - 1] };
            let under = if y + 1 < N { &own[y + 1] } else { &below[0] };
            for (x, &number) in own[y].iter().enumerate() {
                if number == EMPTY {
                    continue;
                }
                let after = if x + 1 < N {
                    own[y][x + 1]
                } else {
                    right[y][0]
                };
                let before = if x > 0 { own[y][x - 1] } else { left[y][N - 1] };
                let corner = self
                    .fillings
                    .corner(column * SIDE + x as i32, row * SIDE + y as i32);
                let neighbours = [over[x], after, under[x], before];
                self.fillings.add_edges(number, neighbours, corner, edges);
            }
        }
    }
}
