//! Query files: a point and a segment on each row, or two segments.

mod columns;
pub mod saved;

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use saved::{MARKER, QuerySettings, TypeSigns};

use super::function::{Function, Returns};
use crate::certify::answer::{Answer, is_no_hit};
use crate::text::number::{self, FromText};
use crate::text::table::Table;
use crate::text::table::names::CoordinateName;
use crate::words::listed;

/// How far to look for a number in a column that isn't read.
const SAMPLED_ROWS: u64 = 100;
const LISTED_COLUMNS: usize = 20;
const MAX_ROW_BYTES: usize = 1 << 20;
/// How far to look for recorded settings, which decide how the header is read.
const SETTINGS_BYTES: u64 = 1 << 16;

pub struct QueryFile<'a> {
    table: Table<'a, Function>,
    /// The columns of P, A and B, or of A, B, C and D.
    points: Vec<Vec<usize>>,
    radius: Option<usize>,
    /// One column, one for each axis, or none.
    claimed: Vec<usize>,
    /// The named columns that aren't read, by whether a number has been seen in them.
    ignored_numbers: Vec<usize>,
    ignored_text: Vec<usize>,
    given: QuerySettings,
    /// Those that were given, or else those that the file records.
    pub settings: QuerySettings,
    /// Present for counterexamples whose type nothing says.
    type_signs: Option<TypeSigns>,
}

impl<'a> QueryFile<'a> {
    pub fn open(mut decoded: Box<dyn Read + 'a>, given: QuerySettings) -> Result<Self> {
        let mut start = Vec::new();
        decoded.by_ref().take(SETTINGS_BYTES).read_to_end(&mut start)?;
        let settings =
            given.or(QuerySettings::recorded_in(&String::from_utf8_lossy(&start))?.unwrap_or_default());
        let function = settings.function.unwrap_or_default();
        let mut table = Table::open(Cursor::new(start).chain(decoded), function, MAX_ROW_BYTES)?;
        table.keep_comments_with(MARKER);
        let lacks_type = settings.scalar.is_none() && table.column("cause").is_some();
        let names = function.for_header(table.names()).point_names();
        let points: Vec<Vec<usize>> = names.iter().map(|name| table.point_columns(name)).collect();
        let radius = table.column("radius").filter(|_| function.has_radius());
        let claimed: Vec<usize> =
            function.claim_columns(points[0].len()).iter().map_while(|name| table.column(name)).collect();
        let is_read = |column: &usize| {
            points.iter().flatten().chain(&radius).chain(&claimed).any(|read| read == column)
        };
        let ignored =
            (0..table.names().len()).filter(|column| !is_read(column) && !table.names()[*column].is_empty());
        let queries = Self {
            ignored_text: ignored.collect(),
            ignored_numbers: Vec::new(),
            points,
            radius,
            claimed,
            table,
            given,
            settings,
            type_signs: lacks_type.then(TypeSigns::new),
        };
        queries.require_no_lost_axis(names)?;
        Ok(queries)
    }

    /// Refuses a file that would be read in 2D although each point has something like a z.
    fn require_no_lost_axis(&self, points: &[&str]) -> Result<()> {
        let is_like_z = |column: &usize| {
            let name = &self.table.names()[*column];
            CoordinateName::of(name).is_some_and(|found| found.axis == 2)
                || points
                    .iter()
                    .any(|point| name.strip_prefix(point).is_some_and(|rest| rest.starts_with('z')))
        };
        let columns: Vec<usize> = self.ignored_text.iter().copied().filter(is_like_z).collect();
        if self.dimensions() == 2 && columns.len() >= points.len() {
            bail!(
                "the columns {} look like z coordinates, but would be ignored; name them {}z",
                self.titles(&columns),
                points.join("z, ")
            );
        }
        Ok(())
    }

    fn titles(&self, columns: &[usize]) -> String {
        listed(columns.iter().map(|&column| self.table.title(column)), LISTED_COLUMNS)
    }

    /// A doubt about the first row, in words.
    pub fn note(&self) -> Option<&str> {
        self.table.note.as_deref()
    }

    /// The columns that weren't read although they hold numbers, as a list in words.
    pub fn ignored_numbers(&self) -> Option<String> {
        (!self.ignored_numbers.is_empty()).then(|| self.titles(&self.ignored_numbers))
    }

    pub fn dimensions(&self) -> usize {
        self.points[0].len()
    }

    pub fn has_two_segments(&self) -> bool {
        self.points.len() == 4
    }

    pub fn has_claims(&self) -> bool {
        !self.claimed.is_empty()
    }

    /// The function that a column which isn't read belongs to.
    pub fn other_function(&self) -> Option<Function> {
        let has = |name: &str| self.table.column(name).is_some();
        let found = match (has("claimedx"), has("claimedfirstx")) {
            (true, _) => Some(Function::Closest),
            (_, true) => Some(Function::ClosestPair),
            _ if has("qx") && has("radius") => Some(Function::Cast),
            _ => (has("radius") && has("claimed")).then_some(Function::Within),
        };
        found.filter(|&function| function != self.table.schema)
    }

    /// The next row's number and its points, with zeros for what the file has none of.
    pub fn next_row<T: FromText, const D: usize, const N: usize>(
        &mut self,
    ) -> Result<Option<(u64, [[T; D]; N])>> {
        if !self.advance()? {
            return Ok(None);
        }
        let mut points = [[T::default(); D]; N];
        self.read_points(points.as_flattened_mut(), D)?;
        Ok(Some((self.table.row, points)))
    }

    fn read_points<T: FromText>(&mut self, coordinates: &mut [T], dimensions: usize) -> Result<()> {
        for (point, columns) in coordinates.chunks_mut(dimensions).zip(&self.points) {
            for (coordinate, &column) in point.iter_mut().zip(columns) {
                *coordinate = self.table.coordinate(column)?;
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<bool> {
        if !self.table.advance()? {
            return Ok(false);
        }
        if !self.table.kept_comments.is_empty() {
            self.require_same_settings()?;
        }
        if self.table.row <= SAMPLED_ROWS {
            self.note_type_signs();
            let is_number = |column: &mut usize| {
                let text = self.table.text(*column);
                number::any::<f64>(&text).is_ok()
                    || (self.radius.is_some() && (number::flag(&text).is_ok() || is_no_hit(&text)))
            };
            self.ignored_numbers.extend(self.ignored_text.extract_if(.., is_number));
        }
        Ok(true)
    }

    /// Files that were joined end to end may have been saved with different settings.
    fn require_same_settings(&mut self) -> Result<()> {
        for (line, comment) in self.table.kept_comments.drain(..) {
            let recorded = QuerySettings::recorded_in(&comment).with_context(|| format!("line {line}"))?;
            ensure!(
                self.given.or(recorded.unwrap_or_default()).with_defaults() == self.settings.with_defaults(),
                "line {line}: the rows from here were saved with another type, function or tolerance; \
                 keep them in a file of their own"
            );
        }
        Ok(())
    }

    fn note_type_signs(&mut self) {
        let Self { type_signs: Some(signs), table, .. } = self else { return };
        self.points.iter().flatten().for_each(|&column| signs.see_coordinate(&table.text(column)));
        self.claimed.iter().for_each(|&column| signs.see_claim(&table.text(column)));
        table.column("cause").into_iter().for_each(|column| signs.see_cause(&table.text(column)));
    }

    /// Why a pass on the rows so far would prove nothing, if it would. `setting` names the type.
    pub fn doubt_about_type(&self, setting: &str) -> Option<String> {
        let likely = self.type_signs.as_ref()?.likely_type()?;
        Some(format!(
            "these counterexamples don't record their type. They pass as f64 but look like {likely}, \
             so say which they are with {setting}"
        ))
    }

    /// Whether it has the columns that an audit saves.
    pub fn has_counterexamples(&self) -> bool {
        self.table.column("cause").is_some()
    }

    /// The current row's claim, read as `F`, if the file has claims.
    pub fn claim<F: FromText>(&mut self) -> Result<Option<Answer>> {
        let Some(&first) = self.claimed.first() else { return Ok(None) };
        let returns = self.table.schema.returns();
        if returns == Returns::Flag {
            return Ok(Some(Answer::Flag(self.table.flag(first)?)));
        } else if returns == Returns::Time && is_no_hit(&self.table.text(first)) {
            return Ok(Some(Answer::NoHit));
        }
        let mut numbers = [0.0; 6];
        for (number, &column) in numbers.iter_mut().zip(&self.claimed) {
            *number = self.table.any_number::<F>(column)?.as_f64();
        }
        Ok(Some(returns.answer(&numbers[..self.claimed.len()])))
    }

    /// The current row's radius. The file must have radii.
    pub fn radius<R: FromText>(&mut self) -> Result<R> {
        self.table.coordinate(self.radius.context("there is no column radius")?)
    }

    /// Where a coordinate of the current row is.
    pub fn place(&self, point: usize, axis: usize) -> String {
        self.table.place(self.points[point][axis])
    }
}
