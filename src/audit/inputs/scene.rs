//! Makes the scenes of a world.

use super::arguments::{in_any_order, radius};
use super::random::Random;
use super::special::Special;
use super::world::World;
use crate::Scalar;
use crate::array::{Mapped, from_fn};
use crate::audit::function::case::{Case, Query, moved};
use crate::audit::function::{CasePoints, Function};
use crate::float::dot;
use crate::scalar::{FloatRepr, pow2};

/// Rounding can carry a scene past its limits, and then it is drawn again. A scalar that is too
/// coarse for them gets the last attempt.
const ATTEMPTS: usize = 24;

/// Where the point is.
#[derive(Clone, Copy)]
enum Placement {
    Near,
    On,
    Beside,
    AtEnd,
    NearEnd,
}

const PLACEMENTS: [Placement; 8] = [
    Placement::Near,
    Placement::Near,
    Placement::Near,
    Placement::Near,
    Placement::On,
    Placement::Beside,
    Placement::AtEnd,
    Placement::NearEnd,
];

/// What stays the same if a scene is drawn again.
#[derive(Clone, Copy)]
struct Plan {
    function: Function,
    placement: Placement,
    is_along_axis: bool,
    /// Whether all the points have one z.
    is_flat: bool,
    special: Option<Special>,
}

pub(crate) fn scene<T: Scalar, const D: usize>(
    world: &World,
    function: Function,
    random: &mut Random,
    number: u64,
) -> Case<T, D> {
    let (first, last) = world.octaves().into_inner();
    let octave = first + (number % (last - first + 1) as u64) as i32;
    let low = if octave == first { 0.0 } else { libm::scalbn(1.0, octave - 1) };
    let band = [low, libm::scalbn(1.0, octave)].mapped(|end| end.min(world.edge::<T>()));
    let placement = random.pick(&PLACEMENTS);
    let is_along_axis = random.between(0, 3) == 0;
    let special = Special::draw(world, function, random);
    // Without these, a fault of any kind would seem to be about z.
    let is_flat = D == 3 && random.between(0, 5) == 0;
    let plan = Plan { function, placement, is_along_axis, is_flat, special };

    let mut draw = || {
        let mut offsets = outline(world, plan, random);
        let step = special.and_then(|special| special.apply::<T, D>(&mut offsets, (world, band[1]), random));
        let points @ [p, a, b, _] = placed(offsets, band, step, world.edge::<T>(), random);
        Case::new(function, Query::of([p, a, b])).with_points(points)
    };
    let shortest = if special.is_some() { 0.0 } else { world.lengths()[0] };
    let mut case = draw();
    // Past this, the spacing of the coordinates exceeds the longest segment.
    let is_hopeless = !T::INTEGER && low * pow2(-T::DIGITS) > world.lengths()[1];
    for _ in 1..ATTEMPTS {
        if is_hopeless || world.contains_from(&case, shortest) {
            break;
        }
        case = draw();
    }
    if function.has_radius() {
        case.radius = radius(&case.query, random, Some(world.greatest_radius().min(world.edge::<T>())));
    }
    if function.has_two_segments() { in_any_order(case, random) } else { case }
}

/// A scene with A at the origin.
fn outline<const D: usize>(
    world: &World,
    Plan { function, placement, is_along_axis, is_flat, special }: Plan,
    random: &mut Random,
) -> CasePoints<f64, D> {
    let direction = |random: &mut Random, is_along_axis| {
        direction::<D>(random, is_along_axis, if is_flat { 2 } else { D })
    };
    // Of a pair, either segment is special, and now and then both.
    let are_special = match special.is_some() && function.has_two_segments() {
        true => random.pick(&[[true, false], [true, false], [false, true], [false, true], [true, true]]),
        false => [true, false],
    };
    let length = |segment: usize, random: &mut Random| {
        let given = special.filter(|_| are_special[segment]).and_then(|special| special.length(random));
        given.unwrap_or_else(|| length(world, random))
    };
    let along = direction(random, is_along_axis);
    let b = scaled(along, length(0, random));
    let t = match placement {
        Placement::AtEnd | Placement::NearEnd => random.pick(&[0.0, 1.0]),
        _ => random.fraction(),
    };
    let away = match placement {
        Placement::On | Placement::AtEnd => 0.0,
        Placement::Beside => world.near() * random.fraction() * pow2(-random.exponent(4, 24)),
        Placement::Near | Placement::NearEnd => world.near() * random.fraction(),
    };
    let aside: [f64; D] = direction(random, false);
    let p: [f64; D] = from_fn(|i| b[i] * t + aside[i] * away);
    if !function.has_two_segments() {
        return [p, [0.0; D], b, p];
    }

    let other_along = match random.between(0, 7) {
        0 => along,
        1 => {
            let tilt = pow2(-random.exponent(4, 24));
            normalised(from_fn(|i| along[i] + if is_flat && i == 2 { 0.0 } else { random.within(tilt) }))
        }
        kind => direction(random, kind < 4),
    };
    let other = scaled(other_along, length(1, random));
    // The second segment starts at that point, or runs through it.
    let before = if random.flip() { 0.0 } else { random.fraction() };
    let start: [f64; D] = from_fn(|i| p[i] - other[i] * before);
    [start, [0.0; D], b, from_fn(|i| start[i] + other[i])]
}

fn scaled<const D: usize>(vector: [f64; D], factor: f64) -> [f64; D] {
    vector.mapped(|x| x * factor)
}

fn normalised<const D: usize>(vector: [f64; D]) -> [f64; D] {
    scaled(vector, 1.0 / dot(vector, vector).square_root())
}

/// It has no part beyond the first few axes.
fn direction<const D: usize>(random: &mut Random, is_along_axis: bool, axes: usize) -> [f64; D] {
    if is_along_axis {
        let axis = random.between(0, axes as i64 - 1) as usize;
        return from_fn(|i| if i == axis { random.pick(&[1.0, -1.0]) } else { 0.0 });
    }
    // Within a shell, every angle is as likely.
    loop {
        let vector: [f64; D] = from_fn(|i| if i < axes { random.within(1.0) } else { 0.0 });
        if (0.01..=1.0).contains(&dot(vector, vector)) {
            return normalised(vector);
        }
    }
}

/// Half are spread evenly over the range, and half over its octaves, so that short ones occur.
fn length(world: &World, random: &mut Random) -> f64 {
    let [shortest, mut longest] = world.lengths();
    if random.flip() {
        let octaves = if shortest > 0.0 { libm::ilogb(longest) - libm::ilogb(shortest) } else { 32 };
        longest = libm::scalbn(longest, -random.exponent(0, octaves)).max(shortest.min(longest / 2.0) * 2.0);
    }
    shortest + (longest - shortest) * random.fraction()
}

/// Moves a scene so that its largest coordinate is within `band`, and none is beyond ±`edge`. With a
/// `step`, it moves by whole ones.
fn placed<T: Scalar, const D: usize>(
    offsets: CasePoints<f64, D>,
    [low, high]: [f64; 2],
    step: Option<f64>,
    edge: f64,
    random: &mut Random,
) -> CasePoints<T, D> {
    let extremes: [[f64; 2]; D] = from_fn(|i| {
        offsets.iter().fold([0.0; 2], |[least, most], point| [point[i].min(least), point[i].max(most)])
    });
    let low = extremes.iter().fold(low, |low, [least, most]| (most / 2.0 - least / 2.0).max(low));
    let largest = low + (high - low) * random.fraction();
    let leading = random.between(0, D as i64 - 1) as usize;
    let origin: [T; D] = from_fn(|i| {
        let share = if i == leading { random.pick(&[0.0, 1.0]) } else { random.fraction() };
        let [least, most] = extremes[i];
        let coordinate = (-largest - least) * (1.0 - share) + (largest - most) * share;
        if let Some(step) = step {
            return T::of_f64(libm::trunc(coordinate / step) * step);
        }
        // Large integers have more bits than were drawn.
        moved(
            T::of_f64(coordinate),
            if T::INTEGER { -coordinate * pow2(-52) * random.fraction() } else { 0.0 },
        )
    });
    let [least, most] = [-edge, edge].mapped(T::of_f64);
    offsets.mapped(|point| {
        from_fn(|i| match moved(origin[i], point[i]) {
            x if x < least => least,
            x if x <= most => x,
            _ => most,
        })
    })
}
