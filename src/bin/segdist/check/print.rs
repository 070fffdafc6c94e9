//! Prints the results of `check`.

use anyhow::Result;
use segdist::level::{Finding, Layer, Measurement, Place, Report, Rule};
use serde_json::{Map, Value, json};

use super::file::{Checked, FileResult};
use crate::args::Format;
use crate::outcome::Outcome;
use crate::output::{Output, tell};
use crate::text::{Shortest, for_csv, json_float};
use segdist::text::for_terminal;

pub fn print(output: &mut Output, format: Format, results: &[FileResult]) -> Result<()> {
    match format {
        Format::Table => results.iter().try_for_each(|result| table(output, result))?,
        Format::Json => writeln!(
            output,
            "{}",
            json!({ "version": 1, "files": results.iter().map(file_json).collect::<Vec<_>>() })
        )?,
        Format::Csv => {
            writeln!(
                output,
                "file,rule,severity,distance,threshold,layer,id,x,y,z,other_layer,other_id,other_x,other_y,other_z,message"
            )?;
            results.iter().try_for_each(|result| csv(output, result))?;
        }
    }
    if results.len() > 1 {
        let failing: Vec<&FileResult> =
            results.iter().filter(|result| result.outcome != Outcome::Passed).collect();
        let total = format!(
            "{} of {} files failed{}",
            failing.len(),
            results.len(),
            if failing.is_empty() { "" } else { ":" }
        );
        for line in [total].into_iter().chain(failing.iter().map(|result| format!("  {}", result.name))) {
            if format == Format::Table { writeln!(output, "{}", for_terminal(&line))? } else { tell(line) }
        }
    }
    Ok(())
}

fn severity(rule: Rule) -> &'static str {
    if rule.is_error() { "error" } else { "warning" }
}

fn message(finding: &Finding) -> String {
    let doubt = ", but only within rounding of the threshold; pass --scale to say what the decimals mean";
    format!("{}{}", finding.message(), if finding.is_within_rounding() { doubt } else { "" })
}

/// The true count of each rule that ran.
fn totals(report: &Report) -> String {
    let counts: Vec<String> = report.counts().map(|(rule, count)| format!("{count} {rule}")).collect();
    let listed = report.findings().len() as u64;
    let all = report.counts().map(|(_, count)| count).sum::<u64>();
    match counts.join(", ") {
        counts if counts.is_empty() => "no rule was run".into(),
        counts if listed < all => {
            format!("findings: {counts} (the worst {listed} are listed; see --max-findings)")
        }
        counts => format!("findings: {counts}"),
    }
}

fn between(measurement: &Measurement) -> String {
    let [from, to] = measurement.places().each_ref().map(|place| {
        let point: Vec<String> = place.point().iter().map(|&x| Shortest(x).to_string()).collect();
        format!("({}) [{}, {}]", point.join(", "), place.layer(), place.id())
    });
    format!("from {from} to {to}")
}

fn table(output: &mut Output, FileResult { name, outcome, checked }: &FileResult) -> Result<()> {
    const LAYERS_SHOWN: usize = 30;
    let Ok(Checked { report, warnings }) = checked else { return Ok(()) };
    let mut line = |text: String| writeln!(output, "{}", for_terminal(&text));
    line(format!("{name}: {}", if *outcome == Outcome::Passed { "passed" } else { "FAILED" }))?;
    let layer = |layer: &Layer| {
        format!(
            "{} ({}{})",
            layer.name(),
            layer.role().map_or(String::new(), |role| format!("{role}, ")),
            layer.shapes()
        )
    };
    let more = if report.layers().len() > LAYERS_SHOWN {
        format!(", … {} in all", report.layers().len())
    } else {
        String::new()
    };
    line(format!(
        "  layers (role, shapes): {}{more}",
        report.layers().iter().take(LAYERS_SHOWN).map(layer).collect::<Vec<_>>().join(", ")
    ))?;
    let contacts = report.contacts().map_or(String::new(), |count| format!(", {count} exact contacts"));
    let vertices = report.vertices();
    let edges = report.edges();
    let dropped = report.zero_length_edges();
    line(format!("  {vertices} vertices, {edges} edges, {dropped} zero-length edges dropped{contacts}"))?;
    let clearance =
        report.minimum_clearance().map(|least| format!("{} {}", Shortest(least.distance()), between(least)));
    line(format!("  minimum clearance: {}", clearance.as_deref().unwrap_or("none")))?;
    warnings.iter().try_for_each(|warning| line(format!("  warning: {warning}")))?;
    line(format!("  {}", totals(report)))?;
    for (number, finding) in (1..).zip(report.findings()) {
        let rule = finding.rule();
        let distance = Shortest(finding.measurement().distance());
        let threshold =
            finding.threshold().map_or(String::new(), |limit| format!(", threshold {}", Shortest(limit)));
        line(format!(
            "  {number:>3}. {} {rule}: {}: distance {distance}{threshold}",
            severity(rule),
            message(finding)
        ))?;
        line(format!("       {}", between(finding.measurement())))?;
    }
    line(String::new())
}

fn csv(output: &mut Output, FileResult { name, checked, .. }: &FileResult) -> Result<()> {
    let Ok(Checked { report, warnings }) = checked else { return Ok(()) };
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
            severity(rule),
            for_csv(&message(finding))
        )?;
    }
    // CSV has no place for the rest.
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

fn measurement_json(measurement: &Measurement) -> Value {
    let place = |place: &Place| json!({ "layer": place.layer(), "id": place.id(), "point": place.point().iter().copied().map(json_float).collect::<Value>() });
    let [from, to] = measurement.places();
    json!({ "distance": json_float(measurement.distance()), "from": place(from), "to": place(to) })
}

fn finding_json(finding: &Finding) -> Value {
    let measured = measurement_json(finding.measurement());
    json!({
        "rule": finding.rule().to_string(),
        "severity": severity(finding.rule()),
        "distance": measured["distance"],
        "threshold": finding.threshold(),
        "from": measured["from"],
        "to": measured["to"],
        "within_rounding": finding.is_within_rounding(),
        "message": message(finding),
    })
}

fn file_json(FileResult { name, outcome, checked }: &FileResult) -> Value {
    let Checked { report, warnings } = match checked {
        Ok(checked) => checked,
        Err(error) => return json!({ "file": name, "passed": false, "error": error }),
    };
    let layer = |layer: &Layer| json!({ "name": layer.name(), "role": layer.role().map(|role| role.to_string()), "shapes": layer.shapes() });
    json!({
        "file": name,
        "passed": *outcome == Outcome::Passed,
        "layers": report.layers().iter().map(layer).collect::<Value>(),
        "vertices": report.vertices(),
        "edges": report.edges(),
        "zero_length_edges": report.zero_length_edges(),
        "contacts": report.contacts(),
        "minimum_clearance": report.minimum_clearance().map(measurement_json),
        "counts": report.counts().map(|(rule, count)| (rule.to_string(), count.into())).collect::<Map<_, _>>(),
        "not_run": report.not_run().iter().map(Rule::to_string).collect::<Value>(),
        "warnings": warnings,
        "findings": report.findings().iter().map(finding_json).collect::<Value>(),
    })
}
