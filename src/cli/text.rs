//! Writes numbers, and keeps users' text as text in CSV.

use std::fmt::{self, Display};

use crate::audit::function::{Function, Returns};
use crate::text::{Spelling, for_terminal};
use crate::{Error, Float};

/// Quotes a cell if it needs it, and keeps a spreadsheet from taking it for a formula.
pub fn for_csv(text: &str) -> String {
    let text = for_terminal(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { format!("'{text}") } else { text };
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A float in shortest round-trip form.
#[derive(Clone, Copy)]
pub struct Shortest<F>(pub F);

impl<F: Float> Display for Shortest<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wide: f64 = self.0.into();
        let mut buffer = ryu::Buffer::new();
        f.pad(if size_of::<F>() == 4 { buffer.format(wide as f32) } else { buffer.format(wide) })
    }
}

/// An error in words, with the flag that may mend it.
pub fn describe(error: &anyhow::Error) -> String {
    match error.downcast_ref().and_then(Error::hint) {
        Some(hint) => format!("{error:#}; {}", Spelling::Flag.advice(hint)),
        None => format!("{error:#}"),
    }
}

/// Advice for when many of the wrong answers are near the square or the root of the right one.
pub fn lookalike_advice(function: Function, lookalikes: u64, wrong: u64) -> Option<&'static str> {
    let advice = match function.returns() {
        _ if function == Function::Distance => {
            "the answers look like squared distances; if they are, pass --function squared"
        }
        Returns::Square => {
            "the answers look like distances, not squares; if they are, pass --function distance"
        }
        _ => "the answers look like squared distances; take their root",
    };
    (lookalikes > 0 && lookalikes >= wrong.div_ceil(4)).then_some(advice)
}
