//! The cast against one segment.

use super::impact::{Hit, Impact};
use super::sweep::Sweep;
use super::{exactly, filter};
use crate::compiled::{always_compiled, compiled};
use crate::simd::best_level;
use crate::{Error, Float, Segment};

/// Moves a disc, or in 3D a sphere, in a straight line from `p` to `q`, and finds when it hits a segment.
///
/// It hits if its distance from the segment falls below `radius` during the move, which is decided exactly. So
/// grazing, sliding along in contact and leaving are no hits. A disc that starts in overlap hits at t = 0 only if it
/// goes deeper. A radius of 0 casts a ray, for which any common point is a hit.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite, and [`Error::InvalidSetting`] if the radius is, or is
/// negative.
///
/// ```
/// use segdist::{Segment, cast};
///
/// let wall = Segment::new([10.0, -5.0], [10.0, 5.0]);
/// let hit = cast([2.0, 0.0], [12.0, 4.0], wall, 0.5)?.unwrap();
/// assert_eq!((hit.t(), hit.stop()), (0.75, [9.5, 3.0]));
/// assert_eq!((hit.contact(), hit.normal()), ([10.0, 3.0], [-1.0, 0.0]));
///
/// // It touches the wall now, and is free to go along it.
/// assert_eq!(cast(hit.stop(), [9.5, 4.0], wall, 0.5)?, None);
/// # Ok::<(), segdist::Error>(())
/// ```
#[inline]
pub fn cast<F: Float, const D: usize>(
    p: impl Into<[F; D]>,
    q: impl Into<[F; D]>,
    segment: Segment<F, D>,
    radius: F,
) -> Result<Option<Hit<F, D>>, Error> {
    let entry = compiled!([F: Float, D] cast_arrays, Cast<F, D>);
    entry(&Segment::new(p, q), &segment, radius)
}

type Cast<F, const D: usize> = fn(&Segment<F, D>, &Segment<F, D>, F) -> Result<Option<Hit<F, D>>, Error>;

#[inline(always)]
fn cast_arrays<F: Float, const D: usize>(
    path: &Segment<F, D>,
    wall: &Segment<F, D>,
    radius: F,
) -> Result<Option<Hit<F, D>>, Error> {
    if Sweep::of(*path, radius).surely_misses(&wall.in_doubles()) {
        return Ok(None);
    }
    always_compiled!([F: Float, D] cast_nearby, Cast<F, D>)(path, wall, radius)
}

fn cast_nearby<F: Float, const D: usize>(
    path: &Segment<F, D>,
    wall: &Segment<F, D>,
    radius: F,
) -> Result<Option<Hit<F, D>>, Error> {
    let (sweep, wall) = (Sweep::of(*path, radius), wall.in_doubles());
    match filter::impact::<F, D>(best_level(), &sweep, &wall) {
        Some(impact) => Ok(Some(lone_hit(&impact, &sweep, &wall))),
        None => after_filter(&sweep, &wall),
    }
}

#[inline(never)]
fn after_filter<F: Float, const D: usize>(
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Result<Option<Hit<F, D>>, Error> {
    sweep.require_valid()?;
    wall.require_finite()?;
    Ok(exactly::impact::<F, D>(sweep, wall).map(|impact| lone_hit(&impact, sweep, wall)))
}

#[inline(always)]
fn lone_hit<F: Float, const D: usize>(
    impact: &Impact<D>,
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Hit<F, D> {
    let search = || impact.search_stop::<F>(sweep, wall, &mut |stop| !sweep.ending_at(stop).hits(wall));
    impact.hit(sweep, wall, 0, impact.stop.unwrap_or_else(search))
}

/// The impact of a valid sweep on a finite wall, both of whose numbers `F` holds.
#[cfg(feature = "index")]
#[inline(never)]
pub(crate) fn impact_on<F: Float, const D: usize>(
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Option<Impact<D>> {
    filter::impact::<F, D>(best_level(), sweep, wall).or_else(|| exactly::impact::<F, D>(sweep, wall))
}
