//! Joins the reports of a campaign's shards.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::campaign::Audit;
use crate::audit::Report;
use crate::audit::stored::{AuditSettings, Document, Shard};
use crate::cli::output::{name_of, open};
use crate::text::{Decoder, Encoding};

/// Far above the largest report, which has a count for every family at every exponent.
const MAX_REPORT_BYTES: u64 = 64 << 20;

/// The report of one shard.
struct ShardReport {
    name: String,
    settings: AuditSettings,
    shard: Shard,
    report: Report,
}

fn load(path: &Path) -> Result<ShardReport> {
    let text = Decoder::new(Encoding::default(), MAX_REPORT_BYTES).open(open(path)?)?;
    let document = Document::parse(&io::read_to_string(text)?)?;
    Ok(ShardReport {
        name: name_of(path),
        report: document.report()?,
        shard: document.shard,
        settings: document.settings,
    })
}

impl ShardReport {
    /// Everything that shards must have in common.
    fn common_fields(&self) -> Result<Value> {
        let mut fields = serde_json::to_value(&self.settings)?;
        fields["function"] = self.settings.function.to_string().into();
        fields["world"] = serde_json::to_value(&self.settings.world)?;
        fields["shard count"] = self.shard.count.into();
        Ok(fields)
    }

    fn require_match(&self, first: &Self) -> Result<()> {
        let expected = first.common_fields()?;
        for (key, value) in self.common_fields()?.as_object().into_iter().flatten() {
            ensure!(
                expected[key] == *value,
                "{} doesn't match {}: its {key} is {value}, not {}",
                self.name,
                first.name,
                expected[key]
            );
        }
        Ok(())
    }
}

pub fn merge(paths: &[PathBuf]) -> Result<Audit> {
    let mut parts = paths.iter().map(|path| load(path).with_context(|| name_of(path)));
    let mut total = parts.next().context("there are no reports to merge")??;
    let count = total.shard.count;
    let mut seen = BTreeMap::from([(total.shard.index, total.name.clone())]);
    for part in parts {
        let part = part?;
        part.require_match(&total)?;
        if let Some(earlier) = seen.insert(part.shard.index, part.name.clone()) {
            bail!("shard {}/{count} is repeated: it is in {earlier} and in {}", part.shard.index, part.name);
        }
        total.report.merge(part.report);
    }
    if let Some(index) = (1..=count).find(|index| !seen.contains_key(index)) {
        bail!("shard {index}/{count} is missing; only {} of the {count} were given", seen.len());
    }
    Ok(Audit {
        settings: total.settings,
        shard: Shard::WHOLE,
        report: total.report,
        failure: None,
        signal: None,
    })
}
