//! A moving disc, and whether it hits a wall.

use core::cmp::Ordering;

use crate::array::from_fn;
use crate::exact::{self, formula};
use crate::float::sub;
use crate::number::{Number, decide, dot, minor, vector};
use crate::predicate::{Contact, Radius, compare_pair_radius};
use crate::rounded::{compare_near, distance_f64, pair_distance_f64};
use crate::scalar::{U, greater, pow2, with_margin};
use crate::segment::require_finite;
use crate::{Error, Float, Segment};

/// In units of u, and as a share of the length of a side times the sum of all three vectors' lengths. Four minors
/// of rounded differences are each off by 4, two of them in the one that is doubled, and two sums follow.
const GAP_ERROR: f64 = 12.1;
/// In units of u, relative: 2 for the side's length, and 4 for the sums and the product after it.
const WIDTH_ERROR: f64 = 6.1;
const MISS_ERROR: f64 = with_margin(GAP_ERROR + 2.0 * WIDTH_ERROR) * U;
/// Below this, no product overflows. Those that underflow lose less than the least normal in all.
const CEILING: f64 = pow2(500);

/// A disc on its way from P to Q. An `f32` sweep is held as the doubles that equal it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<const D: usize> {
    pub path: Segment<f64, D>,
    pub radius: f64,
}

/// When a hit begins.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Onset {
    AtOnce,
    Later,
}

/// The sum of the magnitudes, which is at least the length.
#[inline(always)]
pub(crate) fn norm<const D: usize>(x: [f64; D]) -> f64 {
    (1..D).fold(x[0].abs(), |sum, i| sum + x[i].abs())
}

impl<const D: usize> Sweep<D> {
    #[inline(always)]
    pub fn of<F: Float>(path: Segment<F, D>, radius: F) -> Self {
        Self { path: path.in_doubles(), radius: radius.into() }
    }

    pub fn ending_at(&self, end: [f64; D]) -> Self {
        Self { path: Segment { a: self.path.a, b: end }, ..*self }
    }

    #[inline]
    pub fn require_valid(&self) -> Result<(), Error> {
        require_finite(&self.path.a, "the start of the move")?;
        require_finite(&self.path.b, "the end of the move")?;
        match self.radius {
            0.0..=f64::MAX => Ok(()),
            radius => {
                Err(Error::invalid(format!("the radius must be finite and not negative, but is {radius:?}")))
            }
        }
    }

    /// True only if the path and the wall are valid, and farther apart than the radius.
    ///
    /// It tests whether either lies wholly to one side of the other's line. Two heights h and h + k are on one side,
    /// and farther than w from the line, exactly if |2h + k| − |k| > 2w. In 3D it looks along each axis, since that
    /// makes no distance greater.
    #[inline(always)]
    pub fn surely_misses(&self, wall: &Segment<f64, D>) -> bool {
        let (ab, pq, ap) = (sub(wall.b, wall.a), sub(self.path.b, self.path.a), sub(self.path.a, wall.a));
        let size = norm(ab) + norm(pq) + norm(ap);
        let width = 2.0 * self.radius + MISS_ERROR * (self.radius + size);
        let mut room = 0.0;
        for i in 0..if D == 2 { 1 } else { D } {
            let j = (i + 1) % D;
            let turn = ab[i] * pq[j] - ab[j] * pq[i];
            for side in [ab, pq] {
                let height = side[i] * ap[j] - side[j] * ap[i];
                room = greater(
                    ((2.0 * height + turn).abs() - turn.abs()) - width * norm([side[i], side[j]]),
                    room,
                );
            }
        }
        (room > f64::MIN_POSITIVE) & (size < CEILING) & (self.radius >= 0.0)
    }

    /// The exact decision.
    #[inline]
    pub fn hits(&self, wall: &Segment<f64, D>) -> bool {
        !self.surely_misses(wall) && self.onset(wall).is_some()
    }

    /// The same, and whether the hit is at t = 0.
    #[inline(never)]
    pub(super) fn onset(&self, wall: &Segment<f64, D>) -> Option<Onset> {
        if self.compare(self.path.a, *wall).is_le() {
            // Distance is convex along a line, so a move that doesn't start by going deeper never does.
            return (self.radius == 0.0 || self.goes_deeper(*wall)).then_some(Onset::AtOnce);
        }
        let least = pair_distance_f64(self.path, *wall);
        let is_hit = if least != self.radius {
            least < self.radius
        } else if self.radius > 0.0 && Contact::of(self.path, *wall) == Contact::FromAnEnd {
            formula::ends_against(self.path, *wall)[1..]
                .iter()
                .any(|&(end, other)| self.compare(end, other).is_lt())
        } else {
            let order = compare_pair_radius(self.path, *wall, Radius::of(self.radius));
            order.is_lt() || (order.is_eq() && self.radius == 0.0)
        };
        is_hit.then_some(Onset::Later)
    }

    /// Compares a distance with the radius. A disc that slides is within an ulp of its coordinates from the wall, which is
    /// too near for the radius filter. The stages of `distance` are made for that.
    fn compare(&self, p: [f64; D], segment: Segment<f64, D>) -> Ordering {
        match distance_f64(p, segment).partial_cmp(&self.radius) {
            Some(order) if order.is_ne() => order,
            _ => compare_near(p, segment, [self.radius.abs(); 2]),
        }
    }

    fn goes_deeper(&self, wall: Segment<f64, D>) -> bool {
        let Segment { a: p, b: q } = self.path;
        match formula::closest_end(wall, exact::region(p, wall)) {
            Some(end) => decide!(N => dot::<N, D>(&vector(end, p), &vector(p, q)).sign()).is_lt(),
            None => decide!(N => {
                let (ab, ap, pq) = (vector::<N, _, D>(wall.a, wall.b), vector(wall.a, p), vector(p, q));
                let term = |i: usize| minor(&ab, &ap, i, (i + 1) % D).times(&minor(&ab, &pq, i, (i + 1) % D));
                if D == 2 { term(0) } else { term(0).plus(&term(1)).plus(&term(2)) }.sign()
            })
            .is_lt(),
        }
    }

    /// With z = 0 in 2D, so that rare paths are compiled once.
    pub(super) fn spatial(&self, wall: &Segment<f64, D>) -> (Sweep<3>, Segment<f64, 3>) {
        let spatial = |&Segment { a, b }: &Segment<f64, D>| {
            let padded = |point: [f64; D]| from_fn(|i| if i < D { point[i] } else { 0.0 });
            Segment { a: padded(a), b: padded(b) }
        };
        (Sweep { path: spatial(&self.path), radius: self.radius }, spatial(wall))
    }
}
