//! Query files: a point and a segment on each row, or two segments.

mod columns;

use std::io::Read;

use anyhow::{Context, Result, bail};

use super::function::{Function, Returns};
use crate::certify::answer::Answer;
use crate::text::number::{self, FromText};
use crate::text::table::Table;
use crate::text::table::names::CoordinateName;
use crate::words::listed;

/// How far to look for a number in a column that isn't read.
const SAMPLED_ROWS: u64 = 100;
const LISTED_COLUMNS: usize = 20;
const MAX_ROW_BYTES: usize = 1 << 20;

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
}

impl<'a> QueryFile<'a> {
    pub fn open(decoded: impl Read + 'a, function: Function) -> Result<Self> {
        let table = Table::open(decoded, function, MAX_ROW_BYTES)?;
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
            _ => (has("radius") && has("claimed")).then_some(Function::Within),
        };
        found.filter(|&function| function != self.table.schema)
    }

    /// The next row's number and its points, with zeros for what the file has none of.
    pub fn next_row<T: FromText, const D: usize, const N: usize>(
        &mut self,
    ) -> Result<Option<(u64, [[T; D]; N])>> {
        if !self.table.advance()? {
            return Ok(None);
        }
        if self.table.row <= SAMPLED_ROWS {
            let is_number = |column: &mut usize| {
                let text = self.table.text(*column);
                number::any::<f64>(&text).is_ok() || (self.radius.is_some() && number::flag(&text).is_ok())
            };
            self.ignored_numbers.extend(self.ignored_text.extract_if(.., is_number));
        }
        let mut points = [[T::default(); D]; N];
        for (point, columns) in points.iter_mut().zip(&self.points) {
            for (coordinate, &column) in point.iter_mut().zip(columns) {
                *coordinate = self.table.coordinate(column)?;
            }
        }
        Ok(Some((self.table.row, points)))
    }

    /// The current row's claim, read as `F`, if the file has claims.
    pub fn claim<F: FromText>(&mut self) -> Result<Option<Answer>> {
        let Some(&first) = self.claimed.first() else { return Ok(None) };
        let returns = self.table.schema.returns();
        if returns == Returns::Flag {
            return Ok(Some(Answer::Flag(self.table.flag(first)?)));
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
