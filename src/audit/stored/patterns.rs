//! The JSON form of traits and patterns.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::audit::Pattern;
use crate::audit::function::Function;
use crate::audit::patterns::kind::{Kind, LENGTH_LIMITS, Outcome};
use crate::audit::patterns::lead::Lead;
use crate::audit::patterns::profile::Profile;
use crate::sorting::sort_by;

const OUTCOMES: [Outcome; 5] =
    [Outcome::Right, Outcome::Coarse, Outcome::Numeric, Outcome::Formula, Outcome::Unstable];
const UNSOUND: &str = "its profile of traits doesn't add up";

/// The fields of a [`Kind`], and its number of cases.
pub type StoredKind = (u32, u8, i16, usize, u16, u64);

/// A lead's kind with the number of its case, how many fresh cases it had, and the kinds of the wrong ones.
pub type StoredLead = (StoredKind, u64, Vec<StoredKind>);

fn store_kind(kind: &Kind, number: u64) -> StoredKind {
    (kind.traits, kind.length, kind.size, kind.outcome as usize, kind.symptoms, number)
}

fn load_kind(&(traits, length, size, outcome, symptoms, _): &StoredKind) -> Result<Kind> {
    ensure!(usize::from(length) <= LENGTH_LIMITS.len() && (0..=1024).contains(&size), UNSOUND);
    Ok(Kind { traits, length, size, outcome: *OUTCOMES.get(outcome).context(UNSOUND)?, symptoms })
}

/// It is null if there is none.
pub fn pattern_json(pattern: Option<Pattern>) -> Value {
    let names = |pattern: &Pattern| pattern.traits().map(|own| own.to_string()).collect();
    pattern.map(|pattern| counts_json("traits", names(&pattern), &pattern)).into()
}

fn counts_json(name: &str, traits: Value, pattern: &Pattern) -> Value {
    let mut fields = json!({ name: traits, "cases": pattern.cases(), "wrong": pattern.wrong() });
    for (name, limit) in [("below", pattern.below()), ("beyond", pattern.beyond())] {
        limit.into_iter().for_each(|limit| fields[name] = limit.into());
    }
    fields
}

impl Profile {
    pub fn by_trait_json(&self) -> Value {
        let name = |pattern: &Pattern| pattern.traits().map(|own| own.to_string()).collect::<String>();
        self.by_trait().iter().map(|pattern| counts_json("trait", name(pattern).into(), pattern)).collect()
    }

    pub(super) fn store(&self) -> Vec<StoredKind> {
        let mut rows: Vec<StoredKind> =
            self.counts.iter().map(|(kind, &count)| store_kind(kind, count)).collect();
        sort_by(&mut rows, Ord::cmp);
        rows
    }

    pub(super) fn store_leads(&self) -> Vec<StoredLead> {
        let found = |lead: &Lead| lead.found.iter().map(|kind| store_kind(kind, 0)).collect();
        self.leads.iter().map(|lead| (store_kind(&lead.kind, lead.case), lead.tried, found(lead))).collect()
    }

    /// It must have so many cases and wrong ones.
    pub(super) fn load(
        rows: &[StoredKind],
        leads: &[StoredLead],
        function: Function,
        [cases, wrong]: [u64; 2],
    ) -> Result<Self> {
        ensure!(rows.iter().map(|row| u128::from(row.5)).sum::<u128>() == cases.into(), UNSOUND);
        let mut profile = Self::new(function);
        for row in rows {
            *profile.counts.entry(load_kind(row)?).or_default() += row.5;
        }
        ensure!(profile.total(Kind::is_wrong) == wrong, UNSOUND);
        for (row, tried, found) in leads {
            ensure!(*tried <= u32::MAX.into(), UNSOUND);
            let found = found.iter().map(load_kind).collect::<Result<_>>()?;
            Lead { case: row.5, kind: load_kind(row)?, tried: *tried, found }.offer_to(&mut profile.leads);
        }
        Ok(profile)
    }
}
