//! Judges a subject inside a fuzz target.

use arbitrary::Unstructured;

use super::subject::Subject;
use crate::audit::function::Function;
use crate::audit::function::case::{Case, shortest_text};
use crate::audit::inputs::fuzzed::fuzzed_case;
use crate::audit::inputs::generator::Generator;
use crate::certify::answer::Precision;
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
    /// If the answer is wrong, with its certificate and a row that `segdist certify` replays. Also if
    /// the inputs are ones that [`audit`](Self::audit) refuses.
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
        for answer in (self.ask)(None, &[case]) {
            let ruling = case.judge(answer, self.precision, tolerance);
            assert!(ruling.verdict() != Verdict::Wrong, "{ruling}\n{}", replay(&case, &ruling, tolerance));
        }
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
