//! Certificates for what engines offer in place of a distance.

use core::fmt;

use super::answer::{Answer, Precision};
use super::any_query::{AnyPoints, AnyQuery};
use super::cause::Cause;
use super::certificate::Certificate;
use super::ruling::Ruling;
use super::tolerance::{Tolerance, Verdict};
use crate::array::{Mapped, from_fn};
use crate::cast::Sweep;
use crate::compiled::compiled;
use crate::predicate::{Radius, compare_radius};
use crate::rounded::pair_distance_f64;
use crate::segment::require_finite_query;
use crate::{Error, Float, Scalar, Segment};

/// A claimed squared distance, closest point, closest pair, radius test, intersection test or cast, judged against the
/// true one. It prints as a sentence.
///
/// The function that made it says what its error is. A claim with a NaN is [`Verdict::Wrong`] under
/// every tolerance, and so is an incorrect one if it or the expected answer is infinite.
#[derive(Clone, Debug)]
pub struct AnswerCertificate<A> {
    claim: A,
    expected: A,
    pub(crate) ruling: Ruling,
}

impl<A: Copy> AnswerCertificate<A> {
    /// The same certificate, judged by another tolerance.
    #[must_use]
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { ruling: self.ruling.with_tolerance(tolerance), ..self }
    }

    /// The answer that was judged.
    pub fn claim(&self) -> A {
        self.claim
    }

    /// The correct answer.
    pub fn expected(&self) -> A {
        self.expected
    }

    /// Whether the claim is correct, close or wrong. The decision is exact.
    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict()
    }

    /// How many floats the claim is off by, which is 0 only if it is correct. `None` for a NaN or a
    /// negative square.
    pub fn ulps(&self) -> Option<u64> {
        self.ruling.ulps()
    }

    /// A rigorous upper bound on the error, in world units: 0 if there is none, and +∞ if the claim
    /// isn't finite or is a negative square.
    pub fn error_bound(&self) -> f64 {
        self.ruling.error_bound()
    }

    /// The likely reason that the claim isn't correct, or `None` if it is.
    pub fn cause(&self) -> Option<Cause> {
        self.ruling.cause()
    }
}

impl<A> fmt::Display for AnswerCertificate<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ruling.fmt(f)
    }
}

fn given<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Result<AnyPoints, Error> {
    require_finite_query(&p, &segment).map(|()| AnyPoints::of(p, segment))
}

/// Judges `claim` as the square of the distance from a point to a segment.
///
/// It is correct if it is the correctly rounded square. Its error is that of its root, so that
/// tolerances stay in world units. Ulps are those of the square.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, Verdict, certify_squared};
///
/// let certificate = certify_squared([0, 3], Segment::new([0, 0], [9, 0]), 16.0)?;
/// assert_eq!((certificate.verdict(), certificate.expected()), (Verdict::Wrong, 9.0));
/// assert!((1.0..1.001).contains(&certificate.error_bound()));
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_squared<T: Scalar, F: Float, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
    claim: F,
) -> Result<AnswerCertificate<F>, Error> {
    let ruling = Ruling::squared(given(p.into(), segment)?, Precision::of::<F>(), claim.into());
    Ok(AnswerCertificate { claim, expected: F::of_f64(ruling.expected.components()[0]), ruling })
}

/// Judges `claim` as the point of a segment that is closest to `p`.
///
/// It is correct if each coordinate is correctly rounded. Its error is its distance from the true
/// closest point, and a relative tolerance is a share of the query's largest coordinate. Ulps are
/// those of its worst coordinate.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate of the query is NaN or infinite.
///
/// ```
/// use segdist::{Segment, Verdict, certify_closest};
///
/// let certificate = certify_closest([1, 0], Segment::new([0, 0], [3, 3]), [0.5f32, 0.5])?;
/// assert_eq!(certificate.verdict(), Verdict::Correct);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_closest<T: Scalar, F: Float, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
    claim: impl Into<[F; D]>,
) -> Result<AnswerCertificate<[F; D]>, Error> {
    let claim = claim.into();
    let ruling = Ruling::closest(given(p.into(), segment)?, Precision::of::<F>(), D, Answer::point(claim));
    let expected = ruling.expected.components();
    Ok(AnswerCertificate { claim, expected: from_fn(|i| F::of_f64(expected[i])), ruling })
}

/// Judges `claim` as saying whether the distance from a point to a segment is at most `radius`.
///
/// The error of an incorrect claim is how far the radius is from the distance. Its ulps are the floats
/// between the two, and at least 1. The default tolerance is that of [`Scalar::Float`].
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::InvalidSetting`] if the
/// radius is.
///
/// ```
/// use segdist::{Segment, Verdict, certify_within};
///
/// let wall = Segment::new([0, 0], [8, 6]);
/// assert_eq!(certify_within([1, 7], wall, 5, true)?.verdict(), Verdict::Correct);
/// assert_eq!(certify_within([1, 7], wall, 4.5, true)?.verdict(), Verdict::Wrong);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_within<T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
    radius: impl Scalar,
    claim: bool,
) -> Result<AnswerCertificate<bool>, Error> {
    let given = given(p.into(), segment)?;
    if !radius.finite() {
        return Err(Error::invalid(format!("the radius must be finite, but is {radius:?}")));
    }
    let ruling = Ruling::within(given, Precision::of::<T::Float>(), Radius::of(radius), claim);
    Ok(AnswerCertificate { claim, expected: claim == ruling.is_correct(), ruling })
}

/// Judges `claim` as the distance between two segments, as [`certify`](crate::certify()) does a point's.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, certify_segments};
///
/// let (rail, beam) = (Segment::new([-1, 0, 0], [1, 0, 0]), Segment::new([0, -1, 3], [0, 1, 3]));
/// assert!(certify_segments(rail, beam, 3.0)?.is_correctly_rounded());
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_segments<T: Scalar, F: Float, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    claim: F,
) -> Result<Certificate<F>, Error> {
    first.require_finite()?;
    second.require_finite()?;
    let judge = compiled!(
        [T: Scalar, F: Float, D] |pair: [Segment<T, D>; 2], claim| {
            Certificate::new(AnyQuery::of_pair(pair), claim, pair_distance_f64(pair[0], pair[1]))
        },
        fn([Segment<T, D>; 2], F) -> Certificate<F>
    );
    Ok(judge([first, second], claim))
}

/// Judges `claim` as a point on each of two segments that are as near as any.
///
/// It is correct if it is a closest pair, correctly rounded. Of parallel segments, any is as good as
/// another. Its error is the greatest of each point's distance from its segment, and the gap between the
/// points' distance and the true one. A relative tolerance is a share of the query's largest coordinate,
/// and ulps count the error in those of that coordinate.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate of a segment is NaN or infinite.
///
/// ```
/// use segdist::{Segment, Verdict, certify_closest_pair};
///
/// let (rail, beam) = (Segment::new([0, 0], [9, 0]), Segment::new([7, 2], [3, 2]));
/// let verdict = |claim| certify_closest_pair(rail, beam, claim).map(|certificate| certificate.verdict());
/// assert_eq!(verdict([[5.0, 0.0], [5.0, 2.0]])?, Verdict::Correct);
/// assert_eq!(verdict([[1.0, 0.0], [1.0, 2.0]])?, Verdict::Wrong);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_closest_pair<T: Scalar, F: Float, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    claim: [[F; D]; 2],
) -> Result<AnswerCertificate<[[F; D]; 2]>, Error> {
    first.require_finite()?;
    second.require_finite()?;
    let query = AnyQuery::of_pair([first, second]);
    let ruling = Ruling::closest_pair(query, Precision::of::<F>(), D, Answer::pair(claim));
    let expected = ruling.expected.points().mapped(|point| from_fn(|i| F::of_f64(point[i])));
    Ok(AnswerCertificate { claim, expected, ruling })
}

/// Judges `claim` as saying whether two segments have a point in common.
///
/// A false yes is off by the distance between the segments. A false no is off by the least distance from an
/// end of one to the other. Its ulps are the floats between 0 and that error, and at least 1. A relative
/// tolerance is a share of the distance between the segments, so it excuses almost nothing.
///
/// No tolerance excuses a mistake on segments that are collinear, touch at an end or have no length, if
/// all their coordinates are whole numbers up to 1,024.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Segment, Tolerance, Verdict, certify_intersects};
///
/// let (wall, spur) = (Segment::new([0, 0], [4, 0]), Segment::new([2, 0], [2, 5]));
/// let lax = Tolerance::default().with_max_abs(9.0)?;
/// assert_eq!(certify_intersects(wall, spur, false)?.with_tolerance(lax).verdict(), Verdict::Wrong);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_intersects<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    claim: bool,
) -> Result<AnswerCertificate<bool>, Error> {
    first.require_finite()?;
    second.require_finite()?;
    let (query, truth) = (AnyQuery::of_pair([first, second]), pair_distance_f64(first, second));
    let ruling = Ruling::intersects(query, Precision::of::<T::Float>(), truth, claim);
    Ok(AnswerCertificate { claim, expected: claim == ruling.is_correct(), ruling })
}

/// Judges `claim` as the time at which a disc that moves from `p` to `q` first hits a segment, or `None` for no hit.
///
/// It is correct if it is the t of [`cast`](crate::cast()). Its error is how far the disc is from touching at that time, or
/// how deep it has gone in by then, whichever is more. For `None` it is the depth over the whole move. A time outside 0 to 1
/// counts as the nearer of those, and is off by at least how far it overshoots the move. A relative tolerance is a share of
/// the query's largest coordinate, and ulps count the error in those of that coordinate.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite. [`Error::InvalidSetting`] unless the radius is positive and
/// finite and the disc starts clear of the segment, since engines differ on what a ray or an overlap should give.
///
/// ```
/// use segdist::{Segment, Verdict, certify_cast};
///
/// let wall = Segment::new([10.0, -5.0], [10.0, 5.0]);
/// let tunnelled = certify_cast([0.0, 0.0], [20.0, 0.0], wall, 0.5, None)?;
/// assert_eq!((tunnelled.verdict(), tunnelled.expected()), (Verdict::Wrong, Some(0.475)));
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn certify_cast<F: Float, const D: usize>(
    p: impl Into<[F; D]>,
    q: impl Into<[F; D]>,
    segment: Segment<F, D>,
    radius: F,
    claim: Option<F>,
) -> Result<AnswerCertificate<Option<F>>, Error> {
    let path = Segment::new(p, q);
    require_clear_start([segment, path], radius)?;
    let judge = compiled!([F: Float, D] Ruling::cast, fn([Segment<F, D>; 2], F, Answer) -> Ruling);
    let ruling = judge([segment, path], radius, Answer::time(claim));
    let expected = (ruling.expected != Answer::NoHit).then(|| F::of_f64(ruling.expected.components()[0]));
    Ok(AnswerCertificate { claim, expected, ruling })
}

/// Refuses a cast that can't be judged. The segments are the wall and the move.
pub(crate) fn require_clear_start<T: Scalar, const D: usize>(
    [wall, path]: [Segment<T, D>; 2],
    radius: T,
) -> Result<(), Error> {
    let (sweep, wall) = (Sweep { path: path.in_doubles(), radius: radius.as_f64() }, wall.in_doubles());
    sweep.require_valid()?;
    wall.require_finite()?;
    if sweep.radius == 0.0 {
        Err(Error::invalid("the radius is 0, but only a cast with a positive radius is judged"))
    } else if compare_radius(sweep.path.a, wall, Radius::of(sweep.radius)).is_lt() {
        Err(Error::invalid("the disc overlaps the segment at P, but only a cast that starts clear is judged"))
    } else {
        Ok(())
    }
}
