//! Turns a fuzzer's bytes into a case.
//!
//! A fuzzer can't see into comparisons of floats. So that it still takes branches that need one exact
//! value, many cases are built from short decimals, which a few bytes spell.

use arbitrary::{Result, Unstructured};

use super::family::Family;
use super::generator::Generator;
use super::world::World;
use crate::Scalar;
use crate::array::{Mapped, from_fn};
use crate::audit::function::Function;
use crate::audit::function::case::{Case, moved};
use crate::scalar::{FloatRepr, Repr};

/// Where built cases lie if there is no world.
const ORDINARY_SIZE: f64 = 1000.0;

/// It may be one that the generator doesn't admit.
pub(crate) fn fuzzed_case<T: Scalar, const D: usize>(
    generator: &Generator,
    function: Function,
    bytes: &mut Unstructured,
) -> Result<Case<T, D>> {
    let is_built = bytes.arbitrary()?;
    let mut case =
        generator.case::<T, D>(function, bytes.arbitrary::<u16>()?.into(), bytes.arbitrary::<u16>()?.into());
    let mut points = case.points();
    let has_ordinary =
        generator.families.iter().any(|family| matches!(family, Family::Uniform | Family::Lattice));
    match generator.world {
        Some(world) if is_built => points = built(SceneSize::of(&world), bytes)?,
        None if is_built && has_ordinary => {
            points =
                built(SceneSize { size: ORDINARY_SIZE, length: ORDINARY_SIZE, near: ORDINARY_SIZE }, bytes)?
        }
        _ => edit(points.as_flattened_mut(), bytes)?,
    }
    case = case.with_points(points);
    if function.has_radius() && case.is_finite() {
        let (distance, length) = (case.distance(), case.shortest_length());
        case.radius = match bytes.int_in_range(0..=2)? {
            0 => case.radius,
            1 => stepped(T::of_f64(distance), bytes.arbitrary::<i8>()?.max(0)),
            _ => T::of_f64(number(2.0 * (distance + length) + 1.0, bytes)?.abs()),
        };
    }
    Ok(case)
}

struct SceneSize {
    size: f64,
    length: f64,
    near: f64,
}

impl SceneSize {
    fn of(world: &World) -> Self {
        Self { size: world.size, length: world.lengths()[1], near: world.near() }
    }
}

fn built<T: Scalar, const D: usize>(extent: SceneSize, bytes: &mut Unstructured) -> Result<[[T; D]; 4]> {
    let share = f64::from(bytes.int_in_range(0..=16u8)?) / 16.0;
    let mut vector = |limit: f64| -> Result<[f64; D]> {
        let mut components = [0.0; D];
        for component in &mut components {
            *component = number(limit, bytes)?;
        }
        Ok(components)
    };
    let [ab, aside, second] = [vector(extent.length)?, vector(extent.near)?, vector(extent.length)?];
    let a = vector(extent.size)?.mapped(T::of_f64);
    let p: [T; D] = from_fn(|i| moved(a[i], ab[i] * share + aside[i]));
    Ok([p, a, from_fn(|i| moved(a[i], ab[i])), from_fn(|i| moved(p[i], second[i]))])
}

/// Zero, a short decimal or binary fraction, or raw bits, within ±`limit`.
fn number(limit: f64, bytes: &mut Unstructured) -> Result<f64> {
    let [kind, scale] = bytes.arbitrary::<[u8; 2]>()?;
    // Always as many bytes, so that changing one number doesn't shift the rest.
    let bits: u64 = bytes.arbitrary()?;
    let digits = f64::from(bits as i16);
    let value = match kind % 8 {
        // Games measure in halves and quarters. A fuzzer's inputs are mostly zeros, and nothing guides it,
        // so these take a change of one byte.
        0 | 1 => f64::from(bits as i8) / 4.0,
        2 | 3 => 0.0,
        4 => digits / [1.0, 10.0, 100.0, 1000.0][usize::from(scale % 4)],
        5 => libm::scalbn(digits, i32::from(scale as i8)),
        6 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    };
    Ok(if value.abs() <= limit { value } else { limit * (f64::from(bits as i32) / 2_147_483_648.0) })
}

/// Each coordinate may be stepped, zeroed, copied from another, or replaced by finite raw bits.
pub(crate) fn edit<T: Scalar>(coordinates: &mut [T], bytes: &mut Unstructured) -> Result<()> {
    for i in 0..coordinates.len() {
        let changed = match bytes.arbitrary::<u8>()? % 16 {
            1 => stepped(coordinates[i], bytes.arbitrary()?),
            2 => T::of_i64(0),
            3 => *bytes.choose(coordinates)?,
            4 if T::INTEGER => T::of_i64(bytes.arbitrary()?),
            4 if T::DIGITS == 24 => bytes.arbitrary::<f32>()?.cast_to(),
            4 => bytes.arbitrary::<f64>()?.cast_to(),
            _ => continue,
        };
        if changed.finite() {
            coordinates[i] = changed;
        }
    }
    Ok(())
}

fn stepped<T: Scalar>(value: T, steps: i8) -> T {
    if T::INTEGER {
        return T::of_i64(value.as_i64().wrapping_add(steps.into()));
    }
    let rank = value.cast_to::<T::Float>().rank().saturating_add_signed(steps.into());
    T::of_f64(T::Float::of_rank(rank).as_f64().copysign(value.as_f64()))
}
