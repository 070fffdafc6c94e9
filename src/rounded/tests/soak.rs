//! A long run of the fast stages against the exact one.

use std::thread;

use crate::audit::Generator;
use crate::{Scalar, distances, exact};

const BATCH: u64 = 1000;

/// Half of the cases have their natural size, and half any exponent. Returns the number checked.
fn soak<T: Scalar, const D: usize>(cases: u64) -> u64 {
    let run = |generator: Generator| {
        let mut checked = 0;
        for first in (0..cases / 2).step_by(BATCH as usize) {
            let queries = (first..first + BATCH).map(|case| generator.query::<T, D>(6, case));
            let (points, segments): (std::vec::Vec<_>, std::vec::Vec<_>) =
                queries.map(|q| (q.p, q.segment)).unzip();
            let mut batched = [crate::scalar::Repr::of_f64(-1.0); BATCH as usize];
            distances(&points, &segments, &mut batched).unwrap();
            for ((&p, &segment), batched) in points.iter().zip(&segments).zip(batched) {
                let expected: T::Float = exact::distance_squared(p, segment).rounded_root();
                assert_eq!((crate::distance(p, segment), batched), (expected, expected), "{p:?} {segment:?}");
                checked += 1;
            }
        }
        checked
    };
    thread::scope(|scope| {
        let anywhere = scope.spawn(|| run(Generator::default().with_exponents(-1074..=1023).unwrap()));
        run(Generator::default()) + anywhere.join().unwrap()
    })
}

#[test]
#[ignore = "takes minutes: cargo test --release --lib soak -- --ignored --nocapture"]
fn soak_against_the_exact_stage() {
    let floats = soak::<f64, 2>(50_000_000)
        + soak::<f64, 3>(20_000_000)
        + soak::<f32, 2>(12_000_000)
        + soak::<f32, 3>(8_000_000);
    let integers = soak::<i64, 2>(6_000_000)
        + soak::<i64, 3>(4_000_000)
        + soak::<i32, 2>(3_000_000)
        + soak::<i32, 3>(3_000_000);
    std::println!("{} cases agree", floats + integers);
}
