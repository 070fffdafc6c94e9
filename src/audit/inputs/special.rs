//! The special cases of a world, which ordinary scenes almost never are.

use super::random::Random;
use super::world::World;
use crate::Scalar;
use crate::array::{Mapped, from_fn};
use crate::audit::function::{CasePoints, Function};
use crate::float::dot;
use crate::scalar::{FloatRepr, pow2};

/// The lengths that a short segment can have: about 1e-7 to 1.
pub(crate) const SHORT_EXPONENTS: [i32; 2] = [-23, -1];
pub(crate) const MINIATURE_OCTAVES: i32 = 12;
/// Fewer steps than this leave no room for a slanted segment with a point on it.
const FEWEST_STEPS: f64 = 4.0;
const MOST_STEPS: f64 = 512.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Special {
    ZeroLength,
    Short,
    /// The whole scene is small, so that a short segment has something near it.
    Miniature,
    /// P is exactly on the segment. A second one starts there at any angle.
    OnSegment,
    /// P is exactly on the line, beyond an end. A second segment runs on from there.
    OnLine,
    /// The second segment starts inside the first, and runs along it.
    Overlapping,
    /// It starts at an end of the first, and runs along it or away from it. Some are the same as the first.
    EndToEnd,
    Parallel,
    SharingAnEnd,
}

use Special::*;

/// Short ones span seven decades, so they come twice.
const OF_POINTS: [Special; 6] = [ZeroLength, Short, Short, Miniature, OnSegment, OnLine];
const OF_PAIRS: [Special; 10] =
    [ZeroLength, Short, Short, Miniature, OnSegment, OnLine, Overlapping, EndToEnd, Parallel, SharingAnEnd];

impl Special {
    /// One case in eight is special. For an intersection test it is one in two, since few others go wrong.
    /// Where lengths were chosen, only zero is, if they start at it.
    pub fn draw(world: &World, function: Function, random: &mut Random) -> Option<Self> {
        let allows_zero = world.lengths()[0] == 0.0;
        let one_in = if function == Function::Intersects { 2 } else { 8 };
        if !(world.has_special_cases || allows_zero) || random.between(1, one_in) > 1 {
            return None;
        }
        let special = random.pick(if function.has_two_segments() { &OF_PAIRS[..] } else { &OF_POINTS });
        Some(special).filter(|&special| world.has_special_cases || special == ZeroLength)
    }

    /// A segment's length, if this decides it.
    pub fn length(self, random: &mut Random) -> Option<f64> {
        let exponent = random.exponent(SHORT_EXPONENTS[0], SHORT_EXPONENTS[1]);
        match self {
            ZeroLength => Some(0.0),
            Short => Some(random.with_exponent(exponent).abs()),
            _ => None,
        }
    }

    /// Changes a scene that has A at the origin. If points must stay exactly in line, they become whole
    /// multiples of a step that the scalar holds up to `largest`, and that step is returned. Half of the scenes
    /// that have room for it are whole numbers, as on a map of tiles.
    pub fn apply<T: Scalar, const D: usize>(
        self,
        points: &mut CasePoints<f64, D>,
        (world, largest): (&World, f64),
        random: &mut Random,
    ) -> Option<f64> {
        if self == Miniature {
            let share = pow2(-random.exponent(1, MINIATURE_OCTAVES));
            *points = points.mapped(|point| point.mapped(|x| x * share));
            return None;
        }
        let longest = world.lengths()[1];
        let is_whole = self != Short && world.has_special_cases && longest >= FEWEST_STEPS && random.flip();
        if is_whole {
            *points = points.mapped(|point| point.mapped(libm::round));
        }
        let finest = libm::scalbn(1.0, libm::ilogb(largest) + 1 - T::DIGITS.min(53));
        let least = if T::INTEGER || is_whole { finest.max(1.0) } else { finest };
        let step = libm::scalbn(1.0, libm::ilogb(longest / MOST_STEPS)).max(least);

        let [p, _, b, far_end] = points;
        let second: [f64; D] = from_fn(|i| far_end[i] - p[i]);
        if self == SharingAnEnd {
            *p = random.pick(&[[0.0; D], *b]);
            *far_end = from_fn(|i| p[i] + second[i]);
        }
        if matches!(self, ZeroLength | Short | SharingAnEnd) {
            return is_whole.then_some(step);
        }

        let steps = Some(longest / step).filter(|steps| (FEWEST_STEPS..=2.0 * MOST_STEPS).contains(steps))?;
        let on_lattice = |x: f64| libm::trunc(x / step) * step;

        // The least lattice vector along the segment, which keeps its direction roughly and any axis exactly.
        let widest = b.iter().fold(0.0, |widest: f64, x| x.abs().max(widest));
        let size = random.between(1, (steps / FEWEST_STEPS).min(7.0) as i64) as f64;
        let unit = b.mapped(|x| libm::round(x / widest * size) * step);
        let unit_length = Some(dot(unit, unit).square_root()).filter(|length| length.is_normal())?;
        let [most, near] = [longest, world.near()].mapped(|length| (length / unit_length) as i64);
        let at = |count: i64| unit.mapped(|x| x * count as f64);
        let count = random.between(2, most.max(2));
        let inside = random.between(1, count - 1);
        let [gap, run] = [random.between(near.min(1), near), random.between(1, most.max(1))];
        let way = random.pick(&[1, -1]);
        let beyond = if way > 0 { count + gap } else { -gap };
        let aside = p.mapped(on_lattice);
        *b = at(count);
        [*p, *far_end] = match self {
            OnSegment => [at(inside), from_fn(|i| at(inside)[i] + second[i])],
            OnLine => [at(beyond), at(beyond + way * run)],
            Overlapping => [at(inside), at(inside + way * run)],
            EndToEnd => [at(count), at(count + way * random.pick(&[run, count]))],
            _ => [aside, from_fn(|i| aside[i] + at(way * run)[i])],
        };
        Some(step)
    }
}
