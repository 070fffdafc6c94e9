//! Proposes simpler queries that might fail in the same way.

use alloc::format;
use alloc::vec::Vec;
use core::array::from_fn;

use super::Query;
use crate::Scalar;

/// Significant digits, then the length of the text. Less is simpler.
pub(super) fn complexity<T: Scalar, const D: usize>(query: &Query<T, D>) -> (usize, usize) {
    query.points().as_flattened().iter().fold((0, 0), |(digits, length), x| {
        let text = format!("{x:?}");
        let significand = text.split('e').next().unwrap_or_default().replace(['-', '.'], "");
        (digits + significand.trim_matches('0').len(), length + text.len())
    })
}

/// `value` rounded to `digits` significant decimal digits.
fn rounded<T: Scalar>(value: f64, digits: usize) -> T {
    let text = format!("{value:.*e}", digits - 1);
    if T::DIGITS == 24 {
        return T::of_f64(text.parse::<f32>().map_or(value, f64::from));
    }
    T::of_f64(text.parse().unwrap_or(value))
}

/// Finite queries that are simpler than `query`, simplest first.
pub(super) fn candidates<T: Scalar, const D: usize>(query: &Query<T, D>) -> Vec<Query<T, D>> {
    let points = query.points();
    let wide = points.map(|point| point.map(T::as_f64));
    let all_to =
        |shape: [[f64; D]; 3], digits: usize| shape.map(|point| point.map(|x| rounded::<T>(x, digits)));
    let mut proposals = Vec::new();

    for digits in 1..=16 {
        proposals.push(all_to(wide, digits));
    }
    for factor in [1e-100, 1e-10, 0.1, 10.0, 1e10, 1e100] {
        proposals.extend([1, 2, 4].map(|digits| all_to(wide.map(|point| point.map(|x| x * factor)), digits)));
    }
    // Rounding pulls a point off the line, so also put it back on the rounded segment.
    for digits in 1..=3 {
        let [_, a, b] = all_to(wide, digits);
        for tenths in 1..=10 {
            let along = |i: usize| a[i].as_f64() + (b[i].as_f64() - a[i].as_f64()) * f64::from(tenths) / 10.0;
            proposals.push([from_fn(|i| rounded(along(i), digits + 2)), a, b]);
        }
    }
    for axis in 0..D {
        proposals.push(points.map(|point| from_fn(|i| if i == axis { T::of_i64(0) } else { point[i] })));
        for point in 0..3 {
            let value = wide[point][axis];
            let simple = [T::of_i64(0), T::of_i64(1), T::of_f64(value.abs())];
            let others = points.map(|other| other[axis]);
            for replacement in
                simple.into_iter().chain(others).chain((1..=16).map(|digits| rounded(value, digits)))
            {
                let mut changed = points;
                changed[point][axis] = replacement;
                proposals.push(changed);
            }
        }
    }

    let current = complexity(query);
    let finite = proposals.into_iter().filter(|points| points.as_flattened().iter().all(|x| x.finite()));
    let mut simpler: Vec<_> = finite
        .map(Query::of)
        .map(|query| (complexity(&query), query))
        .filter(|(cost, _)| *cost < current)
        .collect();
    // A subject that was never given a zero-length segment may well crash on one.
    simpler
        .retain(|(_, simpler)| simpler.segment.a != simpler.segment.b || query.segment.a == query.segment.b);
    simpler.sort_by_key(|&(cost, _)| cost);
    simpler.dedup();
    simpler.into_iter().map(|(_, query)| query).collect()
}
