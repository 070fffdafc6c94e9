//! Decides whether a level in which no rule found an error has really passed.
//!
//! 1. `unread` and `height` list what was skipped or guessed, and can't be checked.
//! 2. `crack` looks at the narrowest way, and at what a weld would part.
//! 3. `unnamed`, `unread`, `height` and `outside` each offer a stricter reading of the level. The `inquiry` runs the
//!    rules on all of them together. If that passes too, none is a doubt.
//!
//! If a rule did find an error, `advice` tries the settings that may mend it.

mod advice;
mod crack;
mod height;
mod inquiry;
mod outside;
mod unnamed;
mod unread;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use advice::advise;
use inquiry::Inquiry;
#[cfg(feature = "read")]
pub(super) use unnamed::without_role;

use super::model::store::Store;
use super::report::Shaped;
use super::rules::run_rules;
use super::settings::procedure::{Detail, Procedure};
use super::shaping::shaped;
use super::{Doubt, Level, LevelVerdict, Report, Rules};
use crate::Error;
use crate::sorting::sort_by_key;
use crate::words::number;

impl<const D: usize> Level<D> {
    /// Measures the level, runs the rules that are switched on, and gives the [verdict](Report::verdict).
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] if the level has no shapes or a rule has nothing to check,
    /// [`Error::InvalidSetting`] for an unknown layer or one with two roles, for bad bounds, or for a level from a
    /// file that has too many walls, [`Error::NonFinite`] for a bad offset,
    /// and [`Error::At`] for a vertex that overflows the grid.
    pub fn check(&self, rules: &Rules) -> Result<Report, Error> {
        check(&self.store, rules, &Procedure::default())
    }
}

pub(crate) fn check(given: &Store, rules: &Rules, procedure: &Procedure) -> Result<Report, Error> {
    let (store, remarks) = shaped(given, rules)?;
    let (mut report, mut signs) = run_rules(&store, rules, procedure)
        .map_err(|error| given.provenance.explain(without_storey(error, rules)))?;
    report.warnings.extend(remarks.iter().map(|remark| remark.text.clone()));
    signs.remarks.extend(remarks);
    if report.verdict() == LevelVerdict::Failed {
        advise(given, rules, procedure, &signs, &mut report);
    } else {
        (report.doubts, report.assumed_open) =
            doubts(Inquiry::new(&store, rules, procedure, &report, &signs));
    }
    if let (Cow::Owned(store), Detail::Picture) = (store, procedure.detail) {
        report.shaped = Shaped(Some(Box::new(store)));
    }
    Ok(report)
}

/// What a level lacks may be on another storey.
fn without_storey(mut error: Error, rules: &Rules) -> Error {
    if let (Error::Empty { reason, .. }, Some([low, high])) = (&mut error, rules.heights) {
        *reason = format!("at the heights from {} to {}, {reason}", number(low), number(high));
    }
    error
}

/// Also gives the layers that were assumed open.
fn doubts(mut inquiry: Inquiry) -> (Vec<Doubt>, Vec<String>) {
    unread::list(&mut inquiry);
    height::list(&mut inquiry);
    crack::seek(&mut inquiry);
    let offers = [unnamed::reading, unread::reading, height::reading, outside::reading];
    let readings: Vec<_> = offers.iter().filter_map(|offer| offer(&mut inquiry)).collect();
    let assumed_open = inquiry.try_readings(readings);
    unnamed::doubt_grid_without_walls(&mut inquiry);

    let mut doubts = inquiry.doubts;
    sort_by_key(&mut doubts, |doubt| doubt.kind);
    (doubts, assumed_open)
}
