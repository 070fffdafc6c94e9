//! Nearest and within-radius queries, and casts, over many segments.
//!
//! 1. `nodes` splits the segments, and holds each part in `bounds` and sometimes a `fence`. That makes a `tree`.
//! 2. `probe` walks a tree, and skips only what is provably too far. Exact predicates judge the rest.
//! 3. A `forest` is a few trees, so that the set can change. `segment_index` is its public face.
//! 4. `casting` walks it along the move of a disc, and `slide` goes on along the walls that are hit.

mod bounds;
mod casting;
mod fence;
mod forest;
mod hull;
mod nodes;
mod probe;
mod segment_index;
mod slide;
mod tree;

pub(crate) use bounds::{Bounds, SearchRadius};
pub(crate) use hull::convex_hull;
pub(crate) use nodes::{BoundingVolume, Item, LEAF_SIZE};
pub(crate) use probe::{Entry, SegmentTree, Skip};
pub use segment_index::SegmentIndex;
pub(crate) use tree::Tree;

#[cfg(test)]
mod tests;
