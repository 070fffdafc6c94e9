//! One incorrect answer, kept as text so that it has one type.

use std::any::type_name;
use std::fmt;

use crate::array::from_fn;
use crate::audit::function::case::{Case, Query, shortest_text};
use crate::audit::function::{Function, Returns};
use crate::audit::inputs::family::Family;
use crate::certify::answer::{NO_HIT, bracketed};
use crate::certify::ruling::Ruling;
use crate::{Cause, Scalar, Segment, Verdict};

/// One incorrect answer. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub(crate) case: u64,
    pub(crate) family: Family,
    pub(crate) function: Function,
    /// The name of the coordinates' type.
    pub(crate) scalar: &'static str,
    /// In the order of a file. Like every number here, in shortest round-trip form.
    pub(crate) points: Vec<Vec<String>>,
    pub(crate) radius: Option<String>,
    pub(crate) claimed: Vec<String>,
    pub(crate) expected: Vec<String>,
    pub(crate) distance: String,
    pub(crate) error_bound: f64,
    pub(crate) ulps: Option<u64>,
    pub(crate) verdict: Verdict,
    pub(crate) cause: Cause,
}

/// The error bound is never NaN.
impl Eq for Example {}

impl Example {
    pub(crate) fn new<T: Scalar, const D: usize>(
        source: (u64, Family),
        case: &Case<T, D>,
        ruling: &Ruling,
        cause: Cause,
    ) -> Self {
        Self::of_texts(source, (case.function, type_name::<T>(), D), case.texts(shortest_text), ruling, cause)
    }

    fn of_texts(
        (case, family): (u64, Family),
        (function, scalar, dimensions): (Function, &'static str, usize),
        mut numbers: Vec<String>,
        ruling: &Ruling,
        cause: Cause,
    ) -> Self {
        Self {
            case,
            family,
            function,
            scalar,
            radius: numbers.pop_if(|_| function.has_radius()),
            points: numbers.chunks(dimensions).map(<[String]>::to_vec).collect(),
            claimed: ruling.claim.texts(ruling.precision, dimensions),
            expected: ruling.expected.texts(ruling.precision, dimensions),
            distance: ruling.precision.text(ruling.distance()),
            error_bound: ruling.error_bound(),
            ulps: ruling.ulps(),
            verdict: ruling.verdict(),
            cause,
        }
    }

    /// The case that it came from, for [`Generator::query`](crate::audit::Generator::query).
    pub fn case(&self) -> u64 {
        self.case
    }

    /// The family of that case.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The likely cause of the error.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The point and the segment. `None` if the function takes two segments, or if `T` and `D` aren't
    /// those that were audited.
    ///
    /// ```
    /// use segdist::audit::{Campaign, audit};
    /// use segdist::{Verdict, certify_textbook, float};
    ///
    /// let report = audit::<f32, f32, 2>(&Campaign::new(100), float::distance)?;
    /// let query = report.counterexamples().next().unwrap().query::<f32, 2>().unwrap();
    /// assert_eq!(certify_textbook(query.p, query.segment)?.verdict(), Verdict::Wrong);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn query<T: Scalar, const D: usize>(&self) -> Option<Query<T, D>> {
        self.points().map(Query::of)
    }

    /// The two segments, which for a cast are the move and the wall. `None` if the function takes a point, or if `T` and `D` aren't those that were
    /// audited.
    pub fn segments<T: Scalar, const D: usize>(&self) -> Option<[Segment<T, D>; 2]> {
        self.points().map(|[a, b, c, d]| [Segment { a, b }, Segment { a: c, b: d }])
    }

    /// The radius. `None` if the function takes none, or if `T` isn't the type that was audited.
    pub fn radius<T: Scalar>(&self) -> Option<T> {
        self.number(self.radius.as_ref()?)
    }

    /// `T` and `D` must be those that were audited.
    pub(crate) fn as_case<T: Scalar, const D: usize>(&self) -> Case<T, D> {
        let row = self.points().or_else(|| self.points().map(|[p, a, b]| [p, a, b, p]));
        Case::of_row(
            self.function,
            row.expect("the example has this type"),
            self.radius().unwrap_or(T::of_i64(0)),
        )
    }

    fn points<T: Scalar, const D: usize, const N: usize>(&self) -> Option<[[T; D]; N]> {
        let numbers: Vec<T> =
            self.points.iter().flatten().map(|text| self.number(text)).collect::<Option<_>>()?;
        let fits = self.points.len() == N && numbers.len() == N * D;
        fits.then(|| from_fn(|point| from_fn(|axis| numbers[point * D + axis])))
    }

    fn number<T: Scalar>(&self, text: &str) -> Option<T> {
        match T::DIGITS {
            _ if type_name::<T>() != self.scalar => None,
            24 => text.parse::<f32>().ok().map(|x| T::of_f64(x.into())),
            53 => text.parse().ok().map(T::of_f64),
            _ => text.parse().ok().map(T::of_i64),
        }
    }

    /// One of its points or answers.
    pub(crate) fn shown(&self, texts: &[String]) -> String {
        bracketed(texts, self.points[0].len())
    }

    /// A row for a query file: the function's arguments, then the claim.
    pub fn csv_row(&self) -> String {
        let Self { points, radius, claimed, .. } = self;
        points.iter().flatten().chain(radius).chain(claimed).map(String::as_str).collect::<Vec<_>>().join(",")
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, points, radius, claimed, expected, distance, .. } = self;
        for (name, point) in function.point_names().iter().zip(points) {
            write!(f, "{name} = {} ", self.shown(point))?;
        }
        if let Some(radius) = radius {
            write!(f, "r = {radius} ")?;
        }
        write!(f, "gave {}, but ", self.shown(claimed))?;
        match function.returns() {
            Returns::Square => write!(f, "the squared distance is {}", self.shown(expected)),
            Returns::Point => write!(f, "the closest point is {}", self.shown(expected)),
            Returns::Pair => write!(f, "a closest pair is {}", self.shown(expected)),
            Returns::Time if expected[0] == NO_HIT => write!(f, "there is no hit"),
            Returns::Time => write!(f, "the hit is at t = {}", expected[0]),
            Returns::Flag if radius.is_none() && expected[0] == "true" => write!(f, "the segments meet"),
            _ => write!(f, "the distance is {distance}"),
        }
    }
}
