//! A hit on one wall, before and after it is rounded.

use super::place::{Place, unit};
use super::quadratic::Quadratic;
use super::sweep::{Sweep, norm};
use crate::array::from_fn;
use crate::scalar::{U, pow2};
use crate::simd::Double;
use crate::{Float, Region, Segment};

/// More than the error of a component of an impact's normal: its own roundings, and four times what the filter lets the
/// centre be off by.
pub(crate) const fn normal_error<F: Float>() -> f64 {
    6.0 * U + pow2(-F::DIGITS - 6)
}

/// Where a moving disc, sphere or ray first hits a segment.
///
/// The largest coordinate, below, is that of the move and of the segment that is hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<F, const D: usize> {
    t: F,
    contact: [F; D],
    normal: [F; D],
    stop: [F; D],
    index: usize,
}

impl<F: Copy, const D: usize> Hit<F, D> {
    /// When the hit begins, from 0 at the start of the move to 1 at its end. It is correctly rounded.
    ///
    /// To place the disc, use [`stop`](Self::stop). A point that is computed from t can overlap the wall.
    pub fn t(&self) -> F {
        self.t
    }

    /// The point of the segment that is touched, within an ulp of the largest coordinate. For a ray it is correctly
    /// rounded.
    pub fn contact(&self) -> [F; D] {
        self.contact
    }

    /// The unit vector from the contact to the centre. Each component is within 4 ulps of 1, at any distance from
    /// the origin.
    ///
    /// For a ray it is at right angles to the segment, on the side that the ray comes from. If the ray runs along the
    /// segment, or the segment has no length, it points back along the ray. If the ray has no length, it is the x axis.
    pub fn normal(&self) -> [F; D] {
        self.normal
    }

    /// Where to put the disc. The straight move from the start to here is exactly no hit, unless a ray starts on a
    /// segment and so stays there.
    ///
    /// It is within 4 ulps of the largest coordinate from where the centre truly is at t, unless other segments leave
    /// no such float. Then it is farther back.
    pub fn stop(&self) -> [F; D] {
        self.stop
    }

    /// The segment's index, in a cast among many. Otherwise it is 0.
    pub fn index(&self) -> usize {
        self.index
    }
}

/// The true t is strictly within `bound` of `value`, even after lo ± bound is rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    pub value: Double<f64>,
    pub bound: f64,
}

impl Time {
    /// Its ends, rounded. Rounding is monotonic, so t rounds to a double between them.
    #[inline(always)]
    pub fn ends(&self) -> [f64; 2] {
        let Double { hi, lo } = self.value;
        [hi + (lo - self.bound), hi + (lo + self.bound)]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact<const D: usize> {
    /// The part of the wall that is hit, or None if the hit is at t = 0.
    pub part: Option<Region>,
    pub time: Time,
    /// Where the centre is then.
    pub place: Place<D>,
    pub contact: [f64; D],
    pub normal: [f64; D],
    /// A stop that is clear of this wall, if one is known.
    pub stop: Option<[f64; D]>,
}

impl<const D: usize> Impact<D> {
    #[inline(always)]
    pub fn hit<F: Float>(
        &self,
        sweep: &Sweep<D>,
        wall: &Segment<f64, D>,
        index: usize,
        stop: [f64; D],
    ) -> Hit<F, D> {
        // An end that was rounded to a double may have landed on a midpoint of `f32`.
        let slack = if F::DIGITS == 24 { 2.0 * U } else { 0.0 };
        let [earliest, latest] = self.time.ends();
        let (earliest, latest) = (F::of_f64(earliest * (1.0 - slack)), F::of_f64(latest * (1.0 + slack)));
        // Adding zero turns −0 into +0.
        let rounded = |point: [f64; D]| from_fn(|i| F::of_f64(point[i]) + F::of_f64(0.0));
        Hit {
            t: if earliest == latest { latest } else { self.exact_time(sweep, wall) },
            contact: rounded(self.contact),
            normal: rounded(self.normal),
            stop: rounded(stop),
            index,
        }
    }

    #[cold]
    #[inline(never)]
    fn exact_time<F: Float>(&self, sweep: &Sweep<D>, wall: &Segment<f64, D>) -> F {
        self.quadratic(sweep, wall).map_or(F::of_f64(0.0), |quadratic| quadratic.rounded_root())
    }

    fn quadratic(&self, sweep: &Sweep<D>, wall: &Segment<f64, D>) -> Option<Quadratic> {
        let (sweep, wall) = sweep.spatial(wall);
        self.part.map(|part| Quadratic::of(&sweep, wall, part))
    }

    /// Orders two impacts of one sweep by their true times.
    #[cfg(feature = "index")]
    pub fn compare(
        sweep: &Sweep<D>,
        [(ours, our_wall), (theirs, their_wall)]: [(&Self, &Segment<f64, D>); 2],
    ) -> core::cmp::Ordering {
        use core::cmp::Ordering;

        let ([our_earliest, our_latest], [their_earliest, their_latest]) =
            (ours.time.ends(), theirs.time.ends());
        let is_at_an_end = |impact: &Self| impact.part != Some(Region::Interior);
        if ours.part.is_none() || theirs.part.is_none() {
            ours.part.is_some().cmp(&theirs.part.is_some())
        } else if our_latest < their_earliest || their_latest < our_earliest {
            our_latest.total_cmp(&their_latest)
        } else if is_at_an_end(ours) && is_at_an_end(theirs) && ours.contact == theirs.contact {
            Ordering::Equal
        } else {
            let both = ours.quadratic(sweep, our_wall).zip(theirs.quadratic(sweep, their_wall));
            both.map_or(Ordering::Equal, |(ours, theirs)| ours.compare_roots(&theirs))
        }
    }

    /// A float near the place that `is_clear` accepts, or else one farther back. The last resort is to stay at P.
    #[inline(never)]
    pub fn search_stop<F: Float>(
        &self,
        sweep: &Sweep<D>,
        wall: &Segment<f64, D>,
        is_clear: &mut dyn FnMut([f64; D]) -> bool,
    ) -> [f64; D] {
        let Segment { a: p, b: q } = sweep.path;
        // Halves can't overflow.
        let back: [f64; D] = from_fn(|i| 0.5 * p[i] - 0.5 * q[i]);
        let travelled = 2.0 * (self.time.ends()[1] * norm(back)).min(0.5 * f64::MAX);
        let is_fixed = from_fn(|i| p[i] == q[i]);
        let point = from_fn(|i| if is_fixed[i] { Double::of(p[i]) } else { self.place.point[i] });
        let largest = [p, q, wall.a, wall.b].as_flattened().iter().fold(0.0, |most, x| x.abs().max(most));
        let place = Place { point, ..self.place };
        place.settle::<F>(is_fixed, (unit(back), travelled), largest, is_clear).unwrap_or(p)
    }
}
