//! The kinds of finding.

use crate::words::named_enum;

named_enum! {
    /// A kind of finding.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Rule {
        /// An agent is too near a wall, inside a solid polygon, or off the floor. One per agent.
        Clearance = "clearance",
        /// A vertex almost touches an edge or point outside its own stretch. One per vertex.
        NearMiss = "near-miss",
        /// An edge is shorter than the near-miss threshold.
        ShortEdge = "short-edge",
        /// Two walls face each other across narrow open space. One per passage. Needs a plane.
        Gap = "gap",
        /// Two edges properly cross. Needs a plane.
        Crossing = "crossing",
        /// Once moved and stored, vertices merge or another rule gets a new finding.
        Survival = "survival",
        /// No agent of the radius can get from the start to a goal. One per goal. Needs a plane.
        Unreachable = "unreachable",
        /// A bounded region of open space is cut off from the main one. One per region. Needs a plane.
        Pocket = "pocket",
    }
}

impl Rule {
    /// Whether the rule's findings are errors. Otherwise they are warnings.
    pub fn is_error(self) -> bool {
        !matches!(self, Self::ShortEdge | Self::Gap)
    }

    pub(crate) fn needs_walls(self) -> bool {
        match self {
            Self::Clearance | Self::Gap | Self::Unreachable | Self::Pocket => true,
            Self::NearMiss | Self::ShortEdge | Self::Crossing | Self::Survival => false,
        }
    }

    pub(crate) fn runs_in(self, dimensions: usize) -> bool {
        dimensions == 2 || !matches!(self, Self::Gap | Self::Crossing | Self::Unreachable | Self::Pocket)
    }
}
