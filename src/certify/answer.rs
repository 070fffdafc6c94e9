//! What a function returned, whatever its types.

use alloc::string::String;
use alloc::vec::Vec;

use super::any_query::spatial;
use crate::Float;
use crate::array::Mapped;
use crate::scalar::{FloatRepr, Repr};

/// How [`Answer::NoHit`] is written.
pub(crate) const NO_HIT: &str = "none";

/// Also as languages print their own word for it.
#[cfg(all(feature = "audit", feature = "read"))]
pub(crate) fn is_no_hit(text: &str) -> bool {
    [NO_HIT, "null", "nil"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// The float type that a function computes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Single,
    Double,
}

/// Evaluates an expression with `$float` standing for the type of a precision.
macro_rules! in_precision {
    ($precision:expr, $float:ident => $body:expr) => {
        match $precision {
            $crate::certify::answer::Precision::Single => {
                type $float = f32;
                $body
            }
            $crate::certify::answer::Precision::Double => {
                type $float = f64;
                $body
            }
        }
    };
}
pub(crate) use in_precision;

impl Precision {
    pub const fn of<F: Float>() -> Self {
        if F::DIGITS == 24 { Self::Single } else { Self::Double }
    }

    pub fn digits(self) -> i32 {
        in_precision!(self, F => <F as Repr>::DIGITS)
    }

    /// A value of this precision in shortest round-trip form.
    pub fn text(self, value: f64) -> String {
        in_precision!(self, F => format!("{:?}", F::of_f64(value)))
    }

    /// How many floats lie between two values, or `None` if one is NaN.
    pub(super) fn steps(self, x: f64, y: f64) -> Option<u64> {
        let [from, to] = [x, y].mapped(|value| in_precision!(self, F => F::of_f64(value).rank()));
        let is_across_zero = x.is_sign_negative() != y.is_sign_negative();
        (!x.is_nan() && !y.is_nan()).then(|| if is_across_zero { from + to } else { from.abs_diff(to) })
    }
}

/// What a function returned. Numbers of either precision are held exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Answer {
    /// A distance, its square, or the time of a hit.
    Number(f64),
    /// A closest point. In 2D its z is 0.
    Point([f64; 3]),
    /// A closest pair, likewise.
    Pair([[f64; 3]; 2]),
    /// The outcome of a radius test or an intersection test.
    Flag(bool),
    /// That of a cast which hits nothing.
    NoHit,
}

impl Answer {
    /// A closest point in 2D or 3D.
    #[inline]
    pub fn point<F: Float, const D: usize>(point: [F; D]) -> Self {
        Self::Point(spatial(point))
    }

    pub fn pair<F: Float, const D: usize>(points: [[F; D]; 2]) -> Self {
        Self::Pair(points.mapped(spatial))
    }

    pub fn time<F: Float>(t: Option<F>) -> Self {
        t.map_or(Self::NoHit, |t| Self::Number(t.into()))
    }

    /// Its points, with zeros for what it lacks. A number or a flag, as 0 or 1, is the first component.
    #[inline]
    pub fn points(self) -> [[f64; 3]; 2] {
        match self {
            Self::Number(value) => [[value, 0.0, 0.0], [0.0; 3]],
            Self::Point(point) => [point, [0.0; 3]],
            Self::Pair(points) => points,
            Self::Flag(flag) => [[f64::from(u8::from(flag)), 0.0, 0.0], [0.0; 3]],
            Self::NoHit => [[0.0; 3]; 2],
        }
    }

    /// The first of those.
    #[inline]
    pub fn components(self) -> [f64; 3] {
        self.points()[0]
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.points().as_flattened().iter().all(|x| x.is_finite())
    }

    /// Changes each number, given its axis.
    #[cfg(any(feature = "audit", test))]
    #[inline]
    pub fn map(self, change: impl Fn(f64, usize) -> f64) -> Self {
        let changed = |point: [f64; 3]| crate::array::from_fn(|axis| change(point[axis], axis));
        match self {
            Self::Number(value) => Self::Number(change(value, 0)),
            Self::Point(point) => Self::Point(changed(point)),
            Self::Pair(points) => Self::Pair(points.mapped(changed)),
            Self::Flag(_) | Self::NoHit => self,
        }
    }

    /// Each component as text.
    pub fn texts(self, precision: Precision, dimensions: usize) -> Vec<String> {
        match self {
            Self::Number(value) => [precision.text(value)].into(),
            Self::Point(point) => point[..dimensions].iter().map(|&x| precision.text(x)).collect(),
            Self::Pair(points) => {
                points.map(|point| Self::Point(point).texts(precision, dimensions)).concat()
            }
            Self::Flag(flag) => [format!("{flag}")].into(),
            Self::NoHit => [NO_HIT.into()].into(),
        }
    }
}

/// A number alone, or each point in brackets.
pub(crate) fn bracketed(texts: &[String], dimensions: usize) -> String {
    if let [number] = texts {
        return number.clone();
    }
    texts.chunks(dimensions).map(|point| format!("({})", point.join(", "))).collect::<Vec<_>>().join(" and ")
}
