//! Turns a seed and a case number into a query of any scalar.

use std::ops::RangeInclusive;

use super::arguments::{cast_radius, far_end, in_any_order, radius};
use super::family::Family;
use super::random::Random;
use super::scene::scene;
use super::shapes::{Sample, each, integer_extreme, shape, stored};
use super::world::World;
use crate::array::Mapped;
use crate::audit::function::Function;
use crate::audit::function::case::{Case, Query, largest_exponent};
use crate::compiled::compiled;
use crate::{Error, Scalar};

/// After so many cases with P on the wall, the range must be tiny. A disc then moves to a post at the origin.
const CAST_ATTEMPTS: usize = 64;

/// A choice of families and exponents, or a world. It makes finite queries, the same on every platform.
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
    pub(crate) families: Vec<Family>,
    pub(crate) exponents: Option<(i32, i32)>,
    pub(crate) world: Option<World>,
}

impl Default for Generator {
    /// Every family, each at its natural size.
    fn default() -> Self {
        Self { families: Family::ALL.to_vec(), exponents: None, world: None }
    }
}

impl From<World> for Generator {
    /// The world's scenes. Choosing families or exponents afterwards leaves the world.
    fn from(world: World) -> Self {
        Self { world: Some(world), ..Self::default() }
    }
}

impl Generator {
    /// Draws from these families only, in equal shares. Their order doesn't matter.
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if there are none, and [`Error::InvalidSetting`] for one that isn't in
    /// [`Family::ALL`].
    pub fn with_families(self, families: &[Family]) -> Result<Self, Error> {
        if families.contains(&Family::World) {
            return Err(Error::invalid("the family `world` comes only from a world, which needs a size"));
        } else if families.contains(&Family::Replay) {
            return Err(Error::invalid("the family `replay` comes only from a query file"));
        } else if families.is_empty() {
            return Err(Error::empty("choose at least one family"));
        }
        let families = Family::ALL.iter().copied().filter(|family| families.contains(family)).collect();
        Ok(Self { families, world: None, ..self })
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
        Ok(Self { exponents: Some((low, high)), world: None, ..self })
    }

    /// The family of a case.
    pub fn family(&self, case: u64) -> Family {
        if self.world.is_some() {
            return Family::World;
        }
        self.families[(case % self.families.len() as u64) as usize]
    }

    /// The query for a seed and a case number.
    pub fn query<T: Scalar, const D: usize>(&self, seed: u64, case: u64) -> Query<T, D> {
        let entry = compiled!(
            [T: Scalar, D] |generator, seed, case| generator.case(Function::Distance, seed, case).query,
            fn(&Generator, u64, u64) -> Query<T, D>
        );
        entry(self, seed, case)
    }

    /// Refuses settings that the scalar can't meet.
    pub(crate) fn validate<T: Scalar>(&self) -> Result<(), Error> {
        let (least, greatest) = (T::LEAST_EXPONENT, T::GREATEST_EXPONENT);
        match (self.world, self.exponents) {
            (Some(world), _) => world.validate::<T>(),
            (_, Some((low, high))) if high < least || low > greatest => Err(Error::invalid(format!(
                "{} has no exponents in {low}..{high}; its range is {least}..{greatest}",
                core::any::type_name::<T>()
            ))),
            _ => Ok(()),
        }
    }

    /// Whether a case keeps to the world or the exponents.
    pub(crate) fn admits<T: Scalar, const D: usize>(&self, case: &Case<T, D>) -> bool {
        let (low, high) = self.range::<T>();
        case.is_finite()
            && case.require_fair().is_ok()
            && self
                .world
                .map_or_else(|| (low..=high).contains(&case.exponent()), |world| world.contains(case))
    }

    /// The exponents that were asked for, as far as the scalar has them.
    fn range<T: Scalar>(&self) -> (i32, i32) {
        let limit = |exponent: i32| exponent.clamp(T::LEAST_EXPONENT, T::GREATEST_EXPONENT);
        let (low, high) = self.exponents.unwrap_or((i32::MIN, i32::MAX));
        (limit(low), limit(high))
    }

    pub(crate) fn case<T: Scalar, const D: usize>(
        &self,
        function: Function,
        seed: u64,
        number: u64,
    ) -> Case<T, D> {
        let random = &mut Random::new(seed, number);
        let mut case = self.draw(function, random, number);
        if function != Function::Cast {
            return case;
        }
        // A disc can't start on the wall, where many families put P.
        let ceiling = self.world.map(|world| world.greatest_radius().min(world.edge::<T>()));
        for _ in 0..CAST_ATTEMPTS {
            case.radius = cast_radius(&case, random, ceiling);
            if let Some(case) = case.with_clear_start() {
                return case;
            }
            case = self.draw(function, random, number);
        }
        let (size, origin) =
            (T::of_f64(case.largest().max(libm::scalbn(1.0, T::LEAST_EXPONENT))), [T::of_i64(0); D]);
        Case { radius: size, ..case.with_points([[size; D], origin, origin, origin]) }
    }

    fn draw<T: Scalar, const D: usize>(
        &self,
        function: Function,
        random: &mut Random,
        number: u64,
    ) -> Case<T, D> {
        if let Some(world) = self.world {
            return scene(&world, function, random, number);
        }
        let mut query = self.of_family(self.family(number), random);
        if self.exponents.is_some() {
            query = raised_to(query, self.range::<T>().0);
        }
        let mut case = Case::new(function, query);
        if function.has_two_segments() {
            case.far_end = far_end(&query, random, self.range::<T>().1);
            case = in_any_order(case, random);
        }
        if function.has_radius() {
            case.radius = radius(&query, random, None);
        }
        case
    }

    fn of_family<T: Scalar, const D: usize>(&self, family: Family, random: &mut Random) -> Query<T, D> {
        let range = self.range::<T>();
        if T::INTEGER
            && let Some(points) = integer_shape::<T, D>(family, random, range)
        {
            return Query::of(points.mapped(|point| point.mapped(T::of_i64)));
        }

        let mut points: Sample<D> =
            shape::<T, D>(family, random, range).mapped(|point| point.mapped(stored::<T>));
        if let Some((low, high)) = self.target::<T>(family, range) {
            let shift = random.exponent(low, high) - largest_exponent(points.as_flattened());
            points = points.mapped(|point| point.mapped(|x| libm::scalbn(x, shift)));
        }
        // Rounding can carry a coordinate just past the top of the range.
        let (top, ceiling) = (libm::scalbn(1.0, range.1), libm::scalbn(1.0, range.1 + 1));
        let fit = |x: f64| T::of_f64(if stored::<T>(x).abs() >= ceiling { top.copysign(x) } else { x });
        Query::of(points.mapped(|point| point.mapped(fit)))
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

/// Steps and rounding can leave a query below its least exponent, or at zero.
fn raised_to<T: Scalar, const D: usize>(mut query: Query<T, D>, exponent: i32) -> Query<T, D> {
    if query.points().as_flattened().iter().all(|x| x.as_f64() == 0.0) {
        query.p[0] = T::of_f64(libm::scalbn(1.0, exponent));
    }
    let shift = exponent - largest_exponent(query.points().as_flattened());
    if shift <= 0 {
        return query;
    }
    let raised = |x: T| {
        if T::INTEGER { T::of_i64(x.as_i64() << shift) } else { T::of_f64(libm::scalbn(x.as_f64(), shift)) }
    };
    Query::of(query.points().mapped(|point| point.mapped(raised)))
}

/// The families that need more bits than `f64` has, when the scalar is an integer.
fn integer_shape<T: Scalar, const D: usize>(
    family: Family,
    random: &mut Random,
    (low, high): (i32, i32),
) -> Option<[[i64; D]; 3]> {
    let mut below = |low: i32| {
        let top = i64::MAX >> (62 - random.exponent(low, high));
        (top, [(); D].mapped(|()| random.between(top / 2 + 1, top) * random.pick(&[1, -1])))
    };
    let (top, origin) = match family {
        Family::IntegerExtremes => return Some(each(|| integer_extreme::<T>(random, high + 1))),
        Family::Huge => {
            let (top, _) = below(high - (high - low) / 4);
            return Some(each(|| random.between(-top, top)));
        }
        Family::FarOrigin | Family::ShortSegment => below(low.max(high / 3)),
        _ => return None,
    };
    let size = if family == Family::FarOrigin { 1000 } else { 3 }.min(top / 2);
    Some([(); 3].mapped(|()| origin.mapped(|x| x - x.signum() * random.between(0, size))))
}
