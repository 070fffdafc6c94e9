//! What an audit concludes is true of cases that it never drew, and the same in a world of any size.

use segdist::audit::{Campaign, Report, Subject, Trait, World};
use segdist::{Segment, Tolerance, Verdict};

use crate::formulas::{Real, apart, at, cross, dot, of, opening, sub};
use Trait::*;

fn between<F: Real>(t: F, low: f32, high: f32) -> F {
    if t < of(low) {
        of(low)
    } else if t > of(high) {
        of(high)
    } else {
        t
    }
}

/// The textbook, with t kept within these limits. Like most engines, it loses digits far from the origin.
fn limited<F: Real, const D: usize>(p: [F; D], s: Segment<F, D>, low: f32, high: f32) -> F {
    let ab = sub(s.b, s.a);
    apart(p, if s.a == s.b { s.a } else { at(s, between(dot(sub(p, s.a), ab) / dot(ab, ab), low, high)) })
}

fn textbook<F: Real, const D: usize>(p: [F; D], s: Segment<F, D>) -> F {
    limited(p, s, 0.0, 1.0)
}

/// Segments whose determinant is at most `guard` count as parallel. After CD's parameter is clamped, AB's is
/// found again only if `reprojects`.
fn solved<F: Real>(x: Segment<F, 3>, y: Segment<F, 3>, guard: f32, reprojects: bool) -> F {
    let [u, v, w] = [sub(x.b, x.a), sub(y.b, y.a), sub(x.a, y.a)];
    let share = |part: F, whole: F, least: f32| {
        if whole > of(least) { between(part / whole, 0.0, 1.0) } else { of(0.0) }
    };
    let s = share(
        dot(u, v) * dot(v, w) - dot(u, w) * dot(v, v),
        dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v),
        guard,
    );
    let t = share(dot(u, v) * s + dot(v, w), dot(v, v), 0.0);
    let s = if reprojects || t < of(1.0) { share(dot(u, v) * t - dot(u, w), dot(u, u), 0.0) } else { s };
    apart(at(x, s), at(y, t))
}

/// An intersection test by its parameters. `if_parallel` answers when the denominator is at most `guard`.
fn meets<F: Real>(
    guard: f32,
    ends_count: bool,
    if_parallel: fn(Segment<F, 2>, Segment<F, 2>) -> bool,
) -> Subject<'static, F, 2> {
    Subject::intersects(move |x: Segment<F, 2>, y| {
        let [u, v, w] = [sub(x.b, x.a), sub(y.b, y.a), sub(y.a, x.a)];
        if between(cross(u, v), -guard, guard) == cross(u, v) {
            return if_parallel(x, y);
        }
        let is_inside =
            |t: F| if ends_count { between(t, 0.0, 1.0) == t } else { t > of(0.0) && t < of(1.0) };
        is_inside(cross(w, v) / cross(u, v)) && is_inside(cross(w, u) / cross(u, v))
    })
}

fn truly_meet<F: Real>(x: Segment<F, 2>, y: Segment<F, 2>) -> bool {
    segdist::intersection(x, y).unwrap() != segdist::Intersection::Disjoint
}

fn audit<F: Real, const D: usize>(subject: &Subject<F, D>, size: f64, cases: u64) -> Report {
    let millimetre = Tolerance::default().with_max_abs(0.001).unwrap();
    let world = World::new(size).unwrap();
    subject.audit(&Campaign::new(cases).with_generator(world.into()).with_tolerance(millimetre)).unwrap()
}

#[track_caller]
fn is_the_same_fault_in_every_world<F: Real, const D: usize>(subject: Subject<F, D>, traits: &[Trait]) {
    for size in [100.0, 1e4, 1e6] {
        let report = audit(&subject, size, 3000);
        let found: Vec<Trait> = report.pattern().iter().flat_map(|pattern| pattern.traits()).collect();
        let text = report.to_string();
        assert!(report.formula_at_fault() && found == traits, "{found:?} in a world of {size}:\n{text}");
        assert!(report.advice().is_empty() && report.by_distance().unwrap().safe_up_to().is_none(), "{text}");
        assert!(
            text.contains("suspect the formula") && !text.contains("A subtracted") && !text.contains("f64"),
            "{text}"
        );
    }
}

fn faults_of_points<F: Real>() {
    is_the_same_fault_in_every_world(
        Subject::<F, 2>::distance(|p, s| limited(p, s, -1e30, 1e30)),
        &[BeyondEnds],
    );
    is_the_same_fault_in_every_world(Subject::<F, 2>::distance(|p, s| limited(p, s, 0.0, 1e30)), &[PastEnd]);
    let unguarded = |p, s: Segment<F, 2>| if s.a == s.b { of::<F>(f32::NAN) } else { textbook(p, s) };
    is_the_same_fault_in_every_world(Subject::distance(unguarded), &[ZeroLength]);
    let guarded =
        |p, s: Segment<F, 2>| if apart(s.a, s.b) < of(0.1) { apart(p, s.a) } else { textbook(p, s) };
    is_the_same_fault_in_every_world(Subject::distance(guarded), &[Short]);
    let without_z = |[x, y, _]: [F; 3], s: Segment<F, 3>| {
        textbook([x, y], Segment::new([s.a[0], s.a[1]], [s.b[0], s.b[1]]))
    };
    is_the_same_fault_in_every_world(Subject::distance(without_z), &[OutOfPlane]);

    let only_the_rim =
        |p, s: Segment<F, 2>, radius: F| textbook(p, s) <= radius && textbook(p, s) >= radius * of(0.4);
    is_the_same_fault_in_every_world(Subject::within(only_the_rim), &[DeepHit]);
    let needs_a_crossing = |p, s: Segment<F, 2>, radius: F| {
        textbook(p, s) <= radius && (apart(p, s.a) > radius || apart(p, s.b) > radius)
    };
    is_the_same_fault_in_every_world(Subject::within(needs_a_crossing), &[Enclosed]);
}

fn faults_of_pairs<F: Real>() {
    is_the_same_fault_in_every_world(Subject::<F, 3>::segments(|x, y| solved(x, y, 0.0, false)), &[]);
    let of_ends = |x: Segment<F, 2>, y: Segment<F, 2>| {
        let ends = [textbook(x.a, y), textbook(x.b, y), textbook(y.a, x), textbook(y.b, x)];
        ends.into_iter().reduce(|least, next| if next < least { next } else { least }).unwrap()
    };
    is_the_same_fault_in_every_world(Subject::segments(of_ends), &[Crossing]);
}

fn faults_of_intersection_tests<F: Real>() {
    let parallel_is_never = meets::<F>(0.0, true, |_, _| false);
    is_the_same_fault_in_every_world(parallel_is_never, &[Touching, Collinear]);
    let collinear_is_always = meets::<F>(0.0, true, |x, y| {
        let has_length = x.a != x.b && y.a != y.b;
        if has_length { cross(sub(x.b, x.a), sub(y.a, x.a)) == of(0.0) } else { truly_meet(x, y) }
    });
    is_the_same_fault_in_every_world(collinear_is_always, &[Collinear]);
    let ends_do_not_count = meets::<F>(0.0, false, truly_meet);
    is_the_same_fault_in_every_world(ends_do_not_count, &[Touching]);
    let guard_on_the_denominator = meets::<F>(0.1, true, |x, y| {
        truly_meet(x, y) && segdist::intersection(x, y).unwrap() != segdist::Intersection::Crossing
    });
    is_the_same_fault_in_every_world(guard_on_the_denominator, &[Crossing]);

    let sound = audit(&meets::<F>(0.0, true, truly_meet), 1e6, 3000);
    assert!(sound.count(Verdict::Wrong) == 0 && !sound.formula_at_fault(), "{sound}");
}

#[test]
fn worlds_agree_on_faults_of_points() {
    faults_of_points::<f32>();
    faults_of_points::<f64>();
}

#[test]
fn worlds_agree_on_faults_of_pairs() {
    faults_of_pairs::<f32>();
    faults_of_pairs::<f64>();
}

#[test]
fn worlds_agree_on_faults_of_intersection_tests() {
    faults_of_intersection_tests::<f32>();
    faults_of_intersection_tests::<f64>();
}

#[test]
fn a_missed_centre_is_a_deep_hit() {
    let normalises =
        Subject::<f64, 2>::within(|p, s, radius| textbook(p, s) > 0.0 && textbook(p, s) <= radius);
    let report = audit(&normalises, 1e6, 3000);
    assert!(opening(&report).contains("deep hits are missed"), "{report}");
}

#[test]
fn a_rare_fault_that_stays_at_the_origin_leaves_no_safe_range() {
    let by_discriminant = |p: [f32; 3], s: Segment<f32, 3>, radius: f32| {
        let [u, w] = [sub(s.b, s.a), sub(s.a, p)];
        let [a, b, c] = [dot(u, u), dot(u, w), dot(w, w) - radius * radius];
        let root = (b * b - a * c).sqrt();
        if a == 0.0 { c <= 0.0 } else { (-b - root) / a <= 1.0 && (-b + root) / a >= 0.0 }
    };
    assert!(!by_discriminant([0.0, 11.6, 0.0], Segment::new([0.0; 3], [0.0, 20.0, 0.0]), 0.002));
    let report = audit(&Subject::within(by_discriminant), 1e4, 16_000);
    assert!(
        report.by_distance().unwrap().safe_up_to().is_none() && !opening(&report).contains("up to"),
        "{report}"
    );
}

#[test]
fn a_limit_on_length_covers_the_longest_segments_that_fail() {
    let guarded = |x, y| solved::<f32>(x, y, 1.2e-7, true);
    // These cross at their middles, and are 0.15 long.
    let [x, y] = [-0.00055, 0.00055].map(|rise| Segment::new([-0.075, -rise, 0.0], [0.075, rise, 0.0]));
    assert!(guarded(x, y) > 0.001);
    for cases in [4000, 5000, 6000] {
        let report = audit(&Subject::segments(guarded), 100.0, cases);
        let text = opening(&report);
        assert!(report.formula_at_fault() && report.pattern().unwrap().below() > Some(0.15), "{report}");
        assert!(
            text.contains("Also wrong when the segments are parallel") || !text.contains("only"),
            "{report}"
        );
    }
}

#[test]
fn the_safe_range_is_tried_nearer_than_any_case_failed() {
    // The line's equation loses more digits the shorter the segment is, and few cases are both very short and near.
    let by_equation = |p: [f64; 2], s: Segment<f64, 2>| {
        let [ab, ap] = [sub(s.b, s.a), sub(p, s.a)];
        match dot(ap, ab) > 0.0 && dot(ap, ab) < dot(ab, ab) {
            true => (cross(p, ab) + cross(s.b, s.a)).abs() / apart(s.a, s.b),
            false => textbook(p, s),
        }
    };
    let wall = Segment::new([3000.1, 3000.7], [3000.1000001, 3000.7000001]);
    let p = [wall.a[0] + 1.0, wall.a[1] - 1.0 + 1e-7];
    assert!((by_equation(p, wall) - 2f64.sqrt()).abs() > 0.001);
    let report = audit(&Subject::distance(by_equation), 1e6, 2000);
    let errors = report.by_distance().unwrap();
    let safe = errors.safe_up_to().unwrap();
    assert!(
        safe < 3000.0 && errors.octaves().any(|octave| octave.up_to() == 2.0 * safe && octave.wrong() == 0),
        "{report}"
    );
    assert!(!report.formula_at_fault(), "{report}");
}

#[test]
fn the_safe_range_counts_answers_that_are_too_coarse() {
    let exact = Subject::<f32, 2>::closest(|p, s| segdist::project(p, s).unwrap().closest());
    let report = audit(&exact, 1e6, 3000);
    // Floats are 2⁻¹⁰ apart up to 2¹⁴, and beyond it rounding a point can move it by 0.0014.
    assert_eq!(
        (report.count(Verdict::Wrong), report.by_distance().unwrap().safe_up_to()),
        (0, Some(16_384.0))
    );
}

#[test]
fn an_audit_that_broke_off_concludes_nothing() {
    let mut report = audit(&Subject::<f32, 2>::distance(textbook), 1e6, 1000);
    assert!(report.by_distance().unwrap().safe_up_to().is_some() && !report.advice().is_empty());
    report.mark_incomplete();
    assert!(
        report.by_distance().unwrap().safe_up_to().is_none()
            && report.advice().is_empty()
            && report.pattern().is_none()
    );
    assert!(opening(&report).contains("broke off") && !report.draw("").contains("within"), "{report}");
}
