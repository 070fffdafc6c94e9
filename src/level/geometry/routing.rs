//! Routes between points of a scene, in world units.

use alloc::vec::Vec;

use super::threshold::AgentRadius;
use crate::Grid;
use crate::index::Bounds;
use crate::number::{Dyadic, Fraction, Number, Ratio};
use crate::plane::{Agent, RationalPoint, RationalSegment, Router, Walls};

/// A certified route, in the units of a scene.
#[derive(Clone)]
pub(crate) struct Path(Vec<[f64; 2]>);

impl Path {
    /// Its ends are the given ones, rounded.
    pub fn between(
        router: &Router,
        walls: &Walls,
        ends: [&RationalPoint; 2],
        radius: &AgentRadius,
        grid: Option<Grid>,
    ) -> Option<Self> {
        let meaning = |p: [f64; 2]| match grid {
            Some(grid) if !p.into_iter().all(is_half_step) => {
                RationalPoint::exactly(p.map(|x| as_reported(x, grid)))
            }
            _ => RationalPoint::of_f64(p),
        };
        let agent = Agent { radius: radius.rounded(), fits: &|room| radius.fits(room), meaning: &meaning };
        router.route(walls, &agent, ends.map(RationalPoint::rounded)).map(Self)
    }

    pub fn in_world(&self, grid: Option<Grid>) -> impl Iterator<Item = [f64; 2]> {
        self.0.iter().map(move |p| p.map(|x| grid.map_or(x, |grid| in_world(x, grid)) + 0.0))
    }

    /// Whether it would still be a route if this were a wall.
    pub fn is_clear_of(&self, [a, b]: &[RationalPoint; 2], radius: &AgentRadius) -> bool {
        let near = a.bounds().union(b.bounds()).grown(radius.rounded().next_up());
        self.0.windows(2).filter(|leg| Bounds::around(leg).meets(&near)).all(|leg| {
            let [from, to] = [leg[0], leg[1]].map(RationalPoint::of_f64);
            let room = RationalSegment::new(&from, &to).apart_from(RationalSegment::new(a, b));
            !room.is_zero() && radius.fits(room)
        })
    }
}

fn is_half_step(steps: f64) -> bool {
    libm::round(2.0 * steps) == 2.0 * steps
}

fn in_world(steps: f64, grid: Grid) -> f64 {
    grid.to_world(Fraction::whole(Dyadic::of(steps))).rounded()
}

/// What a coordinate means once it is in world units. The float nearest to a step or half a step stands for that, as
/// the level's own do. Any other is just what it is.
fn as_reported(steps: f64, grid: Grid) -> Ratio {
    if is_half_step(steps) {
        return Ratio::of(steps);
    }
    Ratio::of_fraction(Fraction::whole(
        Dyadic::of(in_world(steps, grid)).times(&Dyadic::integer(grid.scale())),
    ))
}
