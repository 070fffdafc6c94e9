//! Holds the library to the stored results, bit for bit. It needs no files and no test harness,
//! so it runs on any target.
//!
//! With `--unfused`, it first makes sure that the platform's `fma` is the broken one. With `--digest`, it only prints
//! a digest of its casts. A build that is given that as `CAST_DIGEST` must have the same.

use std::fmt::Debug;
use std::hint::black_box;
use std::process::ExitCode;
use std::str::FromStr;

use segdist::num_rational::BigRational;
use segdist::{
    Float, Grid, Scalar, Segment, cast, certify, cmp_distance, distance, distances, distances_from_point,
    distances_to_segment, exact, nearest_segment, project, radius_tests_from_point, segment_distance,
};

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
}

impl Score {
    fn expect(&mut self, holds: bool, what: &str, row: &str) {
        if holds {
            self.passed += 1;
        } else {
            self.failed += 1;
            println!("{what} is wrong for {row}");
        }
    }
}

struct Row<'a, T: Scalar, const D: usize> {
    text: &'a str,
    p: [T; D],
    segment: Segment<T, D>,
    region: &'a str,
    distance: T::Float,
}

trait Stored: Scalar<Float: FromStr<Err: Debug>> + FromStr<Err: Debug> {}
impl<T: Scalar<Float: FromStr<Err: Debug>> + FromStr<Err: Debug>> Stored for T {}

/// The columns are the family, P, A, B, the region and the distance.
fn rows<T: Stored, const D: usize>(file: &str) -> Vec<Row<'_, T, D>> {
    let row = |text| {
        let cells: Vec<&str> = str::split(text, ',').collect();
        let point = |first: usize| std::array::from_fn(|i| cells[first + i].parse().unwrap());
        let segment = Segment { a: point(1 + D), b: point(1 + 2 * D) };
        Row {
            text,
            p: point(1),
            segment,
            region: cells[1 + 3 * D],
            distance: cells[2 + 3 * D].parse().unwrap(),
        }
    };
    file.lines().skip(1).map(row).collect()
}

fn check<T: Stored, const D: usize>(file: &str, score: &mut Score) {
    let rows = rows::<T, D>(file);
    let points: Vec<_> = rows.iter().map(|row| row.p).collect();
    let segments: Vec<_> = rows.iter().map(|row| row.segment).collect();
    let unset: T::Float = "NaN".parse().unwrap();
    let mut batch = vec![unset; rows.len()];
    distances(&points, &segments, &mut batch).unwrap();
    for (rows, walls) in rows.chunks(19).zip(segments.chunks(19)) {
        check_one_point(&rows[0], walls, score);
    }

    for (Row { text, p, segment, region, distance: stored }, batched) in rows.into_iter().zip(batch) {
        let is_stored = |found: T::Float| found.into().to_bits() == stored.into().to_bits();
        let mut repeated = [unset; 8];
        distances_to_segment(&[p; 8], segment, &mut repeated).unwrap();
        let projection = project(p, segment).unwrap();

        score.expect(is_stored(distance(p, segment)), "distance", text);
        score.expect(is_stored(batched) && repeated.into_iter().all(is_stored), "a batch", text);
        score.expect(
            is_stored(projection.distance()) && projection.region().to_string() == region,
            "project",
            text,
        );
        score.expect(is_stored(segment_distance(segment, Segment::new(p, p))), "segment_distance", text);
        score.expect(certify(p, segment, stored).unwrap().is_correctly_rounded(), "certify", text);
    }
}

/// Holds the batches about one point to its single queries.
fn check_one_point<T: Stored, const D: usize>(row: &Row<T, D>, walls: &[Segment<T, D>], score: &mut Score) {
    let singles: Vec<_> = walls.iter().map(|&wall| distance(row.p, wall)).collect();
    let (mut batch, mut orders) = (vec![row.distance; walls.len()], vec![None; walls.len()]);
    distances_from_point(row.p, walls, &mut batch).unwrap();
    radius_tests_from_point(row.p, walls, row.distance, &mut orders).unwrap();
    let nearest = nearest_segment(row.p, walls).unwrap();

    score.expect(batch == singles, "distances_from_point", row.text);
    let single_orders = walls.iter().map(|&wall| cmp_distance(row.p, wall, row.distance));
    score.expect(single_orders.eq(orders), "radius tests", row.text);
    let is_least = singles.iter().all(|&single| single >= nearest.distance());
    score.expect(is_least && singles[nearest.index()] == nearest.distance(), "nearest_segment", row.text);
}

/// Whether the midpoints beside a float enclose a value, once they are raised to a power.
fn is_rounded(found: f64, power: i32, truth: &BigRational) -> bool {
    let exact = |x: f64| BigRational::from_float(x).unwrap();
    let midpoint = |neighbour: f64| ((exact(found) + exact(neighbour)) / exact(2.0)).pow(power);
    *truth == exact(found).pow(power)
        || (midpoint(found.next_down())..=midpoint(found.next_up())).contains(truth)
}

/// Holds the filters that have no stored results to the `exact` module, on rows of a game's size.
fn check_against_fractions<const D: usize>(file: &str, score: &mut Score) {
    let grid = Grid::new(1000).unwrap();
    let million = BigRational::from_integer(1_000_000.into());
    let mut rows = rows::<f64, D>(file);
    let is_ordinary = |x: &f64| *x == 0.0 || (1e-12..1e12).contains(&x.abs());
    rows.retain(|row| [row.p, row.segment.a, row.segment.b].as_flattened().iter().all(is_ordinary));
    for (&Row { text, p, segment, .. }, next) in rows.iter().zip(&rows[1..]) {
        let (found, truth) = (project(p, segment).unwrap(), exact::project(p, segment).unwrap());
        let mut coordinates = found.closest().into_iter().zip(truth.closest());
        score.expect(coordinates.all(|(found, truth)| is_rounded(found, 1, &truth)), "closest", text);

        let squared = exact::segment_distance_squared(segment, next.segment).unwrap();
        score.expect(is_rounded(segment_distance(segment, next.segment), 2, &squared), "a pair", text);

        let steps = exact::project(grid.snap(p).unwrap(), grid.snap_segment(segment).unwrap()).unwrap();
        let on_grid = grid.project(p, segment).unwrap().distance();
        score.expect(is_rounded(on_grid, 2, &(steps.distance_squared() / &million)), "Grid::project", text);
        score.expect(
            grid.certify(p, segment, on_grid).unwrap().is_correctly_rounded(),
            "Grid::certify",
            text,
        );
    }
}

/// Holds `Grid::certify` and `Grid::project`, which run different filters, to each other.
fn check_grid(file: &str, score: &mut Score) {
    let grid = Grid::new(1000).unwrap();
    for row in rows::<f64, 2>(file) {
        if let Ok(projection) = grid.project(row.p, row.segment) {
            let certificate = grid.certify(row.p, row.segment, projection.distance()).unwrap();
            score.expect(certificate.is_correctly_rounded(), "Grid::certify", row.text);
        }
    }
}

/// Sums up every bit of the casts from each row's point towards the next row's, at several radii.
fn cast_digest<F: Stored + Float, const D: usize>(file: &str) -> u64 {
    let (rows, mut digest) = (rows::<F, D>(file), 0u64);
    for (row, next) in rows.iter().zip(&rows[1..]) {
        let beyond = std::array::from_fn(|i| row.segment.a[i] + (row.segment.b[i] - row.p[i]));
        let radii = ["0", "0.3", "0.99"].map(|share| row.distance * share.parse().unwrap());
        let casts = radii.map(|radius| [next.p, beyond].map(|q: [F; D]| cast(row.p, q, row.segment, radius)));
        for hit in casts.into_iter().flatten().flatten().flatten() {
            for number in [[hit.t(); D], hit.contact(), hit.normal(), hit.stop()].into_iter().flatten() {
                digest =
                    (digest.rotate_left(5) ^ number.into().to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
    }
    digest
}

/// Whether the platform rounds the product: (1 + 2⁻³⁰)(1 − 2⁻³⁰) − 1 is −2⁻⁶⁰, not 0.
#[allow(clippy::disallowed_methods, reason = "this asks what the platform does")]
fn platform_is_unfused() -> bool {
    let sliver = black_box(1.0 / f64::from(1 << 30));
    (1.0 + sliver).mul_add(1.0 - sliver, -1.0) == 0.0
}

fn main() -> ExitCode {
    let digest = cast_digest::<f32, 2>(include_str!("../../data/f32_2d.csv"))
        ^ cast_digest::<f64, 2>(include_str!("../../data/f64_2d.csv"))
        ^ cast_digest::<f64, 3>(include_str!("../../data/f64_3d.csv"));
    if std::env::args().any(|argument| argument == "--digest") {
        println!("{digest}");
        return ExitCode::SUCCESS;
    }
    let mut score = Score::default();
    if let Some(other) = option_env!("CAST_DIGEST") {
        score.expect(digest.to_string() == other, "a cast", "the digest of another build");
    }
    if std::env::args().any(|argument| argument == "--unfused") {
        score.expect(platform_is_unfused(), "the linking", "the unfused fma");
    }
    check::<f32, 2>(include_str!("../../data/f32_2d.csv"), &mut score);
    check::<f32, 3>(include_str!("../../data/f32_3d.csv"), &mut score);
    check::<f64, 2>(include_str!("../../data/f64_2d.csv"), &mut score);
    check::<f64, 3>(include_str!("../../data/f64_3d.csv"), &mut score);
    check::<i64, 2>(include_str!("../../data/i64_2d.csv"), &mut score);
    check::<i64, 3>(include_str!("../../data/i64_3d.csv"), &mut score);
    // This row is 5e-8 of itself off with an inexact `fma`.
    check::<f64, 2>("\n,-16.95,-38.65,-63.8,-87.2,29.9,9.9,interior,1.850242904729089e-15", &mut score);
    check_against_fractions::<2>(include_str!("../../data/f64_2d.csv"), &mut score);
    check_against_fractions::<3>(include_str!("../../data/f64_3d.csv"), &mut score);
    check_grid(include_str!("../../data/f64_2d.csv"), &mut score);

    println!("{} checks hold, {} fail", score.passed, score.failed);
    ExitCode::from(u8::from(score.failed > 0 || score.passed == 0))
}
