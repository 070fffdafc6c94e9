//! Findings in the compact form that rules emit, and their conversion for the report.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::unreached::Unreached;
use crate::Scalar;
use crate::exact::{ExactPair, closest_pair};
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::level::{Finding, Measurement, Rule, Rules};
use crate::plane::{RationalPoint, RationalSegment, Separation};
use crate::scalar::U;

pub(super) struct Violation {
    reason: Reason,
    /// The distance over the threshold, for ordering.
    share: f64,
    pieces: [Piece; 2],
    /// What is measured, if not the pieces themselves.
    segments: Option<Box<[[RationalPoint; 2]; 2]>>,
    unreached: Option<Box<Unreached>>,
}

impl Violation {
    pub fn new(reason: Reason, share: f64, pieces: [Piece; 2]) -> Self {
        Self { reason, share, pieces, segments: None, unreached: None }
    }

    pub fn between(reason: Reason, share: f64, [first, second]: [Site; 2]) -> Self {
        let segments = Some(Box::new([first.ends, second.ends]));
        Self { segments, ..Self::new(reason, share, [first.piece, second.piece]) }
    }

    pub fn with_unreached(self, unreached: Unreached) -> Self {
        Self { unreached: Some(Box::new(unreached)), ..self }
    }

    fn measure<T: Scalar, const D: usize>(&self, scene: &Scene<T, D>, offset: [f64; 3]) -> Measurement {
        let Some([first, second]) = self.segments.as_deref() else {
            return measure(scene, self.pieces, offset);
        };
        let points = RationalSegment::new(&first[0], &first[1])
            .closest_pair(RationalSegment::new(&second[0], &second[1]));
        let distance = match &self.unreached {
            Some(unreached) => unreached.widest_radius,
            None => scene.length_in_world(Separation::between(&points[0], &points[1]).exact_squared()),
        };
        Measurement {
            distance,
            places: [0, 1].map(|i| scene.place(self.pieces[i], points[i].coordinates(), offset)),
        }
    }

    pub fn rule(&self) -> Rule {
        self.reason.rule()
    }

    fn order(&self, other: &Self) -> Ordering {
        let rest = |violation: &Self| {
            (violation.rule(), violation.pieces, violation.unreached.as_ref().map(|unreached| unreached.goal))
        };
        other
            .rule()
            .is_error()
            .cmp(&self.rule().is_error())
            .then(self.share.total_cmp(&other.share))
            .then(rest(self).cmp(&rest(other)))
    }
}

/// What makes a violation the same one after the level has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ViolationKey {
    /// An agent or a goal.
    Agent(ShapeId),
    /// Two edges or vertices, as sorted pairs of vertices, in sorted order.
    Between([[VertexId; 2]; 2]),
}

impl ViolationKey {
    pub fn between(first: [VertexId; 2], second: [VertexId; 2]) -> Self {
        let [first, second] = [first, second].map(|[a, b]| [a.min(b), a.max(b)]);
        Self::Between([first.min(second), first.max(second)])
    }

    pub fn renumbered(self, vertex: impl Fn(VertexId) -> VertexId) -> Self {
        match self {
            Self::Agent(_) => self,
            Self::Between([first, second]) => Self::between(first.map(&vertex), second.map(&vertex)),
        }
    }
}

/// Takes a violation, with every key that it answers to.
pub(super) type Emit<'a> = &'a mut dyn FnMut(Violation, &[ViolationKey]);

/// Picks the pairs of walls that a gap answers to, beside the pair at its narrowest place.
pub(super) type KeyFilter<'a> = Option<&'a dyn Fn(ViolationKey) -> bool>;

/// Counts every violation and keeps the worst, in bounded memory.
pub(super) struct Worst {
    pub counts: BTreeMap<Rule, u64>,
    kept: Vec<Violation>,
    limit: usize,
}

impl Worst {
    pub fn new(rules: &Rules) -> Self {
        Self { counts: BTreeMap::new(), kept: Vec::new(), limit: rules.max_findings.unwrap_or(usize::MAX) }
    }

    pub fn add(&mut self, violation: Violation) {
        *self.counts.entry(violation.rule()).or_default() += 1;
        self.kept.push(violation);
        if self.kept.len() > self.limit.saturating_mul(2) {
            self.kept.select_nth_unstable_by(self.limit, Violation::order);
            self.kept.truncate(self.limit);
        }
    }

    /// The worst violations as findings. `offset` is how far the scene was moved from the level.
    pub fn findings<T: Scalar, const D: usize>(
        &mut self,
        scene: &Scene<T, D>,
        rules: &Rules,
        offset: [f64; 3],
    ) -> Vec<Finding> {
        self.kept.sort_unstable_by(Violation::order);
        self.kept.truncate(self.limit);
        let finding = |violation: &Violation| {
            let measurement = violation.measure(scene, offset);
            let threshold = rules.threshold(violation.rule()).map(|length| length.value());
            // Reading decimals moves each of two points by up to √3·u of its largest coordinate,
            // and the threshold by u of itself. Rounding the distance adds as much again.
            let ends = violation.pieces.iter().flat_map(|piece| piece.ends).flat_map(|v| scene.original(v));
            let largest = ends.fold(0.0, |largest, x| x.abs().max(largest));
            let is_close = |limit: f64| limit - measurement.distance <= 4.0 * U * largest + 2.0 * U * limit;
            let within_rounding =
                scene.grid.is_none() && measurement.distance > 0.0 && threshold.is_some_and(is_close);
            let message = match &violation.unreached {
                Some(unreached) => {
                    unreached.message(scene.store, violation.reason, threshold, &measurement.places)
                }
                None => violation.reason.text().into(),
            };
            Finding {
                rule: violation.rule(),
                reason: violation.reason,
                measurement,
                threshold,
                message,
                within_rounding,
            }
        };
        self.kept.iter().map(finding).collect()
    }
}

impl Finding {
    /// The same finding, as one that only appears once the level is stored.
    pub(super) fn once_stored(self) -> Self {
        if self.rule == Rule::Survival {
            return self;
        }
        let message: String = format!("once stored, a new {}: {}", self.rule, self.message);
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

/// The closest points of two pieces, in world units, moved back by `offset`.
pub(super) fn measure<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    pieces: [Piece; 2],
    offset: [f64; 3],
) -> Measurement {
    let ExactPair { points, distance_squared } =
        closest_pair(scene.segment(pieces[0]), scene.segment(pieces[1]));
    let places = [0, 1].map(|i| scene.place(pieces[i], points[i].clone(), offset));
    Measurement { distance: scene.length_in_world(distance_squared), places }
}
