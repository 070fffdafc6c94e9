//! Where an agent can get to.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::place::Place;
use super::route::Route;
use crate::plane::ReachedArea;

/// The start of a level, and how large an agent can get from it to each goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    pub(crate) start: Place,
    pub(crate) goals: Vec<Goal>,
    pub(crate) radius: Option<f64>,
    pub(crate) has_routes: bool,
    /// What an agent of the radius reaches, in world units.
    pub(crate) area: ReachedArea,
}

impl Reach {
    /// The start.
    pub fn start(&self) -> &Place {
        &self.start
    }

    /// Every goal, in the order that the shapes were added.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }
}

/// A place that an agent should be able to get to.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub(crate) place: Place,
    pub(crate) widest_radius: f64,
    pub(crate) is_reachable: bool,
    pub(crate) route: Option<Box<Route>>,
}

impl Goal {
    /// The point that the results are exact for. It is on the goal, or [within](crate::level::Rules::with_within) reach of it.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The greatest radius of a disc that can move to it from the start, correctly rounded.
    /// It is 0 if there is no way, or only through a point. The disc has the doors open that it can open itself.
    pub fn widest_radius(&self) -> f64 {
        self.widest_radius
    }

    /// Whether the exact widest radius is positive, and no less than the radius of the rules.
    pub fn is_reachable(&self) -> bool {
        self.is_reachable
    }

    /// The way there, by any keys that it takes. None unless [routes](crate::level::Rules::with_routes) were asked for, the
    /// goal is reached, and a route [could be certified](crate::level::Space::route).
    pub fn route(&self) -> Option<&Route> {
        self.route.as_deref()
    }
}
