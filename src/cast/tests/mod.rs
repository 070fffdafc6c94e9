//! Tests that need to see inside: SIMD levels, stages, error bounds and allocation.

use core::hint::black_box;
use std::vec::Vec;

use super::sweep::Sweep;
use super::{exactly, filter};
use crate::array::{Mapped, from_fn};
use crate::audit::{Family, Query};
use crate::reference::moves::Move;
use crate::reference::{Exact, Q, power_of_two, round};
use crate::rounded::tests::{levels, sample};
use crate::scalar::pow2;
use crate::simd::{Double, best_level};
use crate::{Float, Segment, cast, distance, segment_distance};

type Case<const D: usize> = (Sweep<D>, Segment<f64, D>);

/// Moves past the middle or an end of the wall, with radii from a graze to a touch at the start.
fn cases<F: Float, const D: usize>(family: Family, count: u64) -> Vec<Case<D>> {
    let mut cases = Vec::new();
    for (number, Query { p, segment }) in sample::<F, D>(family, count).into_iter().enumerate() {
        let Segment { a, b } = segment;
        let share = F::of_f64([0.37, -0.1, 1.2][number % 3]);
        let path =
            Segment { a: p, b: from_fn(|i| (a[i] + share * (b[i] - a[i])) + F::of_f64(0.6) * (a[i] - p[i])) };
        let (least, most) = (segment_distance(path, segment), distance(p, segment));
        let radii = [0.0, 1e-6, 0.3, 0.999_999].mapped(|share| least + (most - least) * F::of_f64(share));
        cases.extend(radii.map(|radius| (Sweep::of(path, radius), segment.in_doubles())));
    }
    cases.retain(|(sweep, _)| sweep.require_valid().is_ok());
    cases
}

fn every_family<F: Float, const D: usize>(count: u64) -> Vec<Case<D>> {
    Family::ALL.iter().flat_map(|&family| cases::<F, D>(family, count)).collect()
}

#[test]
fn every_level_gives_the_same_bits() {
    fn check<const D: usize>() {
        for (sweep, wall) in every_family::<f64, D>(40) {
            let at = |level| std::format!("{:?}", filter::impact::<f64, D>(level, &sweep, &wall));
            assert!(levels().into_iter().all(|level| at(level) == at(best_level())), "{sweep:?} {wall:?}");
        }
    }
    check::<2>();
    check::<3>();
}

#[test]
fn ordinary_hits_end_in_the_filter() {
    fn check<F: Float, const D: usize>() {
        let mut hits = cases::<F, D>(Family::Uniform, 300).into_iter().skip(2).step_by(4).collect::<Vec<_>>();
        hits.retain(|(sweep, wall)| sweep.hits(wall));
        let stops =
            hits.iter().filter_map(|(sweep, wall)| filter::impact::<F, D>(best_level(), sweep, wall)?.stop);
        assert!(hits.len() > 200 && stops.count() + 2 >= hits.len());
    }
    check::<f32, 2>();
    check::<f32, 3>();
    check::<f64, 2>();
    check::<f64, 3>();
}

#[test]
fn the_time_and_the_place_stay_within_their_bounds() {
    fn measure<F: Float, const D: usize>() {
        let value = |Double { hi, lo }: Double<f64>| hi.exact() + lo.exact();
        let (mut largest, mut measured) = ([0.0; 2], [0; 2]);
        for (sweep, wall) in every_family::<F, D>(12).into_iter().filter(|(sweep, wall)| sweep.hits(wall)) {
            let truth = Move::new([sweep.path.a, sweep.path.b, wall.a, wall.b], sweep.radius);
            let t = truth.time(700);
            let stages =
                [filter::impact::<F, D>(best_level(), &sweep, &wall), exactly::impact::<F, D>(&sweep, &wall)];
            for (stage, impact) in stages.into_iter().enumerate() {
                let Some(impact) = impact.filter(|impact| impact.part.is_some()) else { continue };
                let place = truth.centre(&t).into_iter().zip(impact.place.point);
                let misplacement = place.map(|(exact, found)| (exact - value(found)).abs()).max().unwrap();
                let shares: [Q; 2] = [
                    (value(impact.time.value) - &t).abs() / impact.time.bound.exact(),
                    misplacement / (impact.place.error.exact() + power_of_two(-1075)),
                ];
                assert!(shares.iter().all(|share| *share <= 1.exact()), "stage {stage}: {sweep:?} {wall:?}");
                // A subnormal's rounding would be all that the figure shows.
                if impact.place.error > 0.0 {
                    largest[stage] = shares.iter().map(round::<f64>).fold(largest[stage], f64::max);
                }
                measured[stage] += 1;
            }
        }
        assert!(measured.iter().all(|&count| count > 60), "{measured:?}");
        let name = core::any::type_name::<F>();
        std::println!(
            "casts, {name}, {D}D: the filter and the exact stage use {largest:.3?} of their bounds"
        );
    }
    measure::<f32, 2>();
    measure::<f32, 3>();
    measure::<f64, 2>();
    measure::<f64, 3>();
}

#[test]
fn a_sure_miss_is_never_a_touch() {
    // The move ends on the wall but for rounding.
    let random = &mut fastrand::Rng::with_seed(1);
    for scale in [1.0, 1e-160, 1e154].into_iter().cycle().take(6000) {
        let [a, b, p] = [(); 3].map(|()| [(); 2].map(|()| scale * (random.f64() - 0.5)));
        let (wall, share) = (Segment { a, b }, random.f64());
        let path = Segment { a: p, b: from_fn(|i| a[i] + share * (b[i] - a[i])) };
        for (path, wall) in [(path, wall), (wall, path)] {
            let is_touch = || Move::new([path.a, path.b, wall.a, wall.b], 0.0).is_hit();
            assert!(!(Sweep::of(path, 0.0).surely_misses(&wall) && is_touch()), "{path:?} {wall:?}");
        }
    }
}

#[test]
fn casts_never_allocate_within_the_promised_span() {
    fn check<F: Float, const D: usize>([least, greatest]: [i32; 2]) {
        let random = &mut fastrand::Rng::with_seed(2);
        let mut all = every_family::<F, D>(20);
        for _ in 0..1500 {
            let mut number = || {
                F::of_f64(
                    (random.f64() - 0.5).signum()
                        * (1.0 + random.f64())
                        * pow2([least, greatest][random.usize(..2)]),
                )
            };
            let [p, q, a, b] = [(); 4].map(|()| [(); D].map(|()| number()));
            let (path, wall) = (Segment { a: p, b: q }, Segment { a, b });
            let radii = [
                F::of_f64(0.0),
                F::of_f64(number().as_f64().abs()),
                distance(p, wall),
                F::of_rank(distance(p, wall).rank().saturating_sub(1)),
            ];
            all.extend(radii.map(|radius| (Sweep::of(path, radius), wall.in_doubles())));
        }
        all.retain(|(Sweep { path, radius }, wall)| {
            let points = [path.a, path.b, wall.a, wall.b, [*radius; D]];
            let sizes = || points.as_flattened().iter().map(|x| x.abs()).filter(|&size| size != 0.0);
            F::DIGITS == 24 || sizes().fold(0.0, f64::max) <= pow2(200) * sizes().fold(f64::MAX, f64::min)
        });
        assert!(all.len() > 5000);
        for (Sweep { path, radius }, wall) in all {
            let [p, q, a, b] = [path.a, path.b, wall.a, wall.b].mapped(|point| point.mapped(F::of_f64));
            let counted = allocation_counter::measure(|| {
                _ = black_box(cast(p, q, Segment { a, b }, F::of_f64(radius)))
            });
            assert_eq!(counted.count_total, 0, "{path:?} {wall:?} {radius:?}");
        }
    }
    check::<f32, 2>([-126, 125]);
    check::<f32, 3>([-126, 125]);
    check::<f64, 2>([-99, 97]);
    check::<f64, 3>([-99, 97]);
}
