//! What limits the widest way to a place, in a form that outlives the walls.

use alloc::collections::BTreeSet;
use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::handle::PerHandle;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::AgentRadius;
use crate::level::geometry::walls_2d::Walls2d;
use crate::level::model::store::ShapeId;
use crate::level::report::finding::Reason;
use crate::plane::{ChokeId, Constraint, KeptSeparation, Separation, WidestPath, WidestPaths};

/// From a wall, a start or a goal, straight to a wall.
#[derive(Clone)]
pub(super) struct Gap {
    separation: KeptSeparation,
    pieces: [Piece; 2],
}

impl Gap {
    pub fn sites(&self) -> [Site; 2] {
        let separation = self.separation.get();
        [Site::at(self.pieces[0], separation.from), Site::at(self.pieces[1], &separation.foot())]
    }
}

/// The chokepoints of all the widest ways from one start, each with the one before it.
#[derive(Clone)]
pub(super) struct ChokeTree(Rc<PerHandle<ChokeId, (Gap, Option<ChokeId>)>>);

impl ChokeTree {
    pub fn of(walls_2d: &Walls2d, ways: &WidestPaths) -> Self {
        let kept = ways.chokes().map(|(narrow, before)| {
            (Gap { separation: narrow.width, pieces: narrow.walls.map(|wall| walls_2d.edge(wall)) }, before)
        });
        Self(Rc::new(kept.collect()))
    }
}

/// The chokepoints of some ways in turn, each known by its last.
#[derive(Clone, Default)]
pub(super) struct Chokepoints(pub Vec<(ChokeTree, ChokeId)>);

impl Chokepoints {
    /// From the start on. One that is on several of the ways comes once.
    pub fn sites(&self) -> Vec<[Site; 2]> {
        let mut all: Vec<[Site; 2]> = Vec::new();
        let mut seen = BTreeSet::new();
        for (ChokeTree(tree), last) in &self.0 {
            let backwards: Vec<ChokeId> =
                core::iter::successors(Some(*last), |&choke| tree[choke].1).collect();
            let sites = backwards.into_iter().rev().map(|choke| tree[choke].0.sites());
            all.extend(sites.filter(|sites| seen.insert(sites.each_ref().map(|site| site.ends[0].clone()))));
        }
        all
    }
}

#[derive(Clone)]
pub(super) struct Way {
    pub reason: Reason,
    /// Its length is the widest radius, unless the way is shut.
    pub gap: Gap,
    is_open: bool,
    /// The key that this is the way to, if that is what limits a goal.
    pub key: Option<ShapeId>,
    pub chokepoints: Chokepoints,
    /// A distance within which the agent's rim was seen to get to the goal or key.
    pub within: Option<f64>,
}

impl Way {
    /// `ends` are pieces of the start and of the goal.
    pub fn of(walls_2d: &Walls2d, path: WidestPath, [start, goal]: [Piece; 2]) -> Self {
        let is_zero = path.separation.is_zero();
        let (reason, from) = match path.constraint {
            Constraint::Start if is_zero => (Reason::StartOnWall, start),
            Constraint::Goal if is_zero => (Reason::GoalOnWall, goal),
            Constraint::Start => (Reason::StartTooTight, start),
            Constraint::Goal => (Reason::GoalTooTight, goal),
            Constraint::StartShut => (Reason::StartShut, start),
            Constraint::GoalShut => (Reason::GoalShut, goal),
            Constraint::Sealed => (Reason::Sealed, goal),
            Constraint::Bottleneck(wall) if is_zero => (Reason::Pinched, walls_2d.edge(wall)),
            Constraint::Bottleneck(wall) | Constraint::Step(wall) => {
                (Reason::Bottleneck, walls_2d.edge(wall))
            }
        };
        let gap = Gap { separation: path.separation.kept(), pieces: [from, walls_2d.edge(path.wall)] };
        let is_open = path.radius().is_some();
        Self { reason, gap, is_open, key: None, chokepoints: Chokepoints::default(), within: None }
    }

    /// The widest radius, if there is a way.
    pub fn radius(&self) -> Option<Separation<'_>> {
        self.is_open.then(|| self.gap.separation.get())
    }

    pub fn admits(&self, radius: &AgentRadius) -> bool {
        self.radius().is_some_and(|widest| radius.fits(widest))
    }

    pub fn is_wider_than(&self, other: &Self) -> bool {
        self.radius().is_some_and(|own| other.radius().is_none_or(|theirs| own.compare(theirs).is_gt()))
    }
}
