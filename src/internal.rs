//! What the bindings and the fuzz targets need beyond the public interface. None of it is stable.

use crate::Error;
use crate::level::checker::settings::CheckSettings;
pub use crate::level::read::MAX_CELLS;
use crate::level::{Checked, Checker, Space};
pub use crate::text::{Spelling, for_terminal};

/// [`Checker::from_json`], for a front end that names the settings in its own way.
pub fn checker(settings: &str, spelling: Spelling) -> Result<Checker, Error> {
    CheckSettings::from_json(settings)?.checker(spelling)
}

/// Checks a grid that is in cells already: rows of `columns` positions in `names`.
pub fn check_cells(
    checker: &Checker,
    names: &[String],
    cells: &[u32],
    columns: usize,
) -> Result<Checked, Error> {
    checker.examine(checker.reader.read_cells(names, cells, columns)?, None)?.unless_refused()
}

/// The open space of such a grid.
pub fn space_of_cells(
    checker: &Checker,
    names: &[String],
    cells: &[u32],
    columns: usize,
) -> Result<Space, Error> {
    checker.space_of(checker.reader.read_cells(names, cells, columns)?)
}

/// A radius test that may give no answer, which is wrong.
#[cfg(feature = "audit")]
pub fn fallible_radius_test<'a, T: crate::Scalar, const D: usize>(
    test: impl Fn([T; D], crate::Segment<T, D>, T) -> Option<bool> + Sync + 'a,
) -> crate::audit::Subject<'a, T, D> {
    crate::audit::Subject::fallibly_within(test)
}

/// Reads a query file as `segdist certify` would, in each scalar, for one of the functions. It gives
/// every number that must be finite, row by row.
#[cfg(feature = "audit")]
pub fn read_queries(bytes: &[u8], function: usize) -> [Option<Vec<Vec<f64>>>; 3] {
    use crate::audit::function::Function::{self, *};
    use crate::audit::query_file::QueryFile;
    use crate::text::Encoding;
    use crate::text::number::FromText;

    fn read<T: FromText>(bytes: &[u8], function: Function) -> anyhow::Result<Vec<Vec<f64>>> {
        let mut queries = QueryFile::open(Encoding::default().decode(bytes)?, function)?;
        let mut rows = Vec::new();
        while let Some((row, points)) = queries.next_row::<T, 3, 4>()? {
            assert_eq!(row, rows.len() as u64 + 1);
            let radius = function.has_radius().then(|| queries.radius::<T>()).transpose()?;
            rows.push(points.into_iter().flatten().chain(radius).map(T::as_f64).collect());
            queries.claim::<f64>()?;
        }
        Ok(rows)
    }
    let function = [Distance, Closest, Within, Segments, ClosestPair][function % 5];
    [read::<f64>, read::<f32>, read::<i64>].map(|read| read(bytes, function).ok())
}
