//! Runs a subject over many generated cases, on all cores.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::campaign::Campaign;
use super::examiner::{Ask, Examiner};
use crate::audit::function::Function;
use crate::audit::function::case::Case;
use crate::audit::inputs::family::Family;
use crate::audit::patterns::kind::{Kind, Outcome, size_class};
use crate::audit::results::example::Example;
use crate::audit::results::report::Report;
use crate::audit::results::tally::Tally;
use crate::certify::answer::Precision;
use crate::threads::on_threads;
use crate::{Error, Scalar, Verdict};

/// Queries per call of a batched subject: enough to repay starting a process.
const BATCH: u64 = 16_384;

struct CampaignRunner<'a, T, const D: usize> {
    campaign: &'a Campaign,
    function: Function,
    examiner: Examiner<'a, T, D>,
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
    function.validate::<T>()?;
    campaign.validate::<T>()?;
    let mut generator = campaign.generator.clone();
    if let Some(largest) = listed.and_then(|cases| cases.iter().map(Case::exponent).max()) {
        // A row of a game's world shouldn't shrink to one at 1e100.
        generator.exponents = Some((i32::MIN, largest));
    }
    let examiner = Examiner { ask, precision, tolerance: campaign.tolerance, generator: &generator };
    let run = CampaignRunner { campaign, function, examiner, listed };
    let mut total = in_batches(campaign, Tally::new(campaign, function, precision), &|numbers, tally| {
        run.batch(numbers, tally)
    });
    if let Some(profile) = total.profile.as_mut().filter(|_| !total.stopped) {
        total.stopped = !run.examiner.follow(&mut profile.leads, campaign.seed, &|number| run.case(number));
    }
    if !total.stopped && (listed.is_none() || campaign.shrinks_rows) {
        run.shrink(&mut total.counterexamples);
    }
    Ok(Report::of(total))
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

    fn source(&self, number: u64) -> (u64, Family) {
        (number, if self.listed.is_some() { Family::Replay } else { self.campaign.generator.family(number) })
    }

    fn batch(&self, numbers: Range<u64>, tally: &mut Tally) {
        let cases: Vec<_> = numbers.clone().map(|number| self.case(number)).collect();
        let answers = (self.examiner.ask)(Some(numbers.start), &cases);
        tally.stopped |= answers.len() != cases.len();
        if answers.len() > cases.len() {
            return;
        }
        let world = self.campaign.generator.world.as_ref();
        let (mut wrong, mut at_origin) = (Vec::new(), Vec::new());
        for i in 0..answers.len() {
            let (case, source) = (&cases[i], self.source(numbers.start + i as u64));
            let ruling = self.examiner.judge(case, answers[i]);
            let verdict = ruling.verdict();
            tally.record_error(world, source, case, &ruling, verdict);
            if verdict == Verdict::Wrong && world.is_some() {
                wrong.push((i, ruling));
                at_origin.push(case.relative_to_a());
            } else {
                let cause = ruling.cause();
                let kind = case.kind(&ruling, Outcome::of(&ruling, verdict, cause));
                tally.record_kind(source, case.exponent(), (kind, verdict, cause), case, &ruling);
            }
        }

        // Far out, rounding can hide a wrong formula. So those cases are diagnosed at the origin.
        let answers = if tally.stopped { None } else { self.examiner.ask_again(&at_origin) };
        tally.stopped |= answers.is_none();
        for (at, (i, ruling)) in wrong.iter().enumerate() {
            let (case, source) = (&cases[*i], self.source(numbers.start + *i as u64));
            let staying = answers.as_ref().and_then(|answers| {
                let is_wrong = tally.record_moved(ruling, case.moved_back(answers[at], ruling.precision));
                let there = is_wrong.then(|| self.examiner.judge(&at_origin[at], answers[at]));
                there.filter(|there| there.verdict() == Verdict::Wrong)
            });
            let (shown, ruling) = staying.as_ref().map_or((case, ruling), |there| (&at_origin[at], there));
            let cause = ruling.cause();
            let outcome = if staying.is_some() {
                Outcome::of_cause(cause, Outcome::Unstable)
            } else {
                Outcome::Numeric
            };
            let kind = Kind { size: size_class(case.largest()), ..shown.kind(ruling, outcome) };
            tally.record_kind(source, case.exponent(), (kind, Verdict::Wrong, cause), shown, ruling);
        }
    }

    fn shrink(&self, examples: &mut [Example]) {
        let wrong: Vec<_> = examples.iter().map(|example| (example.as_case(), example.cause)).collect();
        self.examiner.shrink(&wrong, &mut |i, case, ruling| {
            examples[i] =
                Example::new((examples[i].case, examples[i].family), case, &ruling, examples[i].cause);
        });
    }
}
