//! Sorts lists that are short or rare. The standard sorts are compiled anew for each closure, and this one once.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// As a slice's `sort_by`, which keeps equal items in their order.
pub(crate) fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if !items.is_sorted_by(|x, y| order(x, y).is_le()) {
        let sources = sorted_positions(items.len(), &|i, j| order(&items[i], &items[j]));
        permute(sources, &mut |i, j| items.swap(i, j));
    }
}

/// As a slice's `sort_by_key`.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |x, y| key(x).cmp(&key(y)));
}

/// Each item once, in order. A `BTreeSet` would be compiled anew for each type too.
#[cfg(feature = "index")]
pub(crate) fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    sort_by(&mut items, T::cmp);
    items.dedup();
    items
}

fn sorted_positions(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|&i, &j| order(i, j));
    positions
}

/// Brings to each position the item from its source, cycle by cycle.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        while let source = core::mem::replace(&mut sources[position], position)
            && source != start
            && source != position
        {
            swap(position, source);
            position = source;
        }
    }
}

#[test]
fn it_agrees_with_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in 0..200 {
        let mut ours: Vec<(u8, usize)> = (0..count).map(|index| (random.u8(..9), index)).collect();
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
