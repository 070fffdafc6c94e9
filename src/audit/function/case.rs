//! The input of one call of an audited function.

use super::{CasePoints, Function};
use crate::array::{Mapped, from_fn};
use crate::certify::answer::{Answer, Precision, in_precision};
use crate::certify::require_clear_start;
use crate::certify::ruling::Ruling;
use crate::rounded::pair_distance_f64;
use crate::scalar::{FloatRepr, Repr, greater};
use crate::{Error, Scalar, Segment, Tolerance, distance};

/// A point and a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query<T, const D: usize> {
    /// The point.
    pub p: [T; D],
    /// The segment.
    pub segment: Segment<T, D>,
}

impl<T: Scalar, const D: usize> Query<T, D> {
    pub(crate) fn of([p, a, b]: [[T; D]; 3]) -> Self {
        Self { p, segment: Segment::new(a, b) }
    }

    pub(crate) fn points(&self) -> [[T; D]; 3] {
        [self.p, self.segment.a, self.segment.b]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Case<T, const D: usize> {
    pub(crate) function: Function,
    pub(crate) query: Query<T, D>,
    /// 0 unless the function takes one.
    pub(crate) radius: T,
    /// Where the second segment ends, which starts at P. Without one, it is P.
    pub(crate) far_end: [T; D],
}

impl<T: Scalar, const D: usize> Case<T, D> {
    pub(crate) fn new(function: Function, query: Query<T, D>) -> Self {
        Self { function, query, radius: T::of_i64(0), far_end: query.p }
    }

    /// From the points in the order of a file.
    pub fn of_row(function: Function, row: [[T; D]; 4], radius: T) -> Self {
        let [p, a, b, far_end] = match row {
            [p, q, a, b] if function == Function::Cast => [p, a, b, q],
            [a, b, c, d] if function.has_two_segments() => [c, a, b, d],
            [p, a, b, _] => [p, a, b, p],
        };
        Self { function, query: Query::of([p, a, b]), radius, far_end }
    }

    /// The same case with A subtracted from every point, as nearly as the scalar holds that.
    pub(crate) fn relative_to_a(&self) -> Self {
        let a = self.query.segment.a;
        let offset = |x: T, from: T| match T::INTEGER {
            true => saturated(x.as_i64().saturating_sub(from.as_i64())),
            false => T::of_f64((x.as_f64() - from.as_f64()).clamp(-greatest::<T>(), greatest::<T>())),
        };
        let moved = self.with_points(self.points().mapped(|point| from_fn(|i| offset(point[i], a[i]))));
        moved.with_clear_start().unwrap_or(*self)
    }

    /// Shrinks the radius of a cast until its disc starts clear, unless P is on the wall.
    pub(crate) fn with_clear_start(mut self) -> Option<Self> {
        if self.require_fair().is_err() {
            let room = distance(self.query.p, self.query.segment);
            self.radius = T::Float::of_rank(room.rank().saturating_sub(1)).cast_to();
        }
        self.require_fair().ok().map(|()| self)
    }

    /// Refuses a finite case that has no one right answer.
    pub fn require_fair(&self) -> Result<(), Error> {
        match self.function {
            Function::Cast => require_clear_start([self.query.segment, self.second()], self.radius),
            _ => Ok(()),
        }
    }

    /// From P, or from the second segment, to AB. It is correctly rounded.
    pub(crate) fn distance(&self) -> f64 {
        pair_distance_f64(self.second(), self.query.segment)
    }

    pub fn points(&self) -> CasePoints<T, D> {
        [self.query.p, self.query.segment.a, self.query.segment.b, self.far_end]
    }

    pub(crate) fn with_points(&self, [p, a, b, far_end]: CasePoints<T, D>) -> Self {
        let far_end = if self.function.has_two_segments() { far_end } else { p };
        Self { query: Query::of([p, a, b]), far_end, ..*self }
    }

    pub(crate) fn second(&self) -> Segment<T, D> {
        Segment { a: self.query.p, b: self.far_end }
    }

    /// The case must be finite.
    pub(crate) fn judge(&self, answer: Answer, precision: Precision, tolerance: Tolerance) -> Ruling {
        let judged =
            in_precision!(precision, F => self.function.judge::<T, F, D>(self.points(), self.radius, answer));
        judged.expect("cases are finite").with_tolerance(tolerance)
    }

    /// One segment, or two if the function takes two.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment<T, D>> {
        [self.query.segment, self.second()].into_iter().take(self.function.point_names().len() - 2)
    }

    /// The function's arguments, in the order of a file.
    fn numbers(&self) -> Vec<T> {
        let row = self.function.in_a_row(self.points());
        let mut numbers = Vec::with_capacity(4 * D + 1);
        numbers.extend_from_slice(row[..self.function.point_names().len()].as_flattened());
        if self.function.has_radius() {
            numbers.push(self.radius);
        }
        numbers
    }

    /// The same, each as `text` writes it.
    pub fn texts(&self, text: fn(T) -> String) -> Vec<String> {
        texts(&self.numbers(), text)
    }

    pub fn is_finite(&self) -> bool {
        self.radius.finite() && self.points().as_flattened().iter().all(|x| x.finite())
    }

    /// ⌊log₂⌋ of the largest coordinate, or 0 if all are zero.
    pub(crate) fn exponent(&self) -> i32 {
        match T::INTEGER {
            true => largest_exponent(self.points().as_flattened()),
            false => largest_exponent(&[self.largest()]),
        }
    }

    /// The magnitude of the largest coordinate, rounded to `f64`.
    pub fn largest(&self) -> f64 {
        largest(self.points().as_flattened())
    }
}

/// It is compiled once for both dimensions.
fn texts<T: Copy>(numbers: &[T], text: fn(T) -> String) -> Vec<String> {
    numbers.iter().map(|&x| text(x)).collect()
}

pub(crate) fn shortest_text<T: Scalar>(x: T) -> String {
    format!("{x:?}")
}

pub(crate) fn largest<T: Scalar>(values: &[T]) -> f64 {
    values.iter().fold(0.0, |largest, x| greater(x.as_f64().abs(), largest))
}

pub(crate) fn largest_exponent<T: Scalar>(values: &[T]) -> i32 {
    let exponents = values.iter().map(|x| x.dyadic_parts()).filter(|&(mantissa, _)| mantissa != 0);
    // The least integer is one step larger than the greatest, and counts with it.
    exponents
        .map(|(mantissa, exponent)| mantissa.unsigned_abs().ilog2() as i32 + exponent)
        .max()
        .unwrap_or(0)
        .min(T::GREATEST_EXPONENT)
}

/// `value` + `offset`, as nearly as the scalar holds it. Integers keep their low bits, and saturate.
pub(crate) fn moved<T: Scalar>(value: T, offset: f64) -> T {
    if !T::INTEGER {
        return T::of_f64(value.as_f64() + offset);
    }
    saturated(value.as_i64().saturating_add(libm::round(offset) as i64))
}

fn saturated<T: Scalar>(integer: i64) -> T {
    let greatest = i64::MAX >> (63 - T::DIGITS);
    T::of_i64(integer.clamp(-greatest, greatest))
}

/// The greatest `f64` that is no greater than the scalar's greatest value.
pub(crate) fn greatest<T: Scalar>() -> f64 {
    libm::scalbn(2.0 - libm::scalbn(1.0, 1 - T::DIGITS.min(53)), T::GREATEST_EXPONENT)
}
