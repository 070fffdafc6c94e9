//! Says how far out a function is safe, in the user's units.

use super::by_distance::{ByDistance, Octave};
use super::tally::WorldTally;
use crate::Tolerance;
use crate::words::to_digits;

/// A distance with its thousands grouped, as in `8,192`.
pub(super) fn grouped(value: f64) -> String {
    if !(1e-7..1e15).contains(&value) && value != 0.0 {
        return format!("{:e}", to_digits(value, 4));
    }
    let mut text = format!("{value}");
    let whole = text.find('.').unwrap_or(text.len());
    (1..whole)
        .rev()
        .filter(|place| (whole - place).is_multiple_of(3))
        .for_each(|place| text.insert(place, ','));
    text
}

pub(super) fn two_digits(error: f64) -> String {
    grouped(to_digits(error, 2))
}

fn off(error: f64) -> String {
    if error.is_finite() { format!("{} off", two_digits(error)) } else { "NaN or infinite".into() }
}

/// The sentence that a world's report opens with, unless it has no cases.
pub(super) fn headline(world: &WorldTally) -> Option<String> {
    let errors = &world.subject;
    let [nearest, farthest] = [errors.octaves().next()?, errors.octaves().last()?];
    let worst = errors.octaves().max_by(|x, y| x.worst_error().total_cmp(&y.worst_error()))?;
    let at = |octave: Octave| format!("{} at {}", off(octave.worst_error()), grouped(octave.up_to()));
    let limit = absolute_limit(world).map_or("the tolerance".into(), grouped);
    let within = |safe: f64| format!("within {limit} up to {} from the origin", grouped(safe));
    let safe = errors.octaves().take_while(|octave| is_met(world, octave)).last();
    Some(match safe.map(|octave| octave.up_to()) {
        Some(safe) if safe == farthest.up_to() => {
            format!("Answers are {}; at worst {}.", within(safe), off(worst.worst_error()))
        }
        Some(safe) => format!("Answers are {}; {}.", within(safe), at(worst)),
        None if nearest == farthest => format!("Answers miss {limit}: {} from the origin.", at(nearest)),
        None => format!("Answers miss {limit} even near the origin: {}; {}.", at(nearest), at(farthest)),
    })
}

fn absolute_limit(world: &WorldTally) -> Option<f64> {
    let Tolerance { ulps, relative, absolute } = world.tolerance;
    absolute.filter(|_| ulps.is_none() && relative.is_none())
}

/// A correctly rounded answer is never wrong, but where floats are coarse it still misses the limit.
fn is_met(world: &WorldTally, octave: &Octave) -> bool {
    octave.wrong() == 0 && absolute_limit(world).is_none_or(|limit| octave.worst_error() <= limit.next_up())
}

/// The sentence that says what to change.
pub(super) fn remedy_advice(world: &WorldTally) -> &'static str {
    let meets = |errors: &ByDistance| errors.octaves().all(|octave| is_met(world, &octave));
    match world.remedies.each_ref().map(meets) {
        _ if meets(&world.subject) => "No remedy is needed.",
        [true, true] => {
            "Either remedy meets the tolerance: subtract A from every point first, or compute in f64."
        }
        [true, false] => "Subtracting A from every point first meets the tolerance.",
        [false, true] => "Computing in f64 meets the tolerance.",
        _ if world.remedies.iter().any(|errors| errors.wrong() == 0) => {
            "Neither remedy meets the tolerance, because the answer's type is too coarse: even correctly \
             rounded answers, which never count as wrong, miss it. Return an offset from A, or a wider type."
        }
        _ => "Neither remedy meets the tolerance.",
    }
}
