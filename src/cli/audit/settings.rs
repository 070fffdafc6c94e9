//! What a report is the report of.

use crate::Tolerance;
use crate::audit::internal::{Function, grouped};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::cli::args::{ScalarType, ToleranceArgs, function_named};
use crate::cli::cases::Shard;

/// Everything that shards must have in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// The release that made the cases, since seeded streams may change.
    pub segdist: String,
    #[serde(rename = "type")]
    pub scalar: ScalarType,
    pub dim: u8,
    pub seed: u64,
    pub cases: u64,
    pub families: Vec<String>,
    pub exponents: Option<(i32, i32)>,
    /// None for `distance`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<WorldSettings>,
    pub max_ulps: Option<String>,
    pub max_rel: Option<f64>,
    pub max_abs: Option<f64>,
    pub command: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WorldSettings {
    pub size: f64,
    pub length: (f64, f64),
    pub near: f64,
}

impl Settings {
    pub fn function(&self) -> Result<Function> {
        self.function.as_deref().map_or(Ok(Function::Distance), function_named)
    }

    pub fn tolerance(&self) -> Result<Tolerance> {
        let max_ulps = self.max_ulps.as_deref().map(str::parse).transpose()?;
        ToleranceArgs { max_ulps, max_rel: self.max_rel, max_abs: self.max_abs }.tolerance()
    }

    pub fn title(&self, shard: Shard) -> String {
        let subject =
            if self.command.is_empty() { "the textbook algorithm".into() } else { self.command.join(" ") };
        let shard = if shard == Shard::WHOLE {
            String::new()
        } else {
            format!(", shard {}/{}", shard.index, shard.count)
        };
        let function = self.function.as_ref().map_or(String::new(), |function| format!("{function}, "));
        let world = self.world.as_ref().map_or(String::new(), |world| {
            let [shortest, longest, near] = [world.length.0, world.length.1, world.near].map(grouped);
            format!(", segments of {shortest} to {longest}, within {near}")
        });
        let Self { scalar, dim, seed, .. } = self;
        format!("Audit of {subject}: {function}{}, {dim}D{world}, seed {seed}{shard}", scalar.name())
    }
}
