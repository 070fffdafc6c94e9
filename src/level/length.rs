//! Thresholds, and exact comparisons of distances with them.

use alloc::format;
use core::str::FromStr;

use num_bigint::BigInt;

use crate::exact::pair_distance_squared;
use crate::index::Reach;
use crate::number::{Dyadic, Fraction, Number, certain};
use crate::plane::{Gauge, Span, Spot};
use crate::predicate::{Radius, compare_pair_radius};
use crate::rounded::pair_distance_f64;
use crate::{Error, Grid, Scalar, Segment};

/// A threshold in world units, which remembers its decimal text.
///
/// Without a grid it stands for the nearest `f64`, as the coordinates do. With one, it stands for
/// the decimal itself: `0.3` at scale 1000 is exactly 300.
///
/// ```
/// use segdist::level::Length;
///
/// assert_eq!("0.3".parse::<Length>()?.value(), Length::new(0.3)?.value());
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Length {
    value: f64,
    decimal: Fraction<Dyadic>,
}

impl Length {
    /// The shortest decimal that rounds to `value`.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if it is negative, NaN or infinite.
    pub fn new(value: f64) -> Result<Self, Error> {
        format!("{:e}", value + 0.0).parse()
    }

    /// The nearest `f64`.
    pub fn value(&self) -> f64 {
        self.value
    }
}

impl FromStr for Length {
    type Err = Error;

    /// Reads a non-negative decimal such as `0.05` or `1e-3`, within the range of `f64`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let value = text.parse::<f64>().ok().filter(|x| x.is_finite() && *x >= 0.0)?.abs();
            let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
            let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
            let digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
            if value == 0.0 {
                return (digits == BigInt::ZERO)
                    .then(|| Self { value, decimal: Fraction::whole(Dyadic::of(0)) });
            }
            let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
            let power = |exponent: i32| BigInt::from(10).pow(exponent.max(0).unsigned_abs());
            let numerator = Dyadic::integer(digits * power(exponent));
            let denominator = Dyadic::integer(power(-exponent));
            Some(Self { value, decimal: Fraction { numerator, denominator } })
        };
        read().ok_or_else(|| {
            Error::invalid(format!("{text:?} is not a length; write a decimal of 0 or more, such as 0.05"))
        })
    }
}

/// A [`Length`] in the units of a scene's coordinates.
pub(super) struct Limit {
    pub rounded: f64,
    /// Its square, if `rounded` isn't exact.
    squared: Option<Fraction<Dyadic>>,
}

impl Limit {
    pub fn new(length: &Length, grid: Option<Grid>) -> Self {
        let Some(grid) = grid else {
            return Self { rounded: length.value, squared: None };
        };
        let Fraction { numerator, denominator } = length.decimal.clone();
        let steps = Fraction { numerator: numerator.times(&Dyadic::integer(grid.scale())), denominator };
        let rounded: f64 = steps.rounded();
        let is_exact =
            rounded.is_finite() && certain(steps.compare(&Fraction::whole(Dyadic::of(rounded)))).is_eq();
        let squared =
            Fraction { numerator: steps.numerator.squared(), denominator: steps.denominator.squared() };
        Self { rounded, squared: (!is_exact).then_some(squared) }
    }

    pub fn reach(&self) -> Reach {
        Reach::covering(self.rounded)
    }
}

/// Whether the distance between two segments is strictly below the limit.
pub(super) fn closer_than<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    limit: &Limit,
) -> bool {
    let Some(squared) = &limit.squared else {
        return compare_pair_radius(first, second, Radius::of(limit.rounded)).is_lt();
    };
    // Rounding is monotonic, so only equal roundings need the fractions.
    let order = pair_distance_f64(first, second).total_cmp(&limit.rounded);
    order.then_with(|| certain(pair_distance_squared(first, second).compare(squared))).is_lt()
}

/// [`closer_than`], for a gauge.
pub(super) fn is_below(gauge: Gauge, limit: &Limit) -> bool {
    let Some(squared) = &limit.squared else { return gauge.compare_with(limit.rounded).is_lt() };
    gauge
        .rounded()
        .total_cmp(&limit.rounded)
        .then_with(|| certain(gauge.exact_squared().compare(squared)))
        .is_lt()
}

/// [`closer_than`], for a spot and a span.
pub(super) fn is_closer_to(spot: &Spot, span: Span, limit: &Limit) -> bool {
    match (spot.plain(), span.plain()) {
        (Some(p), Some(segment)) => closer_than(Segment::point(p), segment, limit),
        _ => is_below(span.gauge(spot), limit),
    }
}
