//! `segdist check`.

mod args;
mod file;
mod print;
mod words;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
pub use args::CheckArgs;
use file::{FileResult, Picture};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::Error;
use crate::cli::outcome::Outcome;
use crate::cli::output::{is_occupied, progress, protect, starts_with, tell};
use crate::cli::wildcards::expand;
use crate::level::Reader;

pub fn run(mut args: CheckArgs) -> Result<Outcome> {
    args.files = expand(&args.files)?;
    let checker = args.checker()?;
    let pictures = args.pictures()?;
    let guard = Arc::new(protect(&args.inputs(), pictures.iter().flatten().chain(&args.output.output))?);
    args.output.output.as_deref().map(require_no_level).transpose()?;
    let mut output = args.output.create()?;
    let bar =
        if args.files.len() > 1 { progress(args.files.len() as u64, "files") } else { ProgressBar::hidden() };
    let check = |(path, picture): (&PathBuf, &Option<PathBuf>)| {
        let picture = picture.as_deref().map(|path| Picture { path, only_if_failed: args.svg_only_failed });
        let result = FileResult::of(&checker, &guard, path, picture);
        bar.inc(1);
        result
    };
    let check_all = || args.files.par_iter().zip(&pictures).map(check).collect::<Vec<FileResult>>();
    // A scoped pool leaves no thread that is still starting when the process ends.
    let results =
        ThreadPoolBuilder::new().build_scoped(ThreadBuilder::run, |pool| pool.install(check_all))?;
    bar.finish_and_clear();
    guard.verify()?;

    print::print(&mut output, &args, &results)?;
    let judged_nothing = results.iter().all(|result| result.checked.is_err());
    if !(judged_nothing && output.is_file() && args.output.output.as_deref().is_some_and(is_occupied)) {
        output.finish()?;
    }
    for result in results.iter().filter(|_| !args.quiet) {
        for note in result.checked.iter().flat_map(|checked| &checked.notes) {
            tell(format_args!("{}: note: {note}", result.name));
        }
        if let Some(fault) = result.fault() {
            tell(format_args!("{}: {fault}", result.name));
        }
    }
    let has_passes = results.iter().any(|result| result.outcome == Outcome::Passed);
    if args.quiet && has_passes && pictures.len() > 1 && pictures[0].is_some() && !args.svg_only_failed {
        tell("note: the levels that passed were drawn too; pass --svg-only-failed to draw only the others");
    }
    let worst = results.iter().map(|result| result.outcome).max();
    Ok(worst.filter(|&outcome| !(args.exit_zero && outcome == Outcome::Failed)).unwrap_or(Outcome::Passed))
}

/// A forgotten name makes `--output` take the first level of a list.
fn require_no_level(path: &Path) -> Result<()> {
    let is_report =
        || starts_with(path, print::CSV_HEADER.as_bytes()) || starts_with(path, b"{\"version\":1,\"files\"");
    let is_level = || matches!(Reader::new().open(path), Ok(_) | Err(Error::Empty { .. }));
    if is_occupied(path) && !is_report() && is_level() {
        bail!("{}: --output would replace this file, which is a level; choose another name", path.display());
    }
    Ok(())
}
