//! Checks against the reference, which must never fail.

use std::hash::{DefaultHasher, Hash, Hasher};

use arbitrary::{Arbitrary, Result, Unstructured};
use segdist::audit::Query;
use segdist::{Float, Segment, certify};

use crate::checks::{self, Coordinate};
use crate::reference::{Binary, round_root, truth};

trait Fuzzed: Coordinate + for<'a> Arbitrary<'a> {}
impl<T: Coordinate + for<'a> Arbitrary<'a>> Fuzzed for T {}

/// Defines a target whose first byte picks the scalar and the dimension.
macro_rules! target {
    ($name:ident: $($check:expr),+) => {
        pub fn $name(bytes: &[u8]) {
            let checks: &[fn(&mut Unstructured) -> Result<()>] = &[$($check),+];
            let bytes = &mut Unstructured::new(bytes);
            let _ = bytes.choose(checks).and_then(|check| check(bytes));
        }
    };
    ($name:ident = $check:ident) => {
        target!($name: $check::<f64, 2>, $check::<f64, 3>, $check::<f32, 2>, $check::<f32, 3>,
            $check::<i64, 2>, $check::<i64, 3>, $check::<i32, 2>, $check::<i32, 3>);
    };
}

target!(distance = one_query);
target!(batch = many_queries);
target!(certificate: claim::<f64, f64, 2>, claim::<f32, f64, 3>, claim::<f32, f32, 2>, claim::<f64, f32, 3>, claim::<f64, i64, 2>, claim::<f32, i32, 3>);
target!(grid: on_grid::<f64, 2>, on_grid::<f64, 3>, on_grid::<f32, 2>, on_grid::<f32, 3>);
target!(predicates: two_segments::<f64, 2>, two_segments::<f64, 3>, two_segments::<f32, 3>, two_segments::<i64, 2>, two_segments::<i32, 3>,
    planar::<f64>, planar::<f32>, planar::<i64>, planar::<i32>);
target!(index: scene::<f64, 2>, scene::<f32, 3>, scene::<i64, 2>, scene::<i32, 2>);

/// Raw bits, which may be NaN or infinite, or a query from the families.
fn any_query<T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<Query<T, D>> {
    if bytes.arbitrary()? {
        return bytes.arbitrary();
    }
    Ok(Query { p: bytes.arbitrary()?, segment: Segment { a: bytes.arbitrary()?, b: bytes.arbitrary()? } })
}

/// A number that the fuzzer can't steer, to keep a costly check rare however much it covers.
fn lot(bytes: &Unstructured) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.peek_bytes(bytes.len()).hash(&mut hasher);
    hasher.finish()
}

/// The `exact` module reduces its fractions, in time that grows faster than their size in bits.
fn is_worth_reducing(bits: u64, lot: u64) -> bool {
    lot.is_multiple_of(1 + bits / 16)
}

fn one_query<T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let lot = lot(bytes);
    let Query { p, segment } = any_query::<T, D>(bytes)?;
    if [p, segment.a, segment.b].as_flattened().iter().all(|x| x.rational().is_some()) {
        if is_worth_reducing(checks::projection(p, segment), lot) {
            checks::exact_projection(p, segment);
        }
    } else {
        assert!(segdist::distance(p, segment).into().is_nan() && segdist::project(p, segment).is_err());
    }
    Ok(())
}

fn many_queries<T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let queries = (0..bytes.int_in_range(0..=80)?)
        .map(|_| any_query::<T, D>(bytes).map(|query| (query.p, query.segment)));
    let (points, segments): (Vec<_>, Vec<_>) = queries.collect::<Result<_>>()?;
    checks::batches(&points, &segments);
    Ok(())
}

fn claim<F: Float + Binary, T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let Query { p, segment } = bytes.arbitrary::<Query<T, D>>()?;
    let squared = truth(&p, &segment.a, &segment.b).squared;
    let rounded: F = round_root(&squared);
    let claim = F::with_bits(
        rounded.bits().wrapping_add_signed(bytes.arbitrary::<i64>()? >> bytes.int_in_range(0..=63)?),
    );
    // Limits are raw bits, or right at the claim's own error.
    let error = (claim.into() - rounded.into()).abs();
    let mut limit = |edge: f64| -> Result<Option<f64>> {
        let raw: f64 = bytes.arbitrary()?;
        Ok(bytes
            .choose(&[None, Some(raw.abs()), Some(edge), Some(edge.next_up())])?
            .filter(|limit| limit.is_finite()))
    };
    let (relative, absolute) = (limit(error / rounded.into())?, limit(error)?);
    checks::certificate(
        certify(p, segment, claim).unwrap(),
        &squared,
        (bytes.arbitrary()?, relative, absolute),
    );
    Ok(())
}

fn on_grid<F: Float + Binary, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let scale = (bytes.arbitrary::<u64>()? >> bytes.int_in_range(0..=63)?).max(1);
    let Query { p, segment } = bytes.arbitrary::<Query<F, D>>()?;
    checks::grid(p, segment, scale, bytes.arbitrary()?, F::with_bits(bytes.arbitrary()?));
    Ok(())
}

/// Segments between the points of a few queries, so that they often touch or are collinear.
fn segments<T: Fuzzed, const D: usize>(
    bytes: &mut Unstructured,
    queries: usize,
    count: usize,
) -> Result<Vec<Segment<T, D>>> {
    let mut points = Vec::new();
    for _ in 0..queries {
        let Query { p, segment } = bytes.arbitrary::<Query<T, D>>()?;
        points.extend([p, segment.a, segment.b]);
    }
    (0..count).map(|_| Ok(Segment { a: *bytes.choose(&points)?, b: *bytes.choose(&points)? })).collect()
}

fn two_segments<T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let lot = lot(bytes);
    let segments = segments::<T, D>(bytes, 2, 3)?;
    if is_worth_reducing(checks::pair(segments[0], segments[1]), lot) {
        checks::exact_pair(segments[0], segments[1]);
    }
    checks::comparisons(segments[2].a, segments[0], segments[1]);
    Ok(())
}

fn planar<T: Fuzzed>(bytes: &mut Unstructured) -> Result<()> {
    let segments = segments::<T, 2>(bytes, 2, 2)?;
    checks::planar(segments[0], segments[1]);
    Ok(())
}

fn scene<T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let lot = lot(bytes);
    let count = bytes.int_in_range(2..=80)?;
    let segments = segments::<T, D>(bytes, 5, count)?;
    // Brute force costs several times as much for a segment as for a point.
    let Segment { a, b } = segments[0];
    let query = Segment { a, b: if lot.is_multiple_of(2 + count as u64 / 2) { b } else { a } };
    let radius = bytes.choose_index(8)?;
    checks::index(&segments[1..], &[query], |number| number == radius);
    Ok(())
}
