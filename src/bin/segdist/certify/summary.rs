//! The totals and the worst rows of `segdist certify`.

use std::collections::BTreeMap;

use anyhow::Result;
use segdist::text::rough;
use segdist::{Cause, Certificate, Float, Verdict};

use crate::args::Format;
use crate::output::Output;
use crate::rows::Rows;
use crate::text::Shortest;

pub const COLUMNS: [&str; 7] = ["row", "claimed", "distance", "ulps", "error_bound", "verdict", "cause"];
const WORST_ROWS: usize = 10;

pub struct Judged<F> {
    row: u64,
    pub certificate: Certificate<F>,
    verdict: Verdict,
    cause: Option<Cause>,
    /// The row's largest coordinate.
    size: f64,
}

impl<F: Float> Judged<F> {
    pub fn new(row: u64, certificate: Certificate<F>, size: f64) -> Self {
        Self { row, verdict: certificate.verdict(), cause: certificate.cause(), certificate, size }
    }

    pub fn fill(&self, rows: &mut Rows) {
        let certificate = &self.certificate;
        rows.count(self.row)
            .float(certificate.claim())
            .float(certificate.distance())
            .word(certificate.ulps());
        rows.float(certificate.error_bound()).word(Some(self.verdict)).word(self.cause);
    }

    /// Greater is worse.
    fn severity(&self) -> (Verdict, u64) {
        (self.verdict, self.certificate.ulps().unwrap_or(u64::MAX))
    }
}

pub struct Summary<F> {
    counts: BTreeMap<(Verdict, Option<Cause>), u64>,
    /// Worst first.
    worst: Vec<Judged<F>>,
    small_errors: SmallErrors,
}

/// The wrong rows that are off by about as little as their coordinates' ulps.
#[derive(Clone, Copy, Default)]
struct SmallErrors {
    count: u64,
    largest: f64,
}

impl<F: Float> Summary<F> {
    pub fn new() -> Self {
        Self { counts: BTreeMap::new(), worst: Vec::new(), small_errors: SmallErrors::default() }
    }

    pub fn count(&mut self, judged: &Judged<F>) {
        *self.counts.entry((judged.verdict, judged.cause)).or_default() += 1;
    }

    pub fn total(&self, verdict: Verdict) -> u64 {
        self.counts.iter().filter(|(key, _)| key.0 == verdict).map(|(_, count)| count).sum()
    }

    pub fn rank(&mut self, judged: Judged<F>) {
        if judged.verdict == Verdict::Wrong && judged.certificate.ulps().is_some() {
            // This only decides whether to print a hint.
            let error = judged.certificate.error_bound();
            let (share, most) = if size_of::<F>() == 4 { (1e-5, 1e-2) } else { (1e-12, 1e-6) };
            if error <= (share * judged.size).min(most) {
                self.small_errors.count += 1;
                self.small_errors.largest = self.small_errors.largest.max(error);
            }
        }
        let position = self.worst.partition_point(|held| held.severity() >= judged.severity());
        if judged.verdict != Verdict::Correct && position < WORST_ROWS {
            self.worst.insert(position, judged);
            self.worst.truncate(WORST_ROWS);
        }
    }

    pub fn print(&self, mut output: Output, subject: &str, snapping_bound: Option<f64>) -> Result<Output> {
        let totals @ [correct, close, wrong] =
            [Verdict::Correct, Verdict::Close, Verdict::Wrong].map(|verdict| self.total(verdict));
        writeln!(
            output,
            "Judged {subject} on {} rows: {correct} correct, {close} close, {wrong} wrong",
            totals.iter().sum::<u64>()
        )?;
        if let Some(bound) = snapping_bound {
            writeln!(output, "Snapping to the grid moved each distance by at most {}", Shortest(bound))?;
        }
        writeln!(output, "\n{:<9}{:<14}{:>10}", "verdict", "likely cause", "rows")?;
        for ((verdict, cause), count) in &self.counts {
            writeln!(
                output,
                "{verdict:<9}{:<14}{count:>10}",
                cause.map_or("-".into(), |cause| cause.to_string())
            )?;
        }
        if !self.worst.is_empty() {
            writeln!(output, "\nWorst rows")?;
            let mut rows = Rows::start(output, Format::Table, COLUMNS.to_vec())?;
            for judged in &self.worst {
                judged.fill(&mut rows);
                rows.end_row()?;
            }
            output = rows.end(&[])?;
        }
        if let SmallErrors { count: count @ 1.., largest } = self.small_errors {
            let limit = rough(largest * 1.01);
            writeln!(
                output,
                "\n{count} of the wrong rows are off by less than {limit}. If that is harmless to you, pass --max-abs {limit}."
            )?;
        }
        Ok(output)
    }
}
