//! Judges a subject inside a fuzz target.

use std::any::type_name;
use std::cell::Cell;
use std::panic;
use std::sync::Once;

use arbitrary::Unstructured;

use super::examiner::Examiner;
use super::subject::Subject;
use crate::audit::function::Function;
use crate::audit::function::case::{Case, shortest_text};
use crate::audit::inputs::fuzzed::fuzzed_case;
use crate::audit::inputs::generator::Generator;
use crate::certify::answer::{Answer, Precision};
use crate::certify::ruling::Ruling;
use crate::{Scalar, Tolerance, Verdict};

#[cfg_attr(docsrs, doc(cfg(feature = "arbitrary")))]
impl<T: Scalar, const D: usize> Subject<'_, T, D> {
    /// Judges the function on the case that a fuzzer's bytes stand for. `inputs` is a
    /// [`World`](crate::audit::World), or a [`Generator`] whose families the fuzzer starts from and then edits.
    /// No case is outside the world or the generator's exponents.
    ///
    /// # Panics
    ///
    /// If the answer is wrong. The case is first shrunk to few digits, and the message has its certificate and
    /// a row that `segdist certify` replays. Also if the inputs are ones that [`audit`](Self::audit) refuses.
    ///
    /// If the function itself panics, its query is printed to stderr. A fuzzer aborts at a panic, so the first
    /// call adds a panic hook for that, which then calls the hook that was there.
    ///
    /// ```
    /// use segdist::audit::{Subject, World};
    /// use segdist::{Tolerance, float};
    ///
    /// let millimetre = Tolerance::default().with_max_abs(0.001)?;
    /// Subject::<f32, 2>::distance(float::distance).fuzz(b"any bytes", World::new(1000.0)?, millimetre);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8], inputs: impl Into<Generator>, tolerance: Tolerance) {
        let generator = inputs.into();
        if let Err(error) = generator.validate::<T>() {
            panic!("{error}");
        }
        let case = fuzzed_case::<T, D>(&generator, self.function, &mut Unstructured::new(bytes));
        let Some(case) = case.ok().filter(|case| generator.admits(case)) else { return };
        let ask = |_, cases: &[Case<T, D>]| cases.iter().flat_map(|case| self.ask_aloud(case)).collect();
        let examiner = Examiner { ask: &ask, precision: self.precision, tolerance, generator: &generator };
        let Some(answers) = examiner.ask_again(&[case]) else { return };
        let ruling = examiner.judge(&case, answers[0]);
        if ruling.verdict() == Verdict::Wrong
            && let Some(cause) = ruling.cause()
        {
            let mut simplest = (case, ruling);
            examiner.shrink(&[(case, cause)], &mut |_, case, ruling| simplest = (*case, ruling));
            let (case, ruling) = simplest;
            panic!("{ruling}\n{}", replay(&case, &ruling, tolerance));
        }
    }

    fn ask_aloud(&self, &case: &Case<T, D>) -> Vec<Answer> {
        let _asking = Asking::about(Box::new(move || {
            let [header, row] =
                [case.function.query_columns(D), case.texts(shortest_text)].map(|cells| cells.join(","));
            format!("The function panicked on this {} query:\n{header}\n{row}", type_name::<T>())
        }));
        (self.ask)(None, &[case])
    }
}

type Description = Box<dyn Fn() -> String>;

thread_local! {
    static QUERY: Cell<Option<Description>> = const { Cell::new(None) };
}

/// While it lives, a panic on this thread prints a query.
struct Asking;

impl Asking {
    fn about(query: Description) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if let Ok(Some(query)) = QUERY.try_with(Cell::take) {
                    eprintln!("{}", query());
                }
                earlier(info);
            }));
        });
        QUERY.set(Some(query));
        Self
    }
}

impl Drop for Asking {
    fn drop(&mut self) {
        QUERY.take();
    }
}

/// A command and a query file. Unless all is `f32`, floats are written as the `f64` that equals them.
fn replay<T: Scalar, const D: usize>(case: &Case<T, D>, ruling: &Ruling, tolerance: Tolerance) -> String {
    let (scalar, precision) = match (T::DIGITS, ruling.precision) {
        _ if T::INTEGER => ("i64", Precision::Double),
        (24, Precision::Single) => ("f32", Precision::Single),
        _ => ("f64", Precision::Double),
    };
    let function = case.function;
    let mut flags = format!("--type {scalar}");
    flags.extend((function != Function::Distance).then(|| format!(" --function {function}")));
    flags.extend(tolerance.ulps.map(|ulps| format!(" --max-ulps {ulps}")));
    flags.extend(tolerance.relative.map(|share| format!(" --max-rel {share:?}")));
    flags.extend(tolerance.absolute.map(|error| format!(" --max-abs {error:?}")));

    let is_widened = !T::INTEGER && precision == Precision::Double;
    let numbers = case.texts(if is_widened { |x| shortest_text(x.as_f64()) } else { shortest_text });
    let row = [numbers, ruling.claim.texts(precision, D)].concat();
    let header = [function.query_columns(D), function.answer_columns("claimed", D)].concat();
    format!("Replay this with `segdist certify {flags} -`:\n{}\n{}", header.join(","), row.join(","))
}
