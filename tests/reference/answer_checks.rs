//! Holds certificates of squares, closest points and pairs, radius tests, intersection tests and casts against the reference.

use std::fmt::Debug;

use segdist::{AnswerCertificate, Float, Scalar, Segment, Verdict};

use crate::checks::{Coordinate, Limits, relative_limit, tolerance};
use crate::reference::moves::Move;
use crate::reference::{
    Binary, Exact, Q, along, apart_squared, closest_pair, compare_root, dot, pair_squared, point, project,
    round, round_root, sub, truth,
};

/// What the reference says of a claim.
struct Facts<'a> {
    is_correct: bool,
    ulps: Option<u64>,
    /// Whether the error is at most the root of a limit. None if the claim has no finite error.
    is_within: Option<&'a dyn Fn(&Q) -> bool>,
    can_be_close: bool,
    /// The square of what a relative tolerance is a share of.
    scale: Q,
}

fn agree<F, A: Copy + Debug>(certificate: AnswerCertificate<A>, facts: Facts, limits: Limits) {
    let c = certificate.with_tolerance(tolerance(limits));
    assert_eq!(c.ulps(), facts.ulps, "{c:?}");

    let bound = c.error_bound();
    match facts.is_within {
        None => assert_eq!(bound, f64::INFINITY, "{c:?}"),
        Some(is_within) if bound == f64::INFINITY => {
            let huge = (f64::MAX / 4.0).exact().squared();
            assert!(!is_within(&huge) || facts.scale > huge, "{c:?}");
        }
        Some(is_within) => {
            assert!(is_within(&bound.exact().squared()), "{c:?}");
            assert!(bound > 0.0 || is_within(&0.exact()), "{c:?}");
            // It is tight as well, unless it is a few subnormals.
            assert!(bound < 1e-300 || !is_within(&(bound / 2.0).exact().squared()), "{c:?}");
        }
    }

    let (ulps, _, absolute) = limits;
    let is_close = facts.can_be_close
        && facts.is_within.is_some_and(|is_within| {
            ulps.is_some_and(|limit| facts.ulps.unwrap() <= limit)
                || absolute.is_some_and(|limit| is_within(&limit.exact().squared()))
                || relative_limit::<F>(limits)
                    .is_some_and(|share| is_within(&(share.exact().squared() * &facts.scale)))
        });
    let verdict = match (facts.is_correct, is_close) {
        (true, _) => Verdict::Correct,
        (false, true) => Verdict::Close,
        (false, false) => Verdict::Wrong,
    };
    assert_eq!((c.verdict(), c.cause().is_none()), (verdict, facts.is_correct), "{c:?}");
    assert!(c.to_string().contains(&verdict.to_string()), "{c:?}");
}

/// How many floats lie between two that aren't NaN.
fn steps<F: Binary>(x: F, y: F) -> u64 {
    let place = |value: F| {
        let rank = i128::from(F::near(value.into().abs()).bits());
        if value.into() < 0.0 { -rank } else { rank }
    };
    place(x).abs_diff(place(y)) as u64
}

/// Whether |√x − √y| ≤ √limit, which is when x + y − limit ≤ 2·√(x·y).
fn are_roots_within(x: &Q, y: &Q, limit: &Q) -> bool {
    compare_root(&(x * y * 4.exact()), &(x + y - limit)).is_ge()
}

/// Whether so many ulps of the largest coordinate are the fewest that cover an error, unless that is huge.
fn is_least_cover<F: Binary>(ulps: u64, largest: &Q, is_within: &dyn Fn(&Q) -> bool) -> bool {
    let rank = F::near(round(largest)).bits().min(F::INFINITY.bits() - 2);
    let step = F::with_bits(rank + 1).exact() - F::with_bits(rank).exact();
    let covers = |count: u64| is_within(&(Q::scaled(count, 0) * &step).squared());
    let is_huge = ulps >= 1 << 31 || !is_within(&(f64::MAX / 4.0).exact().squared());
    is_huge || (covers(ulps) && (ulps == 1 || !covers(ulps - 1)))
}

/// Every field of `certify_squared`.
pub fn squared<F: Float + Binary, T: Coordinate, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    claim: F,
    limits: Limits,
) {
    let square = truth(&p, &segment.a, &segment.b).squared;
    let certificate = segdist::certify_squared(p, segment, claim).unwrap();
    let expected: F = round(&square);
    assert_eq!(certificate.expected().bits(), expected.bits(), "{certificate:?}");

    let is_square = claim.into() >= 0.0;
    let is_within = |limit: &Q| are_roots_within(&claim.exact(), &square, limit);
    let facts = Facts {
        is_correct: claim == expected,
        ulps: is_square.then(|| steps(claim, expected)),
        is_within: (is_square && claim != F::INFINITY).then_some(&is_within),
        can_be_close: expected != F::INFINITY,
        scale: square.clone(),
    };
    agree::<F, _>(certificate, facts, limits);
}

/// The true closest point.
pub fn foot<T: Coordinate, const D: usize>(p: [T; D], segment: Segment<T, D>) -> Vec<Q> {
    along(&point(&segment.a), &point(&segment.b), &truth(&p, &segment.a, &segment.b).t)
}

/// Every field of `certify_closest`.
pub fn closest<F: Float + Binary, T: Coordinate, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    claim: [F; D],
    limits: Limits,
) {
    let foot = foot(p, segment);
    let certificate = segdist::certify_closest(p, segment, claim).unwrap();
    let expected: [F; D] = std::array::from_fn(|i| round(&foot[i]));
    assert_eq!(certificate.expected().map(F::bits), expected.map(F::bits), "{certificate:?}");

    let is_finite = |point: [F; D]| point.iter().all(|x| x.rational().is_some());
    let has_nan = claim.iter().any(|&x| x.into().is_nan());
    let is_within = |limit: &Q| apart_squared(&point(&claim), &foot) <= *limit;
    let facts = Facts {
        is_correct: claim == expected,
        ulps: (0..D).map(|i| steps(claim[i], expected[i])).max().filter(|_| !has_nan),
        is_within: is_finite(claim).then_some(&is_within),
        can_be_close: is_finite(expected),
        scale: [p, segment.a, segment.b].as_flattened().iter().map(|x| x.exact().squared()).max().unwrap(),
    };
    agree::<F, _>(certificate, facts, limits);
}

/// Every field of `certify_within`, for both claims. The radius must be finite.
pub fn within<T: Coordinate, const D: usize>(
    p: [T; D],
    segment: Segment<T, D>,
    radius: impl Scalar + Exact,
    limits: Limits,
) {
    let square = truth(&p, &segment.a, &segment.b).squared;
    let exact = radius.exact();
    let expected = compare_root(&square, &exact).is_le();
    let is_miss_within = |limit: &Q| match exact.sign().is_lt() {
        // √square − r ≤ √limit, once both sides are squared.
        true => compare_root(&(&square * exact.squared() * 4.exact()), &(limit - &square - exact.squared()))
            .is_le(),
        false => are_roots_within(&exact.squared(), &square, limit),
    };
    for claim in [true, false] {
        let certificate = segdist::certify_within(p, segment, radius, claim).unwrap();
        assert_eq!(certificate.expected(), expected, "{certificate:?}");
        let is_correct = claim == expected;
        let apart = steps::<T::Float>(T::Float::near(round(&exact)), round_root(&square));
        let facts = Facts {
            is_correct,
            ulps: Some(if is_correct { 0 } else { apart.max(1) }),
            is_within: Some(&|limit| is_correct || is_miss_within(limit)),
            can_be_close: true,
            scale: square.clone(),
        };
        agree::<T::Float, _>(certificate, facts, limits);
    }
}

/// The two ends of the set of closest pairs. They are the same unless the segments are parallel.
pub fn extreme_pairs<T: Coordinate, const D: usize>(segments: [Segment<T, D>; 2]) -> (Q, [[Vec<Q>; 2]; 2]) {
    let [a, b, c, d] = [segments[0].a, segments[0].b, segments[1].a, segments[1].b].map(|end| point(&end));
    let mirrored = |p: &Vec<Q>| sub(&point(&[0; D]), p);
    let (square, least) = closest_pair(&a, &b, &c, &d);
    let (_, greatest) = closest_pair(&mirrored(&a), &mirrored(&b), &mirrored(&c), &mirrored(&d));
    (square, [least, greatest.each_ref().map(mirrored)])
}

/// Whether a pair between two others has no floats nearer to it than the claim. If one does, so does one at
/// which a coordinate is halfway between floats, or else an end.
fn rounds_between<F: Binary>(ends: [&[Q]; 2], claim: &[F]) -> bool {
    let neighbours = |x: &F| {
        let [outer, inner] =
            [1, -1].map(|step| F::with_bits(x.bits().saturating_add_signed(step)).rational());
        let inner = if x.exact().is_zero() { outer.as_ref().map(|outer| 0.exact() - outer) } else { inner };
        [outer, inner].into_iter().flatten()
    };
    let mut shares = std::vec![0.exact(), 1.exact()];
    for (i, x) in claim.iter().enumerate().filter(|&(i, _)| ends[0][i] != ends[1][i]) {
        shares
            .extend(neighbours(x).map(|other| {
                ((other + x.exact()) * 0.5.exact() - &ends[0][i]) / (&ends[1][i] - &ends[0][i])
            }));
    }
    shares.iter().filter(|&share| (0.exact()..=1.exact()).contains(share)).any(|share| {
        let is_nearest = |(x, exact): (&F, Q)| {
            let is_in_range = neighbours(x).count() == 2 || exact.abs() <= x.exact().abs();
            is_in_range && neighbours(x).all(|other| (x.exact() - &exact).abs() <= (other - &exact).abs())
        };
        claim.iter().zip(along(ends[0], ends[1], share)).all(is_nearest)
    })
}

/// Every field of `certify_closest_pair`.
pub fn pair<F: Float + Binary, T: Coordinate, const D: usize>(
    segments @ [first, second]: [Segment<T, D>; 2],
    claim: [[F; D]; 2],
    limits: Limits,
) {
    let (square, [least, greatest]) = extreme_pairs(segments);
    let certificate = segdist::certify_closest_pair(first, second, claim).unwrap();
    let canonical: [[F; D]; 2] = least.each_ref().map(|exact| std::array::from_fn(|i| round(&exact[i])));
    let is_finite = |pair: [[F; D]; 2]| pair.as_flattened().iter().all(|x| x.rational().is_some());
    let [least, greatest] = [least.concat(), greatest.concat()];
    let is_tied =
        is_finite(claim) && least != greatest && rounds_between([&least, &greatest], claim.as_flattened());
    let expected = if is_tied { claim } else { canonical };
    assert!(certificate.expected() == expected, "{certificate:?}");

    let parts = is_finite(claim).then(|| {
        let off = [0, 1]
            .map(|i| project(&point(&claim[i]), &point(&segments[i].a), &point(&segments[i].b)).squared);
        (off, apart_squared(&point(&claim[0]), &point(&claim[1])))
    });
    let is_within = |limit: &Q| {
        parts.as_ref().is_some_and(|(off, apart)| {
            off.iter().all(|off| off <= limit) && are_roots_within(apart, &square, limit)
        })
    };
    let largest =
        [first.a, first.b, second.a, second.b].as_flattened().iter().map(|x| x.exact().abs()).max().unwrap();
    let ulps = certificate.ulps();
    if let Some(ulps) = ulps.filter(|_| claim != expected && is_finite(claim)) {
        assert!(is_least_cover::<F>(ulps, &largest, &is_within), "{certificate:?}");
    }
    assert_eq!(
        (ulps == Some(0), ulps.is_none()),
        (claim == expected, claim.as_flattened().iter().any(|&x| x.into().is_nan()))
    );
    let facts = Facts {
        is_correct: claim == expected,
        ulps,
        is_within: is_finite(claim).then_some(&is_within),
        can_be_close: is_finite(expected),
        scale: largest.squared(),
    };
    agree::<F, _>(certificate, facts, limits);
}

/// Every field of `certify_intersects`, for both claims.
pub fn intersects<T: Coordinate, const D: usize>([first, second]: [Segment<T, D>; 2], limits: Limits) {
    let ends @ [a, b, c, d] = &[first.a, first.b, second.a, second.b].map(|end| point(&end));
    let square = pair_squared(a, b, c, d);
    let meet = square.is_zero();
    let of_ends =
        [(a, c, d), (b, c, d), (c, a, b), (d, a, b)].map(|(p, from, to)| project(p, from, to).squared);
    let error = if meet { of_ends.iter().min().unwrap().clone() } else { square.clone() };

    let is_small = |x: &Q| x.abs() <= 1024.exact() && round::<f64>(x).round().exact() == *x;
    let is_in_line = |p: &Vec<Q>| {
        let [ab, ap] = [sub(b, a), sub(p, a)];
        dot(&ab, &ap).squared() == dot(&ab, &ab) * dot(&ap, &ap)
    };
    let is_special = a == b || c == d || of_ends.iter().any(Q::is_zero) || (is_in_line(c) && is_in_line(d));
    let is_plain = is_special && ends.iter().flatten().all(is_small);
    for claim in [true, false] {
        let certificate = segdist::certify_intersects(first, second, claim).unwrap();
        assert_eq!(certificate.expected(), meet, "{certificate:?}");
        let is_correct = claim == meet;
        let apart = steps::<T::Float>(T::Float::near(0.0), T::Float::near(round_root(&error)));
        let facts = Facts {
            is_correct,
            ulps: Some(if is_correct { 0 } else { apart.max(1) }),
            is_within: Some(&|limit| is_correct || error <= *limit),
            can_be_close: !is_plain,
            scale: square.clone(),
        };
        agree::<T::Float, _>(certificate, facts, limits);
    }
}

/// Every field of `certify_cast`, or its refusal.
pub fn cast<F: Float + Binary, const D: usize>(
    points @ [p, q, a, b]: [[F; D]; 4],
    radius: F,
    claim: Option<F>,
    limits: Limits,
) {
    let (truth, certificate) =
        (Move::new(points, radius), segdist::certify_cast(p, q, Segment { a, b }, radius, claim));
    let reach = truth.radius.squared();
    assert_eq!(
        certificate.is_ok(),
        !reach.is_zero() && truth.least_squared(&0.exact()) >= reach,
        "{certificate:?}"
    );
    let Ok(certificate) = certificate else { return };
    let expected = segdist::cast(p, q, Segment { a, b }, radius).unwrap().map(|hit| hit.t());
    assert_eq!(certificate.expected(), expected);

    let time = claim.map_or(Some(1.exact()), Exact::rational);
    let parts = time.map(|t| {
        let within = t.clone().clamp(0.exact(), 1.exact());
        let there = claim.map(|_| project(&truth.centre(&within), &truth.a, &truth.b).squared);
        let deepest = truth.least_squared(&within).min(reach.clone());
        ((t - &within).squared() * apart_squared(&truth.p, &truth.q), there, deepest)
    });
    let is_within = |limit: &Q| {
        parts.as_ref().is_some_and(|(overshoot, there, deepest)| {
            overshoot <= limit
                && there.iter().chain([deepest]).all(|squared| are_roots_within(squared, &reach, limit))
        })
    };
    let (largest, ulps) =
        (points.as_flattened().iter().map(|x| x.exact().abs()).max().unwrap(), certificate.ulps());
    if let Some(ulps) = ulps.filter(|_| claim != expected && parts.is_some()) {
        assert!(is_least_cover::<F>(ulps, &largest, &is_within), "{certificate:?}");
    }
    assert_eq!(
        (ulps == Some(0), ulps.is_none()),
        (claim == expected, claim.is_some_and(|t| t.into().is_nan()))
    );
    let is_within = parts.is_some().then_some(&is_within as &dyn Fn(&Q) -> bool);
    let facts = Facts {
        is_correct: claim == expected,
        ulps,
        is_within,
        can_be_close: true,
        scale: largest.squared(),
    };
    agree::<F, _>(certificate, facts, limits);
}
