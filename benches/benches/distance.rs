//! Criterion timings of 2D `f64` uniform queries, beside geo and the textbook formula.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use segdist::audit::Family;
use segdist_benches::peers;
use segdist_benches::workload::{QUERIES, Workload};

fn uniform(criterion: &mut Criterion) {
    let work = Workload::<f64, 2>::new(Family::Uniform);
    let out = &mut vec![0.0; QUERIES];
    let mut group = criterion.benchmark_group("uniform");
    group.throughput(Throughput::Elements(QUERIES as u64));
    group.bench_function("textbook", |timer| timer.iter(|| work.run(out, segdist::float::distance)));
    group.bench_function("geo", |timer| timer.iter(|| work.run(out, peers::geo)));
    group.bench_function("distance", |timer| timer.iter(|| work.run(out, segdist::distance)));
    group.bench_function("batch", |timer| {
        timer.iter(|| segdist::distances(&work.points, &work.segments, out))
    });
    group.finish();
}

criterion_group!(benches, uniform);
criterion_main!(benches);
