//! Closest points and squared distances, by dot products alone.

use std::vec::Vec;

use super::floats::Exact;
use super::fraction::Q;

pub type Point = Vec<Q>;

pub fn point<T: Exact>(p: &[T]) -> Point {
    p.iter().map(|x| x.exact()).collect()
}

pub fn sub(x: &[Q], y: &[Q]) -> Point {
    x.iter().zip(y).map(|(x, y)| x - y).collect()
}

pub fn dot(x: &[Q], y: &[Q]) -> Q {
    x.iter().zip(y).map(|(x, y)| x * y).reduce(|sum, term| sum + term).unwrap()
}

pub fn apart_squared(x: &[Q], y: &[Q]) -> Q {
    let offset = sub(x, y);
    dot(&offset, &offset)
}

pub fn along(a: &[Q], b: &[Q], t: &Q) -> Point {
    a.iter().zip(b).map(|(a, b)| a + t * (b - a)).collect()
}

pub struct Truth {
    pub region: &'static str,
    pub t: Q,
    pub squared: Q,
}

pub fn project(p: &[Q], a: &[Q], b: &[Q]) -> Truth {
    let at_end = |region, t: i32, end| Truth { region, t: t.exact(), squared: apart_squared(p, end) };
    if a == b {
        return at_end("degenerate", 0, a);
    }
    let (ab, ap) = (sub(b, a), sub(p, a));
    let shadow = dot(&ap, &ab);
    if shadow.sign().is_le() {
        return at_end("start", 0, a);
    }
    let length_squared = dot(&ab, &ab);
    if shadow >= length_squared {
        return at_end("end", 1, b);
    }
    let t = &shadow / length_squared;
    // Pythagoras, in the triangle of A, P and the closest point.
    Truth { region: "interior", squared: dot(&ap, &ap) - &t * shadow, t }
}

pub fn truth<T: Exact>(p: &[T], a: &[T], b: &[T]) -> Truth {
    project(&point(p), &point(a), &point(b))
}

/// A squared distance, and where it is reached on each of two segments, as t.
type Candidate = (Q, [Q; 2]);

/// Each end against the other segment, and the stationary point if it is on both.
fn candidates(a: &[Q], b: &[Q], c: &[Q], d: &[Q]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (end, on_first, on_second) in
        [(0, project(a, c, d), project(c, a, b)), (1, project(b, c, d), project(d, a, b))]
    {
        found.push((on_first.squared, [end.exact(), on_first.t]));
        found.push((on_second.squared, [on_second.t, end.exact()]));
    }
    // The normal equations for the least |w + s·u − t·v|², which is then w · (w + s·u − t·v).
    let (u, v, w) = (sub(b, a), sub(d, c), sub(a, c));
    let (uu, uv, vv, uw, vw) = (dot(&u, &u), dot(&u, &v), dot(&v, &v), dot(&u, &w), dot(&v, &w));
    let determinant = &uu * &vv - uv.squared();
    let is_inside = |top: &Q| top.sign().is_ge() && *top <= determinant;
    let s = &uv * &vw - vv * &uw;
    if !determinant.is_zero() && is_inside(&s) {
        let t = uu * &vw - uv * &uw;
        if is_inside(&t) {
            let squared = dot(&w, &w) + (&s * uw - &t * vw) / &determinant;
            found.push((squared, [s / &determinant, t / &determinant]));
        }
    }
    found
}

/// The squared distance between segments.
pub fn pair_squared(a: &[Q], b: &[Q], c: &[Q], d: &[Q]) -> Q {
    if a == b {
        return project(a, c, d).squared;
    }
    candidates(a, b, c, d).into_iter().map(|(squared, _)| squared).min().unwrap()
}

/// The squared distance between segments, and their closest pair by the documented tie rule.
pub fn closest_pair(a: &[Q], b: &[Q], c: &[Q], d: &[Q]) -> (Q, [Point; 2]) {
    let candidates = candidates(a, b, c, d);
    let least = candidates.iter().map(|(squared, _)| squared).min().unwrap();
    let tied = candidates.iter().filter(|(squared, _)| squared == least);
    let pairs = tied.map(|(_, [s, t])| [along(a, b, s), along(c, d, t)]);
    let sorted = |[x, y]: &[Point; 2]| if x <= y { [x.clone(), y.clone()] } else { [y.clone(), x.clone()] };
    (least.clone(), pairs.min_by_key(sorted).unwrap())
}
