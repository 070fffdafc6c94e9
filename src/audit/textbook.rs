//! The textbook algorithm for each function, and its remedies.

use std::array::from_fn;

use super::by_distance::Remedy;
use super::case::Case;
use super::function::{CasePoints, Function};
use crate::certify::answer::{Answer, Precision, in_precision};
use crate::float::{dot, steps, sub};
use crate::scalar::Repr;
use crate::{Float, Scalar, Segment};

/// The textbook distance between segments.
///
/// It takes the point of the first that is closest to the other's line, and projects that onto the
/// second and back.
fn segment_distance<F: Float, const D: usize>(first: Segment<F, D>, second: Segment<F, D>) -> F {
    let [zero, one] = [0.0, 1.0].map(F::of_f64);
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
    steps(on_second, first.a, first.b).distance_squared.square_root()
}

pub(crate) fn textbook_answer<F: Float, const D: usize>(
    function: Function,
    [p, a, b, far_end]: CasePoints<F, D>,
    radius: F,
) -> Answer {
    let squared = || steps(p, a, b).distance_squared;
    match function {
        Function::Distance => Answer::Number(squared().square_root().into()),
        Function::Squared => Answer::Number(squared().into()),
        Function::Closest => Answer::point(steps(p, a, b).closest),
        Function::Within => Answer::Flag(squared().square_root() <= radius),
        Function::Segments => {
            Answer::Number(segment_distance(Segment { a, b }, Segment { a: p, b: far_end }).into())
        }
    }
}

impl<T: Scalar, const D: usize> Case<T, D> {
    /// The textbook's answer, computed in `F`.
    pub fn textbook<F: Float>(&self) -> Answer {
        textbook_answer::<F, D>(
            self.function,
            self.points().map(|point| point.map(T::cast_to)),
            self.radius.cast_to(),
        )
    }

    /// The answer of the textbook so changed. It is returned in the subject's precision.
    pub(super) fn remedied(&self, remedy: Remedy, precision: Precision) -> Answer {
        let exact = match remedy {
            Remedy::Relative => in_precision!(precision, F => self.relative::<F>()),
            Remedy::Double => self.textbook::<f64>(),
        };
        let returned = |x: f64| in_precision!(precision, F => F::of_f64(x).as_f64());
        match exact {
            Answer::Number(value) => Answer::Number(returned(value)),
            Answer::Point(point) => Answer::Point(point.map(returned)),
            flag => flag,
        }
    }

    fn relative<F: Float>(&self) -> Answer {
        let a = self.query.segment.a;
        let offsets = self.points().map(|point| from_fn(|i| F::of_f64(point[i].rounded_difference(a[i]))));
        match textbook_answer::<F, D>(self.function, offsets, self.radius.cast_to()) {
            Answer::Point(offset) => Answer::point::<f64, D>(from_fn(|i| a[i].as_f64() + offset[i])),
            other => other,
        }
    }
}
