//! What a layer is for.

use crate::words::named_enum;

named_enum! {
    /// What a layer's shapes are.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Role {
        /// Walls and obstacles. The default for layers named solid, wall(s) or obstacle(s).
        Solid = "solid",
        /// Walkable area, whose outline is a wall. The default for layers named floor.
        Floor = "floor",
        /// Things that need room. The default for layers named agent(s), spawn(s) or path(s).
        Agent = "agent",
        /// Where agents set out. With reach on, a start layer has this role if it has no other.
        Start = "start",
        /// Where agents must get to. With reach on, a goal layer has this role if it has no other.
        Goal = "goal",
        /// Known to block nothing. The default for the ground of a grid.
        Open = "open",
        /// Solid until the agent reaches its key. See [`Rules::with_door`](crate::level::Rules::with_door).
        Door = "door",
        /// Opens a door, and blocks nothing.
        Key = "key",
    }
}
