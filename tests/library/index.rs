use proptest::collection::vec;
use proptest::prelude::*;
use segdist::{Segment, SegmentIndex};

use crate::checks::{self, Coordinate};
use crate::{for_all, queries};

/// Mostly short segments on a small lattice, where ties are common, and some long ones.
fn lattice_scene<T: Coordinate, const D: usize>(cases: u32, place: impl Fn(i32) -> T) {
    let step = prop_oneof![9 => prop::array::uniform(-2..=2), 1 => prop::array::uniform(-30..=30)];
    for_all(cases, vec((prop::array::uniform::<_, D>(-15..=15), step), 90..130), |starts| {
        let segment = |(a, step): &([i32; D], [i32; D])| {
            Segment::new(a.map(&place), std::array::from_fn(|i| place(a[i] + step[i])))
        };
        let segments: Vec<Segment<T, D>> = starts.iter().map(segment).collect();
        let [first, second] = [segments[0], segments[1]];
        let probes = [
            first,
            Segment { a: first.a, b: second.b },
            Segment { a: first.a, b: first.a },
            Segment { a: second.b, b: second.b },
        ];
        checks::index(&segments[2..], &probes, |_| true);
    });
}

#[test]
fn the_index_agrees_with_brute_force_at_every_magnitude() {
    lattice_scene::<i32, 2>(12, |x| x);
    lattice_scene::<f32, 3>(4, |x| x as f32 * 0.1);
    lattice_scene::<i64, 2>(4, |x| i64::from(x) * 100 + (1 << 62));
    for size in [1e300, 1e-300, 5e-324, 3.9e306] {
        lattice_scene::<f64, 2>(1, |x| f64::from(x) * size);
    }
}

#[test]
fn the_index_agrees_with_brute_force_on_mixed_magnitudes() {
    for_all(3, vec(queries::<f64, 2>(), 30), |scene| {
        let segments: Vec<_> = scene.iter().map(|query| query.segment).collect();
        checks::index(
            &segments,
            &scene[..4].iter().map(|query| Segment::new(query.p, query.p)).collect::<Vec<_>>(),
            |_| true,
        );
    });
    for_all(4, vec(queries::<f32, 3>(), 30), |scene| {
        checks::index(
            &scene.iter().map(|query| query.segment).collect::<Vec<_>>(),
            &[Segment::new(scene[0].p, scene[1].p)],
            |_| true,
        );
    });
}

#[test]
fn the_index_agrees_with_brute_force_on_long_slanted_segments() {
    fn check<T: Coordinate, const D: usize>(place: impl Fn(i32) -> T) {
        for_all(2, vec(prop::array::uniform::<_, D>(0..9), 70), |jitters| {
            let road = |(i, jitter): (i32, &[i32; D])| {
                let end = |along: i32| {
                    std::array::from_fn(|axis| {
                        place(along + jitter[axis] + if axis == 0 { 4 * i } else { 0 })
                    })
                };
                Segment { a: end(0), b: end(2000) }
            };
            let roads: Vec<Segment<T, D>> = (0..).zip(&jitters).map(road).collect();
            let mut probes = vec![roads[0], roads[69], Segment { a: roads[30].a, b: roads[40].b }];
            probes.extend([0, 20, 69].map(|i| Segment { a: roads[i].b, b: roads[i].b }));
            checks::index(&roads[1..69], &probes, |_| true);
        });
    }
    check::<i32, 2>(|x| x);
    check::<f32, 3>(|x| x as f32 * 0.1);
    check::<i64, 2>(|x| i64::from(x) * 300 + (1 << 62));
    check::<f64, 2>(|x| f64::from(x) * 1e300);
}

#[test]
fn removing_and_inserting_keep_the_numbers_and_agree_with_a_list() {
    fn check<T: Coordinate>(seed: u64, length: i32, place: impl Fn(i32) -> T) {
        let mut random = fastrand::Rng::with_seed(seed);
        let any_segment = |random: &mut fastrand::Rng| {
            let [x, y] = [(); 2].map(|()| random.i32(-40..40));
            let b = [x + length + random.i32(-2..=2), y + length + random.i32(-2..=2)];
            Segment::new([x, y].map(&place), b.map(&place))
        };
        let mut list: Vec<_> = (0..200).map(|_| Some(any_segment(&mut random))).collect();
        let mut index = SegmentIndex::new(list.iter().flatten().copied()).unwrap();
        for step in 0..330 {
            // A place is emptied first, then segments are dragged, and then all go.
            let p = any_segment(&mut random).a;
            let Ok(taken) = index.nearest(if step < 90 { [place(-40); 2] } else { p }) else { break };
            assert_eq!(index.remove(taken.index()), list[taken.index()].take());
            if (90..220).contains(&step) {
                list.push(Some(any_segment(&mut random)));
                assert_eq!(index.insert(list[list.len() - 1].unwrap()), Ok(list.len() - 1));
            }

            let mut left: Vec<_> = (0..list.len()).filter_map(|i| Some((i, list[i]?))).collect();
            assert!(index.iter().eq(left.iter().copied()) && index.len() == left.len());
            let is_near = |segment| segdist::cmp_distance(p, segment, place(9)).unwrap().is_le();
            let near = left.iter().filter(|&&(_, segment)| is_near(segment)).map(|&(i, _)| i);
            assert_eq!(index.within(p, place(9)), Ok(near.collect()));
            left.sort_by(|x, y| segdist::cmp_distances(p, x.1, y.1).unwrap());
            let expected =
                left.iter().map(|&(i, segment)| (i, segdist::project(p, segment).unwrap().closest()));
            let pair = |found: segdist::Closest<_, 2>| (found.index(), found.point());
            assert_eq!(index.closest(p).ok().map(pair), expected.clone().next());
            assert!(index.k_closest(p, 3).unwrap().into_iter().map(pair).eq(expected.take(3)));
        }
        assert!(index.is_empty() && index.remove(0).is_none() && index.remove(usize::MAX).is_none());
        assert_eq!(index.insert(any_segment(&mut random)), Ok(list.len()));
    }
    check::<i32>(1, 0, |x| x);
    check::<f64>(2, 200, |x| f64::from(x) * 1e300);
}

#[test]
fn the_index_refuses_what_would_look_clear() {
    let wall = Segment::new([0.0, 0.0], [1.0, 0.0]);
    assert!(SegmentIndex::<f64, 2>::new([]).is_err());
    let error = SegmentIndex::new([wall, Segment::new([f64::NAN, 0.0], [0.0, 0.0]), wall]).unwrap_err();
    assert!(error.to_string().starts_with("segment 1: "));
    let index = SegmentIndex::new([wall]).unwrap();
    assert!(index.nearest([f64::NAN, 0.0]).is_err() && index.any_within([0.0, 0.0], f64::NAN).is_err());
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(index.within([1e308, -1e308], f64::INFINITY), Ok(vec![0])));
        scope.spawn(|| assert_eq!(index.within([0.0, 0.0], -1), Ok(vec![])));
    });
}

#[test]
fn an_empty_index_has_no_nearest_and_a_bad_segment_leaves_it_so() {
    let mut index = SegmentIndex::empty();
    assert!(index.insert(Segment::new([0.0, 0.0], [f64::NAN, 0.0])).is_err() && index.is_empty());
    assert!(matches!(index.nearest([0.0, 0.0]), Err(segdist::Error::Empty { .. })));
    assert_eq!(
        (index.any_within([0.0, 0.0], 1e300), index.k_nearest([0.0, 0.0], 3)),
        (Ok(false), Ok(vec![]))
    );
    assert!(index.any_within([f64::NAN, 0.0], 1).is_err() && index.k_nearest([f64::NAN, 0.0], 0).is_err());

    index.insert(Segment::point([1.0, 2.0])).unwrap();
    let nearest = index.nearest([0.0, 0.0]).unwrap();
    assert_eq!((nearest.closest::<2>(), nearest.closest::<3>()), (Some([1.0, 2.0]), None));
}
