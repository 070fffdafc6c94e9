//! Errors by distance from the origin.

use crate::certify::answer::Answer;
use crate::certify::ruling::Ruling;

/// A change that may mend a function. A campaign in a world tries each on the textbook algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Subtract A from every point first.
    Relative,
    /// Compute in `f64`, and round only the result.
    Double,
}

impl Remedy {
    pub(crate) const ALL: [Self; 2] = [Self::Relative, Self::Double];
}

/// How some cases came out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Results {
    pub cases: u64,
    pub wrong: u64,
    pub worst_error: f64,
}

/// No field is ever NaN.
impl Eq for Results {}

impl Results {
    /// `judge` says whether an answer is wrong, and gives its error if that is above the worst so far.
    fn record(&mut self, judge: impl FnOnce(f64) -> (bool, Option<f64>)) -> bool {
        let (is_wrong, worse_error) = judge(self.worst_error);
        self.cases += 1;
        self.wrong += u64::from(is_wrong);
        self.worst_error = worse_error.unwrap_or(self.worst_error);
        is_wrong
    }

    fn plus(self, other: Self) -> Self {
        Self {
            cases: self.cases + other.cases,
            wrong: self.wrong + other.wrong,
            worst_error: self.worst_error.max(other.worst_error),
        }
    }
}

/// The results of the cases whose largest coordinate is in one octave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Octave {
    pub(crate) up_to: f64,
    pub(crate) results: Results,
}

/// No field is ever NaN.
impl Eq for Octave {}

impl Octave {
    /// The end of the octave: a power of two, or the world's size.
    pub fn up_to(&self) -> f64 {
        self.up_to
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.results.cases
    }

    /// The number of wrong answers.
    pub fn wrong(&self) -> u64 {
        self.results.wrong
    }

    /// The greatest error bound of any answer, in world units. It is +∞ if one wasn't finite.
    pub fn worst_error(&self) -> f64 {
        self.results.worst_error
    }
}

/// What a function gave when it was asked its wrong cases again, with A subtracted from every point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moved(pub(crate) Results);

impl Moved {
    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.0.cases
    }

    /// How many answers are still wrong, for the case as it was.
    pub fn wrong(&self) -> u64 {
        self.0.wrong
    }

    /// The greatest error bound of any of the answers, in world units.
    pub fn worst_error(&self) -> f64 {
        self.0.worst_error
    }

    /// Says whether it is wrong.
    pub(crate) fn record(&mut self, ruling: &mut Ruling, claim: Answer) -> bool {
        self.0.record(|worst| ruling.try_claim(claim, worst))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0.plus(other.0))
    }
}

/// The results of one function in a [`World`](crate::audit::World), by distance from the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByDistance {
    octaves: Vec<Octave>,
    /// The tolerance, if it is only an absolute one.
    pub(crate) limit: Option<f64>,
    /// The farthest that other evidence than the octaves lets the function be called safe.
    pub(crate) ceiling: Option<f64>,
}

/// No field is ever NaN.
impl Eq for ByDistance {}

impl ByDistance {
    /// The octaves that have cases, nearest first.
    pub fn octaves(&self) -> impl Iterator<Item = Octave> {
        self.octaves.iter().copied()
    }

    /// How far from the origin every answer met the tolerance: the end of an octave. A correctly rounded answer
    /// counts too if it misses an absolute tolerance, and so do the fresh cases that an audit draws to test this.
    ///
    /// It is `None` if a wrong case stays wrong at the origin, or if the audit broke off. It is an observation,
    /// not a proof.
    pub fn safe_up_to(&self) -> Option<f64> {
        let is_safe = |octave: &Octave| {
            self.is_met(octave) && self.ceiling.is_none_or(|ceiling| octave.up_to <= ceiling)
        };
        self.octaves().take_while(is_safe).last().map(|octave| octave.up_to)
    }

    /// A correctly rounded answer is never wrong, but where floats are coarse it still misses the limit.
    pub(crate) fn is_met(&self, octave: &Octave) -> bool {
        octave.wrong() == 0 && self.is_within_limit(octave.worst_error())
    }

    pub(crate) fn is_within_limit(&self, error_bound: f64) -> bool {
        self.limit.is_none_or(|limit| error_bound <= limit.next_up())
    }

    /// The number of wrong answers at any distance.
    pub fn wrong(&self) -> u64 {
        self.octaves().map(|octave| octave.wrong()).sum()
    }

    /// The worst error at any distance.
    pub fn worst_error(&self) -> f64 {
        self.octaves().fold(0.0, |worst, octave| octave.worst_error().max(worst))
    }

    fn entry(&mut self, up_to: f64) -> &mut Results {
        let at = self.octaves.partition_point(|octave| octave.up_to < up_to);
        if self.octaves.get(at).is_none_or(|octave| octave.up_to != up_to) {
            self.octaves.insert(at, Octave { up_to, results: Results::default() });
        }
        &mut self.octaves[at].results
    }

    pub(crate) fn record(&mut self, up_to: f64, judge: impl FnOnce(f64) -> (bool, Option<f64>)) {
        self.entry(up_to).record(judge);
    }

    /// Adds the results of other cases.
    pub(crate) fn add(&mut self, other: Octave) {
        let results = self.entry(other.up_to);
        *results = results.plus(other.results);
    }
}
