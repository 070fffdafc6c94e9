//! The flags of `segdist check`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use crate::cli::args::{Format, OutputArgs};
use crate::cli::output::{is_same_file, name_of};
use crate::level::checker::settings::CheckSettings;
use crate::level::checker::values::{BaselineSource, Parsed};
use crate::level::{Checker, Detail, Procedure};
use crate::text::Spelling;

#[derive(Args)]
pub struct CheckArgs {
    /// Level files, or - for stdin. The format is recognised by content
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Draw the level and its findings. For many files, or with a final /, a folder
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Draw only the levels that fail, and remove the pictures of those that pass
    #[arg(long, requires = "svg")]
    pub svg_only_failed: bool,
    /// Exit with 0 even if a level fails or is undecided
    #[arg(long)]
    pub exit_zero: bool,
    /// Print only the files that don't pass, each with its reason, and the totals
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    settings: CheckSettings,
}

impl CheckArgs {
    pub fn checker(&self) -> Result<Checker> {
        let mut settings = self.settings.clone();
        if self.output.format == Format::Table {
            settings.max_findings.get_or_insert(Parsed(20));
        }
        let mut checker = settings.checker(Spelling::Flag)?;
        checker.procedure = Procedure {
            detail: if self.svg.is_some() { Detail::Picture } else { Detail::Text },
            groups_goals: self.output.format == Format::Table,
            has_spare_core: self.files.len() == 1,
            ..checker.procedure
        };
        Ok(checker)
    }

    fn baseline(&self) -> Option<&PathBuf> {
        match &self.settings.baseline {
            Some(BaselineSource::Path(path)) => Some(path),
            _ => None,
        }
    }

    /// The baseline, if a new JSON report is to take its place.
    pub fn replaced_baseline(&self) -> Option<&PathBuf> {
        let output = self.output.output.as_ref().filter(|_| self.output.format == Format::Json)?;
        self.baseline().filter(|baseline| is_same_file(baseline, output))
    }

    /// The files that no output may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let kept_baseline = self.baseline().filter(|_| self.replaced_baseline().is_none());
        self.files.iter().chain(kept_baseline).cloned().collect()
    }
}

pub fn stem(path: &Path) -> String {
    Path::new(&name_of(path)).file_stem().unwrap_or_default().to_string_lossy().into()
}
