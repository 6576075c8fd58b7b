//! Finds the few items of a long list that lie in the view.

use crate::geometry::{Rect, RectIndex};

/// The rectangles of a list's items.
#[derive(Default)]
pub(super) struct Index(RectIndex<usize>);

impl Index {
    pub fn new(rectangles: impl Iterator<Item = Rect>) -> Self {
        Self(rectangles.zip(0..).collect())
    }

    /// The places of the items that touch an area, in the list's order.
    pub fn within(&self, area: Rect) -> Vec<usize> {
        let mut places: Vec<_> = self.0.touching(area).copied().collect();
        places.sort_unstable();
        places
    }
}
