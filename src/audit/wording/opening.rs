//! The sentences that a report opens with: what the wrong answers share.

use super::words::{counted, grouped, headline, limit_in_words, two_digits};
use crate::audit::function::Function;
use crate::audit::patterns::kind::{Kind, Outcome};
use crate::audit::patterns::pattern::Pattern;
use crate::audit::patterns::profile::Profile;
use crate::audit::patterns::symptom::Symptom;
use crate::audit::patterns::traits::Trait;
use crate::audit::results::tally::{Tally, WorldTally};

/// If fewer than one in so many of a pattern's cases are wrong, it misses what sets the fault off. The fault may then
/// be rare outside it too, so nothing is promised of the other cases.
const LOOSE: u64 = 200;

/// What a report concludes.
pub(crate) struct Opening {
    pub text: String,
    /// Whether some wrong answers are faults of the formula, which the distance from the origin doesn't explain.
    pub blames_the_formula: bool,
    /// Whether there are no others.
    pub blames_nothing_else: bool,
}

impl Opening {
    fn without_blame(sentences: impl IntoIterator<Item = Option<String>>) -> Self {
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Self { text, blames_the_formula: false, blames_nothing_else: false }
    }
}

impl Tally {
    pub fn opening(&self) -> Opening {
        if self.stopped {
            return Opening::without_blame([
                Some("The audit broke off, so it draws no conclusion.".into()),
                None,
            ]);
        }
        let by_distance = self.world.as_ref().and_then(headline);
        let Some(profile) = &self.profile else { return Opening::without_blame([None, by_distance]) };
        if self.formula_at_fault() {
            return profile.faults_of_the_formula(self.world.as_ref());
        }
        let is_told_by_distance = |pattern: &Pattern| by_distance.is_some() && pattern.beyond().is_some();
        let shared = match profile.pattern().filter(|pattern| !is_told_by_distance(pattern)) {
            Some(pattern) => Some(profile.sentence("Wrong only when", &pattern)),
            None => profile
                .pattern_of(&|kind| kind.outcome == Outcome::Unstable)
                .map(|pattern| profile.sentence("Wrong at any distance when", &pattern)),
        };
        Opening::without_blame([shared, by_distance])
    }
}

impl Profile {
    /// What the wrong answers share, if anything.
    #[cfg(feature = "cli")]
    pub fn opening(&self) -> Option<String> {
        match self.formula_at_fault() {
            true => Some(self.faults_of_the_formula(None).text),
            false => self.pattern().map(|pattern| self.sentence("Wrong only when", &pattern)),
        }
    }

    fn faults_of_the_formula(&self, world: Option<&WorldTally>) -> Opening {
        let mut patterns = self.formula_patterns();
        if patterns.is_empty() {
            return self.faults_without_a_pattern(world.is_some());
        }
        let fits =
            |patterns: &[Pattern], kind: &Kind| patterns.iter().any(|pattern| pattern.condition.holds(kind));
        let blames_nothing_else = self.seen().all(|kind| !kind.is_wrong() || fits(&patterns, kind));
        let is_unstable = |kind: &Kind| kind.outcome == Outcome::Unstable && !fits(&patterns, kind);
        patterns.extend(self.pattern_of(&is_unstable));

        let first = if patterns.len() == 1 && blames_nothing_else { "Wrong only when" } else { "Wrong when" };
        let leads = [first].into_iter().chain(std::iter::repeat("Also wrong when"));
        let mut sentences: Vec<String> =
            leads.zip(&patterns).map(|(lead, pattern)| self.sentence(lead, pattern)).collect();
        let is_other = |kind: &Kind| !fits(&patterns, kind);
        let is_loose = |pattern: &Pattern| {
            self.total(|kind| kind.stays() && pattern.condition.holds(kind)) < pattern.cases() / LOOSE
        };
        match (world, self.total(|kind| kind.is_wrong() && is_other(kind))) {
            (Some(_), _) if patterns.iter().any(is_loose) => {
                sentences.push("It is wrong at the origin too, so no distance is safe.".into())
            }
            (Some(world), others) => sentences.push(self.otherwise(world, &is_other, others)),
            (None, 0) => {}
            (None, others) => sentences.push(format!("Float hazards explain the other {}.", counted(others))),
        }
        Opening { text: sentences.join(" "), blames_the_formula: true, blames_nothing_else }
    }

    fn faults_without_a_pattern(&self, is_in_world: bool) -> Opening {
        let [faults, wrong, cases] =
            [self.total(Kind::is_of_formula), self.total(Kind::is_wrong), self.total(|_| true)];
        let untested = self.without_fresh_cases();
        let text = match (untested.pattern_of(&Kind::is_of_formula), self.pattern()) {
            (Some(pattern), _) => {
                self.sentence("Wrong when", &pattern)
                    + " Fresh cases show that it is wrong at other times too."
            }
            (None, Some(pattern)) if !is_in_world => self.sentence("Wrong only when", &pattern),
            _ if is_in_world && faults < wrong => {
                let [faults, wrong, cases] = [faults, wrong, cases].map(counted);
                format!(
                    "Wrong in {wrong} of {cases} cases. The formula is at fault in {faults}, which no trait sets apart{}.",
                    self.symptom(&Kind::is_of_formula)
                )
            }
            _ => {
                let [wrong, cases] = [wrong, cases].map(counted);
                format!(
                    "Wrong in {wrong} of {cases} cases, which no trait sets apart{}.",
                    self.symptom(&|_| true)
                )
            }
        };
        Opening { text, blames_the_formula: true, blames_nothing_else: !is_in_world || faults == wrong }
    }

    /// How far out the cases that fit no pattern are right. So many of them are `wrong`.
    fn otherwise(&self, world: &WorldTally, is_other: &dyn Fn(&Kind) -> bool, wrong: u64) -> String {
        let misses = || self.seen().filter(|kind| kind.outcome != Outcome::Right && is_other(kind));
        let bound = misses().map(Kind::right_up_to).fold(f64::INFINITY, f64::min);
        let limit = limit_in_words(world);
        match world.subject.octaves().take_while(|octave| octave.up_to() <= bound).last() {
            Some(safe) => format!("Otherwise within {limit} up to {}.", grouped(safe.up_to())),
            None if wrong > 0 => {
                format!("Another {} are wrong, and no distance from the origin is safe.", counted(wrong))
            }
            None if misses().any(Kind::is_wrong) => {
                "Fresh cases were also wrong at other times, even near the origin.".into()
            }
            None => format!("Otherwise no answer is wrong, but floats are too coarse to be within {limit}."),
        }
    }

    fn sentence(&self, lead: &str, pattern: &Pattern) -> String {
        let traits: Vec<String> = pattern.traits().map(|own| self.clause(own, pattern)).collect();
        let [wrong, cases] = [pattern.wrong(), pattern.cases()].map(counted);
        let symptom = self.symptom(&|kind| pattern.condition.holds(kind));
        let is_missed_deep_hit = |kind: &Kind| {
            kind.traits & Trait::DeepHit.bit() != 0
                && kind.symptoms & (Symptom::False.bit() | Symptom::NoHit.bit()) != 0
        };
        let mut faults =
            self.seen().filter(|kind| kind.is_of_formula() && pattern.condition.holds(kind)).peekable();
        let meaning = if faults.peek().is_some() && faults.all(is_missed_deep_hit) {
            ", so deep hits are missed"
        } else {
            ""
        };
        format!("{lead} {}: {wrong} of {cases} such cases{symptom}{meaning}.", traits.join(", and "))
    }

    /// What most of some wrong answers look like, as the end of a sentence.
    fn symptom(&self, is_among: &dyn Fn(&Kind) -> bool) -> String {
        let having = |bits: u16| {
            self.total(|kind| kind.is_wrong() && is_among(kind) && kind.symptoms & bits == bits) as f64
        };
        let shares = Symptom::VARIANTS.map(|symptom| (symptom, having(symptom.bit()) / having(0)));
        let found =
            [0.9, 0.5].into_iter().find_map(|least| shares.into_iter().find(|&(_, share)| share > least));
        found.map_or(String::new(), |(symptom, share)| {
            let is_always = share == 1.0
                && self.fresh().all(|kind| !is_among(kind) || kind.symptoms & symptom.bit() != 0);
            format!(", {} {symptom}", if is_always { "always" } else { "mostly" })
        })
    }

    fn clause(&self, own: Trait, pattern: &Pattern) -> String {
        let is_pair = self.function.has_two_segments();
        let (segment, both) = match self.function {
            Function::Cast => ("the segment or the move", "the segment and the move"),
            _ => (if is_pair { "a segment" } else { "the segment" }, "the segments"),
        };
        match own {
            Trait::ZeroLength if self.function == Function::Cast => "A = B or P = Q".into(),
            Trait::ZeroLength if is_pair => "A = B or C = D".into(),
            Trait::ZeroLength => "A = B".into(),
            Trait::Short => {
                format!("{segment} is shorter than {}", two_digits(pattern.below().unwrap_or(0.0)))
            }
            Trait::Far => format!("a coordinate is beyond {}", grouped(pattern.beyond().unwrap_or(0.0))),
            Trait::Vertical => format!("{segment} is vertical, with one x at both ends"),
            Trait::Horizontal => format!("{segment} is horizontal, with one y at both ends"),
            Trait::OutOfPlane => "the points differ in z".into(),
            Trait::BeforeStart => "P is before the start, A".into(),
            Trait::PastEnd => "P is past the end, B".into(),
            Trait::BeyondEnds => "P is beyond either end".into(),
            Trait::BetweenEnds => "P projects between the ends".into(),
            Trait::AtEnd => "P is A or B".into(),
            Trait::OnSegment => "P is on the segment".into(),
            Trait::OnLine => "P, A and B are in line".into(),
            Trait::NearLine => "P is on or near the line".into(),
            Trait::Crossing => format!("{both} cross"),
            Trait::Touching => "an end is on the other segment".into(),
            Trait::Parallel => format!("{both} are parallel or nearly so"),
            Trait::Collinear => format!("{both} are collinear or nearly so"),
            Trait::DeepHit => "the radius is over twice the distance".into(),
            Trait::FarMiss => "the distance is over twice the radius".into(),
            Trait::Enclosed => "the whole segment is within the radius".into(),
            Trait::HitsEnd => "the disc first touches an end".into(),
            Trait::HitsSide => "the disc first touches between the ends".into(),
            Trait::PassesThrough => "the disc hits, and would be clear or nearly clear again at Q".into(),
            Trait::Misses => "there is no hit".into(),
        }
    }
}
