use segdist::audit::{Campaign, Family, Generator, audit, audit_batches};
use segdist::{Cause, Segment, Verdict, certify, distance, float};

use crate::checks::Coordinate;
use crate::for_every_scalar;
use crate::reference::{Exact, Q, power_of_two, round_root, truth};

#[test]
fn generated_queries_keep_to_their_exponents() {
    fn check<T: Coordinate, const D: usize>() {
        let generator = Generator::default().with_exponents(5..=12).unwrap();
        for query in (0..800).map(|case| generator.query::<T, D>(3, case)) {
            let within = |x: &T| (Q::scaled(-1, 13)..power_of_two(13)).contains(&x.exact());
            assert!(
                [query.p, query.segment.a, query.segment.b].as_flattened().iter().all(within),
                "{query:?}"
            );
        }
    }
    for_every_scalar!(check);
}

#[test]
fn families_are_what_their_names_say() {
    let squares = |family| {
        let generator = Generator::default().with_families(&[family]).unwrap();
        (0..200)
            .map(move |case| generator.query::<f64, 3>(5, case))
            .map(|q| truth(&q.p, &q.segment.a, &q.segment.b).squared)
    };
    assert!(squares(Family::OnLine).all(|squared| squared == 0.exact()));
    assert!(squares(Family::Tie).all(|squared| {
        let rounded: f64 = round_root(&squared);
        [rounded.next_down(), rounded.next_up()]
            .iter()
            .any(|other| ((rounded.exact() + other.exact()) / 2.exact()).squared() == squared)
    }));
}

#[test]
fn a_right_function_passes_and_a_wrong_formula_is_unexplained() {
    let campaign = Campaign::new(3000);
    let right = audit::<f64, f64, 2>(&campaign, distance).unwrap();
    assert_eq!((right.count(Verdict::Correct), right.counterexamples().count()), (3000, 0));

    let ordinary = campaign.with_generator(Generator::default().with_families(&[Family::Uniform]).unwrap());
    let forgets_the_middle = |p: [f64; 2], s: Segment<f64, 2>| {
        distance(p, Segment::new(s.a, s.a)).min(distance(p, Segment::new(s.b, s.b)))
    };
    let report = audit(&ordinary, forgets_the_middle).unwrap();
    assert_eq!(
        report.counterexamples().map(|example| example.cause()).collect::<Vec<_>>(),
        [Cause::Unexplained]
    );
    assert_eq!(report.clean_exponents(None).filter(|range| range.contains(&9)), None);
}

#[test]
fn reports_repeat_at_any_thread_count_and_counterexamples_are_short() {
    let run = |threads| {
        audit::<f64, f64, 2>(&Campaign::new(40_000).with_seed(8).with_threads(threads), float::distance)
            .unwrap()
    };
    let report = run(1);
    assert_eq!(report, run(3));
    assert_eq!(report.counterexamples().count(), 3);
    for example in report.counterexamples() {
        let row: Vec<f64> = example.csv_row().split(',').map(|cell| cell.parse().unwrap()).collect();
        let certificate =
            certify([row[0], row[1]], Segment::new([row[2], row[3]], [row[4], row[5]]), row[6]).unwrap();
        assert_eq!((certificate.verdict(), certificate.cause()), (Verdict::Wrong, Some(example.cause())));
        assert!(example.csv_row().rsplit_once(',').unwrap().0.len() < 50, "{example}");
    }
}

#[test]
fn a_subject_that_stops_keeps_its_results() {
    let report = audit_batches::<i32, f64, 2>(&Campaign::new(100), |_, _| vec![1.0; 7]).unwrap();
    assert_eq!((report.cases(), report.is_complete()), (7, false));
    assert!(audit::<f32, f32, 2>(&Campaign::new(0), distance).is_err());
    let beyond = Generator::default().with_exponents(200..=300).unwrap();
    assert!(audit::<f32, f32, 2>(&Campaign::new(9).with_generator(beyond), distance).is_err());
}
