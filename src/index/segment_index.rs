//! The public index.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bounds::SearchRadius;
use super::forest::Forest;
use crate::compiled::compiled;
use crate::predicate::{Radius, compare_pair_radius};
use crate::rounded::Candidate;
use crate::segment::require_finite;
use crate::{Closest, Error, Nearest, Scalar, Segment};

/// A set of segments that answers nearest and within-radius queries exactly, and can change.
///
/// Segments are numbered in the order given, and keep their numbers. "Within" includes a distance equal
/// to the radius, which may be any scalar. An index can be shared between threads.
///
/// ```
/// use segdist::{Segment, SegmentIndex};
///
/// let walls = SegmentIndex::new([Segment::new([0, 0], [9, 0]), Segment::new([9, 0], [9, 9])])?;
/// assert_eq!(walls.nearest([8, 5])?.index(), 1);
/// assert_eq!(walls.within([7, 2], 2)?, [0, 1]);
/// assert!(!walls.any_within_segment(Segment::new([1, 3], [5, 8]), 2.5)?);
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SegmentIndex<T, const D: usize> {
    pub(super) forest: Forest<T, D>,
}

/// The same as [`SegmentIndex::empty`].
impl<T: Scalar, const D: usize> Default for SegmentIndex<T, D> {
    fn default() -> Self {
        Self::empty()
    }
}

/// Adds segments, numbered on from the last. That is faster than inserting them one by one.
///
/// # Panics
///
/// If a coordinate is NaN or infinite, since a wall that was left out would look clear. Nothing is added then.
/// [`SegmentIndex::try_extend`] returns that as an error.
impl<T: Scalar, const D: usize> Extend<Segment<T, D>> for SegmentIndex<T, D> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = Segment<T, D>>>(&mut self, segments: I) {
        if let Err(error) = self.try_extend(segments) {
            panic!("{error}");
        }
    }
}

impl<T: Scalar, const D: usize> SegmentIndex<T, D> {
    /// Builds an index in O(n log n) time.
    ///
    /// # Errors
    ///
    /// [`Error::At`] for a segment with a NaN or infinite coordinate, and [`Error::Empty`] if there
    /// are no segments, since everything would look clear of them. To start with none on purpose,
    /// use [`empty`](Self::empty).
    pub fn new(segments: impl IntoIterator<Item = Segment<T, D>>) -> Result<Self, Error> {
        let mut index = Self::empty();
        index.try_extend(segments)?;
        if index.is_empty() { Err(Error::empty("an index needs at least one segment")) } else { Ok(index) }
    }

    /// [`new`](Self::new), from a slice of segments or of pairs of points.
    ///
    /// # Errors
    ///
    /// [`Error::At`] for a segment with a NaN or infinite coordinate, and [`Error::Empty`] if the slice is.
    ///
    /// ```
    /// let walls = segdist::SegmentIndex::from_slice(&[([0, 0], [9, 0]), ([9, 0], [9, 9])])?;
    /// assert_eq!(walls.nearest([8, 5])?.index(), 1);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn from_slice(segments: &[impl Copy + Into<Segment<T, D>>]) -> Result<Self, Error> {
        Self::new(segments.iter().map(|&segment| segment.into()))
    }

    /// Adds segments, numbered on from the last.
    ///
    /// # Errors
    ///
    /// [`Error::At`] for a segment with a NaN or infinite coordinate, with its position among these. Nothing is
    /// added then.
    pub fn try_extend(&mut self, segments: impl IntoIterator<Item = Segment<T, D>>) -> Result<(), Error> {
        let add = compiled!(
            [T: Scalar, D] Forest::add,
            fn(&mut Forest<T, D>, &mut dyn Iterator<Item = Segment<T, D>>) -> Result<(), Error>
        );
        add(&mut self.forest, &mut segments.into_iter())
    }

    /// An index to [`insert`](Self::insert) into. Until then, nothing is within any radius.
    ///
    /// ```
    /// use segdist::{Segment, SegmentIndex};
    ///
    /// // Rejection sampling: keep each fence that is more than 2 from those before it.
    /// let mut fences = SegmentIndex::empty();
    /// for x in [0, 1, 3, 4, 9] {
    ///     let fence = Segment::new([x, 0], [x, 5]);
    ///     if !fences.any_within_segment(fence, 2)? {
    ///         fences.insert(fence)?;
    ///     }
    /// }
    /// assert_eq!((fences.len(), fences.get(1)), (3, Some(Segment::new([3, 0], [3, 5]))));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn empty() -> Self {
        Self { forest: Forest::EMPTY }
    }

    /// Adds a segment in amortised O(log² n) time, and gives its index.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite. Nothing is added then.
    pub fn insert(&mut self, segment: Segment<T, D>) -> Result<usize, Error> {
        segment.require_finite()?;
        self.try_extend([segment])?;
        Ok(self.next_index() - 1)
    }

    pub(crate) fn next_index(&self) -> usize {
        self.forest.next_index()
    }

    /// Takes out the segment with an index, if there is one, in amortised O(log² n) time.
    ///
    /// The others keep their indices, and this one is never given again. Every index that was given
    /// goes on taking a word of memory.
    ///
    /// ```
    /// use segdist::{Segment, SegmentIndex};
    ///
    /// let mut posts = SegmentIndex::new([0, 5, 9].map(|x| Segment::point([x, 0])))?;
    /// assert_eq!(posts.remove(1), Some(Segment::point([5, 0])));
    /// assert_eq!(posts.nearest([6, 0])?.index(), 2);
    /// assert_eq!(posts.insert(Segment::point([5, 1]))?, 3);
    /// assert!(posts.iter().map(|(index, _)| index).eq([0, 2, 3]));
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn remove(&mut self, index: usize) -> Option<Segment<T, D>> {
        let remove = compiled!(
            [T: Scalar, D] Forest::remove,
            fn(&mut Forest<T, D>, usize) -> Option<Segment<T, D>>
        );
        remove(&mut self.forest, index)
    }

    /// Each segment with its index, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Segment<T, D>)> {
        (0..self.next_index()).filter_map(|index| Some((index, self.get(index)?)))
    }

    /// The number of segments. After a removal, an index may be greater.
    pub fn len(&self) -> usize {
        self.forest.len()
    }

    /// Whether there are no segments.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The segment with an index, if there is one.
    pub fn get(&self, index: usize) -> Option<Segment<T, D>> {
        self.forest.get(index)
    }

    /// The segment nearest to a point. Ties go to the lowest index.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::Empty`] if the index is.
    pub fn nearest(&self, p: impl Into<[T; D]>) -> Result<Nearest<T::Float>, Error> {
        self.nearest_to_segment(point_query(p)?)
    }

    /// The segment nearest to a segment. Ties go to the lowest index.
    ///
    /// # Errors
    ///
    /// As [`nearest`](Self::nearest).
    pub fn nearest_to_segment(&self, query: Segment<T, D>) -> Result<Nearest<T::Float>, Error> {
        self.find_nearest(query).map(Candidate::into_nearest)
    }

    fn find_nearest(&self, query: Segment<T, D>) -> Result<Candidate<T, D>, Error> {
        query.require_finite()?;
        let find = compiled!(
            [T: Scalar, D] Forest::nearest,
            fn(&Forest<T, D>, Segment<T, D>) -> Option<Candidate<T, D>>
        );
        find(&self.forest, query).ok_or_else(|| Error::empty("the index is empty, so no segment is nearest"))
    }

    /// The `k` segments nearest to a point, or all if there are fewer. The nearest comes first, and
    /// tied ones are in the order of their indices.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite.
    pub fn k_nearest(&self, p: impl Into<[T; D]>, k: usize) -> Result<Vec<Nearest<T::Float>>, Error> {
        let mut found = Vec::new();
        self.visit_few(p.into(), k, &mut |candidate| found.push(candidate.into_nearest()))?;
        Ok(found)
    }

    fn visit_few(&self, p: [T; D], k: usize, visit: &mut dyn FnMut(Candidate<T, D>)) -> Result<(), Error> {
        let search = compiled!(
            [T: Scalar, D] Forest::nearest_few,
            fn(&Forest<T, D>, Segment<T, D>, usize, &mut dyn FnMut(Candidate<T, D>))
        );
        search(&self.forest, point_query(p)?, k, visit);
        Ok(())
    }

    /// [`nearest`](Self::nearest), with the closest point.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::Empty`] if the index is.
    ///
    /// ```
    /// let rails = segdist::SegmentIndex::new([segdist::Segment::new([0, 0, 2], [9, 0, 2])])?;
    /// assert_eq!(rails.closest([3, 4, 0])?.point(), [3.0, 0.0, 2.0]);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn closest(&self, p: impl Into<[T; D]>) -> Result<Closest<T::Float, D>, Error> {
        self.closest_to_segment(point_query(p)?)
    }

    /// [`nearest_to_segment`](Self::nearest_to_segment), with the closest point.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::Empty`] if the index is.
    pub fn closest_to_segment(&self, query: Segment<T, D>) -> Result<Closest<T::Float, D>, Error> {
        self.find_nearest(query).map(Candidate::into_closest)
    }

    /// [`k_nearest`](Self::k_nearest), with the closest points.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite.
    pub fn k_closest(&self, p: impl Into<[T; D]>, k: usize) -> Result<Vec<Closest<T::Float, D>>, Error> {
        let mut found = Vec::new();
        self.k_closest_into(p, k, &mut found).map(|()| found)
    }

    /// [`k_closest`](Self::k_closest), into a list that it first empties. If the list has room and `k` is at most 32,
    /// the search allocates nothing of its own.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite.
    pub fn k_closest_into(
        &self,
        p: impl Into<[T; D]>,
        k: usize,
        found: &mut Vec<Closest<T::Float, D>>,
    ) -> Result<(), Error> {
        found.clear();
        self.visit_few(p.into(), k, &mut |candidate| found.push(candidate.into_closest()))
    }

    /// The indices of all segments within `radius` of a point, in rising order.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::InvalidSetting`] if
    /// the radius is NaN.
    pub fn within(&self, p: impl Into<[T; D]>, radius: impl Scalar) -> Result<Vec<usize>, Error> {
        self.within_segment(point_query(p)?, radius)
    }

    /// [`within`](Self::within), into a list that it first empties. If the list has room, the search allocates nothing
    /// of its own.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::InvalidSetting`] if
    /// the radius is NaN.
    ///
    /// ```
    /// let posts = segdist::SegmentIndex::new([0, 5, 9].map(|x| segdist::Segment::point([x, 0])))?;
    /// let mut near = Vec::new();
    /// for (x, expected) in [(2, [0, 1]), (7, [1, 2])] {
    ///     posts.within_into([x, 0], 3, &mut near)?;
    ///     assert_eq!(near, expected);
    /// }
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn within_into(
        &self,
        p: impl Into<[T; D]>,
        radius: impl Scalar,
        found: &mut Vec<usize>,
    ) -> Result<(), Error> {
        found.clear();
        self.append_within(point_query(p)?, Radius::of(radius), found)
    }

    /// The indices of all segments within `radius` of a segment, in rising order.
    ///
    /// # Errors
    ///
    /// As [`within`](Self::within).
    pub fn within_segment(&self, query: Segment<T, D>, radius: impl Scalar) -> Result<Vec<usize>, Error> {
        let mut found = Vec::new();
        self.append_within(query, Radius::of(radius), &mut found).map(|()| found)
    }

    fn append_within(
        &self,
        query: Segment<T, D>,
        radius: Radius,
        found: &mut Vec<usize>,
    ) -> Result<(), Error> {
        let list = compiled!(
            [T: Scalar, D] SegmentIndex::list_within,
            fn(&SegmentIndex<T, D>, Segment<T, D>, Radius, &mut Vec<usize>) -> Result<(), Error>
        );
        list(self, query, radius, found)
    }

    /// Whether any segment is within `radius` of a point. It stops at the first.
    ///
    /// # Errors
    ///
    /// As [`within`](Self::within).
    pub fn any_within(&self, p: impl Into<[T; D]>, radius: impl Scalar) -> Result<bool, Error> {
        self.any_within_segment(point_query(p)?, radius)
    }

    /// Whether any segment is within `radius` of a segment. It stops at the first.
    ///
    /// # Errors
    ///
    /// As [`within`](Self::within).
    pub fn any_within_segment(&self, query: Segment<T, D>, radius: impl Scalar) -> Result<bool, Error> {
        let test = compiled!(
            [T: Scalar, D] SegmentIndex::has_within,
            fn(&SegmentIndex<T, D>, Segment<T, D>, Radius) -> Result<bool, Error>
        );
        test(self, query, Radius::of(radius))
    }

    fn list_within(&self, query: Segment<T, D>, radius: Radius, found: &mut Vec<usize>) -> Result<(), Error> {
        let _ = self.visit_within(query, radius, &mut |index| {
            found.push(index);
            ControlFlow::Continue(())
        })?;
        found.sort_unstable();
        Ok(())
    }

    fn has_within(&self, query: Segment<T, D>, radius: Radius) -> Result<bool, Error> {
        Ok(self.visit_within(query, radius, &mut |_| ControlFlow::Break(()))?.is_break())
    }

    fn visit_within(
        &self,
        query: Segment<T, D>,
        radius: Radius,
        found: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        query.require_finite()?;
        match radius.rounded {
            rounded if rounded.is_nan() => Err(Error::invalid("the radius is NaN")),
            rounded if rounded < 0.0 => Ok(ControlFlow::Continue(())),
            rounded => Ok(self.forest.around(query, SearchRadius::covering(rounded), |entry| {
                if rounded.is_infinite() || compare_pair_radius(query, entry.segment, radius).is_le() {
                    found(entry.index)?;
                }
                ControlFlow::Continue(())
            })),
        }
    }
}

fn point_query<T: Scalar, const D: usize>(p: impl Into<[T; D]>) -> Result<Segment<T, D>, Error> {
    let p = p.into();
    require_finite(&p, "the point")?;
    Ok(Segment::point(p))
}
