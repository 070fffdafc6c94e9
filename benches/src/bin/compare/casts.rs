//! Casts in 2D, beside parry's and the closed form in plain floats.

use std::hint::black_box;

use fastrand::Rng;
use segdist::{Float, Segment, SegmentIndex, cast, cmp_distance};
use segdist_benches::workload::QUERIES;

use crate::table::{heading, row};

const WALLS: usize = 100_000;

#[derive(Clone, Copy)]
struct Move<F> {
    p: [F; 2],
    q: [F; 2],
    wall: Segment<F, 2>,
    radius: F,
}

/// Every point is anywhere in a square of side 20, and radii are from 0.1 to 1. Each disc starts clear.
fn moves<F: Float>(origin: f64, is_ray: bool, narrow: fn(f64) -> F) -> Vec<Move<F>> {
    let random = &mut Rng::with_seed(1);
    let draw = || {
        let [p, q, a, b] = [(); 4].map(|()| [(); 2].map(|()| narrow(origin + 20.0 * random.f64() - 10.0)));
        Move {
            p,
            q,
            wall: Segment { a, b },
            radius: narrow(if is_ray { 0.0 } else { 0.1 + 0.9 * random.f64() }),
        }
    };
    let is_clear = |m: &Move<F>| cmp_distance(m.p, m.wall, m.radius).is_some_and(|order| order.is_gt());
    std::iter::repeat_with(draw).filter(is_clear).take(QUERIES).collect()
}

#[inline(always)]
fn run<X: Copy, R>(cases: &[X], function: impl Fn(X) -> R) {
    for &case in black_box(cases) {
        black_box(&function(case));
    }
}

/// The corners of one wall that winds to and fro in rows that are 3 apart.
fn winding_wall(random: &mut Rng) -> Vec<[f64; 2]> {
    let side = WALLS.isqrt();
    let corner = |number: usize| {
        let (row, step) = (number / side, number % side);
        [if row % 2 == 0 { step } else { side - 1 - step }, 3 * row].map(|x| x as f64 + 0.8 * random.f64())
    };
    (0..=WALLS).map(corner).collect()
}

macro_rules! peers {
    ($module:ident: $float:ident, $parry:ident) => {
        mod $module {
            use $parry::math::{Pose, Vector};
            use $parry::query::{Ray, RayCast, ShapeCastHit, ShapeCastOptions, cast_shapes};
            use $parry::shape::{Ball, Polyline, Shape};

            use super::*;

            type Point = [$float; 2];

            /// The time, the normal and the place. It tries the nearer side of the capsule, and then one end.
            #[inline(always)]
            fn closed_form(
                Move { p, q, wall: Segment { a, b }, radius }: Move<$float>,
            ) -> Option<($float, Point, Point)> {
                let sub = |x: Point, y: Point| [x[0] - y[0], x[1] - y[1]];
                let dot = |x: Point, y: Point| x[0] * y[0] + x[1] * y[1];
                let (ab, pq, ap) = (sub(b, a), sub(q, p), sub(p, a));
                let at = |t: $float| [p[0] + t * pq[0], p[1] + t * pq[1]];
                let length_squared = dot(ab, ab);
                let factor = (1.0 / length_squared.sqrt()).copysign(ab[0] * ap[1] - ab[1] * ap[0]);
                let normal = [-ab[1] * factor, ab[0] * factor];
                let (gap, closing) = (dot(ap, normal) - radius, -dot(pq, normal));
                if gap > closing.max(0.0) {
                    return None;
                }
                let t = if gap > 0.0 { gap / closing } else { 0.0 };
                let along = dot(sub(at(t), a), ab);
                if (0.0..=length_squared).contains(&along) {
                    return (closing > 0.0).then(|| (t, normal, at(t)));
                }
                let end = if along < 0.0 { a } else { b };
                let (from_end, pace) = (sub(p, end), dot(pq, pq));
                let approach = dot(from_end, pq);
                let discriminant = approach * approach - pace * (dot(from_end, from_end) - radius * radius);
                if approach >= 0.0 || discriminant <= 0.0 {
                    return None;
                }
                let t = (-approach - discriminant.sqrt()) / pace;
                (t <= 1.0).then(|| (t, sub(at(t), end).map(|x| x / radius), at(t)))
            }

            #[inline(always)]
            fn parry_ball(p: Point, q: Point, radius: $float, walls: &dyn Shape) -> Option<ShapeCastHit> {
                let (start, velocity) = (Pose::translation(p[0], p[1]), Vector::from(q) - Vector::from(p));
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                cast_shapes(
                    &start,
                    velocity,
                    &Ball::new(radius),
                    &Pose::IDENTITY,
                    Vector::ZERO,
                    walls,
                    options,
                )
                .unwrap()
            }

            #[inline(always)]
            fn ray(p: Point, q: Point) -> Ray {
                Ray::new(p.into(), Vector::from(q) - Vector::from(p))
            }

            #[inline(always)]
            fn shape(wall: Segment<$float, 2>) -> $parry::shape::Segment {
                $parry::shape::Segment::new(wall.a.into(), wall.b.into())
            }

            pub fn one_wall() {
                let name = |what: &str| format!("{what}, `{}`", stringify!($float));
                let ours = |m: Move<$float>| cast(m.p, m.q, m.wall, m.radius);
                let [discs, rays] = [false, true].map(|is_ray| moves(0.0, is_ray, |x| x as $float));
                let theirs = || run(&discs, |m| parry_ball(m.p, m.q, m.radius, &shape(m.wall)));
                row(&name("a disc"), "parry", QUERIES, || run(&discs, ours), theirs);
                row(
                    &name("a disc"),
                    "the closed form",
                    QUERIES,
                    || run(&discs, ours),
                    || run(&discs, closed_form),
                );
                let theirs =
                    || run(&rays, |m| shape(m.wall).cast_local_ray_and_get_normal(&ray(m.p, m.q), 1.0, true));
                row(&name("a ray"), "parry", QUERIES, || run(&rays, ours), theirs);
            }

            pub fn many_walls() {
                let name = |what: &str| format!("{what} among 100,000 walls, `{}`", stringify!($float));
                let random = &mut Rng::with_seed(2);
                let corners: Vec<Point> =
                    winding_wall(random).iter().map(|corner| corner.map(|x| x as $float)).collect();
                let index =
                    SegmentIndex::new(corners.windows(2).map(|ends| Segment::new(ends[0], ends[1]))).unwrap();
                let polyline = Polyline::new(corners.iter().map(|&corner| corner.into()).collect(), None);
                let draw = || {
                    let p = [316.0 * random.f64(), 948.0 * random.f64()];
                    [p, p.map(|x| x + 8.0 * random.f64() - 4.0)].map(|point| point.map(|x| x as $float))
                };
                let is_clear = |&[p, _]: &[Point; 2]| !index.any_within(p, 0.4).unwrap();
                let paths: Vec<_> = std::iter::repeat_with(draw).filter(is_clear).take(QUERIES / 4).collect();
                let count = paths.len();
                let disc = || run(&paths, |[p, q]| index.cast(p, q, 0.4));
                row(&name("a disc"), "parry", count, disc, || {
                    run(&paths, |[p, q]| parry_ball(p, q, 0.4, &polyline))
                });
                let theirs =
                    || run(&paths, |[p, q]| polyline.cast_local_ray_and_get_normal(&ray(p, q), 1.0, true));
                row(&name("a ray"), "parry", count, || run(&paths, |[p, q]| index.cast(p, q, 0.0)), theirs);
                row(
                    &name("a slide"),
                    "our cast",
                    count,
                    || run(&paths, |[p, q]| index.slide(p, q, 0.4)),
                    disc,
                );
            }

            /// The share of hits after which the disc overlaps the wall, decided exactly.
            pub fn overlaps(origin: f64) {
                let discs = moves(origin, false, |x| x as $float);
                let share = |stop: &dyn Fn(Move<$float>) -> Option<Point>| {
                    let orders = discs.iter().filter_map(|&m| cmp_distance(stop(m)?, m.wall, m.radius));
                    let (overlapping, hits) =
                        orders.fold((0, 0), |(some, all), order| (some + u32::from(order.is_lt()), all + 1));
                    (100.0 * f64::from(overlapping) / f64::from(hits), hits)
                };
                let (ours, hits) =
                    share(&|m| cast(m.p, m.q, m.wall, m.radius).unwrap().map(|hit| hit.stop()));
                let (parry, _) = share(&|m| {
                    Some(
                        ray(m.p, m.q)
                            .point_at(parry_ball(m.p, m.q, m.radius, &shape(m.wall))?.time_of_impact)
                            .into(),
                    )
                });
                let (textbook, _) = share(&|m| Some(closed_form(m)?.2));
                println!(
                    "| `{}` | {origin} | {hits} | {ours:.0}% | {parry:.0}% | {textbook:.0}% |",
                    stringify!($float)
                );
            }
        }
    };
}

peers!(single: f32, parry2d);
peers!(double: f64, parry2d_f64);

pub fn table() {
    heading("Casts");
    single::one_wall();
    double::one_wall();
    single::many_walls();
    double::many_walls();
    println!(
        "\n| type | origin | hits | our stop overlaps | parry's | the closed form's |\n|---|---|---|---|---|---|"
    );
    [0.0, 1e4, 1e6].into_iter().for_each(single::overlaps);
    double::overlaps(0.0);
}
