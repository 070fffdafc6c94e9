//! The kinds of doubt.

use crate::words::named_enum;

named_enum! {
    /// What a pass would rest on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum DoubtKind {
        /// Layers or symbols that have no role, and so block nothing.
        Unnamed = "unnamed",
        /// A way round the outside of the walls, in a level with no floor.
        Outside = "outside",
        /// A way or a join of regions that is so narrow that rounding may have made it.
        Crack = "crack",
        /// Something that may be a wall, and was skipped or guessed.
        Unread = "unread",
        /// The third dimension, which a rule or a projection ignored.
        Height = "height",
    }
}
