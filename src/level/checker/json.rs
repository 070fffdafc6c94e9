//! The results of a check as JSON.

use serde_json::{Map, Value, json};

use super::checked::Checked;
use crate::level::{Door, Finding, Goal, Layer, Measurement, Place, Reach, Rule};
use crate::text::number::json_float;
use crate::text::{Spelling, for_json};

/// The whole output, from an entry for each file.
pub fn document(files: Vec<Value>) -> String {
    for_json(&json!({ "version": 1, "files": files }).to_string())
}

fn place_json(place: &Place) -> Value {
    let point: Value = place.point().iter().copied().map(json_float).collect();
    let mut fields = json!({ "layer": place.layer(), "id": place.id(), "point": point });
    add_present(&mut fields, "part", place.part());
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

fn door_json(door: &Door) -> Value {
    json!({ "door": door.door(), "key": door.key(), "opened": door.is_opened() })
}

fn measurement_json(measurement: &Measurement) -> Value {
    let [from, to] = measurement.places();
    json!({ "distance": json_float(measurement.distance()), "from": place_json(from), "to": place_json(to) })
}

fn finding_json(finding: &Finding, spelling: Spelling) -> Value {
    let measured = measurement_json(finding.measurement());
    let mut fields = json!({
        "rule": finding.rule().to_string(),
        "severity": finding.severity(),
        "distance": measured["distance"],
        "threshold": finding.threshold(),
        "from": measured["from"],
        "to": measured["to"],
        "within_rounding": finding.is_within_rounding(),
        "message": finding.describe(spelling),
    });
    add_present(&mut fields, "goal", finding.goal().map(place_json));
    add_present(&mut fields, "area", finding.area().map(json_float));
    add_present(&mut fields, "barrier", finding.barrier().map(measurement_json));
    fields
}

fn add_present(object: &mut Value, name: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        object[name] = value.into();
    }
}

impl Checked {
    /// The JSON of `segdist check --format json` for this level alone, as a file of this `name`. It
    /// also has the `notes`.
    pub fn to_json(&self, name: &str) -> String {
        let mut file = self.entry(name);
        file["notes"] = json!(self.notes);
        document(vec![file])
    }

    /// A file's entry in the [`document`].
    pub(crate) fn entry(&self, name: &str) -> Value {
        let Self { report, warnings, .. } = self;
        let layer = |layer: &Layer| json!({ "name": layer.name(), "role": layer.role().map(|role| role.to_string()), "shapes": layer.shapes() });
        let new = report.findings().iter().map(|finding| finding_json(finding, self.spelling));
        let accepted = report.accepted().iter().map(|finding| {
            let mut fields = finding_json(finding, self.spelling);
            fields["accepted"] = true.into();
            fields
        });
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
            "assumed_open": self.assumed_open,
            "findings": new.chain(accepted).collect::<Value>(),
        });
        add_present(&mut file, "accepted", self.has_baseline.then_some(report.accepted().len()));
        add_present(&mut file, "reach", report.reach().map(reach_json));
        let doors = Some(report.doors()).filter(|doors| !doors.is_empty());
        add_present(&mut file, "doors", doors.map(|doors| doors.iter().map(door_json).collect::<Value>()));
        add_present(&mut file, "regions", report.regions());
        add_present(&mut file, "welded", report.welded());
        file
    }
}
