//! Seeded levels of the kinds that routes are measured on.

use std::f64::consts::TAU;

use fastrand::Rng;

use crate::reference::plane::{Figure, Kind};

pub const KINDS: [fn(&mut Rng, usize) -> Vec<Figure>; 6] =
    [rocks, forest, rooms, slanted_rooms, tiles, spirals];

/// Each level lies about in the square from the origin to this.
pub const SIDE: f64 = 24.0;

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

pub fn place(random: &mut Rng) -> [f64; 2] {
    [0; 2].map(|_| between(random, 0.0, SIDE))
}

fn polygon(kind: Kind, ring: Vec<[f64; 2]>) -> Figure {
    Figure { kind, runs: vec![ring] }
}

fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2], angle: f64) -> Vec<[f64; 2]> {
    let (sin, cos) = angle.sin_cos();
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
    corners.map(|[u, v]| [x + u * cos - v * sin, y + u * sin + v * cos]).into()
}

fn hall() -> Figure {
    polygon(Kind::Floor, rectangle([0.0; 2], [SIDE; 2], 0.0))
}

fn rock(random: &mut Rng) -> Figure {
    let ([x, y], size, corners) = (place(random), between(random, 0.5, 3.5), random.usize(3..6));
    let corner = |i: usize| {
        let (angle, reach) =
            (TAU * (i as f64 + random.f64()) / corners as f64, size * between(random, 0.5, 1.0));
        [x + reach * angle.cos(), y + reach * angle.sin()]
    };
    polygon(Kind::Solid, (0..corners).map(corner).collect())
}

fn rocks(random: &mut Rng, count: usize) -> Vec<Figure> {
    (0..count).map(|_| rock(random)).chain([hall()]).collect()
}

/// Posts, fences and rocks, with no floor.
fn forest(random: &mut Rng, count: usize) -> Vec<Figure> {
    let figure = |_| {
        let ([x, y], length, angle) = (place(random), between(random, 1.0, 12.0), between(random, 0.0, TAU));
        let run = [[x, y], [x + length * angle.cos(), y + length * angle.sin()]];
        match random.usize(0..4) {
            0 => rock(random),
            1 => Figure { kind: Kind::Fence, runs: vec![run[..1].into()] },
            _ => Figure { kind: Kind::Fence, runs: vec![run.into()] },
        }
    };
    (0..count).map(figure).collect()
}

fn room(random: &mut Rng, angle: f64) -> Figure {
    let mut size = [random.u8(1..4), random.u8(5..18)].map(f64::from);
    if random.bool() {
        size.reverse();
    }
    polygon(Kind::Floor, rectangle(place(random).map(|x| (0.7 * x).round()), size, angle))
}

fn rooms(random: &mut Rng, count: usize) -> Vec<Figure> {
    (0..count).map(|_| room(random, 0.0)).collect()
}

fn slanted_rooms(random: &mut Rng, count: usize) -> Vec<Figure> {
    let slanted = |_| {
        let angle = between(random, -0.7, 0.7);
        room(random, angle)
    };
    (0..count).map(slanted).collect()
}

fn tiles(random: &mut Rng, count: usize) -> Vec<Figure> {
    let tile =
        |_| polygon(Kind::Solid, rectangle(place(random).map(|x| 2.0 * (x / 2.0).floor()), [2.0; 2], 0.0));
    (0..2 * count).map(tile).chain([hall()]).collect()
}

/// Fences that wind outwards. The ways between their turns widen steadily, and so have no bottleneck.
fn spirals(random: &mut Rng, count: usize) -> Vec<Figure> {
    let spiral = |_| {
        let ([x, y], start, growth) = (place(random), between(random, 0.0, TAU), between(random, 1.03, 1.08));
        let corner = |i: i32| {
            let (angle, reach) = (start + 0.45 * f64::from(i), 1.5 * growth.powi(i));
            [x + reach * angle.cos(), y + reach * angle.sin()]
        };
        Figure { kind: Kind::Fence, runs: vec![(0..random.i32(8..24)).map(corner).collect()] }
    };
    (0..count.div_ceil(5)).map(spiral).collect()
}
