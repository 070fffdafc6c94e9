//! Many distances at once, with stage 1 in SIMD lanes.

use fearless_simd::{Level, Simd, SimdBase};

use super::filter::{Filter, Points, Quotient, SingleQuotient};
use super::point::distance;
use super::stages::{after_filter, is_single, lane_value};
use crate::compiled::compiled;
use crate::scalar::{FloatOf, Repr};
use crate::simd::{Wide, at_widest_level, best_level};
use crate::{Error, Scalar, Segment};

/// Writes the distance from each point to the segment at the same index.
///
/// Every result has the same bits as [`distance`](crate::distance), NaN included.
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the slices differ in length. Nothing is written then.
///
/// ```
/// use segdist::{Segment, distances};
///
/// let walls = [Segment::new([0.0, 0.0], [4.0, 0.0]), Segment::new([0.0, 0.0], [0.0, 4.0])];
/// let mut out = [0.0; 2];
/// distances(&[[1.0, 2.0], [3.0, 1.0]], &walls, &mut out)?;
/// assert_eq!(out, [2.0, 3.0]);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn distances<T: Scalar, const D: usize>(
    points: &[impl Copy + Into<[T; D]>],
    segments: &[Segment<T, D>],
    out: &mut [T::Float],
) -> Result<(), Error> {
    require_length(points.len(), segments.len())?;
    require_length(points.len(), out.len())?;
    batch(points, segments, out);
    Ok(())
}

/// Writes the distance from each point to one segment.
///
/// Every result has the same bits as [`distance`](crate::distance), NaN included.
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the slices differ in length. Nothing is written then.
///
/// ```
/// use segdist::{Segment, distances_to_segment};
///
/// let mut out = [0.0; 2];
/// distances_to_segment(&[[1, 2], [7, 4]], Segment::new([0, 0], [4, 0]), &mut out)?;
/// assert_eq!(out, [2.0, 5.0]);
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn distances_to_segment<T: Scalar, const D: usize>(
    points: &[impl Copy + Into<[T; D]>],
    segment: Segment<T, D>,
    out: &mut [T::Float],
) -> Result<(), Error> {
    require_length(points.len(), out.len())?;
    batch(points, segment, out);
    Ok(())
}

fn require_length(expected: usize, found: usize) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::LengthMismatch { expected, found }) }
}

/// A release build reads the caller's points where they are, since copying them costs a tenth.
#[cfg(not(debug_assertions))]
fn batch<T: Scalar, const D: usize>(
    points: &[impl Copy + Into<[T; D]>],
    segments: impl Segments<T, D>,
    out: &mut [T::Float],
) {
    batch_at(best_level(), points, segments, out);
}

/// Any other converts them to arrays, a few at a time, for a batch that was compiled in this crate.
#[cfg(debug_assertions)]
fn batch<T: Scalar, const D: usize>(
    points: &[impl Copy + Into<[T; D]>],
    segments: impl Segments<T, D>,
    out: &mut [T::Float],
) {
    /// A multiple of every vector's width.
    const CHUNK: usize = 64;
    let entry = compiled!(
        [T: Scalar, D] |points, segments, out| batch_at(best_level(), points, segments, out),
        fn(&[[T; D]], &[Segment<T, D>], &mut [FloatOf<T>])
    );
    let origin = [T::of_i64(0); D];
    let mut arrays = [origin; CHUNK];
    let mut own_segments = [Segment::point(origin); CHUNK];
    for (chunk, (points, out)) in points.chunks(CHUNK).zip(out.chunks_mut(CHUNK)).enumerate() {
        for i in 0..points.len() {
            arrays[i] = points[i].into();
            own_segments[i] = *segments.at(chunk * CHUNK + i);
        }
        entry(&arrays[..points.len()], &own_segments[..points.len()], out);
    }
}

/// A segment for each index: a slice of them, or the same one throughout.
pub(super) trait Segments<T, const D: usize>: Copy {
    fn window(self, start: usize, length: usize) -> Self;
    fn at(&self, index: usize) -> &Segment<T, D>;
}

impl<T, const D: usize> Segments<T, D> for &[Segment<T, D>] {
    #[inline(always)]
    fn window(self, start: usize, length: usize) -> Self {
        &self[start..][..length]
    }

    #[inline(always)]
    fn at(&self, index: usize) -> &Segment<T, D> {
        &self[index]
    }
}

impl<T: Copy, const D: usize> Segments<T, D> for Segment<T, D> {
    #[inline(always)]
    fn window(self, _: usize, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn at(&self, _: usize) -> &Segment<T, D> {
        self
    }
}

pub(super) fn batch_at<T: Scalar, const D: usize>(
    level: Level,
    points: &[impl Copy + Into<[T; D]>],
    segments: impl Segments<T, D>,
    out: &mut [T::Float],
) {
    let done = at_widest_level!(level, simd => match const { is_single::<T>() } {
        true => whole_vectors::<_, SingleQuotient<_>, T, D>(simd, points, segments, out),
        false => whole_vectors::<_, Quotient<_>, T, D>(simd, points, segments, out),
    });
    for index in done..points.len() {
        out[index] = distance(points[index], *segments.at(index));
    }
}

/// Vectors per block. One vector's filter is a long chain of dependent steps, so running each half
/// over a block keeps more of the CPU busy.
const BLOCK: usize = 8;

/// Handles as many queries as fill whole vectors, and returns their number.
#[inline(always)]
fn whole_vectors<S: Simd, F: Filter<Wide<S, S::f64s>>, T: Scalar, const D: usize>(
    simd: S,
    points: &[impl Copy + Into<[T; D]>],
    segments: impl Segments<T, D>,
    out: &mut [T::Float],
) -> usize {
    let after_filter = compiled!(
        [T: Scalar, D] after_filter,
        fn(Level, &[T; D], &Segment<T, D>) -> FloatOf<T>
    );
    let width = S::f64s::LEN;
    let whole = points.len() / width * width;
    let mut halfway = [None; BLOCK];
    for (block, (points, out)) in
        points[..whole].chunks(BLOCK * width).zip(out.chunks_mut(BLOCK * width)).enumerate()
    {
        let segments = segments.window(block * BLOCK * width, points.len());
        for (vector, (points, half)) in points.chunks_exact(width).zip(&mut halfway).enumerate() {
            *half = Some(F::of(simd, &gather(simd, points, segments.window(vector * width, width))));
        }
        let mut rejected = 0;
        for (vector, (out, half)) in out[..points.len()].chunks_exact_mut(width).zip(&halfway).enumerate() {
            let Some(half) = half else { break };
            let (values, accepted) = half.round(simd);
            for lane in 0..width {
                out[lane] = values.0[lane].cast_to();
            }
            rejected |= (accepted ^ ((1 << width) - 1)) << (vector * width);
        }
        while rejected != 0 {
            let index = rejected.trailing_zeros() as usize;
            out[index] = after_filter(simd.level(), &points[index].into(), segments.at(index));
            rejected &= rejected - 1;
        }
    }
    whole
}

/// Puts one query in each lane.
#[inline(always)]
fn gather<S: Simd, T: Scalar, const D: usize>(
    simd: S,
    points: &[impl Copy + Into<[T; D]>],
    segments: impl Segments<T, D>,
) -> Points<Wide<S, S::f64s>, D> {
    const { assert!(BLOCK * S::f64s::LEN <= 64, "a block's rejections must fit in one word") };
    let [mut p, mut a, mut b] = [[Wide::new(S::f64s::splat(simd, 0.0)); D]; 3];
    for lane in 0..S::f64s::LEN {
        let (point, segment) = (points[lane].into(), segments.at(lane));
        for i in 0..D {
            p[i].0[lane] = lane_value(point[i]);
            a[i].0[lane] = lane_value(segment.a[i]);
            b[i].0[lane] = lane_value(segment.b[i]);
        }
    }
    [p, a, b]
}
