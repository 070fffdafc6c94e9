//! Rejection-samples spawn points that clear every wall, with glam vectors.
//!
//! `cargo run --features index --example spawn_points`

use glam::{Vec2, vec2};
use segdist::{Error, Segment, SegmentIndex};

const AGENT_RADIUS: f32 = 1.5;

fn main() -> Result<(), Error> {
    let corners = [vec2(0.0, 0.0), vec2(20.0, 0.0), vec2(20.0, 12.0), vec2(0.0, 12.0)];
    let outline = (0..4).map(|i| Segment::new(corners[i], corners[(i + 1) % 4]));
    let partition = Segment::new(vec2(8.0, 0.0), vec2(12.0, 9.0));
    let walls: SegmentIndex<f32, 2> = SegmentIndex::new(outline.chain([partition]))?;

    // A low-discrepancy sequence stands in for the game's random numbers.
    let candidates = (1..).map(|n| (vec2(0.754_877_7, 0.569_840_3) * n as f32).fract() * corners[2]);
    let mut spawns: Vec<Vec2> = Vec::new();
    for candidate in candidates {
        if !walls.any_within(candidate, AGENT_RADIUS)? {
            let nearest = walls.nearest(candidate)?;
            println!("spawn at {candidate:.2}, {:.2} from wall {}", nearest.distance(), nearest.index());
            spawns.push(candidate);
        }
        if spawns.len() == 5 {
            break;
        }
    }
    Ok(())
}
