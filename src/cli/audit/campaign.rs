//! Runs a campaign against the textbook algorithm or a program.

use std::sync::Mutex;

use anyhow::Result;

use super::args::AuditArgs;
use super::program::{Program, Reply};
use crate::Error;
use crate::audit::function::case::Case;
use crate::audit::running::replay;
use crate::audit::stored::Shard;
use crate::audit::stored::merge::Audit;
use crate::audit::{Campaign, Report, Subject};
use crate::certify::answer::Answer;
use crate::cli::input::{Coordinate, Input};
use crate::cli::output::progress;
use crate::cli::signals::{Delay, Signal};

/// How a campaign ended.
pub struct Ending {
    pub audit: Audit,
    /// What went wrong with the program, if something did.
    pub failure: Option<String>,
    /// What interrupted the campaign, if something did.
    pub signal: Option<Signal>,
}

/// `replayed` is the file that gives the cases, if one does.
pub fn run_campaign<T: Coordinate, const D: usize>(
    args: &AuditArgs,
    replayed: Option<&mut Input>,
) -> Result<Ending> {
    let read = |input: &mut Input| input.read(replay::cases::<T, T, D>);
    let listed = replayed.map(read).transpose()?;
    let count = listed.as_ref().map(|cases| cases.len() as u64);
    supervise(args, count, &|campaign, answerer| {
        let ask = |first_case, cases: &[Case<T, D>]| {
            let lines = || cases.iter().map(|case| case.texts(T::exact_text).join(" ") + "\n").collect();
            answerer(first_case, &lines, &|| cases.iter().map(Case::textbook::<T::Float>).collect())
        };
        Subject::of_batches::<T::Float>(args.cases.function(), ask).run(campaign, listed.as_deref())
    })
}

/// Answers a batch from the number of its first case, and either its lines or the textbook's answers.
type Answerer<'a> =
    dyn Fn(Option<u64>, &dyn Fn() -> Vec<String>, &dyn Fn() -> Vec<Answer>) -> Vec<Answer> + Sync + 'a;

/// Does all that needs no scalar. `count` is that of any replayed cases.
fn supervise(
    args: &AuditArgs,
    count: Option<u64>,
    run: &dyn Fn(&Campaign, &Answerer) -> Result<Report, Error>,
) -> Result<Ending> {
    let campaign = count.map_or_else(|| args.cases.campaign(), |count| Ok(Campaign::new(count)))?;
    let mut campaign =
        campaign.with_tolerance(args.tolerance.tolerance()?).with_threads(args.threads.unwrap_or(0));
    campaign.shrinks_rows = args.save.is_some();
    let delay = Delay::begin();
    let program = (!args.command.is_empty()).then(|| Program::new(args, &delay)).transpose()?;
    let bar = progress(campaign.case_range().end - campaign.case_range().start, "cases");

    let failures = Mutex::new(Vec::new());
    let mut report = run(&campaign, &|first_case, lines, textbook| {
        let answers = match &program {
            _ if delay.has_signal() || failures.lock().is_ok_and(|failures| !failures.is_empty()) => {
                Vec::new()
            }
            None => textbook(),
            Some(program) => {
                let Reply { answers, failure } = program.ask(first_case, &lines());
                if let (Some(failure), Ok(mut failures)) = (failure, failures.lock()) {
                    failures.push((first_case, failure));
                }
                answers
            }
        };
        bar.inc(first_case.map_or(0, |_| answers.len() as u64));
        answers
    })?;
    bar.finish_and_clear();

    let failure = failures.into_inner().into_iter().flatten().min().map(|(_, failure)| failure);
    if failure.is_some() || delay.has_signal() {
        report.mark_incomplete();
        program.into_iter().for_each(Program::kill_survivors);
    }
    Ok(Ending {
        audit: Audit { settings: args.settings(&campaign), shard: Shard::of(&campaign), report },
        failure,
        signal: delay.take_signal(),
    })
}
