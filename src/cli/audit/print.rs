//! Writes the results of a campaign.

use anyhow::Result;

use crate::audit::stored::merge::Audit;
use crate::cli::args::Format;
use crate::cli::output::Output;
use crate::text::{for_json, for_terminal};
use crate::{Cause, Verdict};

pub fn report(mut output: Output, format: Format, audit: &Audit, failure: Option<&str>) -> Result<()> {
    let Audit { settings, shard, report, .. } = audit;
    match format {
        Format::Table => {
            let title = for_terminal(&settings.title(*shard));
            let text = report.to_string();
            // Any conclusion comes before the title.
            match text.split_once('\n').filter(|_| report.has_opening()) {
                Some((headline, rest)) => {
                    let broke_off =
                        |failure: &str| format!("The audit broke off, because {}", for_terminal(failure));
                    let headline = failure.map_or(headline.into(), broke_off);
                    write!(output, "{headline}\n\n{title}\n{rest}")?
                }
                None => write!(output, "{title}\n{text}")?,
            }
            if let Some(advice) = advice(audit) {
                writeln!(output, "\n{advice}")?;
            }
        }
        Format::Json => writeln!(output, "{}", for_json(&audit.to_json()?))?,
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

fn advice(Audit { settings, report, .. }: &Audit) -> Option<&'static str> {
    let has_cancellation = report
        .counts()
        .any(|(_, verdict, cause, _)| (verdict, cause) == (Verdict::Wrong, Some(Cause::Cancellation)));
    if settings.max_abs.is_some()
        || !has_cancellation
        || !report.is_complete()
        || report.blames_only_the_formula()
    {
        None
    } else if settings.world.is_some() {
        Some(
            "Next to a segment, any error is a large share of the distance. Pass --max-abs with the error that your game can bear.",
        )
    } else {
        Some(
            "Cancellation errors are tiny beside the coordinates. If such errors are harmless to you, pass --max-abs.",
        )
    }
}

/// As a query file.
pub fn counterexamples(mut file: Output, Audit { settings, report, .. }: &Audit) -> Result<()> {
    match report.to_query_file() {
        text if text.is_empty() => write!(file, "{}", settings.function.saved_header(settings.dim.into()))?,
        text => write!(file, "{text}")?,
    }
    file.finish()
}
