//! Distance as polynomials in the coordinates, written once for every [`Number`].
//!
//! Each function gives `None` if a sign that it needs is uncertain. Coordinates must be finite.

use core::array::from_fn;

use crate::number::{Fraction, Number, cross_squared, dot, minor, vector};
use crate::{Region, Scalar, Segment};

#[inline]
pub(crate) fn region<N: Number, T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
) -> Option<Region> {
    let Segment { a, b } = segment;
    if a == b {
        return Some(Region::Degenerate);
    }
    let ab = vector::<N, T, D>(a, b);
    Some(if dot(&vector(a, p), &ab).sign()?.is_le() {
        Region::Start
    } else if dot(&vector(b, p), &ab).sign()?.is_ge() {
        Region::End
    } else {
        Region::Interior
    })
}

/// The end that is closest in a region, if an end is.
#[inline]
pub(crate) fn closest_end<T: Scalar, const D: usize>(
    segment: Segment<T, D>,
    region: Region,
) -> Option<[T; D]> {
    match region {
        Region::Degenerate | Region::Start => Some(segment.a),
        Region::End => Some(segment.b),
        Region::Interior => None,
    }
}

#[inline]
pub(crate) fn distance_squared_in<N: Number, T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    region: Region,
) -> Fraction<N> {
    if let Some(end) = closest_end(segment, region) {
        let offset = vector::<N, T, D>(end, p);
        return Fraction::whole(dot(&offset, &offset));
    }
    let ab = vector::<N, T, D>(segment.a, segment.b);
    Fraction { numerator: cross_squared(&ab, &vector(segment.a, p)), denominator: dot(&ab, &ab) }
}

/// The clamped t.
pub(crate) fn parameter_in<N: Number, T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    region: Region,
) -> Fraction<N> {
    if region != Region::Interior {
        return Fraction::whole(N::of(i32::from(region == Region::End)));
    }
    let ab = vector::<N, T, D>(segment.a, segment.b);
    Fraction { numerator: dot(&vector(segment.a, p), &ab), denominator: dot(&ab, &ab) }
}

/// From the closest point to P. The components share their denominator.
pub(crate) fn offset_in<N: Number, T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    region: Region,
) -> [Fraction<N>; D] {
    let t = parameter_in::<N, T, D>(p, segment, region);
    from_fn(|i| {
        let along = t.numerator.times(&N::difference(segment.b[i], segment.a[i]));
        let numerator = N::difference(p[i], segment.a[i]).times(&t.denominator).minus(&along);
        Fraction { numerator, denominator: t.denominator.clone() }
    })
}

/// A + t·AB.
pub(crate) fn point_at<N: Number, T: Scalar, const D: usize>(
    segment: Segment<T, D>,
    t: &Fraction<N>,
) -> [Fraction<N>; D] {
    from_fn(|i| {
        let along = t.numerator.times(&N::difference(segment.b[i], segment.a[i]));
        Fraction {
            numerator: N::of(segment.a[i]).times(&t.denominator).plus(&along),
            denominator: t.denominator.clone(),
        }
    })
}

/// AC · (AB × CD), which is zero if two segments in space lie in one plane.
#[inline]
pub(crate) fn volume<N: Number, T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> N {
    let (ab, cd) = (vector::<N, T, D>(first.a, first.b), vector(second.a, second.b));
    dot::<N, D>(&vector(first.a, second.a), &from_fn(|i| minor(&ab, &cd, (i + 1) % D, (i + 2) % D)))
}

/// The common perpendicular of the lines through two segments. Its fractions have a zero
/// denominator if the lines are parallel or a segment has no length.
pub(crate) struct Perpendicular<N> {
    /// Its foot on each segment, as t.
    pub feet: [Fraction<N>; 2],
    pub length_squared: Fraction<N>,
}

impl<N: Number> Perpendicular<N> {
    pub fn between<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> Self {
        let spatial = |from: [T; D], to: [T; D]| -> [N; 3] {
            from_fn(|i| if i < D { N::difference(to[i], from[i]) } else { N::of(0) })
        };
        Self::of_vectors(spatial(first.a, first.b), spatial(second.a, second.b), spatial(first.a, second.a))
    }

    fn of_vectors(ab: [N; 3], cd: [N; 3], ac: [N; 3]) -> Self {
        let cross = |x: &[N; 3], y: &[N; 3]| [minor(x, y, 1, 2), minor(x, y, 2, 0), minor(x, y, 0, 1)];
        let normal = cross(&ab, &cd);
        let denominator = dot(&normal, &normal);
        let over_normal = |numerator: N| Fraction { numerator, denominator: denominator.clone() };
        Self {
            feet: [&cd, &ab].map(|other| over_normal(dot(&cross(&ac, other), &normal))),
            length_squared: over_normal(dot(&ac, &normal).squared()),
        }
    }

    /// Whether both feet lie strictly inside their segments. If not, an end of one segment is
    /// among the closest points, because distance is convex in the two parameters.
    pub fn joins_interiors(&self) -> Option<bool> {
        let mut certain = true;
        for t in &self.feet {
            for margin in [t.numerator.sign(), t.denominator.compare(&t.numerator)] {
                match margin {
                    Some(sign) if sign.is_le() => return Some(false),
                    _ => certain &= margin.is_some(),
                }
            }
        }
        certain.then_some(true)
    }
}

/// Each end of either segment, with the other segment. The first two are the ends of `first`.
#[inline]
pub(crate) fn ends_against<T: Scalar, const D: usize>(
    first: Segment<T, D>,
    second: Segment<T, D>,
) -> [([T; D], Segment<T, D>); 4] {
    [(first.a, second), (first.b, second), (second.a, first), (second.b, first)]
}
