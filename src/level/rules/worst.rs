//! Keeps the worst violations, and lists them as findings.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::acceptance::Acceptance;
use super::cut_off::{CutOff, Target};
use super::violation::Violation;
use crate::level::geometry::scene::Scene;
use crate::level::report::counts::Counts;
use crate::level::report::finding::Reason;
use crate::level::settings::procedure::Procedure;
use crate::level::{Finding, Rule, Rules};
use crate::plane::RationalPoint;

/// Many goals may lie behind the same many chokepoints. Once findings have listed this many, the later ones list none.
const MAX_CHOKEPOINTS: usize = 100_000;

/// Counts every violation and keeps the worst, in bounded memory.
pub(super) struct Worst<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules,
    /// Present if the scene is a stored copy: how far it was moved from the level.
    offset: Option<[f64; 3]>,
    pub acceptance: &'a mut Acceptance,
    /// Whether it has seen no violation, not even one that was accepted.
    pub is_empty: bool,
    pub counts: Counts,
    kept: Vec<Violation>,
    limit: usize,
    /// Present if goals are grouped. Each is the first of those that one thing cuts off.
    groups: Option<BTreeMap<Obstacle, Violation>>,
}

/// A bottleneck, a barrier or a start that is stuck.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Obstacle {
    reason: Reason,
    points: [RationalPoint; 2],
    /// Present if a weld opens it, with the bits of any crack's point.
    crack: Option<Vec<u64>>,
}

impl Obstacle {
    /// None unless other goals can share it.
    fn of(violation: &Violation) -> Option<Self> {
        let reason = violation.reason;
        let is_own = matches!(reason, Reason::GoalTooTight | Reason::GoalShut | Reason::GoalOnWall)
            || violation.rule() == Rule::Pocket;
        let CutOff { barrier, repair, .. } = violation.cut_off.as_deref().filter(|_| !is_own)?;
        let barrier = barrier.as_ref().map(|sites| sites.each_ref().map(|site| &site.ends[0]));
        let crack = repair.as_ref().map(|repair| {
            repair.crack.iter().flat_map(|[place, _]| place.point()).map(|x| x.to_bits()).collect()
        });
        Some(Self { reason, points: barrier.or(violation.points())?.map(Clone::clone), crack })
    }
}

impl<'a> Worst<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        offset: Option<[f64; 3]>,
        rules: &'a Rules,
        procedure: &Procedure,
        acceptance: &'a mut Acceptance,
    ) -> Self {
        Self {
            scene,
            rules,
            offset,
            acceptance,
            is_empty: true,
            counts: Counts::default(),
            kept: Vec::new(),
            limit: rules.max_findings.unwrap_or(usize::MAX),
            groups: procedure.groups_goals.then(BTreeMap::new),
        }
    }

    pub fn add(&mut self, violation: Violation) {
        self.is_empty = false;
        let Self { scene, rules, offset, .. } = *self;
        if self.acceptance.accepts(|| to_finding(&violation, scene, rules, offset, false)) {
            return;
        }
        self.counts.add(violation.rule(), 1);
        match self.groups.as_mut().and_then(|groups| Some(groups.entry(Obstacle::of(&violation)?))) {
            Some(Entry::Vacant(group)) => _ = group.insert(violation),
            Some(Entry::Occupied(group)) => join(group.into_mut(), &violation),
            None => self.kept.push(violation),
        }
        if self.kept.len() > self.limit.saturating_mul(2) {
            self.kept.select_nth_unstable_by(self.limit, Violation::order);
            self.kept.truncate(self.limit);
        }
    }

    pub fn findings(mut self) -> Vec<Finding> {
        self.kept.extend(self.groups.take().into_iter().flat_map(BTreeMap::into_values));
        self.kept.sort_unstable_by(Violation::order);
        self.kept.truncate(self.limit);
        let mut chokepoints = 0;
        let finding = |violation| {
            let finding =
                to_finding(violation, self.scene, self.rules, self.offset, chokepoints < MAX_CHOKEPOINTS);
            chokepoints += finding.chokepoints().len();
            finding
        };
        self.kept.iter().map(finding).collect()
    }
}

fn to_finding(
    violation: &Violation,
    scene: &Scene,
    rules: &Rules,
    offset: Option<[f64; 3]>,
    has_chokepoints: bool,
) -> Finding {
    let mut finding = violation.finding(scene, rules, offset.unwrap_or_default());
    if let Some((cut_off, obstruction)) = violation.cut_off.as_ref().zip(finding.obstruction.as_mut())
        && has_chokepoints
    {
        obstruction.chokepoints = cut_off.chokepoints(scene, offset.unwrap_or_default());
    }
    if offset.is_some() { finding.once_stored() } else { finding }
}

fn join(first: &mut Violation, other: &Violation) {
    if let Some(CutOff { target: Target::Goal(group), .. }) = first.cut_off.as_deref_mut() {
        let unreached = other.cut_off.as_ref().and_then(|cut_off| cut_off.unreached());
        group.others.extend(unreached.map(|unreached| unreached.goal.piece.shape));
    }
}

impl Finding {
    /// The same finding, as one that only appears once the level is stored.
    fn once_stored(self) -> Self {
        if self.rule == Rule::Survival {
            return self;
        }
        let message = format!("once stored, a new {}: {}", self.rule, self.message);
        Self { rule: Rule::Survival, message, within_rounding: false, ..self }
    }

    pub(super) fn order(&self, other: &Self) -> Ordering {
        let share = |finding: &Self| match finding.threshold {
            Some(limit) if limit > 0.0 => finding.measurement.distance / limit,
            _ => 0.0,
        };
        other.rule.is_error().cmp(&self.rule.is_error()).then(share(self).total_cmp(&share(other)))
    }
}
