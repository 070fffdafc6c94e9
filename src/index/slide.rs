//! Moves a disc on along the walls that it hits.

use super::casting::Collision;
use super::forest::Forest;
use super::segment_index::SegmentIndex;
use crate::array::{Mapped, from_fn};
use crate::cast::{Place, Sweep, norm, normal_error, unit};
use crate::compiled::compiled;
use crate::float::{dot, sub};
use crate::scalar::U;
use crate::simd::Double;
use crate::{Error, Float, Segment};

const MOST_LEGS: usize = 4;

impl<F: Float, const D: usize> SegmentIndex<F, D> {
    /// Moves a disc from `p` towards `q`, sliding along the segments that it hits, and gives where it ends.
    ///
    /// It [casts](Self::cast) to the stop, and goes on with the part of what is left that runs along the segment. It does
    /// that for up to four legs. A corner stops it, and in 3D it follows the crease between two segments.
    ///
    /// Every leg is exactly no hit, so a disc that starts clear never overlaps a wall or passes through one. There is no
    /// skin width: it can touch a wall, and is then free to move along it or away. With a radius of 0, a point that starts
    /// on a segment stays there.
    ///
    /// # Errors
    ///
    /// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::InvalidSetting`] if the radius is, or is
    /// negative.
    ///
    /// ```
    /// let walls = segdist::SegmentIndex::from_slice(&[([0.0, 0.0], [9.0, 0.0]), ([9.0, 0.0], [9.0, 9.0])])?;
    /// assert_eq!(walls.slide([1.0, 2.0], [6.0, -3.0], 0.5)?, [6.0, 0.5]);
    /// assert_eq!(walls.slide([6.0, 0.5], [12.0, -1.0], 0.5)?, [8.5, 0.5]);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn slide(&self, p: impl Into<[F; D]>, q: impl Into<[F; D]>, radius: F) -> Result<[F; D], Error> {
        let sweep = Sweep::of(Segment::new(p, q), radius);
        sweep.require_valid()?;
        let entry = compiled!(
            [F: Float, D] |forest, sweep| forest.slide(sweep, &mut |_| ()),
            fn(&Forest<F, D>, Sweep<D>) -> [f64; D]
        );
        // Adding zero turns −0 into +0.
        Ok(entry(&self.forest, sweep).mapped(|x| F::of_f64(x + 0.0)))
    }
}

impl<F: Float, const D: usize> Forest<F, D> {
    /// `turn_at` is told of each stop, so that tests can check every leg.
    pub(super) fn slide(&self, mut sweep: Sweep<D>, turn_at: &mut dyn FnMut([f64; D])) -> [f64; D] {
        let (goal, mut before) = (sweep.path.b, None);
        for leg in 1..=MOST_LEGS {
            let Some(collision) = self.first_collision(&sweep) else { return sweep.path.b };
            let stop = self.stop(&sweep, &collision);
            turn_at(stop);
            sweep.path = Segment { a: stop, b: goal };
            let is_pinned = sweep.radius == 0.0 && collision.impact.part.is_none();
            let next =
                (leg < MOST_LEGS && !is_pinned).then(|| Turn { left: sweep, collision, before }.aim::<F>());
            match next.flatten() {
                Some(end) if end != stop => sweep.path.b = end,
                _ => break,
            }
            before = Some(collision);
        }
        sweep.path.a
    }
}

/// Chooses the end of the next leg. Whatever it chooses is cast, so nothing here can cause an overlap.
struct Turn<const D: usize> {
    /// From the stop to the goal.
    left: Sweep<D>,
    collision: Collision<D>,
    before: Option<Collision<D>>,
}

/// A leg along a tangent plane, before its end is rounded.
struct Tangent<const D: usize> {
    normal: [f64; D],
    along: [f64; D],
    end: Place<D>,
    is_fixed: [bool; D],
}

impl<const D: usize> Tangent<D> {
    /// Whether it heads into another plane by more than rounding explains.
    fn enters(&self, normal: [f64; D]) -> bool {
        dot(self.along, normal) < -2.0 * self.end.error
    }
}

impl<const D: usize> Turn<D> {
    /// It goes along this wall, or else along the one before, or else along both.
    fn aim<F: Float>(&self) -> Option<[f64; D]> {
        let is_clear = &mut |end| self.is_clear(end);
        let mut leg = self.tangent::<F>(self.collision.impact.normal)?;
        if let Some(before) = self.before.filter(|before| leg.enters(before.impact.normal)) {
            // That wall may have ended.
            if let Some(end) = leg.end.beside::<F>(leg.is_fixed, is_clear) {
                return Some(end);
            }
            leg = self.tangent::<F>(before.impact.normal)?;
            if leg.enters(self.collision.impact.normal) {
                return self.along_the_crease::<F>(&before, leg.end.error);
            }
        }
        leg.end.settle::<F>(leg.is_fixed, (leg.normal, norm(leg.along)), self.largest(), is_clear)
    }

    /// To the point nearest to the goal that isn't behind a plane through the place. None if the move overflows.
    fn tangent<F: Float>(&self, normal: [f64; D]) -> Option<Tangent<D>> {
        let (Segment { a: stop, b: goal }, place) = (self.left.path, &self.collision.impact.place);
        let wanted: [f64; D] = from_fn(|i| (goal[i] - place.point[i].hi) - place.point[i].lo);
        let depth = dot(wanted, normal).min(0.0);
        let along: [f64; D] = from_fn(|i| wanted[i] - depth * normal[i]);
        // The normal counts twice, by at most √3 times a component's error. The steps here add under 8u.
        let error = place.error + (4.0 * normal_error::<F>() + 8.0 * U) * norm(wanted);
        // Along an axis nothing needs rounding, so the disc keeps its touch and all of the move.
        let is_fixed = from_fn(|i| along[i] == 0.0 || depth * normal[i] == 0.0);
        let point = from_fn(|i| match is_fixed[i] {
            true => Double::of(if along[i] == 0.0 { stop[i] } else { goal[i] }),
            false => place.point[i].plus(Double::of(along[i])).normalised(),
        });
        (error + norm(along)).is_finite().then_some(Tangent {
            normal,
            along,
            end: Place { point, error },
            is_fixed,
        })
    }

    /// Between two walls, only the line that their tangent planes share is left. In 2D there is none.
    fn along_the_crease<F: Float>(&self, before: &Collision<D>, error: f64) -> Option<[f64; D]> {
        let (Segment { a: stop, b: goal }, [m, n]) =
            (self.left.path, [before.impact.normal, self.collision.impact.normal]);
        let crease = unit(from_fn(|i| m[(i + 1) % D] * n[(i + 2) % D] - m[(i + 2) % D] * n[(i + 1) % D]));
        let length = Some(dot(sub(goal, stop), crease)).filter(|length| D == 3 && length.is_finite())?;
        let end = Place { point: from_fn(|i| Double::sum(stop[i], length * crease[i])), error };
        let outwards = unit(from_fn(|i| m[i] + n[i]));
        end.settle::<F>(crease.mapped(|x| x == 0.0), (outwards, length.abs()), self.largest(), &mut |end| {
            self.is_clear(end)
        })
    }

    fn is_clear(&self, end: [f64; D]) -> bool {
        let leg = self.left.ending_at(end);
        !leg.hits(&self.collision.wall) && self.before.is_none_or(|before| !leg.hits(&before.wall))
    }

    fn largest(&self) -> f64 {
        [self.left.path.a, self.left.path.b].as_flattened().iter().fold(0.0, |most, x| x.abs().max(most))
    }
}
