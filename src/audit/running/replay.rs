//! Audits a function on the rows of a query file.

use std::any::type_name;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::campaign::Campaign;
use super::subject::Subject;
use crate::array::Mapped;
use crate::audit::function::case::Case;
use crate::audit::query_file::QueryFile;
use crate::audit::query_file::saved::QuerySettings;
use crate::audit::results::report::Report;
use crate::text::number::FromText;
use crate::text::{Decoder, Encoding};
use crate::{Error, Scalar, Tolerance};

/// The rows are all held at once.
const MAX_ROWS: usize = 4_000_000;

#[cfg_attr(docsrs, doc(cfg(feature = "read")))]
impl<T: Scalar, const D: usize> Subject<'_, T, D> {
    /// Judges the function's answers to the rows of a query file, such as [`Report::to_query_file`]
    /// writes. Any claims in it are ignored. Case n is row n + 1, and none is shrunk.
    ///
    /// A `tolerance` that has no limit, as the default has none, gives way to one that the file records.
    ///
    /// # Errors
    ///
    /// [`Error::Unreadable`] unless it has from one to four million rows that suit the function, scalar
    /// and dimension.
    ///
    /// # Panics
    ///
    /// If the function does.
    ///
    /// ```
    /// use segdist::audit::{Campaign, Subject};
    /// use segdist::{Tolerance, Verdict, float};
    ///
    /// let saved = Subject::<f32, 2>::distance(float::distance).audit(&Campaign::new(100))?.to_query_file();
    /// let fixed = Subject::<f32, 2>::distance(segdist::distance);
    /// assert_eq!(fixed.replay(saved.as_bytes(), Tolerance::default())?.count(Verdict::Wrong), 0);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn replay(&self, mut queries: impl Read, tolerance: Tolerance) -> Result<Report, Error> {
        let given =
            QuerySettings { scalar: Some(type_name::<T>()), function: Some(self.function), tolerance };
        let (cases, tolerance) = read_cases::<T, D>(&mut queries, given)?;
        self.run(&Campaign::new(cases.len() as u64).with_tolerance(tolerance), Some(&cases))
    }
}

fn read_cases<T: Scalar, const D: usize>(
    source: &mut dyn Read,
    given: QuerySettings,
) -> Result<(Vec<Case<T, D>>, Tolerance), Error> {
    let decoder = Decoder::new(Encoding::default(), u64::MAX);
    let read = || {
        let file = &mut QueryFile::open(decoder.open(source), given)?;
        let cases = match T::DIGITS {
            24 => cases::<f32, T, D>(file),
            53 => cases::<f64, T, D>(file),
            _ => cases::<i64, T, D>(file),
        };
        cases.map(|cases| (cases, file.settings.tolerance))
    };
    read().map_err(|error| decoder.explain(error))
}

/// Numbers are read as `Text`, which holds every `T`.
pub(crate) fn cases<Text: FromText, T: Scalar, const D: usize>(
    file: &mut QueryFile,
) -> Result<Vec<Case<T, D>>> {
    let function = file.settings.function.unwrap_or_default();
    function.validate::<T>()?;
    ensure!(file.dimensions() == D, "the queries are {}D, but the function is {D}D", file.dimensions());
    if file.has_two_segments() != function.has_two_segments() {
        bail!("the queries are pairs of segments, but the function {function} takes a point");
    } else if let Some(other) = file.other_function() {
        bail!("its columns are those of the function {other}, not of {function}");
    }
    let mut cases = Vec::new();
    while let Some((row, points)) = file.next_row::<Text, D, 4>()? {
        let radius = if function.has_radius() { file.radius::<Text>()? } else { Text::default() };
        let is_held = |x: &Text| x.cast_to::<T>().cast_to::<Text>() == *x;
        ensure!(
            points.as_flattened().iter().chain([&radius]).all(is_held),
            "row {row}: a number doesn't fit {}",
            type_name::<T>()
        );
        ensure!(cases.len() < MAX_ROWS, "it has more than the limit of {MAX_ROWS} rows");
        let case =
            Case::of_row(function, points.mapped(|point| point.mapped(Text::cast_to)), radius.cast_to());
        case.require_fair().with_context(|| format!("row {row}"))?;
        cases.push(case);
    }
    ensure!(!cases.is_empty(), "it has no rows to replay");
    Ok(cases)
}
