//! The local minima of the distance between walls, by trying every way that could be one.

use std::vec::Vec;

use super::floats::Exact;
use super::fraction::Q;
use super::geometry::{Point, along, apart_squared, dot, project, sub};
use super::plane::{Edge, Map, cross};

pub struct Gap {
    pub squared: Q,
    /// The stretch of one wall that the way can start from, which may be a point.
    pub from: Edge,
    /// The walls that it runs between, as positions in the map's.
    pub walls: [usize; 2],
}

impl Map {
    /// Each is listed from the side of both walls.
    pub fn gaps(&self, width: &Q) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for (i, first) in self.walls.iter().enumerate() {
            for (j, second @ [c, d]) in self.walls.iter().enumerate() {
                for from in self.starts(first, second) {
                    let p = along(&from[0], &from[1], &0.5.exact());
                    let nearest = project(&p, c, d);
                    let q = along(c, d, &nearest.t);
                    if p != q && nearest.squared < width.squared() && self.is_gap(&p, &q) {
                        let back = from.each_ref().map(|end| along(c, d, &project(end, c, d).t));
                        gaps.push(Gap { squared: apart_squared(&p, &q), from: back, walls: [j, i] });
                        gaps.push(Gap { squared: nearest.squared, from, walls: [i, j] });
                    }
                }
            }
        }
        gaps
    }

    /// A wall's ends, and beside a parallel one, every stretch between the feet of two corners.
    fn starts(&self, [a, b]: &Edge, [c, d]: &Edge) -> Vec<Edge> {
        let mut starts = std::vec![[a.clone(), a.clone()], [b.clone(), b.clone()]];
        let way = sub(b, a);
        if a != b && c != d && cross(&way, &sub(d, c)).is_zero() && !cross(&way, &sub(c, a)).is_zero() {
            let mut stops: Vec<Q> = self.walls.iter().flatten().map(|p| project(p, a, b).t).collect();
            stops.sort();
            stops.dedup();
            starts.extend(stops.windows(2).map(|ends| [along(a, b, &ends[0]), along(a, b, &ends[1])]));
        }
        starts
    }

    fn is_gap(&self, p: &Point, q: &Point) -> bool {
        let heads_closer = |[a, b]: &Edge, from: &Point, to: &Point| {
            [a, b].iter().any(|end| dot(&sub(end, from), &sub(to, from)).sign().is_gt())
                && project(from, a, b).squared.is_zero()
        };
        let lies_across = |[a, b]: &Edge| {
            let side =
                |from: &Point, to: &Point, of: &Point| cross(&sub(to, from), &sub(of, from)).sign() as i8;
            side(p, q, a) != side(p, q, b) && side(a, b, p) * side(a, b, q) < 0
        };
        !self
            .walls
            .iter()
            .any(|wall| heads_closer(wall, p, q) || heads_closer(wall, q, p) || lies_across(wall))
            && self.is_open(&along(p, q, &0.5.exact()), &[&p[1] - &q[1], &q[0] - &p[0]])
    }
}
