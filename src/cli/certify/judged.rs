//! A judged row, and its columns.

use crate::audit::function::{Function, Returns};
use crate::certify::answer::{Answer, NO_HIT};
use crate::certify::ruling::Ruling;
use crate::cli::rows::Rows;
use crate::{Cause, Verdict};

pub struct Judged {
    row: u64,
    pub ruling: Ruling,
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    /// The row's largest coordinate.
    pub size: f64,
}

impl Judged {
    pub fn new(row: u64, ruling: Ruling, size: f64) -> Self {
        Self { row, verdict: ruling.verdict(), cause: ruling.cause(), ruling, size }
    }

    /// Greater is worse.
    pub fn severity(&self) -> (Verdict, u64) {
        (self.verdict, self.ruling.ulps().unwrap_or(u64::MAX))
    }
}

#[derive(Clone, Copy, Default)]
pub struct RowLayout {
    pub function: Function,
    pub dimensions: usize,
    pub is_single: bool,
}

impl RowLayout {
    /// Whether the correct answer is something other than the distance.
    fn has_expected(self) -> bool {
        self.function.returns() != Returns::Distance
    }

    pub fn columns(self) -> Vec<String> {
        let mut columns = vec!["row".into()];
        columns.extend(self.function.answer_columns("claimed", self.dimensions));
        if self.has_expected() {
            columns.extend(self.function.answer_columns("expected", self.dimensions));
        }
        columns.extend(["distance", "ulps", "error_bound", "verdict", "cause"].map(String::from));
        columns
    }

    pub fn fill(self, judged: &Judged, rows: &mut Rows) {
        let ruling = &judged.ruling;
        self.answer(ruling.claim, rows.plain(judged.row));
        if self.has_expected() {
            self.answer(ruling.expected, rows);
        }
        self.number(ruling.distance(), rows);
        rows.word(ruling.ulps()).float(ruling.error_bound()).word(Some(judged.verdict)).word(judged.cause);
    }

    fn answer(self, answer: Answer, rows: &mut Rows) {
        match answer {
            Answer::Number(value) => self.number(value, rows),
            Answer::Point(point) => point[..self.dimensions].iter().for_each(|&x| self.number(x, rows)),
            Answer::Pair(points) => {
                points.into_iter().for_each(|point| self.answer(Answer::Point(point), rows))
            }
            Answer::Flag(flag) => _ = rows.plain(flag),
            Answer::NoHit => _ = rows.word(Some(NO_HIT)),
        }
    }

    fn number(self, value: f64, rows: &mut Rows) {
        if self.is_single {
            rows.float(value as f32)
        } else {
            rows.float(value)
        };
    }
}
