//! Asks a subject about cases, and judges its answers.

use crate::audit::function::case::Case;
use crate::audit::inputs::generator::Generator;
use crate::certify::answer::{Answer, Precision};
use crate::certify::ruling::Ruling;
use crate::{Scalar, Tolerance};

/// Answers a batch, given the number of its first case unless the cases were made from wrong ones.
pub(crate) type Ask<'a, T, const D: usize> = dyn Fn(Option<u64>, &[Case<T, D>]) -> Vec<Answer> + Sync + 'a;

pub(crate) struct Examiner<'a, T, const D: usize> {
    pub ask: &'a Ask<'a, T, D>,
    pub precision: Precision,
    pub tolerance: Tolerance,
    /// A case that is made from a wrong one must keep to it.
    pub generator: &'a Generator,
}

impl<T: Scalar, const D: usize> Examiner<'_, T, D> {
    #[inline(never)]
    pub fn judge(&self, case: &Case<T, D>, answer: Answer) -> Ruling {
        case.judge(answer, self.precision, self.tolerance)
    }

    /// The answers to cases that were made from wrong ones, unless the subject has stopped.
    pub fn ask_again(&self, cases: &[Case<T, D>]) -> Option<Vec<Answer>> {
        let answers = if cases.is_empty() { Vec::new() } else { (self.ask)(None, cases) };
        (answers.len() == cases.len()).then_some(answers)
    }

    /// Whether a case may be asked in place of another.
    #[inline(never)]
    pub fn admits(&self, case: &Case<T, D>, original: &Case<T, D>) -> bool {
        // A subject that was never given a zero-length segment may well crash on one.
        let collapsed = |case: &Case<T, D>| case.segments().filter(|segment| segment.a == segment.b).count();
        collapsed(case) <= collapsed(original) && self.generator.admits(case)
    }
}
