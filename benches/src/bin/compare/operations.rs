//! Every other operation, each against its own yardstick. All are 2D `f64`.

use std::hint::black_box;

use segdist::audit::{Family, Generator};
use segdist::{
    Grid, Segment, SegmentIndex, certify, cmp_distance, distance, distances, float, project, segment_distance,
};

use crate::plain;
use segdist_benches::peers;
use segdist_benches::timing::race;
use segdist_benches::workload::{QUERIES, Workload};

fn row(name: &str, yardstick: &str, count: usize, mut ours: impl FnMut(), mut theirs: impl FnMut()) {
    let times = race(&mut [&mut ours, &mut theirs]);
    let (each, ratio) = (times[0] * 1e9 / count as f64, times[0] / times[1]);
    let ratio = if ratio < 0.1 { format!("1/{:.0}", 1.0 / ratio) } else { format!("{ratio:.2}×") };
    println!("| {name} | {each:.1} ns | {ratio} | {yardstick} |");
}

pub fn table() {
    println!("\n### Operations\n\n| operation | time | ratio | to |\n|---|---|---|---|");
    against_geo();
    batch();
    against_rationals();
    on_uniform_queries();
    nearest();
}

fn against_geo() {
    use Family::*;
    let (ours, theirs) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    for family in [Uniform, Lattice, NearLine, OnLine, NearEnd, LongSegment, Huge, Tiny] {
        let work = Workload::<f64, 2>::new(family);
        row(
            &format!("`distance`, {family}"),
            "geo",
            QUERIES,
            || work.run(ours, distance),
            || work.run(theirs, peers::geo),
        );
    }
}

fn batch() {
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let (ours, theirs) = (&mut vec![0.0; QUERIES], &mut vec![0.0; QUERIES]);
    let mut batch = || distances(&work.points, &work.segments, ours).unwrap();
    row("`distances`", "kurbo", QUERIES, &mut batch, || work.run(theirs, peers::kurbo));
    row("`distances`", "textbook", QUERIES, &mut batch, || work.run(theirs, float::distance));
}

fn against_rationals() {
    const FEW: usize = 1024;
    let (ours, theirs) = (&mut [0.0; FEW], &mut [0.0; FEW]);
    for family in [Family::MixedExponent, Family::Tie, Family::NearTie] {
        let work = Workload::<f64, 2>::new(family);
        let plain = |p: [f64; 2], s: Segment<f64, 2>| {
            black_box(plain::project([p, s.a, s.b]));
            0.0
        };
        row(
            &format!("`distance`, {family}"),
            "plain `BigRational`",
            FEW,
            || work.run(ours, distance),
            || work.run(theirs, plain),
        );
    }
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
    row(
        "`project`",
        "`distance`",
        QUERIES,
        || work.run(out, |p, s| black_box(project(p, s).unwrap()).t()),
        &mut plain,
    );
    let pairs = || work.run(out, |p, s| segment_distance(Segment::new(p, [p[1], p[0]]), s));
    row("`segment_distance`", "`distance`", QUERIES, pairs, &mut plain);
}

fn nearest() {
    let generator = Generator::default().with_families(&[Family::Uniform]).unwrap();
    let short = |case| {
        let query = generator.query::<f64, 2>(3, case);
        Segment::new(query.p, [0, 1].map(|i| query.p[i] + query.segment.a[i] / 500.0))
    };
    let segments: Vec<_> = (0..1_000_000).map(short).collect();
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
