//! The totals and the worst rows of `segdist certify`.

use anyhow::Result;

use super::judged::{Judged, RowLayout};
use crate::cli::args::Format;
use crate::cli::output::Output;
use crate::cli::rows::Rows;
use crate::cli::text::Shortest;
use crate::text::rough;
use crate::{Cause, Verdict};

const WORST_ROWS: usize = 10;

#[derive(Default)]
pub struct Summary {
    pub layout: RowLayout,
    counts: Vec<((Verdict, Option<Cause>), u64)>,
    /// The wrong rows that look like another function's.
    pub lookalikes: u64,
    /// Worst first.
    worst: Vec<Judged>,
    small_errors: SmallErrors,
}

/// The wrong rows that are off by about as little as their coordinates' ulps.
#[derive(Clone, Copy, Default)]
struct SmallErrors {
    count: u64,
    largest: f64,
}

impl Summary {
    pub fn new(layout: RowLayout) -> Self {
        Self { layout, ..Self::default() }
    }

    pub fn count(&mut self, judged: &Judged) {
        match self.counts.binary_search_by_key(&(judged.verdict, judged.cause), |entry| entry.0) {
            Ok(at) => self.counts[at].1 += 1,
            Err(at) => self.counts.insert(at, ((judged.verdict, judged.cause), 1)),
        }
        self.lookalikes +=
            u64::from(judged.verdict == Verdict::Wrong && self.layout.function.is_lookalike(&judged.ruling));
    }

    pub fn total(&self, verdict: Verdict) -> u64 {
        self.counts.iter().filter(|(key, _)| key.0 == verdict).map(|(_, count)| count).sum()
    }

    /// This only decides whether to print a hint.
    pub fn note_if_small(&mut self, judged: &Judged) {
        if judged.verdict == Verdict::Wrong && judged.ruling.ulps().is_some() {
            let error = judged.ruling.error_bound();
            let (share, most) = if self.layout.is_single { (1e-5, 1e-2) } else { (1e-12, 1e-6) };
            if error <= (share * judged.size).min(most) {
                self.small_errors.count += 1;
                self.small_errors.largest = self.small_errors.largest.max(error);
            }
        }
    }

    pub fn rank(&mut self, judged: Judged) {
        let position = self.worst.partition_point(|held| held.severity() >= judged.severity());
        if judged.verdict != Verdict::Correct && position < WORST_ROWS {
            self.worst.insert(position, judged);
            self.worst.truncate(WORST_ROWS);
        }
    }

    pub fn print(
        &self,
        mut output: Output,
        subject: &str,
        pattern: Option<String>,
        snapping_bound: Option<f64>,
    ) -> Result<Output> {
        let totals @ [correct, close, wrong] = Verdict::VARIANTS.map(|verdict| self.total(verdict));
        writeln!(
            output,
            "Judged {subject} on {} rows: {correct} correct, {close} close, {wrong} wrong",
            totals.iter().sum::<u64>()
        )?;
        pattern.into_iter().try_for_each(|sentences| writeln!(output, "{sentences}"))?;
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
            let mut rows = Rows::start(output, Format::Table, self.layout.columns())?;
            for judged in &self.worst {
                self.layout.fill(judged, &mut rows);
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
