//! The flags of `segdist audit`.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use segdist::audit::Family;

use super::stored::{Settings, Shard};
use crate::args::{OutputArgs, ScalarType, ToleranceArgs};

#[derive(Args)]
pub struct AuditArgs {
    /// The type of the coordinates. Answers are f32 for f32, and f64 otherwise
    #[arg(long = "type", value_enum, value_name = "TYPE", default_value_t = ScalarType::F64)]
    pub scalar: ScalarType,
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
    pub family: Vec<Family>,
    /// Scale each case so that its largest coordinate has a binary exponent from LO to HI
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true, value_parser = exponent_range)]
    pub exponents: Option<(i32, i32)>,
    /// Run only share I of N, with I from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
    /// Join the JSON reports of all shards, in place of running cases
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "scalar", "dim", "seed", "cases", "family", "exponents", "shard", "command", "max_ulps", "max_rel", "max_abs",
    ])]
    pub merge: Vec<PathBuf>,
    /// The number of threads [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Give up on a program that goes this long without answering
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// Write the counterexamples as a query file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Draw a heat map of failure rate by family and exponent
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Exit with 0 even if answers are wrong
    #[arg(long)]
    pub exit_zero: bool,
    /// A program that reads one query a line and prints one distance a line
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub tolerance: ToleranceArgs,
}

fn exponent_range(text: &str) -> Result<(i32, i32), &'static str> {
    let ends = text
        .split_once("..")
        .and_then(|(low, high)| Some((low.parse().ok()?, high.trim_start_matches('=').parse().ok()?)));
    ends.ok_or("expected two whole numbers, such as -40..40")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration =
        text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

impl AuditArgs {
    /// The reports to merge, and every file that the command mentions, even inside `sh -c '…'`.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut mentioned: Vec<PathBuf> = self.command.iter().map(PathBuf::from).collect();
        for word in &self.command {
            let is_break = |c: char| c.is_whitespace() || "=;&|<>()'\"".contains(c);
            mentioned.extend(word.to_string_lossy().split(is_break).map(PathBuf::from));
        }
        if let (Some(program), Some(search_path)) = (self.command.first(), env::var_os("PATH")) {
            mentioned.extend(env::split_paths(&search_path).map(|folder| folder.join(program)));
        }
        mentioned.retain(|path| path.is_file());
        [&self.merge[..], &mentioned].concat()
    }

    pub fn settings(&self) -> Settings {
        let families =
            Family::ALL.iter().filter(|family| self.family.is_empty() || self.family.contains(family));
        Settings {
            segdist: env!("CARGO_PKG_VERSION").into(),
            scalar: self.scalar,
            dim: self.dim,
            seed: self.seed,
            cases: self.cases,
            families: families.map(Family::to_string).collect(),
            exponents: self.exponents,
            max_ulps: self.tolerance.max_ulps.map(|ulps| ulps.to_string()),
            max_rel: self.tolerance.max_rel,
            max_abs: self.tolerance.max_abs,
            command: self.command.iter().map(|word| word.to_string_lossy().into()).collect(),
        }
    }
}
