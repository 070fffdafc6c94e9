//! Finds what the wrong answers share.

use super::kind::{Kind, LENGTH_LIMITS, Outcome};
use super::profile::Profile;
use super::traits::Trait;
use crate::sorting::sort_by_key;

/// A pattern holds of at most this share of the cases, and its second trait of this share of the first's.
const WIDEST: f64 = 0.9;
/// The bits of evidence that they need. Wrong answers that fell at random would fit a given pattern so well in one
/// campaign of 2⁷. A second trait is picked from more candidates, so it needs more.
const EVIDENCE: [f64; 2] = [7.0, 12.0];
/// Several patterns take the place of one, or of none, if they hold of at most this share of its cases.
const WORTH_SPLITTING: f64 = 0.6;
const MOST_PATTERNS: usize = 3;
/// In the counts by trait, far is beyond 2¹⁰.
const USUAL_FAR: i16 = 10;

/// One or two traits, and the cases that they hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(crate) condition: Condition,
    cases: u64,
    wrong: u64,
}

impl Pattern {
    /// The traits, all of which hold of each of its cases.
    pub fn traits(&self) -> impl Iterator<Item = Trait> + use<> {
        let bits = self.condition.traits;
        Trait::VARIANTS.into_iter().filter(move |own| bits & own.bit() != 0)
    }

    /// With [`Trait::Short`], the length that a segment is below.
    pub fn below(&self) -> Option<f64> {
        self.condition.length.map(|limit| LENGTH_LIMITS[usize::from(limit)])
    }

    /// With [`Trait::Far`], the distance from the origin that a coordinate is beyond.
    pub fn beyond(&self) -> Option<f64> {
        self.condition.size.map(|size| libm::scalbn(1.0, size.into()))
    }

    /// The number of its cases.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// How many of those are wrong.
    pub fn wrong(&self) -> u64 {
        self.wrong
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    traits: u32,
    length: Option<u8>,
    size: Option<i16>,
}

impl Condition {
    fn of(own: Trait, length: u8, size: i16) -> Self {
        Self {
            traits: own.bit(),
            length: (own == Trait::Short).then_some(length),
            size: (own == Trait::Far).then_some(size),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            traits: self.traits | other.traits,
            length: self.length.or(other.length),
            size: self.size.or(other.size),
        }
    }

    pub fn holds(self, kind: &Kind) -> bool {
        self.traits & !(kind.traits | Trait::Short.bit() | Trait::Far.bit()) == 0
            && self.length.is_none_or(|limit| kind.length <= limit)
            && self.size.is_none_or(|size| kind.size > size)
    }
}

/// A fresh case is a row of no cases. A pattern must hold of it, but gets no evidence from it.
type Row = (Kind, u64);

fn total(rows: &[Row], test: impl Fn(&Kind) -> bool) -> u64 {
    rows.iter().filter(|(kind, _)| test(kind)).map(|(_, count)| count).sum()
}

/// The condition that holds of every fault and of the fewest cases, with their number.
fn narrowest(rows: &[Row], is_fault: &dyn Fn(&Kind) -> bool) -> Option<(Condition, u64)> {
    let faults: Vec<Row> = rows.iter().copied().filter(|(kind, _)| is_fault(kind)).collect();
    let length = faults.iter().map(|(kind, _)| kind.length).max()?;
    let size = faults.iter().map(|(kind, _)| kind.size_below()).min()?;
    let singles: Vec<Condition> = (Trait::VARIANTS.into_iter())
        .filter(|&own| own != Trait::Short || usize::from(length) < LENGTH_LIMITS.len())
        .filter(|&own| own != Trait::Far || size.is_some())
        .map(|own| Condition::of(own, length, size.unwrap_or(0)))
        .filter(|single| faults.iter().all(|(kind, _)| single.holds(kind)))
        .collect();
    let counted = |condition: Condition| (condition, total(rows, |kind| condition.holds(kind)));
    let mut singles: Vec<(Condition, u64)> = singles.into_iter().map(counted).collect();
    // Of pairs that hold of the same cases, that of the narrower traits then comes first.
    sort_by_key(&mut singles, |&(_, cases)| cases);
    let single = *singles.first()?;
    let pairs = singles
        .iter()
        .enumerate()
        .flat_map(|(i, first)| singles[..i].iter().map(|second| first.0.and(second.0)));
    let pair = pairs.map(counted).min_by_key(|&(_, cases)| cases);

    let wrong = total(&faults, |_| true) as f64;
    let narrows = |cases: u64, among: u64, evidence: f64| {
        // The chance that so many cases, drawn from the wider set, all lie in the narrower.
        let bits = wrong * libm::log2((among as f64 - wrong / 2.0) / (cases as f64 - wrong / 2.0));
        cases as f64 <= WIDEST * among as f64 && bits >= evidence
    };
    let pair = pair.filter(|&(_, cases)| narrows(cases, single.1, EVIDENCE[1]));
    pair.or(Some(single).filter(|&(_, cases)| narrows(cases, total(rows, |_| true), EVIDENCE[0])))
}

/// At most so many conditions that hold of all the faults of a formula between them, and of few cases.
fn cover(rows: &[Row], most: usize) -> Option<(Vec<Condition>, u64)> {
    let whole = narrowest(rows, &Kind::is_of_formula).map(|(condition, cases)| (vec![condition], cases));
    let split_off = |part: Condition| {
        let (first, cases) = narrowest(rows, &|kind| kind.is_of_formula() && part.holds(kind))?;
        let rest: Vec<Row> = rows.iter().copied().filter(|(kind, _)| !first.holds(kind)).collect();
        // Parts that share a trait are more likely one fault than two.
        let is_unlike = |others: &[Condition]| others.iter().all(|other| other.traits & first.traits == 0);
        let (others, more) = cover(&rest, most - 1).filter(|(others, _)| is_unlike(others))?;
        Some(([vec![first], others].concat(), cases + more))
    };
    let short = (0..LENGTH_LIMITS.len() as u8).map(|length| Condition::of(Trait::Short, length, 0));
    let parts = Trait::VARIANTS.into_iter().filter(|own| !matches!(own, Trait::Short | Trait::Far));
    let parts = parts.map(|own| Condition::of(own, 0, 0)).chain(short).filter(|_| most > 1);
    let limit = WORTH_SPLITTING * whole.as_ref().map_or(total(rows, |_| true), |&(_, cases)| cases) as f64;
    // Another pattern must pay for itself, or chance would add some.
    let cost =
        |(conditions, cases): &(Vec<Condition>, u64)| *cases as f64 / WIDEST.powi(conditions.len() as i32);
    let splits = parts.filter_map(split_off).filter(|&(_, cases)| cases as f64 <= limit);
    splits.min_by(|x, y| cost(x).total_cmp(&cost(y))).or(whole)
}

impl Profile {
    fn counted(&self, condition: Condition) -> Pattern {
        let wrong = self.total(|kind| kind.is_wrong() && condition.holds(kind));
        Pattern { condition, cases: self.total(|kind| condition.holds(kind)), wrong }
    }

    pub fn by_trait(&self) -> Vec<Pattern> {
        let traits = Trait::VARIANTS.into_iter().filter(|own| own.applies_to(self.function));
        traits.map(|own| self.counted(Condition::of(own, LENGTH_LIMITS.len() as u8 - 1, USUAL_FAR))).collect()
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.counts.iter().map(|(&kind, &count)| (kind, count)).chain(self.fresh().map(|&kind| (kind, 0)))
    }

    /// What every wrong answer shares.
    pub fn pattern(&self) -> Option<Pattern> {
        let rows: Vec<Row> = self.rows().collect();
        narrowest(&rows, &Kind::is_wrong).map(|(condition, _)| self.counted(condition))
    }

    /// The rows without regard to distance. Some faults count as the formula's, and all else as right.
    fn rows_anywhere(&self, is_fault: &dyn Fn(&Kind) -> bool) -> Vec<Row> {
        let mut anywhere = Self::new(self.function);
        for (kind, count) in self.rows() {
            let outcome = if is_fault(&kind) { Outcome::Formula } else { Outcome::Right };
            *anywhere.counts.entry(Kind { size: 0, symptoms: 0, outcome, ..kind }).or_default() += count;
        }
        anywhere.counts.into_iter().collect()
    }

    /// What some faults share, other than their distance from the origin.
    pub(crate) fn pattern_of(&self, is_fault: &dyn Fn(&Kind) -> bool) -> Option<Pattern> {
        narrowest(&self.rows_anywhere(is_fault), &Kind::is_wrong)
            .map(|(condition, _)| self.counted(condition))
    }

    /// A pattern for each fault that no float hazard explains, the commonest first. None is about distance.
    pub(crate) fn formula_patterns(&self) -> Vec<Pattern> {
        let rows = self.rows_anywhere(&Kind::is_of_formula);
        let conditions = cover(&rows, MOST_PATTERNS).into_iter().flat_map(|(conditions, _)| conditions);
        let mut patterns: Vec<Pattern> = conditions.map(|condition| self.counted(condition)).collect();
        sort_by_key(&mut patterns, |pattern| std::cmp::Reverse(pattern.wrong));
        patterns
    }
}
