//! Writes the results of a campaign.

use anyhow::Result;
use segdist::Verdict;

use super::campaign::Audit;
use super::stored::Document;
use crate::args::Format;
use crate::output::Output;

pub fn report(mut output: Output, format: Format, audit: &Audit) -> Result<()> {
    let Audit { settings, shard, report, .. } = audit;
    match format {
        Format::Table => {
            write!(output, "{}\n{report}", segdist::text::for_terminal(&settings.title(*shard)))?;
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
            writeln!(output, "{}", serde_json::to_string(&Document::new(settings.clone(), *shard, report)?)?)?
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
    output.finish()
}

/// As a query file.
pub fn counterexamples(mut file: Output, Audit { settings, report, .. }: &Audit) -> Result<()> {
    writeln!(
        file,
        "{},claimed,cause",
        if settings.dim == 2 { "px,py,ax,ay,bx,by" } else { "px,py,pz,ax,ay,az,bx,by,bz" }
    )?;
    report
        .counterexamples()
        .try_for_each(|example| writeln!(file, "{},{}", example.csv_row(), example.cause()))?;
    file.finish()
}
