//! Cases a second on one core, for each function that can be audited.

use std::hint::black_box;

use segdist::audit::{Campaign, Family, Generator, Subject};
use segdist::{Float, Segment, Tolerance, float};

use segdist_benches::timing::race;

const CASES: u64 = 262_144;

/// Cheap functions that err as an engine's do, so that the time is the audit's.
fn subjects<'a, F: Float, const D: usize>() -> [Subject<'a, F, D>; 7] {
    [
        Subject::distance(float::distance),
        Subject::squared(float::distance_squared),
        Subject::closest(|p, s| float::project(p, s).map_or(p, |found| found.closest())),
        Subject::within(|p, s, radius| float::distance(p, s) <= radius),
        Subject::segments(|first: Segment<F, D>, second: Segment<F, D>| {
            let ends = [(first.a, second), (first.b, second), (second.a, first), (second.b, first)];
            ends.map(|(p, s)| float::distance(p, s))
                .into_iter()
                .reduce(|x, y| if y < x { y } else { x })
                .unwrap()
        }),
        Subject::closest_pair(|first: Segment<F, D>, second: Segment<F, D>| {
            let closest = |p, s| float::project(p, s).map_or(p, |found| found.closest());
            let on_second = closest(closest(second.a, first), second);
            [closest(on_second, first), on_second]
        }),
        Subject::intersects(|first: Segment<F, D>, second: Segment<F, D>| {
            let side = |Segment { a, b }: Segment<F, D>, p: [F; D]| {
                let [a, b, p] = [a, b, p].map(|point| point.map(Into::<f64>::into));
                (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
            };
            side(first, second.a) * side(first, second.b) <= 0.0
                && side(second, first.a) * side(second, first.b) <= 0.0
        }),
    ]
}

fn row<F: Float, const D: usize>(inputs: &str, generator: &Generator, tolerance: Tolerance) {
    let campaign = Campaign::new(CASES).with_generator(generator.clone()).with_tolerance(tolerance);
    let campaign = &campaign.with_threads(1);
    let mut jobs = subjects::<F, D>().map(|subject| move || _ = black_box(subject.audit(campaign).unwrap()));
    let times = race(&mut jobs.each_mut().map(|job| job as &mut dyn FnMut()));
    let rates: Vec<String> = times.iter().map(|time| format!("{:.2}", CASES as f64 / time / 1e6)).collect();
    println!("| {inputs}, {D}D `{}` | {} |", std::any::type_name::<F>(), rates.join(" | "));
}

pub fn table() {
    use Family::*;
    println!("\n### Campaigns, in millions of cases a second\n");
    println!(
        "| inputs | distance | squared | closest | within | segments | closest-pair | intersects |\n|---|---|---|---|---|---|---|---|"
    );
    let ordinary =
        [Uniform, Lattice, FarOrigin, NearLine, OnLine, NearEnd, ShortSegment, LongSegment, Degenerate];
    let ordinary = Generator::default().with_families(&ordinary).unwrap();
    row::<f64, 2>("ordinary families", &ordinary, Tolerance::default());
    row::<f64, 2>("all families", &Generator::default(), Tolerance::default());

    let world = Generator::from(segdist::audit::World::new(1e6).unwrap());
    let millimetre = Tolerance::default().with_max_abs(0.001).unwrap();
    row::<f32, 2>("a world", &world, millimetre);
    row::<f32, 3>("a world", &world, millimetre);
    row::<f64, 2>("a world", &world, millimetre);
    row::<f64, 3>("a world", &world, millimetre);
}
