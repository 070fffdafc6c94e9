//! `segdist audit`.

mod args;
mod campaign;
mod heat_map;
mod merge;
mod program;
mod stored;

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use segdist::Verdict;

use crate::args::{Format, for_scalar};
use crate::outcome::Outcome;
use crate::output::{Output, protect, tell};
pub use args::AuditArgs;
use campaign::{Audit, run_campaign};
use program::INTERRUPTED;
use stored::Document;

pub fn run(args: &AuditArgs) -> Result<Outcome> {
    protect(&args.merge, [&args.output.output, &args.save, &args.svg].into_iter().flatten())?;
    // Opened first, so that a bad path doesn't cost a whole campaign.
    let [save, svg] = [&args.save, &args.svg]
        .map(|path| path.as_deref().map(|path| Output::create(Some(path))).transpose());
    let save = save?;
    let svg = svg?;
    let mut output = args.output.create()?;

    let Audit { settings, shard, report, failure } = if args.merge.is_empty() {
        for_scalar!(args.scalar, args.dim, run_campaign(args))?
    } else {
        merge::merge(&args.merge)?
    };

    match args.output.format {
        Format::Table => {
            write!(output, "{}\n{report}", segdist::text::for_terminal(&settings.title(shard)))?;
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
