//! Says how far out a function is safe, in the user's units.

use crate::audit::patterns::pattern::Pattern;
use crate::audit::results::by_distance::Octave;
use crate::audit::results::tally::WorldTally;
use crate::words::to_digits;

/// A distance with its thousands grouped, as in `8,192`.
pub(crate) fn grouped(value: f64) -> String {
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

pub(crate) fn counted(count: u64) -> String {
    grouped(count as f64)
}

pub(crate) fn two_digits(error: f64) -> String {
    grouped(to_digits(error, 2))
}

fn off(error: f64) -> String {
    if error.is_finite() { format!("{} off", two_digits(error)) } else { "NaN or infinite".into() }
}

/// How far out the answers meet the tolerance, unless there are no cases.
pub(crate) fn headline(world: &WorldTally) -> Option<String> {
    let errors = &world.subject;
    let [nearest, farthest] = [errors.octaves().next()?, errors.octaves().last()?];
    let worst = errors.octaves().max_by(|x, y| x.worst_error().total_cmp(&y.worst_error()))?;
    let at = |octave: Octave| format!("{} at {}", off(octave.worst_error()), grouped(octave.up_to()));
    let limit = limit_in_words(world);
    let within = |safe: f64| format!("within {limit} up to {} from the origin", grouped(safe));
    Some(match errors.safe_up_to() {
        Some(safe) if safe == farthest.up_to() => {
            format!("Answers are {}; at worst {}.", within(safe), off(worst.worst_error()))
        }
        Some(safe) => format!("Answers are {}; {}.", within(safe), at(worst)),
        // The misses there were fresh cases, or wrong ones that were moved.
        None if errors.is_met(&nearest) => {
            format!("Answers miss {limit} even near the origin; {}.", at(worst))
        }
        None if nearest == farthest => format!("Answers miss {limit}: {} from the origin.", at(nearest)),
        None => format!("Answers miss {limit} even near the origin: {}; {}.", at(nearest), at(farthest)),
    })
}

pub(crate) fn limit_in_words(world: &WorldTally) -> String {
    world.tolerance.only_absolute().map_or("the tolerance".into(), grouped)
}

/// The name of a pattern of one trait, with its limit.
pub(crate) fn trait_label(pattern: &Pattern) -> String {
    let name: String = pattern.traits().map(|own| own.to_string()).collect();
    match (pattern.below(), pattern.beyond()) {
        (Some(length), _) => format!("{name}, below {}", grouped(length)),
        (_, Some(distance)) => format!("{name}, beyond {}", grouped(distance)),
        _ => name,
    }
}
