//! Exact values that stay on the stack for as long as they fit.

use alloc::borrow::Cow;
use core::cmp::Ordering;

use super::limbs::Limbs;
use super::{Dyadic, Fraction, Number, certain};
use crate::scalar::pow2;
use crate::{Float, Scalar};

/// The same values as a [`Dyadic`]. It is for passing results, since it is large to keep.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate")]
pub(crate) enum Long {
    Stack(Limbs),
    Heap(Dyadic),
}

impl Long {
    fn dyadic(&self) -> Cow<'_, Dyadic> {
        match self {
            Self::Stack(limbs) => Cow::Owned(limbs.to_dyadic()),
            Self::Heap(dyadic) => Cow::Borrowed(dyadic),
        }
    }

    /// The value within 3u, as a float and an even power of two.
    pub fn leading(&self) -> (f64, i32) {
        let (magnitude, exponent) = match self {
            Self::Stack(limbs) => limbs.approximately(),
            Self::Heap(dyadic) => dyadic.approximately(),
        };
        (if certain(self.sign()).is_lt() { -magnitude } else { magnitude }, exponent)
    }

    /// The value within 3u, barring overflow and underflow.
    pub fn approximately(&self) -> f64 {
        let (leading, exponent) = self.leading();
        libm::scalbn(leading, exponent)
    }

    #[inline(always)]
    fn combined(
        &self,
        other: &Self,
        on_the_stack: impl FnOnce(&Limbs, &Limbs) -> Option<Limbs>,
        on_the_heap: fn(&Dyadic, &Dyadic) -> Dyadic,
    ) -> Self {
        if let (Self::Stack(x), Self::Stack(y)) = (self, other)
            && let Some(result) = on_the_stack(x, y)
        {
            return Self::Stack(result);
        }
        Self::Heap(on_the_heap(&self.dyadic(), &other.dyadic()))
    }
}

impl Number for Long {
    fn of<T: Scalar>(value: T) -> Self {
        Self::Stack(Limbs::of(value))
    }

    fn plus(&self, other: &Self) -> Self {
        self.combined(other, |x, y| x.plus(y, false), Dyadic::plus)
    }

    fn minus(&self, other: &Self) -> Self {
        self.combined(other, |x, y| x.plus(y, true), Dyadic::minus)
    }

    fn times(&self, other: &Self) -> Self {
        self.combined(other, Limbs::times, Dyadic::times)
    }

    fn sign(&self) -> Option<Ordering> {
        match self {
            Self::Stack(limbs) => Some(limbs.sign()),
            Self::Heap(dyadic) => dyadic.sign(),
        }
    }

    fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Stack(x), Self::Stack(y)) => Some(x.compare(y)),
            _ => self.minus(other).sign(),
        }
    }
}

impl Fraction<Long> {
    /// The nearest float, ties to even. Zero is +0.
    pub fn rounded<F: Float>(&self) -> F {
        let Some((quotient, exponent)) = self.approximately() else { return self.to_dyadic().rounded() };
        let is_negative = certain(self.numerator.sign()).is_lt();
        let numerator = if is_negative { &Long::of(0).minus(&self.numerator) } else { &self.numerator };
        let compare = |value: &Long| numerator.compare(&value.times(&self.denominator));
        let magnitude: F = nearest_float(libm::scalbn(quotient, exponent), &compare);
        if is_negative { F::of_f64(0.0) - magnitude } else { magnitude }
    }

    /// The float nearest to the square root, ties to even.
    pub fn rounded_root<F: Float>(&self) -> F {
        let Some((quotient, exponent)) = self.approximately() else { return self.to_dyadic().rounded_root() };
        nearest_float(libm::scalbn(libm::sqrt(quotient), exponent / 2), &|value| self.compare_root(value))
    }

    pub fn to_dyadic(&self) -> Fraction<Dyadic> {
        Fraction {
            numerator: self.numerator.dyadic().into_owned(),
            denominator: self.denominator.dyadic().into_owned(),
        }
    }

    /// As [`Limbs::approximately`], if both parts are on the stack.
    fn approximately(&self) -> Option<(f64, i32)> {
        let (Long::Stack(top), Long::Stack(bottom)) = (&self.numerator, &self.denominator) else {
            return None;
        };
        let (top, bottom) = (top.approximately(), bottom.approximately());
        Some((top.0 / bottom.0, top.1 - bottom.1))
    }
}

/// Rounds a value that isn't negative, by stepping from a guess. `compare` orders the value against
/// another. The guess decides only how many steps that takes.
pub(crate) fn nearest_float<F: Float>(guess: f64, compare: &dyn Fn(&Long) -> Option<Ordering>) -> F {
    let infinity = F::of_f64(f64::INFINITY).rank();
    let half_of = |rank: u64| match rank == infinity {
        true => Long::of(pow2(F::GREATEST_EXPONENT)),
        false => Long::of(F::of_rank(rank)).times(&Long::of(0.5)),
    };
    let rounds_above = |rank: u64| {
        let midpoint = half_of(rank).plus(&half_of(rank + 1));
        certain(compare(&midpoint)).then((rank % 2).cmp(&0)).is_gt()
    };
    let start = F::of_f64(guess).rank();
    let mut rank = start;
    while rank < infinity && rounds_above(rank) {
        rank += 1;
    }
    while (1..=start).contains(&rank) && !rounds_above(rank - 1) {
        rank -= 1;
    }
    F::of_rank(rank)
}

#[cfg(test)]
mod tests {
    use super::{Fraction, Long, Number};
    use crate::audit::Generator;
    use crate::reference::{Binary, Exact, round, round_root};

    #[test]
    fn sums_products_and_roundings_match_the_reference_on_and_off_the_stack() {
        let mut spilled = 0;
        for case in 0..1500 {
            let values =
                *Generator::default().query::<f64, 2>(4, case).points().as_flattened().first_chunk().unwrap();
            let ([a, b, c, d, e, f], [qa, qb, qc, qd, qe, qf]) =
                (values.map(Long::of), values.map(|x| x.exact()));
            let (numerator, denominator) = (a.minus(&b).times(&c.plus(&d)), e.minus(&f).squared());
            let (top, bottom) = ((qa - qb) * (qc + qd), (qe - qf).squared());
            assert_eq!(numerator.compare(&denominator), Some(top.cmp(&bottom)), "{values:?}");
            spilled += usize::from(matches!(numerator, Long::Heap(_)));
            if bottom.is_zero() {
                continue;
            }
            let (found, expected) = (Fraction { numerator, denominator }, top / bottom);
            assert_eq!(found.rounded::<f64>().bits(), round::<f64>(&expected).bits(), "{values:?}");
            assert_eq!(found.rounded::<f32>().bits(), round::<f32>(&expected).bits(), "{values:?}");
            if expected.sign().is_ge() {
                assert_eq!(found.rounded_root::<f64>(), round_root::<f64>(&expected), "{values:?}");
                assert_eq!(found.rounded_root::<f32>(), round_root::<f32>(&expected), "{values:?}");
            }
        }
        assert!(spilled > 10);
    }
}
