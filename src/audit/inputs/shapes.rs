//! The geometry of each family, in `f64` at its natural size.

use super::random::Random;
use crate::Scalar;
use crate::array::{Mapped, from_fn};
use crate::audit::Family;
use crate::scalar::{Repr, pow2};

/// P, A and B.
pub(crate) type Sample<const D: usize> = [[f64; D]; 3];

/// Makes a shape for scalar `T`. Families that choose exponents take them from `low..=high`.
pub(crate) fn shape<T: Scalar, const D: usize>(
    family: Family,
    random: &mut Random,
    (low, high): (i32, i32),
) -> Sample<D> {
    let digits = T::DIGITS.min(53);
    let mut point = |limit: f64| -> [f64; D] { from_fn(|_| stored::<T>(random.within(limit))) };
    let [p, a, b] = [point(1000.0), point(1000.0), point(1000.0)];
    let around =
        |centre: [f64; D], offset: [f64; D], factor: f64| from_fn(|i| centre[i] + offset[i] * factor);
    match family {
        Family::Uniform | Family::Huge | Family::Tiny | Family::World | Family::Replay => [p, a, b],
        Family::Degenerate => [p, a, a],
        Family::Lattice => each(|| random.between(-8, 8) as f64),
        Family::FarOrigin => {
            let size = pow2(random.exponent(digits * 2 / 5, digits - 4));
            let origin = from_fn(|_| random.within(size));
            [p, a, b].mapped(|offset| around(origin, offset, 0.05))
        }
        Family::NearLine => [around(a, from_fn(|i| b[i] - a[i]), random.fraction()), a, b],
        Family::OnLine => {
            let (start, step) = (a.mapped(libm::round), b.mapped(|x| libm::round(x / 4.0)));
            let steps = random.between(2, 16);
            let inside = random.between(1, steps - 1);
            let place = if random.between(0, 7) == 0 { random.pick(&[0, steps]) } else { inside };
            [around(start, step, place as f64), start, around(start, step, steps as f64)]
        }
        Family::NearEnd => {
            let end = if random.flip() { a } else { b };
            [around(end, p, pow2(-random.exponent(digits / 3, digits + 1))), a, b]
        }
        Family::ShortSegment => {
            let (origin, size) =
                (from_fn(|_| random.within(1.0)), pow2(-9 - random.exponent(digits / 2, digits - 2)));
            [p, a, b].mapped(|offset| around(origin, offset, size))
        }
        Family::LongSegment => {
            let stretch = pow2(random.exponent(digits / 4, digits - 1) - 10);
            [p.mapped(|x| x / 100.0), a.mapped(|x| x * stretch), a.mapped(|x| -x * stretch)]
        }
        Family::MixedExponent => each(|| {
            let exponent = random.exponent(low, high);
            random.with_exponent(exponent)
        }),
        Family::Tie => tie::<T, D>(random, false),
        Family::NearTie => tie::<T, D>(random, true),
        Family::IntegerExtremes => each(|| integer_extreme::<T>(random, 63) as f64),
        Family::UlpSteps => ulp_steps::<T, D>(random, low, high),
    }
}

/// The value as a float scalar would hold it. Integers are rounded later, once they are scaled.
pub(crate) fn stored<T: Scalar>(value: f64) -> f64 {
    if T::INTEGER { value } else { T::of_f64(value).as_f64() }
}

pub(crate) fn each<T: Copy, const D: usize>(mut coordinate: impl FnMut() -> T) -> [[T; D]; 3] {
    from_fn(|_| from_fn(|_| coordinate()))
}

/// Within two of 0 or of a power of two that matters, up to 2^`bits`.
pub(crate) fn integer_extreme<T: Scalar>(random: &mut Random, bits: i32) -> i64 {
    let magnitude = 1i128 << random.pick(&[0, 15, 24, 31, 31, 53, 63, 63]).min(bits);
    let value = if random.flip() { magnitude } else { -magnitude } + i128::from(random.between(-2, 2));
    let greatest = (1 << bits) - 1;
    // The least integer of a type counts with the greatest. Other powers of two are out of range.
    let least = if bits == T::DIGITS || !T::INTEGER { -greatest - 1 } else { -greatest };
    value.clamp(least, greatest) as i64
}

/// P is an odd multiple of a vector of odd whole length, so that its length needs one bit more
/// than the float has, while its coordinates fit.
fn tie<T: Scalar, const D: usize>(random: &mut Random, nudged: bool) -> Sample<D> {
    const PLANAR: [([i64; 3], i64); 4] =
        [([3, 4, 0], 5), ([5, 12, 0], 13), ([15, 8, 0], 17), ([21, 20, 0], 29)];
    const SPATIAL: [([i64; 3], i64); 3] = [([3, 4, 0], 5), ([1, 2, 2], 3), ([3, 2, 6], 7)];
    let (vector, length) = random.pick(if D == 2 { &PLANAR } else { &SPATIAL });
    let digits = if T::DIGITS == 31 { 29 } else { T::Float::DIGITS };
    let limit = 1i64 << digits;
    let multiple = random.between(limit / length + 1, (limit / vector[0]).min(2 * limit / length) - 2) | 1;
    let along = |factor: i64| -> [f64; D] { from_fn(|i| (vector[i] * factor) as f64) };
    let across = |factor: i64| -> [f64; D] { from_fn(|i| ([vector[1], -vector[0], 0][i] * factor) as f64) };

    let (near, far) = (random.between(1, 4), random.between(5, 64));
    let (a, b) = match (nudged, random.flip()) {
        (false, true) => (across(-near), across(far)),
        (false, false) => (along(0), along(-far)),
        (true, sideways) if sideways || T::INTEGER => (across(1), across(far)),
        (true, _) => {
            let mut a = along(0);
            let exponent = -random.exponent(1, if digits == 24 { 100 } else { 600 });
            a[0] = random.with_exponent(exponent);
            (a, across(far))
        }
    };
    let scale = if T::INTEGER { 1.0 } else { pow2(random.exponent(-digits - 4, 8)) };
    let (turn, signs) =
        (random.between(0, D as i64 - 1) as usize, [(); D].mapped(|()| random.pick(&[scale, -scale])));
    let ends = if random.flip() { [a, b] } else { [b, a] };
    [along(multiple), ends[0], ends[1]].mapped(|point| from_fn(|i| point[(i + turn) % D] * signs[i] + 0.0))
}

/// Coordinates a few steps from zero or from one of two boundaries.
fn ulp_steps<T: Scalar, const D: usize>(random: &mut Random, low: i32, high: i32) -> Sample<D> {
    // Where lengths meet the limits of stages 1 and 3, the triage, `robust`, and their squares.
    const WINDOW_EDGES: [i32; 11] = [-537, -511, -480, -450, -400, -200, 0, 200, 400, 512, 1021];
    let normal = T::LEAST_EXPONENT + T::DIGITS - 1;
    let own_edges =
        [T::LEAST_EXPONENT, normal, normal / 2, T::GREATEST_EXPONENT / 2 + 1, T::GREATEST_EXPONENT + 1];
    let boundaries = [(); 2].mapped(|()| {
        let edges: &[i32] = if T::DIGITS == 53 && random.flip() { &WINDOW_EDGES } else { &own_edges };
        random.pick(edges).clamp(low, high + 1)
    });
    each(|| {
        let steps = random.between(-3, 3) as f64;
        let exponent = random.pick(&[boundaries[0], boundaries[0], boundaries[1]]);
        let magnitude = if random.between(0, 3) == 0 {
            libm::scalbn(steps, low)
        } else {
            let ulp = (1 - T::DIGITS.min(53)).max(T::LEAST_EXPONENT - exponent) - i32::from(steps < 0.0);
            let significand = 1.0 + steps * pow2(ulp);
            libm::scalbn(
                if exponent > high { significand.min(1.0 - pow2(-T::DIGITS.min(53))) } else { significand },
                exponent,
            )
        };
        if random.flip() { magnitude } else { -magnitude }
    })
}
