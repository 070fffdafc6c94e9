//! Draws fresh cases that are like a wrong one, but differ in what a report might blame.

use super::random::Random;
use super::special::MINIATURE_OCTAVES;
use crate::Scalar;
use crate::array::{Mapped, from_fn};
use crate::audit::function::CasePoints;
use crate::audit::function::case::{Case, largest, moved};
use crate::audit::patterns::traits::Scaled;
use crate::float::{dot, sub};
use crate::scalar::pow2;

/// The positions of the points in a case.
const P: usize = 0;
const A: usize = 1;
const B: usize = 2;
const FAR_END: usize = 3;

/// The points of a case less A, in 3D whatever the case is.
struct Shape<'a> {
    points: CasePoints<f64, 3>,
    dimensions: usize,
    has_two_segments: bool,
    random: &'a mut Random,
}

/// A case of another shape, with A where it was.
pub(crate) fn reshaped<T: Scalar, const D: usize>(case: &Case<T, D>, random: &mut Random) -> Case<T, D> {
    let offsets = changed(offsets(case), D, case.function.has_two_segments(), random);
    rebuilt(case, case.query.segment.a, offsets, random)
}

/// A case that is nearer to the origin, and half of the time of another shape too.
pub(crate) fn nearer<T: Scalar, const D: usize>(case: &Case<T, D>, random: &mut Random) -> Case<T, D> {
    let share = 1.0 - 0.75 * random.fraction();
    let a = case.query.segment.a.mapped(|x| T::of_f64(x.as_f64() * share));
    let mut offsets = offsets(case);
    if random.flip() {
        offsets = changed(offsets, D, case.function.has_two_segments(), random);
    }
    rebuilt(case, a, offsets, random)
}

fn offsets<T: Scalar, const D: usize>(case: &Case<T, D>) -> CasePoints<f64, 3> {
    let a = case.query.segment.a;
    case.points().mapped(|point| from_fn(|i| if i < D { point[i].rounded_difference(a[i]) } else { 0.0 }))
}

/// Any radius stays as it was, or keeps its margin over the distance.
#[inline(never)]
fn rebuilt<T: Scalar, const D: usize>(
    case: &Case<T, D>,
    a: [T; D],
    offsets: CasePoints<f64, 3>,
    random: &mut Random,
) -> Case<T, D> {
    let mut other = case.with_points(offsets.mapped(|offset| from_fn(|i| moved(a[i], offset[i]))));
    if case.function.has_radius() && other.is_finite() && random.flip() {
        let [before, after] = [case, &other].mapped(Case::distance);
        other.radius = T::of_f64((case.radius.as_f64() - before + after).max(0.0));
    }
    other
}

/// Makes one or two changes.
fn changed(
    points: CasePoints<f64, 3>,
    dimensions: usize,
    has_two_segments: bool,
    random: &mut Random,
) -> CasePoints<f64, 3> {
    let mut shape = Shape { points, dimensions, has_two_segments, random };
    for _ in 0..shape.random.between(1, 2) {
        let changes = [
            Shape::scale,
            Shape::stretch,
            Shape::stretch,
            Shape::lengthen,
            Shape::turn,
            Shape::nudge,
            Shape::slide,
            Shape::reverse,
        ];
        shape.random.pick(&changes)(&mut shape);
    }
    shape.points.mapped(|point| sub(point, shape.points[A]))
}

fn plus(point: [f64; 3], vector: [f64; 3], times: f64) -> [f64; 3] {
    from_fn(|i| point[i] + times * vector[i])
}

impl Shape<'_> {
    /// From 1 to 2, and mostly near 1.
    fn growth(&mut self) -> f64 {
        1.0 + self.random.fraction() * self.random.fraction()
    }

    /// The ends of AB, or of a second segment.
    fn some_segment(&mut self) -> [usize; 2] {
        if self.has_two_segments && self.random.flip() { [P, FAR_END] } else { [A, B] }
    }

    /// A vector of any direction, from a tiny share of the scene's size up to that size.
    fn some_step(&mut self) -> [f64; 3] {
        let size = largest(self.points.as_flattened()) * pow2(-self.random.exponent(0, 20));
        from_fn(|i| if i < self.dimensions { self.random.within(size) } else { 0.0 })
    }

    fn scale(&mut self) {
        let growth = self.growth();
        let miniature = pow2(-self.random.exponent(1, MINIATURE_OCTAVES));
        let factor = self.random.pick(&[growth, growth, 1.0 / growth, miniature]);
        self.points = self.points.mapped(|point| point.mapped(|x| x * factor));
    }

    /// Makes the scene longer along a segment, and thinner or wider across it.
    fn stretch(&mut self) {
        let [from, to] = self.some_segment();
        let way = Scaled::between(self.points[from], self.points[to]).way;
        if way == [0.0; 3] {
            return self.lengthen();
        }
        let (along, growth) = (self.growth(), self.growth());
        let across = self.random.pick(&[1.0 / along, 1.0 / along / growth, 1.0, growth]);
        let stretched = |point: [f64; 3]| {
            plus(point.mapped(|x| x * across), way, (along - across) * dot(point, way) / dot(way, way))
        };
        self.points = self.points.mapped(stretched);
    }

    /// Moves one end of a segment outwards. A segment of no length gets some.
    fn lengthen(&mut self) {
        let [first, second] = self.some_segment();
        let [fixed, end] = self.random.pick(&[[first, second], [second, first]]);
        self.points[end] = match sub(self.points[end], self.points[fixed]) {
            [0.0, 0.0, 0.0] => plus(self.points[end], self.some_step(), 1.0),
            along => plus(self.points[fixed], along, self.growth()),
        };
    }

    /// Turns the scene in the plane of two axes, by a tiny angle or a large one.
    fn turn(&mut self) {
        let i = self.random.between(0, self.dimensions as i64 - 1) as usize;
        let j = (i + 1) % self.dimensions;
        let half_tangent = self.random.within(1.0) * pow2(-self.random.pick(&[0, 0, 4, 8, 16]));
        let square = half_tangent * half_tangent;
        let [cosine, sine] = [1.0 - square, 2.0 * half_tangent].mapped(|x| x / (1.0 + square));
        for point in &mut self.points {
            (point[i], point[j]) = (cosine * point[i] - sine * point[j], sine * point[i] + cosine * point[j]);
        }
    }

    fn nudge(&mut self) {
        let point = self.random.between(0, 2 + i64::from(self.has_two_segments)) as usize;
        self.points[point] = plus(self.points[point], self.some_step(), 1.0);
    }

    /// Moves P, or the second segment, along AB.
    fn slide(&mut self) {
        let (along, times) = (sub(self.points[B], self.points[A]), self.random.within(1.5));
        for point in [P, FAR_END] {
            self.points[point] = plus(self.points[point], along, times);
        }
    }

    fn reverse(&mut self) {
        let [first, second] = self.some_segment();
        self.points.swap(first, second);
    }
}
