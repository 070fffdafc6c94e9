//! What a check found.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::rule::Reason;
use super::treatment::Treatment;
use super::{Measurement, Reach, Role, Rule};

/// One breach of a rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(super) rule: Rule,
    /// Under [`Rule::Survival`], it may be that of the rule that storing the level broke.
    pub(super) reason: Reason,
    pub(super) measurement: Measurement,
    pub(super) threshold: Option<f64>,
    pub(super) message: String,
    pub(super) within_rounding: bool,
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

/// A layer that was checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub(super) name: String,
    pub(super) role: Option<Role>,
    pub(super) shapes: usize,
}

impl Layer {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its role, if it has one.
    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// How many shapes it has.
    pub fn shapes(&self) -> usize {
        self.shapes
    }
}

/// The result of [`Level::check`](super::Level::check).
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(super) layers: Vec<Layer>,
    /// Of every layer of the level, for pictures.
    pub(super) treatments: Vec<Treatment>,
    pub(super) vertices: usize,
    pub(super) edges: usize,
    pub(super) zero_length_edges: usize,
    pub(super) contacts: Option<usize>,
    pub(super) minimum_clearance: Option<Measurement>,
    pub(super) reach: Option<Reach>,
    pub(super) counts: BTreeMap<Rule, u64>,
    pub(super) findings: Vec<Finding>,
    pub(super) not_run: Vec<Rule>,
    pub(super) warnings: Vec<String>,
}

impl Report {
    /// Whether every rule that was switched on ran, and none found an error.
    pub fn passed(&self) -> bool {
        self.not_run.is_empty() && self.counts().all(|(rule, count)| count == 0 || !rule.is_error())
    }

    /// The layers that were checked.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The number of distinct positions.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The number of distinct edges, whatever their direction.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// The number of zero-length edges that were dropped.
    pub fn zero_length_edges(&self) -> usize {
        self.zero_length_edges
    }

    /// If [`Rule::NearMiss`] ran, the number of vertices that lie exactly inside an edge.
    pub fn contacts(&self) -> Option<usize> {
        self.contacts
    }

    /// The least positive distance from a vertex to an edge or lone point, if there is one.
    pub fn minimum_clearance(&self) -> Option<&Measurement> {
        self.minimum_clearance.as_ref()
    }

    /// If [`Rule::Unreachable`] ran, the start and every goal's widest radius.
    pub fn reach(&self) -> Option<&Reach> {
        self.reach.as_ref()
    }

    /// The true number of findings of each rule that ran.
    pub fn counts(&self) -> impl Iterator<Item = (Rule, u64)> {
        self.counts.iter().map(|(&rule, &count)| (rule, count))
    }

    /// The findings, worst first: errors before warnings, then by distance over threshold.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The rules that were switched on but need a plane, if the level is 3D.
    pub fn not_run(&self) -> &[Rule] {
        &self.not_run
    }

    /// Doubts about the level as a whole, in words.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
