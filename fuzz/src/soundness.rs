//! Checks against the reference, which must never fail.

use std::array::from_fn;
use std::hash::{DefaultHasher, Hash, Hasher};

use arbitrary::{Arbitrary, Result, Unstructured};
use segdist::audit::Query;
use segdist::{Certificate, Float, Segment, SegmentIndex, certify, certify_segments};

use crate::checks::{self, Coordinate, Limits};
use crate::reference::{Binary, Exact, Q, along, pair_squared, point, round, round_root, truth};
use crate::{answer_checks, cast_checks};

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
target!(answers: answer::<f64, f64, 2>, answer::<f32, f64, 3>, answer::<f32, f32, 2>, answer::<f64, f32, 3>, answer::<f64, i64, 3>, answer::<f32, i32, 2>);
target!(grid: on_grid::<f64, 2>, on_grid::<f64, 3>, on_grid::<f32, 2>, on_grid::<f32, 3>);
target!(predicates: two_segments::<f64, 2>, two_segments::<f64, 3>, two_segments::<f32, 3>, two_segments::<i64, 2>, two_segments::<i32, 3>,
    planar::<f64>, planar::<f32>, planar::<i64>, planar::<i32>);
target!(index: scene::<f64, 2>, scene::<f32, 3>, scene::<i64, 2>, scene::<i32, 2>);
target!(cast: one_cast::<f64, 2>, one_cast::<f64, 3>, one_cast::<f32, 2>, one_cast::<f32, 3>, among_walls::<f32, 2>, among_walls::<f64, 3>);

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

/// A float any number of steps from another, and most often few.
fn stepped<F: Binary>(value: F, bytes: &mut Unstructured) -> Result<F> {
    Ok(F::with_bits(
        value.bits().wrapping_add_signed(bytes.arbitrary::<i64>()? >> bytes.int_in_range(0..=63)?),
    ))
}

/// Limits that are raw bits, or right at a claim's own error.
fn limits(error: f64, scale: f64, bytes: &mut Unstructured) -> Result<Limits> {
    let mut limit = |edge: f64| -> Result<Option<f64>> {
        let raw: f64 = bytes.arbitrary()?;
        let choices = [None, Some(raw.abs()), Some(edge.abs()), Some(edge.abs().next_up())];
        Ok(bytes.choose(&choices)?.filter(|limit| limit.is_finite()))
    };
    let relative = limit(error / scale)?;
    let absolute = limit(error)?;
    Ok((bytes.arbitrary()?, relative, absolute))
}

fn claim<F: Float + Binary, T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let Query { p, segment } = bytes.arbitrary::<Query<T, D>>()?;
    let squared = truth(&p, &segment.a, &segment.b).squared;
    distance_claim::<F>(&squared, |claim| certify(p, segment, claim).unwrap(), bytes)
}

fn distance_claim<F: Float + Binary>(
    squared: &Q,
    certify: impl Fn(F) -> Certificate<F>,
    bytes: &mut Unstructured,
) -> Result<()> {
    let rounded: F = round_root(squared);
    let claim = stepped(rounded, bytes)?;
    checks::certificate(
        certify(claim),
        squared,
        limits(claim.into() - rounded.into(), rounded.into(), bytes)?,
    );
    Ok(())
}

fn answer<F: Float + Binary, T: Fuzzed, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let function = bytes.int_in_range(0..=5)?;
    let Query { p, segment } = bytes.arbitrary::<Query<T, D>>()?;
    let squared = truth(&p, &segment.a, &segment.b).squared;
    let distance: f64 = round_root(&squared);
    match function {
        0 => {
            let claim = stepped(round::<F>(&squared), bytes)?;
            answer_checks::squared(
                p,
                segment,
                claim,
                limits(claim.into().sqrt() - distance, distance, bytes)?,
            );
        }
        1 => {
            let foot = answer_checks::foot(p, segment);
            let mut claim: [F; D] = from_fn(|i| round(&foot[i]));
            let mut error = 0.0;
            for i in 0..D {
                claim[i] = stepped(claim[i], bytes)?;
                error = (claim[i].into() - round::<f64>(&foot[i])).hypot(error);
            }
            let largest =
                [p, segment.a, segment.b].as_flattened().iter().map(|x| x.exact().abs()).max().unwrap();
            answer_checks::closest(p, segment, claim, limits(error, round(&largest), bytes)?);
        }
        5 => {
            let other = bytes.arbitrary::<Query<T, D>>()?.p;
            let second = Segment::new(p, *bytes.choose(&[other, p, segment.a, segment.b])?);
            answer_checks::intersects([segment, second], limits(distance, distance, bytes)?);
        }
        4 => {
            // A second segment that is a copy of the first, or shares its direction, has many closest pairs.
            let other = bytes.arbitrary::<Query<T, D>>()?.p;
            let segments =
                [segment, *bytes.choose(&[Segment::new(p, other), Segment::new(p, segment.b), segment])?];
            let (_, [least, greatest]) = answer_checks::extreme_pairs(segments);
            let share = (f64::from(bytes.int_in_range(0..=4u8)?) / 4.0).exact();
            let exact = [0, 1].map(|i| along(&least[i], &greatest[i], &share));
            let mut claim: [[F; D]; 2] = exact.each_ref().map(|point| from_fn(|i| round(&point[i])));
            let (point, axis) = (bytes.choose_index(2)?, bytes.choose_index(D)?);
            claim[point][axis] = stepped(claim[point][axis], bytes)?;
            let coordinate: f64 = round(&exact[point][axis]);
            answer_checks::pair(
                segments,
                claim,
                limits(claim[point][axis].into() - coordinate, coordinate.abs(), bytes)?,
            );
        }
        2 => {
            let radius = stepped(F::near(distance), bytes)?;
            if radius.rational().is_some() {
                answer_checks::within(p, segment, radius, limits(radius.into() - distance, distance, bytes)?);
            }
        }
        _ => {
            let second = Segment { a: p, b: bytes.arbitrary::<Query<T, D>>()?.p };
            let squared = pair_squared(&point(&p), &point(&second.b), &point(&segment.a), &point(&segment.b));
            distance_claim::<F>(&squared, |claim| certify_segments(segment, second, claim).unwrap(), bytes)?;
        }
    }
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

fn one_cast<F: Float + Binary, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let (kind, radius) = bytes.arbitrary::<(u8, u8)>()?;
    let [query, other] = bytes.arbitrary::<[Query<F, D>; 2]>()?;
    let points = cast_checks::hard_move(kind.into(), [query.p, query.segment.a, query.segment.b], other.p);
    let radii = cast_checks::hard_radii(points);
    let radius = stepped(radii[usize::from(radius) % radii.len()], bytes)?;
    if (0.0..f64::INFINITY).contains(&radius.into()) {
        cast_checks::cast(points, radius);
        let hit = segdist::cast(points[0], points[1], query.segment, radius).unwrap();
        let claim = stepped(hit.map_or(F::near(1.0), |hit| hit.t()), bytes)?;
        if lot(bytes).is_multiple_of(4) {
            let limits = limits(radius.into(), 1.0, bytes)?;
            answer_checks::cast(points, radius, bytes.arbitrary::<bool>()?.then_some(claim), limits);
        }
    }
    Ok(())
}

/// Walls on a small lattice, so that hits tie. It may be far off or of any size, and its step may not be a float.
fn among_walls<F: Float + Binary, const D: usize>(bytes: &mut Unstructured) -> Result<()> {
    let (exponent, origin, step) =
        (bytes.int_in_range(-140..=100)?, bytes.choose(&[0.0, 1e4, 1e6])?, bytes.choose(&[1.0, 0.3])?);
    let scaled = |x: f64| F::near(x * 2f64.powi(exponent));
    let radius = scaled(step * bytes.choose(&[0.5, 0.0, 1.0, 0.7])?);
    let ends = (0..bytes.int_in_range(2..=14)?).map(|_| {
        let ends: [[i8; D]; 2] = bytes.arbitrary()?;
        Ok(ends.map(|end| end.map(|x| scaled(origin + step * f64::from(x % 8)))))
    });
    let ends: Vec<[[F; D]; 2]> = ends.collect::<Result<_>>()?;
    let (index, [p, q]) = (SegmentIndex::from_slice(&ends[1..]).unwrap(), ends[0]);
    cast_checks::among(&index, [p, q], radius);
    let end = index.slide(p, q, radius).unwrap();
    for [a, b] in &ends[1..] {
        let [before, after] = [p, end].map(|place| truth(&place, a, b).squared);
        assert!(after >= before.min(radius.exact().squared()), "{ends:?} {radius:?}");
    }
    Ok(())
}
