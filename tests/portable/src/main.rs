//! Holds the library to the stored results, bit for bit. It needs no files and no test harness,
//! so it runs on any target.
//!
//! With `--unfused`, it first makes sure that the platform's `fma` is the broken one.

use std::fmt::Debug;
use std::hint::black_box;
use std::process::ExitCode;
use std::str::FromStr;

use segdist::{
    Grid, Scalar, Segment, certify, distance, distances, distances_to_segment, project, segment_distance,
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

/// Holds the filtered `Grid::certify` to `Grid::project`, which uses big integers alone.
fn check_grid(file: &str, score: &mut Score) {
    let grid = Grid::new(1000).unwrap();
    for row in rows::<f64, 2>(file) {
        if let Ok(exact) = grid.project(row.p, row.segment) {
            let certificate = grid.certify(row.p, row.segment, exact.distance()).unwrap();
            score.expect(certificate.is_correctly_rounded(), "Grid::certify", row.text);
        }
    }
}

/// Whether the platform rounds the product: (1 + 2⁻³⁰)(1 − 2⁻³⁰) − 1 is −2⁻⁶⁰, not 0.
#[allow(clippy::disallowed_methods, reason = "this asks what the platform does")]
fn platform_is_unfused() -> bool {
    let sliver = black_box(1.0 / f64::from(1 << 30));
    (1.0 + sliver).mul_add(1.0 - sliver, -1.0) == 0.0
}

fn main() -> ExitCode {
    let mut score = Score::default();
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
    check_grid(include_str!("../../data/f64_2d.csv"), &mut score);

    println!("{} checks hold, {} fail", score.passed, score.failed);
    ExitCode::from(u8::from(score.failed > 0 || score.passed == 0))
}
