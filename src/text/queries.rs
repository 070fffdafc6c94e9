//! Query files: a point and a segment on each row, or two segments.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::Read;

use anyhow::Result;

use super::header::{Schema, lacking};
use super::number::Number;
use super::table::Table;

const MAX_ROW_BYTES: usize = 1 << 20;

const POINT_AND_SEGMENT: [&str; 9] = ["px", "py", "pz", "ax", "ay", "az", "bx", "by", "bz"];
const TWO_SEGMENTS: [&str; 12] = ["ax", "ay", "az", "bx", "by", "bz", "cx", "cy", "cz", "dx", "dy", "dz"];

fn schema() -> Schema {
    Schema {
        names: POINT_AND_SEGMENT
            .iter()
            .chain(&TWO_SEGMENTS[6..])
            .chain(&["claimed"])
            .map(|&name| name.into())
            .collect(),
        missing: |has| {
            lacking(
                if !has("px") && (has("cx") || has("dx")) { &TWO_SEGMENTS } else { &POINT_AND_SEGMENT },
                has,
            )
        },
        unnamed: &[
            "px,py,ax,ay,bx,by",
            "px,py,ax,ay,bx,by,claimed",
            "px,py,pz,ax,ay,az,bx,by,bz",
            "px,py,pz,ax,ay,az,bx,by,bz,claimed",
        ],
        expected: "columns px,py[,pz],ax,ay[,az],bx,by[,bz][,claimed], or 6, 7, 9 or 10 numbers in that order",
    }
}

pub struct Queries<'a> {
    table: Table<'a>,
    /// The columns of P, A and B, or of A, B, C and D.
    points: Vec<Vec<usize>>,
    claimed: Option<usize>,
}

impl<'a> Queries<'a> {
    pub fn open(source: impl Read + 'a) -> Result<Self> {
        let table = Table::open(source, &schema(), MAX_ROW_BYTES)?;
        let names: &[&str] =
            if table.column("px").is_some() { &["p", "a", "b"] } else { &["a", "b", "c", "d"] };
        Ok(Self {
            points: names.iter().map(|name| table.point_columns(name)).collect(),
            claimed: table.column("claimed"),
            table,
        })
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
