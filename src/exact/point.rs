//! The projection of a point onto a segment, exactly.

use num_rational::BigRational;

use super::formula;
use crate::compiled::compiled;
use crate::number::{Dyadic, Fraction, decide};
use crate::segment::{require_finite_query, widened};
use crate::{Error, Region, Scalar, Segment};

/// Where a point projects onto a segment, exactly. Fractions are reduced when you ask for them.
#[derive(Clone, Debug)]
pub struct Projection<const D: usize> {
    region: Region,
    pub(crate) t: Fraction<Dyadic>,
    pub(crate) closest: [Fraction<Dyadic>; D],
    pub(crate) distance_squared: Fraction<Dyadic>,
}

impl<const D: usize> Projection<D> {
    pub(crate) fn of<T: Scalar>(p: [T; D], segment: Segment<T, D>) -> Self {
        let region = region(p, segment);
        let t = formula::parameter_in(p, segment, region);
        let closest = formula::point_at(segment, &t);
        Self { region, t, closest, distance_squared: formula::distance_squared_in(p, segment, region) }
    }

    /// The part of the segment that is nearest.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The position of the closest point along the segment, clamped to [0, 1].
    pub fn t(&self) -> BigRational {
        self.t.reduced()
    }

    /// The point of the segment that is nearest.
    pub fn closest(&self) -> [BigRational; D] {
        self.closest.each_ref().map(Fraction::reduced)
    }

    /// The square of the distance.
    pub fn distance_squared(&self) -> BigRational {
        self.distance_squared.reduced()
    }
}

/// Projects a point onto a segment, exactly.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, exact};
///
/// let truth = exact::project([1, 0], Segment::new([0, 0], [3, 3]))?;
/// assert_eq!(truth.t().to_string(), "1/6");
/// assert_eq!(truth.distance_squared().to_string(), "1/2");
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn project<T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
) -> Result<Projection<D>, Error> {
    let entry = compiled!(
        [T: Scalar, D] project_array,
        fn([T; D], Segment<T, D>) -> Result<Projection<D>, Error>
    );
    entry(p.into(), segment)
}

fn project_array<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
) -> Result<Projection<D>, Error> {
    require_finite_query(&p, &segment)?;
    Ok(Projection::of(widened(p), segment.widened()))
}

/// The region of a finite query.
#[inline]
pub(crate) fn region<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Region {
    decide!(N => formula::region::<N, T, D>(p, segment))
}

/// The squared distance of a finite query.
pub(crate) fn distance_squared<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
) -> Fraction<Dyadic> {
    formula::distance_squared_in(p, segment, region(p, segment))
}
