//! What the questions that are asked of one level share.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::check::layout::Layout;
use crate::check::route::{Limits, Patience, Tour};

pub(super) struct Inquiry<'a> {
    pub layout: &'a Layout,
    /// The most ticks for each search.
    pub budget: u64,
    /// The ticks that all have played. Questions are asked side by side.
    spent: AtomicU64,
}

impl<'a> Inquiry<'a> {
    pub fn new(layout: &'a Layout, budget: u64) -> Self {
        Self {
            layout,
            budget,
            spent: AtomicU64::new(0),
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    pub fn count(&self, ticks: u64) {
        self.spent.fetch_add(ticks, Ordering::Relaxed);
    }

    /// Runs a new tour until it is `done`. Says whether the budget cut it short.
    pub fn seek(&self, tour: &mut Tour, patience: Patience, done: impl Fn(&Tour) -> bool) -> bool {
        let is_cut = tour.seek(
            Limits {
                budget: self.budget,
                patience,
                progress: &|_| {},
            },
            done,
        );
        self.count(tour.spent);
        is_cut
    }
}
