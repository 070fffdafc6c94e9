//! Time and accuracy of every library on every family.

use segdist::audit::Family;
use segdist::{Scalar, Segment, distance, distances, float};

use segdist_benches::peers;
use segdist_benches::timing::race;
use segdist_benches::workload::{QUERIES, Workload};

type Loop<T, const D: usize> = fn(&Workload<T, D>, &mut [<T as Scalar>::Float]);

fn table<T: Scalar, const D: usize>(title: &str, peers: &[(&str, Loop<T, D>)]) {
    let own: [(&str, Loop<T, D>); 3] = [
        ("textbook", |work, out| work.run(out, float::distance)),
        ("`distance`", |work, out| work.run(out, distance)),
        ("`distances`", |work, out| distances(&work.points, &work.segments, out).unwrap()),
    ];
    let contestants = [&own, peers].concat();
    let names: Vec<&str> = contestants.iter().map(|(name, _)| *name).collect();
    println!(
        "\n### {title}\n\n| family | {} | allocating |\n|{}",
        names.join(" | "),
        "---|".repeat(names.len() + 2)
    );
    for &family in Family::ALL {
        let work = &Workload::<T, D>::new(family);
        let truth: Vec<T::Float> =
            work.points.iter().zip(&work.segments).map(|(&p, &s)| distance(p, s)).collect();
        let mut outputs = vec![truth.clone(); contestants.len()];
        let mut jobs: Vec<_> =
            contestants.iter().zip(&mut outputs).map(|((_, run), out)| move || run(work, out)).collect();
        let times = race(&mut jobs.iter_mut().map(|job| job as &mut dyn FnMut()).collect::<Vec<_>>());

        print!("| {family} |");
        for (column, (time, out)) in times.iter().zip(&outputs).enumerate() {
            // Rounded down, so that 100% means every one.
            let share =
                out.iter().zip(&truth).filter(|(found, truth)| found == truth).count() * 100 / QUERIES;
            match column {
                0 => print!(" {:.1} ns, {share}% |", time * 1e9 / QUERIES as f64),
                _ => print!(" {:.2}×, {share}% |", time / times[0]),
            }
        }
        let allocates = |&(&p, &s): &(&[T; D], &Segment<T, D>)| {
            allocation_counter::measure(|| _ = std::hint::black_box(distance(p, s))).count_total > 0
        };
        let allocating = work.points.iter().zip(&work.segments).filter(allocates).count();
        println!(" {:.2}% |", allocating as f64 * 100.0 / QUERIES as f64);
    }
}

/// No peer takes integers, so they are cast as the textbook's are.
fn cast<const D: usize>(
    peer: impl Fn([f64; D], Segment<f64, D>) -> f64,
) -> impl Fn([i32; D], Segment<i32, D>) -> f64 {
    move |p, s| peer(p.map(f64::from), Segment::new(s.a.map(f64::from), s.b.map(f64::from)))
}

pub fn f64_2d() {
    table::<f64, 2>(
        "f64, 2D",
        &[
            ("geo", |work, out| work.run(out, peers::geo)),
            ("parry", |work, out| work.run(out, peers::parry_f64_2d)),
            ("kurbo", |work, out| work.run(out, peers::kurbo)),
        ],
    );
}

pub fn f64_3d() {
    table::<f64, 3>("f64, 3D", &[("parry", |work, out| work.run(out, peers::parry_f64_3d))]);
}

pub fn f32_2d() {
    table::<f32, 2>(
        "f32, 2D",
        &[
            ("geo", |work, out| work.run(out, peers::geo)),
            ("parry", |work, out| work.run(out, peers::parry_f32_2d)),
        ],
    );
}

pub fn f32_3d() {
    table::<f32, 3>("f32, 3D", &[("parry", |work, out| work.run(out, peers::parry_f32_3d))]);
}

pub fn i32_2d() {
    table::<i32, 2>(
        "i32, 2D",
        &[
            ("geo", |work, out| work.run(out, cast(peers::geo))),
            ("parry", |work, out| work.run(out, cast(peers::parry_f64_2d))),
            ("kurbo", |work, out| work.run(out, cast(peers::kurbo))),
        ],
    );
}

pub fn i32_3d() {
    table::<i32, 3>("i32, 3D", &[("parry", |work, out| work.run(out, cast(peers::parry_f64_3d)))]);
}
