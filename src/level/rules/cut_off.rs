//! What a violation knows of a goal or a pocket that is cut off.

use alloc::vec::Vec;

use super::way::{Chokepoints, Way};
use crate::Grid;
use crate::level::geometry::piece::Piece;
use crate::level::geometry::scene::Scene;
use crate::level::geometry::site::Site;
use crate::level::geometry::threshold::{Threshold, is_below};
use crate::level::model::store::ShapeId;
use crate::level::report::finding::{Obstruction, Repair};
use crate::level::{Length, Measurement, Place};
use crate::plane::{RationalPoint, RegionId, Separation};

pub(super) struct CutOff {
    pub target: Target,
    pub barrier: Option<[Site; 2]>,
    pub repair: Option<Repair>,
    /// None for a pocket that is sealed.
    pub narrowness: Option<Narrowness>,
}

/// What is known of the widest way.
pub(super) struct Narrowness {
    pub widest_radius: f64,
    /// A short decimal that is sure to fit.
    pub fitting_radius: Option<f64>,
    /// As in [`Way`].
    pub key: Option<ShapeId>,
    pub chokepoints: Chokepoints,
    within: Option<f64>,
}

impl Narrowness {
    pub fn of(way: Way, grid: Option<Grid>) -> Self {
        let widest_radius = way.radius().map_or(0.0, |exact| exact.in_world(grid));
        let fitting_radius = way.radius().and_then(|exact| fitting_radius(exact, widest_radius, grid));
        Self { widest_radius, fitting_radius, key: way.key, chokepoints: way.chokepoints, within: way.within }
    }
}

pub(super) enum Target {
    Goal(Unreached),
    Pocket(Pocket),
}

pub(super) struct Unreached {
    pub goal: Site,
    /// The goals that were grouped with it.
    pub others: Vec<ShapeId>,
    /// The area of the start's region, if that is what is shut in.
    pub start_area: Option<f64>,
}

pub(super) struct Pocket {
    pub region: RegionId,
    pub main: RegionId,
    /// If it is part of the main region: a place where the agent fits in the main part, and one in it.
    pub places: Option<[RationalPoint; 2]>,
    pub area: f64,
}

impl CutOff {
    pub fn unreached(&self) -> Option<&Unreached> {
        match &self.target {
            Target::Goal(unreached) => Some(unreached),
            Target::Pocket(_) => None,
        }
    }

    pub fn pocket(&self) -> Option<&Pocket> {
        match &self.target {
            Target::Goal(_) => None,
            Target::Pocket(pocket) => Some(pocket),
        }
    }

    /// `offset` is how far the scene was moved from the level.
    pub fn in_world(&self, scene: &Scene, offset: [f64; 3]) -> Obstruction {
        Obstruction {
            goal: self.unreached().map(|unreached| unreached.goal.place(scene, offset)),
            other_goals: self.unreached().map_or(0, |unreached| unreached.others.len()),
            area: self.pocket().map(|pocket| pocket.area),
            barrier: self.barrier.as_ref().map(|sites| measure_barrier(scene, sites, offset)),
            repair: self.repair.clone(),
            chokepoints: Vec::new(),
            within: self.narrowness.as_ref().and_then(|narrowness| narrowness.within),
        }
    }

    pub fn chokepoints(&self, scene: &Scene, offset: [f64; 3]) -> Vec<Measurement> {
        let measure = |sites: [Site; 2]| Measurement {
            distance: Separation::between(&sites[0].ends[0], &sites[1].ends[0]).in_world(scene.grid),
            places: sites.map(|site| site.place(scene, offset)),
        };
        self.narrowness.iter().flat_map(|narrowness| narrowness.chokepoints.sites()).map(measure).collect()
    }
}

/// On a grid, each end names a cell that the barrier passes through.
fn measure_barrier(scene: &Scene, sites: &[Site; 2], offset: [f64; 3]) -> Measurement {
    let separation = Separation::between(&sites[0].ends[0], &sites[1].ends[0]);
    let mut places = sites.each_ref().map(|site| site.place(scene, offset));
    let is_cells = |piece: Piece| scene.store.joined_cells(piece.shape).is_some();
    if !separation.is_zero() && sites.iter().any(|site| is_cells(site.piece)) {
        let place = |site: &Site, other: &Place| {
            scene.place_towards(
                site.piece,
                site.ends[0].coordinates(),
                offset,
                [other.point()[0], other.point()[1]],
            )
        };
        places = [place(&sites[0], &places[1]), place(&sites[1], &places[0])];
    }
    Measurement { distance: separation.in_world(scene.grid), places }
}

/// The widest radius, rounded down to four digits.
fn fitting_radius(exact: Separation, rounded: f64, grid: Option<Grid>) -> Option<f64> {
    let text = format!("{rounded:.3e}").replace('.', "");
    let (digits, exponent) = text.split_once('e')?;
    let digits: u32 = digits.parse().ok()?;
    let exponent = exponent.parse::<i32>().ok()? - 3;
    let below = if digits == 1000 {
        format!("9999e{}", exponent - 1)
    } else {
        format!("{}e{exponent}", digits.checked_sub(1)?)
    };
    let candidates = [format!("{digits}e{exponent}"), below].map(|text| text.parse::<Length>().ok());
    candidates
        .into_iter()
        .flatten()
        .find(|length| !is_below(exact, &Threshold::new(length, grid)))
        .map(|length| length.value())
}
