//! `segdist check`.

mod args;
mod file;
mod pictures;
mod print;
mod words;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
pub use args::CheckArgs;
use file::{FileResult, Picture};
use indicatif::ProgressBar;

use crate::cli::outcome::Outcome;
use crate::cli::output::{Replacer, is_occupied, progress, protect, tell};
use crate::cli::wildcards::expand;
use crate::level::{Checked, Checker};
use crate::threads::on_threads;

pub fn run(mut args: CheckArgs) -> Result<Outcome> {
    args.files = expand(&args.files)?;
    let checker = args.checker()?;
    let pictures = pictures::paths(&args)?;
    let guard = Arc::new(protect(&args.inputs(), pictures.iter().flatten().chain(&args.output.output))?);
    let replaced = args.output.output.as_deref().filter(|_| args.replaced_baseline().is_none());
    Replacer { reader: Some(&checker.reader), ..Replacer::of_results(&args.files) }.require_room(replaced)?;
    let mut output = args.output.create()?;
    let bar =
        if args.files.len() > 1 { progress(args.files.len() as u64, "files") } else { ProgressBar::hidden() };
    let is_in_folder = pictures::folder(&args).is_some();
    let (next, results) = (AtomicUsize::new(0), Vec::from_iter(pictures.iter().map(|_| OnceLock::new())));
    on_threads(0, results.len() as u64, &|| {
        while let number = next.fetch_add(1, Relaxed)
            && number < results.len()
        {
            let picture = pictures[number].as_deref().map(|path| Picture {
                path,
                is_in_folder,
                only_if_failed: args.svg_only_failed,
            });
            results[number].get_or_init(|| FileResult::all(&checker, &guard, &args.files[number], picture));
            bar.inc(1);
        }
    });
    let results: Vec<FileResult> = results.into_iter().filter_map(OnceLock::into_inner).flatten().collect();
    bar.finish_and_clear();
    guard.verify()?;

    print::print(&mut output, &args, &results)?;
    let judged_nothing = results.iter().all(|result| result.checked.is_err());
    let baseline_is_safe = require_whole_baseline(&args, &checker, &results);
    let would_lose_a_file =
        judged_nothing && output.is_file() && args.output.output.as_deref().is_some_and(is_occupied);
    if baseline_is_safe.is_ok() && !would_lose_a_file {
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
    if args.quiet && has_passes && results.len() > 1 && pictures[0].is_some() && !args.svg_only_failed {
        tell("note: the levels that passed were drawn too; pass --svg-only-failed to draw only the others");
    }
    if args.svg_only_failed {
        pictures::clear_outdated(&args, &results)?;
    }
    warn_of_unseen_layers(&results);
    baseline_is_safe?;
    let worst = results.iter().map(|result| result.outcome).max();
    Ok(worst.filter(|&outcome| !(args.exit_zero && outcome == Outcome::Failed)).unwrap_or(Outcome::Passed))
}

/// Refuses a report that would replace the baseline with less than it knows.
fn require_whole_baseline(args: &CheckArgs, checker: &Checker, results: &[FileResult]) -> Result<()> {
    let Some((path, baseline)) = args.replaced_baseline().zip(checker.baseline.as_ref()) else {
        return Ok(());
    };
    let reports = results.iter().map(|result| {
        let checked = result.checked.as_ref().ok().filter(|_| result.outcome != Outcome::BadInput);
        (result.name.as_str(), checked.map(Checked::report))
    });
    match baseline.loss_if_replaced_by(&reports.collect::<Vec<_>>()) {
        None => Ok(()),
        Some(loss) => Err(anyhow!("{}: the baseline was not replaced, because {loss}", path.display())),
    }
}

/// An optional layer that no file has may be misspelt, and then nothing is checked for it.
fn warn_of_unseen_layers(results: &[FileResult]) {
    let levels = || results.iter().filter_map(|result| result.checked.as_ref().ok());
    for name in levels().next().into_iter().flat_map(|first| &first.lacking_layers) {
        if levels().all(|level| level.lacking_layers.contains(name)) {
            let advice = match levels().find_map(|level| level.report().layer_in_other_case(name)) {
                Some(other) => format!("did you mean {other:?}?"),
                None => "check its spelling".into(),
            };
            tell(format_args!("warning: no file has the optional layer {name:?}; {advice}"));
        }
    }
}
