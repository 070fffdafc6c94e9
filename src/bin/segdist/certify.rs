//! `segdist certify`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use segdist::{Cause, Certificate, Float, FloatFrom, Segment, Verdict};
use serde_json::json;

use crate::Outcome;
use crate::args::{Format, GridArgs, OutputArgs, ScalarType, ToleranceArgs, for_scalar};
use crate::input::{Coordinate, Input, floats};
use crate::output::{Output, name_of, protect};
use crate::rows::Rows;
use crate::text::{Shortest, rough};

const COLUMNS: [&str; 7] = ["row", "claimed", "distance", "ulps", "error_bound", "verdict", "cause"];
const WORST_ROWS: usize = 10;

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
    let input = Input::open(&args.file, args.grid.grid(args.scalar)?)?;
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
fn judge_all<T: Coordinate, const D: usize>(args: &CertifyArgs, mut input: Input) -> Result<u64> {
    let (tolerance, format) = (args.tolerance.tolerance()?, args.output.format);
    let float_from =
        if matches!(args.float_from, Source::Mapped) { FloatFrom::Mapped } else { FloatFrom::Original };
    let subject = if input.queries.has_claims() { "the claimed column" } else { "the textbook algorithm" };
    let (with_snapping, grid) = (format == Format::Json && input.grid.is_some(), input.grid);
    let mut next = || -> Result<Option<_>> {
        let Some((row, points)) = input.next_row::<T, D, 3>()? else { return Ok(None) };
        let ([p, a, b], rounded @ [float_p, float_a, float_b]) = (points, floats(points));
        let (segment, float_segment) = (Segment { a, b }, Segment { a: float_a, b: float_b });
        let certificate = match (grid, input.claim()?) {
            (None, Some(claim)) => segdist::certify(p, segment, claim),
            (None, None) => segdist::certify_textbook(p, segment),
            (Some(grid), Some(claim)) => grid.certify(float_p, float_segment, claim),
            (Some(grid), None) => grid.certify_textbook(float_p, float_segment, float_from),
        };
        let size = rounded.as_flattened().iter().fold(0.0, |size, &x| x.into().abs().max(size));
        Ok(Some((row, certificate?.with_tolerance(tolerance), size)))
    };

    let mut summary = Summary { counts: BTreeMap::new(), worst: Vec::new(), small_errors: (0, 0.0) };
    let output = args.output.create()?;
    let output = if format == Format::Table {
        while let Some((row, certificate, size)) = next()? {
            summary.count(&certificate);
            summary.rank(row, certificate, size);
        }
        summary.print(output, subject, grid.map(|grid| grid.snapping_bound::<D>()))?
    } else {
        let mut rows = Rows::start(
            output,
            format,
            COLUMNS.into_iter().chain(with_snapping.then_some("snapping_bound")).collect(),
        )?;
        while !rows.is_closed()
            && let Some((row, certificate, _)) = next()?
        {
            fill(&mut rows, row, &certificate, summary.count(&certificate));
            with_snapping.then(|| certificate.snapping_bound().map(|bound| rows.float(bound)));
            rows.end_row()?;
        }
        let [correct, close, wrong] = summary.totals().map(|count| json!(count));
        rows.end(&[("correct", correct), ("close", close), ("wrong", wrong)])?
    };
    output.finish()?;
    Ok(summary.totals()[2])
}

fn fill<F: Float>(
    rows: &mut Rows,
    row: u64,
    certificate: &Certificate<F>,
    (verdict, cause): (Verdict, Option<Cause>),
) {
    rows.count(row).float(certificate.claim()).float(certificate.distance()).word(certificate.ulps());
    rows.float(certificate.error_bound()).word(Some(verdict)).word(cause);
}

struct Summary<F> {
    counts: BTreeMap<(Verdict, Option<Cause>), u64>,
    /// Worst first.
    worst: Vec<(u64, Certificate<F>)>,
    /// How many wrong rows are off by about as little as their coordinates' ulps, and the most.
    small_errors: (u64, f64),
}

impl<F: Float> Summary<F> {
    fn count(&mut self, certificate: &Certificate<F>) -> (Verdict, Option<Cause>) {
        let key = (certificate.verdict(), certificate.cause());
        *self.counts.entry(key).or_default() += 1;
        key
    }

    fn totals(&self) -> [u64; 3] {
        [Verdict::Correct, Verdict::Close, Verdict::Wrong].map(|verdict| {
            self.counts.iter().filter(|(key, _)| key.0 == verdict).map(|(_, count)| count).sum()
        })
    }

    /// `size` is the row's largest coordinate.
    fn rank(&mut self, row: u64, certificate: Certificate<F>, size: f64) {
        let severity = |certificate: &Certificate<F>| {
            Reverse((certificate.verdict(), certificate.ulps().unwrap_or(u64::MAX)))
        };
        let own @ Reverse((verdict, _)) = severity(&certificate);
        if verdict == Verdict::Wrong && certificate.ulps().is_some() {
            // This only decides whether to print a hint.
            let (error, (share, most)) =
                (certificate.error_bound(), if size_of::<F>() == 4 { (1e-5, 1e-2) } else { (1e-12, 1e-6) });
            if error <= (share * size).min(most) {
                self.small_errors = (self.small_errors.0 + 1, self.small_errors.1.max(error));
            }
        }
        if verdict != Verdict::Correct
            && self.worst.get(WORST_ROWS - 1).is_none_or(|(_, last)| own < severity(last))
        {
            let position = self.worst.partition_point(|(_, held)| severity(held) <= own);
            self.worst.insert(position, (row, certificate));
            self.worst.truncate(WORST_ROWS);
        }
    }

    fn print(&self, mut output: Output, subject: &str, snapping_bound: Option<f64>) -> Result<Output> {
        let totals @ [correct, close, wrong] = self.totals();
        writeln!(
            output,
            "Judged {subject} on {} rows: {correct} correct, {close} close, {wrong} wrong",
            totals.iter().sum::<u64>()
        )?;
        if let Some(bound) = snapping_bound {
            writeln!(output, "Snapping to the grid moved each distance by at most {}", Shortest(bound))?;
        }
        writeln!(output, "\n{:<9}{:<14}{:>10}", "verdict", "likely cause", "rows")?;
        for ((verdict, cause), count) in &self.counts {
            writeln!(
                output,
                "{verdict:<9}{:<14}{count:>10}",
                cause.map_or("-".into(), |cause| cause.to_string())
            )?;
        }
        if !self.worst.is_empty() {
            writeln!(output, "\nWorst rows")?;
            let mut rows = Rows::start(output, Format::Table, COLUMNS.to_vec())?;
            for (row, certificate) in &self.worst {
                fill(&mut rows, *row, certificate, (certificate.verdict(), certificate.cause()));
                rows.end_row()?;
            }
            output = rows.end(&[])?;
        }
        if let (count @ 1.., largest) = self.small_errors {
            let limit = rough(largest * 1.01);
            writeln!(
                output,
                "\n{count} of the wrong rows are off by less than {limit}. If that is harmless to you, pass --max-abs {limit}."
            )?;
        }
        Ok(output)
    }
}
