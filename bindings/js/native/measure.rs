//! Single queries. The commonest two take bare numbers, which saves copying an array.
//!
//! Bad input gives `None`. The TypeScript half words every refusal, since formatting is much code to ship.

use std::cmp::Ordering;

use segdist::{Intersection, Location, Orientation, Region, Segment};
use wasm_bindgen::prelude::*;

use crate::{flattened, in_dimensions, points};

#[inline(always)]
fn point<const D: usize>(x: f64, y: f64, z: f64) -> [f64; D] {
    let mut point = [z; D];
    (point[0], point[1]) = (x, y);
    point
}

/// NaN if a coordinate isn't finite.
#[wasm_bindgen]
pub fn planar_distance(px: f64, py: f64, ax: f64, ay: f64, bx: f64, by: f64) -> f64 {
    segdist::distance([px, py], Segment { a: [ax, ay], b: [bx, by] })
}

#[wasm_bindgen]
#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn distance(
    dimensions: usize, px: f64, py: f64, pz: f64, ax: f64, ay: f64, az: f64, bx: f64, by: f64, bz: f64,
) -> f64 {
    in_dimensions!(dimensions => {
        let (p, segment) = (point::<D>(px, py, pz), Segment { a: point(ax, ay, az), b: point(bx, by, bz) });
        segdist::distance(p, segment)
    })
}

#[wasm_bindgen]
#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn within(
    dimensions: usize, px: f64, py: f64, pz: f64, ax: f64, ay: f64, az: f64, bx: f64, by: f64, bz: f64,
    radius: f64,
) -> bool {
    in_dimensions!(dimensions => {
        let (p, segment) = (point::<D>(px, py, pz), Segment { a: point(ax, ay, az), b: point(bx, by, bz) });
        segdist::cmp_distance(p, segment, radius).is_none_or(Ordering::is_le)
    })
}

/// The region's code, t, the distance, and then the closest point.
#[wasm_bindgen]
pub fn project(numbers: &[f64]) -> Option<Vec<f64>> {
    in_dimensions!(numbers.len() / 3 => {
        let [p, a, b] = points::<D, 3>(numbers);
        let found = segdist::project(p, Segment { a, b }).ok()?;
        let region = match found.region() {
            Region::Degenerate => 0.0,
            Region::Start => 1.0,
            Region::Interior => 2.0,
            Region::End => 3.0,
        };
        Some([&[region, found.t(), found.distance()][..], &found.closest()].concat())
    })
}

fn pair<const D: usize>(numbers: &[f64]) -> [Segment<f64, D>; 2] {
    let [a, b, c, d] = points(numbers);
    [Segment { a, b }, Segment { a: c, b: d }]
}

#[wasm_bindgen]
pub fn segment_distance(numbers: &[f64]) -> f64 {
    in_dimensions!(numbers.len() / 4 => {
        let [first, second] = pair::<D>(numbers);
        segdist::segment_distance(first, second)
    })
}

/// The distance, and then the two points.
#[wasm_bindgen]
pub fn closest_pair(numbers: &[f64]) -> Option<Vec<f64>> {
    in_dimensions!(numbers.len() / 4 => {
        let [first, second] = pair::<D>(numbers);
        let found = segdist::closest_pair(first, second).ok()?;
        Some([&[found.distance()][..], &found.on_first(), &found.on_second()].concat())
    })
}

/// The t on each segment, and then the offset.
#[wasm_bindgen]
pub fn pair_details(numbers: &[f64]) -> Option<Vec<f64>> {
    in_dimensions!(numbers.len() / 4 => {
        let [first, second] = pair::<D>(numbers);
        let found = segdist::closest_pair(first, second).ok()?;
        Some([&found.t()[..], &found.offset()].concat())
    })
}

#[wasm_bindgen]
pub fn polyline_distance(p: &[f64], vertices: &[f64]) -> Option<Vec<f64>> {
    in_dimensions!(p.len() => {
        let [p] = points::<D, 1>(p);
        Some(flattened(segdist::closest_on_polyline(p, vertices.as_chunks::<D>().0).ok()?).collect())
    })
}

fn rings<'a>(vertices: &'a [f64], counts: &[u32]) -> Vec<&'a [[f64; 2]]> {
    let mut rest = vertices.as_chunks().0;
    counts.iter().map(|&count| rest.split_off(..count as usize).unwrap_or_default()).collect()
}

#[wasm_bindgen]
pub fn signed_distance(x: f64, y: f64, vertices: &[f64], counts: &[u32]) -> Option<f64> {
    segdist::signed_distance([x, y], &rings(vertices, counts)).ok()
}

/// The location's code.
#[wasm_bindgen]
pub fn point_in_polygon(x: f64, y: f64, vertices: &[f64], counts: &[u32]) -> Option<u32> {
    Some(match segdist::point_in_polygon([x, y], &rings(vertices, counts)).ok()? {
        Location::Outside => 0,
        Location::Boundary => 1,
        Location::Inside => 2,
    })
}

/// The intersection's code.
#[wasm_bindgen]
pub fn intersection(numbers: &[f64]) -> Option<u32> {
    let [first, second] = pair::<2>(numbers);
    Some(match segdist::intersection(first, second).ok()? {
        Intersection::Disjoint => 0,
        Intersection::Touching => 1,
        Intersection::Crossing => 2,
        Intersection::Overlapping => 3,
    })
}

#[wasm_bindgen]
pub fn orientation(numbers: &[f64]) -> Option<i32> {
    let [a, b, c] = points::<2, 3>(numbers);
    Some(match segdist::orientation::<f64>(a, b, c).ok()? {
        Orientation::Clockwise => -1,
        Orientation::Collinear => 0,
        Orientation::Counterclockwise => 1,
    })
}
