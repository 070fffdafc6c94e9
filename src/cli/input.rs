//! A query file as the `distance` and `certify` commands see it.

use std::io::Read;
use std::path::Path;

use crate::text::number::Number;
use crate::text::{Encoding, Queries, QueryKind};
use crate::{Error, Grid, Scalar, Segment};
use anyhow::{Context, Result, anyhow};

use crate::cli::output::{name_of, open, tell};
use crate::cli::text::Shortest;

/// A scalar that `--type` can choose.
pub trait Coordinate: Number + Scalar<Float: Number> {
    /// The same value for a float, and the nearest `f64` for an integer.
    fn to_float(self) -> Self::Float;

    /// An `f32` is written as the `f64` that equals it, so that it reads back the same as either.
    fn exact_text(self) -> String {
        Shortest::<f64>(self.to_float().into()).to_string()
    }
}

impl Coordinate for f32 {
    fn to_float(self) -> f32 {
        self
    }
}

impl Coordinate for f64 {
    fn to_float(self) -> f64 {
        self
    }
}

impl Coordinate for i64 {
    fn to_float(self) -> f64 {
        self as f64
    }

    fn exact_text(self) -> String {
        self.to_string()
    }
}

pub fn floats<T: Coordinate, const D: usize, const N: usize>(points: [[T; D]; N]) -> [[T::Float; D]; N] {
    points.map(|point| point.map(T::to_float))
}

pub fn segments<T, const D: usize>([a, b, c, d]: [[T; D]; 4]) -> [Segment<T, D>; 2] {
    [Segment { a, b }, Segment { a: c, b: d }]
}

/// Queries whose errors name their file, and whose coordinates fit the grid.
pub struct Input<'a> {
    pub queries: Queries<'a>,
    pub grid: Option<Grid>,
    name: String,
}

impl<'a> Input<'a> {
    pub fn open(path: &Path, encoding: Encoding, kind: QueryKind, grid: Option<Grid>) -> Result<Self> {
        let input =
            Self::new(open(path).with_context(|| name_of(path))?, name_of(path), encoding, kind, grid)?;
        if let Some(note) = input.queries.note() {
            input.note(note);
        }
        Ok(input)
    }

    pub fn new(
        source: impl Read + 'a,
        name: String,
        encoding: Encoding,
        kind: QueryKind,
        grid: Option<Grid>,
    ) -> Result<Self> {
        Ok(Self { queries: Queries::open(source, encoding, kind).with_context(|| name.clone())?, grid, name })
    }

    pub fn note(&self, text: &str) {
        tell(format_args!("{}: note: {text}", self.name));
    }

    pub fn next_row<T: Coordinate, const D: usize, const N: usize>(
        &mut self,
    ) -> Result<Option<(u64, [[T; D]; N])>> {
        let row = self.queries.next_row::<T, D, N>().with_context(|| self.name.clone())?;
        if let (Some(grid), Some((_, points))) = (self.grid, row) {
            for (index, point) in floats(points).into_iter().enumerate() {
                if let Err(error @ Error::GridOverflow { axis, .. }) = grid.snap(point) {
                    return Err(anyhow!("{}: {}: {error}", self.name, self.queries.place(index, axis)));
                }
            }
        }
        Ok(row)
    }

    /// Reads more of the current row.
    pub fn read<R>(&mut self, read: impl FnOnce(&mut Queries<'a>) -> Result<R>) -> Result<R> {
        read(&mut self.queries).with_context(|| self.name.clone())
    }
}
