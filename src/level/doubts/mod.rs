//! Decides whether a level in which no rule found an error has really passed.
//!
//! 1. `unread` and `height` list what was skipped or guessed, and can't be checked.
//! 2. `crack` looks at the narrowest way, and at what a weld would part.
//! 3. `unnamed`, `unread`, `height` and `outside` each offer a stricter reading of the level. The `inquiry` runs the
//!    rules on all of them together. If that passes too, none is a doubt.

mod crack;
mod height;
mod inquiry;
mod outside;
mod unnamed;
mod unread;

use alloc::vec::Vec;

use inquiry::Inquiry;
#[cfg(feature = "read")]
pub(super) use unnamed::without_role;

use super::model::store::Store;
use super::rules::run_rules;
use super::settings::procedure::Procedure;
use super::{Level, LevelVerdict, Report, Rules};
use crate::Error;
use crate::sorting::sort_by_key;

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

pub(crate) fn check(store: &Store, rules: &Rules, procedure: &Procedure) -> Result<Report, Error> {
    let (report, signs) =
        run_rules(store, rules, procedure).map_err(|error| store.provenance.explain(error))?;
    if report.verdict() == LevelVerdict::Failed {
        return Ok(report);
    }
    let mut inquiry = Inquiry::new(store, rules, procedure, &report, &signs);
    unread::list(&mut inquiry);
    height::list(&mut inquiry);
    crack::seek(&mut inquiry);
    let offers = [unnamed::reading, unread::reading, height::reading, outside::reading];
    let readings: Vec<_> = offers.iter().filter_map(|offer| offer(&mut inquiry)).collect();
    let assumed_open = inquiry.try_readings(readings);
    unnamed::doubt_grid_without_walls(&mut inquiry);

    let mut doubts = inquiry.doubts;
    sort_by_key(&mut doubts, |doubt| doubt.kind);
    Ok(Report { doubts, assumed_open, ..report })
}
