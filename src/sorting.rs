//! Stable sorts that share one copy of the standard library's sorting code.
//!
//! Each call of `sort_by` is compiled into a sort of its own, which adds about 1 KB to the web
//! player's download, and a tenth of a second to a build. These add almost nothing, and are
//! slower, so hot loops keep the usual ones.

use std::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// As `collect`, for a `BTreeMap` or a `BTreeSet`, whose own would sort the items first.
pub(crate) fn collect<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut all = C::default();
    all.extend(items);
    all
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    // An item whose place has been filled went where that place's swap took it.
    for place in 0..count {
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_order_of_a_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|place| (random.u8(..9), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|it| it.0);
            super::sort_by_key(&mut items, |it| it.0);
            assert_eq!(items, expected);
        }
    }
}
