//! What a case is like. This is diagnosis, mostly in floats: no verdict depends on it.

use crate::array::{Mapped, from_fn};
use crate::audit::function::Function;
use crate::audit::function::case::Case;
use crate::certify::meeting::distance_of_ends;
use crate::exact::formula::ends_against;
use crate::float::dot;
use crate::number::{Number, decide, minor, vector};
use crate::rounded::distance_f64;
use crate::scalar::{FloatRepr, greater, lesser};
use crate::words::named_enum;
use crate::{Scalar, Segment, cast};

/// The sine of about two degrees.
const NEARLY_IN_LINE: f64 = 1.0 / 32.0;
/// The share of its deepest overlap that a disc may have left.
const NEARLY_CLEAR: f64 = 1.0 / 32.0;

named_enum! {
    /// Something that holds of some cases. Where A = B, every trait of the segment's direction holds.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub enum Trait {
        // Stored reports hold these by their position, so new ones go last.
        /// A segment's ends are the same.
        ZeroLength = "zero_length",
        /// A segment is shorter than some [length](crate::audit::Pattern::below), or has none.
        Short = "short",
        /// A coordinate is beyond some [distance](crate::audit::Pattern::beyond) from the origin.
        Far = "far",
        /// A segment's ends have the same x.
        Vertical = "vertical",
        /// A segment's ends have the same y.
        Horizontal = "horizontal",
        /// The points differ in z.
        OutOfPlane = "out_of_plane",
        /// P projects onto the line before A.
        BeforeStart = "before_start",
        /// P projects onto the line past B.
        PastEnd = "past_end",
        /// Either of those.
        BeyondEnds = "beyond_ends",
        /// P projects strictly between A and B.
        BetweenEnds = "between_ends",
        /// P is A or B.
        AtEnd = "at_end",
        /// P is exactly on the segment.
        OnSegment = "on_segment",
        /// P, A and B are exactly in line.
        OnLine = "on_line",
        /// Seen from the farther end, P is within about two degrees of the line.
        NearLine = "near_line",
        /// Two segments are nearest inside both. In 2D, they cross.
        Crossing = "crossing",
        /// An end of one segment is on the other.
        Touching = "touching",
        /// Two segments are within about two degrees of parallel.
        Parallel = "parallel",
        /// They are, and each end is near the other's line.
        Collinear = "collinear",
        /// The radius is more than twice the distance.
        DeepHit = "deep_hit",
        /// The distance is more than twice the radius.
        FarMiss = "far_miss",
        /// The whole segment is within the radius.
        Enclosed = "enclosed",
        /// A cast's disc first touches an end of the segment.
        HitsEnd = "hits_end",
        /// It first touches the segment between its ends.
        HitsSide = "hits_side",
        /// It hits, and would be clear again at the end of its move, or nearly so.
        PassesThrough = "passes_through",
        /// It hits nothing.
        Misses = "misses",
    }
}

use Trait::*;

impl Trait {
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) fn applies_to(self, function: Function) -> bool {
        match self {
            DeepHit | FarMiss => function.has_radius(),
            Enclosed => function == Function::Within,
            HitsEnd | HitsSide | PassesThrough | Misses => function == Function::Cast,
            _ => self <= OutOfPlane || (self >= Crossing) == function.has_two_segments(),
        }
    }
}

/// A vector as its largest component, and itself divided by that, so that no product overflows.
#[derive(Clone, Copy)]
pub(crate) struct Scaled<const D: usize> {
    pub size: f64,
    pub way: [f64; D],
}

impl<const D: usize> Scaled<D> {
    pub fn between<T: Scalar>(from: [T; D], to: [T; D]) -> Self {
        let vector: [f64; D] = from_fn(|i| to[i].rounded_difference(from[i]).clamp(f64::MIN, f64::MAX));
        let size = vector.iter().fold(0.0, |size: f64, x| greater(x.abs(), size));
        Self { size, way: if size == 0.0 { vector } else { vector.mapped(|x| x / size) } }
    }

    pub fn length(self) -> f64 {
        self.size * dot(self.way, self.way).square_root()
    }

    /// Of the angle to another. It is 0 if either has no length.
    pub fn sine(self, other: Self) -> f64 {
        let (x, y) = (self.way, other.way);
        let minors = (0..if D == 2 { 1 } else { 3 }).map(|i| x[i] * y[(i + 1) % D] - x[(i + 1) % D] * y[i]);
        let area: f64 = minors.map(|minor| minor * minor).sum();
        if area == 0.0 { 0.0 } else { (area / (dot(x, x) * dot(y, y))).square_root() }
    }
}

impl<T: Scalar, const D: usize> Case<T, D> {
    /// The bits of its traits but `Short` and `Far`, given its correctly rounded distance.
    pub(crate) fn traits(&self, distance: f64) -> u32 {
        let points = self.points();
        let has_same = |axis: usize| self.segments().any(|segment| segment.a[axis] == segment.b[axis]);
        let common = [
            (ZeroLength, self.segments().any(|segment| segment.a == segment.b)),
            (Vertical, has_same(0)),
            (Horizontal, has_same(1)),
            (OutOfPlane, D == 3 && points.iter().any(|point| point[D - 1] != points[0][D - 1])),
        ];
        bits(&common)
            | match self.function.has_two_segments() {
                true => of_pair(self.query.segment, self.second(), distance),
                false => of_point(self.query.p, self.query.segment, distance),
            }
            | if self.function.has_radius() { self.of_radius(distance) } else { 0 }
            | if self.function == Function::Cast { self.of_cast(distance) } else { 0 }
    }

    fn of_cast(&self, least: f64) -> u32 {
        let (Segment { a: p, b: q }, wall) = (self.second().in_doubles(), self.query.segment.in_doubles());
        let radius = self.radius.as_f64();
        let Ok(Some(hit)) = cast(p, q, wall, radius) else { return Misses.bit() };
        let is_end = [wall.a, wall.b].contains(&hit.contact());
        let ends_clear = radius - distance_f64(q, wall) <= NEARLY_CLEAR * (radius - least);
        bits(&[(HitsEnd, is_end), (HitsSide, !is_end), (PassesThrough, ends_clear)])
    }

    fn of_radius(&self, distance: f64) -> u32 {
        let radius = self.radius.as_f64();
        let holds = |end: [T; D]| Scaled::between(self.query.p, end).length() <= radius;
        bits(&[
            (DeepHit, radius > 2.0 * distance),
            (FarMiss, distance > 2.0 * radius),
            (Enclosed, radius > distance && holds(self.query.segment.a) && holds(self.query.segment.b)),
        ])
    }

    /// It may be 0 or infinite where the square would be.
    pub(crate) fn shortest_length(&self) -> f64 {
        let vector = |Segment { a, b }: Segment<T, D>| from_fn::<f64, D>(|i| b[i].rounded_difference(a[i]));
        self.segments().map(vector).map(|ab| dot(ab, ab)).fold(f64::INFINITY, lesser).square_root()
    }
}

fn bits(traits: &[(Trait, bool)]) -> u32 {
    traits.iter().fold(0, |bits, &(own, holds)| if holds { bits | own.bit() } else { bits })
}

fn is_near_line<const D: usize>([ab, ap, bp]: [Scaled<D>; 3]) -> bool {
    ab.sine(if ap.size > bp.size { ap } else { bp }) <= NEARLY_IN_LINE
}

fn vectors<T: Scalar, const D: usize>(p: [T; D], Segment { a, b }: Segment<T, D>) -> [Scaled<D>; 3] {
    [Scaled::between(a, b), Scaled::between(a, p), Scaled::between(b, p)]
}

fn of_point<T: Scalar, const D: usize>(
    p: [T; D],
    segment @ Segment { a, b }: Segment<T, D>,
    distance: f64,
) -> u32 {
    let vectors @ [ab, ap, bp] = vectors(p, segment);
    let [from_a, from_b] = [ap, bp].mapped(|offset| dot(offset.way, ab.way));
    let is_beyond = from_a < 0.0 || from_b > 0.0;
    let is_near = is_near_line(vectors);
    let is_flat =
        |i: usize| decide!(N => minor::<N, D>(&vector(a, b), &vector(a, p), i, (i + 1) % D).sign()).is_eq();
    bits(&[
        (BeforeStart, from_a < 0.0),
        (PastEnd, from_b > 0.0),
        (BeyondEnds, is_beyond),
        (BetweenEnds, from_a > 0.0 && from_b < 0.0),
        (AtEnd, p == a || p == b),
        (OnSegment, distance == 0.0),
        (OnLine, distance == 0.0 || a == b || (is_beyond && is_near && (0..D).all(is_flat))),
        (NearLine, is_near),
    ])
}

fn of_pair<T: Scalar, const D: usize>(first: Segment<T, D>, second: Segment<T, D>, distance: f64) -> u32 {
    let of_ends = distance_of_ends(first, second);
    let is_parallel =
        Scaled::between(first.a, first.b).sine(Scaled::between(second.a, second.b)) <= NEARLY_IN_LINE;
    let are_in_line =
        || ends_against(first, second).into_iter().all(|(p, other)| is_near_line(vectors(p, other)));
    bits(&[
        (Crossing, distance < of_ends),
        (Touching, of_ends == 0.0),
        (Parallel, is_parallel),
        (Collinear, is_parallel && are_in_line()),
    ])
}
