//! Runs a subject over many generated cases, on all cores.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{panic, thread};

use super::report::{Example, Report, Tally, severity};
use super::{Generator, Query, shrink};
use crate::compiled::compiled;
use crate::{Certificate, Error, Float, Scalar, Segment, Tolerance, Verdict, certify};

/// Queries per call of a batched subject: enough to repay starting a process.
const BATCH: u64 = 16_384;

/// Each round makes a counterexample strictly simpler, and few need more than a dozen.
const SHRINK_ROUNDS: usize = 40;

/// What to run. The same settings give the same report at any thread count.
#[derive(Clone, Debug)]
pub struct Campaign {
    generator: Generator,
    seed: u64,
    cases: u64,
    tolerance: Tolerance,
    threads: usize,
    shard: (u64, u64),
}

impl Campaign {
    /// A campaign of `cases` in total, over every family, with seed 0 and the default tolerance.
    pub fn new(cases: u64) -> Self {
        Self {
            generator: Generator::default(),
            seed: 0,
            cases,
            tolerance: Tolerance::default(),
            threads: 0,
            shard: (1, 1),
        }
    }

    /// Chooses the families and exponents.
    #[must_use]
    pub fn with_generator(self, generator: Generator) -> Self {
        Self { generator, ..self }
    }

    /// Chooses the random stream.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses what separates close from wrong.
    #[must_use]
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Limits the threads. The default, 0, uses every core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Runs only share `index` of `count`, numbered from 1.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSetting`] unless 1 ≤ `index` ≤ `count` ≤ the number of cases.
    pub fn with_shard(self, index: u64, count: u64) -> Result<Self, Error> {
        if !(1..=count).contains(&index) || count > self.cases {
            let cases = self.cases;
            return Err(Error::invalid(format!(
                "shard {index}/{count} must be I/N with 1 ≤ I ≤ N ≤ {cases}, the number of cases"
            )));
        }
        Ok(Self { shard: (index, count), ..self })
    }

    /// The numbers of the cases that this campaign, or its shard, runs.
    pub fn case_range(&self) -> Range<u64> {
        let (index, count) = self.shard;
        let boundary = |index: u64| (u128::from(self.cases) * u128::from(index) / u128::from(count)) as u64;
        boundary(index - 1)..boundary(index)
    }

    fn validate<T: Scalar>(&self) -> Result<(), Error> {
        let (least, greatest) = (T::LEAST_EXPONENT, T::GREATEST_EXPONENT);
        match self.generator.exponents {
            _ if self.cases == 0 => Err(Error::empty("a campaign needs at least one case")),
            Some((low, high)) if high < least || low > greatest => Err(Error::invalid(format!(
                "{} has no exponents in {low}..{high}; its range is {least}..{greatest}",
                core::any::type_name::<T>()
            ))),
            _ => Ok(()),
        }
    }

    fn judge<T: Scalar, F: Float, const D: usize>(&self, query: &Query<T, D>, claim: F) -> Certificate<F> {
        certify(query.p, query.segment, claim)
            .expect("generated queries are finite")
            .with_tolerance(self.tolerance)
    }

    fn record<T: Scalar, F: Float, const D: usize>(
        &self,
        tally: &mut Tally,
        case: u64,
        query: &Query<T, D>,
        claim: F,
    ) {
        let (family, certificate) = (self.generator.family(case), self.judge(query, claim));
        let (verdict, cause) = (certificate.verdict(), certificate.cause());
        *tally.outcomes.entry((family, verdict, cause)).or_default() += 1;
        let counts = tally.by_exponent.entry((family, query.exponent())).or_default();
        *counts = (counts.0 + 1, counts.1 + u64::from(verdict == Verdict::Wrong));

        let Some(cause) = cause else { return };
        let example = || Example::new((case, family), query, &certificate, cause);
        let is_worse = |Example(held): &Example| {
            severity(verdict, certificate.ulps(), case) > severity(held.verdict, held.ulps, held.case)
        };
        if tally.worst.get(&family).is_none_or(is_worse) {
            tally.worst.insert(family, example());
        }
        if verdict == Verdict::Wrong {
            // A worker meets its cases in rising order.
            tally.counterexamples.entry(cause).or_insert_with(example);
        }
    }

    /// Runs `work` on each thread that has a batch to take, and adds up the results.
    fn on_threads(&self, batches: u64, work: &(dyn Fn() -> Tally + Sync)) -> Tally {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = if self.threads == 0 { cores() } else { self.threads };
        thread::scope(|scope| {
            // This thread works too, so the campaign runs even where no thread can be started.
            let helpers: Vec<_> = (1..batches.min(threads as u64))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let mut total = work();
            for helper in helpers {
                total.merge(helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
            }
            total
        })
    }

    /// Shrinks every counterexample, asking the subject once per round for all of them.
    fn shrink<T: Scalar, F: Float, const D: usize>(
        &self,
        tally: &mut Tally,
        ask: impl Fn(&[Query<T, D>]) -> Vec<F>,
    ) {
        let (low, high) = self.generator.exponents.unwrap_or((i32::MIN, i32::MAX));
        let start = |example: &mut Example| self.generator.query::<T, D>(self.seed, example.case());
        let mut active: Vec<_> =
            tally.counterexamples.values_mut().map(|example| (start(example), example)).collect();
        for _ in 0..SHRINK_ROUNDS {
            let mut proposals = Vec::new();
            for (owner, (query, _)) in active.iter().enumerate() {
                let in_range = shrink::candidates(query)
                    .into_iter()
                    .filter(|query| (low..=high).contains(&query.exponent()));
                proposals.extend(in_range.map(|query| (owner, query)));
            }
            let queries: Vec<_> = proposals.iter().map(|&(_, query)| query).collect();
            if queries.is_empty() {
                return;
            }
            let answers = ask(&queries);
            if answers.len() != queries.len() {
                return;
            }
            let mut owners = 0..;
            active.retain_mut(|(query, example)| {
                let owner = owners.next();
                let own =
                    proposals.iter().zip(&answers).filter(|((proposer, _), _)| Some(*proposer) == owner);
                let mut judged = own.map(|((_, simpler), &claim)| (simpler, self.judge(simpler, claim)));
                let kept =
                    judged.find(|(_, c)| c.verdict() == Verdict::Wrong && c.cause() == Some(example.cause()));
                let Some((simpler, certificate)) = kept else { return false };
                *query = *simpler;
                **example =
                    Example::new((example.case(), example.family()), simpler, &certificate, example.cause());
                true
            });
        }
    }
}

/// Audits a distance function: runs it on generated queries and certifies every answer.
///
/// # Errors
///
/// [`Error::Empty`] for a campaign of no cases, and [`Error::InvalidSetting`] if the scalar has
/// none of the chosen exponents.
///
/// # Panics
///
/// If the subject does.
///
/// ```
/// use segdist::audit::{Campaign, audit};
/// use segdist::{Segment, Verdict, float};
///
/// let report = audit(&Campaign::new(2_000), |p: [f32; 2], s: Segment<f32, 2>| float::distance(p, s))?;
/// assert!(report.count(Verdict::Wrong) > 0, "{report}");
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn audit<T: Scalar, F: Float, const D: usize>(
    campaign: &Campaign,
    subject: impl Fn([T; D], Segment<T, D>) -> F + Sync,
) -> Result<Report, Error> {
    audit_batches(campaign, |_, queries| {
        queries.iter().map(|query| subject(query.p, query.segment)).collect()
    })
}

/// [`audit`] for a subject that answers many queries at once, such as a GPU or another process.
///
/// The subject gets the number of the batch's first case, or `None` while counterexamples are
/// being shrunk. Returning too few answers stops the campaign and keeps the results so far.
/// Returning too many stops it and discards that batch.
///
/// # Errors
///
/// As [`audit`].
///
/// # Panics
///
/// If the subject does.
pub fn audit_batches<T: Scalar, F: Float, const D: usize>(
    campaign: &Campaign,
    subject: impl Fn(Option<u64>, &[Query<T, D>]) -> Vec<F> + Sync,
) -> Result<Report, Error> {
    let entry = compiled!(
        [T: Scalar, F: Float, D] run,
        fn(&Campaign, Subject<T, F, D>) -> Result<Report, Error>
    );
    entry(campaign, &subject)
}

type Subject<'a, T, F, const D: usize> = &'a (dyn Fn(Option<u64>, &[Query<T, D>]) -> Vec<F> + Sync);

fn run<T: Scalar, F: Float, const D: usize>(
    campaign: &Campaign,
    subject: Subject<T, F, D>,
) -> Result<Report, Error> {
    campaign.validate::<T>()?;
    let cases = campaign.case_range();
    let batches = (cases.end - cases.start).div_ceil(BATCH);
    let (next_batch, stop) = (AtomicU64::new(0), AtomicBool::new(false));
    let work = || {
        let mut tally = Tally::default();
        while !stop.load(Relaxed)
            && let batch = next_batch.fetch_add(1, Relaxed)
            && batch < batches
        {
            let first = cases.start + batch * BATCH;
            let numbers = first..first.saturating_add(BATCH).min(cases.end);
            let queries: Vec<_> =
                numbers.clone().map(|case| campaign.generator.query(campaign.seed, case)).collect();
            let answers = subject(Some(first), &queries);
            tally.stopped |= answers.len() != queries.len();
            stop.fetch_or(tally.stopped, Relaxed);
            if answers.len() <= queries.len() {
                for ((case, query), claim) in numbers.zip(&queries).zip(answers) {
                    campaign.record(&mut tally, case, query, claim);
                }
            }
        }
        tally
    };

    let mut total = campaign.on_threads(batches, &work);
    if !total.stopped {
        campaign.shrink(&mut total, |queries| subject(None, queries));
    }
    Ok(Report(total))
}
