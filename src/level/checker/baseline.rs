//! Reads an earlier JSON report, whose findings are accepted.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::migration::{cause_of_finding, cause_of_shut_door};
use super::values::BaselineSource;
use crate::Error;
use crate::level::settings::known::{Condition, Identity, Known, KnownBarrier, KnownDoor, KnownPlace};
use crate::text::{Encoding, Spelling};

/// What is known of each file.
#[derive(Clone, Debug)]
pub struct Baseline(HashMap<String, Known>);

/// A whole report has `version` and `files`, and the entry of a file has the rest. One that couldn't
/// be checked has only its name.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a report")]
struct Document {
    version: Option<u64>,
    files: Option<Vec<Document>>,
    file: Option<String>,
    /// An audit's report has a list here, and should be refused for what it is.
    counts: Value,
    accepted: u32,
    findings: Vec<FindingEntry>,
    doors: Vec<DoorEntry>,
}

#[derive(Deserialize)]
#[serde(expecting = "a finding")]
struct FindingEntry {
    rule: String,
    cause: Option<String>,
    #[serde(default)]
    message: String,
    distance: Number,
    threshold: Option<Number>,
    #[serde(default)]
    within_rounding: bool,
    from: PlaceEntry,
    to: PlaceEntry,
    goal: Option<PlaceEntry>,
    area: Option<Number>,
    barrier: Option<BarrierEntry>,
}

#[derive(Deserialize)]
#[serde(expecting = "a barrier")]
struct BarrierEntry {
    distance: Number,
    from: PlaceEntry,
    to: PlaceEntry,
}

#[derive(Deserialize)]
#[serde(expecting = "a door")]
struct DoorEntry {
    door: String,
    key: String,
    opened: bool,
    cause: Option<String>,
}

/// JSON has a length that overflows as text.
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(member: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(member)?;
        let number = value.as_f64().or((value == "inf").then_some(f64::INFINITY));
        number.map(Self).ok_or_else(|| D::Error::custom("expected a number"))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a place")]
struct PlaceEntry {
    layer: String,
    id: String,
    part: Option<usize>,
    point: Vec<f64>,
}

impl Baseline {
    pub fn load(source: BaselineSource, spelling: Spelling) -> Result<Self, Error> {
        match source {
            BaselineSource::Path(path) => File::open(&path)
                .map_err(|error| Error::invalid(error.to_string()))
                .and_then(|mut file| Self::read(&mut file, spelling))
                .map_err(|error| error.at(format!("the baseline {}", path.display()))),
            BaselineSource::Report(json) => {
                Self::read(&mut json.as_bytes(), spelling).map_err(|error| error.at("the baseline".into()))
            }
        }
    }

    pub fn read(source: &mut dyn Read, spelling: Spelling) -> Result<Self, Error> {
        let not_a_report = |cause: &dyn Display| {
            Error::invalid(format!("it is not the whole JSON report of a check: {cause}"))
        };
        let text = io::read_to_string(Encoding::default().decode(source));
        let text = text.map_err(|error| Error::invalid(error.to_string()))?;
        let document = serde_json::from_str(&text).map_err(|error| not_a_report(&error))?;
        let files = match document {
            Document { version: Some(1), files: Some(files), .. } => files,
            Document { version: Some(version @ (0 | 2..)), .. } => {
                return Err(Error::invalid(format!(
                    "it has version {version}, and this release reads version 1"
                )));
            }
            Document { file: Some(_), .. } => vec![document],
            Document { files: Some(_), .. } => return Err(not_a_report(&"missing field `version`")),
            _ => return Err(not_a_report(&"missing field `files`")),
        };
        let mut known = HashMap::new();
        for Document { file, counts, accepted, findings, doors, .. } in files {
            let file = file.ok_or_else(|| not_a_report(&"missing field `file`"))?;
            let counts: Option<HashMap<String, u32>> =
                serde_json::from_value(counts).map_err(|error| not_a_report(&error))?;
            let found: u64 = counts.unwrap_or_default().into_values().chain([accepted]).map(u64::from).sum();
            if (findings.len() as u64) < found {
                return Err(Error::invalid(format!(
                    "it lists only {} of the {found} findings of {file:?}; write it again with {}",
                    findings.len(),
                    spelling.with_value("max_findings", &found.to_string())
                )));
            }
            let doors = doors.into_iter().map(|door| door.known(&findings)).collect();
            let findings = findings.into_iter().map(FindingEntry::known).collect();
            known.insert(portable(&file), Known { findings, doors });
        }
        Ok(Self(known))
    }

    /// None if it doesn't list the file. A level without a name is its only file.
    pub fn findings_of(&self, name: Option<&str>) -> Result<Option<&Known>, Error> {
        match name {
            Some(name) => Ok(self.0.get(&portable(name))),
            None if self.0.len() <= 1 => Ok(self.0.values().next()),
            None => Err(Error::invalid(
                "the baseline lists several files, so the level must be given by its path",
            )),
        }
    }

    /// Why the reports of a run can't take its place, if they can't. A file that was bad input has none.
    #[cfg(feature = "cli")]
    pub fn loss_if_replaced_by(&self, reports: &[(&str, Option<&crate::level::Report>)]) -> Option<String> {
        const ON_PURPOSE: &str = "to drop them, write the report under another name and move it there";
        let by_file: HashMap<String, _> =
            reports.iter().map(|&(file, report)| (portable(file), report)).collect();
        let mut files: Vec<_> = self.0.iter().filter(|(_, known)| !known.findings.is_empty()).collect();
        crate::sorting::sort_by_key(&mut files, |&(file, _)| file);
        for (file, Known { findings, .. }) in files {
            let report = match by_file.get(file) {
                None => {
                    return Some(format!("it has findings of {file}, which was not listed; {ON_PURPOSE}"));
                }
                Some(None) => return Some(format!("it has findings of {file}, which could not be checked")),
                Some(Some(report)) => report,
            };
            let ran: Vec<String> = report.counts().map(|(rule, _)| rule.to_string()).collect();
            // With reach, clearance has no count once the last agent is gone.
            let is_idle = |rule: &String| {
                rule == "clearance" && report.reach().is_some_and(|reach| reach.radius.is_some())
            };
            let mut rules = findings.iter().map(|(identity, _)| &identity.rule);
            if let Some(rule) = rules.find(|rule| !ran.contains(rule) && !is_idle(rule)) {
                return Some(format!(
                    "it has {rule} findings of {file}, and that rule did not run; {ON_PURPOSE}"
                ));
            }
        }
        reports.iter().find_map(|&(file, report)| {
            let (listed, found) = (report?.findings().len() as u64, report?.counts.total());
            (listed < found).then(|| {
                format!("the new report lists only {listed} of the {found} findings of {file}; pass --max-findings {found}")
            })
        })
    }
}

impl FindingEntry {
    fn known(self) -> (Identity, Condition) {
        let known = |place: PlaceEntry| KnownPlace::new(&place.layer, &place.id, place.part, &place.point);
        let condition = Condition {
            cause: self.cause.or_else(|| cause_of_finding(&self.message).map(String::from)),
            distance: self.distance.0,
            threshold: self.threshold.map_or(0.0, |threshold| threshold.0),
            area: self.area.map_or(0.0, |area| area.0),
            barrier: self.barrier.map(|barrier| KnownBarrier {
                thickness: barrier.distance.0,
                layers: [barrier.from.layer, barrier.to.layer],
                is_crack: self.within_rounding,
            }),
        };
        (
            Identity { rule: self.rule, places: [self.from, self.to].map(known), goal: self.goal.map(known) },
            condition,
        )
    }
}

impl DoorEntry {
    fn known(self, findings: &[FindingEntry]) -> KnownDoor {
        let Self { door, key, opened, cause } = self;
        let from_messages = || {
            let mut messages = findings.iter().filter(|_| !opened).map(|finding| &finding.message);
            messages.find_map(|message| cause_of_shut_door(&door, &key, message)).map(String::from)
        };
        KnownDoor { cause: cause.or_else(from_messages), door, key, is_opened: opened }
    }
}

/// A path as any system would write it, so that a baseline can be shared.
fn portable(path: &str) -> String {
    path.split(['/', '\\']).filter(|&part| part != ".").collect::<Vec<_>>().join("/")
}
