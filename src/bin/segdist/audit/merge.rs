//! Joins the reports of a campaign's shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use segdist::audit::{Campaign, Report, Tally};
use serde_json::Value;

use super::stored::{Document, Settings, Shard, VERSION};
use crate::output::{name_of, open};
use crate::read::whole_text;

/// Far above the largest report, which has a count for every family at every exponent.
const MAX_REPORT_BYTES: usize = 64 << 20;

fn load(path: &Path) -> Result<(Document, Tally)> {
    const NOT_A_REPORT: &str = "this is not a report from `segdist audit --format json`";
    let text = whole_text(open(path)?, MAX_REPORT_BYTES)?;
    let version = serde_json::from_str::<Value>(&text).context(NOT_A_REPORT)?["version"]
        .as_u64()
        .context(NOT_A_REPORT)?;
    ensure!(
        version == u64::from(VERSION),
        "the report has format version {version}, but this release reads {VERSION}"
    );
    let document: Document = serde_json::from_str(&text).context(NOT_A_REPORT)?;
    ensure!(document.complete, "its campaign stopped early; run that shard again");
    let share = Campaign::new(document.settings.cases)
        .with_shard(document.shard.index, document.shard.count)?
        .case_range();
    ensure!(
        document.cases == share.end - share.start,
        "it has {} cases, but its shard has {}",
        document.cases,
        share.end - share.start
    );
    let tally = document.tally()?;
    Ok((document, tally))
}

pub fn merge(paths: &[PathBuf]) -> Result<(Settings, Report)> {
    let (mut total, mut seen, mut common) = (Tally::default(), BTreeMap::new(), None);
    for path in paths {
        let (name, (Document { settings, shard, .. }, tally)) =
            (name_of(path), load(path).with_context(|| name_of(path))?);
        let mut fields = serde_json::to_value(&settings)?;
        fields["shard count"] = shard.count.into();
        let (_, _, first_fields, first_name) =
            common.get_or_insert_with(|| (settings, shard, fields.clone(), name.clone()));
        if let Some((key, value)) =
            fields.as_object().into_iter().flatten().find(|&(key, value)| first_fields[key] != *value)
        {
            bail!("{name} doesn't match {first_name}: its {key} is {value}, not {}", first_fields[key]);
        }
        if let Some(earlier) = seen.insert(shard.index, name.clone()) {
            bail!("shard {}/{} is repeated: it is in {earlier} and in {name}", shard.index, shard.count);
        }
        total.merge(tally);
    }
    let (settings, Shard { count, .. }, ..) = common.context("there are no reports to merge")?;
    if let Some(index) = (1..=count).find(|index| !seen.contains_key(index)) {
        bail!("shard {index}/{count} is missing; only {} of the {count} were given", seen.len());
    }
    Ok((settings, Report(total)))
}
