//! The flags that choose a campaign's cases, for `audit` and `generate`.

use std::str::FromStr;

use anyhow::Result;
use clap::Args;

use crate::audit::function::Function;
use crate::audit::inputs::settings::GeneratorSettings;
use crate::audit::stored::{ScalarType, Shard};
use crate::audit::{Campaign, Family, Generator};
use crate::cli::output::tell;

#[derive(Args)]
pub struct CaseArgs {
    /// What is computed [default: distance]
    #[arg(long, value_enum)]
    pub function: Option<Function>,
    /// The type of the coordinates. Answers are f32 for f32, and f64 otherwise [default: f64]
    #[arg(long = "type", value_enum, value_name = "TYPE")]
    pub scalar: Option<ScalarType>,
    /// The number of dimensions
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=3))]
    pub dim: u8,
    /// Chooses the random stream
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// The number of cases, in total
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    pub cases: u64,
    /// Use only these input families, such as uniform,near_line [default: all]
    #[arg(long, value_delimiter = ',')]
    family: Vec<Family>,
    /// Scale each case so that its largest coordinate has a binary exponent from LO to HI
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true, value_parser = exponent_range)]
    pub exponents: Option<(i32, i32)>,
    /// In place of the families, use scenes as a game has them, with no coordinate beyond W
    #[arg(long, value_name = "W", allow_hyphen_values = true, conflicts_with_all = ["family", "exponents"])]
    pub world: Option<f64>,
    /// With --world, the lengths of segments [default: 1..20, and special cases such as 0]
    #[arg(long, value_name = "LO..HI", requires = "world", allow_hyphen_values = true,
        value_parser = length_range)]
    pub length: Option<(f64, f64)>,
    /// With --world, how far the point can be from the segment
    #[arg(long, value_name = "D", default_value_t = 5.0, requires = "world", allow_hyphen_values = true)]
    pub near: f64,
    /// Run only share I of N, with I from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
}

fn range<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (low, high) = text.split_once("..").filter(|(_, high)| !high.starts_with('.'))?;
    Some((low.parse().ok()?, high.trim_start_matches('=').parse().ok()?))
}

fn exponent_range(text: &str) -> Result<(i32, i32), &'static str> {
    range(text)
        .ok_or("expected two whole numbers, such as -40..40; to give a size in coordinates, pass --world")
}

fn length_range(text: &str) -> Result<(f64, f64), &'static str> {
    range(text).ok_or("expected two numbers, such as 0.5..20")
}

impl CaseArgs {
    pub fn function(&self) -> Function {
        self.function.unwrap_or_default()
    }

    pub fn scalar(&self) -> ScalarType {
        self.scalar.unwrap_or(ScalarType::F64)
    }

    pub fn families(&self) -> &[Family] {
        if self.family.is_empty() { Family::ALL } else { &self.family }
    }

    pub fn campaign(&self) -> Result<Campaign> {
        let campaign = Campaign::new(self.cases).with_generator(self.generator()?).with_seed(self.seed);
        if self.shard == Shard::WHOLE {
            return Ok(campaign);
        }
        Ok(campaign.with_shard(self.shard.index, self.shard.count)?)
    }

    fn generator(&self) -> Result<Generator> {
        let Self { exponents, world, length, near, .. } = *self;
        let (least, greatest) = match self.scalar() {
            ScalarType::F32 => (-149, 127),
            ScalarType::F64 => (-1074, 1023),
            ScalarType::I32 | ScalarType::I64 => (0, 62),
        };
        if let Some((_, high)) = exponents.filter(|&(_, high)| high > greatest) {
            let scalar = self.scalar().name();
            tell(format_args!(
                "note: --exponents takes powers of two, and {scalar} has only {least}..{greatest}; \
                 for coordinates up to {high}, pass --world {high}"
            ));
        }
        let settings =
            GeneratorSettings { families: self.families(), exponents, world, length, near: Some(near) };
        Ok(settings.generator(|error, name| error.at(format!("--{name}")))?)
    }
}
