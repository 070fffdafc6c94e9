//! What a check found.

pub mod counts;
pub mod door;
pub mod finding;
pub mod place;
pub mod reach;
pub mod route;
pub mod verdict;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use counts::Counts;

use crate::level::model::store::{LayerId, Store};
use crate::level::settings::layer_roles::LayerUse;
use crate::level::{Door, Doubt, Finding, LevelVerdict, Measurement, Reach, Role, Rule};

/// A layer that was checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub(crate) name: String,
    pub(crate) role: Option<Role>,
    pub(crate) shapes: usize,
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
    pub(crate) layers: Vec<Layer>,
    /// Of every layer of the level, for pictures.
    pub(crate) layer_uses: Vec<LayerUse>,
    pub(crate) vertices: usize,
    pub(crate) edges: usize,
    pub(crate) zero_length_edges: usize,
    pub(crate) contacts: Option<usize>,
    pub(crate) minimum_clearance: Option<Measurement>,
    pub(crate) reach: Option<Reach>,
    pub(crate) doors: Vec<Door>,
    pub(crate) open_doors: Vec<LayerId>,
    pub(crate) regions: Option<usize>,
    /// The outlines of each pocket, in world units.
    pub(crate) pockets: Vec<Vec<Vec<[f64; 2]>>>,
    pub(crate) welded: Option<usize>,
    pub(crate) counts: Counts,
    pub(crate) findings: Vec<Finding>,
    pub(crate) accepted: Vec<Finding>,
    /// How many findings of the baseline are still in their places, but are worse or have another cause.
    pub(crate) changed_findings: usize,
    pub(crate) not_run: Vec<Rule>,
    pub(crate) warnings: Vec<String>,
    pub(crate) doubts: Vec<Doubt>,
    /// The layers that a doubt of the kind `unnamed` is about, if the level would fail with them solid.
    pub(crate) assumed_open: Vec<String>,
    /// Whether it fails for a warning.
    pub(crate) is_denied: bool,
    pub(crate) shaped: Shaped,
}

/// The level as the rules shaped it, if they did and it may be drawn. It follows from the rest of a report.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shaped(#[cfg_attr(not(feature = "draw"), expect(dead_code))] pub Option<Box<Store>>);

impl PartialEq for Shaped {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Report {
    /// Whether the level passed, failed or is undecided.
    pub fn verdict(&self) -> LevelVerdict {
        if self.is_denied || self.counts().any(|(rule, count)| count > 0 && rule.is_error()) {
            LevelVerdict::Failed
        } else if self.doubts.iter().all(Doubt::is_allowed) {
            LevelVerdict::Passed
        } else {
            LevelVerdict::Undecided
        }
    }

    /// Whether the [verdict](Self::verdict) is a pass.
    pub fn passed(&self) -> bool {
        self.verdict() == LevelVerdict::Passed
    }

    /// What a pass would rest on. They are sought only if no rule found an error.
    ///
    /// ```
    /// use segdist::level::{DoubtKind, Level, LevelVerdict, Rules};
    ///
    /// let rules = Rules::default().with_start("S").with_goal("E");
    /// let report = Level::from_tiles(&[b"S.~E#".map(char::from)], 1.0, &rules)?.check(&rules)?;
    /// assert_eq!((report.verdict(), report.doubts()[0].kind()), (LevelVerdict::Undecided, DoubtKind::Unnamed));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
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

    /// The [doors](super::Rules::with_door) of the rules, in their order.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// If [`Rule::Pocket`] ran, the number of regions: the connected parts of open space, once walls
    /// and points of contact are taken out.
    pub fn regions(&self) -> Option<usize> {
        self.regions
    }

    /// If the level was [welded](super::Rules::with_weld), how many vertices moved, plus how many
    /// times an edge was bent through one.
    pub fn welded(&self) -> Option<usize> {
        self.welded
    }

    /// The true number of findings of each rule that ran.
    pub fn counts(&self) -> impl Iterator<Item = (Rule, u64)> {
        self.counts.iter()
    }

    /// The counts in words.
    #[cfg(feature = "draw")]
    pub(crate) fn totals(&self) -> String {
        let counts: Vec<String> = self.counts().map(|(rule, count)| format!("{count} {rule}")).collect();
        match self.accepted.len() {
            _ if counts.is_empty() => "no rule was run".into(),
            0 => format!("findings: {}", counts.join(", ")),
            accepted => format!("findings: {}; {accepted} more accepted by the baseline", counts.join(", ")),
        }
    }

    /// The findings, worst first: errors before warnings, then by distance over threshold.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings that a baseline accepted. They are not among the others or the counts, and fail nothing.
    pub fn accepted(&self) -> &[Finding] {
        &self.accepted
    }

    /// The rules that were switched on but need a plane, if the level is 3D.
    pub fn not_run(&self) -> &[Rule] {
        &self.not_run
    }

    /// What is odd about the level as a whole, in words. One that could hide a failure is also a [doubt](Self::doubts).
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
