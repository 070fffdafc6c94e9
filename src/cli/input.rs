//! A query file as the `distance` and `certify` commands see it.

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};

use crate::array::Mapped;
use crate::audit::query_file::QueryFile;
use crate::audit::query_file::saved::QuerySettings;
use crate::audit::stored::ScalarType;
use crate::cli::output::{name_of, open, tell};
use crate::cli::text::Shortest;
use crate::text::number::FromText;
use crate::text::{Decoder, Encoding};
use crate::{Error, Grid, Scalar, Segment};

/// A scalar that `--type` can choose.
pub trait Coordinate: FromText + Scalar<Float: FromText> {
    /// An `f32` is written as the `f64` that equals it, so that it reads back the same as either.
    fn exact_text(self) -> String {
        if Self::INTEGER { self.as_i64().to_string() } else { Shortest(self.as_f64()).to_string() }
    }
}

impl<T: FromText + Scalar<Float: FromText>> Coordinate for T {}

pub fn floats<T: Coordinate, const D: usize, const N: usize>(points: [[T; D]; N]) -> [[T::Float; D]; N] {
    points.mapped(|point| point.mapped(T::cast_to))
}

pub fn segments<T, const D: usize>([a, b, c, d]: [[T; D]; 4]) -> [Segment<T, D>; 2] {
    [Segment { a, b }, Segment { a: c, b: d }]
}

/// Queries whose errors name their file, and whose coordinates fit the grid.
pub struct Input<'a> {
    pub queries: QueryFile<'a>,
    pub grid: Option<Grid>,
    name: String,
    decoder: Rc<Decoder>,
}

impl<'a> Input<'a> {
    pub fn open(path: &Path, encoding: Encoding, given: QuerySettings) -> Result<Self> {
        let file = open(path).with_context(|| name_of(path))?;
        let input = Self::new(file, name_of(path), encoding, given)?;
        if let Some(note) = input.queries.note() {
            input.note(note);
        }
        Ok(input)
    }

    pub fn new(
        source: impl Read + 'a,
        name: String,
        encoding: Encoding,
        given: QuerySettings,
    ) -> Result<Self> {
        // Rows stream past, so a file can have any size.
        let decoder = Decoder::new(encoding, u64::MAX);
        let open = || QueryFile::open(decoder.open(source), given);
        let queries = open().map_err(|error| decoder.explain(error).at(name.clone()))?;
        Ok(Self { queries, grid: None, name, decoder })
    }

    pub fn scalar(&self) -> ScalarType {
        match self.queries.settings.scalar {
            Some("f32") => ScalarType::F32,
            Some("i32" | "i64") => ScalarType::I64,
            _ => ScalarType::F64,
        }
    }

    /// Refuses a pass that rests on a guess at the type of the rows that were read.
    pub fn require_known_type(&self) -> Result<()> {
        self.queries.doubt_about_type("--type").map_or(Ok(()), |doubt| Err(anyhow!("{}: {doubt}", self.name)))
    }

    pub fn note(&self, text: &str) {
        tell(format_args!("{}: note: {text}", self.name));
    }

    pub fn next_row<T: Coordinate, const D: usize, const N: usize>(
        &mut self,
    ) -> Result<Option<(u64, [[T; D]; N])>> {
        let row = self.read(QueryFile::next_row::<T, D, N>)?;
        if let (Some(grid), Some((_, points))) = (self.grid, row) {
            let points = floats(points);
            for index in 0..N {
                self.require_on_grid(index, grid.snap(points[index]).err())?;
            }
        }
        Ok(row)
    }

    fn require_on_grid(&self, point: usize, error: Option<Error>) -> Result<()> {
        let Some(error @ Error::GridOverflow { axis, .. }) = error else { return Ok(()) };
        Err(anyhow!("{}: {}: {error}", self.name, self.queries.place(point, axis)))
    }

    fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        self.decoder.explain(error).at(self.name.clone()).into()
    }

    /// Reads a row, or more of the current one.
    pub fn read<R>(&mut self, read: impl FnOnce(&mut QueryFile<'a>) -> Result<R>) -> Result<R> {
        read(&mut self.queries).map_err(|error| self.explain(error))
    }
}
