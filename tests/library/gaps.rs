use proptest::collection::vec;
use proptest::prelude::*;
use segdist::level::{Finding, Level, Rule, Rules, Storage};

use crate::for_all;
use crate::level_checks::level;
use crate::levels::{distances, length, rectangle};
use crate::reach::{block, figure, figures, moved, subdivided};
use crate::reference::gaps::Gap;
use crate::reference::plane::{Figure, Kind, Map};
use crate::reference::{Exact, Q, pair_squared, point, round, round_root};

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

fn gap_findings(level: &Level<2>, rules: Rules) -> Vec<Finding> {
    let report = level.check(&rules).unwrap();
    report.findings().iter().filter(|finding| finding.rule() == Rule::Gap).cloned().collect()
}

#[test]
fn a_corridor_is_found_wherever_it_is_open() {
    let wedge = |base: i32, tip: i32| figure(Kind::Solid, &[[base, 0], [tip, 1], [base, 2]]);
    let fence = |from: i32, to: i32| figure(Kind::Fence, &[[from, 0], [to, 1], [from, 2]]);
    for (obstacles, open) in [
        (vec![wedge(0, 40)], 40.0..=100.0),
        (vec![wedge(0, 60)], 60.0..=100.0),
        (vec![fence(0, 60)], 60.0..=100.0),
        (vec![wedge(0, 20), wedge(100, 24)], 20.0..=24.0),
        (vec![wedge(0, 70), fence(100, 90)], 70.0..=90.0),
    ] {
        let figures = [vec![block(Kind::Floor, [0, 0, 100, 2])], obstacles].concat();
        let found = gap_findings(&level(&figures, &[]), Rules::default().with_min_gap(length(3.0)));
        let [gap] = &found[..] else { panic!("{found:?}") };
        let [from, to] = gap.measurement().places().each_ref().map(|place| place.point());
        assert!(
            gap.measurement().distance() == 2.0 && from[0] == to[0] && open.contains(&from[0]),
            "{gap:?}"
        );
    }
}

/// Small levels, of which many are a corridor with things in it.
fn small_levels() -> impl Strategy<Value = Vec<Figure>> {
    (figures(4), 0..6).prop_map(|(mut figures, width)| {
        figures.extend((width > 1).then(|| block(Kind::Floor, [0, 4, 12, 4 + width])));
        figures
    })
}

#[test]
fn subdividing_edges_or_adding_agents_changes_no_gap() {
    let agents = vec(prop::array::uniform2((0..=24).prop_map(|x| f64::from(x) / 2.0)), 30);
    for_all(400, (small_levels(), agents, 1..7i32), |(figures, agents, width)| {
        let rules = Rules::default().with_min_gap(length(width.into()));
        let widths = |level: &Level<2>, rules: &Rules| distances(&level.check(rules).unwrap(), Rule::Gap);
        let plain = level(&figures, &[]);
        let expected = widths(&plain, &rules);
        assert_eq!(widths(&moved(&moved(&plain, subdivided), subdivided), &rules), expected);
        assert_eq!(widths(&level(&figures, &agents), &rules.with_radius(length(0.0))), expected);
    });
}

#[test]
fn gaps_agree_with_the_plain_method() {
    for_all(60, (small_levels(), 1..7i32), |(figures, width)| {
        let map = Map::new(&figures);
        let minima = map.gaps(&width.exact());
        let found = gap_findings(&level(&figures, &[]), Rules::default().with_min_gap(length(width.into())));
        let is_at = |minimum: &Gap, finding: &Finding| {
            let place = finding.measurement().places()[0].point();
            let is_within = |axis: usize| {
                let [a, b] = minimum.from.each_ref().map(|end| round::<f64>(&end[axis]));
                (a.min(b)..=a.max(b)).contains(&place[axis])
            };
            round_root::<f64>(&minimum.squared) == finding.measurement().distance()
                && is_within(0)
                && is_within(1)
        };
        for finding in &found {
            assert!(minima.iter().any(|minimum| is_at(minimum, finding)), "{finding:?}");
        }
        // A passage stays between the same two connected groups of walls.
        let mut groups: Vec<usize> = (0..map.walls.len()).collect();
        for (i, j) in (0..groups.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            if map.walls[i].iter().any(|end| map.walls[j].contains(end)) {
                let [merged, kept] = [groups[i], groups[j]];
                groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
            }
        }
        for minimum in &minima {
            let mut rivals = minima.iter().filter(|other| {
                other.squared <= minimum.squared
                    && other.walls.map(|wall| groups[wall]) == minimum.walls.map(|wall| groups[wall])
            });
            let is_reported = |other: &Gap| {
                found
                    .iter()
                    .any(|finding| round_root::<f64>(&other.squared) == finding.measurement().distance())
            };
            assert!(rivals.any(is_reported), "{:?}", minimum.from);
        }
    });
}

#[test]
fn a_gap_between_straight_walls_is_not_new_once_storing_bends_them() {
    let mut level = Level::new();
    for offset in [0.0, 3.0] {
        let wall: Vec<[f64; 2]> = (0..9).map(f64::from).map(|i| [4.0 * i, offset + i / 4.0]).collect();
        level.add_polyline("wall", offset, &wall).unwrap();
    }
    let stored = Storage::Grid(segdist::Grid::new(1).unwrap());
    let report =
        level.check(&Rules::default().with_min_gap(length(5.0)).with_survival(stored, [0.0; 3])).unwrap();
    assert_eq!(report.counts().collect::<Vec<_>>(), [(Rule::Gap, 1), (Rule::Survival, 0)]);
}
