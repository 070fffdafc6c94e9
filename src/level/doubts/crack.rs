//! `crack`: a way, or a join of regions, that only rounding may have left open.

use alloc::string::String;

use super::inquiry::Inquiry;
use crate::level::rules::tolerances;
use crate::level::{DoubtKind, Length, Rule, Rules};
use crate::words::to_digits;

pub(super) fn seek(inquiry: &mut Inquiry) {
    let narrowest = inquiry.signs.narrowest.as_ref().filter(|_| inquiry.is_crack(inquiry.signs));
    let message = match narrowest {
        Some((radius, way)) => Some(of_narrow_way(inquiry, 2.0 * radius, way)),
        None => of_hidden_join(inquiry),
    };
    message.into_iter().for_each(|message| inquiry.doubt(DoubtKind::Crack, message));
}

/// The welds that are worth trying, as short decimals.
fn welds(inquiry: &Inquiry, least: f64) -> impl DoubleEndedIterator<Item = Length> + use<> {
    let Inquiry { store, report, rules, .. } = *inquiry;
    let rounded_up = |tolerance: Length| Length::new(to_digits(1.5 * tolerance.value(), 1)).ok();
    tolerances(store, &report.layer_uses, rules, least).into_iter().filter_map(rounded_up)
}

fn welded(inquiry: &Inquiry, tolerance: &Length) -> Rules {
    inquiry.rules_for(&[Rule::Unreachable, Rule::Pocket]).with_weld(tolerance.clone())
}

fn weld_setting(inquiry: &Inquiry, tolerance: &Length) -> String {
    inquiry.spelling.with_value("weld", &format!("{:e}", tolerance.value()))
}

/// It names a weld only once that was seen to shut the way.
fn of_narrow_way(inquiry: &Inquiry, width: f64, way: &str) -> String {
    let settles = |tolerance: &Length| {
        inquiry
            .rerun(inquiry.store, &welded(inquiry, tolerance))
            .is_ok_and(|(passed, signs)| !(passed && inquiry.is_crack(&signs)))
    };
    let radius = inquiry.spelling.name("radius");
    match welds(inquiry, width).find(settles) {
        Some(tolerance) => format!(
            "{way}, which may be a crack of rounding; give the agent a {radius}, or shut such cracks with {}",
            weld_setting(inquiry, &tolerance)
        ),
        None => format!("{way}, which may be a crack of rounding; give the agent a {radius}"),
    }
}

/// No goal's widest radius shows a crack that joins regions, leads to a key, or is on a way with a diagonal step.
fn of_hidden_join(inquiry: &Inquiry) -> Option<String> {
    let Inquiry { rules, report, .. } = *inquiry;
    let joins_matter = inquiry.has_run(Rule::Pocket)
        || rules.is_diagonal
        || (!rules.has_radius() && report.doors().iter().any(|door| door.is_opened()));
    // The minimum clearance leaves out bounds, but a grid meets its own exactly.
    let least =
        report.minimum_clearance().filter(|_| rules.bounds.is_none()).map_or(0.0, |least| least.distance());
    let fails = |tolerance: &Length| {
        !inquiry.rerun(inquiry.store, &welded(inquiry, tolerance)).is_ok_and(|(passed, _)| passed)
    };
    let mut welds = joins_matter.then(|| welds(inquiry, least))?;
    let coarse = welds.next_back().filter(fails)?;
    Some(format!(
        "the pass rests on parts of open space that are joined only by a crack of rounding; shut such cracks with {}",
        weld_setting(inquiry, &welds.find(fails).unwrap_or(coarse))
    ))
}
