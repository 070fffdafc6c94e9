//! Counts cases by what they are like and how they came out. Patterns are found from these counts alone, so
//! shards merge exactly.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::symptom::plain_symptoms;
use crate::audit::function::Function;
use crate::audit::function::case::Case;
use crate::audit::inputs::world::exponent_above;
use crate::certify::ruling::Ruling;
use crate::{Cause, Scalar, Verdict};

/// The lengths that a short segment is said to be below.
pub(crate) const LENGTH_LIMITS: [f64; 16] =
    [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0];
/// Sizes are told apart by octave up to this power of two, and then by so many octaves.
const FINE_SIZES: i16 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    /// Their bits.
    pub traits: u32,
    /// How many of the [`LENGTH_LIMITS`] its shortest segment reaches.
    pub length: u8,
    /// No coordinate is beyond this power of two.
    pub size: i16,
    pub outcome: Outcome,
    /// Their bits, if it is wrong.
    pub symptoms: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Outcome {
    Right,
    /// It is correctly rounded, and yet misses the absolute limit.
    Coarse,
    /// It is wrong, by no more than a float hazard can explain.
    Numeric,
    Formula,
}

/// Every case is looked up, and the standard hash would take a tenth of an audit's time.
#[derive(Default)]
pub(crate) struct KindHasher(u64);

impl Hasher for KindHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Kind {
    pub fn is_wrong(&self) -> bool {
        self.outcome >= Outcome::Numeric
    }

    /// The power of two that its largest coordinate is beyond, unless all are small.
    pub fn size_below(&self) -> Option<i16> {
        Some(self.size - if self.size > FINE_SIZES { FINE_SIZES } else { 1 }).filter(|&size| size >= 0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Profile {
    pub(crate) function: Function,
    pub(crate) counts: HashMap<Kind, u64, BuildHasherDefault<KindHasher>>,
}

impl Profile {
    pub fn new(function: Function) -> Self {
        Self { function, counts: HashMap::default() }
    }

    pub fn record<T: Scalar, const D: usize>(
        &mut self,
        case: &Case<T, D>,
        ruling: &Ruling,
        verdict: Verdict,
        cause: Option<Cause>,
    ) {
        let is_formula =
            verdict == Verdict::Wrong && matches!(cause, Some(Cause::Unexplained | Cause::EpsilonGuard));
        let mistaken = is_formula.then(|| case.mistaken_questions(ruling));
        self.count(
            case.traits(ruling.truth),
            [case.shortest_length(), case.largest()],
            ruling,
            verdict,
            mistaken,
        );
    }

    /// `mistaken` is present if the formula is at fault.
    fn count(
        &mut self,
        traits: u32,
        [length, largest]: [f64; 2],
        ruling: &Ruling,
        verdict: Verdict,
        mistaken: Option<u16>,
    ) {
        let is_coarse = |limit: f64| ruling.error_above(limit.next_up()).is_some();
        let (outcome, symptoms) = match (verdict, mistaken) {
            (_, Some(questions)) => (Outcome::Formula, plain_symptoms(ruling.claim) | questions),
            (Verdict::Wrong, _) => (Outcome::Numeric, plain_symptoms(ruling.claim)),
            (Verdict::Correct, _) if ruling.tolerance.only_absolute().is_some_and(is_coarse) => {
                (Outcome::Coarse, 0)
            }
            _ => (Outcome::Right, 0),
        };
        let size = exponent_above(largest.max(1.0)) as i16;
        let kind = Kind {
            traits,
            length: LENGTH_LIMITS.iter().filter(|&&limit| limit <= length).count() as u8,
            size: if size > FINE_SIZES { (size + FINE_SIZES - 1) / FINE_SIZES * FINE_SIZES } else { size },
            outcome,
            symptoms,
        };
        *self.counts.entry(kind).or_default() += 1;
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.counts.into_iter().for_each(|(kind, count)| *self.counts.entry(kind).or_default() += count);
    }

    pub(crate) fn total(&self, test: impl Fn(&Kind) -> bool) -> u64 {
        self.counts.iter().filter(|(kind, _)| test(kind)).map(|(_, count)| count).sum()
    }
}
