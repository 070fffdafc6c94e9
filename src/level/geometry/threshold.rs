//! Exact comparisons of distances with a threshold.

use core::cmp::Ordering;

use crate::exact::pair_distance_squared;
use crate::index::SearchRadius;
use crate::level::Length;
use crate::number::{Dyadic, Fraction, Number, Ratio, certain};
use crate::plane::{RationalPoint, RationalSegment, Separation};
use crate::predicate::{Radius, compare_pair_radius};
use crate::rounded::pair_distance_f64;
use crate::{Grid, Scalar, Segment};

/// A [`Length`] in the units of a scene's coordinates.
pub(crate) struct Threshold {
    pub rounded: f64,
    /// Its square, if `rounded` isn't exact.
    squared: Option<Fraction<Dyadic>>,
}

impl Threshold {
    /// It must be finite, and not negative.
    pub fn exactly(length: f64) -> Self {
        Self { rounded: length, squared: None }
    }

    pub fn new(length: &Length, grid: Option<Grid>) -> Self {
        grid.map_or(Self::exactly(length.value()), |_| Self::of_fraction(in_scene(length, grid)))
    }

    /// It mustn't be negative.
    pub fn of_fraction(length: Ratio) -> Self {
        let steps = length.into_fraction();
        let rounded: f64 = steps.rounded();
        let is_exact =
            rounded.is_finite() && certain(steps.compare(&Fraction::whole(Dyadic::of(rounded)))).is_eq();
        let squared =
            Fraction { numerator: steps.numerator.squared(), denominator: steps.denominator.squared() };
        Self { rounded, squared: (!is_exact).then_some(squared) }
    }

    pub fn search_radius(&self) -> SearchRadius {
        SearchRadius::covering(self.rounded)
    }
}

/// A length in the units of a scene's coordinates.
pub(crate) fn in_scene(length: &Length, grid: Option<Grid>) -> Ratio {
    let Some(grid) = grid else { return Ratio::of(length.value()) };
    let Fraction { numerator, denominator } = length.decimal.clone();
    Ratio::of_fraction(Fraction { numerator: numerator.times(&Dyadic::integer(grid.scale())), denominator })
}

/// The radius of the agent that walks a level, if the rules give one.
pub(crate) struct AgentRadius(pub Option<Threshold>);

impl AgentRadius {
    pub fn new(length: Option<&Length>, grid: Option<Grid>) -> Self {
        Self(length.map(|length| Threshold::new(length, grid)))
    }

    pub fn rounded(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |radius| radius.rounded)
    }

    /// Whether a positive room is enough.
    pub fn fits(&self, room: Separation) -> bool {
        self.0.as_ref().is_none_or(|radius| !is_below(room, radius))
    }
}

/// Whether the distance between two segments is strictly below the limit.
pub(crate) fn closer_than<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    limit: &Threshold,
) -> bool {
    compare_with(first, second, limit).is_lt()
}

/// Compares the distance between two segments with the limit.
pub(crate) fn compare_with<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    limit: &Threshold,
) -> Ordering {
    let Some(squared) = &limit.squared else {
        return compare_pair_radius(first, second, Radius::of(limit.rounded));
    };
    // Rounding is monotonic, so only equal roundings need the fractions.
    let order = pair_distance_f64(first, second).total_cmp(&limit.rounded);
    order.then_with(|| certain(pair_distance_squared(first, second).compare(squared)))
}

/// [`closer_than`], for a separation.
pub(crate) fn is_below(separation: Separation, limit: &Threshold) -> bool {
    compare_separation(separation, limit).is_lt()
}

pub(crate) fn compare_separation(separation: Separation, limit: &Threshold) -> Ordering {
    let Some(squared) = &limit.squared else { return separation.compare_with(limit.rounded) };
    separation
        .rounded()
        .total_cmp(&limit.rounded)
        .then_with(|| certain(separation.exact_squared().compare(squared)))
}

/// [`closer_than`], for a point and a segment.
pub(crate) fn is_closer_to(point: &RationalPoint, segment: RationalSegment, limit: &Threshold) -> bool {
    match (point.plain(), segment.plain()) {
        (Some(p), Some(segment)) => closer_than(Segment::point(p), segment, limit),
        _ => is_below(segment.separation(point), limit),
    }
}
