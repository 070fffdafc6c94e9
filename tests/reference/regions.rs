//! Regions by the plain method: upright lines through every corner cut the plane into trapezoids.

use std::vec::Vec;

use super::floats::Exact;
use super::fraction::Q;
use super::geometry::{pair_squared, point};
use super::plane::{Edge, Map};

#[derive(Default)]
pub struct Region {
    /// None if it is unbounded.
    pub area: Option<Q>,
    pub walls: Vec<Edge>,
}

impl Region {
    pub fn apart_squared(&self, other: &Self) -> Q {
        let pairs = self.walls.iter().flat_map(|x| other.walls.iter().map(move |y| (x, y)));
        pairs.map(|([a, b], [c, d])| pair_squared(a, b, c, d)).min().unwrap()
    }
}

/// The strip between two neighbouring lines. Its cells lie below, between and above its walls.
struct Slab {
    sides: [Q; 2],
    /// From the bottom up.
    walls: Vec<Edge>,
    first_cell: usize,
}

impl Slab {
    fn cell_at(&self, x: &Q, y: &Q) -> usize {
        self.first_cell + self.walls.iter().filter(|wall| height(wall, x) < *y).count()
    }
}

pub struct Regions {
    pub all: Vec<Region>,
    slabs: Vec<Slab>,
    of_cells: Vec<Option<usize>>,
}

impl Regions {
    /// There must be a wall.
    pub fn of(map: &Map) -> Self {
        let slabs = slabs(&map.walls);
        let cells = slabs.iter().map(|slab| slab.walls.len() + 1).sum();
        let mut groups: Vec<usize> = (0..cells).collect();
        let mut upright_sides: Vec<(usize, &Edge)> = Vec::new();
        for [left, right] in slabs.windows(2).map(|pair| [&pair[0], &pair[1]]) {
            let x = &right.sides[0];
            let uprights = || map.walls.iter().filter(|[a, b]| a[0] == *x && b[0] == *x);
            let crossings = left.walls.iter().chain(&right.walls).map(|wall| height(wall, x));
            let stops = padded(crossings.chain(uprights().flatten().map(|end| end[1].clone())));
            for y in stops.windows(2).map(middle) {
                let [kept, merged] = [left, right].map(|slab| slab.cell_at(x, &y));
                if let Some(wall) = uprights().find(|[a, b]| a[1] < y && y < b[1]) {
                    upright_sides.extend([(kept, wall), (merged, wall)]);
                } else {
                    let [kept, merged] = [groups[kept], groups[merged]];
                    groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
                }
            }
        }

        let mut all: Vec<Region> = Vec::new();
        let mut of_groups = std::vec![None; cells];
        for slab in &slabs {
            let x = middle(&slab.sides);
            let heights = padded(slab.walls.iter().map(|wall| height(wall, &x)));
            for row in 0..=slab.walls.len() {
                let y = heights.get(row..row + 2).map_or(0.exact(), middle);
                if !map.is_open(&[x.clone(), y], &point(&[1, 0])) {
                    continue;
                }
                let number = *of_groups[groups[slab.first_cell + row]].get_or_insert(all.len());
                if number == all.len() {
                    all.push(Region { area: Some(0.exact()), walls: Vec::new() });
                }
                let region = &mut all[number];
                let walls = &slab.walls[row.saturating_sub(1)..slab.walls.len().min(row + 1)];
                region.walls.extend_from_slice(walls);
                region.area = (region.area.take().filter(|_| walls.len() == 2)).map(|area| {
                    area + (&slab.sides[1] - &slab.sides[0]) * (&heights[row + 1] - &heights[row])
                });
            }
        }
        let of_cells: Vec<Option<usize>> = groups.iter().map(|&group| of_groups[group]).collect();
        for (cell, wall) in upright_sides {
            of_cells[cell].into_iter().for_each(|number| all[number].walls.push(wall.clone()));
        }
        for region in &mut all {
            region.walls.sort();
            region.walls.dedup();
        }
        Self { all, slabs, of_cells }
    }

    /// The number of the region of a point that is on no wall.
    pub fn at(&self, p: &[Q]) -> Option<usize> {
        let slab = self.slabs.iter().rfind(|slab| slab.sides[0] <= p[0]).unwrap_or(&self.slabs[0]);
        self.of_cells[slab.cell_at(&p[0], &p[1])]
    }
}

fn slabs(walls: &[Edge]) -> Vec<Slab> {
    let mut slabs = Vec::new();
    let mut first_cell = 0;
    for sides in padded(walls.iter().flatten().map(|end| end[0].clone())).windows(2) {
        let x = middle(sides);
        let mut walls: Vec<Edge> = walls.iter().filter(|[a, b]| a[0] < x && x < b[0]).cloned().collect();
        walls.sort_by_cached_key(|wall| height(wall, &x));
        let cells = walls.len() + 1;
        slabs.push(Slab { sides: [sides[0].clone(), sides[1].clone()], walls, first_cell });
        first_cell += cells;
    }
    slabs
}

fn height([a, b]: &Edge, x: &Q) -> Q {
    &a[1] + (&b[1] - &a[1]) * (x - &a[0]) / (&b[0] - &a[0])
}

fn middle(pair: &[Q]) -> Q {
    (&pair[0] + &pair[1]) * 0.5.exact()
}

/// The distinct values in order, and one more beyond each end.
fn padded(values: impl Iterator<Item = Q>) -> Vec<Q> {
    let mut values: Vec<Q> = values.collect();
    values.sort();
    values.dedup();
    let beyond = values.first().zip(values.last()).map(|(low, high)| [low - 1.exact(), high + 1.exact()]);
    values.extend(beyond.into_iter().flatten());
    values.sort();
    values
}
