//! Puts queries into lanes: one by itself, or a vector's worth from a batch.

use fearless_simd::{Simd, SimdBase, f64x2};

use super::lanes::{Wide, Widest};
use crate::{Error, Scalar, Segment};

/// P, A and B.
pub(crate) type Points<L, const D: usize> = [[L; D]; 3];

/// The coordinate as a filter sees it. NaN makes it pass on an integer that `f64` can't hold.
#[inline(always)]
fn lane_value<T: Scalar>(x: T) -> f64 {
    if x.fits_f64() { x.as_f64() } else { f64::NAN }
}

/// The point as a filter sees it.
#[inline(always)]
pub(crate) fn lane_values<T: Scalar, const D: usize>(p: &[T; D]) -> [f64; D] {
    let mut values = [0.0; D];
    for i in 0..D {
        values[i] = lane_value(p[i]);
    }
    values
}

/// The segment as a filter sees it.
#[inline(always)]
pub(crate) fn lane_segment<T: Scalar, const D: usize>(segment: &Segment<T, D>) -> Segment<f64, D> {
    Segment { a: lane_values(&segment.a), b: lane_values(&segment.b) }
}

/// One query in a vector, so that each selection compiles to a blend and not to a branch.
#[inline(always)]
pub(crate) fn in_lanes<S: Simd, T: Scalar, const D: usize, const MIRRORED: bool>(
    simd: S,
    p: &[T; D],
    segment: &Segment<T, D>,
) -> Points<Wide<S, f64x2<S>, MIRRORED>, D> {
    let mut lanes = [[Wide::new(f64x2::splat(simd, 0.0)); D]; 3];
    for (lanes, point) in lanes.iter_mut().zip([p, &segment.a, &segment.b]) {
        for i in 0..D {
            let other = if MIRRORED { D - 1 - i } else { i };
            lanes[i] = Wide::new(f64x2::load_array(simd, [lane_value(point[i]), lane_value(point[other])]));
        }
    }
    lanes
}

/// A point or a segment for each index of a batch.
pub(crate) trait LaneSource<X>: Copy {
    /// `None` if it has a value for any index.
    fn count(self) -> Option<usize>;
    fn window(self, start: usize, length: usize) -> Self;
    fn at(self, index: usize) -> X;
}

impl<X, Given: Copy + Into<X>> LaneSource<X> for &[Given] {
    #[inline(always)]
    fn count(self) -> Option<usize> {
        Some(self.len())
    }

    #[inline(always)]
    fn window(self, start: usize, length: usize) -> Self {
        &self[start..][..length]
    }

    #[inline(always)]
    fn at(self, index: usize) -> X {
        self[index].into()
    }
}

/// The same value throughout.
#[derive(Clone, Copy)]
pub(crate) struct Same<X>(pub X);

impl<X: Copy> LaneSource<X> for Same<X> {
    #[inline(always)]
    fn count(self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn window(self, _: usize, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn at(self, _: usize) -> X {
        self.0
    }
}

/// The segments between consecutive vertices, of which there is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Chain<'a, Given>(pub &'a [Given]);

impl<T, const D: usize, Given: Copy + Into<[T; D]>> LaneSource<Segment<T, D>> for Chain<'_, Given> {
    #[inline(always)]
    fn count(self) -> Option<usize> {
        Some(self.0.len() - 1)
    }

    #[inline(always)]
    fn window(self, start: usize, length: usize) -> Self {
        Self(&self.0[start..][..=length])
    }

    #[inline(always)]
    fn at(self, index: usize) -> Segment<T, D> {
        Segment { a: self.0[index].into(), b: self.0[index + 1].into() }
    }
}

/// A batch: the point and the segment at each index.
#[derive(Clone, Copy)]
pub(crate) struct Queries<P, G> {
    pub points: P,
    pub segments: G,
    pub count: usize,
}

/// The one kind of batch that this crate compiles for unoptimised callers.
#[cfg(debug_assertions)]
pub(crate) type Arrays<'a, T, const D: usize> = Queries<&'a [[T; D]], &'a [Segment<T, D>]>;

impl<P: Copy, G: Copy> Queries<P, G> {
    /// Fails unless every slice has one value for each of `results`.
    #[inline]
    pub fn new<T, const D: usize>(points: P, segments: G, results: usize) -> Result<Self, Error>
    where
        P: LaneSource<[T; D]>,
        G: LaneSource<Segment<T, D>>,
    {
        let count = points.count().or(segments.count()).unwrap_or(results);
        match [segments.count().unwrap_or(count), results].into_iter().find(|&found| found != count) {
            Some(found) => Err(Error::LengthMismatch { expected: count, found }),
            None => Ok(Self { points, segments, count }),
        }
    }

    #[inline(always)]
    pub fn window<T, const D: usize>(self, start: usize, count: usize) -> Self
    where
        P: LaneSource<[T; D]>,
        G: LaneSource<Segment<T, D>>,
    {
        Self { points: self.points.window(start, count), segments: self.segments.window(start, count), count }
    }

    /// The queries from `start` on, one in each lane.
    #[inline(always)]
    pub fn lanes<S: Simd, T: Scalar, const D: usize>(self, simd: S, start: usize) -> Points<Widest<S>, D>
    where
        P: LaneSource<[T; D]>,
        G: LaneSource<Segment<T, D>>,
    {
        let width = S::f64s::LEN;
        let Self { points, segments, .. } = self.window(start, width);
        let zeros = S::f64s::splat(simd, 0.0);
        let [mut p, mut a, mut b] = [[Wide::new(zeros); D]; 3];
        if const { D == 2 && S::f64s::LEN > 4 } {
            // With this many lanes it is faster to load in the order of memory, and then shuffle.
            let (mut of_points, mut of_segments) = ([zeros; 2], [zeros; 4]);
            for lane in 0..width {
                let (point, segment) = (points.at(lane), segments.at(lane));
                for i in 0..2 {
                    of_points[2 * lane / width][2 * lane % width + i] = lane_value(point[i]);
                    of_segments[4 * lane / width][4 * lane % width + i] = lane_value(segment.a[i]);
                    of_segments[4 * lane / width][4 * lane % width + 2 + i] = lane_value(segment.b[i]);
                }
            }
            let (early, late) =
                (of_segments[0].deinterleave(of_segments[1]), of_segments[2].deinterleave(of_segments[3]));
            (p[0].0, p[1].0) = of_points[0].deinterleave(of_points[1]);
            (a[0].0, b[0].0) = early.0.deinterleave(late.0);
            (a[1].0, b[1].0) = early.1.deinterleave(late.1);
            return [p, a, b];
        }
        for lane in 0..width {
            let (point, segment) = (points.at(lane), segments.at(lane));
            for i in 0..D {
                p[i].0[lane] = lane_value(point[i]);
                a[i].0[lane] = lane_value(segment.a[i]);
                b[i].0[lane] = lane_value(segment.b[i]);
            }
        }
        [p, a, b]
    }

    /// Copies the batch into arrays, a chunk at a time, and visits each with its first index.
    ///
    /// A release build reads the caller's values where they are, since copying them costs a tenth.
    #[cfg(debug_assertions)]
    pub fn in_chunks<T: Scalar, const D: usize>(self, mut visit: impl FnMut(usize, Arrays<T, D>))
    where
        P: LaneSource<[T; D]>,
        G: LaneSource<Segment<T, D>>,
    {
        /// A multiple of every vector's width.
        const CHUNK: usize = 64;
        let origin = [T::of_i64(0); D];
        let (mut points, mut segments) = ([origin; CHUNK], [Segment::point(origin); CHUNK]);
        for start in (0..self.count).step_by(CHUNK) {
            let count = CHUNK.min(self.count - start);
            for i in 0..count {
                (points[i], segments[i]) = (self.points.at(start + i), self.segments.at(start + i));
            }
            visit(start, Queries { points: &points[..count], segments: &segments[..count], count });
        }
    }
}
