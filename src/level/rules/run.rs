//! Runs the rules on one scene.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{clearance, crossing, gap, near_miss, short_edge};
use crate::level::hits::Emit;
use crate::level::length::Limit;
use crate::level::network::Network;
use crate::level::scene::Scene;
use crate::level::settings::list_layers;
use crate::level::walls::Walls;
use crate::level::{Role, Rule, Rules};
use crate::{Error, Scalar};

/// What running the rules shows, apart from hits.
#[derive(Default)]
pub(in crate::level) struct Remarks {
    pub contacts: Option<usize>,
    pub warnings: Vec<String>,
    /// The first rule that had nothing to check.
    pub vacuous: Option<Error>,
}

/// Runs every rule that is switched on, except survival.
pub(in crate::level) fn run<T: Scalar, const D: usize>(
    scene: &Scene<T, D>,
    network: &Network<T, D>,
    rules: &Rules,
    emit: Emit,
) -> Remarks {
    const NO_WALLS: &str = "there are no walls, which come from solid and floor layers";
    let mut remarks = Remarks::default();
    let mut has = |rule: Rule, something: bool, lack: &str| {
        if !something && remarks.vacuous.is_none() {
            let layers = list_layers(scene.store.layers.values());
            remarks.vacuous =
                Some(Error::empty(format!("the {rule} rule has nothing to check: {lack}; {layers}")));
        }
        something
    };
    let limit = |rule: Rule| {
        rules.threshold(rule).filter(|_| rule.runs_in(D)).map(|length| Limit::new(length, scene.grid))
    };

    let radius = limit(Rule::Clearance);
    let width = limit(Rule::Gap);
    if radius.is_some() || width.is_some() {
        let walls = Walls::of(scene);
        let wall_count = walls.network.pieces.len();
        if let Some(radius) = radius
            && has(Rule::Clearance, scene.shapes_of(Role::Agent).next().is_some(), "there is no agent layer")
            && has(Rule::Clearance, wall_count > 0, NO_WALLS)
        {
            clearance::run(scene, &walls, &radius, emit);
        }
        if let Some(width) = width
            && has(Rule::Gap, wall_count > 0, NO_WALLS)
        {
            gap::run(scene, &walls, &width, emit);
        }
        remarks.warnings = walls.warnings;
    }
    if let Some(threshold) = limit(Rule::NearMiss)
        && has(Rule::NearMiss, scene.vertices.len() > 1, "there is only one vertex")
    {
        remarks.contacts = Some(near_miss::run(scene, network, &threshold, emit));
        short_edge::run(scene, network, &threshold, emit);
    }
    if rules.crossings
        && Rule::Crossing.runs_in(D)
        && has(Rule::Crossing, network.edges().next().is_some(), "there are no edges")
    {
        crossing::run(scene, network, emit);
    }
    remarks
}
