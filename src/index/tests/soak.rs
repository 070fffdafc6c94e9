//! Slides a disc round closed rooms, and checks every leg.

use std::vec::Vec;

use crate::array::Mapped;
use crate::cast::Sweep;
use crate::{Location, Segment, SegmentIndex, cmp_segment_distance, point_in_polygon};

/// The disc is as wide as both corridors. One runs along x, and the other along (4, 3). The spikes are sharp wedges.
const RADIUS: f32 = 1.25;
#[rustfmt::skip]
const ROOMS: [&[[f32; 2]]; 3] = [
    &[[-9.0, -6.0], [30.0, -6.0], [30.0, -3.5], [8.0, -3.5], [9.0, 2.0], [70.0, 9.0], [7.0, 6.5], [1.0, 40.0], [-3.0, 5.0], [-9.0, 5.0]],
    &[[-8.0, -6.0], [24.0, 18.0], [22.5, 20.0], [2.5, 5.0], [-3.0, 9.0], [-60.0, 10.0], [-9.0, 4.0]],
    &[[-5.3, -4.1], [0.2, -2.9], [0.9, -3.3], [44.4, -7.7], [5.1, 0.9], [3.3, 4.7], [2.1, 1.9], [-1.9, 33.3], [-2.7, 2.3]],
];

/// Gives the share of steps that hit a wall, and the share that end in exact touch with two.
fn slide_round(room: &[[f32; 2]], origin: f32, steps: usize) -> [f64; 2] {
    let corners: Vec<[f32; 2]> = room.iter().map(|corner| corner.mapped(|x| x + origin)).collect();
    let walls: Vec<_> =
        (0..corners.len()).map(|i| Segment::new(corners[i], corners[(i + 1) % corners.len()])).collect();
    let index = SegmentIndex::from_slice(&walls).unwrap();
    let (random, mut p, mut push) =
        (&mut fastrand::Rng::with_seed(7), [origin - 1.0, origin + 1.0], [0.0; 2]);
    let mut counts = [0; 2];
    for _ in 0..steps {
        // It keeps pushing one way for a while, and so gets deep into the corners.
        if random.u8(..12) == 0 {
            let speed = [0.01, 0.3, 2.0, 9.0, 500.0][random.usize(..5)];
            push =
                [(); 2].map(|()| if random.u8(..6) == 0 { 0.0 } else { speed * (2.0 * random.f32() - 1.0) });
        }
        let q = [p[0] + push[0], p[1] + push[1]];
        let mut turns = vec![p];
        let end = index
            .forest
            .slide(Sweep::of(Segment::new(p, q), RADIUS), &mut |stop| turns.push(stop.mapped(|x| x as f32)));
        p = end.mapped(|x| x as f32);
        turns.push(p);
        for leg in turns.windows(2).map(|ends| Segment::new(ends[0], ends[1])) {
            assert!(
                walls.iter().all(|&wall| cmp_segment_distance(leg, wall, RADIUS).unwrap().is_ge()),
                "{turns:?} {q:?}"
            );
        }
        assert_eq!(point_in_polygon(p, &[&corners]), Ok(Location::Inside), "{turns:?}");
        let touched =
            walls.iter().filter(|&&wall| crate::cmp_distance(p, wall, RADIUS).unwrap().is_eq()).count();
        counts[0] += usize::from(turns.len() > 2);
        counts[1] += usize::from(touched > 1);
    }
    counts.map(|count| count as f64 / steps as f64)
}

fn soak(steps: usize) {
    for origin in [0.0, 1e6] {
        for (number, room) in ROOMS.into_iter().enumerate() {
            let [hitting, held] = slide_round(room, origin, steps);
            std::println!(
                "room {number} at {origin}: {hitting:.2} of steps hit, and {held:.3} end in touch with two walls"
            );
            assert!(hitting > 0.3 && (number > 0 || held > 0.01));
        }
    }
}

#[test]
fn a_sliding_disc_never_overlaps_or_leaves() {
    soak(2000);
}

#[test]
#[ignore = "it takes a minute, even optimised"]
fn a_sliding_disc_never_overlaps_or_leaves_in_a_million_steps() {
    soak(1_000_000);
}
