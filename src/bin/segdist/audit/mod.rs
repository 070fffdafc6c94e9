//! `segdist audit`.

mod heat_map;
mod merge;
mod program;
mod stored;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use segdist::audit::{Campaign, Family, Generator, Query, Report, audit_batches};
use segdist::{Verdict, float};

use crate::Outcome;
use crate::args::{Format, OutputArgs, ScalarType, ToleranceArgs, for_scalar};
use crate::input::Coordinate;
use crate::output::{Output, progress, protect, tell};
use program::Program;
use stored::{Document, Settings, Shard};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct AuditArgs {
    /// The type of the coordinates. Answers are f32 for f32, and f64 otherwise
    #[arg(long = "type", value_enum, value_name = "TYPE", default_value_t = ScalarType::F64)]
    scalar: ScalarType,
    /// The number of dimensions
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=3))]
    dim: u8,
    /// Chooses the random stream
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The number of cases, in total
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    cases: u64,
    /// Use only these input families, such as uniform,near_line [default: all]
    #[arg(long, value_delimiter = ',')]
    family: Vec<Family>,
    /// Scale each case so that its largest coordinate has a binary exponent from LO to HI
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true, value_parser = exponent_range)]
    exponents: Option<(i32, i32)>,
    /// Run only share I of N, with I from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Join the JSON reports of all shards, in place of running cases
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "scalar", "dim", "seed", "cases", "family", "exponents", "shard", "command", "max_ulps", "max_rel", "max_abs",
    ])]
    merge: Vec<PathBuf>,
    /// The number of threads [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Give up on a program that goes this long without answering
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// Write the counterexamples as a query file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw a heat map of failure rate by family and exponent
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Exit with 0 even if answers are wrong
    #[arg(long)]
    exit_zero: bool,
    /// A program that reads one query a line and prints one distance a line
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    tolerance: ToleranceArgs,
}

fn exponent_range(text: &str) -> Result<(i32, i32), &'static str> {
    let ends = text
        .split_once("..")
        .and_then(|(low, high)| Some((low.parse().ok()?, high.trim_start_matches('=').parse().ok()?)));
    ends.ok_or("expected two whole numbers, such as -40..40")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration =
        text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

pub fn run(args: &AuditArgs) -> Result<Outcome> {
    protect(&args.merge, [&args.output.output, &args.save, &args.svg].into_iter().flatten())?;
    // Opened first, so that a bad path doesn't cost a whole campaign.
    let [save, svg] = [&args.save, &args.svg]
        .map(|path| path.as_deref().map(|path| Output::create(Some(path))).transpose());
    let (save, svg, mut output) = (save?, svg?, args.output.create()?);

    let (settings, shard, report, failure) = if args.merge.is_empty() {
        let (report, failure) = for_scalar!(args.scalar, args.dim, run_campaign(args))?;
        (Settings::of(args), args.shard, report, failure)
    } else {
        let (settings, report) = merge::merge(&args.merge)?;
        (settings, Shard::WHOLE, report, None)
    };

    match args.output.format {
        Format::Table => {
            write!(output, "{}\n{report}", crate::text::for_terminal(&settings.title(shard)))?;
            if report.counts().any(|(_, verdict, cause, _)| {
                (verdict, cause) == (Verdict::Wrong, Some(segdist::Cause::Cancellation))
            }) {
                writeln!(
                    output,
                    "\nCancellation errors are tiny beside the coordinates. If such errors are harmless to you, pass --max-abs."
                )?;
            }
        }
        Format::Json => {
            writeln!(output, "{}", serde_json::to_string(&Document::new(settings.clone(), shard, &report)?)?)?
        }
        Format::Csv => {
            writeln!(output, "family,verdict,cause,cases")?;
            for (family, verdict, cause, cases) in report.counts() {
                writeln!(
                    output,
                    "{family},{verdict},{},{cases}",
                    cause.map(|cause| cause.to_string()).unwrap_or_default()
                )?;
            }
        }
    }
    output.finish()?;
    if let Some(mut file) = save {
        writeln!(
            file,
            "{},claimed,cause",
            if settings.dim == 2 { "px,py,ax,ay,bx,by" } else { "px,py,pz,ax,ay,az,bx,by,bz" }
        )?;
        report
            .counterexamples()
            .try_for_each(|example| writeln!(file, "{},{}", example.csv_row(), example.cause()))?;
        file.finish()?;
    }
    if let Some(mut file) = svg {
        write!(file, "{}", heat_map::draw(&report, &settings.title(shard))?)?;
        file.finish()?;
    }

    Ok(if INTERRUPTED.load(Relaxed) {
        tell(format_args!("interrupted; the report has the {} cases judged so far", report.cases()));
        Outcome::Interrupted
    } else if let Some(failure) = failure {
        tell(format_args!("{failure}; the report has the {} cases judged so far", report.cases()));
        Outcome::BadInput
    } else {
        Outcome::failed_if(report.count(Verdict::Wrong) > 0 && !args.exit_zero)
    })
}

/// The report, and what went wrong with the program if something did.
fn run_campaign<T: Coordinate, const D: usize>(args: &AuditArgs) -> Result<(Report, Option<String>)> {
    let mut generator = Generator::default().with_families(if args.family.is_empty() {
        Family::ALL
    } else {
        &args.family
    })?;
    if let Some((low, high)) = args.exponents {
        generator = generator.with_exponents(low..=high)?;
    }
    let mut campaign = Campaign::new(args.cases)
        .with_generator(generator)
        .with_seed(args.seed)
        .with_tolerance(args.tolerance.tolerance()?)
        .with_threads(args.threads.unwrap_or(0));
    if args.shard != Shard::WHOLE {
        campaign = campaign.with_shard(args.shard.index, args.shard.count)?;
    }
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)).context("can't watch for Ctrl-C")?;

    let program =
        (!args.command.is_empty()).then(|| Program { command: &args.command, timeout: args.timeout });
    let bar = progress(campaign.case_range().end - campaign.case_range().start, "cases");
    let failures = Mutex::new(Vec::new());
    let mut report = audit_batches(&campaign, |first_case, queries: &[Query<T, D>]| {
        let answers = match &program {
            _ if INTERRUPTED.load(Relaxed) || failures.lock().is_ok_and(|failures| !failures.is_empty()) => {
                Vec::new()
            }
            None => queries.iter().map(|query| float::distance(query.p, query.segment)).collect(),
            Some(program) => {
                let (answers, failure) = program.ask(first_case, queries);
                if let (Some(failure), Ok(mut failures)) = (failure, failures.lock()) {
                    failures.push((first_case, failure));
                }
                answers
            }
        };
        bar.inc(first_case.map_or(0, |_| answers.len() as u64));
        answers
    })?;
    bar.finish_and_clear();
    let failure = failures
        .into_inner()
        .ok()
        .and_then(|failures| failures.into_iter().min())
        .map(|(_, failure)| failure);
    report.0.stopped |= failure.is_some() || INTERRUPTED.load(Relaxed);
    Ok((report, failure))
}
