//! Joins the reports of a campaign's shards.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{AuditSettings, Document, Shard};
use crate::audit::Report;

/// A campaign's results, and what they are the results of.
pub struct Audit {
    pub(crate) settings: AuditSettings,
    pub(crate) shard: Shard,
    /// The results.
    pub report: Report,
}

impl Audit {
    pub(crate) fn from_json(text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        Ok(Self { report: document.report()?, settings: document.settings, shard: document.shard })
    }

    /// What `segdist audit --format json` prints.
    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(&Document::new(self.settings.clone(), self.shard, &self.report)?)?)
    }
}

/// Everything that shards must have in common.
fn common_fields(Audit { settings, shard, .. }: &Audit) -> Result<Value> {
    let mut fields = serde_json::to_value(settings)?;
    fields["function"] = settings.function.to_string().into();
    fields["world"] = serde_json::to_value(&settings.world)?;
    fields["shard count"] = shard.count.into();
    Ok(fields)
}

/// Each of the `parts` has a name for messages.
pub fn merge(parts: &mut dyn Iterator<Item = Result<(String, Audit)>>) -> Result<Audit> {
    let (first, mut total) = parts.next().context("there are no reports to merge")??;
    let (count, expected) = (total.shard.count, common_fields(&total)?);
    let mut seen = HashMap::from([(total.shard.index, first.clone())]);
    for part in parts {
        let (name, part) = part?;
        for (key, value) in common_fields(&part)?.as_object().into_iter().flatten() {
            let wanted = &expected[key];
            ensure!(value == wanted, "{name} doesn't match {first}: its {key} is {value}, not {wanted}");
        }
        if let Some(earlier) = seen.insert(part.shard.index, name.clone()) {
            bail!("shard {}/{count} is repeated: it is in {earlier} and in {name}", part.shard.index);
        }
        total.report.merge(part.report);
    }
    if let Some(index) = (1..=count).find(|index| !seen.contains_key(index)) {
        bail!("shard {index}/{count} is missing; only {} of the {count} were given", seen.len());
    }
    Ok(Audit { shard: Shard::WHOLE, ..total })
}
