//! `segdist audit`.

mod args;
mod campaign;
mod print;
mod program;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use args::AuditArgs;
use campaign::{Ending, run_campaign};

use crate::Verdict;
use crate::audit::stored::merge::{Audit, merge};
use crate::cli::args::for_scalar;
use crate::cli::input::Input;
use crate::cli::outcome::Outcome;
use crate::cli::output::{
    Contents, Output, Replacer, is_occupied, name_of, open, protect, require_room_for_picture, tell,
};
use crate::cli::text::lookalike_advice;
use crate::cli::wildcards::expand;
use crate::text::{Decoder, Encoding};

/// Far above the largest report, which has a count for every family at every exponent.
const MAX_REPORT_BYTES: u64 = 64 << 20;

fn load(path: &Path) -> Result<(String, Audit)> {
    let read = || {
        let text = Decoder::new(Encoding::default(), MAX_REPORT_BYTES).open(open(path)?);
        Audit::from_json(&io::read_to_string(text)?)
    };
    Ok((name_of(path), read().with_context(|| name_of(path))?))
}

pub fn run(mut args: AuditArgs) -> Result<Outcome> {
    args.merge = expand(&args.merge)?;
    protect(&args.inputs(), [&args.output.output, &args.save, &args.svg].into_iter().flatten())?;
    Replacer::of_results(&[]).require_room(args.output.output.as_deref())?;
    Replacer { flag: "--save", writes: Contents::Counterexamples, ..Replacer::of_results(&[]) }
        .require_room(args.save.as_deref())?;
    args.svg.as_deref().map(require_room_for_picture).transpose()?;
    // Opened first, so that a bad path doesn't cost a whole campaign.
    let create = |path: &Option<PathBuf>| path.as_deref().map(|path| Output::create(Some(path))).transpose();
    let (save, svg, output) = (create(&args.save)?, create(&args.svg)?, args.output.create()?);

    let Ending { audit, failure, signal } = if args.merge.is_empty() {
        let mut replayed = args.open_replay()?;
        let ending =
            for_scalar!(args.cases.scalar(), args.cases.dim, run_campaign(&args, replayed.as_mut()))?;
        if ending.audit.report.is_complete() && ending.audit.report.count(Verdict::Wrong) == 0 {
            replayed.as_ref().map(Input::require_known_type).transpose()?;
        }
        ending
    } else {
        Ending { audit: merge(&mut args.merge.iter().map(|path| load(path)))?, failure: None, signal: None }
    };
    let report = &audit.report;
    let judged_nothing = report.cases() == 0 && !report.is_complete();
    if !(judged_nothing && output.is_file()) {
        print::report(output, args.output.format, &audit, failure.as_deref())?;
    }
    if let Some((file, path)) = save.zip(args.save.as_deref()).filter(|_| !judged_nothing) {
        if report.counterexamples().next().is_none() && file.is_file() && is_occupied(path) {
            tell(format_args!(
                "{}: note: there are no counterexamples, so this file was kept",
                path.display()
            ));
        } else {
            print::counterexamples(file, &audit)?;
        }
    }
    if let Some(mut file) = svg.filter(|_| !judged_nothing) {
        let title = audit.settings.title(audit.shard);
        write!(file, "{}", report.draw(&title))?;
        file.finish()?;
    }
    let wrong = report.count(Verdict::Wrong);
    if let Some(advice) = lookalike_advice(audit.settings.function, report.lookalikes(), wrong) {
        tell(format_args!("note: {advice}"));
    }

    let kept = if judged_nothing {
        "nothing was judged, so no file was written".into()
    } else {
        format!("the report has the {} cases judged so far", report.cases())
    };
    Ok(if let Some(signal) = signal {
        tell(format_args!("interrupted; {kept}"));
        if !signal.is_ctrl_c() {
            signal.take_effect();
        }
        Outcome::Interrupted
    } else if let Some(failure) = failure {
        tell(format_args!("{failure}; {kept}"));
        Outcome::BadInput
    } else {
        Outcome::failed_if(wrong > 0 && !args.exit_zero)
    })
}
