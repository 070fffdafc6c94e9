use proptest::collection::vec;
use segdist::level::{Level, Rule, Rules};

use crate::for_all;
use crate::levels::{distances, length, rectangle};
use crate::reference::{Exact, Q, pair_squared, point, round_root};

type Ring<'a> = (&'a str, &'a [[f64; 2]]);

pub fn gaps(level: &Level<2>, width: f64) -> Vec<f64> {
    distances(&level.check(&Rules::default().with_min_gap(length(width))).unwrap(), Rule::Gap)
}

/// Asserts the gaps under 1, at many rotations and with each edge cut into several pieces.
fn assert_gaps(rings: &[Ring], expected: &[f64]) {
    for (degrees, pieces) in [0, 1, 17, 30, 45, 90, 133, 200]
        .into_iter()
        .flat_map(|degrees| [1, 2, 7, 24].map(|pieces| (degrees, pieces)))
    {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let mut level = Level::new();
        for (layer, ring) in rings {
            let cut = |(i, step): (usize, u32)| {
                let (a, b, t) = (ring[i], ring[(i + 1) % ring.len()], f64::from(step) / f64::from(pieces));
                let [x, y] = [0, 1].map(|axis| a[axis] + t * (b[axis] - a[axis]));
                [x * cos - y * sin + 3.0, x * sin + y * cos - 7.0]
            };
            let vertices: Vec<_> =
                (0..ring.len()).flat_map(|i| (0..pieces).map(move |step| (i, step))).map(cut).collect();
            level.add_polygon(layer, 0, &[vertices]).unwrap();
        }
        // Rotating rounds the coordinates, so compare to six decimals.
        let found: Vec<f64> = gaps(&level, 1.0).iter().map(|gap| (gap * 1e6).round() / 1e6).collect();
        assert_eq!(found, expected, "at {degrees}° in {pieces} pieces");
    }
}

fn circle(radius: f64) -> Vec<[f64; 2]> {
    (0..24)
        .map(|step| f64::from(step * 15).to_radians().sin_cos())
        .map(|(sin, cos)| [radius * cos, radius * sin])
        .collect()
}

#[test]
fn a_straight_corridor_is_one_finding_however_it_is_rotated_or_cut() {
    assert_gaps(
        &[("solid", &rectangle(0.0, 0.0, 9.0, 3.0)[0]), ("solid", &rectangle(0.0, 3.5, 9.0, 6.0)[0])],
        &[0.5],
    );
    assert_gaps(&[("floor", &rectangle(0.0, 0.0, 9.0, 0.5)[0])], &[0.5]);
}

#[test]
fn dead_ends_in_one_wall_are_separate_findings() {
    let room = [
        [0.0, 0.0],
        [9.0, 0.0],
        [9.0, 5.0],
        [6.5, 5.0],
        [6.5, 9.0],
        [6.0, 9.0],
        [6.0, 5.0],
        [2.25, 5.0],
        [2.25, 9.0],
        [2.0, 9.0],
        [2.0, 5.0],
        [0.0, 5.0],
    ];
    assert_gaps(&[("floor", &room)], &[0.25, 0.5]);
}

#[test]
fn curves_corners_steps_and_thin_walls_stay_quiet() {
    assert_gaps(&[("floor", &circle(3.0))], &[]);
    assert_gaps(&[("floor", &circle(3.0)), ("solid", &circle(0.3))], &[]);
    assert_gaps(&[("floor", &[[0.0, 0.0], [20.0, 0.0], [20.0, 3.0]])], &[]);
    assert_gaps(
        &[("floor", &[[0.0, 0.0], [4.0, 0.0], [4.0, 0.25], [8.0, 0.25], [8.0, 5.0], [0.0, 5.0]])],
        &[],
    );
    assert_gaps(&[("solid", &rectangle(0.0, 0.0, 9.0, 0.1)[0])], &[]);
    assert_gaps(
        &[("floor", &rectangle(0.0, 0.0, 4.0, 4.0)[0]), ("floor", &rectangle(4.1, 0.0, 8.0, 4.0)[0])],
        &[],
    );
}

#[test]
fn a_wall_in_between_parts_a_gap_and_the_threshold_itself_passes() {
    let mut level = Level::new();
    for y in [0.0, 0.25, 0.75] {
        level.add_polyline("walls", y, &[[0.0, y], [9.0, y]]).unwrap();
    }
    assert_eq!(gaps(&level, 1.0), [0.25, 0.5]);
    assert_eq!(gaps(&level, 0.5), [0.25]);
}

#[test]
fn gaps_between_convex_pillars_agree_with_brute_force() {
    // One triangle to a cell, so that none is between two others, and two have one passage at most.
    for_all(60, vec(vec(proptest::array::uniform2(1..12), 3), 5), |cells| {
        let triangles: Vec<Vec<[i32; 2]>> = (0..)
            .zip(cells)
            .map(|(cell, points)| points.iter().map(|p| [p[0] + 12 * cell, p[1]]).collect())
            .collect();
        let mut level = Level::new();
        for triangle in &triangles {
            level
                .add_polygon("obstacles", 0, &[triangle.iter().map(|p| p.map(f64::from)).collect::<Vec<_>>()])
                .unwrap();
        }
        let apart = |pair: &[Vec<[i32; 2]>]| {
            let corner = |side: usize, i: usize| point(&pair[side][i % 3]);
            (0..9)
                .map(|k| {
                    pair_squared(&corner(0, k), &corner(0, k + 1), &corner(1, k / 3), &corner(1, k / 3 + 1))
                })
                .min()
                .unwrap()
        };
        let mut expected: Vec<Q> =
            triangles.windows(2).map(apart).filter(|squared| *squared < 64.exact()).collect();
        expected.sort();
        assert_eq!(gaps(&level, 8.0), expected.iter().map(round_root).collect::<Vec<f64>>());
    });
}
