//! The textbook algorithm for each function, and its remedies.

use super::case::Case;
use super::{CasePoints, Function};
use crate::array::{Mapped, from_fn};
use crate::audit::results::by_distance::Remedy;
use crate::certify::answer::{Answer, Precision, in_precision};
use crate::float::{dot, steps, sub};
use crate::scalar::{Repr, greater, lesser};
use crate::{Float, Scalar, Segment};

/// The textbook closest pair of two segments, and its squared distance.
///
/// It takes the point of the first that is closest to the other's line, and projects that onto the
/// second and back.
fn closest_pair<F: Float, const D: usize>(first: Segment<F, D>, second: Segment<F, D>) -> ([[F; D]; 2], F) {
    let [zero, one] = [0.0, 1.0].mapped(F::of_f64);
    let [ab, cd, ac] = [sub(first.b, first.a), sub(second.b, second.a), sub(second.a, first.a)];
    let determinant = dot(ab, ab) * dot(cd, cd) - dot(ab, cd) * dot(ab, cd);
    let t = (dot(ac, ab) * dot(cd, cd) - dot(ac, cd) * dot(ab, cd)) / determinant;
    // For parallel lines any point will do.
    let start = match t {
        t if t >= one => first.b,
        t if t > zero => from_fn(|i| first.a[i] + t * ab[i]),
        _ => first.a,
    };
    let on_second = steps(start, second.a, second.b).closest;
    let back = steps(on_second, first.a, first.b);
    ([back.closest, on_second], back.distance_squared)
}

/// The textbook test of two segments: their boxes overlap, and neither is wholly to one side of the other.
///
/// In 3D they must lie in one plane, and pass that test when seen along each axis.
fn intersects<F: Float, const D: usize>(
    Segment { a, b }: Segment<F, D>,
    Segment { a: c, b: d }: Segment<F, D>,
) -> bool {
    let zero = F::of_f64(0.0);
    let turn = |[from, to, p]: [[F; D]; 3], i: usize| {
        let ([along, aside], j) = ([sub(to, from), sub(p, from)], (i + 1) % D);
        along[i] * aside[j] - along[j] * aside[i]
    };
    let is_one_side = |[x, y]: [F; 2]| (x > zero && y > zero) || (x < zero && y < zero);
    let is_apart_in_plane = |i: usize| {
        is_one_side([turn([a, b, c], i), turn([a, b, d], i)])
            || is_one_side([turn([c, d, a], i), turn([c, d, b], i)])
    };
    let is_before = |x: [F; 2], y: [F; 2]| x[0] < y[0] && x[0] < y[1] && x[1] < y[0] && x[1] < y[1];
    let is_apart_on_axis =
        |i: usize| is_before([a[i], b[i]], [c[i], d[i]]) || is_before([c[i], d[i]], [a[i], b[i]]);
    let is_coplanar = D == 2 || dot(from_fn(|i| turn([a, b, c], (i + 1) % D)), sub(d, a)) == zero;
    let planes = if D == 2 { 1 } else { 3 };
    is_coplanar && !(0..D).any(is_apart_on_axis) && !(0..planes).any(is_apart_in_plane)
}

/// The textbook cast: the earliest entry into the ball round either end, or into the cylinder between them.
fn cast<F: Float, const D: usize>(
    path: Segment<F, D>,
    Segment { a, b }: Segment<F, D>,
    radius: F,
) -> Option<F> {
    let [zero, one] = [0.0, 1.0].mapped(F::of_f64);
    let entry = |from: [F; D], way: [F; D]| {
        let (pace, approach) = (dot(way, way), dot(from, way));
        let discriminant = approach * approach - pace * (dot(from, from) - radius * radius);
        let t = (zero - approach - discriminant.square_root()) / pace;
        (approach < zero && discriminant > zero && t <= one).then_some(greater(t, zero))
    };
    let (ab, ap, pq) = (sub(b, a), sub(path.a, a), sub(path.b, path.a));
    let share = |vector: [F; D]| dot(vector, ab) / dot(ab, ab);
    let across = |vector: [F; D]| from_fn(|i| vector[i] - share(vector) * ab[i]);
    let side = entry(across(ap), across(pq)).filter(|&t| (zero..=one).contains(&(share(ap) + t * share(pq))));
    [side, entry(ap, pq), entry(sub(path.a, b), pq)].into_iter().flatten().reduce(lesser)
}

#[inline]
pub(crate) fn textbook_answer<F: Float, const D: usize>(
    function: Function,
    [p, a, b, far_end]: CasePoints<F, D>,
    radius: F,
) -> Answer {
    let squared = || steps(p, a, b).distance_squared;
    let pair = || closest_pair(Segment { a, b }, Segment { a: p, b: far_end });
    match function {
        Function::Distance => Answer::Number(squared().square_root().into()),
        Function::Squared => Answer::Number(squared().into()),
        Function::Closest => Answer::point(steps(p, a, b).closest),
        Function::Within => Answer::Flag(squared().square_root() <= radius),
        Function::Segments => Answer::Number(pair().1.square_root().into()),
        Function::ClosestPair => Answer::pair(pair().0),
        Function::Intersects => Answer::Flag(intersects(Segment { a, b }, Segment { a: p, b: far_end })),
        Function::Cast => Answer::time(cast(Segment { a: p, b: far_end }, Segment { a, b }, radius)),
    }
}

impl<T: Scalar, const D: usize> Case<T, D> {
    /// The textbook's answer, computed in `F`.
    pub fn textbook<F: Float>(&self) -> Answer {
        textbook_answer::<F, D>(
            self.function,
            self.points().mapped(|point| point.mapped(T::cast_to)),
            self.radius.cast_to(),
        )
    }

    /// The answer of the textbook so changed. It is returned in the subject's precision.
    pub(crate) fn remedied(&self, remedy: Remedy, precision: Precision) -> Answer {
        let exact = match remedy {
            Remedy::Relative => in_precision!(precision, F => self.relative::<F>()),
            Remedy::Double => self.textbook::<f64>(),
        };
        returned(exact, precision)
    }

    fn relative<F: Float>(&self) -> Answer {
        let a = self.query.segment.a;
        let offsets = self.points().mapped(|point| from_fn(|i| F::of_f64(point[i].rounded_difference(a[i]))));
        self.moved_back(
            textbook_answer::<F, D>(self.function, offsets, self.radius.cast_to()),
            Precision::of::<F>(),
        )
    }

    /// Adds A to the points of an answer.
    pub(crate) fn moved_back(&self, answer: Answer, precision: Precision) -> Answer {
        let a = self.query.segment.a;
        match self.function.returns().points() {
            [] => answer,
            _ => returned(
                answer.map(|offset, axis| offset + a.get(axis).map_or(0.0, |x| x.as_f64())),
                precision,
            ),
        }
    }
}

#[inline]
fn returned(answer: Answer, precision: Precision) -> Answer {
    answer.map(|x, _| in_precision!(precision, F => F::of_f64(x).as_f64()))
}
