//! `segdist certify`.

mod judge;
mod judged;
mod summary;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use judge::Judge;
use judged::RowLayout;
use serde_json::json;
use summary::Summary;

use crate::audit::function::Function;
use crate::audit::patterns::profile::Profile;
use crate::audit::query_file::saved::QuerySettings;
use crate::audit::stored::{ScalarType, pattern_json};
use crate::cli::args::{Format, OutputArgs, QueryArgs, ToleranceArgs};
use crate::cli::input::Input;
use crate::cli::outcome::Outcome;
use crate::cli::output::{Output, Replacer, name_of, protect};
use crate::cli::rows::Rows;
use crate::cli::text::{describe, lookalike_advice};
use crate::{FloatFrom, Grid, Verdict};

#[derive(Clone, Copy, ValueEnum)]
enum FloatSource {
    /// The mapped integers, cast to floats
    Mapped,
    /// The original floats
    Original,
}

#[derive(Args)]
pub struct CertifyArgs {
    /// A query file, or - for stdin
    file: PathBuf,
    /// What the claims are [default: what saved counterexamples record, or distance]
    #[arg(long, value_enum)]
    function: Option<Function>,
    #[command(flatten)]
    queries: QueryArgs,
    /// With --scale, what the textbook algorithm runs on
    #[arg(long, value_enum, value_name = "SOURCE", default_value_t = FloatSource::Mapped)]
    float_from: FloatSource,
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
    Replacer::of_results(std::slice::from_ref(&args.file)).require_room(args.output.output.as_deref())?;
    let given = QuerySettings {
        scalar: args.queries.scalar.map(ScalarType::name),
        function: args.function,
        tolerance: args.tolerance.tolerance()?,
    };
    let mut input = Input::open(&args.file, args.queries.encoding(), given)?;
    let (scalar, function) = (input.scalar(), input.queries.settings.function.unwrap_or_default());
    input.grid = args.queries.grid(scalar)?;
    if input.grid.is_some() && function == Function::Cast {
        bail!("--scale works only with --function distance");
    } else if input.grid.is_some() && function != Function::Distance {
        bail!(
            "--scale works only with --function distance; for {function}, map to integers and pass --type i64"
        );
    }
    if input.queries.has_two_segments() && !function.has_two_segments() {
        bail!(
            "{}: there is no point in columns px,py[,pz]; for two segments, pass --function segments, closest-pair or intersects",
            name_of(&args.file)
        );
    }
    let advice = input.queries.other_function().map(|function| match function {
        Function::Closest => "for the closest points in claimed_x and claimed_y, pass --function closest",
        Function::ClosestPair => {
            "for the closest pairs in claimed_first_x and so on, pass --function closest-pair"
        }
        Function::Cast => "for a disc that moves from p to q, pass --function cast",
        _ => "if the claims say whether the point is within the radius, pass --function within",
    });
    let outcome = judge_all(args, input, advice);
    let wrong = match (outcome, advice) {
        (Err(error), Some(advice)) => bail!("{}; {advice}", describe(&error)),
        (outcome, _) => outcome?,
    };
    Ok(Outcome::failed_if(wrong > 0 && !args.exit_zero))
}

/// Returns the number of wrong claims. `advice` names another function that the columns suggest.
fn judge_all(args: &CertifyArgs, input: Input, advice: Option<&str>) -> Result<u64> {
    let float_from = match args.float_from {
        FloatSource::Mapped => FloatFrom::Mapped,
        FloatSource::Original => FloatFrom::Original,
    };
    let QuerySettings { function, tolerance, .. } = input.queries.settings;
    let function = function.unwrap_or_default();
    let dimensions = input.queries.dimensions();
    let layout = RowLayout { function, dimensions, is_single: input.scalar() == ScalarType::F32 };
    let mut judge = Judge { input, function, tolerance, float_from, profile: Profile::new(function) };
    let mut summary = Summary::new(layout);
    let output = args.output.create()?;
    let output = match args.output.format {
        Format::Table => summarise(&mut judge, &mut summary, output)?,
        format => list(&mut judge, &mut summary, output, format)?,
    };
    let input = &judge.input;
    let wrong = summary.total(Verdict::Wrong);
    if wrong == 0 {
        input.require_known_type()?;
    }
    output.finish()?;

    let has_claims = input.queries.has_claims();
    if let Some(ignored) = input.queries.ignored_numbers().filter(|_| !has_claims) {
        let column = &function.answer_columns("claimed", dimensions)[0];
        input.note(&format!(
            "there is no `{column}` column, so the textbook algorithm was judged; these columns of numbers were ignored: {ignored}"
        ));
    }
    let lookalike = lookalike_advice(function, summary.lookalikes, wrong).filter(|_| has_claims);
    if let Some(advice) = advice.filter(|_| wrong > 0 || !has_claims).or(lookalike) {
        input.note(advice);
    }
    Ok(wrong)
}

/// Prints totals and the worst rows.
fn summarise(judge: &mut Judge, summary: &mut Summary, output: Output) -> Result<Output> {
    while let Some(judged) = judge.next()? {
        summary.count(&judged);
        if judge.tolerance.absolute.is_none() {
            summary.note_if_small(&judged);
        }
        summary.rank(judged);
    }
    let subject =
        if judge.input.queries.has_claims() { "the claimed column" } else { "the textbook algorithm" };
    summary.print(
        output,
        subject,
        judge.profile.opening(),
        judge.input.grid.map(if summary.layout.dimensions == 2 {
            |grid: Grid| grid.snapping_bound::<2>()
        } else {
            |grid: Grid| grid.snapping_bound::<3>()
        }),
    )
}

/// Prints every row.
fn list(judge: &mut Judge, summary: &mut Summary, output: Output, format: Format) -> Result<Output> {
    let with_snapping = format == Format::Json && judge.input.grid.is_some();
    let mut columns = summary.layout.columns();
    columns.extend(with_snapping.then(|| "snapping_bound".into()));
    let mut rows = Rows::start(output, format, columns)?;
    while !rows.is_closed()
        && let Some(judged) = judge.next()?
    {
        summary.count(&judged);
        summary.layout.fill(&judged, &mut rows);
        if with_snapping && let Some(bound) = judged.ruling.snapping_bound() {
            rows.float(bound);
        }
        rows.end_row()?;
    }
    let total = |verdict| json!(summary.total(verdict));
    rows.end(&[
        ("correct", total(Verdict::Correct)),
        ("close", total(Verdict::Close)),
        ("wrong", total(Verdict::Wrong)),
        ("pattern", pattern_json(judge.profile.pattern())),
        ("by_trait", judge.profile.by_trait_json()),
    ])
}
