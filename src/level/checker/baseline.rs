//! Reads an earlier JSON report, whose findings are accepted.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};

use serde::Deserialize;

use super::values::BaselineSource;
use crate::Error;
use crate::level::settings::known::{KnownFinding, KnownPlace};
use crate::text::{Encoding, Spelling};

/// The findings of each file.
#[derive(Clone, Debug)]
pub struct Baseline(BTreeMap<String, Vec<KnownFinding>>);

#[derive(Deserialize)]
#[serde(expecting = "a report")]
struct Document {
    version: u64,
    files: Vec<FileEntry>,
}

/// A file that couldn't be checked has only its name.
#[derive(Deserialize)]
#[serde(expecting = "a file's results")]
struct FileEntry {
    file: String,
    #[serde(default)]
    counts: BTreeMap<String, u32>,
    #[serde(default)]
    accepted: u32,
    #[serde(default)]
    findings: Vec<FindingEntry>,
}

#[derive(Deserialize)]
#[serde(expecting = "a finding")]
struct FindingEntry {
    rule: String,
    from: PlaceEntry,
    to: PlaceEntry,
    goal: Option<PlaceEntry>,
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
    pub fn read(source: impl Read, spelling: Spelling) -> Result<Self, Error> {
        let text = Encoding::default().decode(source).map_err(serde_json::Error::io);
        Self::of(text.and_then(|text| serde_json::from_reader(BufReader::new(text))), spelling)
    }

    pub fn load(source: BaselineSource, spelling: Spelling) -> Result<Self, Error> {
        match source {
            BaselineSource::Path(path) => File::open(&path)
                .map_err(|error| Error::invalid(error.to_string()))
                .and_then(|file| Self::read(file, spelling))
                .map_err(|error| error.at(format!("the baseline {}", path.display()))),
            BaselineSource::Report(report) => Self::of(serde_json::from_value(report.into()), spelling)
                .map_err(|error| error.at("the baseline".into())),
        }
    }

    fn of(parsed: serde_json::Result<Document>, spelling: Spelling) -> Result<Self, Error> {
        let Document { version, files } = parsed.map_err(|error| {
            Error::invalid(match error.is_io() {
                true => error.to_string(),
                false => format!("it is not the whole JSON report of a check: {error}"),
            })
        })?;
        if version != 1 {
            return Err(Error::invalid(format!(
                "it has version {version}, and this release reads version 1"
            )));
        }
        let mut known = BTreeMap::new();
        for FileEntry { file, counts, accepted, findings } in files {
            let found: u64 = counts.into_values().chain([accepted]).map(u64::from).sum();
            if (findings.len() as u64) < found {
                return Err(Error::invalid(format!(
                    "it lists only {} of the {found} findings of {file:?}; write it again with {}",
                    findings.len(),
                    spelling.with_value("max_findings", &found.to_string())
                )));
            }
            known.insert(portable(&file), findings.into_iter().map(FindingEntry::known).collect());
        }
        Ok(Self(known))
    }

    /// None if it doesn't list the file. A level without a name is its only file.
    pub fn findings_of(&self, name: Option<&str>) -> Result<Option<&Vec<KnownFinding>>, Error> {
        match name {
            Some(name) => Ok(self.0.get(&portable(name))),
            None if self.0.len() <= 1 => Ok(self.0.values().next()),
            None => Err(Error::invalid(
                "the baseline lists several files, so the level must be given by its path",
            )),
        }
    }
}

impl FindingEntry {
    fn known(self) -> KnownFinding {
        let known = |place: PlaceEntry| KnownPlace::new(&place.layer, &place.id, place.part, &place.point);
        KnownFinding { rule: self.rule, places: [self.from, self.to].map(known), goal: self.goal.map(known) }
    }
}

/// A path as any system would write it, so that a baseline can be shared.
fn portable(path: &str) -> String {
    path.split(['/', '\\']).filter(|&part| part != ".").collect::<Vec<_>>().join("/")
}
