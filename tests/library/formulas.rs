//! What the faulty functions of the audits' tests are written with.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Sub};

use segdist::audit::Report;
use segdist::{Float, Segment};

/// So that one formula can be computed in both precisions.
pub trait Real:
    Float + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn root(self) -> Self;
}

impl Real for f32 {
    fn root(self) -> Self {
        self.sqrt()
    }
}

impl Real for f64 {
    fn root(self) -> Self {
        self.sqrt()
    }
}

pub fn of<F: Real>(value: f32) -> F {
    value.into()
}

pub fn sub<F: Real, const D: usize>(x: [F; D], y: [F; D]) -> [F; D] {
    from_fn(|i| x[i] - y[i])
}

pub fn dot<F: Real, const D: usize>(x: [F; D], y: [F; D]) -> F {
    (0..D).fold(of(0.0), |sum, i| sum + x[i] * y[i])
}

pub fn cross<F: Real>(x: [F; 2], y: [F; 2]) -> F {
    x[0] * y[1] - x[1] * y[0]
}

pub fn apart<F: Real, const D: usize>(x: [F; D], y: [F; D]) -> F {
    dot(sub(x, y), sub(x, y)).root()
}

pub fn at<F: Real, const D: usize>(Segment { a, b }: Segment<F, D>, t: F) -> [F; D] {
    from_fn(|i| a[i] + t * (b[i] - a[i]))
}

/// A report's first line.
pub fn opening(report: &Report) -> String {
    report.to_string().lines().next().unwrap().into()
}
