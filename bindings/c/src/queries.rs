//! Single queries, and the structures of their results.

use std::array::from_fn;
use std::cmp::Ordering;
use std::ffi::c_char;

use segdist::{Closest, Float, Region, Scalar, Segment, Tolerance, Verdict};

use crate::status::{Failure, Outcome, SegdistStatus};

/// The part of a segment that is nearest to a point.
#[repr(i32)]
pub enum SegdistRegion {
    /// The segment has zero length, and t is 0.
    Degenerate = 0,
    /// t is at most 0.
    Start = 1,
    /// t is between 0 and 1.
    Interior = 2,
    /// t is at least 1.
    End = 3,
}

/// Where a point projects onto a segment. A `float` result is widened, which loses nothing.
#[repr(C)]
pub struct SegdistProjection {
    /// The position of the closest point along the segment, from 0 to 1.
    pub t: f64,
    /// The closest point. In 2D its z is 0.
    pub closest: [f64; 3],
    /// The distance to it.
    pub distance: f64,
    /// The part of the segment that it is on.
    pub region: SegdistRegion,
}

/// The closest points of two segments. A `float` result is widened, which loses nothing.
#[repr(C)]
pub struct SegdistClosestPair {
    /// The point on the first segment. In 2D its z is 0.
    pub on_first: [f64; 3],
    /// The point on the second segment.
    pub on_second: [f64; 3],
    /// The correctly rounded distance between the segments.
    pub distance: f64,
}

/// How the true closest points of two segments lie. A `float` result is widened.
#[repr(C)]
pub struct SegdistOffset {
    /// The vector from the point on the second segment to that on the first, correctly rounded. In 2D its z is 0.
    pub offset: [f64; 3],
    /// The position of each point along its segment, from 0 to 1.
    pub t: [f64; 2],
}

/// The nearest of several segments. Ties go to the lowest number. A `float` result is widened.
#[repr(C)]
pub struct SegdistNearest {
    /// The segment's number.
    pub index: u64,
    /// The correctly rounded distance to it.
    pub distance: f64,
    /// Its closest point. In 2D its z is 0.
    pub closest: [f64; 3],
}

impl<F: Float, const D: usize> From<Closest<F, D>> for SegdistNearest {
    fn from(found: Closest<F, D>) -> Self {
        Self {
            index: found.index() as u64,
            distance: found.distance().into(),
            closest: spatial(found.point()),
        }
    }
}

pub fn spatial<F: Float, const D: usize>(point: [F; D]) -> [f64; 3] {
    from_fn(|i| point.get(i).map_or(0.0, |&x| x.into()))
}

/// How a claim compares with the true distance.
#[repr(i32)]
pub enum SegdistVerdict {
    /// The claim is outside every tolerance.
    Wrong = 0,
    /// The claim is not correct, but within a tolerance.
    Close = 1,
    /// The claim is the correctly rounded distance.
    Correct = 2,
}

/// What separates close from wrong. Meeting any one limit is enough, and -1 leaves a limit unset.
/// With none set, the limit is a relative 2^-26 for a `double` claim and 2^-12 for a `float`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SegdistTolerance {
    /// Steps from the correctly rounded distance.
    pub max_ulps: i64,
    /// A share of the true distance.
    pub max_rel: f64,
    /// A distance.
    pub max_abs: f64,
}

/// The judgement of a claim. A `float` result is widened, which loses nothing.
#[repr(C)]
pub struct SegdistCertificate {
    /// The correctly rounded distance, in the claim's type.
    pub distance: f64,
    /// The adjacent floats that enclose the true distance. They are equal if it is a float.
    pub enclosure: [f64; 2],
    /// A rigorous upper bound on the claim's error.
    pub error_bound: f64,
    /// Steps from the claim to `distance`, or `UINT64_MAX` for a NaN or negative claim.
    pub ulps: u64,
    /// Whether the claim is correct, close or wrong.
    pub verdict: SegdistVerdict,
    /// The likely cause of the error, such as "cancellation". It is empty for a correct claim.
    pub cause: [c_char; 28],
}

/// Names the first point that isn't finite.
pub fn non_finite<T: Scalar, const D: usize>(names: &[&str], points: &[[T; D]]) -> Failure {
    let is_at_fault =
        |&(_, &point): &(&&str, &[T; D])| segdist::distance(point, Segment::point(point)).into().is_nan();
    let name = names.iter().zip(points).find(is_at_fault).map_or("a point", |(name, _)| name);
    Failure {
        status: SegdistStatus::NonFinite,
        message: format!("a coordinate of {name} is NaN or infinite"),
    }
}

pub fn require_radius(radius: impl Float) -> Outcome {
    if radius.into().is_nan() { Err(Failure::invalid("radius is NaN")) } else { Ok(()) }
}

const QUERY: [&str; 3] = ["p", "a", "b"];
const PAIR: [&str; 4] = ["a", "b", "c", "d"];

pub fn distance<T: Scalar, const D: usize>(points @ [p, a, b]: [[T; D]; 3]) -> Outcome<T::Float> {
    let distance = segdist::distance(p, Segment { a, b });
    if distance.into().is_nan() { Err(non_finite(&QUERY, &points)) } else { Ok(distance) }
}

pub fn segment_distance<T: Scalar, const D: usize>(points @ [a, b, c, d]: [[T; D]; 4]) -> Outcome<T::Float> {
    let distance = segdist::segment_distance(Segment { a, b }, Segment { a: c, b: d });
    if distance.into().is_nan() { Err(non_finite(&PAIR, &points)) } else { Ok(distance) }
}

pub fn closest_pair<T: Scalar, const D: usize>(
    points @ [a, b, c, d]: [[T; D]; 4],
) -> Outcome<SegdistClosestPair> {
    let found = segdist::closest_pair(Segment { a, b }, Segment { a: c, b: d })
        .map_err(|_| non_finite(&PAIR, &points))?;
    Ok(SegdistClosestPair {
        on_first: spatial(found.on_first()),
        on_second: spatial(found.on_second()),
        distance: found.distance().into(),
    })
}

pub fn offset<T: Scalar, const D: usize>(points @ [a, b, c, d]: [[T; D]; 4]) -> Outcome<SegdistOffset> {
    let found = segdist::closest_pair(Segment { a, b }, Segment { a: c, b: d })
        .map_err(|_| non_finite(&PAIR, &points))?;
    Ok(SegdistOffset { offset: spatial(found.offset()), t: found.t().map(Into::into) })
}

pub fn within<T: Scalar, const D: usize>(points @ [p, a, b]: [[T; D]; 3], radius: T::Float) -> Outcome<bool> {
    require_radius(radius)?;
    segdist::cmp_distance(p, Segment { a, b }, radius)
        .map(Ordering::is_le)
        .ok_or_else(|| non_finite(&QUERY, &points))
}

pub fn project<T: Scalar, const D: usize>(points @ [p, a, b]: [[T; D]; 3]) -> Outcome<SegdistProjection> {
    let found = segdist::project(p, Segment { a, b }).map_err(|_| non_finite(&QUERY, &points))?;
    Ok(SegdistProjection {
        t: found.t().into(),
        closest: spatial(found.closest()),
        distance: found.distance().into(),
        region: match found.region() {
            Region::Degenerate => SegdistRegion::Degenerate,
            Region::Start => SegdistRegion::Start,
            Region::Interior => SegdistRegion::Interior,
            Region::End => SegdistRegion::End,
        },
    })
}

pub fn certify<T: Scalar, const D: usize>(
    points @ [p, a, b]: [[T; D]; 3],
    claim: T::Float,
    tolerance: SegdistTolerance,
) -> Outcome<SegdistCertificate> {
    let found = segdist::certify(p, Segment { a, b }, claim).map_err(|_| non_finite(&QUERY, &points))?;
    let found = found.with_tolerance(tolerance.limits()?);
    let (low, high) = found.enclosure();
    let mut cause = [0; 28];
    let name = found.cause().map(|cause| cause.to_string()).unwrap_or_default();
    for (letter, byte) in cause[..27].iter_mut().zip(name.bytes()) {
        *letter = byte as c_char;
    }
    Ok(SegdistCertificate {
        distance: found.distance().into(),
        enclosure: [low.into(), high.into()],
        error_bound: found.error_bound(),
        ulps: found.ulps().unwrap_or(u64::MAX),
        verdict: match found.verdict() {
            Verdict::Correct => SegdistVerdict::Correct,
            Verdict::Close => SegdistVerdict::Close,
            Verdict::Wrong => SegdistVerdict::Wrong,
        },
        cause,
    })
}

impl SegdistTolerance {
    fn limits(&self) -> Outcome<Tolerance> {
        let mut tolerance = Tolerance::default();
        if self.max_ulps != -1 {
            let fault = |_| Failure::invalid(format!("max_ulps must be -1 or more, not {}", self.max_ulps));
            tolerance = tolerance.with_max_ulps(self.max_ulps.try_into().map_err(fault)?);
        }
        if self.max_rel != -1.0 {
            tolerance = tolerance.with_max_rel(self.max_rel)?;
        }
        if self.max_abs != -1.0 {
            tolerance = tolerance.with_max_abs(self.max_abs)?;
        }
        Ok(tolerance)
    }
}
