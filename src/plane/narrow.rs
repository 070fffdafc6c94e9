//! Places where a way is narrow.

use super::bridges::Bridge;
use super::separation::{KeptSeparation, Separation};
use super::walls::{WallId, Walls};

/// Says whether some room is enough for the agent's radius.
pub(crate) type Fits<'a> = &'a dyn Fn(Separation) -> bool;

/// A bottleneck, from a node of the first wall to the second.
#[derive(Clone)]
pub(crate) struct Narrow {
    pub width: KeptSeparation,
    pub walls: [WallId; 2],
}

impl Narrow {
    pub(super) fn of(walls: &Walls, bridge: Bridge) -> Self {
        Self { width: bridge.separation(walls).kept(), walls: [bridge.from.wall(), bridge.to.side().wall()] }
    }
}
