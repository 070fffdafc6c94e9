//! `segdist certify`.

mod summary;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use segdist::{FloatFrom, Segment, Tolerance, Verdict};
use serde_json::json;

use crate::args::{EncodingArgs, Format, GridArgs, OutputArgs, ScalarType, ToleranceArgs, for_scalar};
use crate::input::{Coordinate, Input, floats};
use crate::outcome::Outcome;
use crate::output::{Output, name_of, protect};
use crate::rows::Rows;
use summary::{COLUMNS, Judged, Summary};

#[derive(Clone, Copy, ValueEnum)]
enum Source {
    /// The mapped integers, cast to floats
    Mapped,
    /// The original floats
    Original,
}

#[derive(Args)]
pub struct CertifyArgs {
    /// A query file, or - for stdin
    file: PathBuf,
    /// What to read coordinates as
    #[arg(long = "type", value_enum, value_name = "TYPE", default_value_t = ScalarType::F64)]
    scalar: ScalarType,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    grid: GridArgs,
    /// With --scale, what the textbook algorithm runs on
    #[arg(long, value_enum, value_name = "SOURCE", default_value_t = Source::Mapped)]
    float_from: Source,
    /// Exit with 0 even if claims are wrong
    #[arg(long)]
    exit_zero: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    tolerance: ToleranceArgs,
}

pub fn run(args: &CertifyArgs) -> Result<Outcome> {
    protect(std::slice::from_ref(&args.file), &args.output.output)?;
    let input = Input::open(&args.file, args.encoding.encoding()?, args.grid.grid(args.scalar)?)?;
    if input.queries.has_two_segments() {
        bail!(
            "{}: certify needs a point in columns px,py[,pz]; for two segments use `segdist distance`",
            name_of(&args.file)
        );
    }
    let wrong = for_scalar!(args.scalar, input.queries.dimensions(), judge_all(args, input))?;
    Ok(Outcome::failed_if(wrong > 0 && !args.exit_zero))
}

/// Returns the number of wrong claims.
fn judge_all<T: Coordinate, const D: usize>(args: &CertifyArgs, input: Input) -> Result<u64> {
    let float_from = match args.float_from {
        Source::Mapped => FloatFrom::Mapped,
        Source::Original => FloatFrom::Original,
    };
    let mut judge = Judge { input, tolerance: args.tolerance.tolerance()?, float_from };
    let mut summary = Summary::new();
    let output = args.output.create()?;
    let output = match args.output.format {
        Format::Table => judge.summarise::<T, D>(&mut summary, output)?,
        format => judge.list::<T, D>(&mut summary, output, format)?,
    };
    output.finish()?;
    let queries = &judge.input.queries;
    if let Some(ignored) = queries.ignored_numbers().filter(|_| !queries.has_claims()) {
        judge.input.note(&format!(
            "there is no `claimed` column, so the textbook algorithm was judged; these columns of numbers were ignored: {ignored}"
        ));
    }
    Ok(summary.total(Verdict::Wrong))
}

struct Judge<'a> {
    input: Input<'a>,
    tolerance: Tolerance,
    float_from: FloatFrom,
}

impl Judge<'_> {
    fn next<T: Coordinate, const D: usize>(&mut self) -> Result<Option<Judged<T::Float>>> {
        let Some((row, points)) = self.input.next_row::<T, D, 3>()? else { return Ok(None) };
        let [p, a, b] = points;
        let rounded @ [float_p, float_a, float_b] = floats(points);
        let segment = Segment { a, b };
        let float_segment = Segment { a: float_a, b: float_b };
        let certificate = match (self.input.grid, self.input.claim()?) {
            (None, Some(claim)) => segdist::certify(p, segment, claim),
            (None, None) => segdist::certify_textbook(p, segment),
            (Some(grid), Some(claim)) => grid.certify(float_p, float_segment, claim),
            (Some(grid), None) => grid.certify_textbook(float_p, float_segment, self.float_from),
        };
        let size = rounded.as_flattened().iter().fold(0.0, |size, &x| x.into().abs().max(size));
        Ok(Some(Judged::new(row, certificate?.with_tolerance(self.tolerance), size)))
    }

    /// Prints totals and the worst rows.
    fn summarise<T: Coordinate, const D: usize>(
        &mut self,
        summary: &mut Summary<T::Float>,
        output: Output,
    ) -> Result<Output> {
        while let Some(judged) = self.next::<T, D>()? {
            summary.count(&judged);
            summary.rank(judged);
        }
        let subject =
            if self.input.queries.has_claims() { "the claimed column" } else { "the textbook algorithm" };
        summary.print(output, subject, self.input.grid.map(|grid| grid.snapping_bound::<D>()))
    }

    /// Prints every row.
    fn list<T: Coordinate, const D: usize>(
        &mut self,
        summary: &mut Summary<T::Float>,
        output: Output,
        format: Format,
    ) -> Result<Output> {
        let with_snapping = format == Format::Json && self.input.grid.is_some();
        let columns = COLUMNS.into_iter().chain(with_snapping.then_some("snapping_bound"));
        let mut rows = Rows::start(output, format, columns.collect())?;
        while !rows.is_closed()
            && let Some(judged) = self.next::<T, D>()?
        {
            summary.count(&judged);
            judged.fill(&mut rows);
            if with_snapping && let Some(bound) = judged.certificate.snapping_bound() {
                rows.float(bound);
            }
            rows.end_row()?;
        }
        let total = |verdict| json!(summary.total(verdict));
        rows.end(&[
            ("correct", total(Verdict::Correct)),
            ("close", total(Verdict::Close)),
            ("wrong", total(Verdict::Wrong)),
        ])
    }
}
