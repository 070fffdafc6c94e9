//! The kinds of finding.

use core::fmt;

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// An agent is too near a wall, inside a solid polygon, or off the floor. One per agent.
    Clearance,
    /// A vertex almost touches an edge or point outside its own stretch. One per vertex.
    NearMiss,
    /// An edge is shorter than the near-miss threshold.
    ShortEdge,
    /// Two walls face each other across narrow open space. One per passage. Needs a plane.
    Gap,
    /// Two edges properly cross. Needs a plane.
    Crossing,
    /// Once moved and stored, vertices merge or another rule gets a new finding.
    Survival,
    /// No agent of the radius can get from the start to a goal. One per goal. Needs a plane.
    Unreachable,
}

impl Rule {
    /// Whether the rule's findings are errors. Otherwise they are warnings.
    pub fn is_error(self) -> bool {
        !matches!(self, Self::ShortEdge | Self::Gap)
    }

    pub(super) fn runs_in(self, dimensions: usize) -> bool {
        dimensions == 2 || !matches!(self, Self::Gap | Self::Crossing | Self::Unreachable)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Clearance => "clearance",
            Self::NearMiss => "near-miss",
            Self::ShortEdge => "short-edge",
            Self::Gap => "gap",
            Self::Crossing => "crossing",
            Self::Survival => "survival",
            Self::Unreachable => "unreachable",
        })
    }
}

/// The way in which a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    TooNearAWall,
    InsideASolid,
    OffTheFloor,
    ThroughAWall,
    AroundAWall,
    NearAPoint,
    NearAnEdge,
    ShortEdge,
    NarrowWay,
    Crossing,
    Merged,
    OutOfRange,
    Bottleneck,
    StartTooTight,
    GoalTooTight,
    StartShut,
    GoalShut,
    Sealed,
    Pinched,
}

impl Reason {
    pub fn rule(self) -> Rule {
        match self {
            Self::TooNearAWall
            | Self::InsideASolid
            | Self::OffTheFloor
            | Self::ThroughAWall
            | Self::AroundAWall => Rule::Clearance,
            Self::NearAPoint | Self::NearAnEdge => Rule::NearMiss,
            Self::ShortEdge => Rule::ShortEdge,
            Self::NarrowWay => Rule::Gap,
            Self::Crossing => Rule::Crossing,
            Self::Merged | Self::OutOfRange => Rule::Survival,
            Self::Bottleneck
            | Self::StartTooTight
            | Self::GoalTooTight
            | Self::StartShut
            | Self::GoalShut
            | Self::Sealed
            | Self::Pinched => Rule::Unreachable,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::TooNearAWall => "an agent is too near a wall",
            Self::InsideASolid => "an agent is inside a solid",
            Self::OffTheFloor => "an agent is off the floor",
            Self::ThroughAWall => "an agent passes through a wall",
            Self::AroundAWall => "a wall is inside an agent",
            Self::NearAPoint => "a vertex almost touches a point",
            Self::NearAnEdge => "a vertex almost touches an edge",
            Self::ShortEdge => "an edge is too short",
            Self::NarrowWay => "the way between two walls is too narrow",
            Self::Crossing => "two edges cross",
            Self::Merged => "distinct vertices merge once stored",
            Self::OutOfRange => "a vertex is out of the storage's range",
            Self::Bottleneck => "the widest way is too narrow",
            Self::StartTooTight => "the start is too near a wall",
            Self::GoalTooTight => "the goal is too near a wall",
            Self::StartShut => "the start is inside a solid or off the floor",
            Self::GoalShut => "it is sealed off, inside a solid or off the floor",
            Self::Sealed => "it is sealed off from the start",
            Self::Pinched => "the only way is through a point",
        }
    }
}
