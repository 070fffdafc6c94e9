//! Looks for simpler cases that fail in the same way.

use super::examiner::Examiner;
use crate::array::{Mapped, from_fn};
use crate::audit::function::CasePoints;
use crate::audit::function::case::{Case, shortest_text};
use crate::certify::ruling::Ruling;
use crate::sorting::sort_by;
use crate::{Cause, Scalar, Verdict};

/// Each round makes a case strictly simpler, and few need more than a dozen.
const MOST_ROUNDS: usize = 40;

impl<T: Scalar, const D: usize> Examiner<'_, T, D> {
    /// Shrinks wrong cases, each to one that is wrong for the given cause. It asks the subject once a round for
    /// them all, and tells `found` of each simpler case, with the position of the one that it came from.
    pub fn shrink(&self, wrong: &[(Case<T, D>, Cause)], found: &mut dyn FnMut(usize, &Case<T, D>, Ruling)) {
        let mut active: Vec<_> = (0..wrong.len()).map(|i| (i, wrong[i].0)).collect();
        for _ in 0..MOST_ROUNDS {
            // Each case has a range of the proposals.
            let (mut proposals, mut ranges) = (Vec::new(), Vec::new());
            for (i, case) in core::mem::take(&mut active) {
                let start = proposals.len();
                proposals.append(&mut candidates(&case, self));
                ranges.push((i, start..proposals.len()));
            }
            let Some(answers) = self.ask_again(&proposals) else { return };
            for (i, range) in ranges {
                for at in range {
                    let ruling = self.judge(&proposals[at], answers[at]);
                    if ruling.verdict() == Verdict::Wrong && ruling.cause() == Some(wrong[i].1) {
                        found(i, &proposals[at], ruling);
                        active.push((i, proposals[at]));
                        break;
                    }
                }
            }
        }
    }
}

/// Significant digits, then the length of the text. Less is simpler.
fn complexity(numbers: Vec<String>) -> (usize, usize) {
    numbers.iter().fold((0, 0), |(digits, length), text| {
        let significand = text.split('e').next().unwrap_or_default().replace(['-', '.'], "");
        (digits + significand.trim_matches('0').len(), length + text.len())
    })
}

/// `value` rounded to `digits` significant decimal digits.
#[inline(never)]
fn rounded<T: Scalar>(value: f64, digits: usize) -> T {
    let text = format!("{value:.*e}", digits - 1);
    if T::DIGITS == 24 {
        return T::of_f64(text.parse::<f32>().map_or(value, f64::from));
    }
    T::of_f64(text.parse().unwrap_or(value))
}

/// Cases that the examiner admits and that are simpler than `case`, simplest first.
fn candidates<T: Scalar, const D: usize>(case: &Case<T, D>, examiner: &Examiner<T, D>) -> Vec<Case<T, D>> {
    let mut moved = all_at_once(case.points());
    moved.append(&mut one_at_a_time(case.points(), case.function.point_names().len()));
    let mut proposals: Vec<Case<T, D>> = moved.iter().map(|&points| case.with_points(points)).collect();
    proposals.retain(Case::is_finite);
    if case.function.has_radius() {
        proposals = with_other_radii(case, proposals);
    }

    let cost = |position: usize| {
        let simpler = &proposals[position];
        examiner.admits(simpler, case).then(|| complexity(simpler.texts(shortest_text)))
    };
    let order = cheapest_first(proposals.len(), &cost, complexity(case.texts(shortest_text)));
    let mut simpler: Vec<_> = order.iter().map(|&position| proposals[position]).collect();
    simpler.dedup();
    simpler
}

/// The positions that have a cost, and one below the `limit`.
fn cheapest_first(
    count: usize,
    cost: &dyn Fn(usize) -> Option<(usize, usize)>,
    limit: (usize, usize),
) -> Vec<usize> {
    let mut costs: Vec<_> = (0..count).filter_map(|position| Some((cost(position)?, position))).collect();
    costs.retain(|&(cost, _)| cost < limit);
    sort_by(&mut costs, Ord::cmp);
    costs.into_iter().map(|(_, position)| position).collect()
}

#[inline(never)]
fn all_rounded<T: Scalar, const D: usize>(
    points: CasePoints<f64, D>,
    factor: f64,
    digits: usize,
) -> CasePoints<T, D> {
    points.mapped(|point| point.mapped(|x| rounded(x * factor, digits)))
}

fn all_at_once<T: Scalar, const D: usize>(points: CasePoints<T, D>) -> Vec<CasePoints<T, D>> {
    let wide = points.mapped(|point| point.mapped(T::as_f64));
    let mut proposals = Vec::new();
    for digits in 1..=16 {
        proposals.push(all_rounded(wide, 1.0, digits));
    }
    for factor in [1e-100, 1e-10, 0.1, 10.0, 1e10, 1e100] {
        for digits in [1, 2, 4] {
            proposals.push(all_rounded(wide, factor, digits));
        }
    }
    for digits in 1..=3 {
        // Rounding pulls a point off the line, so also put it back on the rounded segment.
        let [_, a, b, far_end] = all_rounded::<T, D>(wide, 1.0, digits);
        for tenths in 1..=10 {
            let along = |i: usize| a[i].as_f64() + (b[i].as_f64() - a[i].as_f64()) * f64::from(tenths) / 10.0;
            proposals.push([from_fn(|i| rounded(along(i), digits + 2)), a, b, far_end]);
        }
        // It also collapses a small scene far away, so move that whole to a round place.
        for steps in [1.0, 10.0, 100.0, 1000.0] {
            let offset = |point: [f64; D], i: usize| libm::round((point[i] - wide[1][i]) * steps) / steps;
            proposals.push(wide.mapped(|point| from_fn(|i| T::of_f64(a[i].as_f64() + offset(point, i)))));
        }
    }
    proposals
}

/// Changes one axis, or one coordinate of the first `count` points.
fn one_at_a_time<T: Scalar, const D: usize>(points: CasePoints<T, D>, count: usize) -> Vec<CasePoints<T, D>> {
    let mut proposals = Vec::new();
    for axis in 0..D {
        proposals.push(points.mapped(|point| from_fn(|i| if i == axis { T::of_i64(0) } else { point[i] })));
        for point in 0..count {
            for replacement in replacements(points[point][axis], &points.mapped(|other| other[axis])[..count])
            {
                let mut changed = points;
                changed[point][axis] = replacement;
                proposals.push(changed);
            }
        }
    }
    proposals
}

fn replacements<T: Scalar>(coordinate: T, others: &[T]) -> Vec<T> {
    let value = coordinate.as_f64();
    let shortened: [T; 16] = from_fn(|digits| rounded(value, digits + 1));
    [&[T::of_i64(0), T::of_i64(1), T::of_f64(value.abs())], others, &shortened].concat()
}

/// A radius test fails only near the distance, so the radius must also follow the points.
fn with_other_radii<T: Scalar, const D: usize>(case: &Case<T, D>, moved: Vec<Case<T, D>>) -> Vec<Case<T, D>> {
    let margin = case.radius.as_f64() - case.distance();
    let mut proposals: Vec<_> =
        (1..=16).map(|digits| Case { radius: rounded(case.radius.as_f64(), digits), ..*case }).collect();
    for simpler in moved {
        let following = (simpler.distance() + margin).max(0.0);
        let radii = [case.radius, rounded(following, 3), T::of_f64(following)];
        proposals.extend(radii.mapped(|radius| Case { radius, ..simpler }));
    }
    proposals
}
