//! Query files: a point and a segment on each row, or two segments.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use anyhow::{Result, bail};

use super::decode::Encoding;
use super::names::Coordinate;
use super::number::{self, Number};
use super::schema::{Schema, lacking};
use super::table::Table;

/// How far to look for a number in a column that isn't read.
const SAMPLED_ROWS: u64 = 100;
const LISTED_COLUMNS: usize = 20;
const MAX_ROW_BYTES: usize = 1 << 20;

const POINT_AND_SEGMENT: [&str; 9] = ["px", "py", "pz", "ax", "ay", "az", "bx", "by", "bz"];
const TWO_SEGMENTS: [&str; 12] = ["ax", "ay", "az", "bx", "by", "bz", "cx", "cy", "cz", "dx", "dy", "dz"];

struct QuerySchema;

impl Schema for QuerySchema {
    const UNNAMED: &[&str] = &[
        "px,py,ax,ay,bx,by",
        "px,py,ax,ay,bx,by,claimed",
        "px,py,pz,ax,ay,az,bx,by,bz",
        "px,py,pz,ax,ay,az,bx,by,bz,claimed",
    ];
    const EXPECTED: &str =
        "columns px,py[,pz],ax,ay[,az],bx,by[,bz][,claimed], or 6, 7, 9 or 10 numbers in that order";

    fn knows(&self, name: &str) -> bool {
        POINT_AND_SEGMENT.contains(&name) || TWO_SEGMENTS.contains(&name) || name == "claimed"
    }

    fn missing(&self, names: &[String]) -> Vec<String> {
        let has = |column: &str| names.iter().any(|name| name == column);
        lacking(
            if !has("px") && (has("cx") || has("dx")) { &TWO_SEGMENTS } else { &POINT_AND_SEGMENT },
            names,
        )
    }
}

pub struct Queries<'a> {
    table: Table<'a, QuerySchema>,
    /// The columns of P, A and B, or of A, B, C and D.
    points: Vec<Vec<usize>>,
    claimed: Option<usize>,
    /// The named columns that aren't read, by whether a number has been seen in them.
    ignored_numbers: Vec<usize>,
    ignored_text: Vec<usize>,
}

impl<'a> Queries<'a> {
    pub fn open(source: impl Read + 'a, encoding: Encoding) -> Result<Self> {
        let table = Table::open(encoding.decode(source)?, QuerySchema, MAX_ROW_BYTES)?;
        let names: &[&str] =
            if table.column("px").is_some() { &["p", "a", "b"] } else { &["a", "b", "c", "d"] };
        let points: Vec<Vec<usize>> = names.iter().map(|name| table.point_columns(name)).collect();
        let claimed = table.column("claimed");
        let is_read =
            |column: &usize| claimed == Some(*column) || points.iter().any(|point| point.contains(column));
        let ignored =
            (0..table.names().len()).filter(|column| !is_read(column) && !table.names()[*column].is_empty());
        let queries =
            Self { ignored_text: ignored.collect(), ignored_numbers: Vec::new(), points, claimed, table };
        queries.require_no_lost_axis(names)?;
        Ok(queries)
    }

    /// Refuses a file that would be read in 2D although each point has something like a z.
    fn require_no_lost_axis(&self, points: &[&str]) -> Result<()> {
        let is_like_z = |column: &usize| {
            let name = &self.table.names()[*column];
            Coordinate::of(name).is_some_and(|found| found.axis == 2)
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
        let titles: Vec<String> =
            columns.iter().take(LISTED_COLUMNS).map(|&column| self.table.title(column)).collect();
        format!("{}{}", titles.join(", "), if columns.len() > LISTED_COLUMNS { ", …" } else { "" })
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
        self.claimed.is_some()
    }

    /// The next row's number and its `N` points. `D` and `N` must be the file's.
    pub fn next_row<T: Number, const D: usize, const N: usize>(
        &mut self,
    ) -> Result<Option<(u64, [[T; D]; N])>> {
        if !self.table.advance()? {
            return Ok(None);
        }
        if self.table.row <= SAMPLED_ROWS {
            let is_number = |column: &mut usize| number::any::<f64>(&self.table.text(*column)).is_ok();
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

    /// The current row's claim, if the file has claims.
    pub fn claim<F: Number>(&mut self) -> Result<Option<F>> {
        self.claimed.map(|column| self.table.any_number(column)).transpose()
    }

    /// Where a coordinate of the current row is.
    pub fn place(&self, point: usize, axis: usize) -> String {
        self.table.place(self.points[point][axis])
    }
}
