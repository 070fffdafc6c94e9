//! The results of a check as JSON.

use serde_json::{Map, Value, json};

use super::checked::{Checked, message, severity};
use crate::Error;
use crate::level::{Finding, Goal, Layer, Measurement, Place, Reach, Rule};

/// A float for JSON, which has no numbers for the non-finite ones.
pub fn json_float(value: f64) -> Value {
    if value.is_finite() { value.into() } else { value.to_string().into() }
}

/// The whole output, from an entry for each file.
pub fn document(files: Vec<Value>) -> Value {
    json!({ "version": 1, "files": files })
}

fn place_json(place: &Place) -> Value {
    let point: Value = place.point().iter().copied().map(json_float).collect();
    let mut fields = json!({ "layer": place.layer(), "id": place.id(), "point": point });
    if let Some(part) = place.part() {
        fields["part"] = part.into();
    }
    fields
}

fn reach_json(reach: &Reach) -> Value {
    let goal_json = |goal: &Goal| {
        let mut place = place_json(goal.place());
        place["widest_radius"] = json_float(goal.widest_radius());
        place
    };
    json!({ "start": place_json(reach.start()), "goals": reach.goals().iter().map(goal_json).collect::<Value>() })
}

fn measurement_json(measurement: &Measurement) -> Value {
    let [from, to] = measurement.places();
    json!({ "distance": json_float(measurement.distance()), "from": place_json(from), "to": place_json(to) })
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

impl Checked {
    /// The whole output for this level alone. It also has the notes, which the binary puts on stderr.
    ///
    /// # Errors
    ///
    /// If there is a [`refusal`](Self::refusal).
    pub fn to_document(&self, name: &str) -> Result<Value, Error> {
        if let Some(refusal) = self.refusal() {
            return Err(Error::invalid(refusal));
        }
        let mut file = self.to_json(name);
        file["notes"] = json!(self.notes);
        Ok(document(alloc::vec![file]))
    }

    /// A file's entry in the [`document`].
    pub fn to_json(&self, name: &str) -> Value {
        let Self { report, warnings, .. } = self;
        let layer = |layer: &Layer| json!({ "name": layer.name(), "role": layer.role().map(|role| role.to_string()), "shapes": layer.shapes() });
        let mut file = json!({
            "file": name,
            "passed": self.passed(),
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
        });
        if let Some(reach) = report.reach() {
            file["reach"] = reach_json(reach);
        }
        file
    }
}
