//! One breach of a rule, and the ways in which a rule can be broken.

use alloc::string::String;

use super::place::Measurement;
use crate::level::Rule;

/// One breach of a rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(crate) rule: Rule,
    /// Under [`Rule::Survival`], it may be that of the rule that storing the level broke.
    pub(crate) reason: Reason,
    pub(crate) measurement: Measurement,
    pub(crate) threshold: Option<f64>,
    pub(crate) message: String,
    pub(crate) within_rounding: bool,
}

impl Finding {
    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Where it is. The distance is 0 for a crossing, and for an agent in a solid or off the floor.
    /// For an unreachable goal it is the widest radius, which is half the width of a bottleneck.
    pub fn measurement(&self) -> &Measurement {
        &self.measurement
    }

    /// The threshold that the distance is below, if the rule has one.
    pub fn threshold(&self) -> Option<f64> {
        self.threshold
    }

    /// What is wrong, in words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether rounding decimals to floats could explain the finding. A grid would settle that.
    pub fn is_within_rounding(&self) -> bool {
        self.within_rounding
    }
}

/// The way in which a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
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
    Collapsed,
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
        self.rule_and_text().0
    }

    pub fn text(self) -> &'static str {
        self.rule_and_text().1
    }

    fn rule_and_text(self) -> (Rule, &'static str) {
        match self {
            Self::TooNearAWall => (Rule::Clearance, "an agent is too near a wall"),
            Self::InsideASolid => (Rule::Clearance, "an agent is inside a solid"),
            Self::OffTheFloor => (Rule::Clearance, "an agent is off the floor"),
            Self::ThroughAWall => (Rule::Clearance, "an agent passes through a wall"),
            Self::AroundAWall => (Rule::Clearance, "a wall is inside an agent"),
            Self::NearAPoint => (Rule::NearMiss, "a vertex almost touches a point"),
            Self::NearAnEdge => (Rule::NearMiss, "a vertex almost touches an edge"),
            Self::ShortEdge => (Rule::ShortEdge, "an edge is too short"),
            Self::NarrowWay => (Rule::Gap, "the way between two walls is too narrow"),
            Self::Crossing => (Rule::Crossing, "two edges cross"),
            Self::Merged => (Rule::Survival, "distinct vertices merge once stored"),
            Self::OutOfRange => (Rule::Survival, "a vertex is out of the storage's range"),
            Self::Collapsed => (Rule::Survival, "once stored, no open space or no wall is left"),
            Self::Bottleneck => (Rule::Unreachable, "the widest way is too narrow"),
            Self::StartTooTight => (Rule::Unreachable, "the start is too near a wall"),
            Self::GoalTooTight => (Rule::Unreachable, "the goal is too near a wall"),
            Self::StartShut => (Rule::Unreachable, "the start is inside a solid or off the floor"),
            Self::GoalShut => (Rule::Unreachable, "it is sealed off, inside a solid or off the floor"),
            Self::Sealed => (Rule::Unreachable, "it is sealed off from the start"),
            Self::Pinched => (Rule::Unreachable, "the only way is through a point"),
        }
    }
}
