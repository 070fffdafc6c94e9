//! What a report is the report of.

use std::str::FromStr;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::audit::function::Function;
#[cfg(feature = "cli")]
use crate::audit::wording::words::grouped;
use crate::audit::{Campaign, Family};
use crate::{Scalar, Tolerance};

/// Everything that shards must have in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct AuditSettings {
    /// The release that made the cases, since seeded streams may change.
    pub segdist: String,
    #[serde(rename = "type")]
    pub scalar: ScalarType,
    pub dim: u8,
    pub seed: u64,
    pub cases: u64,
    pub families: Vec<String>,
    pub exponents: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "is_distance")]
    pub function: Function,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world: Option<WorldSettings>,
    /// The query file that gave the cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    pub max_ulps: Option<String>,
    pub max_rel: Option<f64>,
    pub max_abs: Option<f64>,
    pub command: Vec<String>,
}

fn is_distance(function: &Function) -> bool {
    *function == Function::Distance
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WorldSettings {
    pub size: f64,
    pub length: (f64, f64),
    pub near: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub special_cases: bool,
}

impl AuditSettings {
    /// `replay` names the file that gave the cases, if one did.
    pub fn new(
        campaign: &Campaign,
        (function, scalar, dim): (Function, ScalarType, u8),
        replay: Option<String>,
        command: Vec<String>,
    ) -> Self {
        let Campaign { generator, seed, cases, tolerance, .. } = campaign;
        let families = match generator.world {
            _ if replay.is_some() => &[Family::Replay],
            Some(_) => &[Family::World],
            None => &generator.families[..],
        };
        Self {
            segdist: env!("CARGO_PKG_VERSION").into(),
            scalar,
            dim,
            seed: *seed,
            cases: *cases,
            families: families.iter().map(Family::to_string).collect(),
            exponents: generator.exponents,
            function,
            world: generator.world.map(|world| WorldSettings {
                size: world.size,
                length: (world.shortest, world.longest),
                near: world.near,
                special_cases: world.has_special_cases,
            }),
            replay,
            max_ulps: tolerance.ulps.map(|ulps| ulps.to_string()),
            max_rel: tolerance.relative,
            max_abs: tolerance.absolute,
            command,
        }
    }

    pub(super) fn tolerance(&self) -> Result<Tolerance> {
        let ulps = self.max_ulps.as_deref().map(str::parse).transpose()?;
        let tolerance = Tolerance { ulps, ..Tolerance::default() };
        let tolerance = self.max_rel.map_or(Ok(tolerance), |share| tolerance.with_max_rel(share))?;
        Ok(self.max_abs.map_or(Ok(tolerance), |error| tolerance.with_max_abs(error))?)
    }

    #[cfg(feature = "cli")]
    pub fn title(&self, shard: Shard) -> String {
        let subject =
            if self.command.is_empty() { "the textbook algorithm".into() } else { self.command.join(" ") };
        let shard = if shard == Shard::WHOLE {
            String::new()
        } else {
            format!(", shard {}/{}", shard.index, shard.count)
        };
        let function =
            if is_distance(&self.function) { String::new() } else { format!("{}, ", self.function) };
        let world = self.world.as_ref().map_or(String::new(), |world| {
            let [shortest, longest, near] = [world.length.0, world.length.1, world.near].map(grouped);
            let special = if world.special_cases { " and special cases" } else { "" };
            format!(", segments of {shortest} to {longest}{special}, within {near}")
        });
        let Self { scalar, dim, seed, .. } = self;
        let cases = self.replay.as_ref().map_or(format!("seed {seed}"), |file| format!("the rows of {file}"));
        format!("Audit of {subject}: {function}{}, {dim}D{world}, {cases}{shard}", scalar.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum ScalarType {
    F32,
    F64,
    I64,
    /// Only Python audits it.
    #[cfg_attr(feature = "cli", value(skip))]
    I32,
}

impl ScalarType {
    pub fn of<T: Scalar>() -> Self {
        match T::DIGITS {
            24 => Self::F32,
            53 => Self::F64,
            31 => Self::I32,
            _ => Self::I64,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::I64 => "i64",
            Self::I32 => "i32",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn of(campaign: &Campaign) -> Self {
        Self { index: campaign.shard.0, count: campaign.shard.1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard.ok_or("expected I/N, such as 1/4")
    }
}
