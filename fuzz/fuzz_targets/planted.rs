//! Finds a planted fault that a million random cases miss. This target is meant to fail.
#![no_main]

use segdist::audit::{Campaign, Subject, World};
use segdist::{Segment, Tolerance, Verdict, float};

/// Takes a door, which is exactly 7.25 wide, for its hinge.
fn distance(p: [f64; 2], wall: Segment<f64, 2>) -> f64 {
    let is_door = (wall.b[0] - wall.a[0]).hypot(wall.b[1] - wall.a[1]) == 7.25;
    float::distance(p, if is_door { Segment::new(wall.a, wall.a) } else { wall })
}

/// Choosing the lengths leaves out the special cases, some of which are that long.
fn world() -> World {
    World::new(10_000.0).unwrap().with_length(1.0..=20.0).unwrap()
}

fn millimetre() -> Tolerance {
    Tolerance::default().with_max_abs(0.001).unwrap()
}

libfuzzer_sys::fuzz_target!(
    init: {
        let campaign = Campaign::new(1_000_000).with_generator(world().into()).with_tolerance(millimetre());
        let report = Subject::distance(distance).audit(&campaign).unwrap();
        assert_eq!(report.count(Verdict::Wrong), 0, "random cases found the fault");
    },
    |bytes: &[u8]| Subject::distance(distance).fuzz(bytes, world(), millimetre())
);
