//! Runs a subject over many generated cases, on all cores.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::campaign::Campaign;
use super::shrink;
use crate::audit::function::Function;
use crate::audit::function::case::Case;
use crate::audit::inputs::family::Family;
use crate::audit::results::example::Example;
use crate::audit::results::report::Report;
use crate::audit::results::tally::Tally;
use crate::certify::answer::{Answer, Precision};
use crate::certify::ruling::Ruling;
use crate::threads::on_threads;
use crate::{Error, Scalar, Verdict};

/// Queries per call of a batched subject: enough to repay starting a process.
const BATCH: u64 = 16_384;

/// Each round makes a counterexample strictly simpler, and few need more than a dozen.
const SHRINK_ROUNDS: usize = 40;

/// Answers a batch, given the number of its first case unless the cases were changed: moved, or shrunk.
pub(crate) type Ask<'a, T, const D: usize> = dyn Fn(Option<u64>, &[Case<T, D>]) -> Vec<Answer> + Sync + 'a;

struct CampaignRunner<'a, T, const D: usize> {
    campaign: &'a Campaign,
    function: Function,
    precision: Precision,
    ask: &'a Ask<'a, T, D>,
    /// Present if they take the place of the generator's.
    listed: Option<&'a [Case<T, D>]>,
}

pub(crate) fn run<T: Scalar, const D: usize>(
    campaign: &Campaign,
    function: Function,
    precision: Precision,
    ask: &Ask<T, D>,
    listed: Option<&[Case<T, D>]>,
) -> Result<Report, Error> {
    campaign.validate::<T>()?;
    let run = CampaignRunner { campaign, function, precision, ask, listed };
    let mut total = in_batches(campaign, Tally::new(campaign, function, precision), &|numbers, tally| {
        run.batch(numbers, tally)
    });
    if !total.stopped && listed.is_none() {
        run.shrink(&mut total);
    }
    Ok(Report(total))
}

/// Shares the batches among threads, and adds up their results.
fn in_batches(campaign: &Campaign, empty: Tally, run: &(dyn Fn(Range<u64>, &mut Tally) + Sync)) -> Tally {
    const UNPOISONED: &str = "merging doesn't panic";
    let cases = campaign.case_range();
    let batches = (cases.end - cases.start).div_ceil(BATCH);
    let (next_batch, stop, total) = (AtomicU64::new(0), AtomicBool::new(false), Mutex::new(empty.clone()));
    on_threads(campaign.threads, batches, &|| {
        let mut tally = empty.clone();
        while !stop.load(Relaxed)
            && let batch = next_batch.fetch_add(1, Relaxed)
            && batch < batches
        {
            let first = cases.start + batch * BATCH;
            run(first..first.saturating_add(BATCH).min(cases.end), &mut tally);
            stop.fetch_or(tally.stopped, Relaxed);
        }
        total.lock().expect(UNPOISONED).merge(tally);
    });
    total.into_inner().expect(UNPOISONED)
}

impl<T: Scalar, const D: usize> CampaignRunner<'_, T, D> {
    #[inline(never)]
    fn case(&self, number: u64) -> Case<T, D> {
        match self.listed {
            Some(cases) => cases[number as usize],
            None => self.campaign.generator.case(self.function, self.campaign.seed, number),
        }
    }

    #[inline(never)]
    fn judge(&self, case: &Case<T, D>, answer: Answer) -> Ruling {
        case.judge(answer, self.precision, self.campaign.tolerance)
    }

    fn batch(&self, numbers: Range<u64>, tally: &mut Tally) {
        let cases: Vec<_> = numbers.clone().map(|number| self.case(number)).collect();
        let answers = (self.ask)(Some(numbers.start), &cases);
        tally.stopped |= answers.len() != cases.len();
        if answers.len() > cases.len() {
            return;
        }
        let generator = &self.campaign.generator;
        let (mut wrong, mut to_move) = (Vec::new(), Vec::new());
        for i in 0..answers.len() {
            let number = numbers.start + i as u64;
            let family = if self.listed.is_some() { Family::Replay } else { generator.family(number) };
            let ruling = self.judge(&cases[i], answers[i]);
            let verdict = tally.record(generator.world.as_ref(), (number, family), &cases[i], &ruling);
            if verdict == Verdict::Wrong && generator.world.is_some() {
                wrong.push((i, ruling));
                to_move.push(cases[i].relative_to_a());
            }
        }
        if to_move.is_empty() || tally.stopped {
            return;
        }
        let answers = (self.ask)(None, &to_move);
        tally.stopped |= answers.len() != to_move.len();
        if let Some(moved) =
            tally.world.as_mut().and_then(|world| world.moved.as_mut()).filter(|_| !tally.stopped)
        {
            for ((i, ruling), answer) in wrong.iter_mut().zip(answers) {
                moved.record(ruling, cases[*i].moved_back(answer, self.precision));
            }
        }
    }

    /// Shrinks every counterexample, asking the subject once per round for all of them.
    fn shrink(&self, tally: &mut Tally) {
        let examples = &mut tally.counterexamples;
        let mut active: Vec<_> = (0..examples.len()).map(|i| (i, self.case(examples[i].case()))).collect();
        for _ in 0..SHRINK_ROUNDS {
            // Each example has a range of the proposals.
            let (mut proposals, mut ranges) = (Vec::new(), Vec::new());
            for (i, case) in core::mem::take(&mut active) {
                let start = proposals.len();
                proposals.append(&mut shrink::candidates(&case, &self.campaign.generator));
                ranges.push((i, start..proposals.len()));
            }
            let answers = if proposals.is_empty() { return } else { (self.ask)(None, &proposals) };
            if answers.len() != proposals.len() {
                return;
            }
            for (i, range) in ranges {
                let (source, cause) = ((examples[i].case(), examples[i].family()), examples[i].cause());
                for at in range {
                    let ruling = self.judge(&proposals[at], answers[at]);
                    if ruling.verdict() == Verdict::Wrong && ruling.cause() == Some(cause) {
                        examples[i] = Example::new(source, &proposals[at], &ruling, cause);
                        active.push((i, proposals[at]));
                        break;
                    }
                }
            }
        }
    }
}
