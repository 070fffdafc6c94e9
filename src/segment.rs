//! Segments, and the parts of a segment that a point can be nearest to.

use core::fmt;

use crate::array::Mapped;
use crate::scalar::Repr;
use crate::words::named_enum;
use crate::{Error, Scalar};

/// The closed line segment from `a` to `b`, in 2 or 3 dimensions. The ends may coincide.
///
/// A pair of points converts to one. With the `serde` feature it is stored as `{"a": [0, 0], "b": [4, 3]}`.
///
/// ```
/// use segdist::Segment;
///
/// assert_eq!(Segment::from(([0, 0], [4, 3])), Segment::from([(0, 0), (4, 3)]));
/// ```
///
/// Any other dimension fails to compile:
///
/// ```compile_fail
/// segdist::distance([0.0; 4], segdist::Segment { a: [0.0; 4], b: [1.0; 4] });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(serialize = "[T; D]: serde::Serialize", deserialize = "[T; D]: serde::Deserialize<'de>"))
)]
pub struct Segment<T, const D: usize> {
    /// The start, where t = 0.
    pub a: [T; D],
    /// The end, where t = 1.
    pub b: [T; D],
}

impl<T: Scalar, const D: usize> Segment<T, D> {
    /// Makes a segment from arrays, tuples, or any points that convert to arrays.
    ///
    /// ```
    /// let wall = segdist::Segment::new((0, 0), [4, 3]);
    /// assert_eq!(wall.b, [4, 3]);
    /// ```
    #[inline]
    pub fn new(a: impl Into<[T; D]>, b: impl Into<[T; D]>) -> Self {
        require_dimension::<D>();
        Self { a: a.into(), b: b.into() }
    }

    /// The zero-length segment at `p`, such as a post among walls.
    ///
    /// ```
    /// assert_eq!(segdist::distance([3, 4], segdist::Segment::point((0, 0))), 5.0);
    /// ```
    #[inline]
    pub fn point(p: impl Into<[T; D]>) -> Self {
        require_dimension::<D>();
        let p = p.into();
        Self { a: p, b: p }
    }

    /// Drops z, for 2D steps in code that is generic over the dimension.
    #[inline]
    pub(crate) fn planar(self) -> Segment<T, 2> {
        Segment { a: [self.a[0], self.a[1]], b: [self.b[0], self.b[1]] }
    }

    #[inline(always)]
    pub(crate) fn widened(self) -> Segment<T::Wide, D> {
        Segment { a: widened(self.a), b: widened(self.b) }
    }

    /// The same segment, unless the scalar is `i64`.
    #[inline(always)]
    pub(crate) fn in_doubles(self) -> Segment<f64, D> {
        Segment { a: self.a.mapped(T::as_f64), b: self.b.mapped(T::as_f64) }
    }

    /// Fails on the first NaN or infinite coordinate.
    #[inline]
    pub(crate) fn require_finite(&self) -> Result<(), Error> {
        require_finite(&self.a, "the segment's start")?;
        require_finite(&self.b, "the segment's end")
    }
}

impl<T: Scalar, P: Into<[T; D]>, const D: usize> From<(P, P)> for Segment<T, D> {
    fn from((a, b): (P, P)) -> Self {
        Self::new(a, b)
    }
}

impl<T: Scalar, P: Into<[T; D]>, const D: usize> From<[P; 2]> for Segment<T, D> {
    fn from([a, b]: [P; 2]) -> Self {
        Self::new(a, b)
    }
}

named_enum! {
    /// The part of a segment that is nearest to a point.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Region {
        /// The segment has zero length, and t is 0.
        Degenerate = "degenerate",
        /// t ≤ 0.
        Start = "start",
        /// 0 < t < 1.
        Interior = "interior",
        /// t ≥ 1.
        End = "end",
    }
}

/// Where a point projects onto a segment, in floats.
///
/// From [`project`](crate::project) each value is correctly rounded. From
/// [`float::project`](crate::float::project) each is whatever the textbook steps gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection<F, const D: usize> {
    pub(crate) region: Region,
    pub(crate) t: F,
    pub(crate) closest: [F; D],
    pub(crate) distance: F,
    pub(crate) offset: Deferred<Offset<F, D>>,
}

/// The offset of a projection, or P, A and B to find it from.
#[derive(Clone, Copy)]
pub(crate) enum Offset<F, const D: usize> {
    Known([F; D]),
    Of(KeptPoints<3, D>),
    /// In steps of a grid with this scale.
    OfSteps([[i64; D]; 3], u64),
}

/// What a result keeps, so that a rarer part of it costs nothing until it is asked for. It takes no part in
/// comparing or printing the result.
#[derive(Clone, Copy)]
pub(crate) struct Deferred<X>(pub X);

impl<X> PartialEq for Deferred<X> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<X> fmt::Debug for Deferred<X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The points of a query, whatever their scalar.
#[derive(Clone, Copy)]
pub(crate) enum KeptPoints<const N: usize, const D: usize> {
    Floats([[f64; D]; N]),
    Integers([[i64; D]; N]),
}

impl<const N: usize, const D: usize> KeptPoints<N, D> {
    #[inline(always)]
    pub fn of<T: Scalar>(points: [[T; D]; N]) -> Self {
        match T::DIGITS {
            ..=53 => Self::Floats(points.mapped(|point| point.mapped(T::as_f64))),
            _ => Self::Integers(points.mapped(|point| point.mapped(T::as_i64))),
        }
    }
}

/// Evaluates an expression on kept points, whatever their type.
macro_rules! with_kept {
    ($kept:expr, $points:pat => $body:expr) => {
        match $kept {
            $crate::segment::KeptPoints::Floats($points) => $body,
            $crate::segment::KeptPoints::Integers(_) if cfg!(segdist_small_code) => {
                unreachable!("that build has no i64")
            }
            $crate::segment::KeptPoints::Integers($points) => $body,
        }
    };
}
pub(crate) use with_kept;

impl<F: Copy, const D: usize> Projection<F, D> {
    /// The part of the segment that is nearest.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The position of the closest point along the segment, clamped to [0, 1].
    pub fn t(&self) -> F {
        self.t
    }

    /// The point of the segment that is nearest.
    pub fn closest(&self) -> [F; D] {
        self.closest
    }

    /// The distance to the segment.
    pub fn distance(&self) -> F {
        self.distance
    }
}

/// The same point, in a type that rare paths are compiled for.
#[inline(always)]
pub(crate) fn widened<T: Scalar, const D: usize>(p: [T; D]) -> [T::Wide; D] {
    let mut wide = [Repr::of_i64(0); D];
    for i in 0..D {
        wide[i] = p[i].cast_to();
    }
    wide
}

#[inline(always)]
pub(crate) const fn require_dimension<const D: usize>() {
    const { assert!(D == 2 || D == 3, "segdist works in 2 or 3 dimensions") }
}

#[inline]
pub(crate) fn require_finite<T: Scalar, const D: usize>(
    p: &[T; D],
    point: &'static str,
) -> Result<(), Error> {
    require_dimension::<D>();
    match p.iter().position(|x| !x.finite()) {
        None => Ok(()),
        Some(axis) => Err(Error::NonFinite { point, axis }),
    }
}

#[inline]
pub(crate) fn require_finite_query<T: Scalar, const D: usize>(
    p: &[T; D],
    segment: &Segment<T, D>,
) -> Result<(), Error> {
    require_finite(p, "the point")?;
    segment.require_finite()
}

/// [`require_finite_query`] without branches, for hot paths.
#[inline(always)]
pub(crate) fn is_finite_query<T: Scalar, const D: usize>(p: &[T; D], segment: &Segment<T, D>) -> bool {
    require_dimension::<D>();
    // Zero times a coordinate is NaN unless the coordinate is finite.
    let zeroed = |i: usize| p[i].as_f64() * 0.0 + segment.a[i].as_f64() * 0.0 + segment.b[i].as_f64() * 0.0;
    T::INTEGER || (1..D).fold(zeroed(0), |sum, i| sum + zeroed(i)) == 0.0
}
