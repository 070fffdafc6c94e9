//! The flags of `segdist check`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::args::{Format, OutputArgs};
use crate::cli::output::{name_of, names_folder, require_room_for_picture};
use crate::level::Checker;
use crate::level::Detail;
use crate::level::checker::settings::CheckSettings;
use crate::level::checker::values::{BaselineSource, Parsed};
use crate::text::Spelling;

#[derive(Args)]
pub struct CheckArgs {
    /// Level files, or - for stdin. The format is recognised by content
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Draw the level and its findings. For many files, or with a final /, a folder
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw only the levels that fail
    #[arg(long, requires = "svg")]
    pub svg_only_failed: bool,
    /// Exit with 0 even if there are error findings
    #[arg(long)]
    pub exit_zero: bool,
    /// Print only the files that fail, each with its reason, and the totals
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
        checker.reader.rules.groups_goals = self.output.format == Format::Table;
        checker.reader.rules.has_spare_core = self.files.len() == 1;
        if self.svg.is_none() {
            checker.reader.rules.detail = Detail::Text;
        }
        Ok(checker)
    }

    /// The files that no output may replace. A new JSON report may take the place of its baseline.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.files.clone();
        if let Some(BaselineSource::Path(baseline)) = &self.settings.baseline
            && self.output.format != Format::Json
        {
            inputs.push(baseline.clone());
        }
        inputs
    }

    /// Where each file's picture goes.
    pub fn pictures(&self) -> Result<Vec<Option<PathBuf>>> {
        let Some(folder) = self.svg.as_ref().filter(|path| self.files.len() > 1 || names_folder(path)) else {
            self.svg.as_deref().map(require_room_for_picture).transpose()?;
            return Ok(vec![self.svg.clone(); self.files.len()]);
        };
        fs::create_dir_all(folder).with_context(|| {
            format!("--svg needs a folder for many files, and can't make {}", folder.display())
        })?;
        let mut taken = HashSet::new();
        let unique = |file: &PathBuf| {
            let names = (1..).map(|copy| {
                if copy == 1 { format!("{}.svg", stem(file)) } else { format!("{}-{copy}.svg", stem(file)) }
            });
            names.into_iter().find(|name| taken.insert(name.to_lowercase())).map(|name| folder.join(name))
        };
        Ok(self.files.iter().map(unique).collect())
    }
}

pub fn stem(path: &Path) -> String {
    Path::new(&name_of(path)).file_stem().unwrap_or_default().to_string_lossy().into()
}
