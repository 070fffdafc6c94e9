//! What the bindings and the fuzz targets need beyond the public interface. None of it is stable.

use std::path::Path;

#[cfg(feature = "audit")]
pub use crate::audit::running::foreign::{Replay, audit_foreign, merge_foreign, plan_replay};
#[cfg(feature = "audit")]
pub use crate::audit::stored::merge::Audit;
pub use crate::interrupt::worker::interruptibly;
use crate::level::checker::json::measurement_json;
use crate::level::checker::settings::CheckSettings;
pub use crate::level::read::MAX_CELLS;
use crate::level::{Checked, Checker, Measurement, Space};
pub use crate::text::{Spelling, for_terminal};
use crate::{Error, Scalar, SegmentIndex, Tolerance};

/// [`Checker::from_json`], for a front end that names the settings in its own way.
pub fn checker(settings: &str, spelling: Spelling) -> Result<Checker, Error> {
    CheckSettings::from_json(settings, spelling)?.checker(spelling)
}

/// A list of measurements, as a report's JSON has them.
pub fn measurements_json(measurements: &[Measurement]) -> String {
    measurements.iter().map(measurement_json).collect::<serde_json::Value>().to_string()
}

/// The tolerance of the limits in ulps, relative and absolute. An error has one of the `names` of the last two.
pub fn tolerance(
    limits: (Option<u64>, Option<f64>, Option<f64>),
    names: [&str; 2],
) -> Result<Tolerance, Error> {
    Tolerance::of_limits(limits, names)
}

/// The index that the next segment gets, which is how many were ever added.
pub fn next_index<T: Scalar, const D: usize>(index: &SegmentIndex<T, D>) -> usize {
    index.next_index()
}

/// Where a level comes from.
pub enum Source<'a> {
    /// The contents of a file.
    Bytes(&'a [u8]),
    /// A file.
    Path(&'a Path),
    /// A grid that is in cells already: names, positions among them row by row, and the number of columns.
    Cells(&'a [String], &'a [u32], usize),
}

impl Source<'_> {
    /// Checks the level.
    pub fn check(self, checker: &Checker) -> Result<Checked, Error> {
        match self {
            Self::Bytes(bytes) => checker.read(bytes),
            Self::Path(path) => checker.open(path),
            Self::Cells(names, cells, columns) => {
                checker.examine(checker.reader.read_cells(names, cells, columns)?, None)?.unless_refused()
            }
        }
    }

    /// The level's open space.
    pub fn space(self, checker: &Checker) -> Result<Space, Error> {
        match self {
            Self::Bytes(bytes) => checker.read_space(bytes),
            Self::Path(path) => checker.open_space(path),
            Self::Cells(names, cells, columns) => {
                checker.space_of(checker.reader.read_cells(names, cells, columns)?)
            }
        }
    }
}

/// Reads a query file as `segdist certify` would, in each scalar, for one of the functions. It gives
/// every number that must be finite, row by row.
#[cfg(feature = "audit")]
pub fn read_queries(bytes: &[u8], function: usize) -> [Option<Vec<Vec<f64>>>; 3] {
    use crate::audit::function::Function::{self, *};
    use crate::audit::query_file::QueryFile;
    use crate::audit::query_file::saved::QuerySettings;
    use crate::text::Encoding;
    use crate::text::number::FromText;

    fn read<T: FromText>(bytes: &[u8], function: Function) -> anyhow::Result<Vec<Vec<f64>>> {
        let given = QuerySettings { function: Some(function), ..QuerySettings::default() };
        let mut queries = QueryFile::open(Encoding::default().decode(bytes), given)?;
        let mut rows = Vec::new();
        while let Some((row, points)) = queries.next_row::<T, 3, 4>()? {
            assert_eq!(row, rows.len() as u64 + 1);
            let radius = function.has_radius().then(|| queries.radius::<T>()).transpose()?;
            rows.push(points.into_iter().flatten().chain(radius).map(T::as_f64).collect());
            queries.claim::<f64>()?;
        }
        Ok(rows)
    }
    let function = [Distance, Closest, Within, Segments, ClosestPair, Intersects, Cast][function % 7];
    [read::<f64>, read::<f32>, read::<i64>].map(|read| read(bytes, function).ok())
}
