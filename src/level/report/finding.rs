//! One breach of a rule, and the ways in which a rule can be broken.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::place::{Measurement, Place};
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
    pub(crate) obstruction: Option<Box<Obstruction>>,
    pub(crate) advice: Option<Advice>,
}

/// A setting that may be what the user meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Advice {
    Diagonal,
    Heights([f64; 2]),
    /// The setting gave a corner of a cell, and this is its centre.
    Centre {
        setting: &'static str,
        point: [f64; 2],
    },
}

/// What is cut off, and by what.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Obstruction {
    pub goal: Option<Place>,
    /// How many more goals the finding stands for, if they are grouped.
    pub other_goals: usize,
    pub area: Option<f64>,
    pub barrier: Option<Measurement>,
    pub repair: Option<Repair>,
    pub chokepoints: Vec<Measurement>,
    /// A distance within which the agent's rim was seen to get to the goal or key.
    pub within: Option<f64>,
}

/// A weld that was seen to end a finding.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Repair {
    pub tolerance: f64,
    /// A point of a crack that is in the way, on each of its two shapes.
    pub crack: Option<[Place; 2]>,
}

impl Finding {
    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Where it is. The distance is 0 for a crossing, and for an agent in a solid or off the floor.
    /// For an unreachable goal it is the widest radius, which is half the width of a bottleneck. So it is for a
    /// pocket that the agent is too large to get into. For a sealed one it is the [barrier](Self::barrier).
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

    /// Whether rounding could explain the finding. Near a threshold, a grid would settle that.
    /// If the message names a crack, [welding](crate::level::Rules::with_weld) closes it.
    pub fn is_within_rounding(&self) -> bool {
        self.within_rounding
    }

    /// The goal that can't be reached, if it is about one.
    pub fn goal(&self) -> Option<&Place> {
        self.obstruction.as_ref()?.goal.as_ref()
    }

    /// A shortest segment from the start's region to the goal's, if they differ, or from the main
    /// region to a pocket. A cut along it joins them. Its length is 0 across a thin wall or a point
    /// of contact.
    ///
    /// ```
    /// use segdist::level::{Level, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let report = Level::from_tiles(&[b"S.#.E".map(char::from)], 1.0, &rules)?.check(&rules)?;
    /// let [from, to] = report.findings()[0].barrier().unwrap().places();
    /// assert_eq!((from.point(), to.point()), (&[2.0, 0.5][..], &[3.0, 0.5][..]));
    /// assert_eq!(from.id(), "column 2, row 0");
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn barrier(&self) -> Option<&Measurement> {
        self.obstruction.as_ref()?.barrier.as_ref()
    }

    /// Every bottleneck on the widest way that is too narrow for the agent, in order from the start. Each distance is a
    /// whole width. Once a report has listed 100,000, its later findings have none.
    ///
    /// ```
    /// use segdist::level::{Length, Level, Rules};
    ///
    /// let mut level = Level::new();
    /// level.add_polygon("floor", "hall", &[[[0.0, 0.0], [30.0, 0.0], [30.0, 6.0], [0.0, 6.0]]])?;
    /// level.add_polyline("walls", "first", &[[10.0, 0.0], [10.0, 4.5]])?;
    /// level.add_polyline("walls", "second", &[[20.0, 0.0], [20.0, 5.0]])?;
    /// let rules = Rules::default().with_start_at([3.0, 3.0]).with_goal_at([27.0, 3.0]).with_radius(Length::new(1.0)?);
    /// let report = level.check(&rules)?;
    /// assert!(report.findings()[0].chokepoints().iter().map(|gap| gap.distance()).eq([1.5, 1.0]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn chokepoints(&self) -> &[Measurement] {
        self.obstruction.as_ref().map_or(&[], |obstruction| &obstruction.chokepoints)
    }

    /// The correctly rounded area of the pocket, if it is about one.
    pub fn area(&self) -> Option<f64> {
        self.obstruction.as_ref()?.area
    }

    #[cfg(any(feature = "draw", feature = "read"))]
    pub(crate) fn repair(&self) -> Option<&Repair> {
        self.obstruction.as_ref()?.repair.as_ref()
    }

    /// Where the level must change: at a crack, across a barrier, or else where it was measured.
    #[cfg(feature = "draw")]
    pub(crate) fn culprit(&self) -> &[Place; 2] {
        let crack = self.repair().and_then(|repair| repair.crack.as_ref());
        crack.unwrap_or(self.barrier().unwrap_or(&self.measurement).places())
    }
}

/// The way in which a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    StartOnWall,
    GoalOnWall,
    Sealed,
    StartSealed,
    Pinched,
    Pocket,
    NarrowPocket,
}

impl Reason {
    pub fn rule(self) -> Rule {
        self.rule_cause_and_text().0
    }

    /// The name that reports store, and baselines compare. Reasons that differ only in their wording share one.
    pub fn cause(self) -> &'static str {
        self.rule_cause_and_text().1
    }

    pub fn text(self) -> &'static str {
        self.rule_cause_and_text().2
    }

    fn rule_cause_and_text(self) -> (Rule, &'static str, &'static str) {
        use Rule::{Clearance, Crossing, Gap, NearMiss, Pocket, ShortEdge, Survival, Unreachable};
        match self {
            Self::TooNearAWall => (Clearance, "near-wall", "an agent is too near a wall"),
            Self::InsideASolid => (Clearance, "inside-solid", "an agent is inside a solid"),
            Self::OffTheFloor => (Clearance, "off-floor", "an agent is off the floor"),
            Self::ThroughAWall => (Clearance, "through-wall", "an agent passes through a wall"),
            Self::AroundAWall => (Clearance, "around-wall", "a wall is inside an agent"),
            Self::NearAPoint => (NearMiss, "near-point", "a vertex almost touches a point"),
            Self::NearAnEdge => (NearMiss, "near-edge", "a vertex almost touches an edge"),
            Self::ShortEdge => (ShortEdge, "short-edge", "an edge is too short"),
            Self::NarrowWay => (Gap, "gap", "the way between two walls is too narrow"),
            Self::Crossing => (Crossing, "crossing", "two edges cross"),
            Self::Merged => (Survival, "merged", "distinct vertices merge once stored"),
            Self::OutOfRange => (Survival, "out-of-range", "a vertex is out of the storage's range"),
            Self::Collapsed => (Survival, "collapsed", "once stored, no open space or no wall is left"),
            Self::Bottleneck => (Unreachable, "bottleneck", "the widest way is too narrow"),
            Self::StartTooTight => (Unreachable, "start-near-wall", "the start is too near a wall"),
            Self::GoalTooTight => (Unreachable, "goal-near-wall", "the goal is too near a wall"),
            Self::StartShut => (Unreachable, "start-blocked", "the start is inside a solid or off the floor"),
            Self::GoalShut => {
                (Unreachable, "goal-blocked", "it is sealed off, inside a solid or off the floor")
            }
            Self::Sealed => (Unreachable, "sealed", "it is sealed off from the start"),
            Self::StartOnWall => (Unreachable, "start-near-wall", "the start lies on a wall"),
            Self::GoalOnWall => (Unreachable, "goal-near-wall", "the goal lies on a wall"),
            Self::StartSealed => (Unreachable, "sealed", "the start is shut in a pocket"),
            Self::Pocket => (Pocket, "pocket", "it is sealed off from the main region"),
            Self::NarrowPocket => (Pocket, "bottleneck", "the widest way in is too narrow"),
            Self::Pinched => (Unreachable, "pinched", "the only way is through a point"),
        }
    }
}
