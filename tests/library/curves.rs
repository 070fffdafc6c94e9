//! Arcs, slanted rows and scattered islands, on which searches skip the most.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;
use segdist::Segment;
use segdist::level::{Level, Rules};

use crate::checks;
use crate::for_all;
use crate::gaps::gaps;
use crate::level_checks::{level, walls_and_reach, widest_radii};
use crate::reach::{block, figure};
use crate::reference::plane::{Figure, Kind};

fn ring(count: u32, radius: impl Fn(u32) -> f64) -> Vec<[f64; 2]> {
    let corner = |i: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(i) / f64::from(count));
        [radius(i) * cos, radius(i) * sin]
    };
    (0..count).map(corner).collect()
}

/// The tips of its teeth are in line but for rounding.
fn saw(count: u32) -> Vec<[f64; 2]> {
    let turned = |[x, y]: [f64; 2]| [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y];
    (0..count).map(|i| turned([0.1 * f64::from(i), 0.3 * f64::from(i % 2)])).collect()
}

#[test]
fn the_index_agrees_with_brute_force_from_far_off() {
    for (outline, scale) in
        [(ring(200, |_| 9.0), 1.0), (saw(150), 1.0), (ring(140, |_| 9.0), 1e-200), (saw(70), 1e200)]
    {
        let scaled = |p: [f64; 2]| p.map(|x| x * scale);
        let edges: Vec<_> =
            outline.windows(2).map(|ends| Segment::new(scaled(ends[0]), scaled(ends[1]))).collect();
        let points = [[0.0, 0.0], [1.0, -2.0], [-598.0, 802.0]].map(scaled);
        let queries =
            [Segment::new(points[0], points[1])].into_iter().chain(points.map(|p| Segment::new(p, p)));
        checks::index(&edges, &queries.collect::<Vec<_>>(), |number| number < 2);
    }
}

#[test]
fn islands_that_only_long_bridges_join_agree_with_the_plain_method() {
    // Each end has little room, and is nearest to an island of its own.
    let island = (prop::array::uniform2(-2..=2), 0..3usize);
    for_all(10, vec(island, 6), |islands| {
        let mut figures = vec![block(Kind::Floor, [-9, -9, 49, 29])];
        let mut places = Vec::new();
        for (i, ([x, y], kind)) in (0..).zip(islands) {
            let [x, y] = [20 * (i % 3) + x, 20 * (i / 3) + y];
            let corners = [[x, y], [x + 3, y + 1], [x + 1, y + 4]];
            figures.push(figure(if kind == 2 { Kind::Solid } else { Kind::Fence }, &corners[..=kind]));
            places.push([f64::from(x) - 0.5, f64::from(y)]);
        }
        walls_and_reach(&figures, &places, 0.25);
    });
}

#[test]
fn reach_along_curves_is_that_of_the_space_which_has_every_bridge() {
    let pillar = (prop::array::uniform2(-20.0..20.0), 0.5..6.0, 3..60u32);
    let places = vec(prop::array::uniform2(-20.0..20.0), 2..9);
    for_all(8, (vec(pillar, 8), places), |(pillars, places)| {
        let solid = |run| Figure { kind: Kind::Solid, runs: vec![run] };
        let floor = ring(90, |i| if i < 40 && i % 2 == 0 { 25.0 } else { 30.0 });
        let mut figures = vec![Figure { kind: Kind::Floor, runs: vec![floor] }, solid(saw(60))];
        figures.extend(pillars.iter().map(|&([x, y], radius, count)| {
            solid(ring(count, |_| radius).iter().map(|p| [x + p[0], y + p[1]]).collect())
        }));
        let level = level(&figures, &places);
        let space = level.space(&Rules::default()).unwrap();
        let radii = places[1..].iter().map(|&goal| space.widest_radius(places[0], goal).unwrap());
        assert!(radii.eq(widest_radii(&level.check(&Rules::default().with_reach()).unwrap())));
    });
}

#[test]
fn a_fine_curve_has_a_gap_only_where_it_faces_itself_or_another() {
    let gaps_of = |shapes: &[(&str, Vec<[f64; 2]>)]| {
        let mut level = Level::new();
        for (layer, ring) in shapes {
            level.add_polygon(layer, 0, &[ring]).unwrap();
        }
        gaps(&level, 1.0)
    };
    assert_eq!(gaps_of(&[("floor", ring(400, |_| 2.0))]), [0.0; 0]);
    assert_eq!(gaps_of(&[("floor", ring(400, |_| 3.0)), ("solid", ring(400, |_| 1.0))]), [0.0; 0]);
    // A spike reaches to 0.75 from the pillar's first corner, which is (1, 0).
    let spiked = ring(400, |i| if i == 0 { 1.75 } else { 3.0 });
    assert_eq!(gaps_of(&[("floor", spiked), ("solid", ring(400, |_| 1.0))]), [0.75]);
    // Two spikes of one outline, from opposite sides.
    let mut pinched = ring(100, |_| 3.0);
    [pinched[0], pinched[50]] = [[0.25, 0.0], [-0.25, 0.0]];
    assert_eq!(gaps_of(&[("floor", pinched)]), [0.5]);
}
