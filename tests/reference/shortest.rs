//! The length of the shortest way for a disc, by the plain method: every tangent between the circles round the ends of
//! walls, and the arcs between them. It is in floats, and lets the disc overlap a wall by a billionth of its radius.

use std::f64::consts::TAU;
use std::vec::Vec;

type Xy = [f64; 2];

fn apart(p: Xy, q: Xy) -> f64 {
    ((p[0] - q[0]).powi(2) + (p[1] - q[1]).powi(2)).sqrt()
}

fn to_segment(p: Xy, [a, b]: [Xy; 2]) -> f64 {
    let (x, y) = (b[0] - a[0], b[1] - a[1]);
    let t = if a == b {
        0.0
    } else {
        (((p[0] - a[0]) * x + (p[1] - a[1]) * y) / (x * x + y * y)).clamp(0.0, 1.0)
    };
    apart(p, [a[0] + t * x, a[1] + t * y])
}

fn between_segments(first: [Xy; 2], second: [Xy; 2]) -> f64 {
    let side = |p: Xy, [a, b]: [Xy; 2]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let straddles = |[p, q]: [Xy; 2], other| side(p, other) * side(q, other) < 0.0;
    if straddles(first, second) && straddles(second, first) {
        return 0.0;
    }
    let ends = [(first[0], second), (first[1], second), (second[0], first), (second[1], first)];
    ends.into_iter().map(|(p, other)| to_segment(p, other)).fold(f64::INFINITY, f64::min)
}

/// The points at which tangents touch circles, and the ways between them.
pub struct Tangents {
    /// The first are the places that were given.
    links: Vec<Vec<(usize, f64)>>,
}

impl Tangents {
    /// The radius must be positive.
    pub fn new(walls: &[[Xy; 2]], radius: f64, places: &[Xy]) -> Self {
        let least = radius * (1.0 - 1e-9);
        let is_free = |p: Xy| walls.iter().all(|&wall| to_segment(p, wall) >= least);
        let mut centres: Vec<Xy> = walls.iter().flatten().copied().collect();
        centres.sort_by(|p, q| p.partial_cmp(q).unwrap());
        centres.dedup();
        // A place is a circle of no radius.
        let circles: Vec<(Xy, f64)> =
            places.iter().map(|&p| (p, 0.0)).chain(centres.iter().map(|&p| (p, radius))).collect();
        let on = |(centre, radius): (Xy, f64), angle: f64| {
            [centre[0] + radius * angle.cos(), centre[1] + radius * angle.sin()]
        };

        let mut links = std::vec![Vec::new(); places.len()];
        let mut touched: Vec<Vec<(f64, usize)>> = std::vec![Vec::new(); circles.len()];
        for (i, &first) in circles.iter().enumerate() {
            for (j, &second) in circles.iter().enumerate().take(i) {
                let heading = (second.0[1] - first.0[1]).atan2(second.0[0] - first.0[0]);
                for (is_inner, hand) in [(false, 1.0), (false, -1.0), (true, 1.0), (true, -1.0)] {
                    let offset = if is_inner { first.1 + second.1 } else { first.1 - second.1 };
                    let cosine = if offset == 0.0 { 0.0 } else { offset / apart(first.0, second.0) };
                    let angle = heading + hand * cosine.clamp(-1.0, 1.0).acos();
                    let angles = [angle, if is_inner { angle + TAU / 2.0 } else { angle }];
                    let leg = [on(first, angles[0]), on(second, angles[1])];
                    if is_free(leg[0])
                        && is_free(leg[1])
                        && walls.iter().all(|&wall| between_segments(leg, wall) >= least)
                    {
                        let [from, to] = [(i, angles[0]), (j, angles[1])].map(|(circle, angle)| {
                            if circle < places.len() {
                                return circle;
                            }
                            links.push(Vec::new());
                            touched[circle].push((angle.rem_euclid(TAU), links.len() - 1));
                            links.len() - 1
                        });
                        links[from].push((to, apart(leg[0], leg[1])));
                        links[to].push((from, apart(leg[0], leg[1])));
                    }
                }
            }
        }
        for (&circle, stops) in circles.iter().zip(&mut touched) {
            stops.sort_by(|x, y| x.partial_cmp(y).unwrap());
            let near: Vec<_> =
                walls.iter().filter(|&&wall| to_segment(circle.0, wall) < 2.0 * radius).collect();
            for (&(start, from), &(end, to)) in stops.iter().zip(stops.iter().cycle().skip(1)) {
                // An arc is nearest to a wall at an end, or where it faces an end of the wall or its side.
                let facing = |&&[a, b]: &&[Xy; 2]| {
                    let towards = |p: Xy| (p[1] - circle.0[1]).atan2(p[0] - circle.0[0]);
                    let along = (b[1] - a[1]).atan2(b[0] - a[0]);
                    [towards(a), towards(b), along + TAU / 4.0, along - TAU / 4.0, along, along + TAU / 2.0]
                };
                let turn = (end - start).rem_euclid(TAU);
                let mut angles =
                    near.iter().flat_map(facing).filter(|angle| (angle - start).rem_euclid(TAU) < turn);
                if angles.all(|angle| near.iter().all(|&&wall| to_segment(on(circle, angle), wall) >= least))
                {
                    links[from].push((to, radius * turn));
                    links[to].push((from, radius * turn));
                }
            }
        }
        Self { links }
    }

    /// From one of the places to each, and to other points after those. It is infinite where there is no way.
    pub fn lengths_from(&self, place: usize) -> Vec<f64> {
        let mut lengths = std::vec![f64::INFINITY; self.links.len()];
        lengths[place] = 0.0;
        let mut pending = std::collections::VecDeque::from([place]);
        while let Some(here) = pending.pop_front() {
            for &(next, length) in &self.links[here] {
                if lengths[here] + length < lengths[next] {
                    lengths[next] = lengths[here] + length;
                    pending.push_back(next);
                }
            }
        }
        lengths
    }
}
