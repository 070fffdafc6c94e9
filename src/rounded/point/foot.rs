//! The filter for `project`: stage 1, and from the same differences t and the closest point.
//!
//! With τ = EP·AB / |AB|², the closest point is E + τ·AB, and t is τ or 1 + τ.

use fearless_simd::{Level, Simd};

use crate::array::Mapped;
use crate::rounded::arithmetic::divisor::{Divisor, QUOTIENT_ERROR};
use crate::rounded::arithmetic::enclosure::{Enclosure, STEP_ERROR, UNDERFLOW_ERROR};
use crate::rounded::arithmetic::narrow::{narrowed, narrowed_point};
use crate::rounded::arithmetic::products::{DOT_ERROR, dot};
use crate::rounded::stages::filter::{FLOOR, Quotient};
use crate::rounded::stages::frame::Frame;
use crate::rounded::stages::with_one_query;
use crate::scalar::{U, with_margin};
use crate::segment::{Deferred, Offset};
use crate::simd::{Double, Packed, Points, at_level, in_lanes, multiply_add, per_axis};
use crate::{Float, Projection, Region, Segment};

/// The error of τ, as a multiple of |EP| / |AB|, which |τ| can't exceed: the dot product, |AB|², the
/// division, and the step from E. In stage 1's window the division magnifies an underflow by at most 2⁴⁰⁰.
const RELATIVE_ERROR: f64 = with_margin(DOT_ERROR + DOT_ERROR + QUOTIENT_ERROR + STEP_ERROR) * U * U;

/// A projection in which each value is correctly rounded or NaN, if `region` is the true one.
pub(crate) struct Sketch<const D: usize> {
    pub region: Region,
    pub region_is_certain: bool,
    pub t: f64,
    pub closest: [f64; D],
    pub distance: f64,
}

impl<const D: usize> Sketch<D> {
    /// With a scale, the coordinates are steps of a grid and the results are in world units.
    #[inline(never)]
    pub fn of(level: Level, p: &[f64; D], segment: &Segment<f64, D>, scale: Option<f64>) -> Self {
        at_level!(level, simd => with_one_query!(simd, p, segment, points => Self::in_lanes(simd, points, scale)))
    }

    #[inline(always)]
    fn in_lanes<L: Packed>(simd: impl Simd, points: &Points<L, D>, scale: Option<f64>) -> Self {
        let frame = Frame::of(simd, points).for_scale(scale);
        let (choice, quotient) = (&frame.choice, Quotient::in_frame(simd, &frame));
        let Interior { t, closest } = Interior::of(simd, &frame, &quotient);
        let closest = per_axis!(i => {
            let end = match scale {
                Some(scale) => choice.end[i] / t.bound.constant(scale),
                None => choice.end[i],
            };
            L::select(choice.interior, closest[i].over(simd, scale).rounded(), end)
        });
        // An index and not a branch, since each region is as likely.
        const REGIONS: [Region; 4] = [Region::Start, Region::End, Region::Interior, Region::Interior];
        Self {
            region: REGIONS
                [(2 * (L::bits(choice.interior) & 1) + (L::bits(choice.b_is_nearer) & 1)) as usize],
            region_is_certain: L::bits(choice.is_certain()) & 1 == 1,
            t: L::select(choice.interior, t.rounded(), t_of_end(&frame)).first(),
            closest: closest.mapped(L::first),
            distance: quotient.enclosure(simd).over(simd, scale).rounded().abs().first(),
        }
    }

    /// The whole projection, if all of it is certain.
    #[inline(always)]
    pub fn projection<F: Float>(&self, offset: Offset<F, D>) -> Option<Projection<F, D>> {
        let (t, closest) = self.foot().filter(|_| self.region_is_certain)?;
        Some(Projection {
            region: self.region,
            t,
            closest,
            distance: narrowed(self.distance)?,
            offset: Deferred(offset),
        })
    }

    /// t and the closest point.
    #[inline(always)]
    pub fn foot<F: Float>(&self) -> Option<(F, [F; D])> {
        Some((narrowed(self.t)?, narrowed_point(self.closest)?))
    }
}

/// The projection of a query that is in the interior.
pub(crate) struct Interior<L, const D: usize> {
    pub t: Enclosure<L>,
    pub closest: [Enclosure<L>; D],
}

impl<L: Packed, const D: usize> Interior<L, D> {
    #[inline(always)]
    pub fn of(simd: impl Simd, frame: &Frame<L, D>, quotient: &Quotient<L>) -> Self {
        let (Frame { choice, ab, ep, size }, length_squared) = (frame, quotient.radicand);
        let share = *size * Divisor::root_of(simd, length_squared).reciprocal;
        let in_window = choice.is_below_ceiling() & size.constant(FLOOR).below(length_squared.hi);
        let step = Enclosure {
            value: Divisor::of(length_squared).divide(simd, dot(simd, ep, ab)),
            bound: multiply_add(simd, share, size.constant(RELATIVE_ERROR), size.constant(UNDERFLOW_ERROR))
                .nan_unless(in_window),
        };
        Self {
            t: step.after(simd, t_of_end(frame)),
            closest: per_axis!(i => step.stepping(simd, choice.end[i], ab[i])),
        }
    }
}

#[inline(always)]
fn t_of_end<L: Packed, const D: usize>(frame: &Frame<L, D>) -> L {
    L::select(frame.choice.b_is_nearer, frame.size.constant(1.0), frame.size.constant(0.0))
}

/// From P's foot on the line to P, with each coordinate correctly rounded or NaN.
#[inline(never)]
pub(super) fn offset_from_line<const D: usize>(
    level: Level,
    p: &[f64; D],
    segment: &Segment<f64, D>,
) -> [f64; D] {
    #[inline(always)]
    fn in_lanes_of<L: Packed, const D: usize>(simd: impl Simd, points: &Points<L, D>) -> [f64; D] {
        let frame = Frame::of(simd, points);
        let foot = Interior::of(simd, &frame, &Quotient::in_frame(simd, &frame)).closest;
        let offset = per_axis!(i => {
            let Enclosure { value: Double { hi, lo }, bound } = foot[i];
            // The bound pays for two roundings of the foot's low part. This sum makes two more, of one that is at
            // most twice as large but for P's share.
            let opposite = Enclosure { value: Double { hi: -hi, lo: -lo }, bound: bound * bound.constant(4.0) };
            opposite.after(simd, points[0][i]).rounded().nan_unless(frame.choice.interior)
        });
        offset.mapped(L::first)
    }
    at_level!(level, simd => with_one_query!(simd, p, segment, points => in_lanes_of(simd, points)))
}
