//! Compares the distance between two segments with a radius.

use core::cmp::Ordering;

use super::compare::compare_radius;
use super::parallel::are_parallel;
use super::planar::{Intersection, intersect};
use super::radius::Radius;
use super::skew::Margin;
use crate::compiled::compiled;
use crate::exact::formula::{Perpendicular, ends_against};
use crate::number::decide;
use crate::{Scalar, Segment};

/// Compares the distance between two segments with `radius`, exactly, by the rules of
/// [`cmp_distance`](crate::cmp_distance).
///
/// ```
/// use segdist::{Segment, cmp_segment_distance};
///
/// let (path, wall) = (Segment::new([0, 0], [9, 0]), Segment::new([4, 2], [4, 7]));
/// assert!(cmp_segment_distance(path, wall, 1.5).is_some_and(|order| order.is_gt()));
/// ```
pub fn cmp_segment_distance<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    radius: impl Scalar,
) -> Option<Ordering> {
    let entry = compiled!(
        [T: Scalar, D] compare_any_pair,
        fn([Segment<T, D>; 2], Radius) -> Option<Ordering>
    );
    entry([first, second], Radius::of(radius))
}

fn compare_any_pair<T: Scalar, const D: usize>(
    [first, second]: [Segment<T, D>; 2],
    radius: Radius,
) -> Option<Ordering> {
    first.require_finite().and(second.require_finite()).ok()?;
    radius.against(|| compare_pair_radius(first, second, radius))
}

/// What the distance between two segments is measured along.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contact {
    /// In the plane, through a point that is strictly inside both.
    Crossing,
    /// In the plane, with an end on the other segment.
    Touching,
    /// In space, from a point strictly inside each.
    Perpendicular,
    FromAnEnd,
}

impl Contact {
    /// For finite segments.
    #[inline(always)]
    pub fn of<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> Self {
        match Margin::of(first, second).joins_interiors() {
            Some(true) if D == 2 => Self::Crossing,
            Some(true) => Self::Perpendicular,
            Some(false) => Self::FromAnEnd,
            None => Self::exactly(first, second),
        }
    }

    #[inline(never)]
    fn exactly<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> Self {
        if D == 2 {
            match intersect(first.planar(), second.planar()) {
                Intersection::Disjoint => Self::FromAnEnd,
                Intersection::Crossing => Self::Crossing,
                Intersection::Touching | Intersection::Overlapping => Self::Touching,
            }
        } else if !are_parallel(first, second)
            && decide!(N => Perpendicular::<N>::between(first, second).joins_interiors())
        {
            Self::Perpendicular
        } else {
            Self::FromAnEnd
        }
    }
}

/// [`cmp_segment_distance`] for finite segments and a finite, non-negative radius.
#[inline]
pub(crate) fn compare_pair_radius<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    radius: Radius,
) -> Ordering {
    if first.a == first.b {
        return compare_radius(first.a, second, radius);
    }
    compare_with_length(first.widened(), second.widened(), radius)
}

fn compare_with_length<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
    radius: Radius,
) -> Ordering {
    match Contact::of(first, second) {
        Contact::Crossing | Contact::Touching if radius.rounded == 0.0 => Ordering::Equal,
        Contact::Crossing | Contact::Touching => Ordering::Less,
        Contact::Perpendicular => {
            decide!(N => Perpendicular::<N>::between(first, second).length_squared.compare_root(&radius.number()))
        }
        Contact::FromAnEnd => {
            ends_against(first, second).into_iter().fold(Ordering::Greater, |least, (p, other)| {
                if least.is_lt() { least } else { least.min(compare_radius(p, other, radius)) }
            })
        }
    }
}
