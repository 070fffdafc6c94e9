//! The nearest of several segments.
//!
//! `scan` rules out most of them in one cheap pass. The rest become candidates, which are compared exactly.

pub mod any_pair;
pub mod polygon;
pub mod polyline;
pub mod scan;

use core::cmp::Ordering;
use core::fmt;

use super::pair::details::parameters;
use super::pair::{narrow_pair, pair_distance_f64};
use crate::array::Mapped;
use crate::compiled::compiled;
use crate::exact::pair_distance_squared;
use crate::number::certain;
use crate::predicate::{Radius, compare_pair_radius, compare_two};
use crate::scalar::FloatOf;
use crate::segment::{Deferred, KeptPoints, widened};
use crate::{Float, Scalar, Segment};
use any_pair::AnyPair;

/// The nearest segment of a collection. Ties go to the lowest index.
///
/// Two are equal if their indices and distances are.
#[derive(Clone, Copy)]
pub struct Nearest<F> {
    index: usize,
    distance: F,
    /// The query and the segment, so that the closest point costs nothing until it is asked for.
    pair: AnyPair,
}

impl<F: Copy> Nearest<F> {
    /// The segment's position in the collection.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The correctly rounded distance to it.
    pub fn distance(&self) -> F {
        self.distance
    }
}

impl<F: Float> Nearest<F> {
    /// The segment's closest point, as [`project`](crate::project) or
    /// [`closest_pair`](crate::closest_pair) gives it. `None` unless `D` is the query's dimension. The
    /// searches that give a [`Closest`] know that.
    ///
    /// ```
    /// let nearest = segdist::polyline_distance([6, 3], &[[0, 0], [4, 0], [4, 9]])?;
    /// assert_eq!(nearest.closest(), Some([4.0, 3.0]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn closest<const D: usize>(&self) -> Option<[F; D]> {
        compiled!([F: Float, D] AnyPair::closest, fn(&AnyPair) -> Option<[F; D]>)(&self.pair)
    }
}

/// A [`Nearest`] whose closest point has been found.
///
/// It knows its dimension, so asking for another doesn't compile:
///
/// ```compile_fail,E0308
/// let closest = segdist::closest_on_polyline([6, 3, 0], &[[0, 0, 0], [4, 9, 0]]).unwrap();
/// let point: [f64; 2] = closest.point();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closest<F, const D: usize> {
    index: usize,
    distance: F,
    point: [F; D],
    ends: Deferred<KeptPoints<4, D>>,
}

impl<F: Float, const D: usize> Closest<F, D> {
    /// The position of that point along the segment, from 0 at its start to 1 at its end, correctly rounded. It is
    /// computed when you ask for it.
    ///
    /// ```
    /// let closest = segdist::closest_on_polyline([6, 2], &[[0, 0], [4, 0], [4, 8]])?;
    /// assert_eq!((closest.index(), closest.t()), (1, 0.25));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn t(&self) -> F {
        parameters(self.ends.0)[1]
    }
}

impl<F: Copy, const D: usize> Closest<F, D> {
    /// The segment's position in the collection.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The correctly rounded distance to it.
    pub fn distance(&self) -> F {
        self.distance
    }

    /// Its closest point, as [`project`](crate::project) or [`closest_pair`](crate::closest_pair) gives it.
    pub fn point(&self) -> [F; D] {
        self.point
    }
}

impl<F: PartialEq> PartialEq for Nearest<F> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.distance == other.distance
    }
}

impl<F: fmt::Debug> fmt::Debug for Nearest<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nearest").field("index", &self.index).field("distance", &self.distance).finish()
    }
}

/// The distance between a finite query, which may have zero length, and a numbered segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<T, const D: usize> {
    pub query: Segment<T, D>,
    pub segment: Segment<T, D>,
    pub index: usize,
    /// Correctly rounded.
    pub distance: f64,
}

impl<T: Scalar, const D: usize> Candidate<T, D> {
    #[inline]
    pub fn new(query: Segment<T, D>, segment: Segment<T, D>, index: usize) -> Self {
        Self { query, segment, index, distance: pair_distance_f64(query, segment) }
    }

    /// Compares the true distances. Rounding is monotonic, so only equal roundings need more work.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then_with(|| self.compare_exactly(other))
    }

    /// Nearer candidates first, and tied ones by their index.
    #[inline]
    pub fn rank(&self, other: &Self) -> Ordering {
        self.compare(other).then(self.index.cmp(&other.index))
    }

    fn compare_exactly(&self, other: &Self) -> Ordering {
        if self.query == other.query && self.query.a == self.query.b {
            return compare_two(widened(self.query.a), self.segment.widened(), other.segment.widened());
        }
        // Ties on a lattice are often at a representable distance, which needs no big integers.
        if self.distance.is_finite() {
            let [ours, theirs] =
                [self, other].mapped(|c| compare_pair_radius(c.query, c.segment, Radius::of(c.distance)));
            if ours != theirs || ours.is_eq() {
                return ours.cmp(&theirs);
            }
        }
        let [ours, theirs] =
            [self, other].map(|c| pair_distance_squared(c.query.widened(), c.segment.widened()));
        certain(ours.compare(&theirs))
    }

    pub fn into_nearest(self) -> Nearest<T::Float> {
        compiled!([T: Scalar, D] Candidate::nearest, fn(Candidate<T, D>) -> Nearest<FloatOf<T>>)(self)
    }

    pub fn into_closest(self) -> Closest<T::Float, D> {
        let nearest @ Nearest { index, distance, .. } = self.into_nearest();
        let ends = Deferred(KeptPoints::of([self.query.a, self.query.b, self.segment.a, self.segment.b]));
        Closest { index, distance, point: nearest.closest().expect("the query has this dimension"), ends }
    }

    fn nearest(self) -> Nearest<T::Float> {
        let distance = narrow_pair(self.distance, self.query, self.segment);
        Nearest { index: self.index, distance, pair: AnyPair::of(self.query, self.segment) }
    }
}

/// Keeps the nearest candidate so far, and of tied ones the one with the lowest index.
pub(crate) struct NearestSoFar<T, const D: usize> {
    pub best: Option<Candidate<T, D>>,
}

impl<T, const D: usize> Default for NearestSoFar<T, D> {
    fn default() -> Self {
        Self { best: None }
    }
}

impl<T: Scalar, const D: usize> NearestSoFar<T, D> {
    #[inline]
    pub fn offer(&mut self, candidate: Candidate<T, D>) {
        if self.best.as_ref().is_none_or(|best| candidate.rank(best).is_lt()) {
            self.best = Some(candidate);
        }
    }
}
