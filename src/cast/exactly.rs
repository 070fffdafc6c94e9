//! Finds an impact by exact signs, for any valid sweep and finite wall.

use core::array::from_fn;

use super::impact::{Impact, Time};
use super::place::{Place, unit};
use super::quadratic::{APPROXIMATION_ERROR, LEAST_SHIFT, Quadratic, cross, enters_beyond};
use super::sweep::{Onset, Sweep, norm};
use crate::array::{self, Mapped};
use crate::exact::{self, formula};
use crate::number::{Fraction, Long, Number, certain, cross_squared, decide, dot, vector};
use crate::predicate::{are_parallel, sign_of_dot};
use crate::rounded::{Foot, offset_of};
use crate::scalar::pow2;
use crate::simd::Double;
use crate::{Float, Region, Segment};

/// The error of a place, as a share of the move and of its own largest coordinate. The time is within two steps of
/// `APPROXIMATION_ERROR`, and each half of the pair within 3u.
const PLACE_ERROR: f64 = 2.0 * APPROXIMATION_ERROR * APPROXIMATION_ERROR;

pub(super) fn impact<F: Float, const D: usize>(
    sweep: &Sweep<D>,
    wall: &Segment<f64, D>,
) -> Option<Impact<D>> {
    if sweep.onset(wall)? == Onset::AtOnce {
        return Some(at_once(sweep, wall));
    }
    let (spatial, spatial_wall) = sweep.spatial(wall);
    let Impact { part, time, place, contact, normal, .. } = later::<F>(&spatial, spatial_wall);
    let place = Place { point: planar(place.point), error: place.error };
    Some(Impact { part, time, place, contact: planar(contact), normal: planar(normal), stop: None })
}

fn planar<X: Copy, const D: usize>(point: [X; 3]) -> [X; D] {
    array::from_fn(|i| point[i])
}

fn at_once<const D: usize>(sweep: &Sweep<D>, wall: &Segment<f64, D>) -> Impact<D> {
    let p = sweep.path.a;
    let offset = offset_of::<f64, f64, D>(p, *wall);
    let normal = if (pow2(-900)..f64::INFINITY).contains(&norm(offset)) {
        unit(offset)
    } else {
        let (sweep, wall) = sweep.spatial(wall);
        planar(if sweep.radius == 0.0 { facing(sweep.path, wall) } else { away_from(wall, sweep.path.a) })
    };
    Impact {
        part: None,
        time: Time { value: Double::of(0.0), bound: 0.0 },
        place: Place { point: p.mapped(Double::of), error: 0.0 },
        contact: if sweep.radius == 0.0 { p } else { Foot::of(p, *wall).closest },
        normal,
        stop: Some(p),
    }
}

#[cold]
fn later<F: Float>(sweep: &Sweep<3>, wall: Segment<f64, 3>) -> Impact<3> {
    let part = part_hit(sweep, wall);
    let quadratic = Quadratic::of(sweep, wall, part);
    let (time, centre) = moment(sweep, &quadratic);
    let contact = match formula::closest_end(wall, part) {
        Some(end) => end,
        None if sweep.radius == 0.0 => crossing::<F>(sweep.path, wall),
        None => foot(&centre, wall),
    };
    let Segment { a: p, b: q } = sweep.path;
    let point = centre.each_ref().map(|coordinate| {
        let hi = coordinate.approximately().clamp(f64::MIN, f64::MAX);
        Double::sum(hi, coordinate.minus(&Long::of(hi)).approximately())
    });
    let error = [p, q].as_flattened().iter().map(|x| 2.0 * PLACE_ERROR * x.abs()).sum();
    let normal = normal(sweep, wall, part, &quadratic);
    Impact { part: Some(part), time, place: Place { point, error }, contact, normal, stop: None }
}

/// For a hit that begins after t = 0.
///
/// A centre that is in the cylinder and beyond an end can reach the rest of the capsule only through that end's ball.
fn part_hit(sweep: &Sweep<3>, wall @ Segment { a, b }: Segment<f64, 3>) -> Region {
    let p = sweep.path.a;
    if a == b {
        return Region::Start;
    } else if sweep.radius == 0.0 && !are_parallel(sweep.path, wall) {
        return Region::Interior;
    } else if sweep.radius == 0.0 {
        return if sign_of_dot(sweep.path, wall).is_gt() { Region::Start } else { Region::End };
    }
    let to_line = decide!(N => {
        let ab = vector::<N, _, 3>(a, b);
        cross_squared(&ab, &vector(a, p)).compare(&N::of(sweep.radius).squared().times(&dot(&ab, &ab)))
    });
    if to_line.is_le() {
        return exact::region(p, wall);
    }
    let is_beyond = |wall| decide!(N => enters_beyond::<N>(sweep, wall));
    match () {
        () if is_beyond(wall) => Region::Start,
        () if is_beyond(Segment { a: b, b: a }) => Region::End,
        () => Region::Interior,
    }
}

/// The time to about twice the digits of a double, and the centre then.
fn moment(sweep: &Sweep<3>, quadratic: &Quadratic) -> (Time, [Long; 3]) {
    let Segment { a: p, b: q } = sweep.path;
    let hi = quadratic.approximate_root();
    if hi < LEAST_SHIFT {
        return (Time { value: Double::of(0.0), bound: 2.0 * LEAST_SHIFT }, p.map(Long::of));
    }
    let least = pow2(-120) * hi;
    let lo = Some(quadratic.shifted(hi).approximate_root()).filter(|lo| lo.abs() > least).unwrap_or(0.0);
    let t = Long::of(hi).plus(&Long::of(lo));
    let bound = APPROXIMATION_ERROR * lo.abs() + 2.0 * least;
    let centre = from_fn(|i| Long::of(p[i]).plus(&t.times(&Long::difference(q[i], p[i]))));
    (Time { value: Double { hi, lo }, bound }, centre)
}

fn crossing<F: Float>(path: Segment<f64, 3>, wall: Segment<f64, 3>) -> [f64; 3] {
    let [t, _] = formula::Perpendicular::<Long>::between(path, wall).feet;
    formula::point_at(path, &t).map(|x| x.rounded::<F>().into())
}

fn foot(centre: &[Long; 3], wall: Segment<f64, 3>) -> [f64; 3] {
    let ab = vector::<Long, _, 3>(wall.a, wall.b);
    let along = dot(&from_fn(|i| centre[i].minus(&Long::of(wall.a[i]))), &ab);
    formula::point_at(wall, &Fraction { numerator: along, denominator: dot(&ab, &ab) }).map(|x| x.rounded())
}

/// The sum of two vectors at right angles, so that nothing cancels. One leads from the part to the line of the move,
/// and the other back along that line, as seen along the wall.
fn normal(sweep: &Sweep<3>, wall: Segment<f64, 3>, part: Region, quadratic: &Quadratic) -> [f64; 3] {
    let Segment { a: p, b: q } = sweep.path;
    let end = formula::closest_end(wall, part);
    let back = facing(sweep.path, end.map_or(wall, Segment::point));
    if sweep.radius == 0.0 {
        return back;
    }
    let pq = vector::<Long, _, 3>(p, q);
    let aside = match end {
        Some(end) => rejection(&vector(end, p), &pq),
        None => {
            let across = cross(&vector(wall.a, wall.b), &pq);
            let height = dot(&vector(wall.a, p), &across);
            across.map(|x| x.times(&height))
        }
    };
    let radius = Long::of(sweep.radius);
    let denominator = quadratic.a.times(&radius);
    let numerator = quadratic.discriminant[0].clone();
    let cosine: f64 = Fraction { numerator, denominator: denominator.times(&radius) }.rounded_root();
    let aside =
        aside.map(|numerator| Fraction { numerator, denominator: denominator.clone() }.rounded::<f64>());
    from_fn(|i| aside[i] + cosine * back[i])
}

/// The part of a vector that is normal to an axis, times the axis's squared length.
fn rejection(vector: &[Long; 3], axis: &[Long; 3]) -> [Long; 3] {
    let (along, length_squared) = (dot(vector, axis), dot(axis, axis));
    from_fn(|i| vector[i].times(&length_squared).minus(&axis[i].times(&along)))
}

/// A ray's normal.
#[cold]
fn facing(path: Segment<f64, 3>, wall: Segment<f64, 3>) -> [f64; 3] {
    let back = vector::<Long, _, 3>(path.b, path.a);
    let across = direction(&rejection(&back, &vector(wall.a, wall.b)));
    across.or_else(|| direction(&back)).unwrap_or([1.0, 0.0, 0.0])
}

/// From a wall to a point that isn't on it.
#[cold]
fn away_from(wall: Segment<f64, 3>, p: [f64; 3]) -> [f64; 3] {
    let offset = formula::offset_in::<Long, _, 3>(p, wall, exact::region(p, wall));
    direction(&offset.map(|x| x.numerator)).unwrap_or_default()
}

/// The unit vector, correctly rounded, unless the vector is zero.
fn direction(vector: &[Long; 3]) -> Option<[f64; 3]> {
    let length_squared = dot(vector, vector);
    let component = |x: &Long| {
        let size: f64 =
            Fraction { numerator: x.squared(), denominator: length_squared.clone() }.rounded_root();
        if certain(x.sign()).is_lt() { -size } else { size }
    };
    certain(length_squared.sign()).is_gt().then(|| vector.each_ref().map(component))
}
