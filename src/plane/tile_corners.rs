//! The nodes at which a diagonal step between tiles may be.

use alloc::vec::Vec;

use super::outline::{Edge, NodeId, OutlineId, TileSize};
use super::sweep::Arrangement;
use crate::handle::PerHandle;

/// The nodes that the edges of tiles meet, and nothing else does. Empty unless some outline is of tiles.
pub(super) fn tile_corners(
    arrangement: &Arrangement,
    edges: &[Edge],
    tile_sizes: &PerHandle<OutlineId, Option<TileSize>>,
) -> Vec<(NodeId, TileSize)> {
    if tile_sizes.values().iter().all(Option::is_none) {
        return Vec::new();
    }
    let pieces = arrangement.subedges.handles().flat_map(|subedge| {
        let ends = arrangement.subedges[subedge].ends;
        arrangement.edges_of(subedge).iter().map(move |edge| (ends, edge.outline))
    });
    let mut sizes = PerHandle::<NodeId, _>::filled(arrangement.nodes.len(), None);
    let mut is_blocked = PerHandle::filled(sizes.len(), false);
    // A post is an edge, but no subedge.
    for (ends, outline) in pieces.chain(edges.iter().map(|edge| (edge.ends, edge.outline))) {
        for node in ends {
            sizes[node] = tile_sizes[outline];
            is_blocked[node] |= tile_sizes[outline].is_none();
        }
    }
    sizes.handles().filter(|&node| !is_blocked[node]).filter_map(|node| Some((node, sizes[node]?))).collect()
}
