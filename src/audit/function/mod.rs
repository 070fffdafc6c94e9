//! What an audited function takes and returns. Everything else asks its signature.

pub mod case;
pub mod textbook;

use std::fmt;

use crate::array::{Mapped, from_fn};
use crate::certify::answer::Answer;
use crate::certify::ruling::Ruling;
use crate::{
    Error, Float, Scalar, Segment, certify, certify_closest, certify_closest_pair, certify_intersects,
    certify_segments, certify_squared, certify_within,
};

/// P, A, B and the far end of a second segment that starts at P. Without one, that is P again.
pub(crate) type CasePoints<T, const D: usize> = [[T; D]; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "read", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub(crate) enum Function {
    /// From P A B, one number
    #[default]
    Distance,
    /// From P A B, the square of the distance
    Squared,
    /// From P A B, the coordinates of the closest point
    Closest,
    /// From P A B r, true if the distance is at most r, else false
    Within,
    /// From A B C D, the distance between the segments
    Segments,
    /// From A B C D, the coordinates of a point on each that are as near as any
    ClosestPair,
    /// From A B C D, true if the segments have a point in common, else false
    Intersects,
    /// From P Q A B r, the t at which a disc that moves from P to Q first hits AB, or none
    Cast,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Returns {
    Distance,
    Square,
    Point,
    Pair,
    Flag,
    /// A time, or no hit.
    Time,
}

impl Returns {
    /// What sets the columns of each of its points apart.
    pub fn points(self) -> &'static [&'static str] {
        match self {
            Self::Point => &[""],
            Self::Pair => &["first_", "second_"],
            _ => &[],
        }
    }

    /// An answer that is no flag, from its numbers in the order of a file.
    #[cfg(feature = "read")]
    pub fn answer(self, numbers: &[f64]) -> Answer {
        let point = |numbers: &[f64]| from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0));
        match self {
            Self::Point => Answer::Point(point(numbers)),
            Self::Pair => Answer::Pair(<[_; 2]>::from(numbers.split_at(numbers.len() / 2)).mapped(point)),
            _ => Answer::Number(numbers[0]),
        }
    }
}

struct Signature {
    name: &'static str,
    /// In the order of a file.
    points: &'static [&'static str],
    has_radius: bool,
    returns: Returns,
}

impl Function {
    #[inline]
    fn signature(self) -> Signature {
        const POINT_AND_SEGMENT: &[&str] = &["p", "a", "b"];
        const TWO_SEGMENTS: &[&str] = &["a", "b", "c", "d"];
        let (name, points, has_radius, returns) = match self {
            Self::Distance => ("distance", POINT_AND_SEGMENT, false, Returns::Distance),
            Self::Squared => ("squared", POINT_AND_SEGMENT, false, Returns::Square),
            Self::Closest => ("closest", POINT_AND_SEGMENT, false, Returns::Point),
            Self::Within => ("within", POINT_AND_SEGMENT, true, Returns::Flag),
            Self::Segments => ("segments", TWO_SEGMENTS, false, Returns::Distance),
            Self::ClosestPair => ("closest-pair", TWO_SEGMENTS, false, Returns::Pair),
            Self::Intersects => ("intersects", TWO_SEGMENTS, false, Returns::Flag),
            Self::Cast => ("cast", &["p", "q", "a", "b"][..], true, Returns::Time),
        };
        Signature { name, points, has_radius, returns }
    }

    /// Refuses a scalar that it doesn't take.
    pub fn validate<T: Scalar>(self) -> Result<(), Error> {
        match self == Self::Cast && T::INTEGER {
            true => Err(Error::invalid("a cast takes f32 or f64, and no integer type")),
            false => Ok(()),
        }
    }

    /// The points that it takes, in the order of a file. Any fourth is unused if it takes three.
    pub fn in_a_row<X>(self, [p, a, b, far_end]: [X; 4]) -> [X; 4] {
        match self {
            Self::Cast => [p, far_end, a, b],
            _ if self.has_two_segments() => [a, b, p, far_end],
            _ => [p, a, b, far_end],
        }
    }

    /// Judges an answer that was computed in `F`. For a cast, that is the scalar, and the disc starts clear.
    #[inline]
    pub fn judge<T: Scalar, F: Float, const D: usize>(
        self,
        [p, a, b, far_end]: CasePoints<T, D>,
        radius: impl Scalar,
        answer: Answer,
    ) -> Result<Ruling, Error> {
        let [segment, second] = [Segment { a, b }, Segment { a: p, b: far_end }];
        let claim = answer.components().mapped(F::of_f64);
        Ok(match self {
            Self::Distance => certify(p, segment, claim[0])?.ruling(),
            Self::Squared => certify_squared(p, segment, claim[0])?.ruling,
            Self::Closest => certify_closest(p, segment, from_fn(|i| claim[i]))?.ruling,
            Self::Within => certify_within(p, segment, radius, true)?.ruling.with_claim(answer),
            Self::Segments => certify_segments(segment, second, claim[0])?.ruling(),
            Self::Intersects => certify_intersects(segment, second, true)?.ruling.with_claim(answer),
            Self::ClosestPair => {
                let points = answer.points().mapped(|point| from_fn(|i| F::of_f64(point[i])));
                certify_closest_pair(segment, second, points)?.ruling
            }
            Self::Cast => {
                let narrowed = |Segment { a, b }: Segment<T, D>| Segment {
                    a: a.mapped(T::cast_to),
                    b: b.mapped(T::cast_to),
                };
                Ruling::cast::<F, D>([segment, second].mapped(narrowed), radius.cast_to(), answer)
            }
        })
    }

    /// Whether a claim is near the square of a distance, or the root of a square. It only decides
    /// whether to give a hint.
    pub fn is_lookalike(self, ruling: &Ruling) -> bool {
        let (Answer::Number(claim), Answer::Number(expected)) = (ruling.claim, ruling.expected) else {
            return false;
        };
        let other = if self.returns() == Returns::Square { expected.sqrt() } else { expected * expected };
        let is_near = |value: f64| (claim - value).abs() < 0.01 * value;
        self != Self::Cast && is_near(other) && !is_near(expected)
    }

    pub fn point_names(self) -> &'static [&'static str] {
        self.signature().points
    }

    #[inline]
    pub fn has_two_segments(self) -> bool {
        self.point_names().len() == 4
    }

    #[inline]
    pub fn has_radius(self) -> bool {
        self.signature().has_radius
    }

    pub fn returns(self) -> Returns {
        self.signature().returns
    }

    /// The columns of a query file, up to the claim.
    #[cfg(any(feature = "arbitrary", feature = "read"))]
    pub fn query_columns(self, dimensions: usize) -> Vec<String> {
        let points = self.point_names().iter();
        let coordinates = points
            .flat_map(|point| ["x", "y", "z"][..dimensions].iter().map(move |axis| format!("{point}{axis}")));
        coordinates.chain(self.has_radius().then(|| "radius".into())).collect()
    }

    /// The first line of a file of counterexamples.
    #[cfg(feature = "read")]
    pub fn saved_header(self, dimensions: usize) -> String {
        [self.query_columns(dimensions), self.answer_columns("claimed", dimensions)].concat().join(",")
            + ",cause\n"
    }

    /// The columns that hold an answer, such as `claimed`, or `claimed_x` and `claimed_y`.
    #[cfg(any(feature = "arbitrary", feature = "read"))]
    pub fn answer_columns(self, name: &str, dimensions: usize) -> Vec<String> {
        let points = self.returns().points();
        if points.is_empty() {
            return [name.into()].into();
        }
        let axes = &["x", "y", "z"][..dimensions];
        points.iter().flat_map(|point| axes.iter().map(move |axis| format!("{name}_{point}{axis}"))).collect()
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.signature().name)
    }
}
