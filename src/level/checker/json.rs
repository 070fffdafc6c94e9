//! The results of a check as JSON.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Map, Value, json};

use super::checked::{Checked, full_name};
use crate::level::{Door, Doubt, Finding, Goal, Layer, Measurement, Place, Reach, Route, Rule};
use crate::text::number::json_float;
use crate::text::{Spelling, for_json};

/// Writes the whole output, from an entry for each file.
pub fn write_document(writer: impl Write, files: &[FileEntry]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u8,
        files: &'a [FileEntry<'a>],
    }
    let mut serializer = serde_json::Serializer::with_formatter(writer, SafeForTerminals);
    Ok(Document { version: 1, files }.serialize(&mut serializer)?)
}

struct SafeForTerminals;

impl Formatter for SafeForTerminals {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        writer.write_all(for_json(text).as_bytes())
    }
}

/// A file's results. Its findings and goals may be millions, so each becomes JSON only as it is written.
pub struct FileEntry<'a> {
    /// An object, which has null in the place of those two lists.
    pub fields: Value,
    pub checked: Option<&'a Checked>,
}

impl Serialize for FileEntry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, value) in self.fields.as_object().into_iter().flatten() {
            let reach = self.checked.and_then(|checked| checked.report.reach());
            match (name.as_str(), self.checked, reach) {
                ("findings", Some(checked), _) => {
                    map.serialize_entry(name, &List(|| checked.findings_json()))
                }
                ("reach", _, Some(reach)) => map.serialize_entry(name, &reach_json(reach)),
                _ => map.serialize_entry(name, value),
            }?;
        }
        map.end()
    }
}

/// The items that a function gives.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = Value>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

fn place_json(place: &Place) -> Value {
    let point: Value = place.point().iter().copied().map(json_float).collect();
    let mut fields = json!({ "layer": place.layer(), "id": place.id(), "point": point });
    add_present(&mut fields, "part", place.part());
    add_present(&mut fields, "cell", place.cell());
    fields
}

fn reach_json(reach: &Reach) -> impl Serialize {
    #[derive(Serialize)]
    struct Entry<Goals> {
        start: Value,
        goals: Goals,
    }
    let goal_json = move |goal: &Goal| {
        let mut place = place_json(goal.place());
        place["widest_radius"] = json_float(goal.widest_radius());
        if reach.has_routes {
            place["route"] = goal.route().map(route_json).into();
        }
        place
    };
    Entry { start: place_json(reach.start()), goals: List(move || reach.goals().iter().map(goal_json)) }
}

fn route_json(route: &Route) -> Value {
    json!({ "points": route.points(), "length": json_float(route.length()) })
}

fn doubt_json(doubt: &Doubt) -> Value {
    let mut fields = json!({ "kind": doubt.kind().to_string(), "message": doubt.message() });
    add_present(&mut fields, "allowed", doubt.is_allowed().then_some(true));
    fields
}

fn door_json(door: &Door) -> Value {
    let mut fields = json!({ "door": door.door(), "key": door.key(), "opened": door.is_opened() });
    add_present(&mut fields, "opened_by", door.opened_by());
    add_present(&mut fields, "cause", door.cause());
    fields
}

pub(crate) fn measurement_json(measurement: &Measurement) -> Value {
    let [from, to] = measurement.places();
    json!({ "distance": json_float(measurement.distance()), "from": place_json(from), "to": place_json(to) })
}

fn finding_json(finding: &Finding, spelling: Spelling) -> Value {
    let measured = measurement_json(finding.measurement());
    let mut fields = json!({
        "rule": finding.rule().to_string(),
        "cause": finding.reason.cause(),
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
    if finding.reason.rule() == Rule::Unreachable || !finding.chokepoints().is_empty() {
        fields["chokepoints"] = finding.chokepoints().iter().map(measurement_json).collect();
    }
    fields
}

fn add_present(object: &mut Value, name: &str, value: Option<impl Into<Value>>) {
    if let Some(value) = value {
        object[name] = value.into();
    }
}

impl Checked {
    /// The JSON of `segdist check --format json` for this level alone, as a file of this `name`. It
    /// also has the `notes`. One level among several adds `#` and its own name.
    pub fn to_json(&self, name: &str) -> String {
        let mut file = self.entry(&full_name(name, self.level.as_deref()));
        file.fields["notes"] = json!(self.notes);
        let mut document = Vec::new();
        write_document(&mut document, &[file]).expect("a vector takes any bytes");
        String::from_utf8(document).expect("JSON is UTF-8")
    }

    fn findings_json(&self) -> impl Iterator<Item = Value> {
        let new = self.report.findings().iter().map(|finding| finding_json(finding, self.spelling));
        let accepted = self.report.accepted().iter().map(|finding| {
            let mut fields = finding_json(finding, self.spelling);
            fields["accepted"] = true.into();
            fields
        });
        new.chain(accepted)
    }

    pub(crate) fn entry(&self, name: &str) -> FileEntry<'_> {
        let Self { report, warnings, .. } = self;
        let layer = |layer: &Layer| json!({ "name": layer.name(), "role": layer.role().map(|role| role.to_string()), "shapes": layer.shapes() });
        let mut file = json!({
            "file": name,
            "passed": self.passed(),
            "verdict": self.verdict().to_string(),
            "doubts": self.doubts().iter().map(doubt_json).collect::<Value>(),
            "layers": report.layers().iter().map(layer).collect::<Value>(),
            "vertices": report.vertices(),
            "edges": report.edges(),
            "zero_length_edges": report.zero_length_edges(),
            "contacts": report.contacts(),
            "minimum_clearance": report.minimum_clearance().map(measurement_json),
            "counts": report.counts().map(|(rule, count)| (rule.to_string(), count.into())).collect::<Map<_, _>>(),
            "not_run": report.not_run().iter().map(Rule::to_string).collect::<Value>(),
            "warnings": warnings,
            "assumed_open": self.assumed_open(),
            "findings": null,
        });
        add_present(&mut file, "accepted", self.has_baseline.then_some(report.accepted().len()));
        add_present(&mut file, "reach", report.reach().map(|_| Value::Null));
        let doors = Some(report.doors()).filter(|doors| !doors.is_empty());
        add_present(&mut file, "doors", doors.map(|doors| doors.iter().map(door_json).collect::<Value>()));
        add_present(&mut file, "regions", report.regions());
        add_present(&mut file, "welded", report.welded());
        FileEntry { fields: file, checked: Some(self) }
    }
}
