//! Joins shapes that lie edge to edge, by dropping each edge that another runs back along.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::chain;
use super::fixed_point::{DirectedEdge, Region};
use super::groups::Groups;
use crate::parallel;

/// The shapes in one core's task. Their edges fit the cache.
const BATCH: usize = 1024;

/// Shapes, joined into patches.
pub(super) struct Patches {
    /// The patch that each shape is in.
    pub of_shape: Vec<usize>,
    pub count: usize,
    /// The edges that no other cancels.
    bare: EdgeList,
}

impl Patches {
    /// Joins this many shapes. `edges_of` adds one's edges to a list.
    pub fn join(shapes: usize, edges_of: impl Fn(usize, &mut Vec<DirectedEdge>) + Sync) -> Self {
        let batches = parallel::map(0..shapes.div_ceil(BATCH), |batch| {
            let mut list = EdgeList::with_capacity(4 * BATCH);
            for shape in (batch * BATCH..shapes).take(BATCH) {
                edges_of(shape, &mut list.edges);
                list.shapes.resize(list.edges.len(), shape as u32);
            }
            list.cancelled()
        });
        let (lists, mut joined): (Vec<_>, Vec<_>) = batches.into_iter().unzip();
        let (bare, last_joined) = EdgeList::concat(lists).cancelled();
        joined.push(last_joined);

        let mut groups = Groups::new(shapes);
        for &[a, b] in joined.iter().flatten() {
            groups.join(a as usize, b as usize);
        }
        let (of_shape, count) = groups.numbered();
        Self {
            of_shape,
            count,
            bare,
        }
    }

    /// The boundary of each patch. It winds round a point once for each shape that covers the
    /// point, so it crosses itself where two of them overlap.
    pub fn boundaries(&self) -> Vec<Region> {
        let mut edges = vec![Vec::new(); self.count];
        for (&edge, &shape) in self.bare.edges.iter().zip(&self.bare.shapes) {
            edges[self.of_shape[shape as usize]].push(edge);
        }
        parallel::map(edges, |edges| chain::rings(&edges))
    }
}

struct EdgeList {
    edges: Vec<DirectedEdge>,
    /// The shape that each belongs to.
    shapes: Vec<u32>,
}

impl EdgeList {
    fn with_capacity(capacity: usize) -> Self {
        Self {
            edges: Vec::with_capacity(capacity),
            shapes: Vec::with_capacity(capacity),
        }
    }

    fn concat(lists: Vec<Self>) -> Self {
        let mut all = Self::with_capacity(lists.iter().map(|list| list.edges.len()).sum());
        for list in lists {
            all.edges.extend(list.edges);
            all.shapes.extend(list.shapes);
        }
        all
    }

    /// The list without each pair of edges that run between the same ends in opposite ways, and
    /// the two shapes of each such pair.
    fn cancelled(&self) -> (Self, Vec<[u32; 2]>) {
        const FREE: u32 = u32::MAX;
        let Self { edges, shapes } = self;
        // A hash table of the latest edge between each pair of ends. It holds only indices, so it
        // fits the cache where a map with the ends as keys does not.
        let mut slots = vec![FREE; (2 * edges.len()).next_power_of_two()];
        let mask = slots.len() - 1;
        let mut joined = Vec::with_capacity(edges.len() / 2);
        let mut kept = vec![true; edges.len()];
        for (index, &DirectedEdge { from, to, .. }) in edges.iter().enumerate() {
            kept[index] = from != to;
            let either_way = (from + to, from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            let mut slot = FxBuildHasher.hash_one(either_way) as usize & mask;
            while slots[slot] != FREE {
                let earlier = slots[slot] as usize;
                let ends = (edges[earlier].from, edges[earlier].to);
                if ends == (to, from) && kept[earlier] {
                    (kept[earlier], kept[index]) = (false, false);
                    joined.push([shapes[earlier], shapes[index]]);
                    break;
                } else if ends == (to, from) || ends == (from, to) {
                    break;
                }
                slot = (slot + 1) & mask;
            }
            slots[slot] = index as u32;
        }
        let mut rest = Self::with_capacity(edges.len() - 2 * joined.len());
        for index in (0..edges.len()).filter(|&index| kept[index]) {
            rest.edges.push(edges[index]);
            rest.shapes.push(shapes[index]);
        }
        (rest, joined)
    }
}
