//! The merge of a level as it was loaded, which every clone of its terrain shares.

use std::ops::ControlFlow;

use super::box_tree::BoxTree;
use super::edge::{Edge, EdgeId};
use super::{Outline, fixed_point};
use crate::geometry::Rect;

/// How many consecutive edges share an entry in the box tree. An entry for each edge would take
/// longer to build than the merge.
const RUN: usize = 16;

pub(super) struct Loaded {
    pub outlines: Vec<Outline>,
    /// The edges are numbered through all the outlines, and those numbers are their ids.
    pub edge_count: u64,
    /// Each run's outline, its first edge there, and that edge's id.
    runs: BoxTree<(u32, u32, u64)>,
}

impl Loaded {
    pub fn new(outlines: Vec<Outline>) -> Self {
        let (mut runs, mut edge_count) = (Vec::new(), 0);
        for (index, outline) in (0..).zip(&outlines) {
            let count = outline.edge_count();
            for first in (0..count).step_by(RUN) {
                let last = count.min(first + RUN) - 1;
                let end = outline.points[outline.next(last)];
                let corners = outline.points[first..=last].iter().copied().chain([end]);
                let run = (index, first as u32, edge_count + first as u64);
                runs.extend(Rect::around(corners).map(|it| (fixed_point::box_of(it), run)));
            }
            edge_count += count as u64;
        }
        Self {
            outlines,
            edge_count,
            runs: BoxTree::new(runs),
        }
    }

    /// Visits the edges whose boxes touch an area, if they are wanted.
    pub fn visit(&self, area: Rect, wants: &dyn Fn(EdgeId) -> bool, visit: &mut dyn FnMut(&Edge)) {
        let _ = self
            .runs
            .visit(fixed_point::box_of(area), &mut |&(index, first, id)| {
                let outline = &self.outlines[index as usize];
                for (from, id) in (first as usize..outline.edge_count()).take(RUN).zip(id..) {
                    let [a, b] = [from, outline.next(from)].map(|corner| outline.points[corner]);
                    let bounds = Rect {
                        min: a.inf(&b),
                        max: a.sup(&b),
                    };
                    if bounds.touches(area) && wants(EdgeId(id)) {
                        visit(&outline.edge(from, EdgeId(id)));
                    }
                }
                ControlFlow::Continue(())
            });
    }
}
