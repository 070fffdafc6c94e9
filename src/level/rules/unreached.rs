//! Says why a goal can't be reached, in words that a designer can act on.

use alloc::string::String;

use crate::Grid;
use crate::level::Length;
use crate::level::geometry::threshold::{Threshold, is_below};
use crate::level::model::store::{ShapeId, Store};
use crate::level::report::finding::Reason;
use crate::level::report::place::Place;
use crate::plane::Separation;
use crate::words::to_digits;

#[derive(Clone, Debug)]
pub(super) struct Unreached {
    pub goal: ShapeId,
    pub widest_radius: f64,
    /// A short decimal that is sure to fit.
    fitting_radius: Option<f64>,
}

impl Unreached {
    /// `exact` is the widest radius in the scene's units, unless it is zero.
    pub fn new(goal: ShapeId, exact: Option<Separation>, widest_radius: f64, grid: Option<Grid>) -> Self {
        Self {
            goal,
            widest_radius,
            fitting_radius: exact.and_then(|exact| fitting_radius(exact, widest_radius, grid)),
        }
    }

    pub fn message(
        &self,
        store: &Store,
        reason: Reason,
        radius: Option<f64>,
        [from, to]: &[Place; 2],
    ) -> String {
        let goal = name(store.layer_name(self.goal), store.id(self.goal));
        let at_radius = radius.map_or(String::new(), |radius| format!(" at radius {radius:?}"));
        let [from, to] = [from, to].map(|place| describe(place, self.widest_radius));
        let shown = |radii: f64| short_of(radii * self.widest_radius, radii * radius.unwrap_or(0.0));
        let cause = match reason {
            Reason::Bottleneck => {
                format!("the widest way is {:?} across, between {from} and {to}", shown(2.0))
            }
            Reason::StartTooTight => format!("the start is only {:?} from {to}", shown(1.0)),
            Reason::GoalTooTight => format!("it is only {:?} from {to}", shown(1.0)),
            Reason::Pinched => format!("it is sealed off, but for the point where {from} touches {to}"),
            _ => reason.text().into(),
        };
        let advice = self.fitting_radius.map_or(String::new(), |radius| format!("; radius {radius:?} fits"));
        format!("{goal} can't be reached{at_radius}: {cause}{advice}")
    }
}

/// A length to four digits, unless that would hide that it is less than what is needed.
fn short_of(length: f64, needed: f64) -> f64 {
    Some(to_digits(length, 4)).filter(|&short| short < needed).unwrap_or(length)
}

/// The widest radius, rounded down to four digits.
fn fitting_radius(exact: Separation, rounded: f64, grid: Option<Grid>) -> Option<f64> {
    let text = format!("{rounded:.3e}").replace('.', "");
    let (digits, exponent) = text.split_once('e')?;
    let digits: u32 = digits.parse().ok()?;
    let exponent = exponent.parse::<i32>().ok()? - 3;
    let below = if digits == 1000 {
        format!("9999e{}", exponent - 1)
    } else {
        format!("{}e{exponent}", digits.checked_sub(1)?)
    };
    let candidates = [format!("{digits}e{exponent}"), below].map(|text| text.parse::<Length>().ok());
    candidates
        .into_iter()
        .flatten()
        .find(|length| !is_below(exact, &Threshold::new(length, grid)))
        .map(|length| length.value())
}

/// A shape's layer and id, or the id alone if it says as much.
fn name(layer: &str, id: &str) -> String {
    let singular = layer.to_lowercase();
    if layer.len() > 1 && id.to_lowercase().starts_with(singular.trim_end_matches('s')) {
        id.into()
    } else {
        format!("{layer} {id}")
    }
}

/// Three decimals are enough to find a place, unless the way is narrower than that shows.
fn describe(place: &Place, width: f64) -> String {
    let is_coarse_enough = width == 0.0 || width >= 0.01;
    let short = |x: f64| if is_coarse_enough { format!("{x:.3}").parse().unwrap_or(x) } else { x };
    format!(
        "{}{} at ({:?}, {:?})",
        name(place.layer(), place.id()),
        place.part().map_or(String::new(), |part| format!(", part {part},")),
        short(place.point()[0]),
        short(place.point()[1])
    )
}
