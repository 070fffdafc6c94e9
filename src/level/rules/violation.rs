//! Findings in the compact form that rules emit, and their conversion for the report.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::cut_off::{CutOff, Narrowness, Pocket, Target};
use super::way::Way;
use super::wording::Wording;
use crate::exact::{ExactPair, closest_pair};
use crate::level::geometry::piece::{Piece, VertexId};
use crate::level::geometry::points::with_points;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::level::{Finding, Length, Measurement, Rule, Rules};
use crate::number::{Dyadic, Fraction, Long};
use crate::plane::{RationalPoint, RationalSegment, Separation};
use crate::scalar::U;
use crate::{Scalar, Segment};

pub(super) struct Violation {
    pub reason: Reason,
    /// The distance over the threshold, for ordering.
    share: f64,
    pieces: [Piece; 2],
    /// What is measured, if not the pieces themselves.
    segments: Option<Box<[[RationalPoint; 2]; 2]>>,
    pub cut_off: Option<Box<CutOff>>,
}

impl Violation {
    pub fn new(reason: Reason, share: f64, pieces: [Piece; 2]) -> Self {
        Self { reason, share, pieces, segments: None, cut_off: None }
    }

    pub fn between(reason: Reason, share: f64, [first, second]: [Site; 2]) -> Self {
        let segments = Some(Box::new([first.ends, second.ends]));
        Self { segments, ..Self::new(reason, share, [first.piece, second.piece]) }
    }

    /// A pocket that no agent can get into.
    pub fn sealed(pocket: Pocket, barrier: [Site; 2]) -> Self {
        let cut_off = CutOff {
            target: Target::Pocket(pocket),
            barrier: Some(barrier.clone()),
            repair: None,
            narrowness: None,
        };
        Self { cut_off: Some(Box::new(cut_off)), ..Self::between(Reason::Pocket, 0.0, barrier) }
    }

    /// A goal or pocket whose widest way won't do.
    pub fn too_narrow(scene: &Scene, reason: Reason, way: Way, radius: &AgentRadius, target: Target) -> Self {
        let share = way.radius().map_or(0.0, |exact| exact.rounded() / radius.rounded());
        let violation = Self::between(reason, share, way.gap.sites());
        let narrowness = Some(Narrowness::of(way, scene.grid));
        Self {
            cut_off: Some(Box::new(CutOff { target, barrier: None, repair: None, narrowness })),
            ..violation
        }
    }

    pub fn sealed_by(mut self, barrier: Option<[Site; 2]>) -> Self {
        if let Some(cut_off) = &mut self.cut_off {
            cut_off.barrier = barrier;
        }
        self
    }

    pub fn rule(&self) -> Rule {
        self.reason.rule()
    }

    /// The points that it is measured between, if it is about a goal or a pocket.
    pub fn points(&self) -> Option<[&RationalPoint; 2]> {
        self.cut_off.as_ref().and(self.segments.as_deref()).map(|[first, second]| [&first[0], &second[0]])
    }

    pub fn order(&self, other: &Self) -> Ordering {
        let area = |violation: &Self| violation.cut_off.as_ref()?.pocket().map(|pocket| pocket.area);
        let goal =
            |violation: &Self| violation.cut_off.as_ref()?.unreached().map(|lost| lost.goal.piece.shape);
        other
            .rule()
            .is_error()
            .cmp(&self.rule().is_error())
            .then(self.share.total_cmp(&other.share))
            .then(self.rule().cmp(&other.rule()))
            .then_with(|| area(other).unwrap_or(0.0).total_cmp(&area(self).unwrap_or(0.0)))
            .then_with(|| (self.pieces, goal(self)).cmp(&(other.pieces, goal(other))))
            .then_with(|| self.points().cmp(&other.points()))
    }

    /// `offset` is how far the scene was moved from the level.
    pub fn finding(&self, scene: &Scene, rules: &Rules, offset: [f64; 3]) -> Finding {
        let reason = self.reason;
        let rule = if reason == Reason::NarrowPocket { Rule::Unreachable } else { self.rule() };
        let threshold = rules.threshold(rule).map(Length::value);
        let obstruction = self.cut_off.as_ref().map(|cut_off| Box::new(cut_off.in_world(scene, offset)));
        let pocket = obstruction.as_ref().filter(|_| reason == Reason::Pocket);
        let measurement =
            pocket.and_then(|pocket| pocket.barrier.clone()).unwrap_or_else(|| self.measure(scene, offset));
        let message = match self.cut_off.as_ref().zip(obstruction.as_ref()) {
            Some((cut_off, obstruction)) => {
                Wording { scene, reason, radius: threshold, measurement: &measurement, obstruction }
                    .message(cut_off)
            }
            None => reason.text().into(),
        };
        let within_rounding = self.cut_off.as_ref().is_some_and(|cut_off| cut_off.repair.is_some())
            || threshold.is_some_and(|limit| self.is_within_rounding(scene, measurement.distance, limit));
        Finding {
            rule: self.rule(),
            reason,
            measurement,
            threshold,
            message,
            within_rounding,
            obstruction,
            advice: None,
        }
    }

    /// Reading decimals moves each of two points by up to √3·u of its largest coordinate, and the
    /// threshold by u of itself. Rounding the distance adds as much again.
    fn is_within_rounding(&self, scene: &Scene, distance: f64, limit: f64) -> bool {
        let ends = self.pieces.iter().flat_map(|piece| piece.ends).flat_map(|v| scene.original(v));
        let largest = ends.fold(0.0, |largest, x| x.abs().max(largest));
        scene.grid.is_none() && distance > 0.0 && limit - distance <= 4.0 * U * largest + 2.0 * U * limit
    }

    fn measure(&self, scene: &Scene, offset: [f64; 3]) -> Measurement {
        let Some([first, second]) = self.segments.as_deref() else {
            return measure(scene, self.pieces, offset);
        };
        let points = RationalSegment::new(&first[0], &first[1])
            .closest_pair(RationalSegment::new(&second[0], &second[1]));
        let distance = match self.cut_off.as_ref().and_then(|cut_off| cut_off.narrowness.as_ref()) {
            Some(narrowness) => narrowness.widest_radius,
            None => Separation::between(&points[0], &points[1]).in_world(scene.grid),
        };
        Measurement {
            distance,
            places: [0, 1].map(|i| scene.place(self.pieces[i], points[i].coordinates(), offset)),
        }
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

/// The closest points of two pieces, in world units, moved back by `offset`.
pub(super) fn measure(scene: &Scene, pieces: [Piece; 2], offset: [f64; 3]) -> Measurement {
    let (squared, [first, second]) =
        with_points!(scene, points => closest(points.segment(pieces[0]), points.segment(pieces[1])));
    let places = [scene.place(pieces[0], first, offset), scene.place(pieces[1], second, offset)];
    Measurement { distance: scene.length_in_world(squared), places }
}

type Exact = Fraction<Dyadic>;

/// The squared distance and the closest points.
fn closest<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> (Exact, [Vec<Exact>; 2]) {
    let ExactPair { points: [p, q], distance_squared } = closest_pair(first, second);
    let exact = |point: &[Fraction<Long>]| point.iter().map(Fraction::to_dyadic).collect();
    (distance_squared.to_dyadic(), [exact(&p), exact(&q)])
}
