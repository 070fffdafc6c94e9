//! What a layer is for.

use core::fmt;

/// What a layer's shapes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Walls and obstacles. The default for layers named solid, wall(s) or obstacle(s).
    Solid,
    /// Walkable area, whose outline is a wall. The default for layers named floor.
    Floor,
    /// Things that need room. The default for layers named agent(s), spawn(s) or path(s).
    Agent,
    /// Where agents set out. With reach on, a start layer has this role if it has no other.
    Start,
    /// Where agents must get to. With reach on, a goal layer has this role if it has no other.
    Goal,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solid => "solid",
            Self::Floor => "floor",
            Self::Agent => "agent",
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}
