//! Holds the library's answers against the reference. Tests and fuzz targets share these.

#![allow(dead_code, reason = "tests and fuzz targets each use a part")]

use segdist::{Certificate, Float, Grid, Intersection, Rounding, Scalar, Segment, Tolerance, Verdict, exact};

use crate::reference::{self, Binary, Exact, Q, along, compare_root, point, round, round_root, sub};

/// A scalar that both sides know.
pub trait Coordinate: Scalar<Float: Binary> + Exact {}
impl<T: Scalar<Float: Binary> + Exact> Coordinate for T {}

fn assert_rounded<F: Binary>(found: &[F], expected: &[Q], context: impl std::fmt::Debug) {
    for (found, expected) in found.iter().zip(expected) {
        assert_eq!(found.bits(), round::<F>(expected).bits(), "{found:?} in {context:?}");
    }
}

/// `distance` and `project`. Gives the size of the exact result, in bits.
pub fn projection<T: Coordinate, const D: usize>(p: [T; D], segment: Segment<T, D>) -> u64 {
    let query = (p, segment);
    let (a, b) = (point(&segment.a), point(&segment.b));
    let truth = reference::project(&point(&p), &a, &b);
    let expected: T::Float = round_root(&truth.squared);
    assert_eq!(segdist::distance(p, segment).bits(), expected.bits(), "{query:?}");

    let rounded = segdist::project(p, segment).unwrap();
    assert_eq!((&*rounded.region().to_string(), rounded.distance()), (truth.region, expected), "{query:?}");
    assert_rounded(&[rounded.t()], std::slice::from_ref(&truth.t), query);
    let closest = along(&a, &b, &truth.t);
    assert_rounded(&rounded.closest(), &closest, query);
    assert_rounded(&rounded.offset(), &sub(&point(&p), &closest), query);
    truth.squared.size()
}

/// The fractions of `exact::project`.
pub fn exact_projection<T: Coordinate, const D: usize>(p: [T; D], segment: Segment<T, D>) {
    let (a, b) = (point(&segment.a), point(&segment.b));
    let truth = reference::project(&point(&p), &a, &b);
    let exact = exact::project(p, segment).unwrap();
    assert_eq!(exact.region().to_string(), truth.region, "{p:?} {segment:?}");
    assert_eq!(exact.closest().map(Q::from)[..], along(&a, &b, &truth.t), "{p:?} {segment:?}");
    assert_eq!(
        [exact.t(), exact.distance_squared()].map(Q::from),
        [truth.t, truth.squared],
        "{p:?} {segment:?}"
    );
}

/// Every batch against single calls. Coordinates need not be finite.
pub fn batches<T: Coordinate, const D: usize>(points: &[[T; D]], segments: &[Segment<T, D>]) {
    let mut out = vec![T::Float::near(-1.0); points.len()];
    segdist::distances(points, segments, &mut out).unwrap();
    for ((&p, &segment), found) in points.iter().zip(segments).zip(&out) {
        assert_eq!(found.bits(), segdist::distance(p, segment).bits(), "{p:?} {segment:?}");
    }
    let Some(&segment) = segments.first() else { return };
    segdist::distances_to_segment(points, segment, &mut out).unwrap();
    for (&p, found) in points.iter().zip(&out) {
        assert_eq!(found.bits(), segdist::distance(p, segment).bits(), "{p:?} {segment:?}");
    }
    let p = points[points.len() - 1];
    segdist::distances_from_point(p, segments, &mut out).unwrap();
    for (&segment, found) in segments.iter().zip(&out) {
        assert_eq!(found.bits(), segdist::distance(p, segment).bits(), "{p:?} {segment:?}");
    }

    radius_tests(points, segments, out[out.len() / 2]);
    nearest(p, segments, segdist::nearest_segment(p, segments));
    if points.len() > 1 {
        let chain: Vec<_> = points.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect();
        nearest(segment.a, &chain, segdist::polyline_distance(segment.a, points));
    }
}

fn radius_tests<T: Coordinate, const D: usize>(
    points: &[[T; D]],
    segments: &[Segment<T, D>],
    radius: T::Float,
) {
    let expected = |point_of: fn(usize) -> usize, segment_of: fn(usize) -> usize| -> Vec<_> {
        (0..points.len())
            .map(|i| segdist::cmp_distance(points[point_of(i)], segments[segment_of(i)], radius))
            .collect()
    };
    let (mut out, context) = (vec![None; points.len()], (points, segments, radius));
    segdist::radius_tests(points, segments, radius, &mut out).unwrap();
    assert_eq!(out, expected(|i| i, |i| i), "{context:?}");
    segdist::radius_tests_to_segment(points, segments[0], radius, &mut out).unwrap();
    assert_eq!(out, expected(|i| i, |_| 0), "{context:?}");
    segdist::radius_tests_from_point(points[0], segments, radius, &mut out).unwrap();
    assert_eq!(out, expected(|_| 0, |i| i), "{context:?}");
}

fn nearest<T: Coordinate, const D: usize>(
    p: [T; D],
    segments: &[Segment<T, D>],
    found: Result<segdist::Nearest<T::Float>, segdist::Error>,
) {
    let best = (0..segments.len()).try_fold(0, |best, next| {
        segdist::cmp_distances(p, segments[next], segments[best])
            .map(|order| if order.is_lt() { next } else { best })
    });
    assert_eq!(
        found.ok().map(|found| (found.index(), found.distance())),
        best.map(|best| (best, segdist::distance(p, segments[best]))),
        "{p:?} {segments:?}"
    );
}

/// The limits on ulps, relative error and absolute error.
pub type Limits = (Option<u64>, Option<f64>, Option<f64>);

pub fn tolerance((ulps, relative, absolute): Limits) -> Tolerance {
    let mut tolerance = ulps.map_or(Tolerance::default(), |n| Tolerance::default().with_max_ulps(n));
    tolerance = relative.map_or(tolerance, |x| tolerance.with_max_rel(x).unwrap());
    absolute.map_or(tolerance, |x| tolerance.with_max_abs(x).unwrap())
}

/// The relative limit for claims of a type, which has a default if no limit is set.
pub fn relative_limit<F>(limits: Limits) -> Option<f64> {
    let default = if size_of::<F>() == 4 { 2f64.powi(-12) } else { 2f64.powi(-26) };
    if limits == (None, None, None) { Some(default) } else { limits.1 }
}

/// Every field of a certificate, given the true squared distance.
pub fn certificate<F: Float + Binary>(certificate: Certificate<F>, squared: &Q, limits: Limits) {
    let (ulps, _, absolute) = limits;
    let c = certificate.with_tolerance(tolerance(limits));
    let (claim, expected): (f64, F) = (c.claim().into(), round_root(squared));
    assert_eq!(c.distance().bits(), expected.bits(), "{c:?}");

    let (low, high) = c.enclosure();
    let against_low = compare_root(squared, &low.exact());
    assert!(against_low.is_ge() && high.bits() - low.bits() == u64::from(against_low.is_gt()), "{c:?}");
    assert!(low == high || high == F::INFINITY || compare_root(squared, &high.exact()).is_lt(), "{c:?}");

    let steps = (claim >= 0.0).then(|| F::near(claim.abs()).bits().abs_diff(expected.bits()));
    assert_eq!(c.ulps(), steps, "{c:?}");
    let within = |error: &Q| {
        compare_root(squared, &(claim.exact() - error)).is_ge()
            && compare_root(squared, &(claim.exact() + error)).is_le()
    };
    let bound = c.error_bound();
    if bound == f64::INFINITY {
        let huge = |x: f64| x.is_nan() || x.abs() > f64::MAX / 4.0;
        assert!(huge(claim) || huge(round_root(squared)), "{c:?}");
    } else {
        assert!(within(&bound.exact()) && (bound == 0.0) == within(&0.exact()), "{c:?}");
    }

    let relative = relative_limit::<F>(limits);
    let within_share = |share: Q| {
        let (most, least) = (1.exact() + &share, 1.exact() - &share);
        compare_root(squared, &(claim.exact() / most)).is_ge()
            && (least.sign().is_le() || compare_root(squared, &(claim.exact() / least)).is_le())
    };
    let verdict = match steps {
        Some(0) => Verdict::Correct,
        Some(steps)
            if claim.is_finite()
                && expected != F::INFINITY
                && (ulps.is_some_and(|limit| steps <= limit)
                    || absolute.is_some_and(|limit| within(&limit.exact()))
                    || relative.is_some_and(|limit| within_share(limit.exact()))) =>
        {
            Verdict::Close
        }
        _ => Verdict::Wrong,
    };
    let correct = verdict == Verdict::Correct;
    assert_eq!(
        (c.verdict(), c.is_correctly_rounded(), c.cause().is_none()),
        (verdict, correct, correct),
        "{c:?}"
    );
    assert!(c.to_string().contains(&verdict.to_string()), "{c:?}");
}

/// Snapping, unsnapping, and every result on a grid.
pub fn grid<F: Float + Binary, const D: usize>(
    p: [F; D],
    segment: Segment<F, D>,
    scale: u64,
    ties_away: bool,
    claim: F,
) {
    let rounding = if ties_away { Rounding::TiesAway } else { Rounding::TiesToEven };
    let grid = Grid::new(scale).unwrap().with_rounding(rounding);
    let (context, scale) = ((p, segment, grid), Q::scaled(scale, 0));
    let mut world = Vec::new();
    for original in [p, segment.a, segment.b] {
        let expected: Option<Vec<i64>> =
            original.iter().map(|x| reference::snap(&(x.exact() * &scale), ties_away)).collect();
        assert_eq!(grid.snap(original).ok().map(Vec::from), expected, "{context:?}");
        let Some(steps) = expected else {
            return assert!(grid.certify(p, segment, claim).is_err(), "{context:?}");
        };
        let exact: Vec<Q> = steps.iter().map(|x| x.exact() / &scale).collect();
        assert_rounded(&grid.unsnap::<F, D>(grid.snap(original).unwrap()), &exact, context);
        world.push(exact);
    }
    let truth = reference::project(&world[0], &world[1], &world[2]);
    let projection = grid.project(p, segment).unwrap();
    assert_eq!(projection.distance(), round_root::<F>(&truth.squared), "{context:?}");
    let closest = along(&world[1], &world[2], &truth.t);
    assert_rounded(&projection.closest(), &closest, context);
    assert_rounded(&projection.offset(), &sub(&world[0], &closest), context);
    assert_rounded(&[projection.t()], std::slice::from_ref(&truth.t), context);
    assert_eq!(projection.region().to_string(), truth.region, "{context:?}");

    // The second segment runs from P to P with its coordinates in reverse order.
    let (mut far, mut far_in_world) = (p, world[0].clone());
    far.reverse();
    far_in_world.reverse();
    let squared = reference::pair_squared(&world[0], &far_in_world, &world[1], &world[2]);
    assert_eq!(grid.segment_distance(Segment::new(p, far), segment), Ok(round_root(&squared)), "{context:?}");

    let judged = grid.certify(p, segment, claim).unwrap();
    let unsnapped = reference::truth(&p, &segment.a, &segment.b).squared;
    for bound in [judged.snapping_bound().unwrap(), grid.snapping_bound::<D>()] {
        // |√x − √y| ≤ b exactly when x + y − b² ≤ 2·√(x·y).
        let excess = &truth.squared + &unsnapped - bound.exact().squared();
        assert!(compare_root(&(&truth.squared * &unsnapped * 4.exact()), &excess).is_ge(), "{context:?}");
    }
    certificate(judged, &truth.squared, (None, None, None));
}

/// Radii at a distance, one ulp to each side of it, and at zero.
pub fn hard_radii(squared: &Q) -> impl Iterator<Item = f64> + use<> {
    let distance: f64 = round_root(squared);
    [distance, distance.next_down(), distance.next_up(), distance * 1.001, distance * 0.999, 0.0]
        .into_iter()
        .filter(|r| r.is_finite())
}

/// `cmp_distance` and `cmp_distances`.
pub fn comparisons<T: Coordinate, const D: usize>(p: [T; D], first: Segment<T, D>, second: Segment<T, D>) {
    let context = (p, first, second);
    let [near, far] = [first, second].map(|s| reference::truth(&p, &s.a, &s.b).squared);
    for radius in hard_radii(&near) {
        assert_eq!(
            segdist::cmp_distance(p, first, radius),
            Some(compare_root(&near, &radius.exact())),
            "{context:?} {radius:?}"
        );
        let whole = radius as i64;
        assert_eq!(
            segdist::cmp_distance(p, first, whole),
            Some(compare_root(&near, &whole.exact())),
            "{context:?} {whole}"
        );
    }
    assert_eq!(segdist::cmp_distances(p, first, second), Some(near.cmp(&far)), "{context:?}");
}

/// Every rounded query on two segments, in both orders. Gives the size of the exact result, in bits.
pub fn pair<T: Coordinate, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) -> u64 {
    let [a, b, c, d] = [first.a, first.b, second.a, second.b].map(|p| point(&p));
    let (squared, [x, y]) = reference::closest_pair(&a, &b, &c, &d);
    let expected: T::Float = round_root(&squared);
    let reversed = Segment { a: first.b, b: first.a };
    for (first, second, on_first, on_second) in [(first, second, &x, &y), (second, reversed, &y, &x)] {
        let context = (first, second);
        assert_eq!(segdist::segment_distance(first, second).bits(), expected.bits(), "{context:?}");
        let pair = segdist::closest_pair(first, second).unwrap();
        assert_eq!(pair.distance(), expected, "{context:?}");
        assert_rounded(&pair.on_first(), on_first, context);
        assert_rounded(&pair.on_second(), on_second, context);
        assert_rounded(&pair.offset(), &sub(on_first, on_second), context);
        assert_rounded(&pair.t(), &[position(on_first, first), position(on_second, second)], context);
        for radius in hard_radii(&squared) {
            let order = segdist::cmp_segment_distance(first, second, radius);
            assert_eq!(order, Some(compare_root(&squared, &radius.exact())), "{context:?} {radius:?}");
        }
    }
    squared.size()
}

/// The t of a point that is on a segment.
fn position<T: Coordinate, const D: usize>(on_it: &[Q], segment: Segment<T, D>) -> Q {
    reference::project(on_it, &point(&segment.a), &point(&segment.b)).t
}

/// The fraction of `exact::segment_distance_squared`, in both orders.
pub fn exact_pair<T: Coordinate, const D: usize>(first: Segment<T, D>, second: Segment<T, D>) {
    let [a, b, c, d] = [first.a, first.b, second.a, second.b].map(|p| point(&p));
    let expected = reference::pair_squared(&a, &b, &c, &d);
    for (first, second) in [(first, second), (second, Segment { a: first.b, b: first.a })] {
        let found = exact::segment_distance_squared(first, second).unwrap();
        assert_eq!(Q::from(found), expected, "{first:?} {second:?}");
    }
}

/// Orientation, and intersection from which ends lie on the other segment.
pub fn planar<T: Coordinate>(first: Segment<T, 2>, second: Segment<T, 2>) {
    let [a, b, c, d] = [first.a, first.b, second.a, second.b].map(|p| point(&p));
    let area = (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0]);
    let turn = match segdist::orientation(first.a, first.b, second.a).unwrap() {
        segdist::Orientation::Clockwise => -1,
        segdist::Orientation::Collinear => 0,
        segdist::Orientation::Counterclockwise => 1,
    };
    assert_eq!(turn.cmp(&0), area.sign(), "{first:?} {second:?}");

    let ends = [(&a, &c, &d), (&b, &c, &d), (&c, &a, &b), (&d, &a, &b)];
    let shared: std::collections::BTreeSet<_> = ends
        .iter()
        .filter(|(p, from, to)| reference::project(p, from, to).squared.is_zero())
        .map(|(p, ..)| p)
        .collect();
    let expected = match shared.len() {
        0 if reference::pair_squared(&a, &b, &c, &d).is_zero() => Intersection::Crossing,
        0 => Intersection::Disjoint,
        1 => Intersection::Touching,
        _ => Intersection::Overlapping,
    };
    assert_eq!(segdist::intersection(first, second).unwrap(), expected, "{first:?} {second:?}");
    assert_eq!(segdist::intersection(second, first).unwrap(), expected, "{first:?} {second:?}");
    assert_eq!(
        segdist::cmp_segment_distance(first, second, 0).unwrap().is_eq(),
        expected != Intersection::Disjoint
    );
}

/// Every index query against brute force on the reference, at those of eight hard radii that
/// `tries_radius` accepts.
pub fn index<T: Coordinate, const D: usize>(
    segments: &[Segment<T, D>],
    queries: &[Segment<T, D>],
    tries_radius: impl Fn(usize) -> bool,
) {
    // One index is built at once. The other grows from its first third.
    let built = segdist::SegmentIndex::new(segments.iter().copied()).unwrap();
    let (start, rest) = segments.split_at(segments.len() / 3);
    let mut grown =
        segdist::SegmentIndex::new(start.iter().copied()).unwrap_or(segdist::SegmentIndex::empty());
    for (number, &segment) in (start.len()..).zip(rest) {
        assert_eq!(grown.insert(segment), Ok(number));
    }
    // These would be the nearest. Some are merged into the trees of the others before they go.
    let decoys = || queries.iter().cycle().take(segments.len() + 1);
    let numbers: Vec<usize> = decoys().map(|&decoy| grown.insert(decoy).unwrap()).collect();
    for (number, &decoy) in numbers.into_iter().zip(decoys()) {
        assert_eq!((grown.remove(number), grown.remove(number)), (Some(decoy), None));
    }
    for index in [&built, &grown] {
        assert_eq!((0..=index.len()).map_while(|number| index.get(number)).collect::<Vec<_>>(), segments);
    }
    for &query in queries {
        let (a, b, is_point) = (point(&query.a), point(&query.b), query.a == query.b);
        let measure = |s: &Segment<T, D>| reference::pair_squared(&a, &b, &point(&s.a), &point(&s.b));
        let squares: Vec<Q> = segments.iter().map(measure).collect();
        let mut order: Vec<usize> = (0..segments.len()).collect();
        order.sort_by_key(|&i| &squares[i]);
        let best = order[0];
        let [_, closest] =
            reference::closest_pair(&a, &b, &point(&segments[best].a), &point(&segments[best].b)).1;
        for index in [&built, &grown] {
            let nearest =
                if is_point { index.nearest(query.a) } else { index.nearest_to_segment(query) }.unwrap();
            assert_eq!(
                (nearest.index(), nearest.distance()),
                (best, round_root(&squares[best])),
                "{query:?} {segments:?}"
            );
            assert_rounded(&nearest.closest::<D>().unwrap(), &closest, (query, segments));
        }
        let t = built.closest_to_segment(query).unwrap().t();
        assert_rounded(&[t], &[position(&closest, segments[best])], (query, segments));
        for k in [0, 3, 9, usize::MAX].into_iter().filter(|_| is_point) {
            let found =
                grown.k_nearest(query.a, k).unwrap().into_iter().map(|near| (near.index(), near.distance()));
            let expected = order.iter().take(k).map(|&i| (i, round_root(&squares[i])));
            assert!(found.eq(expected), "{query:?} {k} {segments:?}");
        }

        let radii = hard_radii(&squares[best]).chain(hard_radii(&squares[squares.len() / 2]).take(2));
        for (_, radius) in radii.enumerate().filter(|&(number, _)| tries_radius(number)) {
            let exact = radius.exact();
            let expected: Vec<usize> =
                (0..segments.len()).filter(|&i| compare_root(&squares[i], &exact).is_le()).collect();
            for index in [&built, &grown] {
                let found = match is_point {
                    true => (index.within(query.a, radius), index.any_within(query.a, radius)),
                    false => (index.within_segment(query, radius), index.any_within_segment(query, radius)),
                };
                assert_eq!(
                    found,
                    (Ok(expected.clone()), Ok(!expected.is_empty())),
                    "{query:?} {radius:?} {segments:?}"
                );
            }
        }
    }
}
