//! Nearest and within-radius queries over many segments.

mod bounds;
mod fence;
mod forest;
mod hull;
mod nodes;
mod probe;
mod segment_index;
mod tree;

pub(crate) use bounds::{Bounds, SearchRadius};
pub(crate) use nodes::{BoundingVolume, Item, LEAF_SIZE};
pub(crate) use probe::{Entry, SegmentTree};
pub use segment_index::SegmentIndex;
pub(crate) use tree::Tree;

#[cfg(test)]
mod tests;
