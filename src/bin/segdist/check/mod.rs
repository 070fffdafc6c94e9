//! `segdist check`.

mod args;
mod file;
mod json;
mod print;
mod words;

use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::outcome::Outcome;
use crate::output::{progress, protect, tell};
pub use args::CheckArgs;
use file::FileResult;

pub fn run(args: &CheckArgs) -> Result<Outcome> {
    let rules = args.rules()?;
    let pictures = args.pictures()?;
    protect(&args.files, pictures.iter().flatten().chain(&args.output.output))?;
    let mut output = args.output.create()?;
    let bar =
        if args.files.len() > 1 { progress(args.files.len() as u64, "files") } else { ProgressBar::hidden() };
    let check = |(path, picture): (&PathBuf, &Option<PathBuf>)| {
        let result = FileResult::of(args, &rules, path, picture.as_deref());
        bar.inc(1);
        result
    };
    let results: Vec<FileResult> = args.files.par_iter().zip(&pictures).map(check).collect();
    bar.finish_and_clear();

    print::print(&mut output, args, &results)?;
    output.finish()?;
    for result in results.iter().filter(|_| !args.quiet) {
        if let Some(fault) = result.fault() {
            tell(format_args!("{}: {fault}", result.name));
        }
    }
    let worst = results.iter().map(|result| result.outcome).max();
    Ok(worst.filter(|&outcome| !(args.exit_zero && outcome == Outcome::Failed)).unwrap_or(Outcome::Passed))
}
