//! Faults that distance functions really have. The default world must find each, and name its pattern.

use segdist::audit::{Campaign, Family, Generator, Remedy, Report, Subject, Trait, World};
use segdist::{Orientation, Segment, Tolerance, Verdict, float};

use crate::formulas::{apart, at, cross, dot, opening, sub};
use Trait::*;

type Point<const D: usize> = [f64; D];
type Line<const D: usize> = Segment<f64, D>;

/// Unclamped, and NaN if the segment has no length.
fn share<const D: usize>(p: Point<D>, Segment { a, b }: Line<D>) -> f64 {
    dot(sub(p, a), sub(b, a)) / dot(sub(b, a), sub(b, a))
}

/// The foot, with a guard for A = B and this treatment of t.
fn foot<const D: usize>(p: Point<D>, s: Line<D>, limit: impl Fn(f64) -> f64) -> Point<D> {
    if s.a == s.b { s.a } else { at(s, limit(share(p, s))) }
}

fn clamped(t: f64) -> f64 {
    t.clamp(0.0, 1.0)
}

fn sound<const D: usize>(p: Point<D>, s: Line<D>) -> f64 {
    apart(p, foot(p, s, clamped))
}

fn of_ends<const D: usize>(x: Line<D>, y: Line<D>) -> f64 {
    sound(x.a, y).min(sound(x.b, y)).min(sound(y.a, x)).min(sound(y.b, x))
}

fn sound_pair<const D: usize>(x: Line<D>, y: Line<D>) -> [Point<D>; 2] {
    let pair = segdist::closest_pair(x, y).unwrap();
    [pair.on_first(), pair.on_second()]
}

fn campaign(world: World) -> Campaign {
    Campaign::new(5000)
        .with_generator(world.into())
        .with_tolerance(Tolerance::default().with_max_abs(0.001).unwrap())
}

fn audit<T: segdist::Scalar, const D: usize>(subject: Subject<T, D>) -> Report {
    subject.audit(&campaign(World::new(1e6).unwrap())).unwrap()
}

/// The fault has nothing to do with floats, so nothing may suggest that it has.
#[track_caller]
fn has_pattern<const D: usize>(subject: Subject<f64, D>, traits: &[Trait], words: &str) -> Report {
    let report = audit(subject);
    let text = report.to_string();
    let pattern = report.pattern().unwrap_or_else(|| panic!("{text}"));
    assert!(
        pattern.traits().eq(traits.iter().copied()) && pattern.wrong() == report.count(Verdict::Wrong),
        "{pattern:?}\n{text}"
    );
    assert!(text.starts_with("Wrong only when") && opening(&report).contains(words), "{text}");
    assert!(report.advice().is_empty() && text.contains("suspect the formula"), "{text}");
    assert!(!text.contains("from the origin") && !report.draw("").contains("from the origin"), "{text}");
    report
}

#[test]
fn faults_of_clamping() {
    let limited =
        |limit: fn(f64) -> f64| Subject::<f64, 2>::distance(move |p, s| apart(p, foot(p, s, limit)));
    has_pattern(limited(|t| t), &[BeyondEnds], "the answer for the infinite line");
    has_pattern(limited(|t| t.min(1.0)), &[BeforeStart], "the answer for the infinite line");
    has_pattern(limited(|t| t.max(0.0)), &[PastEnd], "P is past the end");
    has_pattern(
        limited(|t| if (0.0..=1.0).contains(&t) { t } else { 0.0 }),
        &[PastEnd],
        "the answer for the wrong end",
    );
    has_pattern(limited(|t| clamped(t).round()), &[BetweenEnds], "the answer for an end");
    has_pattern(
        Subject::<f64, 3>::closest(|p, s| foot(p, s, |t| t)),
        &[BeyondEnds],
        "the answer for the infinite line",
    );
    has_pattern(
        Subject::<f64, 2>::squared(|p, s| apart(p, foot(p, s, |t| t.max(0.0))).powi(2)),
        &[PastEnd],
        "infinite line",
    );
    has_pattern(
        Subject::<f64, 2>::within(|p, s, r| apart(p, foot(p, s, |t| t)) <= r),
        &[BeyondEnds],
        "always true",
    );
}

#[test]
fn faults_of_degenerate_segments() {
    let unguarded = Subject::<f64, 3>::distance(|p, s| apart(p, at(s, clamped(share(p, s)))));
    has_pattern(unguarded, &[ZeroLength], "such cases, always NaN. Otherwise within 0.001 up to 1,000,000.");

    let large_guard = |p, s: Line<2>| if apart(s.a, s.b) < 0.1 { apart(p, s.a) } else { sound(p, s) };
    let report = has_pattern(Subject::distance(large_guard), &[Short], "shorter than 0.1");
    assert_eq!(report.pattern().unwrap().below(), Some(0.1));

    // A dot product that isn't normalised is small for any short segment.
    let guard_on_a_dot =
        |p, s: Line<2>| if dot(sub(p, s.a), sub(s.b, s.a)) < 1e-4 { apart(p, s.a) } else { sound(p, s) };
    has_pattern(Subject::distance(guard_on_a_dot), &[Short], "the answer for an end");
    let guard_on_a_cross = |p, s: Line<2>| {
        let seems_on_it =
            s.a != s.b && cross(sub(p, s.a), sub(s.b, s.a)).abs() < 1e-4 && apart(s.a, s.b) < 1.0;
        if seems_on_it { 0.0 } else { sound(p, s) }
    };
    has_pattern(Subject::distance(guard_on_a_cross), &[Short], "always 0");
}

#[test]
fn faults_of_slopes_and_axes() {
    let by_slope = |p: Point<2>, s: Line<2>| {
        let [ab, ap] = [sub(s.b, s.a), sub(p, s.a)];
        let slope = ab[1] / ab[0];
        apart(p, at(s, clamped((ap[0] + slope * ap[1]) / (1.0 + slope * slope) / ab[0])))
    };
    has_pattern(Subject::distance(by_slope), &[Vertical], "always NaN");
    let swapped = |[x, y]: Point<2>| [y, x];
    let by_inverse_slope = |p, s: Line<2>| by_slope(swapped(p), Segment::new(swapped(s.a), swapped(s.b)));
    has_pattern(Subject::distance(by_inverse_slope), &[Horizontal], "always NaN");
    let flat = |[x, y, _]: Point<3>| [x, y];
    let without_z = |p, s: Line<3>| sound(flat(p), Segment::new(flat(s.a), flat(s.b)));
    has_pattern(Subject::distance(without_z), &[OutOfPlane], "the answer with z left out");
}

#[test]
fn faults_near_the_line() {
    let pythagoras = |p, s: Line<2>| match share(p, s) {
        t if t > 0.0 && t < 1.0 => (apart(p, s.a).powi(2) - (t * apart(s.a, s.b)).powi(2)).sqrt(),
        _ => sound(p, s),
    };
    has_pattern(Subject::distance(pythagoras), &[BetweenEnds, NearLine], "always NaN");
    let in_line_is_on_it = |p, s: Line<2>| {
        if s.a != s.b && cross(sub(p, s.a), sub(s.b, s.a)) == 0.0 { 0.0 } else { sound(p, s) }
    };
    // The cross product also rounds to 0 for some points that are not quite in line.
    has_pattern(Subject::distance(in_line_is_on_it), &[BeyondEnds, NearLine], "on or near the line");
    let exactly_in_line_is_on_it = |p, s: Line<2>| match segdist::orientation(s.a, s.b, p).unwrap() {
        Orientation::Collinear if s.a != s.b => 0.0,
        _ => sound(p, s),
    };
    has_pattern(Subject::distance(exactly_in_line_is_on_it), &[BeyondEnds, OnLine], "P, A and B are in line");
    let by_cosine = |p, s: Line<2>| sound(p, s) * (apart(p, s.a) / apart(s.a, p));
    has_pattern(Subject::distance(by_cosine), &[AtEnd], "always NaN");
}

#[test]
fn faults_of_pairs() {
    has_pattern(Subject::<f64, 2>::segments(of_ends), &[Crossing], "the answer for an end");
    has_pattern(Subject::<f64, 3>::segments(of_ends), &[Crossing], "the segments cross");

    let turn = |x: Line<2>, y: Line<2>| cross(sub(x.b, x.a), sub(y.b, y.a));
    let starts_if_parallel =
        |x: Line<2>, y| if turn(x, y) == 0.0 { apart(x.a, y.a) } else { segdist::segment_distance(x, y) };
    has_pattern(Subject::segments(starts_if_parallel), &[Parallel], "parallel");
    let collinear_ones_meet = |x: Line<2>, y: Line<2>| {
        let are_in_line = turn(x, y) == 0.0 && x.a != x.b && turn(x, Segment::new(x.a, y.a)) == 0.0;
        if are_in_line { 0.0 } else { segdist::segment_distance(x, y) }
    };
    has_pattern(Subject::segments(collinear_ones_meet), &[Collinear], "always 0");
    let nan_if_either_is_a_point =
        |x: Line<3>, y: Line<3>| segdist::segment_distance(x, y) + 0.0 * share(x.a, y) * share(y.a, x);
    has_pattern(Subject::segments(nan_if_either_is_a_point), &[ZeroLength], "A = B or C = D");
}

#[test]
fn a_pair_with_the_right_distance_and_a_wrong_point() {
    let at_the_origin_if_they_cross =
        |x: Line<2>, y| match segdist::segment_distance(x, y) < of_ends(x, y) / 2.0 {
            true => [[0.0; 2]; 2],
            false => sound_pair(x, y),
        };
    let report = audit(Subject::closest_pair(at_the_origin_if_they_cross));
    assert!(opening(&report).contains("the right distance apart, but not on the segments"), "{report}");
    let swapped = audit(Subject::<f64, 3>::closest_pair(|x, y| sound_pair(y, x)));
    assert!(swapped.count(Verdict::Wrong) > 2000 && swapped.advice().is_empty());
}

#[test]
fn sound_functions_get_no_pattern_and_no_advice() {
    let reports = [
        audit(Subject::<f64, 2>::distance(sound)),
        audit(Subject::<f64, 3>::closest(|p, s| foot(p, s, clamped))),
        audit(Subject::<f64, 2>::within(|p, s, r| sound(p, s) <= r)),
        audit(Subject::<f64, 3>::segments(segdist::segment_distance)),
        audit(Subject::cast(sound_cast)),
        // Of parallel segments, this is often another pair than ours.
        audit(Subject::<f64, 2>::closest_pair(|x, y| {
            let mirrored = |p: Point<2>| p.map(|x| -x);
            let [x, y] = [x, y].map(|s| Segment::new(mirrored(s.a), mirrored(s.b)));
            sound_pair(x, y).map(mirrored)
        })),
    ];
    for report in reports {
        assert!(
            report.count(Verdict::Wrong) == 0 && report.pattern().is_none() && report.advice().is_empty(),
            "{report}"
        );
        assert!(opening(&report).starts_with("Answers are within 0.001 up to 1,000,000"), "{report}");
    }
}

#[test]
fn one_fault_is_not_told_as_several() {
    // It does no harm before A, so three narrower patterns would hold of fewer cases.
    let guarded = |p, s: Line<2>| if apart(s.a, s.b) < 0.03 { apart(p, s.a) } else { sound(p, s) };
    let campaign = campaign(World::new(100.0).unwrap());
    let mut report = Subject::distance(guarded).audit(&campaign).unwrap();
    (1..4).for_each(|seed| {
        report.merge(Subject::distance(guarded).audit(&campaign.clone().with_seed(seed)).unwrap())
    });
    assert!(opening(&report).starts_with("Wrong only when the segment is shorter than 0.05:"), "{report}");
}

#[test]
fn unlike_faults_get_a_pattern_each() {
    let report =
        audit(Subject::<f64, 2>::distance(|p, s| apart(p, at(s, share(p, s).max(0.0) + 0.0 * share(p, s)))));
    let text = opening(&report);
    assert!(
        text.starts_with("Wrong when P is past the end") && text.contains("Also wrong when A = B"),
        "{text}"
    );
    assert_eq!(report.pattern(), None);

    let report =
        audit(Subject::<f32, 2>::distance(|p, s| if s.a == s.b { f32::NAN } else { float::distance(p, s) }));
    let text = opening(&report);
    assert!(
        text.starts_with("Wrong when A = B")
            && text.ends_with("always NaN. Otherwise within 0.001 up to 16,384."),
        "{text}"
    );
    assert_eq!((report.moved().unwrap().wrong(), report.advice()), (report.by_trait()[0].wrong(), vec![]));
}

#[test]
fn advice_is_what_works_on_the_function_itself() {
    let textbook = audit(Subject::<f32, 2>::distance(float::distance));
    assert_eq!(textbook.advice(), [Remedy::Relative, Remedy::Double]);
    let moved = textbook.moved().unwrap();
    assert_eq!((moved.cases(), moved.wrong()), (textbook.count(Verdict::Wrong), 0));
    assert!(
        textbook.pattern().unwrap().beyond() >= Some(16_384.0)
            && textbook.draw("").contains("from the origin")
    );

    // The line's equation from absolute coordinates loses far more than the textbook can.
    let by_equation = audit(Subject::<f64, 2>::distance(|p, s| match share(p, s) {
        t if t > 0.0 && t < 1.0 => {
            let far = |q: Point<2>| q.map(|x| x * 1024.0);
            let area = cross(far(s.a), far(s.b)) + cross(far(s.b), far(p)) + cross(far(p), far(s.a));
            (area / 1024.0 / 1024.0 / apart(s.a, s.b)).abs().min(apart(p, s.a))
        }
        _ => sound(p, s),
    }));
    assert!(
        by_equation.advice() == [Remedy::Relative] && !by_equation.to_string().contains("suspect"),
        "{by_equation}"
    );

    for report in [
        audit(Subject::<f32, 2>::distance(|_, _| 7f32)),
        audit(Subject::<f32, 3>::distance(float::distance_squared)),
    ] {
        let text = report.to_string();
        assert!(
            report.pattern().is_none() && report.advice().is_empty() && text.contains("no trait sets apart"),
            "{text}"
        );
        assert!(
            text.contains("suspect the formula") && !text.contains("remedy") && !text.contains("f64"),
            "{text}"
        );
    }
}

#[test]
fn chosen_lengths_are_kept_and_the_report_says_if_zero_was_not_tried() {
    let unguarded = Subject::<f64, 2>::distance(|p, s| apart(p, at(s, clamped(share(p, s)))));
    let [from_one, from_zero] = [1.0, 0.0].map(|least| {
        unguarded.audit(&campaign(World::new(1e3).unwrap().with_length(least..=20.0).unwrap())).unwrap()
    });
    assert!(
        from_one.count(Verdict::Wrong) == 0
            && from_one.to_string().contains("No segment of zero length was tried")
    );
    assert!(from_zero.count(Verdict::Wrong) > 0 && !from_zero.to_string().contains("was tried"));
}

#[test]
fn the_families_have_patterns_too() {
    let unclamped = Subject::<f64, 2>::distance(|p, s| apart(p, foot(p, s, |t| t)));
    let report = unclamped.audit(&Campaign::new(3200)).unwrap();
    assert!(opening(&report).starts_with("Wrong when P is beyond either end"), "{report}");
    let plain = Generator::default().with_families(&[Family::Uniform]).unwrap();
    assert!(
        unclamped
            .audit(&Campaign::new(200).with_generator(plain))
            .unwrap()
            .pattern()
            .unwrap()
            .traits()
            .eq([BeyondEnds])
    );

    // `near_line` always fails, and isn't sampled at every size.
    let textbook = Subject::<f64, 2>::distance(float::distance).audit(&Campaign::new(3200)).unwrap();
    assert_eq!(
        (textbook.clean_exponents(Some(Family::NearLine)), textbook.clean_exponents(None)),
        (None, None)
    );
}

/// When a move first enters a ball, with this choice between the two roots.
fn ball_entry(p: Point<2>, q: Point<2>, centre: Point<2>, radius: f64, sign: f64) -> Option<f64> {
    let (from, way) = (sub(p, centre), sub(q, p));
    let discriminant = radius * radius * dot(way, way) - cross(from, way).powi(2);
    let t = (sign * discriminant.sqrt() - dot(from, way)) / dot(way, way);
    (dot(from, way) < 0.0 && discriminant > 0.0 && t <= 1.0).then_some(t.max(0.0))
}

/// When it first touches the line, if that is between the ends.
fn side_entry(p: Point<2>, q: Point<2>, s: Line<2>, radius: f64) -> Option<f64> {
    let [before, after] = [p, q].map(|end| cross(sub(s.b, s.a), sub(end, s.a)) / apart(s.a, s.b));
    let closing = (before - after) * before.signum();
    let t = ((before.abs() - radius) / closing).max(0.0);
    (closing > 0.0 && t <= 1.0 && (0.0..=1.0).contains(&share(at(Segment::new(p, q), t), s))).then_some(t)
}

fn cast_by_parts(p: Point<2>, q: Point<2>, s: Line<2>, radius: f64, sign: f64) -> Option<f64> {
    let ends = [s.a, s.b].map(|end| ball_entry(p, q, end, radius, sign));
    ends.into_iter().chain([side_entry(p, q, s, radius)]).flatten().reduce(f64::min)
}

fn sound_cast(p: Point<2>, q: Point<2>, s: Line<2>, radius: f64) -> Option<f64> {
    cast_by_parts(p, q, s, radius, -1.0)
}

#[test]
fn faults_of_casts() {
    has_pattern(Subject::cast(side_entry), &[HitsEnd], "the disc first touches an end");
    has_pattern(
        Subject::cast(|p, q, s, r| cast_by_parts(p, q, s, r, 1.0)),
        &[HitsEnd],
        "first touches an end",
    );
    let ends_only = |p, q, s: Line<2>, r| {
        [s.a, s.b].into_iter().filter_map(|end| ball_entry(p, q, end, r, -1.0)).reduce(f64::min)
    };
    has_pattern(Subject::cast(ends_only), &[HitsSide], "between the ends");
    let only_if_it_ends_inside = |p, q, s, r| sound_cast(p, q, s, r).filter(|_| sound(q, s) < r);
    has_pattern(Subject::cast(only_if_it_ends_inside), &[PassesThrough], "always none");
    let exact_cast = |p: Point<2>, q: Point<2>, s, r| segdist::cast(p, q, s, r).unwrap().map(|hit| hit.t());
    has_pattern(
        Subject::cast(|p, q, s, r| exact_cast(p, q, s, r).or(Some(1.0))),
        &[Misses],
        "there is no hit",
    );
    let past_the_end = |p, q, s, r| {
        exact_cast(p, q, s, r)
            .or_else(|| exact_cast(q, at(Segment::new(p, q), 4.0), s, r).map(|t| 1.0 + 3.0 * t))
    };
    has_pattern(Subject::cast(past_the_end), &[Misses], "there is no hit");
    let unguarded = |p, q, s: Line<2>, r| sound_cast(p, q, s, r).map(|t| t + 0.0 * share(p, s));
    has_pattern(Subject::cast(unguarded), &[ZeroLength, HitsEnd], "A = B or P = Q");
    let ignores_slow_moves = |p, q, s, r| sound_cast(p, q, s, r).filter(|_| apart(p, q) >= 0.1);
    has_pattern(Subject::cast(ignores_slow_moves), &[Short], "the segment or the move is shorter than 0.1");

    let with_a_skin = audit(Subject::cast(|p, q, s, r| sound_cast(p, q, s, r + 0.01)));
    assert!(with_a_skin.formula_at_fault() && with_a_skin.count(Verdict::Wrong) > 2000, "{with_a_skin}");
}
