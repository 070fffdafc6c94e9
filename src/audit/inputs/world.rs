//! The extent of a game's world, and of the scenes in it.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::array::Mapped;
use crate::audit::function::case::{Case, greatest};
use crate::predicate::{Radius, compare_pair_radius, compare_radius};
use crate::{Error, Scalar, Segment};

/// Scenes as a game has them: a short segment with a point near it, at any distance from the origin.
///
/// Each octave of that distance gets an equal share. Segments lie at any angle and along the axes,
/// and some points are on them, at an end or just beside them. Where the scalar is too coarse for the
/// lengths, they are as it rounds them.
///
/// Unless the lengths are chosen, one case in eight is special: a segment has no length or is shorter
/// than 1, or points are exactly in line. Pairs also overlap, share an end or are exactly parallel. Many special
/// cases are whole numbers. For an intersection test, one case in two is special.
///
/// ```
/// use segdist::audit::{Campaign, World, audit};
/// use segdist::{Tolerance, float};
///
/// let world = World::new(1e6)?.with_length(0.5..=8.0)?.with_near(2.0)?;
/// let millimetre = Tolerance::default().with_max_abs(0.001)?;
/// let campaign = Campaign::new(20_000).with_generator(world.into()).with_tolerance(millimetre);
/// let report = audit::<f32, f32, 2>(&campaign, float::distance)?;
/// assert_eq!(report.by_distance().and_then(|errors| errors.safe_up_to()), Some(16384.0));
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub(crate) size: f64,
    pub(crate) shortest: f64,
    pub(crate) longest: f64,
    pub(crate) near: f64,
    pub(crate) has_special_cases: bool,
}

/// No field is ever NaN.
impl Eq for World {}

impl World {
    /// A world with no coordinate beyond ±`size`, segments from 1 to 20 long, and points within 5 of
    /// them.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless the size is positive and finite.
    pub fn new(size: f64) -> Result<Self, Error> {
        if !(size > 0.0 && size.is_finite()) {
            return Err(Error::invalid(format!(
                "a world's size must be positive and finite, but is {size:?}"
            )));
        }
        Ok(Self { size, shortest: 1.0, longest: 20.0, near: 5.0, has_special_cases: true })
    }

    /// Sets the lengths of segments. None is longer than the world's size. There are then no special
    /// cases, but for segments of no length if the range starts at 0.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless the range is finite, starts at 0 or more, and ends above 0.
    pub fn with_length(self, range: RangeInclusive<f64>) -> Result<Self, Error> {
        let (shortest, longest) = range.into_inner();
        if !((0.0..=longest).contains(&shortest) && longest > 0.0 && longest.is_finite()) {
            return Err(Error::invalid(format!(
                "the lengths {shortest:?}..{longest:?} must be finite, with 0 ≤ LO ≤ HI and HI above 0"
            )));
        }
        Ok(Self { shortest, longest, has_special_cases: false, ..self })
    }

    /// Sets how far a point, or a second segment, can be from the segment.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if the distance is negative, NaN or infinite.
    pub fn with_near(self, near: f64) -> Result<Self, Error> {
        if !(near >= 0.0 && near.is_finite()) {
            return Err(Error::invalid(format!(
                "a point's distance must be finite and not negative, but is {near:?}"
            )));
        }
        Ok(Self { near, ..self })
    }

    pub(crate) fn validate<T: Scalar>(&self) -> Result<(), Error> {
        let Self { size, shortest, .. } = *self;
        let name = core::any::type_name::<T>();
        if size > libm::scalbn(1.0, T::GREATEST_EXPONENT + 1) || self.edge::<T>() == 0.0 {
            Err(Error::invalid(format!("{name} can't hold the coordinates of a world of size {size:?}")))
        } else if shortest > size {
            Err(Error::invalid(format!(
                "a world of size {size:?} is too small for segments of {shortest:?} or more; choose shorter lengths"
            )))
        } else {
            Ok(())
        }
    }

    /// The greatest coordinate that is in the world and that the scalar holds.
    pub(crate) fn edge<T: Scalar>(&self) -> f64 {
        let size = self.size.min(greatest::<T>());
        if T::DIGITS == 24 && f64::from(size as f32) > size {
            return (size as f32).next_down().into();
        }
        T::of_f64(size).as_f64()
    }

    /// The lengths, as far as they fit.
    pub(crate) fn lengths(&self) -> [f64; 2] {
        [self.shortest, self.longest].mapped(|length| length.min(self.size))
    }

    /// How far a point can be, as far as that fits.
    pub(crate) fn near(&self) -> f64 {
        self.near.min(self.size / 2.0)
    }

    /// No radius is greater.
    pub(crate) fn greatest_radius(&self) -> f64 {
        (self.near() + self.lengths()[1]).min(self.size)
    }

    /// The powers of two that end the octaves. The first octave reaches down to the origin, and has
    /// room for any scene.
    pub(crate) fn octaves(&self) -> RangeInclusive<i32> {
        exponent_above(self.greatest_radius())..=exponent_above(self.size)
    }

    /// The end of the octave that a largest coordinate is in.
    pub(crate) fn octave_of(&self, largest: f64) -> f64 {
        libm::scalbn(1.0, exponent_above(largest.max(self.greatest_radius()))).min(self.size)
    }

    /// Whether a finite case is one of the world's scenes. The decision is exact.
    pub(crate) fn contains<T: Scalar, const D: usize>(&self, case: &Case<T, D>) -> bool {
        self.contains_from(case, if self.has_special_cases { 0.0 } else { self.lengths()[0] })
    }

    /// The same, if no segment may be shorter than a length.
    pub(crate) fn contains_from<T: Scalar, const D: usize>(&self, case: &Case<T, D>, shortest: f64) -> bool {
        let length = |segment: Segment<T, D>, limit: f64| {
            compare_radius(segment.b, Segment::point(segment.a), Radius::of(limit))
        };
        let edge = T::of_f64(self.edge::<T>());
        let opposite = T::of_f64(-self.edge::<T>());
        case.points().as_flattened().iter().all(|x| (opposite..=edge).contains(x))
            && case.segments().all(|segment| {
                (shortest == 0.0 || length(segment, shortest).is_ge())
                    && length(segment, self.lengths()[1]).is_le()
            })
            && compare_pair_radius(case.second(), case.query.segment, Radius::of(self.near))
                != Ordering::Greater
            && (!case.function.has_radius() || (0.0..=self.size).contains(&case.radius.as_f64()))
    }
}

/// ⌈log₂⌉ of a positive finite value.
pub(crate) fn exponent_above(value: f64) -> i32 {
    let (fraction, exponent) = libm::frexp(value);
    exponent - i32::from(fraction == 0.5)
}
