//! The distance from a point to a segment, and its projection.

pub mod batch;
pub mod foot;
pub mod offset;
pub mod rejects;
pub mod square;

use fearless_simd::Level;

use super::stages;
use crate::compiled::{always_compiled, compiled};
use crate::exact::{self, formula};
use crate::number::Long;
use crate::rounded::arithmetic::narrow::{narrowed, rounded_point};
use crate::scalar::{FloatOf, Repr};
use crate::segment::{Deferred, KeptPoints, Offset, require_finite_query, widened};
use crate::simd::{best_level, lane_segment, lane_values};
use crate::{Error, Float, Grid, Projection, Region, Scalar, Segment};
use foot::Sketch;

/// The distance from a point to a segment, correctly rounded.
///
/// The result is the true distance rounded once, to nearest, ties to even, for every finite input.
/// It is NaN if a coordinate is NaN or infinite. It can be 0 for a point that is off the segment
/// by less than any float: [`cmp_distance`](crate::cmp_distance) with 0 is the on-segment test.
///
/// ```
/// use segdist::{Segment, distance};
///
/// let wall = Segment::new([0.0, 0.0], [1e16, 1e16]);
/// assert_eq!(distance([5e15, 5e15 + 1.0], wall), std::f64::consts::FRAC_1_SQRT_2);
/// ```
#[inline]
pub fn distance<T: Scalar, const D: usize>(p: impl Into<[T; D]>, segment: Segment<T, D>) -> T::Float {
    let p = p.into();
    // An unoptimised caller would compile the first try itself, and run it slowly.
    if const { stages::is_single::<T>() && !cfg!(debug_assertions) }
        && let Some(found) = stages::first_try(&p, &segment)
    {
        return found;
    }
    always_compiled!([T: Scalar, D] measure, fn(&[T; D], &Segment<T, D>) -> FloatOf<T>)(&p, &segment)
}

fn measure<T: Scalar, const D: usize>(p: &[T; D], segment: &Segment<T, D>) -> T::Float {
    if const { stages::is_single::<T>() && cfg!(debug_assertions) }
        && let Some(found) = stages::first_try(p, segment)
    {
        return found;
    }
    stages::distance_at(best_level(), p, segment)
}

/// Projects a point onto a segment. The region is exact; t, the distance and each coordinate of
/// the closest point and of the offset are correctly rounded.
///
/// # Errors
///
/// [`Error::NonFinite`] if a coordinate is NaN or infinite.
///
/// ```
/// use segdist::{Region, Segment, project};
///
/// let nearest = project([1.0, 2.0], Segment::new([0.0, 0.0], [3.0, 0.0]))?;
/// assert_eq!((nearest.region(), nearest.t()), (Region::Interior, 1.0 / 3.0));
/// assert_eq!((nearest.closest(), nearest.distance()), ([1.0, 0.0], 2.0));
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn project<T: Scalar, const D: usize>(
    p: impl Into<[T; D]>,
    segment: Segment<T, D>,
) -> Result<Projection<T::Float, D>, Error> {
    let entry = compiled!(
        [T: Scalar, D] project_array,
        fn([T; D], Segment<T, D>) -> Result<Projection<FloatOf<T>, D>, Error>
    );
    entry(p.into(), segment)
}

#[inline]
fn project_array<T: Scalar, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
) -> Result<Projection<T::Float, D>, Error> {
    let sketch = sketch_of(p, segment, None);
    match sketch.projection(offset_later(p, segment)) {
        Some(projection) => Ok(projection),
        None => {
            let entry = compiled!(
                [T: Scalar, D] complete,
                fn(&Sketch<D>, [T; D], Segment<T, D>) -> Result<Projection<FloatOf<T>, D>, Error>
            );
            entry(&sketch, p, segment)
        }
    }
}

#[inline(always)]
fn offset_later<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Offset<T::Float, D> {
    Offset::Of(KeptPoints::of([p, segment.a, segment.b]))
}

#[inline(always)]
fn sketch_of<T: Scalar, const D: usize>(p: [T; D], segment: Segment<T, D>, scale: Option<f64>) -> Sketch<D> {
    let entry = compiled!([D] Sketch::of, fn(Level, &[f64; D], &Segment<f64, D>, Option<f64>) -> Sketch<D>);
    entry(best_level(), &lane_values(&p), &lane_segment(&segment), scale)
}

/// Finds what a sketch leaves open.
#[cold]
fn complete<T: Scalar, const D: usize>(
    sketch: &Sketch<D>,
    p: [T; D],
    segment: Segment<T, D>,
) -> Result<Projection<T::Float, D>, Error> {
    require_finite_query(&p, &segment)?;
    let Foot { region, t, closest } = Foot::from_sketch(sketch, widened(p), segment.widened());
    let distance =
        narrowed(sketch.distance).unwrap_or_else(|| stages::after_filter(best_level(), &p, &segment));
    Ok(Projection { region, t, closest, distance, offset: Deferred(offset_later(p, segment)) })
}

/// A projection without its distance, correctly rounded to any float type.
pub(crate) struct Foot<F, const D: usize> {
    region: Region,
    pub t: F,
    pub closest: [F; D],
}

impl<F: Float, const D: usize> Foot<F, D> {
    /// The query must be finite.
    #[inline]
    pub fn of<T: Scalar>(p: [T; D], segment: Segment<T, D>) -> Self {
        Self::from_sketch(&sketch_of(p, segment, None), p, segment)
    }

    #[inline]
    fn from_sketch<T: Scalar>(sketch: &Sketch<D>, p: [T; D], segment: Segment<T, D>) -> Self {
        let region = if sketch.region_is_certain { sketch.region } else { exact::region(p, segment) };
        if region == sketch.region
            && let Some((t, closest)) = sketch.foot()
        {
            return Self { region, t, closest };
        }
        let (t, closest) = match formula::closest_end(segment, region) {
            Some(end) => (i32::from(region == Region::End).cast_to(), rounded_point(end)),
            None => {
                let t = formula::parameter_in::<Long, _, D>(p, segment, region);
                (t.rounded(), formula::point_at(segment, &t).map(|x| x.rounded()))
            }
        };
        Self { region, t, closest }
    }
}

impl Grid {
    /// [`project`] on the snapped coordinates, with results in world units, each rounded once.
    ///
    /// # Errors
    ///
    /// As [`snap`](Self::snap).
    ///
    /// ```
    /// use segdist::{Grid, Segment};
    ///
    /// let wall = Segment::new([0.4, 0.0], [0.4, 1.0]);
    /// assert_eq!(Grid::new(1000)?.project([0.7, 0.5], wall)?.distance(), 0.3);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn project<F: Float, const D: usize>(
        &self,
        p: impl Into<[F; D]>,
        segment: Segment<F, D>,
    ) -> Result<Projection<F, D>, Error> {
        let project = compiled!(
            [F: Float, D] Grid::project_steps,
            fn(Grid, [i64; D], Segment<i64, D>) -> Projection<F, D>
        );
        Ok(project(*self, self.snap(p)?, self.snap_segment(segment)?))
    }

    fn project_steps<F: Float, const D: usize>(
        self,
        p: [i64; D],
        segment: Segment<i64, D>,
    ) -> Projection<F, D> {
        let sketch = sketch_of(p, segment, Some(self.float_scale()));
        let offset = Offset::OfSteps([p, segment.a, segment.b], self.scale());
        sketch.projection(offset).unwrap_or_else(|| self.complete(&sketch, p, segment, Deferred(offset)))
    }

    #[cold]
    fn complete<F: Float, const D: usize>(
        self,
        sketch: &Sketch<D>,
        p: [i64; D],
        segment: Segment<i64, D>,
        offset: Deferred<Offset<F, D>>,
    ) -> Projection<F, D> {
        // On a grid, P often lies on the segment or level with an end.
        if exact::region(p, segment) == sketch.region
            && let Some((t, closest)) = sketch.foot()
            && let Some(distance) = narrowed(stages::distance_on_grid(p, segment, self))
        {
            return Projection { region: sketch.region, t, closest, distance, offset };
        }
        let steps = exact::Projection::of(p, segment);
        Projection {
            region: steps.region(),
            t: steps.t.rounded(),
            closest: steps.closest.map(|x| self.to_world(x).rounded()),
            distance: self.squared_to_world(steps.distance_squared).rounded_root(),
            offset,
        }
    }
}
