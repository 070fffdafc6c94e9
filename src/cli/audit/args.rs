//! The flags of `segdist audit`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::audit::Campaign;
use crate::audit::query_file::saved::QuerySettings;
use crate::audit::stored::{AuditSettings, ScalarType};
use crate::cli::args::{OutputArgs, ToleranceArgs};
use crate::cli::cases::CaseArgs;
use crate::cli::input::Input;
use crate::cli::output::name_of;
use crate::text::Encoding;

#[derive(Args)]
pub struct AuditArgs {
    #[command(flatten)]
    pub cases: CaseArgs,
    /// Join the JSON reports of all shards, in place of running cases
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "scalar", "dim", "seed", "cases", "family", "exponents", "shard", "command", "max_ulps", "max_rel", "max_abs",
        "function", "world", "length", "near", "via_files",
    ])]
    pub merge: Vec<PathBuf>,
    /// Take the cases from the rows of a query file, such as --save writes, and ignore its claims. Unless
    /// flags say otherwise, use the type, function and tolerance that it records
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "cases", "family", "exponents", "world", "shard", "merge"])]
    pub replay: Option<PathBuf>,
    /// The number of threads [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Give up on a program that goes this long without answering
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// Write the counterexamples as a query file, shrunk even if they were replayed. With none, an existing file is kept
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Draw failure rate by trait or by family, or with --world error against distance
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Exit with 0 even if answers are wrong
    #[arg(long)]
    pub exit_zero: bool,
    /// Replace {queries} and {answers} in the command with the names of files, and ignore its stdout
    #[arg(long, requires = "command")]
    pub via_files: bool,
    /// A program that reads one query a line and prints one answer a line
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub tolerance: ToleranceArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration =
        text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

impl AuditArgs {
    /// The files to merge or replay, and every file that the command mentions, even inside `sh -c '…'`.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut mentioned: Vec<PathBuf> = self.command.iter().map(PathBuf::from).collect();
        for word in &self.command {
            let is_break = |c: char| c.is_whitespace() || "=;&|<>()'\"".contains(c);
            mentioned.extend(word.to_string_lossy().split(is_break).map(PathBuf::from));
        }
        mentioned.extend(self.command.first().and_then(|program| which::which(program).ok()));
        mentioned.retain(|path| path.is_file());
        [&self.merge[..], self.replay.as_slice(), &mentioned].concat()
    }

    /// Opens the file to replay, if there is one, and takes from it what no flag says.
    pub fn open_replay(&mut self) -> Result<Option<Input<'static>>> {
        let Some(path) = &self.replay else { return Ok(None) };
        let given = QuerySettings {
            scalar: self.cases.scalar.map(ScalarType::name),
            function: self.cases.function,
            tolerance: self.tolerance.tolerance()?,
        };
        let input = Input::open(path, Encoding::default(), given)?;
        self.cases.scalar = Some(input.scalar());
        self.cases.function = input.queries.settings.function;
        self.tolerance = ToleranceArgs::of(input.queries.settings.tolerance);
        if input.queries.dimensions() == 3 {
            self.cases.dim = 3;
        }
        Ok(Some(input))
    }

    pub fn settings(&self, campaign: &Campaign) -> AuditSettings {
        let signature = (self.cases.function(), self.cases.scalar(), self.cases.dim);
        let command = self.command.iter().map(|word| word.to_string_lossy().into()).collect();
        AuditSettings::new(campaign, signature, self.replay.as_deref().map(name_of), command)
    }
}
