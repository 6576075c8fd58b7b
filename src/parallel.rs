//! Shares work between the cores.
//!
//! Each chain of `rayon`'s iterators is compiled into a scheduler of its own, so all work goes
//! through the one chain here. A page has one thread, and the pool stays out of its download.

use std::sync::Mutex;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use rayon::join;

/// Up to this many items are each a job of their own, since a few may take most of the time.
const MOST_JOBS: usize = 256;

/// The result of `work` for each item, in their order.
pub(crate) fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    map_in_batches(1, items, work)
}

/// The same for quick work, of which fewer than `least` items are not worth a job.
pub(crate) fn map_in_batches<T: Send, U: Send>(
    least: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let mut slots = Vec::from_iter(items.into_iter().map(|item| (Some(item), None)));
    let size = least.max(slots.len().div_ceil(MOST_JOBS));
    let batches = Vec::from_iter(slots.chunks_mut(size).map(Mutex::new));
    run(batches.len(), &|number| {
        let mut batch = batches[number].lock().expect("one job has each batch");
        for (item, result) in batch.iter_mut() {
            *result = item.take().map(&work);
        }
    });
    let done = |(_, result): (_, Option<U>)| result.expect("every job has run");
    slots.into_iter().map(done).collect()
}

#[cfg(not(target_arch = "wasm32"))]
fn run(jobs: usize, job: &(dyn Fn(usize) + Sync)) {
    use rayon::prelude::*;
    (0..jobs).into_par_iter().with_max_len(1).for_each(job);
}

#[cfg(target_arch = "wasm32")]
fn run(jobs: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..jobs).for_each(job);
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        for (least, count) in [(1, 0), (1, 7), (64, 63), (64, 130), (1, 10_001)] {
            let squares = super::map_in_batches(least, 0..count, |it: u64| it * it);
            assert_eq!(squares, Vec::from_iter((0..count).map(|it| it * it)));
        }
    }
}
