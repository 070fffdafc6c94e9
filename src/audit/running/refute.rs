//! Tries to refute what a report would say, with fresh cases.
//!
//! A report says that answers are wrong "only when" a segment is short or has some other trait, and right "up to"
//! some distance from the origin. So each lead is varied in its shape and its place. The search goes on from the
//! longest variant that is still wrong, or from the nearest if distance is what matters.

use super::examiner::Examiner;
use crate::audit::function::case::Case;
use crate::audit::inputs::random::Random;
use crate::audit::inputs::special::SHORT_EXPONENTS;
use crate::audit::inputs::variants::{nearer, reshaped};
use crate::audit::patterns::kind::Outcome;
use crate::audit::patterns::lead::Lead;
use crate::scalar::pow2;
use crate::{Scalar, Verdict};

const MOST_ROUNDS: usize = 32;
/// A search ends after so many rounds that brought it no further. One for longer segments gets more, since few
/// variants at that edge stay wrong.
const IDLE_ROUNDS: usize = 4;
const IDLE_ROUNDS_WHILE_SHORT: usize = 12;
/// The variants in a round. A change of shape has more ways to go than a change of place.
const SHAPES: usize = 32;
const PLACES: usize = 8;
/// A round is idle unless it gains this share.
const LEAST_GAIN: f64 = 1.02;

struct Search<T, const D: usize> {
    best: Case<T, D>,
    random: Random,
    idle_rounds: usize,
}

impl<T: Scalar, const D: usize> Examiner<'_, T, D> {
    /// Fills in what each lead finds. `case` gives the case with a number. It returns false if the subject stopped.
    pub fn follow(&self, leads: &mut [Lead], seed: u64, case: &dyn Fn(u64) -> Case<T, D>) -> bool {
        let mut searches = Vec::new();
        for lead in leads.iter() {
            let is_at_origin = self.generator.world.is_some() && lead.kind.stays();
            let best = if is_at_origin { case(lead.case).relative_to_a() } else { case(lead.case) };
            // The campaign's own cases have the streams of the seed itself.
            searches.push(Search { best, random: Random::new(!seed, lead.case), idle_rounds: 0 });
        }
        for _ in 0..MOST_ROUNDS {
            let (mut variants, mut owners) = (Vec::new(), Vec::new());
            for (i, search) in searches.iter_mut().enumerate() {
                let is_short = leads[i].kind.stays()
                    && (f64::MIN_POSITIVE..1.0).contains(&search.best.shortest_length());
                if search.idle_rounds < if is_short { IDLE_ROUNDS_WHILE_SHORT } else { IDLE_ROUNDS } {
                    self.draw(search, leads[i].kind.outcome, &mut variants);
                    owners.resize(variants.len(), i);
                }
            }
            let Some(answers) = self.ask_again(&variants) else { return false };
            for (at, &i) in owners.iter().enumerate() {
                let (lead, search, variant) = (&mut leads[i], &mut searches[i], &variants[at]);
                lead.tried += 1;
                let ruling = self.judge(variant, answers[at]);
                if ruling.verdict() != Verdict::Wrong {
                    continue;
                }
                let outcome = match self.generator.world {
                    Some(_) if !lead.kind.stays() => Outcome::Numeric,
                    Some(_) => Outcome::of_cause(ruling.cause(), Outcome::Unstable),
                    None => Outcome::of_cause(ruling.cause(), Outcome::Numeric),
                };
                lead.note_wrong(variant.kind(&ruling, outcome));
                let [before, after] = [progress(&search.best, outcome), progress(variant, outcome)];
                if outcome == lead.kind.outcome && after >= before {
                    search.best = *variant;
                    if after > LEAST_GAIN * before {
                        search.idle_rounds = 0;
                    }
                }
            }
        }
        true
    }

    fn draw(&self, search: &mut Search<T, D>, outcome: Outcome, variants: &mut Vec<Case<T, D>>) {
        search.idle_rounds += 1;
        let shortest = search.best.shortest_length().min(pow2(SHORT_EXPONENTS[0]));
        let count = if outcome == Outcome::Numeric { PLACES } else { SHAPES };
        let vary = if outcome == Outcome::Numeric { nearer } else { reshaped };
        for _ in 0..count {
            let variant = vary(&search.best, &mut search.random);
            if self.admits(&variant, &search.best) && variant.shortest_length() >= shortest {
                variants.push(variant);
            }
        }
    }
}

/// Greater is better. No pattern speaks of lengths above 1, or of coordinates below it.
fn progress<T: Scalar, const D: usize>(case: &Case<T, D>, outcome: Outcome) -> f64 {
    match outcome {
        Outcome::Numeric => 1.0 / case.largest().max(1.0),
        _ => case.shortest_length().min(1.0),
    }
}
