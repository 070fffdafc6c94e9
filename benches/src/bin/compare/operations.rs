//! Single queries about a point, each against its own yardstick. They are 2D `f64`, unless named.

use std::hint::black_box;

use geo::{Distance, Euclidean};
use rstar::RTreeObject;
use segdist::audit::{Family, Generator};
use segdist::{Grid, Segment, SegmentIndex, certify, cmp_distance, distance, float, project};

use crate::plain;
use crate::table::{heading, row};
use segdist_benches::peers;
use segdist_benches::workload::{QUERIES, Workload};

pub fn table() {
    heading("Operations");
    against_geo();
    in_single_precision();
    against_parry();
    against_rationals();
    on_uniform_queries();
    projections();
    nearest();
    rejection_sampling();
    dragging();
}

fn against_geo() {
    use Family::*;
    let (ours, theirs) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    let ordinary = [Uniform, Lattice, NearLine, OnLine, NearEnd, LongSegment, Huge, Tiny];
    let families = ordinary.into_iter().chain([MixedExponent, UlpSteps, Tie, NearTie]);
    let workloads = families.map(|family| (family.to_string(), Workload::<f64, 2>::new(family)));
    for (name, work) in workloads.chain([("axis-aligned walls".into(), Workload::walls())]) {
        row(
            &format!("`distance`, {name}"),
            "geo",
            QUERIES,
            || work.run(ours, distance),
            || work.run(theirs, peers::geo),
        );
    }
}

fn in_single_precision() {
    let (ours, theirs) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    let families = [Family::Uniform, Family::NearLine, Family::NearEnd];
    let workloads = families.map(|family| (family.to_string(), Workload::<f32, 2>::new(family)));
    for (name, work) in workloads.into_iter().chain([("axis-aligned walls".into(), Workload::walls())]) {
        let (name, mut ours) = (format!("`distance`, {name}, `f32`"), || work.run(ours, distance));
        row(&name, "geo", QUERIES, &mut ours, || work.run(theirs, peers::geo));
        if name.contains("uniform") {
            row(&name, "the clamped textbook", QUERIES, &mut ours, || work.run(theirs, peers::clamped));
        }
    }
}

fn against_parry() {
    let (ours, theirs) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    for family in [Family::Tie, Family::NearTie] {
        let work = Workload::<f32, 3>::new(family);
        row(
            &format!("`distance`, {family}, 3D `f32`"),
            "parry",
            QUERIES,
            || work.run(ours, distance),
            || work.run(theirs, peers::parry_f32_3d),
        );
    }
}

fn against_rationals() {
    const FEW: usize = 1024;
    let (ours, theirs) = (&mut [0.0; FEW], &mut [0.0; FEW]);
    let work = Workload::<f64, 2>::new(Family::MixedExponent);
    let plain = |p: [f64; 2], s: Segment<f64, 2>| {
        black_box(plain::project([p, s.a, s.b]));
        0.0
    };
    let name = "`distance`, mixed_exponent";
    row(name, "plain `BigRational`", FEW, || work.run(ours, distance), || work.run(theirs, plain));
}

fn on_uniform_queries() {
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let (out, other) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    let orders = &mut vec![None; QUERIES];
    let within = || work.run(orders, |p, s| cmp_distance(p, s, 500.0));
    row("`cmp_distance`", "textbook", QUERIES, within, || work.run(other, float::distance));

    work.run(out, float::distance);
    let claims = out.clone();
    let verdicts = || {
        for ((&p, &s), &claim) in work.points.iter().zip(&work.segments).zip(&claims) {
            black_box(certify(p, s, claim).unwrap().verdict());
        }
    };
    let mut plain = || work.run(other, distance);
    row("`certify`, verdict only", "`distance`", QUERIES, verdicts, &mut plain);
    let grid = Grid::new(1000).unwrap();
    let on_grid = || work.run(out, |p, s| grid.certify(p, s, 1.0).unwrap().distance());
    row("`Grid::certify`", "`distance`", QUERIES, on_grid, &mut plain);
}

fn projections() {
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let (out, other) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    let mut plain = || work.run(out, |p, s| black_box(&project(p, s)).as_ref().unwrap().t());
    row("`project`", "geo's distance", QUERIES, &mut plain, || work.run(other, peers::geo));
    let grid = Grid::new(1000).unwrap();
    let on_grid = || work.run(other, |p, s| black_box(&grid.project(p, s)).as_ref().unwrap().t());
    row("`Grid::project`", "`project`", QUERIES, on_grid, &mut plain);
}

/// Uniformly placed, and `shrinkage` times shorter than uniform ones.
fn short_segments(count: u64, shrinkage: f64) -> Vec<Segment<f64, 2>> {
    let generator = Generator::default().with_families(&[Family::Uniform]).unwrap();
    let short = |case| {
        let query = generator.query::<f64, 2>(3, case);
        Segment::new(query.p, [0, 1].map(|i| query.p[i] + query.segment.a[i] / shrinkage))
    };
    (0..count).map(short).collect()
}

/// Keeps each candidate that is clear of those before it, which is most of them.
fn rejection_sampling() {
    const CLEARANCE: f64 = 1.0;
    for count in [6_000, 600_000] {
        let candidates = short_segments(count, 2000.0);
        let ours = || {
            let mut index = SegmentIndex::empty();
            for &segment in &candidates {
                if !index.any_within_segment(segment, CLEARANCE).unwrap() {
                    index.insert(segment).unwrap();
                }
            }
            black_box(index);
        };
        let theirs = || {
            let mut tree = rstar::RTree::<geo::Line>::new();
            for line in candidates.iter().map(|s| geo::Line::new(s.a, s.b)) {
                let (bounds, margin) = (line.envelope(), geo::Point::new(CLEARANCE, CLEARANCE));
                let near = rstar::AABB::from_corners(bounds.lower() - margin, bounds.upper() + margin);
                if tree
                    .locate_in_envelope_intersecting(near)
                    .all(|other| Euclidean.distance(&line, other) > CLEARANCE)
                {
                    tree.insert(line);
                }
            }
            black_box(tree);
        };
        row(
            &format!("placing {count} segments apart"),
            "rstar over geo lines",
            candidates.len(),
            ours,
            theirs,
        );
    }
}

/// The west is emptied first, so that many searches start far from any segment.
fn dragging() {
    const MOVES: usize = 2000;
    let segments = short_segments(200_000, 500.0);
    let line = |s: Segment<f64, 2>| geo::Line::new(s.a, s.b);
    let mut index = SegmentIndex::new(segments.iter().copied()).unwrap();
    let mut tree = rstar::RTree::bulk_load(segments.iter().copied().map(line).collect());
    for (number, &segment) in segments.iter().enumerate().filter(|(_, segment)| segment.a[0] < -100.0) {
        assert!(index.remove(number).is_some() && tree.remove(&line(segment)).is_some());
    }
    let ours = || {
        for segment in &segments[..MOVES] {
            let taken = index.remove(index.nearest(segment.b).unwrap().index()).unwrap();
            index.insert(taken).unwrap();
        }
    };
    let theirs = || {
        for segment in &segments[..MOVES] {
            let nearest = *tree.nearest_neighbor(geo::Point::from(segment.b)).unwrap();
            let taken = tree.remove(&nearest).unwrap();
            tree.insert(taken);
        }
    };
    row("dragging: finding, removing and inserting again", "rstar over geo lines", MOVES, ours, theirs);
}

fn nearest() {
    let segments = short_segments(1_000_000, 500.0);
    let index = SegmentIndex::new(segments.iter().copied()).unwrap();
    let tree = rstar::RTree::bulk_load(segments.iter().map(|s| geo::Line::new(s.a, s.b)).collect());
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let (ours, theirs) = (&mut vec![0; QUERIES], &mut vec![None; QUERIES]);
    row(
        "nearest of 1,000,000 segments",
        "rstar over geo lines",
        QUERIES,
        || work.run(ours, |p, _| index.nearest(p).unwrap().index()),
        || work.run(theirs, |p, _| tree.nearest_neighbor(geo::Point::from(p))),
    );
}
