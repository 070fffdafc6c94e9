//! Many radius tests at once.

use core::cmp::Ordering;

use fearless_simd::{Level, Simd, SimdBase};

use super::compare::compare_any;
use super::radius::Radius;
use super::sieve::Estimate;
use crate::scalar::{U, with_margin};
use crate::simd::{LaneSource, Lanes, Packed, Queries, Same, Widest, at_widest_level, best_level, set_bits};
use crate::{Error, Scalar, Segment};

/// Compares the distance from each point to the segment at the same index with `radius`, exactly.
///
/// Every result is that of [`cmp_distance`](crate::cmp_distance), `None` included.
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the slices differ in length. Nothing is written then.
///
/// ```
/// use segdist::{Segment, radius_tests};
/// use std::cmp::Ordering::{Equal, Greater};
///
/// let walls = [Segment::new([0, 0], [4, 0]), Segment::new([0, 0], [0, 4])];
/// let mut out = [None; 2];
/// radius_tests(&[[1, 2], [3, 1]], &walls, 2, &mut out)?;
/// assert_eq!(out, [Some(Equal), Some(Greater)]);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn radius_tests<T: Scalar, const D: usize>(
    points: &[impl Copy + Into<[T; D]>],
    segments: &[Segment<T, D>],
    radius: impl Scalar,
    out: &mut [Option<Ordering>],
) -> Result<(), Error> {
    batch(points, segments, Radius::of(radius), out)
}

/// [`radius_tests`] for many points and one segment.
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the slices differ in length. Nothing is written then.
///
/// ```
/// use segdist::{Segment, radius_tests_to_segment};
/// use std::cmp::Ordering::{Greater, Less};
///
/// let (enemies, beam) = ([[5.0, 0.25], [5.0, 3.0]], Segment::new([0.0, 0.0], [9.0, 0.0]));
/// let mut out = [None; 2];
/// radius_tests_to_segment(&enemies, beam, 0.5, &mut out)?;
/// assert_eq!(out, [Some(Less), Some(Greater)]);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn radius_tests_to_segment<T: Scalar, const D: usize>(
    points: &[impl Copy + Into<[T; D]>],
    segment: Segment<T, D>,
    radius: impl Scalar,
    out: &mut [Option<Ordering>],
) -> Result<(), Error> {
    batch(points, Same(segment), Radius::of(radius), out)
}

/// [`radius_tests`] for one point and many segments.
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the slices differ in length. Nothing is written then.
///
/// ```
/// use segdist::{Segment, radius_tests_from_point};
///
/// let walls = [Segment::new([0, 0], [4, 0]), Segment::new([0, 0], [0, 4])];
/// let mut out = [None; 2];
/// radius_tests_from_point([1, 2], &walls, 0.5, &mut out)?;
/// assert!(out.iter().all(|order| order.is_some_and(|order| order.is_gt())));
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn radius_tests_from_point<T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segments: &[Segment<T, D>],
    radius: impl Scalar,
    out: &mut [Option<Ordering>],
) -> Result<(), Error> {
    batch(Same(p.into()), segments, Radius::of(radius), out)
}

fn batch<T: Scalar, const D: usize>(
    points: impl LaneSource<[T; D]>,
    segments: impl LaneSource<Segment<T, D>>,
    radius: Radius,
    out: &mut [Option<Ordering>],
) -> Result<(), Error> {
    let queries = Queries::new(points, segments, out.len())?;
    #[cfg(not(debug_assertions))]
    radius_tests_at(best_level(), queries, radius, out);
    #[cfg(debug_assertions)]
    {
        let entry = crate::compiled::compiled!(
            [T: Scalar, D] |queries, radius, out| radius_tests_at(best_level(), queries, radius, out),
            fn(crate::simd::Arrays<T, D>, Radius, &mut [Option<Ordering>])
        );
        queries.in_chunks(|start, chunk| entry(chunk, radius, &mut out[start..]));
    }
    Ok(())
}

/// Queries per block: a multiple of every vector's width, with one bit each in a word.
const BLOCK: usize = 64;

/// The error of r², relative: 2 for converting an `i64` and 1 each for the square and for widening it.
const SQUARED_RADIUS_ERROR: f64 = with_margin(4.01) * U;

/// The answers for four queries, by the bits of those that are farther than the radius.
const ANSWERS: [[Option<Ordering>; 4]; 16] = {
    let mut answers = [[Some(Ordering::Less); 4]; 16];
    let mut k = 0;
    while k < 64 {
        if (k / 4) >> (k % 4) & 1 == 1 {
            answers[k / 4][k % 4] = Some(Ordering::Greater);
        }
        k += 1;
    }
    answers
};

pub(crate) fn radius_tests_at<T: Scalar, const D: usize>(
    level: Level,
    queries: Queries<impl LaneSource<[T; D]>, impl LaneSource<Segment<T, D>>>,
    radius: Radius,
    out: &mut [Option<Ordering>],
) {
    for start in (0..queries.count).step_by(BLOCK) {
        let out = &mut out[start..][..BLOCK.min(queries.count - start)];
        let count = out.len();
        let Sifted { nearer, farther } =
            at_widest_level!(level, simd => Sifted::of(simd, queries.window(start, count), radius.rounded));
        for (group, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            *out = ANSWERS[(farther >> (4 * group)) as usize % 16];
        }
        let written = (1u128 << (count / 4 * 4)) - 1;
        for index in set_bits((u64::MAX >> (BLOCK - count)) & !((nearer | farther) & written as u64)) {
            out[index] =
                compare_any(queries.points.at(start + index), queries.segments.at(start + index), radius);
        }
    }
}

/// A bit for each query of a block that is surely nearer than the radius, and surely farther.
struct Sifted {
    nearer: u64,
    farther: u64,
}

impl Sifted {
    #[inline(always)]
    fn of<S: Simd, T: Scalar, const D: usize>(
        simd: S,
        queries: Queries<impl LaneSource<[T; D]>, impl LaneSource<Segment<T, D>>>,
        radius: f64,
    ) -> Self {
        // Underflow is within the estimate's allowance. A square that overflows exceeds every estimate.
        let squared_radius = if radius >= 0.0 { radius * radius } else { f64::NAN };
        let least = squared_radius * (1.0 - SQUARED_RADIUS_ERROR);
        let most = squared_radius * (1.0 + SQUARED_RADIUS_ERROR);
        let mut sifted = Self { nearer: 0, farther: 0 };
        for vector in 0..queries.count / S::f64s::LEN {
            let first = vector * S::f64s::LEN;
            let Estimate { squared, error } = Estimate::of(simd, &queries.lanes(simd, first));
            sifted.nearer |= Widest::<S>::bits((squared + error).below(squared.constant(least))) << first;
            sifted.farther |= Widest::<S>::bits(squared.constant(most).below(squared - error)) << first;
        }
        sifted
    }
}
