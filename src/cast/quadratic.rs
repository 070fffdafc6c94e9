//! The exact quadratic whose lesser root is the time of a hit. No root is ever taken exactly.

use core::array::from_fn;
use core::cmp::Ordering;

use super::sweep::Sweep;
use crate::exact::formula::closest_end;
use crate::number::{Long, Number, cross_squared, dot, minor, nearest_float, vector};
use crate::scalar::{U, pow2, with_margin};
use crate::{Float, Region, Segment};

/// Of [`Quadratic::approximate_root`], relative and in units of u: 3 for the numerator, 4.5 for the root of a product,
/// and 1 each for the sum, the quotient and the root ± its bound.
pub(super) const APPROXIMATION_ERROR: f64 = with_margin(10.6) * U;

/// Moving the origin to a time below this could take more room than the stack has, and gains nothing.
pub(super) const LEAST_SHIFT: f64 = pow2(-500);

pub(super) fn cross<N: Number>(x: &[N; 3], y: &[N; 3]) -> [N; 3] {
    [minor(x, y, 1, 2), minor(x, y, 2, 0), minor(x, y, 0, 1)]
}

fn negated<N: Number>(value: &N) -> N {
    N::of(0).minus(value)
}

/// a·t² + 2b·t + c, which is |arm|² − reach². It has real roots, and a > 0.
pub(super) struct Quadratic {
    pub a: Long,
    b: Long,
    c: Long,
    /// Their product is b² − a·c. Apart, neither passes degree 6.
    pub discriminant: [Long; 2],
}

impl Quadratic {
    pub fn of(sweep: &Sweep<3>, wall: Segment<f64, 3>, part: Region) -> Self {
        let end = closest_end(wall, part);
        let (from_end, pq) =
            (vector::<Long, _, 3>(end.unwrap_or(wall.a), sweep.path.a), vector(sweep.path.a, sweep.path.b));
        let (arm, speed, lever, aside) = if end.is_some() {
            let aside = cross_squared(&from_end, &pq);
            (from_end, pq, Long::of(1), aside)
        } else {
            let ab = vector(wall.a, wall.b);
            let speed = cross(&ab, &pq);
            let aside = dot(&from_end, &speed).squared();
            (cross(&ab, &from_end), speed, dot(&ab, &ab), aside)
        };
        let (a, radius_squared) = (dot(&speed, &speed), Long::of(sweep.radius).squared());
        Self {
            b: dot(&arm, &speed),
            c: dot(&arm, &arm).minus(&radius_squared.times(&lever)),
            discriminant: [radius_squared.times(&a).minus(&aside), lever],
            a,
        }
    }

    /// The same function of the time since `origin`.
    pub fn shifted(&self, origin: f64) -> Self {
        let origin = Long::of(origin);
        let b = self.a.times(&origin).plus(&self.b);
        let c = b.plus(&self.b).times(&origin).plus(&self.c);
        Self { a: self.a.clone(), b, c, discriminant: self.discriminant.clone() }
    }

    /// The lesser root, by whichever form of it subtracts nothing.
    pub fn approximate_root(&self) -> f64 {
        let [(first, first_exponent), (second, second_exponent)] =
            self.discriminant.each_ref().map(Long::leading);
        let root = (libm::sqrt(first * second), (first_exponent + second_exponent) / 2);
        let b = self.b.leading();
        let exponent = [root, b].iter().filter(|term| term.0 != 0.0).map(|term| term.1).max().unwrap_or(0);
        let sum = libm::scalbn(root.0, root.1 - exponent) + libm::scalbn(b.0.abs(), b.1 - exponent);
        let (top, bottom) = if b.0 < 0.0 {
            (self.c.leading(), (sum, exponent))
        } else {
            ((-sum, exponent), self.a.leading())
        };
        libm::scalbn(top.0 / bottom.0, top.1 - bottom.1)
    }

    /// The lesser root, which must be positive, correctly rounded.
    pub fn rounded_root<F: Float>(&self) -> F {
        nearest_float(self.approximate_root(), &|t| {
            // The terms are compared and not added, since a·t² can lie far below the others.
            let (slope, linear) = (self.a.times(t), self.b.times(t));
            let value = slope.times(t).compare(&negated(&linear.plus(&linear).plus(&self.c)))?;
            Some(root_against(value, slope.compare(&negated(&self.b))?))
        })
    }

    /// Orders the lesser roots. Times both values of a, their difference is α + √x − √y.
    #[cfg(feature = "index")]
    pub fn compare_roots(&self, other: &Self) -> Ordering {
        use crate::number::certain;

        let under_root = |factor: &Self, Self { discriminant: [first, second], .. }: &Self| {
            factor.a.squared().times(first).times(second)
        };
        let alpha = self.a.times(&other.b).minus(&other.a.times(&self.b));
        let (x, y) = (under_root(self, other), under_root(other, self));
        let (of_alpha, of_roots) = (certain(alpha.sign()), certain(x.compare(&y)));
        if of_alpha != of_roots.reverse() || of_alpha.is_eq() {
            return of_alpha.then(of_roots);
        }
        // The greater magnitude decides: α² − (√x − √y)² is the excess plus √(4·x·y).
        let (excess, product) = (alpha.squared().minus(&x).minus(&y), Long::of(4).times(&x).times(&y));
        let magnitudes = match certain(excess.sign()) {
            Ordering::Greater => Ordering::Greater,
            _ => certain(product.compare(&excess.squared())),
        };
        if of_alpha.is_gt() { magnitudes } else { magnitudes.reverse() }
    }
}

/// Orders the lesser root against a time, from the signs of the quadratic and of its slope there.
fn root_against(value: Ordering, slope: Ordering) -> Ordering {
    if slope.is_gt() { Ordering::Less } else { value }
}

/// Whether a centre that enters the cylinder round a wall's line does so at or beyond the end A.
///
/// It crosses the plane through A at τ = −AP·AB / PQ·AB, where the cylinder's quadratic has the sign of the ball's.
pub(super) fn enters_beyond<N: Number>(sweep: &Sweep<3>, wall: Segment<f64, 3>) -> Option<bool> {
    let Segment { a: p, b: q } = sweep.path;
    let (ab, ap, pq) = (vector::<N, _, 3>(wall.a, wall.b), vector(wall.a, p), vector(p, q));
    let (along, pace) = (dot(&ap, &ab), dot(&pq, &ab));
    let heading = pace.sign()?;
    if heading.is_eq() {
        return Some(along.sign()?.is_le());
    }
    // This is the centre at τ times the pace, and it is normal to AB.
    let centre: [N; 3] = from_fn(|i| ap[i].times(&pace).minus(&pq[i].times(&along)));
    let value = dot(&centre, &centre).compare(&N::of(sweep.radius).times(&pace).squared())?;
    let slope = dot(&centre, &pq).sign()?;
    Some(match heading {
        Ordering::Greater => root_against(value, slope).is_le(),
        _ => root_against(value, slope.reverse()).is_ge(),
    })
}
