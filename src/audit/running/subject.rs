//! The functions that are audited.

use std::fmt;

use super::campaign::Campaign;
use super::examiner::Ask;
use super::run::run;
use crate::audit::function::Function;
use crate::audit::function::case::{Case, Query};
use crate::audit::results::report::Report;
use crate::certify::answer::{Answer, Precision};
use crate::compiled::compiled;
use crate::{Error, Float, Scalar, Segment};

/// A function to judge, with what it claims to compute.
///
/// ```
/// use segdist::audit::{Campaign, Subject};
/// use segdist::{Segment, Verdict, float};
///
/// let touches = |p: [f32; 2], s: Segment<f32, 2>, r: f32| float::distance_squared(p, s) <= r * r;
/// let report = Subject::within(touches).audit(&Campaign::new(2_000))?;
/// assert!(report.count(Verdict::Wrong) > 0, "{report}");
/// # Ok::<(), segdist::Error>(())
/// ```
pub struct Subject<'a, T, const D: usize> {
    pub(crate) function: Function,
    pub(crate) precision: Precision,
    pub(crate) ask: Box<Ask<'a, T, D>>,
}

impl<'a, T: Scalar, const D: usize> Subject<'a, T, D> {
    fn new<F: Float>(function: Function, answer: impl Fn(&Case<T, D>) -> Answer + Sync + 'a) -> Self {
        Self::of_batches::<F>(function, move |_, cases| cases.iter().map(&answer).collect())
    }

    pub(crate) fn of_batches<F: Float>(
        function: Function,
        ask: impl Fn(Option<u64>, &[Case<T, D>]) -> Vec<Answer> + Sync + 'a,
    ) -> Self {
        Self { function, precision: Precision::of::<F>(), ask: Box::new(ask) }
    }

    /// The distance from a point to a segment, judged by [`certify`](crate::certify()).
    pub fn distance<F: Float>(function: impl Fn([T; D], Segment<T, D>) -> F + Sync + 'a) -> Self {
        Self::new::<F>(Function::Distance, move |case| {
            Answer::Number(function(case.query.p, case.query.segment).into())
        })
    }

    /// Its square, judged by [`certify_squared`](crate::certify_squared).
    pub fn squared<F: Float>(function: impl Fn([T; D], Segment<T, D>) -> F + Sync + 'a) -> Self {
        Self { function: Function::Squared, ..Self::distance(function) }
    }

    /// The closest point of a segment, judged by [`certify_closest`](crate::certify_closest).
    pub fn closest<F: Float>(function: impl Fn([T; D], Segment<T, D>) -> [F; D] + Sync + 'a) -> Self {
        Self::new::<F>(Function::Closest, move |case| {
            Answer::point(function(case.query.p, case.query.segment))
        })
    }

    /// Whether a point is at most a radius from a segment, judged by
    /// [`certify_within`](crate::certify_within). Two radii in three are close to the distance.
    pub fn within(function: impl Fn([T; D], Segment<T, D>, T) -> bool + Sync + 'a) -> Self {
        Self::new::<T::Float>(Function::Within, move |case| {
            Answer::Flag(function(case.query.p, case.query.segment, case.radius))
        })
    }

    /// The distance between two segments, judged by [`certify_segments`](crate::certify_segments).
    pub fn segments<F: Float>(function: impl Fn(Segment<T, D>, Segment<T, D>) -> F + Sync + 'a) -> Self {
        Self::new::<F>(Function::Segments, move |case| {
            Answer::Number(function(case.query.segment, case.second()).into())
        })
    }

    /// A point on each of two segments that are as near as any, judged by
    /// [`certify_closest_pair`](crate::certify_closest_pair).
    pub fn closest_pair<F: Float>(
        function: impl Fn(Segment<T, D>, Segment<T, D>) -> [[F; D]; 2] + Sync + 'a,
    ) -> Self {
        Self::new::<F>(Function::ClosestPair, move |case| {
            Answer::pair(function(case.query.segment, case.second()))
        })
    }

    /// Whether two segments have a point in common, judged by
    /// [`certify_intersects`](crate::certify_intersects).
    pub fn intersects(function: impl Fn(Segment<T, D>, Segment<T, D>) -> bool + Sync + 'a) -> Self {
        Self::new::<T::Float>(Function::Intersects, move |case| {
            Answer::Flag(function(case.query.segment, case.second()))
        })
    }

    /// Runs the function on a campaign's cases, and certifies every answer.
    ///
    /// # Errors
    ///
    /// As [`audit`].
    ///
    /// # Panics
    ///
    /// If the function does.
    pub fn audit(&self, campaign: &Campaign) -> Result<Report, Error> {
        self.run(campaign, None)
    }

    /// Any `listed` cases take the place of the campaign's, and must be as many.
    pub(crate) fn run(&self, campaign: &Campaign, listed: Option<&[Case<T, D>]>) -> Result<Report, Error> {
        let entry = compiled!(
            [T: Scalar, D] run,
            fn(&Campaign, Function, Precision, &Ask<T, D>, Option<&[Case<T, D>]>) -> Result<Report, Error>
        );
        entry(campaign, self.function, self.precision, &self.ask, listed)
    }
}

impl<'a, F: Float, const D: usize> Subject<'a, F, D> {
    /// When a disc that moves from P to Q first hits a segment, judged by [`certify_cast`](crate::certify_cast). The
    /// radius is positive, and the disc starts clear of the segment.
    ///
    /// ```
    /// use segdist::audit::{Campaign, Subject};
    /// use segdist::{Verdict, distance};
    ///
    /// // This looks only at the end of the move, so it tunnels.
    /// let stepped = Subject::<f32, 2>::cast(|_, q, wall, radius| (distance(q, wall) < radius).then_some(1.0));
    /// assert!(stepped.audit(&Campaign::new(200))?.count(Verdict::Wrong) > 0);
    /// # Ok::<(), segdist::Error>(())
    /// ```
    pub fn cast(function: impl Fn([F; D], [F; D], Segment<F, D>, F) -> Option<F> + Sync + 'a) -> Self {
        Self::new::<F>(Function::Cast, move |case| {
            Answer::time(function(case.query.p, case.far_end, case.query.segment, case.radius))
        })
    }
}

impl<T, const D: usize> fmt::Debug for Subject<'_, T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject").field("function", &self.function).finish_non_exhaustive()
    }
}

/// Audits a distance function: runs it on generated queries and certifies every answer.
///
/// # Errors
///
/// [`Error::Empty`] for a campaign of no cases, and [`Error::InvalidSetting`] if the scalar has
/// none of the chosen exponents or can't hold the world.
///
/// # Panics
///
/// If the subject does.
///
/// ```
/// use segdist::audit::{Campaign, audit};
/// use segdist::{Segment, Verdict, float};
///
/// let report = audit(&Campaign::new(2_000), |p: [f32; 2], s: Segment<f32, 2>| float::distance(p, s))?;
/// assert!(report.count(Verdict::Wrong) > 0, "{report}");
/// # Ok::<(), segdist::Error>(())
/// ```
pub fn audit<T: Scalar, F: Float, const D: usize>(
    campaign: &Campaign,
    subject: impl Fn([T; D], Segment<T, D>) -> F + Sync,
) -> Result<Report, Error> {
    Subject::distance(subject).audit(campaign)
}

/// [`audit`] for a subject that answers many queries at once, such as a GPU or another process.
///
/// The subject gets the number of the batch's first case, or `None` for cases that were made
/// from wrong ones, by moving, varying or shrinking them. Returning too few answers stops the campaign and keeps the results so far.
/// Returning too many stops it and discards that batch.
///
/// # Errors
///
/// As [`audit`].
///
/// # Panics
///
/// If the subject does.
pub fn audit_batches<T: Scalar, F: Float, const D: usize>(
    campaign: &Campaign,
    subject: impl Fn(Option<u64>, &[Query<T, D>]) -> Vec<F> + Sync,
) -> Result<Report, Error> {
    let ask = |first_case, cases: &[Case<T, D>]| {
        let queries: Vec<Query<T, D>> = cases.iter().map(|case| case.query).collect();
        subject(first_case, &queries).into_iter().map(|claim| Answer::Number(claim.into())).collect()
    };
    Subject::of_batches::<F>(Function::Distance, ask).audit(campaign)
}
