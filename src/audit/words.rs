//! Says how far out a function is safe, in the user's units.

use alloc::format;
use alloc::string::String;

use super::by_distance::Octave;
use super::tally::WorldTally;
use crate::Tolerance;

/// A distance with its thousands grouped, as in `8,192`. For the `segdist` binary, and not a stable
/// interface.
#[doc(hidden)]
pub fn grouped(value: f64) -> String {
    if !(1e-7..1e15).contains(&value) && value != 0.0 {
        return format!("{:e}", rounded(value, 4));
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
    grouped(rounded(error, 2))
}

fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().ok().filter(|x: &f64| x.is_finite()).unwrap_or(value)
}

fn off(error: f64) -> String {
    if error.is_finite() { format!("{} off", two_digits(error)) } else { "NaN or infinite".into() }
}

/// The sentence that a world's report opens with, unless it has no cases. For the `segdist` binary, and
/// not a stable interface.
#[doc(hidden)]
pub fn headline(world: &WorldTally) -> Option<String> {
    let errors = &world.subject;
    let [nearest, farthest] = [errors.octaves().next()?, errors.octaves().last()?];
    let worst = errors.octaves().max_by(|x, y| x.worst_error().total_cmp(&y.worst_error()))?;
    let at = |octave: Octave| format!("{} at {}", off(octave.worst_error()), grouped(octave.up_to()));
    let limit = match world.tolerance {
        Tolerance { ulps: None, relative: None, absolute: Some(limit) } => grouped(limit),
        _ => "the tolerance".into(),
    };
    let within = |safe: f64| format!("within {limit} up to {} from the origin", grouped(safe));
    Some(match errors.safe_up_to() {
        Some(safe) if safe == farthest.up_to() => {
            format!("Answers are {}; at worst {}.", within(safe), off(worst.worst_error()))
        }
        Some(safe) => format!("Answers are {}; {}.", within(safe), at(worst)),
        None if nearest == farthest => format!("Answers miss {limit}: {} from the origin.", at(nearest)),
        None => format!("Answers miss {limit} even near the origin: {}; {}.", at(nearest), at(farthest)),
    })
}
