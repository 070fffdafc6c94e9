//! The textbook algorithm, faults included.
//!
//! 1. If A equals B, return |P − A|, to avoid dividing by zero.
//! 2. t = (AP · AB) / |AB|². The projection needs no square root.
//! 3. If t is in [0, 1], measure to A + t·AB. Otherwise measure to the nearer end.
//!
//! This is what games run, and what [`certify`](crate::certify()) judges. It overflows, underflows
//! and cancels without saying so. Sums run x, y, z, with no fused multiply-add.
//!
//! Integers are cast to `f64`. The `_as` functions cast to the float type that you pick.

use crate::array::{Mapped, from_fn};
use crate::segment::{Deferred, Offset, is_finite_query, require_finite_query};
use crate::{Error, Float, Projection, Region, Scalar, Segment};

/// What the three steps arrive at.
pub(crate) struct Steps<F, const D: usize> {
    region: Region,
    t: F,
    pub closest: [F; D],
    pub distance_squared: F,
}

#[inline(always)]
pub(crate) fn steps<F: Float, const D: usize>(p: [F; D], a: [F; D], b: [F; D]) -> Steps<F, D> {
    let (zero, one) = (F::of_f64(0.0), F::of_f64(1.0));
    let measure_to = |closest: [F; D], region: Region, t: F| {
        let offset = sub(p, closest);
        Steps { region, t, closest, distance_squared: dot(offset, offset) }
    };

    // Step 1. Only equality is tested, so |AB|² may still underflow to 0.
    if a == b {
        return measure_to(a, Region::Degenerate, zero);
    }

    // Step 2.
    let ab = sub(b, a);
    let t = dot(sub(p, a), ab) / dot(ab, ab);

    // Step 3. A NaN t fails the test and takes the nearer end.
    if t >= zero && t <= one {
        let region = match t {
            t if t == zero => Region::Start,
            t if t == one => Region::End,
            _ => Region::Interior,
        };
        return measure_to(from_fn(|i| a[i] + t * ab[i]), region, t);
    }
    let (start, end) = (measure_to(a, Region::Start, zero), measure_to(b, Region::End, one));
    if end.distance_squared < start.distance_squared { end } else { start }
}

#[inline(always)]
pub(crate) fn sub<F: Float, const D: usize>(x: [F; D], y: [F; D]) -> [F; D] {
    from_fn(|i| x[i] - y[i])
}

#[inline(always)]
pub(crate) fn dot<F: Float, const D: usize>(x: [F; D], y: [F; D]) -> F {
    (1..D).fold(x[0] * y[0], |sum, i| sum + x[i] * y[i])
}

#[inline(always)]
fn cast_and_run<F: Float, T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Steps<F, D> {
    steps(p.mapped(T::cast_to), segment.a.mapped(T::cast_to), segment.b.mapped(T::cast_to))
}

/// The textbook distance. NaN if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, float};
///
/// assert_eq!(float::distance([1.0, 2.0], Segment::new([0.0, 0.0], [4.0, 0.0])), 2.0);
/// // The square of 1e200 overflows.
/// assert_eq!(float::distance([0.0, 1e200], Segment::new([0.0, 0.0], [4.0, 0.0])), f64::INFINITY);
/// ```
#[inline(always)]
pub fn distance<T: Scalar, const D: usize>(p: impl Into<[T; D]>, segment: Segment<T, D>) -> T::Float {
    distance_as(p, segment)
}

/// [`distance`], with every coordinate cast to `F` first.
///
/// ```
/// use segdist::{Segment, float};
///
/// let d: f32 = float::distance_as([16_777_217, 0], Segment::new([16_777_216, 0], [0, 0]));
/// assert_eq!(d, 0.0); // the true distance is 1
/// ```
#[inline(always)]
pub fn distance_as<F: Float, T: Scalar, const D: usize>(p: impl Into<[T; D]>, segment: Segment<T, D>) -> F {
    distance_squared_as::<F, T, D>(p, segment).square_root()
}

/// The textbook squared distance. NaN if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, float};
///
/// assert_eq!(float::distance_squared([1, 2], Segment::new([0, 0], [4, 0])), 4.0);
/// ```
#[inline(always)]
pub fn distance_squared<T: Scalar, const D: usize>(p: impl Into<[T; D]>, segment: Segment<T, D>) -> T::Float {
    distance_squared_as(p, segment)
}

/// [`distance_squared`], with every coordinate cast to `F` first.
#[inline(always)]
pub fn distance_squared_as<F: Float, T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
) -> F {
    let p = p.into();
    let squared = cast_and_run(p, segment).distance_squared;
    if is_finite_query(&p, &segment) { squared } else { F::of_f64(f64::NAN) }
}

/// The textbook projection.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, float};
///
/// assert_eq!(float::project([1.0, 2.0], Segment::new([0.0, 0.0], [4.0, 0.0]))?.t(), 0.25);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn project<T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
) -> Result<Projection<T::Float, D>, Error> {
    project_as(p, segment)
}

/// [`project`], with every coordinate cast to `F` first.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
pub fn project_as<F: Float, T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
) -> Result<Projection<F, D>, Error> {
    let p = p.into();
    require_finite_query(&p, &segment)?;
    let Steps { region, t, closest, distance_squared } = cast_and_run::<F, T, D>(p, segment);
    let offset = Deferred(Offset::Known(sub(p.mapped(T::cast_to), closest)));
    Ok(Projection { region, t, closest, distance: distance_squared.square_root(), offset })
}
