//! A way that an agent can walk.

use alloc::vec::Vec;

use crate::{Segment, distance};

/// A polyline for the agent's centre. Every leg was certified by the exact comparison: it is at least the radius from every
/// wall, and touches none.
///
/// ```
/// use segdist::level::{Level, Rules};
///
/// let mut level = Level::new();
/// level.add_polyline("walls", "screen", &[[5.0, -9.0], [5.0, 1.0]])?;
/// let route = level.space(&Rules::default())?.route([0.0, 0.0], [10.0, 0.0], 0.5)?.unwrap();
/// assert!(route.points().iter().any(|&[_, y]| y >= 1.5) && route.length() < 10.5);
/// # Ok::<(), segdist::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) points: Vec<[f64; 2]>,
}

impl Route {
    /// The points from the start to the goal, in world units. There are at least two.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The sum of the lengths of its legs, in floats.
    pub fn length(&self) -> f64 {
        self.points.windows(2).map(|leg| distance(leg[0], Segment::point(leg[1]))).sum()
    }
}
