//! Turns a seed and a case number into a query of any scalar.

use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::Family;
use super::random::Random;
use super::shapes::{Shape, each, integer_extreme, shape, stored};
use crate::compiled::compiled;
use crate::{Error, Scalar, Segment};

/// A point and a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query<T, const D: usize> {
    /// The point.
    pub p: [T; D],
    /// The segment.
    pub segment: Segment<T, D>,
}

impl<T: Scalar, const D: usize> Query<T, D> {
    pub(super) fn of([p, a, b]: [[T; D]; 3]) -> Self {
        Self { p, segment: Segment::new(a, b) }
    }

    pub(super) fn points(&self) -> [[T; D]; 3] {
        [self.p, self.segment.a, self.segment.b]
    }

    /// ⌊log₂⌋ of the largest coordinate, or 0 if all are zero.
    pub(super) fn exponent(&self) -> i32 {
        largest_exponent(self.points().as_flattened())
    }
}

fn largest_exponent<T: Scalar>(values: &[T]) -> i32 {
    let exponents = values.iter().map(|x| x.dyadic_parts()).filter(|&(mantissa, _)| mantissa != 0);
    // The least integer is one step larger than the greatest, and counts with it.
    exponents
        .map(|(mantissa, exponent)| mantissa.unsigned_abs().ilog2() as i32 + exponent)
        .max()
        .unwrap_or(0)
        .min(T::GREATEST_EXPONENT)
}

/// A choice of families and exponents. It makes finite queries, the same on every platform.
///
/// The queries for a seed may change between releases.
///
/// ```
/// use segdist::audit::{Family, Generator};
///
/// let generator = Generator::default().with_families(&[Family::Uniform])?.with_exponents(-20..=20)?;
/// let query = generator.query::<f32, 3>(7, 0);
/// assert!(query.p.iter().all(|x| x.abs() < 2f32.powi(21)));
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    families: Vec<Family>,
    pub(super) exponents: Option<(i32, i32)>,
}

impl Default for Generator {
    /// Every family, each at its natural size.
    fn default() -> Self {
        Self { families: Family::ALL.to_vec(), exponents: None }
    }
}

impl Generator {
    /// Draws from these families only, in equal shares. Their order doesn't matter.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if there are none.
    pub fn with_families(self, families: &[Family]) -> Result<Self, Error> {
        if families.is_empty() {
            return Err(Error::empty("choose at least one family"));
        }
        Ok(Self {
            families: Family::ALL.iter().copied().filter(|family| families.contains(family)).collect(),
            ..self
        })
    }

    /// Scales each query so that its largest coordinate has a binary exponent in this range, or
    /// as near to it as the scalar allows. `Huge` takes the top quarter of the range, `Tiny` the
    /// bottom quarter, and `MixedExponent` draws every coordinate from all of it.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] if the range is empty.
    pub fn with_exponents(self, range: RangeInclusive<i32>) -> Result<Self, Error> {
        let (low, high) = range.into_inner();
        if low > high {
            return Err(Error::invalid(format!(
                "the exponent range {low}..{high} is empty; put the lower end first"
            )));
        }
        Ok(Self { exponents: Some((low, high)), ..self })
    }

    /// The family of a case.
    pub fn family(&self, case: u64) -> Family {
        self.families[(case % self.families.len() as u64) as usize]
    }

    /// The query for a seed and a case number.
    pub fn query<T: Scalar, const D: usize>(&self, seed: u64, case: u64) -> Query<T, D> {
        let entry = compiled!([T: Scalar, D] Generator::generate, fn(&Generator, u64, u64) -> Query<T, D>);
        entry(self, seed, case)
    }

    fn generate<T: Scalar, const D: usize>(&self, seed: u64, case: u64) -> Query<T, D> {
        let family = self.family(case);
        let random = &mut Random::new(seed, case);
        let limit = |exponent: i32| exponent.clamp(T::LEAST_EXPONENT, T::GREATEST_EXPONENT);
        let (low, high) = self.exponents.unwrap_or((i32::MIN, i32::MAX));
        let range = (limit(low), limit(high));
        if T::INTEGER
            && let Some(points) = integer_shape::<D>(family, random, range)
        {
            return Query::of(points.map(|point| point.map(T::of_i64)));
        }

        let mut points: Shape<D> = shape::<T, D>(family, random, range).map(|point| point.map(stored::<T>));
        if let Some((low, high)) = self.target::<T>(family, range) {
            let shift = random.exponent(low, high) - largest_exponent(points.as_flattened());
            points = points.map(|point| point.map(|x| libm::scalbn(x, shift)));
        }
        // Rounding can carry a coordinate just past the top of the range.
        let (top, ceiling) = (libm::scalbn(1.0, range.1), libm::scalbn(1.0, range.1 + 1));
        let fit = |x: f64| T::of_f64(if stored::<T>(x).abs() >= ceiling { top.copysign(x) } else { x });
        Query::of(points.map(|point| point.map(fit)))
    }

    /// The exponents that a family's largest coordinate is scaled to, unless it keeps its own.
    fn target<T: Scalar>(&self, family: Family, (low, high): (i32, i32)) -> Option<(i32, i32)> {
        let quarter = (high - low) / 4;
        match (family, self.exponents) {
            (Family::MixedExponent | Family::UlpSteps, _) => None,
            (Family::Huge, None) => Some((high / 2 + 1, high)),
            (Family::Tiny, None) if !T::INTEGER => Some((low, (low + T::DIGITS) / 2 - 1)),
            (Family::Huge, _) => Some((high - quarter, high)),
            (Family::Tiny, _) => Some((low, low + quarter)),
            (_, Some(_)) => Some((low, high)),
            (Family::Uniform | Family::Degenerate | Family::NearLine, None) if T::INTEGER => Some((19, 19)),
            (Family::NearEnd, None) if T::INTEGER => Some((high.min(52), high.min(52))),
            (_, None) => None,
        }
    }
}

/// The families that need more bits than `f64` has, when the scalar is an integer.
fn integer_shape<const D: usize>(
    family: Family,
    random: &mut Random,
    (low, high): (i32, i32),
) -> Option<[[i64; D]; 3]> {
    let mut below = |low: i32| {
        let top = i64::MAX >> (62 - random.exponent(low, high));
        (top, [(); D].map(|()| random.between(top / 2 + 1, top) * random.pick(&[1, -1])))
    };
    let (top, origin) = match family {
        Family::IntegerExtremes => return Some(each(|| integer_extreme(random, high + 1))),
        Family::Huge => {
            let (top, _) = below(high - (high - low) / 4);
            return Some(each(|| random.between(-top, top)));
        }
        Family::FarOrigin | Family::ShortSegment => below(low.max(high / 3)),
        _ => return None,
    };
    let size = if family == Family::FarOrigin { 1000 } else { 3 }.min(top / 2);
    Some([(); 3].map(|()| origin.map(|x| x - x.signum() * random.between(0, size))))
}
