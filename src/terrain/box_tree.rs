//! Finds the boxes that touch a given one.
//!
//! `rstar` divides its items along both axes at every level, so on a long, thin wall each search
//! gets slower with the wall's length. This tree divides along the longer axis only.

use std::ops::ControlFlow;

use super::fixed_point::{self, FixedPoint};

/// A box's top left and bottom right.
pub(super) type Bounds = [FixedPoint; 2];

/// The most items that are tried one by one.
const LEAF: usize = 4;

pub(super) struct BoxTree<T> {
    /// Node 1 holds all of them, and nodes `2n` and `2n + 1` each hold half of node `n`.
    items: Vec<(Bounds, T)>,
    /// The box around each node's items.
    nodes: Vec<Bounds>,
}

impl<T> BoxTree<T> {
    pub fn new(mut items: Vec<(Bounds, T)>) -> Self {
        let leaves = items.len().div_ceil(LEAF).next_power_of_two();
        let mut nodes = vec![[FixedPoint::new(0, 0); 2]; 2 * leaves];
        build(&mut nodes, 1, &mut items);
        Self { items, nodes }
    }

    /// Visits the items whose boxes overlap or touch an area.
    pub fn visit(
        &self,
        area: Bounds,
        visit: &mut impl FnMut(&T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.search(1, &self.items, area, visit)
    }

    fn search(
        &self,
        node: usize,
        items: &[(Bounds, T)],
        area: Bounds,
        visit: &mut impl FnMut(&T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !touch(self.nodes[node], area) {
            return ControlFlow::Continue(());
        }
        if items.len() <= LEAF {
            let mut touching = items.iter().filter(|item| touch(item.0, area));
            return touching.try_for_each(|item| visit(&item.1));
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.search(2 * node, first, area, visit)?;
        self.search(2 * node + 1, second, area, visit)
    }
}

fn build<T>(nodes: &mut [Bounds], node: usize, items: &mut [(Bounds, T)]) {
    if items.len() <= LEAF {
        nodes[node] = fixed_point::bounds_of(items.iter().flat_map(|item| item.0));
        return;
    }
    let (first, second) = halve(items, |item| item.0);
    build(nodes, 2 * node, first);
    build(nodes, 2 * node + 1, second);
    nodes[node] = fixed_point::bounds_of(nodes[2 * node..][..2].iter().flatten().copied());
}

/// Divides some items in two, along the axis on which their middles are furthest apart.
fn halve<T>(items: &mut [T], bounds: impl Fn(&T) -> Bounds) -> (&mut [T], &mut [T]) {
    let middle = |item: &T| bounds(item)[0] + bounds(item)[1];
    let [min, max] = fixed_point::bounds_of(items.iter().map(middle));
    let half = items.len() / 2;
    let is_wide = max.x - min.x > max.y - min.y;
    items.select_nth_unstable_by_key(half, |item| {
        if is_wide {
            middle(item).x
        } else {
            middle(item).y
        }
    });
    items.split_at_mut(half)
}

pub(super) fn touch([a_min, a_max]: Bounds, [b_min, b_max]: Bounds) -> bool {
    (a_min.x <= b_max.x) & (b_min.x <= a_max.x) & (a_min.y <= b_max.y) & (b_min.y <= a_max.y)
}
