//! Cuts faces and lines off at a height.
//!
//! The point where an edge is cut depends only on its two ends, so faces that share the edge still meet there.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::index::Bounds;
use crate::level::model::store::Raised;
use crate::sorting::sort_by;

/// From its first end to its second.
pub(super) type Edge = [Raised; 2];

/// What is left of some edges.
#[derive(Default)]
pub(super) struct Clipped {
    pub kept: Vec<Edge>,
    /// Where they go out of the part that is kept, and where they come in.
    exits: Vec<Raised>,
    entries: Vec<Raised>,
}

impl Clipped {
    /// `is_kept` compares a corner's height with `height`.
    pub fn at(edges: &[Edge], height: f64, is_kept: fn(&f64, &f64) -> bool) -> Self {
        let mut clipped = Self::default();
        for &[a, b] in edges {
            match [a, b].map(|end| is_kept(&end[2], &height)) {
                [true, true] => clipped.kept.push([a, b]),
                [false, false] => {}
                [true, false] => {
                    clipped.exits.push(crossing(b, a, height));
                    clipped.kept.push([a, crossing(b, a, height)]);
                }
                [false, true] => {
                    clipped.entries.push(crossing(a, b, height));
                    clipped.kept.push([crossing(a, b, height), b]);
                }
            }
        }
        clipped
    }

    /// The edges that close a face again, whose holes must run against its outer ring. Exits and entries then take turns
    /// along the cut.
    pub fn cut(&mut self) -> Vec<Edge> {
        let plan: Vec<[f64; 2]> = self.exits.iter().chain(&self.entries).map(|&[x, y, _]| [x, y]).collect();
        let [axis, _] = Bounds::around(&plan).widest_axes();
        for points in [&mut self.exits, &mut self.entries] {
            sort_by(points, |p, q| p[axis].total_cmp(&q[axis]));
        }
        self.exits.iter().zip(&self.entries).map(|(&exit, &entry)| [exit, entry]).collect()
    }
}

fn crossing(dropped: Raised, kept: Raised, height: f64) -> Raised {
    if kept[2] == height {
        return kept;
    }
    let share = (height - dropped[2]) / (kept[2] - dropped[2]);
    let [x, y] = [0, 1].map(|axis| dropped[axis] + share * (kept[axis] - dropped[axis]) + 0.0);
    [x, y, height]
}

/// Joins edges into rings. None if some are left over. Unless they `are_directed`, each may be taken backwards.
pub(super) fn rings_of(edges: &[Edge], are_directed: bool) -> Option<Vec<Vec<Raised>>> {
    let key = |point: Raised| point.map(f64::to_bits);
    let mut leaving = BTreeMap::<_, Vec<(usize, Raised)>>::new();
    for (number, &[a, b]) in edges.iter().enumerate() {
        for [from, to] in [[a, b], [b, a]].into_iter().take(if are_directed { 1 } else { 2 }) {
            leaving.entry(key(from)).or_default().push((number, to));
        }
    }
    let (mut is_taken, mut rings) = (vec![false; edges.len()], Vec::new());
    for (first, &[start, mut here]) in edges.iter().enumerate() {
        if core::mem::replace(&mut is_taken[first], true) || start == here {
            continue;
        }
        let mut ring = vec![start];
        while key(here) != key(start) {
            ring.push(here);
            let onward = leaving.get_mut(&key(here))?;
            let (number, next) =
                core::iter::from_fn(|| onward.pop()).find(|&(number, _)| !is_taken[number])?;
            (is_taken[number], here) = (true, next);
        }
        rings.push(ring);
    }
    Some(rings)
}

/// Joins edges that follow each other into lines.
pub(super) fn lines_of(edges: &[Edge]) -> Vec<Vec<Raised>> {
    let line =
        |joined: &[Edge]| [joined[0][0]].into_iter().chain(joined.iter().map(|&[_, end]| end)).collect();
    edges.chunk_by(|last, next| last[1] == next[0]).map(line).collect()
}
