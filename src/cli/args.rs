//! The flags that several commands share.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::audit::stored::ScalarType;
use crate::cli::output::Output;
use crate::level::checker::values::{Parsed, ROUNDINGS, one_of};
use crate::text::Encoding;
use crate::{Grid, Rounding, Tolerance};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Args)]
pub struct OutputArgs {
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub format: Format,
    /// Write the results to this file, whole or not at all
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn create(&self) -> Result<Output> {
        Output::create(self.output.as_deref())
    }
}

/// Calls a function that is generic over the scalar and the dimension.
macro_rules! for_scalar {
    ($scalar:expr, $dimensions:expr, $($name:ident)::+($($argument:expr),*)) => {{
        use $crate::audit::stored::ScalarType::{F32, F64, I32, I64};
        let function = match ($scalar, $dimensions) {
            (F32, 2) => $($name)::+::<f32, 2>,
            (F32, _) => $($name)::+::<f32, 3>,
            (F64, 2) => $($name)::+::<f64, 2>,
            (F64, _) => $($name)::+::<f64, 3>,
            (I32 | I64, 2) => $($name)::+::<i64, 2>,
            (I32 | I64, _) => $($name)::+::<i64, 3>,
        };
        function($($argument),*)
    }};
}
pub(super) use for_scalar;

#[derive(Args)]
pub struct QueryArgs {
    /// What to read coordinates as [default: what saved counterexamples record, or f64]
    #[arg(long = "type", value_enum, value_name = "TYPE")]
    pub scalar: Option<ScalarType>,
    /// The encoding of input without a byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Parsed<Encoding>>,
    /// Map coordinates to integers first, by multiplying by N and rounding
    #[arg(long, value_name = "N")]
    scale: Option<Parsed<Grid>>,
    /// How the mapping rounds ties [default: even]
    #[arg(long, value_parser = one_of(&ROUNDINGS))]
    rounding: Option<Parsed<Rounding>>,
}

impl QueryArgs {
    pub fn encoding(&self) -> Encoding {
        self.encoding.map(|encoding| encoding.0).unwrap_or_default()
    }

    pub fn grid(&self, scalar: ScalarType) -> Result<Option<Grid>> {
        if self.scale.is_some() && scalar == ScalarType::I64 {
            bail!(
                "--scale maps floats to integers, but --type i64 reads integers already; leave one of them out"
            );
        }
        let rounding = self.rounding.map(|rounding| rounding.0).unwrap_or_default();
        Ok(self.scale.map(|Parsed(grid)| grid.with_rounding(rounding)))
    }
}

#[derive(Args, Clone, Debug, PartialEq)]
#[command(
    next_help_heading = "Tolerances (meeting any one is close; with none, relative 2^-26, or 2^-12 for f32)"
)]
pub struct ToleranceArgs {
    /// Accept claims at most N floats from the correctly rounded distance
    #[arg(long, value_name = "N")]
    pub max_ulps: Option<u64>,
    /// Accept errors up to this share of the true distance
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    pub max_rel: Option<f64>,
    /// Accept errors up to this distance
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    pub max_abs: Option<f64>,
}

impl ToleranceArgs {
    pub fn of(Tolerance { ulps, relative, absolute }: Tolerance) -> Self {
        Self { max_ulps: ulps, max_rel: relative, max_abs: absolute }
    }

    pub fn tolerance(&self) -> Result<Tolerance> {
        Ok(Tolerance::of_limits((self.max_ulps, self.max_rel, self.max_abs), ["--max-rel", "--max-abs"])?)
    }
}
