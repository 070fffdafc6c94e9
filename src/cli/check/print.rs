//! Prints the results of `check`.

use anyhow::Result;

use super::args::CheckArgs;
use super::file::FileResult;
use super::words::{message, message_with_parts};
use crate::cli::args::Format;
use crate::cli::outcome::Outcome;
use crate::cli::output::{Output, tell};
use crate::cli::text::{Shortest, for_csv};
use crate::level::checker::json::write_document;
use crate::level::checker::summary::shape;
use crate::level::{Checked, Doubt, Finding, LevelVerdict, Measurement, Place, Reach, Report, Rule};
use crate::text::{Spelling, for_terminal};
use crate::words::{listed, number, to_digits};

pub const CSV_HEADER: &str = "file,rule,severity,distance,threshold,layer,id,x,y,z,other_layer,other_id,other_x,other_y,other_z,message";

const LAYERS_SHOWN: usize = 30;

pub fn print(output: &mut Output, args: &CheckArgs, results: &[FileResult]) -> Result<()> {
    let format = args.output.format;
    match format {
        Format::Table if args.quiet => {}
        Format::Table => results.iter().try_for_each(|result| table(output, result))?,
        Format::Json => {
            let files: Vec<_> = results.iter().map(FileResult::entry).collect();
            output.write_with(|writer| write_document(writer, &files))?;
            writeln!(output)?;
        }
        Format::Csv => {
            writeln!(output, "{CSV_HEADER}")?;
            results.iter().try_for_each(|result| csv(output, result, args.quiet))?;
        }
    }
    let mut say = |line: String| -> Result<()> {
        if format == Format::Table {
            writeln!(output, "{}", for_terminal(&line))?
        } else {
            tell(line)
        }
        Ok(())
    };
    if results.len() > 1 || args.quiet {
        let failing: Vec<&FileResult> =
            results.iter().filter(|result| result.outcome != Outcome::Passed).collect();
        let total = format!(
            "{} of {} {} failed{}",
            failing.len(),
            results.len(),
            if results.iter().any(|result| result.is_among_others) { "levels" } else { "files" },
            if failing.is_empty() { "" } else { ":" }
        );
        say(total)?;
        failing.iter().try_for_each(|result| say(format!("  {}: {}", result.name, reason(result))))?;
    }
    Ok(())
}

/// Why a file failed, in a line: its counts, and the worst of its findings.
fn reason(result: &FileResult) -> String {
    let (None, Ok(Checked { report, warnings, .. })) = (result.fault(), &result.checked) else {
        return result.fault().unwrap_or_default();
    };
    if report.verdict() == LevelVerdict::Undecided {
        let doubts = report.doubts().iter().filter(|doubt| !doubt.is_allowed());
        return format!("undecided: {}", doubts.map(Doubt::line).collect::<Vec<_>>().join("; and "));
    }
    let found = report.counts().filter(|&(_, count)| count > 0);
    let counts = found.map(|(rule, count)| format!("{count} {rule}")).collect::<Vec<_>>().join(", ");
    match report.findings().first() {
        Some(worst) => {
            let [place, _] = worst.measurement().places();
            // The message of a goal or a pocket names its places already.
            let shape = if matches!(worst.rule(), Rule::Unreachable | Rule::Pocket) {
                String::new()
            } else {
                format!(" {}", shape(place))
            };
            format!("{counts}: {}{shape}", message(worst))
        }
        None if counts.is_empty() => format!("warning: {}", warnings.join("; ")),
        None => counts,
    }
}

/// How many goals are reached, and the largest agent that reaches them all.
fn reach_summary(reach: &Reach) -> String {
    if reach.goals().is_empty() {
        return "there are no goals".into();
    }
    let reached = reach.goals().iter().filter(|goal| goal.is_reachable()).count();
    let widest = reach.goals().iter().map(|goal| goal.widest_radius()).fold(f64::INFINITY, f64::min);
    format!(
        "{reached} of {} goals from {}; the widest radius that reaches all is {}",
        reach.goals().len(),
        shape(reach.start()),
        Shortest(widest)
    )
}

/// The true count of each rule that ran.
fn totals(report: &Report) -> String {
    let others = report
        .findings()
        .iter()
        .filter_map(|finding| finding.obstruction.as_ref())
        .map(|cut| cut.other_goals);
    let listed = (report.findings().len() + others.sum::<usize>()) as u64;
    if listed == report.counts.total() {
        return report.totals();
    }
    format!("{} (the worst {listed} are listed; see --max-findings)", report.totals())
}

fn between(places: &[Place; 2]) -> String {
    let [from, to] = places.each_ref().map(|place| {
        let point: Vec<String> = place.point().iter().map(|&x| Shortest(x).to_string()).collect();
        format!("({}) {}", point.join(", "), shape(place))
    });
    format!("from {from} to {to}")
}

/// A line for each chokepoint, unless the only one is the finding's own bottleneck.
fn chokepoints(finding: &Finding) -> Vec<String> {
    const SHOWN: usize = 12;
    let all = finding.chokepoints();
    if matches!(all, [only] if only.places() == finding.measurement().places()) {
        return Vec::new();
    }
    let line = |(number, gap): (usize, &Measurement)| {
        format!(
            "chokepoint {number} of {}: {} across, {}",
            all.len(),
            Shortest(gap.distance()),
            between(gap.places())
        )
    };
    let rest = (all.len() > SHOWN).then(|| "… --format json lists every chokepoint".into());
    (1..=SHOWN).zip(all).map(line).chain(rest).collect()
}

fn table(output: &mut Output, FileResult { name, checked, .. }: &FileResult) -> Result<()> {
    const GOALS_SHOWN: usize = 20;
    let Ok(checked @ Checked { report, warnings, .. }) = checked else { return Ok(()) };
    let mut line = |text: String| writeln!(output, "{}", for_terminal(&text));
    line(format!("{name}: {}", checked.headline()))?;
    checked.doubts().iter().try_for_each(|doubt| line(format!("  {}", doubt.line())))?;
    let layers = report.layers().iter().map(|layer| {
        let role = layer.role().map_or(String::new(), |role| format!("{role}, "));
        format!("{} ({role}{})", layer.name(), layer.shapes())
    });
    line(format!("  layers (role, shapes): {}", listed(layers, LAYERS_SHOWN)))?;
    let contacts = report.contacts().map_or(String::new(), |count| format!(", {count} exact contacts"));
    let vertices = report.vertices();
    let edges = report.edges();
    let dropped = report.zero_length_edges();
    line(format!("  {vertices} vertices, {edges} edges, {dropped} zero-length edges dropped{contacts}"))?;
    let clearance = report
        .minimum_clearance()
        .map(|least| format!("{} {}", Shortest(least.distance()), between(least.places())));
    line(format!("  minimum clearance: {}", clearance.as_deref().unwrap_or("none")))?;
    report.welded().into_iter().try_for_each(|changes| line(format!("  changes by welding: {changes}")))?;
    report.regions().into_iter().try_for_each(|count| line(format!("  regions: {count}")))?;
    for door in report.doors() {
        let state = match door.opened_by() {
            Some(key) if key != door.key() => format!("opened by key {key}"),
            Some(_) => "opened".into(),
            None => "not opened".into(),
        };
        line(format!("  door {}, key {}: {state}", door.door(), door.key()))?;
    }
    if let Some(reach) = report.reach() {
        line(format!("  reach: {}", reach_summary(reach)))?;
        for goal in reach.goals().iter().take(GOALS_SHOWN) {
            let route = match goal.route() {
                Some(route) => format!("; route of length {}", number(to_digits(route.length(), 6))),
                None if reach.has_routes && goal.is_reachable() => "; too tight to certify a route".into(),
                None => String::new(),
            };
            line(format!(
                "    {} widest radius {}{route}",
                shape(goal.place()),
                Shortest(goal.widest_radius())
            ))?;
        }
        if reach.goals().len() > GOALS_SHOWN {
            line("    … --format json lists every goal".into())?;
        }
    }
    warnings.iter().try_for_each(|warning| line(format!("  warning: {warning}")))?;
    line(format!("  {}", totals(report)))?;
    for (number, finding) in (1..).zip(report.findings()) {
        let rule = finding.rule();
        let measured = finding.measured(Spelling::Flag, |length| Shortest(length).to_string());
        line(format!("  {number:>3}. {} {rule}: {measured}", finding.severity()))?;
        line(format!("       {}", between(finding.culprit())))?;
        chokepoints(finding).into_iter().try_for_each(|text| line(format!("       {text}")))?;
    }
    line(String::new())
}

fn csv(output: &mut Output, FileResult { name, checked, .. }: &FileResult, quiet: bool) -> Result<()> {
    let Ok(Checked { report, warnings, .. }) = checked else { return Ok(()) };
    let number = |value: Option<f64>| value.map_or(String::new(), |x| Shortest(x).to_string());
    for finding in report.findings() {
        let [from, to] = finding.measurement().places().each_ref().map(|place| {
            let point = [0, 1, 2].map(|axis| number(place.point().get(axis).copied()));
            format!("{},{},{}", for_csv(place.layer()), for_csv(place.id()), point.join(","))
        });
        let rule = finding.rule();
        let distance = Shortest(finding.measurement().distance());
        let threshold = number(finding.threshold());
        writeln!(
            output,
            "{},{rule},{},{distance},{threshold},{from},{to},{}",
            for_csv(name),
            finding.severity(),
            for_csv(&message_with_parts(finding))
        )?;
    }
    if quiet {
        return Ok(());
    }
    // CSV has no place for the rest.
    report.doubts().iter().for_each(|doubt| tell(format_args!("{name}: {}", doubt.line())));
    warnings.iter().for_each(|warning| tell(format_args!("{name}: warning: {warning}")));
    let clearance =
        report.minimum_clearance().map_or("none".into(), |least| Shortest(least.distance()).to_string());
    tell(format_args!(
        "{name}: {} vertices, {} edges, minimum clearance {clearance}; {}",
        report.vertices(),
        report.edges(),
        totals(report)
    ));
    Ok(())
}
