//! Audits in a world, and of functions other than the distance.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use segdist::audit::{Campaign, Generator, Query, Remedy, Report, Subject, World, audit};
use segdist::{Cause, Segment, Tolerance, Verdict, float};

use crate::checks::Coordinate;
use crate::for_every_scalar;
use crate::reference::{
    Exact, Q, apart_squared, compare_root, dot, pair_squared, point, round, round_root, sub, truth,
};

fn millimetre() -> Tolerance {
    Tolerance::default().with_max_abs(0.001).unwrap()
}

fn campaign(world: World, cases: u64) -> Campaign {
    Campaign::new(cases).with_generator(world.into()).with_tolerance(millimetre())
}

fn kilometres() -> World {
    World::new(1e6).unwrap()
}

/// The textbook, after its one-line fix.
fn relative(p: [f32; 2], Segment { a, b }: Segment<f32, 2>) -> f32 {
    float::distance([p[0] - a[0], p[1] - a[1]], Segment::new([0.0; 2], [b[0] - a[0], b[1] - a[1]]))
}

fn largest<T: Coordinate, const D: usize>(query: &Query<T, D>) -> f64 {
    round(
        &[query.p, query.segment.a, query.segment.b]
            .as_flattened()
            .iter()
            .map(|x| x.exact().abs())
            .max()
            .unwrap(),
    )
}

/// Whether two segments, of which the second may be a point, keep to a world's size, lengths and nearness.
fn is_scene<T: Coordinate, const D: usize>(segments: [Segment<T, D>; 2], limits: [f64; 4]) -> bool {
    let [size, shortest, longest, near] = limits.map(Exact::exact);
    let [a, b, c, d] = [segments[0].a, segments[0].b, segments[1].a, segments[1].b].map(|p| point(&p));
    let has_length = |from, to| (shortest.squared()..=longest.squared()).contains(&apart_squared(from, to));
    [&a, &b, &c, &d].into_iter().flatten().all(|x| x.abs() <= size)
        && has_length(&a, &b)
        && (c == d || has_length(&c, &d))
        && pair_squared(&c, &d, &a, &b) <= near.squared()
}

#[test]
fn scenes_keep_to_their_world() {
    fn check<T: Coordinate, const D: usize>() {
        let world = World::new(50_000.0).unwrap().with_length(3.0..=40.0).unwrap().with_near(7.0).unwrap();
        let limits = [50_000.0, 3.0, 40.0, 7.0];
        let points = Subject::<T, D>::distance(|p, segment| {
            assert!(is_scene([segment, Segment::new(p, p)], limits), "{p:?} {segment:?}");
            1e9
        });
        let pairs = Subject::<T, D>::segments(|first, second| {
            assert!(is_scene([first, second], limits), "{first:?} {second:?}");
            1e9
        });
        // Every answer is wrong, so the functions also see each step of shrinking.
        for subject in [points, pairs] {
            assert_eq!(subject.audit(&campaign(world, 300)).unwrap().count(Verdict::Wrong), 300);
        }
    }
    for_every_scalar!(check);
}

#[test]
fn scenes_are_spread_over_the_octaves_and_have_the_hard_spots() {
    let generator = Generator::from(World::new(65_536.0).unwrap());
    let scenes: Vec<Query<f64, 2>> = (0..2400).map(|case| generator.query(1, case)).collect();
    let count = |is_counted: &dyn Fn(&Query<f64, 2>) -> bool| scenes.iter().filter(|q| is_counted(q)).count();
    for exponent in 6..=16 {
        let cases = count(&|q| largest(q).log2().ceil() == f64::from(exponent));
        assert!((190..=210).contains(&cases), "{cases} in octave {exponent}");
    }
    let distance = |q: &Query<f64, 2>| round_root::<f64>(&truth(&q.p, &q.segment.a, &q.segment.b).squared);
    assert!(count(&|q| q.segment.a[0] == q.segment.b[0]) > 100);
    assert!(count(&|q| q.segment.a[0] != q.segment.b[0] && q.segment.a[1] != q.segment.b[1]) > 1200);
    assert!(count(&|q| q.p == q.segment.b) > 50);
    assert!(count(&|q| distance(q) == 0.0 && q.p != q.segment.a && q.p != q.segment.b) > 20);
    assert!(count(&|q| (1e-9..1e-3).contains(&distance(q))) > 50);
}

#[test]
fn special_cases_are_exactly_what_they_claim() {
    fn check<T: Coordinate, const D: usize>() {
        let counts = Mutex::new([0; 6]);
        let count = |kinds: [bool; 6]| {
            counts.lock().unwrap().iter_mut().zip(kinds).for_each(|(count, is)| *count += usize::from(is))
        };
        let watched = Subject::<T, D>::segments(|first, second| {
            assert!(is_scene([first, second], [1e4, 0.0, 20.0, 5.0]), "{first:?} {second:?}");
            let [a, b, c, d] = [first.a, first.b, second.a, second.b].map(|p| point(&p));
            let is_parallel = |x: &[Q], y: &[Q]| dot(x, y).squared() == dot(x, x) * dot(y, y);
            let ab = sub(&b, &a);
            let is_slanted = c != d && ab.iter().filter(|x| !x.is_zero()).count() > 1;
            let is_in_line = is_slanted && is_parallel(&ab, &sub(&c, &a)) && is_parallel(&ab, &sub(&d, &a));
            let meet = pair_squared(&a, &b, &c, &d).is_zero();
            count([
                a == b,
                c == d,
                is_in_line && meet,
                is_in_line && !meet,
                is_slanted && !is_in_line && is_parallel(&ab, &sub(&d, &c)),
                is_slanted && (b == c || b == d),
            ]);
            segdist::segment_distance(first, second)
        });
        watched.audit(&campaign(World::new(1e4).unwrap(), 1000)).unwrap();
        assert!(counts.lock().unwrap().iter().all(|&count| count >= 2), "{counts:?}");
    }
    for_every_scalar!(check);
}

#[test]
fn worlds_of_any_size_run_or_are_refused() {
    let run = |world| audit::<f32, f32, 3>(&campaign(world, 300), segdist::distance);
    let tiny = World::new(1e-40).unwrap();
    for world in [World::new(1.0).unwrap(), World::new(3e38).unwrap(), tiny.with_length(0.0..=1e-41).unwrap()]
    {
        assert_eq!(run(world).unwrap().count(Verdict::Correct), 300);
    }
    assert!(run(tiny).is_err() && run(World::new(1e39).unwrap()).is_err());
    assert!([0.0, -1.0, f64::NAN, f64::INFINITY].into_iter().all(|size| World::new(size).is_err()));
    assert!(kilometres().with_length(2.0..=1.0).is_err() && kilometres().with_near(-1.0).is_err());

    let widest = campaign(World::new(f64::MAX).unwrap(), 3000);
    assert_eq!(audit::<f64, f64, 2>(&widest, segdist::distance).unwrap().count(Verdict::Correct), 3000);
}

#[test]
fn a_function_and_its_one_line_fix_come_out_apart() {
    let campaign = campaign(kilometres(), 16_000);
    let textbook = audit::<f32, f32, 2>(&campaign, float::distance).unwrap();
    let fixed = audit(&campaign, relative).unwrap();
    let [before, after] = [&textbook, &fixed].map(|report| report.by_distance().unwrap());

    // Floats are 2⁻¹⁰ apart up to 2¹⁴, so a rounded point moves by at most 0.0007. At 10⁶ that is 0.044.
    assert_eq!((before.safe_up_to(), after.safe_up_to()), (Some(16_384.0), Some(1e6)));
    assert!((0.03..0.045).contains(&before.worst_error()) && after.worst_error() < 1e-5);
    assert_eq!(before.wrong(), textbook.count(Verdict::Wrong));
    assert_eq!(textbook.remedy(Remedy::Relative), Some(after));
    assert!(textbook.remedy(Remedy::Double).unwrap().worst_error() < after.worst_error());
}

#[test]
fn each_octave_has_the_count_and_worst_error_of_its_cases() {
    let generator = Generator::from(kilometres());
    let report = audit::<f32, f32, 2>(&campaign(kilometres(), 1600).with_seed(4), float::distance).unwrap();
    let scenes: Vec<Query<f32, 2>> = (0..1600).map(|case| generator.query(4, case)).collect();
    let is_off_by_more = |q: &Query<f32, 2>, limit: f64| {
        let (square, claim) =
            (truth(&q.p, &q.segment.a, &q.segment.b).squared, float::distance(q.p, q.segment));
        compare_root(&square, &(claim.exact() - limit.exact())).is_lt()
            || compare_root(&square, &(claim.exact() + limit.exact())).is_gt()
    };
    let mut from = 0.0;
    for octave in report.by_distance().unwrap().octaves() {
        let own: Vec<_> =
            scenes.iter().filter(|q| largest(q) > from && largest(q) <= octave.up_to()).collect();
        let above = |limit| own.iter().filter(|q| is_off_by_more(q, limit)).count() as u64;
        assert_eq!((octave.cases(), octave.wrong()), (own.len() as u64, above(0.001)));
        assert!(above(octave.worst_error()) == 0 && above(octave.worst_error() * 0.999) > 0);
        from = octave.up_to();
    }
    assert_eq!(from, 1e6);
}

fn right_functions<'a, T: Coordinate, const D: usize>() -> [Subject<'a, T, D>; 6] {
    [
        Subject::intersects(|first, second| segdist::cmp_segment_distance(first, second, 0).unwrap().is_eq()),
        Subject::squared(|p, s: Segment<T, D>| round::<f32>(&truth(&p, &s.a, &s.b).squared)),
        Subject::closest(|p, s| segdist::project(p, s).unwrap().closest()),
        Subject::within(|p, s, radius| segdist::cmp_distance(p, s, radius).unwrap().is_le()),
        Subject::segments(segdist::segment_distance),
        Subject::closest_pair(|first, second| {
            segdist::closest_pair(first, second).map(|pair| [pair.on_first(), pair.on_second()]).unwrap()
        }),
    ]
}

#[test]
fn right_functions_pass_for_every_scalar() {
    fn check<T: Coordinate, const D: usize>() {
        for subject in right_functions::<T, D>() {
            for campaign in [Campaign::new(160), campaign(kilometres(), 160)] {
                assert_eq!(subject.audit(&campaign).unwrap().count(Verdict::Correct), 160, "{subject:?}");
            }
        }
    }
    for_every_scalar!(check);
}

#[test]
fn our_own_cast_passes_and_every_disc_starts_clear() {
    fn check<F: segdist::Float, const D: usize>() {
        let subject = Subject::<F, D>::cast(|p, q, wall, radius| {
            assert!(radius.into() > 0.0 && segdist::cmp_distance(p, wall, radius).unwrap().is_ge());
            segdist::cast(p, q, wall, radius).unwrap().map(|hit| hit.t())
        });
        let tiny =
            Campaign::new(160).with_generator(Generator::default().with_exponents(-149..=-149).unwrap());
        for campaign in [Campaign::new(160), campaign(kilometres(), 160), tiny] {
            assert_eq!(subject.audit(&campaign).unwrap().count(Verdict::Correct), 160);
        }
    }
    crate::for_every_float!(check);
}

fn engine_functions<'a>() -> [Subject<'a, f32, 2>; 5] {
    [
        Subject::distance(float::distance),
        Subject::squared(float::distance_squared),
        Subject::closest(|p, s: Segment<f32, 2>| segdist::project(p, s).unwrap().closest().map(f32::next_up)),
        Subject::within(|p, s, radius| float::distance(p, s) <= radius),
        Subject::segments(|first, second: Segment<f32, 2>| float::distance(second.a, first)),
    ]
}

#[test]
fn shards_and_threads_leave_every_report_the_same() {
    for subject in engine_functions() {
        let whole = campaign(kilometres(), 17_000);
        let report = subject.audit(&whole.clone().with_threads(1)).unwrap();
        assert!(report.counterexamples().count() > 0, "{subject:?}");
        let shard =
            |index| subject.audit(&whole.clone().with_threads(2).with_shard(index, 2).unwrap()).unwrap();
        let mut merged = shard(2);
        merged.merge(shard(1));
        assert_eq!(merged, report, "{subject:?}");
    }
}

#[test]
fn counterexamples_give_their_queries_as_numbers() {
    let [_, _, _, within, segments] =
        engine_functions().map(|f| f.audit(&campaign(kilometres(), 2000)).unwrap());
    let first = |report: &Report| report.counterexamples().next().unwrap().clone();

    let example = first(&within);
    let (Query { p, segment }, radius) =
        (example.query::<f32, 2>().unwrap(), example.radius::<f32>().unwrap());
    let is_within = compare_root(&truth(&p, &segment.a, &segment.b).squared, &radius.exact()).is_le();
    assert_ne!(float::distance(p, segment) <= radius, is_within);
    assert!(example.query::<f64, 2>().is_none() && example.query::<f32, 3>().is_none());
    assert!(example.segments::<f32, 2>().is_none());

    let example = first(&segments);
    assert!(is_scene(example.segments::<f32, 2>().unwrap(), [1e6, 0.0, 20.0, 5.0]));
    assert!(example.query::<f32, 2>().is_none() && example.radius::<f32>().is_none());
}

#[test]
fn an_audit_names_an_epsilon_guard() {
    let guarded = |p: [f64; 2], Segment { a, b }: Segment<f64, 2>| {
        let is_short = (b[0] - a[0]).hypot(b[1] - a[1]) < 0.01;
        segdist::distance(p, Segment::new(a, if is_short { a } else { b }))
    };
    let report = audit(&campaign(kilometres().with_length(0.001..=1.0).unwrap(), 2000), guarded).unwrap();
    assert_eq!(
        report.counterexamples().map(|example| example.cause()).collect::<Vec<_>>(),
        [Cause::EpsilonGuard]
    );
}

#[test]
fn the_safe_range_is_within_the_exponents_asked_for() {
    for range in [0..=13, 3..=3, -9..=-2] {
        let generator = Generator::default().with_exponents(range.clone()).unwrap();
        let report = audit::<f32, f32, 2>(&Campaign::new(4000).with_generator(generator), segdist::distance);
        assert_eq!(report.unwrap().clean_exponents(None), Some(range));
    }
}

/// Bytes with many zeros, as a fuzzer's are.
fn fuzzer_inputs() -> impl Iterator<Item = Vec<u8>> {
    let byte = |input: u64, place: u64| {
        let [byte, chance, ..] =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((input, place)).to_be_bytes();
        if chance < 80 { 0 } else { byte }
    };
    (0..400).map(move |input| (0..input % 130).map(|place| byte(input, place)).collect())
}

#[test]
fn fuzzing_passes_right_functions_and_keeps_to_the_world() {
    fn check<T: Coordinate, const D: usize>() {
        let seen = Mutex::new(0);
        let watched = Subject::<T, D>::distance(|p, segment| {
            assert!(is_scene([segment, Segment::new(p, p)], [1e6, 0.0, 20.0, 5.0]), "{p:?} {segment:?}");
            *seen.lock().unwrap() += 1;
            segdist::distance(p, segment)
        });
        let exact = Tolerance::default().with_max_ulps(0);
        for (number, bytes) in fuzzer_inputs().enumerate() {
            watched.fuzz(&bytes, kilometres(), exact);
            right_functions::<T, D>()[number % 6].fuzz(&bytes, Generator::default(), exact);
        }
        assert!(*seen.lock().unwrap() > 100);
    }
    for_every_scalar!(check);
}

#[test]
fn fuzzing_stops_with_a_certificate_and_a_row_that_is_wrong() {
    let subject = Subject::<f32, 2>::distance(float::distance);
    let attempt =
        |bytes: Vec<u8>| catch_unwind(AssertUnwindSafe(|| subject.fuzz(&bytes, kilometres(), millimetre())));
    let message =
        fuzzer_inputs().find_map(|bytes| attempt(bytes).err()).unwrap().downcast::<String>().unwrap();
    let [certificate, command, header, row] = message.lines().collect::<Vec<_>>()[..] else {
        panic!("{message}")
    };
    assert!(certificate.contains("is wrong") && command.contains("certify --type f32 --max-abs 0.001 -"));
    assert_eq!(header, "px,py,ax,ay,bx,by,claimed");
    assert!(row.matches("0000.0,").count() >= 2, "it isn't shrunk: {row}");
    let row: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
    let distance: f32 = round_root(&truth(&row[0..2], &row[2..4], &row[4..6]).squared);
    assert!((row[6] - distance).abs() > 0.001);
}

/// The query goes to stderr, so this runs itself as another process.
#[test]
fn fuzzing_prints_the_query_on_which_a_function_panics() {
    const NAME: &str = "worlds::fuzzing_prints_the_query_on_which_a_function_panics";
    if std::env::var_os("SEGDIST_TEST_PANICS").is_some() {
        let subject = Subject::<f32, 2>::distance(|p, Segment { a, b }| -> f32 {
            panic!("given {:?}", [p, a, b].concat())
        });
        fuzzer_inputs().for_each(|bytes| subject.fuzz(&bytes, kilometres(), millimetre()));
    }
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let run =
        command.args(["--exact", NAME, "--nocapture"]).env("SEGDIST_TEST_PANICS", "1").output().unwrap();
    let printed = String::from_utf8(run.stderr).unwrap();
    let given = printed.split_once("given [").unwrap().1.split_once(']').unwrap().0.replace(' ', "");
    assert!(printed.contains(&format!("f32 query:\npx,py,ax,ay,bx,by\n{given}\n")), "{printed}");
}
