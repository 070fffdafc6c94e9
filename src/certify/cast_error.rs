//! The error of a claimed time of impact: how far the disc then is from touching, or how deep it has been.

use alloc::vec::Vec;
use core::array::from_fn;

use super::answer::Answer;
use super::any_query::Pair;
use super::exact_error::{RootMiss, offset_from, squared_length};
use super::hazards::largest;
use super::interval::Interval;
use crate::exact::pair_distance_squared;
use crate::number::{Dyadic, Fraction, Number, certain, dot, vector};
use crate::rounded::{distance_f64, pair_distance_f64};
use crate::scalar::U;
use crate::{Segment, array};

/// Of a centre that is computed in floats, as a share of the largest coordinate M. On each axis the move is at most 2M and
/// is rounded twice, and the sum is at most M and is rounded once. The three axes together make that √3 times as much.
const CENTRE_ERROR: f64 = 9.0 * U;

/// The claim's time, or 1 for no hit.
fn time_of(claim: Answer) -> f64 {
    if let Answer::Number(t) = claim { t } else { 1.0 }
}

/// Holds the error of a finite claim. The wall comes first, and then the move.
pub(super) fn cast_interval([wall, path]: Pair<f64>, radius: f64, claim: Answer) -> Interval {
    let (Segment { a: p, b: q }, t) = (path, time_of(claim));
    let centre: [f64; 3] = array::from_fn(|i| p[i] + t * (q[i] - p[i]));
    if !((0.0..=1.0).contains(&t) && centre.iter().all(|x| x.is_finite())) {
        let bound = CastMiss::of([wall, path], radius, claim).bound();
        return Interval { low: 0.0, high: bound };
    }
    // A distance changes by no more than its points move.
    let slack = CENTRE_ERROR * largest(&[p, q]) + f64::MIN_POSITIVE;
    let around = |distance: f64| Interval {
        low: (distance.next_down() - slack).next_down(),
        high: (distance.next_up() + slack).next_up(),
    };
    let least = around(pair_distance_f64(Segment { a: p, b: centre }, wall));
    let depth = Interval { low: (radius - least.high).next_down(), high: (radius - least.low).next_up() };
    let gap = if claim == Answer::NoHit {
        Interval::ZERO
    } else {
        around(distance_f64(centre, wall)).gap(Interval::at(radius))
    };
    gap.max(depth)
}

/// The parts of the error, exactly. It is the greatest of them.
pub(super) struct CastMiss {
    /// The radius against the distance at t, and against the least distance until then if that is less.
    against_radius: Vec<RootMiss>,
    /// The square of how far a t below 0 or above 1 is from the move.
    overshoot: Fraction<Dyadic>,
    radius: f64,
}

impl CastMiss {
    pub fn of([wall, path]: Pair<f64>, radius: f64, claim: Answer) -> Self {
        let (t, pq) = (time_of(claim), vector::<Dyadic, _, 3>(path.a, path.b));
        let within = t.clamp(0.0, 1.0);
        let centre = from_fn(|i| Dyadic::of(path.a[i]).plus(&Dyadic::of(within).times(&pq[i])));
        let (offset, claimed) = (offset_from(&centre, wall), Dyadic::of(radius).squared());
        let mut distances = Vec::from_iter((claim != Answer::NoHit).then(|| squared_length(&offset)));
        // Distance is convex, so a disc that isn't still closing in has been as near as it gets.
        if claim == Answer::NoHit || certain(dot(&offset.0, &pq).sign()).is_ge() {
            let least = pair_distance_squared(path, wall);
            distances
                .extend(certain(least.compare(&Fraction::whole(claimed.clone()))).is_lt().then_some(least));
        }
        Self {
            against_radius: distances
                .into_iter()
                .map(|truth| RootMiss { claimed: claimed.clone(), truth })
                .collect(),
            overshoot: Fraction::whole(Dyadic::difference(t, within).squared().times(&dot(&pq, &pq))),
            radius,
        }
    }

    /// Whether the error is at most √`limit`.
    pub fn is_within(&self, limit: &Fraction<Dyadic>) -> bool {
        certain(self.overshoot.compare(limit)).is_le()
            && self.against_radius.iter().all(|miss| miss.is_within(limit))
    }

    /// An upper bound.
    pub fn bound(&self) -> f64 {
        let overshoot = match certain(self.overshoot.numerator.sign()).is_gt() {
            true => self.overshoot.rounded_root::<f64>().next_up(),
            false => 0.0,
        };
        let bound = |miss: &RootMiss| miss.bound([self.radius, miss.truth.rounded_root::<f64>().next_down()]);
        self.against_radius.iter().map(bound).fold(overshoot, f64::max)
    }
}
