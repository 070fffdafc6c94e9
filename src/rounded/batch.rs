//! Many distances at once, with stage 1 in SIMD lanes.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use super::filter::{round_double, round_single};
use super::lanes::{Wide, best_level};
use super::stages::{after_filter, distance_at, is_single, lane_value};
use crate::scalar::Repr;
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
    batch_at(best_level(), points, segments, out);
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
    batch_at(best_level(), points, segment, out);
    Ok(())
}

fn require_length(expected: usize, found: usize) -> Result<(), Error> {
    if expected == found { Ok(()) } else { Err(Error::LengthMismatch { expected, found }) }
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
    let done = dispatch!(level, simd => whole_vectors(simd, points, segments, out));
    for index in done..points.len() {
        out[index] = distance_at(level, &points[index].into(), segments.at(index));
    }
}

/// Handles as many queries as fill whole vectors, and returns their number.
#[inline(always)]
fn whole_vectors<S: Simd, T: Scalar, const D: usize>(
    simd: S,
    points: &[impl Copy + Into<[T; D]>],
    segments: impl Segments<T, D>,
    out: &mut [T::Float],
) -> usize {
    let width = S::f64s::LEN;
    let mut done = 0;
    for (points, out) in points.chunks_exact(width).zip(out.chunks_exact_mut(width)) {
        let segments = segments.window(done, width);
        let [mut p, mut a, mut b] = [[Wide::new(S::f64s::splat(simd, 0.0)); D]; 3];
        for lane in 0..width {
            let (point, segment): ([T; D], _) = (points[lane].into(), segments.at(lane));
            for i in 0..D {
                p[i].0[lane] = lane_value(point[i]);
                a[i].0[lane] = lane_value(segment.a[i]);
                b[i].0[lane] = lane_value(segment.b[i]);
            }
        }
        let (values, accepted) = if is_single::<T>() { round_single(&p, &a, &b) } else { round_double(&p, &a, &b) };
        for lane in 0..width {
            out[lane] = values[lane].cast_to();
        }
        let mut rejected = !accepted & ((1 << width) - 1);
        while rejected != 0 {
            let lane = rejected.trailing_zeros() as usize;
            out[lane] = after_filter(simd.level(), &points[lane].into(), segments.at(lane));
            rejected &= rejected - 1;
        }
        done += width;
    }
    done
}
