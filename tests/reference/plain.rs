//! The definition on plain `BigRational`, which the reference is itself checked against.

use num_rational::BigRational;
use num_traits::{One, Zero};

/// Finds the closest point and measures to it. Gives t and the squared distance.
pub fn project<const D: usize>(points: [[f64; D]; 3]) -> (BigRational, BigRational) {
    type Vector<const D: usize> = [BigRational; D];
    let dot = |x: &Vector<D>, y: &Vector<D>| -> BigRational { x.iter().zip(y).map(|(x, y)| x * y).sum() };
    let [p, a, b] = points.map(|point| point.map(|x| BigRational::from_float(x).unwrap()));
    let ab: Vector<D> = std::array::from_fn(|i| &b[i] - &a[i]);
    let ap: Vector<D> = std::array::from_fn(|i| &p[i] - &a[i]);
    let t = if a == b { BigRational::zero() } else { dot(&ap, &ab) / dot(&ab, &ab) };
    let t = t.clamp(BigRational::zero(), BigRational::one());
    let offset: Vector<D> = std::array::from_fn(|i| &ap[i] - &t * &ab[i]);
    (t, dot(&offset, &offset))
}
